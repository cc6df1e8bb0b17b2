//! Runs: pieces of text with one formatting.

use super::styles::{Look, Script, Sight};
use super::walk::{Place, Setting, Walk};
use super::xml::Element;
use crate::text::WarningKind;
use crate::text::pages::PAGE_BREAK;
use crate::text::symbols::{SymbolFont, subscript, superscript};

/// In half points: how far a few characters must be moved to read as a superscript or subscript,
/// unless they are smaller too.
const SHIFT: u64 = 4;
/// The bytes of raised text in several runs that are still written as one piece.
const LONGEST_SHIFTED: usize = 200;

/// What the next run needs to know of the one before it.
#[derive(Default)]
pub(super) struct LastRun {
    position: i64,
    half_points: Option<f32>,
    shifted: Option<Shifted>,
    /// Where words were left out, and where a note's mark ends.
    gap_at: Option<usize>,
    mark_end: Option<usize>,
}

/// Raised or lowered text at the end of the flow. How it is written depends on all of it.
struct Shifted {
    script: Script,
    typed: String,
    start: usize,
    end: usize,
}

impl Walk<'_> {
    pub(super) fn run(&mut self, run: Element, setting: Setting) {
        // A run in a formula has properties of both kinds, and Word's come last.
        let look = self.styles.look(run.all("rPr").last(), setting.look);
        match self.bound.as_mut().map(std::mem::take) {
            Some(data) => self.show(&data, look, setting),
            None => self.run_content(run, look, setting),
        }
    }

    fn run_content(&mut self, run: Element, look: Look, setting: Setting) {
        let in_ordinary_font = look.with_font(None);
        for element in run.children() {
            match element.name() {
                "t" | "delText" => self.show(&element.text().replace('\n', " "), look, setting),
                "tab" | "ptab" => self.show("\t", look, setting),
                "noBreakHyphen" => self.show("-", in_ordinary_font, setting),
                "sym" => self.symbol(element, look, setting),
                "br" | "cr" if look.vanishes() => {}
                "br" if element.attribute("type") == Some("page")
                    && setting.place == Place::Body =>
                {
                    self.flow.text.push(PAGE_BREAK);
                }
                "br" | "cr" => self.flow.text.push('\n'),
                "lastRenderedPageBreak" if self.flow.text.ends_with(PAGE_BREAK) => {}
                "lastRenderedPageBreak" if self.flow.is_blank() => self.page_starts = true,
                "lastRenderedPageBreak" => self.page_ends = true,
                "fldChar" => self.field_edge(element, in_ordinary_font, setting),
                "instrText" | "delInstrText" => self.fields.instruct(&element.text()),
                "footnoteReference" | "endnoteReference" => self.reference(element, look, setting),
                "footnoteRef" | "endnoteRef" => self.note_mark(&self.own_mark.clone()),
                "commentReference" => self.comment_edge(element),
                "drawing" | "pict" | "object" => {
                    let hidden = setting.hidden || look.vanishes();
                    self.drawing(element, Setting { hidden, ..setting });
                }
                "contentPart" => self.flow.warn(WarningKind::ObjectNotRead),
                "ruby" => {
                    // The rest is a reading aid above the word.
                    element.all("rubyBase").for_each(|base| self.children(base, setting));
                }
                "AlternateContent" => {
                    if let Some(alternative) = element.alternative() {
                        self.run_content(alternative, look, setting);
                    }
                }
                // In a formula, a tracked change is inside its run.
                "ins" | "del" => self.change_in_run(element, setting),
                _ => {}
            }
        }
    }

    fn change_in_run(&mut self, change: Element, setting: Setting) {
        if change.name() == "del" {
            self.deletion(change, setting, |walk, setting| walk.run(change, setting));
        } else {
            self.insertion(change, setting, |walk| walk.run(change, setting));
        }
    }

    fn symbol(&mut self, symbol: Element, look: Look, setting: Setting) {
        let code = symbol.attribute("char").and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let sign = code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
        let font = symbol.attribute("font").and_then(SymbolFont::named);
        self.show(&sign.to_string(), look.with_font(font), setting);
    }

    /// Adds text if a person sees it, and a warning if not.
    pub(super) fn show(&mut self, text: &str, look: Look, setting: Setting) {
        if self.fields.hides_text() {
            return;
        }
        if text.trim().is_empty() {
            if !look.vanishes() && !setting.hidden {
                self.flow.text += text;
            }
            return;
        }
        match setting.sight(look) {
            Sight::Hidden => return self.leave_out(text, look, WarningKind::HiddenText),
            Sight::Struck if !setting.deleted => {
                return self.leave_out(text, look, WarningKind::StruckText);
            }
            Sight::Doubtful => self.flow.warn(WarningKind::MaybeHidden),
            Sight::Seen | Sight::Struck => {}
        }
        if self.last_run.gap_at.take() == Some(self.flow.text.len())
            && text.starts_with(char::is_alphanumeric)
        {
            self.flow.text.push(' ');
        }
        let font = look.font.flatten();
        let text: String = text.chars().map(|c| font.map_or(c, |font| font.shows(c))).collect();
        match self.script_of(&text, look) {
            Script::Baseline => self.flow.text += &text,
            script => self.shift(script, text),
        }
    }

    fn leave_out(&mut self, text: &str, look: Look, warning: WarningKind) {
        self.flow.warn(warning);
        // What takes room on the page still parts the words on either side.
        let last = self.flow.text.chars().next_back().filter(|c| c.is_alphanumeric());
        if !look.vanishes() && last.is_some() && text.contains(' ') {
            self.last_run.gap_at = Some(self.flow.text.len());
        }
    }

    /// Converters move whole lines off the baseline, so a shift counts only within a word.
    fn script_of(&mut self, text: &str, look: Look) -> Script {
        let position = look.position.unwrap_or(0);
        let is_mark = text.trim().chars().count() <= 3
            && self.flow.text.ends_with(|c: char| !c.is_whitespace());
        let is_smaller =
            look.half_points.zip(self.last_run.half_points).is_some_and(|(own, last)| own < last);
        let shift = position.abs_diff(self.last_run.position);
        let is_shifted = is_mark && (shift >= SHIFT || (shift > 0 && is_smaller));
        match look.script {
            Some(script @ (Script::Raised | Script::Lowered)) => script,
            _ if is_shifted && position > 0 => Script::Raised,
            _ if is_shifted && position < 0 => Script::Lowered,
            _ => {
                self.last_run.position = position;
                self.last_run.half_points = look.half_points;
                Script::Baseline
            }
        }
    }

    fn shift(&mut self, script: Script, mut typed: String) {
        let mut start = self.flow.text.len();
        if let Some(last) = self.last_run.shifted.take()
            && (last.script, last.end) == (script, start)
            && last.typed.len() < LONGEST_SHIFTED
        {
            self.flow.take_from(last.start);
            start = last.start;
            typed = last.typed + &typed;
        }
        let write = if script == Script::Raised { superscript } else { subscript };
        self.flow.text += &write(&typed);
        self.last_run.shifted = Some(Shifted { script, typed, start, end: self.flow.text.len() });
    }

    /// The end of the text so far, before which nothing will be rewritten.
    pub(super) fn settled_end(&mut self) -> usize {
        self.last_run.shifted = None;
        self.flow.text.len()
    }

    fn reference(&mut self, reference: Element, look: Look, setting: Setting) {
        let is_footnote = reference.name() == "footnoteReference";
        let notes = if is_footnote { &mut self.footnotes } else { &mut self.endnotes };
        if setting.deleted {
            return notes.delete(reference);
        }
        if setting.hidden || look.vanishes() {
            return;
        }
        if look.sight(setting.ground) == Sight::Struck {
            notes.count_struck(reference);
            return self.flow.warn(WarningKind::StruckText);
        }
        let mark = notes.refer(reference);
        self.note_mark(&mark);
    }

    fn note_mark(&mut self, mark: &str) {
        // Notes 1 and 2 side by side are not note 12.
        if self.last_run.mark_end == Some(self.flow.text.len()) {
            self.flow.text.push(' ');
        }
        self.flow.text += &superscript(mark);
        self.last_run.mark_end = Some(self.flow.text.len());
    }
}
