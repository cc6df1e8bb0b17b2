//! Reads what `where` asks of one field.

use areaway_core::__private::{Scalar, child, coerce, time, unpack};
use areaway_store::Value;
use areaway_store::tree::Op;
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde_json::{Value as Json, json};

use super::{Reader, every};
use crate::filter::{Condition, Test};
use crate::shape::FieldShape;

const MAX_FRAGMENT_CHARS: usize = 1000;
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

impl Reader<'_> {
    pub(super) fn operators(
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
        others.push(Condition::Field(at, Test::InAnyCase(values)));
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
            _ => {
                let written = field.parsed(written, path, self.problems)?;
                coerce(&field.schema, written, path, self.problems)?
            }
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
