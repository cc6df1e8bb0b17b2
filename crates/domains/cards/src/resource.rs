use areaway_lists::prelude::*;

use crate::Card;

const MAX_CHILDREN: u32 = 50;

#[input]
struct Which {
    card_id: Id<Card>,
}

/// A contract or other piece of work, with its stage, counterparty, value and dates.
#[resource(title = "Card", uri = "areaway://{areaId}/cards/{cardId}", role = Viewer,
           tools = ["list_card_query"], complete(card_id = ids))]
async fn card(area: &mut Area<Read>, input: Which) -> Result<Record<Card>> {
    let card = area.get(input.card_id).await?;
    let children = area.query(Card::PARENT.equals(card.id)).take(MAX_CHILDREN).all().await?;
    if children.is_empty() {
        return Ok(card);
    }
    Ok(card.with(Card::PARENT, &children))
}

async fn ids(area: &mut Area<Read>, completion: Completion) -> Result<Vec<String>> {
    let typed = &completion.typed;
    let fitting = area.query(Card::TITLE.contains(typed).or(Card::ID.completes(typed)));
    let cards = fitting.order_by(Card::ID.desc()).take(Completion::TAKE).all().await?;
    Ok(cards.iter().map(|card| card.id.to_string()).collect())
}
