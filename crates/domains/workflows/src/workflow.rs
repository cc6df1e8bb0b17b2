use std::collections::HashSet;

use areaway_lists::prelude::*;

use crate::condition::{self, Condition};
use crate::custom_field::{self, CustomField};
use crate::loosening;

const USUAL_REMINDER_DAYS: [i64; 3] = [90, 30, 7];
const MAX_REMINDER_DAYS: i64 = 730;

/// A workflow is the stages that one kind of work, such as an NDA, goes through.
#[derive(Clone, List)]
#[list(query = Role::Viewer, create = Role::Admin, update = Role::Admin, delete = Role::Admin)]
#[list(tools = [query, update, delete], before_write = check)]
#[list(query_note = "For its stages in order use `list_stage_query`.")]
#[list(update_note = "Its stages change with `workflow_set_stages`.")]
#[list(delete_note = "You cannot delete one that has cards or forms.")]
#[non_exhaustive]
pub struct Workflow {
    /// No two workflows share one.
    #[field(unique)]
    #[garde(length(chars, min = 1, max = 200))]
    pub name: String,
    /// What it is for.
    #[field(unfiltered)]
    #[garde(length(chars, max = 2000))]
    pub description: Option<String>,
    /// All the typed fields of its cards' `custom`. Its forms add their own.
    pub custom_fields: Option<Json<Vec<CustomField>>>,
    /// The default and the minimum for its approvals, in order.
    #[garde(length(max = 10))]
    pub approval_tiers: Option<Json<Vec<Tier>>>,
    /// Lets members send for signature unapproved, unless a stage requires approval.
    #[field(default = false)]
    pub approval_exempt: bool,
    /// How many days before a notice date to remind. Default 90, 30 and 7; empty for never.
    #[garde(length(max = 10))]
    pub reminder_days: Option<Json<Vec<i64>>>,
}

impl Workflow {
    /// How many days before a notice date each reminder is due.
    pub fn days_to_remind(&self) -> &[i64] {
        match &self.reminder_days {
            Some(Json(days)) => days,
            None => &USUAL_REMINDER_DAYS,
        }
    }

    /// Its approval tiers in order, if it has any.
    pub fn tiers(&self) -> &[Tier] {
        self.approval_tiers.as_ref().map_or(&[], |tiers| tiers)
    }
}

/// People who approve in parallel.
#[input]
#[derive(Clone, Debug, serde::Serialize)]
pub struct Tier {
    /// Members' userIds.
    #[garde(length(min = 1, max = 20))]
    pub approver_ids: Vec<UserId>,
    /// A card filter, such as {"value": {"gt": 100000}, "currency": "EUR"}. Cards that fail it skip
    /// the tier; those in another currency or with no value do not.
    pub when: Option<Condition>,
    /// Filled in by the server.
    approver_names: Option<Vec<String>>,
}

async fn check(area: &mut Area<Write>, draft: &mut Draft<Workflow>) -> Result<()> {
    check_reminder_days(draft)?;
    custom_field::settle(area, draft)?;
    check_tiers(area, draft).await?;
    loosening::confirm_settings(area, draft).await
}

fn check_reminder_days(draft: &Draft<Workflow>) -> Result<()> {
    let Json(days) = draft.get(Workflow::REMINDER_DAYS).unwrap_or_default();
    if let Some(wrong) = days.into_iter().find(|days| !(0..=MAX_REMINDER_DAYS).contains(days)) {
        refuse!(
            InvalidArguments,
            "`reminderDays` cannot hold {wrong}. Give days from 0 to {MAX_REMINDER_DAYS}."
        );
    }
    Ok(())
}

async fn check_tiers(area: &mut Area<Write>, draft: &mut Draft<Workflow>) -> Result<()> {
    if !draft.changes(Workflow::APPROVAL_TIERS) || draft.is_undo() {
        return Ok(());
    }
    let Json(mut tiers) = draft.get(Workflow::APPROVAL_TIERS).unwrap_or_default();
    // Code that replaces one approver is not held up by another who has left too.
    let mut kept = Vec::<UserId>::new();
    if let Some(before) = draft.before().filter(|_| !draft.is_by_caller()) {
        kept.extend(before.tiers().iter().flat_map(|tier| &tier.approver_ids));
    }
    let stored = draft.before().map(|before| before.tiers().to_vec()).unwrap_or_default();
    let mut seen = HashSet::new();
    for (index, tier) in tiers.iter_mut().enumerate() {
        if stored.iter().all(|old| old.when != tier.when)
            && let Some(written) = tier.when.take()
        {
            tier.when = condition::checked(area, index, written).await?;
        }
        let mut names = Vec::new();
        for &id in &tier.approver_ids {
            let is_kept = kept.contains(&id);
            let person = area.person(id).await?.filter(|person| is_kept || person.role.is_some());
            let Some(person) = person else {
                refuse!(NotFound, "The approver {id} is not in this area. Give a member's userId.");
            };
            if person.is_service_user() {
                refuse!("{} cannot approve, since only people do. Name a person.", person.name);
            }
            if !is_kept && person.role < Some(Role::Member) {
                refuse!("{} is a viewer, and cannot approve. Name a member or admin.", person.name);
            }
            if !seen.insert(id) {
                refuse!(
                    InvalidArguments,
                    "{} is named twice in approvalTiers. Name each person once.",
                    person.name
                );
            }
            names.push(person.name);
        }
        tier.approver_names = Some(names);
    }
    draft.set(Workflow::APPROVAL_TIERS, (!tiers.is_empty()).then_some(Json(tiers)));
    Ok(())
}
