//! Check boxes and ticks, which a Word file shows in several ways.
//!
//! LibreOffice draws a form field's box as lines, and a box of a font such as Wingdings as whatever
//! its substitute has there, which may be another sign or none. So it is given each box as a Unicode
//! character, which can then be compared like a letter.

use roxmltree::Node;

use super::inert::attribute;
use crate::text::symbols::SymbolFont;

const EMPTY: char = '☐';
const TICKED: char = '☒';

/// One sign for an empty box and another for any tick, since a control may be drawn with any.
pub(super) fn state_of(sign: char) -> Option<char> {
    match sign {
        EMPTY => Some(EMPTY),
        TICKED | '☑' | '✓' | '✔' | '✗' | '✘' => Some(TICKED),
        _ => None,
    }
}

/// The XML to put in place of an element that shows boxes. `source` is the element as written.
pub(super) fn as_unicode(element: Node, source: &str) -> Option<String> {
    let name = element.tag_name().name();
    let boxes = match name {
        "fldChar" => of_form_field(element)?.to_string(),
        "sym" => {
            let code = u32::from_str_radix(&attribute(element, "char"), 16).ok()?;
            in_font(&char::from_u32(code)?.to_string(), &attribute(element, "font"))?
        }
        "t" => in_font(element.text()?, &font_beside(element)?)?,
        "lvlText" => in_font(&attribute(element, "val"), &font_beside(element)?)?,
        _ => return None,
    };
    let tag =
        source.strip_prefix('<')?.split(|c: char| c.is_whitespace() || "/>".contains(c)).next()?;
    let prefix = tag.strip_suffix(name)?;
    if name == "lvlText" {
        return Some(format!("<{prefix}lvlText {prefix}val=\"{boxes}\"/>"));
    }
    Some(format!("<{prefix}t xml:space=\"preserve\">{boxes}</{prefix}t>"))
}

fn of_form_field(start: Node) -> Option<char> {
    let check_box = child(child(start, "ffData")?, "checkBox")?;
    let state = child(check_box, "checked").or(child(check_box, "default"));
    let is_on = |flag: Node| !matches!(attribute(flag, "val").as_str(), "0" | "false" | "off");
    Some(if state.is_some_and(is_on) { TICKED } else { EMPTY })
}

/// What a font of symbols shows for this text, if that is only boxes and spaces.
fn in_font(text: &str, font: &str) -> Option<String> {
    let font = SymbolFont::named(font)?;
    let shown: String = text.chars().map(|c| font.shows(c)).collect();
    let is_boxes = shown.chars().all(|c| c == ' ' || state_of(c).is_some());
    is_boxes.then_some(shown)
}

/// The font of the run or the list level that holds this element.
fn font_beside(element: Node) -> Option<String> {
    let fonts = child(child(element.parent()?, "rPr")?, "rFonts")?;
    Some(attribute(fonts, "ascii"))
}

fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent.children().find(|child| child.tag_name().name() == name)
}
