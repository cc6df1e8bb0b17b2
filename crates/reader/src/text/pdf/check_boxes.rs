//! Word processors and browsers print a check box as a small square, and its tick as strokes.

use hayro::kurbo::{Rect, Vec2};

use crate::pdf::scene::{Colour, Glyph, Ink, Mark, Scene};

/// More small shapes than this are a chart or a map.
const MOST_MARKS: usize = 2000;

/// Adds a ☐ or a ☒ for each box that stands beside text.
pub(super) fn add(scene: &mut Scene) {
    if scene.marks.len() > MOST_MARKS {
        return;
    }
    let mut found: Vec<(usize, Glyph)> = Vec::new();
    let mut crosses = Vec::new();
    for (index, mark) in scene.marks.iter().enumerate().filter(|(_, mark)| is_square(mark)) {
        let bounds = mark.bounds;
        if found.iter().any(|(_, glyph)| bounds.contains(glyph.centre())) {
            continue;
        }
        let is_ticked = scene.marks[index + 1..].iter().any(|tick| is_tick_in(tick, mark))
            || scene.marks[..index].iter().any(|tick| mark.is_stroked && is_tick_in(tick, mark));
        // A filled square alone is a bullet.
        if !mark.is_stroked && !is_ticked {
            continue;
        }
        let glyphs = || scene.glyphs.iter().enumerate().filter(|(_, glyph)| !glyph.is_space());
        let inside: Vec<_> = glyphs().filter(|(_, it)| bounds.contains(it.centre())).collect();
        let cross = match inside[..] {
            [] => None,
            [(at, glyph)] if "xX×✓✔✕✖✗✘".contains(&*glyph.text) => Some(at),
            _ => continue,
        };
        // A form field over the box says what is in it.
        let is_field =
            |glyph: &Glyph| glyph.is_filled_in && glyph.bounds(0.0, 0.7).overlaps(bounds);
        if cross.is_none() && glyphs().any(|(_, glyph)| is_field(glyph)) {
            continue;
        }
        let Some((_, label)) = glyphs().find(|(_, glyph)| is_beside(glyph, bounds)) else {
            continue;
        };
        crosses.extend(cross);
        let glyph = Glyph {
            text: if is_ticked || cross.is_some() { "☒" } else { "☐" }.into(),
            origin: (bounds.x0, label.origin.y).into(),
            advance: bounds.width(),
            ink: Ink::Plain(Colour::BLACK),
            layer: scene.areas.len(),
            is_filled_in: true,
            ..label.clone()
        };
        found.push((mark.after, glyph));
    }
    // A box that touches a table's border is not a cell of it.
    for (_, glyph) in &found {
        let place = glyph.bounds(-0.6, 1.2).inflate(1.0, 0.0);
        scene.rules.retain(|rule| !(place.contains(rule.line.p0) && place.contains(rule.line.p1)));
    }
    for at in crosses {
        scene.glyphs[at].text = " ".into();
    }
    for (at, glyph) in found.into_iter().rev() {
        scene.glyphs.insert(at.min(scene.glyphs.len()), glyph);
    }
}

fn is_square(mark: &Mark) -> bool {
    let size = mark.bounds.size();
    mark.is_box
        && size.min_side() >= 6.0
        && size.max_side() < 1.2 * size.min_side()
        && mark.colour.shows_on(Colour::WHITE)
}

fn is_tick_in(tick: &Mark, square: &Mark) -> bool {
    let side = square.bounds.width();
    let ground = if square.is_stroked { Colour::WHITE } else { square.colour };
    // A box of the same size is its background or its border, and a smaller one is a radio's dot.
    let is_dot = tick.bounds.width() < 0.8 * side && tick.colour.shows_on(Colour::WHITE);
    square.bounds.inflate(0.3 * side, 0.3 * side).contains_rect(tick.bounds)
        && square.bounds.contains(tick.bounds.center())
        && tick.bounds.width() > 0.2 * side
        && (!tick.is_box || is_dot)
        && tick.colour.shows_on(ground)
}

fn is_beside(glyph: &Glyph, square: Rect) -> bool {
    let Vec2 { x, y } = glyph.centre() - square.center();
    glyph.along.x > 0.99
        && !glyph.is_cut_off
        && y.abs() < 0.5 * glyph.size
        && x.abs() < 6.0 * glyph.size
        && square.height() > 0.5 * glyph.size
}
