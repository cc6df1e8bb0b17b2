//! From a line of text in any script to the PDF operators that draw it. Only hexadecimal codes
//! reach the page, so no text can be mistaken for an operator.

use harfrust::{Buffer, Direction, GlyphInfo, GlyphPosition, ShapeOptions, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::char::is_combining_mark;

use super::fonts::{EM, Font, Fonts, HANDWRITING, utf16_hex};

/// Text ready to draw.
#[derive(Default)]
pub(crate) struct Shaped {
    pub(crate) operators: String,
    /// In points.
    pub(crate) width: f32,
}

pub(crate) fn line(fonts: &mut Fonts, text: &str, size: f32) -> Shaped {
    let mut shaped = Shaped::default();
    if text.is_empty() {
        return shaped;
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    for run in runs {
        let right_to_left = levels[run.start].is_rtl();
        let mut pieces = by_font(fonts, &text[run]);
        if right_to_left {
            pieces.reverse();
        }
        for (font, piece) in pieces {
            shaped.operators += &format!("/F{font} {size} Tf\n");
            draw(&mut fonts.0[font], &piece, right_to_left, size, &mut shaped);
        }
    }
    shaped
}

/// A name in handwriting, or all of it in print if the handwriting lacks one of its letters.
pub(crate) fn handwritten(fonts: &mut Fonts, name: &str, size: f32) -> Shaped {
    if !fonts.0[HANDWRITING].covers(name) {
        // Print looks much larger than a script of the same size.
        return line(fonts, name, size * 0.7);
    }
    let mut shaped = Shaped { operators: format!("/F{HANDWRITING} {size} Tf\n"), width: 0.0 };
    if !name.is_empty() {
        draw(&mut fonts.0[HANDWRITING], name, false, size, &mut shaped);
    }
    shaped
}

/// Each word in one font if any has all of it, since letters join only within a font.
fn by_font(fonts: &mut Fonts, text: &str) -> Vec<(usize, String)> {
    let mut parts = Vec::new();
    for word in text.split_inclusive(' ') {
        match fonts.covering(word) {
            Some(font) => parts.push((font, word)),
            None => parts.extend(
                letters(word).map(|letter| (fonts.covering(letter).unwrap_or_default(), letter)),
            ),
        }
    }
    let pieces = parts.chunk_by(|a, b| a.0 == b.0);
    pieces.map(|same| (same[0].0, same.iter().map(|part| part.1).collect())).collect()
}

/// Characters, each with the marks that belong to it.
pub(super) fn letters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next = text.char_indices().skip(1).find(|&(_, c)| !is_combining_mark(c));
        let (letter, rest) = text.split_at(next.map_or(text.len(), |(at, _)| at));
        text = rest;
        (!letter.is_empty()).then_some(letter)
    })
}

fn draw(font: &mut Font, text: &str, right_to_left: bool, size: f32, shaped: &mut Shaped) {
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    buffer.set_direction(if right_to_left {
        Direction::RightToLeft
    } else {
        Direction::LeftToRight
    });
    buffer.guess_segment_properties();
    let scale = EM / f32::from(font.shaping.units_per_em());
    // Optional ligatures would make "fi" one character to a program that copies the text.
    let no_ligatures = [harfrust::Feature::new(harfrust::Tag::new(b"liga"), 0, ..)];
    let options = ShapeOptions::new().features(&no_ligatures);
    harfrust::shape(&ShaperFont::new(&font.shaping), &mut buffer, options)
        .expect("a new buffer with a direction can be shaped");
    let glyphs: Vec<(&GlyphInfo, &GlyphPosition)> =
        buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();

    let mut run = Run::default();
    for cluster in glyphs.chunk_by(|a, b| a.0.cluster == b.0.cluster) {
        let start = cluster[0].0.cluster;
        let end = glyphs.iter().map(|glyph| glyph.0.cluster).filter(|&other| other > start).min();
        let source = &text[start as usize..end.map_or(text.len(), |end| end as usize)];
        // Programs that copy text expect it in the order drawn, and turn right-to-left runs round.
        let source: String =
            if right_to_left { source.chars().rev().collect() } else { source.to_owned() };
        // Several glyphs for one syllable have no text each, so the syllable is stated as a whole.
        let stated = cluster.len() > 1;
        if stated {
            run.flush(shaped);
            shaped.operators +=
                &format!("/Span <</ActualText <FEFF{}>>> BDC\n", utf16_hex(&source));
        }
        for (index, (info, position)) in cluster.iter().enumerate() {
            let glyph = info.glyph_id as u16;
            let code = font.code(glyph, if index == 0 { &source } else { "\u{200b}" });
            let [advance, right, up] = [position.x_advance, position.x_offset, position.y_offset]
                .map(|units| (units as f32 * scale).round());
            let rise = up * size / EM;
            if rise != run.rise {
                run.flush(shaped);
                run.rise = rise;
            }
            run.move_left(-right);
            run.glyphs += &format!("<{code:04X}>");
            run.move_left(font.width(glyph) + right - advance);
            shaped.width += advance * size / EM;
        }
        if stated {
            run.flush(shaped);
            shaped.operators += "EMC\n";
        }
    }
    run.flush(shaped);
}

/// Glyphs at one height. They share an operator, since that is the unit that some programs turn
/// round when they copy right-to-left text.
#[derive(Default)]
struct Run {
    glyphs: String,
    rise: f32,
}

impl Run {
    fn move_left(&mut self, distance: f32) {
        if distance != 0.0 {
            self.glyphs += &distance.to_string();
            self.glyphs.push(' ');
        }
    }

    fn flush(&mut self, shaped: &mut Shaped) {
        if !self.glyphs.is_empty() {
            let glyphs = std::mem::take(&mut self.glyphs);
            shaped.operators += &format!("{} Ts [{glyphs}] TJ\n", self.rise);
        }
    }
}
