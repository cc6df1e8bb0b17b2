//! The sight of a confidential card that comes with being asked to act on it.
//!
//! Each request gives its own, which ends with it unless the person decided. All of someone's end
//! with their membership, and none ever comes back: not by undo, and not by joining again.

use areaway_areas::Member;
use areaway_lists::prelude::*;

use crate::Card;

/// One reason for a member to see a card.
#[derive(List)]
#[list(managed, table = "card_participants")]
pub(crate) struct Participant {
    #[relation(on_delete = cascade)]
    pub card: Ref<Card>,
    #[field(index)]
    pub user_id: UserId,
    /// The default is for rows that undo restores from before there was this field.
    #[field(default = Sight::Ended)]
    pub sight: Sight,
    /// The review or approval step, whose list belongs to a higher domain.
    #[field(index)]
    request_id: Option<Id<()>>,
    /// The database deletes the row with this membership, however that is removed. It is no
    /// relation, so that undo never finds it missing.
    member_id: Option<Id<()>>,
}

#[choice]
pub(crate) enum Sight {
    Asked,
    Decided,
    /// Given by [`involve`], with no request to end it.
    Involved,
    Ended,
}

/// Something that a member is asked to do about a card.
pub struct Request<T> {
    /// The review or approval step.
    pub id: Id<T>,
    /// What it is about.
    pub card: Id<Card>,
    /// Who is asked.
    pub user: UserId,
}

/// How a [`Request`] ended.
pub enum Outcome {
    /// They answered it.
    Decided,
    /// It was cancelled, superseded or handed on.
    Withdrawn,
}

pub(crate) fn lasting() -> Filter<Participant> {
    !Participant::SIGHT.equals(Sight::Ended)
}

/// The cards that someone who is no admin sees.
pub(crate) fn seen_by(user: UserId) -> Filter<Card> {
    Filter::any([
        Card::CONFIDENTIAL.equals(false),
        Card::AUTHOR_ID.equals(user),
        Card::ASSIGNEE_ID.equals(user),
        Participant::CARD.any(Participant::USER_ID.equals(user).and(lasting())),
    ])
}

/// Whether this person sees the card now. Ask before you mail them about it.
pub async fn may_see(area: &mut Area<Read>, card: Id<Card>, user: UserId) -> Result<bool> {
    match area.person(user).await?.and_then(|person| person.role) {
        None => Ok(false),
        Some(Role::Admin) => Ok(true),
        Some(_) => {
            area.unrestricted().query(Card::ID.equals(card).and(seen_by(user))).exists().await
        }
    }
}

/// Lets a member see a card, even if it is confidential or becomes so, until they leave the area
/// or it is revoked. Call [`require_in_charge`](crate::require_in_charge) first.
pub async fn involve(area: &mut Area<Write>, card: Id<Card>, user: UserId) -> Result<()> {
    let involved = Filter::all([
        Participant::CARD.equals(card),
        Participant::USER_ID.equals(user),
        Participant::SIGHT.equals(Sight::Involved),
    ]);
    if area.query(involved).exists().await? {
        return Ok(());
    }
    grant(area, card, user, Participant::SIGHT.to(Sight::Involved)).await
}

/// Lets a member see a card for as long as the request is open, if the caller may ask that.
pub async fn ask<T>(area: &mut Area<Write>, request: Request<T>) -> Result<()> {
    let card = area.unrestricted().get(request.card).await?;
    crate::require_in_charge(area.caller(), &card, "ask others to act on it")?;
    grant_for(area, request).await
}

/// As [`ask`], whoever the caller is. Check first that the person stands in for one who was asked
/// and still sees the card.
pub async fn ask_stand_in<T>(area: &mut Area<Write>, request: Request<T>) -> Result<()> {
    grant_for(area, request).await
}

async fn grant_for<T>(area: &mut Area<Write>, request: Request<T>) -> Result<()> {
    let reason =
        Participant::SIGHT.to(Sight::Asked).set(Participant::REQUEST_ID, untyped(request.id));
    grant(area, request.card, request.user, reason).await
}

async fn grant(
    area: &mut Area<Write>,
    card: Id<Card>,
    user: UserId,
    reason: Patch<Participant>,
) -> Result<()> {
    let Some(member) = area.query(Member::USER_ID.equals(user)).first().await? else {
        refuse!(NotFound, "The user {user} is not in this area.");
    };
    let new = NewParticipant { card, user_id: user }
        .with(Participant::MEMBER_ID, untyped(member.id))
        .with_all(reason);
    area.create(new).await?;
    Ok(())
}

/// Ends the sight that a request gave, or makes it last if the person decided.
pub async fn conclude<T>(area: &mut Area<Write>, request: Id<T>, outcome: Outcome) -> Result<()> {
    let open = Participant::REQUEST_ID
        .equals(untyped(request))
        .and(Participant::SIGHT.equals(Sight::Asked));
    if let Outcome::Withdrawn = outcome {
        return end(area, open).await;
    }
    for participant in area.query(open).all().await? {
        area.update(participant.id, Participant::SIGHT.to(Sight::Decided)).await?;
    }
    Ok(())
}

/// Ends the sight that an open request gave one person, and leaves that of the others.
pub async fn release<T>(area: &mut Area<Write>, request: Id<T>, user: UserId) -> Result<()> {
    let theirs = Filter::all([
        Participant::REQUEST_ID.equals(untyped(request)),
        Participant::USER_ID.equals(user),
        Participant::SIGHT.equals(Sight::Asked),
    ]);
    end(area, theirs).await
}

pub(crate) async fn end(area: &mut Area<Write>, which: Filter<Participant>) -> Result<()> {
    for participant in area.query(which.and(lasting())).all().await? {
        let ended = Participant::SIGHT.to(Sight::Ended).set(Participant::MEMBER_ID, None);
        area.update(participant.id, ended).await?;
    }
    Ok(())
}

/// Undo restores what the deletion took, and by then a membership may be gone.
#[subscribe]
async fn card_deleted(area: &mut Area<Write>, card: &Deleting<Card>) -> Result<()> {
    let own = Participant::CARD.equals(card.record.id);
    for participant in area.query(own).all().await? {
        area.update(participant.id, Participant::MEMBER_ID.to(None)).await?;
    }
    Ok(())
}

#[subscribe]
async fn card_restored(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    if !card.undo || card.before.is_some() {
        return Ok(());
    }
    let own = Participant::CARD.equals(card.after.id).and(lasting());
    for participant in area.query(own).all().await? {
        let theirs = Member::USER_ID.equals(participant.user_id);
        let unbroken = theirs.and(Member::CREATED_AT.lte(participant.created_at));
        let patch = match area.query(unbroken).first().await? {
            Some(member) => Participant::MEMBER_ID.to(untyped(member.id)),
            None => Participant::SIGHT.to(Sight::Ended),
        };
        area.update(participant.id, patch).await?;
    }
    Ok(())
}

fn untyped<T>(id: Id<T>) -> Id<()> {
    Id::from_uuid(id.uuid())
}
