//! The state of one call, job or link visit. Only the gate makes one, and every handle is one.

mod attempts;
mod connections;
mod turns;

use std::collections::HashSet;
use std::sync::Arc;

use areaway_store::{Table, Tx, Value};
use jiff::Timestamp;
use serde_json::Value as Json;
use uuid::Uuid;

use self::attempts::Attempts;
pub(crate) use self::attempts::{guarded, settle};
pub(crate) use self::connections::Connections;
pub(crate) use self::turns::Turns;
use crate::effects::Effects;
use crate::error::Failure;
use crate::gate::Shared;
use crate::ledger::{Cause, Change, Shown};
use crate::settings::Settings;
use crate::shares::{Party, Share};
use crate::tool::View;
use crate::trace::Trace;
use crate::values::time;
use crate::{Caller, Error, Result, Role, audit};

/// What a session may do. The handle's type says the same; these are checked again at run time
/// because subscribers and hooks name their own handle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rights {
    pub(crate) write: bool,
    pub(crate) destroy: bool,
    pub(crate) open_world: bool,
    /// Jobs, and outsiders' links, act for the area with no caller's rules.
    pub(crate) lifted: bool,
}

#[doc(hidden)]
pub struct Session {
    pub(crate) shared: Arc<Shared>,
    pub(crate) request: Uuid,
    pub(crate) caller: Caller,
    pub(crate) area: Option<Uuid>,
    /// The one area that the connection is narrowed to.
    pub(crate) narrowed_to: Option<Uuid>,
    /// An area and the role in it, read for this very request. It serves the first attempt.
    pub(crate) membership: Option<(Uuid, Option<Role>)>,
    pub(crate) trace: Option<Trace>,
    pub(crate) rights: Rights,
    /// Whether everything will be rolled back: a dry run, or the run before a confirmation.
    pub(crate) rehearsal: bool,
    /// The digest of the question that the person said yes to, until it has been checked.
    pub(crate) agreed: Option<String>,
    /// How many requests may have changed something at an upstream.
    pub(crate) changing_requests: u32,
    /// Whether an upstream tool's handler has run, and so has its own audit events.
    pub(crate) sent: bool,
    pub(crate) work: Work,
    pub(crate) party: Party,
    /// The party's share of the database connections, for as long as a transaction needs it.
    share: Option<Share>,
    attempts: Attempts,
}

/// What one attempt has done. A retry starts with none of it.
#[derive(Default)]
pub(crate) struct Work {
    tx: Option<Tx>,
    now: Timestamp,
    pub(crate) changes: Vec<Change>,
    pub(crate) shown: Vec<Shown>,
    pub(crate) effects: Effects,
    /// The records whose reading goes into the audit log.
    pub(crate) fetched: Vec<Uuid>,
    pub(crate) mentions: HashSet<(&'static str, Uuid)>,
    pub(crate) withheld: Option<Json>,
    pub(crate) created_area: Option<Uuid>,
    pub(crate) queued: bool,
    /// Why a job is to run again although this attempt commits.
    pub(crate) doubt: Option<String>,
    /// How many subscribers are running, one within another.
    pub(crate) reacting: usize,
}

#[doc(hidden)]
impl Session {
    pub(crate) fn new(
        shared: &Arc<Shared>,
        caller: Caller,
        area: Option<Uuid>,
        rights: Rights,
    ) -> Self {
        Self {
            attempts: Attempts::new(shared.settings().limits.call_seconds),
            shared: shared.clone(),
            party: Party { caller: caller.id().uuid(), area },
            share: None,
            request: Uuid::now_v7(),
            caller,
            area,
            narrowed_to: None,
            membership: None,
            trace: None,
            rights,
            rehearsal: false,
            agreed: None,
            changing_requests: 0,
            sent: false,
            work: Work { now: time::now(), ..Work::default() },
        }
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn area(&self) -> Option<Uuid> {
        self.area
    }

    pub fn request_id(&self) -> Uuid {
        self.request
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }

    pub fn now(&self) -> Timestamp {
        self.work.now
    }

    pub fn settings(&self) -> &Settings {
        self.shared.settings()
    }

    /// The view that access rules take: the caller's, unless this is a job or an outsider's link.
    pub fn view(&self) -> View<'_> {
        View { caller: (!self.rights.lifted).then_some(&self.caller), settings: self.settings() }
    }

    pub fn is_rehearsal(&self) -> bool {
        self.rehearsal
    }

    /// Whether changes must be described: to report them, or to hold them to what was agreed.
    pub fn shows_changes(&self) -> bool {
        self.rehearsal || self.agreed.is_some()
    }

    pub fn may_write(&self) -> bool {
        self.rights.write
    }

    /// Fails unless the call that began this work was to an open-world tool.
    pub fn require_open_world(&self) -> Result<()> {
        match self.rights.open_world {
            true => Ok(()),
            false => Err(Error::internal("a tool that is not open-world tried to reach outside")),
        }
    }

    /// The transaction. Rows of lists are written through [`Self::record`].
    pub fn tx(&mut self) -> Result<&mut Tx> {
        self.work.tx.as_mut().ok_or_else(|| Error::internal("this handle has no database"))
    }

    pub(crate) fn writable_tx(&mut self) -> Result<&mut Tx> {
        if !self.rights.write {
            return Err(Error::internal("a read-only call tried to write"));
        }
        self.tx()
    }

    /// Writes one row, and remembers it for the audit event.
    pub async fn record(
        &mut self,
        table: &'static Table,
        rows: [Option<Vec<Value>>; 2],
        lifted: bool,
    ) -> Result<()> {
        let change = self.change(table, rows, lifted)?;
        change.apply(self.writable_tx()?).await?;
        self.work.changes.push(change);
        Ok(())
    }

    /// The same in a few statements, for rows that a cascade deletes or that undo brings back.
    pub async fn record_cascade(
        &mut self,
        table: &'static Table,
        rows: Vec<[Option<Vec<Value>>; 2]>,
    ) -> Result<()> {
        let changes = rows.into_iter().map(|rows| self.change(table, rows, true));
        let changes = changes.collect::<Result<Vec<_>>>()?;
        Change::apply_all(table, &changes, self.writable_tx()?).await?;
        self.work.changes.extend(changes);
        Ok(())
    }

    fn change(
        &self,
        table: &'static Table,
        [before, after]: [Option<Vec<Value>>; 2],
        lifted: bool,
    ) -> Result<Change> {
        if after.is_none() && !self.rights.destroy {
            let name = &table.name;
            return Err(Error::internal(format!(
                "a tool that is not destructive deleted from `{name}`"
            )));
        }
        let cause = match (self.work.reacting, lifted) {
            (0, false) => Cause::Caller,
            (0, true) => Cause::Unrestricted,
            _ => Cause::Subscriber,
        };
        Ok(Change { table, before, after, cause, hidden: false })
    }

    /// Marks one of [`Self::changes`] as that of a row which the caller may not query.
    pub fn hide_change(&mut self, at: usize) {
        self.work.changes[at].hidden = true;
    }

    pub fn changes(&self) -> &[Change] {
        &self.work.changes
    }

    /// Adds to what a rehearsal reports.
    pub fn show(&mut self, change: Shown) {
        self.work.shown.push(change);
    }

    /// Notes that the result may hold this record, so that a replay can check it again.
    pub fn mention(&mut self, list: &'static str, id: Uuid) {
        if self.rights.write {
            self.work.mentions.insert((list, id));
        }
    }

    /// Whether events of this tool can be undone.
    pub fn is_undoable(&self, tool: &str) -> bool {
        self.shared.registry.entry(tool).is_some_and(|entry| entry.tool.undoable)
    }

    /// The scopes of a tool, unless it is switched off.
    pub fn scopes_of(&self, tool: &str) -> Option<&[String]> {
        self.shared.registry.entry(tool).map(|entry| &entry.scopes[..])
    }

    /// Call before sending a request that may change something at an upstream, with what a person
    /// would be shown of it. Pass the error on: it ends a rehearsal, and a call whose first such
    /// request is not the one that was agreed to.
    pub fn sending(&mut self, request: impl FnOnce() -> Json) -> Result<()> {
        if self.shows_changes() {
            self.work.withheld = Some(request());
            if self.agreed != Some(self.question_digest()) {
                return Err(Error(Failure::Suspended));
            }
            self.agreed = None;
            self.work.withheld = None;
        }
        self.changing_requests += 1;
        Ok(())
    }

    /// Call once that request is known to have changed nothing.
    pub fn had_no_effect(&mut self) {
        self.changing_requests = self.changing_requests.saturating_sub(1);
    }

    /// Writes the audit event of this attempt's changes, for the caller or for an outsider.
    pub(crate) async fn audit(
        &mut self,
        tool: &str,
        outcome: &'static str,
        outsider: Option<&str>,
    ) -> Result<()> {
        let changes = std::mem::take(&mut self.work.changes);
        let fetched = std::mem::take(&mut self.work.fetched);
        let caller = self.caller.clone();
        let event = audit::Event {
            area: self.work.created_area.or(self.area),
            at: self.now(),
            tool,
            actor: outsider.is_none().then(|| caller.id().uuid()),
            actor_name: outsider.unwrap_or(caller.name()),
            client: caller.client(),
            outcome,
            request: self.request,
            changes: &changes,
        };
        event.write_with_fetched(self.tx()?, &fetched).await
    }
}
