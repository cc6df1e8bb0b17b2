//! A PDF's text in the order that it is painted, which for a word processor's PDF is the order of
//! its paragraphs and cells, whatever their places on the page.

use std::rc::Rc;

use super::frame::{self, Letter};
use super::visibility::Eye;
use super::{Findings, direction, struck};
use crate::Unreadable;
use crate::pdf::fonts::Substitute;
use crate::pdf::interpreter::Interpreter;

/// As parts of the letters' size. A raised note mark is on its line, and the next cell is not.
const LINE_STEP: f64 = 0.6;
const CELL_GAP: f64 = 0.5;
const WORD_GAP: f64 = 0.2;

/// What a person sees on each page, as stretches of text that are each a line or a part of one.
pub(crate) fn by_page(file: Vec<u8>) -> Result<Vec<Vec<String>>, Unreadable> {
    let pdf = crate::pdf::open(file)?;
    let mut interpreter = Interpreter::new(&pdf, Substitute::Standard);
    let mut eye = Eye::new();
    let mut pages = Vec::new();
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let mut findings = Findings { page: number, warnings: Vec::new(), notes: Vec::new() };
        let annotations = interpreter.annotations(page);
        let mut scene = interpreter.scene(page, &annotations);
        eye.keep_what_is_seen(&mut scene, |scale| interpreter.draw(page, scale), &mut findings);
        let mut stretches = Vec::new();
        for mut frame in frame::split(scene.glyphs, &scene.rules) {
            struck::remove(&mut frame);
            stretches.extend(frame.letters.chunk_by(runs_on).map(text_of));
        }
        pages.push(stretches);
    }
    Ok(pages)
}

fn runs_on(letter: &Letter, next: &Letter) -> bool {
    let size = letter.size.max(next.size);
    (next.baseline - letter.baseline).abs() < LINE_STEP * size
        && (next.left - letter.right).abs() < CELL_GAP * size
}

fn text_of(letters: &[Letter]) -> String {
    let mut texts = Vec::<Rc<str>>::new();
    let mut end = f64::INFINITY;
    for letter in letters {
        if letter.left - end > WORD_GAP * letter.size {
            texts.push(" ".into());
        }
        texts.push(letter.text.clone());
        end = letter.right;
    }
    direction::text_of(&texts)
}
