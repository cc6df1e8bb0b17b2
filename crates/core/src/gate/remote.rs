//! The path of a tool that calls an upstream: no transaction stays open while it waits.

use serde_json::json;

use super::call::{Outcome, Request};
use super::confirm::{self, Consent};
use super::{replay, result};
use crate::session::{Session, guarded, settle};
use crate::tool::{Prepared, Produced};
use crate::{Error, Result};

fn is_real_write(session: &Session) -> bool {
    session.rights.write && !session.rehearsal
}

/// Commits with the membership check, so that a crash while sending still leaves a trace.
pub(super) async fn note_attempt(session: &mut Session, request: &Request<'_>) -> Result<()> {
    if is_real_write(session) {
        replay::store(session, request, None).await?;
        session.audit(&request.entry.tool.name, "attempted", None).await?;
    }
    Ok(())
}

pub(super) async fn send(
    session: &mut Session,
    request: &Request<'_>,
    handler: Prepared,
    consent: Consent,
) -> Result<Outcome> {
    let answered = guarded(session.deadline(), handler(session)).await;
    let withheld = session.work.withheld.is_some();
    let answered = if withheld { Ok(Produced::Value(json!({}))) } else { answered };
    if consent == Consent::Wanted {
        answered?;
        return confirm::ask(session, request).await;
    }
    // The request was not the one that the person agreed to, so it was not sent.
    let question = if withheld && is_real_write(session) {
        Some(confirm::ask(session, request).await)
    } else {
        None
    };
    let answered = answered.and_then(|value| result::shape(session, request, value));
    if is_real_write(session) {
        session.sent = true;
        session.allow(session.settings().limits.call_seconds);
        let value = answered.as_deref().ok().filter(|_| question.is_none());
        let changing_requests = session.changing_requests;
        let recorded = settle!(session, {
            let outcome = match value {
                Some(_) => replay::store(session, request, value).await.map(|()| "done")?,
                None if changing_requests == 0 => {
                    replay::release(session, request).await.map(|()| "failed")?
                }
                None => "unknown",
            };
            session.audit(&request.entry.tool.name, outcome, None).await
        });
        // The upstream has acted, and saying otherwise would invite a second try.
        if let Err(error) = recorded {
            tracing::error!(request = %session.request, %error, "an outcome could not be audited");
        }
    }
    if let Some(question) = question {
        return question;
    }
    match answered {
        Err(error) if session.changing_requests > 0 => Err(outcome_unknown(session, &error)),
        answered => answered.map(Outcome::Done),
    }
}

/// Any other error means that nothing happened, so this one must say that something may have.
fn outcome_unknown(session: &Session, error: &Error) -> Error {
    if error.refusal().is_none() {
        tracing::error!(request = %session.request, %error, "a call failed after it had sent");
    }
    Error::refused(format!(
        "{} The upstream may have made the change, so check that before you try again.",
        error.public(session.request)
    ))
}
