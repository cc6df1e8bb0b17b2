//! Values as a contract writes them.

use areaway_core::fold;
use areaway_lists::prelude::*;
use areaway_terms::{disambiguate_printed, parse_currency, parse_date, parse_money};
use areaway_web::{amount, day};
use jiff::tz::TimeZone;
use serde_json::Value;

/// The text for a value. A blank one has none, nor has an object.
pub(super) fn written(value: &Value) -> Option<String> {
    let text = match value {
        Value::Null | Value::Object(_) => return None,
        Value::Bool(true) => "Yes".to_owned(),
        Value::Bool(false) => "No".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => {
            let text = text.trim();
            stored_date(text).map(day).or_else(|| stored_money(text)).unwrap_or_else(|| text.into())
        }
        Value::Array(items) => items.iter().map(written).collect::<Option<Vec<_>>>()?.join(", "),
    };
    text.contains(|c: char| !c.is_whitespace() && !c.is_control()).then_some(text)
}

/// A stored number, which is a JSON number or text.
pub(super) fn decimal(value: &Value) -> Option<Decimal> {
    value.to_string().trim_matches('"').parse().ok()
}

/// Such as "EUR 1,200.50".
pub(super) fn money(value: Decimal, currency: Option<&str>) -> String {
    let figure = amount(value, None);
    match currency {
        Some(code) => format!("{code} {figure}"),
        None => figure,
    }
}

/// Only in the very form that the server stores, since any other text is someone's own wording.
fn stored_date(text: &str) -> Option<Date> {
    if text.ends_with('Z') {
        return Some(TimeZone::UTC.to_datetime(text.parse().ok()?).date());
    }
    text.parse::<Date>().ok().filter(|date| date.to_string() == text)
}

/// As a form keeps it: "1200.50 EUR".
fn stored_money(text: &str) -> Option<String> {
    let (figure, code) = text.split_once(' ')?;
    let value: Decimal = figure.parse().ok()?;
    let is_stored = value.to_string() == figure && parse_currency(code) == Ok(code);
    is_stored.then(|| money(value, Some(code)))
}

/// Whether a given text says what the card's does, in whatever spelling.
pub(super) fn agrees(given: &str, on_card: &str) -> bool {
    let same_words = fold(given).split_whitespace().eq(fold(on_card).split_whitespace());
    let same_day = parse_date(given).is_ok_and(|date| day(date) == on_card);
    same_words || same_day || same_amount(given, on_card)
}

fn same_amount(given: &str, on_card: &str) -> bool {
    // The card's commas always mark thousands.
    let figures = on_card.split(' ').map(|part| disambiguate_printed(&part.replace(',', "")));
    let on_card = figures.collect::<Vec<_>>().join(" ");
    let Ok(own) = parse_money(&on_card, None) else { return false };
    let Ok(given) = parse_money(&disambiguate_printed(given), own.currency.as_deref()) else {
        return false;
    };
    let figure = given.amount.parse::<Decimal>().ok();
    let same_figure = figure.is_some() && figure == own.amount.parse::<Decimal>().ok();
    same_figure && (given.currency.is_none() || given.currency == own.currency)
}
