//! Who may call which tool, and where.
//!
//! Three things stand between a person and a tool. The tool must be *offered* to them, which takes
//! a role in some area; one that is not is answered as if it did not exist. Their token must have
//! its *scopes*. And they must have the *role* in the very area that the call names.
//!
//! [`offers`] is the one decision behind the listing, the call and `permissions`, so these cannot
//! disagree. What a caller may then do to each record is for the lists' rules.

use serde_json::Value as Json;

use super::admit::{Admitted, Discovery};
use super::operation::{Offer, Place, ToolCall};
use super::primitive::{self, Reference};
use super::{Gate, search};
use crate::actor::Actor;
use crate::areas::Areas;
use crate::directory::people::role_in;
use crate::error::Failure;
use crate::registry::search::runner_for;
use crate::registry::{Entry, Registry};
use crate::session::Session;
use crate::tool::{Scope, View};
use crate::{Area, Caller, Choice, Code, Error, Handle, Result, Role, refuse};

/// What stands between the caller and one tool in an area.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Permission {
    /// The tool's name.
    pub tool: String,
    /// The lowest role that would be offered the tool, if the caller's is not.
    pub missing_role: Option<Role>,
    /// The scopes that the token lacks.
    pub missing_scopes: Vec<String>,
}

/// Whether the tool exists for a caller in this role, scopes apart.
pub(super) fn offers(registry: &Registry, entry: &Entry, caller: &Caller) -> bool {
    offers_given(registry, entry, caller, |list| offers_list(registry, list, caller))
}

pub(super) fn offers_list(registry: &Registry, list: &str, caller: &Caller) -> bool {
    let view = View { caller: Some(caller), settings: &registry.linked().settings };
    registry.linked().engine.is_none_or(|engine| engine.offers(list, view))
}

/// As [`offers`], for one who asks about many tools and keeps the answers of [`offers_list`].
pub(super) fn offers_given(
    registry: &Registry,
    entry: &Entry,
    caller: &Caller,
    is_list_offered: impl FnOnce(&'static str) -> bool,
) -> bool {
    let tool = &entry.tool;
    let view = View { caller: Some(caller), settings: &registry.linked().settings };
    if tool.self_service && !view.settings.self_service_areas {
        return false;
    }
    if let Scope::Area(least_role) = tool.scope
        && !caller.is(least_role)
    {
        return false;
    }
    if let Scope::Console(least_role, _) = tool.scope
        && caller.operator_role() < Some(least_role)
    {
        return false;
    }
    if view.is_switched_off(&tool.name) {
        return false;
    }
    tool.list.is_none_or(is_list_offered)
        && tool.behaviour.offered(view)
        && entry.needs.iter().all(|needed| offers(registry, needed, caller))
}

/// The lowest role, from the caller's own up, in which they would be offered the tool.
pub(crate) fn role_for(registry: &Registry, entry: &Entry, caller: &Caller) -> Option<Role> {
    let mut roles = Role::ALL.iter().copied().filter(|role| Some(*role) >= caller.role());
    roles.find(|role| offers(registry, entry, &caller.with_role(Some(*role))))
}

pub(super) fn missing_scopes(registry: &Registry, entry: &Entry, caller: &Caller) -> Vec<String> {
    let view = View { caller: Some(caller), settings: &registry.linked().settings };
    view.lacks(&entry.scopes).cloned().collect()
}

/// Whether a call is treated as one to a tool that exists.
pub(super) fn offer(entry: &Entry, admitted: &Admitted) -> Offer {
    let role = match entry.tool.scope {
        Scope::Area(_) if entry.areas != Areas::All => admitted.role_among(&entry.areas),
        // Someone in no area is told that, and not that the tool they had a minute ago is unknown.
        Scope::Area(_) => admitted.caller.role().or(Some(Role::Admin)),
        Scope::Global(_) | Scope::Console(..) => None,
    };
    if admitted.includes(entry)
        && offers(&admitted.registry, entry, &admitted.caller.with_role(role))
    {
        Offer::Offered
    } else {
        Offer::Hidden
    }
}

pub(super) fn require_offer(call: &ToolCall<'_>) -> Result<()> {
    match call.offer {
        Offer::Offered => Ok(()),
        Offer::Hidden => Err(Error(Failure::Hidden)),
        Offer::WrongRunner => {
            let tool = &call.entry.tool;
            let runner = runner_for(tool.annotations.rights().power);
            refuse!(Denied, "Nothing was done. `{}` runs only with `{runner}`.", tool.name)
        }
    }
}

pub(super) fn require_scopes(session: &Session, entry: &Entry) -> Result<()> {
    let missing = missing_scopes(&session.registry, entry, session.caller());
    if !missing.is_empty() {
        refuse!(
            MissingScope,
            "This tool needs the scope `{}`, which your token lacks. Ask the person to connect \
             again and grant it.",
            missing.join("` and `")
        );
    }
    Ok(())
}

/// Gives a member their role in the area, if it is high enough. Others are vouched for by the job
/// or the link that names the area.
///
/// The database is asked for every request: the model picks the area, and members get removed.
pub(super) async fn require_role(session: &mut Session, place: Place) -> Result<()> {
    let Place::Area { id: area, least_role } = place else { return Ok(()) };
    let may_write = session.may_write();
    let Actor::Member(member) = &mut session.actor else { return Ok(()) };
    if let Some(only) = member.narrowed_to.filter(|only| *only != area) {
        refuse!(
            Denied,
            "This connection is limited to the area {only}, as `area_list` shows. Use that areaId."
        );
    }
    // What was read on arrival serves a read's first attempt. A write asks again, in its own
    // transaction, so that it conflicts with a removal.
    let known = member.on_arrival.take().filter(|found| found.area == area && !may_write);
    let user = member.caller.id().uuid();
    let role = match known {
        Some(found) => found.role,
        None => role_in(session.tx()?, area, user).await?,
    };
    let Some(role) = role else {
        refuse!(
            NotFound,
            "There is no such area, or you are not a member of it. Call `area_list` for yours."
        );
    };
    if role < least_role {
        return Err(role_too_low(least_role, role));
    }
    if let Actor::Member(member) = &mut session.actor {
        member.caller = member.caller.with_role(Some(role));
        member.caller.area = Some(area);
    }
    Ok(())
}

/// A tool is listed for a person's highest role, but a list's rules go by their role here. Left to
/// those, a query would answer with an empty page, which reads as "there are none".
pub(super) fn require_offer_in_area(session: &Session, entry: &Entry) -> Result<()> {
    if session.area.is_some_and(|area| !entry.areas.contains(area)) {
        refuse!(
            Denied,
            "This tool is not available in this area. The operator chooses the areas of `{}`.",
            entry.tool.domain.name
        );
    }
    let mut tools = entry.needs.iter().map(|needed| &needed.tool).chain([&entry.tool]);
    if let Some(off) = tools.find(|tool| session.view().is_switched_off(&tool.name)) {
        refuse!(Denied, "An operator has switched `{}` off in this area.", off.name);
    }
    let caller = session.caller();
    match (role_for(&session.registry, entry, caller), caller.role()) {
        (Some(needed), Some(held)) if held < needed => Err(role_too_low(needed, held)),
        _ => Ok(()),
    }
}

fn role_too_low(needed: Role, held: Role) -> Error {
    let message = format!(
        "This needs the role {needed}, and yours in this area is {held}. Ask an admin of the area."
    );
    Error::refused_as(Code::RoleTooLow, message)
}

impl Gate {
    /// With step-up on, the scopes to ask for before this tool can be called.
    pub fn step_up_scopes(
        &self,
        admitted: &Admitted,
        tool: &str,
        arguments: &Json,
    ) -> Option<Vec<String>> {
        let tool = match admitted.discovery {
            Discovery::Listing => tool,
            Discovery::Search => search::inner_name(admitted, tool, arguments),
        };
        self.step_up(admitted, admitted.registry.entry(tool)?)
    }

    /// The same for a resource or a prompt.
    pub fn step_up_scopes_for(
        &self,
        admitted: &Admitted,
        wanted: Reference<'_>,
    ) -> Option<Vec<String>> {
        self.step_up(admitted, &primitive::find(admitted, wanted)?.entry)
    }

    fn step_up(&self, admitted: &Admitted, entry: &Entry) -> Option<Vec<String>> {
        if !self.settings().step_up {
            return None;
        }
        let missing = missing_scopes(&admitted.registry, entry, &admitted.caller);
        if missing.is_empty() || offer(entry, admitted) == Offer::Hidden {
            return None;
        }
        // With those already held, or a client that asks for just these would lose the others.
        let mut scopes = admitted.registry.scopes();
        scopes.extend(admitted.registry.operator_scopes());
        scopes.retain(|scope| admitted.caller.scopes().contains(scope) || missing.contains(scope));
        Some(scopes)
    }
}

impl<M> Area<M> {
    /// Each tool that some role in this area would be offered, with what the caller lacks for it.
    pub fn permissions(&self) -> Vec<Permission> {
        let registry = &self.session().registry;
        let area = self.session().area.unwrap_or_default();
        let caller = self.caller();
        let permission = |entry: &Entry| {
            let needed = role_for(registry, entry, caller)?;
            Some(Permission {
                tool: entry.tool.name.clone(),
                missing_role: (!caller.is(needed)).then_some(needed),
                missing_scopes: missing_scopes(registry, entry, caller),
            })
        };
        let entries = registry.linked().entries.iter();
        let here = entries.filter(|entry| entry.areas.contains(area) && !entry.is_for_operators());
        here.filter_map(|entry| permission(entry)).collect()
    }
}
