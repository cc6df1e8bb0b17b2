//! The steps that every call of every tool passes.
//!
//! Rare steps are boxed, since a call's future is copied whole each time that it is handed on.

use std::future::pending;
use std::pin::{Pin, pin};
use std::time::Instant;

use serde_json::Value as Json;

use super::admit::Admitted;
use super::arguments::Arguments;
use super::confirm::{self, Consent};
use super::{Gate, observe, remote, replay, result};
use crate::directory::people::role_in;
use crate::error::Failure;
use crate::registry::Entry;
use crate::session::{Rights, Session, guarded, settle};
use crate::tool::{Prepared, Scope};
use crate::{Error, Result, refuse};

#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Call {
    pub tool: String,
    pub arguments: Json,
    /// Whether the client can ask its person to confirm.
    pub can_confirm: bool,
    pub answer: Option<Answer>,
}

/// What the person answered to an [`Outcome::Confirm`].
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Answer {
    pub state: String,
    pub accepted: bool,
}

#[derive(Debug)]
#[doc(hidden)]
pub enum Outcome {
    /// The result, as the text of a JSON object.
    Done(String),
    Failed(String),
    /// Also a tool that is hidden from this caller.
    UnknownTool,
    Confirm {
        message: String,
        state: String,
    },
}

/// A call to a tool that exists.
pub(super) struct Request<'a> {
    pub(super) entry: &'a Entry,
    pub(super) arguments: Arguments,
    pub(super) can_confirm: bool,
    pub(super) answer: Option<Answer>,
}

/// How an attempt ends.
enum End {
    Commit(Outcome),
    RollBack(Outcome),
    /// An upstream tool's checks are done; its handler runs with no transaction.
    Send(Prepared, Consent),
}

#[doc(hidden)]
impl Gate {
    pub async fn call(&self, admitted: Admitted, call: Call) -> Outcome {
        self.call_until(admitted, call, pending()).await
    }

    /// Once the client has `hung_up`, a read is stopped, and a write that has not begun never does.
    pub async fn call_until(
        &self,
        admitted: Admitted,
        call: Call,
        hung_up: impl Future<Output = ()>,
    ) -> Outcome {
        let (admitted, started) = (&admitted, Instant::now());
        let Call { tool, arguments, can_confirm, answer } = call;
        let Some(entry) = self.registry().entry(&tool) else {
            return self.unknown_tool(&admitted.caller);
        };
        let arguments = Arguments::read(entry, arguments, &self.settings().limits);
        let request = Request { entry, arguments, can_confirm, answer };
        let labels = entry.tool.annotations;
        let rights = Rights {
            write: !labels.read_only,
            destroy: labels.destructive,
            open_world: labels.open_world,
            lifted: false,
        };
        let caller = admitted.caller.with_role(None);
        let mut session = Session::new(&self.0, caller, request.arguments.area, rights);
        session.narrowed_to = admitted.area;
        session.party.area = session.area.filter(|area| admitted.is_member_of(*area));
        // A write asks again, in its own transaction, so that it conflicts with a removal.
        session.membership = admitted.membership.filter(|_| labels.read_only);
        session.trace.clone_from(&admitted.trace);
        let span = observe::begin(&mut session, entry);

        let passed = match self.0.callable(entry, admitted) {
            true => pass_until(&mut session, &request, pin!(hung_up)).await,
            false => Ok(Outcome::UnknownTool),
        };
        if matches!(passed, Ok(Outcome::UnknownTool) | Err(Error(Failure::Refused(_)))) {
            Box::pin(record_refusal(&mut session, &request)).await;
        }
        observe::end(&session, entry, &passed, started, span);
        passed.unwrap_or_else(|error| Outcome::Failed(error.public(session.request)))
    }
}

async fn pass_until(
    session: &mut Session,
    request: &Request<'_>,
    mut hung_up: Pin<&mut impl Future<Output = ()>>,
) -> Result<Outcome> {
    let abandoned = || Err(Error(Failure::Shed("The client hung up, so the call was stopped.")));
    tokio::select! {
        biased;
        share = session.wait_for_share() => share?,
        () = &mut hung_up => return abandoned(),
    }
    // A write that was stopped midway could leave a stored file or an upstream's change unrecorded.
    let stoppable = !session.rights.write;
    tokio::select! {
        biased;
        passed = pass(session, request) => passed,
        () = hung_up, if stoppable => abandoned(),
    }
}

/// Scopes, then attempts until one is not in conflict with another transaction.
async fn pass(session: &mut Session, request: &Request<'_>) -> Result<Outcome> {
    let missing = session.shared.missing_scopes(request.entry, &session.caller);
    if !missing.is_empty() {
        refuse!(
            "This tool needs the scope `{}`, which your token lacks. Ask the person to connect \
             again and grant it.",
            missing.join("` and `")
        );
    }
    loop {
        let error = match guarded(session.deadline(), attempt(session, request)).await {
            Ok(End::RollBack(outcome)) => {
                session.roll_back().await;
                return Ok(outcome);
            }
            // The commit is outside the time limit, so that its outcome is never left unknown.
            Ok(end) => match (session.commit().await, end) {
                (Err(error), _) => error,
                (Ok(()), End::Send(handler, consent)) => {
                    return Box::pin(remote::send(session, request, handler, consent)).await;
                }
                (Ok(()), End::Commit(outcome) | End::RollBack(outcome)) => return Ok(outcome),
            },
            Err(error) => error,
        };
        session.recover(error).await?;
    }
}

/// Transaction, membership and role, arguments, replay, handler, confirmation, audit.
async fn attempt(session: &mut Session, request: &Request<'_>) -> Result<End> {
    let (tool, arguments) = (&request.entry.tool, &request.arguments);
    let mut problems = arguments.problems.clone();
    session.begin().await?;
    match (tool.scope, arguments.area) {
        (Scope::Area(needed), Some(_)) => check_membership(session, needed).await?,
        (Scope::Area(_), None) => problems.clone().into_result()?,
        (Scope::Global(_), _) => {}
    }
    let handler = tool.behaviour.prepare(session.view(), arguments.own.clone(), &mut problems);
    problems.into_result()?;
    let handler =
        handler.ok_or_else(|| Error::internal("arguments were refused with no reason"))?;

    if let Some(first_result) = replay::find(session, request).await? {
        return Ok(End::RollBack(Outcome::Done(first_result.to_string())));
    }
    let consent = confirm::consent(session, request).await?;
    if consent == Consent::Declined {
        session.audit(&tool.name, "refused", None).await?;
        return Ok(End::Commit(Outcome::Failed(confirm::DECLINED.into())));
    }
    session.rehearsal = arguments.dry_run || consent == Consent::Wanted;
    session.agreed = consent.agreed();
    if tool.remote {
        remote::note_attempt(session, request).await?;
        return Ok(End::Send(handler, consent));
    }

    let value = handler(session).await?;
    session.finished()?;
    if consent.is_lacking(session) {
        return confirm::ask(session, request).await.map(End::RollBack);
    }
    let value = result::shape(session, request, value)?;
    if arguments.dry_run {
        return Ok(End::RollBack(Outcome::Done(value)));
    }
    if session.rights.write {
        replay::store(session, request, Some(&value)).await?;
        session.audit(&tool.name, "done", None).await?;
    }
    Ok(End::Commit(Outcome::Done(value)))
}

/// Asked of the database on every call: the model picks the area, and members get removed.
async fn check_membership(session: &mut Session, needed: crate::Role) -> Result<()> {
    let (area, user) = (session.area.unwrap_or_default(), session.caller.id().uuid());
    if let Some(only) = session.narrowed_to.filter(|only| *only != area) {
        refuse!(
            "This connection is limited to the area {only}, as `area_list` shows. Use that areaId."
        );
    }
    let role = match session.membership.take() {
        Some((named, role)) if named == area => role,
        _ => role_in(session.tx()?, area, user).await?,
    };
    let Some(role) = role else {
        refuse!(
            "There is no such area, or you are not a member of it. Call `area_list` for yours."
        );
    };
    if role < needed {
        refuse!(
            "This needs the role {needed}, and yours in this area is {role}. Ask an admin of the area."
        );
    }
    session.caller = session.caller.with_role(Some(role));
    Ok(())
}

/// A member's refused write gets an event of its own, with no row data. Others go only to the log.
async fn record_refusal(session: &mut Session, request: &Request<'_>) {
    let (tool, user) = (&request.entry.tool, session.caller.id().uuid());
    let wanted = session.rights.write && !request.arguments.dry_run && !session.sent;
    let Some(area) = session.area.filter(|_| wanted) else { return };
    session.allow(session.settings().limits.call_seconds);
    let recorded = settle!(session, {
        match role_in(session.tx()?, area, user).await? {
            Some(_) => session.audit(&tool.name, "refused", None).await,
            None => Ok(()),
        }
    });
    if let Err(error) = recorded {
        tracing::error!(request = %session.request, %error, "a refusal could not be audited");
    }
}
