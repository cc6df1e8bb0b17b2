//! Text may run in any direction on a page. Each direction is turned upright and read by itself.

use std::rc::Rc;

use hayro::kurbo::{Line, Point, Vec2};

use crate::pdf::scene::{Colour, Glyph, Ink, Rule};

/// The glyphs that run one way, with the rules that run along or across them. `x` grows along a
/// line and `y` from one line to the next.
pub(super) struct Frame {
    pub letters: Vec<Letter>,
    pub level: Vec<Stroke>,
    pub upright: Vec<Stroke>,
    pub slanted: Vec<Line>,
}

#[derive(Clone)]
pub(super) struct Letter {
    pub text: Rc<str>,
    pub left: f64,
    pub right: f64,
    /// Of its outline, which for an accent is not between `left` and `right`.
    pub middle: f64,
    pub baseline: f64,
    pub size: f64,
    pub is_space: bool,
    pub is_white: bool,
    pub is_filled_in: bool,
}

/// A rule that is level or upright.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    /// The `y` of a level one, and the `x` of an upright one.
    pub at: f64,
    pub from: f64,
    pub to: f64,
    pub thickness: f64,
    pub is_white: bool,
}

/// The frames of a page, the one with the most text first.
pub(super) fn split(glyphs: Vec<Glyph>, rules: &[Rule]) -> Vec<Frame> {
    let mut directions: Vec<(Axes, Vec<Letter>)> = Vec::new();
    for glyph in glyphs {
        let known = directions.iter().position(|(axes, _)| axes.suit(&glyph));
        let index = known.unwrap_or_else(|| {
            directions.push((Axes::of(&glyph), Vec::new()));
            directions.len() - 1
        });
        let (axes, letters) = &mut directions[index];
        let Point { x, y } = axes.place(glyph.origin);
        letters.push(Letter {
            left: x,
            right: x + glyph.advance,
            middle: x + glyph.middle,
            baseline: y,
            size: glyph.size,
            is_space: glyph.is_space(),
            is_white: matches!(glyph.ink, Ink::Plain(colour) if !colour.shows_on(Colour::WHITE)),
            is_filled_in: glyph.is_filled_in,
            text: glyph.text,
        });
    }
    directions.sort_by_key(|(_, letters)| std::cmp::Reverse(letters.len()));
    directions.into_iter().map(|(axes, letters)| axes.frame(letters, rules)).collect()
}

struct Axes {
    along: Vec2,
    up: Vec2,
}

impl Axes {
    /// The cosine of five degrees. The lines of a scan are askew by less.
    const SAME_WAY: f64 = 0.996;

    fn of(glyph: &Glyph) -> Self {
        if glyph.along.x.abs().max(glyph.along.y.abs()) > Self::SAME_WAY {
            Self { along: glyph.along.round(), up: glyph.up.round() }
        } else {
            Self { along: glyph.along, up: glyph.up }
        }
    }

    fn suit(&self, glyph: &Glyph) -> bool {
        self.along.dot(glyph.along) > Self::SAME_WAY && self.up.dot(glyph.up) > 0.0
    }

    fn place(&self, point: Point) -> Point {
        Point::new(point.to_vec2().dot(self.along), -point.to_vec2().dot(self.up))
    }

    fn frame(&self, letters: Vec<Letter>, rules: &[Rule]) -> Frame {
        let mut frame =
            Frame { letters, level: Vec::new(), upright: Vec::new(), slanted: Vec::new() };
        for rule in rules {
            let start = self.place(rule.line.p0);
            let end = self.place(rule.line.p1);
            let stroke = |at: f64, one: f64, other: f64| Stroke {
                at,
                from: one.min(other),
                to: one.max(other),
                thickness: rule.thickness,
                is_white: !rule.colour.shows_on(Colour::WHITE),
            };
            let width = (end.x - start.x).abs();
            let height = (end.y - start.y).abs();
            if height < (width * 0.1).min(4.0) {
                frame.level.push(stroke(start.y.midpoint(end.y), start.x, end.x));
            } else if width < (height * 0.1).min(2.0) {
                frame.upright.push(stroke(start.x.midpoint(end.x), start.y, end.y));
            } else if rule.colour.shows_on(Colour::WHITE) {
                frame.slanted.push(Line::new(start, end));
            }
        }
        frame
    }
}
