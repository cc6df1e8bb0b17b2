//! Reads a JSON Schema as one of the few kinds of value that every MCP client accepts.

use serde_json::{Map, Value as Json, json};

use super::document::{Document, entries, items};
use super::{prose, sample};
use crate::names::{Scope, snake};

const MAX_CHOICES: usize = 40;
/// A greater bound is a type's range, which tells a model nothing.
const MAX_SIZE: u64 = 100_000;
const MAX_NUMBER: f64 = 2e9;
const MAX_NESTING: usize = 16;

pub(super) enum Kind {
    Text {
        format: Option<&'static str>,
        pattern: Option<(String, String)>,
        length: Bounds<u64>,
    },
    Integer(Bounds<i64>),
    Number(Bounds<f64>),
    Boolean,
    Date,
    Timestamp,
    Choice(Vec<String>),
    List(Box<Kind>, Bounds<u64>),
    Struct(Vec<Field>),
    /// An object with any keys.
    Object,
}

/// The least and the most.
pub(super) type Bounds<T> = [Option<T>; 2];

pub(super) struct Field {
    /// The upstream's name for it.
    pub(super) wire: String,
    /// In snake_case.
    pub(super) name: String,
    pub(super) doc: String,
    pub(super) required: bool,
    /// Whether null is sent on as a value. Otherwise it counts as absent.
    pub(super) nullable: bool,
    pub(super) kind: Kind,
}

impl Field {
    /// Lets null through for it and for the fields within it, wherever they are optional.
    pub(super) fn let_clear(&mut self) {
        self.nullable |= !self.required;
        if let Kind::Struct(fields) = &mut self.kind {
            fields.iter_mut().for_each(Self::let_clear);
        }
    }
}

impl Kind {
    /// Whether it can be written in a path, a query or a form.
    pub(super) fn is_flat(&self) -> bool {
        match self {
            Self::List(item, _) => item.is_flat() && !matches!(**item, Self::List(..)),
            Self::Struct(_) | Self::Object => false,
            _ => true,
        }
    }
}

/// Reads the schemas of one operation, in more or less detail.
pub(super) struct Reader<'a> {
    pub(super) document: &'a Document,
    pub(super) area_param: Option<&'a str>,
    pub(super) doc_chars: usize,
    /// Objects below this depth take any keys, which also ends a type that contains itself.
    pub(super) max_depth: usize,
    /// Each reads on from the tool's name.
    pub(super) notes: Vec<String>,
}

impl Reader<'_> {
    pub(super) fn is_area(&self, name: &str) -> bool {
        self.area_param.is_some_and(|area| snake(area) == snake(name))
    }

    /// One schema with no reference, `allOf` or alternatives.
    pub(super) fn flat(&mut self, schema: &Json) -> Result<Json, String> {
        self.flatten(schema, MAX_NESTING).map(Json::Object)
    }

    fn flatten(&mut self, schema: &Json, nesting: usize) -> Result<Map<String, Json>, String> {
        let nesting = nesting.checked_sub(1).ok_or("its schema is made of itself")?;
        let mut flat = schema.as_object().cloned().unwrap_or_default();
        flat.retain(|key, _| !["$ref", "allOf", "oneOf", "anyOf"].contains(&key.as_str()));
        if schema.get("$ref").is_some() {
            merge(&mut flat, self.flatten(self.document.follow(schema)?, nesting)?);
        }
        flat.retain(|key, value| key != "properties" || *value != json!({}));
        for part in items(&schema["allOf"]) {
            merge(&mut flat, self.flatten(part, nesting)?);
        }
        let forms = items(&schema["oneOf"]).chain(items(&schema["anyOf"]));
        if forms.clone().any(is_null) || items(&schema["type"]).any(|kind| kind == "null") {
            flat.insert("nullable".into(), true.into());
        }
        let forms = forms.filter(|form| !is_null(form));
        if forms.clone().count() > 1 && forms.clone().all(|form| form["const"].is_string()) {
            flat.insert("enum".into(), forms.map(|form| form["const"].clone()).collect());
        } else if let Some(first) = forms.clone().next() {
            // Beside properties, alternatives only say which of those go together.
            if !flat.contains_key("properties") {
                merge(&mut flat, self.flatten(first, nesting)?);
                if forms.count() > 1 {
                    self.note("takes only the first form of a value that has several".into());
                    require_sole_property(&mut flat);
                }
            }
        }
        Ok(flat)
    }

    pub(super) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The kind of a flat schema.
    pub(super) fn kind(&mut self, schema: &Json, depth: usize) -> Result<Kind, String> {
        let size = |keys: [&str; 2]| {
            keys.map(|key| schema[key].as_u64().filter(|n| (1..=MAX_SIZE).contains(n)))
        };
        Ok(match type_of(schema).ok_or("it has no type")? {
            "string" => text(schema, size(["minLength", "maxLength"]))?,
            "boolean" => Kind::Boolean,
            "number" => Kind::Number(range(schema, 0.0)),
            "integer" => {
                let [least, most] = range(schema, 1.0);
                Kind::Integer([least.map(|n| n.ceil() as i64), most.map(|n| n.floor() as i64)])
            }
            "array" if depth > MAX_NESTING => return Err("it is a list of itself".into()),
            "array" => {
                let item = self.flat(&schema["items"])?;
                Kind::List(self.kind(&item, depth + 1)?.into(), size(["minItems", "maxItems"]))
            }
            "object" if depth >= self.max_depth || schema["properties"].is_null() => Kind::Object,
            "object" => match self.fields(schema, depth + 1, &mut Scope::of_fields(&[]))? {
                fields if fields.is_empty() => Kind::Object,
                fields => Kind::Struct(fields),
            },
            other => return Err(format!("it has the type `{other}`")),
        })
    }

    /// The properties of a flat schema that a caller may set.
    pub(super) fn fields(
        &mut self,
        schema: &Json,
        depth: usize,
        names: &mut Scope,
    ) -> Result<Vec<Field>, String> {
        let mut fields = Vec::new();
        for (wire, property) in entries(&schema["properties"]) {
            let required = items(&schema["required"]).any(|name| name == wire);
            let read = self.flat(property).and_then(|property| {
                if property["readOnly"] == true {
                    return Ok(None);
                }
                if self.is_area(wire) {
                    return Err("it names a tenant inside the body".into());
                }
                Ok(Some((self.kind(&property, depth)?, property)))
            });
            if let Some(Some((kind, property))) = self.unless_optional(wire, required, read)? {
                let name = names.claim(&snake(wire), &snake(&format!("body {wire}")));
                let doc = self.doc(&property["description"], &property, &kind);
                let nullable = property["nullable"] == true;
                fields.push(Field { wire: wire.clone(), name, doc, required, nullable, kind });
            }
        }
        Ok(fields)
    }

    /// What cannot be expressed is left out if it is optional, and else costs the whole tool.
    pub(super) fn unless_optional<T>(
        &mut self,
        name: &str,
        required: bool,
        read: Result<T, String>,
    ) -> Result<Option<T>, String> {
        match read {
            Err(why) if required => Err(format!("it needs `{name}`, but {why}")),
            read => Ok(read.map_err(|why| self.note(format!("leaves out `{name}`: {why}"))).ok()),
        }
    }

    /// The description, and then what the schema says that the kind does not.
    pub(super) fn doc(&self, description: &Json, schema: &Json, kind: &Kind) -> String {
        let given = description.as_str().or(schema["description"].as_str()).unwrap_or_default();
        let mut parts = vec![prose::summary(given, self.doc_chars)];
        if !matches!(kind, Kind::Choice(_)) && schema["enum"].is_array() {
            parts.push(prose::summary(&format!("One of {}.", schema["enum"]), self.doc_chars));
        }
        let default = &schema["default"];
        if default.is_number()
            || default.is_boolean()
            || default.as_str().is_some_and(|it| !it.is_empty())
        {
            parts.push(prose::summary(&format!("Default {default}."), self.doc_chars));
        }
        prose::line(&parts.join(" "))
    }
}

pub(super) fn type_of(schema: &Json) -> Option<&str> {
    let listed = || items(&schema["type"]).filter_map(Json::as_str).find(|kind| *kind != "null");
    let implied = || match schema {
        _ if schema.get("properties").or(schema.get("additionalProperties")).is_some() => {
            Some("object")
        }
        _ if schema.get("items").is_some() => Some("array"),
        _ => (schema["enum"][0].is_string() || schema["const"].is_string()).then_some("string"),
    };
    schema["type"].as_str().or_else(listed).or_else(implied)
}

fn is_null(form: &Json) -> bool {
    form["type"] == "null" || form["enum"] == json!([null])
}

/// Without it the object would be empty, and so of no form in particular.
fn require_sole_property(form: &mut Map<String, Json>) {
    let names: Vec<_> = form.get("properties").into_iter().flat_map(entries).collect();
    if let [(only, _)] = names[..] {
        form.insert("required".into(), json!([only]));
    }
}

/// What is there already wins, except that properties and their `required` add up.
fn merge(into: &mut Map<String, Json>, more: Map<String, Json>) {
    for (key, value) in more {
        match (key.as_str(), into.get_mut(&key), value) {
            ("required", Some(Json::Array(names)), Json::Array(more)) => names.extend(more),
            ("properties", Some(Json::Object(all)), Json::Object(more)) => {
                for (name, property) in more {
                    let both = all.get(&name).map(|first| json!({ "allOf": [first, property] }));
                    all.insert(name, both.unwrap_or(property));
                }
            }
            (_, Some(_), _) => {}
            (_, None, value) => _ = into.insert(key, value),
        }
    }
}

fn text(schema: &Json, length: Bounds<u64>) -> Result<Kind, String> {
    let mut values: Vec<String> = Vec::new();
    for value in items(&schema["enum"]).chain([&schema["const"]]).filter_map(Json::as_str) {
        if !values.iter().any(|seen| seen == value) {
            values.push(value.into());
        }
    }
    let format = schema["format"].as_str().unwrap_or_default();
    Ok(match format {
        _ if (1..=MAX_CHOICES).contains(&values.len()) => Kind::Choice(values),
        "binary" => return Err("it is a file".into()),
        "date" => Kind::Date,
        "date-time" => Kind::Timestamp,
        _ => Kind::Text {
            format: sample::FORMATS.iter().map(|(name, _)| *name).find(|name| *name == format),
            pattern: sample::matching(schema),
            length,
        },
    })
}

/// `step` is the distance from an exclusive bound, which 3.0 and 3.1 write differently.
fn range(schema: &Json, step: f64) -> Bounds<f64> {
    [("minimum", "exclusiveMinimum", step), ("maximum", "exclusiveMaximum", -step)].map(
        |(inclusive, exclusive, step)| {
            let bound = match (schema[inclusive].as_f64(), &schema[exclusive]) {
                (_, Json::Number(beyond)) => beyond.as_f64().map(|bound| bound + step),
                (bound, Json::Bool(true)) => bound.map(|bound| bound + step),
                (bound, _) => bound,
            };
            bound.filter(|bound| bound.abs() < MAX_NUMBER)
        },
    )
}
