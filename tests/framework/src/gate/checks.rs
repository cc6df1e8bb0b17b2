//! Each rule of `check-annotations` can fail, and says what to mend.

use areaway_core::host::{Registry, Settings, ToolInfo, check_tools};
use areaway_testkit::{Value, json};

fn registry() -> Registry {
    Registry::link(&Settings::default()).unwrap()
}

fn sound() -> ToolInfo {
    registry().tools().iter().find(|tool| tool.name == "pin_check").unwrap().clone()
}

fn errors(tool: ToolInfo) -> String {
    check_tools(&[tool], |_, _| true).errors.join("\n")
}

#[test]
fn a_sound_tool_passes_and_two_of_one_name_do_not() {
    assert_eq!(errors(sound()), "");
    let twice = check_tools(&[sound(), sound()], |_, _| true);
    assert_eq!(twice.errors, ["pin_check: two tools have this name; rename one"]);
}

#[test]
fn each_label_is_checked() {
    let long = "x".repeat(1000);
    for (tool, mend) in [
        (ToolInfo { name: "pin.check".into(), ..sound() }, "letters, digits and underscores"),
        (ToolInfo { name: "x".repeat(41), ..sound() }, "1 to 40"),
        (ToolInfo { title: " ".into(), ..sound() }, "give it a title"),
        (ToolInfo { description: String::new(), ..sound() }, "give it a description"),
        (ToolInfo { description: long, ..sound() }, "under 1000 characters"),
    ] {
        let told = errors(tool);
        assert!(told.contains(mend), "{mend}: {told}");
    }
}

#[test]
fn each_part_of_a_definition_is_checked() {
    let text = "/inputSchema/properties/text";
    let cases: Vec<(&str, Value, &str)> = vec![
        ("/annotations/openWorldHint", Value::Null, "state the annotation openWorldHint"),
        ("/annotations/destructiveHint", json!(true), "both read-only and destructive"),
        ("/annotations/idempotentHint", json!(false), "mark it idempotent"),
        ("/description", json!("Then call `pin_reset`."), "`pin_reset`, which is no tool"),
        ("/inputSchema/required", json!(["itemId"]), "require `areaId`"),
        (
            "/outputSchema",
            json!({ "type": "array", "items": { "type": "string" } }),
            "must be an object",
        ),
        (
            "/outputSchema/properties",
            json!({ "is_ok": { "type": "boolean" } }),
            "is_ok must be named in camelCase",
        ),
        (
            "/inputSchema/properties",
            json!({ "areaId": { "type": "string" }, "mode": { "type": "string" } }),
            "describe the argument `mode`",
        ),
        (text, json!(true), "a boolean in place of a schema"),
        (text, json!({ "$ref": "#/$defs/Text" }), "uses $ref"),
        (text, json!({ "oneOf": [] }), "uses oneOf"),
        (text, json!({ "anyOf": [{ "type": "string" }, { "type": "integer" }] }), "uses anyOf"),
        (text, json!({ "type": ["string", "null"] }), "exactly one type"),
        (text, json!({ "type": "array" }), "must state its items"),
        (text, json!({ "type": "object" }), "must state additionalProperties"),
        (text, json!({ "type": "integer", "format": "uint32" }), "`uint32`, which is not standard"),
        (text, json!({ "type": "string", "pattern": "(" }), "pattern that does not compile"),
        (text, json!({ "type": "string", "description": "x".repeat(4000) }), "bring it under 4000"),
    ];
    for (place, value, mend) in cases {
        let mut tool = sound();
        *tool.definition.pointer_mut(place).unwrap() = value;
        let told = errors(tool);
        assert!(told.starts_with("pin_check: ") && told.contains(mend), "{mend}: {told}");
    }
}

#[test]
fn the_totals_only_warn() {
    let many = (0..600).map(|at| ToolInfo { name: format!("tool{at}"), ..sound() });

    let report = check_tools(&many.collect::<Vec<_>>(), |_, _| true);

    assert_eq!((report.errors.len(), report.warnings.len()), (0, 2), "{report:?}");
}

mod linked {
    use areaway_core::prelude::*;

    #[input]
    struct Clash {
        /// The gate's own.
        dry_run: bool,
    }

    #[output]
    struct Done {
        done: bool,
    }

    /// Names `audit_undo`, though this domain does not use that one.
    #[tool(title = "Clash", role = Admin, read_only = false, destructive = false, idempotent = true, open_world = false)]
    async fn wrongly_written(_: &mut Area<Write>, input: Clash) -> Result<Done> {
        Ok(Done { done: input.dry_run })
    }

    describe!("area_inbox", "Count teams with `team_count`.");
    describe!("no_such_tool", "It is not there.");

    #[test]
    fn the_linked_registry_is_checked_across_domains() {
        let registry = super::registry();
        let inbox = registry.tools().iter().find(|tool| tool.name == "area_inbox").unwrap();
        assert!(inbox.description.ends_with(" Count teams with `team_count`."));
        // The order of linking varies.
        let mut errors = registry.check().errors;
        errors.sort();
        insta::assert_snapshot!(errors.join("\n"), @"
        no_such_tool: `fixture` describes it, but there is no such tool
        whereabouts: `areaId` is the gate's; rename it
        wrongly_written: `dryRun` is the gate's; rename it
        wrongly_written: it names `audit_undo` of `audit`, which its domain does not use; let that domain add the sentence with describe!
        ");
    }
}
