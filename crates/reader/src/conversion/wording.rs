//! The characters of a text that are compared: letters, digits, check boxes, and the signs that
//! make an amount.
//!
//! Spaces, hyphens, bullets, leader dots and letter case are left out, since layout changes them.

use unicode_normalization::UnicodeNormalization;

use super::boxes;
use crate::text::docx::PAGE_NUMBER;
use crate::text::symbols::SymbolFont;

const SIGNS: &str = "%‰$€£¥₹&+=<>≤≥";
const WORDS_QUOTED: usize = 8;
const CHARACTERS_QUOTED: usize = 120;

#[derive(PartialEq)]
pub(super) struct Wording {
    text: String,
    /// Each with its byte in `text`.
    signs: Vec<(char, usize)>,
}

impl Wording {
    pub(super) fn of(text: &str) -> Self {
        let text = text.nfkc().collect::<String>().replace('−', "-");
        let mut signs = Vec::new();
        for (at, c) in text.char_indices() {
            let before = text[..at].chars().next_back().unwrap_or(' ');
            let precedes_digit = text[at + c.len_utf8()..].starts_with(char::is_numeric);
            let counts = match c {
                '.' | ',' => precedes_digit && before.is_numeric(),
                '-' => precedes_digit && before.is_whitespace(),
                _ => c.is_alphanumeric() || SIGNS.contains(c) || c == PAGE_NUMBER || is_symbol(c),
            };
            if let Some(state) = boxes::state_of(c) {
                signs.push((state, at));
            } else if counts {
                signs.extend(c.to_uppercase().map(|upper| (upper, at)));
            }
        }
        Self { text, signs }
    }

    /// For a Word file, in which what is still a symbol font's code has no known meaning.
    pub(super) fn without_symbols(mut self) -> Self {
        self.signs.retain(|(sign, _)| !is_symbol(*sign));
        self
    }

    pub(super) fn len(&self) -> usize {
        self.signs.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.signs.is_empty()
    }

    pub(super) fn is_only_symbols(&self) -> bool {
        self.signs.iter().all(|(sign, _)| is_symbol(*sign))
    }

    pub(super) fn is_only_page_number(&self) -> bool {
        self.signs.iter().all(|(sign, _)| *sign == PAGE_NUMBER)
    }

    /// Reads on in this and in a PDF's text for as long as they agree, and gives both places then.
    pub(super) fn follow(&self, mut own: usize, drawn: &Self, mut other: usize) -> (usize, usize) {
        while let Some(&(found, _)) = drawn.signs.get(other) {
            let expected = self.signs.get(own).map(|(sign, _)| *sign);
            if is_symbol(found) {
                // Anything but the Symbol font's sign is a bullet. It never stands for a check box,
                // since its code does not say what was drawn.
                let shown = SymbolFont::Symbol.shows(found).to_uppercase().next();
                own += usize::from(shown == expected);
                other += 1;
            } else if expected == Some(found) {
                own += 1;
                other += 1;
            } else if expected == Some(PAGE_NUMBER) && drawn.numeral_length(other) > 0 {
                own += 1;
                other += drawn.numeral_length(other);
            } else {
                break;
            }
        }
        (own, other)
    }

    /// Of the Arabic or Roman numeral that starts at this sign.
    fn numeral_length(&self, sign: usize) -> usize {
        let rest = &self.text[self.signs[sign].1..];
        let arabic = rest.bytes().take_while(u8::is_ascii_digit).count();
        let roman = rest.bytes().take_while(|byte| b"ivxlcIVXLC".contains(byte)).count();
        arabic.max(roman)
    }

    /// A few words, from the one that has this sign.
    pub(super) fn quote(&self, sign: usize) -> String {
        let at = self.signs.get(sign).map_or(self.text.len(), |(_, at)| *at);
        let start = self.text[..at].trim_end_matches(char::is_alphanumeric).len();
        let words: Vec<_> = self.text[start..].split_whitespace().take(WORDS_QUOTED).collect();
        words.join(" ").replace(PAGE_NUMBER, "#").chars().take(CHARACTERS_QUOTED).collect()
    }
}

/// A code of a symbol font.
fn is_symbol(c: char) -> bool {
    matches!(c, '\u{f020}'..='\u{f0ff}')
}
