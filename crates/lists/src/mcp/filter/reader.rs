//! Keeps one filter within the operator's limits while it is read.

use areaway_core::__private::{Problems, View};

pub(super) struct Reader<'a> {
    pub(super) view: View<'a>,
    pub(super) problems: &'a mut Problems,
    pub(super) nodes: usize,
    nesting: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(view: View<'a>, problems: &'a mut Problems) -> Self {
        Self { view, problems, nodes: 0, nesting: 0 }
    }

    /// Counts one more node. Past the limit it gives nothing, and says so once.
    pub(super) fn count(&mut self, path: &str) -> Option<()> {
        let limit = self.view.settings.limits.filter_nodes;
        self.nodes += 1;
        if self.nodes == limit + 1 {
            self.problems.add(path, format!("the filter is too large (filter_nodes = {limit})"));
        }
        (self.nodes <= limit).then_some(())
    }

    /// The request's own depth is no bound, since JSON text within it starts the count anew.
    pub(super) fn nested<T>(
        &mut self,
        path: &str,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let limit = self.view.settings.limits.json_depth;
        if self.nesting >= limit {
            return self
                .problems
                .fail(path, format!("is nested too deeply (json_depth = {limit})"));
        }
        self.nesting += 1;
        let value = read(self);
        self.nesting -= 1;
        value
    }
}

/// All of them or nothing, having read each so that every problem is told.
pub(super) fn all_or_none<T>(parts: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    let read: Vec<_> = parts.collect();
    read.into_iter().collect()
}
