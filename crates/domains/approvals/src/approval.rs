use std::collections::BTreeMap;
use std::fmt::Display;

use areaway_cards::Card;
use areaway_cards::host::{Outcome, conclude, release};
use areaway_documents::{Document, DocumentVersion};
use areaway_lists::prelude::*;

use crate::skipped::SkippedTier;
use crate::status::{ApprovalStatus, StepStatus};

/// An approval is one request to approve a card, with what was put before the approvers.
#[derive(List)]
#[list(managed, query = Role::Viewer, visible_with = card)]
#[list(query_note = "`steps` shows who decided what. Start one with `approval_request`.")]
pub(crate) struct Approval {
    #[relation(inverse = "approvals", on_delete = cascade)]
    pub card: Ref<Card>,
    #[field(via = "card.title")]
    pub card_title: Option<String>,
    #[field(index, default = ApprovalStatus::Pending)]
    pub status: ApprovalStatus,
    #[field(author)]
    pub requester_id: UserId,
    /// The requester's words to the approvers.
    #[field(unfiltered)]
    pub note: Option<String>,
    /// The card's value at the time.
    pub value: Option<Decimal>,
    #[field(unfiltered)]
    pub currency: Option<String>,
    /// The name of the card's counterparty at the time.
    #[field(unfiltered)]
    pub counterparty_name: Option<String>,
    /// The card's other terms at the time.
    pub terms: Option<Json<BTreeMap<String, String>>>,
    /// The document versions that it covers.
    pub versions: Json<Vec<Covered>>,
    /// The workflow's tiers that the card did not need, and why.
    pub skipped_tiers: Option<Json<Vec<SkippedTier>>>,
    /// When it came to its present status.
    pub ended_at: Option<Timestamp>,
    /// It keeps this when it is superseded.
    #[field(read = nobody)]
    pub granted_at: Option<Timestamp>,
    /// When what it covers was signed. Nothing supersedes it then.
    #[field(unfiltered)]
    pub signed_at: Option<Timestamp>,
    /// Why it was superseded or cancelled.
    #[field(unfiltered)]
    pub reason: Option<String>,
}

fn nobody(_: &Caller) -> bool {
    false
}

impl Approval {
    pub(crate) fn title(&self) -> &str {
        self.card_title.as_deref().unwrap_or_default()
    }

    pub(crate) fn skipped(&self) -> &[SkippedTier] {
        self.skipped_tiers.as_ref().map_or(&[], |tiers| tiers)
    }

    /// The versions that it covers, without attachments.
    pub(crate) fn to_be_signed(&self) -> impl Iterator<Item = &Covered> {
        self.versions.iter().filter(|covered| covered.attachment != Some(true))
    }
}

/// The path of an approval's page.
pub(crate) fn path(area: impl Display, approval: Id<Approval>) -> String {
    format!("/areas/{area}/approvals/{approval}")
}

/// A copy and no relation, so that the record outlives the document.
#[output]
#[derive(serde::Deserialize)]
pub(crate) struct Covered {
    pub document_id: Id<Document>,
    pub title: String,
    pub version_id: Id<DocumentVersion>,
    pub number: i64,
    pub sha256: String,
    pub attachment: Option<bool>,
    /// What reading it missed or left out.
    pub warnings: Option<Vec<String>>,
}

/// An approval step is one approver's part. It is `waiting` before their turn, `pending` in it.
#[derive(List)]
#[list(managed, query = Role::Viewer, visible_with = approval)]
#[list(query_note = "Filter by approverId and status to find someone's open work.")]
pub(crate) struct ApprovalStep {
    #[relation(inverse = "steps", on_delete = cascade)]
    pub approval: Ref<Approval>,
    /// From 1.
    pub tier: i64,
    #[field(index)]
    pub approver_id: UserId,
    #[field(default = StepStatus::Waiting)]
    pub status: StepStatus,
    /// When their turn began.
    pub asked_at: Option<Timestamp>,
    /// Who may decide for the approver now.
    #[field(index)]
    pub stand_in_id: Option<UserId>,
    pub decided_at: Option<Timestamp>,
    /// The stand-in who decided, if the approver did not.
    pub decided_by_id: Option<UserId>,
    #[field(unfiltered)]
    pub comment: Option<String>,
}

impl ApprovalStep {
    /// Whether this step is the person's one vote: it is their own, or they decided it for another.
    pub(crate) fn counts(&self, user: UserId) -> bool {
        let is_own = self.approver_id == user && self.status != StepStatus::Reassigned;
        is_own || self.decided_by_id == Some(user)
    }
}

/// Ends a step, which then has no stand-in any more.
pub(crate) fn ending_as(status: StepStatus) -> Patch<ApprovalStep> {
    ApprovalStep::STATUS.to(status).set(ApprovalStep::STAND_IN_ID, None)
}

/// An approver's sight of a confidential card ends with their step, unless they decided.
#[subscribe]
async fn step_ended(area: &mut Area<Write>, step: &Changed<ApprovalStep>) -> Result<()> {
    // So does that of a stand-in, which also ends with their period.
    if let Some(former) = step.before.as_ref().and_then(|before| before.stand_in_id)
        && step.after.stand_in_id != Some(former)
        && step.after.decided_by_id != Some(former)
    {
        release(area, step.after.id, former).await?;
    }
    let outcome = match step.after.status {
        StepStatus::Waiting | StepStatus::Pending => return Ok(()),
        StepStatus::Approved | StepStatus::Rejected => Outcome::Decided,
        StepStatus::Reassigned | StepStatus::Skipped => Outcome::Withdrawn,
    };
    conclude(area, step.after.id, outcome).await
}

/// Pending or granted, and not yet history. A card has at most one such.
pub(crate) fn is_live() -> Filter<Approval> {
    let open = [ApprovalStatus::Pending, ApprovalStatus::Approved];
    Approval::STATUS.is_in(open).and(Approval::SIGNED_AT.is_absent())
}

pub(crate) async fn newest(
    area: &mut Area<Read>,
    filter: Filter<Approval>,
) -> Result<Option<Record<Approval>>> {
    area.unrestricted().query(filter).order_by(Approval::ID.desc()).first().await
}

pub(crate) async fn live(
    area: &mut Area<Read>,
    card: Id<Card>,
) -> Result<Option<Record<Approval>>> {
    area.unrestricted().query(Approval::CARD.equals(card).and(is_live())).first().await
}

pub(crate) async fn steps(
    area: &mut Area<Read>,
    approval: Id<Approval>,
) -> Result<Vec<Record<ApprovalStep>>> {
    let own = ApprovalStep::APPROVAL.equals(approval);
    area.unrestricted().query(own).order_by(ApprovalStep::TIER.asc()).all().await
}

/// An approval as the tools return it. The call may have ended the caller's own sight of it.
pub(crate) async fn with_steps(
    area: &mut Area<Read>,
    id: Id<Approval>,
) -> Result<Record<Approval>> {
    let approval = area.unrestricted().get(id).await?;
    Ok(approval.with(ApprovalStep::APPROVAL, &steps(area, id).await?))
}

/// An approval that the caller sees and that can still be acted on.
pub(crate) async fn pending(area: &mut Area<Read>, id: Id<Approval>) -> Result<Record<Approval>> {
    let approval = area.get(id).await?;
    match (approval.status, &approval.reason) {
        (ApprovalStatus::Pending, _) => Ok(approval),
        (ApprovalStatus::Superseded, Some(reason)) => {
            refuse!("This approval is superseded. {reason} Ask anew with `approval_request`.")
        }
        (status, _) => refuse!("This approval is {status} already, which is final."),
    }
}

pub(crate) async fn name(area: &mut Area<Read>, user: UserId) -> Result<String> {
    Ok(area.person(user).await?.map(|person| person.name).unwrap_or_default())
}

/// The names of those whose turn it is.
pub(crate) async fn awaited(area: &mut Area<Read>, id: Id<Approval>) -> Result<String> {
    let mut names = Vec::new();
    for step in steps(area, id).await?.iter().filter(|step| step.status == StepStatus::Pending) {
        let approver = name(area, step.approver_id).await?;
        names.push(match step.stand_in_id {
            Some(stand_in) => format!("{approver} (or {} for them)", name(area, stand_in).await?),
            None => approver,
        });
    }
    Ok(names.join(" and "))
}
