//! Reads what a query asks for: its page, and its `fields` to two levels.

use areaway_core::__private::{Problems, View, child, coerce, is_absent, object, unpack};
use serde_json::{Map, Value as Json, json};

use super::custom::{Argument, Picked, arguments};
use super::{filter, order};
use crate::condition::{Condition, SortKey};
use crate::custom::FIELD;
use crate::custom::resolve::Named;
use crate::position::ID;
use crate::shape::Shape;
use crate::shape::field::{FieldShape, Source};

pub(super) const QUERY_KEYS: [&str; 6] = ["where", "orderBy", "take", "skip", "fields", "count"];

/// Whose rows a selection is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    /// The tool's own list.
    Top,
    /// A relation of it.
    Nested,
}

impl Level {
    pub(super) fn default_take(self) -> i64 {
        match self {
            Self::Top => 10,
            Self::Nested => 5,
        }
    }

    pub(super) fn max_take(self) -> i64 {
        match self {
            Self::Top => 100,
            Self::Nested => 50,
        }
    }
}

pub(super) struct Selection {
    pub(super) shape: &'static Shape,
    level: Level,
    pub(super) filter: Condition,
    pub(super) order: Vec<SortKey>,
    pub(super) skip: i64,
    pub(super) take: i64,
    pub(super) is_take_given: bool,
    pub(super) count: bool,
    /// False for a nested count alone.
    pub(super) rows: bool,
    pub(super) values: Vec<usize>,
    pub(super) custom: Picked,
    /// By the position of the relation.
    pub(super) relations: Vec<(usize, Selection)>,
}

pub(super) fn natural_schema() -> Json {
    json!({ "type": "integer", "minimum": 0 })
}

pub(super) fn flag_schema() -> Json {
    json!({ "type": "boolean" })
}

impl Selection {
    pub(super) fn read(
        shape: &'static Shape,
        level: Level,
        mut written: Map<String, Json>,
        path: &str,
        view: View<'_>,
        problems: &mut Problems,
    ) -> Self {
        written.retain(|_, value| !is_absent(&Json::Null, value));
        let mut scalar = |key: &str, schema: fn() -> Json| {
            let value = written.shift_remove(key)?;
            coerce(&schema(), value, &child(path, key), problems)
        };
        let take = scalar("take", natural_schema).and_then(|take| take.as_i64());
        let skip = scalar("skip", natural_schema).and_then(|skip| skip.as_i64());
        let count = scalar("count", flag_schema).is_some_and(|flag| flag == true);

        let mut selection = Self {
            shape,
            level,
            filter: Condition::TRUE,
            order: Vec::new(),
            skip: skip.unwrap_or(0),
            take: take.unwrap_or(level.default_take()).min(level.max_take()),
            is_take_given: take.is_some(),
            count,
            rows: level == Level::Top || !count || written.contains_key("fields"),
            values: shape.default_fields().collect(),
            custom: Picked::default(),
            relations: Vec::new(),
        };
        if let Some(matching) = written.shift_remove("where") {
            selection.filter = filter::read(shape, matching, &child(path, "where"), view, problems);
        }
        if let Some(keys) = written.shift_remove("orderBy") {
            selection.order = order::read(shape, keys, &child(path, "orderBy"), view, problems);
        }
        if let Some(fields) = written.shift_remove("fields") {
            let path = child(path, "fields");
            selection.values = vec![ID];
            let entries = object(fields, &path, problems).unwrap_or_default();
            for argument in arguments(shape, entries, &path, view, problems) {
                match argument {
                    Argument::Field(key, flag) => selection.pick(&key, flag, &path, view, problems),
                    Argument::Custom(position, named, flag) => {
                        selection.pick_custom(position, named, flag, problems);
                    }
                }
            }
        }
        selection
    }

    /// Reads one entry of `fields`.
    fn pick(
        &mut self,
        key: &str,
        value: Json,
        path: &str,
        view: View<'_>,
        problems: &mut Problems,
    ) {
        let shape = self.shape;
        let is_nested = self.level == Level::Nested;
        let Some((position, field)) = shape.projectable(view).find(|(_, field)| field.has_key(key))
        else {
            let valid = shape.projectable(view).flat_map(|(_, field)| {
                field.keys().filter(move |key| !(is_nested && field.is_relation_key(key)))
            });
            return problems.unknown_key(path, key, valid);
        };
        let path = child(path, key);
        let Some(options) = options_if_wanted(field, key, value, &path, problems) else { return };
        let Some(other) = field.related().filter(|_| field.is_relation_key(key)) else {
            self.custom.all |= key == FIELD;
            return self.pick_value(position);
        };
        if is_nested {
            let problem = "is a third level, and `fields` has two. Ask for it in another query";
            return problems.add(&path, problem);
        }

        let valid: &[&str] = if field.target.is_some() { &["fields"] } else { &QUERY_KEYS };
        for key in options.keys().filter(|key| !valid.contains(&key.as_str())) {
            problems.unknown_key(&path, key, valid.iter().copied());
        }
        let nested = Self::read(other, Level::Nested, options, &path, view, problems);
        self.relations.push((position, nested));
    }

    fn pick_custom(&mut self, position: usize, named: Named, flag: Json, problems: &mut Problems) {
        if flag.is_null() {
            return;
        }
        if coerce(&flag_schema(), flag, &named.own_path(), problems) == Some(Json::Bool(true)) {
            self.custom.keys.push(named);
            self.pick_value(position);
        }
    }

    /// A user's id brings their name with it.
    fn pick_value(&mut self, picked: usize) {
        let is_its_name =
            |field: &FieldShape| matches!(field.source, Source::UserName(id) if id == picked);
        let name = self.shape.fields.iter().position(is_its_name);
        for position in [picked].into_iter().chain(name) {
            if !self.values.contains(&position) {
                self.values.push(position);
            }
        }
    }
}

/// A relation's options, which for `true` are none. There is no answer for `false` or null.
fn options_if_wanted(
    field: &FieldShape,
    key: &str,
    value: Json,
    path: &str,
    problems: &mut Problems,
) -> Option<Map<String, Json>> {
    match unpack(value, path, problems)? {
        Json::Null => None,
        Json::Bool(is_wanted) => is_wanted.then(Map::new),
        Json::Object(options) if field.is_relation_key(key) => Some(options),
        flag => (coerce(&flag_schema(), flag, path, problems)? == true).then(Map::new),
    }
}
