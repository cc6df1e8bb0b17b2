//! `docs`: the tool reference, written from the registry.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use areaway_core::Role;
use areaway_core::host::{Registry, ToolInfo};
use serde_json::{Value, json};

use crate::check::registry;
use crate::shell::root;

const INTRODUCTION: &str = include_str!("tools_introduction.md");

/// The introduction explains these once.
const COMMON_ARGUMENTS: [&str; 3] = ["areaId", "dryRun", "idempotencyKey"];

pub(crate) fn run(check: bool) -> Result<()> {
    let path = root().join("docs/tools.md");
    let page = page(&registry()?)?;
    if check {
        let written = std::fs::read_to_string(&path).unwrap_or_default();
        ensure!(written == page, "docs/tools.md is out of date; run `cargo xtask docs`");
        return Ok(());
    }
    Ok(std::fs::write(path, page)?)
}

fn page(registry: &Registry) -> Result<String> {
    let of = |domain| registry.tools().iter().filter(move |tool| tool.domain == domain);
    let mut page = format!("{INTRODUCTION}\n| Toolset | Tools |\n|---|---|\n");
    for domain in registry.toolsets() {
        let link = |tool: &ToolInfo| format!("[`{}`](#{})", tool.name, tool.name.to_lowercase());
        writeln!(page, "| {domain} | {} |", of(domain).map(link).collect::<Vec<_>>().join(" "))?;
    }
    for domain in registry.toolsets() {
        writeln!(page, "\n## {domain}")?;
        for tool in of(domain) {
            describe(&mut page, tool)?;
            // The tool's own definition also names internal fields, which no caller can read.
            let definition = registry.definition_for(&tool.name, Role::Admin);
            let definition = definition.context("a listed tool has no definition")?;
            if tool.name.starts_with("list_") && tool.name.ends_with("_query") {
                describe_query(&mut page, &definition["inputSchema"])?;
            } else {
                describe_arguments(&mut page, &definition["inputSchema"])?;
                describe_result(&mut page, &definition["outputSchema"])?;
            }
        }
    }
    Ok(page)
}

fn describe(page: &mut String, tool: &ToolInfo) -> Result<()> {
    let hints = &tool.annotations;
    let facts = [
        Some(match (tool.role, tool.operator_role) {
            (Some(role), _) => format!("Role `{role}`"),
            (None, Some(role)) => format!("Operator role `{role}`"),
            (None, None) => "Global".into(),
        }),
        tool.page_only.then(|| "only from its page".into()),
        (!tool.scopes.is_empty()).then(|| format!("scope `{}`", tool.scopes.join("`, `"))),
        Some(if hints.read_only { "read-only" } else { "writes" }.into()),
        hints.destructive.then(|| "destructive".into()),
        hints.idempotent.then(|| "idempotent".into()),
        hints.open_world.then(|| "open-world".into()),
        tool.confirms.then(|| "asks for confirmation".into()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    writeln!(page, "\n### {}\n\n{}\n\n{facts}", tool.name, tool.description)?;
    Ok(())
}

/// Queries differ only in their record's fields, which their schemas name only in descriptions.
fn describe_query(page: &mut String, schema: &Value) -> Result<()> {
    let filter = &schema["properties"]["where"];
    let projection = &schema["properties"]["fields"];
    let fields = names_after(filter, "Fields: ").context("a query's `where` names no fields")?;
    writeln!(page, "\nIt has the [arguments and result of every query](#queries).\n")?;
    writeln!(page, "- Record fields: {fields}")?;
    if let Some(names) = names_after(projection, "Besides those in where: ") {
        writeln!(page, "- Record fields that cannot be filtered: {names}")?;
    }
    if let Some(names) = names_after(filter, "filter}: ") {
        writeln!(page, "- Relations: {names}")?;
    }
    Ok(())
}

/// The words of a schema's description from `label` to the end of that sentence, as code.
fn names_after(schema: &Value, label: &str) -> Option<String> {
    let (_, rest) = schema["description"].as_str()?.split_once(label)?;
    let (names, _) = rest.split_once('.')?;
    Some(format!("`{}`", names.replace(' ', "`, `")))
}

fn describe_arguments(page: &mut String, schema: &Value) -> Result<()> {
    let mut rows = String::new();
    for field in fields_of(schema, "") {
        if COMMON_ARGUMENTS.contains(&field.path.as_str()) {
            continue;
        }
        let bold = if field.required { "**" } else { "" };
        writeln!(rows, "| {bold}`{}`{bold} | {} |", field.path, type_and_meaning(field.schema))?;
    }
    if !rows.is_empty() {
        write!(page, "\n| Argument | Type | Meaning |\n|---|---|---|\n{rows}")?;
    }
    Ok(())
}

fn describe_result(page: &mut String, schema: &Value) -> Result<()> {
    let fields = fields_of(schema, "");
    if fields.is_empty() {
        writeln!(page, "\nThe result has no fields of its own.")?;
    } else if fields.iter().all(|field| field.schema["description"].is_null()) {
        let named = |field: &Field<'_>| format!("`{}` ({})", field.path, kind(field.schema));
        let names: Vec<String> = fields.iter().map(named).collect();
        writeln!(page, "\nResult: {}.", names.join(", "))?;
    } else {
        writeln!(page, "\n| Result field | Type | Meaning |\n|---|---|---|")?;
        for field in fields {
            writeln!(page, "| `{}` | {} |", field.path, type_and_meaning(field.schema))?;
        }
    }
    Ok(())
}

struct Field<'a> {
    /// Such as `signers[].contactId`.
    path: String,
    required: bool,
    schema: &'a Value,
}

/// The properties of an object, each followed by those nested in it.
fn fields_of<'a>(object: &'a Value, prefix: &str) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    for (name, schema) in object["properties"].as_object().into_iter().flatten() {
        let path = format!("{prefix}{name}");
        // A field that null clears is `anyOf` its own type and null.
        let not_null = schema.pointer("/anyOf/0").unwrap_or(schema);
        let nested = match not_null.get("items") {
            Some(element) => nested_fields(element, &format!("{path}[].")),
            None => nested_fields(not_null, &format!("{path}.")),
        };
        let required = object["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
        fields.push(Field { path, required, schema });
        fields.extend(nested);
    }
    fields
}

/// A record's fields are left out, since its query tool lists them.
fn nested_fields<'a>(schema: &'a Value, prefix: &str) -> Vec<Field<'a>> {
    if is_record(schema) {
        return Vec::new();
    }
    fields_of(schema, prefix)
}

/// A record's schema promises only its id, since the other fields depend on the caller.
fn is_record(schema: &Value) -> bool {
    let only_id = json!(["id"]);
    schema["required"] == only_id && schema["additionalProperties"].as_bool() == Some(true)
}

/// Two cells of a table.
fn type_and_meaning(schema: &Value) -> String {
    let meaning = schema["description"].as_str().unwrap_or_default();
    format!("{} | {}", kind(schema), meaning.replace('|', r"\|").replace('\n', " "))
}

fn kind(schema: &Value) -> String {
    let either = |values: &Value, each: fn(&Value) -> String| {
        Some(values.as_array()?.iter().map(each).collect::<Vec<_>>().join(" or "))
    };
    let choice = |value: &Value| format!("`{}`", value.as_str().unwrap_or_default());
    let plain = || match schema["format"].as_str().or(schema["type"].as_str()) {
        Some("array") => format!("array of {}", kind(&schema["items"])),
        Some("object") if is_record(schema) => "record".to_owned(),
        name => name.unwrap_or("any").to_owned(),
    };
    either(&schema["anyOf"], kind).or(either(&schema["enum"], choice)).unwrap_or_else(plain)
}
