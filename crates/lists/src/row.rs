//! One loaded record, untyped, with what the caller may see of it.

use areaway_core::FieldType;
use areaway_store::Value;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use crate::shape::{ID, Shape};

const LABEL_CHARS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Shown,
    /// Code may read it under the caller's rules, but no result holds it.
    Unshown,
    /// A rule denies it.
    Denied,
}

#[doc(hidden)]
#[derive(Clone)]
pub struct Row {
    pub(crate) shape: &'static Shape,
    /// One of each for every field, whatever the caller may see.
    pub(crate) cells: Vec<Value>,
    pub(crate) sight: Vec<Sight>,
    /// Whether the caller may query the record.
    pub(crate) visible: bool,
    /// Whether their token may be told more than its id.
    pub(crate) in_scope: bool,
    /// The nested counts that were asked for.
    pub(crate) counts: Vec<i64>,
}

impl Row {
    /// A row of which nothing is shown yet.
    pub(crate) fn new(shape: &'static Shape, cells: Vec<Value>) -> Self {
        let sight = vec![Sight::Unshown; cells.len()];
        Self { shape, cells, sight, visible: false, in_scope: false, counts: Vec::new() }
    }

    pub(crate) fn id(&self) -> Uuid {
        self.cells[ID].uuid().unwrap_or_default()
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.visible && self.in_scope
    }

    /// A field's value, if it has one that the caller may see.
    pub(crate) fn shown(&self, at: usize) -> Option<&Value> {
        let shown = at == ID || (self.is_shown() && self.sight[at] == Sight::Shown);
        Some(&self.cells[at]).filter(|cell| shown && !cell.is_null())
    }

    pub(crate) fn to_json(&self) -> Map<String, Json> {
        let entries = self.shape.default_fields().filter_map(|at| {
            let field = &self.shape.fields[at];
            Some((field.value_name.clone(), field.scalar.to_json(self.shown(at)?)))
        });
        entries.collect()
    }

    /// The record in a few words: its kind and its first text.
    pub(crate) fn label(&self) -> String {
        let mut texts = self.shape.numbered().filter(|(_, field)| field.is_text());
        match texts.find_map(|(at, _)| self.shown(at)) {
            Some(Value::Text(text)) => {
                format!(
                    "{} {:?}",
                    self.shape.noun,
                    text.chars().take(LABEL_CHARS).collect::<String>()
                )
            }
            _ => format!("{} {}", self.shape.noun, self.id()),
        }
    }
}

impl Shape {
    /// What a row holds unless asked otherwise, with the two timestamps last.
    pub(crate) fn default_fields(&self) -> impl Iterator<Item = usize> {
        let all = [ID].into_iter().chain(3..self.fields.len()).chain(1..3);
        all.filter(|&at| !self.is_many(&self.fields[at]))
    }
}

/// A row on its way into the list's Rust type.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub(crate) row: &'a Row,
    pub(crate) lifted: bool,
}

#[doc(hidden)]
impl Cells<'_> {
    pub fn get<T: FieldType>(self, at: usize) -> Option<T> {
        let withheld = T::OPTIONAL && !self.lifted && self.row.sight[at] == Sight::Denied;
        T::from_cell(if withheld {
            self.row.shape.fields[at].null()
        } else {
            self.row.cells[at].clone()
        })
    }
}
