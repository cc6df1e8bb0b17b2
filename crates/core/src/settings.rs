//! What an operator can set about the gate.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use jiff::SignedDuration;
use serde::Deserialize;
use serde_json::Value as Json;
use uuid::Uuid;

use crate::values::time;
use crate::{OperatorRole, Role};

/// The gate's part of the configuration.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether anyone who can sign in may found an area.
    pub self_service_areas: bool,
    /// Calls a second for each user; 0 is off.
    pub rate_limit: u32,
    /// Whether a missing scope is answered with a challenge that asks for it.
    pub step_up: bool,
    /// Off, for a provider that cannot issue scopes.
    pub enforce_scopes: bool,
    /// `[limits]`.
    pub limits: Limits,
    /// By the list's name in camelCase.
    pub lists: BTreeMap<String, ListSettings>,
    /// For each list that does not say otherwise.
    pub all_lists: ListSettings,
    /// By the tool's name.
    pub tools: BTreeMap<String, ToolSettings>,
    /// From an attribute's name to the claim that holds it.
    pub attributes: BTreeMap<String, String>,
    /// The claims that make someone a member.
    pub groups: Vec<Group>,
    /// The claims that make someone an operator or an auditor.
    pub operator_groups: Vec<OperatorGroup>,
    /// `[audit]`.
    pub audit: AuditSettings,
    /// `[confirm]`.
    pub confirm: ConfirmSettings,
    /// The scopes that other servers' tools may need. They follow from `[servers]` and `[tools]`.
    #[serde(skip)]
    pub external_scopes: Vec<String>,
}

impl Settings {
    /// The top-level keys that are the gate's.
    pub const KEYS: &[&str] = &[
        "self_service_areas",
        "rate_limit",
        "step_up",
        "enforce_scopes",
        "limits",
        "lists",
        "all_lists",
        "tools",
        "attributes",
        "groups",
        "operator_groups",
        "audit",
        "confirm",
    ];
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            self_service_areas: false,
            rate_limit: 50,
            step_up: false,
            enforce_scopes: true,
            limits: Limits::default(),
            lists: BTreeMap::new(),
            all_lists: ListSettings::default(),
            tools: BTreeMap::new(),
            attributes: BTreeMap::new(),
            groups: Vec::new(),
            operator_groups: Vec::new(),
            audit: AuditSettings::default(),
            confirm: ConfirmSettings::default(),
            external_scopes: Vec::new(),
        }
    }
}

/// The `[limits]` of the configuration. A refusal names the limit and its value.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The size of a request's body.
    pub request_bytes: usize,
    /// How deeply a request's JSON nests.
    pub json_depth: usize,
    /// How many values a request's JSON holds.
    pub json_values: usize,
    /// One user's MCP requests in progress.
    pub requests_per_user: NonZeroUsize,
    /// The calls in progress of one area's members.
    pub requests_per_area: NonZeroUsize,
    /// The conditions in one filter.
    pub filter_nodes: usize,
    /// How many relations a filter follows in a row.
    pub filter_depth: usize,
    /// The values of one `in` or `notIn`.
    pub in_values: usize,
    /// The characters of an indexed text field.
    pub indexed_text: usize,
    /// The size of an uploaded file.
    pub upload_bytes: u64,
    /// The size of a DOCX file's contents.
    pub unpacked_docx_bytes: u64,
    /// How long a call may take.
    pub call_seconds: u64,
    /// The size of a result's JSON.
    pub result_bytes: usize,
    /// The records in one export.
    pub export_rows: usize,
    /// The pictures, recordings and files of one result together, as base64.
    pub media_bytes: usize,
    /// How long an invitation waits for its first sign-in.
    pub invitation_days: u16,
    /// The other records that one deletion deletes or changes.
    pub cascade_records: usize,
    /// Those of them that are dealt with one at a time, and the records that one merge changes.
    pub cascade_steps: usize,
    /// An area's files and the text that was read from them.
    pub area_storage_bytes: u64,
    /// That text alone, which is kept in the database.
    pub area_text_bytes: u64,
    /// The uploads that one person has begun in an area and not filed.
    pub unfiled_uploads: usize,
    /// The size of their files together.
    pub unfiled_upload_bytes: u64,
    /// The mails to outsiders that one person causes in a day.
    pub outside_mails_per_day: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            request_bytes: 1 << 20,
            json_depth: 32,
            json_values: 10_000,
            requests_per_user: const { NonZeroUsize::new(100).unwrap() },
            requests_per_area: const { NonZeroUsize::new(512).unwrap() },
            filter_nodes: 200,
            filter_depth: 4,
            in_values: 1000,
            indexed_text: 500,
            upload_bytes: 50 << 20,
            unpacked_docx_bytes: 200 << 20,
            call_seconds: 30,
            result_bytes: 48_000,
            export_rows: 50_000,
            media_bytes: 8 << 20,
            invitation_days: 30,
            cascade_records: 10_000,
            cascade_steps: 1000,
            area_storage_bytes: 100 << 30,
            area_text_bytes: 2 << 30,
            unfiled_uploads: 200,
            unfiled_upload_bytes: 500 << 20,
            outside_mails_per_day: 500,
        }
    }
}

/// Whatever is unset stays as the list declares it.
/// `[lists.NAME]`. What is not set here is as the list declares it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ListSettings {
    /// Whether it has a query tool.
    pub query: Option<bool>,
    /// Whether it has a create tool.
    pub create: Option<bool>,
    /// Whether it has an update tool.
    pub update: Option<bool>,
    /// Whether it has a delete tool.
    pub delete: Option<bool>,
    /// Whether it is kept from clients altogether.
    pub hidden: Option<bool>,
    /// The scopes that reading it takes.
    pub read_scopes: Option<Vec<String>>,
    /// The scopes that writing it takes.
    pub write_scopes: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ToolSettings {
    pub enabled: Option<bool>,
    pub scopes: Option<Vec<String>>,
    pub confirm: Option<Confirm>,
}

/// Whether a tool asks the person, whatever its effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Json")]
pub enum Confirm {
    /// It does not.
    Never,
    /// It does, but a call that can be undone asks only a client that has forms.
    Ask,
    /// It does, in every client.
    Required,
}

impl TryFrom<Json> for Confirm {
    type Error = &'static str;

    fn try_from(written: Json) -> Result<Self, Self::Error> {
        match written {
            Json::Bool(true) => Ok(Self::Ask),
            Json::Bool(false) => Ok(Self::Never),
            // From an environment variable.
            other if other == "true" => Ok(Self::Ask),
            other if other == "false" => Ok(Self::Never),
            other if other == "required" => Ok(Self::Required),
            _ => Err("expected true, false or \"required\""),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConfirmSettings {
    /// The OAuth clients that are never asked.
    pub except_clients: Vec<String>,
    /// Whether a call that needs a yes needs it on the page, also in a client that has forms.
    pub page_only: bool,
    /// How long a repeated call waits for an answer on the page.
    pub wait_seconds: u64,
}

impl Default for ConfirmSettings {
    fn default() -> Self {
        Self { except_clients: Vec::new(), page_only: false, wait_seconds: 10 }
    }
}

/// Gives a role in an area to everyone whose claim holds a value.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    #[serde(default = "groups_claim")]
    pub claim: String,
    pub value: String,
    pub area: Uuid,
    pub role: Role,
}

/// Gives an operator role to everyone whose claim holds a value.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OperatorGroup {
    #[serde(default = "groups_claim")]
    pub claim: String,
    pub value: String,
    pub role: OperatorRole,
}

fn groups_claim() -> String {
    "groups".into()
}

const USUAL_UNDO_DAYS: u16 = 365;
const USUAL_READ_RETENTION_DAYS: u16 = 90;

/// In each number of days, 0 means for good.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AuditSettings {
    pub retention_days: Option<u16>,
    pub undo_days: Option<u16>,
    pub record_reads: Option<bool>,
    pub read_retention_days: Option<u16>,
}

impl AuditSettings {
    pub(crate) fn records_reads(&self) -> bool {
        self.record_reads.unwrap_or(true)
    }

    pub(crate) fn read_retention(&self) -> Option<SignedDuration> {
        period(self.read_retention_days.unwrap_or(USUAL_READ_RETENTION_DAYS))
    }

    pub(crate) fn retention(&self) -> Option<SignedDuration> {
        period(self.retention_days.unwrap_or(0))
    }

    pub(crate) fn undo_window(&self) -> Option<SignedDuration> {
        let window = period(self.undo_days.or(self.retention_days).unwrap_or(USUAL_UNDO_DAYS));
        // Nothing can be undone once its event is gone.
        [window, self.retention()].into_iter().flatten().min()
    }
}

fn period(days: u16) -> Option<SignedDuration> {
    (days > 0).then(|| time::days(days))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_undo_window_follows_retention_where_that_is_set() {
        for (retention_days, undo_days, kept, undoable) in [
            (None, None, None, Some(365)),
            (None, Some(30), None, Some(30)),
            (None, Some(0), None, None),
            (Some(0), None, None, None),
            (Some(3650), None, Some(3650), Some(3650)),
            (Some(3650), Some(30), Some(3650), Some(30)),
            (Some(30), Some(0), Some(30), Some(30)),
        ] {
            let settings = AuditSettings { retention_days, undo_days, ..AuditSettings::default() };
            assert_eq!(settings.retention(), kept.map(time::days), "{settings:?}");
            assert_eq!(settings.undo_window(), undoable.map(time::days), "{settings:?}");
        }
    }
}
