//! Finds the custom fields that a query's arguments name, as `custom.region` or `custom: {region}`.

use std::collections::HashSet;

use areaway_core::__private::{Problems, Scalar, Session, View, child, unpack};
use areaway_core::Result;
use areaway_store::Value;
use serde_json::{Map, Value as Json};

use super::projection::Selection;
use crate::custom::resolve::{Named, require_declared};
use crate::custom::{FIELD, custom_key, plain};
use crate::row::Row;
use crate::shape::Shape;

/// An entry of `where`, `orderBy` or `fields`.
pub(super) enum Argument {
    /// It is about a field of the list, which may be `custom` as a whole.
    Field(String, Json),
    /// It is about one custom field, in the field at this position.
    Custom(usize, Named, Json),
}

/// The entries of the object at `path`, with one for each custom field that it names.
pub(super) fn arguments(
    shape: &Shape,
    entries: impl IntoIterator<Item = (String, Json)>,
    path: &str,
    view: View<'_>,
    problems: &mut Problems,
) -> Vec<Argument> {
    let position = shape.custom.map(|custom| custom.values);
    let position = position.filter(|&at| shape.is_always_shown(&shape.fields[at], view));
    let Some(position) = position else {
        return entries.into_iter().map(|(name, value)| Argument::Field(name, value)).collect();
    };
    let parent_path = path;
    let path = child(path, FIELD);
    let custom =
        |key: &str, value| Argument::Custom(position, Named::new(shape, &path, key), value);

    let mut arguments = Vec::new();
    for (name, value) in entries {
        if let Some(key) = custom_key(&name) {
            arguments.push(custom(key, value));
        } else if let Some(key) = key_in_json_field(shape, &name, view) {
            let meant = child(FIELD, key);
            let problem = format!("only custom fields are queried by key; write `{meant}`");
            problems.add(&child(parent_path, &name), problem);
        } else if name != FIELD {
            arguments.push(Argument::Field(name, value));
        } else {
            match unpack(value, &path, problems) {
                Some(Json::Object(keys)) if !is_null_test(&keys) => {
                    arguments.extend(keys.into_iter().map(|(key, value)| custom(&key, value)));
                }
                Some(whole) => arguments.push(Argument::Field(name, whole)),
                None => {}
            }
        }
    }
    arguments
}

/// The `region` of `answers.region`.
fn key_in_json_field<'a>(shape: &Shape, name: &'a str, view: View<'_>) -> Option<&'a str> {
    let (field_name, key) = name.split_once('.')?;
    let field = shape.fields.iter().find(|field| field.name == field_name)?;
    let is_json = matches!(field.scalar, Scalar::Json(_));
    (is_json && shape.is_always_shown(field, view)).then_some(key)
}

/// Such as `{"not": null}`, which asks whether there are any values.
fn is_null_test(entries: &Map<String, Json>) -> bool {
    entries.iter().all(|(key, value)| matches!(key.as_str(), "equals" | "not") && value.is_null())
}

/// The custom fields that `fields` asks for.
#[derive(Default)]
pub(super) struct Picked {
    pub(super) keys: Vec<Named>,
    /// It also names `custom` as a whole.
    pub(super) all: bool,
}

impl Selection {
    /// Refuses the custom fields in `fields`, at either level, that nothing declares.
    pub(super) async fn require_custom_keys(&self, session: &mut Session) -> Result<()> {
        let mut keys = self.custom.keys.clone();
        for (_, nested) in &self.relations {
            keys.extend_from_slice(&nested.custom.keys);
        }
        require_declared(session, &keys).await
    }

    /// Leaves in each row's `custom` only the keys that were asked for.
    pub(super) fn narrow_custom(&self, rows: &mut [Row]) {
        let Picked { keys, all } = &self.custom;
        let Some(custom) = self.shape.custom else { return };
        if *all || keys.is_empty() {
            return;
        }
        let wanted: HashSet<String> = keys.iter().map(|named| plain(&named.key)).collect();
        for row in rows {
            if let Value::Json(values) = &mut row.cells[custom.values]
                && let Some(values) = values.as_object_mut()
            {
                values.retain(|key, _| wanted.contains(&plain(key)));
            }
        }
    }
}
