//! What waits for an approver: in their inbox, and when they leave.

use std::collections::{HashMap, HashSet};

use areaway_areas::{InboxItem, InboxWanted, OpenWork, WorkWanted};
use areaway_cards::{Card, inbox_item};
use areaway_lists::prelude::*;
use areaway_workflows::Workflow;

use crate::approval::{Approval, ApprovalStep, name, path};
use crate::status::StepStatus;

#[subscribe]
async fn my_turn(area: &mut Area<Read>, wanted: &InboxWanted) -> Result<Vec<InboxItem>> {
    let me = area.caller().id();
    let mut steps = Vec::new();
    // One query for each, so that each has its index.
    for mine in [ApprovalStep::APPROVER_ID.equals(me), ApprovalStep::STAND_IN_ID.equals(me)] {
        let pending = area.query(mine.and(ApprovalStep::STATUS.equals(StepStatus::Pending)));
        let oldest = pending.order_by(ApprovalStep::ASKED_AT.asc()).take(wanted.limit);
        steps.extend(oldest.all().await?);
    }
    let approvers: HashSet<_> = steps.iter().map(|step| step.approver_id).collect();
    let mut absent = HashMap::new();
    for approver in approvers {
        if approver != me {
            absent.insert(approver, name(area, approver).await?);
        }
    }
    let ids = steps.iter().map(|step| step.approval);
    let approvals = area.query(Approval::ID.is_in(ids)).all().await?;
    let ids = approvals.iter().map(|approval| approval.card);
    let cards = area.query(Card::ID.is_in(ids)).all().await?;
    let item = |step: &Record<ApprovalStep>| {
        let approval = approvals.iter().find(|approval| approval.id == step.approval)?;
        let card = cards.iter().find(|card| card.id == approval.card)?;
        let mut item = inbox_item(card, "approval", approval.id, step.asked_at?, "approval_decide");
        item.standing_in_for = absent.get(&step.approver_id).cloned();
        Some(item.with_page(path(area.id(), approval.id)))
    };
    Ok(steps.iter().filter_map(item).collect())
}

#[subscribe]
async fn steps_left(area: &mut Area<Read>, wanted: &WorkWanted) -> Result<OpenWork> {
    let open = ApprovalStep::STATUS.is_in([StepStatus::Waiting, StepStatus::Pending]);
    let theirs =
        ApprovalStep::APPROVAL.any(open.and(ApprovalStep::APPROVER_ID.equals(wanted.user)));
    let approvals = area.query(theirs.clone()).take(WorkWanted::NAMED).all().await?;
    Ok(OpenWork {
        kind: "open approval steps",
        count: area.query(theirs).count().await?,
        titles: approvals.iter().map(|approval| approval.title().into()).collect(),
        advice: "Hand them on with `approval_reassign`.",
    })
}

#[subscribe]
async fn tiers_left(area: &mut Area<Read>, wanted: &WorkWanted) -> Result<OpenWork> {
    let mut workflows = area.query(!Workflow::APPROVAL_TIERS.is_absent()).all().await?;
    workflows.retain(|it| it.tiers().iter().any(|tier| tier.approver_ids.contains(&wanted.user)));
    let named = workflows.iter().take(WorkWanted::NAMED as usize);
    Ok(OpenWork {
        kind: "places among workflows' approvers",
        count: workflows.len().try_into()?,
        titles: named.map(|workflow| workflow.name.clone()).collect(),
        advice: "Name someone else with `list_workflow_update`.",
    })
}
