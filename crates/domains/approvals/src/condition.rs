//! What a tier's condition may say, and whether a card meets it.
//!
//! A tier is skipped only if the card certainly fails its condition. Amounts are never converted,
//! so a card has no known amount unless it has a value in a currency for which the condition names
//! one. Each test of `value` and `currency` then counts as whichever answer leads to the tier.
//!
//! A condition reads only the card and its counterparty, since [`crate::skipped`] must hear of
//! every change that could alter the answer.

mod custom;

use areaway_cards::Card;
use areaway_lists::host::stored_filter;
use areaway_lists::prelude::*;
use areaway_workflows::host::{Condition, ConditionWritten, operands};
use serde_json::{Value, json};

/// Left out is what changes as the work goes on, such as the stage, the assignee and renewed dates.
const CARD_FIELDS: &[&str] = &[
    "value",
    "currency",
    "title",
    "description",
    "authorId",
    "confidential",
    "dueDate",
    "effectiveDate",
    "term",
    "noticePeriod",
    "autoRenewal",
    "renewalTerm",
    "jurisdiction",
    "parentId",
    "relationship",
    "custom",
    "counterpartyId",
    "counterpartyName",
    "counterparty",
];
const CONTACT_FIELDS: &[&str] =
    &["id", "name", "email", "kind", "phone", "companyId", "notes", "internalNotes"];

/// How a card stands to a condition.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Meets,
    /// It cannot be ruled out, so the tier is needed.
    InDoubt,
    Fails,
    /// The condition was valid when it was saved, but a field that it names is gone.
    Unreadable,
}

/// Judges the card as it is, whatever the caller may see of it.
pub(crate) async fn judge(
    area: &mut Area<Read>,
    card: &Record<Card>,
    condition: &Condition,
) -> Result<Fit> {
    // A condition that compares an amount and names no currency fits no card's currency.
    let is_comparable = amount_currencies(condition, &[]).is_none_or(|currencies| {
        card.value.is_some() && card.currency.as_deref().is_some_and(|it| currencies.contains(&it))
    });
    let (written, if_matched) = if is_comparable {
        (Value::Object(condition.clone()), Fit::Meets)
    } else {
        (assuming(condition, Assume::Pass), Fit::InDoubt)
    };
    match any_matches(area, Card::ID.equals(card.id), written, "when").await {
        Ok(true) => Ok(if_matched),
        Ok(false) => Ok(Fit::Fails),
        Err(error) if error.refusal().is_some() => Ok(Fit::Unreadable),
        Err(error) => Err(error),
    }
}

async fn any_matches(
    area: &mut Area<Read>,
    cards: Filter<Card>,
    written: Value,
    path: &str,
) -> Result<bool> {
    let filter = stored_filter::<Card>(&*area, written, path)?;
    area.unrestricted().query(cards.and(filter)).exists().await
}

/// Whether a change to a contact can alter the answer.
pub(crate) fn reads_counterparty(condition: &Condition) -> bool {
    condition.keys().any(|key| key.starts_with("counterparty"))
        || nested(condition).into_iter().any(reads_counterparty)
}

fn is_logic(key: &str) -> bool {
    matches!(key, "AND" | "OR" | "NOT")
}

/// The conditions directly under this one's `AND`, `OR` and `NOT`.
fn nested(condition: &Condition) -> Vec<&Condition> {
    let logic = condition.iter().filter(|(key, _)| is_logic(key));
    logic.flat_map(|(_, written)| operands(written)).collect()
}

/// The values in a field's test, whatever its operators, without nulls.
fn values_in(test: &Value) -> Vec<&Value> {
    match test {
        Value::Null => Vec::new(),
        Value::Array(list) => list.iter().flat_map(values_in).collect(),
        Value::Object(operators) => operators.values().flat_map(values_in).collect(),
        value => vec![value],
    }
}

fn named_currencies(condition: &Condition) -> Vec<&str> {
    let own = condition.get("currency").map(values_in).unwrap_or_default();
    let own = own.into_iter().filter_map(Value::as_str);
    own.chain(nested(condition).into_iter().flat_map(named_currencies)).collect()
}

/// The currencies of the amounts that `value` is compared with, unless there is no such amount.
/// An amount has those of the innermost condition around it that names any.
fn amount_currencies<'a>(condition: &'a Condition, around: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut nearest = named_currencies(condition);
    if nearest.is_empty() {
        nearest = around.to_vec();
    }
    let has_amount = condition.get("value").is_some_and(|test| !values_in(test).is_empty());
    let mut found = has_amount.then(|| nearest.clone());
    for inner in nested(condition) {
        if let Some(currencies) = amount_currencies(inner, &nearest) {
            found.get_or_insert_default().extend(currencies);
        }
    }
    found
}

/// What the tests of `value` and `currency` are taken to answer.
#[derive(Clone, Copy, PartialEq)]
enum Assume {
    Pass,
    Fail,
}

/// The condition with those tests replaced by their answer, which turns round under each `NOT`.
fn assuming(condition: &Condition, answer: Assume) -> Value {
    let mut rest = Condition::new();
    for (key, written) in condition {
        if key == "value" || key == "currency" {
            match answer {
                Assume::Pass => continue,
                Assume::Fail => return json!({ "OR": [] }),
            }
        }
        if !is_logic(key) {
            rest.insert(key.clone(), written.clone());
            continue;
        }
        let inner_answer = match (key.as_str(), answer) {
            ("NOT", Assume::Pass) => Assume::Fail,
            ("NOT", Assume::Fail) => Assume::Pass,
            _ => answer,
        };
        let inner = operands(written).into_iter().map(|inner| assuming(inner, inner_answer));
        rest.insert(key.clone(), inner.collect());
    }
    Value::Object(rest)
}

#[subscribe]
async fn check_written(area: &mut Area<Read>, written: &ConditionWritten) -> Result<Condition> {
    let path = &written.path;
    let mut clean = Value::Object(written.condition.clone());
    // First, since it also holds the condition to the limits on size and depth.
    stored_filter::<Card>(&*area, clean.clone(), path)?;
    clean_conditions(&mut clean, CARD_FIELDS, path)?;
    let clean: Condition = serde_json::from_value(clean)?;
    if amount_currencies(&clean, &[]).is_some_and(|currencies| currencies.is_empty()) {
        refuse!(
            InvalidArguments,
            "`{path}` compares `value` but names no currency. Put one beside it, as in \
             {{\"value\": {{\"gt\": 100000}}, \"currency\": \"EUR\"}}. A card in another currency, \
             or with no value, then gets the tier too."
        );
    }
    Ok(clean)
}

/// Models send objects and lists as JSON text, in which a test would go unnoticed here.
fn unpack(written: &mut Value) {
    let text = written.as_str().filter(|text| text.trim_start().starts_with(['{', '[']));
    if let Some(unpacked) = text.and_then(|text| serde_json::from_str::<Value>(text).ok()) {
        *written = unpacked;
    }
}

/// Checks one condition or a list of them, and brings it into the form that is stored.
fn clean_conditions(written: &mut Value, fields: &[&str], path: &str) -> Result<()> {
    unpack(written);
    match written {
        Value::Array(list) if !list.is_empty() => {
            list.iter_mut().try_for_each(|one| clean_conditions(one, fields, path))
        }
        Value::Object(condition) if !condition.is_empty() => {
            condition.iter_mut().try_for_each(|(key, test)| clean_entry(key, test, fields, path))
        }
        _ => refuse!(InvalidArguments, "`{path}` has an empty condition or list. Leave it out."),
    }
}

fn clean_entry(key: &str, test: &mut Value, fields: &[&str], path: &str) -> Result<()> {
    if is_logic(key) {
        return clean_conditions(test, fields, path);
    }
    let field = key.split_once('.').map_or(key, |(field, _)| field);
    if !fields.contains(&field) {
        refuse!(
            InvalidArguments,
            "`{path}` cannot depend on `{key}`. A condition can use: {}.",
            fields.join(", ")
        );
    }
    match key {
        "value" | "custom" => unpack(test),
        "currency" => clean_currencies(test, path)?,
        "counterparty" => {
            unpack(test);
            if let Value::Object(quantifiers) = test {
                for contact in quantifiers.values_mut() {
                    clean_conditions(contact, CONTACT_FIELDS, path)?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// Cards store codes, so a condition on `€` would match none of them.
fn clean_currencies(test: &mut Value, path: &str) -> Result<()> {
    unpack(test);
    match test {
        Value::Null => {}
        Value::Array(list) => {
            for one in list {
                clean_currencies(one, path)?;
            }
        }
        Value::Object(operators) => {
            for (operator, operand) in operators {
                if !matches!(operator.as_str(), "equals" | "not" | "in" | "notIn") {
                    refuse!(InvalidArguments, "In `{path}`, `currency` cannot take `{operator}`.");
                }
                clean_currencies(operand, path)?;
            }
        }
        written => match written.as_str().unwrap_or_default().parse::<Currency>() {
            Ok(currency) => *written = currency.as_str().into(),
            Err(why) => refuse!(InvalidArguments, "In `{path}`, the currency {written} {why}."),
        },
    }
    Ok(())
}
