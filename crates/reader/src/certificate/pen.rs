//! Writes a page's drawing instructions. Positions are in points, and `y` grows upwards.

use hayro::kurbo::{Affine, Point, Rect};

use crate::typeset::fonts::Fonts;
use crate::typeset::shape::{self, Shaped};
use crate::typeset::wrap;

/// Red, green and blue.
pub(super) type Rgb = [f32; 3];

pub(super) const BLACK: Rgb = [0.09, 0.13, 0.12];
pub(super) const GREY: Rgb = [0.36, 0.39, 0.38];
pub(super) const BLUE: Rgb = [0.07, 0.16, 0.45];

pub(super) struct Pen {
    pub(super) fonts: Fonts,
    content: String,
}

impl Pen {
    pub(super) fn new() -> Self {
        Self { fonts: Fonts::new(), content: String::new() }
    }

    /// What has been drawn since the last time.
    pub(super) fn take(&mut self) -> String {
        std::mem::take(&mut self.content)
    }

    /// Draws in other coordinates, which `frame` turns into the page's.
    pub(super) fn within(&mut self, frame: Affine, draw: impl FnOnce(&mut Self)) {
        let [a, b, c, d, e, f] = frame.as_coeffs();
        self.content += &format!("q {a:.5} {b:.5} {c:.5} {d:.5} {e:.3} {f:.3} cm\n");
        draw(self);
        self.content += "Q\n";
    }

    pub(super) fn fill(&mut self, rect: Rect, [red, green, blue]: Rgb) {
        let Rect { x0, y0, .. } = rect;
        let size = format!("{:.3} {:.3}", rect.width(), rect.height());
        self.content += &format!("{red:.4} {green:.4} {blue:.4} rg {x0:.3} {y0:.3} {size} re f\n");
    }

    /// One line of text, made smaller if it is wider than `room`.
    pub(super) fn text(&mut self, text: &str, at: Point, size: f64, room: f64, colour: Rgb) {
        let text = self.one_line(text);
        let shaped = shape::line(&mut self.fonts, &text, size as f32);
        self.show(&shaped, at, room, colour);
    }

    /// A name as a signature, as large as fits in `room`.
    pub(super) fn signature(&mut self, name: &str, room: Rect) {
        let name = self.one_line(name);
        // The loops of the script reach 0.28 of its size below the line, and 0.92 above.
        let size = room.height() / 1.2;
        let shaped = shape::handwritten(&mut self.fonts, &name, size as f32);
        self.show(&shaped, Point::new(room.x0, room.y0 + 0.28 * size), room.width(), BLUE);
    }

    fn one_line(&mut self, text: &str) -> String {
        wrap(&mut self.fonts, text, 1.0, f32::MAX).concat().trim_end().to_owned()
    }

    fn show(&mut self, shaped: &Shaped, at: Point, room: f64, [red, green, blue]: Rgb) {
        let scale = (room / f64::from(shaped.width)).clamp(0.001, 1.0);
        let matrix = format!("{scale:.4} 0 0 {scale:.4} {:.3} {:.3}", at.x, at.y);
        self.content += &format!("BT {red} {green} {blue} rg {matrix} Tm\n");
        self.content += &shaped.operators;
        self.content += "ET\n";
    }
}
