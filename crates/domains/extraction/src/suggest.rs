//! The tools that ask for suggestions and read them.

use std::time::Duration;

use areaway_documents::{Document, DocumentVersion, version_of, version_warnings};
use areaway_lists::prelude::*;

use crate::extraction::{Begin, Extraction, NewExtraction, Status, Term};

#[input]
struct Start {
    document_id: Id<Document>,
    /// Its number. Default: the latest.
    version: Option<u32>,
}

#[output]
struct Suggestions {
    status: Status,
    version: i64,
    /// Empty until it is done. A term that was not found is left out.
    terms: Vec<Term>,
    /// Why it failed.
    error: Option<String>,
    /// Where the extracted text differs from the visible page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Suggestions {
    async fn of(
        area: &mut Area<Read>,
        version: &Record<DocumentVersion>,
        extraction: Record<Extraction>,
    ) -> Result<Self> {
        let Extraction { status, terms, error, .. } = extraction.into_inner();
        Ok(Self {
            status,
            version: version.number,
            terms: terms.unwrap_or_default().0,
            error,
            warnings: version_warnings(area, version).await?,
        })
    }
}

/// Starts finding a contract's parties, dates, term, notice period, renewal, governing law and
/// value in a document, by rules for English text. It changes no card. Get the suggestions with
/// `extraction_get`.
#[tool(title = "Start extraction", role = Member, list = Document,
       read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn extraction_start(area: &mut Area<Write>, input: Start) -> Result<Suggestions> {
    let (version, earlier) = find(area, input.document_id, input.version).await?;
    let extraction = match earlier {
        None => area.create(NewExtraction { version: version.id }).await?,
        Some(failed) if failed.status == Status::Failed => {
            let afresh = Extraction::STATUS.to(Status::Queued).set(Extraction::ERROR, None);
            area.update(failed.id, afresh).await?
        }
        Some(earlier) => return Suggestions::of(area, &version, earlier).await,
    };
    area.queue(Begin(extraction.id)).await?;
    Suggestions::of(area, &version, extraction).await
}

#[input]
struct Get {
    document_id: Id<Document>,
    /// Its number. Default: the latest.
    version: Option<u32>,
    /// How long to wait for it to finish; 25 at most. Usually 10 is plenty.
    wait_seconds: Option<u32>,
}

/// Gives the terms that `extraction_start` found, each with its quote and page. They are
/// suggestions and can be wrong or incomplete: check each against its quote, or with
/// `document_read`, then pass the right ones to `extraction_confirm`.
#[tool(title = "Get extracted terms", role = Viewer, list = Document,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn extraction_get(area: &mut Area<Read>, input: Get) -> Result<Suggestions> {
    let (version, extraction) = find(area, input.document_id, input.version).await?;
    let Some(extraction) = extraction else {
        let number = version.number;
        refuse!("Extraction has not been started for version {number}. Call `extraction_start`.");
    };
    if matches!(extraction.status, Status::Queued | Status::Running) {
        area.wait_up_to(Duration::from_secs(input.wait_seconds.unwrap_or(0).min(25).into()))?;
    }
    Suggestions::of(area, &version, extraction).await
}

async fn find(
    area: &mut Area<Read>,
    document: Id<Document>,
    number: Option<u32>,
) -> Result<(Record<DocumentVersion>, Option<Record<Extraction>>)> {
    let document = area.get(document).await?;
    let version = version_of(area, &document, number).await?;
    let extraction = area.query(Extraction::VERSION.equals(version.id)).first().await?;
    Ok((version, extraction))
}
