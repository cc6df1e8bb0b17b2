//! Writes accepted terms to a document's card.

use std::fmt::Display;

use areaway_cards::Card;
use areaway_cards::host::{END_DATE, NOTICE_DATE};
use areaway_contacts::Contact;
use areaway_documents::Document;
use areaway_lists::prelude::*;
use areaway_terms::{ParseError, parse_date, parse_money, parse_period};

use crate::extraction::Key;

#[input]
struct Confirm {
    document_id: Id<Document>,
    /// The terms to write, as suggested or corrected.
    #[garde(length(max = 50), dive)]
    terms: Vec<Accepted>,
    /// The contact on the other side. Find it with `contact_search`.
    counterparty_id: Option<Id<Contact>>,
}

#[input]
struct Accepted {
    key: Key,
    /// Such as "2027-03-01", "2 years", "true" or "1200.50 EUR".
    #[garde(length(chars, min = 1, max = 500))]
    value: String,
    /// Ignored.
    #[serde(rename = "quote")]
    _quote: Option<String>,
    /// Ignored.
    #[serde(rename = "page")]
    _page: Option<u32>,
}

#[output]
struct Confirmed {
    /// The card.
    item: Record<Card>,
    /// The fields that were worked out from others.
    derived: Vec<&'static str>,
    /// What could not be written or worked out, and why.
    warnings: Vec<String>,
}

/// Writes accepted or corrected terms to the document's card, over the values there. Tell the
/// person any warnings. A party is not written: pass counterpartyId for that.
#[tool(title = "Confirm terms", role = Member, list = Card, confirm = false, undoable = true,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn extraction_confirm(area: &mut Area<Destroy>, input: Confirm) -> Result<Confirmed> {
    let Confirm { document_id, terms, counterparty_id } = input;
    let Some(card) = area.get(document_id).await?.card else {
        refuse!("This document is on no card. Set its cardId with `list_document_update` first.");
    };
    let card = area.get(card).await?;
    if let Some(counterparty) = counterparty_id {
        area.get(counterparty).await?;
    } else if terms.is_empty() {
        refuse!(
            InvalidArguments,
            "`terms` is empty. Pass those that you accept from `extraction_get`."
        );
    }
    let patch = patch(&terms, &card)?.set_some(Card::COUNTERPARTY, counterparty_id);
    let item = area.update(card.id, patch).await?;

    let written = area.unrestricted().get(card.id).await?;
    let has = |keys: &[Key]| terms.iter().any(|term| keys.contains(&term.key));
    let mut touched = Vec::new();
    if has(&[Key::EffectiveDate, Key::Term]) && !has(&[Key::EndDate]) {
        touched.push(&END_DATE);
    }
    if has(&[Key::EndDate, Key::NoticePeriod]) || written.end_date != card.end_date {
        touched.push(&NOTICE_DATE);
    }
    let mut derived = Vec::new();
    let mut warnings = Vec::new();
    for date in touched {
        let name = date.name;
        match (date.outright(&written), date.derivation(&written)) {
            (None, Ok(_)) => derived.push(name),
            (None, Err(why)) => warnings.push(format!("{name} could not be derived: {why}.")),
            (Some(own), derivation) if derivation != Ok(own) => {
                warnings.push(format!("{name} is still {own}, since it was set outright."));
            }
            (Some(_), _) => {}
        }
    }
    if has(&[Key::Party]) && written.counterparty.is_none() {
        let advice = "Find or create the other side's contact, and pass it as counterpartyId.";
        warnings.push(format!("No party was written. {advice}"));
    }
    if has(&[Key::Value]) && written.currency.is_none() {
        warnings.push("The value has no currency. Give it like `1200.50 EUR`.".into());
    }
    if let (Some(old), Some(new)) = (&card.currency, &written.currency)
        && old != new
    {
        warnings.push(format!("The card's currency changed from {old} to {new}."));
    }
    Ok(Confirmed { item, derived, warnings })
}

/// The accepted terms alone, so that the card derives the rest.
fn patch(terms: &[Accepted], card: &Card) -> Result<Patch<Card>> {
    let mut patch = Patch::new();
    let mut problems = Vec::new();
    for (at, Accepted { key, value, .. }) in terms.iter().enumerate() {
        let differs = |other: &Accepted| other.key == *key && other.value != *value;
        if *key != Key::Party && terms[..at].iter().any(differs) {
            problems.push(format!("terms[{at}] ({key}): given twice; keep the right one"));
            continue;
        }
        // After a problem the patch is never used, so it need not stay whole.
        match accept(std::mem::take(&mut patch), card, *key, value.trim()) {
            Ok(longer) => patch = longer,
            Err(why) => problems.push(format!("terms[{at}] ({key}): {why}")),
        }
    }
    if !problems.is_empty() {
        refuse!(InvalidArguments, "Nothing was written.\n- {}", problems.join("\n- "));
    }
    Ok(patch)
}

fn accept(patch: Patch<Card>, card: &Card, key: Key, value: &str) -> Result<Patch<Card>, String> {
    fn said(why: impl Display) -> String {
        why.to_string()
    }
    // "Perpetual" and "10 business days" are true of a contract, though no date follows from them.
    let period = || match parse_period(value) {
        Err(why @ ParseError::Contradictory) => Err(said(why)),
        _ => Ok(value),
    };
    Ok(match key {
        _ if value.is_empty() => return Err("has no value; leave it out".into()),
        Key::Party => patch,
        Key::EffectiveDate => patch.set(Card::EFFECTIVE_DATE, parse_date(value).map_err(said)?),
        Key::EndDate => patch.set(Card::END_DATE, parse_date(value).map_err(said)?),
        Key::Jurisdiction => patch.set(Card::JURISDICTION, value),
        Key::Term => patch.set(Card::TERM, period()?),
        Key::NoticePeriod => patch.set(Card::NOTICE_PERIOD, period()?),
        Key::RenewalTerm => patch.set(Card::RENEWAL_TERM, period()?),
        Key::AutoRenewal => match &*value.to_lowercase() {
            "true" | "yes" => patch.set(Card::AUTO_RENEWAL, true),
            "false" | "no" => patch.set(Card::AUTO_RENEWAL, false),
            _ => return Err("write `true` or `false`".into()),
        },
        Key::Value => {
            let money = parse_money(value, card.currency.as_deref()).map_err(said)?;
            let amount: Decimal = money.amount.parse().map_err(said)?;
            patch.set(Card::VALUE, amount).set_some(Card::CURRENCY, money.currency)
        }
    })
}
