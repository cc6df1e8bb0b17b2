//! Regular expressions over folded text, compiled on first use.

use std::{ops::Range, sync::OnceLock};

use regex::bytes::{Regex, RegexBuilder};

/// Matches bytes, since folded text is ASCII and Unicode classes would only make it slower.
pub(crate) struct Pattern {
    parts: &'static [&'static str],
    compiled: OnceLock<Regex>,
}

impl Pattern {
    /// The expression is its `parts` end to end.
    pub(crate) const fn new(parts: &'static [&'static str]) -> Self {
        Self { parts, compiled: OnceLock::new() }
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let source = self.parts.concat();
            RegexBuilder::new(&source).unicode(false).build().expect("patterns are constants")
        })
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        self.regex().is_match(text.as_bytes())
    }

    pub(crate) fn first(&self, text: &str) -> Option<Range<usize>> {
        self.regex().find(text.as_bytes()).map(|found| found.range())
    }

    pub(crate) fn all(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.regex().find_iter(text.as_bytes()).map(|found| found.range())
    }

    /// Each match with the place of its `N` groups. A group that took no part is empty.
    pub(crate) fn groups<const N: usize>(
        &self,
        text: &str,
    ) -> impl Iterator<Item = (Range<usize>, [Range<usize>; N])> {
        self.regex().captures_iter(text.as_bytes()).map(|found| {
            let group = |index| found.get(index).map_or(0..0, |group| group.range());
            (group(0), std::array::from_fn(|index| group(index + 1)))
        })
    }
}
