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

/// A custom field as it was at some time.
pub struct CustomRow {
    /// The field's name for people.
    pub label: String,
    /// What it held.
    pub value: String,
    /// What it holds now, if that differs.
    pub now: Option<String>,
}

/// Sets the values that a card had beside those that it has, if the person may query cards.
pub async fn custom_rows_since(
    area: &StaffArea,
    card: Id<Card>,
    earlier: Option<&CustomValues>,
) -> Result<Vec<CustomRow>, Refused> {
    let card = match area.get::<ShownCard>("list_card_query", card).await {
        Err(refused) if refused.is_forbidden() => return Ok(Vec::new()),
        other => other?,
    };
    let earlier = earlier.cloned().unwrap_or_default();
    let present = card.custom.unwrap_or_default();
    let added = present.keys().filter(|key| !earlier.contains_key(key.as_str()));
    let mut keys: Vec<&String> = earlier.keys().chain(added).collect();
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let fields = Fields::load(area, card.workflow_id).await?;
    keys.sort_by_key(|key| fields.place(key));

    let mut rows = Vec::new();
    for key in keys {
        let value = fields.text(key, &earlier);
        let now = Some(fields.text(key, &present)).filter(|now| *now != value);
        rows.push(CustomRow { label: fields.label(key), value, now });
    }
    Ok(rows)
}

/// A label and a value for each custom field of a card.
pub(crate) async fn rows(
    area: &StaffArea,
    workflow: Id<()>,
    values: Option<&CustomValues>,
) -> Result<Vec<(String, String)>, Refused> {
    let Some(values) = values else { return Ok(Vec::new()) };
    let fields = Fields::load(area, workflow).await?;
    let mut keys: Vec<&String> = values.keys().collect();
    keys.sort_by_key(|key| fields.place(key));
    Ok(keys.into_iter().map(|key| (fields.label(key), fields.text(key, values))).collect())
}

/// What a workflow declares. There are none for a person who may not query workflows.
struct Fields(Vec<CustomField>);

impl Fields {
    async fn load(area: &StaffArea, workflow: Id<()>) -> Result<Self, Refused> {
        match area.get::<ShownWorkflow>("list_workflow_query", workflow).await {
            Err(refused) if refused.is_forbidden() => Ok(Self(Vec::new())),
            other => Ok(Self(other?.custom_fields.unwrap_or_default())),
        }
    }

    /// A key that the workflow has no longer comes last.
    fn place(&self, key: &str) -> usize {
        self.0.iter().position(|field| same_key(&field.key, key)).unwrap_or(self.0.len())
    }

    fn label(&self, key: &str) -> String {
        let field = self.0.get(self.place(key));
        field.and_then(|field| field.label.clone()).unwrap_or_else(|| label(key))
    }

    fn text(&self, key: &str, values: &CustomValues) -> String {
        let Some(value) = values.get(key) else { return "Not set".into() };
        let text = readable_value(value);
        let field = self.0.get(self.place(key));
        if field.is_some_and(|field| field.kind == FieldKind::Date)
            && let Ok(date) = text.parse::<Date>()
        {
            return day(date);
        }
        text
    }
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
