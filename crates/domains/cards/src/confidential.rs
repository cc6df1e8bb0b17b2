//! Who sees a confidential card. A list with `visible_with = card` follows the same rule.

use areaway_lists::prelude::*;

use crate::Card;

/// Someone who was asked to act on a card.
#[derive(List)]
#[list(hidden, table = "card_participants")]
struct Participant {
    #[relation(on_delete = cascade)]
    card: Ref<Card>,
    user_id: UserId,
}

pub(crate) fn readers(caller: &Caller) -> Access<Card> {
    if caller.is(Role::Admin) {
        return Access::Allow;
    }
    Access::Only(Filter::any([
        Card::CONFIDENTIAL.equals(false),
        Card::AUTHOR_ID.equals(caller.id()),
        Card::ASSIGNEE_ID.equals(caller.id()),
        Participant::CARD.any(Participant::USER_ID.equals(caller.id())),
    ]))
}

/// Lets a member who is asked to act on a card see it from now on, even if it is confidential or
/// becomes so. Check first that the caller may see the card.
pub async fn involve(area: &mut Area<Write>, card: Id<Card>, user: UserId) -> Result<()> {
    let involved = Participant::CARD.equals(card).and(Participant::USER_ID.equals(user));
    if !area.unrestricted().query(involved).exists().await? {
        area.unrestricted().create(NewParticipant { card, user_id: user }).await?;
    }
    Ok(())
}

/// Refuses if the card is confidential and the caller is neither its author nor an admin.
///
/// Guard with it whatever would show the card's contents to more people. `action` completes
/// "Only its author or an admin may …".
pub fn require_author_or_admin(caller: &Caller, card: &Card, action: &str) -> Result<()> {
    if card.confidential && card.author_id != caller.id() && !caller.is(Role::Admin) {
        refuse!("This card is confidential. Only its author or an admin may {action}.");
    }
    Ok(())
}
