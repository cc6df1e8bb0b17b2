//! A deleted version's file and text stay for as long as the deletion can be undone.

use areaway_core::Size;
use areaway_core::host::erase_quotations;
use areaway_files::{FileId, discard};
use areaway_lists::prelude::*;
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::{Document, DocumentVersion};

/// How often to look again while the undo window has no end, since that setting can change.
const LOOK_AGAIN: SignedDuration = SignedDuration::from_hours(365 * 24);

/// The file of a deleted version, which undo can still bring back.
#[derive(List)]
#[list(managed)]
struct KeptFile {
    /// Untyped, and so no relation: the version is gone.
    #[field(unique)]
    version_id: Id<()>,
    /// Absent in rows from before documents could be purged.
    #[field(index)]
    document_id: Option<Id<()>>,
    /// Tells whoever confirms a purge what it erases. Absent in those rows too.
    #[field(unfiltered)]
    file_name: Option<String>,
    file: FileId,
}

#[derive(Serialize, Deserialize)]
struct Clearing {
    kept: Id<KeptFile>,
    due: Timestamp,
}

#[subscribe]
async fn keep(area: &mut Area<Write>, event: &Deleting<DocumentVersion>) -> Result<()> {
    let Some(file) = event.record.file else { return Ok(()) };
    let version_id = Id::from_uuid(event.record.id.uuid());
    let document_id = Id::<()>::from_uuid(event.record.document.uuid());
    let new = NewKeptFile { version_id, file }
        .with(KeptFile::DOCUMENT_ID, document_id)
        .with(KeptFile::FILE_NAME, Some(event.record.file_name.clone()));
    let kept = area.create(new).await?;
    let due = kept.created_at.checked_add(area.undo_window().unwrap_or(LOOK_AGAIN))?;
    area.queue_at(Clearing { kept: kept.id, due }, due).await
}

#[subscribe]
async fn reclaim(area: &mut Area<Destroy>, event: &Changed<DocumentVersion>) -> Result<()> {
    if event.undo
        && let Some(kept) = kept_file(area, event.after.id).await?
    {
        area.delete(kept.id).await?;
    }
    Ok(())
}

pub(crate) async fn check_file_is_kept(
    area: &mut Area<Write>,
    draft: &mut Draft<DocumentVersion>,
) -> Result<()> {
    if draft.is_undo() && kept_file(area, draft.id()).await?.is_none() {
        refuse!("This cannot be undone: the document's file has been cleared. Upload it again.");
    }
    Ok(())
}

async fn kept_file(
    area: &mut Area<Read>,
    version: Id<DocumentVersion>,
) -> Result<Option<Record<KeptFile>>> {
    let version = Id::<()>::from_uuid(version.uuid());
    area.query(KeptFile::VERSION_ID.equals(version)).first().await
}

#[job(name = "document_clear")]
async fn clear(area: &mut Area<Destroy>, job: Clearing) -> Result<()> {
    // It is gone if the deletion was undone. A second deletion has a job of its own.
    let Some(kept) = area.find(job.kept).await? else { return Ok(()) };
    let due = match area.undo_window() {
        Some(retention) => kept.created_at.checked_add(retention)?,
        None => job.due.checked_add(LOOK_AGAIN)?,
    };
    if due > job.due {
        return area.queue_at(Clearing { due, ..job }, due).await;
    }
    erase(area, &kept).await
}

/// Erases what is kept of a document's deleted versions, and says how many there were.
pub(crate) async fn erase_deleted(
    area: &mut Area<Destroy>,
    document: Id<Document>,
) -> Result<usize> {
    let own = KeptFile::DOCUMENT_ID.equals(Id::<()>::from_uuid(document.uuid()));
    let kept = area.query(own).all().await?;
    for file in &kept {
        if let Some(name) = &file.file_name {
            area.forewarn(format!("The file {name:?} is erased."));
        }
        erase(area, file).await?;
    }
    Ok(kept.len())
}

async fn erase(area: &mut Area<Destroy>, kept: &Record<KeptFile>) -> Result<()> {
    areaway_search::delete_pages(area, kept.version_id).await?;
    erase_quotations(area, kept.version_id).await?;
    discard(area, kept.file).await?;
    area.set_stored(kept.version_id, Size::default()).await?;
    area.delete(kept.id).await
}
