//! A PDF may leave it to the viewer to draw its form values and its markup. The rasteriser draws only
//! what a file spells out, so the rest is spelled out here, in a copy that is never kept.

use std::fmt::Write;

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::Dict;
use hayro::hayro_syntax::page::{Page, Rotation};
use hayro::kurbo::{Affine, Ellipse, PathEl, Point, Rect, Shape};
use lopdf::{Document, Object, ObjectId, Stream, dictionary};

use crate::Unreadable;
use crate::error::broken;
use crate::pdf::annotations::{Annotation, Value};
use crate::pdf::fonts::Substitute;
use crate::pdf::interpreter::Interpreter;
use crate::typeset::{fonts::Fonts, shape, wrap};

const LARGEST_TEXT: f32 = 11.0;
const SMALLEST_TEXT: f32 = 3.0;
const LEADING: f32 = 1.15;
const PADDING: f32 = 2.0;

struct Appearance {
    page: ObjectId,
    index: usize,
    rect: Rect,
    content: String,
}

/// The file with an appearance for every annotation on the wanted pages, if any lacked one.
pub(super) fn complete(
    pdf: &Pdf,
    is_wanted: impl Fn(u32) -> bool,
) -> Result<Option<Vec<u8>>, Unreadable> {
    let interpreter = Interpreter::new(pdf, Substitute::Standard);
    let mut fonts = Fonts::new();
    let mut appearances = Vec::new();
    for (number, page) in (1..).zip(pdf.pages().iter()).filter(|(number, _)| is_wanted(*number)) {
        for annotation in interpreter.annotations(page) {
            if annotation.is_hidden || annotation.appearance.is_some() {
                continue;
            }
            let Some(content) = draw(&annotation, page, &mut fonts) else { continue };
            let id = page.raw().obj_id().ok_or(Unreadable::Undrawable { page: number })?;
            let page = (id.obj_number, id.gen_number as u16);
            let rect = annotation.stretches().into_iter().fold(annotation.rect, |a, b| a.union(b));
            let rect = rect.inflate(1.0, 1.0);
            appearances.push(Appearance { page, index: annotation.index, rect, content });
        }
    }
    if appearances.is_empty() {
        return Ok(None);
    }
    with_appearances(pdf.data().as_ref(), appearances, &fonts).map(Some).map_err(broken)
}

fn with_appearances(
    file: &[u8],
    appearances: Vec<Appearance>,
    fonts: &Fonts,
) -> lopdf::Result<Vec<u8>> {
    let mut document = Document::load_mem(file)?;
    let fonts = fonts.embed(&mut document);
    let resources = document.add_object(dictionary! {
        "Font" => fonts,
        "ExtGState" => dictionary! { "Marker" => dictionary! { "BM" => "Multiply" } },
    });
    for on_page in appearances.chunk_by(|a, b| a.page == b.page) {
        let page = on_page[0].page;
        let list = document.get_dictionary(page)?.get_deref(b"Annots", &document)?;
        let mut list = list.as_array()?.clone();
        for Appearance { index, rect, content, .. } in on_page {
            let rect = [rect.x0, rect.y0, rect.x1, rect.y1].map(Object::from).to_vec();
            let form = dictionary! {
                "Subtype" => "Form", "BBox" => rect.clone(), "Resources" => resources,
            };
            let form = document.add_object(Stream::new(form, content.clone().into_bytes()));
            if let Some(annotation) = list.get_mut(*index) {
                *annotation = Object::Dictionary(dictionary! {
                    "Subtype" => "Stamp", "Rect" => rect, "AP" => dictionary! { "N" => form },
                });
            }
        }
        document.get_dictionary_mut(page)?.set("Annots", list);
    }
    let mut completed = Vec::new();
    document.save_to(&mut completed)?;
    Ok(completed)
}

/// The instructions that draw an annotation on its page, unless it shows nothing.
fn draw(annotation: &Annotation<'_>, page: &Page<'_>, fonts: &mut Fonts) -> Option<String> {
    let rect = annotation.rect;
    let colour = |usual: &str| rgb(&annotation.numbers("C")).unwrap_or(usual.to_owned());
    let pen = format!("{} RG 1 w\n", colour("0.8 0 0"));
    let across = |height: f64| -> String {
        let line = |stretch: Rect| {
            // Text that reads level on a turned page runs up or down the page's own coordinates.
            let ends = if is_sideways(page) {
                let x = stretch.x1 - stretch.width() * height;
                [x, stretch.y0, x, stretch.y1]
            } else {
                let y = stretch.y0 + stretch.height() * height;
                [stretch.x0, y, stretch.x1, y]
            };
            polyline(&ends) + "S\n"
        };
        annotation.stretches().into_iter().map(line).collect()
    };
    let boxes = || annotation.stretches().iter().map(path).collect::<String>();
    let inside = rgb(&annotation.numbers("IC"));
    let paint = inside.map_or("S\n".to_owned(), |colour| format!("{colour} rg B\n"));
    Some(match annotation.subtype.as_str() {
        "Widget" | "FreeText" => field(annotation, page, fonts)?,
        "Highlight" => format!("/Marker gs {} rg {}f\n", colour("1 1 0"), boxes()),
        "StrikeOut" => pen + &across(0.45),
        "Underline" | "Squiggly" => pen + &across(0.08),
        "Redact" => pen + &boxes() + "S\n",
        "Square" => pen + &path(&rect) + &paint,
        "Circle" => pen + &path(&Ellipse::from_rect(rect)) + &paint,
        "Line" => pen + &polyline(&annotation.numbers("L")) + "S\n",
        "PolyLine" => pen + &polyline(&annotation.numbers("Vertices")) + "S\n",
        "Polygon" => pen + &polyline(&annotation.numbers("Vertices")) + "h " + &paint,
        "Ink" => {
            let strokes: Vec<Vec<f64>> = annotation.entries.get("InkList")?;
            pen + &strokes.iter().map(|stroke| polyline(stroke)).collect::<String>() + "S\n"
        }
        "Caret" => {
            pen + &polyline(&[rect.x0, rect.y0, rect.center().x, rect.y1, rect.x1, rect.y0]) + "S\n"
        }
        "Stamp" => {
            let name = annotation.entries.get::<hayro::hayro_syntax::object::Name>("Name");
            let label = name.as_ref().map_or("Draft", |name| name.as_str());
            pen + &path(&rect) + "S\n" + &text(label, false, rect, page, fonts)
        }
        // A reply has no icon of its own.
        "Text" | "FileAttachment" if !annotation.entries.contains_key("IRT") => {
            let icon = Rect::new(rect.x0, rect.y1 - 14.0, rect.x0 + 14.0, rect.y1).intersect(rect);
            format!("/Marker gs 0.4 G {} rg {}B\n", colour("1 0.9 0.3"), path(&icon))
        }
        _ => return None,
    })
}

fn field(annotation: &Annotation<'_>, page: &Page<'_>, fonts: &mut Fonts) -> Option<String> {
    let rect = annotation.rect;
    let style = annotation.entries.get::<Dict>("MK").unwrap_or_default();
    let border = rgb(&style.get::<Vec<f64>>("BC").unwrap_or_default());
    let frame = |colour: &str| format!("{colour} RG 0.7 w {}S\n", path(&rect));
    let Some(value) = &annotation.value else { return border.as_deref().map(frame) };
    Some(match value {
        Value::Tick(false) => frame(border.as_deref().unwrap_or("0 0 0")),
        Value::Tick(true) => {
            let Rect { x0, y0, x1, y1 } = rect.inset(-0.2 * rect.size().min_side());
            let cross = polyline(&[x0, y0, x1, y1]) + &polyline(&[x0, y1, x1, y0]);
            frame(border.as_deref().unwrap_or("0 0 0")) + "0 G 1.2 w " + &cross + "S\n"
        }
        Value::Text { text: value, is_multiline } => {
            let frame = border.as_deref().map(frame).unwrap_or_default();
            frame + &text(value, *is_multiline, rect, page, fonts)
        }
    })
}

/// Text in a box, upright as the page is shown, and made smaller until all of it fits.
fn text(text: &str, is_multiline: bool, rect: Rect, page: &Page<'_>, fonts: &mut Fonts) -> String {
    let quarters = match page.rotation() {
        Rotation::None => 0.0,
        Rotation::Horizontal => 1.0,
        Rotation::Flipped => 2.0,
        Rotation::FlippedHorizontal => 3.0,
    };
    let turn = Affine::rotate_about(quarters * std::f64::consts::FRAC_PI_2, rect.center());
    let rect = turn.transform_rect_bbox(rect);
    let room = (rect.width() as f32 - 2.0 * PADDING).max(1.0);
    let height = rect.height() as f32;
    let mut size = LARGEST_TEXT.min(height / LEADING).max(SMALLEST_TEXT);
    let lines = loop {
        let lines: Vec<_> = text.lines().flat_map(|line| wrap(fonts, line, size, room)).collect();
        if lines.len() as f32 * size * LEADING <= height + 0.1 || size <= SMALLEST_TEXT {
            break lines;
        }
        size *= 0.9;
    };
    let spare = if is_multiline { 0.0 } else { height - lines.len() as f32 * size * LEADING };
    let x = rect.x0 as f32 + PADDING;
    let mut y = rect.y1 as f32 - spare.max(0.0) / 2.0 - size * 0.92;
    let [a, b, c, d, e, f] = turn.as_coeffs();
    let mut content = format!("{a:.3} {b:.3} {c:.3} {d:.3} {e:.3} {f:.3} cm 0 g\n");
    for line in lines {
        let operators = shape::line(fonts, line.trim_end(), size).operators;
        let _ = write!(content, "BT {x} {y} Td\n{operators}ET\n");
        y -= size * LEADING;
    }
    content
}

fn is_sideways(page: &Page<'_>) -> bool {
    matches!(page.rotation(), Rotation::Horizontal | Rotation::FlippedHorizontal)
}

/// The operands for a colour that is given as grey, RGB or CMYK.
fn rgb(colour: &[f64]) -> Option<String> {
    let [red, green, blue] = match *colour {
        [grey] => [grey; 3],
        [red, green, blue] => [red, green, blue],
        [cyan, magenta, yellow, black] => {
            [cyan, magenta, yellow].map(|it| (1.0 - it) * (1.0 - black))
        }
        _ => return None,
    };
    Some(format!("{red} {green} {blue}"))
}

fn polyline(coordinates: &[f64]) -> String {
    let points = coordinates.as_chunks().0.iter().enumerate();
    points.map(|(at, [x, y])| format!("{x} {y} {} ", if at == 0 { 'm' } else { 'l' })).collect()
}

fn path(shape: &impl Shape) -> String {
    let at = |point: Point| format!("{} {}", point.x, point.y);
    let operator = |element| match element {
        PathEl::MoveTo(to) => format!("{} m ", at(to)),
        PathEl::LineTo(to) | PathEl::QuadTo(_, to) => format!("{} l ", at(to)),
        PathEl::CurveTo(first, second, to) => format!("{} {} {} c ", at(first), at(second), at(to)),
        PathEl::ClosePath => "h ".to_owned(),
    };
    shape.path_elements(0.1).map(operator).collect()
}
