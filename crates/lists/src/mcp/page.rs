//! Writes a query's rows straight to JSON.

use std::collections::HashMap;

use areaway_core::Result;
use areaway_store::Value;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::export::Export;
use super::projection::Selection;
use crate::row::Row;

/// The rows of one relation: by their parent if it is a to-many, and else by their own id.
pub(super) type Related = HashMap<Uuid, Vec<Row>>;

/// A result that is being written. Its items share one buffer, since serde_json would parse each
/// again to make a raw value of it.
pub(super) struct Page {
    json: Vec<u8>,
    item_bytes: usize,
}

impl Page {
    pub(super) fn new() -> Self {
        let mut json = Vec::with_capacity(4096);
        json.extend_from_slice(br#"{"items":["#);
        Self { json, item_bytes: 0 }
    }

    pub(super) fn add(&mut self, item: &Item<'_>) -> Result<()> {
        if self.item_bytes > 0 {
            self.json.push(b',');
        }
        let start = self.json.len();
        serde_json::to_writer(&mut self.json, item)?;
        self.item_bytes += self.json.len() - start;
        Ok(())
    }

    pub(super) fn item_bytes(&self) -> usize {
        self.item_bytes
    }

    pub(super) fn finish(mut self, rest: &AfterItems<'_>) -> Result<Box<RawValue>> {
        self.json.push(b']');
        let opening_brace = self.json.len();
        serde_json::to_writer(&mut self.json, rest)?;
        // Its members go on in the object that holds the items.
        self.json[opening_brace] = b',';
        Ok(RawValue::from_string(String::from_utf8(self.json)?)?)
    }
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AfterItems<'a> {
    pub(super) has_more: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) count: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) truncated: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) export: Option<Export>,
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
