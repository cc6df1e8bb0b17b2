//! What the gate knows of a tool, hand-written or generated.

pub(crate) mod primitive;
mod written;

use areaway_store::Table;
use futures_util::future::BoxFuture;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};
use uuid::Uuid;

pub use self::written::{NoInput, Owner, Returned, Written, camel_case, read_input};
use crate::content::Reply;
use crate::domain::Domain;
use crate::rights::{Power, Rights, World};
use crate::session::Session;
use crate::settings::{Confirm, Settings};
use crate::sheet::Sheet;
use crate::validation::problems::Problems;
use crate::{Caller, Error, OperatorRole, Result, Role};

/// MCP's four hints, which the handle's type and the sweep hold a tool to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotations {
    /// It changes nothing.
    pub read_only: bool,
    /// It may delete, or do what cannot be taken back.
    pub destructive: bool,
    /// A second call with the same arguments changes nothing more.
    pub idempotent: bool,
    /// It may reach outside the area.
    pub open_world: bool,
}

impl Annotations {
    /// As a tool's definition has them.
    pub(crate) fn advertised(self, title: &str) -> Json {
        json!({
            "title": title,
            "readOnlyHint": self.read_only,
            "destructiveHint": self.destructive,
            "idempotentHint": self.idempotent,
            "openWorldHint": self.open_world,
        })
    }

    pub(crate) fn rights(self) -> Rights {
        let power = if self.read_only {
            Power::Read
        } else if self.destructive {
            Power::Destroy
        } else {
            Power::Write
        };
        Rights { power, world: World::from_flag(self.open_world) }
    }
}

/// Where a tool works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// In an area, for this role and higher ones.
    Area(Role),
    /// In none, for this reason.
    Global(&'static str),
    /// On the server as a whole, for this operator role and the higher one.
    Console(OperatorRole, Through),
}

/// How an operator's tool can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Through {
    /// With a token, or from a staff page.
    AnyClient,
    /// Only from a staff page. To a token it does not exist, whatever the settings say.
    PageOnly,
}

/// Whom a listing, a schema or a rule's decision is for.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// `None` is the catalogue's view, from which nothing is hidden.
    pub caller: Option<&'a Caller>,
    /// The operator's settings.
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

    /// Whether an operator has switched this tool off, everywhere or in the area of the call.
    pub fn is_switched_off(&self, tool: &str) -> bool {
        self.caller.is_some_and(|caller| caller.identity.switches.is_off(tool, caller.area))
    }
}

/// What a handler gives back.
pub enum Produced {
    /// A value, to which the gate adds the effects.
    Value(Json),
    /// A read's whole result, as the text of an object that has no nulls to drop.
    Serialized(Box<RawValue>),
    /// Another server's result, which is within the size limit and passes as it is.
    Forwarded(Reply),
    /// MCP's result for a resource, a prompt or a completion, which is never shortened.
    Whole(Json),
}

type Running<'s> = BoxFuture<'s, Result<Produced>>;

/// A handler with its arguments read, ready to run once.
pub type Prepared = Box<dyn for<'s> FnOnce(&'s mut Session) -> Running<'s> + Send>;

/// Boxes a closure, and gives it the lifetimes that it needs.
pub fn prepared(
    run: impl for<'s> FnOnce(&'s mut Session) -> Running<'s> + Send + 'static,
) -> Prepared {
    Box::new(run)
}

/// The part of a tool that is code.
pub trait Behaviour: Send + Sync {
    /// Whether the tool exists for this caller, apart from its scopes and its list.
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

    /// The same once the call's area is known, for a tool whose arguments depend on that.
    fn prepare_in(
        &self,
        _area: Uuid,
        view: View<'_>,
        arguments: Json,
        problems: &mut Problems,
    ) -> Option<Prepared> {
        self.prepare(view, arguments, problems)
    }

    /// The rows behind a link from [`Session::export_link`], for arguments that `prepare` has passed.
    fn export<'s>(&self, _: &'s mut Session, _: Json) -> BoxFuture<'s, Result<Sheet>> {
        Box::pin(async { Err(Error::internal("this tool has no export")) })
    }
}

/// A tool as its author or the list engine states it.
pub struct Tool {
    /// What clients call it by.
    pub name: String,
    /// What a person sees.
    pub title: String,
    /// What a model reads.
    pub description: String,
    /// Its toolset.
    pub domain: &'static Domain,
    /// What it may do.
    pub annotations: Annotations,
    /// Where it works.
    pub scope: Scope,
    /// The OAuth scopes that it needs, if not those of its list or the usual ones.
    pub scopes: Option<Vec<String>>,
    /// Whether it asks, if that is not to follow from its annotations.
    pub confirm: Option<Confirm>,
    /// The list whose scopes it takes, and with which it vanishes.
    pub list: Option<&'static str>,
    /// Whether its handler calls an upstream, and so runs with no transaction.
    pub remote: bool,
    /// Whether `audit_undo` takes its events.
    pub undoable: bool,
    /// Whether it founds an area, and so exists only with `self_service_areas`.
    pub self_service: bool,
    /// The arguments that the audit events of a write to an upstream record.
    pub audited: Vec<String>,
    /// The schema of its own arguments.
    pub input: Json,
    /// The result's schema, and whether the handler's value goes under `item`.
    pub output: (Json, bool),
    /// Its code.
    pub behaviour: Box<dyn Behaviour>,
}

/// A linked tool, for the catalogue.
#[derive(Clone, Debug)]
pub struct ToolInfo {
    /// What clients call it by.
    pub name: String,
    /// What a person sees.
    pub title: String,
    /// What a model reads.
    pub description: String,
    /// Its toolset.
    pub domain: &'static str,
    /// What it may do.
    pub annotations: Annotations,
    /// The lowest role that is offered the tool; `None` for a global one.
    pub role: Option<Role>,
    /// Why it belongs to no area, if it does not.
    pub global_reason: Option<&'static str>,
    /// The lowest operator role that is offered it, if it is only for operators.
    pub operator_role: Option<OperatorRole>,
    /// Whether no token can call it.
    pub page_only: bool,
    /// The OAuth scopes that it needs.
    pub scopes: Vec<String>,
    /// Whether it asks the person, whatever its effects.
    pub confirms: bool,
    /// Whether it calls an upstream.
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
    /// Whether this caller could undo a change that has just been made.
    fn can_revert(&self, session: &Session, change: &crate::audit::StoredChange) -> bool;
    /// Tells a list's subscribers of a change that was made to its table without it.
    fn announce<'a>(
        &self,
        session: &'a mut Session,
        change: &'a crate::audit::StoredChange,
    ) -> BoxFuture<'a, Result<()>>;
    /// Puts titles and people's names in place of the ids among a change's values, as far as the
    /// caller may read them.
    fn put_in_words<'a>(
        &self,
        session: &'a mut Session,
        change: &'a mut crate::session::RecordPreview,
    ) -> BoxFuture<'a, Result<()>>;
    /// Takes from a stored result what today's rules hide of the records that it mentions.
    fn redact<'a>(
        &self,
        session: &'a mut Session,
        result: &'a mut Json,
        mentions: &'a [(String, Uuid)],
    ) -> BoxFuture<'a, Result<()>>;
}

inventory::collect!(&'static dyn Engine);
