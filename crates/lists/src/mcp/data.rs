//! Reads the `data` and `where` of the write tools.

use std::borrow::Cow;

use areaway_core::__private::{Problems, Scalar, View, child, coerce, is_absent, object};
use areaway_core::Limits;
use areaway_store::Value;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use crate::shape::{FieldShape, Operation, Shape, UPDATED_AT};
use crate::write::Values;

impl FieldShape {
    /// Its schema, with the operator's limit on indexed text.
    pub(crate) fn limited_schema(&self, limits: &Limits) -> Cow<'_, Json> {
        let mut schema = Cow::Borrowed(&self.schema);
        let longest = self.schema["maxLength"].as_u64().filter(|_| self.indexed);
        if longest > Some(limits.indexed_text as u64) {
            schema.to_mut()["maxLength"] = limits.indexed_text.into();
        }
        schema
    }

    /// What was written, once the field's own `parse` has read any text.
    pub(crate) fn parsed(
        &self,
        written: Json,
        path: &str,
        problems: &mut Problems,
    ) -> Option<Json> {
        let (Some(parse), Some(text)) = (self.parse, written.as_str()) else {
            return Some(written);
        };
        match parse(text) {
            Ok(clean) => Some(clean.into()),
            Err(problem) => problems.fail(path, problem),
        }
    }

    /// The cell for a value that its schema has passed.
    pub(crate) fn to_cell(
        &self,
        clean: Json,
        path: &str,
        problems: &mut Problems,
    ) -> Option<Value> {
        if let Scalar::Json(check) = self.scalar
            && let Err(problem) = check(&clean)
        {
            return problems.fail(path, problem);
        }
        self.scalar.to_cell(clean).or_else(|| problems.fail(path, "is out of range"))
    }
}

/// Text that is no id finds nothing, so that it gets the answer of a missing record.
fn lenient_id(written: &Json) -> Uuid {
    written.as_str().and_then(|text| text.trim().parse().ok()).unwrap_or_default()
}

/// The value under an object's one key.
fn only_key(written: Json, key: &str, path: &str, problems: &mut Problems) -> Option<Json> {
    let mut entries = object(written, path, problems)?;
    let value = entries.shift_remove(key).filter(|value| !value.is_null());
    entries.keys().for_each(|other| problems.unknown_key(path, other, [key].into_iter()));
    value.or_else(|| problems.fail(&child(path, key), "is required"))
}

/// The `where` of an update or a deletion.
pub(super) struct Target {
    pub(super) id: Uuid,
    /// The `updatedAt` that the caller expects the record to have.
    pub(super) updated_at: Option<Value>,
}

pub(super) fn target(shape: &Shape, written: Json, problems: &mut Problems) -> Option<Target> {
    let mut entries = object(written, "where", problems)?;
    let field = &shape.fields[UPDATED_AT];
    let path = child("where", &field.name);
    let expected = entries.shift_remove(&field.name).filter(|it| !is_absent(&field.schema, it));
    let id = id(entries.into(), "where", problems);
    let updated_at = match expected {
        Some(written) => {
            let clean = coerce(&field.schema, written, &path, problems)?;
            field.to_cell(clean, &path, problems)
        }
        None => None,
    };
    Some(Target { id: id?, updated_at })
}

/// `{id}`, and nothing else.
fn id(written: Json, path: &str, problems: &mut Problems) -> Option<Uuid> {
    match only_key(written, "id", path, problems)? {
        Json::Object(_) | Json::Array(_) => {
            problems.fail(&child(path, "id"), "must be one id, as text")
        }
        id => Some(lenient_id(&id)),
    }
}

/// What `data` says.
#[derive(Default)]
pub(super) struct Data {
    /// In an update a map holds only the keys to change, with null for those to remove.
    pub(super) values: Values,
    /// The optional fields of an update that got `""`, which may mean to clear or to leave them.
    pub(super) blanks: Vec<usize>,
}

pub(super) fn read(
    shape: &'static Shape,
    operation: Operation,
    written: Json,
    view: View<'_>,
    problems: &mut Problems,
) -> Option<Data> {
    let (creating, limits) = (operation == Operation::Create, &view.settings.limits);
    let writable: Vec<_> = shape.writable(operation, view).collect();
    let mut values = Values::new();
    let mut named = Vec::new();
    let mut blanks = Vec::new();
    for (key, value) in object(written, "data", problems)? {
        let Some(&(at, field)) =
            writable.iter().find(|(_, field)| field.keys().any(|own| own == key))
        else {
            problems.unknown_key("data", &key, writable.iter().flat_map(|(_, field)| field.keys()));
            continue;
        };
        let path = child("data", &key);
        let cell = match value {
            Json::Null if !creating && field.optional => Some(field.null()),
            Json::Null if !creating => problems.fail(&path, "is required, so it cannot be cleared"),
            value if is_absent(&field.schema, &value) => {
                let is_blank = value.as_str().is_some_and(|text| text.trim().is_empty());
                if is_blank && !creating && field.optional {
                    blanks.push(at);
                }
                continue;
            }
            value if field.is_map() && !creating => changed_keys(field, value, &path, problems),
            value if field.target.is_some() && key == field.name => {
                let connect = only_key(value, "connect", &path, problems);
                connect
                    .and_then(|connect| id(connect, &child(&path, "connect"), problems))
                    .map(Value::Uuid)
            }
            value if field.target.is_some() => Some(lenient_id(&value).into()),
            value => {
                let schema = field.limited_schema(limits);
                let value = field.parsed(value, &path, problems);
                let clean = value.and_then(|value| coerce(&schema, value, &path, problems));
                clean.and_then(|clean| field.to_cell(clean, &path, problems))
            }
        };
        named.push(at);
        match (cell, values.iter().find(|(earlier, _)| *earlier == at)) {
            (Some(cell), Some((_, earlier))) if cell != *earlier => {
                problems.add(
                    &path,
                    format_args!("disagrees with its other form; send only `{}`", field.value_name),
                );
            }
            (cell, _) => values.extend(cell.map(|cell| (at, cell))),
        }
    }
    for (_, field) in
        writable.iter().filter(|(at, field)| creating && field.is_required() && !named.contains(at))
    {
        problems.add(&child("data", &field.value_name), "is required");
    }
    blanks.retain(|at| !named.contains(at));
    Some(Data { values, blanks })
}

/// The keys of a map that an update names. The map's own rules apply once they are merged into it.
fn changed_keys(
    field: &FieldShape,
    written: Json,
    path: &str,
    problems: &mut Problems,
) -> Option<Value> {
    let entries = object(written, path, problems)?;
    let (removed, set): (Map<_, _>, Map<_, _>) =
        entries.into_iter().partition(|(_, value)| value.is_null());
    let mut clean = coerce(&field.schema, set.into(), path, problems)?;
    clean.as_object_mut()?.extend(removed);
    Some(clean.into())
}
