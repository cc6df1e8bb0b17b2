//! The tools that write stages. They take all at once, since stages name each other.

use areaway_lists::prelude::*;

use crate::loosening::confirm_dropped_requirements;
use crate::plan::{Planned, inherit, settle};
use crate::stage::{NewStage, StagesSet};
use crate::workflow::NewWorkflow;
use crate::{CustomField, Stage, StageDropping, Tier, Workflow, requirement, stages};

#[input]
struct Create {
    #[garde(length(chars, min = 1, max = 200))]
    name: String,
    #[garde(length(chars, max = 2000))]
    description: Option<String>,
    /// In order. Work starts in the first.
    #[garde(length(min = 1, max = 30), dive)]
    stages: Vec<Planned>,
    /// The typed fields of its cards' `custom`. Its forms add their own.
    #[garde(dive)]
    custom_fields: Option<Vec<CustomField>>,
    /// The default and the minimum for its approvals, in order.
    #[garde(length(max = 10), dive)]
    approval_tiers: Option<Vec<Tier>>,
    /// Lets members send for signature unapproved, unless a stage requires approval.
    approval_exempt: Option<bool>,
    /// How many days before a notice date to remind. Default 90, 30 and 7; empty for never.
    #[garde(length(max = 10))]
    reminder_days: Option<Vec<i64>>,
}

/// Creates a workflow, and returns it with its stages. To enter a stage, a card must meet its
/// requirements and those of all before it, except by a jump that `next` names or into an `exit`.
/// See what exists with `list_workflow_query` first; change stages with `workflow_set_stages`.
#[tool(title = "Create workflow", role = Admin, list = Workflow,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn workflow_create(area: &mut Area<Write>, input: Create) -> Result<Record<Workflow>> {
    let new = NewWorkflow { name: input.name }
        .with(Workflow::DESCRIPTION, input.description)
        .with(Workflow::CUSTOM_FIELDS, input.custom_fields.map(Json))
        .with(Workflow::APPROVAL_TIERS, input.approval_tiers.map(Json))
        .with(Workflow::REMINDER_DAYS, input.reminder_days.map(Json))
        .with(Workflow::APPROVAL_EXEMPT, input.approval_exempt.unwrap_or(false));
    let workflow = area.create(new).await?;
    let mut plan = input.stages;
    // With no stages to inherit from, this only refuses an id.
    inherit(&mut plan, &mut Vec::new())?;
    let stages = write(area, workflow.id, plan).await?;
    Ok(workflow.with(Stage::WORKFLOW, &stages))
}

#[input]
struct SetStages {
    /// From `list_workflow_query`.
    workflow_id: Id<Workflow>,
    /// Every stage that it is to have, in order.
    #[garde(length(min = 1, max = 30), dive)]
    stages: Vec<Planned>,
    /// The name of the stage that takes the cards of dropped stages.
    #[garde(length(chars, max = 100))]
    move_cards_to: Option<String>,
}

/// Sets a workflow's stages. One with the name or id of an existing stage keeps its cards, and the
/// value of each property that you omit. One left out is dropped, which is refused while it holds
/// cards unless moveCardsTo is given. Read the present stages with `list_stage_query` first.
#[tool(title = "Set workflow's stages", role = Admin, list = Workflow,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn workflow_set_stages(
    area: &mut Area<Destroy>,
    input: SetStages,
) -> Result<Record<Workflow>> {
    let workflow = area.get(input.workflow_id).await?;
    let mut dropped = stages(area, workflow.id).await?;
    let before = dropped.clone();
    let mut plan = input.stages;
    inherit(&mut plan, &mut dropped)?;
    let stages = write(area, workflow.id, plan).await?;
    confirm_dropped_requirements(area, &workflow.name, &before, &stages);
    let successor = input.move_cards_to.filter(|name| !name.trim().is_empty());
    let successor = successor.map(|name| unguarded(&stages, &name)).transpose()?;
    for stage in dropped {
        let id = stage.id;
        area.emit(&StageDropping { stage, successor, kept: stages.clone() }).await?;
        area.delete(id).await?;
    }
    area.emit(&StagesSet { workflow: workflow.id }).await?;
    Ok(workflow.with(Stage::WORKFLOW, &stages))
}

async fn write(
    area: &mut Area<Write>,
    workflow: Id<Workflow>,
    mut plan: Vec<Planned>,
) -> Result<Vec<Record<Stage>>> {
    settle(&mut plan, &requirement::known(area).await?)?;
    let mut stages = Vec::new();
    for (position, planned) in (1..).zip(plan) {
        let name = planned.name;
        let requires = Json(planned.requires.unwrap_or_default());
        let closed = planned.closed.unwrap_or(false);
        let optional =
            Stage::NEXT.to(planned.next.map(Json)).set(Stage::EXIT, planned.exit.unwrap_or(false));
        stages.push(match planned.id {
            Some(id) => {
                let patch = optional
                    .set(Stage::NAME, name)
                    .set(Stage::POSITION, position)
                    .set(Stage::REQUIRES, requires)
                    .set(Stage::CLOSED, closed);
                area.update(id, patch).await?
            }
            None => {
                let new = NewStage { workflow, name, position, requires, closed };
                area.create(new.with_all(optional)).await?
            }
        });
    }
    Ok(stages)
}

/// Dropping a stage must not be a way round a requirement.
fn unguarded(stages: &[Record<Stage>], name: &str) -> Result<Id<Stage>> {
    let free = || stages.iter().filter(|stage| stage.requires.is_empty());
    match free().find(|stage| stage.is_named(name)) {
        Some(stage) => Ok(stage.id),
        None => refuse!(
            InvalidArguments,
            "moveCardsTo must name one of the new stages that requires nothing: {}.",
            free().map(|stage| stage.name.as_str()).collect::<Vec<_>>().join(", ")
        ),
    }
}
