//! What a word is, for the index, the query and the passages alike.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

/// Longer words are told apart by their start.
const LONGEST: usize = 40;

pub(crate) struct Word {
    /// Without letter case or accents.
    pub(crate) folded: String,
    /// Its bytes in the text.
    pub(crate) at: Range<usize>,
    /// Whether a hyphen or an apostrophe ties it to the word before, perhaps over a line's end.
    pub(crate) is_tied: bool,
}

/// The runs of letters and digits. In a script without spaces, each character is a word.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Word> + '_ {
    let mut chars = text.char_indices().peekable();
    let runs = std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| is_letter(*c))?;
        let continues = |&(_, c): &(usize, char)| {
            let is_alike = is_raised(c) == is_raised(first);
            is_mark(c) || (is_letter(c) && is_alike && !is_unspaced(c) && !is_unspaced(first))
        };
        while chars.next_if(continues).is_some() {}
        Some(start..chars.peek().map_or(text.len(), |(end, _)| *end))
    });
    let mut last_end = None;
    let words = runs.map(move |at| {
        let is_tied = last_end.replace(at.end).is_some_and(|end| ties(text, end..at.start));
        Word { folded: fold(&text[at.clone()]), at, is_tied }
    });
    words.filter(|word| !word.folded.is_empty())
}

/// The words in groups that are tied together, such as "non-compete". Most have one word.
pub(crate) fn compounds(text: &str) -> impl Iterator<Item = Vec<String>> + '_ {
    let mut words = words(text).peekable();
    std::iter::from_fn(move || {
        let mut parts = vec![words.next()?.folded];
        while let Some(part) = words.next_if(|word| word.is_tied) {
            parts.push(part.folded);
        }
        Some(parts)
    })
}

/// The parts as one word.
pub(crate) fn joined(parts: &[String]) -> String {
    parts.iter().flat_map(|part| part.chars()).take(LONGEST).collect()
}

fn ties(text: &str, gap: Range<usize>) -> bool {
    // 10-20 is not 1020.
    let is_range = text[..gap.start].ends_with(char::is_numeric)
        && text[gap.end..].starts_with(char::is_numeric);
    let gap = &text[gap];
    let is_hyphen = matches!(gap.trim_end(), "-" | "\u{2010}" | "\u{2011}");
    !is_range && (is_hyphen || matches!(gap, "'" | "’" | "ʼ" | "–"))
}

fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word[..word.len().min(LONGEST)].to_ascii_lowercase();
    }
    let kept = |c: &char| c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(*c));
    areaway_store::unaccent(word).chars().filter(kept).take(LONGEST).collect()
}

/// Unicode counts one apostrophe as a letter.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && c != 'ʼ'
}

/// What belongs to the letter before it: an accent, a soft hyphen or a joiner.
fn is_mark(c: char) -> bool {
    !c.is_ascii() && (is_combining_mark(c) || matches!(c, '\u{ad}' | '\u{200c}' | '\u{200d}'))
}

/// A footnote's mark is no part of the word or number that it follows.
fn is_raised(c: char) -> bool {
    matches!(c, '¹' | '²' | '³' | '\u{2b0}'..='\u{2b8}' | '\u{2e1}'..='\u{2e3}'
        | '\u{1d2c}'..='\u{1d61}' | '\u{1d9c}'..='\u{1dbf}' | '\u{2070}'..='\u{207f}')
}

/// Whether a character is of a script without spaces: Thai, Lao, kana or Han.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_lose_case_accents_and_punctuation() {
        for (text, expected) in [
            ("Non-Disclosure, O’Brien", "non+disclosure o+brien"),
            ("SOCIÉTÉ Socie\u{301}te\u{301} Straße İstanbul", "societe societe strasse istanbul"),
            ("Łukasz Sørensen Gewähr\u{ad}leistung", "lukasz sorensen gewahrleistung"),
            ("indemni-\nfication, 10-20 - fixed¹", "indemni+fication 10 20 fixed 1"),
            ("conﬁdential ＡＢＣ ½", "confidential abc 12"),
            ("NDA保密协议2027", "nda 保 密 协 议 2027"),
            ("\"*:& |", ""),
        ] {
            let found: Vec<_> = super::compounds(text).map(|parts| parts.join("+")).collect();
            assert_eq!(found.join(" "), expected);
        }
    }
}
