//! Reads arguments as models write them: coerces by the schema, then validates by the same one.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use regex::Regex;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Number, Value as Json};

use super::problems::{Problems, child, comparable};
use crate::schema::besides_null;
use crate::values::time;
use crate::{Currency, Decimal, Email, Id, Limits};

const NUL: &str = "must not contain a NUL character";
/// Beyond this a float no longer tells which whole number or decimal was written.
const EXACT_DIGITS: usize = 15;

/// The value in its one clean form, or `None` once everything wrong with it has been told.
pub fn coerce(schema: &Json, value: Json, path: &str, problems: &mut Problems) -> Option<Json> {
    if let Some(inner) = besides_null(schema) {
        return if value.is_null() { Some(value) } else { coerce(inner, value, path, problems) };
    }
    let scalar = match schema["type"].as_str() {
        Some("object") => return by_properties(schema, value, path, problems),
        Some("array") => return by_items(schema, value, path, problems),
        Some("string") => text(schema, value),
        Some("integer") => number(schema, &value, true),
        Some("number") => number(schema, &value, false),
        Some("boolean") => boolean(&value),
        _ if has_nul(&value) => Err(NUL.into()),
        _ => Ok(value),
    };
    scalar.map_or_else(|problem| problems.fail(path, problem), Some)
}

/// Reads an argument that was given, so that null becomes `Some(None)`.
pub fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

/// Whether an optional argument was sent only to say that there is none.
pub fn is_absent(schema: &Json, value: &Json) -> bool {
    let is_text = || {
        schema["type"] == "string"
            && schema["pattern"] != Decimal::PATTERN
            && schema["pattern"] != Currency::PATTERN
            && schema.get("format").or(schema.get("enum")).is_none()
    };
    value.is_null()
        || is_nil_id(schema, value)
        || (value.as_str().is_some_and(|text| text.trim().is_empty()) && !is_text())
}

/// Some clients fill in every property of a schema, and so every id, with zeros.
fn is_nil_id(schema: &Json, value: &Json) -> bool {
    let id = || value.as_str()?.parse::<Id<()>>().ok();
    schema["format"] == "uuid" && id().is_some_and(|id| id.uuid().is_nil())
}

/// The object or array that was sent as JSON text, or else the value as it is.
pub fn unpack(value: Json, path: &str, problems: &mut Problems) -> Option<Json> {
    let Some(text) = value.as_str().filter(|text| text.trim_start().starts_with(['{', '['])) else {
        return Some(value);
    };
    problems.unpacked_values += super::count::count_values(text.as_bytes());
    if problems.unpacked_values > problems.max_values {
        let limit = problems.max_values;
        return problems.fail(path, format_args!("has too many values (json_values = {limit})"));
    }
    let limit = problems.max_depth;
    match serde_json::from_str(text) {
        Ok(inner) if depth(&inner) > limit => {
            problems.fail(path, format_args!("is nested too deeply (json_depth = {limit})"))
        }
        Ok(inner) => Some(inner),
        Err(error) => problems.fail(path, format_args!("is text that is not valid JSON: {error}")),
    }
}

/// A call's arguments as an object, though a model sent them as JSON text or as null. The error is
/// for the caller to read.
pub fn unpack_arguments(sent: Json, limits: &Limits) -> crate::Result<Map<String, Json>> {
    if sent.is_null() {
        return Ok(Map::new());
    }
    let mut problems = Problems::new(limits);
    let arguments = object(sent, "", &mut problems);
    problems.into_result()?;
    Ok(arguments.unwrap_or_default())
}

/// The value as an object, which may have been sent as JSON text.
pub fn object(value: Json, path: &str, problems: &mut Problems) -> Option<Map<String, Json>> {
    match unpack(value, path, problems)? {
        Json::Object(object) => Some(object),
        _ => problems.fail(path, "must be an object"),
    }
}

fn by_properties(schema: &Json, value: Json, path: &str, problems: &mut Problems) -> Option<Json> {
    let before = problems.count();
    let clean = properties(schema, object(value, path, problems)?, path, problems);
    (problems.count() == before).then_some(Json::Object(clean))
}

/// The valid entries of an object.
pub(crate) fn properties(
    schema: &Json,
    given: Map<String, Json>,
    path: &str,
    problems: &mut Problems,
) -> Map<String, Json> {
    let declared = schema["properties"].as_object();
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Json::as_str);
    let mut missing: Vec<_> = required.collect();
    let mut clean = Map::new();
    for (key, value) in given {
        let inner = match (declared.and_then(|all| all.get(&key)), &schema["additionalProperties"])
        {
            // A required id is looked up, so that the answer says that nothing has it.
            (Some(inner), _) if is_nil_id(inner, &value) && missing.contains(&&*key) => inner,
            (Some(inner), _) if besides_null(inner).is_some() => inner,
            (Some(inner), _) if is_absent(inner, &value) => continue,
            (Some(inner), _) => inner,
            (None, Json::Bool(false)) => {
                let valid = declared.into_iter().flat_map(Map::keys).map(String::as_str);
                problems.unknown_key(path, &key, valid);
                continue;
            }
            (None, _) if key.contains('\0') => {
                problems.add(&child(path, &key), NUL);
                continue;
            }
            (None, other) => other,
        };
        missing.retain(|name| *name != key);
        if let Some(value) = coerce(inner, value, &child(path, &key), problems) {
            clean.insert(key, value);
        }
    }
    for key in missing {
        match schema["properties"][key]["description"].as_str() {
            Some(hint) => problems.add(&child(path, key), format_args!("is required. {hint}")),
            None => problems.add(&child(path, key), "is required"),
        }
    }
    clean
}

fn by_items(schema: &Json, value: Json, path: &str, problems: &mut Problems) -> Option<Json> {
    let Json::Array(items) = unpack(value, path, problems)? else {
        return problems.fail(path, "must be a list");
    };
    if let Some(bound) = outside(schema, ["minItems", "maxItems"], items.len() as f64) {
        return problems.fail(path, format_args!("must have {bound} items"));
    }
    let clean = items
        .into_iter()
        .enumerate()
        .map(|(at, item)| coerce(&schema["items"], item, &format!("{path}[{at}]"), problems));
    // Collected twice, so that the items after a wrong one are looked at too.
    clean.collect::<Vec<_>>().into_iter().collect()
}

fn text(schema: &Json, value: Json) -> Result<Json, String> {
    let is_decimal = schema["pattern"] == Decimal::PATTERN;
    let text = match value {
        Json::String(text) if text.contains('\0') => return Err(NUL.into()),
        Json::String(text) => text,
        Json::Number(number) if !number.is_f64() => number.to_string(),
        Json::Number(number) if is_decimal && is_exact(&number) => number.to_string(),
        _ if is_decimal => return Err("must be a decimal in a string, such as \"1200.50\"".into()),
        _ => return Err("must be text".into()),
    };
    if let Some(values) = schema["enum"].as_array() {
        return one_of(values, &text);
    }
    let text = match schema["format"].as_str() {
        _ if is_decimal => return Ok(text.parse::<Decimal>()?.to_string().into()),
        _ if schema["pattern"] == Currency::PATTERN => text.parse::<Currency>()?.to_string(),
        Some("uuid") => text.parse::<Id<()>>()?.to_string(),
        Some("email") => text.parse::<Email>()?.to_string(),
        Some("date") => time::date(&text)?.to_string(),
        Some("date-time") => time::timestamp(&text)?.to_string(),
        _ => text,
    };
    if schema["minLength"].as_u64() > Some(0) && text.trim().is_empty() {
        return Err("must not be empty".into());
    }
    if let Some(bound) = outside(schema, ["minLength", "maxLength"], text.chars().count() as f64) {
        return Err(format!("must have {bound} characters"));
    }
    match schema["pattern"].as_str() {
        Some(pattern) if !matches(pattern, &text) => Err(format!("must match {pattern}")),
        _ => Ok(text.into()),
    }
}

fn one_of(values: &[Json], text: &str) -> Result<Json, String> {
    let names = || values.iter().filter_map(Json::as_str);
    let written = comparable(text);
    let alike: Vec<_> = names().filter(|name| comparable(name) == written).collect();
    match alike[..] {
        [only] => Ok(only.into()),
        _ if alike.contains(&text) => Ok(text.into()),
        _ => Err(format!("must be one of: {}", names().collect::<Vec<_>>().join(", "))),
    }
}

fn number(schema: &Json, value: &Json, whole: bool) -> Result<Json, String> {
    let written = match value {
        Json::Number(number) => Some(number.clone()),
        Json::String(text) => text.trim().parse::<Number>().ok(),
        _ => None,
    };
    let number = written.and_then(|number| match number.as_f64() {
        _ if !whole || number.is_i64() => Some(number),
        Some(float) if float.fract() == 0.0 && float.abs() < 1e15 => Some((float as i64).into()),
        _ => None,
    });
    let wanted = if whole { "a whole number such as 1200" } else { "a number such as 1200.5" };
    let number = number.ok_or_else(|| format!("must be {wanted}"))?;
    match outside(schema, ["minimum", "maximum"], number.as_f64().unwrap_or_default()) {
        Some(bound) => Err(format!("must be {bound}")),
        None => Ok(number.into()),
    }
}

fn boolean(value: &Json) -> Result<Json, String> {
    let flag = value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok());
    flag.map(Json::Bool).ok_or_else(|| "must be true or false".into())
}

/// The bound that a size breaks, in words.
fn outside(schema: &Json, [low, high]: [&str; 2], size: f64) -> Option<String> {
    let low = &schema[low];
    let high = &schema[high];
    if low.as_f64().is_some_and(|low| size < low) {
        return Some(format!("at least {low}"));
    }
    high.as_f64().is_some_and(|high| size > high).then(|| format!("at most {high}"))
}

fn is_exact(number: &Number) -> bool {
    number.to_string().bytes().filter(u8::is_ascii_digit).count() <= EXACT_DIGITS
}

/// Patterns come from the linked schemas alone, so there are few to keep.
fn matches(pattern: &str, text: &str) -> bool {
    static COMPILED: LazyLock<Mutex<HashMap<String, Option<Regex>>>> =
        LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let regex = compiled.entry(pattern.into()).or_insert_with(|| Regex::new(pattern).ok()).clone();
    drop(compiled);
    regex.is_some_and(|regex| regex.is_match(text))
}

fn has_nul(value: &Json) -> bool {
    match value {
        Json::String(text) => text.contains('\0'),
        Json::Array(items) => items.iter().any(has_nul),
        Json::Object(object) => {
            object.iter().any(|(key, value)| key.contains('\0') || has_nul(value))
        }
        _ => false,
    }
}

fn depth(value: &Json) -> usize {
    match value {
        Json::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Json::Object(object) => 1 + object.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
