//! Schemas in the small dialect that every client accepts.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value as Json, json};

/// Marks the schema of one record, which the gate returns as `{item}`.
pub const RECORD_MARK: &str = "x-record";

/// `#[input]` marks an `Option<Option<T>>` with this: for it, null is not the same as absent.
const NULLABLE_MARK: &str = "x-nullable";

pub(crate) const STANDARD_FORMATS: [&str; 10] =
    ["date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uuid"];

/// The schema of arguments: an object takes no keys but its own.
pub fn input_schema<T: JsonSchema>() -> Json {
    generate::<T>(false)
}

/// The schema of a result, and whether it is one record's. Objects are open, so that a client
/// which holds an older listing accepts a result that has grown.
pub(crate) fn output_schema<T: JsonSchema>() -> (Json, bool) {
    let is_record = schemars::schema_for!(T).get(RECORD_MARK).is_some();
    (generate::<T>(true), is_record)
}

fn generate<T: JsonSchema>(open: bool) -> Json {
    let mut settings = SchemaSettings::draft2020_12();
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    simplify(&mut schema, open);
    if let Json::Object(root) = &mut schema {
        root.shift_remove("description");
    }
    schema
}

fn simplify(schema: &mut Json, open: bool) {
    let Json::Object(node) = schema else { return };
    drop_null(node);
    merge_variants(node);
    node.retain(|keyword, value| match keyword.as_str() {
        "title" | RECORD_MARK => false,
        "default" => !open && !value.is_null(),
        "format" => STANDARD_FORMATS.iter().any(|format| value == format),
        _ => true,
    });
    if let Some(Json::String(text)) = node.get_mut("description") {
        *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    if node.get("type").is_some_and(|kind| kind == "object") {
        if !node.contains_key("additionalProperties") {
            node.entry("properties").or_insert_with(|| json!({}));
            node.insert("additionalProperties".into(), open.into());
        }
        let properties = node.get_mut("properties").and_then(Json::as_object_mut);
        properties.into_iter().flat_map(Map::values_mut).for_each(|inner| simplify(inner, open));
    }
    for keyword in ["items", "additionalProperties"] {
        node.get_mut(keyword).into_iter().for_each(|inner| simplify(inner, open));
    }
    if node.shift_remove(NULLABLE_MARK).is_some() && !open {
        allow_null(node);
    }
}

fn allow_null(node: &mut Map<String, Json>) {
    let description = node.shift_remove("description");
    let value = std::mem::take(node);
    node.insert("anyOf".into(), json!([value, { "type": "null" }]));
    if let Some(description) = description {
        node.insert("description".into(), description);
    }
}

/// The schema of an argument's other values, if it takes null as a value.
pub(crate) fn besides_null(schema: &Json) -> Option<&Json> {
    match schema["anyOf"].as_array()?.as_slice() {
        [value, null] if null["type"] == "null" => Some(value),
        _ => None,
    }
}

/// Optional means absent from `required`, not nullable.
fn drop_null(node: &mut Map<String, Json>) {
    if let Some(Json::Array(branches)) = node.get_mut("anyOf") {
        branches.retain(|branch| branch["type"] != "null");
        if let [Json::Object(only)] = &mut branches[..] {
            let only = std::mem::take(only);
            node.shift_remove("anyOf");
            only.into_iter().for_each(|(keyword, value)| _ = node.entry(keyword).or_insert(value));
        }
    }
    if let Some(Json::Array(values)) = node.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Json::Array(kinds)) = node.get_mut("type") {
        kinds.retain(|kind| kind != "null");
        if kinds.len() == 1 {
            node["type"] = kinds.remove(0);
        }
    }
}

/// An enum with documented variants comes as `oneOf`; clients want `enum`.
fn merge_variants(node: &mut Map<String, Json>) {
    let Some(Json::Array(branches)) = node.get("oneOf") else { return };
    if !branches.iter().all(|branch| branch["type"] == "string") {
        return;
    }
    let values = branches.iter().flat_map(|branch| {
        branch.get("const").into_iter().chain(branch["enum"].as_array().into_iter().flatten())
    });
    let values = values.cloned().collect();
    node.shift_remove("oneOf");
    node.insert("type".into(), "string".into());
    node.insert("enum".into(), values);
}

/// Leaves out each null that stands for an optional property. Free-form JSON keeps its own.
pub fn without_nulls(schema: &Json, value: &mut Json) {
    match (value, schema.get("properties"), schema.get("items")) {
        (Json::Object(object), Some(properties), _) => object.retain(|key, value| {
            properties.get(key).is_none_or(|inner| {
                without_nulls(inner, value);
                !value.is_null()
            })
        }),
        (Json::Array(items), _, Some(inner)) => {
            items.iter_mut().for_each(|item| without_nulls(inner, item));
        }
        _ => {}
    }
}

/// The length of a value's JSON.
pub(crate) fn json_size(value: &impl serde::Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
}
