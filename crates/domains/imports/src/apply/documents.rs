//! Files a row's contracts on its card, and records them as signed.

use areaway_cards::Card;
use areaway_core::{fold, quote};
use areaway_documents::Document;
use areaway_lists::prelude::*;
use areaway_signatures::host::record_imported;

use super::{Destination, Files, Work};
use crate::origin::{Filed, digest, fingerprint};
use crate::row::{Property, Row, quoted};

/// Adds each file that no import has put on the card. One with an earlier file's name becomes that
/// document's next version.
pub(super) async fn file(
    area: &mut Area<Write>,
    card: &Record<Card>,
    row: &Row,
    files: Files<'_>,
    work: &mut Work,
) -> Result<()> {
    for file in &row.files {
        if work.files.iter().any(|filed| filed.is(file)) {
            continue;
        }
        let name = digest(&fold(&file.name));
        let is_replaced =
            |filed: &&Filed| filed.name == name && !row.files.iter().any(|other| filed.is(other));
        let replaced = work.files.iter().rev().find(is_replaced).cloned();
        let mut document = None;
        if let Some(replaced) = replaced {
            document = as_imported(area, card.id, &replaced).await?;
            if document.is_none() || card.signed_at.is_some() {
                work.warnings.push(format!(
                    "{} has changed, but is not added: its document has been signed, revised or \
                     removed since. Use `document_add_version`.",
                    quoted(&file.name)
                ));
                continue;
            }
        }

        work.has_changed = true;
        let content = fingerprint(file);
        let Files::Unpacked(unpacked) = files else {
            work.files.push(Filed { name, content, document: None, version: 1 });
            continue;
        };
        let prepared = match unpacked.iter().find(|it| it.content == content) {
            Some(found) => found.prepared.as_ref().map_err(Error::refused)?,
            None => refuse!("The card changed while it was being imported. Import the file again."),
        };
        let version = match document {
            Some(document) => prepared.file_as_version(area, document).await?,
            None => prepared.file_on(area, card.id, title(&file.name), file.is_attachment).await?,
        };
        let document = Some(Id::from_uuid(version.document.uuid()));
        work.files.push(Filed { name, content, document, version: version.number });
        work.filed.push(prepared.id());
    }
    Ok(())
}

fn title(file_name: &str) -> String {
    let stem = file_name.rsplit_once('.').map(|(stem, _)| stem.trim());
    stem.filter(|stem| !stem.is_empty()).unwrap_or(file_name).into()
}

/// The document, if it is still on the card and this file is still its latest version.
async fn as_imported(
    area: &mut Area<Read>,
    card: Id<Card>,
    filed: &Filed,
) -> Result<Option<Id<Document>>> {
    let Some(id) = filed.document else { return Ok(None) };
    let document = area.find(Id::<Document>::from_uuid(id.uuid())).await?;
    let is_as_imported =
        |it: &Record<Document>| it.card == Some(card) && it.latest_version == filed.version;
    Ok(document.filter(is_as_imported).map(|document| document.id))
}

/// Records the row's own files as signed, and never one that somebody has put in their place.
pub(super) async fn sign(
    area: &mut Area<Write>,
    card: Id<Card>,
    destination: &Destination,
    row: &Row,
    files: Files<'_>,
    work: &mut Work,
) -> Result<()> {
    let origin = format!(
        "Imported as signed from row {} of {}. It was not approved or signed on this server.",
        row.number,
        quote(&destination.source)
    );
    for file in row.files.iter().filter(|file| !file.is_attachment) {
        let document = match work.files.iter().find(|filed| filed.is(file)) {
            Some(Filed { document: None, .. }) => continue,
            Some(filed) => as_imported(area, card, filed).await?,
            None => None,
        };
        let Some(document) = document else {
            refuse!(
                "The document of {} has been revised or removed since it was imported. Use \
                 `signature_record` for the version that was signed.",
                quoted(&file.name)
            );
        };
        record_imported(area, document, row.date(Property::SignedOn), origin.clone()).await?;
    }
    if matches!(files, Files::Unpacked(_)) && area.get(card).await?.signed_at.is_none() {
        refuse!(
            "The card has other documents that are not signed. Delete them or mark them as \
             attachments, and import the file again."
        );
    }
    work.is_imported_as_signed = true;
    work.has_changed = true;
    Ok(())
}
