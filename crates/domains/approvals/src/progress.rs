//! Moves an approval on, and tells those whom that concerns.

use areaway_cards::host::readable_terms;
use areaway_cards::{may_see, recheck};
use areaway_lists::prelude::*;
use areaway_mail::Mail;
use areaway_web::label;

use crate::approval::{Approval, ApprovalStep, ending_as, name, path, steps};
use crate::history::Granted;
use crate::stand_in;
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
                if may_see(area, approval.card, step.approver_id).await? {
                    let mail = invitation(area, approval, "It is your turn.").await?;
                    mail.notify(area, step.approver_id).await?;
                } else {
                    let approver = name(area, step.approver_id).await?;
                    let stuck = format!(
                        "It is the turn of {approver:?}, who no longer sees the card and is not \
                         told."
                    );
                    area.forewarn_and_advise(stuck, "An admin can use `approval_reassign`.");
                }
            }
            stand_in::assign(area, approval).await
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
    end_without_recheck(area, approval, status, reason).await?;
    recheck(area, approval.card).await
}

/// For a change to the card itself, after which its requirements are checked anyway.
pub(crate) async fn end_without_recheck(
    area: &mut Area<Write>,
    approval: &Record<Approval>,
    status: ApprovalStatus,
    reason: Option<String>,
) -> Result<()> {
    let title = approval.title();
    let outcome = if status == ApprovalStatus::Approved { "granted" } else { status.name() };
    if approval.is_visible() && status != ApprovalStatus::Cancelled {
        area.forewarn(format!("The approval of {title:?} is {outcome}."));
    }
    let mut news = Mail::new(format!("Approval {outcome}: {title}"))
        .paragraph(format!("The approval of \"{title}\" is {outcome}."))
        .quote(reason.as_deref());
    let steps = steps(area, approval.id).await?;
    let mut concerned = Vec::new();
    for step in &steps {
        if step.status == StepStatus::Pending {
            concerned.push(step.approver_id);
            concerned.extend(step.stand_in_id);
        } else if step.decided_at.is_some() && reason.is_none() {
            let approver = name(area, step.approver_id).await?;
            let decision = match step.decided_by_id {
                Some(decider) => {
                    format!("{} {} it for {approver}.", name(area, decider).await?, step.status)
                }
                None => format!("{approver} {} it.", step.status),
            };
            news = news.paragraph(decision).quote(step.comment.as_deref());
        }
    }
    // The requester may be one of the approvers.
    concerned.retain(|member| *member != approval.requester_id);
    concerned.insert(0, approval.requester_id);
    let news = news.button("Open the approval", path(area.id(), approval.id));
    // Before the steps end, and with them the approvers' sight of a confidential card.
    for member in concerned {
        // Whoever changed the card may not know that this cost them their approval.
        let is_news = member != area.caller().id() || status == ApprovalStatus::Superseded;
        if is_news && may_see(area, approval.card, member).await? {
            news.clone().notify(area, member).await?;
        }
    }
    for step in steps.iter().filter(|step| step.status.is_open()) {
        area.unrestricted().update(step.id, ending_as(StepStatus::Skipped)).await?;
    }

    let is_granted = status == ApprovalStatus::Approved;
    let ended = Approval::STATUS
        .to(status)
        .set(Approval::ENDED_AT, area.now())
        .set(Approval::REASON, reason)
        .set_some(Approval::GRANTED_AT, is_granted.then(|| area.now()));
    area.unrestricted().update(approval.id, ended).await?;
    if is_granted {
        area.emit(&Granted { card: approval.card }).await?;
    }
    Ok(())
}

/// Tells an approver what the caller has just decided as their stand-in.
pub(crate) async fn tell_absent_approver(
    area: &mut Area<Write>,
    approval: &Record<Approval>,
    step: &ApprovalStep,
) -> Result<()> {
    let approver = name(area, step.approver_id).await?;
    area.forewarn(format!("You decide as the stand-in for {approver:?}."));
    let title = approval.title();
    let decision = format!("{} {}", area.caller().name(), step.status);
    let news = Mail::new(format!("{decision} for you: {title}"))
        .paragraph(format!("{decision} \"{title}\" as your stand-in."))
        .quote(step.comment.as_deref())
        .button("Open the approval", path(area.id(), approval.id));
    news.notify(area, step.approver_id).await
}

/// `turn` is a sentence that says why the reader is asked now.
pub(crate) async fn invitation(
    area: &mut Area<Read>,
    approval: &Record<Approval>,
    turn: &str,
) -> Result<Mail> {
    let title = approval.title();
    let requester = name(area, approval.requester_id).await?;
    let mut mail = Mail::new(format!("Please approve: {title}"))
        .paragraph(format!("{requester} asks you to approve \"{title}\". {turn}"))
        .quote(approval.note.as_deref());
    let terms = readable_terms(
        approval.value,
        approval.currency.as_deref(),
        approval.counterparty_name.as_deref(),
        approval.terms.as_deref().cloned().unwrap_or_default(),
    );
    for (label, value) in terms {
        mail = mail.fact(label, value);
    }
    for covered in approval.versions.iter() {
        let kind = if covered.attachment == Some(true) { "Attachment" } else { "Document" };
        mail = mail.fact(kind, format!("{}, version {}", covered.title, covered.number));
        for warning in covered.warnings.iter().flatten() {
            mail = mail.fact("Warning", warning);
        }
    }
    for tier in approval.skipped() {
        mail = mail.fact("Not asked", format!("{}. {}", tier.approvers(), tier.reason));
    }
    Ok(mail.button("Read and decide", path(area.id(), approval.id)))
}

/// What is being approved, in sentences.
pub(crate) fn terms(approval: &Approval) -> String {
    let mut sentences = Vec::new();
    if let Some(value) = approval.value {
        let currency = approval.currency.as_ref().map(|code| format!(" {code}"));
        sentences.push(format!("Value: {value}{}.", currency.unwrap_or_default()));
    }
    if let Some(name) = &approval.counterparty_name {
        sentences.push(format!("Counterparty: {name:?}."));
    }
    for (name, value) in approval.terms.iter().flat_map(|terms| terms.iter()) {
        sentences.push(format!("{}: {value:?}.", label(name)));
    }
    for covered in approval.versions.iter() {
        let kind = match covered.attachment {
            Some(true) => "Attachment, which will not be signed",
            _ => "Document",
        };
        sentences.push(format!("{kind}: {:?}, version {}.", covered.title, covered.number));
        for warning in covered.warnings.iter().flatten() {
            sentences.push(format!("Warning: {warning}"));
        }
    }
    sentences.join(" ")
}
