//! What a font's glyphs mean, and which fonts stand in for those that a PDF does not embed.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use hayro::hayro_interpret::FontResolverFn;
use hayro::hayro_interpret::font::{FontData, FontQuery, Glyph, OutlineGlyph, StandardFont};
use hayro::hayro_interpret::hayro_cmap::{BfString, CidFamily};
use hayro::hayro_syntax::content::ops::TypedInstruction;
use hayro::hayro_syntax::object::{Array, Dict, Name};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::Shape;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::text::symbols::SymbolFont;
use crate::typeset::fonts::{DEJAVU_SANS, EAST_ASIAN};

/// The interpreter measures glyphs in thousandths of the font size.
pub(super) const EM: f64 = 1000.0;

/// What stands in for a font that is not embedded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Substitute {
    /// The likeliest of PDF's standard fonts, which have Western European letters only.
    Standard,
    DejaVu,
    EastAsian,
}

#[derive(Clone)]
pub(super) struct Meaning {
    pub text: Rc<str>,
    /// In thousandths of the font size, as is `middle`.
    pub advance: f64,
    pub middle: f64,
    /// The font draws nothing for this letter.
    pub is_blank: bool,
    /// The substitute cannot draw it, though the font that the file names could.
    pub is_lacking: bool,
}

/// What is known of the glyphs that a document has used so far.
#[derive(Default)]
pub(super) struct Fonts {
    substitutes: Arc<Mutex<Vec<FontData>>>,
    /// By font, glyph, character code and what the file says that it means.
    meanings: BTreeMap<(u128, u32, u32, Option<char>), Meaning>,
    /// For each font that needed it, the character that its own table gives each glyph.
    characters: BTreeMap<u128, BTreeMap<GlyphId, char>>,
}

impl Fonts {
    pub fn resolver(&self, substitute: Substitute) -> FontResolverFn {
        let substitutes = self.substitutes.clone();
        Arc::new(move |query| {
            let font = stand_in(query, substitute);
            substitutes.lock().ok()?.push(font.clone());
            Some((font, 0))
        })
    }

    pub fn meaning(&mut self, glyph: &Glyph<'_>) -> Meaning {
        let stated = glyph.as_unicode();
        let outline = match glyph {
            Glyph::Outline(outline) => outline,
            Glyph::Type3(drawing) => {
                let advance = f64::from(drawing.advance_width().unwrap_or_default());
                // Such fonts often name no characters, and then nearly always keep ASCII's codes.
                let by_code = char::from_u32(drawing.char_code()).filter(char::is_ascii_graphic);
                let text = stated.map(into_string).or(by_code.map(String::from));
                let text = text.unwrap_or(char::REPLACEMENT_CHARACTER.into()).into();
                let middle = advance / 2.0;
                return Meaning { text, advance, middle, is_blank: false, is_lacking: false };
            }
        };
        let first = stated.as_ref().and_then(|stated| match stated {
            BfString::Char(c) => Some(*c),
            BfString::String(text) => text.chars().next(),
        });
        let font = outline.identifier().font_key();
        let key = (font, outline.glyph_id().to_u32(), outline.char_code(), first);
        let mut meaning = match self.meanings.get(&key) {
            Some(known) => known.clone(),
            None => {
                let meaning = self.work_out(outline, font, stated.map(into_string));
                self.meanings.insert(key, meaning.clone());
                meaning
            }
        };
        // Fonts that share a substitute keep their own widths.
        meaning.advance = f64::from(outline.advance_width().unwrap_or_default());
        meaning
    }

    fn work_out(&mut self, glyph: &OutlineGlyph, font: u128, stated: Option<String>) -> Meaning {
        let shape = glyph.outline().bounding_box();
        let is_empty = shape.is_zero_area();
        let file = glyph.font_data();
        let bytes = file.as_ref().map(|file| (*file.data).as_ref());
        let is_substitute = bytes.is_some_and(|bytes| self.is_substitute(bytes));
        let name = file.as_ref().and_then(|file| file.postscript_name.as_deref());

        let stated = stated.filter(|text| is_sense(text));
        let by_font = || {
            let bytes = bytes.filter(|_| !is_substitute)?;
            let characters = self.characters.entry(font).or_insert_with(|| characters_of(bytes));
            characters.get(&GlyphId::new(glyph.glyph_id().to_u32())).map(char::to_string)
        };
        let text = match stated.or_else(by_font) {
            Some(text) if text == "\u{ad}" && !is_empty => "-".into(),
            Some(text) => as_sign(&text, glyph.char_code(), name).map_or(text, String::from),
            None if is_empty && !is_substitute => " ".into(),
            None => char::REPLACEMENT_CHARACTER.into(),
        };

        let is_letter = text.contains(|c: char| c.is_alphanumeric() || c == '\u{fffd}');
        let is_lacking = match bytes {
            Some(bytes) => is_substitute && !covers(bytes, &text),
            None => is_empty && glyph.glyph_id().to_u32() == 0,
        };
        Meaning {
            advance: 0.0,
            middle: shape.center().x,
            is_blank: is_letter && is_empty && !is_lacking,
            is_lacking: is_letter && is_lacking,
            text: text.into(),
        }
    }

    fn is_substitute(&self, font: &[u8]) -> bool {
        let is_same = |other: &FontData| std::ptr::eq((**other).as_ref(), font);
        self.substitutes.lock().is_ok_and(|substitutes| substitutes.iter().any(is_same))
    }
}

/// Whether the page uses a font such as Wingdings without embedding it. Any substitute shows
/// letters in place of its boxes and ticks.
pub(super) fn uses_absent_pictures(page: &Page<'_>) -> bool {
    let is_absent = |font: Dict<'_>| {
        let kind = font.get::<Name>("BaseFont").filter(|name| name.as_str() != "ZapfDingbats");
        if !kind.and_then(|name| SymbolFont::named(name.as_str())).is_some_and(is_pictures) {
            return false;
        }
        let inner = font.get::<Array>("DescendantFonts").and_then(|it| it.iter::<Dict>().next());
        let descriptor = inner.unwrap_or(font).get::<Dict>("FontDescriptor").unwrap_or_default();
        !["FontFile", "FontFile2", "FontFile3"].iter().any(|key| descriptor.contains_key(key))
    };
    let resources = page.resources();
    let absent: Vec<_> = resources
        .fonts
        .keys()
        .filter(|name| resources.get_font(name).is_some_and(is_absent))
        .collect();
    if absent.is_empty() {
        return false;
    }
    // Pages often share one list of fonts.
    let mut instructions = page.typed_operations();
    while let Some(instruction) = instructions.next() {
        if let TypedInstruction::TextFont(font) = instruction
            && absent.iter().any(|name| name.as_str() == font.0.as_str())
        {
            return true;
        }
    }
    false
}

fn stand_in(query: &FontQuery, substitute: Substitute) -> FontData {
    let (standard, collection) = match query {
        FontQuery::Standard(font) => (*font, None),
        FontQuery::Fallback(font) => {
            (font.pick_standard_font(), font.character_collection.as_ref())
        }
    };
    let is_east_asian = collection.is_some_and(|collection| {
        use CidFamily::{AdobeCNS1, AdobeGB1, AdobeJapan1, AdobeKorea1};
        matches!(collection.family, AdobeJapan1 | AdobeGB1 | AdobeCNS1 | AdobeKorea1)
    });
    let is_symbols = matches!(standard, StandardFont::Symbol | StandardFont::ZapfDingBats);
    match substitute {
        _ if is_east_asian => Arc::new(EAST_ASIAN.as_slice()),
        Substitute::EastAsian if !is_symbols => Arc::new(EAST_ASIAN.as_slice()),
        Substitute::DejaVu if !is_symbols => Arc::new(DEJAVU_SANS),
        _ => standard.get_font_data().0,
    }
}

fn covers(substitute: &[u8], text: &str) -> bool {
    match FontRef::new(substitute) {
        Ok(font) => text.chars().all(|c| c != '\u{fffd}' && font.charmap().map(c).is_some()),
        // A standard font.
        Err(_) => text.chars().all(|c| c <= 'ÿ'),
    }
}

fn characters_of(font: &[u8]) -> BTreeMap<GlyphId, char> {
    let Ok(font) = FontRef::new(font) else { return BTreeMap::new() };
    let mut characters = BTreeMap::new();
    for (code, glyph) in font.charmap().mappings() {
        if let Some(c) = char::from_u32(code).filter(|c| !c.is_control()) {
            // A joined form that Persian shares with Arabic is taken for the Arabic letter.
            let known = characters.entry(glyph).or_insert(c);
            if ('\u{fb50}'..='\u{fbff}').contains(known) {
                *known = c;
            }
        }
    }
    characters
}

/// Some programs give a glyph no text, a control character, or the words around it.
fn is_sense(text: &str) -> bool {
    let is_control = |c: char| c.is_control() && !c.is_whitespace();
    let is_phrase = text.chars().count() > 4 && text.contains(' ');
    !text.is_empty() && !is_phrase && !text.contains(is_control) && text != "\u{fffd}"
}

/// The sign that a font of symbols shows, where the file gives only the font's own code for it.
fn as_sign(text: &str, code: u32, font: Option<&str>) -> Option<char> {
    let c: char = text.parse().ok()?;
    let is_private = ('\u{f000}'..='\u{f0ff}').contains(&c);
    match font.and_then(SymbolFont::named) {
        Some(font) if is_private || u32::from(c) == code || is_pictures(font) => {
            Some(font.shows(c))
        }
        // Word's two usual bullets keep their codes when another font draws them.
        _ if c == '\u{f0b7}' => Some('•'),
        _ if c == '\u{f0a7}' => Some('▪'),
        _ => None,
    }
}

fn is_pictures(font: SymbolFont) -> bool {
    font != SymbolFont::Symbol
}

fn into_string(text: BfString) -> String {
    match text {
        BfString::Char(c) => c.into(),
        BfString::String(text) => text,
    }
}
