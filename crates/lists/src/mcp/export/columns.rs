//! Lays out a query's two levels as one row of cells.

use areaway_core::__private::{Cell, Placed, Scalar, View};
use areaway_core::Decimal;
use areaway_store::Value;
use serde_json::Value as Json;

use super::custom::CustomTypes;
use crate::mcp::page::Related;
use crate::mcp::projection::Selection;
use crate::row::Row;

/// An object with a longer key than this stays in one cell.
const MAX_KEY_BYTES: usize = 1000;

/// Where a column's cells come from. A `relation` is a position among the selection's relations.
#[derive(Clone, Copy)]
enum Source {
    Own {
        field: usize,
    },
    Related {
        relation: usize,
        field: usize,
    },
    HasMore {
        relation: usize,
    },
    /// A position among the row's counts.
    Count(usize),
}

pub(super) struct Columns<'a> {
    selection: &'a Selection,
    sources: Vec<(String, Source)>,
    custom: CustomTypes,
}

impl<'a> Columns<'a> {
    pub(super) fn of(selection: &'a Selection, custom: CustomTypes, view: View<'_>) -> Self {
        let fields = &selection.shape.fields;
        let mut sources = Vec::new();
        for field in readable(selection, view) {
            sources.push((fields[field].value_name.clone(), Source::Own { field }));
        }
        let mut counts = 0;
        for (relation, (position, nested)) in selection.relations.iter().enumerate() {
            let name = &fields[*position].name;
            let is_many = fields[*position].to_many().is_some();
            if nested.rows {
                for field in readable(nested, view) {
                    let heading = format!("{name}.{}", nested.shape.fields[field].value_name);
                    sources.push((heading, Source::Related { relation, field }));
                }
            }
            if is_many && nested.rows {
                sources.push((format!("{name}.hasMore"), Source::HasMore { relation }));
            }
            if is_many && nested.count {
                sources.push((format!("{name}.count"), Source::Count(counts)));
                counts += 1;
            }
        }
        Self { selection, sources, custom }
    }

    pub(super) fn headings(&self) -> Vec<String> {
        self.sources.iter().map(|(heading, _)| heading.clone()).collect()
    }

    pub(super) fn cells(&self, row: &Row, related: &[Related]) -> Vec<Placed> {
        let mut placed = Vec::new();
        for (column, (_, source)) in self.sources.iter().enumerate() {
            let cells = match *source {
                Source::Own { field } => self.spread(self.selection, row, field),
                Source::Related { relation, field } => {
                    match self.follow(row, relation, related).0 {
                        [] => Vec::new(),
                        [one] => self.spread(&self.selection.relations[relation].1, one, field),
                        many => vec![(None, lines(many, field))],
                    }
                }
                Source::HasMore { relation } => {
                    let (_, left_out) = self.follow(row, relation, related);
                    vec![(None, Cell::Boolean(!left_out.is_empty()))]
                }
                Source::Count(at) => vec![(None, Cell::Number(row.counts[at].to_string()))],
            };
            placed.extend(cells.into_iter().map(|(key, cell)| Placed { field: column, key, cell }));
        }
        placed
    }

    fn spread(
        &self,
        selection: &Selection,
        row: &Row,
        field: usize,
    ) -> Vec<(Option<String>, Cell)> {
        let is_custom = selection.shape.custom.is_some_and(|custom| custom.values == field);
        match row.shown(field) {
            Some(Value::Json(values)) if is_custom => self.custom.cells(selection, values),
            _ => spread(row, field),
        }
    }

    /// The related records that are to be shown, and any that were loaded beyond those.
    fn follow<'r>(
        &self,
        row: &Row,
        relation: usize,
        related: &'r [Related],
    ) -> (&'r [Row], &'r [Row]) {
        let (position, nested) = &self.selection.relations[relation];
        let id = match self.selection.shape.fields[*position].to_many() {
            Some(_) => Some(row.id()),
            None => row.shown(*position).and_then(Value::uuid),
        };
        let rows = id.and_then(|id| related[relation].get(&id));
        let rows = rows.map(Vec::as_slice).unwrap_or_default();
        rows.split_at(rows.len().min(nested.take as usize))
    }
}

/// The default fields include those that the caller may not even know of.
fn readable(selection: &Selection, view: View<'_>) -> Vec<usize> {
    let known: Vec<usize> = selection.shape.projectable(view).map(|(at, _)| at).collect();
    selection.values.iter().copied().filter(|field| known.contains(field)).collect()
}

/// A field's cell, or for an object a cell for each key.
fn spread(row: &Row, field: usize) -> Vec<(Option<String>, Cell)> {
    if let Some(Value::Json(json)) = row.shown(field)
        && let Some(object) = json.as_object()
        && object.keys().all(|key| key.len() <= MAX_KEY_BYTES)
    {
        let keyed = object.iter().filter_map(|(key, it)| Some((Some(key.clone()), json_cell(it)?)));
        return keyed.collect();
    }
    cell(row, field).into_iter().map(|cell| (None, cell)).collect()
}

/// A line for each record, and an empty one where it has no value.
fn lines(rows: &[Row], field: usize) -> Cell {
    let line = |row: &Row| cell(row, field).map(Cell::into_text).unwrap_or_default();
    let lines: Vec<String> = rows.iter().map(line).collect();
    Cell::Text(lines.join("\n"))
}

fn cell(row: &Row, field: usize) -> Option<Cell> {
    let is_decimal = matches!(row.shape().fields[field].scalar, Scalar::Decimal);
    Some(match row.shown(field)? {
        Value::Null(_) => return None,
        Value::Int(units) if is_decimal => Cell::Number(Decimal::from_scaled(*units).to_string()),
        Value::Int(number) => Cell::Number(number.to_string()),
        Value::Bool(flag) => Cell::Boolean(*flag),
        Value::Text(text) => Cell::Text(text.clone()),
        Value::Uuid(id) => Cell::Text(id.to_string()),
        Value::Timestamp(moment) => Cell::Time(*moment),
        Value::Date(date) => Cell::Date(*date),
        Value::Json(json) => return json_cell(json),
    })
}

pub(super) fn json_cell(json: &Json) -> Option<Cell> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => Cell::Boolean(*flag),
        Json::Number(number) => Cell::Number(number.to_string()),
        Json::String(text) => Cell::Text(text.clone()),
        Json::Array(items) if items.iter().all(Json::is_string) => {
            let lines: Vec<&str> = items.iter().filter_map(Json::as_str).collect();
            Cell::Text(lines.join("\n"))
        }
        Json::Array(_) | Json::Object(_) => Cell::Text(json.to_string()),
    })
}
