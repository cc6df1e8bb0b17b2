//! Reads what a query asks for: its page, and its `fields` to two levels.

use areaway_core::__private::{Problems, View, child, coerce, is_absent, object, unpack};
use serde_json::{Map, Value as Json, json};

use super::{filter, order, schema};
use crate::filter::Condition;
use crate::shape::{FieldShape, ID, Shape, Source};

/// How many rows a page has by default, and at most.
pub(super) const TOP_PAGE: [i64; 2] = [10, 100];
pub(super) const NESTED_PAGE: [i64; 2] = [5, 50];
pub(super) const QUERY_KEYS: [&str; 6] = ["where", "orderBy", "take", "skip", "fields", "count"];

pub(super) struct Selection {
    pub(super) shape: &'static Shape,
    pub(super) filter: Condition,
    pub(super) order: Vec<(usize, bool)>,
    pub(super) skip: i64,
    pub(super) take: i64,
    pub(super) count: bool,
    /// False for a nested count alone.
    pub(super) rows: bool,
    pub(super) values: Vec<usize>,
    /// By the position of the relation.
    pub(super) relations: Vec<(usize, Selection)>,
}

impl Selection {
    pub(super) fn read(
        shape: &'static Shape,
        mut written: Map<String, Json>,
        path: &str,
        view: View<'_>,
        problems: &mut Problems,
    ) -> Self {
        let nested = !path.is_empty();
        let [usual, most] = if nested { NESTED_PAGE } else { TOP_PAGE };
        let mut take = |key: &str| {
            let value = written.shift_remove(key).filter(|value| !is_absent(&Json::Null, value));
            value.map(|value| (value, child(path, key)))
        };
        let mut scalar = |key, schema: Json| {
            take(key).and_then(|(value, path)| coerce(&schema, value, &path, problems))
        };
        let size = scalar("take", schema::natural()).and_then(|size| size.as_i64());
        let skip = scalar("skip", schema::natural()).and_then(|skip| skip.as_i64());
        let count = scalar("count", json!({ "type": "boolean" })).is_some_and(|flag| flag == true);
        let (fields, matching, order) = (take("fields"), take("where"), take("orderBy"));
        let mut selection = Self {
            shape,
            filter: matching.map_or(Condition::TRUE, |(value, path)| {
                filter::read(shape, value, &path, view, problems)
            }),
            order: order.map_or(Vec::new(), |(value, path)| {
                order::read(shape, value, &path, view, problems)
            }),
            skip: skip.unwrap_or(0),
            take: size.unwrap_or(usual).min(most),
            count,
            rows: !nested || !count || fields.is_some(),
            values: shape.default_fields().collect(),
            relations: Vec::new(),
        };
        if let Some((fields, path)) = fields {
            selection.values = vec![ID];
            for (key, value) in object(fields, &path, problems).unwrap_or_default() {
                selection.pick(&key, value, &path, nested, view, problems);
            }
        }
        selection
    }

    fn pick(
        &mut self,
        key: &str,
        value: Json,
        path: &str,
        nested: bool,
        view: View<'_>,
        problems: &mut Problems,
    ) {
        let (shape, own_path) = (self.shape, child(path, key));
        let Some((at, field)) =
            shape.projectable(view).find(|(_, field)| field.keys().any(|own| own == key))
        else {
            let valid = shape.projectable(view).flat_map(|(_, field)| {
                field.keys().filter(move |key| !(nested && is_relation(field, key)))
            });
            return problems.unknown_key(path, key, valid);
        };
        let Some(value) = unpack(value, &own_path, problems).filter(|value| !value.is_null())
        else {
            return;
        };
        let options = match value {
            Json::Object(options) if is_relation(field, key) => options,
            flag => match coerce(&json!({ "type": "boolean" }), flag, &own_path, problems) {
                Some(Json::Bool(true)) => Map::new(),
                _ => return,
            },
        };
        let Some(other) = field.related().filter(|_| is_relation(field, key)) else {
            let names = shape
                .numbered()
                .filter(|(_, other)| matches!(other.source, Source::UserName(of) if of == at));
            let all = [at].into_iter().chain(names.map(|(name, _)| name));
            let new: Vec<_> = all.filter(|at| !self.values.contains(at)).collect();
            return self.values.extend(new);
        };
        if nested {
            return problems.add(
                &own_path,
                "is a third level, and `fields` has two. Ask for it in another query",
            );
        }
        let valid: &[&str] = if field.target.is_some() { &["fields"] } else { &QUERY_KEYS };
        for key in options.keys().filter(|key| !valid.contains(&key.as_str())) {
            problems.unknown_key(&own_path, key, valid.iter().copied());
        }
        self.relations.push((at, Self::read(other, options, &own_path, view, problems)));
    }
}

/// Whether the key asks for the related records, and not for a relation's id.
fn is_relation(field: &FieldShape, key: &str) -> bool {
    field.related().is_some() && key == field.name
}
