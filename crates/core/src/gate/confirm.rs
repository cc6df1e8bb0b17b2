//! Asks the person before a destructive call, with a sealed state that any replica can check.

use areaway_store::sql;
use jiff::{SignedDuration, Timestamp};

use super::call::{Outcome, Request};
use crate::seal::{digest_of, random_text};
use crate::session::Session;
use crate::tool::Confirm;
use crate::{Result, refuse};

const GOOD_FOR: SignedDuration = SignedDuration::from_mins(10);
const MAX_LINES: usize = 20;

pub(super) const DECLINED: &str =
    "The person declined, so nothing was changed. Do not try again unless they ask.";

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Consent {
    NotNeeded,
    Wanted,
    /// With a digest of the rows that the person was told would be deleted.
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
    let (true, [nonce, expires, loss]) = (genuine, &body.split('.').collect::<Vec<_>>()[..]) else {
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
    Ok(if answer.accepted { Consent::Given((*loss).to_owned()) } else { Consent::Declined })
}

/// Refuses to delete anything but what the person was asked about.
pub(super) fn check_unchanged(session: &Session, consent: &Consent) -> Result<()> {
    if matches!(consent, Consent::Given(told) if *told != loss(session)) {
        refuse!(
            "What this would delete has changed since the person was asked, so nothing was done. \
             Call again without the confirmation, to ask anew."
        );
    }
    Ok(())
}

/// The question for what the rehearsal just did.
pub(super) async fn ask(session: &mut Session, request: &Request<'_>) -> Result<Outcome> {
    let title = &request.entry.tool.title;
    let place = if request.entry.tool.remote { None } else { session.area_name().await? };
    let mut lines = vec![match place {
        Some(area) => format!("{title} in {area:?}?"),
        None => format!("{title}?"),
    }];
    let work = &session.work;
    lines.extend(work.warnings.iter().cloned());
    lines.extend(work.withheld.iter().map(|sent| format!("This will send: {sent}")));
    // Deletions first, since they are what is lost.
    let (deleted, others): (Vec<_>, Vec<_>) = work.shown.iter().partition(|c| c.action == "delete");
    for (at, change) in deleted.into_iter().chain(others).enumerate().take(MAX_LINES) {
        lines.extend((at == 0).then(|| "This will:".to_owned()));
        lines.push(format!("- {} {}", change.action, change.label));
    }
    if let Some(more @ 1..) = work.shown.len().checked_sub(MAX_LINES) {
        lines.push(format!("- make {more} more changes"));
    }
    let expires = session.now().checked_add(GOOD_FOR)?.as_second();
    let body = format!("{}.{expires}.{}", random_text(), loss(session));
    let signature = session.shared.seal.sign(&["confirm", &subject(session, request), &body]);
    Ok(Outcome::Confirm { message: lines.join("\n"), state: format!("{body}.{signature}") })
}

fn subject(session: &Session, request: &Request<'_>) -> String {
    let arguments = request.arguments.canonical(request.entry, session.settings());
    format!("{} {} {arguments}", session.caller.id(), request.entry.tool.name)
}

fn loss(session: &Session) -> String {
    let deleted = session.changes().iter().filter(|change| change.after.is_none());
    let mut ids: Vec<_> = deleted.map(|change| change.id().to_string()).collect();
    ids.sort();
    // Keyed, or a caller could test guesses at the hidden rows that a cascade takes.
    session.shared.seal.sign(&["loss", &digest_of(&ids.concat())])
}
