//! Which glyphs a person sees, and what they see that is not text.
//!
//! Colours and positions settle nearly every glyph. Where a picture, a pattern or a curved shape is
//! involved, the page is drawn, and a glyph whose place is all one colour is hidden.

use hayro::kurbo::{Point, Rect, Shape};
use hayro::vello_cpu::Pixmap;

use super::Findings;
use crate::pdf::scene::{Area, Colour, Fill, Glyph, Ink, Scene};
use crate::text::WarningKind;

/// In points, on a page of ordinary size.
const SMALLEST_TEXT: f64 = 2.05;
/// A scan may carry a stamp or a footer of this many glyphs. More is a page with a background.
const LONGEST_STAMP: usize = 400;
/// The pixels that may be drawn and decoded for one file, which is a few seconds' work.
const PIXEL_BUDGET: u64 = 80_000_000;
const DRAWN_SIDE: f64 = 1200.0;
const BANDS: usize = 128;

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Seen,
    Hidden,
    /// Invisible on a picture, or beneath one, as text recognition leaves it.
    BehindPicture,
    Doubtful,
}

pub(super) struct Eye {
    pixels_left: u64,
}

impl Eye {
    pub fn new() -> Self {
        Self { pixels_left: PIXEL_BUDGET }
    }

    pub fn keep_what_is_seen(
        &mut self,
        scene: &mut Scene,
        draw: impl FnOnce(f32) -> Option<Pixmap>,
        findings: &mut Findings,
    ) {
        let areas = Areas::new(scene);
        let mut sights: Vec<_> = scene.glyphs.iter().map(|glyph| areas.sight(glyph)).collect();
        if sights.contains(&Sight::Doubtful) {
            self.look(scene, &mut sights, draw);
        }
        let is_suspect =
            |(glyph, sight): (&Glyph, &Sight)| *sight == Sight::Doubtful && !is_dark(glyph.ink);
        findings
            .warn_if(scene.glyphs.iter().zip(&sights).any(is_suspect), WarningKind::MaybeHidden);

        let pictures: Vec<_> = pictures(scene).map(|(bounds, _)| bounds).collect();
        let covered = pictures.iter().map(Rect::area).sum::<f64>() / scene.page.area();
        let with = |wanted: Sight| {
            let glyphs = scene.glyphs.iter().zip(&sights);
            glyphs.filter(move |(glyph, sight)| **sight == wanted && !glyph.is_space())
        };
        let behind = with(Sight::BehindPicture).count();
        let on_pictures = with(Sight::Seen).filter(|(glyph, _)| areas.is_on_picture(glyph)).count();
        let is_scan = covered > 0.1 && on_pictures < LONGEST_STAMP.max(behind / 4);
        let is_recognised = is_scan && behind > 0;
        let is_drawing = scene.curves > 30;
        let has_objects = !pictures.is_empty() || is_drawing;
        let seen = with(Sight::Seen).count();
        let is_unread = (is_scan && covered > 0.4)
            || (scene.curves > 500 && seen < LONGEST_STAMP)
            || (has_objects && seen == 0);
        findings.warn_if(is_recognised, WarningKind::Recognised);
        findings.warn_if(!is_recognised && is_unread, WarningKind::NotRead);
        findings.warn_if(!is_recognised && !is_unread && has_objects, WarningKind::ObjectNotRead);

        let is_kept = |sight: &Sight| match sight {
            Sight::Seen | Sight::Doubtful => true,
            Sight::BehindPicture => is_recognised,
            Sight::Hidden => false,
        };
        let mut kept: Vec<_> = sights.iter().map(is_kept).collect();
        let repeated = repeats(&scene.glyphs, &kept);
        for (index, glyph) in scene.glyphs.iter().enumerate() {
            if repeated[index] {
                kept[index] = false;
            } else if !kept[index] {
                findings.warn_if(!glyph.is_space(), WarningKind::HiddenText);
            }
        }
        let mut kept = kept.into_iter();
        scene.glyphs.retain(|_| kept.next() == Some(true));
    }

    /// Settles the doubtful glyphs by drawing the page. Past the budget, they stay in doubt.
    fn look(
        &mut self,
        scene: &Scene,
        sights: &mut [Sight],
        draw: impl FnOnce(f32) -> Option<Pixmap>,
    ) {
        let scale = DRAWN_SIDE / scene.page.width().max(scene.page.height());
        let cost = 2_000_000 + pictures(scene).map(|(_, pixels)| pixels).sum::<u64>();
        let Some(left) = self.pixels_left.checked_sub(cost) else { return };
        self.pixels_left = left;
        let Some(image) = draw(scale as f32) else { return };
        for (glyph, sight) in scene.glyphs.iter().zip(sights) {
            if *sight == Sight::Doubtful {
                let place = glyph.bounds(-0.2, 0.75).scale_from_origin(scale);
                // A form's value may be one that the file leaves to the viewer to draw.
                let is_blank = !glyph.is_filled_in && is_one_colour(&image, place);
                *sight = if is_blank { Sight::Hidden } else { Sight::Seen };
            }
        }
    }
}

fn is_dark(ink: Ink) -> bool {
    matches!(ink, Ink::Plain(colour) if colour.is_opaque() && colour.rgb.iter().sum::<f32>() < 2.0)
}

fn pictures(scene: &Scene) -> impl Iterator<Item = (Rect, u64)> {
    scene.areas.iter().filter_map(|area| match area.fill {
        Fill::Picture { pixels, .. } => Some((area.bounds, pixels)),
        Fill::Ink(_) => None,
    })
}

fn is_one_colour(image: &Pixmap, place: Rect) -> bool {
    let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    let place = place.round().intersect(whole);
    // Too thin to judge, as an accent is.
    if place.width() < 2.0 || place.height() < 2.0 {
        return false;
    }
    let first = image.sample(place.x0 as u16, place.y0 as u16);
    (place.y0 as u16..place.y1 as u16).all(|y| {
        (place.x0 as u16..place.x1 as u16).all(|x| {
            let pixel = image.sample(x, y);
            let red = pixel.r.abs_diff(first.r);
            red.max(pixel.g.abs_diff(first.g)).max(pixel.b.abs_diff(first.b)) < 14
        })
    })
}

/// Marks each glyph that repeats a kept one in nearly the same place, as fake bold and shadows do.
fn repeats(glyphs: &[Glyph], kept: &[bool]) -> Vec<bool> {
    // Sorted so that a glyph's twins are its neighbours.
    let key = |glyph: &Glyph| {
        let letter =
            glyph.text.bytes().fold(0u16, |sum, byte| sum.rotate_left(5) ^ u16::from(byte));
        (u64::from(letter) << 32) + ((glyph.origin.y + glyph.origin.x / 64.0) * 256.0) as u32 as u64
    };
    let mut order: Vec<(u64, usize)> = glyphs.iter().map(key).zip(0..).collect();
    order.sort_unstable_by_key(|entry| entry.0);
    let mut repeated = vec![false; glyphs.len()];
    for (at, &(first_key, first)) in order.iter().enumerate() {
        let one = &glyphs[first];
        let reach = (one.size * 0.12).min(one.advance * 0.45).max(0.01);
        for &(second_key, second) in &order[at + 1..] {
            if repeated[first] || (second_key - first_key) as f64 > reach * 262.0 + 1.0 {
                break;
            }
            let other = &glyphs[second];
            let is_twin = (one.origin.x - other.origin.x).abs() <= reach
                && (one.origin.y - other.origin.y).abs() <= reach
                && one.text == other.text;
            if is_twin && !repeated[second] && (kept[first] || kept[second]) {
                let later = first.max(second);
                let earlier = first.min(second);
                repeated[if kept[earlier] { later } else { earlier }] = true;
            }
        }
    }
    repeated
}

/// A page's areas, listed by the horizontal bands that they touch.
struct Areas<'s> {
    scene: &'s Scene,
    bands: Vec<Vec<usize>>,
}

impl<'s> Areas<'s> {
    fn new(scene: &'s Scene) -> Self {
        let mut areas = Self { scene, bands: vec![Vec::new(); BANDS] };
        for (layer, area) in scene.areas.iter().enumerate() {
            for band in areas.band(area.bounds.y0)..=areas.band(area.bounds.y1) {
                areas.bands[band].push(layer);
            }
        }
        areas
    }

    fn band(&self, y: f64) -> usize {
        ((y / self.scene.page.y1 * BANDS as f64) as usize).min(BANDS - 1)
    }

    /// The areas at a point with their layers, from the top down.
    fn at(&self, point: Point) -> impl Iterator<Item = (usize, &'s Area)> {
        let layers = self.bands[self.band(point.y)].iter().rev();
        layers.map(|&layer| (layer, &self.scene.areas[layer])).filter(move |(_, area)| {
            area.bounds.contains(point)
                && area.outline.as_ref().is_none_or(|outline| outline.contains(point))
        })
    }

    fn is_on_picture(&self, glyph: &Glyph) -> bool {
        self.at(glyph.centre()).any(|(_, area)| matches!(area.fill, Fill::Picture { .. }))
    }

    fn sight(&self, glyph: &Glyph) -> Sight {
        let page = self.scene.page;
        let smallest = SMALLEST_TEXT * (page.width().max(page.height()) / 600.0).min(1.0);
        if glyph.is_cut_off || glyph.size < smallest {
            return Sight::Hidden;
        }
        if glyph.is_space() {
            return Sight::Seen;
        }
        let colour = match glyph.ink {
            Ink::None if self.is_on_picture(glyph) => return Sight::BehindPicture,
            Ink::None => return Sight::Hidden,
            Ink::Mixed => return Sight::Doubtful,
            Ink::Plain(colour) => colour,
        };
        for (layer, area) in self.at(glyph.centre()) {
            let is_above = layer >= glyph.layer;
            // Only then does the area alone decide.
            let is_around =
                || area.outline.is_none() && area.bounds.contains_rect(glyph.bounds(0.1, 0.5));
            match area.fill {
                Fill::Picture { is_opaque: true, .. } if is_above && is_around() => {
                    let is_page = area.bounds.area() > 0.5 * page.area();
                    return if is_page { Sight::BehindPicture } else { Sight::Hidden };
                }
                // Dark text on a scan or a letterhead is usual, and those are costly to decode.
                Fill::Picture { pixels: 1_000_000.., .. } if !is_above && is_dark(glyph.ink) => {
                    return Sight::Seen;
                }
                Fill::Ink(Ink::Plain(fill)) if fill.is_opaque() => {
                    return match (is_above || !colour.shows_on(fill), is_around()) {
                        (true, true) => Sight::Hidden,
                        (false, _) if area.outline.is_none() => Sight::Seen,
                        (false, _) if colour.shows_on(Colour::WHITE) => Sight::Seen,
                        _ => Sight::Doubtful,
                    };
                }
                // A highlight or a watermark, which the text shows through.
                Fill::Ink(Ink::Plain(fill)) if is_above || colour.shows_on(fill) => {
                    if !colour.shows_on(Colour::WHITE) {
                        return Sight::Doubtful;
                    }
                }
                _ => return Sight::Doubtful,
            }
        }
        if colour.shows_on(Colour::WHITE) { Sight::Seen } else { Sight::Hidden }
    }
}
