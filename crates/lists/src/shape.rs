//! A list as the engine knows it, with its Rust type erased.

use std::any::TypeId;

use areaway_core::__private::{BoxFuture, Domain, Scalar, Session};
use areaway_core::Result;
use areaway_store::{Table, Value};
use serde_json::Value as Json;

use crate::catalog;
use crate::row::Row;
use crate::rules::{FieldRule, OperationRule};
use crate::write::Pending;

pub(crate) const ID: usize = 0;
pub(crate) const CREATED_AT: usize = 1;
pub(crate) const UPDATED_AT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Query,
    Create,
    Update,
    Delete,
}

impl Operation {
    pub(crate) const ALL: [Self; 4] = [Self::Query, Self::Create, Self::Update, Self::Delete];

    pub(crate) fn name(self) -> &'static str {
        ["query", "create", "update", "delete"][self as usize]
    }
}

pub(crate) type Hook<In, Out> =
    Box<dyn for<'a> Fn(&'a mut Session, In) -> BoxFuture<'a, Result<Out>> + Send + Sync>;

/// A row that has been written, and what it was before.
pub(crate) struct Written {
    pub(crate) before: Option<Row>,
    pub(crate) after: Row,
    pub(crate) undo: bool,
}

#[doc(hidden)]
pub struct Shape {
    pub(crate) rust_type: TypeId,
    /// The name in camelCase.
    pub(crate) key: &'static str,
    /// The name in words.
    pub(crate) noun: String,
    pub(crate) description: &'static str,
    pub(crate) domain: &'static Domain,
    pub(crate) global: Option<&'static str>,
    /// The built-in fields, the declared ones, then those that the catalog adds.
    pub(crate) fields: Vec<FieldShape>,
    pub(crate) table: Table,
    /// These three are by [`Operation`].
    pub(crate) rules: [Option<OperationRule>; 4],
    pub(crate) tools: [bool; 4],
    pub(crate) notes: [&'static str; 4],
    pub(crate) visible_with: Option<usize>,
    pub(crate) hidden: bool,
    pub(crate) read_scopes: Option<Vec<String>>,
    pub(crate) write_scopes: Option<Vec<String>>,
    pub(crate) before_write: Option<Hook<Pending, Pending>>,
    /// Runs `after_write` and the subscribers.
    pub(crate) written: Hook<Written, ()>,
    pub(crate) deleting: Hook<Row, ()>,
    /// Whether anything subscribes to its deletions.
    pub(crate) deleting_is_heard: fn() -> bool,
    /// Every relation that points here.
    pub(crate) referrers: Vec<Relation>,
}

/// A to-one field, by the positions of its list and of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relation {
    pub(crate) list: usize,
    pub(crate) field: usize,
}

impl Relation {
    pub(crate) fn owner(self) -> &'static Shape {
        catalog::list(self.list)
    }

    pub(crate) fn key(self) -> &'static FieldShape {
        &self.owner().fields[self.field]
    }
}

pub(crate) struct FieldShape {
    pub(crate) name: String,
    /// The name of its value in a row: `authorId` for the relation `author`.
    pub(crate) value_name: String,
    pub(crate) doc: &'static str,
    pub(crate) scalar: Scalar,
    pub(crate) schema: Json,
    pub(crate) optional: bool,
    pub(crate) source: Source,
    /// The position of the list that a to-one relation points to.
    pub(crate) target: Option<usize>,
    pub(crate) on_delete: OnDelete,
    pub(crate) read: Option<FieldRule>,
    pub(crate) create: Option<FieldRule>,
    pub(crate) update: Option<FieldRule>,
    pub(crate) default: Option<Box<dyn Fn() -> Value + Send + Sync>>,
    /// Reads text that a caller wrote for it, before the schema does.
    pub(crate) parse: Option<Parse>,
    /// Only code writes it, never a tool's `data`.
    pub(crate) managed: bool,
    /// A tool's `data` sets it only when creating.
    pub(crate) fixed: bool,
    pub(crate) author: bool,
    pub(crate) untrusted: bool,
    pub(crate) unfiltered: bool,
    pub(crate) rebuilt: bool,
    pub(crate) indexed: bool,
    /// If unique, the field whose value it is unique among.
    pub(crate) unique: Option<Option<usize>>,
    /// It holds an audit event's changes, which are shown by their own lists' rules.
    pub(crate) history: bool,
}

pub(crate) type Parse = fn(&str) -> Result<String, String>;
type Compute = Box<dyn Fn(&Row) -> Result<Value> + Send + Sync>;

pub(crate) enum Source {
    /// The position of its column.
    Stored(usize),
    Computed(Compute),
    /// The field `field` of the record that this list's field `relation` leads to.
    Via {
        relation: usize,
        field: usize,
    },
    /// The name of the user whose id is in this other field.
    UserName(usize),
    /// The records whose relation points here.
    Children(Relation),
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnDelete {
    Refuse,
    Clear,
    Cascade,
}

impl FieldShape {
    pub(crate) fn new(name: &str, scalar: Scalar, schema: Json, source: Source) -> Self {
        Self {
            name: name.into(),
            value_name: name.into(),
            doc: "",
            scalar,
            schema,
            optional: false,
            source,
            target: None,
            on_delete: OnDelete::Refuse,
            read: None,
            create: None,
            update: None,
            default: None,
            parse: None,
            managed: false,
            fixed: false,
            author: false,
            untrusted: false,
            unfiltered: false,
            rebuilt: false,
            indexed: false,
            unique: None,
            history: false,
        }
    }

    pub(crate) fn column(&self) -> Option<usize> {
        match self.source {
            Source::Stored(at) => Some(at),
            _ => None,
        }
    }

    pub(crate) fn target(&self) -> Option<&'static Shape> {
        self.target.map(catalog::list)
    }

    pub(crate) fn children(&self) -> Option<Relation> {
        match self.source {
            Source::Children(relation) => Some(relation),
            _ => None,
        }
    }

    /// The list at the other end, if this is a relation of either kind.
    pub(crate) fn related(&self) -> Option<&'static Shape> {
        self.target().or(self.children().map(Relation::owner))
    }

    pub(crate) fn null(&self) -> Value {
        Value::Null(self.scalar.kind())
    }

    /// Whether it is a JSON object with free keys, which an update changes key by key.
    pub(crate) fn is_map(&self) -> bool {
        let named = self.schema["properties"].as_object().is_some_and(|keys| !keys.is_empty());
        matches!(self.scalar, Scalar::Json(_)) && self.schema["type"] == "object" && !named
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.scalar, Scalar::Text | Scalar::Email)
    }

    /// Whether it has a copy without letter case to match and sort by.
    pub(crate) fn is_folded(&self) -> bool {
        self.is_text() && !self.unfiltered
    }
}

impl Shape {
    pub(crate) fn tool_name(&self, operation: Operation) -> String {
        format!("list_{}_{}", self.key, operation.name())
    }

    /// Whether deleting one of its records sets off nothing, so that many can go at once.
    pub(crate) fn is_leaf(&self) -> bool {
        self.referrers.is_empty() && !(self.deleting_is_heard)()
    }

    pub(crate) fn numbered(&self) -> impl Iterator<Item = (usize, &FieldShape)> {
        self.fields.iter().enumerate()
    }

    /// The fields that have a column, in the table's order.
    pub(crate) fn stored(&self) -> impl Iterator<Item = (usize, &FieldShape)> {
        self.numbered().filter(|(_, field)| field.column().is_some())
    }

    /// The table's row for a value of each field.
    pub(crate) fn table_row(&self, cells: &[Value]) -> Vec<Value> {
        self.stored().map(|(at, _)| cells[at].clone()).collect()
    }

    /// Whether the field stands for many values: a to-many relation, or a lookup through one.
    pub(crate) fn is_many(&self, field: &FieldShape) -> bool {
        match field.source {
            Source::Via { relation, .. } => self.fields[relation].children().is_some(),
            _ => field.children().is_some(),
        }
    }
}
