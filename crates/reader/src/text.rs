//! From a file's bytes to its pages of text. Runs in the child.

mod docx;
mod findings;
mod pages;
mod pdf;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::findings::{Note, NoteKind, Warning, WarningKind, name_pages};
use crate::{Limits, Unreadable, limits::MIB};

const DOS_END_OF_FILE: char = '\x1a';

/// A kind of file that can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// PDF: the text that its pages show, with form values in their places. A table row is one line,
    /// with ` | ` between cells.
    Pdf,
    /// Word: the body with its tracked changes accepted, then footnotes and endnotes. A table row is
    /// one line, with ` | ` between cells. Headers, footers, comments, hidden text and automatic
    /// numbering are left out.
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
    /// spaces for no-break ones, and none at the end of a line.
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
    let format = format_of(&file, file_name)?;
    let mut warnings = Vec::new();
    let mut notes = Vec::new();
    let raw = match format {
        Format::Pdf => {
            let reading = pdf::read(file)?;
            warnings = reading.warnings;
            notes = reading.notes;
            reading.pages
        }
        Format::Docx => vec![docx::read(&file, limits.unpacked_mib)?],
        Format::Markdown | Format::Plain => vec![decode(&file)?],
    };
    if raw.iter().map(|text| text.len() as u64).sum::<u64>() > limits.text_mib.saturating_mul(MIB) {
        return Err(Unreadable::TooMuchText { limit_mib: limits.text_mib });
    }
    let (pages, if_blank): (Vec<_>, _) = match format {
        Format::Pdf => (raw.iter().map(|page| pages::tidy(page)).collect(), Unreadable::Scanned),
        _ => (raw.iter().flat_map(|text| pages::split(text)).collect(), Unreadable::Empty),
    };
    if pages.iter().all(String::is_empty) {
        return Err(if_blank);
    }
    Ok(Text { format, pages, warnings, notes })
}

fn format_of(file: &[u8], file_name: &str) -> Result<Format, Unreadable> {
    if file.starts_with(b"%PDF-") {
        return Ok(Format::Pdf);
    }
    if docx::is_docx(file) {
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

fn decode(file: &[u8]) -> Result<String, Unreadable> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(file);
    let line = |at| text[..at].matches('\n').count() + 1;
    if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return Err(Unreadable::Undecodable { line: line(at) });
    }
    // Unmarked UTF-16 and the encodings that shift with ESC pass for UTF-8, but for these.
    match text
        .trim_end_matches(DOS_END_OF_FILE)
        .find(|c: char| c.is_control() && !c.is_whitespace())
    {
        Some(at) => Err(Unreadable::ControlCharacter { line: line(at) }),
        None => Ok(text.into_owned()),
    }
}
