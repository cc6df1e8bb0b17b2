//! Leaves in a text only the characters that a person sees, each in one spelling.

use std::collections::BTreeSet;

use unicode_bidi::{BidiClass, bidi_class};
use unicode_normalization::UnicodeNormalization;

use super::WarningKind;

const SOFT_HYPHEN: char = '\u{ad}';
const LEFT_TO_RIGHT_OVERRIDE: char = '\u{202d}';
const RIGHT_TO_LEFT_OVERRIDE: char = '\u{202e}';
const END_OF_OVERRIDE: char = '\u{202c}';

/// Editors leave a few invisible characters in a row. More than this can spell a message.
const MOST_STRAYS: usize = 6;

/// The visible text, and what a person should know of the rest.
pub(super) fn visible(text: &str) -> (String, BTreeSet<WarningKind>) {
    let mut found = BTreeSet::new();
    if text.is_ascii() {
        return (text.into(), found);
    }
    let lines: Vec<_> = text.split('\n').map(|line| visible_line(line, &mut found)).collect();
    (lines.join("\n").nfc().collect(), found)
}

fn visible_line(line: &str, found: &mut BTreeSet<WarningKind>) -> String {
    if is_reordered(line) {
        found.insert(WarningKind::Reordered);
    }
    let mut shown = String::with_capacity(line.len());
    let mut invisible_in_a_row = 0;
    let mut is_struck = false;
    for c in line.chars() {
        if is_strike(c) {
            found.insert(WarningKind::StruckText);
            if !std::mem::replace(&mut is_struck, true) {
                shown.pop();
            }
            continue;
        }
        is_struck = false;
        invisible_in_a_row = if is_invisible(c) { invisible_in_a_row + 1 } else { 0 };
        if is_tag(c) || invisible_in_a_row > MOST_STRAYS {
            found.insert(WarningKind::HiddenText);
        }
        if is_unknown(c) {
            found.insert(WarningKind::UnknownCharacters);
        }
        if is_ligature(c) {
            shown.extend(c.nfkc());
        } else if !is_invisible(c) || (invisible_in_a_row == 1 && shapes_last(c, &shown)) {
            shown.push(c);
        }
    }
    // Only where it ends a line is a soft hyphen drawn.
    if line.ends_with(SOFT_HYPHEN) && shown.ends_with(char::is_alphabetic) {
        shown.push('-');
    }
    shown.truncate(shown.trim_end().len());
    shown
}

/// Puts text that an override turns round in the order in which it is shown.
///
/// This is for text that is stored as it was typed. A PDF's is already as it is drawn.
pub(super) fn apply_overrides(text: &str) -> String {
    let mut parts = text.split(RIGHT_TO_LEFT_OVERRIDE);
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (turned, rest) =
            part.split_at(part.find([END_OF_OVERRIDE, '\n']).unwrap_or(part.len()));
        // It stays for `visible` to warn of.
        shown.push(RIGHT_TO_LEFT_OVERRIDE);
        if turned.contains(is_right_to_left) {
            shown += turned;
        } else {
            shown.extend(turned.chars().rev());
        }
        shown += rest;
    }
    shown
}

/// Arabic and Hebrew need direction marks. Elsewhere they can only swap words and numbers.
fn is_reordered(line: &str) -> bool {
    let turns_right_to_left = |c| matches!(c, '\u{61c}' | '\u{200f}' | '\u{202b}' | '\u{2067}');
    if line.contains(RIGHT_TO_LEFT_OVERRIDE) {
        true
    } else if line.contains(is_right_to_left) {
        line.contains(LEFT_TO_RIGHT_OVERRIDE)
    } else {
        line.contains(turns_right_to_left) && line.contains(char::is_alphanumeric)
    }
}

fn is_right_to_left(c: char) -> bool {
    !c.is_ascii() && !is_invisible(c) && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// Unicode's default ignorable code points, and the marks around an annotation.
fn is_invisible(c: char) -> bool {
    matches!(c, SOFT_HYPHEN | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}'
        | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
        | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0000}'..='\u{e0fff}')
}

/// A stroke through the character before it, which is how plain text is struck out.
fn is_strike(c: char) -> bool {
    c == '\u{336}'
}

/// An invisible copy of ASCII, which models read.
fn is_tag(c: char) -> bool {
    matches!(c, '\u{e0000}'..='\u{e007f}')
}

/// Joiners and variation selectors are spelling in Persian, Indic scripts, names in Han and emoji.
fn shapes_last(c: char, before: &str) -> bool {
    let after_such_a_script = before.ends_with(|last| last >= '\u{600}');
    after_such_a_script
        && matches!(c, '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{e0100}'..='\u{e01ef}')
}

/// Latin ligatures, and the forms that Hebrew and Arabic letters take in print.
fn is_ligature(c: char) -> bool {
    matches!(c, '\u{fb00}'..='\u{fdef}' | '\u{fe70}'..='\u{fefc}')
}

/// What is for private use means something only in its own font.
pub(super) fn is_unknown(c: char) -> bool {
    matches!(c, char::REPLACEMENT_CHARACTER | '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

#[cfg(test)]
mod tests {
    use super::WarningKind::{HiddenText, Reordered, StruckText, UnknownCharacters};
    use super::*;

    #[test]
    fn only_what_is_seen_stays() {
        for (text, expected, warning) in [
            ("conﬁdential oﬃce", "confidential office", None),
            ("Gewähr\u{ad}leis\u{ad}\ntung", "Gewährleis-\ntung", None),
            ("\u{feff}pay\u{200b}ment\u{200e} in\u{200d}full", "payment infull", None),
            ("می\u{200c}خواهم ❤\u{fe0f}", "می\u{200c}خواهم ❤\u{fe0f}", None),
            ("\u{202b}שלום 30\u{202c}", "שלום 30", None),
            ("Fee.\u{e0053}\u{e0069}\u{e0067}\u{e006e}", "Fee.", Some(HiddenText)),
            (&format!("Fee.{}", "\u{200b}\u{200c}".repeat(8)), "Fee.", Some(HiddenText)),
            ("USD \u{202e}0019\u{202c} net", "USD 9100 net", Some(Reordered)),
            ("on 6\u{336}0\u{336}\u{336}30 days", "on 30 days", Some(StruckText)),
            ("from \u{2067}10 - 20\u{2069}", "from 10 - 20", Some(Reordered)),
            ("\u{f04a} yes", "\u{f04a} yes", Some(UnknownCharacters)),
        ] {
            let expected = (expected.to_owned(), warning.into_iter().collect());
            assert_eq!(visible(&apply_overrides(text)), expected, "{text:?}");
        }
    }
}
