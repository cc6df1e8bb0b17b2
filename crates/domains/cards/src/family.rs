//! Cards that belong to another, as its amendment, order or renewal.

use areaway_lists::prelude::*;

use crate::Card;

/// A chain of renewals grows by one with each, so this is generous.
const MAX_ANCESTORS: usize = 100;

/// What a card is to its parent.
#[choice]
#[non_exhaustive]
pub enum Relationship {
    /// It changes the parent's terms.
    Amendment,
    /// It is placed under the parent.
    Order,
    /// It follows the parent.
    Renewal,
}

/// Part of the hook, so that it holds for an undo as it does for an update.
///
/// A `relationship` may stand without a parent. If it could not, it would give a hidden one away.
pub(crate) async fn check(area: &mut Area<Read>, draft: &mut Draft<Card>) -> Result<()> {
    if !draft.changes(Card::PARENT) {
        return Ok(());
    }
    let Some(parent) = draft.get(Card::PARENT) else {
        return keep_hidden_parent(area, draft).await;
    };
    if draft.get(Card::RELATIONSHIP).is_none() && !draft.is_undo() {
        refuse!(
            InvalidArguments,
            "Give `relationship` with `parentId`: amendment, order or renewal."
        );
    }
    inherit_confidential(area, draft, parent).await?;
    let mut ancestor = parent;
    for _ in 0..MAX_ANCESTORS {
        if ancestor == draft.id() {
            refuse!(
                "A card cannot belong to itself, or to a card that belongs to it. Choose another \
                 parent."
            );
        }
        // A circle may lead through cards that the caller does not see.
        let card = area.unrestricted().find(ancestor).await?;
        match card.and_then(|card| card.parent) {
            Some(next) => ancestor = next,
            None => return Ok(()),
        }
    }
    refuse!(Limit, "A family has at most {MAX_ANCESTORS} levels. Choose a parent nearer the top.")
}

/// A hidden parent reads as none, and to send that back must not cut the link.
async fn keep_hidden_parent(area: &mut Area<Read>, draft: &mut Draft<Card>) -> Result<()> {
    let parent = draft.before().and_then(|card| card.parent).filter(|_| draft.is_by_caller());
    if let Some(parent) = parent
        && area.find(parent).await?.is_none()
    {
        draft.set(Card::PARENT, parent);
    }
    Ok(())
}

/// The title and terms of an amendment tell of the contract that it amends.
async fn inherit_confidential(
    area: &mut Area<Read>,
    draft: &mut Draft<Card>,
    parent: Id<Card>,
) -> Result<()> {
    let is_new = draft.before().is_none() && !draft.is_undo();
    if !is_new || draft.is_given(Card::CONFIDENTIAL) {
        return Ok(());
    }
    let parent = area.unrestricted().find(parent).await?;
    if parent.is_some_and(|parent| parent.confidential) {
        draft.set(Card::CONFIDENTIAL, true);
    }
    Ok(())
}
