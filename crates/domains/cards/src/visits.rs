//! The stages that a card has been in. Its present one is on the card itself.

use areaway_lists::host::AuditLog;
use areaway_lists::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Card;
use crate::renewing::recount;

const CARDS_A_JOB: u32 = 200;

/// A card's stay in a stage that it has left.
#[derive(List)]
#[list(managed, table = "card_visits")]
pub(crate) struct Visit {
    #[relation(on_delete = cascade)]
    pub card: Ref<Card>,
    /// It is no relation, so that a stage can be dropped however many cards have passed through it.
    pub stage_id: Id<()>,
    pub entered_at: Timestamp,
    pub left_at: Timestamp,
}

/// The stay that a change ended, if it took any time. An import places a card in no time.
fn ended_by(before: &Record<Card>, after: &Card) -> Option<NewVisit> {
    let is_move = before.stage != after.stage && before.stage_entered_at != after.stage_entered_at;
    is_move.then(|| NewVisit {
        card: before.id,
        stage_id: Id::from_uuid(before.stage.uuid()),
        entered_at: before.stage_entered_at,
        left_at: after.stage_entered_at,
    })
}

#[subscribe]
async fn moved(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    let before = card.before.as_ref().filter(|_| !card.undo);
    if let Some(visit) = before.and_then(|before| ended_by(before, &card.after)) {
        area.create(visit).await?;
    }
    Ok(())
}

/// A migration queues the first one for each area that has cards.
#[derive(Serialize, Deserialize)]
struct Upgrade {
    after: Option<Id<Card>>,
}

/// Gives stored cards the visits that the audit log still has, and works out when they renew.
#[job(name = "card_history_upgrade", upgrade)]
async fn upgrade(area: &mut Area<Write>, job: Upgrade) -> Result<()> {
    let rest = job.after.map_or(Filter::everything(), |after| Card::ID.gt(after));
    let cards = area.query(rest).order_by(Card::ID.asc()).page(CARDS_A_JOB).await?;
    for card in &cards.items {
        if card.stage_entered_at != card.created_at {
            recover(area, card.id).await?;
        }
        area.update(card.id, recount()).await?;
    }
    if cards.has_more {
        area.queue(Upgrade { after: cards.items.last().map(|card| card.id) }).await?;
    }
    Ok(())
}

async fn recover(area: &mut Area<Write>, card: Id<Card>) -> Result<()> {
    // It may have moved since the server started.
    let known = area.query(Visit::CARD.equals(card)).all().await?;
    for past in area.past(card).await? {
        let Some((before, after)) = past.before.zip(past.after) else { continue };
        let Some(visit) = ended_by(&before, &after) else { continue };
        if !known.iter().any(|known| known.entered_at == visit.entered_at) {
            area.create(visit).await?;
        }
    }
    Ok(())
}
