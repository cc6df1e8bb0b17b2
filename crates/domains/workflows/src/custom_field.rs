//! The custom fields that a workflow gives its cards.

use std::collections::HashSet;

use areaway_lists::prelude::*;
use areaway_lists::{CustomKey, CustomKind, DeclaresCustom, same_key};
use areaway_terms::{disambiguate_printed, parse_date, parse_number};

use crate::Workflow;

const MAX_FIELDS: usize = 200;
const MAX_CHOICES: usize = 500;
/// Keeps a workflow well within the size of one result.
const MAX_BYTES: usize = 30_000;

/// A typed field of a workflow's cards.
#[input]
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct CustomField {
    /// Its key in a card's `custom`.
    #[garde(length(chars, min = 1, max = 70))]
    pub key: String,
    /// What people see.
    #[garde(length(chars, min = 1, max = 300))]
    pub label: Option<String>,
    /// What it holds.
    #[serde(rename = "type")]
    pub kind: FieldKind,
    /// For choice: what may be chosen.
    #[garde(inner(inner(length(chars, min = 1, max = 200))))]
    pub choices: Option<Vec<String>>,
}

/// The type of a custom field.
#[choice]
pub enum FieldKind {
    /// Any text.
    Text,
    /// An exact number.
    Number,
    /// A day.
    Date,
    /// Yes or no.
    Checkbox,
    /// One of the field's choices.
    Choice,
}

impl Workflow {
    /// Its custom fields in order, if it has any.
    pub fn fields(&self) -> &[CustomField] {
        self.custom_fields.as_ref().map_or(&[], |fields| fields)
    }

    /// The custom field with this key, however that is cased and spaced.
    pub fn field(&self, key: &str) -> Option<&CustomField> {
        self.fields().iter().find(|field| same_key(&field.key, key))
    }
}

impl DeclaresCustom for Workflow {
    fn custom_keys(&self) -> Vec<CustomKey> {
        self.fields().iter().map(CustomField::as_key).collect()
    }
}

impl CustomField {
    /// Its choices, if it has any.
    pub fn choices(&self) -> &[String] {
        self.choices.as_deref().unwrap_or_default()
    }

    /// Whether this is one of its choices, in any letter case.
    pub fn offers(&self, choice: &str) -> bool {
        let choice = choice.to_lowercase();
        self.choices().iter().any(|own| own.to_lowercase() == choice)
    }

    /// The field as the list engine knows it.
    pub fn as_key(&self) -> CustomKey {
        let of = |kind| CustomKey { key: self.key.clone(), kind, parse: None };
        match self.kind {
            FieldKind::Text => of(CustomKind::Text),
            FieldKind::Number => CustomKey { parse: Some(number), ..of(CustomKind::Number) },
            FieldKind::Date => CustomKey { parse: Some(date), ..of(CustomKind::Date) },
            FieldKind::Checkbox => CustomKey { parse: Some(checkbox), ..of(CustomKind::Boolean) },
            FieldKind::Choice => of(CustomKind::Choice(self.choices().to_vec())),
        }
    }

    fn problem(&self, earlier: &[Self]) -> Option<&'static str> {
        let choices = self.choices();
        let distinct: HashSet<_> = choices.iter().map(|choice| choice.to_lowercase()).collect();
        if earlier.iter().any(|other| same_key(&other.key, &self.key)) {
            Some("an earlier field has this key")
        } else if self.kind == FieldKind::Choice && choices.is_empty() {
            Some("give its `choices`")
        } else if self.kind != FieldKind::Choice && !choices.is_empty() {
            Some("`choices` is only for a choice field")
        } else if distinct.len() < choices.len() {
            Some("two of its choices are the same")
        } else {
            None
        }
    }
}

fn number(written: &str) -> Result<String, String> {
    parse_number(&disambiguate_printed(written)).map_err(|why| why.to_string())
}

/// What is not a date in words is left to be read, or refused, as for any other date field.
fn date(written: &str) -> Result<String, String> {
    Ok(parse_date(written).map_or_else(|_| written.to_owned(), |date| date.to_string()))
}

fn checkbox(written: &str) -> Result<String, String> {
    yes_or_no(written).map(|flag| flag.to_string()).ok_or_else(|| "must be yes or no".into())
}

/// What people write for a checkbox.
pub fn yes_or_no(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().trim_end_matches(['.', '!']) {
        "yes" | "y" | "true" | "1" | "on" | "checked" => Some(true),
        "x" | "✓" | "ja" | "wahr" | "oui" | "vrai" => Some(true),
        "no" | "n" | "false" | "0" | "off" | "unchecked" => Some(false),
        "nein" | "falsch" | "non" | "faux" => Some(false),
        _ => None,
    }
}

/// Whether one workflow may have so many fields and choices.
pub fn has_room_for(fields: &[CustomField]) -> bool {
    fields.len() <= MAX_FIELDS
        && fields.iter().all(|field| field.choices().len() <= MAX_CHOICES)
        && serde_json::to_vec(fields).is_ok_and(|json| json.len() <= MAX_BYTES)
}

/// Tidies a workflow's custom fields, or says all that is wrong with them.
pub(crate) fn settle(area: &mut Area<Write>, draft: &mut Draft<Workflow>) -> Result<()> {
    if !draft.changes(Workflow::CUSTOM_FIELDS) {
        return Ok(());
    }
    let Json(mut fields) = draft.get(Workflow::CUSTOM_FIELDS).unwrap_or_default();
    if !has_room_for(&fields) {
        refuse!(
            InvalidArguments,
            "A workflow may have {MAX_FIELDS} custom fields of up to {MAX_CHOICES} choices each, in \
             {MAX_BYTES} bytes in all. Remove some from its `customFields`."
        );
    }
    for field in &mut fields {
        field.choices.take_if(|choices| choices.is_empty());
        for text in field.choices.iter_mut().flatten().chain([&mut field.key]) {
            *text = text.trim().to_owned();
        }
    }
    let mut problems = Vec::new();
    for (at, field) in fields.iter().enumerate() {
        if let Some(problem) = field.problem(&fields[..at]) {
            problems.push(format!("- {}: {problem}", field.key));
        }
    }
    if !problems.is_empty() {
        refuse!(
            InvalidArguments,
            "Correct these custom fields and call again:\n{}",
            problems.join("\n")
        );
    }

    let before = draft.before().map(|workflow| workflow.fields()).unwrap_or_default();
    for old in before {
        if !fields.iter().any(|field| same_key(&field.key, &old.key)) {
            let key = &old.key;
            area.forewarn(format!("{key:?} is a custom field no longer. Cards keep their values."));
        }
    }
    draft.set(Workflow::CUSTOM_FIELDS, (!fields.is_empty()).then_some(Json(fields)));
    Ok(())
}
