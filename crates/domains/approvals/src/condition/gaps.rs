//! What is not known about a card, and so cannot excuse it from a tier.
//!
//! A filter reads an empty field as one that fails every test. Here each test of such a field is
//! replaced by an assumed answer instead, unless it tests for null, and so is meant for empty ones.
//! So is a test that the wording of a field leaves open.

use areaway_cards::Card;
use areaway_contacts::Contact;
use areaway_lists::{CustomValues, custom_key, same_key};
use areaway_workflows::host::{Condition, operands};
use serde_json::{Value, json};

use super::wording::{Kind, Wording};
use super::{amount_currencies, is_logic};

/// What the tests of a gap are taken to answer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Assume {
    Pass,
    Fail,
}

impl Assume {
    fn opposite(self) -> Self {
        match self {
            Self::Pass => Self::Fail,
            Self::Fail => Self::Pass,
        }
    }
}

/// What one card leaves open about one condition.
pub(super) struct Gaps<'a> {
    /// Amounts are never converted, so one counts only in a currency that the condition has one in.
    is_amount_known: bool,
    /// The fields of the card and of its counterparty, which share no name.
    empty_fields: Vec<&'static str>,
    texts: Vec<(&'static str, Option<&'a str>, Kind)>,
    custom: Option<&'a CustomValues>,
}

impl<'a> Gaps<'a> {
    pub(super) fn new(card: &'a Card, party: Option<&'a Contact>, condition: &Condition) -> Self {
        let is_amount_known = amount_currencies(condition, &[]).is_none_or(|currencies| {
            let currency = card.currency.as_deref();
            card.value.is_some() && currency.is_some_and(|it| currencies.contains(&it))
        });
        // To have no parent, company, description or notes is a fact, and no gap.
        let fields = [
            ("currency", is_blank(card.currency.as_deref())),
            ("dueDate", card.due_date.is_none()),
            ("effectiveDate", card.effective_date.is_none()),
            ("term", is_blank(card.term.as_deref())),
            ("noticePeriod", is_blank(card.notice_period.as_deref())),
            ("autoRenewal", card.auto_renewal.is_none()),
            ("renewalTerm", is_blank(card.renewal_term.as_deref())),
            ("jurisdiction", is_blank(card.jurisdiction.as_deref())),
            ("counterparty", party.is_none()),
            ("counterpartyId", party.is_none()),
            ("counterpartyName", party.is_none()),
            ("email", party.is_none_or(|it| it.email.is_none())),
            ("phone", party.is_none_or(|it| is_blank(it.phone.as_deref()))),
        ];
        let empty = fields.into_iter().filter(|(_, is_empty)| *is_empty);
        let party_name = party.map(|party| party.name.as_str());
        let texts = vec![
            ("term", card.term.as_deref(), Kind::Period),
            ("noticePeriod", card.notice_period.as_deref(), Kind::Period),
            ("renewalTerm", card.renewal_term.as_deref(), Kind::Period),
            ("jurisdiction", card.jurisdiction.as_deref(), Kind::Name),
            ("counterpartyName", party_name, Kind::Name),
            ("name", party_name, Kind::Name),
            ("title", Some(card.title.as_str()), Kind::Other),
            ("description", card.description.as_deref(), Kind::Other),
        ];
        Self {
            is_amount_known,
            texts,
            empty_fields: empty.map(|(name, _)| name).collect(),
            custom: card.custom.as_deref(),
        }
    }

    /// The condition with each test of a gap replaced by the answer that leads to this outcome.
    pub(super) fn assuming(&self, condition: &Condition, answer: Assume) -> Value {
        let mut rest = Condition::new();
        let mut has_gap = false;
        for (key, test) in condition {
            if self.leaves_open(key, test) {
                has_gap = true;
            } else if let ("custom", Value::Object(tests)) = (key.as_str(), test) {
                let mut known = tests.clone();
                known.retain(|key, test| !self.leaves_custom_open(key, test));
                has_gap |= known.len() < tests.len();
                for (key, test) in &mut known {
                    if let Some(wording) = self.custom_wording(key) {
                        *test = wording.respell(test);
                    }
                }
                if !known.is_empty() {
                    rest.insert(key.clone(), Value::Object(known));
                }
            } else if let Some(wording) = self.wording(key) {
                rest.insert(key.clone(), wording.respell(test));
            } else {
                rest.insert(key.clone(), self.assuming_within(key, test, answer));
            }
        }
        // Siblings are ANDed, so a test that passes can go, and one that fails decides.
        if has_gap && answer == Assume::Fail { json!({ "OR": [] }) } else { Value::Object(rest) }
    }

    /// Goes into the conditions under a key. The answer turns round under `NOT` and `none`.
    fn assuming_within(&self, key: &str, written: &Value, answer: Assume) -> Value {
        let answer = if matches!(key, "NOT" | "none") { answer.opposite() } else { answer };
        match (key, written) {
            ("counterparty", Value::Object(quantifiers)) => self.assuming(quantifiers, answer),
            ("some" | "every" | "none", Value::Object(contact)) => self.assuming(contact, answer),
            _ if is_logic(key) => {
                operands(written).into_iter().map(|inner| self.assuming(inner, answer)).collect()
            }
            _ => written.clone(),
        }
    }

    fn leaves_open(&self, key: &str, test: &Value) -> bool {
        if matches!(key, "value" | "currency") && !self.is_amount_known {
            return true;
        }
        match custom_key(key) {
            Some(key) => self.leaves_custom_open(key, test),
            None if self.empty_fields.contains(&key) => !tests_for_null(test),
            None => self.wording(key).is_some_and(|wording| wording.leaves_open(test)),
        }
    }

    fn wording(&self, key: &str) -> Option<Wording<'a>> {
        if let Some(key) = custom_key(key) {
            return self.custom_wording(key);
        }
        let (_, text, kind) = *self.texts.iter().find(|(field, _, _)| *field == key)?;
        Some(Wording { text: text?, kind })
    }

    fn custom_wording(&self, key: &str) -> Option<Wording<'a>> {
        let (_, value) = self.custom?.iter().find(|(own, _)| same_key(own, key))?;
        Some(Wording { text: value.as_str()?, kind: Kind::Other })
    }

    fn leaves_custom_open(&self, key: &str, test: &Value) -> bool {
        let found = self.custom.into_iter().flatten().find(|(own, _)| same_key(own, key));
        let is_empty = found.is_none_or(|(_, value)| match value {
            Value::String(text) => text.trim().is_empty(),
            other => other.is_null(),
        });
        if is_empty {
            return !tests_for_null(test);
        }
        self.custom_wording(key).is_some_and(|wording| wording.leaves_open(test))
    }
}

fn is_blank(text: Option<&str>) -> bool {
    text.is_none_or(|text| text.trim().is_empty())
}

/// A null under a quantifier is about a field of the contact, and does not count.
fn tests_for_null(test: &Value) -> bool {
    match test {
        Value::Array(list) => list.iter().any(Value::is_null),
        Value::Object(operators) => ["equals", "not", "in", "notIn"]
            .into_iter()
            .filter_map(|operator| operators.get(operator))
            .any(tests_for_null),
        value => value.is_null(),
    }
}
