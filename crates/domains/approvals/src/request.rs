//! The requester's tools.

use std::collections::BTreeMap;

use areaway_cards::host::{self, ask, other_terms};
use areaway_cards::{Card, require_in_charge};
use areaway_documents::host::reader;
use areaway_documents::{Document, Format, version_of, version_warnings};
use areaway_lists::prelude::*;

use crate::approval::{self, Approval, Covered, NewApproval, NewApprovalStep, with_steps};
use crate::skipped::{Route, route};
use crate::status::{ApprovalStatus, StepStatus};
use crate::{progress, tiers};

/// Keeps an approval well within the size of one result.
const MAX_DOCUMENTS: u32 = 50;

#[input]
struct Request {
    card_id: Id<Card>,
    /// In order. Default: the workflow's approvalTiers that apply, which these must include.
    #[garde(length(max = 10), dive)]
    tiers: Option<Vec<Tier>>,
    /// For the approvers.
    #[garde(length(chars, max = 2000))]
    note: Option<String>,
}

#[input]
struct Tier {
    /// userIds from `list_member_query`. All must approve, in any order.
    #[garde(length(min = 1, max = 20))]
    approver_ids: Vec<UserId>,
}

/// Asks members to approve a card, one tier after another, and emails each in their turn. You can
/// be an approver only if the workflow names you, and never the only one. It covers the card's
/// terms, counterparty and documents as they are now: a later change to these supersedes it. It
/// does not move the card. Approvers answer with `approval_decide`.
#[tool(title = "Request approval", role = Member, list = Approval,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn approval_request(area: &mut Area<Write>, input: Request) -> Result<Record<Approval>> {
    let card = area.get(input.card_id).await?;
    require_in_charge(area.caller(), &card, "ask others to act on it")?;
    match approval::live(area, card.id).await? {
        Some(live) if live.status == ApprovalStatus::Pending => refuse!(
            "This card has a pending approval ({}), which waits for {}. To start over, use \
             `approval_cancel` first.",
            live.id,
            approval::awaited(area, live.id).await?
        ),
        Some(live) => refuse!("This card is approved as it stands ({}). Use `card_move`.", live.id),
        None => {}
    }
    let workflow = area.get(card.workflow).await?;
    let Route { needed, mut skipped } = route(area, &card, &workflow).await?;
    let asked = input.tiers.into_iter().flatten().map(|tier| tier.approver_ids).collect();
    let tiers = tiers::settle(area, asked, &needed).await?;
    let everyone = tiers.concat();
    confirm_dropped_approvers(area, &card, &everyone).await?;
    if everyone.contains(&area.caller().id()) {
        area.forewarn_and_advise(
            "You are one of the approvers, and your request does not count as your approval.",
            "When it is your turn, use `approval_decide` on the person's word.",
        );
    }
    // The caller may have asked for a tier that the card does not need.
    skipped.retain(|tier| !tier.approver_ids.iter().all(|id| everyone.contains(id)));

    let terms = other_terms(&*area.unrestricted().get(card.id).await?);
    let terms = terms.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    let terms: BTreeMap<_, _> = terms.collect();
    let new = NewApproval { card: card.id, versions: Json(covered(area, card.id).await?) }
        .with(Approval::NOTE, input.note.filter(|note| !note.trim().is_empty()))
        .with(Approval::VALUE, card.value)
        .with(Approval::CURRENCY, card.currency.clone())
        .with(Approval::CUSTOM, card.custom.clone())
        .with(Approval::COUNTERPARTY_NAME, card.counterparty_name.clone())
        .with(Approval::SKIPPED_TIERS, (!skipped.is_empty()).then_some(Json(skipped)))
        .with(Approval::TERMS, (!terms.is_empty()).then_some(Json(terms)));
    let approval = area.create(new).await?;
    for (tier, approvers) in (1..).zip(tiers) {
        for approver_id in approvers {
            let step = NewApprovalStep { approval: approval.id, tier, approver_id };
            let step = area.create(step).await?;
            ask(area, host::Request { id: step.id, card: card.id, user: approver_id }).await?;
        }
    }
    progress::advance(area, &approval).await?;
    with_steps(area, approval.id).await
}

/// Replacing an approver takes a yes, so ending an approval and asking anew must not do it unasked.
async fn confirm_dropped_approvers(
    area: &mut Area<Write>,
    card: &Record<Card>,
    approvers: &[UserId],
) -> Result<()> {
    let last = approval::newest(area, Approval::CARD.equals(card.id)).await?;
    // What has been signed is settled, and an amendment starts afresh.
    let Some(last) = last.filter(|last| last.signed_at.is_none()) else { return Ok(()) };
    let steps = approval::steps(area, last.id).await?;
    let (handed_on, held): (Vec<_>, Vec<_>) =
        steps.iter().partition(|step| step.status == StepStatus::Reassigned);
    for step in held {
        let is_successor = step.created_at > last.created_at;
        let is_handed_back = is_successor
            && handed_on
                .iter()
                .any(|it| it.tier == step.tier && approvers.contains(&it.approver_id));
        if is_handed_back || approvers.contains(&step.approver_id) {
            continue;
        }
        let name = approval::name(area, step.approver_id).await?;
        area.require_consent(format!(
            "{name:?} was asked to approve {:?} last time, and is now left out.",
            card.title
        ));
    }
    Ok(())
}

async fn covered(area: &mut Area<Write>, card: Id<Card>) -> Result<Vec<Covered>> {
    let documents =
        area.unrestricted().query(Document::CARD.equals(card)).page(MAX_DOCUMENTS).await?;
    if documents.has_more {
        refuse!(
            Limit,
            "An approval covers at most {MAX_DOCUMENTS} documents. Take some off the card."
        );
    }
    let mut covered = Vec::new();
    for document in documents.items {
        let version = version_of(area, &document, None).await?;
        let warnings = version_warnings(area, &version).await?;
        if version.format == Format::Docx && !document.attachment && !reader(area)?.converts() {
            area.forewarn(format!(
                "{:?} is a Word file, which cannot be sent for signature since this server has no \
                 LibreOffice. A PDF of it needs an approval of its own, so add that first.",
                document.title
            ));
        }
        covered.push(Covered {
            document_id: document.id,
            title: document.title.clone(),
            version_id: version.id,
            number: version.number,
            sha256: version.sha256.clone(),
            attachment: document.attachment.then_some(true),
            warnings: (!warnings.is_empty()).then_some(warnings),
        });
    }
    Ok(covered)
}

#[input]
struct Cancel {
    approval_id: Id<Approval>,
    /// Emailed to the approvers whose turn it is.
    #[garde(length(chars, max = 2000))]
    reason: Option<String>,
}

/// Withdraws a pending approval permanently; decisions made so far stop counting. Only its
/// requester or an admin may. To change one approver, use `approval_reassign` instead.
#[tool(title = "Cancel approval", role = Member, list = Approval, confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn approval_cancel(area: &mut Area<Write>, input: Cancel) -> Result<Record<Approval>> {
    let approval = approval::pending(area, input.approval_id).await?;
    if approval.requester_id != area.caller().id() && !area.caller().is(Role::Admin) {
        let requester = approval::name(area, approval.requester_id).await?;
        refuse!(
            Denied,
            "Only {requester}, who requested this approval, or an admin may cancel it."
        );
    }
    let steps = approval::steps(area, approval.id).await?;
    if steps.iter().any(|step| step.status == StepStatus::Approved) {
        let title = approval.title();
        area.require_consent(format!(
            "The decisions made so far on {title:?} are permanently discarded."
        ));
    }
    let reason = input.reason.filter(|reason| !reason.trim().is_empty());
    let reason = reason.unwrap_or_else(|| format!("{} withdrew it.", area.caller().name()));
    progress::end(area, &approval, ApprovalStatus::Cancelled, Some(reason)).await?;
    with_steps(area, approval.id).await
}
