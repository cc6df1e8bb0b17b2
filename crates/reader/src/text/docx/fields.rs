//! Fields and form controls. Most keep what they show as text, but some have only a state.

use super::stories::PAGE_NUMBER;
use super::styles::Look;
use super::walk::{Place, Setting, Walk};
use super::xml::Element;
use crate::text::WarningKind;
use crate::text::symbols::SymbolFont;

const CHECKED: &str = "☒";
const UNCHECKED: &str = "☐";

#[derive(Default)]
pub(super) struct Fields {
    /// One field can be in the code or the result of another.
    open: Vec<Field>,
    /// The last number that an `AUTONUM` field showed.
    automatic_number: u32,
}

struct Field {
    code: String,
    stage: Stage,
    /// What a check box or a drop-down list is set to.
    choice: Option<String>,
}

#[derive(PartialEq)]
enum Stage {
    Code,
    /// The result that is stored in the file, which starts at this byte of its paragraph.
    Result(usize),
    /// Something else has been shown in place of that.
    Replaced,
}

impl Fields {
    pub(super) fn instruct(&mut self, code: &str) {
        if let Some(field) = self.open.last_mut() {
            field.code += code;
        }
    }

    pub(super) fn hides_text(&self) -> bool {
        self.open.last().is_some_and(|field| !matches!(field.stage, Stage::Result(_)))
    }

    /// A field that is never closed must not swallow the rest of the document.
    pub(super) fn end_paragraph(&mut self) {
        if let Some(field) = self.open.last_mut() {
            field.stage = Stage::Result(usize::MAX);
        }
    }
}

impl Walk<'_> {
    pub(super) fn field_edge(&mut self, edge: Element, look: Look, setting: Setting) {
        let kind = edge.attribute("fldCharType");
        if kind == Some("begin") {
            let choice = edge.child("ffData").and_then(choice_of);
            return self.fields.open.push(Field {
                code: String::new(),
                stage: Stage::Code,
                choice,
            });
        }
        let Some(mut field) = self.fields.open.pop() else { return };
        if field.stage == Stage::Code {
            field.stage = Stage::Result(self.flow.text.len());
            if let Some(text) =
                field.choice.take().or_else(|| self.page_number(&field.code, setting))
            {
                self.show_choice(&text, look, setting);
                field.stage = Stage::Replaced;
            }
        }
        if kind == Some("separate") {
            self.fields.open.push(field);
        } else if field.stage == Stage::Result(self.flow.text.len()) {
            self.field_without_result(&field.code, look, setting);
        }
    }

    pub(super) fn simple_field(&mut self, field: Element, setting: Setting) {
        let code = field.attribute("instr").unwrap_or_default();
        let look = self.styles.look(field.find("rPr"), setting.look).with_font(None);
        match self.page_number(code, setting) {
            Some(text) => self.show(&text, look, setting),
            None if field.has_text() || field.find("sym").is_some() => {
                self.children(field, setting)
            }
            None => self.field_without_result(code, look, setting),
        }
    }

    /// A header is read once, and the number that is stored in it is that of any one of its pages.
    fn page_number(&self, code: &str, setting: Setting) -> Option<String> {
        let name = code.split_whitespace().next()?.to_uppercase();
        let counts_pages = matches!(name.as_str(), "PAGE" | "NUMPAGES" | "SECTIONPAGES");
        let sign = if self.stories.is_some() { PAGE_NUMBER } else { '#' };
        (counts_pages && setting.place == Place::Margin).then(|| sign.into())
    }

    fn show_choice(&mut self, text: &str, look: Look, setting: Setting) {
        // A list is drawn in a box of its own.
        if text.starts_with(char::is_numeric) && self.flow.text.ends_with(char::is_numeric) {
            self.flow.text.push(' ');
        }
        self.show(text, look, setting);
    }

    /// Word works these out each time that it draws them.
    fn field_without_result(&mut self, code: &str, look: Look, setting: Setting) {
        let mut words = code.split_whitespace();
        match words.next().unwrap_or_default().to_uppercase().as_str() {
            "SYMBOL" => {
                let number = words.next().unwrap_or_default();
                let number = match number.strip_prefix("0x") {
                    Some(hex) => u32::from_str_radix(hex, 16),
                    None => number.parse(),
                };
                let sign = number.ok().and_then(char::from_u32);
                let sign = sign.unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
                let font = code.split('"').chain(words).find_map(SymbolFont::named);
                self.show(&sign, look.with_font(font), setting);
            }
            "MACROBUTTON" | "GOTOBUTTON" => {
                self.show(&words.skip(1).collect::<Vec<_>>().join(" "), look, setting);
            }
            "AUTONUM" if !setting.deleted => {
                self.fields.automatic_number += 1;
                self.show(&format!("{}.", self.fields.automatic_number), look, setting);
            }
            "AUTONUMLGL" | "AUTONUMOUT" | "LISTNUM" | "EQ" => {
                self.show(&char::REPLACEMENT_CHARACTER.to_string(), look, setting);
            }
            "INCLUDETEXT" | "INCLUDEPICTURE" | "DISPLAYBARCODE" => {
                self.flow.warn(WarningKind::ObjectNotRead);
            }
            _ => {}
        }
    }

    pub(super) fn content_control(&mut self, control: Element, setting: Setting) {
        let content = control.child("sdtContent");
        let drawn = content.and_then(|content| content.find("t")).map(Element::text);
        // A check box may be drawn with any sign of any font, so its state says more.
        if let Some(state) = control.at(&["sdtPr", "checkbox"])
            && content.is_none_or(|content| content.children().all(|it| it.name() == "r"))
            && drawn.is_none_or(|sign| sign.chars().count() == 1 && !"☐☑☒".contains(&sign))
        {
            let look = self.styles.look(content.and_then(|it| it.find("rPr")), setting.look);
            let sign = if state.flag("checked") == Some(true) { CHECKED } else { UNCHECKED };
            self.show(sign, look.with_font(None), setting);
        } else if let Some(content) = content {
            let bare = |text: &str| text.replace(char::is_whitespace, "");
            let is_newer = |data: &String| {
                let texts = content.descendants().filter(|element| element.name() == "t");
                bare(data) != bare(&texts.map(Element::text).collect::<String>())
            };
            let data = self.bindings.value(control).filter(is_newer);
            let outer = std::mem::replace(&mut self.bound, data);
            self.children(content, setting);
            self.bound = outer;
        }
    }
}

fn choice_of(form: Element) -> Option<String> {
    if let Some(check_box) = form.child("checkBox") {
        let is_checked = check_box.flag("checked").or(check_box.flag("default")) == Some(true);
        return Some(if is_checked { CHECKED } else { UNCHECKED }.into());
    }
    let list = form.child("ddList")?;
    let chosen = list.integer("result").or(list.integer("default")).unwrap_or(0);
    list.all("listEntry").nth(chosen.try_into().ok()?)?.attribute("val").map(String::from)
}
