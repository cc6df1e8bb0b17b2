//! How a card changes its stage.

pub(crate) mod placing;

use areaway_lists::prelude::*;
use areaway_workflows::host::{to_enter, to_reach};
use areaway_workflows::{Stage, StageDropping, stages};

use crate::Card;
use crate::requirements::{Unmet, unmet};

/// Each moved card is written and audited, all within one call.
const MAX_MOVED_AT_ONCE: u32 = 500;

#[input]
struct Move {
    /// From `list_card_query`.
    card_id: Id<Card>,
    /// The stage to enter. Give this or stageName.
    stage_id: Option<Id<Stage>>,
    /// In any letter case.
    #[garde(length(chars, max = 100))]
    stage_name: Option<String>,
}

/// Moves a card to another stage of its workflow, if its present stage allows that move and the
/// card meets what the new one and those before it require. It starts nothing else.
/// `list_stage_query` shows the stages, and a refusal names those allowed.
#[tool(title = "Move card", role = Member, list = Card,
       read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn card_move(area: &mut Area<Write>, input: Move) -> Result<Record<Card>> {
    let card = area.get(input.card_id).await?;
    let stages = stages(area, card.workflow).await?;
    let from = stages.iter().find(|stage| stage.id == card.stage);
    let from = from.ok_or_else(|| Error::internal("a card is outside its workflow"))?;
    let ways = ways_on(from, &stages);
    let name = input.stage_name.filter(|name| !name.trim().is_empty());
    if input.stage_id.is_none() && name.is_none() {
        refuse!(InvalidArguments, "Give stageId or stageName. {ways}");
    }
    let Some(to) = stages.iter().find(|stage| {
        input.stage_id.is_none_or(|id| id == stage.id)
            && name.as_ref().is_none_or(|name| stage.is_named(name))
    }) else {
        refuse!(NotFound, "The card's workflow has no such stage. {ways}");
    };
    if to.id == from.id {
        return Ok(card);
    }
    if !from.leads_to(to) {
        refuse!("The card cannot move to {:?}. {ways}", to.name);
    }
    let unmet = unmet(area, &card, &to_enter(&plain(&stages), from, to)).await?;
    if !unmet.is_empty() {
        return Err(Error::refused(explain(&unmet, to)));
    }
    area.update(card.id, Card::STAGE.to(to.id)).await
}

fn ways_on(from: &Stage, stages: &[Record<Stage>]) -> String {
    let open = stages.iter().filter(|stage| from.leads_to(stage));
    let open: Vec<_> = open.map(|stage| format!("{:?} ({})", stage.name, stage.id)).collect();
    if open.is_empty() {
        return format!("No stage follows {:?}; an admin can change the workflow.", from.name);
    }
    format!("From {:?} it can move to {}.", from.name, open.join(", "))
}

fn plain(stages: &[Record<Stage>]) -> Vec<&Stage> {
    stages.iter().map(|stage| &**stage).collect()
}

fn explain(unmet: &[Unmet], to: &Stage) -> String {
    let mut lines = Vec::new();
    for Unmet { stage, name, way_forward } in unmet {
        let which = if stage.name == to.name { "stage" } else { "earlier stage" };
        lines.push(format!("The {which} {:?} requires {name}. {way_forward}", stage.name));
    }
    if unmet.iter().any(|unmet| unmet.stage.name != to.name) {
        lines.push(format!(
            "If {:?} is a way out, such as Cancelled, an admin can mark it `exit: true` with \
             `workflow_set_stages`.",
            to.name
        ));
    }
    lines.join("\n")
}

#[subscribe]
async fn vacate(area: &mut Area<Write>, dropping: &StageDropping) -> Result<()> {
    let name = &dropping.stage.name;
    let within = Card::STAGE.equals(dropping.stage.id);
    let cards = area.unrestricted().query(within).page(MAX_MOVED_AT_ONCE).await?;
    if cards.has_more {
        refuse!(
            Limit,
            "The stage {name:?} holds over {MAX_MOVED_AT_ONCE} cards, too many to move at once. \
             Keep it, or rename it by giving its id."
        );
    }
    for card in cards.items {
        let successor = dropping.kept.iter().find(|stage| Some(stage.id) == dropping.successor);
        let Some(successor) = successor else {
            refuse!(
                "The stage {name:?} still holds cards. Keep it, rename it by giving its id ({}), \
                 or name the stage that takes them as moveCardsTo.",
                dropping.stage.id
            );
        };
        let unmet = unmet(area, &card, &to_reach(&plain(&dropping.kept), successor)).await?;
        if !unmet.is_empty() {
            refuse!(
                "The card {:?} cannot move to {:?}. Name an earlier stage as moveCardsTo.\n{}",
                card.title,
                successor.name,
                explain(&unmet, successor)
            );
        }
        area.unrestricted().update(card.id, Card::STAGE.to(successor.id)).await?;
    }
    Ok(())
}
