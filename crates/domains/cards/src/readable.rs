//! A card as pages and mails present it.

use std::collections::BTreeMap;
use std::fmt::Display;

use areaway_lists::prelude::*;
use areaway_web::{amount, day, label};

use crate::Card;

/// Terms that belong together stand together.
const ORDER: [&str; 10] = [
    "value",
    "counterparty",
    "effectiveDate",
    "term",
    "endDate",
    "noticePeriod",
    "noticeDate",
    "autoRenewal",
    "renewalTerm",
    "jurisdiction",
];

/// The path of a card's page.
pub fn card_path(area: impl Display, card: Id<Card>) -> String {
    format!("/areas/{area}/cards/{card}")
}

/// A label and a value for each term. `others` is by the name of the card's field.
pub fn readable_terms(
    value: Option<Decimal>,
    currency: Option<&str>,
    counterparty: Option<&str>,
    mut others: BTreeMap<String, String>,
) -> Vec<(String, String)> {
    others.extend(value.map(|value| ("value".into(), amount(value, currency))));
    others.extend(counterparty.map(|name| ("counterparty".into(), name.into())));
    let mut terms: Vec<_> = others.into_iter().collect();
    terms.sort_by_key(|(name, _)| ORDER.iter().position(|it| it == name).unwrap_or(ORDER.len()));
    terms.into_iter().map(|(name, value)| (label(&name), readable(&name, value))).collect()
}

fn readable(name: &str, value: String) -> String {
    match (name, value.as_str()) {
        ("autoRenewal", "true") => "Yes".into(),
        ("autoRenewal", "false") => "No".into(),
        _ if name.ends_with("Date") => value.parse().map_or(value, day),
        _ => value,
    }
}
