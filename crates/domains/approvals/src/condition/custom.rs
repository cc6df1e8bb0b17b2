//! Keeps a workflow's conditions and its custom fields in step.
//!
//! A filter reads a field that the card's own workflow lacks as empty, which would skip the tier
//! for every card. This is checked after the write, since one call may set both.

use areaway_cards::Card;
use areaway_lists::custom_key;
use areaway_lists::prelude::*;
use areaway_workflows::Workflow;
use areaway_workflows::host::Condition;
use serde_json::Value;

use super::{any_matches, nested, values_in};

#[subscribe]
async fn workflow_changed(area: &mut Area<Read>, changed: &Changed<Workflow>) -> Result<()> {
    let workflow = &changed.after;
    for (index, tier) in workflow.tiers().iter().enumerate() {
        let Some(condition) = &tier.when else { continue };
        let tests = custom_tests(condition);
        if tests.is_empty() {
            continue;
        }
        let path = format!("approvalTiers[{index}].when");
        for (key, test) in tests {
            require_field(workflow, key, test, &path)?;
        }
        // The operators on a custom field are checked only when the filter runs.
        let written = Value::Object(condition.clone());
        any_matches(area, Card::WORKFLOW.equals(workflow.id), written, &path).await?;
    }
    Ok(())
}

fn require_field(workflow: &Workflow, key: &str, test: &Value, path: &str) -> Result<()> {
    let Some(field) = workflow.field(key) else {
        refuse!(
            InvalidArguments,
            "`{path}` depends on the custom field {key:?}, which the workflow would not have. Put \
             it in `customFields`, or change the condition."
        );
    };
    let field = field.as_key();
    if let Some(value) = values_in(test).into_iter().find(|value| !field.takes(value)) {
        refuse!(
            InvalidArguments,
            "`{path}` compares the custom field {key:?} with {value}, which that field could not \
             hold. Change the condition or the field."
        );
    }
    Ok(())
}

/// Each key with its test, whether it is written as `custom.region` or as `custom: {region}`.
fn custom_tests(condition: &Condition) -> Vec<(&str, &Value)> {
    let mut tests = Vec::new();
    for (name, test) in condition {
        if let Some(key) = custom_key(name) {
            tests.push((key, test));
        } else if let ("custom", Value::Object(keys)) = (name.as_str(), test) {
            let named = keys.iter().filter(|(key, test)| !is_null_test(key, test));
            tests.extend(named.map(|(key, test)| (key.as_str(), test)));
        }
    }
    tests.extend(nested(condition).into_iter().flat_map(custom_tests));
    tests
}

/// `custom: {"not": null}` asks whether there are any values, and names no field.
fn is_null_test(key: &str, test: &Value) -> bool {
    matches!(key, "equals" | "not") && test.is_null()
}
