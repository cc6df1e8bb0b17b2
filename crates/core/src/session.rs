//! The state of one operation: a call, a job or a link's visit.
//!
//! Only the gate's pipeline makes a session, and every handle is one under another type.

mod attempts;
mod attendants;
mod connections;
mod preview;
mod question;
mod turns;
mod writes;

use std::collections::HashSet;
use std::sync::Arc;

use areaway_store::Tx;
use jiff::Timestamp;
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use self::attempts::Attempts;
pub(crate) use self::attempts::guarded;
use self::attendants::Attendants;
pub(crate) use self::connections::Connections;
pub use self::preview::{FieldPreview, Preview, RecordPreview};
pub(crate) use self::question::Stage;
pub(crate) use self::turns::Turns;
use crate::actor::{Actor, Rules};
use crate::audit::{self, AuditOutcome, Confirmed};
use crate::content::Content;
use crate::effects::Effects;
use crate::registry::Registry;
use crate::relay::{Relay, Resumed};
use crate::rights::Rights;
use crate::settings::Settings;
use crate::shared::Shared;
use crate::shares::{Party, Share};
use crate::tool::View;
use crate::trace::Trace;
use crate::undo::Undo;
use crate::values::time;
use crate::{Caller, Error, Result};

/// What lies behind a handle.
pub struct Session {
    pub(crate) shared: Arc<Shared>,
    /// The tools, and their settings, as they were when the operation began.
    pub(crate) registry: Registry,
    pub(crate) request: Uuid,
    pub(crate) actor: Actor,
    pub(crate) area: Option<Uuid>,
    pub(crate) rights: Rights,
    pub(crate) trace: Option<Trace>,
    /// Those of a call's arguments that its tool marks for the audit.
    pub(crate) audited_arguments: Map<String, Json>,
    /// Only a tool's call has a client.
    pub(crate) relay: Option<Relay>,
    pub(crate) work: Work,
    pub(crate) party: Party,
    /// The party's share of the database connections, for as long as a transaction needs it.
    share: Option<Share>,
    attempts: Attempts,
}

/// What one attempt has done. The next starts with none of it.
#[derive(Default)]
pub(crate) struct Work {
    tx: Option<Tx>,
    now: Timestamp,
    pub(crate) stage: Stage,
    pub(crate) confirmed: Option<Confirmed>,
    /// Whether this call has a question on the confirmation page, which no form can then replace.
    pub(crate) is_asked_on_page: bool,
    pub(crate) undo: Option<Undo>,
    pub(crate) effects: Effects,
    pub(crate) attendants: Attendants,
    /// Content blocks for the result.
    pub(crate) attached: Vec<Content>,
    /// The records that the result may hold, by list.
    pub(crate) mentions: HashSet<(&'static str, Uuid)>,
    /// An area that a global tool has founded, and whose log gets the audit event.
    pub(crate) created_area: Option<Uuid>,
    pub(crate) has_queued_jobs: bool,
    /// Why a job is to run again although this attempt commits.
    pub(crate) doubt: Option<String>,
    /// They run one within another.
    pub(crate) subscribers_running: usize,
    /// Whether the transaction has been committed so that the handler can wait for an upstream.
    pub(crate) left_for_upstream: bool,
    /// Another server's question for the person, with what the handler needs in order to go on.
    pub(crate) server_question: Option<(Map<String, Json>, Json)>,
    pub(crate) resumed: Option<Resumed>,
}

impl Session {
    pub(crate) fn new(
        shared: &Arc<Shared>,
        registry: Registry,
        request: Uuid,
        actor: Actor,
        area: Option<Uuid>,
        rights: Rights,
        seconds: u64,
    ) -> Self {
        Self {
            shared: shared.clone(),
            registry,
            relay: None,
            request,
            party: actor.party(area),
            actor,
            area,
            rights,
            trace: None,
            audited_arguments: Map::new(),
            work: Work { now: time::now(), ..Work::default() },
            share: None,
            attempts: Attempts::new(seconds),
        }
    }

    /// Who is calling, or whose call began this.
    pub fn caller(&self) -> &Caller {
        self.actor.caller()
    }

    /// There is none for a global tool.
    pub fn area(&self) -> Option<Uuid> {
        self.area
    }

    /// The id that the log and the audit event have.
    pub fn request_id(&self) -> Uuid {
        self.request
    }

    /// The trace that upstreams are given.
    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }

    /// When the transaction began.
    pub fn now(&self) -> Timestamp {
        self.work.now
    }

    /// The operator's settings.
    pub fn settings(&self) -> &Settings {
        &self.registry.linked().settings
    }

    /// The view that access rules take.
    pub fn view(&self) -> View<'_> {
        let caller = match self.actor.rules() {
            Rules::Apply => Some(self.caller()),
            Rules::Skip => None,
        };
        View { caller, settings: self.settings() }
    }

    /// Whether the operation may change anything.
    pub fn may_write(&self) -> bool {
        self.rights.may_write()
    }

    /// Fails unless the call that began this work was to an open-world tool.
    pub fn require_open_world(&self) -> Result<()> {
        if !self.rights.world.is_open() {
            return Err(Error::internal("a tool that is not open-world tried to reach outside"));
        }
        Ok(())
    }

    /// The transaction. Rows of lists are written through [`Self::record`].
    pub fn tx(&mut self) -> Result<&mut Tx> {
        self.work.tx.as_mut().ok_or_else(|| Error::internal("this handle has no database"))
    }

    pub(crate) fn writable_tx(&mut self) -> Result<&mut Tx> {
        if !self.may_write() {
            return Err(Error::internal("a read-only call tried to write"));
        }
        self.tx()
    }

    /// Notes that the result may hold these records, for a replay and for the record of reads.
    pub fn mention(&mut self, list: &'static str, ids: impl Iterator<Item = Uuid>) {
        self.work.mentions.extend(ids.map(|id| (list, id)));
    }

    /// Whether events of this tool can be undone.
    pub fn is_undoable(&self, tool: &str) -> bool {
        self.registry.entry(tool).is_some_and(|entry| entry.tool.undoable)
    }

    /// The scopes of a tool, unless it is switched off.
    pub fn scopes_of(&self, tool: &str) -> Option<&[String]> {
        let entry = self.registry.entry(tool).filter(|_| !self.view().is_switched_off(tool));
        entry.map(|entry| &entry.scopes[..])
    }

    /// Writes the audit event of this attempt's effects.
    pub(crate) async fn audit(&mut self, operation: &str, outcome: AuditOutcome) -> Result<()> {
        let Work { tx, now, effects, created_area, confirmed, undo, .. } = &mut self.work;
        let tx =
            tx.as_mut().ok_or_else(|| Error::internal("an audit event needs a transaction"))?;
        let changes: Vec<_> = effects.changes().collect();
        let fetched: Vec<_> = effects.fetches().collect();
        let (user, name) = self.actor.in_audit();
        let upstream = match outcome {
            // Nothing was sent, and the arguments may never have been validated.
            AuditOutcome::Refused => None,
            _ => audit::upstream::describe(&self.audited_arguments, effects),
        };
        let event = audit::Event {
            id: undo.map_or_else(Uuid::now_v7, |undo| undo.event),
            area: created_area.or(self.area),
            at: *now,
            tool: operation,
            actor: user,
            actor_name: name,
            client: self.actor.caller().client(),
            outcome,
            confirmed: *confirmed,
            request: self.request,
            changes: &changes,
            upstream,
        };
        event.write_with_fetched(tx, &fetched).await
    }
}
