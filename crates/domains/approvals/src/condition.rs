//! What a tier's condition may say, and whether a card meets it.
//!
//! A tier is skipped only if the card certainly fails its condition, whatever its [`gaps`] hide.
//!
//! A condition reads only the card and its counterparty, since [`crate::skipped`] must hear of
//! every change that could alter the answer.

mod custom;
mod gaps;
mod wording;

use areaway_cards::Card;
use areaway_lists::custom_key;
use areaway_lists::host::stored_filter;
use areaway_lists::prelude::*;
use areaway_workflows::host::{Condition, ConditionWritten, operands};
use serde_json::Value;

use self::gaps::{Assume, Gaps};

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
    /// That depends on something that the card does not say, so the tier is needed.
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
    let party = match card.counterparty.filter(|_| reads_counterparty(condition)) {
        Some(id) => Some(area.unrestricted().get(id).await?),
        None => None,
    };
    let gaps = Gaps::new(card, party.as_deref(), condition);
    let at_most = gaps.assuming(condition, Assume::Pass);
    let at_least = gaps.assuming(condition, Assume::Fail);
    match any_matches(area, Card::ID.equals(card.id), at_most, "when").await {
        Ok(true) => {}
        Ok(false) => return Ok(Fit::Fails),
        Err(error) if error.refusal().is_some() => return Ok(Fit::Unreadable),
        Err(error) => return Err(error),
    }
    match any_matches(area, Card::ID.equals(card.id), at_least, "when").await {
        Ok(true) => Ok(Fit::Meets),
        Ok(false) => Ok(Fit::InDoubt),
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
        "value" | "dueDate" | "effectiveDate" | "custom" => unpack(test),
        _ if custom_key(key).is_some() => {}
        "currency" => clean_currencies(test, path)?,
        "term" | "noticePeriod" | "renewalTerm" => {
            refuse_order(key, test, path)?;
            refuse_fragments(key, test, path)?;
        }
        "counterparty" => {
            unpack(test);
            if let Value::Object(quantifiers) = test {
                for contact in quantifiers.values_mut() {
                    clean_conditions(contact, CONTACT_FIELDS, path)?;
                }
            }
        }
        // The other fields that a filter can put in order hold text.
        _ => refuse_order(key, test, path)?,
    }
    Ok(())
}

/// Text sorts by its letters, which puts "10 years" below "3 years".
fn refuse_order(field: &str, test: &Value, path: &str) -> Result<()> {
    let Value::Object(operators) = test else { return Ok(()) };
    for (operator, operand) in operators {
        if matches!(operator.as_str(), "lt" | "lte" | "gt" | "gte") {
            refuse!(
                InvalidArguments,
                "In `{path}`, `{field}` is text, so `{operator}` would put \"10\" below \"3\". List \
                 the values that need no tier with `notIn`, or use a custom field of type number."
            );
        }
        refuse_order(field, operand, path)?;
    }
    Ok(())
}

/// A period can be written in other units, so its letters say nothing.
fn refuse_fragments(field: &str, test: &Value, path: &str) -> Result<()> {
    let Value::Object(operators) = test else { return Ok(()) };
    for (operator, operand) in operators {
        if matches!(operator.as_str(), "contains" | "startsWith" | "endsWith") {
            refuse!(
                InvalidArguments,
                "In `{path}`, `{field}` cannot take `{operator}`, since \"3 years\" may be written \
                 \"36 months\". List whole periods with `in` or `notIn`."
            );
        }
        refuse_fragments(field, operand, path)?;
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
