//! The one decision that both listing and calling use.

use std::sync::Arc;

use serde_json::Value as Json;

use super::admit::Admitted;
use super::{Gate, Shared};
use crate::registry::Entry;
use crate::tool::{Scope, View};
use crate::{Area, Caller, Choice, Handle, Role};

/// The tools that no choice of toolsets removes, since a model starts with them.
const ALWAYS_LISTED: [&str; 2] = ["auth_whoami", "area_list"];

/// A caller's tools.
pub struct Listing(Arc<str>);

impl Listing {
    /// The JSON array of their definitions.
    pub fn json(&self) -> &str {
        &self.0
    }
}

impl AsRef<[u8]> for Listing {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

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

impl Shared {
    /// Whether the tool exists for a caller in this role, scopes apart.
    fn offers(&self, entry: &Entry, caller: &Caller) -> bool {
        let (tool, settings) = (&entry.tool, self.settings());
        let view = View { caller: Some(caller), settings };
        let owner = tool.list.zip(self.registry.linked().engine);
        (!tool.self_service || settings.self_service_areas)
            && !matches!(tool.scope, Scope::Area(role) if !caller.is(role))
            && owner.is_none_or(|(list, engine)| engine.offers(list, view))
            && tool.behaviour.offered(view)
    }

    pub(super) fn missing_scopes(&self, entry: &Entry, caller: &Caller) -> Vec<String> {
        let view = View { caller: Some(caller), settings: self.settings() };
        view.lacks(&entry.scopes).cloned().collect()
    }

    /// The caller as the listing sees them: one who may found their first area will be its admin.
    fn prospective(&self, admitted: &Admitted) -> Caller {
        let Admitted { caller, area, .. } = admitted;
        let founds = |entry: &Entry| {
            entry.tool.self_service
                && self.offers(entry, caller)
                && self.missing_scopes(entry, caller).is_empty()
        };
        match caller.role() {
            None if area.is_none() && self.registry.linked().entries.iter().any(founds) => {
                caller.with_role(Some(Role::Admin))
            }
            _ => caller.clone(),
        }
    }

    /// Whether a call is treated as one to a tool that exists.
    pub(super) fn callable(&self, entry: &Entry, admitted: &Admitted) -> bool {
        // Someone in no area is told that, and not that the tool they had a minute ago is unknown.
        let role = admitted.caller.role().or(Some(Role::Admin));
        let role = if matches!(entry.tool.scope, Scope::Area(_)) { role } else { None };
        admitted.includes(entry) && self.offers(entry, &admitted.caller.with_role(role))
    }
}

impl Admitted {
    fn includes(&self, entry: &Entry) -> bool {
        let tool = &entry.tool;
        let in_toolsets = |names: &Vec<String>| {
            names.iter().any(|name| name == tool.domain.name)
                || ALWAYS_LISTED.contains(&&*tool.name)
        };
        (tool.annotations.read_only || !self.read_only)
            && self.toolsets.as_ref().is_none_or(in_toolsets)
            && !(tool.self_service && self.area.is_some())
    }
}

#[doc(hidden)]
impl Gate {
    pub fn listing(&self, admitted: &Admitted) -> Listing {
        let (shared, linked) = (&self.0, self.registry().linked());
        let caller = shared.prospective(admitted);
        let view = View { caller: Some(&caller), settings: &linked.settings };
        let listed = |entry: &Entry| {
            admitted.includes(entry)
                && shared.offers(entry, &caller)
                && (linked.settings.step_up || view.lacks(&entry.scopes).next().is_none())
        };
        let mut decisions: Vec<_> = linked.entries.iter().map(listed).collect();
        linked.engine.inspect(|engine| engine.decisions(view, &mut decisions));
        Listing(shared.listings.get_with_by_ref(&decisions, || {
            let entries = linked.entries.iter().zip(&decisions).filter(|(_, listed)| **listed);
            entries.map(|(entry, _)| entry.definition(view)).collect::<Json>().to_string().into()
        }))
    }

    /// With step-up on, the scopes to ask for before this tool can be called.
    pub fn step_up_scopes(&self, admitted: &Admitted, tool: &str) -> Option<Vec<String>> {
        let entry = self.registry().entry(tool).filter(|_| self.settings().step_up)?;
        let missing = self.0.missing_scopes(entry, &admitted.caller);
        if missing.is_empty() || !self.0.callable(entry, admitted) {
            return None;
        }
        // With those already held, or a client that asks for just these would lose the others.
        let held = |scope: &String| admitted.caller.scopes().contains(scope);
        Some(
            self.registry()
                .scopes()
                .into_iter()
                .filter(|s| held(s) || missing.contains(s))
                .collect(),
        )
    }
}

impl<M> Area<M> {
    /// Each tool that some role in this area would be offered, with what the caller lacks for it.
    pub fn permissions(&self) -> Vec<Permission> {
        let (shared, caller) = (&self.session().shared, self.caller());
        let permission = |entry: &Entry| {
            let offered = |role: &Role| shared.offers(entry, &caller.with_role(Some(*role)));
            let needed =
                Role::ALL.iter().copied().filter(|r| Some(*r) >= caller.role()).find(offered)?;
            Some(Permission {
                tool: entry.tool.name.clone(),
                missing_role: (!caller.is(needed)).then_some(needed),
                missing_scopes: shared.missing_scopes(entry, caller),
            })
        };
        shared.registry.linked().entries.iter().filter_map(permission).collect()
    }
}
