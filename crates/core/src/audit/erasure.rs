//! Erases a person's name and address in the events and the reads, and says so in the chain.

use areaway_store::{Reach, Tx, fold, sql};
use jiff::Timestamp;
use serde_json::Value as Json;
use uuid::Uuid;

use super::chain::{AuditLog, ChainEnd, as_found};
use super::fingerprint::stored_digest;
use super::link::{self, COLUMNS, Claim, Entry};
use super::traces::{ERASED, Traces};
use crate::Result;

/// On SQLite, writers wait while these are rewritten.
const EVENTS_AT_ONCE: usize = 100;
const READS_AT_ONCE: i64 = 500;

impl AuditLog {
    /// Says how many events it changed.
    pub(crate) async fn erase(&self, traces: &Traces) -> Result<usize> {
        let candidates = "SELECT area_id, id FROM audit_events
                WHERE actor_id = $1 OR client LIKE '%@%' OR client LIKE $2
                    OR CAST(changes AS TEXT) LIKE $2 OR CAST(upstream AS TEXT) LIKE '%@%'
            UNION SELECT area_id, event_id FROM audit_parts WHERE CAST(changes AS TEXT) LIKE $2";
        let mut tx = self.store.read(Reach::AllAreas).await?;
        let events: Vec<(Uuid, Uuid)> =
            tx.all(sql!(candidates, traces.user, traces.pattern())).await?;
        tx.commit().await?;
        // Only now, so that each of them has the link that is to be amended.
        self.catch_up().await?;

        let mut changed = 0;
        for batch in events.chunks(EVENTS_AT_ONCE) {
            let mut end = self.lock_end().await?;
            for &(area, event) in batch {
                let intact = intact_entry(&mut end, area, event).await?;
                if !rewrite(&mut end.tx, area, event, traces).await? {
                    continue;
                }
                changed += 1;
                // An event that someone had tampered with gets no new link, which would hide that.
                if let Some(entry) = intact {
                    amend(&mut end, &entry).await?;
                }
            }
            end.commit().await?;
        }
        Ok(changed)
    }

    /// Erases in what others have searched for. Reads are not in the chain.
    pub(crate) async fn erase_in_reads(&self, traces: &Traces) -> Result<()> {
        let select = "SELECT area_id, position, arguments FROM audit_reads
            WHERE position > $1 AND CAST(arguments AS TEXT) <> '{}'
                AND (area_id = $2 OR CAST(arguments AS TEXT) LIKE '%@%')
            ORDER BY position LIMIT $3";
        let update = "UPDATE audit_reads SET arguments = $2 WHERE position = $1";
        let mut after = 0_i64;
        loop {
            let mut tx = self.store.read(Reach::AllAreas).await?;
            let reads: Vec<(Uuid, i64, Json)> =
                tx.all(sql!(select, after, Uuid::nil(), READS_AT_ONCE)).await?;
            tx.commit().await?;
            if reads.is_empty() {
                return Ok(());
            }
            let mut tx = self.store.write_unisolated(Reach::AllAreas).await?;
            for (area, position, arguments) in reads {
                after = position;
                let mut erased = arguments.clone();
                traces.erase_in_search(area, &mut erased);
                if erased != arguments {
                    tx.execute(sql!(update, position, erased)).await?;
                }
            }
            tx.commit().await?;
        }
    }
}

/// What the chain last said of an event, if that is genuine and still true.
pub(super) async fn intact_entry(
    end: &mut ChainEnd<'_>,
    area: Uuid,
    event: Uuid,
) -> Result<Option<Entry>> {
    let select = format!(
        "SELECT {COLUMNS} FROM audit_chain WHERE event_id = $1 AND area = $2 ORDER BY position"
    );
    let mut links = link::load(&mut end.tx, sql!(select, event, area)).await?;
    let Some(latest) = links.pop() else { return Ok(None) };
    let digest = stored_digest(&mut end.tx, area, event, &latest.entry.salt).await?;
    let is_intact = latest.is_genuine(end.key) && digest.as_ref() == Some(&latest.entry.digest);
    Ok(is_intact.then_some(latest.entry))
}

pub(super) async fn amend(end: &mut ChainEnd<'_>, earlier: &Entry) -> Result<()> {
    // With its salt, the earlier digest would confirm a guess at the name.
    let forget = "UPDATE audit_chain SET salt = '' WHERE event_id = $1 AND area = $2";
    end.tx.execute(sql!(forget, earlier.event, earlier.area)).await?;
    if let Some(entry) = as_found(&mut end.tx, Claim::Amended, earlier).await? {
        end.add(entry);
    }
    Ok(())
}

/// Says whether the event had anything to erase.
async fn rewrite(tx: &mut Tx, area: Uuid, event: Uuid, traces: &Traces) -> Result<bool> {
    let select = "SELECT actor_id, actor_name, client, changes, upstream, created_at
                  FROM audit_events WHERE area_id = $1 AND id = $2";
    type Row = (Option<Uuid>, String, Option<String>, Json, Option<Json>, Timestamp);
    let row: Option<Row> = tx.one(sql!(select, area, event)).await?;
    let Some((actor, name, client, changes, upstream, at)) = row else { return Ok(false) };
    let parts = "SELECT part, changes FROM audit_parts WHERE area_id = $1 AND event_id = $2";
    let parts: Vec<(i64, Json)> = tx.all(sql!(parts, area, event)).await?;

    let mut updates = Vec::new();
    if actor == Some(traces.user) && name != ERASED {
        let update = "UPDATE audit_events SET actor_name = $3, actor_name_fold = $4
                      WHERE area_id = $1 AND id = $2";
        updates.push(sql!(update, area, event, ERASED, fold(ERASED)));
    }
    if let Some(client) = client {
        let erased = traces.erase_in_command(&client, at);
        if erased != client {
            let update = "UPDATE audit_events SET client = $3, client_fold = $4
                          WHERE area_id = $1 AND id = $2";
            updates.push(sql!(update, area, event, &erased, fold(&erased)));
        }
    }
    if let Some(erased) = erased_changes(traces, &changes) {
        let update = "UPDATE audit_events SET changes = $3 WHERE area_id = $1 AND id = $2";
        updates.push(sql!(update, area, event, erased));
    }
    if let Some(upstream) = upstream {
        let mut erased = upstream.clone();
        // An export's filter is a search.
        if let Some(filter) = erased.pointer_mut("/arguments/where") {
            traces.erase_in_search(area, filter);
        }
        if erased != upstream {
            let update = "UPDATE audit_events SET upstream = $3 WHERE area_id = $1 AND id = $2";
            updates.push(sql!(update, area, event, erased));
        }
    }
    for (part, changes) in parts {
        if let Some(erased) = erased_changes(traces, &changes) {
            let update = "UPDATE audit_parts SET changes = $4
                          WHERE area_id = $1 AND event_id = $2 AND part = $3";
            updates.push(sql!(update, area, event, part, erased));
        }
    }

    let has_changed = !updates.is_empty();
    for update in updates {
        tx.execute(update).await?;
    }
    Ok(has_changed)
}

/// `None` if they would be the same.
fn erased_changes(traces: &Traces, changes: &Json) -> Option<Json> {
    let mut erased = changes.clone();
    traces.erase_in_changes(&mut erased);
    (erased != *changes).then_some(erased)
}
