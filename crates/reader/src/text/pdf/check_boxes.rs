//! Word processors and browsers print a check box as a small square, and its tick as strokes.

use hayro::kurbo::{Point, Rect};

use crate::pdf::scene::{Colour, Glyph, Ink, Mark, Rule, Scene};

/// More small shapes than this are a chart or a map.
const MOST_MARKS: usize = 2000;
/// In points.
const LARGEST_BOX: f64 = 20.0;

/// Adds a ☐ or a ☒ for each box that stands beside text.
pub(super) fn add(scene: &mut Scene) {
    if scene.marks.len() > MOST_MARKS {
        return;
    }
    for square in squares_of_lines(&scene.rules) {
        let is_same = |mark: &Mark| {
            mark.is_box && mark.is_stroked && mark.bounds.contains(square.bounds.center())
        };
        if !scene.marks.iter().any(is_same) {
            scene.marks.push(square);
        }
    }
    let mut found: Vec<Glyph> = Vec::new();
    let mut crosses = Vec::new();
    for (index, mark) in scene.marks.iter().enumerate().filter(|(_, mark)| is_square(mark)) {
        let bounds = mark.bounds;
        if found.iter().any(|glyph| bounds.contains(glyph.centre())) {
            continue;
        }
        let is_ticked = scene.marks[index + 1..].iter().any(|tick| is_tick_in(tick, mark))
            || scene.marks[..index].iter().any(|tick| mark.is_stroked && is_tick_in(tick, mark));
        let is_blacked_in = mark.is_stroked && scene.marks.iter().any(|fill| blacks_in(fill, mark));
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
        // A form may have its boxes at the margin, far from their labels.
        let distance = |glyph: &Glyph| (glyph.centre().x - bounds.center().x).abs();
        let level = glyphs().filter(|(_, glyph)| is_level_with(glyph, bounds));
        let Some((_, label)) = level.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) else {
            continue;
        };
        let is_far = distance(label) >= 6.0 * label.size;
        if is_far && bounds.height() > 2.0 * label.size {
            continue;
        }
        crosses.extend(cross);
        let sign = match is_ticked || cross.is_some() {
            true => "☒",
            false if is_blacked_in => "■",
            false => "☐",
        };
        // In black, it would count as hidden on a black box.
        let is_on_dark = is_blacked_in || !mark.is_stroked;
        let glyph = Glyph {
            text: sign.into(),
            origin: (bounds.x0, label.origin.y).into(),
            advance: bounds.width(),
            ink: if is_on_dark { Ink::Mixed } else { Ink::Plain(Colour::BLACK) },
            layer: scene.areas.len(),
            is_filled_in: true,
            ..label.clone()
        };
        found.push(glyph);
    }
    // A box that touches a table's border is not a cell of it.
    for glyph in &found {
        let place = glyph.bounds(-0.6, 1.2).inflate(1.0, 0.0);
        scene.rules.retain(|rule| !(place.contains(rule.line.p0) && place.contains(rule.line.p1)));
    }
    for at in crosses {
        scene.glyphs[at].text = " ".into();
    }
    scene.glyphs.append(&mut found);
}

/// The boxes whose sides are drawn one after another, each as a line of its own.
fn squares_of_lines(rules: &[Rule]) -> Vec<Mark> {
    let square = |sides: &[Rule]| {
        let places = sides.iter().map(|side| Rect::from_points(side.line.p0, side.line.p1));
        let bounds = places.clone().reduce(|all, side| all.union(side))?;
        let Rect { x0, y0, x1, y1 } = bounds;
        let Point { x, y } = bounds.center();
        let has_side = |middle| places.clone().any(|it| it.center().distance(middle) < 1.0);
        let is_closed =
            [(x, y0), (x, y1), (x0, y), (x1, y)].map(Point::from).into_iter().all(has_side);
        let colour = sides[0].colour;
        let mark = Mark { bounds, is_stroked: true, is_box: true, colour };
        (is_closed && bounds.width() <= LARGEST_BOX).then_some(mark)
    };
    rules.windows(4).filter_map(square).take(MOST_MARKS).collect()
}

fn blacks_in(fill: &Mark, square: &Mark) -> bool {
    !fill.is_stroked
        && fill.is_box
        && fill.colour.rgb.iter().sum::<f32>() < 1.5
        && square.bounds.inflate(0.1, 0.1).contains_rect(fill.bounds)
        && fill.bounds.width() >= 0.8 * square.bounds.width()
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

fn is_level_with(glyph: &Glyph, square: Rect) -> bool {
    glyph.along.x > 0.99
        && !glyph.is_cut_off
        && (glyph.centre().y - square.center().y).abs() < 0.5 * glyph.size
        && square.height() > 0.5 * glyph.size
}
