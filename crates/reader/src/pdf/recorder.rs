//! The device that the interpreter paints on when a page is read rather than drawn.

use hayro::hayro_interpret::font::{self, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::WritingMode;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};
use hayro::hayro_syntax::object::Dict;
use hayro::kurbo::{self, BezPath, Line, PathEl, PathSeg, Point, Rect, Shape, Vec2};
use unicode_normalization::UnicodeNormalization;

use super::fonts::{EM, Fonts};
use super::scene::{Area, Colour, Fill, Glyph, Ink, Mark, Rule, Scene};

/// In points. Anything thicker is a box or a highlight.
const THICKEST_RULE: f64 = 3.5;
const LARGEST_MARK: f64 = 20.0;
/// A frame with round corners has fewer segments than this.
const INTRICATE: usize = 20;

pub(super) struct Recorder<'r> {
    pub scene: Scene,
    fonts: &'r mut Fonts,
    clips: Vec<Clip>,
    groups: Vec<Group>,
    /// For each open span of marked content, its first glyph and the text that it states.
    spans: Vec<Option<(usize, String)>>,
}

#[derive(Clone, Copy)]
struct Clip {
    bounds: Rect,
    is_rectangle: bool,
}

#[derive(Clone, Copy)]
struct Group {
    opacity: f32,
    is_mixed: bool,
}

impl<'r> Recorder<'r> {
    pub fn new(page: Rect, fonts: &'r mut Fonts) -> Self {
        let scene = Scene { page, ..Scene::default() };
        Self { scene, fonts, clips: Vec::new(), groups: Vec::new(), spans: Vec::new() }
    }

    fn clip(&self) -> Clip {
        self.clips.last().copied().unwrap_or(Clip { bounds: self.scene.page, is_rectangle: true })
    }

    fn group(&self) -> Group {
        self.groups.last().copied().unwrap_or(Group { opacity: 1.0, is_mixed: false })
    }

    fn colour(&self, paint: &Paint<'_>) -> Option<Colour> {
        let Paint::Color(colour) = paint else { return None };
        let [red, green, blue, opacity] = colour.to_rgba().components();
        Some(Colour { rgb: [red, green, blue], opacity: opacity * self.group().opacity })
    }

    fn is_mixed(&self, mask: Option<&SoftMask<'_>>, blend: BlendMode) -> bool {
        self.group().is_mixed || mask.is_some() || blend != BlendMode::Normal
    }

    fn ink(&self, props: &DrawProps<'_>) -> Ink {
        match self.colour(&props.paint) {
            Some(colour) if colour.opacity < 0.01 => Ink::None,
            Some(colour) if !self.is_mixed(props.soft_mask.as_ref(), props.blend_mode) => {
                Ink::Plain(colour)
            }
            _ => Ink::Mixed,
        }
    }

    fn add_area(&mut self, path: BezPath, ink: Ink) {
        let clip = self.clip();
        let whole = path.bounding_box();
        let bounds = whole.intersect(clip.bounds);
        if bounds.width().min(bounds.height()) < 1.0 {
            return;
        }
        // Testing every glyph against a long outline would cost more than drawing the page.
        let is_known = clip.is_rectangle && path.elements().len() < 200;
        let outline = (is_known && !is_rectangle(&path, whole)).then_some(path);
        let fill = Fill::Ink(if is_known { ink } else { Ink::Mixed });
        self.scene.areas.push(Area { bounds, outline, fill });
    }

    /// Notes one connected part of a path. `stroke` is its line's width, unless it is filled.
    fn add_figure(&mut self, figure: &BezPath, stroke: Option<f64>, colour: Colour) {
        let bounds = figure.bounding_box();
        if !bounds.overlaps(self.clip().bounds) {
            return;
        }
        let curves = figure.segments().filter(|it| !matches!(it, PathSeg::Line(_))).count();
        let breadth = bounds.width().min(bounds.height());
        let length = bounds.width().max(bounds.height());
        if breadth <= THICKEST_RULE && length > 2.0 * breadth {
            let thickness = stroke.unwrap_or(breadth);
            self.scene.rules.push(Rule { line: middle_line(bounds), thickness, colour });
            return;
        }
        if let Some(thickness) = stroke.filter(|&width| width <= THICKEST_RULE) {
            for segment in figure.segments() {
                if let PathSeg::Line(line) = segment {
                    self.scene.rules.push(Rule { line, thickness, colour });
                }
            }
        }
        // A circle takes up 79% of its bounds.
        let is_box = closed(figure).area().abs() > 0.75 * bounds.area();
        if !is_box && (figure.elements().len() > INTRICATE || length <= LARGEST_MARK) {
            self.scene.curves += curves;
        }
        if length <= LARGEST_MARK {
            let is_stroked = stroke.is_some();
            self.scene.marks.push(Mark { bounds, is_stroked, is_box, colour });
        }
    }

    /// Applies the text that a span states for its glyphs. It is needed for syllables and ligatures,
    /// but nobody sees it, so it may neither replace plain letters nor say much more than they do.
    fn restate(&mut self, first: usize, stated: &str) {
        let glyphs = &mut self.scene.glyphs;
        let Some(shown) = glyphs.get(first..).filter(|shown| !shown.is_empty()) else { return };
        let is_plain = shown.iter().all(|glyph| glyph.text.is_ascii());
        if is_plain || shown.len() > 12 || stated.chars().count() > 4 * shown.len() {
            let shown: String = shown.iter().map(|glyph| &*glyph.text).collect();
            let shown = letters_of(&shown);
            self.scene.has_unseen_wording |= letters_of(stated).iter().any(|c| !shown.contains(c));
            return;
        }
        let mut whole = shown[0].clone();
        let offset = |glyph: &Glyph| (glyph.origin - whole.origin).dot(whole.along);
        let spacing = || shown.iter().filter(|glyph| glyph.advance > 0.0);
        let start = spacing().map(offset).reduce(f64::min).unwrap_or_default();
        let end = spacing().map(|glyph| offset(glyph) + glyph.advance).fold(start, f64::max);
        let base = spacing().next().unwrap_or(&shown[0]);
        whole.origin = base.origin + whole.along * (start - offset(base));
        whole.advance = end - start;
        whole.text = stated.into();
        glyphs.truncate(first);
        glyphs.push(whole);
    }
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let ink = if matches!(mode, DrawMode::Invisible) { Ink::None } else { self.ink(&props) };
        let clip = self.clip().bounds;
        let em = em_of(run);
        for drawn in run.glyphs() {
            let meaning = self.fonts.meaning(drawn);
            let [a, b, c, d, x, y] = (props.transform * drawn.transform()).as_coeffs();
            let width = a.hypot(b);
            let along = Vec2::new(a / width, b / width);
            // Measured square to the baseline, so that slanted letters are no taller.
            let height = (c * along.y - d * along.x) * em;
            let mut glyph = Glyph {
                text: meaning.text,
                origin: Point::new(x, y),
                along,
                up: Vec2::new(along.y, -along.x) * height.signum(),
                advance: meaning.advance * width,
                middle: meaning.middle * width,
                size: height.abs(),
                ink: if meaning.is_blank { Ink::None } else { ink },
                is_cut_off: false,
                layer: self.scene.areas.len(),
                is_filled_in: false,
            };
            if run.writing_mode() == WritingMode::Vertical {
                glyph.origin += glyph.up * (glyph.size * 0.88);
                (glyph.along, glyph.up) = (-glyph.up, glyph.along);
                glyph.advance = glyph.size;
            }
            let is_squeezed = width * em < 0.1 * glyph.size;
            glyph.is_cut_off = is_squeezed || !clip.contains(glyph.centre());
            self.scene.lacks_glyphs |= meaning.is_lacking && ink != Ink::None;
            self.scene.glyphs.push(glyph);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let ink = self.ink(&props);
        let stroke = match mode {
            _ if ink == Ink::None => return,
            DrawMode::Invisible => return,
            DrawMode::Stroke(stroke) => {
                Some(f64::from(stroke.line_width) * props.transform.determinant().abs().sqrt())
            }
            DrawMode::Fill(_) | DrawMode::FillAndStroke(..) => None,
        };
        let path = props.transform * path;
        let colour = self.colour(&props.paint).unwrap_or(Colour::BLACK);
        for figure in figures(&path) {
            self.add_figure(&BezPath::from_vec(figure.to_vec()), stroke, colour);
        }
        match stroke {
            None => self.add_area(closed(&path), ink),
            Some(width) if width > THICKEST_RULE => {
                let style = kurbo::Stroke::new(width).with_caps(kurbo::Cap::Butt);
                self.add_area(kurbo::stroke(path, &style, &Default::default(), 0.5), ink);
            }
            Some(_) => {}
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let own = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let clip = self.clip();
        let whole = props.transform.transform_rect_bbox(own);
        let bounds = whole.intersect(clip.bounds);
        if bounds.is_zero_area() {
            return;
        }
        // Some programs draw a line as a stretched picture.
        let thickness = bounds.width().min(bounds.height());
        if thickness <= 1.5 {
            let line = middle_line(bounds);
            self.scene.rules.push(Rule { line, thickness, colour: Colour::BLACK });
            return;
        }
        let has_mask = match &image {
            Image::Stencil(_) => true,
            Image::Raster(raster) => {
                let keys = raster.stream().dict();
                ["SMask", "Mask", "SMaskInData"].iter().any(|key| keys.contains_key(key))
            }
        };
        let is_upright = props.transform.determinant().abs() * own.area() > 0.95 * whole.area();
        let is_opaque = !has_mask
            && is_upright
            && clip.is_rectangle
            && self.group().opacity > 0.93
            && !self.is_mixed(props.soft_mask.as_ref(), props.blend_mode);
        let fill = Fill::Picture { pixels: own.area() as u64, is_opaque };
        self.scene.areas.push(Area { bounds, outline: None, fill });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let outer = self.clip();
        let bounds = clip.path.bounding_box();
        self.clips.push(Clip {
            bounds: bounds.intersect(outer.bounds),
            is_rectangle: outer.is_rectangle && is_rectangle(&clip.path, bounds),
        });
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _isolated: bool,
        _knockout: bool,
    ) {
        let is_mixed = self.is_mixed(mask.as_ref(), blend);
        self.groups.push(Group { opacity: self.group().opacity * opacity, is_mixed });
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }

    fn begin_marked_content(&mut self, _tag: &[u8], properties: Option<&Dict<'_>>) {
        let stated = properties.and_then(|properties| super::text_at(properties, "ActualText"));
        self.spans.push(stated.map(|text| (self.scene.glyphs.len(), text)));
    }

    fn end_marked_content(&mut self) {
        if let Some(Some((first, stated))) = self.spans.pop() {
            self.restate(first, &stated);
        }
    }
}

/// The height of a run's font in its own units. A font of drawings may use any scale, and then only
/// the width of its letters tells.
fn em_of(run: &GlyphRun<'_, '_>) -> f64 {
    let mut widest = 0.0;
    for glyph in run.glyphs() {
        let font::Glyph::Type3(drawing) = &**glyph else { return EM };
        widest = f64::from(drawing.advance_width().unwrap_or_default()).max(widest);
    }
    if widest == 0.0 || (150.0..1500.0).contains(&widest) { EM } else { widest * 1.5 }
}

fn is_rectangle(path: &BezPath, bounds: Rect) -> bool {
    path.elements().len() <= 6 && closed(path).area().abs() > 0.99 * bounds.area()
}

/// The connected parts of a path.
fn figures(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.filter(|part| matches!(part, [PathEl::MoveTo(_), _, ..]))
}

/// Filling closes each part of a path, and only a closed one has an inside.
fn closed(path: &BezPath) -> BezPath {
    let mut closed = Vec::new();
    for figure in figures(path) {
        closed.extend_from_slice(figure);
        if figure.last() != Some(&PathEl::ClosePath) {
            closed.push(PathEl::ClosePath);
        }
    }
    BezPath::from_vec(closed)
}

fn middle_line(bounds: Rect) -> Line {
    let Point { x, y } = bounds.center();
    if bounds.width() >= bounds.height() {
        Line::new((bounds.x0, y), (bounds.x1, y))
    } else {
        Line::new((x, bounds.y0), (x, bounds.y1))
    }
}

/// The letters and digits of a text, whatever their case and accents.
pub(super) fn letters_of(text: &str) -> Vec<char> {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
