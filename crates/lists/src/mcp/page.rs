//! Writes a query's rows straight to JSON.

use std::collections::HashMap;

use areaway_store::Value;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::projection::Selection;
use crate::row::Row;

/// The rows of one relation: by their parent if it is a to-many, and else by their own id.
pub(super) type Related = HashMap<Uuid, Vec<Row>>;

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Page<'a> {
    pub(super) items: Vec<Box<RawValue>>,
    pub(super) has_more: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) count: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) truncated: Vec<&'a str>,
}

pub(super) struct Item<'a> {
    pub(super) selection: &'a Selection,
    pub(super) row: &'a Row,
    /// One for each of the selection's relations.
    pub(super) related: &'a [Related],
}

#[derive(serde::Serialize)]
struct Counted<'a> {
    items: Vec<Item<'a>>,
    count: i64,
}

impl Serialize for Item<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { selection, row, related } = *self;
        let fields = &selection.shape.fields;
        let mut map = to.serialize_map(None)?;
        for &position in &selection.values {
            if let Some(cell) = row.shown(position) {
                let field = &fields[position];
                map.serialize_entry(&field.value_name, &field.scalar.written(cell))?;
            }
        }

        let mut counts = row.counts.iter().copied();
        for ((position, nested), related) in selection.relations.iter().zip(related) {
            let field = &fields[*position];
            let items_under = |id: Option<Uuid>| {
                let rows = id.and_then(|id| related.get(&id)).into_iter().flatten();
                rows.map(|row| Item { selection: nested, row, related: &[] })
            };
            if field.to_many().is_none() {
                if let Some(target) = items_under(row.shown(*position).and_then(Value::uuid)).next()
                {
                    map.serialize_entry(&field.name, &target)?;
                }
                continue;
            }
            let items: Vec<_> = items_under(Some(row.id())).take(nested.take as usize).collect();
            let count = if nested.count { counts.next() } else { None };
            match count {
                None => map.serialize_entry(&field.name, &items)?,
                Some(count) if !nested.rows => map.serialize_entry(&field.name, &count)?,
                Some(count) => map.serialize_entry(&field.name, &Counted { items, count })?,
            }
        }
        map.end()
    }
}
