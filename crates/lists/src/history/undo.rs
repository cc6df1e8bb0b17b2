//! Puts back the rows that one call changed.
//!
//! Everything is checked first, and then the changes are reverted from the last to the first. What
//! subscribers wrote is left alone: they hear of the undo, and answer it as they see fit.

mod bulk;
mod check;
mod revert;

use std::collections::HashSet;

use areaway_core::__private::{Cause, Session, StoredChange};
use areaway_core::{Id, Result, output, refuse};
use uuid::Uuid;

use self::check::{LastChanges, ListChange};
use self::revert::Reverted;
use super::field::History;
use super::parts::Changes;
use super::renames;
use super::snapshot::list_of;
use crate::load::ROWS_AT_ONCE;
use crate::pending::Saved;

/// What undo did to one record.
#[output]
#[non_exhaustive]
pub struct Undone {
    /// The kind of record.
    pub list: &'static str,
    /// Its id.
    pub id: Id<()>,
    /// restored, reverted or deleted.
    pub action: &'static str,
}

#[areaway_macros::boxed]
pub(super) async fn undo(
    session: &mut Session,
    event: Uuid,
    tool: &str,
    history: &History,
) -> Result<Vec<Undone>> {
    if !session.is_undoable(tool) {
        refuse!(
            BusinessRule,
            "Calls of `{tool}` cannot be undone. Reverse it with the tool that does the opposite."
        );
    }
    let mut history_today = Vec::new();
    let mut restorable = Ok(());
    for change in Changes::new(event, history.0.clone()).all(session).await? {
        if restorable.is_ok() && change.cause != Cause::Subscriber {
            restorable = renames::require_restorable(&change);
        }
        history_today.push(renames::follow(change));
    }
    let history = history_today;
    let mut changes = Vec::new();
    for stored in history.iter().filter(|change| change.cause != Cause::Subscriber) {
        let Some(shape) = list_of(stored) else {
            refuse!(BusinessRule, "This event is about a kind of record that is gone.");
        };
        changes.push(ListChange { shape, stored });
    }
    if changes.is_empty() {
        refuse!(BusinessRule, "This event changed nothing, so there is nothing to undo.");
    }

    let last_changes: LastChanges<'_> = history.iter().map(|change| (change.id, change)).collect();
    check::rights(session, &changes)?;
    // Only now, since it tells something of the record.
    restorable?;
    check::unchanged(session, event, &changes, &last_changes).await?;

    let mut reverted = Vec::new();
    let runs: Vec<_> = changes.chunk_by(bulk::go_together).collect();
    for run in runs.into_iter().rev() {
        if let Some(kind) = bulk::kind_of(&run[0]) {
            let saved = bulk::revert(session, kind, run).await?;
            reverted.extend(saved.into_iter().map(Reverted::Saved));
        } else {
            reverted.extend(revert::revert(session, run[0], &last_changes).await?);
        }
    }

    let undone = summary(session, &reverted);
    // Only now, so that a subscriber finds a record with its children.
    announce(session, reverted).await?;
    Ok(undone)
}

/// Whether [`undo`] would take this change, as long as nothing happens in between.
pub(crate) fn can_revert(session: &Session, stored: &StoredChange) -> bool {
    let Some(shape) = list_of(stored) else { return false };
    let change = ListChange { shape, stored };
    !check::removes_secret(&change) && check::rights(session, &[change]).is_ok()
}

/// Each record that the caller sees, once.
fn summary(session: &Session, reverted: &[Reverted]) -> Vec<Undone> {
    let mut undone = Vec::new();
    let mut told = HashSet::new();
    for step in reverted {
        let (row, action) = match step {
            Reverted::Deleted(row) => (row, "deleted"),
            Reverted::Saved(Saved { before: None, after, .. }) => (after, "restored"),
            Reverted::Saved(Saved { after, .. }) => (after, "reverted"),
        };
        let shape = row.shape();
        if row.visible && shape.is_reachable(session.view()) && told.insert(row.id()) {
            undone.push(Undone { list: shape.key, id: Id::from_uuid(row.id()), action });
        }
    }
    undone
}

async fn announce(session: &mut Session, reverted: Vec<Reverted>) -> Result<()> {
    let mut batches: Vec<Vec<Saved>> = Vec::new();
    for step in reverted {
        // A deletion was announced before it took place.
        let Reverted::Saved(saved) = step else { continue };
        match batches.last_mut() {
            Some(batch)
                if batch[0].after.list == saved.after.list && batch.len() < ROWS_AT_ONCE =>
            {
                batch.push(saved);
            }
            _ => batches.push(vec![saved]),
        }
    }
    for batch in batches {
        let shape = batch[0].after.shape();
        (shape.announce_saved)(session, batch).await?;
    }
    Ok(())
}
