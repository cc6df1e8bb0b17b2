use areaway_lists::host::History;
use areaway_lists::prelude::*;

/// One write: who made it, through which client and tool, and each record before and after.
#[derive(List)]
#[list(query = all_or_own, read_scopes = ["audit:read"])]
#[list(query_note = "Admins see every event, others their own. Filter by recordId for a record's \
                     history, and order by createdAt desc for the latest. `audit_undo` reverts one.")]
pub(crate) struct AuditEvent {
    #[field(index)]
    pub(crate) tool: String,
    /// Absent for the operator and for outsiders.
    #[field(index)]
    actor_id: Option<UserId>,
    actor_name: String,
    client: Option<String>,
    pub(crate) outcome: Outcome,
    /// Absent if nobody had to be asked.
    confirmation: Option<Confirmed>,
    request_id: Id<()>,
    pub(crate) changes: History,
    /// The marked arguments and the requests of a write to an upstream, or what an export held.
    upstream: Option<Json<serde_json::Map<String, serde_json::Value>>>,
    #[field(via = "records.record_id")]
    record_id: Option<Id<()>>,
}

#[choice]
pub(crate) enum Outcome {
    Done,
    Refused,
    /// A request is about to go to an upstream. One of the other outcomes follows it.
    Attempted,
    /// The upstream changed nothing.
    Failed,
    /// The upstream may or may not have acted.
    Unknown,
}

#[choice]
enum Confirmed {
    /// The client says that the person answered in its own form.
    Elicitation,
    /// The person answered in their browser.
    ConfirmationPage,
    /// The person made the call with a page's button.
    StaffPage,
    /// The operator has said that this client is never asked.
    Unattended,
}

/// A record that an event changed, by which events are found.
#[derive(List)]
#[list(query = all_or_seen, hidden)]
struct AuditRecord {
    #[relation(inverse = "records", on_delete = cascade)]
    event: Ref<AuditEvent>,
    #[field(index)]
    record_id: Id<()>,
    hidden: bool,
}

fn all_or_seen(caller: &Caller) -> Access<AuditRecord> {
    if caller.is(Role::Admin) {
        Access::Allow
    } else {
        Access::Only(AuditRecord::HIDDEN.equals(false))
    }
}

fn all_or_own(caller: &Caller) -> Access<AuditEvent> {
    if caller.is(Role::Admin) {
        Access::Allow
    } else {
        Access::Only(AuditEvent::ACTOR_ID.equals(caller.id()))
    }
}
