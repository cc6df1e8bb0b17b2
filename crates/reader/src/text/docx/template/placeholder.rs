//! Finds placeholders in a paragraph's text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

const BRACES: [char; 2] = ['{', '}'];
const LONGEST_NAME: usize = 100;
/// How much of a malformed placeholder is quoted.
const EXCERPT_CHARS: usize = 40;
/// How much of the text before a stray `}}` is quoted with it.
const LEAD_BYTES: usize = 20;

/// Something in double braces in a template.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Placeholder {
    /// The name between `{{` and `}}`, without the spaces around it.
    Named(String),
    /// The start of a passage whose braces do not pair up, or hold no name.
    Malformed(String),
}

impl Placeholder {
    /// How many different ones a template may have.
    pub const MOST: usize = 200;

    /// Its name, unless it is malformed.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            Self::Malformed(_) => None,
        }
    }
}

/// Each placeholder with its place. Single braces are ordinary text.
pub(super) fn scan(text: &str) -> Vec<(Range<usize>, Placeholder)> {
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(offset) = text[end..].find(BRACES) {
        let start = end + offset;
        let opening = count_leading(&text[start..], '{');
        let rest = &text[start + opening..];
        let inner = &rest[..rest.find(BRACES).unwrap_or(rest.len())];
        let closing = count_leading(&rest[inner.len()..], '}');
        end = start + opening + inner.len() + closing;

        if opening == 2 && closing == 2 && is_name(inner.trim()) {
            found.push((start..end, Placeholder::Named(inner.trim().to_owned())));
        } else if opening >= 2 || closing >= 2 {
            let lead = if opening == 0 { LEAD_BYTES } else { 0 };
            let from = text.floor_char_boundary(start.saturating_sub(lead));
            let excerpt = text[from..end].chars().take(EXCERPT_CHARS).collect();
            found.push((start..end, Placeholder::Malformed(excerpt)));
        }
    }
    found
}

fn count_leading(text: &str, brace: char) -> usize {
    text.len() - text.trim_start_matches(brace).len()
}

/// Other punctuation marks a loop, a condition or a filter of some other template language.
fn is_name(text: &str) -> bool {
    let is_foreign = |c: char| c.is_control() || (c.is_ascii_punctuation() && !"._-'".contains(c));
    text.contains(char::is_alphanumeric)
        && !text.contains(is_foreign)
        && text.chars().count() <= LONGEST_NAME
}
