//! What reviewers added to a page: comments, and deletions and insertions that they propose.

use hayro::hayro_syntax::object::Name;
use hayro::kurbo::{Affine, Line, Rect};

use super::Findings;
use crate::pdf::annotations::{Annotation, Value};
use crate::pdf::scene::{Colour, Glyph, Rule, Scene};
use crate::text::{Note, NoteKind, WarningKind};

/// Keeps the words in callouts and on the icons of notes out of the page's text. Any other text box
/// is how people type onto a form that has no fields.
pub(super) fn hide_comment_boxes(annotations: &mut [Annotation<'_>]) {
    for annotation in annotations {
        let intent = annotation.entries.get::<Name>("IT");
        let is_callout = intent.is_some_and(|intent| intent.as_str() == "FreeTextCallout");
        if is_callout || annotation.subtype == "Text" && annotation.is_icon() {
            annotation.appearance = None;
            annotation.value = None;
        }
    }
}

pub(super) fn apply(
    annotations: &[Annotation<'_>],
    shown: Affine,
    scene: &mut Scene,
    findings: &mut Findings,
) {
    let mut struck = Vec::new();
    for annotation in annotations {
        let subtype = annotation.subtype.as_str();
        if annotation.is_hidden {
            let has_value =
                matches!(&annotation.value, Some(Value::Text { text, .. }) if !text.is_empty());
            findings.warn_if(has_value, WarningKind::HiddenText);
            // A reply is often flagged so, and is still shown in its thread.
            if !annotation.entries.contains_key("IRT") {
                continue;
            }
        }
        findings.warn_if(annotation.is_disputed, WarningKind::MaybeHidden);
        let stretches: Vec<_> =
            annotation.stretches().into_iter().map(|it| shown.transform_rect_bbox(it)).collect();
        let marks_text =
            ["Highlight", "Underline", "Squiggly", "StrikeOut", "Redact"].contains(&subtype);
        let about = marks_text.then(|| text_in(&stretches, scene)).filter(|it| !it.is_empty());
        let mut note = |kind, text: Option<String>, about| {
            let author = annotation.author();
            let page = findings.page;
            findings.notes.extend(text.map(|text| Note { kind, page, author, text, about }));
        };
        match subtype {
            "Widget" | "Link" | "Popup" => continue,
            "FreeText" if annotation.value.is_some() && annotation.author().is_none() => continue,
            "Caret" => note(NoteKind::Insertion, annotation.comment(), None),
            "StrikeOut" | "Redact" => {
                note(NoteKind::Deletion, about.clone(), None);
                note(NoteKind::Comment, annotation.comment(), about);
            }
            _ => note(NoteKind::Comment, annotation.comment(), about),
        }
        match subtype {
            "StrikeOut" => struck.extend(stretches),
            "Text" | "FreeText" | "Caret" => {}
            _ if marks_text => {}
            _ => {
                findings.warn_if(true, WarningKind::ObjectNotRead);
                if annotation.appearance.is_none() {
                    scene.rules.extend(ruled_line(annotation, shown));
                }
            }
        }
    }
    for glyph in scene.glyphs.iter_mut().filter(|it| is_in(&struck, it) && !it.is_space()) {
        glyph.text = "".into();
        findings.warn_if(true, WarningKind::StruckText);
    }
}

fn is_in(stretches: &[Rect], glyph: &Glyph) -> bool {
    stretches.iter().any(|stretch| stretch.contains(glyph.centre()))
}

fn text_in(stretches: &[Rect], scene: &Scene) -> String {
    let glyphs = scene.glyphs.iter().filter(|glyph| is_in(stretches, glyph));
    let (text, _) = super::text_of(glyphs.cloned().collect(), &[], &mut Default::default());
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A line that someone drew, which may cross words out.
fn ruled_line(annotation: &Annotation<'_>, shown: Affine) -> Option<Rule> {
    let [x0, y0, x1, y1] = annotation.numbers("L")[..] else { return None };
    let line = shown * Line::new((x0, y0), (x1, y1));
    Some(Rule { line, thickness: 1.0, colour: Colour::BLACK })
}
