//! Splits a call's arguments into the gate's and the tool's own.

use serde_json::{Map, Value as Json};
use uuid::Uuid;

use crate::Limits;
use crate::registry::Entry;
use crate::schema::coerce::{object, properties};
use crate::schema::problems::Problems;
use crate::settings::Settings;

pub(super) struct Arguments {
    /// The nil id stands for text that is no id, and so is answered as any unknown area is.
    pub(super) area: Option<Uuid>,
    pub(super) dry_run: bool,
    pub(super) key: Option<String>,
    pub(super) own: Json,
    /// Told once the tool has added its own, so that the caller hears all at once.
    pub(super) problems: Problems,
}

impl Arguments {
    pub(super) fn read(entry: &Entry, sent: Json, limits: &Limits) -> Self {
        let mut problems = Problems::new(limits);
        let sent = if sent.is_null() { Some(Map::new()) } else { object(sent, "", &mut problems) };
        let clean = sent.map(|sent| properties(&entry.tool.input, sent, "", &mut problems));
        let mut own = clean.unwrap_or_default();
        let mut text =
            |key| own.shift_remove(key).and_then(|value| value.as_str().map(str::to_owned));
        Self {
            area: text("areaId").map(|id| id.trim().parse().unwrap_or_default()),
            key: text("idempotencyKey").filter(|key| !key.trim().is_empty()),
            dry_run: own.shift_remove("dryRun").is_some_and(|flag| flag == true),
            own: own.into(),
            problems,
        }
    }

    /// The same text for the same arguments, in whatever order and spelling they came.
    pub(super) fn canonical(&self, entry: &Entry, settings: &Settings) -> String {
        let mut own = entry.tool.behaviour.canonical(self.own.clone(), settings);
        own.sort_all_objects();
        format!("{} {own}", self.area.unwrap_or_default())
    }
}
