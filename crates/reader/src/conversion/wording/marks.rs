//! Punctuation and signs that can change what a number means, as in `(500)`, `10-15` and `.5`.
//!
//! Layout adds some of the same characters, as hyphens, bullets and leader dots. So a PDF must have
//! those that belong to a number in the Word file, and may have others.

use unicode_bidi::{BidiClass, bidi_class};

use crate::text::docx::PAGE_NUMBER;

const PUNCTUATION: &str = "-.,()/⁄:";
const SIGNS: &str = "±×÷≠≈‱٪¢¤֏؋৳฿៛";
/// In characters. An amount with its currency is shorter.
const LONGEST_BRACKET: usize = 40;

/// Which of a Word file's marks its PDF must have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marks {
    OfNumbers,
    /// Right-to-left text paints a mark on either side of its number, so its place says nothing.
    OnlyFirm,
}

impl Marks {
    pub(crate) fn for_texts<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let runs_leftwards = |c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL);
        let mut letters = texts.flat_map(str::chars).filter(|c| !c.is_ascii());
        if letters.any(runs_leftwards) { Self::OnlyFirm } else { Self::OfNumbers }
    }
}

pub(super) fn is_mark(c: char) -> bool {
    PUNCTUATION.contains(c) || is_sign(c)
}

/// The range is Unicode's block of currency symbols.
fn is_sign(c: char) -> bool {
    SIGNS.contains(c) || matches!(c, '\u{20a0}'..='\u{20cf}')
}

/// Whether layout never adds this mark, which is at byte `at`, so that a PDF may not either.
pub(super) fn is_firm(mark: char, text: &str, at: usize) -> bool {
    let before = text[..at].chars().next_back().unwrap_or(' ');
    let precedes_digit = text[at + mark.len_utf8()..].starts_with(char::is_numeric);
    match mark {
        '.' | ',' => precedes_digit && before.is_numeric(),
        '-' => precedes_digit && before.is_whitespace(),
        _ => super::SIGNS.contains(mark),
    }
}

/// Whether a number would read differently without this mark, which is at byte `at`.
pub(super) fn belongs_to_number(mark: char, text: &str, at: usize) -> bool {
    let before = &text[..at];
    let after = &text[at + mark.len_utf8()..];
    let is_in_amount = |c: char| c.is_numeric() || is_sign(c) || super::SIGNS.contains(c);
    match mark {
        '-' => {
            let is_bullet = before.trim_end().is_empty() && after.starts_with(char::is_whitespace);
            let next = after.trim_start();
            let next = next.strip_prefix('.').unwrap_or(next);
            let code = next.bytes().take_while(u8::is_ascii_uppercase).count();
            let amount = if code == 3 { next[code..].trim_start() } else { next };
            let leads = amount.starts_with(is_in_amount) || after.starts_with(PAGE_NUMBER);
            !is_bullet && (leads || before.ends_with(is_in_amount))
        }
        '.' | ',' => after.starts_with(char::is_numeric) && !before.ends_with(char::is_alphabetic),
        '/' | '⁄' | ':' => {
            before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
        }
        '(' => opens_number(text, at),
        ')' => {
            let mut nearby = before.char_indices().rev().take(LONGEST_BRACKET);
            let other = nearby.find(|(_, c)| matches!(c, '(' | ')'));
            other.is_some_and(|(open, c)| c == '(' && opens_number(text, open))
        }
        _ => true,
    }
}

fn opens_number(text: &str, open: usize) -> bool {
    // The reader writes these itself, round raised or lowered text.
    if text[..open].ends_with(['^', '_']) {
        return false;
    }
    let inside = text[open + 1..].chars().take(LONGEST_BRACKET);
    inside.take_while(|c| *c != ')').any(char::is_numeric)
}
