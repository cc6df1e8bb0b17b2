//! The changes to a workflow after which work needs less. Each takes the caller's yes.

use areaway_lists::prelude::*;

use crate::condition::in_words;
use crate::{Stage, Tier, Workflow, stages};

pub(crate) async fn confirm_settings(
    area: &mut Area<Write>,
    draft: &mut Draft<Workflow>,
) -> Result<()> {
    let name = draft.get(Workflow::NAME).unwrap_or_default();
    let is_exempt = draft.get(Workflow::APPROVAL_EXEMPT) == Some(true);
    if is_exempt && draft.changes(Workflow::APPROVAL_EXEMPT) {
        area.require_consent(format!(
            "In {name:?}, members may send for signature without an approval."
        ));
    }
    let before = draft.before().map(|workflow| workflow.tiers().to_vec()).unwrap_or_default();
    let Json(after) = draft.get(Workflow::APPROVAL_TIERS).unwrap_or_default();
    confirm_dropped_approvers(area, &name, &before, &after).await
}

async fn confirm_dropped_approvers(
    area: &mut Area<Write>,
    workflow: &str,
    before: &[Tier],
    after: &[Tier],
) -> Result<()> {
    for old in before {
        for id in &old.approver_ids {
            let new = after.iter().find(|tier| tier.approver_ids.contains(id));
            // Any other condition may let some card pass that the old one held.
            if new.is_some_and(|new| new.when.is_none() || new.when == old.when) {
                continue;
            }
            let who = area.person(*id).await?.map_or_else(|| id.to_string(), |person| person.name);
            area.require_consent(match new.and_then(|new| new.when.as_ref()) {
                Some(when) => {
                    format!(
                        "{workflow:?} needs the approval of {who:?} only if {}.",
                        in_words(when)
                    )
                }
                None => format!("{workflow:?} no longer needs the approval of {who:?}."),
            });
        }
    }
    Ok(())
}

pub(crate) fn confirm_dropped_requirements(
    area: &mut Area<Write>,
    workflow: &str,
    before: &[Record<Stage>],
    after: &[Record<Stage>],
) {
    for stage in before {
        for name in stage.requires.iter() {
            let mut keeping = after.iter().filter(|other| other.has_requirement(name)).peekable();
            if keeping.peek().is_none() {
                area.require_consent(format!("No stage of {workflow:?} requires {name} any more."));
            } else if !keeping.any(|other| other.id == stage.id) {
                area.require_consent(format!("{:?} no longer requires {name}.", stage.name));
            }
        }
    }
}

/// While any workflow requires approval, members of the area send nothing without one.
#[subscribe]
async fn deleting(area: &mut Area<Write>, deleting: &Deleting<Workflow>) -> Result<()> {
    let workflow = &deleting.record;
    let stages = stages(area, workflow.id).await?;
    confirm_dropped_requirements(area, &workflow.name, &stages, &[]);
    confirm_dropped_approvers(area, &workflow.name, workflow.tiers(), &[]).await
}
