//! A card's custom fields as pages show them.

use areaway_lists::prelude::*;
use areaway_lists::{CustomValues, same_key};
use areaway_web::{Refused, StaffArea, day, label};
use areaway_workflows::{CustomField, FieldKind};
use serde::Deserialize;
use serde_json::Value;

use crate::Card;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownCard {
    workflow_id: Id<()>,
    custom: Option<CustomValues>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownWorkflow {
    custom_fields: Option<Vec<CustomField>>,
}

/// A label and a value for each custom field of a card, if the person may query cards.
pub async fn custom_rows(
    area: &StaffArea,
    card: Id<Card>,
) -> Result<Vec<(String, String)>, Refused> {
    match area.get::<ShownCard>("list_card_query", card).await {
        Ok(card) => rows(area, card.workflow_id, card.custom.as_ref()).await,
        Err(refused) if refused.is_forbidden() => Ok(Vec::new()),
        Err(refused) => Err(refused),
    }
}

/// In the workflow's order, and then those whose field it has no longer.
pub(crate) async fn rows(
    area: &StaffArea,
    workflow: Id<()>,
    values: Option<&CustomValues>,
) -> Result<Vec<(String, String)>, Refused> {
    let Some(values) = values else { return Ok(Vec::new()) };
    let fields = match area.get::<ShownWorkflow>("list_workflow_query", workflow).await {
        Err(refused) if refused.is_forbidden() => Vec::new(),
        other => other?.custom_fields.unwrap_or_default(),
    };
    let mut rows = Vec::new();
    for (key, value) in values {
        let place = fields.iter().position(|field| same_key(&field.key, key));
        let field = place.map(|at| &fields[at]);
        let name = field.and_then(|field| field.label.clone()).unwrap_or_else(|| label(key));
        let mut text = readable_value(value);
        if field.is_some_and(|field| field.kind == FieldKind::Date)
            && let Ok(date) = text.parse::<Date>()
        {
            text = day(date);
        }
        rows.push((place.unwrap_or(fields.len()), name, text));
    }
    rows.sort_by_key(|row| row.0);
    Ok(rows.into_iter().map(|(_, name, text)| (name, text)).collect())
}

/// An answer, or the value of a custom field.
pub(crate) fn readable_value(value: &Value) -> String {
    match value {
        Value::Bool(true) => "Yes".into(),
        Value::Bool(false) => "No".into(),
        Value::String(text) => text.clone(),
        // A contact is kept with its name.
        other => other["name"].as_str().map_or_else(|| other.to_string(), Into::into),
    }
}
