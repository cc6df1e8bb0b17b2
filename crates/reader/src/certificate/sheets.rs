//! Lays headings and labelled rows out on as many A4 pages as they need.

use crate::typeset::{fonts::Fonts, shape, wrap};

pub(super) const WIDTH: f32 = 595.0;
pub(super) const HEIGHT: f32 = 842.0;
const MARGIN: f32 = 48.0;
/// Leaves room on the left for a time, and on the right for a SHA-256 in one piece.
const VALUES_FROM: f32 = 174.0;
const TEXT_SIZE: f32 = 9.0;
const LINE: f32 = 15.0;
const BLACK: f32 = 0.0;
const GREY: f32 = 0.35;

pub(super) struct Sheets {
    fonts: Fonts,
    full: Vec<String>,
    current: String,
    /// The baseline of the last line drawn.
    y: f32,
}

impl Sheets {
    pub(super) fn new() -> Self {
        Self { fonts: Fonts::new(), full: Vec::new(), current: String::new(), y: HEIGHT - MARGIN }
    }

    pub(super) fn heading(&mut self, text: &str, size: f32) {
        self.keep_together(7);
        self.y -= LINE + size;
        self.draw(MARGIN, text, size, BLACK);
        self.gap();
        self.current +=
            &format!("0.7 G 0.5 w {MARGIN} {y} m {} {y} l S\n", WIDTH - MARGIN, y = self.y);
    }

    pub(super) fn row(&mut self, label: &str, value: &str) {
        let lines = wrap(&mut self.fonts, value, TEXT_SIZE, WIDTH - MARGIN - VALUES_FROM);
        for (index, line) in lines.iter().enumerate() {
            self.keep_together(1);
            self.y -= LINE;
            if index == 0 {
                self.draw(MARGIN, label, TEXT_SIZE, GREY);
            }
            self.draw(VALUES_FROM, line.trim_end(), TEXT_SIZE, BLACK);
        }
    }

    pub(super) fn gap(&mut self) {
        self.y -= LINE / 2.0;
    }

    /// Starts a new page unless this one has room for `lines` more.
    pub(super) fn keep_together(&mut self, lines: u8) {
        if self.y - f32::from(lines) * LINE < MARGIN + LINE {
            self.full.push(std::mem::take(&mut self.current));
            self.y = HEIGHT - MARGIN;
        }
    }

    /// The content stream of each page, numbered so that a missing one shows.
    pub(super) fn finish(mut self) -> (Vec<String>, Fonts) {
        let mut pages = std::mem::take(&mut self.full);
        pages.push(std::mem::take(&mut self.current));
        let count = pages.len();
        self.y = MARGIN - LINE;
        for (number, page) in (1..).zip(&mut pages) {
            self.draw(MARGIN, &format!("Certificate page {number} of {count}"), TEXT_SIZE, GREY);
            *page += &std::mem::take(&mut self.current);
        }
        (pages, self.fonts)
    }

    fn draw(&mut self, x: f32, text: &str, size: f32, grey: f32) {
        let operators = shape::line(&mut self.fonts, text, size).operators;
        self.current += &format!("BT {grey} g {x} {} Td\n{operators}ET\n", self.y);
    }
}
