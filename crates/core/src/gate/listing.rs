//! A caller's tools, as bytes that callers with the same tools share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value as Json;

use super::access::{missing_scopes, offers, offers_given, offers_list};
use super::admit::{ALWAYS_LISTED, Admitted, Discovery};
use super::{Gate, search};
use crate::areas::Areas;
use crate::registry::{Entry, ListingKey};
use crate::tool::View;
use crate::{Caller, Role};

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

/// Decides what is listed for one caller, be it a tool, a search's result, a resource or a prompt.
pub(super) struct Lister<'a> {
    admitted: &'a Admitted,
    caller: Caller,
    /// Many tools share a list, whose rule may build a whole filter each time that it is asked.
    offered_lists: Mutex<BTreeMap<&'static str, bool>>,
}

impl<'a> Lister<'a> {
    pub(super) fn new(admitted: &'a Admitted) -> Self {
        Self { admitted, caller: prospective(admitted), offered_lists: Mutex::default() }
    }

    fn view(&self) -> View<'_> {
        View { caller: Some(&self.caller), settings: &self.admitted.registry.linked().settings }
    }

    pub(super) fn lists(&self, entry: &Entry) -> bool {
        let Self { admitted, caller, .. } = self;
        let registry = &admitted.registry;
        let view = self.view();
        let is_offered = || match &entry.areas {
            Areas::All => offers_given(registry, entry, caller, |list| self.is_list_offered(list)),
            some => offers(registry, entry, &caller.with_role(admitted.role_among(some))),
        };
        // With step-up, a client can come back for a scope, so a tool that needs one is listed.
        admitted.includes(entry)
            && is_offered()
            && (view.settings.step_up || view.lacks(&entry.scopes).next().is_none())
    }

    fn is_list_offered(&self, list: &'static str) -> bool {
        let mut known = self.offered_lists.lock().unwrap_or_else(PoisonError::into_inner);
        let ask = || offers_list(&self.admitted.registry, list, &self.caller);
        *known.entry(list).or_insert_with(ask)
    }

    pub(super) fn definition(&self, entry: &Entry) -> Json {
        entry.definition(self.view())
    }
}

impl Gate {
    /// Whether the tool of this name is among those of [`listing`](Self::listing).
    pub fn lists(&self, admitted: &Admitted, tool: &str) -> bool {
        admitted.registry.entry(tool).is_some_and(|entry| Lister::new(admitted).lists(entry))
    }

    /// The tools that this caller is offered on this connection.
    pub fn listing(&self, admitted: &Admitted) -> Listing {
        let lister = Lister::new(admitted);
        if admitted.discovery == Discovery::Search {
            let first = ALWAYS_LISTED.iter().filter_map(|name| admitted.registry.entry(name));
            let first = first.filter(|entry| lister.lists(entry));
            let mut all: Vec<_> = first.map(|entry| lister.definition(entry)).collect();
            all.extend(search::offered(admitted).map(|tool| tool.definition.clone()));
            all.sort_by(|a, b| a["name"].as_str().cmp(&b["name"].as_str()));
            return Listing(Json::from(all).to_string().into());
        }
        let linked = admitted.registry.linked();
        let listed: Vec<bool> = linked.entries.iter().map(|entry| lister.lists(entry)).collect();

        let mut key = ListingKey { listed: listed.clone(), schema_decisions: Vec::new() };
        if let Some(engine) = linked.engine {
            engine.decisions(lister.view(), &mut key.schema_decisions);
        }
        Listing(linked.listings.get_with(key, || {
            // One at a time, since a tree of a thousand would take many times the text's memory.
            let entries = linked.entries.iter().zip(listed).filter(|(_, is_listed)| *is_listed);
            let definitions = entries.map(|(entry, _)| lister.definition(entry).to_string());
            format!("[{}]", definitions.collect::<Vec<_>>().join(",")).into()
        }))
    }
}

/// The caller as the listing sees them: one who may found their first area will be its admin.
fn prospective(admitted: &Admitted) -> Caller {
    let Admitted { caller, registry, .. } = admitted;
    let founds_area = |entry: &Arc<Entry>| {
        entry.tool.self_service
            && offers(registry, entry, caller)
            && missing_scopes(registry, entry, caller).is_empty()
    };
    let is_newcomer = caller.role().is_none() && admitted.area.is_none();
    if is_newcomer && registry.linked().entries.iter().any(founds_area) {
        return caller.with_role(Some(Role::Admin));
    }
    caller.clone()
}
