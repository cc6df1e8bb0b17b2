//! Joins letters that were painted one after another and touch.

use std::rc::Rc;

use unicode_normalization::char::is_combining_mark;

use super::frame::{Frame, Letter, Stroke};
use super::grids::Grid;

/// The narrowest gap that is a space, as a part of the font size.
pub(super) const SPACE: f64 = 0.14;

#[derive(Clone)]
pub(super) struct Word {
    /// From left to right, whichever way the script runs.
    pub letters: Vec<Rc<str>>,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Whether a space was painted right after it.
    pub ends_in_space: bool,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Printed,
    /// The underscores that a value is written on.
    Blank,
    FilledIn,
    /// A whole ruled table, already written out.
    Table,
}

impl Word {
    pub fn text(&self) -> String {
        self.letters.concat()
    }

    pub fn middle(&self) -> f64 {
        self.left.midpoint(self.right)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    fn continues_with(&self, letter: &Letter, grids: &[Grid]) -> bool {
        let gap = (letter.left - self.right) / self.size;
        !self.ends_in_space
            && (-0.4..SPACE).contains(&gap)
            && (letter.baseline - self.baseline).abs() < 0.12 * self.size
            && (letter.size - self.size).abs() < 0.12 * self.size
            && kind_of(letter) == self.kind
// A field's whole value is one letter, and the next field may start where it ends.
&& !(letter.is_filled_in && (letter.text.chars().count() > 1 || letter.right - letter.left > 1.1 * letter.size))
            && (gap < 0.015 || !grids.iter().any(|grid| grid.divides(self, letter.left)))
    }
}

pub(super) fn of(frame: Frame, grids: &[Grid]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for letter in with_accents_attached(frame.letters) {
        match words.last_mut() {
            Some(word) if letter.is_space => {
                let is_next = (letter.left - word.right).abs() < 0.5 * word.size;
                word.ends_in_space |= is_next && letter.right > letter.left;
            }
            None if letter.is_space => {}
            Some(word) if word.continues_with(&letter, grids) => {
                word.right = word.right.max(letter.right);
                word.letters.push(letter.text);
            }
            _ => words.push(Word {
                left: letter.left,
                right: letter.right,
                baseline: letter.baseline,
                size: letter.size,
                ends_in_space: false,
                kind: kind_of(&letter),
                letters: vec![letter.text],
            }),
        }
    }
    let mut words = without_struck(words);
    join_fractions(&mut words, &frame.level);
    words
}

/// Gives the room of each word that was struck out whole to the word before it.
fn without_struck(words: Vec<Word>) -> Vec<Word> {
    let mut kept: Vec<Word> = Vec::with_capacity(words.len());
    for mut word in words {
        word.letters.retain(|letter| !letter.is_empty());
        if !word.letters.is_empty() {
            kept.push(word);
        } else if let Some(before) = kept.last_mut()
            && (word.baseline - before.baseline).abs() < 0.5 * word.size
            && (-0.4..1.0).contains(&((word.left - before.right) / word.size))
        {
            before.ends_in_space |=
                word.ends_in_space || word.left - before.right >= SPACE * word.size;
            before.right = word.right;
        }
    }
    kept
}

fn kind_of(letter: &Letter) -> Kind {
    match &*letter.text {
        _ if letter.is_filled_in => Kind::FilledIn,
        "_" => Kind::Blank,
        _ => Kind::Printed,
    }
}

/// An accent may be a glyph of its own, painted before or after the letter that it is on.
fn with_accents_attached(mut letters: Vec<Letter>) -> Vec<Letter> {
    let accents: Vec<_> = letters.iter().map(as_accent).collect();
    let mut is_attached = vec![false; letters.len()];
    for (at, accent) in accents.iter().enumerate() {
        let Some(accent) = accent else { continue };
        let is_base = |other: &usize| accents[*other].is_none();
        let before = (at.saturating_sub(4)..at).rev().find(is_base);
        let after = (at + 1..letters.len().min(at + 5)).find(is_base);
        let own = &letters[at];
        let is_near = |other: &usize| {
            let other = &letters[*other];
            !other.is_space && (other.baseline - own.baseline).abs() < 0.7 * own.size
        };
        let is_under =
            |other: &usize| (letters[*other].left..letters[*other].right).contains(&own.middle);
        let under = before.into_iter().chain(after).filter(is_near).find(is_under);
        let takes_no_room = own.right - own.left < 0.05 * own.size;
        if let Some(base) = under.or(before.filter(is_near).filter(|_| takes_no_room)) {
            // An accented i is built on the dotless one.
            let plain = letters[base].text.replace('ı', "i");
            letters[base].text = format!("{plain}{accent}").into();
            is_attached[at] = true;
        }
    }
    let mut is_attached = is_attached.into_iter();
    letters.retain(|_| is_attached.next() == Some(false));
    letters
}

fn as_accent(letter: &Letter) -> Option<Rc<str>> {
    let combining = match &*letter.text {
        "`" => "\u{300}",
        text if text.is_ascii() => return None,
        "´" => "\u{301}",
        "ˆ" => "\u{302}",
        "˜" => "\u{303}",
        "¯" | "ˉ" => "\u{304}",
        "˘" => "\u{306}",
        "˙" => "\u{307}",
        "¨" => "\u{308}",
        "˚" => "\u{30a}",
        "˝" => "\u{30b}",
        "ˇ" => "\u{30c}",
        "¸" => "\u{327}",
        "˛" => "\u{328}",
        text if text.chars().all(is_combining_mark) => text,
        _ => return None,
    };
    Some(combining.into())
}

/// Makes "1/12" of a 1 above a 12 with a bar between them, in a line of other words.
fn join_fractions(words: &mut Vec<Word>, rules: &[Stroke]) {
    let mut at = 0;
    while let Some([above, below]) = words.get(at..at + 2) {
        let drop = (below.baseline - above.baseline) / above.size;
        let is_stacked = (0.7..2.0).contains(&drop)
            && (above.middle() - below.middle()).abs() < 0.3 * above.size;
        let left = above.left.min(below.left);
        let right = above.right.max(below.right);
        let is_bar = |rule: &Stroke| {
            (above.baseline..below.baseline - 0.5 * below.size).contains(&rule.at)
                && (rule.from - left).abs() + (rule.to - right).abs() < above.size
        };
        let is_beside = |word: &&Word| {
            let slack = 0.2 * above.size;
            (above.baseline + slack..below.baseline - slack).contains(&word.baseline)
        };
        if is_stacked
            && rules.iter().any(is_bar)
            && let Some(line) =
                words[..at].last().into_iter().chain(words.get(at + 2)).find(is_beside)
        {
            let text = format!("{}/{}", above.text(), below.text());
            // Kept clear of a whole number before it, or 1½ would read as 11/2.
            let left = left + 0.3 * line.size;
            words[at] = Word { letters: vec![text.into()], left, right, ..line.clone() };
            words[at].ends_in_space = words.remove(at + 1).ends_in_space;
        }
        at += 1;
    }
}
