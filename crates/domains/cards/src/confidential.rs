//! Who sees a confidential card, and who decides that. A list with `visible_with = card` follows
//! the same rule.

use areaway_areas::Member;
use areaway_lists::prelude::*;

use crate::Card;
use crate::sight::{self, Participant, Sight};

pub(crate) fn readers(caller: &Caller) -> Access<Card> {
    if caller.is(Role::Admin) {
        return Access::Allow;
    }
    Access::Only(sight::seen_by(caller.id()))
}

/// Refuses if the card is confidential and the caller is neither its author nor an admin.
///
/// Guard with it whatever would show the card's contents to the whole area. `action` completes
/// "Only its author or an admin may …".
pub fn require_author_or_admin(caller: &Caller, card: &Card, action: &str) -> Result<()> {
    if card.confidential && card.author_id != caller.id() && !caller.is(Role::Admin) {
        refuse!(Denied, "This card is confidential. Only its author or an admin may {action}.");
    }
    Ok(())
}

/// Refuses if the card is confidential and the caller is not its author, its assignee or an admin.
///
/// Guard with it whatever would show the card's contents to someone else. `action` completes
/// "Only its author, its assignee or an admin may …".
pub fn require_in_charge(caller: &Caller, card: &Card, action: &str) -> Result<()> {
    let in_charge = card.author_id == caller.id()
        || card.assignee_id == Some(caller.id())
        || caller.is(Role::Admin);
    if card.confidential && !in_charge {
        refuse!(
            Denied,
            "This card is confidential. Only its author, its assignee or an admin may {action}."
        );
    }
    Ok(())
}

#[input]
struct Which {
    card_id: Id<Card>,
}

#[output]
struct Readers {
    /// If false, the whole area sees it too.
    confidential: bool,
    items: Vec<Reader>,
}

#[output]
struct Reader {
    user_id: UserId,
    name: String,
    /// admin, author, assignee, asked, decided or involved.
    reason: &'static str,
}

/// Lists who sees a confidential card, and why. End someone's access with `card_revoke_access`.
#[tool(title = "Who sees a card", role = Viewer, list = Card,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn card_access(area: &mut Area<Read>, input: Which) -> Result<Readers> {
    let card = area.get(input.card_id).await?;
    Ok(Readers { confidential: card.confidential, items: readers_of(area, &card).await? })
}

#[input]
struct Revoke {
    card_id: Id<Card>,
    /// From `card_access`.
    user_id: UserId,
}

/// The event after someone's access to a card was revoked, for whoever has theirs through them.
pub struct AccessRevoked {
    /// The confidential card.
    pub card: Id<Card>,
}

impl Event for AccessRevoked {
    type Answer = ();
}

/// Hides a confidential card from someone who was asked to act on it. Only its author or an admin
/// may. Their decisions stand.
#[tool(title = "Revoke access to card", role = Member, list = Card, confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn card_revoke_access(area: &mut Area<Write>, input: Revoke) -> Result<Readers> {
    let card = area.get(input.card_id).await?;
    if !card.confidential {
        refuse!("The whole area sees this card. Set `confidential` with `list_card_update` first.");
    }
    require_author_or_admin(area.caller(), &card, "revoke access to it")?;
    let theirs = Participant::CARD.equals(card.id).and(Participant::USER_ID.equals(input.user_id));
    let asked = theirs.clone().and(Participant::SIGHT.equals(Sight::Asked));
    if area.query(asked).exists().await? {
        area.forewarn("They were asked to act on it, and now cannot. Cancel that request, or have an admin reassign it.");
    }
    sight::end(area, theirs).await?;
    area.emit(&AccessRevoked { card: card.id }).await?;
    let items = readers_of(area, &card).await?;
    if let Some(Reader { name, reason, .. }) = items.iter().find(|it| it.user_id == input.user_id) {
        refuse!("{name:?} sees this card as {reason}, which this tool does not change.");
    }
    Ok(Readers { confidential: true, items })
}

/// Each member with the strongest reason that they have.
async fn readers_of(area: &mut Area<Read>, card: &Record<Card>) -> Result<Vec<Reader>> {
    let admins = area.query(Member::ROLE.equals(Role::Admin)).all().await?;
    let mut reasons: Vec<_> = admins.iter().map(|admin| (admin.user_id, "admin")).collect();
    reasons.push((card.author_id, "author"));
    reasons.extend(card.assignee_id.map(|assignee| (assignee, "assignee")));
    let participants = Participant::CARD.equals(card.id).and(sight::lasting());
    for participant in area.query(participants).all().await? {
        reasons.push((participant.user_id, participant.sight.name()));
    }

    let mut readers = Vec::<Reader>::new();
    for (user_id, reason) in reasons {
        if readers.iter().any(|reader| reader.user_id == user_id) {
            continue;
        }
        if let Some(person) = area.person(user_id).await?.filter(|person| person.role.is_some()) {
            readers.push(Reader { user_id, name: person.name, reason });
        }
    }
    Ok(readers)
}
