//! Reads `where`.

mod operators;

use areaway_core::__private::{Problems, View, child, object, unpack};
use serde_json::Value as Json;

use crate::filter::{Condition, Test};
use crate::shape::{FieldShape, Shape};

const LOGIC: [&str; 3] = ["AND", "OR", "NOT"];
const QUANTIFIERS: [&str; 3] = ["some", "every", "none"];

/// The condition, which means nothing if `problems` has grown.
pub(crate) fn read(
    shape: &'static Shape,
    written: Json,
    path: &str,
    view: View<'_>,
    problems: &mut Problems,
) -> Condition {
    Reader { view, problems, nodes: 0, nesting: 0 }
        .filter(shape, written, path, 0)
        .unwrap_or(Condition::Unknown)
}

struct Reader<'a> {
    view: View<'a>,
    problems: &'a mut Problems,
    nodes: usize,
    nesting: usize,
}

impl Reader<'_> {
    fn count(&mut self, path: &str) -> Option<()> {
        let limit = self.view.settings.limits.filter_nodes;
        self.nodes += 1;
        if self.nodes == limit + 1 {
            self.problems
                .add(path, format_args!("the filter is too large (filter_nodes = {limit})"));
        }
        (self.nodes <= limit).then_some(())
    }

    /// The request's own depth is no bound, since JSON text within it starts the count anew.
    fn nested<T>(&mut self, path: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let limit = self.view.settings.limits.json_depth;
        if self.nesting >= limit {
            return self
                .problems
                .fail(path, format_args!("is nested too deeply (json_depth = {limit})"));
        }
        self.nesting += 1;
        let value = read(self);
        self.nesting -= 1;
        value
    }

    fn filter(
        &mut self,
        shape: &'static Shape,
        written: Json,
        path: &str,
        depth: usize,
    ) -> Option<Condition> {
        let entries = object(written, path, self.problems)?;
        if entries.is_empty() {
            self.count(path)?;
        }
        let view = self.view;
        let parts = entries.into_iter().map(|(key, value)| {
            let inner = child(path, &key);
            if LOGIC.contains(&key.as_str()) {
                return self.nested(path, |reader| reader.logic(shape, &key, value, &inner, depth));
            }
            match shape.filterable(view).find(|(_, field)| field.keys().any(|own| own == key)) {
                Some((at, field)) if field.related().is_some() && key == field.name => {
                    self.relation(at, field, value, &inner, depth + 1)
                }
                Some((at, field)) => self.operators(at, field, value, &inner),
                None => {
                    let valid = shape.filterable(view).flat_map(|(_, field)| field.keys());
                    self.problems.unknown_key(path, &key, valid.chain(LOGIC));
                    None
                }
            }
        });
        every(parts).map(Condition::All)
    }

    fn logic(
        &mut self,
        shape: &'static Shape,
        word: &str,
        written: Json,
        path: &str,
        depth: usize,
    ) -> Option<Condition> {
        self.count(path)?;
        let parts = match unpack(written, path, self.problems)? {
            Json::Array(filters) => {
                every(filters.into_iter().enumerate().map(|(at, filter)| {
                    self.filter(shape, filter, &format!("{path}[{at}]"), depth)
                }))
            }
            one => self.filter(shape, one, path, depth).map(|one| vec![one]),
        }?;
        Some(match word {
            "AND" => Condition::All(parts),
            "OR" => Condition::Any(parts),
            _ => Condition::Any(parts).negate(),
        })
    }

    fn relation(
        &mut self,
        at: usize,
        field: &FieldShape,
        written: Json,
        path: &str,
        depth: usize,
    ) -> Option<Condition> {
        let (other, limit) = (field.related()?, self.view.settings.limits.filter_depth);
        if depth > limit {
            return self
                .problems
                .fail(path, format_args!("too many relations deep (filter_depth = {limit})"));
        }
        let some = |matching: Condition| match field.children() {
            Some(relation) => Condition::Child(relation, Box::new(matching)),
            None => Condition::Parent(at, Box::new(matching)),
        };
        if written.is_null() && field.target.is_some() {
            return self.count(path).map(|()| Condition::Field(at, Test::Null));
        }
        let entries = object(written, path, self.problems)?;
        if entries.is_empty() {
            return self.problems.fail(path, "needs some, every or none");
        }
        let parts = entries.into_iter().map(|(key, value)| {
            if !QUANTIFIERS.contains(&key.as_str()) {
                self.problems.unknown_key(path, &key, QUANTIFIERS.into_iter());
                return None;
            }
            self.count(path)?;
            let matching = self.filter(other, value, &child(path, &key), depth)?;
            Some(match key.as_str() {
                "some" => some(matching),
                "none" => some(matching).negate(),
                _ => some(matching.negate()).negate(),
            })
        });
        every(parts).map(Condition::All)
    }
}

/// All of them or nothing, having read each so that every problem is told.
fn every<T>(parts: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    parts.collect::<Vec<_>>().into_iter().collect()
}
