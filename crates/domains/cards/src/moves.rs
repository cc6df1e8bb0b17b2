//! How a card changes its stage.

use areaway_lists::prelude::*;
use areaway_workflows::{Stage, StageDropping, stages};

use crate::Card;

/// Each moved card is written and audited, all within one call.
const MAX_MOVED_AT_ONCE: u32 = 500;

/// The question whether a card meets a requirement of the stage that it is to enter.
///
/// A subscriber answers `None` to a name that is not its own. If all do, the move is refused.
#[non_exhaustive]
pub struct RequirementAsked {
    /// The requirement, such as [`areaway_workflows::APPROVAL`].
    pub name: String,
    /// The card, still in the stage that it is to leave.
    pub card: Record<Card>,
}

impl Event for RequirementAsked {
    type Answer = Option<Verdict>;
}

/// The answer to [`RequirementAsked`].
#[non_exhaustive]
pub enum Verdict {
    /// The card may enter.
    Met,
    /// It may not, and these sentences say why and what to do next.
    Unmet(String),
}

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
/// card meets what the new one requires. It starts nothing else. `list_stage_query` shows the
/// stages, and a refusal names those allowed.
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
        refuse!("Give stageId or stageName. {ways}");
    }
    let Some(to) = stages.iter().find(|stage| {
        input.stage_id.is_none_or(|id| id == stage.id)
            && name.as_ref().is_none_or(|name| stage.is_named(name))
    }) else {
        refuse!("The card's workflow has no such stage. {ways}");
    };
    if to.id == from.id {
        return Ok(card);
    }
    if !from.leads_to(to) {
        refuse!("The card cannot move to {:?}. {ways}", to.name);
    }
    check_requirements(area, &card, to).await?;
    area.update(card.id, Card::STAGE.to(to.id)).await
}

fn ways_on(from: &Stage, stages: &[Record<Stage>]) -> String {
    let open = stages.iter().filter(|stage| from.leads_to(stage));
    let open: Vec<_> = open.map(|stage| format!("{:?} ({})", stage.name, stage.id)).collect();
    match open.is_empty() {
        true => format!("No stage follows {:?}; an admin can change the workflow.", from.name),
        false => format!("From {:?} it can move to {}.", from.name, open.join(", ")),
    }
}

async fn check_requirements(area: &mut Area<Read>, card: &Record<Card>, to: &Stage) -> Result<()> {
    let mut unmet = Vec::new();
    for name in to.requires.iter() {
        let asked = RequirementAsked { name: name.clone(), card: card.clone() };
        let mut verdicts: Vec<_> = area.emit(&asked).await?.into_iter().flatten().collect();
        if verdicts.is_empty() {
            verdicts.push(Verdict::Unmet(
                "Nothing on this server provides that; an admin can remove the requirement with \
                 `workflow_set_stages`."
                    .into(),
            ));
        }
        for verdict in verdicts {
            if let Verdict::Unmet(way_forward) = verdict {
                unmet.push(format!("The stage {:?} requires {name}. {way_forward}", to.name));
            }
        }
    }
    if unmet.is_empty() { Ok(()) } else { Err(Error::refused(unmet.join("\n"))) }
}

#[subscribe]
async fn vacate(area: &mut Area<Write>, dropping: &StageDropping) -> Result<()> {
    let (name, within) = (&dropping.stage.name, Card::STAGE.equals(dropping.stage.id));
    let cards = area.unrestricted().query(within).page(MAX_MOVED_AT_ONCE).await?;
    if cards.has_more {
        refuse!(
            "The stage {name:?} holds over {MAX_MOVED_AT_ONCE} cards, too many to move at once. \
             Keep it, or rename it by giving its id."
        );
    }
    for card in cards.items {
        let Some(successor) = dropping.successor else {
            refuse!(
                "The stage {name:?} still holds cards. Keep it, rename it by giving its id ({}), \
                 or name the stage that takes them as moveCardsTo.",
                dropping.stage.id
            );
        };
        area.unrestricted().update(card.id, Card::STAGE.to(successor)).await?;
    }
    Ok(())
}
