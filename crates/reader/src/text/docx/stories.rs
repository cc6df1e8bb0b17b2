//! Keeps apart the texts that a printed page shows outside the order of the body.

use super::flow::Flow;
use super::walk::{Place, Walk};

/// Stands for a page number in a story. XML cannot hold this character.
pub(crate) const PAGE_NUMBER: char = '\u{1}';

/// How often a story is printed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shown {
    Once,
    /// At most once on each page, as a header or a table's heading row is.
    OnAnyPage,
}

impl Shown {
    pub(super) fn at(place: Place) -> Self {
        if place == Place::Margin { Self::OnAnyPage } else { Self::Once }
    }
}

impl Walk<'_> {
    /// Makes this text a story of its own, if stories are wanted.
    pub(super) fn set_aside(&mut self, flow: &mut Flow, shown: Shown) {
        if let Some(stories) = &mut self.stories {
            stories.push((shown, flow.take_from(0)));
        }
    }

    /// The same for what has been gathered since `start`.
    pub(super) fn set_aside_from(&mut self, start: usize, shown: Shown) {
        if let Some(stories) = &mut self.stories {
            stories.push((shown, self.flow.take_from(start)));
        }
    }

    /// Notes that what has been gathered since `start` is printed again on later pages.
    pub(super) fn repeat_from(&mut self, start: usize) {
        if let Some(stories) = &mut self.stories {
            stories.push((Shown::OnAnyPage, self.flow.text[start..].to_owned()));
        }
    }
}
