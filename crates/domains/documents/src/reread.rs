//! Gives the versions that an earlier release stored today's reading, in the background.

use std::sync::Arc;

use areaway_core::Event;
use areaway_lists::prelude::*;
use serde::{Deserialize, Serialize};

use crate::findings::Findings;
use crate::quotes::{Place, follow};
use crate::reader::reader;
use crate::text::Content;
use crate::{DocumentVersion, version_file};

/// How many versions are queued at a time, and so how many other jobs such as mail may wait for.
const BATCH: u32 = 10;

/// A version's file has been read again, and its text has changed.
pub struct Reread {
    /// The version.
    pub version: Id<DocumentVersion>,
    old: Arc<[String]>,
    new: Arc<[String]>,
}

impl Event for Reread {
    type Answer = ();
}

impl Reread {
    /// Where places in the old text are in the new. It is slow work, for [`Handle::outside`].
    pub fn follow(&self, places: Vec<Place>) -> impl Future<Output = Result<Vec<Place>>> + use<> {
        let old = self.old.clone();
        let new = self.new.clone();
        async move {
            // A scan had no text, but the pages that people named were its own.
            if old.is_empty() {
                return Ok(places);
            }
            Ok(tokio::task::spawn_blocking(move || follow(&old, &new, places)).await?)
        }
    }
}

#[derive(Serialize, Deserialize)]
struct All {
    before: Option<Id<DocumentVersion>>,
}

#[derive(Serialize, Deserialize)]
struct One(Id<DocumentVersion>);

/// The newest go first. Each has a job of its own, so that a lost file holds up no other.
#[job(name = "document_reread_all", upgrade)]
async fn reread_all(area: &mut Area<Write>, job: All) -> Result<()> {
    let rest = job.before.map_or(Filter::everything(), |id| DocumentVersion::ID.lt(id));
    let batch = area.query(rest).order_by(DocumentVersion::ID.desc()).page(BATCH).await?;
    for version in &batch.items {
        area.queue(One(version.id)).await?;
    }
    if batch.has_more {
        area.queue(All { before: batch.items.last().map(|last| last.id) }).await?;
    }
    Ok(())
}

/// One that was deleted during the upgrade was passed over.
#[subscribe]
async fn restored(area: &mut Area<Write>, event: &Changed<DocumentVersion>) -> Result<()> {
    if event.undo {
        area.queue(One(event.after.id)).await?;
    }
    Ok(())
}

#[job(name = "document_reread", upgrade)]
async fn reread(area: &mut Area<Destroy>, job: One) -> Result<()> {
    let Some(version) = area.find(job.0).await?.filter(|it| it.findings.is_none()) else {
        return Ok(());
    };
    let file = version_file(area, &version).await?;
    let reading = Content::of_file(reader(area)?, file, version.file_name.clone());
    let mut content = area.outside("read", reading)?;
    let old: Arc<[String]> = areaway_search::pages(area, version.id, 1..=i64::MAX).await?.into();
    if content.pages.is_empty() && !old.is_empty() {
        content.pages = old.clone();
        content.format = version.format;
        content.findings = Findings::not_read_again(content.findings);
    }
    replace_text(area, &version, old, content).await
}

/// Stores a new reading of a version's file, in place of the `old` text.
pub(crate) async fn replace_text(
    area: &mut Area<Destroy>,
    version: &Record<DocumentVersion>,
    old: Arc<[String]>,
    content: Content,
) -> Result<()> {
    let document = area.get(version.document).await?;
    if document.latest_version == version.number {
        content.index(area, &document).await?;
    }
    areaway_search::delete_pages(area, version.id).await?;
    content.store(area, version).await?;
    let patch = content
        .findings
        .patch()
        .set(DocumentVersion::FORMAT, content.format)
        .set(DocumentVersion::PAGE_COUNT, i64::try_from(content.pages.len())?);
    area.update(version.id, patch).await?;
    if content.pages != old {
        area.emit(&Reread { version: version.id, old, new: content.pages }).await?;
    }
    Ok(())
}
