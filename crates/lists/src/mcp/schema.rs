//! The schemas of the generated tools, as one caller sees them.
//!
//! A model is sent all of these before the person has said a word, so they are kept small: a query
//! names each field once, in a description. Yet each stands alone and has the whole filter grammar,
//! since a client may load a single tool, and may drop the server's instructions.

use areaway_core::__private::{Scalar, View};
use serde_json::{Map, Value as Json, json};

use super::data::{Form, MAX_NESTED};
use super::export;
use super::links::ACTIONS;
use super::order::direction_schema;
use super::projection::{Level, flag_schema, natural_schema};
use crate::operation::Operation;
use crate::position::Relation;
use crate::shape::Shape;
use crate::shape::field::FieldShape;

const GRAMMAR: &str = "{field: value or {equals|not|in|notIn|lt|lte|gt|gte|contains|startsWith|\
    endsWith: value}, AND|OR|NOT: [filters]}. Case-insensitive; null is no value.";

pub(super) fn closed(properties: Json, required: &[&str]) -> Json {
    let mut schema =
        json!({ "type": "object", "properties": properties, "additionalProperties": false });
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

fn open() -> Json {
    json!({ "type": "object", "additionalProperties": true })
}

fn text() -> Json {
    json!({ "type": "string" })
}

fn list_of(items: Json) -> Json {
    json!({ "type": "array", "items": items })
}

fn described(mut schema: Json, description: &str) -> Json {
    if !description.is_empty() {
        schema["description"] = description.into();
    }
    schema
}

pub(super) fn output(shape: &Shape, operation: Operation) -> Json {
    let (properties, required): (_, &[&str]) = match operation {
        Operation::Query => {
            let properties = json!({
                "items": list_of(shape.row_schema()),
                "hasMore": flag_schema(),
                "count": { "type": "integer" },
                "truncated": described(list_of(text()), "Relations that have more rows than shown."),
                "export": open(),
            });
            (properties, &["items", "hasMore"])
        }
        Operation::Create | Operation::Update => (json!({ "item": shape.row_schema() }), &["item"]),
        Operation::Delete => (json!({ "deletedId": text() }), &["deletedId"]),
    };
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": true,
    })
}

pub(super) fn input(shape: &'static Shape, operation: Operation, view: View<'_>) -> Json {
    let data = |about| described(data(&Form::of_tool(shape, operation, view), view), about);
    match operation {
        Operation::Query => query(shape, view),
        Operation::Create => closed(json!({ "data": data("The new record.") }), &["data"]),
        Operation::Update => {
            let data = data("Only the fields to change; null clears one.");
            closed(json!({ "where": target(), "data": data }), &["where", "data"])
        }
        Operation::Delete => closed(json!({ "where": target() }), &["where"]),
    }
}

fn target() -> Json {
    let expected =
        described(text(), "As last read. The call fails if the record has changed since.");
    described(closed(json!({ "id": text(), "updatedAt": expected }), &["id"]), "Which record.")
}

fn query(shape: &Shape, view: View<'_>) -> Json {
    let order = json!({ "type": "object", "additionalProperties": direction_schema() });
    let top = Level::Top;
    let take = format!("Default {}, at most {}.", top.default_take(), top.max_take());
    let properties = json!({
        "where": described(open(), &about_where(shape, view)),
        "orderBy": described(order, "Such as {createdAt: desc}. Default: oldest first."),
        "take": described(natural_schema(), &take),
        "skip": described(natural_schema(), "Offset, for pagination."),
        "fields": described(open(), &about_fields(shape, view)),
        "count": described(flag_schema(), "Add the total."),
        "export": described(export::schema(), "Add a 10-minute link to a file of all matches."),
    });
    closed(properties, &[])
}

fn about_where(shape: &Shape, view: View<'_>) -> String {
    let mut values = Vec::new();
    let mut relations = Vec::new();
    for (_, field) in shape.filterable(view) {
        if field.to_many().is_none() {
            values.push(with_choices(field));
        }
        if let Some(related) = field.related() {
            relations.push(with_list(field, related));
        }
    }
    let mut about = format!("{GRAMMAR} Fields: {}.", values.join(" "));
    if shape.custom.is_some() {
        about += " Name a custom field as custom.KEY, in orderBy and fields too.";
    }
    if !relations.is_empty() {
        about += &format!(" Relations take {{some|every|none: filter}}: {}.", relations.join(" "));
    }
    about
}

fn with_choices(field: &FieldShape) -> String {
    match (field.scalar, field.schema["enum"].as_array()) {
        (Scalar::Select, Some(choices)) => {
            let choices: Vec<_> = choices.iter().filter_map(Json::as_str).collect();
            format!("{}({})", field.name, choices.join("|"))
        }
        _ => field.value_name.clone(),
    }
}

/// A relation's fields are those of its list's own query tool, so its name must lead there.
fn with_list(relation: &FieldShape, related: &Shape) -> String {
    if relation.name.starts_with(related.key) {
        return relation.name.clone();
    }
    format!("{}({})", relation.name, related.key)
}

fn about_fields(shape: &Shape, view: View<'_>) -> String {
    let filterable: Vec<usize> = shape.filterable(view).map(|(position, _)| position).collect();
    let mut unnamed = Vec::new();
    let mut relations = Vec::new();
    for (position, field) in shape.projectable(view) {
        if !filterable.contains(&position) {
            unnamed.extend(field.keys());
        }
        relations.extend(field.related().map(|related| (field, related)));
    }

    let mut about = "Only these, as {field: true}.".to_owned();
    if !unnamed.is_empty() {
        about += &format!(" Besides those in where: {}.", unnamed.join(" "));
    }
    if !relations.is_empty() {
        about += " Add a relation with true or {fields}.";
    }
    if relations.iter().any(|(field, _)| field.to_many().is_some()) {
        let nested = Level::Nested;
        about += &format!(
            " A to-many also takes where, orderBy, take ({}, at most {}), skip, count.",
            nested.default_take(),
            nested.max_take(),
        );
    }
    for (field, related) in relations {
        // No other tool would name them.
        if !related.has_tool(Operation::Query, view.settings) {
            let values = related.projectable(view).filter(|(_, field)| field.to_many().is_none());
            let names: Vec<_> = values.map(|(_, field)| field.value_name.as_str()).collect();
            about += &format!(" Fields of {}: {}.", field.name, names.join(" "));
        }
    }
    about
}

/// A to-one relation is advertised by its id alone, though `{connect: {id}}` is read too.
fn data(form: &Form, view: View<'_>) -> Json {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for (_, field) in &form.writable {
        let schema = match field.to_many() {
            Some(_) => links(field, form.operation),
            None => value(field, form.operation, view),
        };
        properties.insert(field.value_name.clone(), schema);
        if form.requires(field) {
            required.push(field.value_name.as_str());
        }
    }
    for (field, relation) in &form.nestable {
        properties.insert(field.name.clone(), nested(*relation, view));
    }
    closed(properties.into(), &required)
}

fn value(field: &FieldShape, operation: Operation, view: View<'_>) -> Json {
    let mut schema = field.limited_schema(&view.settings.limits).into_owned();
    let mut about = field.doc.to_owned();
    if operation == Operation::Create {
        let default = field.default.as_ref().map(|default| default());
        if let Some(default) = default.filter(|default| !default.is_null()) {
            schema["default"] = field.scalar.to_json(&default);
        }
    } else {
        if field.optional {
            schema = json!({ "anyOf": [schema, { "type": "null" }] });
        }
        if field.is_map() {
            about += " Changes only the keys given; null removes one.";
        }
    }
    described(schema, about.trim())
}

fn links(field: &FieldShape, operation: Operation) -> Json {
    if operation == Operation::Create {
        return described(list_of(text()), format!("{} Their ids.", field.doc).trim());
    }
    let actions = ACTIONS.map(|action| (action.name(), list_of(text())));
    let about = format!("{} By ids; `set` replaces all, and goes alone.", field.doc);
    described(closed(actions.into_iter().collect(), &[]), about.trim())
}

fn nested(relation: Relation, view: View<'_>) -> Json {
    let mut schema = list_of(data(&Form::of_nested(relation, view), view));
    schema["maxItems"] = MAX_NESTED.into();
    described(schema, &format!("The {} records to create with it.", relation.owner().noun))
}
