//! The formatting that decides whether and how text is seen, and how styles hand it down.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::colour::{Paint, Theme};
use super::xml::Element;
use crate::text::symbols::SymbolFont;

/// Ends a circle of styles that are based on each other.
const MOST_ANCESTORS: usize = 50;
/// In half points. Text of this size or less is a speck.
const SPECK: f32 = 4.0;
/// In half points. Text that is raised or lowered by more may have left the page.
const FURTHEST_SHIFT: u64 = 600;
/// In twentieths of a point: a line or a row that is no taller shows nothing legible.
pub(super) const FLAT: i64 = 40;
/// The same unit: where a paragraph may be off the page, to the left and to the right.
const ON_THE_PAGE: RangeInclusive<i64> = -2880..=17_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Script {
    Baseline,
    Raised,
    Lowered,
}

/// The formatting of characters. `None` is inherited.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    hidden: Option<bool>,
    struck: Option<bool>,
    doubly_struck: Option<bool>,
    /// Drawn with neither fill nor outline.
    transparent: Option<bool>,
    pub(super) half_points: Option<f32>,
    width_percent: Option<f32>,
    /// Twentieths of a point after each letter.
    letter_spacing: Option<i64>,
    colour: Option<Paint>,
    highlight: Option<Paint>,
    shading: Option<Paint>,
    pub(super) script: Option<Script>,
    /// Half points above the line.
    pub(super) position: Option<i64>,
    /// `Some(None)` is an ordinary font.
    pub(super) font: Option<Option<SymbolFont>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Seen,
    /// White and perhaps over a picture or a shape, or else squashed or moved far away.
    Doubtful,
    Struck,
    Hidden,
}

impl Look {
    /// From an `rPr`.
    pub(super) fn read(properties: Option<Element>, theme: &Theme) -> Self {
        let Some(properties) = properties else { return Self::default() };
        let measure = |name| properties.value(name)?.trim_end_matches('%').parse().ok();
        let fill = properties.child("textFill");
        let outline = properties.at(&["textOutline", "solidFill"]);
        let font = properties.child("rFonts").and_then(|fonts| {
            let themed = fonts.attribute("asciiTheme");
            themed.or(fonts.attribute("ascii")).or(fonts.attribute("hAnsi"))
        });
        Self {
            hidden: properties.flag("vanish"),
            struck: properties.flag("strike"),
            doubly_struck: properties.flag("dstrike"),
            transparent: fill.map(|fill| is_transparent(fill) && outline.is_none()),
            half_points: measure("sz"),
            width_percent: measure("w"),
            letter_spacing: properties.integer("spacing"),
            colour: (outline.map(|outline| theme.drawn(outline)))
                .or(fill.and_then(|fill| theme.fill(fill)))
                .or(properties.child("color").map(|colour| theme.text(colour))),
            highlight: properties.value("highlight").map(Paint::named),
            shading: theme.shading(properties),
            script: properties.value("vertAlign").map(|align| match align {
                "superscript" => Script::Raised,
                "subscript" => Script::Lowered,
                _ => Script::Baseline,
            }),
            position: properties.integer("position"),
            font: font.map(SymbolFont::named),
        }
    }

    pub(super) fn over(self, base: Self) -> Self {
        Self {
            hidden: self.hidden.or(base.hidden),
            struck: self.struck.or(base.struck),
            doubly_struck: self.doubly_struck.or(base.doubly_struck),
            transparent: self.transparent.or(base.transparent),
            half_points: self.half_points.or(base.half_points),
            width_percent: self.width_percent.or(base.width_percent),
            letter_spacing: self.letter_spacing.or(base.letter_spacing),
            colour: self.colour.or(base.colour),
            highlight: self.highlight.or(base.highlight),
            shading: self.shading.or(base.shading),
            script: self.script.or(base.script),
            position: self.position.or(base.position),
            font: self.font.or(base.font),
        }
    }

    /// Between a table's, a paragraph's and a character's style, these two switch each other off.
    pub(super) fn over_style(self, base: Self) -> Self {
        let toggle = |own: Option<bool>, base: Option<bool>| match (own, base) {
            (Some(own), Some(base)) => Some(own != base),
            _ => own.or(base),
        };
        Self {
            hidden: toggle(self.hidden, base.hidden),
            struck: toggle(self.struck, base.struck),
            ..self.over(base)
        }
    }

    pub(super) fn with_font(self, font: Option<SymbolFont>) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Whether it takes no room on the page.
    pub(super) fn vanishes(self) -> bool {
        self.hidden == Some(true)
    }

    pub(super) fn sight(self, ground: Paint) -> Sight {
        let ground = ground.under(self.shading).under(self.highlight);
        let colour = match self.colour.unwrap_or(Paint::Automatic) {
            // Word turns it white on dark shading, but not under a highlight.
            Paint::Automatic if self.highlight == Some(Paint::BLACK) => Paint::BLACK,
            colour => colour,
        };
        let width = self.width_percent.unwrap_or(100.0).min(100.0) / 100.0;
        let is_speck = self.half_points.unwrap_or(20.0) * width <= SPECK;
        // A letter is about half as wide as it is high.
        let letter_width = self.half_points.unwrap_or(20.0) * 5.0;
        let is_piled_up = self.letter_spacing.unwrap_or(0) as f32 <= -0.8 * letter_width;
        let is_moved_away = self.position.unwrap_or(0).unsigned_abs() > FURTHEST_SHIFT;
        if self.vanishes() || self.transparent == Some(true) || is_speck || colour.is_like(ground) {
            Sight::Hidden
        } else if self.struck == Some(true) || self.doubly_struck == Some(true) {
            Sight::Struck
        } else if is_piled_up
            || is_moved_away
            || (ground == Paint::Unknown && colour.is_like(Paint::WHITE))
        {
            Sight::Doubtful
        } else {
            Sight::Seen
        }
    }
}

/// For text, `alpha` is how transparent it is, in thousandths of a percent.
fn is_transparent(fill: Element) -> bool {
    let alpha = fill.child("solidFill").and_then(|solid| solid.find("alpha")?.number("val"));
    fill.child("noFill").is_some() || alpha.is_some_and(|alpha| alpha >= 90_000)
}

/// The formatting that a style, or a paragraph itself, gives.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) look: Look,
    /// Behind the paragraph, or behind a table's cell.
    pub(super) fill: Option<Paint>,
    pub(super) list: Option<i64>,
    pub(super) level: Option<i64>,
    pub(super) starts_page: Option<bool>,
    is_flat: Option<bool>,
    is_off_the_page: Option<bool>,
}

impl Style {
    /// From a style, a region of a table's style, or a paragraph.
    pub(super) fn read(element: Element, theme: &Theme) -> Self {
        let paragraph = element.child("pPr");
        let numbering = element.at(&["pPr", "numPr"]);
        let shaded = [paragraph, element.child("tcPr"), element.child("tblPr")];
        let spacing = element.at(&["pPr", "spacing"]);
        let is_exact = spacing.and_then(|it| it.attribute("lineRule")) == Some("exact");
        let offsets = [("ind", "left"), ("ind", "start"), ("framePr", "x"), ("framePr", "y")];
        let offsets =
            offsets.into_iter().filter_map(|(name, side)| paragraph?.child(name)?.number(side));
        Self {
            is_flat: spacing
                .and_then(|it| it.number("line"))
                .map(|line| is_exact && (1..=FLAT).contains(&line)),
            is_off_the_page: offsets.map(|offset| !ON_THE_PAGE.contains(&offset)).max(),
            look: Look::read(element.child("rPr"), theme),
            fill: shaded.into_iter().flatten().find_map(|properties| theme.shading(properties)),
            list: numbering.and_then(|numbering| numbering.integer("numId")),
            level: numbering.and_then(|numbering| numbering.integer("ilvl")),
            starts_page: paragraph.and_then(|paragraph| paragraph.flag("pageBreakBefore")),
        }
    }

    pub(super) fn over(self, base: Self) -> Self {
        Self {
            look: self.look.over(base.look),
            fill: self.fill.or(base.fill),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            starts_page: self.starts_page.or(base.starts_page),
            is_flat: self.is_flat.or(base.is_flat),
            is_off_the_page: self.is_off_the_page.or(base.is_off_the_page),
        }
    }

    pub(super) fn may_hide(self) -> bool {
        self.is_flat == Some(true) || self.is_off_the_page == Some(true)
    }
}

pub(super) struct Styles<'a> {
    pub(super) theme: Theme,
    /// Under all styles.
    pub(super) defaults: Look,
    /// Of a paragraph that names none.
    pub(super) default_paragraph: Option<&'a str>,
    /// By id and region, with what each inherits. The region is empty but in a table's style.
    resolved: HashMap<(&'a str, &'a str), Style>,
}

impl<'a> Styles<'a> {
    pub(super) fn read(styles: Element<'a>, theme: Theme) -> Self {
        let with_id = |style: Element<'a>| Some((style.attribute("styleId")?, style));
        let by_id: HashMap<_, _> = styles.all("style").filter_map(with_id).collect();
        let mut resolved = HashMap::<_, Style>::new();
        for (id, style) in &by_id {
            let parent = |style: &Element| by_id.get(style.value("basedOn")?).copied();
            for ancestor in std::iter::successors(Some(*style), parent).take(MOST_ANCESTORS) {
                let regions = ancestor.all("tblStylePr");
                let regions = regions.filter_map(|it| Some((it.attribute("type")?, it)));
                for (region, element) in regions.chain([("", ancestor)]) {
                    let own = resolved.entry((*id, region)).or_default();
                    *own = own.over(Style::read(element, &theme));
                }
            }
        }
        let default_paragraph = styles
            .all("style")
            .find(|style| style.is("default") && style.attribute("type") == Some("paragraph"))
            .and_then(|style| style.attribute("styleId"));
        let defaults = Look::read(styles.at(&["docDefaults", "rPrDefault", "rPr"]), &theme);
        Self { theme, defaults, default_paragraph, resolved }
    }

    pub(super) fn get(&self, id: Option<&str>) -> Style {
        self.region(id, "")
    }

    pub(super) fn region(&self, id: Option<&str>, region: &str) -> Style {
        id.and_then(|id| self.resolved.get(&(id, region))).copied().unwrap_or_default()
    }

    /// The look of a run with these properties, where the styles around it give `around`.
    pub(super) fn look(&self, properties: Option<Element>, around: Look) -> Look {
        let style = self.get(properties.and_then(|properties| properties.value("rStyle")));
        let inherited = style.look.over_style(around).over(self.defaults);
        Look::read(properties, &self.theme).over(inherited)
    }
}
