//! Reads `orderBy`.

use areaway_core::__private::{Problems, View, child, coerce, object, unpack};
use serde_json::{Value as Json, json};

use super::custom::{Argument, arguments};
use crate::condition::SortKey;
use crate::custom::resolve::CustomSort;
use crate::shape::Shape;

/// Each is worked out for every matching record.
const MAX_CUSTOM_KEYS: usize = 5;

pub(super) fn direction_schema() -> Json {
    json!({ "type": "string", "enum": ["asc", "desc"] })
}

pub(super) fn read(
    shape: &'static Shape,
    written: Json,
    path: &str,
    view: View<'_>,
    problems: &mut Problems,
) -> Vec<SortKey> {
    // Some clients reorder an object's keys, so a list of objects is taken too.
    let objects = match unpack(written, path, problems) {
        Some(Json::Array(objects)) => objects,
        Some(one) => vec![one],
        None => Vec::new(),
    };
    let mut entries = Vec::new();
    for one in objects {
        entries.extend(object(one, path, problems).unwrap_or_default());
    }

    let mut order: Vec<SortKey> = Vec::new();
    for argument in arguments(shape, entries, path, view, problems) {
        let (key, direction) = match argument {
            Argument::Field(key, direction) => (key, direction),
            Argument::Custom(_, _, Json::Null) => continue,
            Argument::Custom(field, named, direction) => {
                let descending = is_descending(direction, &named.own_path(), problems);
                let custom = Some(CustomSort::Asked(named));
                order.push(SortKey { through: None, field, custom, descending });
                continue;
            }
        };
        if direction.is_null() {
            continue;
        }
        let Some((field, _)) = shape.sortable(view).find(|(_, field)| field.name == key) else {
            let valid = shape.sortable(view).map(|(_, field)| field.name.as_str());
            problems.unknown_key(path, &key, valid);
            continue;
        };
        let descending = is_descending(direction, &child(path, &key), problems);
        if order.iter().all(|earlier| earlier.field != field) {
            order.push(SortKey { through: None, field, custom: None, descending });
        }
    }
    if order.iter().filter(|key| key.custom.is_some()).count() > MAX_CUSTOM_KEYS {
        problems.add(path, format!("takes at most {MAX_CUSTOM_KEYS} custom fields"));
    }
    order
}

fn is_descending(direction: Json, path: &str, problems: &mut Problems) -> bool {
    let direction = coerce(&direction_schema(), direction, path, problems);
    direction.is_some_and(|direction| direction == "desc")
}
