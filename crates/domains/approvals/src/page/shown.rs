//! An approval and its steps, as their query tools give them to the signed-in person.

use std::collections::BTreeMap;

use areaway_cards::Card;
use areaway_cards::host::readable_terms;
use areaway_lists::prelude::*;
use areaway_web::{Badge, Refused, Row, Rows, StaffArea, Time, fingerprint};
use serde::Deserialize;
use serde_json::json;

use crate::approval::{Approval, Covered};
use crate::skipped::SkippedTier;
use crate::status::{ApprovalStatus, StepStatus};

/// Ten tiers of twenty, with room for those that were handed on.
const MAX_STEPS: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ShownApproval {
    pub id: Id<Approval>,
    pub card_id: Id<Card>,
    card_title: Option<String>,
    pub status: ApprovalStatus,
    pub requester_id: UserId,
    requester_name: Option<String>,
    pub note: Option<String>,
    pub value: Option<Decimal>,
    pub currency: Option<String>,
    counterparty_name: Option<String>,
    terms: Option<BTreeMap<String, String>>,
    pub versions: Vec<Covered>,
    skipped_tiers: Option<Vec<SkippedTier>>,
    pub reason: Option<String>,
    pub created_at: Time,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ShownStep {
    tier: i64,
    pub approver_id: UserId,
    approver_name: Option<String>,
    pub status: StepStatus,
    stand_in_id: Option<UserId>,
    stand_in_name: Option<String>,
    pub decided_at: Option<Time>,
    pub decided_by_id: Option<UserId>,
    decided_by_name: Option<String>,
    comment: Option<String>,
}

/// One term, and what it was when the card was last approved if that differs.
pub(super) struct Term {
    pub label: String,
    pub value: String,
    pub earlier: Option<String>,
}

/// Where an approval stands, for one person.
pub(super) struct Standing {
    pub approval: ShownApproval,
    pub steps: Vec<ShownStep>,
    me: UserId,
}

impl Standing {
    pub(super) async fn load(area: &StaffArea, id: Id<Approval>) -> Result<Self, Refused> {
        let approval = area.get("list_approval_query", id).await?;
        let own = json!({ "where": { "approvalId": id }, "orderBy": { "tier": "asc" } });
        let steps = area.query("list_approvalStep_query", own, MAX_STEPS).await?.items;
        Ok(Self { approval, steps, me: area.staff().id() })
    }

    pub(super) fn step_of(&self, user: UserId) -> Option<&ShownStep> {
        let mut steps = self.steps.iter();
        steps.find(|step| step.approver_id == user && step.status != StepStatus::Reassigned)
    }

    /// Their own, or else the one in which they stand in.
    pub(super) fn own_step(&self) -> Option<&ShownStep> {
        let me = Some(self.me);
        let covered = self.steps.iter().find(|it| it.stand_in_id == me || it.decided_by_id == me);
        self.step_of(self.me).or(covered)
    }

    /// The name of the approver for whom they stand in.
    pub(super) fn standing_in_for(&self) -> Option<&str> {
        self.own_step().filter(|step| step.approver_id != self.me).map(ShownStep::approver)
    }

    /// The name of the stand-in who decided for them.
    pub(super) fn decided_for_me_by(&self) -> Option<&str> {
        self.step_of(self.me)?.decided_by_name.as_deref()
    }

    pub(super) fn is_my_turn(&self) -> bool {
        self.own_step().is_some_and(|step| step.status == StepStatus::Pending)
    }

    /// The names of those whose turn it is.
    pub(super) fn awaited(&self) -> String {
        let pending = self.steps.iter().filter(|step| step.status == StepStatus::Pending);
        pending.map(ShownStep::approver).collect::<Vec<_>>().join(" and ")
    }

    /// Stands for what is being decided. Others' decisions are no part of it.
    pub(super) fn fingerprint(&self) -> String {
        let approval = &self.approval;
        let terms = approval.readable_terms();
        let files: Vec<_> = approval.versions.iter().map(|covered| &covered.sha256).collect();
        let role = self.standing_in_for();
        fingerprint(&(approval.id, approval.title(), &approval.note, terms, files, role))
    }

    pub(super) fn rows(&self) -> Rows {
        let has_tiers = self.steps.iter().any(|step| step.tier > 1);
        let row = |step: &ShownStep| {
            Row::new(step.approver())
                .detail(has_tiers.then(|| format!("Tier {}", step.tier)))
                .detail(step.stand_in_name.as_ref().map(|name| format!("Stand-in: {name}")))
                .detail(
                    step.decided_by_name
                        .as_ref()
                        .map(|name| format!("Decided by {name} as stand-in")),
                )
                .time(step.decided_at)
                .badge(step.badge())
                .quote(step.comment.clone())
        };
        let skipped = self.approval.skipped_tiers.iter().flatten().map(|tier| {
            Row::new(tier.approvers()).badge(Badge::plain("Not asked")).text(tier.reason.clone())
        });
        self.steps.iter().map(row).chain(skipped).collect()
    }
}

impl ShownApproval {
    pub(super) fn title(&self) -> &str {
        self.card_title.as_deref().unwrap_or_default()
    }

    pub(super) fn requester(&self) -> &str {
        self.requester_name.as_deref().unwrap_or_default()
    }

    pub(super) fn badge(&self) -> Badge {
        match self.status {
            ApprovalStatus::Pending => Badge::open("Pending"),
            ApprovalStatus::Approved => Badge::good("Approved"),
            ApprovalStatus::Rejected => Badge::bad("Rejected"),
            ApprovalStatus::Cancelled => Badge::plain("Cancelled"),
            ApprovalStatus::Superseded => Badge::plain("Superseded"),
        }
    }

    /// The card's newest approval before this one that was granted, although a change has since
    /// superseded it. Only a granted one has no step that was skipped or rejected.
    pub(super) async fn last_approved(&self, area: &StaffArea) -> Result<Option<Self>, Refused> {
        let granted = json!({
            "where": {
                "cardId": self.card_id,
                "createdAt": { "lt": self.created_at.0 },
                "steps": { "every": { "status": { "in": ["approved", "reassigned"] } } },
            },
            "orderBy": { "createdAt": "desc" },
        });
        Ok(area.query("list_approval_query", granted, 1).await?.items.pop())
    }

    pub(super) fn terms_since(&self, last_approved: Option<&Self>) -> Vec<Term> {
        const NOT_SET: &str = "Not set";
        let mut terms = self.readable_terms();
        let before = last_approved.unwrap_or(self).readable_terms();
        for (label, _) in &before {
            if terms.iter().all(|(own, _)| own != label) {
                terms.push((label.clone(), NOT_SET.into()));
            }
        }
        let term = |(label, value): (String, String)| {
            let earlier = before.iter().find(|(other, _)| *other == label);
            let earlier = earlier.map_or(NOT_SET, |(_, value)| value);
            Term { earlier: (earlier != value).then(|| earlier.into()), label, value }
        };
        terms.into_iter().map(term).collect()
    }

    fn readable_terms(&self) -> Vec<(String, String)> {
        readable_terms(
            self.value,
            self.currency.as_deref(),
            self.counterparty_name.as_deref(),
            self.terms.clone().unwrap_or_default(),
        )
    }
}

impl ShownStep {
    pub(super) fn approver(&self) -> &str {
        self.approver_name.as_deref().unwrap_or_default()
    }

    fn badge(&self) -> Badge {
        match self.status {
            StepStatus::Waiting => Badge::plain("Later"),
            StepStatus::Pending => Badge::open("To decide"),
            StepStatus::Approved => Badge::good("Approved"),
            StepStatus::Rejected => Badge::bad("Rejected"),
            StepStatus::Reassigned => Badge::plain("Reassigned"),
            StepStatus::Skipped => Badge::plain("Did not decide"),
        }
    }
}
