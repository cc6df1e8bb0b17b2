//! Where the spaces are between neighbouring words, and which words are raised or lowered.

use std::rc::Rc;

use super::direction;
use super::lines::Line;
use super::words::{Kind, SPACE, Word};
use crate::text::symbols::{subscript, superscript};

/// Neighbouring words of a line, with their spaces and in the order that they are read.
pub(super) fn phrase(words: &[Word], line: &Line) -> String {
    let narrowest = letter_spacing(words) + SPACE;
    let space: Rc<str> = " ".into();
    let mut letters = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let before = words[..at].last();
        if before.is_some_and(|before| is_spaced(before, word, narrowest)) {
            letters.push(space.clone());
        }
        let is_off_line = (line.baseline - word.baseline).abs() > 0.1 * line.size;
        match before.or(words.get(1)).filter(|_| is_off_line).and_then(|it| shifted(word, it)) {
            Some(text) => letters.push(text.into()),
            None => letters.extend_from_slice(&word.letters),
        }
    }
    direction::text_of(&letters)
}

fn is_spaced(before: &Word, word: &Word, narrowest: f64) -> bool {
    let gap = (word.left - before.right) / before.size.max(word.size);
    if before.kind == Kind::FilledIn || word.kind == Kind::FilledIn {
        return !word.letters[0].starts_with(['.', ',', ';', ':', ')']) || word.kind == before.kind;
    }
    // Chinese and Japanese have no spaces, and are justified by spreading the characters.
    let is_wide = |it: &Rc<str>| {
        it.starts_with(|c| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ff60}'))
    };
    let is_spread = before.letters.last().is_some_and(is_wide) && is_wide(&word.letters[0]);
    before.ends_in_space || gap < -0.4 || gap >= if is_spread { 0.6 } else { narrowest }
}

/// The gap after every letter of a heading that is set wide, or else 0.
fn letter_spacing(words: &[Word]) -> f64 {
    let is_letter =
        |word: &Word| matches!(&word.letters[..], [it] if it.contains(char::is_alphabetic));
    let mut gaps: Vec<_> = words
        .windows(2)
        .filter(|pair| is_letter(&pair[0]) && is_letter(&pair[1]) && !pair[0].ends_in_space)
        .map(|pair| (pair[1].left - pair[0].right) / pair[0].size)
        .filter(|gap| (SPACE..0.7).contains(gap))
        .collect();
    if gaps.len() < 3 || gaps.len() * 2 < words.len() {
        return 0.0;
    }
    gaps.sort_by(f64::total_cmp);
    gaps[gaps.len() / 2]
}

/// The word in raised or lowered characters, if that is how it stands to its neighbour.
fn shifted(word: &Word, neighbour: &Word) -> Option<String> {
    let gap = (word.left - neighbour.right).max(neighbour.left - word.right) / neighbour.size;
    let rise = (neighbour.baseline - word.baseline) / neighbour.size;
    let is_smaller = word.size < 0.88 * neighbour.size;
    if word.kind != Kind::Printed || neighbour.kind != Kind::Printed || gap > 1.0 {
        return None;
    }
    let text = word.text();
    if rise > 0.18 && is_smaller || rise > 0.25 && gap < SPACE && word.size <= neighbour.size {
        return Some(superscript(&text));
    }
    (rise < -0.1 && is_smaller).then(|| subscript(&text))
}
