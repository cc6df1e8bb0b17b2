//! Erases from the events what records quoted of a source, such as a file, that has been erased.
//!
//! The quoting records were deleted along with their source, so the event of that deletion says
//! which they were. A job then rewrites their events, since the chain has a transaction of its own.

use std::collections::BTreeSet;

use areaway_store::{Reach, Statement, Tx, Value, sql};
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use uuid::Uuid;

use super::StoredChange;
use super::chain::AuditLog;
use super::erasure::{amend, intact_entry};
use crate::jobs::{Job, Worker};
use crate::session::Session;
use crate::{Area, Handle, Id, Result, Write};

const EVENTS_OF_RECORD: &str =
    "SELECT event_id FROM audit_records WHERE area_id = $1 AND record_id = $2";
/// An event holds its first changes itself. They count as part 0.
const PARTS_OF_EVENT: &str =
    "SELECT CAST(0 AS BIGINT), changes FROM audit_events WHERE area_id = $1 AND id = $2
     UNION ALL SELECT part, changes FROM audit_parts WHERE area_id = $1 AND event_id = $2";

/// An optional column that holds words from the record along with which its row is deleted.
///
/// Events keep the names that they were written with, so after a rename register both.
pub struct QuotedColumn {
    /// The table's name.
    pub table: &'static str,
    /// The column's name.
    pub column: &'static str,
}

inventory::collect!(QuotedColumn);

/// Has every [`QuotedColumn`] erased from the events of the records that were deleted along with
/// `source`, once this transaction commits. That deletion must be past undoing.
pub async fn erase_quotations(area: &mut Area<Write>, source: Id<()>) -> Result<()> {
    area.queue(Erasure { source: source.uuid() }).await
}

#[derive(Serialize, Deserialize)]
struct Erasure {
    source: Uuid,
}

impl Job for Erasure {
    const NAME: &'static str = "audit_erase_quotations";
}

inventory::submit!(Worker {
    name: Erasure::NAME,
    queue: Erasure::NAME,
    attempts: 10,
    actor: Some("The server"),
    recurrence: None,
    run,
    failed: None,
});

fn run(session: &mut Session, payload: Json) -> BoxFuture<'_, Result<()>> {
    Box::pin(async move {
        let Erasure { source } = serde_json::from_value(payload)?;
        let area = session.area().unwrap_or_default();
        let log = session.shared.audit_log.clone();
        session.outside("erase".to_owned(), async move { erase(&log, area, source).await })
    })
}

/// What was deleted along with a source.
struct Dependants {
    /// The records whose table has a quoted column.
    quoting: BTreeSet<Uuid>,
    /// The records between those and the source, such as a comment's review.
    parents: BTreeSet<Uuid>,
}

async fn erase(log: &AuditLog, area: Uuid, source: Uuid) -> Result<()> {
    let mut tx = log.store.read(Reach::Area(area)).await?;
    let deletions = deletions_beside(&mut tx, area, source).await?;
    let Dependants { quoting, parents } = dependants(source, &deletions);
    let mut events: BTreeSet<(Uuid,)> = BTreeSet::new();
    for record in &quoting {
        let found: Vec<(Uuid,)> = tx.all(sql!(EVENTS_OF_RECORD, area, *record)).await?;
        events.extend(found);
    }
    tx.commit().await?;
    if events.is_empty() {
        return Ok(());
    }

    // Only now, so that each of them has the link that is to be amended.
    log.catch_up().await?;
    for (event,) in events {
        let mut end = log.lock_end().await?;
        let intact = intact_entry(&mut end, area, event).await?;
        let has_changed = rewrite(&mut end.tx, area, event, &quoting).await?;
        // An event that someone had tampered with gets no new link, which would hide that.
        if has_changed && let Some(entry) = intact {
            amend(&mut end, &entry).await?;
        }
        end.commit().await?;
    }

    // An email about a review repeats its quotations, and stays in the queue if it cannot be sent.
    let forget = "DELETE FROM jobs WHERE area_id = $1 AND CAST(payload AS TEXT) LIKE $2";
    for parent in parents {
        let pattern = format!("%{parent}%");
        let mut tx = log.store.write_unisolated(Reach::NoArea).await?;
        tx.execute(sql!(forget, area, pattern)).await?;
        tx.commit().await?;
    }
    Ok(())
}

/// The deletions in all the events that are about `source`.
async fn deletions_beside(tx: &mut Tx, area: Uuid, source: Uuid) -> Result<Vec<StoredChange>> {
    let events: Vec<(Uuid,)> = tx.all(sql!(EVENTS_OF_RECORD, area, source)).await?;
    let mut deletions = Vec::new();
    for (event,) in events {
        let parts: Vec<(i64, Json)> = tx.all(sql!(PARTS_OF_EVENT, area, event)).await?;
        for (_, changes) in parts {
            let mut changes: Vec<StoredChange> = serde_json::from_value(changes)?;
            changes.retain(|change| change.after.is_none());
            deletions.append(&mut changes);
        }
    }
    Ok(deletions)
}

fn dependants(source: Uuid, deletions: &[StoredChange]) -> Dependants {
    let mut reached = BTreeSet::from([source]);
    let mut quoting = BTreeSet::new();
    let mut parents = BTreeSet::new();
    // Children come before their parents in an event, so each round reaches one more generation.
    loop {
        let reached_before = reached.len();
        for deletion in deletions {
            let Some(parent) = parent_among(&reached, deletion) else { continue };
            reached.insert(deletion.id);
            if inventory::iter::<QuotedColumn>().any(|quoted| quoted.table == deletion.table) {
                quoting.insert(deletion.id);
                parents.insert(parent);
            }
        }
        if reached.len() == reached_before {
            parents.remove(&source);
            return Dependants { quoting, parents };
        }
    }
}

/// One of `records` that the deleted row referred to.
fn parent_among(records: &BTreeSet<Uuid>, deletion: &StoredChange) -> Option<Uuid> {
    deletion.before.as_ref()?.values().find_map(|cell| match cell {
        Value::Uuid(id) if *id != deletion.id && records.contains(id) => Some(*id),
        _ => None,
    })
}

/// Says whether the event had anything to erase.
async fn rewrite(tx: &mut Tx, area: Uuid, event: Uuid, quoting: &BTreeSet<Uuid>) -> Result<bool> {
    let parts: Vec<(i64, Json)> = tx.all(sql!(PARTS_OF_EVENT, area, event)).await?;
    let mut has_changed = false;
    for (part, changes) in parts {
        let erased = without_quotations(&changes, quoting);
        if erased != changes {
            tx.execute(replacement(area, event, part, erased)).await?;
            has_changed = true;
        }
    }
    Ok(has_changed)
}

fn replacement(area: Uuid, event: Uuid, part: i64, changes: Json) -> Statement {
    if part == 0 {
        let update = "UPDATE audit_events SET changes = $3 WHERE area_id = $1 AND id = $2";
        return sql!(update, area, event, changes);
    }
    let update =
        "UPDATE audit_parts SET changes = $4 WHERE area_id = $1 AND event_id = $2 AND part = $3";
    sql!(update, area, event, part, changes)
}

/// It edits the JSON itself, so that all else stays as the release that wrote it left it.
fn without_quotations(changes: &Json, quoting: &BTreeSet<Uuid>) -> Json {
    let mut erased = changes.clone();
    for change in erased.as_array_mut().into_iter().flatten() {
        let id = change["id"].as_str().and_then(|id| Uuid::parse_str(id).ok());
        if !id.is_some_and(|id| quoting.contains(&id)) {
            continue;
        }
        for quoted in inventory::iter::<QuotedColumn>() {
            if change["table"] != quoted.table {
                continue;
            }
            for side in ["before", "after"] {
                if let Some(row) = change.get_mut(side).and_then(Json::as_object_mut) {
                    row.shift_remove(quoted.column);
                }
            }
        }
    }
    erased
}
