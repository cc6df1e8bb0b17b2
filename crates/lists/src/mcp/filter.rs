//! Reads `where`.

mod operators;
mod reader;

use areaway_core::__private::{Problems, View, child, object, unpack};
use serde_json::Value as Json;

use self::reader::{Reader, all_or_none};
use super::custom::{Argument, arguments};
use crate::condition::{Condition, Test};
use crate::shape::Shape;
use crate::shape::field::FieldShape;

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
    let mut reader = Reader::new(view, problems);
    reader.filter(shape, written, path, 0).unwrap_or(Condition::Unknown)
}

/// Reads what a filter asks of one field, given with its position. `nodes` counts towards the limit.
pub(crate) fn read_operators(
    (position, field): (usize, &FieldShape),
    written: &Json,
    path: &str,
    view: View<'_>,
    problems: &mut Problems,
    nodes: &mut usize,
) -> Option<Condition> {
    let mut reader = Reader::new(view, problems);
    reader.nodes = *nodes;
    let condition = reader.operators(position, field, written.clone(), path);
    *nodes = reader.nodes;
    condition
}

/// `depth` is how many relations lie between the tool's list and `shape`.
impl Reader<'_> {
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
        let entries = arguments(shape, entries, path, view, self.problems);
        let parts = entries.into_iter().map(|argument| {
            let (key, value) = match argument {
                Argument::Field(key, value) => (key, value),
                Argument::Custom(position, named, value) => {
                    self.count(path)?;
                    return Some(Condition::Field(position, Test::Asked(Box::new((named, value)))));
                }
            };
            let inner = child(path, &key);
            if LOGIC.contains(&key.as_str()) {
                return self.nested(path, |reader| reader.logic(shape, &key, value, &inner, depth));
            }
            match shape.filterable(view).find(|(_, field)| field.has_key(&key)) {
                Some((position, field)) if field.is_relation_key(&key) => {
                    self.relation(position, field, value, &inner, depth + 1)
                }
                Some((position, field)) => self.operators(position, field, value, &inner),
                None => {
                    let valid = shape.filterable(view).flat_map(|(_, field)| field.keys());
                    self.problems.unknown_key(path, &key, valid.chain(LOGIC));
                    None
                }
            }
        });
        all_or_none(parts).map(Condition::All)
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
                let numbered = filters.into_iter().enumerate();
                all_or_none(numbered.map(|(index, filter)| {
                    self.filter(shape, filter, &format!("{path}[{index}]"), depth)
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
        position: usize,
        field: &FieldShape,
        written: Json,
        path: &str,
        depth: usize,
    ) -> Option<Condition> {
        let other = field.related()?;
        let limit = self.view.settings.limits.filter_depth;
        if depth > limit {
            let problem = format!("too many relations deep (filter_depth = {limit})");
            return self.problems.fail(path, problem);
        }
        let some = |matching: Condition| match field.to_many() {
            Some(to_many) => to_many.some(matching),
            None => Condition::Parent(position, Box::new(matching)),
        };
        if written.is_null() && field.target.is_some() {
            return self.count(path).map(|()| Condition::Field(position, Test::Null));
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
                // Every one matches if none fails to.
                _ => some(matching.negate()).negate(),
            })
        });
        all_or_none(parts).map(Condition::All)
    }
}
