//! The steps that every operation passes, in their order.
//!
//! ```text
//! once          offer and scopes → share of connections
//! each attempt  transaction → membership and role → validation → replay → the person's response
//!               → handler → question → idempotency key and audit → commit
//! afterwards    audit of what no transaction could hold: a refusal, or an upstream's answer;
//!               note of a read
//! ```
//!
//! Rare steps are boxed, since an operation's future is copied whole each time that it is handed on.

use std::sync::Arc;

use super::operation::{Ending, HandlerKind, HungUp, Operation, Place, never_hangs_up};
use super::{access, confirm, reads, relay, replay};
use crate::actor::Actor;
use crate::audit::AuditOutcome;
use crate::content::{Reply, Verdict};
use crate::directory::people::role_in;
use crate::error::Failure;
use crate::session::{Session, Stage, guarded};
use crate::shared::Shared;
use crate::{Code, Error, Result};

/// Does the operation as the actor. Nothing else makes a session, and so nothing else a handle.
///
/// Once the client has `hung_up`, a read is stopped, and a write that has not begun never does.
pub(super) async fn run(
    shared: &Arc<Shared>,
    actor: Actor,
    mut operation: Operation<'_>,
    hung_up: HungUp<'_>,
) -> Result<Ending> {
    let Operation { request, place, rights, seconds, .. } = operation;
    let registry = operation.registry.clone();
    let mut session = Session::new(shared, registry, request, actor, place.area(), rights, seconds);
    session.trace = operation.trace.take();
    session.audited_arguments = operation.audited_arguments();
    session.relay = operation.call.map(|call| call.relay.clone());

    let ended = pass(&mut session, &mut operation, hung_up).await;

    if let Some(outcome) = unaudited_outcome(&session, &operation, &ended) {
        Box::pin(audit_afterwards(&mut session, &mut operation, outcome, &ended)).await;
    }
    if let Ok(ending) = &ended {
        reads::note(&session, &operation, ending);
    }
    match ended {
        Err(error) if session.work.effects.may_have_changed_upstream() => {
            Err(outcome_unknown(&session, &error))
        }
        ended => ended,
    }
}

/// The same for an operation that has no client who could hang up.
#[areaway_macros::boxed]
pub(super) async fn run_to_end(
    shared: &Arc<Shared>,
    actor: Actor,
    operation: Operation<'_>,
) -> Result<Ending> {
    run(shared, actor, operation, never_hangs_up()).await
}

async fn pass(
    session: &mut Session,
    operation: &mut Operation<'_>,
    mut hung_up: HungUp<'_>,
) -> Result<Ending> {
    if let Some(call) = operation.call {
        access::require_offer(call)?;
        access::require_scopes(session, call.entry)?;
    }
    let abandoned = || Err(Error(Failure::Shed("The client hung up, so the call was stopped.")));
    tokio::select! {
        biased;
        share = session.wait_for_share() => share?,
        () = &mut hung_up => return abandoned(),
    }
    // A write that was stopped midway could leave a stored file or an upstream's change unrecorded.
    let stoppable = !session.may_write();
    tokio::select! {
        biased;
        ended = attempt_until_settled(session, operation) => ended,
        () = hung_up, if stoppable => abandoned(),
    }
}

async fn attempt_until_settled(
    session: &mut Session,
    operation: &mut Operation<'_>,
) -> Result<Ending> {
    loop {
        // Boxed, or each wrapper from here up to the entrance would hold and copy all its state.
        let attempted = guarded(session.deadline(), Box::pin(attempt(session, operation))).await;
        // The commit is outside the time limit, so that its outcome is never left unknown.
        let settled = match attempted {
            Ok(ending) => end_transaction(session, ending).await,
            Err(error) => Err(error),
        };
        match settled {
            Ok(ending) => return Ok(ending),
            // This passes the error on, unless it is of a kind that another attempt can get past.
            Err(error) => session.recover(error).await?,
        }
    }
}

async fn attempt(session: &mut Session, operation: &mut Operation<'_>) -> Result<Ending> {
    session.begin_attempt().await?;
    access::require_role(session, operation.place).await?;
    // What a caller may name depends on their role, and an outsider must learn nothing from it.
    operation.handler.validate(session)?;

    if relay::resume(session, operation.call).await? {
        // Before its server asked, this call took its idempotency key and got its yes.
        session.work.stage = Stage::Released;
    } else {
        if let Some(first_reply) = replay::find(session, operation.call).await? {
            return Ok(Ending::Replayed(first_reply));
        }
        let Some(stage) = confirm::stage(session, operation.call).await? else {
            session.audit(operation.name, AuditOutcome::Refused).await?;
            return Ok(Ending::Declined);
        };
        session.work.stage = stage;
    }

    if let HandlerKind::Upstream = operation.handler.kind() {
        // Committed before anything is sent, so that a crash while waiting still leaves a trace.
        record(session, operation, AuditOutcome::Attempted, None).await?;
        session.leave_for_upstream().await?;
    }
    let reply = operation.handler.run(session).await?;
    session.require_finished()?;

    if let Some(question) = relay::question(session, operation.call)? {
        return Ok(Ending::AskedByServer(question));
    }
    if session.lacks_consent() {
        let question = Box::pin(confirm::ask(session, operation.call)).await;
        // Also if it could not be asked, since there may be a file to clear up.
        Box::pin(session.store_attendants()).await?;
        return Ok(Ending::Asked(question?));
    }
    if session.work.stage == Stage::DryRun {
        session.flush().await?;
        return Ok(Ending::DryRun(reply));
    }
    // Otherwise there is no transaction, and `audit_afterwards` does this.
    if !session.work.left_for_upstream {
        record(session, operation, AuditOutcome::Done, Some(&reply)).await?;
    }
    Ok(Ending::Done(reply))
}

async fn end_transaction(session: &mut Session, ending: Ending) -> Result<Ending> {
    match ending {
        // A no is kept too: it is audited, and its question cannot be answered again.
        Ending::Done(_) | Ending::Declined => session.commit().await?,
        Ending::Replayed(_) | Ending::DryRun(_) | Ending::Asked(_) | Ending::AskedByServer(_) => {
            session.roll_back().await
        }
    }
    Ok(ending)
}

/// Stores the outcome under the idempotency key, and writes the audit event.
///
/// The operation is borrowed mutably only because its handler need not be `Sync`.
async fn record(
    session: &mut Session,
    operation: &mut Operation<'_>,
    outcome: AuditOutcome,
    reply: Option<&Reply>,
) -> Result<()> {
    // Every writing tool is audited. Jobs and links run far more often than they change anything.
    let is_wanted = match operation.call {
        Some(_) => session.may_write() && !session.is_rehearsal(),
        None => session.work.effects.touch_records(),
    };
    if is_wanted {
        replay::update(session, operation.call, outcome, reply).await?;
        session.audit(operation.name, outcome).await?;
    }
    Ok(())
}

/// The outcome of a writing tool's call that has ended with no transaction to record it in.
fn unaudited_outcome(
    session: &Session,
    operation: &Operation<'_>,
    ended: &Result<Ending>,
) -> Option<AuditOutcome> {
    let call = operation.call?;
    if !session.may_write() || call.arguments.dry_run {
        return None;
    }
    if session.work.left_for_upstream && !session.is_rehearsal() {
        return Some(match ended {
            // It has no outcome until the person has answered.
            Ok(Ending::AskedByServer(_)) => return None,
            Ok(Ending::Done(Reply { forwarded: Some(Verdict::Error), .. })) => AuditOutcome::Failed,
            Ok(Ending::Done(_)) => AuditOutcome::Done,
            _ if session.work.effects.may_have_changed_upstream() => AuditOutcome::Unknown,
            _ => AuditOutcome::Failed,
        });
    }
    let is_refused = matches!(ended, Err(Error(Failure::Refused(..) | Failure::Hidden)));
    is_refused.then_some(AuditOutcome::Refused)
}

/// Records an outcome in a transaction of its own, with a time limit of its own.
///
/// If that fails, the caller still hears the true outcome. Anything else would invite a second try.
async fn audit_afterwards(
    session: &mut Session,
    operation: &mut Operation<'_>,
    outcome: AuditOutcome,
    ended: &Result<Ending>,
) {
    let reply = match ended {
        Ok(Ending::Done(reply)) => Some(reply),
        _ => None,
    };
    session.start_afresh(operation.seconds);
    let error = loop {
        let recorded = guarded(session.deadline(), async {
            session.begin().await?;
            // A stranger must not be able to write to an area's log by naming the area.
            if outcome != AuditOutcome::Refused || is_member(session, operation.place).await? {
                record(session, operation, outcome, reply).await?;
            }
            Ok(())
        });
        let committed = match recorded.await {
            Ok(()) => session.commit().await,
            Err(error) => Err(error),
        };
        let Err(error) = committed else { return };
        if let Err(error) = session.recover(error).await {
            break error;
        }
    };
    tracing::error!(request = %session.request, %error, "an outcome could not be audited");
}

async fn is_member(session: &mut Session, place: Place) -> Result<bool> {
    let Some(area) = place.area() else {
        // The log of what belongs to no area is the operators' own.
        return Ok(session.caller().operator_role().is_some());
    };
    let user = session.caller().id().uuid();
    Ok(role_in(session.tx()?, area, user).await?.is_some())
}

/// Any other error means that nothing happened, so this one must say that something may have.
fn outcome_unknown(session: &Session, error: &Error) -> Error {
    if error.refusal().is_none() {
        tracing::error!(request = %session.request, %error, "a call failed after it had sent");
    }
    let told = error.public(session.request);
    let advice = "The upstream may have made the change, so check that before you try again.";
    Error::refused_as(Code::OutcomeUnknown, format!("{told} {advice}"))
}
