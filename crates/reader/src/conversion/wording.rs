//! The characters of a text that are compared: letters, digits, check boxes, and the signs that
//! make an amount.
//!
//! Spaces, hyphens, bullets, leader dots and letter case are left out, since layout changes them.

pub(super) mod marks;

use unicode_normalization::UnicodeNormalization;

use super::boxes;
use crate::text::docx::PAGE_NUMBER;
use crate::text::symbols::SymbolFont;

const SIGNS: &str = "%‰$€£¥₹&+=<>≤≥";
const DASHES: [char; 4] = ['\u{2010}', '\u{2012}', '–', '−'];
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
        let text = text.nfkc().collect::<String>().replace(DASHES, "-");
        let mut signs = Vec::new();
        for (at, c) in text.char_indices() {
            let counts = match c {
                c if marks::is_mark(c) => true,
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

    /// For a Word file, most of whose punctuation is not compared.
    pub(super) fn with_only(mut self, wanted: marks::Marks) -> Self {
        let text = self.text.as_str();
        self.signs.retain(|&(sign, at)| {
            !is_loose(sign, text, at)
                || (wanted == marks::Marks::OfNumbers && marks::belongs_to_number(sign, text, at))
        });
        self
    }

    pub(super) fn len(&self) -> usize {
        self.signs.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.signs.is_empty()
    }

    pub(super) fn is_only_symbols(&self) -> bool {
        self.has_only_symbols_from(0)
    }

    /// Marks that layout may have added count as symbols.
    fn has_only_symbols_from(&self, first: usize) -> bool {
        let mut rest = self.signs[first..].iter();
        rest.all(|&(sign, at)| is_symbol(sign) || is_loose(sign, &self.text, at))
    }

    pub(super) fn is_only_page_number(&self) -> bool {
        self.signs.iter().all(|(sign, _)| *sign == PAGE_NUMBER)
    }

    /// Reads on in this and in a PDF's text for as long as they agree, and gives both places then.
    pub(super) fn follow(&self, mut own: usize, drawn: &Self, mut other: usize) -> (usize, usize) {
        while let Some(&(found, at)) = drawn.signs.get(other) {
            let expected = self.signs.get(own).map(|(sign, _)| *sign);
            if is_symbol(found) {
                // Anything but the Symbol font's sign is a bullet. It never stands for a check box,
                // since its code does not say what was drawn.
                let shown = SymbolFont::Symbol.shows(found).to_uppercase().next();
                let shown = shown.map(|sign| if DASHES.contains(&sign) { '-' } else { sign });
                own += usize::from(shown == expected);
                other += 1;
            } else if expected == Some(found) {
                own += 1;
                other += 1;
            } else if expected == Some(PAGE_NUMBER) && drawn.numeral_length(other) > 0 {
                own += 1;
                other += drawn.numeral_length(other);
            } else if is_loose(found, &drawn.text, at)
                // After the end of this text, a mark may start the next cell.
                && (expected.is_some() || drawn.has_only_symbols_from(other))
            {
                other += 1;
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

/// A mark that a PDF may have although its Word file does not.
fn is_loose(sign: char, text: &str, at: usize) -> bool {
    marks::is_mark(sign) && !marks::is_firm(sign, text, at)
}

/// A code of a symbol font.
fn is_symbol(c: char) -> bool {
    matches!(c, '\u{f020}'..='\u{f0ff}')
}
