//! A version's text: read once from its file, then kept by page.

use std::sync::Arc;

use areaway_files::File;
use areaway_lists::prelude::*;
use areaway_reader::{self as reader, Reader, Source, Unreadable};

use crate::findings::Findings;
use crate::{DocumentVersion, Format};

/// Each page is a row to write while others wait.
const MOST_PAGES: usize = 10_000;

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
        match reader.read(source, name).await {
            Ok(text) => {
                let format = match text.format {
                    reader::Format::Pdf => Format::Pdf,
                    reader::Format::Docx => Format::Docx,
                    reader::Format::Markdown => Format::Markdown,
                    _ => Format::Text,
                };
                if text.pages.len() > MOST_PAGES {
                    let why =
                        format!("It has more than the limit of {MOST_PAGES} pages. Split it.");
                    return Ok(Self::without_text(format, why));
                }
                let findings = Findings::of(&text);
                Ok(Self { format, pages: text.pages.into(), notes: text.notes.into(), findings })
            }
            Err(reader::Error::Unreadable(why)) => {
                Ok(Self::without_text(format_without_text(&why, name), why.to_string()))
            }
            Err(fault) => Err(fault.into()),
        }
    }

    fn without_text(format: Format, why: String) -> Self {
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
        let (number, why) = (version.number, version.warning.as_deref().unwrap_or_default());
        refuse!(
            "Version {number} has no text to read. {why} `document_download` gives the file itself."
        );
    }
    Ok(())
}

/// The page, from 1, on which a quoted passage first starts.
///
/// Spacing, line and page breaks, letter case and the shape of quotes and dashes do not count.
pub fn find_passage(pages: &[String], passage: &str) -> Option<usize> {
    let (passage, mut whole, mut ends) = (bare(passage), String::new(), Vec::new());
    for page in pages {
        whole += &bare(page);
        ends.push(whole.len());
    }
    let start = whole.find(&passage).filter(|_| !passage.is_empty())?;
    Some(ends.partition_point(|end| *end <= start) + 1)
}

fn bare(text: &str) -> String {
    let folded = areaway_core::fold(text);
    folded.chars().filter(|c| !c.is_whitespace()).map(plain).collect()
}

/// The typewriter's form of a quote or dash, which programs swap for others unasked.
pub(crate) fn plain(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2010}'..='\u{2015}' => '-',
        c => c,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_passage_is_found_as_people_quote_it() {
        let pages = ["The “Buyer’s” duty".into(), String::new(), "ends in\nMay – or June.".into()];
        for (passage, page) in [
            ("the \"buyer's\"", Some(1)),
            ("duty ends", Some(1)),
            ("ends in May - or", Some(3)),
            ("ends in June", None),
            (" ", None),
        ] {
            assert_eq!(super::find_passage(&pages, passage), page, "{passage}");
        }
    }
}
