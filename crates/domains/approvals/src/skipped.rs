//! The tiers that a card did not need when its approval was requested.
//!
//! The approval keeps their conditions, and each change to the card or its counterparty is judged
//! by them again. One that makes such a tier necessary counts as a change of terms. So nobody gets
//! round a tier by changing a field for the request and changing it back afterwards.

use areaway_cards::Card;
use areaway_cards::host::require_open_terms;
use areaway_contacts::Contact;
use areaway_lists::prelude::*;
use areaway_workflows::Workflow;
use areaway_workflows::host::{Condition, in_words};

use crate::approval::{Approval, is_live, live, name, newest};
use crate::condition::{Fit, judge, reads_counterparty};
use crate::progress;
use crate::status::ApprovalStatus;
use crate::tiers::Needed;

/// A tier of the workflow whose condition the card did not meet.
#[output]
#[derive(Clone, serde::Deserialize)]
pub(crate) struct SkippedTier {
    pub approver_ids: Vec<UserId>,
    pub approver_names: Vec<String>,
    pub when: Condition,
    pub reason: String,
    /// True if the card came to meet the condition later.
    pub needed_later: Option<bool>,
}

impl SkippedTier {
    pub(crate) fn approvers(&self) -> String {
        self.approver_names.join(" and ")
    }
}

/// A workflow's tiers, sorted by whether one card needs them.
#[derive(Default)]
pub(crate) struct Route {
    pub needed: Vec<Needed>,
    pub skipped: Vec<SkippedTier>,
}

pub(crate) async fn route(
    area: &mut Area<Write>,
    card: &Record<Card>,
    workflow: &Workflow,
) -> Result<Route> {
    let mut route = Route::default();
    for (index, tier) in workflow.tiers().iter().enumerate() {
        let number = index + 1;
        let approver_ids = tier.approver_ids.clone();
        let Some(condition) = &tier.when else {
            route.needed.push(Needed { number, approver_ids });
            continue;
        };
        let fit = judge(area, card, condition).await?;
        let words = in_words(condition);
        match fit {
            Fit::InDoubt => area.forewarn(format!(
                "The workflow's tier {number} is needed, since an empty field, another currency or \
                 the card's wording leaves open whether {words}."
            )),
            Fit::Unreadable => area.forewarn(format!(
                "The workflow's tier {number} is needed, since its condition can no longer be \
                 read: {words}."
            )),
            Fit::Meets | Fit::Fails => {}
        }
        if fit != Fit::Fails {
            route.needed.push(Needed { number, approver_ids });
            continue;
        }
        let mut approver_names = Vec::new();
        for &approver in &approver_ids {
            approver_names.push(name(area, approver).await?);
        }
        route.skipped.push(SkippedTier {
            approver_ids,
            approver_names,
            when: condition.clone(),
            reason: format!("Needed only if {words}."),
            needed_later: None,
        });
    }
    Ok(route)
}

#[subscribe]
async fn cards_changed(area: &mut Area<Write>, cards: &ChangedAll<Card>) -> Result<()> {
    let changed = cards.changes.iter().filter(|card| card.before.is_some());
    let ids: Vec<_> = changed.map(|card| card.after.id).collect();
    if ids.is_empty() {
        return Ok(());
    }
    for approval in with_skipped_tiers(area, Approval::CARD.is_in(ids)).await? {
        judge_again(area, &approval).await?;
    }
    Ok(())
}

#[subscribe]
async fn contacts_changed(area: &mut Area<Write>, contacts: &ChangedAll<Contact>) -> Result<()> {
    let changed = contacts.changes.iter().filter(|contact| contact.before.is_some());
    let ids: Vec<_> = changed.map(|contact| contact.after.id).collect();
    if ids.is_empty() {
        return Ok(());
    }
    let theirs = Approval::CARD.matches(Card::COUNTERPARTY.is_in(ids));
    for approval in with_skipped_tiers(area, theirs).await? {
        if approval.skipped().iter().any(|tier| reads_counterparty(&tier.when)) {
            judge_again(area, &approval).await?;
        }
    }
    Ok(())
}

fn was_granted() -> Filter<Approval> {
    !Approval::GRANTED_AT.is_absent()
}

/// One that is no longer live still matters if a document was sent or signed under it.
async fn with_skipped_tiers(
    area: &mut Area<Read>,
    which: Filter<Approval>,
) -> Result<Vec<Record<Approval>>> {
    let matters = is_live().or(was_granted());
    let filter = Filter::all([which, !Approval::SKIPPED_TIERS.is_absent(), matters]);
    area.unrestricted().query(filter).all().await
}

async fn judge_again(area: &mut Area<Write>, approval: &Record<Approval>) -> Result<()> {
    let card = area.unrestricted().get(approval.card).await?;
    let mut tiers = approval.skipped().to_vec();
    let mut missing = Vec::new();
    for tier in &mut tiers {
        // A condition becomes unreadable only after an admin has taken it off the workflow.
        if tier.needed_later.is_none()
            && matches!(judge(area, &card, &tier.when).await?, Fit::Meets | Fit::InDoubt)
        {
            tier.needed_later = Some(true);
            missing.push(tier.approvers());
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    let is_standing = live(area, card.id).await?.is_some_and(|it| it.id == approval.id);
    let last_granted = newest(area, Approval::CARD.equals(card.id).and(was_granted())).await?;
    if !is_standing && last_granted.is_none_or(|it| it.id != approval.id) {
        return Ok(());
    }
    // The refusals and the mails below would tell of a confidential card.
    if !card.is_visible() {
        refuse!(
            RoleTooLow,
            "This would change records that you may not see, so only an admin can do it. Ask an \
             admin of the area."
        );
    }
    require_open_terms(area, card.id, "fields that decide who approves it").await?;
    area.unrestricted().update(approval.id, Approval::SKIPPED_TIERS.to(Json(tiers))).await?;
    if is_standing {
        let reason = format!("The card now needs the approval of {}.", missing.join(" and "));
        progress::end(area, approval, ApprovalStatus::Superseded, Some(reason)).await?;
    }
    Ok(())
}
