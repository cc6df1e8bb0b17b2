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
    // A `false` that is sent back unchanged decides nothing: models echo whole records.
    let is_decided = match draft.before() {
        Some(card) => card.confidential || draft.changes(Card::CONFIDENTIAL),
        None => draft.is_given(Card::CONFIDENTIAL),
    };
    if is_decided || draft.is_undo() {
        return Ok(());
    }
    let parent = area.unrestricted().find(parent).await?;
    if parent.is_some_and(|parent| parent.confidential) {
        draft.set(Card::CONFIDENTIAL, true);
        if draft.before().is_some() {
            area.forewarn("It becomes confidential, as its parent is.");
        }
    }
    Ok(())
}

/// The same holds for the cards that already belong to one that becomes confidential.
#[subscribe]
async fn hide_descendants(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    let was_open = card.before.as_ref().is_some_and(|before| !before.confidential);
    if !was_open || !card.after.confidential || card.undo {
        return Ok(());
    }
    let mut descendants: Vec<Id<Card>> = Vec::new();
    let mut parents = vec![card.after.id];
    while let Some(parent) = parents.pop() {
        let open = Card::PARENT.equals(parent).and(Card::CONFIDENTIAL.equals(false));
        for child in area.query(open).all().await? {
            descendants.push(child.id);
            parents.push(child.id);
        }
    }
    if !descendants.is_empty() {
        let count = descendants.len();
        area.forewarn(format!("Cards that belong to it and become confidential too: {count}."));
    }
    // Children before their parents, so that the event of each finds nothing left to do.
    for id in descendants.into_iter().rev() {
        area.update(id, Card::CONFIDENTIAL.to(true)).await?;
    }
    Ok(())
}
