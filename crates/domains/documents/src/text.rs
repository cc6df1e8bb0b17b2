//! A version's text: read once from its file, then kept by page.

use std::sync::Arc;

use areaway_core::Size;
use areaway_files::File;
use areaway_lists::prelude::*;
use areaway_reader::{self as reader, Reader, Source, Unreadable};

use crate::findings::Findings;
use crate::notes::{Note, store_notes};
use crate::{Document, DocumentVersion, Format, recognition};

/// Each page is a row to write while others wait.
pub(crate) const MOST_PAGES: usize = 10_000;

/// What a file turned out to hold.
#[derive(Clone)]
pub(crate) struct Content {
    pub(crate) format: Format,
    pub(crate) pages: Arc<[String]>,
    pub(crate) notes: Arc<[reader::Note]>,
    pub(crate) findings: Findings,
}

impl Content {
    pub(crate) async fn of_file(reader: Reader, file: File, name: String) -> Result<Self> {
        let copy = file.local_copy().await?;
        Self::of(&reader, Source::Path(copy.path()), &name).await
    }

    /// A file that cannot be read is still kept, so that is no error.
    pub(crate) async fn of(reader: &Reader, source: Source<'_>, name: &str) -> Result<Self> {
        let mut content = match reader.read(source, name).await {
            Ok(text) => Self::of_text(text),
            Err(reader::Error::Unreadable(why)) => {
                let mut content =
                    Self::without_text(format_without_text(&why, name), why.to_string());
                content.findings.awaits_recognition = why == Unreadable::Scanned;
                content
            }
            Err(fault) => return Err(fault.into()),
        };
        recognition::announce(reader, &mut content);
        Ok(content)
    }

    pub(crate) fn of_text(text: reader::Text) -> Self {
        let format = match text.format {
            reader::Format::Pdf => Format::Pdf,
            reader::Format::Docx => Format::Docx,
            reader::Format::Markdown => Format::Markdown,
            _ => Format::Text,
        };
        if text.pages.len() > MOST_PAGES {
            let why = format!("It has more than the limit of {MOST_PAGES} pages. Split it.");
            return Self::without_text(format, why);
        }
        let findings = Findings::of(&text);
        Self { format, pages: text.pages.into(), notes: text.notes.into(), findings }
    }

    /// Makes a document findable by this text.
    pub(crate) async fn index(
        &self,
        area: &mut Area<Write>,
        document: &Record<Document>,
    ) -> Result<()> {
        let title = document.title.clone();
        let coverage = self.findings.coverage();
        areaway_search::index(area, document.id, title, self.pages.to_vec(), coverage).await
    }

    /// What a file of this size takes up with this text.
    pub(crate) fn size(&self, file_bytes: i64) -> Result<Size> {
        let pages: usize = self.pages.iter().map(String::len).sum();
        let notes: usize = self.notes.iter().map(|note| Note::from(note).bytes()).sum();
        Ok(Size { file_bytes, text_bytes: (pages + notes).try_into()? })
    }

    pub(crate) async fn store(
        &self,
        area: &mut Area<Write>,
        version: &Record<DocumentVersion>,
    ) -> Result<()> {
        area.set_stored(version.id, self.size(version.size)?).await?;
        areaway_search::store_pages(area, version.id, &self.pages).await?;
        store_notes(area, version.id, &self.notes).await
    }

    pub(crate) fn without_text(format: Format, why: String) -> Self {
        let findings = Findings::unreadable(why);
        Self { format, pages: Arc::default(), notes: Arc::default(), findings }
    }
}

fn format_without_text(why: &Unreadable, name: &str) -> Format {
    let name = name.to_lowercase();
    match why {
        Unreadable::Scanned => Format::Pdf,
        Unreadable::NotPdf => Format::Other,
        _ if name.ends_with(".pdf") => Format::Pdf,
        _ if name.ends_with(".docx") => Format::Docx,
        _ => Format::Other,
    }
}

/// The text of each page of a version that has been loaded, or a refusal that says why it has none.
pub async fn page_texts(
    area: &mut Area<Read>,
    version: &Record<DocumentVersion>,
) -> Result<Vec<String>> {
    require_text(version)?;
    areaway_search::pages(area, version.id, 1..=version.page_count).await
}

pub(crate) fn require_text(version: &DocumentVersion) -> Result<()> {
    if version.page_count == 0 {
        let number = version.number;
        let why = version.warning.as_deref().unwrap_or_default();
        refuse!(
            "Version {number} has no text to read. {why} `document_download` gives the file itself."
        );
    }
    Ok(())
}
