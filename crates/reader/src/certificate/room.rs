//! Finds the blank space at an anchor, so that a signature is drawn over none of the page's words.
//!
//! It works in the anchor's frame: `x` runs along its line from its first bracket, and `y` up from
//! the baseline. So a page's rotation and cropping, and text that runs sideways, need no cases.

use hayro::kurbo::{Affine, Rect, Shape};

use super::pen::Rgb;
use crate::pdf::anchors::Anchor;
use crate::pdf::scene::{Area, Colour, Fill, Glyph, Ink, Scene};

const WIDTHS: [f64; 5] = [200.0, 160.0, 140.0, 120.0, 80.0];
const TALLEST: f64 = 40.0;
/// With this much room below the baseline, the signature stands on it and its caption is beneath.
const DEEPEST: f64 = 16.0;
const GAP: f64 = 0.5;
/// Printers leave this much of the paper's edge blank.
const EDGE: f64 = 14.0;

/// How a signature shares its room with the signer's name and the date.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Caption {
    /// There is room for the signature alone.
    None,
    Beside,
    Beneath,
}

impl Caption {
    pub(super) fn fitting(room: Rect) -> Self {
        if room.height() >= 22.0 && room.width() >= 120.0 {
            Self::Beneath
        } else if room.height() >= 11.0 && room.width() >= 200.0 {
            Self::Beside
        } else {
            Self::None
        }
    }
}

/// From a glyph's own frame to the scene.
pub(super) fn frame(glyph: &Glyph) -> Affine {
    let Glyph { along, origin, .. } = glyph;
    Affine::new([along.x, along.y, along.y, -along.x, origin.x, origin.y])
}

/// What a glyph takes up, in its own frame.
fn body(glyph: &Glyph) -> Rect {
    Rect::new(0.0, -0.24 * glyph.size, glyph.advance, 0.8 * glyph.size).abs()
}

/// What a glyph takes up in the scene.
pub(super) fn place(glyph: &Glyph) -> Rect {
    frame(glyph).transform_rect_bbox(body(glyph))
}

/// The unbroken parts of an anchor, of which there is usually one. Each is given as its first glyph
/// and what it takes up in that glyph's frame.
pub(super) fn stretches<'a>(scene: &'a Scene, anchor: &Anchor) -> Vec<(&'a Glyph, Rect)> {
    let mut stretches: Vec<(&Glyph, Rect)> = Vec::new();
    for glyph in anchor.glyphs.iter().map(|&index| &scene.glyphs[index]) {
        if let Some((first, stretch)) = stretches.last_mut() {
            let next = (frame(first).inverse() * frame(glyph)).transform_rect_bbox(body(glyph));
            let is_on_line = (next.y0 - stretch.y0).abs() < 0.5 * glyph.size;
            if is_on_line && (next.x0 - stretch.x1).abs() < 1.5 * glyph.size {
                *stretch = stretch.union(next);
                continue;
            }
        }
        stretches.push((glyph, body(glyph)));
    }
    stretches
}

/// The colour behind a glyph.
pub(super) fn ground(scene: &Scene, glyph: &Glyph) -> Rgb {
    let is_behind = |area: &&Area| {
        area.bounds.contains(glyph.centre())
            && area.outline.as_ref().is_none_or(|outline| outline.contains(glyph.centre()))
    };
    match scene.areas[..glyph.layer].iter().rfind(is_behind).map(|area| area.fill) {
        Some(Fill::Ink(Ink::Plain(colour))) => {
            colour.rgb.map(|part| 1.0 - (1.0 - part) * colour.opacity)
        }
        _ => Colour::WHITE.rgb,
    }
}

/// The best room at an anchor, in the frame of its first glyph. `taken` is in the scene.
pub(super) fn at(scene: &Scene, anchor: &Anchor, taken: &[Rect]) -> Rect {
    let first = &scene.glyphs[anchor.glyphs[0]];
    let to_frame = frame(first).inverse();
    let local = |rect: Rect| to_frame.transform_rect_bbox(rect);
    let middle = 0.3 * first.size;
    let (_, own) = stretches(scene, anchor)[0];

    let mut obstacles: Vec<Rect> = taken.iter().copied().map(local).collect();
    for (index, glyph) in scene.glyphs.iter().enumerate() {
        if glyph.is_space() || glyph.is_cut_off || anchor.glyphs.contains(&index) {
            continue;
        }
        let mut rect = body(glyph);
        // Underscores after the anchor are the line to sign on, so there is room above them.
        if &*glyph.text == "_" {
            rect.y1 = -0.1 * glyph.size;
        }
        obstacles.push((to_frame * frame(glyph)).transform_rect_bbox(rect));
    }
    for rule in &scene.rules {
        obstacles.push(local(Rect::from_points(rule.line.p0, rule.line.p1)));
    }
    for area in &scene.areas {
        let is_blank = matches!(area.fill, Fill::Ink(Ink::Plain(it)) if it == Colour::WHITE);
        if !is_blank && !area.bounds.contains(first.centre()) {
            obstacles.push(local(area.bounds));
        }
    }

    let page = local(scene.page).inset(-EDGE);
    let widths = WIDTHS.into_iter().chain([own.width()]);
    let rooms = widths.filter_map(|width| column(width, middle, page, &obstacles));
    let best = rooms.max_by_key(|room| (Caption::fitting(*room), room.area() as u32));
    best.filter(|room| room.height() >= own.height() / 2.0).unwrap_or(own)
}

/// The free stretch of this width around the height `middle`, unless something is in the way there.
fn column(width: f64, middle: f64, page: Rect, obstacles: &[Rect]) -> Option<Rect> {
    let mut floor = page.y0.max(-DEEPEST);
    let mut ceiling = page.y1;
    for obstacle in obstacles.iter().filter(|it| it.x1 > GAP && it.x0 < width - GAP) {
        if obstacle.y0 >= middle {
            ceiling = ceiling.min(obstacle.y0 - GAP);
        } else if obstacle.y1 <= middle {
            floor = floor.max(obstacle.y1 + GAP);
        } else {
            return None;
        }
    }
    let fits = width <= page.x1 && floor < ceiling;
    fits.then(|| Rect::new(0.0, floor, width, ceiling.min(floor + TALLEST)))
}
