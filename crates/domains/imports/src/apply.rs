//! Writes one row: its card, its counterparty, its documents, their signatures and its stage.
//!
//! In a job no access rule applies, so what the importer may do to a card is checked here.

mod documents;
mod fields;

use areaway_cards::host::{Placing, place};
use areaway_cards::{Card, NewCard, recheck};
use areaway_documents::host::PreparedFile;
use areaway_files::FileId;
use areaway_lists::prelude::*;
use areaway_workflows::{Stage, Workflow, stages};
use serde::{Deserialize, Serialize};

use self::fields::Changes;
use crate::origin::{self, Digest, Filed, Keys, NewOrigin, Origin, Written, digest};
use crate::report::{Outcome, RowReport};
use crate::row::{Property, Row};

/// What all rows of an import have in common.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Destination {
    pub(crate) workflow: Id<Workflow>,
    /// The spreadsheet's file name.
    pub(crate) source: String,
}

/// Those of a row's files that its card lacks.
#[derive(Clone, Copy)]
pub(crate) enum Files<'a> {
    /// A dry run only counts them.
    LeftPacked,
    Unpacked(&'a [Unpacked]),
}

#[derive(Clone)]
pub(crate) struct Unpacked {
    pub(crate) content: Digest,
    pub(crate) prepared: Result<PreparedFile, String>,
}

pub(crate) struct Tried {
    pub(crate) report: RowReport,
    /// The files that now belong to a document.
    pub(crate) filed: Vec<FileId>,
}

/// What is known of a row's card, from earlier imports and from this one.
#[derive(Default)]
struct Work {
    fields: Vec<Written>,
    files: Vec<Filed>,
    filed: Vec<FileId>,
    is_imported_as_signed: bool,
    has_changed: bool,
    warnings: Vec<String>,
}

impl Work {
    fn earlier(&self, field: &str) -> Option<&Written> {
        self.fields.iter().find(|written| written.field == field)
    }

    fn note(&mut self, field: String, cell: &str, stored: Option<&str>) {
        self.fields.retain(|written| written.field != field);
        self.fields.push(Written { field, cell: digest(cell), stored: stored.map(digest) });
    }
}

/// Imports the row whole, or else changes nothing and reports why.
pub(crate) async fn try_row(
    area: &mut Area<Write>,
    destination: &Destination,
    row: &Row,
    files: Files<'_>,
) -> Result<Tried> {
    let failed = |why: &[String]| Tried {
        report: RowReport::new(row, Outcome::Failed, why),
        filed: Vec::new(),
    };
    if !row.problems.is_empty() {
        return Ok(failed(&row.problems));
    }
    let mut work = Work { warnings: row.warnings.clone(), ..Work::default() };
    let savepoint = area.savepoint().await?;
    let (card, outcome) = match write_row(area, destination, row, files, &mut work).await {
        Ok(written) => written,
        Err(error) => {
            let Some(why) = error.refusal().map(areaway_core::host::legible) else {
                return Err(error);
            };
            area.roll_back_to(savepoint).await?;
            return Ok(failed(&[why]));
        }
    };
    let effects = area.release(savepoint).await?;
    // Such as an approval that has ended. A new card has nothing to lose, and a dry run, which
    // signs nothing, would warn of requirements that the real run meets.
    let is_signing_skipped = row.is_signed && matches!(files, Files::LeftPacked);
    if outcome == Outcome::Updated && !is_signing_skipped {
        work.warnings.extend(effects);
    }
    let mut report = RowReport::new(row, outcome, &work.warnings);
    if outcome != Outcome::Created || !area.is_dry_run() {
        report.card_id = Some(card);
    }
    Ok(Tried { report, filed: work.filed })
}

async fn write_row(
    area: &mut Area<Write>,
    destination: &Destination,
    row: &Row,
    files: Files<'_>,
    work: &mut Work,
) -> Result<(Id<Card>, Outcome)> {
    let workflow = destination.workflow;
    let origin = origin::find(area, workflow, row).await?;
    let existing = match &origin {
        Some(origin) => {
            work.fields.clone_from(&origin.written.0);
            work.files.clone_from(&origin.files.0);
            work.is_imported_as_signed = origin.signed;
            Some(origin.card)
        }
        None => origin::card_by_id(area, row.get(Property::Reference)).await?.map(|card| card.id),
    };
    let before = match existing {
        Some(card) => Some(whole(area, card).await?),
        None => None,
    };
    if let Some(card) = before.as_ref().filter(|card| card.workflow != workflow) {
        refuse!("The reference is the id of a card in another workflow: {}.", card.id);
    }
    let is_to_sign = row.is_signed && before.as_ref().is_none_or(|card| card.signed_at.is_none());
    if let Some(card) = before.as_ref().filter(|_| is_to_sign) {
        fields::require_terms_unedited(card, row, work)?;
    }

    let changes = Changes::between(before.as_deref(), row, work);
    let patch = changes.patch(area, workflow, before.as_deref(), row).await?;
    let card = match &before {
        Some(card) if changes.is_empty() => card.id,
        Some(card) => area.update(card.id, patch).await?.id,
        None => {
            let title = row.get(Property::Title).unwrap_or_default().to_owned();
            area.create(NewCard { title, workflow }.with_all(patch)).await?.id
        }
    };
    let card = whole(area, card).await?;
    changes.note(&card, work);

    documents::file(area, &card, row, files, work).await?;
    if is_to_sign {
        documents::sign(area, card.id, destination, row, files, work).await?;
    }
    let stage = stage_to_enter(area, &card, row, work).await?;
    // First, since a card's requirements depend on whether it was imported as signed.
    remember(area, origin.map(|origin| origin.id), &card, row, work).await?;
    match stage {
        Some(stage) if is_to_sign => place(area, card.id, stage, Placing::Signed).await?,
        Some(stage) => place(area, card.id, stage, Placing::Open).await.map_err(with_advice)?,
        None if is_to_sign => recheck(area, card.id).await?,
        None => {}
    }

    let outcome = match before {
        None => Outcome::Created,
        Some(_) if work.has_changed => Outcome::Updated,
        Some(_) => Outcome::Unchanged,
    };
    Ok((card.id, outcome))
}

/// With the fields that tell a derived date from one that was set. The caller must see the card.
async fn whole(area: &mut Area<Read>, card: Id<Card>) -> Result<Record<Card>> {
    area.unrestricted().get(card).await
}

/// The row's stage, unless the card is there or someone has moved it elsewhere.
async fn stage_to_enter(
    area: &mut Area<Read>,
    card: &Record<Card>,
    row: &Row,
    work: &mut Work,
) -> Result<Option<Id<Stage>>> {
    let Some(cell) = row.get(Property::Stage) else { return Ok(None) };
    let stage: Id<Stage> = cell.parse().map_err(Error::internal)?;
    let field = Property::Stage.name();
    let earlier = work.earlier(field).map(|earlier| earlier.cell);
    if earlier == Some(digest(cell)) {
        return Ok(None);
    }
    let is_unmoved = match earlier {
        Some(earlier) => earlier == digest(&card.stage.to_string()),
        None => stages(area, card.workflow).await?.first().is_some_and(|it| it.id == card.stage),
    };
    if !is_unmoved && stage != card.stage {
        work.warnings
            .push("The card remains in its stage, since someone has moved it there.".into());
        return Ok(None);
    }
    work.note(field.into(), cell, Some(cell));
    work.has_changed |= stage != card.stage;
    Ok((stage != card.stage).then_some(stage))
}

fn with_advice(error: Error) -> Error {
    match error.refusal() {
        Some(why) => Error::refused(format!(
            "The card cannot be put in its stage. If it is signed already, an admin can import it \
             with its file and `signed: true`. {why}"
        )),
        None => error,
    }
}

async fn remember(
    area: &mut Area<Write>,
    origin: Option<Id<Origin>>,
    card: &Record<Card>,
    row: &Row,
    work: &Work,
) -> Result<()> {
    let keys = Keys::of(card.workflow, row);
    // A card's own id must not replace the reference that other sheets know it by.
    let is_own_id = row.get(Property::Reference).is_some_and(|it| it.parse() == Ok(card.id));
    let keys = Origin::NAME_KEY
        .to(keys.name)
        .set_some(Origin::REFERENCE_KEY, keys.reference.filter(|_| !is_own_id))
        .set_some(Origin::FILE_KEY, keys.file)
        .set_some(Origin::EFFECTIVE_DATE, keys.start);
    let written = Json(work.fields.clone());
    let files = Json(work.files.clone());
    let signed = work.is_imported_as_signed;
    match origin {
        Some(origin) => {
            let patch = keys.set(Origin::WRITTEN, written).set(Origin::FILES, files);
            area.update(origin, patch.set(Origin::SIGNED, signed)).await?
        }
        None => {
            area.create(NewOrigin { card: card.id, written, files, signed }.with_all(keys)).await?
        }
    };
    Ok(())
}
