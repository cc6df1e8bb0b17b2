//! A list as the engine knows it, with its Rust type erased.

pub(crate) mod field;

use std::any::TypeId;

use areaway_core::__private::{BoxFuture, Domain, Session};
use areaway_core::{Caller, Result};
use areaway_store::{Table, Value};

use self::field::{FieldShape, Source};
use crate::condition::Condition;
use crate::custom::Custom;
use crate::operation::Operation;
use crate::pending::{Pending, Removal, Saved};
use crate::position::Relation;
use crate::row::Row;

/// What an operation rule answers for one caller.
#[derive(Clone)]
pub enum Decision {
    Allow,
    Deny,
    Only(Condition),
}

pub(crate) type OperationRule = Box<dyn Fn(&Caller) -> Decision + Send + Sync>;

/// An author's async function, behind the conversions to and from its typed arguments.
pub(crate) type Hook<In, Out> =
    Box<dyn for<'a> Fn(&'a mut Session, In) -> BoxFuture<'a, Result<Out>> + Send + Sync>;

/// Runs a row's garde rules, and gives each one that is broken as a path and a message.
/// There is no answer for a row that does not fit the list's Rust type.
pub(crate) type Check = Box<dyn Fn(&Row) -> Option<Vec<(String, String)>> + Send + Sync>;

pub(crate) struct Shape {
    /// Its position in the catalog.
    pub(crate) position: usize,
    pub(crate) rust_type: TypeId,
    /// The name in camelCase.
    pub(crate) key: &'static str,
    /// The name in words.
    pub(crate) noun: String,
    pub(crate) description: &'static str,
    pub(crate) domain: &'static Domain,
    /// Why it belongs to no area, if it does not.
    pub(crate) global: Option<&'static str>,
    /// The built-in fields, the declared ones, then those that the catalog adds.
    pub(crate) fields: Vec<FieldShape>,
    pub(crate) table: Table,
    /// Every relation that points here.
    pub(crate) referrers: Vec<Relation>,

    /// In the order of [`Operation::ALL`].
    pub(crate) operations: [OperationShape; 4],
    /// The rule for an update that sets only managed fields, if it has one of its own.
    pub(crate) update_managed: Option<OperationRule>,
    /// The relation to the parent that must be visible too.
    pub(crate) visible_with: Option<usize>,
    /// Only the code of its own crate writes it.
    pub(crate) managed: bool,
    pub(crate) hidden: bool,
    pub(crate) read_scopes: Option<Vec<String>>,
    pub(crate) write_scopes: Option<Vec<String>>,
    /// It is the join table of a many-to-many relation.
    pub(crate) is_join: bool,
    pub(crate) custom: Option<Custom>,

    pub(crate) check: Option<Check>,
    pub(crate) before_write: Option<Hook<Pending, Pending>>,
    /// Its author promises that `before_write` reads and writes no other record in an update.
    pub(crate) bulk_updates: bool,
    /// Runs `after_write` and the subscribers.
    pub(crate) announce_saved: Hook<Vec<Saved>, ()>,
    /// Runs `before_delete` and the subscribers.
    pub(crate) announce_deleting: Hook<Removal, ()>,
    /// Whether `announce_deleting` has anything to run.
    pub(crate) has_deletion_listeners: fn() -> bool,
}

/// What a list declares for one operation.
#[derive(Default)]
pub(crate) struct OperationShape {
    /// With no rule, the operation is denied.
    pub(crate) rule: Option<OperationRule>,
    /// `tools = […]` leaves it out.
    pub(crate) no_tool: bool,
    /// A sentence for the tool's description.
    pub(crate) note: &'static str,
}

impl Shape {
    pub(crate) fn operation(&self, operation: Operation) -> &OperationShape {
        &self.operations[operation as usize]
    }

    pub(crate) fn has_rule(&self, operation: Operation) -> bool {
        self.operation(operation).rule.is_some()
    }

    pub(crate) fn tool_name(&self, operation: Operation) -> String {
        format!("list_{}_{}", self.key, operation.name())
    }

    /// Whether deleting one of its records sets off nothing, so that many can go at once.
    pub(crate) fn is_leaf(&self) -> bool {
        self.referrers.is_empty() && !(self.has_deletion_listeners)()
    }

    /// Whether this field can be set in many records at once.
    ///
    /// A hook that reads other records, and a check for duplicates, must each see the records
    /// before this one as already written.
    pub(crate) fn updates_in_bulk(&self, field: usize) -> bool {
        let has_plain_hook = self.before_write.is_none() || self.bulk_updates;
        let is_in_unique_key = self.fields[field].unique.is_some()
            || self.fields.iter().any(|other| other.unique_among() == Some(field));
        // A merge leaves out the rows of a join table that would be duplicates.
        self.is_join || (has_plain_hook && !is_in_unique_key)
    }

    /// Each field with its position.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (usize, &FieldShape)> {
        self.fields.iter().enumerate()
    }

    /// The fields that have a column, in the table's order.
    pub(crate) fn stored(&self) -> impl Iterator<Item = (usize, &FieldShape)> {
        self.numbered().filter(|(_, field)| field.column().is_some())
    }

    /// The table's row for a value of each field.
    pub(crate) fn table_row(&self, cells: &[Value]) -> Vec<Value> {
        self.stored().map(|(position, _)| cells[position].clone()).collect()
    }

    /// Whether the field stands for many values: a to-many relation, or a lookup through one.
    pub(crate) fn is_many(&self, field: &FieldShape) -> bool {
        match field.source {
            Source::Via { relation, .. } => self.fields[relation].to_many().is_some(),
            _ => field.to_many().is_some(),
        }
    }
}
