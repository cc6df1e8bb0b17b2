//! The rules that `cargo xtask check-annotations` applies to the linked catalogue.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use crate::domain::{Addendum, Examples};
use crate::registry::Registry;
use crate::registry::search::search_tools;
use crate::schema::{STANDARD_FORMATS, besides_null};
use crate::tool::primitive::WrittenPrimitive;
use crate::tool::{ToolInfo, Written};

const DESCRIPTION_CHARS: usize = 1000;
const INPUT_BYTES: usize = 4000;
const PLANNER_BYTES: usize = 120_000;
const LISTING_BYTES: usize = 200_000;
/// The tools that every server with areas has, which any description may name.
const ALWAYS_THERE: [&str; 2] = ["area_list", "auth_whoami"];
const SELF_EVIDENT: [&str; 8] =
    ["name", "title", "email", "text", "comment", "reason", "description", "role"];
const GATE_ARGUMENTS: [&str; 3] = ["areaId", "dryRun", "idempotencyKey"];

/// What the check found.
#[derive(Debug, Default)]
pub struct Report {
    /// Each names the tool and the mend.
    pub errors: Vec<String>,
    /// Budgets that are passed.
    pub warnings: Vec<String>,
    /// Names, descriptions and input schemas together.
    pub planner_bytes: usize,
    /// The whole listing.
    pub listing_bytes: usize,
}

impl Registry {
    /// Checks every linked tool.
    pub fn check(&self) -> Report {
        let may_name = |tool: &ToolInfo, named: &ToolInfo| {
            let own = self.entry(&tool.name).is_some_and(|e| e.tool.domain.reaches(named.domain));
            own || inventory::iter::<Addendum>().any(|added| {
                added.tool == tool.name
                    && added.sentence.contains(&named.name)
                    && added.domain.reaches(named.domain)
            })
        };
        let mut report = check_tools(self.tools(), may_name);
        for added in inventory::iter::<Addendum>().filter(|added| self.entry(added.tool).is_none())
        {
            let tool = added.tool;
            let domain = added.domain.name;
            report
                .errors
                .push(format!("{tool}: `{domain}` describes it, but there is no such tool"));
        }
        for written in inventory::iter::<Written>() {
            let (input, (output, _)) = ((written.input)(), (written.output)());
            let taken = GATE_ARGUMENTS.iter().filter(|key| input["properties"].get(key).is_some());
            let reported = ["dryRun", "changes", "effects"].iter().filter(|key| {
                !written.annotations.read_only && output["properties"].get(key).is_some()
            });
            for key in taken.chain(reported) {
                report.errors.push(format!("{}: `{key}` is the gate's; rename it", written.name));
            }
        }
        report.errors.extend(check_tools(search_tools(), |_, _| true).errors);
        report.errors.extend(self.misspelt_names());
        report
    }

    /// A name that is no tool's is harmless while serving, since the operator may have switched the
    /// tool off. So it is found only with settings that switch nothing off.
    fn misspelt_names(&self) -> Vec<String> {
        let settings = &self.linked().settings;
        if !settings.tools.is_empty() || !settings.lists.is_empty() {
            return Vec::new();
        }
        let mut errors = Vec::new();
        for Examples { tool, .. } in inventory::iter::<Examples>() {
            if self.entry(tool).is_none() {
                errors.push(format!("{tool}: it has examples, but there is no such tool"));
            }
        }
        for written in inventory::iter::<WrittenPrimitive>() {
            let name = written.entry_name();
            for tool in written.needs.iter().filter(|tool| self.entry(tool).is_none()) {
                errors.push(format!("{name}: it needs `{tool}`, which is no tool; correct that"));
            }
            let input = (written.tool.input)();
            for key in GATE_ARGUMENTS.iter().filter(|key| input["properties"].get(key).is_some()) {
                errors.push(format!("{name}: `{key}` is the gate's; rename it"));
            }
        }
        errors.sort();
        errors
    }
}

/// Checks definitions. `may_name` says whether the first tool's domain builds on the second's.
pub fn check_tools(tools: &[ToolInfo], may_name: impl Fn(&ToolInfo, &ToolInfo) -> bool) -> Report {
    let mut report = Report::default();
    let mut seen = HashSet::new();
    for tool in tools {
        let mut problems = Vec::new();
        if !seen.insert(&tool.name) {
            problems.push("two tools have this name; rename one".to_owned());
        }
        labels(tool, &mut problems);
        input(tool, &mut problems);
        root(&tool.definition["inputSchema"], "inputSchema", &mut problems);
        // The tools that run others have none.
        if let Some(schema) = tool.definition.get("outputSchema") {
            root(schema, "outputSchema", &mut problems);
        }
        let listed = tool.definition.to_string();
        for name in tool_names(&listed).filter(|name| !ALWAYS_THERE.contains(name)) {
            match tools.iter().find(|other| other.name == name) {
                None => problems.push(format!("it names `{name}`, which is no tool; correct that")),
                Some(other) if !may_name(tool, other) => problems.push(format!(
                    "it names `{name}` of `{}`, which its domain does not use; let that domain \
                     add the sentence with describe!",
                    other.domain
                )),
                Some(_) => {}
            }
        }
        report.errors.extend(problems.iter().map(|problem| format!("{}: {problem}", tool.name)));
        // The budgets are for what a member is shown.
        if tool.operator_role.is_some() {
            continue;
        }
        let input_bytes = tool.definition["inputSchema"].to_string().len();
        report.planner_bytes += tool.name.len() + tool.description.len() + input_bytes;
        report.listing_bytes += listed.len() + 1;
    }
    let totals = [
        ("names, descriptions and input schemas take", report.planner_bytes, PLANNER_BYTES),
        ("the whole listing takes", report.listing_bytes, LISTING_BYTES),
    ];
    for (what, bytes, budget) in totals.into_iter().filter(|(_, bytes, budget)| bytes >= budget) {
        report.warnings.push(format!("{what} {bytes} bytes, over {budget}; narrow by toolsets"));
    }
    report
}

fn tool_names(text: &str) -> impl Iterator<Item = &str> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("`[a-z]+(_[A-Za-z0-9]+)+`").expect("a valid pattern"));
    NAME.find_iter(text).map(|found| found.as_str().trim_matches('`'))
}

fn labels(tool: &ToolInfo, problems: &mut Vec<String>) {
    let valid = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if !(1..=40).contains(&tool.name.len()) || !tool.name.chars().all(valid) {
        problems.push("use 1 to 40 letters, digits and underscores for the name".into());
    }
    if tool.title.trim().is_empty() {
        problems.push("give it a title".into());
    }
    if !(1..DESCRIPTION_CHARS).contains(&tool.description.trim().chars().count()) {
        problems.push(format!("give it a description of under {DESCRIPTION_CHARS} characters"));
    }
    let hints = &tool.definition["annotations"];
    for hint in ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"] {
        if !hints[hint].is_boolean() {
            problems.push(format!("state the annotation {hint}"));
        }
    }
    if hints["readOnlyHint"] == true && hints["destructiveHint"] == true {
        problems.push("it is both read-only and destructive; drop the one that is untrue".into());
    }
    if hints["readOnlyHint"] == true && hints["idempotentHint"] == false {
        problems.push("it is read-only, so mark it idempotent".into());
    }
}

fn input(tool: &ToolInfo, problems: &mut Vec<String>) {
    let schema = &tool.definition["inputSchema"];
    let required = schema["required"].as_array().is_some_and(|all| all.contains(&"areaId".into()));
    let has_area = required && schema["properties"].get("areaId").is_some();
    if !has_area && tool.global_reason.is_none_or(|reason| reason.trim().is_empty()) {
        problems.push("require `areaId`, or declare it global with a reason".into());
    }
    let bytes = schema.to_string().len();
    if bytes >= INPUT_BYTES {
        problems.push(format!("its input schema has {bytes} bytes; bring it under {INPUT_BYTES}"));
    }
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let evident =
            SELF_EVIDENT.contains(&&**name) || name.ends_with("Id") || name.ends_with("Ids");
        if !evident && property.get("description").is_none() {
            problems.push(format!("describe the argument `{name}` in a doc comment"));
        }
    }
}

fn root(schema: &Json, side: &str, problems: &mut Vec<String>) {
    if schema["type"] != "object" || !schema["properties"].is_object() {
        problems.push(format!("{side} must be an object with properties; use a struct"));
    }
    node(schema, side, false, problems);
}

fn node(schema: &Json, path: &str, clearable: bool, problems: &mut Vec<String>) {
    let mut problem = |text: &str| problems.push(format!("{path} {text}"));
    let Json::Object(keywords) = schema else {
        return problem("is a boolean in place of a schema; give it a type");
    };
    if clearable && let Some(value) = besides_null(schema) {
        return node(value, path, false, problems);
    }
    for keyword in ["$ref", "$defs", "$schema"].iter().filter(|k| keywords.contains_key(**k)) {
        problem(&format!("uses {keyword}; avoid types that contain themselves"));
    }
    for keyword in ["anyOf", "oneOf", "allOf"].iter().filter(|k| keywords.contains_key(**k)) {
        problem(&format!("uses {keyword}; use a struct with optional fields"));
    }
    match schema["type"].as_str() {
        None | Some("null") => problem("must have exactly one type"),
        Some("array") if !keywords.contains_key("items") => problem("must state its items"),
        Some("object") if !keywords.contains_key("additionalProperties") => {
            problem("must state additionalProperties");
        }
        Some(_) => {}
    }
    if let Some(format) = schema["format"].as_str().filter(|f| !STANDARD_FORMATS.contains(f)) {
        problem(&format!("has the format `{format}`, which is not standard; drop it"));
    }
    if schema["pattern"].as_str().is_some_and(|pattern| Regex::new(pattern).is_err()) {
        problem("has a pattern that does not compile; correct it");
    }
    for (name, inner) in schema["properties"].as_object().into_iter().flatten() {
        let camel = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric());
        if !camel {
            problems.push(format!("{path}.{name} must be named in camelCase"));
        }
        node(inner, &format!("{path}.{name}"), path.starts_with("inputSchema"), problems);
    }
    let others = keywords.get("additionalProperties").filter(|others| others.is_object());
    for inner in keywords.get("items").into_iter().chain(others) {
        node(inner, &format!("{path}[]"), false, problems);
    }
}
