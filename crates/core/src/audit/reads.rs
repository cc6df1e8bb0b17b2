//! The record of reads. A call only adds to a list in memory, which is written in batches.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use areaway_store::{Reach, Statement, Store, Value, batches, sql};
use jiff::Timestamp;
use serde_json::{Map, Value as Json, json};
use tokio::sync::Notify;
use uuid::Uuid;

use super::MAX_NAME_CHARS;
use crate::values::time;
use crate::{Error, Result};

/// What may wait in memory while the database takes no writes.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// This much is written without waiting for the usual time, which keeps a busy server small.
const EARLY_BYTES: usize = 1 << 20;
/// About what a read takes without its arguments and records.
const READ_BYTES: usize = 300;
/// About what parsed JSON takes for each value beside its text, with its container's spare room.
const VALUE_BYTES: usize = 300;
const WRITE_WITHIN: Duration = Duration::from_secs(30);
/// Stands for the tool in the entry that says how many reads found no room.
const LOST: &str = "audit.reads_lost";
const TABLE: &str =
    "audit_reads (area_id, position, request_id, created_at, tool, actor_id, actor_name,
                     client, arguments, records)";

pub(crate) struct Reading {
    pub(crate) request: Uuid,
    pub(crate) at: Timestamp,
    pub(crate) area: Option<Uuid>,
    pub(crate) tool: String,
    pub(crate) reader: Reader,
    pub(crate) client: Option<String>,
    pub(crate) arguments: Map<String, Json>,
    /// Each with the name of its list.
    pub(crate) records: Box<[(&'static str, Uuid)]>,
}

pub(crate) enum Reader {
    User(Uuid),
    Named(String),
}

/// The reads that have not been written yet.
#[derive(Default)]
pub(crate) struct Readings {
    waiting: Mutex<Waiting>,
    filling: Notify,
}

#[derive(Default)]
struct Waiting {
    readings: Vec<Reading>,
    bytes: usize,
    lost: u64,
}

impl Waiting {
    fn add(&mut self, reading: Reading) {
        let arguments: usize = reading.arguments.values().map(bytes_in_memory).sum();
        let bytes = READ_BYTES + arguments + size_of_val(&*reading.records);
        if self.bytes + bytes > MAX_WAITING_BYTES {
            self.lost += 1;
            return;
        }
        self.bytes += bytes;
        self.readings.push(reading);
    }
}

fn bytes_in_memory(value: &Json) -> usize {
    let within = match value {
        Json::String(text) => text.len(),
        Json::Array(items) => items.iter().map(bytes_in_memory).sum(),
        Json::Object(entries) => entries.values().map(bytes_in_memory).sum(),
        _ => 0,
    };
    VALUE_BYTES + within
}

impl Readings {
    pub(crate) fn add(&self, reading: Reading) {
        let mut waiting = self.waiting();
        let before = waiting.bytes;
        waiting.add(reading);
        if before < EARLY_BYTES && waiting.bytes >= EARLY_BYTES {
            self.filling.notify_one();
        }
    }

    /// Ends when so many have come to wait that they should be written now.
    pub(crate) async fn filling(&self) {
        self.filling.notified().await;
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes all that wait. If that fails, they go on waiting.
    pub(crate) async fn write(&self, store: &Store) -> Result<()> {
        let taken = std::mem::take(&mut *self.waiting());
        if taken.readings.is_empty() {
            return Ok(());
        }
        let written = match tokio::time::timeout(WRITE_WITHIN, insert(store, &taken)).await {
            Ok(written) => written,
            Err(elapsed) => Err(Error::unavailable("database", elapsed)),
        };
        if written.is_err() {
            self.put_back(taken);
        } else if taken.lost > 0 {
            tracing::error!(lost = taken.lost, "some reads could not be recorded");
        }
        written
    }

    fn put_back(&self, earlier: Waiting) {
        let mut waiting = self.waiting();
        let later = std::mem::replace(&mut *waiting, earlier);
        waiting.lost += later.lost;
        for reading in later.readings {
            waiting.add(reading);
        }
    }
}

async fn insert(store: &Store, waiting: &Waiting) -> Result<()> {
    let loss = (waiting.lost > 0).then(|| Reading::of_loss(waiting.lost));
    let count = i64::try_from(waiting.readings.len())? + i64::from(loss.is_some());

    // The row stays locked until the commit. So positions appear in order, whichever replica
    // writes them, and an export that follows them misses none.
    let reserve = "INSERT INTO audit_read_count (id, total) VALUES (1, $1)
                   ON CONFLICT (id) DO UPDATE SET total = audit_read_count.total + $1
                   RETURNING total";
    let mut tx = store.write_unisolated(Reach::AllAreas).await?;
    let total: Option<(i64,)> = tx.one(sql!(reserve, count)).await?;
    let (total,) = total.ok_or_else(|| Error::internal("the reads were not counted"))?;
    let mut position = total - count;
    let readings: Vec<&Reading> = waiting.readings.iter().chain(&loss).collect();
    // One batch at a time, since a record as JSON takes many times the room that it waited in.
    for batch in batches(&readings) {
        let mut rows = Vec::new();
        for reading in batch {
            position += 1;
            rows.push(reading.row(position));
        }
        tx.execute(Statement::insert(TABLE, rows)).await?;
    }
    Ok(tx.commit().await?)
}

impl Reading {
    fn of_loss(count: u64) -> Self {
        Self {
            request: Uuid::now_v7(),
            at: time::now(),
            area: None,
            tool: LOST.into(),
            reader: Reader::Named("The server".into()),
            client: None,
            arguments: Map::from_iter([("count".to_owned(), Json::from(count))]),
            records: Box::default(),
        }
    }

    fn row(&self, position: i64) -> [Value; 10] {
        let (user, name) = match &self.reader {
            Reader::User(user) => (Some(*user), None),
            Reader::Named(name) => (None, Some(storable(name))),
        };
        // A page names hundreds of records of a few lists, so each list's name is stored once.
        let mut ids_by_list: BTreeMap<&str, Vec<Uuid>> = BTreeMap::new();
        for &(list, id) in &self.records {
            ids_by_list.entry(list).or_default().push(id);
        }
        [
            self.area.unwrap_or_default().into(),
            position.into(),
            self.request.into(),
            self.at.into(),
            storable(&self.tool).into(),
            user.into(),
            name.into(),
            self.client.as_deref().map(storable).into(),
            Json::Object(self.arguments.clone()).into(),
            json!(ids_by_list).into(),
        ]
    }
}

/// The stored records of a read, each with its list, as an event's are exported.
pub(super) fn exported_records(stored: Json) -> Result<Json> {
    let ids_by_list: BTreeMap<String, Vec<Uuid>> = serde_json::from_value(stored)?;
    let mut records = Vec::new();
    for (list, ids) in &ids_by_list {
        records.extend(ids.iter().map(|id| json!({ "list": list, "id": id })));
    }
    Ok(Json::Array(records))
}

/// PostgreSQL refuses a NUL, and one such row would hold up its whole batch for good.
fn storable(text: &str) -> String {
    text.chars().filter(|letter| *letter != '\0').take(MAX_NAME_CHARS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_finds_no_room_after_a_failed_write_is_counted() {
        // Each has one argument, which takes room too.
        let room = MAX_WAITING_BYTES / (READ_BYTES + VALUE_BYTES);
        let readings = Readings::default();
        for _ in 0..room + 2 {
            readings.add(Reading::of_loss(0));
        }
        let taken = std::mem::take(&mut *readings.waiting());
        readings.add(Reading::of_loss(0));

        readings.put_back(taken);

        let waiting = readings.waiting();
        assert_eq!(waiting.readings.len(), room);
        assert_eq!(waiting.lost, 3);
    }
}
