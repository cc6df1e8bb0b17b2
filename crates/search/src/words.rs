//! What a word is, for the index, the query and the snippet alike.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer words are told apart by their start.
const LONGEST: usize = 40;

pub(crate) struct Word {
    /// Without letter case or accents.
    pub(crate) folded: String,
    /// Its bytes in the text.
    pub(crate) at: Range<usize>,
}

/// The runs of letters and digits. In a script without spaces, each character is a word.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Word> + '_ {
    let mut chars = text.char_indices().peekable();
    let runs = std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| c.is_alphanumeric())?;
        let continues = |&(_, c): &(usize, char)| {
            is_mark(c) || (c.is_alphanumeric() && !is_unspaced(c) && !is_unspaced(first))
        };
        while chars.next_if(continues).is_some() {}
        Some(start..chars.peek().map_or(text.len(), |(end, _)| *end))
    });
    let words = runs.map(|at| Word { folded: fold(&text[at.clone()]), at });
    words.filter(|word| !word.folded.is_empty())
}

fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word[..word.len().min(LONGEST)].to_ascii_lowercase();
    }
    // Only the accents of alphabets go: in other scripts a mark is a vowel or makes another letter.
    let is_accent = |c| matches!(c, '\u{300}'..='\u{36f}');
    let kept = |c: &char| (c.is_alphanumeric() || is_mark(*c)) && !is_accent(*c);
    let folded = areaway_store::fold(&word.nfkc().collect::<String>());
    folded.nfd().filter(kept).nfc().take(LONGEST).collect()
}

fn is_mark(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}

/// Thai, Lao, kana and Han.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// A token's first letter says which of three kinds it is.
pub(crate) fn anywhere(word: &str) -> String {
    format!("w{word}")
}

pub(crate) fn in_title(word: &str) -> String {
    format!("t{word}")
}

/// Two words in a row. The hash (FNV-1a) keeps the token short, and a collision only affects rank.
pub(crate) fn in_a_row(first: &str, second: &str) -> String {
    let bytes = first.bytes().chain([b' ']).chain(second.bytes());
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("p{:08x}", bytes.fold(0x811c_9dc5, mix))
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_lose_case_accents_and_punctuation() {
        for (text, expected) in [
            ("Non-Disclosure, O’Brien", "non disclosure o brien"),
            ("SOCIÉTÉ Socie\u{301}te\u{301} Straße İstanbul", "societe societe strasse istanbul"),
            ("conﬁdential ＡＢＣ ½", "confidential abc 12"),
            ("NDA保密协议2027", "nda 保 密 协 议 2027"),
            ("\"*:& |", ""),
        ] {
            let found: Vec<_> = super::words(text).map(|word| word.folded).collect();
            assert_eq!(found.join(" "), expected);
        }
    }
}
