//! One row that an operation has written. The audit event stores it, and undo reverses it.

use std::fmt;

use areaway_store::tree::Write;
use areaway_store::{Table, Tx, Value, batches};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use uuid::Uuid;

use crate::{Error, Result};

/// Why a row changed, which decides what undo does about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// Under the caller's rules: undoing it takes the right to the inverse operation.
    Caller,
    /// With the rules skipped, as in a cascade: it is undone along with the rest.
    Unrestricted,
    /// In answer to an event: it stays, and undo fires the events anew.
    Subscriber,
}

/// What happened to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// It did not exist before.
    Create,
    /// It existed before, and still does.
    Update,
    /// It no longer exists.
    Delete,
}

impl Action {
    /// From the row before and after, in any form.
    pub fn of<T, U>(before: Option<T>, after: Option<U>) -> Self {
        match (before, after) {
            (None, _) => Self::Create,
            (Some(_), Some(_)) => Self::Update,
            (Some(_), None) => Self::Delete,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Create => "create",
            Self::Update => "update",
            Self::Delete => "delete",
        })
    }
}

/// One row before and after, as a value for each column of its table.
#[derive(Debug)]
pub struct Change {
    /// The row's table.
    pub table: &'static Table,
    /// There is none if the row was created.
    pub before: Option<Vec<Value>>,
    /// There is none if the row was deleted.
    pub after: Option<Vec<Value>>,
    /// Why it changed.
    pub cause: Cause,
    pub(crate) disclosure: Disclosure,
}

/// What the caller may learn of a change.
#[derive(Debug)]
pub(crate) enum Disclosure {
    /// They may not query the row, and so must not find the audit event by its id.
    Hidden,
    /// They may, but nothing will report the change, so it has not been put into words.
    Undescribed,
    Described(Box<Shown>),
}

impl Change {
    pub(crate) fn new(
        table: &'static Table,
        before: Option<Vec<Value>>,
        after: Option<Vec<Value>>,
        cause: Cause,
    ) -> Self {
        Self { table, before, after, cause, disclosure: Disclosure::Undescribed }
    }

    /// The row's id, which is the first column of every table.
    pub fn id(&self) -> Uuid {
        let row = self.after.as_ref().or(self.before.as_ref());
        row.and_then(|row| row[0].uuid()).unwrap_or_default()
    }

    /// What happened to the row.
    pub fn action(&self) -> Action {
        Action::of(self.before.as_ref(), self.after.as_ref())
    }

    pub(crate) fn is_hidden(&self) -> bool {
        matches!(self.disclosure, Disclosure::Hidden)
    }

    pub(crate) fn shown(&self) -> Option<&Shown> {
        match &self.disclosure {
            Disclosure::Described(shown) => Some(shown),
            Disclosure::Hidden | Disclosure::Undescribed => None,
        }
    }

    pub(crate) async fn apply(&self, tx: &mut Tx) -> Result<()> {
        let write = match (&self.before, &self.after) {
            // An insert adds its row or fails, so there is no count to wait for.
            (None, Some(row)) => return Ok(tx.defer_insert(self.table, row).await?),
            (Some(_), Some(row)) => Write::Update(self.table, row),
            (_, None) => Write::Delete(self.table, self.id()),
        };
        write_or_fail(tx, self.table, write).await
    }

    /// Applies changes to one table in a few statements. Each is an insertion or a deletion, and
    /// none depends on another.
    pub(crate) async fn apply_all(table: &'static Table, all: &[Self], tx: &mut Tx) -> Result<()> {
        let deleted: Vec<_> = all.iter().filter(|it| it.after.is_none()).map(Self::id).collect();
        if !deleted.is_empty() {
            write_or_fail(tx, table, Write::DeleteAll(table, &deleted)).await?;
        }
        let inserted: Vec<_> = all.iter().filter_map(|it| it.after.as_deref()).collect();
        for batch in batches(&inserted) {
            write_or_fail(tx, table, Write::InsertAll(table, batch)).await?;
        }
        Ok(())
    }

    /// Applies updates to one table in one statement. They change only these columns, and all to
    /// the same values.
    pub(crate) async fn apply_alike(all: &[Self], columns: &[usize], tx: &mut Tx) -> Result<()> {
        let Some(Self { table, after: Some(row), .. }) = all.first() else { return Ok(()) };
        let values: Vec<_> = columns.iter().map(|&column| (column, row[column].clone())).collect();
        let ids: Vec<_> = all.iter().map(Self::id).collect();
        write_or_fail(tx, table, Write::UpdateAll(table, &values, &ids)).await
    }
}

async fn write_or_fail(tx: &mut Tx, table: &Table, write: Write<'_>) -> Result<()> {
    if !tx.write(write).await? {
        return Err(Error::internal(format!("a row of `{}` vanished", table.name)));
    }
    Ok(())
}

/// A change as the caller may see it.
#[derive(Clone, Debug, Serialize)]
pub struct Shown {
    /// The list's name in tools.
    pub list: &'static str,
    /// The record's id.
    pub id: Uuid,
    /// What happened to it.
    pub action: Action,
    /// The fields that the caller could read before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Json>,
    /// Those that they can read now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Json>,
    /// The record in a few words, for a person.
    #[serde(skip)]
    pub label: String,
}
