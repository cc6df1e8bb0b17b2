//! The approvers' tools.

use areaway_cards::host::{Request, ask};
use areaway_cards::may_see;
use areaway_lists::prelude::*;

use crate::approval::{self, Approval, ApprovalStep, NewApprovalStep, ending_as, name, with_steps};
use crate::status::StepStatus;
use crate::{progress, stand_in, tiers};

#[choice]
enum Decision {
    Approve,
    Reject,
}

#[input]
struct Decide {
    /// The id of an approval in `area_inbox`.
    approval_id: Id<Approval>,
    /// What the person has decided.
    decision: Decision,
    /// Required to reject.
    #[garde(length(chars, max = 2000))]
    comment: Option<String>,
}

/// Records your decision on an approval, when it is your turn or you stand in. It cannot be taken
/// back, so call it only when the user has told you their decision. One rejection ends the
/// approval; the last approval grants it. It does not move the card: use `card_move`.
#[tool(title = "Approve or reject", role = Member, list = Approval, scopes = ["approvals:decide"],
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn approval_decide(area: &mut Area<Write>, input: Decide) -> Result<Record<Approval>> {
    let approval = approval::pending(area, input.approval_id).await?;
    let me = area.caller().id();
    let step = match step_of(area, &approval, me).await? {
        None => stand_in::covered_step(area, &approval, me).await?,
        own => own,
    };
    let Some(step) = step else {
        refuse!(
            Denied,
            "You are not an approver here, nor a stand-in who may decide this. \
             It waits for {}; an admin can hand that on with `approval_reassign`.",
            approval::awaited(area, approval.id).await?
        );
    };
    if let Some(decider) = step.decided_by_id.filter(|decider| *decider != me) {
        let decider = name(area, decider).await?;
        refuse!("{decider} has {} this for you already, which cannot be taken back.", step.status);
    }
    match step.status {
        StepStatus::Pending => {}
        StepStatus::Waiting => refuse!(
            "It is not your turn yet: this waits for {}. You get an email when it is.",
            approval::awaited(area, approval.id).await?
        ),
        status => refuse!("You have {status} this already, which cannot be taken back."),
    }
    let is_own_step = step.approver_id == me;
    // A requester has a step only if the workflow names them, and then never the only one.
    let is_named_requester = is_own_step && me == approval.requester_id;
    // They may have become the owner of the service user that asked.
    if !is_named_requester
        && let Some(objection) = tiers::objection(area, me, approval.requester_id).await?
    {
        refuse!(Denied, "{objection} Hand the step on with `approval_reassign`.");
    }
    let comment = input.comment.filter(|comment| !comment.trim().is_empty());
    let status = match (input.decision, &comment) {
        (Decision::Approve, _) => StepStatus::Approved,
        (Decision::Reject, Some(_)) => StepStatus::Rejected,
        (Decision::Reject, None) => {
            refuse!(InvalidArguments, "A rejection needs a `comment` that says why.")
        }
    };
    area.forewarn(format!(
        "You {} {:?}. This is final. {}",
        input.decision,
        approval.title(),
        progress::terms(&approval)
    ));
    let decided = ending_as(status)
        .set(ApprovalStep::DECIDED_AT, area.now())
        .set(ApprovalStep::DECIDED_BY_ID, (!is_own_step).then_some(me))
        .set(ApprovalStep::COMMENT, comment);
    let step = area.update(step.id, decided).await?;
    if !is_own_step {
        progress::tell_absent_approver(area, &approval, &step).await?;
    }
    progress::advance(area, &approval).await?;
    with_steps(area, approval.id).await
}

#[input]
struct Reassign {
    approval_id: Id<Approval>,
    /// The approver to replace. Default: you.
    from_user_id: Option<UserId>,
    /// Who takes their place, from `list_member_query`.
    to_user_id: UserId,
}

/// Hands one approver's undecided step to another member, in the same tier; the old step is kept in
/// the history. Only an admin may, or that approver unless the card is confidential. For someone
/// who is away, use `approval_set_stand_in`.
#[tool(title = "Reassign approval", role = Member, list = Approval, confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn approval_reassign(area: &mut Area<Write>, input: Reassign) -> Result<Record<Approval>> {
    let approval = approval::pending(area, input.approval_id).await?;
    let from = input.from_user_id.unwrap_or(area.caller().id());
    let to = input.to_user_id;
    if from != area.caller().id() && !area.caller().is(Role::Admin) {
        refuse!(Denied, "Only that approver or an admin may hand a step on.");
    }
    let Some(step) = step_of(area, &approval, from).await?.filter(|it| it.status.is_open()) else {
        refuse!(
            InvalidArguments,
            "Give as fromUserId an approver of this approval who has not decided yet. \
             `list_approvalStep_query` shows them."
        );
    };
    if let Some(objection) = tiers::objection(area, to, approval.requester_id).await? {
        refuse!("{objection} Name someone else.");
    }
    let successor = name(area, to).await?;
    // An approver who left and came back has their step, but no longer sees a confidential card.
    let is_asked_again = from == to && !may_see(area, approval.card, to).await?;
    if !is_asked_again && counts_already(area, &approval, to).await? {
        refuse!("{successor} is an approver here already, and counts once. Name someone else.");
    }
    if from != to {
        let replaced = name(area, from).await?;
        let title = approval.title();
        area.require_consent(format!(
            "{successor:?} decides on {title:?} in place of {replaced:?}."
        ));
    }
    replace_approver(area, &approval, &step, to).await?;
    with_steps(area, approval.id).await
}

/// Ends an undecided step, and gives its place to someone who has been found fit for it.
pub(crate) async fn replace_approver(
    area: &mut Area<Write>,
    approval: &Record<Approval>,
    step: &Record<ApprovalStep>,
    to: UserId,
) -> Result<()> {
    let successor = name(area, to).await?;
    let comment = format!("{} handed this to {successor}.", area.caller().name());
    let handed = ending_as(StepStatus::Reassigned).set(ApprovalStep::COMMENT, comment);
    area.update(step.id, handed).await?;
    let new = NewApprovalStep { approval: approval.id, tier: step.tier, approver_id: to };
    // With their step, the caller may just have lost sight of a confidential card.
    let new = area.unrestricted().create(new).await?;
    ask(area, Request { id: new.id, card: approval.card, user: to }).await?;
    progress::advance(area, approval).await
}

/// Whether this person has a step, or has decided one as a stand-in.
pub(crate) async fn counts_already(
    area: &mut Area<Read>,
    approval: &Record<Approval>,
    user: UserId,
) -> Result<bool> {
    Ok(approval::steps(area, approval.id).await?.iter().any(|step| step.counts(user)))
}

async fn step_of(
    area: &mut Area<Read>,
    approval: &Record<Approval>,
    user: UserId,
) -> Result<Option<Record<ApprovalStep>>> {
    let mut steps = approval::steps(area, approval.id).await?.into_iter();
    Ok(steps.find(|step| step.approver_id == user && step.status != StepStatus::Reassigned))
}
