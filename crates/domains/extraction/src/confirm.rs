//! Writes accepted terms to a document's card.

use std::fmt::Display;

use areaway_cards::Card;
use areaway_contacts::Contact;
use areaway_documents::Document;
use areaway_lists::prelude::*;
use areaway_terms::{ParseError, parse_date, parse_money, parse_period};

use crate::dates;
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

/// Writes accepted or corrected terms to the document's card, over the values there. Unless given,
/// endDate is derived as the last day of the term, and noticeDate as endDate less the notice
/// period; tell the person any warnings. A party is not written: pass counterpartyId for that.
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
        refuse!("`terms` is empty. Pass those that you accept from `extraction_get`.");
    }
    let mut plan = Plan::new(&terms, &card)?;
    let has = |keys: &[Key]| terms.iter().any(|term| keys.contains(&term.key));
    if has(&[Key::EffectiveDate, Key::Term]) && !has(&[Key::EndDate]) {
        plan.derive_end_date();
    }
    if has(&[Key::EndDate, Key::NoticePeriod]) || !plan.derived.is_empty() {
        plan.derive_notice_date();
    }
    if has(&[Key::Party]) && counterparty_id.or(card.counterparty).is_none() {
        let advice = "Find or create the other side's contact, and pass it as counterpartyId.";
        plan.warnings.push(format!("No party was written. {advice}"));
    }
    if has(&[Key::Value]) && plan.card.currency.is_none() {
        plan.warnings.push("The value has no currency. Give it like `1200.50 EUR`.".into());
    }
    let patch = plan.patch().set_some(Card::COUNTERPARTY, counterparty_id);
    let item = area.update(card.id, patch).await?;
    Ok(Confirmed { item, derived: plan.derived, warnings: plan.warnings })
}

/// The card as it will be.
struct Plan {
    card: Card,
    derived: Vec<&'static str>,
    warnings: Vec<String>,
}

impl Plan {
    fn new(terms: &[Accepted], card: &Card) -> Result<Self> {
        let (mut card, mut problems) = (card.clone(), Vec::new());
        for (at, Accepted { key, value, .. }) in terms.iter().enumerate() {
            let differs = |other: &Accepted| other.key == *key && other.value != *value;
            if *key != Key::Party && terms[..at].iter().any(differs) {
                problems.push(format!("terms[{at}] ({key}): given twice; keep the right one"));
            } else if let Err(why) = accept(&mut card, *key, value.trim()) {
                problems.push(format!("terms[{at}] ({key}): {why}"));
            }
        }
        if !problems.is_empty() {
            refuse!("Nothing was written.\n- {}", problems.join("\n- "));
        }
        Ok(Self { card, derived: Vec::new(), warnings: Vec::new() })
    }

    fn derive_end_date(&mut self) {
        let end = dates::end_date(self.card.effective_date, self.card.term.as_deref());
        self.card.end_date = self.note("endDate", end, self.card.end_date);
    }

    fn derive_notice_date(&mut self) {
        let notice = dates::notice_date(self.card.end_date, self.card.notice_period.as_deref());
        self.card.notice_date = self.note("noticeDate", notice, self.card.notice_date);
    }

    fn note(
        &mut self,
        field: &'static str,
        new: Result<Date, String>,
        old: Option<Date>,
    ) -> Option<Date> {
        match new {
            Ok(date) => {
                self.derived.push(field);
                Some(date)
            }
            Err(why) => {
                let kept = old.map(|old| format!(" It is still {old}.")).unwrap_or_default();
                self.warnings.push(format!("{field} could not be derived: {why}.{kept}"));
                old
            }
        }
    }

    fn patch(&self) -> Patch<Card> {
        let card = self.card.clone();
        Patch::new()
            .set(Card::EFFECTIVE_DATE, card.effective_date)
            .set(Card::END_DATE, card.end_date)
            .set(Card::NOTICE_DATE, card.notice_date)
            .set(Card::NOTICE_PERIOD, card.notice_period)
            .set(Card::TERM, card.term)
            .set(Card::AUTO_RENEWAL, card.auto_renewal)
            .set(Card::JURISDICTION, card.jurisdiction)
            .set(Card::VALUE, card.value)
            .set(Card::CURRENCY, card.currency)
    }
}

fn accept(card: &mut Card, key: Key, value: &str) -> Result<(), String> {
    fn said(why: impl Display) -> String {
        why.to_string()
    }
    // "Perpetual" and "10 business days" are true of a contract, though no date follows from them.
    let period = || match parse_period(value) {
        Err(why @ ParseError::Contradictory) => Err(said(why)),
        _ => Ok(Some(value.to_owned())),
    };
    match key {
        _ if value.is_empty() => return Err("has no value; leave it out".into()),
        Key::Party => {}
        Key::EffectiveDate => card.effective_date = Some(parse_date(value).map_err(said)?),
        Key::EndDate => card.end_date = Some(parse_date(value).map_err(said)?),
        Key::Jurisdiction => card.jurisdiction = Some(value.into()),
        Key::Term => card.term = period()?,
        Key::NoticePeriod => card.notice_period = period()?,
        Key::AutoRenewal => match &*value.to_lowercase() {
            "true" | "yes" => card.auto_renewal = Some(true),
            "false" | "no" => card.auto_renewal = Some(false),
            _ => return Err("write `true` or `false`".into()),
        },
        Key::Value => {
            let money = parse_money(value).map_err(said)?;
            card.value = Some(money.amount.parse().map_err(said)?);
            card.currency = money.currency.or(card.currency.take());
        }
    }
    Ok(())
}
