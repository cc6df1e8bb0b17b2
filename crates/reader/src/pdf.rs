//! What a PDF's pages show, for both reading and drawing. Runs in the child.
//!
//! One interpreter, `hayro`, serves both, so that the model's text and the signer's image come from
//! the same glyphs. It gives no text of its own: [`scene`] records what it paints, and
//! `text::pdf` makes lines of that.

pub(crate) mod anchors;
pub(crate) mod annotations;
pub(crate) mod fonts;
pub(crate) mod interpreter;
mod recorder;
pub(crate) mod scene;

use hayro::hayro_syntax::object::{self, Dict};
use hayro::hayro_syntax::{LoadPdfError, Pdf};

use crate::Unreadable;

pub(crate) fn open(file: Vec<u8>) -> Result<Pdf, Unreadable> {
    check_is_whole(&file)?;
    let pdf = Pdf::new(file).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unreadable::Encrypted,
        LoadPdfError::Invalid => Unreadable::Broken,
    })?;
    // The library passes over a page that it cannot find.
    let declared = catalog(&pdf).get::<Dict>("Pages").and_then(|tree| tree.get::<usize>("Count"));
    if pdf.pages().len() < declared.unwrap_or_default().max(1) {
        return Err(Unreadable::Broken);
    }
    Ok(pdf)
}

/// Parsers salvage what they can of a file that was cut short, and a contract silently missing its
/// last pages is worse than none.
pub(crate) fn check_is_whole(file: &[u8]) -> Result<(), Unreadable> {
    if !file.windows(5).take(1024).any(|window| window == b"%PDF-") {
        return Err(Unreadable::NotPdf);
    }
    // A PDF may hold several end marks, so the last must come after the last object.
    match file.windows(5).rev().find(|&window| window == b"%%EOF" || window == b"0 obj") {
        Some(b"%%EOF") => Ok(()),
        _ => Err(Unreadable::Broken),
    }
}

pub(crate) fn catalog(pdf: &Pdf) -> Dict<'_> {
    pdf.xref().get(pdf.xref().root_id()).unwrap_or_default()
}

/// Whether the pages only stand in for a form that Adobe's viewer lays out when it opens the file.
pub(crate) fn is_dynamic_form(pdf: &Pdf) -> bool {
    catalog(pdf).get("NeedsRendering").unwrap_or(false)
}

/// A string that is meant for people, in any of the three encodings that PDF allows for one.
fn decode(bytes: &[u8]) -> String {
    let text = lopdf::decode_text_string(&lopdf::Object::string_literal(bytes));
    let text = text.unwrap_or_else(|_| char::REPLACEMENT_CHARACTER.into());
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn text_at(dictionary: &Dict<'_>, key: &str) -> Option<String> {
    let text = decode(dictionary.get::<object::String>(key)?.as_bytes());
    (!text.trim().is_empty()).then_some(text)
}
