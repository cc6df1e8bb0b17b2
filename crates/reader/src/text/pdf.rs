//! From what a PDF's pages paint to the text that a person reads on them.
//!
//! A PDF has no words, lines or tables, only glyphs at positions. Each page goes through the same
//! steps: `visibility` drops what nobody sees, `markup` and `struck` what is crossed out,
//! `check_boxes` adds ticks that are drawn as shapes, `words` joins glyphs, `grids` reads ruled
//! tables, `lines` finds the order, and `columns` writes the lines out, with unruled tables.

mod check_boxes;
mod columns;
mod direction;
mod frame;
mod grids;
mod lines;
mod markup;
mod phrases;
pub(crate) mod stretches;
mod struck;
mod visibility;
mod words;

use std::collections::BTreeMap;

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::Dict;
use hayro::hayro_syntax::page::Page;

use self::columns::Layout;
use self::visibility::Eye;
use super::{Format, Note, Text, Warning, WarningKind};
use crate::Unreadable;
use crate::pdf::fonts::Substitute;
use crate::pdf::interpreter::{Interpreter, as_shown};
use crate::pdf::scene::{Glyph, Rule, Scene};

/// A document with no layers, under whose rules every layer of another is shown.
const NO_LAYERS: &[u8] = b"%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
    2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
    3 0 obj <</Type/Page/MediaBox[0 0 1 1]>> endobj\ntrailer <</Root 1 0 R>>\n%%EOF";

/// What one page reports apart from its text.
struct Findings {
    page: u32,
    warnings: Vec<WarningKind>,
    notes: Vec<Note>,
}

impl Findings {
    fn warn_if(&mut self, is_so: bool, kind: WarningKind) {
        if is_so && !self.warnings.contains(&kind) {
            self.warnings.push(kind);
        }
    }
}

pub(super) fn read(file: Vec<u8>) -> Result<Text, Unreadable> {
    let pdf = crate::pdf::open(file)?;
    let has_layers = pdf.xref().has_optional_content_groups();
    let all_layers = has_layers.then(|| Pdf::new(NO_LAYERS.to_vec()).ok()).flatten();
    let is_dynamic_form = crate::pdf::is_dynamic_form(&pdf);
    let names = crate::pdf::catalog(&pdf).get::<Dict>("Names").unwrap_or_default();
    let has_attachments = names.contains_key("EmbeddedFiles");

    let mut interpreter = Interpreter::new(&pdf, Substitute::Standard);
    let mut eye = Eye::new();
    let mut last_table = Layout::default();
    let mut pages = Vec::new();
    let mut notes = Vec::new();
    let mut warned = BTreeMap::<WarningKind, Vec<u32>>::new();
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let mut findings = Findings { page: number, warnings: Vec::new(), notes: Vec::new() };
        findings.warn_if(is_dynamic_form, WarningKind::NotRead);
        findings.warn_if(has_attachments && number == 1, WarningKind::ObjectNotRead);
        pages.push(read_page(
            page,
            &mut interpreter,
            all_layers.as_ref(),
            &mut eye,
            &mut last_table,
            &mut findings,
        ));
        notes.append(&mut findings.notes);
        for kind in findings.warnings {
            warned.entry(kind).or_default().push(number);
        }
    }
    let warnings = warned.into_iter().map(|(kind, pages)| Warning { kind, pages }).collect();
    Ok(Text { format: Format::Pdf, pages, warnings, notes })
}

fn read_page<'a>(
    page: &'a Page<'a>,
    interpreter: &mut Interpreter<'a>,
    all_layers: Option<&'a Pdf>,
    eye: &mut Eye,
    last_table: &mut Layout,
    findings: &mut Findings,
) -> String {
    let mut annotations = interpreter.annotations(page);
    markup::hide_comment_boxes(&mut annotations);
    let mut scene = interpreter.scene(page, &annotations);
    if let Some(all_layers) = all_layers {
        let whole = interpreter.scene_with_layers_of(all_layers.xref(), page, &annotations);
        findings.warn_if(whole.glyphs.len() > scene.glyphs.len(), WarningKind::HiddenText);
    }
    findings.warn_if(scene.has_unseen_wording, WarningKind::HiddenText);
    findings.warn_if(scene.lacks_content, WarningKind::NotRead);
    findings.warn_if(scene.lacks_font, WarningKind::UnknownCharacters);

    crate::pdf::anchors::remove_covered(&mut scene);
    check_boxes::add(&mut scene);
    eye.keep_what_is_seen(&mut scene, |scale| interpreter.draw(page, scale), findings);
    markup::apply(&annotations, as_shown(page), &mut scene, findings);
    let Scene { glyphs, rules, .. } = scene;
    let (text, warnings) = text_of(glyphs, &rules, last_table);
    warnings.into_iter().for_each(|kind| findings.warn_if(true, kind));
    text
}

/// The text of some glyphs, and the warnings about rules that run through them.
fn text_of(
    glyphs: Vec<Glyph>,
    rules: &[Rule],
    last_table: &mut Layout,
) -> (String, Vec<WarningKind>) {
    let mut parts = Vec::new();
    let mut warnings = Vec::new();
    for (at, mut frame) in frame::split(glyphs, rules).into_iter().enumerate() {
        warnings.extend(struck::remove(&mut frame));
        let grids = grids::find(&frame);
        let words = grids::read(&grids, words::of(frame, &grids));
        let lines = lines::in_reading_order(words);
        parts.push(match at {
            0 => columns::write_after(last_table, &lines),
            _ => columns::write(&lines),
        });
    }
    parts.retain(|part| !part.is_empty());
    (parts.join("\n\n"), warnings)
}
