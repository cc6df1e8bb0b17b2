//! Finds the custom fields that a query's arguments name, as `custom.region` or `custom: {region}`.

use std::collections::HashSet;

use areaway_core::__private::{Problems, View, child, unpack};
use serde_json::{Map, Value as Json};

use crate::custom::resolve::Named;
use crate::custom::{FIELD, custom_key, plain};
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
    let path = child(path, FIELD);
    let custom =
        |key: &str, value| Argument::Custom(position, Named::new(shape, &path, key), value);

    let mut arguments = Vec::new();
    for (name, value) in entries {
        if let Some(key) = custom_key(&name) {
            arguments.push(custom(key, value));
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

impl Picked {
    /// What to show of `custom`, unless that is all of it.
    pub(super) fn narrowed(&self, values: &Json) -> Option<Map<String, Json>> {
        if self.all || self.keys.is_empty() {
            return None;
        }
        let mut values = values.as_object()?.clone();
        let wanted: HashSet<String> = self.keys.iter().map(|named| plain(&named.key)).collect();
        values.retain(|key, _| wanted.contains(&plain(key)));
        Some(values)
    }
}
