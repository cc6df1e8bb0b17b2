//! A tier's condition. This crate keeps it and puts it in words; a higher domain judges cards by it.

use areaway_lists::prelude::*;
use serde_json::{Map, Value};

/// A filter on cards, as their query tool takes it.
pub type Condition = Map<String, Value>;

/// The event before a new condition is stored. A subscriber refuses it, or gives its clean form.
pub struct ConditionWritten {
    /// As the caller wrote it.
    pub condition: Condition,
    /// What to call it in a refusal.
    pub path: String,
}

impl Event for ConditionWritten {
    type Answer = Condition;
}

/// The condition to store for the tier at this index. An empty one is none.
pub(crate) async fn checked(
    area: &mut Area<Read>,
    index: usize,
    condition: Condition,
) -> Result<Option<Condition>> {
    if condition.is_empty() {
        return Ok(None);
    }
    let written = ConditionWritten { condition, path: format!("approvalTiers[{index}].when") };
    let clean = area.emit(&written).await?.pop();
    Ok(Some(clean.unwrap_or(written.condition)))
}

/// The conditions under `AND`, `OR` or `NOT`, which take one or a list.
pub fn operands(written: &Value) -> Vec<&Condition> {
    match written {
        Value::Array(list) => list.iter().filter_map(Value::as_object).collect(),
        one => one.as_object().into_iter().collect(),
    }
}

/// A condition for people, such as `value is above 100000 and currency is "EUR"`.
pub fn in_words(condition: &Condition) -> String {
    let parts = condition.iter().map(|(key, written)| match key.as_str() {
        "AND" => joined(written, "and"),
        "OR" => format!("({})", joined(written, "or")),
        "NOT" => format!("not ({})", joined(written, "or")),
        field => test_in_words(field, written),
    });
    parts.collect::<Vec<_>>().join(" and ")
}

fn joined(written: &Value, word: &str) -> String {
    let parts: Vec<_> = operands(written).into_iter().map(in_words).collect();
    parts.join(&format!(" {word} "))
}

fn test_in_words(field: &str, written: &Value) -> String {
    let Value::Object(operators) = written else {
        return comparison(field, "is", written);
    };
    let parts = operators.iter().map(|(operator, operand)| match operator.as_str() {
        "equals" => comparison(field, "is", operand),
        "not" if operand.is_object() => format!("not ({})", test_in_words(field, operand)),
        "not" => comparison(field, "is not", operand),
        "in" => comparison(field, "is one of", operand),
        "notIn" => comparison(field, "is none of", operand),
        "lt" => comparison(field, "is below", operand),
        "lte" => comparison(field, "is at most", operand),
        "gt" => comparison(field, "is above", operand),
        "gte" => comparison(field, "is at least", operand),
        "contains" => comparison(field, "contains", operand),
        "startsWith" => comparison(field, "starts with", operand),
        "endsWith" => comparison(field, "ends with", operand),
        "some" => format!("it has a {field} where ({})", joined(operand, "and")),
        "none" => format!("it has no {field} where ({})", joined(operand, "and")),
        "every" => format!("it has no {field} or one where ({})", joined(operand, "and")),
        key => test_in_words(&format!("{field}.{key}"), operand),
    });
    parts.collect::<Vec<_>>().join(" and ")
}

fn comparison(field: &str, verb: &str, operand: &Value) -> String {
    match operand {
        Value::Null => format!("{field} {verb} empty"),
        Value::String(number) if number.parse::<Decimal>().is_ok() => {
            format!("{field} {verb} {number}")
        }
        // As JSON, text has quotes, and so cannot pass for a part of the sentence.
        _ => format!("{field} {verb} {operand}"),
    }
}
