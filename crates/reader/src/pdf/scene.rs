//! What was painted on a page, in the order painted. Positions are in points from the top left
//! corner of the page as it is shown.

use std::rc::Rc;

use hayro::kurbo::{BezPath, Line, Point, Rect, Vec2};

#[derive(Default)]
pub(crate) struct Scene {
    pub page: Rect,
    pub glyphs: Vec<Glyph>,
    /// What can lie behind text or cover it.
    pub areas: Vec<Area>,
    pub rules: Vec<Rule>,
    pub marks: Vec<Mark>,
    /// How many curves there are in shapes as intricate as a letter or a signature.
    pub curves: usize,
    /// The file gives other words for some glyphs than those that they show.
    pub has_unseen_wording: bool,
    /// Some of the page's instructions are missing or damaged.
    pub lacks_content: bool,
    /// A font could not be loaded, and nothing can stand in for it.
    pub lacks_font: bool,
    /// A font is not embedded, and its substitute lacks a letter.
    pub lacks_glyphs: bool,
}

#[derive(Clone)]
pub(crate) struct Glyph {
    /// Usually one character. A ligature has more, a form field its whole value, and one
    /// that is struck out none.
    pub text: Rc<str>,
    /// Where it starts, on the baseline.
    pub origin: Point,
    /// The direction of its line, of length 1.
    pub along: Vec2,
    /// At a right angle to `along`, towards the line before.
    pub up: Vec2,
    pub advance: f64,
    /// How far along the middle of its outline is, which tells what letter an accent is on.
    pub middle: f64,
    pub size: f64,
    pub ink: Ink,
    /// Whether it is outside the page or the clipping path, or squeezed to nothing.
    pub is_cut_off: bool,
    /// How many of the scene's areas were painted before it.
    pub layer: usize,
    /// Whether it was filled into a form, or typed onto the page as an annotation.
    pub is_filled_in: bool,
}

impl Glyph {
    /// The middle of a small letter.
    pub fn centre(&self) -> Point {
        self.origin + self.along * (self.advance / 2.0) + self.up * (self.size * 0.3)
    }

    /// Its box, between two heights above the baseline that are given as parts of its size.
    pub fn bounds(&self, low: f64, high: f64) -> Rect {
        let start = self.origin + self.up * (self.size * low);
        let end = self.origin + self.along * self.advance + self.up * (self.size * high);
        Rect::from_points(start, end)
    }

    pub fn is_space(&self) -> bool {
        !self.text.is_empty() && self.text.chars().all(char::is_whitespace)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    None,
    Plain(Colour),
    /// A pattern, a mask or a blend, whose look is known only by drawing it.
    Mixed,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Colour {
    pub rgb: [f32; 3],
    pub opacity: f32,
}

impl Colour {
    pub const BLACK: Self = Self { rgb: [0.0; 3], opacity: 1.0 };
    pub const WHITE: Self = Self { rgb: [1.0; 3], opacity: 1.0 };

    /// Whether a person can make it out on `ground`.
    pub fn shows_on(self, ground: Self) -> bool {
        let differs = |at: usize| (self.rgb[at] - ground.rgb[at]).abs() * self.opacity > 0.07;
        differs(0) || differs(1) || differs(2)
    }

    pub fn is_opaque(self) -> bool {
        self.opacity > 0.93
    }
}

pub(crate) struct Area {
    pub bounds: Rect,
    /// Its edge, unless it fills `bounds`.
    pub outline: Option<BezPath>,
    pub fill: Fill,
}

#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Ink(Ink),
    Picture { pixels: u64, is_opaque: bool },
}

/// A thin straight line: a border, an underline or a strike.
pub(crate) struct Rule {
    pub line: Line,
    pub thickness: f64,
    pub colour: Colour,
}

/// A shape no larger than a letter, such as a check box or its tick.
pub(crate) struct Mark {
    pub bounds: Rect,
    pub is_stroked: bool,
    /// Whether it is a rectangle, with square or round corners, or a circle.
    pub is_box: bool,
    pub colour: Colour,
}
