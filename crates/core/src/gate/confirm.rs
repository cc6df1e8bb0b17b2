//! Asks the person before a destructive call, with a sealed state that any replica can check.

use areaway_store::sql;
use jiff::{SignedDuration, Timestamp};

use super::call::{Outcome, Request};
use crate::seal::random_text;
use crate::session::Session;
use crate::tool::Confirm;
use crate::{Result, refuse};

const GOOD_FOR: SignedDuration = SignedDuration::from_mins(10);

pub(super) const DECLINED: &str =
    "The person declined, so nothing was changed. Do not try again unless they ask.";
const CHANGED: &str =
    "What this would do has changed since the last question, so nothing was done.";

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Consent {
    NotNeeded,
    Wanted,
    /// With the digest of the question.
    Given(String),
    Declined,
}

/// Where the call stands. An answer is spent here, in the call's transaction.
pub(super) async fn consent(session: &mut Session, request: &Request<'_>) -> Result<Consent> {
    let answer = match (request.entry.confirm, &request.answer) {
        _ if request.arguments.dry_run => return Ok(Consent::NotNeeded),
        (Confirm::Never, _) => return Ok(Consent::NotNeeded),
        (_, Some(answer)) => answer,
        (_, None) if request.can_confirm => return Ok(Consent::Wanted),
        (Confirm::Ask, None) => return Ok(Consent::NotNeeded),
        (Confirm::Required, None) => refuse!(
            "A person must confirm this call, and this client cannot ask one. Use a client that \
             supports elicitation in MCP 2026-07-28."
        ),
    };
    let (body, signature) = answer.state.rsplit_once('.').unwrap_or_default();
    let genuine =
        session.shared.seal.verify(&["confirm", &subject(session, request), body], signature);
    let (true, [nonce, expires, digest]) = (genuine, &body.split('.').collect::<Vec<_>>()[..])
    else {
        refuse!("This confirmation is not for this call. Call again without it, to ask anew.");
    };
    let expires = Timestamp::from_second(expires.parse()?)?;
    if expires <= session.now() {
        refuse!("This confirmation has expired. Call again without it, to ask anew.");
    }
    let spend = "INSERT INTO spent_confirmations (nonce, expires_at) VALUES ($1, $2)
                 ON CONFLICT DO NOTHING";
    if session.tx()?.execute(sql!(spend, *nonce, expires)).await? == 0 {
        refuse!("This confirmation has been used already. Call again without it, to ask anew.");
    }
    Ok(if answer.accepted { Consent::Given((*digest).to_owned()) } else { Consent::Declined })
}

impl Consent {
    /// The digest of the question, if the person has said yes to one.
    pub(super) fn agreed(&self) -> Option<String> {
        match self {
            Self::Given(digest) => Some(digest.clone()),
            _ => None,
        }
    }

    /// Whether the person has yet to be asked about what this attempt did.
    pub(super) fn is_lacking(&self, session: &Session) -> bool {
        match self {
            Self::Wanted => true,
            Self::Given(digest) => *digest != session.question_digest(),
            Self::NotNeeded | Self::Declined => false,
        }
    }
}

/// The question for what the attempt just did.
pub(super) async fn ask(session: &mut Session, request: &Request<'_>) -> Result<Outcome> {
    let title = &request.entry.tool.title;
    let place = if request.entry.tool.remote { None } else { session.area_name().await? };
    let mut lines = vec![match place {
        Some(area) => format!("{title} in {area:?}?"),
        None => format!("{title}?"),
    }];
    if request.answer.is_some() {
        if !request.can_confirm {
            refuse!("{CHANGED} Call again without the confirmation, to ask anew.");
        }
        lines.insert(0, CHANGED.to_owned());
    }
    lines.extend(session.question_lines());
    let expires = session.now().checked_add(GOOD_FOR)?.as_second();
    let body = format!("{}.{expires}.{}", random_text(), session.question_digest());
    let signature = session.shared.seal.sign(&["confirm", &subject(session, request), &body]);
    Ok(Outcome::Confirm { message: lines.join("\n"), state: format!("{body}.{signature}") })
}

fn subject(session: &Session, request: &Request<'_>) -> String {
    let arguments = request.arguments.canonical(request.entry, session.settings());
    format!("{} {} {arguments}", session.caller.id(), request.entry.tool.name)
}
