//! Reads `orderBy`.

use areaway_core::__private::{Problems, View, child, coerce, object, unpack};
use serde_json::Value as Json;

use crate::shape::Shape;

/// Each field to sort by, and whether it is descending.
pub(super) fn read(
    shape: &'static Shape,
    written: Json,
    path: &str,
    view: View<'_>,
    problems: &mut Problems,
) -> Vec<(usize, bool)> {
    let objects = match unpack(written, path, problems) {
        Some(Json::Array(objects)) => objects,
        one => one.into_iter().collect(),
    };
    let objects: Vec<_> =
        objects.into_iter().filter_map(|one| object(one, path, problems)).collect();
    let mut order = Vec::new();
    for (key, direction) in
        objects.into_iter().flatten().filter(|(_, direction)| !direction.is_null())
    {
        let Some((at, _)) = shape.sortable(view).find(|(_, field)| field.name == key) else {
            problems.unknown_key(
                path,
                &key,
                shape.sortable(view).map(|(_, field)| field.name.as_str()),
            );
            continue;
        };
        let direction =
            coerce(&super::schema::direction(), direction, &child(path, &key), problems);
        if order.iter().all(|(earlier, _)| *earlier != at) {
            order.push((at, direction.is_some_and(|direction| direction == "desc")));
        }
    }
    order
}
