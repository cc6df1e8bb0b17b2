//! The audit events of all areas: who did what and when, but not to which records.

use std::time::Duration;

use areaway_store::{Reach, Statement, Value, fold};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use super::Paged;
use crate::jobs::Worker;
use crate::{Code, Console, Error, Handle, Id, Result, UserId, output, refuse};

const MOST_EVENTS: usize = 100;
/// `$1` is the nil area. In any other, the arguments of a write to an upstream are that area's data.
const SELECT: &str = "SELECT e.id, e.area_id, a.name, e.created_at, e.tool, e.actor_id,
        e.actor_name, e.client, e.outcome, e.confirmation, e.request_id,
        CASE WHEN e.area_id = $1 THEN e.upstream END
    FROM audit_events e LEFT JOIN areas a ON a.id = e.area_id";

type Text = Option<String>;
type Row = (
    Uuid,
    Uuid,
    Text,
    Timestamp,
    String,
    Option<Uuid>,
    String,
    Text,
    String,
    Text,
    Uuid,
    Option<Json>,
);

/// An audit event, without the records that it changed.
#[output]
#[derive(Clone, Deserialize)]
pub struct AuditEntry {
    /// Its id.
    pub id: Id<()>,
    /// Absent for what was done to the server as a whole.
    pub area: Option<Id<()>>,
    /// That area's name.
    pub area_name: Option<String>,
    /// When it happened.
    pub at: Timestamp,
    /// The tool, job or command.
    pub tool: String,
    /// Absent for commands, jobs and outsiders.
    pub actor_id: Option<UserId>,
    /// An outsider's own name is left out.
    pub actor_name: String,
    /// The OAuth client, or the command.
    pub client: Option<String>,
    /// How it ended.
    pub outcome: String,
    /// Where the user confirmed or declined the call.
    pub confirmation: Option<String>,
    /// The id in the server's log.
    pub request_id: Id<()>,
    /// What a call of the console named.
    pub arguments: Option<Map<String, Json>>,
    /// Its place in the log, for going on after it.
    pub cursor: String,
}

/// Which events are wanted. Each condition that is given must hold.
#[derive(Default)]
pub struct AuditFilter {
    /// The nil id stands for the events that belong to no area.
    pub area: Option<Uuid>,
    /// A tool's whole name.
    pub tool: Option<String>,
    /// A user's address or id.
    pub actor: Option<String>,
    /// A client's whole id.
    pub client: Option<String>,
    /// An outcome's name.
    pub outcome: Option<String>,
    /// The earliest time.
    pub since: Option<Timestamp>,
    /// The time before which they end.
    pub before: Option<Timestamp>,
    /// An event's cursor.
    pub after: Option<String>,
}

/// A `WHERE` clause in the making. Only the conditions that are given appear, so that each shape
/// gets a plan that suits it.
struct Conditions {
    texts: Vec<String>,
    values: Vec<Value>,
}

impl Conditions {
    fn new() -> Self {
        Self { texts: vec!["TRUE".to_owned()], values: vec![Uuid::nil().into()] }
    }

    /// Each `?` stands for the next of the values.
    fn add<const N: usize>(&mut self, condition: &str, values: [Value; N]) {
        let mut text = condition.to_owned();
        for value in values {
            self.values.push(value);
            text = text.replacen('?', &format!("${}", self.values.len()), 1);
        }
        self.texts.push(text);
    }

    fn statement(self) -> Statement {
        let conditions = self.texts.join(" AND ");
        let limit = MOST_EVENTS + 1;
        let order = "ORDER BY e.created_at DESC, e.id DESC";
        Statement::new(format!("{SELECT} WHERE {conditions} {order} LIMIT {limit}"), self.values)
    }
}

impl AuditFilter {
    fn conditions(self) -> Result<Conditions> {
        let mut conditions = Conditions::new();
        if let Some(area) = self.area {
            conditions.add("e.area_id = ?", [area.into()]);
        }
        if let Some(tool) = self.tool {
            conditions.add("e.tool_fold = ?", [fold(&tool).into()]);
        }
        if let Some(actor) = self.actor {
            let by_address = "e.actor_id = (SELECT id FROM users WHERE email = ?)";
            match actor.parse::<Uuid>() {
                Ok(id) => conditions.add("e.actor_id = ?", [id.into()]),
                Err(_) if actor.contains('@') => {
                    conditions.add(by_address, [actor.to_lowercase().into()]);
                }
                Err(_) => refuse!(InvalidArguments, "The actor must be an email address or an id."),
            }
        }
        if let Some(client) = self.client {
            conditions.add("e.client_fold = ?", [fold(&client).into()]);
        }
        if let Some(outcome) = self.outcome {
            conditions.add("e.outcome = ?", [outcome.into()]);
        }
        if let Some(since) = self.since {
            conditions.add("e.created_at >= ?", [since.into()]);
        }
        if let Some(before) = self.before {
            conditions.add("e.created_at < ?", [before.into()]);
        }
        if let Some(cursor) = self.after {
            let Some((at, id)) = read_cursor(&cursor) else {
                refuse!(
                    InvalidArguments,
                    "`after` must be the cursor of an event, as it was given."
                );
            };
            conditions.add("(e.created_at, e.id) < (?, ?)", [at.into(), id.into()]);
        }
        Ok(conditions)
    }
}

impl<M> Console<M> {
    /// Newest first. Pass the error on, as with [`Handle::outside`].
    pub fn audit_events(&mut self, filter: AuditFilter) -> Result<Paged<AuditEntry>> {
        let events = self.load_events(filter.conditions()?)?;
        Ok(Paged::first(MOST_EVENTS, events))
    }

    /// One event, of this area or of none.
    pub fn audit_event(&mut self, area: Option<Id<()>>, id: Id<()>) -> Result<AuditEntry> {
        let area = area.map(Id::uuid).unwrap_or_default();
        let mut conditions = Conditions::new();
        conditions.add("e.area_id = ? AND e.id = ?", [area.into(), id.uuid().into()]);
        let missing = || Error::refused_as(Code::NotFound, "There is no such event in this area.");
        self.load_events(conditions)?.pop().ok_or_else(missing)
    }

    /// In a transaction of its own, so that the handle's never crosses the walls between areas.
    fn load_events(&mut self, conditions: Conditions) -> Result<Vec<AuditEntry>> {
        let shared = self.session().shared.clone();
        let caller = self.caller().id().uuid();
        let patience = Duration::from_secs(self.limits().call_seconds);
        let loading = async move {
            let _share = shared.connections.to_read_for(caller, patience).await?;
            let mut tx = shared.store.read(Reach::AllAreas).await?;
            let rows: Vec<Row> = tx.all(conditions.statement()).await?;
            tx.commit().await?;
            let events: Vec<AuditEntry> = rows.into_iter().map(entry).collect();
            Ok::<_, Error>(events)
        };
        self.outside("audit events", loading)
    }
}

fn entry(row: Row) -> AuditEntry {
    let (id, area, area_name, at, tool, actor, name, client, outcome, confirmation, request, more) =
        row;
    let is_outsider = actor.is_none() && !is_the_servers_doing(&tool);
    AuditEntry {
        id: Id::from_uuid(id),
        area: (!area.is_nil()).then_some(Id::from_uuid(area)),
        area_name,
        at,
        tool,
        actor_id: actor.map(Id::from_uuid),
        // Who signs for whom is among an area's records.
        actor_name: if is_outsider { "An outsider".to_owned() } else { name },
        client,
        outcome,
        confirmation,
        request_id: Id::from_uuid(request),
        arguments: more.and_then(|more| more["arguments"].as_object().cloned()),
        cursor: format!("{}_{id}", at.as_microsecond()),
    }
}

/// The events of commands and of the identity provider have a dot in place of a tool's name.
fn is_the_servers_doing(tool: &str) -> bool {
    tool.contains('.') || inventory::iter::<Worker>().any(|worker| worker.name == tool)
}

fn read_cursor(cursor: &str) -> Option<(Timestamp, Uuid)> {
    let (micros, id) = cursor.split_once('_')?;
    let micros: u64 = micros.parse().ok()?;
    Some((Timestamp::from_microsecond(micros.try_into().ok()?).ok()?, id.parse().ok()?))
}
