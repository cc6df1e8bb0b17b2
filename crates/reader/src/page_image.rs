//! A PDF's pages as images, for a signer to read. Runs in the child.

mod appearances;

use std::time::{Duration, Instant};

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::Pixmap;
use serde::{Deserialize, Serialize};

use crate::Unreadable;
use crate::error::broken;
use crate::pdf::fonts::Substitute;
use crate::pdf::interpreter::Interpreter;

/// Pixels on a page's shorter side: about 190 to the inch, so that small print bears enlarging.
const SHORT_SIDE: f32 = 1600.0;
const LONGEST_SIDE: f32 = 8000.0;
/// A trial is smaller, since what fails does so at any size.
const TRIAL_SCALE: f32 = 0.1;

/// The size of a page's image, in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageSize {
    /// Across.
    pub width: u16,
    /// Down.
    pub height: u16,
}

pub(crate) fn sizes(file: Vec<u8>) -> Result<Vec<PageSize>, Unreadable> {
    let size = |page: &Page<'_>| {
        let (width, height) = page.render_dimensions();
        PageSize { width: (width * scale(page)) as u16, height: (height * scale(page)) as u16 }
    };
    Ok(crate::pdf::open(file)?.pages().iter().map(size).collect())
}

/// Tries the pages starting at `from` for about `time`, and gives the next one if any are left.
pub(crate) fn check(file: Vec<u8>, from: u32, time: Duration) -> Result<Option<u32>, Unreadable> {
    let pdf = open(file, |number| number >= from)?;
    let started = Instant::now();
    let mut painter = Painter::new(&pdf);
    for (number, page) in (1..).zip(pdf.pages().iter()).skip_while(|(number, _)| *number < from) {
        if number > from && started.elapsed() > time {
            return Ok(Some(number));
        }
        let trial = painter.draw(page, scale(page) * TRIAL_SCALE);
        trial.ok_or(Unreadable::Undrawable { page: number })?;
    }
    Ok(None)
}

pub(crate) fn png(file: Vec<u8>, number: u32) -> Result<Vec<u8>, Unreadable> {
    let pdf = open(file, |other| other == number)?;
    let page = number.checked_sub(1).and_then(|index| pdf.pages().get(index as usize));
    let image = page.and_then(|page| Painter::new(&pdf).draw(page, scale(page)));
    encode(image.ok_or(Unreadable::Undrawable { page: number })?).map_err(broken)
}

fn open(file: Vec<u8>, is_wanted: impl Fn(u32) -> bool) -> Result<Pdf, Unreadable> {
    let pdf = crate::pdf::open(file)?;
    if crate::pdf::is_dynamic_form(&pdf) {
        return Err(Unreadable::Undrawable { page: 1 });
    }
    match appearances::complete(&pdf, is_wanted)? {
        Some(completed) => crate::pdf::open(completed),
        None => Ok(pdf),
    }
}

fn scale(page: &Page<'_>) -> f32 {
    let (width, height) = page.render_dimensions();
    (SHORT_SIDE / width.min(height)).min(LONGEST_SIDE / width.max(height))
}

/// Draws each page with the first substitute font that has all of its letters.
struct Painter<'a>([Interpreter<'a>; 3]);

impl<'a> Painter<'a> {
    fn new(pdf: &'a Pdf) -> Self {
        let substitutes = [Substitute::Standard, Substitute::DejaVu, Substitute::EastAsian];
        Self(substitutes.map(|substitute| Interpreter::new(pdf, substitute)))
    }

    fn draw(&mut self, page: &'a Page<'a>, scale: f32) -> Option<Pixmap> {
        let (width, height) = page.render_dimensions();
        if width.min(height) * scale < 1.0 {
            return None;
        }
        for interpreter in &mut self.0 {
            let annotations = interpreter.annotations(page);
            let scene = interpreter.scene(page, &annotations);
            if scene.lacks_content || scene.lacks_font {
                return None;
            }
            if !scene.lacks_glyphs {
                return interpreter.draw(page, scale);
            }
        }
        None
    }
}

pub(crate) fn encode(image: Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width().into(), image.height().into());
    // The page is opaque, so premultiplied colours are the plain ones.

    let is_grey = image.data().iter().all(|pixel| pixel.r == pixel.g && pixel.g == pixel.b);
    let samples = if is_grey {
        encoder.set_color(png::ColorType::Grayscale);
        image.data().iter().map(|pixel| pixel.r).collect()
    } else {
        encoder.set_color(png::ColorType::Rgba);
        image.data_as_u8_slice().to_vec()
    };
    // Print repeats its letters exactly, which a filter would only blur.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    writer.finish()?;
    Ok(file)
}
