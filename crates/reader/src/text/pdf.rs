use pdf_oxide::{PdfDocument, layout::TextSpan};
use unicode_bidi::{BidiClass, bidi_class};
use unicode_normalization::char::is_combining_mark;

use super::{Format, Text, struck};
use crate::{Unreadable, error::broken};

pub(super) fn read(file: Vec<u8>) -> Result<Text, Unreadable> {
    check_pdf_is_whole(&file)?;
    let document = PdfDocument::from_bytes(file).map_err(broken)?;
    if !document.is_authenticated() {
        return Err(Unreadable::Encrypted);
    }
    let count = document.page_count().map_err(broken)?;
    if count == 0 {
        return Err(Unreadable::Broken);
    }
    let pages = (0..count).map(|page| read_page(&document, page).map_err(broken));
    let pages = pages.collect::<Result<_, _>>()?;
    Ok(Text { format: Format::Pdf, pages, warnings: Vec::new(), notes: Vec::new() })
}

fn read_page(document: &PdfDocument, page: usize) -> pdf_oxide::Result<String> {
    let mut spans = document.extract_spans(page)?;
    // The library knows better how to follow text that runs in other directions.
    if spans.iter().filter(|span| !runs_left_to_right(span)).count() * 2 > spans.len() {
        return document.extract_text(page);
    }
    let shapes = document.extract_paths(page).unwrap_or_default();
    struck::remove(&mut spans, shapes.iter().map(|shape| shape.bbox));
    let mut text = in_drawn_order(spans);
    // What was typed into a form is not part of the page's own content.
    for field in document.get_annotations(page).unwrap_or_default() {
        if let Some(value) = field.field_value.filter(|value| !value.is_empty()) {
            text += &format!("\n{}: {value}", field.field_name.as_deref().unwrap_or("Field"));
        }
    }
    Ok(text)
}

fn runs_left_to_right(span: &TextSpan) -> bool {
    span.wmode == 0 && span.rotation_degrees.abs() < 1.0 && !span.text.contains(right_to_left)
}

fn right_to_left(c: char) -> bool {
    !c.is_ascii() && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// Word processors and browsers draw text in the order that it is read. The library's own order
/// looks for columns, and splices the lines of indented clauses.
fn in_drawn_order(mut spans: Vec<TextSpan>) -> String {
    spans.sort_by_key(|span| span.sequence);
    let mut text = String::new();
    let mut last: Option<&TextSpan> = None;
    for span in &spans {
        match last.map_or("", |last| gap(last, span)) {
            " " if text.ends_with(' ') || span.text.starts_with(' ') => {}
            "" => {}
            gap => {
                text.truncate(text.trim_end().len());
                text += gap;
            }
        }
        text += &span.text;
        last = Some(span);
    }
    text
}

fn gap(last: &TextSpan, next: &TextSpan) -> &'static str {
    let size = last.font_size.max(next.font_size).max(1.0);
    let down = (last.bbox.y - next.bbox.y).abs() / size;
    let across = (next.bbox.x - last.bbox.x - last.bbox.width) / size;
    match (down, across) {
        (1.8.., _) => "\n\n",
        (0.6.., _) => "\n",
        (_, 2.0..) => "\t",
        // A syllable made of several glyphs is reported narrower than it is drawn.
        _ if last.text.ends_with(is_combining_mark) => "",
        (_, 0.15.. | ..-1.0) => " ",
        _ => "",
    }
}

/// Parsers salvage what they can of a file that was cut short, and a contract silently missing its
/// last pages is worse than none.
pub(crate) fn check_pdf_is_whole(file: &[u8]) -> Result<(), Unreadable> {
    if !file.windows(5).take(1024).any(|window| window == b"%PDF-") {
        return Err(Unreadable::NotPdf);
    }
    // A PDF may hold several end marks, so the last must come after the last object.
    match file.windows(5).rev().find(|&window| window == b"%%EOF" || window == b"0 obj") {
        Some(b"%%EOF") => Ok(()),
        _ => Err(Unreadable::Broken),
    }
}
