//! The history of a card's renewals.

use std::collections::HashMap;

use areaway_lists::prelude::*;

use crate::Card;
use crate::dates::END_DATE;
use crate::renewal_dates::TermDates;
use crate::renewing::agreed_of;

/// A renewal is a further term that a contract began automatically.
#[derive(List)]
#[list(managed, query = not_withdrawn, visible_with = card)]
pub(crate) struct Renewal {
    #[relation(inverse = "renewals", on_delete = cascade)]
    card: Ref<Card>,
    #[field(via = "card.title")]
    card_title: Option<String>,
    /// The first day of that term.
    renewed_on: Date,
    /// Its last day.
    end_date: Date,
    /// The last day to give notice in it.
    notice_date: Option<Date>,
    /// A later write showed that it never took place. Such a write may lack the right to delete.
    #[field(read = Nobody)]
    withdrawn: Option<bool>,
}

fn not_withdrawn(_: &Caller) -> Filter<Renewal> {
    Renewal::WITHDRAWN.is_absent()
}

#[subscribe]
async fn keep_history(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    let has_new_dates = card.changes(Card::AGREED_END_DATE)
        || card.changes(Card::END_DATE)
        || card.changes(Card::NOTICE_DATE)
        || card.changes(Card::RENEWAL_TERM);
    let had_renewed = card.before.as_ref().is_some_and(|before| before.agreed_end_date.is_some());
    let has_history = had_renewed || card.after.agreed_end_date.is_some();
    if !has_new_dates || !has_history {
        return Ok(());
    }
    // Another subscriber may have changed it since.
    let card = area.unrestricted().get(card.after.id).await?;
    let mut wanted = renewals_of(&card);
    // An end that a person has set starts the count anew, and leaves what came before it.
    let counted_from = END_DATE.outright(&card);

    let own = Renewal::CARD.equals(card.id).and(Renewal::WITHDRAWN.is_absent());
    let stored = area.unrestricted().query(own).all().await?;
    for renewal in stored {
        if counted_from.is_some_and(|end| renewal.renewed_on <= end) {
            continue;
        }
        let dates = TermDates { end: renewal.end_date, notice: renewal.notice_date };
        let patch = match wanted.remove(&renewal.renewed_on) {
            Some(term) if term == dates => continue,
            Some(term) => Renewal::END_DATE.to(term.end).set(Renewal::NOTICE_DATE, term.notice),
            None => Renewal::WITHDRAWN.to(true),
        };
        area.unrestricted().update(renewal.id, patch).await?;
    }

    let mut missing: Vec<_> = wanted.into_iter().collect();
    missing.sort_by_key(|(renewed_on, _)| *renewed_on);
    for (renewed_on, term) in missing {
        let new = NewRenewal { card: card.id, renewed_on, end_date: term.end };
        area.unrestricted().create(new.with(Renewal::NOTICE_DATE, term.notice)).await?;
    }
    Ok(())
}

/// Each term after the first, up to the one that the card shows, by its first day.
fn renewals_of(card: &Card) -> HashMap<Date, TermDates> {
    let Some((agreed, shown_end)) = agreed_of(card).zip(card.end_date) else {
        return HashMap::new();
    };
    let terms = agreed.terms_until(shown_end, None).unwrap_or_default();
    terms.windows(2).map(|pair| (pair[0].next_start(), pair[1])).collect()
}
