//! Writes text of any script into a PDF, in the bundled fonts.

pub(crate) mod fonts;
pub(crate) mod shape;

use lopdf::{Document, ObjectId, Stream, dictionary};
use unicode_normalization::UnicodeNormalization;

use self::fonts::Fonts;

/// `text` as one paragraph, in lines no wider than `room`.
pub(crate) fn wrap(fonts: &mut Fonts, text: &str, size: f32, room: f32) -> Vec<String> {
    // A line break in a name must not start what looks like another row, nor an override
    // reverse the rest of the line.
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let is_override = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text: String = text.nfc().filter(|c| !is_override(c)).collect();
    let mut width = |text: &str| shape::line(fonts, text, size).width;
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0.0;
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        let fits = word.len() < 1000 && width(word) <= room;
        let parts = if fits { vec![word] } else { shape::letters(word).collect() };
        for part in parts {
            let needs = width(part);
            if used + needs > room {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line += part;
            used += needs;
        }
        line.push(' ');
        used += width(" ");
    }
    lines.push(line);
    lines
}

pub(crate) fn add_stream(document: &mut Document, content: Vec<u8>) -> ObjectId {
    let mut stream = Stream::new(dictionary! {}, content);
    // A stream that fails to compress stays as it was, which is as valid.
    let _ = stream.compress();
    document.add_object(stream)
}
