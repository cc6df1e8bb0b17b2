//! Which answer fills which field of a card.

use areaway_cards::Card;
use areaway_lists::prelude::*;
use areaway_terms::parse_currency;

use crate::answer::Answer;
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
    pub(crate) fn objection(self, answer: &Answer) -> Option<String> {
        let longest = match self {
            Self::Title => 300,
            Self::Description => 10_000,
            _ => 200,
        };
        match answer {
            Answer::Text(text) if self == Self::Currency => {
                parse_currency(text).err().map(|why| why.to_string())
            }
            Answer::Text(text) if text.chars().count() > longest => {
                Some(format!("must have at most {longest} characters"))
            }
            Answer::Amount(amount, _) if *amount < Decimal::ZERO => {
                Some("must not be negative".into())
            }
            _ => None,
        }
    }

    /// The currency that this answer would give the card.
    pub(crate) fn currency(self, answer: &Answer) -> Option<String> {
        match (self, answer) {
            (Self::Value, Answer::Amount(_, currency)) => currency.clone(),
            (Self::Currency, Answer::Text(text)) => parse_currency(text).ok().map(Into::into),
            _ => None,
        }
    }

    pub(crate) fn fill(self, card: Patch<Card>, answer: &Answer) -> Patch<Card> {
        let card = card.set_some(Card::CURRENCY, self.currency(answer));
        match (self, answer.clone()) {
            (Self::Title, Answer::Text(text)) => card.set(Card::TITLE, text),
            (Self::Description, Answer::Text(text)) => card.set(Card::DESCRIPTION, text),
            (Self::NoticePeriod, Answer::Text(text)) => card.set(Card::NOTICE_PERIOD, text),
            (Self::Term, Answer::Text(text)) => card.set(Card::TERM, text),
            (Self::Jurisdiction, Answer::Text(text)) => card.set(Card::JURISDICTION, text),
            (Self::Counterparty, Answer::Contact(it)) => card.set(Card::COUNTERPARTY, it.id),
            (Self::Value, Answer::Amount(amount, _)) => card.set(Card::VALUE, amount),
            (Self::DueDate, Answer::Date(date)) => card.set(Card::DUE_DATE, date),
            (Self::EffectiveDate, Answer::Date(date)) => card.set(Card::EFFECTIVE_DATE, date),
            (Self::EndDate, Answer::Date(date)) => card.set(Card::END_DATE, date),
            (Self::NoticeDate, Answer::Date(date)) => card.set(Card::NOTICE_DATE, date),
            (Self::AutoRenewal, Answer::Checked(on)) => card.set(Card::AUTO_RENEWAL, on),
            (Self::Confidential, Answer::Checked(on)) => card.set(Card::CONFIDENTIAL, on),
            _ => card,
        }
    }
}
