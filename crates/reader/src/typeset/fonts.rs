//! The bundled fonts, and embedding the glyphs that were used. See `fonts/README.md`.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size},
};
use subsetter::GlyphRemapper;

use super::add_stream;

pub(crate) const DEJAVU_SANS: &[u8] = include_bytes!("../../fonts/DejaVuSans.ttf");
const DANCING_SCRIPT: &[u8] = include_bytes!("../../fonts/DancingScript-Medium.ttf");
const FALLBACKS: &[u8] = include_bytes!("../../fonts/fallback.zip");
const INTACT: &str = "the bundled fonts are intact";

/// The one bundled font with Chinese, Japanese and Korean.
pub(crate) static EAST_ASIAN: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut zip = zip::ZipArchive::new(Cursor::new(FALLBACKS)).expect(INTACT);
    let mut data = Vec::new();
    zip.by_name("WenQuanYiMicroHei.ttf").expect(INTACT).read_to_end(&mut data).expect(INTACT);
    data
});

/// The index of the font for signatures, which no other text is set in.
pub(super) const HANDWRITING: usize = 1;

/// PDF measures glyphs in thousandths of the font size.
pub(super) const EM: f32 = 1000.0;

pub(super) struct Font {
    name: String,
    data: &'static [u8],
    face: FontRef<'static>,
    pub(super) shaping: harfrust::Font,
    /// Character code `n + 1` draws glyph `codes[n].0` and copies as text `codes[n].1`. Codes are
    /// not glyph ids, so that a character with no glyph is drawn as a box and still keeps its text.
    codes: Vec<(u16, String)>,
}

impl Font {
    fn new(name: &str, data: &'static [u8]) -> Self {
        let face = FontRef::new(data).expect(INTACT);
        Self {
            name: name.to_owned(),
            data,
            shaping: harfrust::Font::new(data, 0).expect(INTACT),
            face,
            codes: Vec::new(),
        }
    }

    pub(super) fn covers(&self, text: &str) -> bool {
        let map = self.face.charmap();
        text.chars().all(|c| map.map(c).is_some())
    }

    pub(super) fn width(&self, glyph: u16) -> f32 {
        let metrics = self.face.glyph_metrics(Size::new(EM), LocationRef::default());
        metrics.advance_width(GlyphId::from(glyph)).unwrap_or_default().round()
    }

    pub(super) fn code(&mut self, glyph: u16, text: &str) -> usize {
        let known = self.codes.iter().position(|code| code.0 == glyph && code.1 == text);
        1 + known.unwrap_or_else(|| {
            self.codes.push((glyph, text.to_owned()));
            self.codes.len() - 1
        })
    }

    fn embed(&self, document: &mut Document) -> ObjectId {
        let mut kept = GlyphRemapper::new();
        let glyphs = self.codes.iter().map(|code| kept.remap(code.0));
        let glyph_map = [0].into_iter().chain(glyphs).flat_map(u16::to_be_bytes).collect();
        let widths: Vec<Object> = self.codes.iter().map(|code| self.width(code.0).into()).collect();
        let file = add_stream(document, subsetter::subset(self.data, 0, &kept).expect(INTACT));
        let name = format!("AREAWY+{}", self.name);
        let descriptor = document.add_object(dictionary! {
            "Type" => "FontDescriptor", "FontName" => name.as_str(), "FontFile2" => file, "Flags" => 4,
            "FontBBox" => [-1100, -600, 2000, 1300].map(Object::from).to_vec(),
            "ItalicAngle" => 0, "Ascent" => 930, "Descent" => -240, "CapHeight" => 730, "StemV" => 80,
        });
        let glyph_map = add_stream(document, glyph_map);
        let descendant = document.add_object(dictionary! {
            "Type" => "Font", "Subtype" => "CIDFontType2", "BaseFont" => name.as_str(),
            "FontDescriptor" => descriptor, "CIDToGIDMap" => glyph_map, "W" => vec![1.into(), widths.into()],
            "CIDSystemInfo" => dictionary! {
                "Registry" => Object::string_literal("Adobe"),
                "Ordering" => Object::string_literal("Identity"),
                "Supplement" => 0,
            },
        });
        let to_unicode = add_stream(document, self.unicode_map().into_bytes());
        document.add_object(dictionary! {
            "Type" => "Font", "Subtype" => "Type0", "BaseFont" => name.as_str(), "Encoding" => "Identity-H",
            "DescendantFonts" => vec![descendant.into()], "ToUnicode" => to_unicode,
        })
    }

    fn unicode_map(&self) -> String {
        let entries: Vec<_> = (1..)
            .zip(&self.codes)
            .map(|(code, (_, text))| format!("<{code:04X}> <{}>\n", utf16_hex(text)))
            .collect();
        // The format allows a hundred entries a block.
        let blocks: Vec<_> = entries
            .chunks(100)
            .map(|block| format!("{} beginbfchar\n{}endbfchar\n", block.len(), block.concat()))
            .collect();
        format!(
            "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
             /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
             /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
             1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n{}\
             endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n",
            blocks.concat()
        )
    }
}

/// Fonts in order of preference. Font `n` is `/F{n}` on a page.
pub(crate) struct Fonts(pub(super) Vec<Font>);

impl Fonts {
    pub(crate) fn new() -> Self {
        Self(vec![Font::new("DejaVuSans", DEJAVU_SANS), Font::new("DancingScript", DANCING_SCRIPT)])
    }

    /// The first font with a glyph for all of `text`. Most certificates never unpack the fallbacks.
    pub(super) fn covering(&mut self, text: &str) -> Option<usize> {
        if self.0.len() == HANDWRITING + 1 && !self.0[0].covers(text) {
            let mut zip = zip::ZipArchive::new(Cursor::new(FALLBACKS)).expect(INTACT);
            for index in 0..zip.len() {
                let mut data = Vec::new();
                zip.by_index(index).expect(INTACT).read_to_end(&mut data).expect(INTACT);
                // The child exits after one task.
                self.0.push(Font::new(&format!("Fallback{index}"), data.leak()));
            }
        }
        (0..self.0.len()).find(|&index| index != HANDWRITING && self.0[index].covers(text))
    }

    pub(crate) fn embed(&self, document: &mut Document) -> Dictionary {
        let used = self.0.iter().enumerate().filter(|(_, font)| !font.codes.is_empty());
        used.map(|(index, font)| (format!("F{index}"), font.embed(document).into())).collect()
    }
}

pub(super) fn utf16_hex(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}
