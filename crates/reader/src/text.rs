//! From a file's bytes to its pages of text. Runs in the child.

pub(crate) mod docx;
mod findings;
mod pages;
pub(crate) mod pdf;
pub(crate) mod scans;
pub(crate) mod symbols;
mod unicode;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use self::docx::template;
pub use self::findings::{Note, NoteKind, Warning, WarningKind, name_pages};
use crate::{Limits, Unreadable, limits::MIB};

/// A kind of file that can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// PDF: the text that its pages show, with form values in their places. A table row is one line,
    /// with ` | ` between cells.
    Pdf,
    /// Word: each section between its headers and footers, with clause numbers and with tracked
    /// changes accepted, then footnotes and endnotes. A table row is one line, with ` | ` between
    /// cells.
    Docx,
    /// Markdown, as written.
    Markdown,
    /// Plain text.
    Plain,
}

/// What a file says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    /// What the file turned out to be.
    pub format: Format,
    /// At least one page, in Unicode NFC, with no control character but `\n` and `\t`, plain
    /// spaces for no-break ones, and none at the end of a line. Ligatures are spelt out, and
    /// invisible characters left out.
    ///
    /// A PDF keeps its own pages, so one that is blank or only a picture is an empty string. Other
    /// formats are split at their page breaks and, between lines, at 4,000 characters at most.
    pub pages: Vec<String>,
    /// Where `pages` may not be what a person sees.
    pub warnings: Vec<Warning>,
    /// Margin comments and pending tracked changes, which are not part of `pages`.
    pub notes: Vec<Note>,
}

pub(crate) fn read(file: Vec<u8>, file_name: &str, limits: Limits) -> Result<Text, Unreadable> {
    if file.is_empty() {
        return Err(Unreadable::Empty);
    }
    let format = format_of(&file, file_name, limits)?;
    let mut text = match format {
        Format::Pdf => pdf::read(file)?,
        Format::Docx => docx::read(&file, limits.unpacked_mib)?,
        Format::Markdown | Format::Plain => {
            let pages = vec![decode(&file)?];
            Text { format, pages, warnings: Vec::new(), notes: Vec::new() }
        }
    };
    if text.bytes() as u64 > limits.text_mib.saturating_mul(MIB) {
        return Err(Unreadable::TooMuchText { limit_mib: limits.text_mib });
    }
    if matches!(format, Format::Markdown | Format::Plain) {
        text.pages = pages::split(&text.pages[0]);
    }
    text.tidy();
    if text.pages.iter().all(String::is_empty) {
        match format {
            Format::Pdf => return Err(Unreadable::Scanned),
            _ if text.warnings.is_empty() && text.notes.is_empty() => {
                return Err(Unreadable::Empty);
            }
            // They say why there is nothing to read.
            _ => text.pages.resize(text.pages.len().max(1), String::new()),
        }
    }
    Ok(text)
}

impl Text {
    fn bytes(&self) -> usize {
        let notes = self.notes.iter().flat_map(|note| {
            [Some(&note.text), note.author.as_ref(), note.about.as_ref()].into_iter().flatten()
        });
        self.pages.iter().chain(notes).map(String::len).sum()
    }

    /// Gives every format one spelling, and one warning of each kind.
    fn tidy(&mut self) {
        let mut warned = BTreeMap::<WarningKind, BTreeSet<u32>>::new();
        for Warning { kind, pages } in self.warnings.drain(..) {
            warned.entry(kind).or_default().extend(pages);
        }
        let mut tidy = |text: &mut String, page: u32| {
            if self.format != Format::Pdf {
                *text = unicode::apply_overrides(text);
            }
            let (visible, found) = unicode::visible(&pages::tidy(text));
            *text = visible;
            for kind in found {
                warned.entry(kind).or_default().insert(page);
            }
        };
        for (text, page) in self.pages.iter_mut().zip(1..) {
            tidy(text, page);
        }
        for note in &mut self.notes {
            tidy(&mut note.text, note.page);
            for extra in [&mut note.author, &mut note.about] {
                extra.iter_mut().for_each(|text| tidy(text, note.page));
                extra.take_if(|text| text.is_empty());
            }
        }
        self.notes.retain(|note| !note.text.is_empty());
        for (kind, pages) in warned {
            self.warnings.push(Warning { kind, pages: pages.into_iter().collect() });
        }
    }
}

fn format_of(file: &[u8], file_name: &str, limits: Limits) -> Result<Format, Unreadable> {
    if file.starts_with(b"%PDF-") {
        return Ok(Format::Pdf);
    }
    if docx::is_docx(file, limits.unpacked_mib) {
        return Ok(Format::Docx);
    }
    let extension = Path::new(file_name.trim()).extension().unwrap_or_default();
    match extension.to_ascii_lowercase().to_str() {
        Some("pdf") => Ok(Format::Pdf),
        Some("docx") => Ok(Format::Docx),
        Some("md" | "markdown") => Ok(Format::Markdown),
        Some("txt" | "text" | "") => Ok(Format::Plain),
        _ => Err(Unreadable::Unsupported),
    }
}

/// UTF-8, unless a byte order mark says UTF-16.
fn decode(file: &[u8]) -> Result<String, Unreadable> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(file);
    if malformed { Err(Unreadable::Undecodable) } else { Ok(text.into_owned()) }
}
