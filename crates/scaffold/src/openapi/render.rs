//! Writes a tool as the Rust that a person would. rustfmt lays it out afterwards.

use std::fmt::Debug;

use heck::ToUpperCamelCase;

use super::operation::{JSON, Place, Tenant, Tool};
use super::prose::{doc_comment, from_name};
use super::schema::{Bounds, Field, Kind};
use crate::names::{Scope, camel, raw, snake};

/// The types that one file defines.
struct Types {
    names: Scope,
    written: String,
}

pub(super) fn file(tool: &Tool, name: &str) -> String {
    let mut types = Types { names: Scope::of_types(), written: String::new() };
    let fields: String = tool.arguments.iter().map(|(_, it)| types.field(it, true)).collect();
    let mut input = String::new();
    let mut parameter = "";
    if !fields.is_empty() {
        input = format!("#[input]\nstruct Input {{\n{fields}}}\n\n");
        parameter = ", input: Input";
    }
    let Tool { method, path, title, .. } = tool;
    let read_only = tool.is_read_only();
    let idempotent = tool.is_idempotent();
    let (role, mode) = match *method {
        "get" => ("Viewer", "Read"),
        "delete" => ("Member", "Destroy"),
        _ => ("Member", "Write"),
    };
    let advice = match *method {
        "post" => "// A POST may do anything. If this one only adds, say `destructive = false`.\n",
        _ => "",
    };
    format!(
        "use areaway_upstream::prelude::*;\n\nuse crate::API;\n\n{input}{}{}{advice}\
         #[tool(title = {title:?}, role = {role},\n       read_only = {read_only}, \
         destructive = {}, idempotent = {idempotent}, open_world = true)]\n\
         async fn {name}(remote: &mut Remote<{mode}>{parameter}) -> Result<Reply> {{\n    \
         API.{method}({path:?}){}\n        .send(remote)\n        .await\n}}\n",
        types.written,
        doc_comment(&tool.description, 0),
        !read_only,
        steps(tool).iter().map(|step| format!("\n        .{step}")).collect::<String>(),
    )
}

fn steps(tool: &Tool) -> Vec<String> {
    let step = |place: Place, wire: &str, value: String| match place {
        Place::Path => format!("path({wire:?}, {value})"),
        Place::Query => format!("query({wire:?}, {value})"),
        Place::Joined(between) => format!("query_joined({wire:?}, {value}, \"{between}\")"),
        Place::Header => format!("header({wire:?}, {value})"),
        Place::Property => format!("field({wire:?}, {value})"),
        Place::Body => format!("body({value})"),
    };
    let tenants = tool.tenants.iter().map(|Tenant { place, wire, is_number }| {
        let parsed = if *is_number { ".parse::<i64>()?" } else { "" };
        step(*place, wire, format!("API.tenant(remote)?{parsed}"))
    });
    let arguments = tool.arguments.iter().map(|(place, field)| {
        let value = format!("input.{}", raw(&field.name));
        if field.nullable && !field.required {
            format!("nullable_field({:?}, {value})", field.wire)
        } else {
            step(*place, &field.wire, value)
        }
    });
    let mut steps: Vec<_> = tenants.chain(arguments).collect();
    if let Some(media_type) = &tool.media_type {
        let fills_body = |step: &String| {
            ["field(", "nullable_field(", "body("].into_iter().any(|call| step.starts_with(call))
        };
        if !steps.iter().any(fills_body) {
            steps.push("body(Object::new())".into());
        }
        steps.extend((media_type != JSON).then(|| format!("media_type({media_type:?})")));
    }
    steps
}

impl Types {
    /// The request's steps give an argument its upstream name; serde gives a nested field its own.
    fn field(&mut self, field: &Field, is_argument: bool) -> String {
        let Field { wire, name, doc, required, nullable, kind } = field;
        let mut text = doc_comment(doc, 4);
        if text.is_empty() && is_argument {
            text = doc_comment(&format!("{}.", from_name(wire)), 4);
        }
        let mut attributes = rules(kind);
        if !is_argument && *wire != camel(name) {
            attributes.push(format!("serde(rename(serialize = {wire:?}))"));
        }
        if !is_argument && !required {
            attributes.push("serde(skip_serializing_if = \"Option::is_none\")".into());
        }
        text.extend(attributes.iter().map(|attribute| format!("    #[{attribute}]\n")));
        let of = self.name_of(kind, name);
        let of = match (required, nullable) {
            (true, _) => of,
            (false, false) => format!("Option<{of}>"),
            (false, true) => format!("Option<Option<{of}>>"),
        };
        format!("{text}    {}: {of},\n", raw(name))
    }

    fn name_of(&mut self, kind: &Kind, field: &str) -> String {
        let (head, members) = match kind {
            Kind::Text { .. } => return "String".into(),
            Kind::Integer(_) => return "i64".into(),
            Kind::Number(_) => return "f64".into(),
            Kind::Boolean => return "bool".into(),
            Kind::Date => return "Date".into(),
            Kind::Timestamp => return "Timestamp".into(),
            Kind::Object => return "Object".into(),
            Kind::List(item, _) => return format!("Vec<{}>", self.name_of(item, field)),
            Kind::Choice(values) => ("#[choice]\nenum", variants(values)),
            Kind::Struct(fields) => {
                let fields = fields.iter().map(|field| self.field(field, false)).collect();
                ("#[input]\n#[derive(Serialize)]\nstruct", fields)
            }
        };
        let name = self.names.claim(field, &format!("{field}_value")).to_upper_camel_case();
        self.written += &format!("{head} {name} {{\n{members}}}\n\n");
        name
    }
}

fn variants(values: &[String]) -> String {
    let mut names = Scope::of_fields(&[]);
    let written = values.iter().map(|value| {
        let name = names.claim(&snake(value), &format!("{}_value", snake(value)));
        let variant = name.to_upper_camel_case();
        if heck::AsLowerCamelCase(&variant).to_string() == *value {
            format!("    {variant},\n")
        } else {
            format!("    #[name = {value:?}]\n    {variant},\n")
        }
    });
    written.collect()
}

fn rules(kind: &Kind) -> Vec<String> {
    fn bounded<T: Debug>(start: &str, bounds: &Bounds<T>) -> Option<String> {
        let given = ["min", "max"].iter().zip(bounds);
        let given = given.filter_map(|(key, bound)| Some(format!("{key} = {:?}", bound.as_ref()?)));
        let given: Vec<_> = given.collect();
        (!given.is_empty()).then(|| format!("garde({start}{}))", given.join(", ")))
    }
    let rules = match kind {
        Kind::Text { format, pattern, length } => vec![
            bounded("length(chars, ", length),
            format.map(|format| format!("schemars(extend(\"format\" = {format:?}))")),
            pattern.as_ref().map(|(it, _)| format!("schemars(extend(\"pattern\" = {it:?}))")),
        ],
        Kind::Integer(range) => vec![bounded("range(", range)],
        Kind::Number(range) => vec![bounded("range(", range)],
        Kind::List(_, length) => vec![bounded("length(", length)],
        _ => Vec::new(),
    };
    rules.into_iter().flatten().collect()
}

/// No less than the size of the JSON Schema that these fields will have.
pub(super) fn schema_bytes<'a>(fields: impl Iterator<Item = &'a Field>) -> usize {
    fn of(kind: &Kind) -> usize {
        let own = match kind {
            Kind::Date | Kind::Timestamp => r#","format":"date-time""#.len(),
            Kind::Choice(values) => format!(r#","enum":{values:?}"#).len(),
            Kind::List(item, _) => r#","items":"#.len() + of(item),
            Kind::Struct(fields) => schema_bytes(fields.iter()),
            Kind::Object => r#","additionalProperties":true"#.len(),
            _ => 0,
        };
        // A rule takes fewer bytes as keywords than as an attribute, but for its second name.
        r#"{"type":"boolean"}"#.len()
            + own
            + rules(kind).iter().map(|it| it.len() + 5).sum::<usize>()
    }
    let each = fields.map(|Field { name, doc, required, nullable, kind, .. }| {
        let or_null = usize::from(*nullable) * r#"{"anyOf":[,{"type":"null"}]}"#.len();
        let described = r#","description":"#.len() + format!("{doc:?}").len().max(name.len() + 4);
        (name.len() + 4) * (1 + usize::from(*required)) + described + or_null + of(kind)
    });
    r#","properties":{},"required":[],"additionalProperties":false"#.len() + each.sum::<usize>()
}
