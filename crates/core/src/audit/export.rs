//! Reads events and reads back, for another system.
//!
//! Both are read by position and not by time. A transaction can commit long after its event's time,
//! but positions appear in order, so a reader that follows them misses nothing.

use std::collections::{BTreeMap, BTreeSet};

use areaway_store::{Reach, Tx, Value, sql};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use uuid::Uuid;

use super::StoredChange;
use super::chain::AuditLog;
use crate::Result;
use crate::change::Action;

const POSITIONS_AT_ONCE: i64 = 100;

/// The two things that are recorded. Each has positions of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuditStream {
    /// Writes, refused writes, downloads and the operator's commands.
    Events,
    /// Reads and searches.
    Reads,
}

/// How much an export says about a changed record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportDetail {
    /// Which of its fields changed.
    FieldNames,
    /// Also what it held before and after, whatever the access rules.
    Values,
}

/// An export, and how far it has come.
#[derive(Clone, Debug)]
pub struct AuditExport {
    /// What it reads.
    pub stream: AuditStream,
    /// What happened earlier is left out.
    pub since: Timestamp,
    /// The only area to read, unless all are.
    pub area: Option<Uuid>,
    /// How much it says.
    pub detail: ExportDetail,
    /// The last position that it has passed. It starts at 0.
    pub after: i64,
}

/// One event or read. `docs/audit.md` describes the fields, which are promised.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    r#type: &'static str,
    position: i64,
    id: Uuid,
    time: Timestamp,
    area_id: Option<Uuid>,
    tool: String,
    actor_id: Option<Uuid>,
    actor_name: Option<String>,
    client: Option<String>,
    outcome: String,
    confirmation: Option<String>,
    request_id: Uuid,
    details: Option<Json>,
    records: Json,
}

impl AuditLog {
    /// The next lines, which may be none, or `None` once the export has reached the present end.
    pub async fn export(&self, export: &mut AuditExport) -> Result<Option<Vec<Json>>> {
        let (table, time) = match export.stream {
            AuditStream::Events => ("audit_chain", "happened_at"),
            AuditStream::Reads => ("audit_reads", "created_at"),
        };
        let bounds = format!(
            "SELECT (SELECT position FROM {table} WHERE position > $1 AND {time} >= $2
                     ORDER BY position LIMIT 1),
                    (SELECT max(position) FROM {table})"
        );
        let mut tx = self.store.read(Reach::AllAreas).await?;
        let bounds: Option<(Option<i64>, Option<i64>)> =
            tx.one(sql!(bounds, export.after, export.since)).await?;
        let (first, end) = bounds.unwrap_or_default();
        let end = end.unwrap_or_default();
        let Some(first) = first else {
            tx.commit().await?;
            export.after = export.after.max(end);
            return Ok(None);
        };
        let last = end.min(first.saturating_add(POSITIONS_AT_ONCE - 1));
        let lines = match export.stream {
            AuditStream::Events => events(&mut tx, export, first, last).await?,
            AuditStream::Reads => reads(&mut tx, export, first, last).await?,
        };
        tx.commit().await?;
        export.after = last;
        let lines: serde_json::Result<Vec<Json>> =
            lines.into_iter().map(serde_json::to_value).collect();
        Ok(Some(lines?))
    }
}

type Text = Option<String>;

async fn events(tx: &mut Tx, export: &AuditExport, first: i64, last: i64) -> Result<Vec<Line>> {
    let links = "SELECT position, area, event_id FROM audit_chain
        WHERE position BETWEEN $1 AND $2 AND kind IN ('event', 'adopted') AND happened_at >= $3
            AND ($4 IS NULL OR area = $4)
        ORDER BY position";
    let links: Vec<(i64, Uuid, Uuid)> =
        tx.all(sql!(links, first, last, export.since, export.area)).await?;
    let select = "SELECT created_at, tool, actor_id, actor_name, client, outcome, confirmation,
            request_id, upstream, changes
        FROM audit_events WHERE area_id = $1 AND id = $2";
    type Row =
        (Timestamp, String, Option<Uuid>, Text, Text, String, Text, Uuid, Option<Json>, Json);
    let mut lines = Vec::new();
    for (position, area, id) in links {
        // Retention may have removed it.
        let Some(row) = tx.one::<Row>(sql!(select, area, id)).await? else { continue };
        let (time, tool, actor, name, client, outcome, confirmation, request, details, changes) =
            row;
        let records = records_of(tx, area, id, changes, export.detail).await?;
        lines.push(Line {
            r#type: "event",
            position,
            id,
            time,
            area_id: (!area.is_nil()).then_some(area),
            tool,
            actor_id: actor,
            actor_name: name,
            client,
            outcome,
            confirmation,
            request_id: request,
            details,
            records,
        });
    }
    Ok(lines)
}

/// Each record that an event changed or handed out.
async fn records_of(
    tx: &mut Tx,
    area: Uuid,
    event: Uuid,
    first_part: Json,
    detail: ExportDetail,
) -> Result<Json> {
    let parts =
        "SELECT changes FROM audit_parts WHERE area_id = $1 AND event_id = $2 ORDER BY part";
    let parts: Vec<(Json,)> = tx.all(sql!(parts, area, event)).await?;
    let named = "SELECT record_id FROM audit_records WHERE area_id = $1 AND event_id = $2";
    let named: Vec<(Uuid,)> = tx.all(sql!(named, area, event)).await?;

    let mut fetched: BTreeSet<Uuid> = named.into_iter().map(|(id,)| id).collect();
    let mut records = Vec::new();
    for (part,) in std::iter::once((first_part,)).chain(parts) {
        let changes: Vec<StoredChange> = serde_json::from_value(part)?;
        for change in changes {
            fetched.remove(&change.id);
            records.push(describe(&change, detail));
        }
    }
    records.extend(fetched.into_iter().map(|id| json!({ "id": id, "action": "fetch" })));
    Ok(Json::Array(records))
}

fn describe(change: &StoredChange, detail: ExportDetail) -> Json {
    let StoredChange { table, id, before, after, .. } = change;
    let action = Action::of(before.as_ref(), after.as_ref());
    let mut record = json!({ "table": table, "id": id, "action": action });
    if let (Some(before), Some(after)) = (before, after) {
        let columns = before.keys().chain(after.keys());
        let changed: BTreeSet<&String> =
            columns.filter(|column| before.get(*column) != after.get(*column)).collect();
        record["fields"] = json!(changed);
    }
    if detail == ExportDetail::Values {
        record["before"] = before.as_ref().map_or(Json::Null, plain);
        record["after"] = after.as_ref().map_or(Json::Null, plain);
    }
    record
}

fn plain(row: &BTreeMap<String, Value>) -> Json {
    let cells = row.iter().map(|(column, value)| (column.clone(), value.to_json()));
    Json::Object(cells.collect::<Map<String, Json>>())
}

async fn reads(tx: &mut Tx, export: &AuditExport, first: i64, last: i64) -> Result<Vec<Line>> {
    let select = "SELECT r.position, r.area_id, r.request_id, r.created_at, r.tool, r.actor_id,
            coalesce(r.actor_name, (SELECT coalesce(u.name, u.email) FROM users u WHERE u.id = r.actor_id)),
            r.client, r.arguments, r.records
        FROM audit_reads r
        WHERE r.position BETWEEN $1 AND $2 AND r.created_at >= $3 AND ($4 IS NULL OR r.area_id = $4)
        ORDER BY r.position";
    type Row = (i64, Uuid, Uuid, Timestamp, String, Option<Uuid>, Text, Text, Json, Json);
    let rows: Vec<Row> = tx.all(sql!(select, first, last, export.since, export.area)).await?;
    let mut lines = Vec::new();
    for (position, area, id, time, tool, actor_id, actor_name, client, arguments, records) in rows {
        let has_arguments = arguments.as_object().is_some_and(|given| !given.is_empty());
        lines.push(Line {
            r#type: "read",
            position,
            id,
            time,
            area_id: (!area.is_nil()).then_some(area),
            tool,
            actor_id,
            actor_name,
            client,
            outcome: "done".to_owned(),
            confirmation: None,
            request_id: id,
            details: has_arguments.then(|| json!({ "arguments": arguments })),
            records: super::reads::exported_records(records)?,
        });
    }
    Ok(lines)
}
