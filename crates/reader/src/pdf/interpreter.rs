//! Runs a page's instructions, to record them or to draw them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{
    Context, Device, InterpreterCache, InterpreterSettings, InterpreterWarning, RectExt,
    RenderContent, TransformExt, interpret, interpret_page,
};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::object::{self, Dict, Object, Stream};
use hayro::hayro_syntax::page::{Page, Resources};
use hayro::hayro_syntax::xref::XRef;
use hayro::kurbo::{Affine, Point, Rect, Vec2};
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::annotations::{self, Annotation, Value};
use super::fonts::{Fonts, Substitute, uses_absent_pictures};
use super::recorder::{Recorder, letters_of};
use super::scene::{Colour, Glyph, Ink, Scene};

/// Interprets the pages of one document, and keeps its fonts between them.
pub(crate) struct Interpreter<'a> {
    settings: InterpreterSettings,
    fonts: Fonts,
    cache: InterpreterCache<'a>,
    render_cache: RenderCache<'a>,
    /// Set when a font or a picture fails to load.
    failed: Arc<AtomicBool>,
    redraws_fields: bool,
}

impl<'a> Interpreter<'a> {
    pub fn new(pdf: &'a Pdf, substitute: Substitute) -> Self {
        let fonts = Fonts::default();
        let failed = Arc::new(AtomicBool::new(false));
        let flag = failed.clone();
        let settings = InterpreterSettings {
            font_resolver: fonts.resolver(substitute),
            warning_sink: Arc::new(move |warning| {
                // That one is usual: a box that is not ticked often has no appearance.
                if !matches!(warning, InterpreterWarning::UnresolvedAnnotationAppearance) {
                    flag.store(true, Ordering::Relaxed);
                }
            }),
            ..InterpreterSettings::default()
        };
        let form = super::catalog(pdf).get::<Dict>("AcroForm").unwrap_or_default();
        Self {
            settings,
            fonts,
            cache: InterpreterCache::new(),
            render_cache: RenderCache::new(),
            failed,
            redraws_fields: form.get("NeedAppearances").unwrap_or(false),
        }
    }

    pub fn annotations(&self, page: &Page<'a>) -> Vec<Annotation<'a>> {
        annotations::of(page, self.redraws_fields)
    }

    /// What the page and its annotations paint.
    pub fn scene(&mut self, page: &Page<'a>, annotations: &[Annotation<'a>]) -> Scene {
        self.scene_with_layers_of(page.xref(), page, annotations)
    }

    /// The same, with the optional layers switched on and off as in the document of `layers`.
    pub fn scene_with_layers_of(
        &mut self,
        layers: &'a XRef,
        page: &Page<'a>,
        annotations: &[Annotation<'a>],
    ) -> Scene {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let settings =
            InterpreterSettings { render_content: RenderContent::PAGE, ..self.settings.clone() };
        let context = |place| Context::new(place, bounds, &self.cache, layers, settings.clone());
        let shown = as_shown(page);
        let mut recorder = Recorder::new(bounds, &mut self.fonts);
        interpret_page(page, &mut context(shown), &mut recorder);

        for annotation in annotations.iter().filter(|annotation| !annotation.is_hidden) {
            let rect = shown.transform_rect_bbox(annotation.rect);
            let first = recorder.scene.glyphs.len();
            // A tick is drawn in countless ways, and its state says the same.
            let is_tick = matches!(annotation.value, Some(Value::Tick(_))) && annotation.is_icon();
            let appearance = annotation.appearance.as_ref().filter(|_| !is_tick);
            if let Some(stream) = appearance
                && let Some(place) = placement(stream, annotation.rect)
                && let Ok(content) = stream.decoded()
            {
                let own = stream.dict().get("Resources").map(Resources::new);
                let resources = own.as_ref().unwrap_or(page.resources());
                let mut context = context(shown * place);
                recorder.push_clip_rect(&rect);
                interpret(TypedIter::new(&content), resources, &mut context, &mut recorder);
                recorder.pop_clip();
            }
            fill_in(&mut recorder.scene, first, annotation, rect, appearance.is_some());
        }

        let mut scene = recorder.scene;
        scene.lacks_font = self.failed.swap(false, Ordering::Relaxed) || uses_absent_pictures(page);
        scene.lacks_content = lacks_content(page);
        scene
    }

    /// The page on white, at `scale` pixels to the point, unless a picture on it is damaged.
    pub fn draw(&self, page: &'a Page<'a>, scale: f32) -> Option<Pixmap> {
        let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let style = RenderSettings { hinting: false, ..RenderSettings::default() };
        let image = hayro::render(page, &self.render_cache, &self.settings, &style, &size);
        (!self.failed.swap(false, Ordering::Relaxed)).then_some(image)
    }
}

/// From a page's own coordinates to those of a [`Scene`].
pub(crate) fn as_shown(page: &Page<'_>) -> Affine {
    page.initial_transform(true).to_kurbo()
}

/// Whether a part of the page's instructions is missing or cannot be unpacked.
fn lacks_content(page: &Page<'_>) -> bool {
    let is_bad = |part: &Stream<'_>| !part.raw_data().is_empty() && part.decoded().is_err();
    match page.raw().get::<Object>("Contents") {
        Some(Object::Stream(part)) => page.page_stream().is_none() && is_bad(&part),
        Some(Object::Array(parts)) => {
            let found: Vec<Stream> = parts.filter_iter().collect();
            found.len() < parts.raw_iter().count() || found.iter().any(is_bad)
        }
        _ => page.raw().get_ref("Contents").is_some(),
    }
}

/// What fits an appearance into its annotation's rectangle.
fn placement(appearance: &Stream<'_>, rect: Rect) -> Option<Affine> {
    let matrix = appearance.dict().get("Matrix").map_or(Affine::IDENTITY, Affine::new);
    let own = matrix.transform_rect_bbox(appearance.dict().get::<object::Rect>("BBox")?.to_kurbo());
    let scale = Affine::scale_non_uniform(rect.width() / own.width(), rect.height() / own.height());
    let to_corner = Affine::translate(-own.origin().to_vec2());
    let place = Affine::translate(rect.origin().to_vec2()) * scale * to_corner * matrix;
    place.is_finite().then_some(place)
}

/// Settles what an annotation says, given the glyphs from `first` on that its appearance painted.
/// Those are what a person sees. Its value is used where it says the same, since it has its
/// spaces and its order right, and where there is no appearance.
fn fill_in(scene: &mut Scene, first: usize, annotation: &Annotation, rect: Rect, is_drawn: bool) {
    let painted = &mut scene.glyphs[first..];
    for glyph in painted.iter_mut() {
        glyph.is_filled_in = true;
    }
    let Some(value) = &annotation.value else { return };
    let is_drawn = is_drawn && !(matches!(value, Value::Tick(_)) && painted.len() <= 1);
    let shown: String = painted.iter().map(|glyph| &*glyph.text).collect();
    let agrees = letters_of(&shown) == letters_of(value.text());
    let is_legible = !shown.contains(char::REPLACEMENT_CHARACTER);
    if is_drawn && is_legible && !agrees && !annotation.is_list() {
        let mut letters = [letters_of(&shown), letters_of(value.text())];
        // Right-to-left text is painted in another order than it is stored.
        letters.iter_mut().for_each(|letters| letters.sort_unstable());
        scene.has_unseen_wording |= letters[0] != letters[1] && !annotation.is_formatted();
        return;
    }
    let is_multiline = matches!(value, Value::Text { is_multiline: true, .. });
    let model = painted.iter().find(|glyph| !glyph.is_space()).cloned();
    if model.is_some() && is_legible && (is_multiline || annotation.is_formatted()) {
        return;
    }
    scene.glyphs.truncate(first);
    if value.text().trim().is_empty() {
        return;
    }
    let size = (rect.height() * 0.8).min(11.0);
    let level = if is_multiline { rect.y0 + size * 0.7 } else { rect.center().y };
    let plain = Glyph {
        text: value.text().trim().into(),
        origin: Point::new(rect.x0, level + size * 0.3),
        along: Vec2::new(1.0, 0.0),
        up: Vec2::new(0.0, -1.0),
        advance: rect.width(),
        middle: rect.width() / 2.0,
        size,
        ink: Ink::Plain(Colour::BLACK),
        is_cut_off: rect.width() < 2.0 || !scene.page.contains(rect.center()),
        layer: scene.areas.len(),
        is_filled_in: true,
    };
    scene.glyphs.push(match model {
        Some(model) if model.along.x > 0.99 => Glyph {
            ink: model.ink,
            size: size.min(model.size),
            is_cut_off: plain.is_cut_off || model.is_cut_off,
            ..plain
        },
        Some(turned) => Glyph { text: plain.text, ..turned },
        None => plain,
    });
}
