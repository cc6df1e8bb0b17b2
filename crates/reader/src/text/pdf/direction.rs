//! Arabic and Hebrew are painted from left to right like any other text, and read the other way.

use std::rc::Rc;

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The text of letters that stand in this order from left to right.
pub(super) fn text_of(letters: &[Rc<str>]) -> String {
    let painted = letters.concat();
    if painted.is_ascii() || !painted.contains(runs_leftwards) {
        return painted;
    }
    // Laying text out is nearly its own inverse. One character stands for each letter, so that a
    // ligature, or a letter with its marks, is moved whole.
    let stand_in = |letter: &Rc<str>| letter.chars().find(|&c| !is_combining_mark(c));
    let stand_ins: String = letters.iter().map(|it| stand_in(it).unwrap_or('\u{300}')).collect();
    let base = if is_right_to_left(&painted) { Level::rtl() } else { Level::ltr() };
    let info = ParagraphBidiInfo::new(&stand_ins, Some(base));
    let levels = info.reordered_levels_per_char(0..stand_ins.len());
    let order = ParagraphBidiInfo::reorder_visual(&levels);

    // Some files name a bracket by its shape, and others by what it does.
    let mut leftwards = order.iter().filter(|&&at| levels[at].is_rtl());
    let first_bracket = leftwards.find_map(|&at| mirrored(&letters[at]));
    let names_shapes = first_bracket.is_some_and(|other| "([{".contains(other));
    let mut text = String::new();
    for at in order {
        match mirrored(&letters[at]) {
            Some(other) if names_shapes && levels[at].is_rtl() => text.push(other),
            _ => text += &as_typed(&letters[at]),
        }
    }
    text
}

/// The parts of a line, given from left to right, in the order that they are read.
pub(super) fn in_order(mut parts: Vec<String>) -> Vec<String> {
    if parts.len() > 1 && is_right_to_left(&parts.concat()) {
        parts.reverse();
    }
    parts
}

pub(super) fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && text.matches(runs_leftwards).count() > text.matches(runs_rightwards).count()
}

fn runs_leftwards(c: char) -> bool {
    c >= '\u{590}' && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

fn runs_rightwards(c: char) -> bool {
    c.is_alphabetic() && bidi_class(c) == BidiClass::L
}

fn mirrored(letter: &str) -> Option<char> {
    let at = ["(", ")", "[", "]", "{", "}"].iter().position(|bracket| *bracket == letter)?;
    ")(][}{".chars().nth(at)
}

/// One glyph's characters as a person would type them.
fn as_typed(letter: &str) -> String {
    let is_joined_form = |c| matches!(c, '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    if letter.contains(is_joined_form) {
        return letter.nfkc().collect();
    }
    // Some programs store these backwards: no glyph starts with a mark, or joins alef to a lam after it.
    let chars: Vec<char> = letter.chars().collect();
    match chars[..] {
        ['ا' | 'أ' | 'إ' | 'آ', 'ل'] => chars.iter().rev().collect(),
        [first, .., last] if is_combining_mark(first) && runs_leftwards(last) => {
            chars.iter().rev().collect()
        }
        _ => letter.to_owned(),
    }
}
