//! The name that a signer types, which the certificate shows.

use std::sync::LazyLock;

use regex::Regex;

/// What takes no room, or reorders its neighbours. The two joiners are part of Persian and Indic
/// spelling.
static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[\p{Default_Ignorable_Code_Point}--[\u200c\u200d]]").expect("it is a constant")
});

/// The name as a reader sees it, on one line, unless it has no letter.
pub(crate) fn visible(typed: &str) -> Option<String> {
    let name = UNSEEN.replace_all(typed, "");
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    name.contains(char::is_alphabetic).then_some(name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_needs_a_letter_that_can_be_seen() {
        for (typed, expected) in [
            ("Zoë  Müller", Some("Zoë Müller")),
            ("李", Some("李")),
            ("Ann\u{202e} Lee\u{200b}", Some("Ann Lee")),
            ("علی\u{200c}رضا", Some("علی\u{200c}رضا")),
            (".", None),
            ("123", None),
            ("\u{200b}", None),
            ("\u{200d}", None),
            ("\u{3164}", None),
        ] {
            assert_eq!(super::visible(typed).as_deref(), expected, "{typed:?}");
        }
    }
}
