//! Footnotes or endnotes, which are numbered in the order that the text refers to them.

use std::collections::{HashMap, HashSet};

use super::numerals::numeral;
use super::walk::{Setting, Walk};
use super::xml::Element;
use crate::text::WarningKind;
use crate::text::symbols::superscript;

#[derive(Default)]
pub(super) struct Footnotes {
    format: String,
    next: Option<i64>,
    /// The id and the mark of each note that is shown.
    shown: Vec<(i64, String)>,
    /// Those whose reference is deleted or struck, and which go with it.
    withdrawn: HashSet<i64>,
}

impl Footnotes {
    /// Takes the section's numbering rules, then the document's, then `usual_format`.
    pub(super) fn start_section(&mut self, rules: [Option<Element>; 2], usual_format: &str) {
        let rule = |name| rules.iter().flatten().find_map(|rules| rules.value(name));
        self.format = rule("numFmt").unwrap_or(usual_format).into();
        if self.next.is_none() || rule("numRestart") == Some("eachSect") {
            self.next = Some(rule("numStart").and_then(|start| start.parse().ok()).unwrap_or(1));
        }
    }

    /// The note's mark, which is empty if the author typed one.
    pub(super) fn refer(&mut self, reference: Element) -> String {
        let mark = self.count(reference);
        self.shown.extend(reference.number("id").map(|id| (id, mark.clone())));
        mark
    }

    pub(super) fn count_struck(&mut self, reference: Element) {
        self.count(reference);
        self.delete(reference);
    }

    pub(super) fn delete(&mut self, reference: Element) {
        self.withdrawn.extend(reference.number("id"));
    }

    fn count(&mut self, reference: Element) -> String {
        if reference.is("customMarkFollows") {
            return String::new();
        }
        let number = self.next.unwrap_or(1);
        self.next = Some(number.saturating_add(1));
        numeral(number, &self.format).unwrap_or_else(|| number.to_string())
    }
}

impl Walk<'_> {
    /// Adds the notes of one part, each after its mark.
    pub(super) fn notes(&mut self, part: Element, notes: Footnotes, setting: Setting) {
        // The others are the lines above the notes.
        let is_note = |note: &Element| note.attribute("type").is_none_or(|kind| kind == "normal");
        let by_id = part.children().filter(is_note).filter_map(|it| Some((it.number("id")?, it)));
        let mut unread: HashMap<_, _> = by_id.collect();
        for (id, mark) in notes.shown {
            let Some(note) = unread.remove(&id) else { continue };
            if note.find("footnoteRef").or(note.find("endnoteRef")).is_none() && !mark.is_empty() {
                self.flow.text += &format!("{} ", superscript(&mark));
            }
            self.own_mark = mark;
            self.story(&note.children().collect::<Vec<_>>(), setting);
        }
        if unread.iter().any(|(id, note)| !notes.withdrawn.contains(id) && note.has_text()) {
            self.flow.warn(WarningKind::HiddenText);
        }
    }
}
