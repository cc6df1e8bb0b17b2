//! The colours of text and of what lies behind it.

use std::collections::HashMap;

use super::xml::Element;

type Rgb = [u8; 3];

/// Colours no further apart than this in any channel cannot be told apart in a line of text.
const ALIKE: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paint {
    /// As a fill, what is behind shows through. As a colour of text, Word picks one that shows.
    Automatic,
    Solid(Rgb),
    /// A picture, a gradient or the like.
    Unknown,
}

impl Paint {
    pub(super) const WHITE: Self = Self::Solid([255; 3]);
    pub(super) const BLACK: Self = Self::Solid([0; 3]);

    /// What is seen where a fill is laid over this.
    pub(super) fn under(self, fill: Option<Self>) -> Self {
        fill.filter(|fill| *fill != Self::Automatic).unwrap_or(self)
    }

    pub(super) fn is_like(self, other: Self) -> bool {
        let (Self::Solid(one), Self::Solid(other)) = (self, other) else { return false };
        one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= ALIKE)
    }

    /// From hexadecimal digits, or the name of a highlight.
    pub(super) fn named(name: &str) -> Self {
        let hex = match name {
            "auto" | "none" => return Self::Automatic,
            "white" | "window" => "ffffff",
            "black" | "windowText" => "000000",
            "red" => "ff0000",
            "green" => "00ff00",
            "blue" => "0000ff",
            "yellow" => "ffff00",
            "cyan" => "00ffff",
            "magenta" => "ff00ff",
            "darkRed" => "800000",
            "darkGreen" => "008000",
            "darkBlue" => "000080",
            "darkYellow" => "808000",
            "darkCyan" => "008080",
            "darkMagenta" => "800080",
            "darkGray" => "808080",
            "lightGray" => "c0c0c0",
            hex => hex.trim_start_matches('#'),
        };
        match u32::from_str_radix(hex, 16).map(u32::to_be_bytes) {
            Ok([_, rgb @ ..]) if hex.len() == 6 => Self::Solid(rgb),
            _ => Self::Unknown,
        }
    }

    /// With a share of another colour, from 0 to 1.
    fn mixed(self, other: Self, share: f32) -> Self {
        let (Self::Solid(one), Self::Solid(other)) = (self, other) else { return Self::Unknown };
        let mix = |at: usize| f32::from(one[at]) * (1.0 - share) + f32::from(other[at]) * share;
        Self::Solid([0, 1, 2].map(|at| mix(at) as u8))
    }
}

/// The document's named colours.
pub(super) struct Theme(HashMap<String, Paint>);

impl Theme {
    pub(super) fn read(theme: Element) -> Self {
        let colour = |slot: Element| {
            let colour = slot.children().next()?;
            let name = colour.attribute("lastClr").or(colour.attribute("val"))?;
            Some((slot.name().to_owned(), Paint::named(name)))
        };
        let slots = theme.find("clrScheme").into_iter().flat_map(Element::children);
        Self(slots.filter_map(colour).collect())
    }

    fn get(&self, name: &str) -> Option<Paint> {
        let slot = match name {
            "background1" | "light1" | "bg1" => "lt1",
            "background2" | "light2" | "bg2" => "lt2",
            "text1" | "dark1" | "tx1" => "dk1",
            "text2" | "dark2" | "tx2" => "dk2",
            "hyperlink" => "hlink",
            other => other,
        };
        self.0.get(slot).copied()
    }

    /// Of a `color`.
    pub(super) fn text(&self, colour: Element) -> Paint {
        self.paint(colour, "val", ["themeColor", "themeTint", "themeShade"])
    }

    /// Of the `shd` among these properties: a fill, with a pattern over it.
    pub(super) fn shading(&self, properties: Element) -> Option<Paint> {
        let shading = properties.child("shd")?;
        let fill = self.paint(shading, "fill", ["themeFill", "themeFillTint", "themeFillShade"]);
        let pattern = self.paint(shading, "color", ["themeColor", "themeTint", "themeShade"]);
        let percent: f32 = match shading.attribute("val").unwrap_or("clear") {
            "nil" => return Some(Paint::Automatic),
            "clear" => return Some(fill),
            "solid" => 100.0,
            // Stripes and grids cover about half.
            other => other.strip_prefix("pct").and_then(|it| it.parse().ok()).unwrap_or(50.0),
        };
        let pattern = Paint::BLACK.under(Some(pattern));
        Some(Paint::WHITE.under(Some(fill)).mixed(pattern, percent / 100.0))
    }

    /// The theme's colour wins over the one that is spelt out.
    fn paint(&self, element: Element, plain: &str, [themed, tint, shade]: [&str; 3]) -> Paint {
        let Some(paint) = element.attribute(themed).and_then(|name| self.get(name)) else {
            return element.attribute(plain).map_or(Paint::Automatic, Paint::named);
        };
        let share = |name| {
            let kept = element.attribute(name).and_then(|hex| u8::from_str_radix(hex, 16).ok());
            1.0 - f32::from(kept.unwrap_or(u8::MAX)) / 255.0
        };
        paint.mixed(Paint::WHITE, share(tint)).mixed(Paint::BLACK, share(shade))
    }

    /// Of the fill among a drawing's properties, if they state one.
    pub(super) fn fill(&self, properties: Element) -> Option<Paint> {
        properties.children().find_map(|fill| match fill.name() {
            "noFill" => Some(Paint::Automatic),
            "solidFill" => Some(self.drawn(fill)),
            "gradFill" | "blipFill" | "pattFill" | "grpFill" => Some(Paint::Unknown),
            _ => None,
        })
    }

    /// Of an element that holds one of a drawing's colours.
    pub(super) fn drawn(&self, holder: Element) -> Paint {
        let Some(colour) = holder.children().next() else { return Paint::Unknown };
        let name = colour.attribute("val").unwrap_or_default();
        let paint = self.get(name).unwrap_or_else(|| Paint::named(name));
        // Near enough to tell light from dark. Amounts are in thousandths of a percent.
        let amount = |name| colour.integer(name).map(|amount| amount as f32 / 100_000.0);
        match (amount("lumOff"), amount("lumMod").or(amount("shade"))) {
            (Some(lighter), _) => paint.mixed(Paint::WHITE, lighter),
            (None, Some(kept)) => paint.mixed(Paint::BLACK, 1.0 - kept),
            (None, None) => paint,
        }
    }
}
