//! Reads `where`.

use areaway_core::__private::{Problems, Scalar, View, child, coerce, object, time, unpack};
use areaway_store::Value;
use areaway_store::tree::Op;
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde_json::{Value as Json, json};

use crate::filter::{Condition, Test};
use crate::shape::{FieldShape, Shape};

const MAX_FRAGMENT_CHARS: usize = 1000;
const LOGIC: [&str; 3] = ["AND", "OR", "NOT"];
const QUANTIFIERS: [&str; 3] = ["some", "every", "none"];
const OPERATORS: [&str; 11] = [
    "equals",
    "not",
    "in",
    "notIn",
    "lt",
    "lte",
    "gt",
    "gte",
    "contains",
    "startsWith",
    "endsWith",
];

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

    fn operators(
        &mut self,
        at: usize,
        field: &FieldShape,
        written: Json,
        path: &str,
    ) -> Option<Condition> {
        // For a text field, text that looks like JSON is still the text to find.
        let written = if field.is_text() { written } else { unpack(written, path, self.problems)? };
        let Json::Object(entries) = written else {
            return self.operator(at, field, "equals", written, path);
        };
        let valid = &OPERATORS[..match field.scalar {
            Scalar::Json(_) => 2,
            Scalar::Boolean | Scalar::Select | Scalar::User | Scalar::Id(_) | Scalar::Secret => 4,
            Scalar::Integer | Scalar::Decimal | Scalar::Timestamp | Scalar::Date => 8,
            Scalar::Text | Scalar::Email => OPERATORS.len(),
        }];
        if entries.is_empty() {
            return self
                .problems
                .fail(path, format_args!("needs an operator: {}", valid.join(", ")));
        }
        let parts = entries.into_iter().map(|(key, value)| {
            if !valid.contains(&key.as_str()) {
                self.problems.unknown_key(path, &key, valid.iter().copied());
                return None;
            }
            self.operator(at, field, &key, value, &child(path, &key))
        });
        every(parts).map(Condition::All)
    }

    fn operator(
        &mut self,
        at: usize,
        field: &FieldShape,
        name: &str,
        written: Json,
        path: &str,
    ) -> Option<Condition> {
        self.count(path)?;
        let test = |test| Some(Condition::Field(at, test));
        let op = match name {
            "not" if written.is_object() => {
                let inner = self.nested(path, |reader| reader.operators(at, field, written, path));
                return inner.map(Condition::negate);
            }
            "equals" => return self.one_of(at, field, vec![written], path),
            "not" => return self.one_of(at, field, vec![written], path).map(Condition::negate),
            "in" | "notIn" => {
                let limit = self.view.settings.limits.in_values;
                let found = match unpack(written, path, self.problems)? {
                    Json::Array(values) if values.len() <= limit => {
                        self.one_of(at, field, values, path)
                    }
                    Json::Array(_) => {
                        self.problems.fail(path, format_args!("is too long (in_values = {limit})"))
                    }
                    _ => self.problems.fail(path, "must be a list"),
                };
                return if name == "in" { found } else { found.map(Condition::negate) };
            }
            _ if written.is_null() => {
                return self
                    .problems
                    .fail(path, "cannot be null; only equals and not test for null");
            }
            "contains" => return test(Test::Contains(self.fragment(written, path)?)),
            "startsWith" => return test(Test::StartsWith(self.fragment(written, path)?)),
            "endsWith" => return test(Test::EndsWith(self.fragment(written, path)?)),
            "lt" => Op::Lt,
            "lte" => Op::Lte,
            "gt" => Op::Gt,
            _ => Op::Gte,
        };
        match (op, whole_day(field, &written)) {
            (Op::Lte, Some([_, end])) => test(Test::Compare(Op::Lt, end)),
            (Op::Gt, Some([_, end])) => test(Test::Compare(Op::Gte, end)),
            (_, Some([start, _])) => test(Test::Compare(op, start)),
            _ => test(Test::Compare(op, self.value(field, written, path)?)),
        }
    }

    fn one_of(
        &mut self,
        at: usize,
        field: &FieldShape,
        written: Vec<Json>,
        path: &str,
    ) -> Option<Condition> {
        let (before, mut values, mut others) = (self.problems.count(), Vec::new(), Vec::new());
        for (place, one) in written.into_iter().enumerate() {
            if one.is_null() {
                others.push(Condition::Field(at, Test::Null));
            } else if let Some([start, end]) = whole_day(field, &one) {
                let bounds = [Test::Compare(Op::Gte, start), Test::Compare(Op::Lt, end)];
                others.push(Condition::All(bounds.map(|bound| Condition::Field(at, bound)).into()));
            } else {
                values.extend(self.value(field, one, path));
                continue;
            }
            if place > 0 {
                self.count(path)?;
            }
        }
        others.push(Condition::Field(at, Test::In(values)));
        (self.problems.count() == before).then_some(Condition::Any(others))
    }

    fn text(&mut self, written: Json, path: &str) -> Option<String> {
        coerce(&json!({ "type": "string" }), written, path, self.problems)?
            .as_str()
            .map(str::to_owned)
    }

    /// SQLite refuses a very long pattern, and the answer must not depend on the database.
    fn fragment(&mut self, written: Json, path: &str) -> Option<String> {
        let schema = json!({ "type": "string", "maxLength": MAX_FRAGMENT_CHARS });
        coerce(&schema, written, path, self.problems)?.as_str().map(str::to_owned)
    }

    /// A value of the field's type. Its bounds do not apply: what breaks them just finds nothing.
    fn value(&mut self, field: &FieldShape, written: Json, path: &str) -> Option<Value> {
        let clean = match field.scalar {
            Scalar::Json(_) => return self.problems.fail(path, "can only be tested for null"),
            Scalar::Email => self.text(written, path)?.trim().to_lowercase().into(),
            Scalar::Text if field.indexed => self.text(written, path)?.trim().into(),
            Scalar::Text => self.text(written, path)?.into(),
            Scalar::Integer => coerce(&json!({ "type": "integer" }), written, path, self.problems)?,
            _ => coerce(&field.schema, written, path, self.problems)?,
        };
        field.to_cell(clean, path, self.problems)
    }
}

/// Where a date stands for a timestamp: the start of that day and of the next, in UTC.
fn whole_day(field: &FieldShape, written: &Json) -> Option<[Value; 2]> {
    let day =
        time::bare_date(written.as_str().filter(|_| matches!(field.scalar, Scalar::Timestamp))?)?;
    // Models write 9999-12-31 for "never", which is just past the last timestamp.
    let last = Timestamp::from_second(Timestamp::MAX.as_second()).ok()?;
    let start = |day: Option<Date>| day.and_then(|day| TimeZone::UTC.to_timestamp(day.into()).ok());
    Some([Some(day), day.tomorrow().ok()].map(|day| start(day).unwrap_or(last).into()))
}

/// All of them or nothing, having read each so that every problem is told.
fn every<T>(parts: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    parts.collect::<Vec<_>>().into_iter().collect()
}
