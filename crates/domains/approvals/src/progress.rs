//! Moves an approval on, and tells those whom that concerns.

use areaway_lists::prelude::*;
use areaway_mail::Mail;

use crate::approval::{Approval, ApprovalStep, name, steps};
use crate::status::{ApprovalStatus, Next, StepStatus, next};

/// Asks whoever is next, or ends the approval and tells the requester.
pub(crate) async fn advance(area: &mut Area<Write>, approval: &Record<Approval>) -> Result<()> {
    let steps = steps(area, approval.id).await?;
    match next(&steps.iter().map(|step| (step.tier, step.status)).collect::<Vec<_>>()) {
        Next::Tier(tier) => {
            for step in
                steps.iter().filter(|it| it.tier == tier && it.status == StepStatus::Waiting)
            {
                let turn = ApprovalStep::STATUS.to(StepStatus::Pending);
                let turn = turn.set(ApprovalStep::ASKED_AT, area.now());
                area.unrestricted().update(step.id, turn).await?;
                invitation(area, approval).await?.notify(area, step.approver_id).await?;
            }
            Ok(())
        }
        Next::End(status) => end(area, approval, status, None).await,
    }
}

/// Ends an approval, and tells its requester and those whose turn it was.
pub(crate) async fn end(
    area: &mut Area<Write>,
    approval: &Record<Approval>,
    status: ApprovalStatus,
    reason: Option<String>,
) -> Result<()> {
    let (title, now) = (approval.card_title.as_deref().unwrap_or_default(), area.now());
    let outcome = if status == ApprovalStatus::Approved { "granted" } else { status.name() };
    let mut news = Mail::new(format!("Approval {outcome}: {title}"))
        .paragraph(format!("The approval of \"{title}\" is {outcome}."))
        .quote(reason.as_deref());
    let mut told = vec![approval.requester_id];
    for step in steps(area, approval.id).await? {
        if step.status.is_open() {
            told.extend((step.status == StepStatus::Pending).then_some(step.approver_id));
            area.unrestricted()
                .update(step.id, ApprovalStep::STATUS.to(StepStatus::Skipped))
                .await?;
        } else if step.decided_at.is_some() && reason.is_none() {
            let decision = format!("{} {} it.", name(area, step.approver_id).await?, step.status);
            news = news.paragraph(decision).quote(step.comment.as_deref());
        }
    }
    let ended = Approval::STATUS.to(status).set(Approval::ENDED_AT, now);
    area.unrestricted().update(approval.id, ended.set(Approval::REASON, reason)).await?;
    for member in told {
        // Whoever changed the card may not know that this cost them their approval.
        if member != area.caller().id() || status == ApprovalStatus::Superseded {
            news.clone().notify(area, member).await?;
        }
    }
    Ok(())
}

async fn invitation(area: &mut Area<Read>, approval: &Approval) -> Result<Mail> {
    let title = approval.card_title.as_deref().unwrap_or_default();
    let requester = name(area, approval.requester_id).await?;
    Ok(Mail::new(format!("Please approve: {title}"))
        .paragraph(format!("{requester} asks you to approve \"{title}\". {}", terms(approval)))
        .quote(approval.note.as_deref())
        .paragraph("It is your turn. Ask your assistant what is waiting for you."))
}

/// What is being approved, in sentences.
pub(crate) fn terms(approval: &Approval) -> String {
    let currency = approval.currency.as_ref().map(|code| format!(" {code}")).unwrap_or_default();
    let value = approval.value.map(|value| format!("Value: {value}{currency}."));
    let party = approval.counterparty_name.as_ref().map(|name| format!("Counterparty: {name:?}."));
    let documents = approval.versions.iter();
    let documents = documents.map(|it| format!("Document: {:?}, version {}.", it.title, it.number));
    value.into_iter().chain(party).chain(documents).collect::<Vec<_>>().join(" ")
}
