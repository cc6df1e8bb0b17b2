//! The record of each row that a call writes, which feeds audit, dry run, confirmation and undo.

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
    /// With the rules lifted, as in a cascade: it is undone along with the rest.
    Unrestricted,
    /// In answer to an event: it stays, and undo fires the events anew.
    Subscriber,
}

/// One row before and after, as a value for each column of its table.
#[derive(Debug)]
#[doc(hidden)]
pub struct Change {
    pub table: &'static Table,
    pub before: Option<Vec<Value>>,
    pub after: Option<Vec<Value>>,
    pub cause: Cause,
    /// Whether the caller may not query the row, and so must not find the event by its id.
    pub hidden: bool,
}

#[doc(hidden)]
impl Change {
    pub fn id(&self) -> Uuid {
        let row = self.after.as_ref().or(self.before.as_ref());
        row.and_then(|row| row[0].uuid()).unwrap_or_default()
    }

    pub(crate) async fn apply(&self, tx: &mut Tx) -> Result<()> {
        let write = match (&self.before, &self.after) {
            (None, Some(row)) => Write::Insert(self.table, row),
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
}

async fn write_or_fail(tx: &mut Tx, table: &Table, write: Write<'_>) -> Result<()> {
    if !tx.write(write).await? {
        return Err(Error::internal(format!("a row of `{}` vanished", table.name)));
    }
    Ok(())
}

/// A change as the caller may see it.
#[derive(Debug, Serialize)]
#[doc(hidden)]
pub struct Shown {
    pub list: &'static str,
    pub id: Uuid,
    pub action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Json>,
    /// The record in a few words, for a person.
    #[serde(skip)]
    pub label: String,
}

#[doc(hidden)]
impl Shown {
    pub fn action(existed: bool, exists: bool) -> &'static str {
        match (existed, exists) {
            (false, _) => "create",
            (true, true) => "update",
            (true, false) => "delete",
        }
    }
}
