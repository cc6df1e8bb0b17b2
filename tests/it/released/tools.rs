use serde_json::{Value, json};

use super::breaks::breaks;
use super::{registry, released_tools, releases, version};

const CHANGELOG: &str = include_str!("../../../CHANGELOG.md");

#[test]
fn each_break_of_a_released_tool_is_reviewed_and_has_an_upgrade_step() {
    let registry = registry();
    let today = registry.tools().iter().map(|tool| {
        let mut definition = tool.definition.clone();
        definition["role"] = tool.role.map(|role| role.to_string()).into();
        definition["scopes"] = tool.scopes.clone().into();
        definition
    });
    let today: Vec<_> = today.collect();
    for release in releases() {
        let released = released_tools(&release);
        assert!(released.iter().any(|tool| tool["name"] == "area_list"));
        let found = breaks(&released, &today);
        let version = version(&release);

        // A break is accepted by reviewing this snapshot, with `cargo insta review`.
        let folder = format!("v{}", version.replace('.', "_"));
        let listing = if found.is_empty() { "None.".to_owned() } else { found.join("\n") };
        insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!("breaks", listing);
        });

        let unexplained = without_upgrade_step(&found, CHANGELOG, version);
        assert_eq!(unexplained, [""; 0], "CHANGELOG.md needs an upgrade step for each");
    }
}

/// The breaks that no item under a heading "Upgrade steps" explains, in the part of the changelog
/// above the release. An item does so by naming the tool, and the argument or field if there is one.
fn without_upgrade_step<'a>(breaks: &'a [String], changelog: &str, release: &str) -> Vec<&'a str> {
    let (since, _) =
        changelog.split_once(&format!("\n## {release}")).expect("the release's heading");
    let sections = since.split("\n#").filter(|section| section.starts_with("## Upgrade steps"));
    let steps: Vec<_> = sections.flat_map(|section| section.split("\n- ")).collect();
    let is_explained = |line: &&str| {
        let (tool, what) = line.split_once(": ").expect("a tool and its break");
        let path = what.split(' ').next().unwrap_or_default();
        let field = path.rsplit_once('.').map(|(_, field)| field.trim_end_matches("[]"));
        let names = || [Some(tool), field].into_iter().flatten();
        steps.iter().any(|step| names().all(|name| step.contains(&format!("`{name}`"))))
    };
    breaks.iter().map(String::as_str).filter(|line| !is_explained(line)).collect()
}

#[test]
fn a_break_needs_an_upgrade_step_that_names_it() {
    let changelog = "# Changelog\n\n## 0.3.0\n\n### Upgrade steps\n\n- `a` lost `take`.\n- Drop `b`.\n\n\
                     ### Added\n\n- `c`\n\n## 0.2.0\n\n### Upgrade steps\n\n- Drop `d`.\n";
    let found = [
        "a: arguments.take is removed",
        "a: result.rows[] is removed",
        "b: the tool is removed",
        "c: the tool is removed",
        "d: the tool is removed",
    ]
    .map(String::from);

    assert_eq!(without_upgrade_step(&found, changelog, "0.2.0"), [&found[1], &found[3], &found[4]]);
}

fn sample() -> Value {
    let clearable = json!([{ "type": "string", "format": "date" }, { "type": "null" }]);
    let row = json!({ "id": { "type": "string" }, "at": { "type": "string", "format": "date" } });
    json!({
        "name": "t", "role": "member", "scopes": ["a"], "annotations": { "readOnlyHint": true },
        "inputSchema": {
            "type": "object", "required": ["id"], "additionalProperties": false,
            "properties": {
                "id": { "type": "string" },
                "take": { "type": "integer", "minimum": 1, "maximum": 100 },
                "kind": { "type": "string", "enum": ["a", "b"] },
                "tags": { "type": "array", "items": { "type": "string", "maxLength": 9 } },
                "due": { "anyOf": clearable },
                "where": { "type": "object", "additionalProperties": true },
            },
        },
        "outputSchema": {
            "type": "object", "required": ["rows"],
            "properties": {
                "rows": { "type": "array", "items": { "type": "object", "properties": row } },
            },
        },
    })
}

/// The sample with the value at a dotted path replaced, or with null removed. `in` and `out` stand
/// for the properties of its two schemas.
fn changed(path: &str, value: Value) -> Value {
    let (mut tool, mut keys) = (sample(), Vec::new());
    for key in path.split('.') {
        match key {
            "in" => keys.extend(["inputSchema", "properties"]),
            "out" => keys.extend(["outputSchema", "properties"]),
            key => keys.push(key),
        }
    }
    let last = keys.pop().unwrap();
    let parent = keys.iter().fold(&mut tool, |node, key| &mut node[*key]).as_object_mut().unwrap();
    match value {
        Value::Null => assert!(parent.remove(last).is_some(), "{path}"),
        value => drop(parent.insert(last.into(), value)),
    }
    tool
}

#[test]
fn each_break_is_named_with_its_tool_and_path() {
    let date = json!({ "type": "string", "format": "date" });
    let table = json!([
        ["name", "u", "the tool is removed"],
        ["role", "admin", "the tool now needs the role admin"],
        ["scopes", ["b"], "the tool now needs the scope b"],
        ["scopes", ["a", "b"], "the tool now needs the scope b"],
        ["annotations.readOnlyHint", false, "the tool is no longer read-only"],
        ["in.take", null, "arguments.take is removed"],
        ["inputSchema.required", ["id", "take"], "arguments.take is now required"],
        ["in.take.type", "string", "arguments.take no longer takes the type integer"],
        ["in.take.minimum", 2, "arguments.take has `minimum` 2, where it had 1"],
        ["in.take.maximum", 99, "arguments.take has `maximum` 99, where it had 100"],
        ["in.id.maxLength", 36, "arguments.id has `maxLength` 36, where it had null"],
        ["in.id.pattern", "^a", "arguments.id has `pattern` \"^a\", where it had null"],
        ["in.id.enum", ["a"], "arguments.id has `enum` [\"a\"], where it had null"],
        ["in.kind.enum", ["a"], "arguments.kind has `enum` [\"a\"], where it had [\"a\",\"b\"]"],
        ["in.tags.items.maxLength", 8, "arguments.tags[] has `maxLength` 8, where it had 9"],
        ["in.due", date, "arguments.due no longer takes the type null"],
        ["in.where.additionalProperties", false, "arguments.where.* is no longer accepted"],
        ["in.where.properties", { "a": date }, "arguments.where.a no longer takes the type any"],
        ["out.rows", null, "result.rows is removed"],
        ["outputSchema.required", [], "result.rows may now be absent"],
        ["out.rows.items.properties.id", null, "result.rows[].id is removed"],
        ["out.rows.items.type", "string", "result.rows[] may now have the type string"],
        ["out.rows.items.properties.at.format", null, "result.rows[].at no longer has the format date"],
    ]);
    for row in table.as_array().unwrap() {
        let today = changed(row[0].as_str().unwrap(), row[1].clone());
        assert_eq!(breaks(&[sample()], &[today]), [format!("t: {}", row[2].as_str().unwrap())]);
    }
}

#[test]
fn what_only_adds_or_widens_is_no_break() {
    let table = json!([
        ["description", "Other words."],
        ["role", "viewer"],
        ["scopes", []],
        ["in.more", { "type": "string", "maxLength": 1 }],
        ["inputSchema.required", []],
        ["in.id", { "anyOf": [{ "type": "null" }, { "type": "string" }] }],
        ["in.id.description", "Other words."],
        ["in.take.type", "number"],
        ["in.take.minimum", 0],
        ["in.take.maximum", null],
        ["in.tags.items.maxLength", 10],
        ["in.kind.enum", ["c", "b", "a"]],
        ["inputSchema", { "type": "object", "additionalProperties": true }],
        ["out.more", { "type": "string" }],
        ["out.rows.items.required", ["id"]],
    ]);
    for row in table.as_array().unwrap() {
        let today =
            [changed("name", "added".into()), changed(row[0].as_str().unwrap(), row[1].clone())];
        assert_eq!(breaks(&[sample()], &today), [""; 0], "{row}");
    }
}
