//! A valid call of each tool, with every argument, for the generated test.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use regex::Regex;
use serde_json::{Value as Json, json};

use super::document::items;
use super::operation::{Place, Tool};
use super::schema::{Field, Kind};
use crate::names::camel;

/// It passes for text and for a number.
pub(super) const TENANT: &str = "1001";
/// The formats that clients know, each with a value.
pub(super) const FORMATS: [(&str, &str); 3] = [
    ("email", "ada@example.com"),
    ("uri", "urn:example:sample"),
    ("uuid", "6f1c2a40-83d5-4b7e-9a10-5c2e8d4f7b31"),
];
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn call(tool: &Tool, name: &str) -> Json {
    let mut path = tool.path.clone();
    for (_, field) in tool.arguments.iter().filter(|(place, _)| *place == Place::Path) {
        let value = in_path(&value(&field.kind));
        let value = utf8_percent_encode(&value, ESCAPED).to_string();
        path = path.replace(&format!("{{{}}}", field.wire), &value);
    }
    for tenant in &tool.tenants {
        path = path.replace(&format!("{{{}}}", tenant.wire), TENANT);
    }
    json!({
        "tool": name,
        "arguments": object(tool.arguments.iter().map(|(_, field)| field)),
        "request": format!("{} {path}", tool.method.to_uppercase()),
    })
}

/// A schema's pattern and a text that matches it. Without such a text the tool could not be
/// tested, so the pattern is left to the upstream.
pub(super) fn matching(schema: &Json) -> Option<(String, String)> {
    let pattern = Regex::new(schema["pattern"].as_str()?).ok()?;
    let given = items(&schema["examples"]).chain([&schema["example"], &schema["default"]]);
    let mut tried = given.filter_map(Json::as_str).chain(["sample", "1", "ABC", "AB"]);
    Some((pattern.to_string(), tried.find(|text| pattern.is_match(text))?.into()))
}

fn object<'a>(fields: impl Iterator<Item = &'a Field>) -> Json {
    fields.map(|field| (camel(&field.name), value(&field.kind))).collect()
}

fn value(kind: &Kind) -> Json {
    match kind {
        Kind::Text { pattern: Some((_, text)), .. } => json!(text),
        Kind::Text { format, length: [least, most], .. } => {
            let known = FORMATS.iter().find(|(name, _)| Some(*name) == *format);
            let length = most.unwrap_or(6).min(6).max(least.unwrap_or(0)) as usize;
            let plain = || "sample".chars().cycle().take(length).collect::<String>();
            known.map_or_else(plain, |(_, text)| (*text).into()).into()
        }
        Kind::Integer([least, most]) => {
            json!(least.unwrap_or(1).max(1).min(most.unwrap_or(i64::MAX)))
        }
        // Either bound may be an exclusive one.
        Kind::Number([Some(least), Some(most)]) => json!(least.midpoint(*most)),
        Kind::Number([least, most]) => {
            json!(least.map(|n| n + 1.5).or(most.map(|n| n - 1.5)).unwrap_or(1.5))
        }
        Kind::Boolean => json!(true),
        Kind::Date => json!("2026-03-04"),
        Kind::Timestamp => json!("2026-03-04T09:30:00Z"),
        Kind::Choice(values) => {
            json!(values.iter().find(|it| !it.is_empty()).unwrap_or(&values[0]))
        }
        Kind::List(item, [least, _]) => vec![value(item); least.unwrap_or(1) as usize].into(),
        Kind::Struct(fields) => object(fields.iter()),
        Kind::Object => json!({}),
    }
}

fn in_path(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(in_path).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
