//! Writes audit events. The audit domain reads them, and [`chain`] shows that nobody has changed them.

pub(crate) mod chain;
pub(crate) mod checkpoint;
mod erasure;
pub(crate) mod export;
mod fingerprint;
mod link;
pub(crate) mod quotations;
pub(crate) mod reads;
pub(crate) mod traces;
pub(crate) mod upstream;
pub(crate) mod verify;

use std::collections::BTreeMap;

use areaway_store::{Statement, Table, Tx, Value, batches, fold};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use uuid::Uuid;

use self::fingerprint::Fingerprint;
use crate::Result;
use crate::change::{Cause, Change};
use crate::seal::random_text;

/// Keeps a client's chosen name from filling the log.
const MAX_NAME_CHARS: usize = 300;
/// An event's changes are stored in parts of about this size, so that a reader can stop early.
const PART_BYTES: usize = 16_000;
/// Each is held in memory as JSON until its statement has run.
const PARTS_AT_ONCE: usize = 16;

/// A [`Change`] as an event stores it: by column name, so that it outlives later migrations.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredChange {
    /// The table's name.
    pub table: String,
    /// How many migrations the table's owner had, and so which names these are. Zero if not known.
    #[serde(default)]
    pub revision: usize,
    /// The row's id.
    pub id: Uuid,
    /// Why it changed.
    pub cause: Cause,
    /// Without nulls. A secret is stored as `true`, to say that there was one.
    pub before: Option<BTreeMap<String, Value>>,
    /// In the same form.
    pub after: Option<BTreeMap<String, Value>>,
    /// Whether an update replaced or cleared a secret.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret_changed: bool,
}

impl From<&Change> for StoredChange {
    fn from(change: &Change) -> Self {
        let Change { table, before, after, cause, .. } = change;
        let secret_changed = before.as_ref().zip(after.as_ref()).is_some_and(|(before, after)| {
            table.columns.iter().enumerate().any(|(at, c)| c.secret && before[at] != after[at])
        });
        Self {
            table: table.name.clone(),
            revision: table.revision,
            id: change.id(),
            cause: *cause,
            before: before.as_deref().map(|row| by_name(table, row)),
            after: after.as_deref().map(|row| by_name(table, row)),
            secret_changed,
        }
    }
}

fn by_name(table: &Table, row: &[Value]) -> BTreeMap<String, Value> {
    let present = table.columns.iter().zip(row).filter(|(_, value)| !value.is_null());
    let kept = present.map(|(column, value)| {
        (column.name.clone(), if column.secret { Value::Bool(true) } else { value.clone() })
    });
    kept.collect()
}

/// How an audited operation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AuditOutcome {
    Done,
    Refused,
    /// A request is about to go to an upstream. Another event says how that ended.
    Attempted,
    /// The upstream is known to have changed nothing.
    Failed,
    /// It may have.
    Unknown,
}

impl AuditOutcome {
    fn stored(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Refused => "refused",
            Self::Attempted => "attempted",
            Self::Failed => "failed",
            Self::Unknown => "unknown",
        }
    }
}

/// Where the person answered a call's question, or why there was none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Confirmed {
    Elicitation,
    ConfirmationPage,
    /// They made the call themselves, with a page's button.
    StaffPage,
    /// The client is never asked.
    Unattended,
}

impl Confirmed {
    fn stored(self) -> &'static str {
        match self {
            Self::Elicitation => "elicitation",
            Self::ConfirmationPage => "confirmationPage",
            Self::StaffPage => "staffPage",
            Self::Unattended => "unattended",
        }
    }
}

pub(crate) struct Event<'a> {
    pub(crate) id: Uuid,
    /// `None` for a global tool.
    pub(crate) area: Option<Uuid>,
    pub(crate) at: Timestamp,
    pub(crate) tool: &'a str,
    /// `None` for the operator, and for an outsider who holds a link.
    pub(crate) actor: Option<Uuid>,
    pub(crate) actor_name: &'a str,
    pub(crate) client: Option<&'a str>,
    pub(crate) outcome: AuditOutcome,
    pub(crate) confirmed: Option<Confirmed>,
    pub(crate) request: Uuid,
    pub(crate) changes: &'a [&'a Change],
    /// What a write to an upstream was about.
    pub(crate) upstream: Option<Json>,
}

impl Event<'_> {
    pub(crate) async fn write(&self, tx: &mut Tx) -> Result<()> {
        self.write_with_fetched(tx, &[]).await
    }

    /// The event is also found by the records in `fetched`, which were read and not changed.
    pub(crate) async fn write_with_fetched(&self, tx: &mut Tx, fetched: &[Uuid]) -> Result<()> {
        let area = self.area.unwrap_or_default();
        let id = self.id;
        let short = |text: &str| text.chars().take(MAX_NAME_CHARS).collect::<String>();
        let name = short(self.actor_name);
        let client = self.client.map(short);
        let mut rest = self.changes;
        let changes = take_part(&mut rest)?;
        let insert =
            "INSERT INTO audit_events (area_id, id, created_at, updated_at, tool, tool_fold,
                actor_id, actor_name, actor_name_fold, client, client_fold, outcome, request_id,
                changes, upstream, confirmation)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)";
        let row: [Value; 16] = [
            area.into(),
            id.into(),
            self.at.into(),
            self.at.into(),
            self.tool.into(),
            fold(self.tool).into(),
            self.actor.into(),
            name.as_str().into(),
            fold(&name).into(),
            client.as_deref().into(),
            client.as_deref().map(fold).into(),
            self.outcome.stored().into(),
            self.request.into(),
            changes.into(),
            self.upstream.clone().into(),
            self.confirmed.map(Confirmed::stored).into(),
        ];
        let salt = random_text();
        let mut fingerprint = Fingerprint::new(&salt);
        fingerprint.add_row(&row);
        tx.defer(Statement::new(insert, row)).await?;
        write_parts(tx, area, id, rest, &mut fingerprint).await?;
        self.write_records(tx, fetched, &mut fingerprint).await?;
        tx.defer(chain::enqueue(area, id, self.at, &salt, &fingerprint.finish())).await?;
        Ok(())
    }

    /// Notes each record that the event is about, and whether it is hidden from the actor.
    async fn write_records(
        &self,
        tx: &mut Tx,
        fetched: &[Uuid],
        fingerprint: &mut Fingerprint,
    ) -> Result<()> {
        let area = self.area.unwrap_or_default();
        let mut records: BTreeMap<_, _> = fetched.iter().map(|id| (*id, false)).collect();
        for change in self.changes {
            // A record that was changed twice is hidden only if it was so both times.
            *records.entry(change.id()).or_insert(true) &= change.is_hidden();
        }
        let records: Vec<_> = records.into_iter().collect();
        let into =
            "audit_records (area_id, id, created_at, updated_at, event_id, record_id, hidden)";
        let row = |&(record, hidden): &(Uuid, bool)| -> [Value; 7] {
            let at = Value::from(self.at);
            [
                area.into(),
                Uuid::now_v7().into(),
                at.clone(),
                at,
                self.id.into(),
                record.into(),
                hidden.into(),
            ]
        };
        for batch in batches(&records) {
            let rows: Vec<[Value; 7]> = batch.iter().map(row).collect();
            for row in &rows {
                fingerprint.add_row(row);
            }
            tx.defer(Statement::insert(into, rows)).await?;
        }
        Ok(())
    }
}

/// Takes the first changes off `rest`, in their stored form.
fn take_part(rest: &mut &[&Change]) -> Result<Json> {
    let mut part = Vec::new();
    let mut bytes = 0;
    while bytes < PART_BYTES
        && let Some(change) = rest.split_off_first()
    {
        let stored = StoredChange::from(*change);
        bytes += serde_json::to_vec(&stored)?.len();
        part.push(stored);
    }
    Ok(serde_json::to_value(part)?)
}

async fn write_parts(
    tx: &mut Tx,
    area: Uuid,
    event: Uuid,
    mut rest: &[&Change],
    fingerprint: &mut Fingerprint,
) -> Result<()> {
    let mut number = 0_i64;
    while !rest.is_empty() {
        let mut rows: Vec<[Value; 4]> = Vec::new();
        while rows.len() < PARTS_AT_ONCE && !rest.is_empty() {
            number += 1;
            rows.push([area.into(), event.into(), number.into(), take_part(&mut rest)?.into()]);
        }
        for row in &rows {
            fingerprint.add_row(row);
        }
        let into = "audit_parts (area_id, event_id, part, changes)";
        tx.execute(Statement::insert(into, rows)).await?;
    }
    Ok(())
}
