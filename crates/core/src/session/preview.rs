//! What an attempt has done, field by field: for the confirmation page, and for what a yes covers.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::Session;
use crate::Result;
use crate::change::{Action, Shown};
use crate::effects::Reader;
use crate::legible::legible;

const MAX_CHANGES: usize = 50;
const MAX_VALUE_CHARS: usize = 4000;
/// Every record has these, and they tell a person nothing.
const BOOKKEEPING: [&str; 3] = ["id", "createdAt", "updatedAt"];

/// What a call would do, by its caller's rules.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Preview {
    /// Its effects in words, those that need consent first.
    pub sentences: Vec<String>,
    /// The label and URL of each thing to look at first.
    #[serde(default)]
    pub links: Vec<(String, String)>,
    /// What would be sent to an upstream.
    pub request: Option<Json>,
    /// The records that would change, deletions first.
    pub changes: Vec<RecordPreview>,
    /// How many more there are.
    pub changes_left_out: usize,
}

/// One record that a call would change.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordPreview {
    /// Its list's name in tools. It is not stored with a question.
    #[serde(skip)]
    pub list: String,
    /// What would happen to it.
    pub action: Action,
    /// The record in a few words.
    pub label: String,
    /// The fields that would differ.
    pub fields: Vec<FieldPreview>,
}

/// One field's values. Null stands for none.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldPreview {
    /// Its name in tools, without "Id" where names stand in place of the ids.
    pub name: String,
    /// What it is.
    pub before: Json,
    /// What it would be.
    pub after: Json,
}

impl Session {
    /// Call it before rolling back, since it looks up what the changes refer to.
    pub(crate) async fn preview(&mut self) -> Result<Preview> {
        let net = net_changes(self.work.effects.shown());
        let engine = self.registry.linked().engine;
        let mut changes = Vec::new();
        for change in net.iter().take(MAX_CHANGES) {
            let mut fields = differing_fields(change);
            // The time of this run is not that of the one that will count.
            fields.retain(|field| timestamp(&field.after) != Some(self.now()));
            let list = change.list.to_owned();
            let mut record =
                RecordPreview { list, action: change.action, label: label(change), fields };
            if let Some(engine) = engine {
                engine.put_in_words(self, &mut record).await?;
            }
            for field in &mut record.fields {
                shorten(&mut field.before);
                shorten(&mut field.after);
            }
            changes.push(record);
        }
        let effects = &self.work.effects;
        Ok(Preview {
            sentences: effects.sentences(Reader::Person),
            links: self.work.attendants.links.clone(),
            request: effects.withheld_request().cloned(),
            changes_left_out: net.len() - changes.len(),
            changes,
        })
    }

    /// What the caller could read of a record before this attempt changed or deleted it.
    pub fn shown_before(&self, id: Uuid) -> Option<&Json> {
        self.work.effects.shown().find(|change| change.id == id)?.before.as_ref()
    }

    /// Every change that the caller can see, with its values, as far as two runs can agree in it.
    pub(super) fn changes_to_agree_on(&self, created: &HashSet<Uuid>) -> Vec<String> {
        let mut changes = Vec::new();
        for change in self.work.effects.shown() {
            let mut fields = differing_fields(change);
            for field in &mut fields {
                blank_what_varies(&mut field.before, created);
                blank_what_varies(&mut field.after, created);
            }
            fields.retain(|field| field.before != field.after);
            let id = Some(change.id).filter(|id| !created.contains(id));
            changes.push(json!([change.action, change.list, id, fields]).to_string());
        }
        changes.sort();
        changes
    }
}

/// One change for each record, from its first state to its last, with deletions first. A person
/// has no use for the steps between.
fn net_changes<'a>(steps: impl Iterator<Item = &'a Shown>) -> Vec<Shown> {
    let mut net: Vec<Shown> = Vec::new();
    let mut places: HashMap<Uuid, usize> = HashMap::new();
    for step in steps {
        match places.get(&step.id).copied() {
            Some(place) if step.action == Action::Update => {
                net[place].after.clone_from(&step.after);
            }
            _ => {
                places.insert(step.id, net.len());
                net.push(step.clone());
            }
        }
    }
    net.sort_by_key(|change| change.action != Action::Delete);
    net
}

/// A record with no text is labelled by its id, which a new one does not have yet.
fn label(change: &Shown) -> String {
    let label = legible(&change.label).replace(&format!(" {}", change.id), "");
    // An update's label ends with its fields' names, which the page has a table for.
    match label.rsplit_once(" (") {
        Some((record, _)) if label.ends_with(')') => record.to_owned(),
        _ => label,
    }
}

fn differing_fields(change: &Shown) -> Vec<FieldPreview> {
    let before = change.before.as_ref().unwrap_or(&Json::Null);
    let after = change.after.as_ref().unwrap_or(&Json::Null);
    let names = [after, before].into_iter().filter_map(Json::as_object).flat_map(|row| row.keys());
    let mut seen = HashSet::from(BOOKKEEPING);
    let mut fields = Vec::new();
    for name in names.filter(|name| seen.insert(name.as_str())) {
        let is_id = uuid(&before[name]).or(uuid(&after[name])).is_some();
        // An id says something only where it is the change itself.
        if before[name] == after[name] || (is_id && change.action != Action::Update) {
            continue;
        }
        fields.push(FieldPreview {
            name: name.clone(),
            before: before[name].clone(),
            after: after[name].clone(),
        });
    }
    fields
}

/// Each run has its own time, and gives new records other ids.
fn blank_what_varies(value: &mut Json, created: &HashSet<Uuid>) {
    if timestamp(value).is_some() || uuid(value).is_some_and(|id| created.contains(&id)) {
        *value = Json::Null;
    }
    match value {
        Json::Array(items) => items.iter_mut().for_each(|it| blank_what_varies(it, created)),
        Json::Object(items) => items.values_mut().for_each(|it| blank_what_varies(it, created)),
        _ => {}
    }
}

fn shorten(value: &mut Json) {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    if let Some((end, _)) = text.char_indices().nth(MAX_VALUE_CHARS) {
        let (kept, rest) = text.split_at(end);
        *value = format!("{kept}… and {} more characters", rest.chars().count()).into();
    }
}

fn uuid(value: &Json) -> Option<Uuid> {
    let id = value.as_str()?.parse::<uuid::fmt::Hyphenated>().ok()?;
    Some(id.into_uuid())
}

fn timestamp(value: &Json) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}
