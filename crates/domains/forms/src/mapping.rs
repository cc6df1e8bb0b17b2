//! Which answer fills which field of a card.

use areaway_cards::Card;
use areaway_lists::prelude::*;
use areaway_terms::parse_currency;

use crate::answer::FormValue;
use crate::question::Kind;

#[choice]
pub(crate) enum CardField {
    Title,
    Description,
    Counterparty,
    Value,
    Currency,
    DueDate,
    EffectiveDate,
    EndDate,
    NoticeDate,
    NoticePeriod,
    Term,
    AutoRenewal,
    RenewalTerm,
    Jurisdiction,
    Confidential,
}

impl CardField {
    /// The kinds of question that can fill it, the usual one first.
    pub(crate) fn takes(self) -> &'static [Kind] {
        match self {
            Self::Counterparty => &[Kind::Contact],
            Self::Value => &[Kind::Money, Kind::Number],
            Self::DueDate | Self::EffectiveDate | Self::EndDate | Self::NoticeDate => &[Kind::Date],
            Self::AutoRenewal | Self::Confidential => &[Kind::Checkbox],
            _ => &[Kind::Text, Kind::Choice],
        }
    }

    /// Why the card would not take this answer. Asked first, so that the question can be named.
    pub(crate) fn objection(self, answer: &FormValue) -> Option<String> {
        let longest = match self {
            Self::Title => 300,
            Self::Description => 10_000,
            _ => 200,
        };
        match answer {
            FormValue::Text(text) if self == Self::Currency => {
                parse_currency(text).err().map(|why| why.to_string())
            }
            FormValue::Text(text) if text.chars().count() > longest => {
                Some(format!("must have at most {longest} characters"))
            }
            FormValue::Amount(amount, _) if *amount < Decimal::ZERO => {
                Some("must not be negative".into())
            }
            _ => None,
        }
    }

    /// The currency that this answer would give the card.
    pub(crate) fn currency(self, answer: &FormValue) -> Option<String> {
        match (self, answer) {
            (Self::Value, FormValue::Amount(_, currency)) => currency.clone(),
            (Self::Currency, FormValue::Text(text)) => parse_currency(text).ok().map(Into::into),
            _ => None,
        }
    }

    pub(crate) fn fill(self, card: Patch<Card>, answer: &FormValue) -> Patch<Card> {
        let card = card.set_some(Card::CURRENCY, self.currency(answer));
        match (self, answer.clone()) {
            (Self::Title, FormValue::Text(text)) => card.set(Card::TITLE, text),
            (Self::Description, FormValue::Text(text)) => card.set(Card::DESCRIPTION, text),
            (Self::NoticePeriod, FormValue::Text(text)) => card.set(Card::NOTICE_PERIOD, text),
            (Self::Term, FormValue::Text(text)) => card.set(Card::TERM, text),
            (Self::RenewalTerm, FormValue::Text(text)) => card.set(Card::RENEWAL_TERM, text),
            (Self::Jurisdiction, FormValue::Text(text)) => card.set(Card::JURISDICTION, text),
            (Self::Counterparty, FormValue::Contact(it)) => card.set(Card::COUNTERPARTY, it.id),
            (Self::Value, FormValue::Amount(amount, _)) => card.set(Card::VALUE, amount),
            (Self::DueDate, FormValue::Date(date)) => card.set(Card::DUE_DATE, date),
            (Self::EffectiveDate, FormValue::Date(date)) => card.set(Card::EFFECTIVE_DATE, date),
            (Self::EndDate, FormValue::Date(date)) => card.set(Card::END_DATE, date),
            (Self::NoticeDate, FormValue::Date(date)) => card.set(Card::NOTICE_DATE, date),
            (Self::AutoRenewal, FormValue::Checked(on)) => card.set(Card::AUTO_RENEWAL, on),
            (Self::Confidential, FormValue::Checked(on)) => card.set(Card::CONFIDENTIAL, on),
            _ => card,
        }
    }
}
