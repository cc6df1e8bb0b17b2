//! What the gate knows of a tool, hand-written or generated.

mod written;

use areaway_store::Table;
use futures_util::future::BoxFuture;
use serde::Deserialize;
use serde_json::Value as Json;

pub use self::written::{NoInput, Owner, Returned, Written, read_input};
use crate::domain::Domain;
use crate::schema::problems::Problems;
use crate::session::Session;
use crate::settings::Settings;
use crate::{Caller, Result, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Annotations {
    pub read_only: bool,
    pub destructive: bool,
    pub idempotent: bool,
    pub open_world: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Scope {
    /// In an area, for this role and higher ones.
    Area(Role),
    /// In none, for this reason.
    Global(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Json")]
#[doc(hidden)]
pub enum Confirm {
    Never,
    Ask,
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

/// Whom a listing, a schema or a rule's decision is for.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct View<'a> {
    /// `None` is the catalogue's view, from which nothing is hidden.
    pub caller: Option<&'a Caller>,
    pub settings: &'a Settings,
}

impl View<'_> {
    /// Those of `scopes` that the token lacks.
    pub fn lacks<'s, S: AsRef<str>>(&self, scopes: &'s [S]) -> impl Iterator<Item = &'s S> {
        let held = self.caller.filter(|_| self.settings.enforce_scopes).map(Caller::scopes);
        let lacked =
            move |scope: &&S| held.is_some_and(|all| !all.iter().any(|s| s == scope.as_ref()));
        scopes.iter().filter(lacked)
    }
}

/// What a handler gives back.
#[doc(hidden)]
pub enum Produced {
    Value(Json),
    /// A read's whole result, as the text of an object that has no nulls to drop.
    Text(String),
}

type Running<'s> = BoxFuture<'s, Result<Produced>>;

/// A handler with its arguments read, ready to run once.
pub type Prepared = Box<dyn for<'s> FnOnce(&'s mut Session) -> Running<'s> + Send>;

#[doc(hidden)]
pub fn prepared(
    run: impl for<'s> FnOnce(&'s mut Session) -> Running<'s> + Send + 'static,
) -> Prepared {
    Box::new(run)
}

/// The part of a tool that is code.
pub trait Behaviour: Send + Sync {
    /// Whether the tool exists for this caller, scopes apart.
    fn offered(&self, _: View<'_>) -> bool {
        true
    }

    /// The input schema for this caller, if it is not the one that the gate coerces by.
    fn advertised(&self, _: View<'_>) -> Option<Json> {
        None
    }

    /// The one form of all arguments that mean the same, where the gate's coercion leaves several.
    fn canonical(&self, arguments: Json, _: &Settings) -> Json {
        arguments
    }

    /// Reads arguments that the gate has coerced. Those that it refused are missing, and
    /// `problems` holds why.
    fn prepare(&self, view: View<'_>, arguments: Json, problems: &mut Problems)
    -> Option<Prepared>;
}

/// A tool as its author or the list engine states it.
#[doc(hidden)]
pub struct Tool {
    pub name: String,
    pub title: String,
    pub description: String,
    pub domain: &'static Domain,
    pub annotations: Annotations,
    pub scope: Scope,
    pub scopes: Option<Vec<String>>,
    pub confirm: Option<Confirm>,
    /// The list whose scopes it takes, and with which it vanishes.
    pub list: Option<&'static str>,
    pub remote: bool,
    pub undoable: bool,
    pub self_service: bool,
    pub input: Json,
    /// The result's schema, and whether the handler's value goes under `item`.
    pub output: (Json, bool),
    pub behaviour: Box<dyn Behaviour>,
}

/// A linked tool, for the catalogue.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct ToolInfo {
    pub name: String,
    pub title: String,
    pub description: String,
    pub domain: &'static str,
    pub annotations: Annotations,
    /// The lowest role that is offered the tool; `None` for a global one.
    pub role: Option<Role>,
    pub global_reason: Option<&'static str>,
    pub scopes: Vec<String>,
    pub confirms: bool,
    pub remote: bool,
    /// The MCP definition, with nothing hidden.
    pub definition: Json,
}

/// The list engine, which core cannot name.
pub trait Engine: Sync {
    /// Its generated tools, or what is wrong with the declarations or the settings.
    fn tools(&self, settings: &Settings) -> Result<Vec<Tool>, String>;
    /// Each list's domain and table, targets first.
    fn tables(&self) -> Vec<(&'static str, &'static Table)>;
    /// The scopes that a list names for reading or for writing.
    fn scopes(&self, list: &str, write: bool, settings: &Settings) -> Option<Vec<String>>;
    /// Whether a list exists for this caller.
    fn offers(&self, list: &str, view: View<'_>) -> bool;
    /// Every decision that a schema depends on: callers who agree in these share a listing.
    fn decisions(&self, view: View<'_>, into: &mut Vec<bool>);
    /// Tells a list's subscribers of a change that was made to its table without it.
    fn announce<'a>(
        &self,
        session: &'a mut Session,
        change: &'a crate::audit::StoredChange,
    ) -> BoxFuture<'a, Result<()>>;
    /// Takes from a stored result what today's rules hide of the records that it mentions.
    fn redact<'a>(
        &self,
        session: &'a mut Session,
        result: &'a mut Json,
        mentions: &'a [(String, uuid::Uuid)],
    ) -> BoxFuture<'a, Result<()>>;
}

inventory::collect!(&'static dyn Engine);
