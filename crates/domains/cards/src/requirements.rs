//! Whether a card meets what its workflow's stages require.

use areaway_lists::prelude::*;
use areaway_workflows::host::{StagesSet, to_stay};
use areaway_workflows::{Stage, Workflow, stages};
use serde::{Deserialize, Serialize};

use crate::{Card, terms};

/// After a workflow has changed, this many of its cards are checked in one call or job.
const CHECKED_AT_ONCE: u32 = 200;

/// The question whether a card meets a requirement of a stage that it is to enter or has passed.
///
/// A subscriber answers `None` to a name that is not its own. If all do, it is not met.
#[non_exhaustive]
pub struct RequirementAsked {
    /// The requirement, such as [`areaway_workflows::APPROVAL`].
    pub name: String,
    /// The card. Before a move, it is still in the stage that it is to leave.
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
    /// The requirement does not apply to this card, whatever the other subscribers say.
    Waived,
}

/// A requirement that a card does not meet.
pub(crate) struct Unmet<'a> {
    pub stage: &'a Stage,
    pub name: &'a str,
    pub way_forward: String,
}

/// Each requirement of these stages that the card does not meet, once, with the last that has it.
pub(crate) async fn unmet<'a>(
    area: &mut Area<Read>,
    card: &Record<Card>,
    stages: &[&'a Stage],
) -> Result<Vec<Unmet<'a>>> {
    let mut found = Vec::new();
    for (at, stage) in stages.iter().enumerate() {
        for name in stage.requires.iter() {
            if stages[at + 1..].iter().any(|later| later.requires.contains(name)) {
                continue;
            }
            if let Some(way_forward) = objection(area, card, name).await? {
                found.push(Unmet { stage, name, way_forward });
            }
        }
    }
    Ok(found)
}

async fn objection(
    area: &mut Area<Read>,
    card: &Record<Card>,
    name: &str,
) -> Result<Option<String>> {
    let asked = RequirementAsked { name: name.into(), card: card.clone() };
    let verdicts: Vec<_> = area.emit(&asked).await?.into_iter().flatten().collect();
    if verdicts.is_empty() {
        let way_forward = "Nothing on this server provides that; an admin can remove the \
                           requirement with `workflow_set_stages`.";
        return Ok(Some(way_forward.into()));
    }
    if verdicts.iter().any(|verdict| matches!(verdict, Verdict::Waived)) {
        return Ok(None);
    }
    let objections = verdicts.into_iter().filter_map(|verdict| match verdict {
        Verdict::Met | Verdict::Waived => None,
        Verdict::Unmet(way_forward) => Some(way_forward),
    });
    Ok(objections.reduce(|one, other| format!("{one} {other}")))
}

/// Brings a card's `unmetRequirements` up to date. Call it when the answer to a domain's own
/// [`RequirementAsked`] may have changed; a change to the card itself needs no call.
pub async fn recheck(area: &mut Area<Write>, card: Id<Card>) -> Result<()> {
    let card = area.unrestricted().get(card).await?;
    let stages = stages(area, card.workflow).await?;
    refresh(area, &card, &stages).await
}

async fn refresh(
    area: &mut Area<Write>,
    card: &Record<Card>,
    stages: &[Record<Stage>],
) -> Result<()> {
    let present = stages.iter().find(|stage| stage.id == card.stage);
    let present = present.ok_or_else(|| Error::internal("a card is outside its workflow"))?;
    let stages: Vec<&Stage> = stages.iter().map(|stage| &**stage).collect();
    let unmet = unmet(area, card, &to_stay(&stages, present)).await?;
    let names: Vec<String> = unmet.iter().map(|unmet| unmet.name.into()).collect();
    let known = card.unmet_requirements.as_ref().map_or(&[][..], |names| names);
    if names == known {
        return Ok(());
    }
    if card.is_visible() {
        for name in names.iter().filter(|name| !known.contains(name)) {
            area.forewarn(format!(
                "{:?} remains in {:?}, but no longer meets the requirement {name}.",
                card.title, present.name
            ));
        }
    }
    let names = (!names.is_empty()).then_some(Json(names));
    area.unrestricted().update(card.id, Card::UNMET_REQUIREMENTS.to(names)).await?;
    Ok(())
}

#[subscribe]
async fn cards_changed(area: &mut Area<Write>, cards: &ChangedAll<Card>) -> Result<()> {
    // First, since a change of terms can end an approval, and so change the answer.
    terms::announce_changes(area, &cards.changes).await?;
    let mut stale = Vec::new();
    for card in &cards.changes {
        // A new card is in a first stage, which requires nothing.
        let may_be_stale = card.before.is_some() && !card.changes(Card::UNMET_REQUIREMENTS);
        if may_be_stale || card.undo {
            stale.push(card.after.id);
        }
    }
    // Each requirement takes queries for each card, which a large merge must not wait for.
    if stale.len() > CHECKED_AT_ONCE as usize {
        return area.queue(RecheckCards(stale)).await;
    }
    recheck_cards(area, RecheckCards(stale)).await
}

#[derive(Serialize, Deserialize)]
struct RecheckCards(Vec<Id<Card>>);

#[job(name = "card_recheck_some")]
async fn recheck_cards(area: &mut Area<Write>, job: RecheckCards) -> Result<()> {
    let mut cards = area.unrestricted().query(Card::ID.is_in(job.0)).all().await?;
    cards.sort_by_key(|card| card.workflow.uuid());
    let by_workflow: Vec<_> = cards.chunk_by(|one, other| one.workflow == other.workflow).collect();
    for cards in by_workflow {
        let stages = stages(area, cards[0].workflow).await?;
        for card in cards {
            refresh(area, card, &stages).await?;
        }
    }
    Ok(())
}

#[subscribe]
async fn stages_set(area: &mut Area<Write>, set: &StagesSet) -> Result<()> {
    recheck_workflow(area, Recheck { workflow: set.workflow, after: None }).await
}

#[derive(Serialize, Deserialize)]
struct Recheck {
    workflow: Id<Workflow>,
    after: Option<Id<Card>>,
}

#[job(name = "card_recheck")]
async fn recheck_workflow(area: &mut Area<Write>, job: Recheck) -> Result<()> {
    let stages = stages(area, job.workflow).await?;
    let rest = job.after.map_or(Filter::everything(), |after| Card::ID.gt(after));
    let rest = rest.and(Card::WORKFLOW.equals(job.workflow));
    let cards =
        area.unrestricted().query(rest).order_by(Card::ID.asc()).page(CHECKED_AT_ONCE).await?;
    for card in &cards.items {
        refresh(area, card, &stages).await?;
    }
    if cards.has_more {
        area.queue(Recheck { after: cards.items.last().map(|card| card.id), ..job }).await?;
    }
    Ok(())
}
