//! Shapes and pictures, in DrawingML and in the older VML. Their text boxes are read.

use super::colour::{Paint, Theme};
use super::stories::Shown;
use super::styles::Look;
use super::walk::{Setting, Walk};
use super::xml::Element;
use crate::text::WarningKind;

/// Lengths are in EMU.
const CENTIMETRE: f64 = 360_000.0;
const POINT: f64 = 12_700.0;
/// A picture as wide and as high as this may be a scanned page.
const PAGE_SIZED: f64 = 12.0 * CENTIMETRE;
/// A shape as wide as this may be a banner behind a heading.
const BANNER_SIZED: f64 = 5.0 * CENTIMETRE;
/// No paper that Word prints on reaches this far.
const OFF_THE_PAGE: f64 = 56.0 * CENTIMETRE;

impl Walk<'_> {
    pub(super) fn drawing(&mut self, element: Element, mut setting: Setting) {
        setting.hidden |= is_hidden(element);
        match element.name() {
            "txbxContent" => return self.text_box(element, setting),
            // Word art, which is what a watermark is.
            "textpath" => {
                let words = element.attribute("string").unwrap_or_default();
                let mut text = self.apart(|walk| walk.show(words, Look::default(), setting));
                // It may be printed as shapes, and then on no page as text.
                self.set_aside(&mut text, Shown::OnAnyPage);
                self.boxes.append(text);
                return self.boxes.end_line();
            }
            "AlternateContent" => {
                return element.alternative().into_iter().for_each(|it| self.drawing(it, setting));
            }
            _ if setting.hidden || setting.deleted => {}
            "blip" | "imagedata" | "chart" | "relIds" | "OLEObject" | "control" | "contentPart"
            | "txBody" => self.flow.warn(WarningKind::ObjectNotRead),
            _ if is_picture(element) && size(element).is_some_and(is_page_sized) => {
                return self.flow.warn(WarningKind::NotRead);
            }
            _ => {}
        }
        setting.ground = setting.ground.under(fill(element, &self.styles.theme));
        if matches!(element.name(), "wgp" | "wpc" | "group") {
            // Its shapes may lie on each other.
            setting.ground = Paint::Unknown;
        }
        for child in element.children() {
            self.drawing(child, setting);
        }
    }

    fn text_box(&mut self, content: Element, setting: Setting) {
        let setting = Setting { look: Look::default(), ..setting.inset() };
        let fields = std::mem::take(&mut self.fields);
        let mut text = self.apart(|walk| walk.children(content, setting));
        self.set_aside(&mut text, Shown::at(setting.place));
        self.fields = fields;
        if setting.deleted {
            self.flow.append(text);
        } else {
            self.boxes.append(text);
            self.boxes.end_line();
        }
    }
}

/// Whether a paragraph or table holds a wide floating picture or shape that white text would show on.
pub(super) fn has_backdrop(block: Element, theme: &Theme) -> bool {
    let is_filled = |shape: Element| {
        fill(shape, theme).is_some_and(|it| it != Paint::Automatic && !it.is_like(Paint::WHITE))
    };
    block.descendants().any(|shape| {
        let floats = shape.name() == "anchor" || style(shape, "position") == Some("absolute");
        floats
            && size(shape).is_some_and(|(width, _)| width >= BANNER_SIZED)
            && (shape.is("behindDoc") || !shape.has_text())
            && (is_picture(shape) || shape.descendants().any(is_filled))
    })
}

/// For a `wp:inline`, a `wp:anchor` or a VML shape.
fn is_picture(shape: Element) -> bool {
    shape.at(&["graphic", "graphicData", "pic"]).or(shape.child("imagedata")).is_some()
}

fn is_page_sized((width, height): (f64, f64)) -> bool {
    width.min(height) >= PAGE_SIZED
}

fn is_hidden(shape: Element) -> bool {
    let offset = |axis, side| match shape.at(&[axis, "posOffset"]) {
        Some(offset) => offset.text().trim().parse().ok(),
        None => length(shape, side),
    };
    let offsets = [offset("positionH", "margin-left"), offset("positionV", "margin-top")];
    shape.child("docPr").or(shape.child("cNvPr")).is_some_and(|names| names.is("hidden"))
        || style(shape, "visibility") == Some("hidden")
        || offsets.into_iter().flatten().any(|offset: f64| offset.abs() > OFF_THE_PAGE)
}

fn fill(shape: Element, theme: &Theme) -> Option<Paint> {
    if shape.name() == "wsp" {
        let of_style = shape.at(&["style", "fillRef"]).filter(|it| it.number("idx") != Some(0));
        return theme.fill(shape.child("spPr")?).or(of_style.map(|it| theme.drawn(it)));
    }
    if matches!(shape.attribute("filled"), Some("f" | "false")) {
        return None;
    }
    // As in "#4472c4 [3204]".
    shape.attribute("fillcolor")?.split(' ').next().map(Paint::named)
}

fn size(shape: Element) -> Option<(f64, f64)> {
    match shape.child("extent") {
        Some(extent) => Some((extent.number("cx")? as f64, extent.number("cy")? as f64)),
        None => Some((length(shape, "width")?, length(shape, "height")?)),
    }
}

/// One property of a VML shape's CSS.
fn style<'a>(shape: Element<'a>, property: &str) -> Option<&'a str> {
    let mut properties = shape.attribute("style")?.split(';').filter_map(|it| it.split_once(':'));
    properties.find(|(name, _)| name.trim() == property).map(|(_, value)| value.trim())
}

fn length(shape: Element, property: &str) -> Option<f64> {
    let length = style(shape, property)?;
    [("pt", POINT), ("in", 72.0 * POINT), ("cm", CENTIMETRE)]
        .into_iter()
        .find_map(|(unit, emu)| Some(length.strip_suffix(unit)?.parse::<f64>().ok()? * emu))
}
