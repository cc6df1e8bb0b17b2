//! A loaded record, typed.

use std::borrow::Cow;
use std::ops::Deref;

use areaway_core::__private::RECORD_MARK;
use areaway_core::{Error, FieldType, Id, Result};
use jiff::Timestamp;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json};

use crate::row::{Cells, Row};
use crate::shape::{CREATED_AT, UPDATED_AT};
use crate::{Field, List, Ref, catalog, mcp};

/// A record of the list `L`, whose fields it derefs to.
///
/// In a result it holds only what the caller may read, however it was loaded. A tool that returns
/// one gives `{item}`.
#[derive(Clone)]
pub struct Record<L> {
    /// Its id.
    pub id: Id<L>,
    /// When it was created.
    pub created_at: Timestamp,
    /// When it last changed.
    pub updated_at: Timestamp,
    value: L,
    pub(crate) row: Row,
    related: Map<String, Json>,
}

impl<L: List> Record<L> {
    pub(crate) fn new(row: Row, lifted: bool) -> Result<Self> {
        let cells = Cells { row: &row, lifted };
        let read = || Some((cells.get(CREATED_AT)?, cells.get(UPDATED_AT)?, L::from_cells(cells)?));
        let unfit = || Error::internal(format!("{} {} does not fit its type", L::NAME, row.id()));
        let (created_at, updated_at, value) = read().ok_or_else(unfit)?;
        Ok(Self {
            id: Id::from_uuid(row.id()),
            created_at,
            updated_at,
            value,
            row,
            related: Map::new(),
        })
    }

    /// The declared fields alone.
    pub fn into_inner(self) -> L {
        self.value
    }

    /// Whether the caller may query it. One that was loaded without their rules may be hidden.
    pub fn is_visible(&self) -> bool {
        self.row.visible
    }

    /// Puts records that point to this one into the result, under the name of the relation's
    /// inverse. Those that the caller may not query are left out.
    pub fn with<C, T>(mut self, relation: Field<C, T>, records: &[Record<C>]) -> Self
    where
        C: List,
        T: FieldType<Present = Ref<L>>,
    {
        let relation = Some(relation.relation());
        let inverse = self.row.shape.fields.iter().find(|field| field.children() == relation);
        let name = inverse.map_or_else(|| format!("{}s", C::NAME), |field| field.name.clone());
        let shown = records.iter().filter(|record| record.row.is_shown());
        self.related.insert(name, shown.map(|record| Json::Object(record.to_json())).collect());
        self
    }

    fn to_json(&self) -> Map<String, Json> {
        let mut json = self.row.to_json();
        if self.row.is_shown() {
            json.extend(self.related.clone());
        }
        json
    }
}

impl<L> Deref for Record<L> {
    type Target = L;

    fn deref(&self) -> &L {
        &self.value
    }
}

impl<L: List> Serialize for Record<L> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(to)
    }
}

impl<L: List> JsonSchema for Record<L> {
    fn schema_name() -> Cow<'static, str> {
        L::NAME.into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut schema = mcp::schema::row(catalog::of::<L>());
        schema[RECORD_MARK] = true.into();
        schema.try_into().expect("it is an object")
    }
}

/// The first of a query's records, as a tool's result.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", bound = "L: List")]
#[schemars(bound = "L: List", rename = "Page")]
#[non_exhaustive]
#[expect(missing_docs, reason = "a doc comment here would be sent with every schema")]
pub struct Page<L> {
    pub items: Vec<Record<L>>,
    pub has_more: bool,
}
