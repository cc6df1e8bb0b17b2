//! The one way to a domain's code and data.
//!
//! A model picks the calls, and a handler's author may forget a check. So no handler makes any: it
//! is given a handle only once the checks have passed, and what it does through that handle is
//! recorded, confirmed and committed for it.
//!
//! Work comes in by a few *entrances*. Each finds out who is at work and what they want, states that
//! as an [`Actor`](crate::actor::Actor) and an [`Operation`](operation::Operation), and hands both
//! to [`pipeline::run`]. None of them touches a transaction, a role or the audit log.
//!
//! | Entrance | Actor | Operation |
//! |---|---|---|
//! | [`call`] | A member, whose token [`admit`] has checked | A tool |
//! | [`primitive`] | The same | A resource, a prompt or a completion |
//! | [`search`] | The same | A search for tools, or a tool that it has found |
//! | [`job`] | The system, on someone's behalf | A queued job |
//! | [`hand_over`] | The system, for the operator | The tool that hands over a leaver's work |
//! | [`link`] | A member or an outsider, with a secret in a URL | One step of a page |
//! | [`export`] | A member, with a link that one of their calls gave | That call again, for a file |
//! | [`attributes`] | A member | What is known of them, for access rules |
//!
//! To follow a call, read [`pipeline`] from top to bottom. The other modules are its steps.

pub(crate) mod access;
pub(crate) mod admit;
mod arguments;
pub(crate) mod attributes;
mod audit_upkeep;
mod bearer;
pub(crate) mod call;
pub(crate) mod confirm;
pub(crate) mod export;
pub(crate) mod hand_over;
mod job;
pub(crate) mod link;
pub(crate) mod listing;
mod metrics;
pub(crate) mod observe;
pub(crate) mod operation;
mod pipeline;
pub(crate) mod primitive;
mod queues;
mod reads;
pub(crate) mod relay;
mod replay;
mod result;
mod search;
mod share;
pub(crate) mod undo;
mod upkeep;

use std::sync::Arc;

use areaway_store::Store;

use self::link::Entrance;
use crate::keyring::Keyring;
use crate::registry::Registry;
use crate::services::{Health, Place};
use crate::settings::Settings;
use crate::shared::{Parts, Shared};

/// The server's one gate. Its clones are the same gate.
#[derive(Clone)]
pub struct Gate(Arc<Shared>);

impl Gate {
    /// Opens the gate, or tells the operator what is wrong.
    pub async fn open(parts: Parts) -> Result<Self, String> {
        Ok(Self(Arc::new(Shared::open(parts).await?)))
    }

    /// The tools as they were linked at the start.
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// The tools as they are offered now, with those of other servers.
    pub fn offered(&self) -> Registry {
        self.0.offered()
    }

    /// Offers these tools from now on. Requests in progress keep the earlier ones.
    pub fn offer(&self, registry: Registry) {
        self.0.offer(registry);
    }

    pub(crate) fn shared(&self) -> &Shared {
        &self.0
    }

    /// What services are told about the server.
    pub fn place(&self) -> Arc<Place> {
        self.0.place.clone()
    }

    /// The database.
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    /// The server's secrets.
    pub fn keyring(&self) -> &Keyring {
        &self.0.keyring
    }

    /// The operator's settings.
    pub fn settings(&self) -> &Settings {
        self.0.settings()
    }

    /// The entrance for links, which pages are given.
    pub fn entrance(&self) -> Entrance {
        Entrance(self.0.clone())
    }

    /// Tries each linked service, and gives its name with what was found.
    pub async fn check_services(&self) -> Vec<(&'static str, Health)> {
        self.0.services.check().await
    }
}
