//! Puts a card into a stage at once, as an import does.

use areaway_lists::prelude::*;
use areaway_workflows::host::to_reach;
use areaway_workflows::{APPROVAL, SIGNATURE, Stage, stages};

use super::{explain, plain};
use crate::Card;
use crate::requirements::unmet;

/// What a card is placed as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placing {
    /// Work in progress, which goes only where a series of moves could take it.
    Open,
    /// A contract that an admin says was approved and signed elsewhere.
    Signed,
}

/// Puts the card into a stage of its workflow, if it meets all requirements on the way there.
pub async fn place(
    area: &mut Area<Write>,
    card: Id<Card>,
    stage: Id<Stage>,
    placing: Placing,
) -> Result<()> {
    let card = area.get(card).await?;
    let records = stages(area, card.workflow).await?;
    let from = records.iter().find(|it| it.id == card.stage);
    let from = from.ok_or_else(|| Error::internal("a card is outside its workflow"))?;
    let Some(to) = records.iter().find(|it| it.id == stage) else {
        refuse!(NotFound, "The card's workflow has no such stage.");
    };
    let stages = plain(&records);
    let on_the_way = to_reach(&stages, to);
    let mut unmet = unmet(area, &card, &on_the_way).await?;
    if placing == Placing::Signed {
        if !area.caller().is(Role::Admin) {
            refuse!(RoleTooLow, "Only an admin places a card as signed.");
        }
        unmet.retain(|unmet| unmet.name != APPROVAL && unmet.name != SIGNATURE);
    }
    if !unmet.is_empty() {
        return Err(Error::refused(explain(&unmet, to)));
    }
    if placing == Placing::Open && !is_within_reach(&stages, from, to, &on_the_way) {
        refuse!("No moves that are open to the card lead from {:?} to {:?}.", from.name, to.name);
    }
    area.update(card.id, Card::STAGE.to(stage)).await?;
    Ok(())
}

/// Whether moves lead there through stages that require nothing, or whose requirements are `met`.
fn is_within_reach(stages: &[&Stage], from: &Stage, to: &Stage, met: &[&Stage]) -> bool {
    let mut seen = vec![from.position];
    let mut open = vec![from];
    while let Some(at) = open.pop() {
        for &next in stages {
            let may_enter =
                next.requires.is_empty() || met.iter().any(|it| it.position == next.position);
            if may_enter && at.leads_to(next) && !seen.contains(&next.position) {
                seen.push(next.position);
                open.push(next);
            }
        }
    }
    seen.contains(&to.position)
}
