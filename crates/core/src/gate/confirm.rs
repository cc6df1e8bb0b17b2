//! Decides whether a call needs the person's yes, and gets it.
//!
//! | The call | A client with forms | Any other client |
//! |---|---|---|
//! | has an effect that requires consent | [`form`] | [`page`] |
//! | is to a tool that confirms, and cannot be undone | [`form`] | [`page`] |
//! | is to a tool that confirms, and can be undone | [`form`] | goes ahead |
//! | is any other | goes ahead | goes ahead |
//!
//! Once a call has a question on the page, only the page answers it. Otherwise a client could get
//! round the person's no by declaring forms, and filling one in itself.
//!
//! A call that is to ask runs as a rehearsal and is rolled back. After a yes it runs again, and
//! commits only if its effects have the digest that the question had.

mod form;
pub(crate) mod page;

use jiff::SignedDuration;

use super::operation::{Channel, Decision, Question, Response, ToolCall};
use crate::audit::Confirmed;
use crate::legible::legible;
use crate::session::{Session, Stage};
use crate::settings::Confirm;
use crate::{Result, refuse};

/// How long an answer counts.
const GOOD_FOR: SignedDuration = SignedDuration::from_mins(10);

const CHANGED: &str =
    "What this would do has changed since the last confirmation request, so nothing was done.";

/// Where the attempt stands with the person before its handler runs, or `None` if they said no.
pub(super) async fn stage(
    session: &mut Session,
    call: Option<&ToolCall<'_>>,
) -> Result<Option<Stage>> {
    let Some(call) = call.filter(|_| session.may_write()) else { return Ok(Some(Stage::Unasked)) };
    if call.arguments.dry_run {
        return Ok(Some(Stage::DryRun));
    }
    session.work.confirmed = match call.channel {
        Channel::Client => None,
        Channel::Unattended => Some(Confirmed::Unattended),
        Channel::Page => Some(Confirmed::StaffPage),
    };
    if session.work.confirmed.is_some() {
        return Ok(Some(Stage::Released));
    }
    match &call.response {
        Some(Response::Form { state, decision }) => {
            let is_yes = *decision == Decision::Accepted;
            if !is_yes || !Box::pin(page::has_question(session, call)).await? {
                let digest = form::spend(session, call, state).await?;
                session.work.confirmed = Some(Confirmed::Elicitation);
                return Ok(is_yes.then_some(Stage::Agreed(digest)));
            }
        }
        Some(Response::Url(Decision::Declined)) => {
            session.work.confirmed = Some(Confirmed::Elicitation);
            return Ok(None);
        }
        // That says only that they will open the page.
        Some(Response::Url(Decision::Accepted)) | None => {}
    }

    let is_to_ask = session.must_rehearse()
        || always_needs_a_yes(call)
        || (call.entry.confirm == Confirm::Ask && call.elicitation.form);
    // An upstream's handler has one attempt, so it cannot first show whether it needs a yes.
    if (is_to_ask || call.entry.tool.remote)
        && let Some(digest) = Box::pin(page::spend(session, call)).await?
    {
        return Ok(Some(Stage::Agreed(digest)));
    }
    Ok(Some(if is_to_ask { Stage::Rehearsal } else { Stage::Unasked }))
}

/// Whether the call needs a yes in every client, whatever its effects turn out to be.
fn always_needs_a_yes(call: &ToolCall<'_>) -> bool {
    match call.entry.confirm {
        Confirm::Never => false,
        Confirm::Ask => !call.entry.tool.undoable,
        Confirm::Required => true,
    }
}

/// The question for what the attempt just did.
pub(super) async fn ask(session: &mut Session, call: Option<&ToolCall<'_>>) -> Result<Question> {
    // Nobody is asked about a write that cannot be made.
    session.flush().await?;
    let Some(call) = call else {
        refuse!(
            ConfirmationNeeded,
            "This needs your confirmation, so it cannot be done by a link."
        );
    };
    // Only its effects showed that this call needs a yes, so its changes were not described.
    if !session.work.left_for_upstream && session.work.stage == Stage::Unasked {
        return Err(session.again_as_rehearsal());
    }
    let message = message(session, call).await?;
    let needs_a_yes = always_needs_a_yes(call) || session.work.effects.need_consent();
    let needs_the_page =
        session.work.is_asked_on_page || (needs_a_yes && session.settings().confirm.page_only);
    if call.elicitation.form && !needs_the_page {
        return Ok(Question::Form { message, state: form::state(session, call)? });
    }
    let url = page::open(session, call).await?;
    // A client that comes back from the page with no answer would only show the link again.
    if call.elicitation.url && call.response.is_none() {
        return Ok(Question::Url { message, url });
    }
    Ok(Question::Link { message, url })
}

async fn message(session: &mut Session, call: &ToolCall<'_>) -> Result<String> {
    let mut lines = Vec::new();
    if let Stage::Agreed(_) = session.work.stage {
        lines.push(CHANGED.to_owned());
    }
    let title = &call.entry.tool.title;
    let area = if session.work.left_for_upstream { None } else { session.area_name().await? };
    lines.push(match area {
        Some(area) => legible(&format!("{title} in {area:?}?")),
        None => format!("{title}?"),
    });
    lines.extend(session.question_lines());
    for (label, url) in &session.work.attendants.links {
        lines.push(format!("{label}: {url}"));
    }
    Ok(lines.join("\n"))
}

/// Who asks for what. An answer counts for no other person, tool or arguments.
fn subject(session: &Session, call: &ToolCall<'_>) -> String {
    let arguments = call.arguments.canonical(call.entry, session.settings());
    format!("{} {} {arguments}", session.caller().id(), call.entry.tool.name)
}
