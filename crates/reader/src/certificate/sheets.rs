//! Lays headings and labelled rows out on as many A4 pages as they need.

use unicode_normalization::UnicodeNormalization;

use super::{fonts::Fonts, shape};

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
        for (index, line) in self.wrap(value).iter().enumerate() {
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

    fn wrap(&mut self, text: &str) -> Vec<String> {
        // A line break in a name must not start what looks like another row, nor an override
        // reverse the rest of the line.
        let is_gap = |c: char| c.is_whitespace() || c.is_control();
        let is_override = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let text: String = text.nfc().filter(|c| !is_override(c)).collect();
        let room = WIDTH - MARGIN - VALUES_FROM;
        let mut width = |text: &str| shape::line(&mut self.fonts, text, TEXT_SIZE).width;
        let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
        for word in text.split(is_gap).filter(|word| !word.is_empty()) {
            let fits = word.len() < 1000 && width(word) <= room;
            let parts = if fits { vec![word] } else { shape::letters(word).collect() };
            for part in parts {
                let needs = width(part);
                if used + needs > room {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line += part;
                used += needs;
            }
            line.push(' ');
            used += width(" ");
        }
        lines.push(line);
        lines
    }
}
