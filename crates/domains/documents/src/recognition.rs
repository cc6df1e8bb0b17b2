//! Gives scanned pages their text, in the background, where Tesseract is installed.

use std::time::{Duration, Instant};

use areaway_core::{DueIn, Occasion, Size};
use areaway_files::File;
use areaway_lists::prelude::*;
use areaway_reader::{Error as ReaderError, Reader, Source, WarningKind};
use serde::{Deserialize, Serialize};

use crate::findings::Findings;
use crate::reader::{reader, recognises};
use crate::reread::replace_text;
use crate::text::{Content, MOST_PAGES};
use crate::{DocumentVersion, Format, version_file};

/// Half of a job's time. A longer scan goes on in another job.
const TIME_FOR_PAGES: Duration = Duration::from_secs(120);
const BACKLOG_BATCH: u32 = 100;

const WAITING: &str = "Its scanned pages are waiting for text recognition. Try again shortly.";
const NOTHING_FOUND: &str = "The PDF holds no text, and text recognition found none.";

#[derive(Serialize, Deserialize)]
struct Recognition {
    version: Id<DocumentVersion>,
    /// The last page that an earlier job tried, or 0.
    after: u32,
}

/// Says in a new version's warning that its text is to come, if so.
pub(crate) fn announce(reader: &Reader, content: &mut Content) {
    if content.findings.awaits_recognition && reader.recognises() {
        if content.pages.is_empty() {
            content.findings.warnings.clear();
        }
        content.findings.warnings.push(WAITING.into());
    }
}

/// Starts on a new version, if it has scanned pages.
pub(crate) async fn start(
    area: &mut Area<Write>,
    version: Id<DocumentVersion>,
    findings: &Findings,
) -> Result<()> {
    if findings.awaits_recognition && reader(area)?.recognises() {
        area.queue(Recognition { version, after: 0 }).await?;
    }
    Ok(())
}

fn areas_with_scans(occasion: &Occasion<'_>) -> Result<DueIn> {
    if !recognises(occasion)? {
        return Ok(DueIn::NoArea);
    }
    Ok(DueIn::AreasWith { table: "document_versions", condition: "awaits_recognition" })
}

/// Finds the scans that were stored while there was no Tesseract, or that an upgrade has read.
#[job(name = "document_find_scans", every = "15m", attempts = 1, due_in = areas_with_scans)]
async fn find_scans(area: &mut Area<Write>) -> Result<()> {
    let reader = reader(area)?;
    // Another replica may have queued this.
    if !reader.recognises() {
        return Ok(());
    }
    let waiting = area.query(DocumentVersion::AWAITS_RECOGNITION.equals(true));
    let waiting = waiting.order_by(DocumentVersion::ID.desc()).take(BACKLOG_BATCH).all().await?;
    if !waiting.is_empty() {
        // If a language is missing, this job fails with the cause and the scans keep waiting.
        area.outside("check", async move { Ok(reader.recogniser().await?) })?;
    }
    for version in waiting {
        area.queue(Recognition { version: version.id, after: 0 }).await?;
    }
    Ok(())
}

#[job(name = "document_recognise", attempts = 5, failed = give_up)]
async fn recognise(area: &mut Area<Destroy>, job: Recognition) -> Result<()> {
    let Some(version) = awaiting(area, job.version).await? else { return Ok(()) };
    let old = areaway_search::pages(area, version.id, 1..=i64::MAX).await?;
    let done = version.findings.as_ref().map(|it| it.recognised.clone()).unwrap_or_default();
    let known = (1_u32..).zip(old.clone()).filter(|(page, _)| done.contains(page)).collect();
    let file = version_file(area, &version).await?;
    let work = read_on(reader(area)?, file, known, job.after);
    // Another job may have added pages meanwhile, which must not be lost.
    let progress = area.outside(format!("recognise, knowing {done:?}"), work)?;
    let Some(Progress { content, stopped_after }) = progress else { return Ok(()) };

    let old_bytes = i64::try_from(old.iter().map(String::len).sum::<usize>())?;
    let text_bytes = content.size(0)?.text_bytes - old_bytes;
    if text_bytes > 0 {
        area.require_room(Size { file_bytes: 0, text_bytes }).await?;
    }
    replace_text(area, &version, old.into(), content).await?;
    if let Some(after) = stopped_after {
        area.queue(Recognition { version: version.id, after }).await?;
    }
    Ok(())
}

async fn give_up(area: &mut Area<Write>, job: Recognition) -> Result<()> {
    let Some(version) = awaiting(area, job.version).await? else { return Ok(()) };
    let mut findings = version.findings.clone().unwrap_or_default().0;
    findings.awaits_recognition = false;
    findings.warnings.retain(|warning| warning != WAITING);
    findings.warnings.push("Text recognition failed, so scanned pages were not read.".into());
    area.update(version.id, findings.patch()).await.map(drop)
}

async fn awaiting(
    area: &mut Area<Read>,
    id: Id<DocumentVersion>,
) -> Result<Option<Record<DocumentVersion>>> {
    Ok(area.find(id).await?.filter(|version| version.awaits_recognition == Some(true)))
}

#[derive(Clone)]
struct Progress {
    content: Content,
    /// The last page that was tried, if there are more.
    stopped_after: Option<u32>,
}

/// `None` if this replica cannot recognise text as it is set up, which `doctor` explains.
async fn read_on(
    reader: Reader,
    file: File,
    mut recognised: Vec<(u32, String)>,
    after: u32,
) -> Result<Option<Progress>> {
    let started = Instant::now();
    if reader.recogniser().await.is_err() {
        return Ok(None);
    }
    let copy = file.local_copy().await?;
    let pdf = Source::Path(copy.path());
    let mut text = reader.read_scan(pdf).await?;
    if text.pages.len() > MOST_PAGES {
        return Ok(Some(Progress { content: Content::of_text(text), stopped_after: None }));
    }
    let mut unread = text.pages_with(WarningKind::NotRead);
    unread.retain(|page| *page > after && recognised.iter().all(|(known, _)| known != page));
    let mut stopped_after = None;
    for page in unread {
        match reader.recognise(pdf, page).await {
            Ok(found) => recognised.push((page, found)),
            // The page keeps its warning, and the others are still worth having.
            Err(ReaderError::Unreadable(_)) => {}
            Err(fault) => return Err(fault.into()),
        }
        if started.elapsed() > TIME_FOR_PAGES {
            stopped_after = Some(page);
            break;
        }
    }
    text.add_recognised(&recognised);
    let mut content = if text.pages.iter().all(String::is_empty) {
        Content::without_text(Format::Pdf, NOTHING_FOUND.into())
    } else {
        Content::of_text(text)
    };
    content.findings.awaits_recognition = stopped_after.is_some();
    announce(&reader, &mut content);
    Ok(Some(Progress { content, stopped_after }))
}
