//! A leaver's undecided steps, and their places in workflows, go to their successor.
//!
//! Where the successor is an approver already, the leaver's place stays. Dropping it would let one
//! person's approval count for two.

use areaway_areas::{HandOver, HandedOver};
use areaway_lists::prelude::*;
use areaway_workflows::{Tier, Workflow};

use crate::approval::ApprovalStep;
use crate::decide::{counts_already, replace_approver};
use crate::status::StepStatus;
use crate::tiers;

#[subscribe]
async fn open_steps(area: &mut Area<Write>, hand_over: &HandOver) -> Result<HandedOver> {
    let HandOver { from, to, .. } = hand_over;
    let mut handed = HandedOver::new("open approval steps");
    let open = ApprovalStep::STATUS.is_in([StepStatus::Waiting, StepStatus::Pending]);
    let theirs = open.and(ApprovalStep::APPROVER_ID.equals(from.id));
    for step in area.query(theirs).all().await? {
        let approval = area.get(step.approval).await?;
        let title = approval.title();
        if let Some(objection) = tiers::objection(area, to.id, approval.requester_id).await? {
            handed.keep(approval.id, title, objection);
            continue;
        }
        if counts_already(area, &approval, to.id).await? {
            let reason = format!("{:?} is one of its approvers already, and counts once.", to.name);
            handed.keep(approval.id, title, reason);
            continue;
        }
        if !handed.take_one() {
            break;
        }
        area.forewarn(format!("{:?} decides on {title:?} in place of {:?}.", to.name, from.name));
        replace_approver(area, &approval, &step, to.id).await?;
    }
    Ok(handed)
}

#[subscribe]
async fn places_in_tiers(area: &mut Area<Write>, hand_over: &HandOver) -> Result<HandedOver> {
    let HandOver { from, to, .. } = hand_over;
    let mut handed = HandedOver::new("places in workflows");
    for workflow in area.query(!Workflow::APPROVAL_TIERS.is_absent()).all().await? {
        if !names(workflow.tiers(), from.id) {
            continue;
        }
        if names(workflow.tiers(), to.id) {
            let reason = format!("{:?} is in its approvalTiers already, and counts once.", to.name);
            handed.keep(workflow.id, &workflow.name, reason);
            continue;
        }
        if !handed.take_one() {
            break;
        }
        let mut tiers = workflow.tiers().to_vec();
        for approver in tiers.iter_mut().flat_map(|tier| &mut tier.approver_ids) {
            if *approver == from.id {
                *approver = to.id;
            }
        }
        area.forewarn(format!("{:?} now needs the approval of {:?}.", workflow.name, to.name));
        // Unrestricted, so that another leaver in the same tiers does not stop it.
        area.unrestricted().update(workflow.id, Workflow::APPROVAL_TIERS.to(Json(tiers))).await?;
    }
    Ok(handed)
}

fn names(tiers: &[Tier], user: UserId) -> bool {
    tiers.iter().any(|tier| tier.approver_ids.contains(&user))
}
