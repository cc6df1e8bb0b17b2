//! The tools that write stages. They take all at once, since stages name each other.

use areaway_lists::prelude::*;

use crate::plan::{Planned, settle};
use crate::stage::NewStage;
use crate::workflow::NewWorkflow;
use crate::{Stage, StageDropping, Tier, Workflow, requirement, stages};

#[input]
struct Create {
    #[garde(length(chars, min = 1, max = 200))]
    name: String,
    #[garde(length(chars, max = 2000))]
    description: Option<String>,
    /// In order. Work starts in the first.
    #[garde(length(min = 1, max = 30), dive)]
    stages: Vec<Planned>,
    /// The default and the minimum for its approvals, in order.
    #[garde(length(max = 10), dive)]
    approval_tiers: Option<Vec<Tier>>,
}

/// Creates a workflow, and returns it with its stages. A requirement guards only the stage that
/// lists it, so use `next` to keep work from skipping that stage. See what exists with
/// `list_workflow_query` first; change the stages later with `workflow_set_stages`.
#[tool(title = "Create workflow", role = Admin, list = Workflow,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn workflow_create(area: &mut Area<Write>, input: Create) -> Result<Record<Workflow>> {
    let new = NewWorkflow { name: input.name }
        .with(Workflow::DESCRIPTION, input.description)
        .with(Workflow::APPROVAL_TIERS, input.approval_tiers.map(Json));
    let workflow = area.create(new).await?;
    let stages = write(area, workflow.id, input.stages, &mut Vec::new()).await?;
    Ok(workflow.with(Stage::WORKFLOW, &stages))
}

#[input]
struct SetStages {
    /// From `list_workflow_query`.
    workflow_id: Id<Workflow>,
    /// Every stage that it is to have, in order, each in full.
    #[garde(length(min = 1, max = 30), dive)]
    stages: Vec<Planned>,
    /// The name of the stage that takes the cards of dropped stages.
    #[garde(length(chars, max = 100))]
    move_cards_to: Option<String>,
}

/// Replaces a workflow's stages. One with the name or id of an existing stage keeps that stage's
/// cards. One left out is dropped, which is refused while it holds cards unless moveCardsTo is
/// given. Read the present stages with `list_stage_query` first.
#[tool(title = "Set workflow's stages", role = Admin, list = Workflow,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn workflow_set_stages(
    area: &mut Area<Destroy>,
    input: SetStages,
) -> Result<Record<Workflow>> {
    let workflow = area.get(input.workflow_id).await?;
    let mut dropped = stages(area, workflow.id).await?;
    let stages = write(area, workflow.id, input.stages, &mut dropped).await?;
    let successor = input.move_cards_to.filter(|name| !name.trim().is_empty());
    let successor = successor.map(|name| unguarded(&stages, &name)).transpose()?;
    for stage in dropped {
        let id = stage.id;
        area.emit(&StageDropping { stage, successor }).await?;
        area.unrestricted().delete(id).await?;
    }
    Ok(workflow.with(Stage::WORKFLOW, &stages))
}

/// Writes the planned stages, and leaves in `old` those that the plan has no place for.
async fn write(
    area: &mut Area<Write>,
    workflow: Id<Workflow>,
    mut plan: Vec<Planned>,
    old: &mut Vec<Record<Stage>>,
) -> Result<Vec<Record<Stage>>> {
    settle(&mut plan, &requirement::known(area).await?)?;
    // Ids before names, so that a new stage can take the name of a renamed one.
    for planned in &plan {
        if planned.id.is_some() && old.extract_if(.., |it| Some(it.id) == planned.id).count() == 0 {
            refuse!(
                "The id of {:?} is no stage of this workflow, or is given twice. Leave it out for \
                 a new stage.",
                planned.name
            );
        }
    }
    let mut stages = Vec::new();
    for (position, Planned { name, next, requires, closed, id }) in (1..).zip(plan) {
        let id = id.or_else(|| old.extract_if(.., |it| it.is_named(&name)).next().map(|it| it.id));
        let (requires, closed) = (Json(requires.unwrap_or_default()), closed.unwrap_or(false));
        let next = Stage::NEXT.to(next.map(Json));
        stages.push(match id {
            Some(id) => {
                let patch = next.set(Stage::NAME, name).set(Stage::POSITION, position);
                let patch = patch.set(Stage::REQUIRES, requires).set(Stage::CLOSED, closed);
                area.unrestricted().update(id, patch).await?
            }
            None => {
                let new = NewStage { workflow, name, position, requires, closed };
                area.unrestricted().create(new.with_all(next)).await?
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
            "moveCardsTo must name one of the new stages that requires nothing: {}.",
            free().map(|stage| stage.name.as_str()).collect::<Vec<_>>().join(", ")
        ),
    }
}
