//! One `[servers.NAME]` section.

use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::time::Duration;

use areaway_core::Role;
use areaway_core::host::{Areas, read_settings};
use areaway_upstream::host::Tenant;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};
use uuid::Uuid;

use super::connection::{self, Source};
use crate::digest::digest;

const TIMEOUT_SECONDS: u32 = 30;
const REFRESH_SECONDS: u32 = 60;
const IDLE_SECONDS: u32 = 300;
const CONCURRENT_CALLS: u16 = 16;
const RESPONSE_BYTES: usize = 4 << 20;
/// A process takes tens of megabytes, and an HTTP session next to nothing.
const MAX_PROCESSES: u16 = 20;
const MAX_SESSIONS: u16 = 1000;

#[derive(Clone)]
pub(crate) struct ServerSettings {
    pub(crate) source: Source,
    pub(crate) areas: Areas,
    pub(crate) tenants: BTreeMap<Uuid, String>,
    /// The argument that always takes the area's tenant id.
    pub(crate) tenant_argument: Option<String>,
    /// The least role for a tool that writes.
    pub(crate) role: Role,
    pub(crate) include: Option<Vec<String>>,
    pub(crate) exclude: Vec<String>,
    pub(crate) approve: Approve,
    /// The address of the person in whose name definitions are read.
    pub(crate) list_as: Option<String>,
    pub(crate) timeout: Duration,
    pub(crate) refresh: Duration,
    pub(crate) concurrent_calls: usize,
    pub(crate) response_bytes: usize,
    pub(crate) isolate: Isolate,
    /// Whether the settings say that each area or user has data of their own there.
    has_data_by_caller: bool,
    pub(crate) idle: Duration,
    pub(crate) max_instances: usize,
    /// Equal for equal settings, so that a reload leaves an unchanged server running.
    pub(crate) fingerprint: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Approve {
    #[default]
    Manual,
    Auto,
}

/// Who shares a process or a session, from the most people to the fewest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Isolate {
    None,
    Area,
    /// One person in one area.
    User,
}

/// The keys that every kind of server has. [`connection`] reads the others.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    areas: Option<WrittenAreas>,
    tenants: BTreeMap<Uuid, Tenant>,
    tenant_argument: Option<String>,
    role: Option<Role>,
    include: Option<Vec<String>>,
    exclude: Vec<String>,
    approve: Approve,
    list_as: Option<String>,
    timeout_seconds: Option<NonZeroU32>,
    refresh_seconds: Option<NonZeroU32>,
    concurrent_calls: Option<NonZeroU16>,
    response_bytes: Option<NonZeroUsize>,
    isolate: Option<Isolate>,
    idle_seconds: Option<NonZeroU32>,
    max_instances: Option<NonZeroU16>,
}

const COMMON_KEYS: &[&str] = &[
    "areas",
    "tenants",
    "tenant_argument",
    "role",
    "include",
    "exclude",
    "approve",
    "timeout_seconds",
    "refresh_seconds",
    "concurrent_calls",
    "response_bytes",
];

#[derive(Deserialize)]
#[serde(try_from = "Json")]
struct WrittenAreas(Areas);

impl TryFrom<Json> for WrittenAreas {
    type Error = &'static str;

    fn try_from(written: Json) -> Result<Self, Self::Error> {
        if written == "all" || written == json!(["all"]) {
            return Ok(Self(Areas::All));
        }
        match read_settings::<BTreeSet<Uuid>>(written) {
            Ok(ids) => Ok(Self(Areas::only(ids))),
            Err(_) => Err("expected \"all\", or a list of ids from `areaway area list`"),
        }
    }
}

impl ServerSettings {
    pub(super) fn read(mut keys: Map<String, Json>) -> Result<Self, String> {
        connection::refuse_unknown_keys(&keys, COMMON_KEYS)?;
        let fingerprint = fingerprint(&keys);
        // Set here, since an upstream would take other defaults.
        keys.entry("timeout_seconds").or_insert(TIMEOUT_SECONDS.into());
        keys.entry("response_bytes").or_insert(RESPONSE_BYTES.into());

        let written: Written = read_settings(keys.clone().into())?;
        let source = Source::read(&keys)?;
        let tenants: BTreeMap<_, _> =
            written.tenants.into_iter().map(|(area, tenant)| (area, tenant.0)).collect();
        let names_tenant = written.tenant_argument.is_some() || source.names_tenant(&keys);
        if names_tenant && tenants.is_empty() {
            return Err("it uses each area's tenant id, so it needs `tenants`".into());
        }
        let areas = areas(written.areas, &tenants)?;
        let isolate = written.isolate.unwrap_or_else(|| usual_isolation(&source, &areas));
        let has_data_by_caller =
            written.isolate.is_some_and(|it| it != Isolate::None) || source.names_area();
        let mut max_instances = MAX_SESSIONS;
        if let Source::Program(program) = &source {
            program.check_placeholders(isolate)?;
            max_instances = MAX_PROCESSES;
        }
        Ok(Self {
            source,
            areas,
            tenants,
            tenant_argument: written.tenant_argument,
            role: written.role.unwrap_or(Role::Member),
            include: written.include,
            exclude: written.exclude,
            approve: written.approve,
            list_as: written.list_as,
            timeout: seconds(written.timeout_seconds, TIMEOUT_SECONDS),
            refresh: seconds(written.refresh_seconds, REFRESH_SECONDS),
            concurrent_calls: written.concurrent_calls.map_or(CONCURRENT_CALLS, u16::from).into(),
            response_bytes: written.response_bytes.map_or(RESPONSE_BYTES, usize::from),
            isolate,
            has_data_by_caller,
            idle: seconds(written.idle_seconds, IDLE_SECONDS),
            max_instances: written.max_instances.map_or(max_instances, u16::from).into(),
            fingerprint,
        })
    }

    /// Whether two callers may find different data at the server.
    pub(crate) fn keeps_callers_apart(&self) -> bool {
        self.has_data_by_caller || !self.tenants.is_empty() || self.source.names_person()
    }

    /// The server's id for an area. Without `tenants`, that is the area's own id.
    pub(crate) fn tenant(&self, area: Uuid) -> String {
        self.tenants.get(&area).cloned().unwrap_or_else(|| area.to_string())
    }
}

/// A process or a session can remember what it is told, so no two areas share one unasked.
fn usual_isolation(source: &Source, areas: &Areas) -> Isolate {
    match (source, areas) {
        (Source::Api { .. }, _) => Isolate::None,
        (_, Areas::Only(areas)) if areas.len() == 1 && !source.names_area() => Isolate::None,
        _ => Isolate::Area,
    }
}

fn seconds(written: Option<NonZeroU32>, default: u32) -> Duration {
    Duration::from_secs(written.map_or(default, u32::from).into())
}

/// An area with no tenant id would reach whatever tenant the server takes by default.
fn areas(written: Option<WrittenAreas>, tenants: &BTreeMap<Uuid, String>) -> Result<Areas, String> {
    let written = written.map(|areas| areas.0);
    if tenants.is_empty() {
        let missing = "it needs `areas`: \"all\", or a list of ids from `areaway area list`";
        return written.ok_or_else(|| missing.into());
    }
    let Some(Areas::Only(listed)) = written else {
        return Ok(Areas::only(tenants.keys().copied()));
    };
    match listed.iter().find(|area| !tenants.contains_key(area)) {
        Some(area) => Err(format!("{area} is under `areas`, but not under `tenants`")),
        None => Ok(Areas::Only(listed)),
    }
}

/// It covers the files that keys such as `secret_file` name, so that a reload takes up a new secret.
fn fingerprint(keys: &Map<String, Json>) -> String {
    let mut text = String::new();
    for (key, value) in keys {
        let value = match value {
            Json::Object(inner) => fingerprint(inner),
            Json::String(path) if key.ends_with("_file") => {
                std::fs::read_to_string(path).unwrap_or_default()
            }
            other => other.to_string(),
        };
        text += &format!("{key:?} = {value:?}\n");
    }
    digest(&text)
}
