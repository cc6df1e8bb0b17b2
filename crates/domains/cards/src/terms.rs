//! A card's contract terms: what an approval covers, and what is fixed once it is sent or signed.
//!
//! Every change of one comes through here, whether an update, a merge, an undo or a renamed
//! counterparty makes it.

use std::collections::BTreeMap;

use areaway_contacts::Contact;
use areaway_lists::prelude::*;

use crate::Card;
use crate::dates::{END_DATE, NOTICE_DATE};
use crate::sight::seen_by;

/// A change to the terms of one card or several.
#[derive(Clone)]
pub struct TermsChange {
    /// The cards that it touches.
    pub cards: Filter<Card>,
    /// The terms, by their names in results.
    pub names: Vec<&'static str>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// Each of the terms was blank.
    Filling,
    Replacing,
    /// The counterparty is the same contact, under another name.
    Renaming,
}

impl TermsChange {
    /// Whether it only gives values to terms that had none.
    pub fn is_filling(&self) -> bool {
        self.kind == Kind::Filling
    }

    /// Whether it comes from a change to a contact.
    pub fn is_renaming(&self) -> bool {
        self.kind == Kind::Renaming
    }
}

/// The event before [`TermsChanged`], for a refusal that should be heard first.
pub struct TermsChanging(pub TermsChange);

impl Event for TermsChanging {
    type Answer = ();
}

/// The event once a change is allowed.
pub struct TermsChanged(pub TermsChange);

impl Event for TermsChanged {
    type Answer = ();
}

/// A term's name, and its value as text.
type Term = (&'static str, Option<String>);

fn term(name: &'static str, value: Option<impl ToString>) -> Term {
    (name, value.map(|value| value.to_string()).filter(|text| !text.trim().is_empty()))
}

/// The terms besides value, currency and counterparty, without the dates that follow from them.
pub fn other_terms(card: &Card) -> Vec<Term> {
    vec![
        term("effectiveDate", card.effective_date),
        term("term", card.term.as_ref()),
        term(END_DATE.name, END_DATE.outright(card)),
        term("noticePeriod", card.notice_period.as_ref()),
        term(NOTICE_DATE.name, NOTICE_DATE.outright(card)),
        term("autoRenewal", card.auto_renewal),
        term("renewalTerm", card.renewal_term.as_ref()),
        term("jurisdiction", card.jurisdiction.as_ref()),
    ]
}

fn all_terms(card: &Card) -> Vec<Term> {
    let mut terms = vec![
        term("value", card.value),
        term("currency", card.currency.as_ref()),
        term("counterparty", card.counterparty),
    ];
    terms.extend(other_terms(card));
    terms
}

/// The terms that differ, each with whether it was blank.
fn differences(before: &Card, after: &Card) -> Vec<(&'static str, Kind)> {
    let mut found = Vec::new();
    for ((name, old), (_, new)) in all_terms(before).into_iter().zip(all_terms(after)) {
        let date = [&END_DATE, &NOTICE_DATE].into_iter().find(|date| date.name == name);
        // The same day is the same term, whether it is derived or set outright.
        if old == new || date.is_some_and(|date| date.value(before) == date.value(after)) {
            continue;
        }
        let was_blank = old.is_none() && date.is_none_or(|date| date.value(before).is_none());
        found.push((name, if was_blank { Kind::Filling } else { Kind::Replacing }));
    }
    found
}

/// Tells the other domains of the changes to cards that touch their terms.
pub(crate) async fn announce_changes(
    area: &mut Area<Write>,
    cards: &[Changed<Card>],
) -> Result<()> {
    // A merge changes many cards in the same way, and one announcement does for them all.
    let mut alike = BTreeMap::<_, Vec<Id<Card>>>::new();
    for card in cards {
        let Some(before) = &card.before else { continue };
        let (names, kinds): (Vec<_>, Vec<_>) = differences(before, &card.after).into_iter().unzip();
        if names.is_empty() {
            continue;
        }
        let kind = if kinds.contains(&Kind::Replacing) { Kind::Replacing } else { Kind::Filling };
        alike.entry((names, kind)).or_default().push(card.after.id);
    }
    for ((names, kind), ids) in alike {
        announce(area, TermsChange { cards: Card::ID.is_in(ids), names, kind }).await?;
    }
    Ok(())
}

#[subscribe]
async fn contact_renamed(area: &mut Area<Write>, contact: &Changed<Contact>) -> Result<()> {
    if contact.before.is_none() || !contact.changes(Contact::NAME) {
        return Ok(());
    }
    let cards = Card::COUNTERPARTY.equals(contact.after.id);
    // Whatever state a hidden card is in, or the refusals would tell how far its deal has got.
    let hidden = cards.clone().and(!seen_by(area.caller().id()));
    if !area.caller().is(Role::Admin) && area.unrestricted().query(hidden).exists().await? {
        refuse!(
            RoleTooLow,
            "This would change records that you may not see, so only an admin can do it. Ask an \
             admin of the area."
        );
    }
    let change = TermsChange { cards, names: vec!["counterpartyName"], kind: Kind::Renaming };
    announce(area, change).await
}

/// Refuses wherever a change of the card's terms would be, for something else that binds as they do.
pub async fn require_open_terms(
    area: &mut Area<Write>,
    card: Id<Card>,
    what: &'static str,
) -> Result<()> {
    let cards = Card::ID.equals(card);
    let change = TermsChange { cards, names: vec![what], kind: Kind::Replacing };
    area.emit(&TermsChanging(change)).await?;
    Ok(())
}

async fn announce(area: &mut Area<Write>, change: TermsChange) -> Result<()> {
    area.emit(&TermsChanging(change.clone())).await?;
    area.emit(&TermsChanged(change)).await?;
    Ok(())
}
