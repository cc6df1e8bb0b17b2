//! Erases a file that was uploaded by mistake, without waiting for the undo window to end.

use areaway_lists::prelude::*;

use crate::retention::erase_deleted;
use crate::{Document, DocumentVersion, version_of};

#[input]
struct Purge {
    /// It may be a deleted one.
    document_id: Id<Document>,
    /// Its number. Default: the whole document.
    version: Option<u32>,
}

#[output]
struct Purged {
    /// How many files were erased.
    files: usize,
}

/// Erases a document, or one version, that was uploaded by mistake: its file and text go at once,
/// and this cannot be undone. A signed version is never erased.
#[tool(title = "Purge document", role = Admin, list = Document,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn document_purge(area: &mut Area<Destroy>, input: Purge) -> Result<Purged> {
    match (area.find(input.document_id).await?, input.version) {
        (Some(document), Some(number)) => {
            area.forewarn(format!(
                "Version {number} of {:?} is permanently erased.",
                document.title
            ));
            delete_version(area, &document, number).await?;
        }
        (Some(document), None) => {
            area.forewarn(format!(
                "{:?} is permanently erased, with every version.",
                document.title
            ));
            area.delete(document.id).await?;
        }
        (None, Some(_)) => refuse!(
            NotFound,
            "There is no such document. To purge one that was deleted, leave `version` out."
        ),
        (None, None) => {}
    }
    let files = erase_deleted(area, input.document_id).await?;
    if files == 0 {
        refuse!(
            NotFound,
            "There is no such document, and no file is known to be kept for it. If `audit_undo` \
             can restore it, do that and purge it then."
        );
    }
    area.forewarn(format!("Files permanently erased: {files}."));
    Ok(Purged { files })
}

async fn delete_version(
    area: &mut Area<Destroy>,
    document: &Record<Document>,
    number: u32,
) -> Result<()> {
    let version = version_of(area, document, Some(number)).await?;
    let others =
        DocumentVersion::DOCUMENT.equals(document.id).and(!DocumentVersion::ID.equals(version.id));
    let Some(latest) = area.query(others).order_by(DocumentVersion::NUMBER.desc()).first().await?
    else {
        refuse!("This is the document's only version. Leave `version` out to purge the document.");
    };
    area.delete(version.id).await?;
    area.update(document.id, Document::LATEST_VERSION.to(latest.number)).await?;
    Ok(())
}
