//! One pass over the paragraphs of a document. The other modules add tables, runs and drawings.

use super::bindings::Bindings;
use super::colour::Paint;
use super::drawings::has_backdrop;
use super::fields::Fields;
use super::flow::{Flow, Mark};
use super::footnotes::Footnotes;
use super::numbering::Numbering;
use super::runs::LastRun;
use super::stories::Shown;
use super::styles::{Look, Sight, Style, Styles};
use super::xml::Element;
use crate::text::pages::PAGE_BREAK;
use crate::text::unicode::is_unknown;
use crate::text::{NoteKind, WarningKind};

/// How many paragraphs and tables before or after its own a floating shape may lie behind.
const BACKDROP_REACH: usize = 15;

pub(super) struct Walk<'a> {
    pub(super) styles: &'a Styles<'a>,
    numbering: Numbering<'a>,
    pub(super) bindings: Bindings<'a>,
    /// The data that the runs of the present content control give way to. The first shows it.
    pub(super) bound: Option<String>,
    pub(super) footnotes: Footnotes,
    pub(super) endnotes: Footnotes,
    /// The mark of the note that is being read.
    pub(super) own_mark: String,
    pub(super) fields: Fields,
    pub(super) flow: Flow,
    pub(super) last_run: LastRun,
    /// The text boxes of this paragraph, which come after it.
    pub(super) boxes: Flow,
    /// What has been set aside, if the text is wanted as stories.
    pub(super) stories: Option<Vec<(Shown, String)>>,
    /// Where Word last broke the page. A paragraph or row is kept whole, so that it can be quoted.
    pub(super) page_starts: bool,
    pub(super) page_ends: bool,
    /// The last paragraph had a number and no end of its own, so this one goes on from it.
    runs_on: bool,
}

/// What the elements around a piece of text decide about it.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// From the styles of its table and its paragraph.
    pub(super) look: Look,
    pub(super) ground: Paint,
    pub(super) place: Place,
    /// In something that is not drawn.
    pub(super) hidden: bool,
    /// In something so flat, or so far out, that it may not be seen.
    pub(super) doubtful: bool,
    /// In a tracked deletion, whose text is gathered only for a note.
    pub(super) deleted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Body,
    /// A table's cell, a text box or a note, in which no page ends.
    Inset,
    /// A header or a footer.
    Margin,
}

impl Setting {
    pub(super) fn new(place: Place, ground: Paint) -> Self {
        Self {
            look: Look::default(),
            ground,
            place,
            hidden: false,
            doubtful: false,
            deleted: false,
        }
    }

    pub(super) fn inset(self) -> Self {
        let place = if self.place == Place::Body { Place::Inset } else { self.place };
        Self { place, ..self }
    }

    pub(super) fn sight(self, look: Look) -> Sight {
        match look.sight(self.ground) {
            _ if self.hidden => Sight::Hidden,
            Sight::Seen if self.doubtful => Sight::Doubtful,
            sight => sight,
        }
    }
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        styles: &'a Styles<'a>,
        numbering: Numbering<'a>,
        bindings: Bindings<'a>,
    ) -> Self {
        Self {
            styles,
            numbering,
            bindings,
            bound: None,
            footnotes: Footnotes::default(),
            endnotes: Footnotes::default(),
            own_mark: String::new(),
            fields: Fields::default(),
            flow: Flow::default(),
            last_run: LastRun::default(),
            boxes: Flow::default(),
            stories: None,
            page_starts: false,
            page_ends: false,
            runs_on: false,
        }
    }

    /// Gives what `read` gathers, and adds none of it to the text so far.
    pub(super) fn apart(&mut self, read: impl FnOnce(&mut Self)) -> Flow {
        let outer = std::mem::take(&mut self.flow);
        let last_run = std::mem::take(&mut self.last_run);
        let boxes = std::mem::take(&mut self.boxes);
        let runs_on = std::mem::take(&mut self.runs_on);
        read(self);
        let inner_boxes = std::mem::replace(&mut self.boxes, boxes);
        self.boxes.append(inner_boxes);
        self.last_run = last_run;
        self.runs_on = runs_on;
        std::mem::replace(&mut self.flow, outer)
    }

    /// Reads a section, a header or a note. Near a floating shape, what is behind text is unknown.
    pub(super) fn story(&mut self, blocks: &[Element], setting: Setting) {
        let theme = &self.styles.theme;
        let backdrops: Vec<_> = blocks.iter().map(|block| has_backdrop(*block, theme)).collect();
        for (at, block) in blocks.iter().enumerate() {
            let near = at.saturating_sub(BACKDROP_REACH)..blocks.len().min(at + BACKDROP_REACH);
            let ground =
                if backdrops[near].contains(&true) { Paint::Unknown } else { setting.ground };
            self.block(*block, Setting { ground, ..setting });
        }
        self.flow.end_line();
        self.runs_on = false;
    }

    pub(super) fn block(&mut self, block: Element, setting: Setting) {
        match block.name() {
            "p" => self.paragraph(block, setting),
            "tbl" => {
                self.flow.end_line();
                self.runs_on = false;
                self.table(block, setting);
            }
            // A file in another format, which Word merges in when it opens the document.
            "altChunk" => self.flow.warn(WarningKind::NotRead),
            _ => self.inline(block, setting),
        }
    }

    fn paragraph(&mut self, paragraph: Element, mut setting: Setting) {
        let named = paragraph.child("pPr").and_then(|properties| properties.value("pStyle"));
        let style_id = named.or(self.styles.default_paragraph);
        let own = Style::read(paragraph, &self.styles.theme);
        let style = own.over(self.styles.get(style_id));
        setting.look = style.look.over_style(setting.look);
        setting.ground = setting.ground.under(style.fill);
        setting.doubtful |= style.may_hide();

        let end = paragraph.at(&["pPr", "rPr"]);
        let end_look = self.styles.look(end, setting.look);
        let is_deleted =
            end.is_some_and(|end| end.child("del").or(end.child("moveFrom")).is_some());
        // A large initial is stored as a paragraph before the rest of its word.
        let initial = paragraph.at(&["pPr", "framePr"]).and_then(|it| it.attribute("dropCap"));
        let is_initial = matches!(initial, Some("drop" | "margin"));
        let has_end = !is_deleted && !is_initial && !end_look.vanishes();

        let content = self.apart(|walk| walk.children(paragraph, setting));
        self.fields.end_paragraph();
        self.page_starts |= style.starts_page == Some(true);
        self.start_page(setting);
        let start = self.flow.text.len();
        let is_there = has_end || !content.is_blank();
        if is_there
            && !self.runs_on
            && !setting.deleted
            && let Some(list) = style.list
        {
            let level = own.level.or(self.numbering.level_of(list, style_id)).or(style.level);
            let is_empty = content.is_blank();
            self.label(list, level.unwrap_or(0), end_look, is_empty, setting);
            self.runs_on = true;
        }
        self.flow.append(content);
        if has_end || !self.boxes.is_blank() {
            self.runs_on = false;
            self.flow.text.push('\n');
        }
        if paragraph.at(&["pPr", "framePr"]).is_some() && !is_initial {
            self.set_aside_from(start, Shown::at(setting.place));
        }
        self.flow.append(std::mem::take(&mut self.boxes));
        self.end_page(setting);
    }

    fn label(&mut self, list: i64, level: i64, end: Look, is_empty: bool, setting: Setting) {
        let Some(label) = self.numbering.next(list, level) else { return };
        let own = Look::read(label.properties, &self.styles.theme);
        match setting.sight(own.over(end)) {
            Sight::Struck => return self.flow.warn(WarningKind::StruckText),
            Sight::Hidden if is_empty || setting.hidden || own.vanishes() => return,
            _ => {}
        }
        if label.is_approximate {
            self.flow.warn(WarningKind::UnknownCharacters);
        }
        let font = own.font.flatten().filter(|_| label.is_bullet);
        for sign in label.text.trim().chars() {
            let sign = font.map_or(sign, |font| font.shows(sign));
            self.flow.text.push(if label.is_bullet && is_unknown(sign) { '•' } else { sign });
        }
        if !label.text.trim().is_empty() {
            self.flow.text.push(' ');
        }
    }

    pub(super) fn start_page(&mut self, setting: Setting) {
        if setting.place == Place::Body && std::mem::take(&mut self.page_starts) {
            self.flow.text.push(PAGE_BREAK);
        }
    }

    pub(super) fn end_page(&mut self, setting: Setting) {
        if setting.place == Place::Body && std::mem::take(&mut self.page_ends) {
            self.flow.text.push(PAGE_BREAK);
        }
    }

    pub(super) fn children(&mut self, parent: Element, setting: Setting) {
        for child in parent.children() {
            self.block(child, setting);
        }
    }

    /// What can stand in a paragraph. Most of it can also stand around paragraphs.
    fn inline(&mut self, element: Element, setting: Setting) {
        match element.name() {
            "r" => self.run(element, setting),
            "ins" | "moveTo" => {
                self.insertion(element, setting, |walk| walk.children(element, setting));
            }
            "del" | "moveFrom" => {
                self.deletion(element, setting, |walk, setting| walk.children(element, setting));
            }
            "commentRangeStart" | "commentRangeEnd" => self.comment_edge(element),
            "fldSimple" => self.simple_field(element, setting),
            "sdt" => self.content_control(element, setting),
            "oMath" => self.formula(element, setting),
            "oMathPara" => {
                for formula in element.all("oMath") {
                    self.flow.end_line();
                    self.formula(formula, setting);
                }
            }
            "bdo" if element.attribute("val") == Some("rtl") => {
                self.flow.text.push('\u{202e}');
                self.children(element, setting);
                self.flow.text.push('\u{202c}');
            }
            "AlternateContent" => {
                if let Some(alternative) = element.alternative() {
                    self.children(alternative, setting);
                }
            }
            "subDoc" | "contentPart" => self.flow.warn(WarningKind::ObjectNotRead),
            name if name.ends_with("Pr") => {}
            _ => self.children(element, setting),
        }
    }

    pub(super) fn comment_edge(&mut self, edge: Element) {
        let Some(id) = edge.number("id") else { return };
        let starts = edge.name() == "commentRangeStart";
        self.flow.mark(if starts { Mark::CommentStart(id) } else { Mark::CommentEnd(id) });
    }

    /// Makes what `read` gathers a note as well.
    pub(super) fn insertion(
        &mut self,
        change: Element,
        setting: Setting,
        read: impl FnOnce(&mut Self),
    ) {
        let start = self.settled_end();
        read(self);
        if !setting.deleted {
            let text = self.flow.text[start..].to_owned();
            self.flow.note_change(start, NoteKind::Insertion, change.attribute("author"), text);
        }
    }

    /// Makes what `read` gathers a note, and no part of the text.
    pub(super) fn deletion(
        &mut self,
        change: Element,
        setting: Setting,
        read: impl FnOnce(&mut Self, Setting),
    ) {
        if setting.deleted {
            return read(self, setting);
        }
        let start = self.settled_end();
        read(self, Setting { deleted: true, ..setting.inset() });
        self.settled_end();
        let text = self.flow.take_from(start);
        self.flow.note_change(start, NoteKind::Deletion, change.attribute("author"), text);
    }
}
