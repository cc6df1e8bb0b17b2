//! What all operations of one server share.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use areaway_store::{Access, Store};
use areaway_tokens::Verifier;
use futures_util::future::BoxFuture;
use governor::{DefaultKeyedRateLimiter, Quota};
use serde_json::{Map, Value as Json};
use tokio::sync::Notify;
use uuid::Uuid;

use crate::Result;
use crate::audit::chain::AuditLog;
use crate::audit::reads::Readings;
use crate::directory::Directory;
use crate::gate::export::Exports;
use crate::inspectors::Inspectors;
use crate::keyring::{Keyring, SecretKind};
use crate::metrics::Metrics;
use crate::registry::Registry;
use crate::schedule::Schedule;
use crate::seal::Seal;
use crate::services::{Place, Services};
use crate::session::{Connections, Turns};
use crate::settings::Settings;
use crate::shares::Places;
use crate::switches::KnownSwitches;
use crate::usage::Usage;

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(4).unwrap();

/// Says whether anyone can sign in to the page at present.
pub(crate) type SignInCheck = Box<dyn Fn() -> BoxFuture<'static, bool> + Send + Sync>;

/// What a gate is made of.
pub struct Parts {
    /// A migrated database.
    pub store: Store,
    /// Its secrets.
    pub keyring: Keyring,
    /// The tools, and the settings that they were linked with.
    pub registry: Registry,
    /// Checks bearer tokens.
    pub verifier: Verifier,
    /// The address at which people reach the server.
    pub public_url: String,
    /// The directory for local data.
    pub data_dir: PathBuf,
    /// The configuration of linked services, by name.
    pub sections: Map<String, Json>,
}

pub(crate) struct Shared {
    pub(crate) store: Store,
    /// The tools as they were linked at the start.
    pub(crate) registry: Registry,
    /// The tools as they are offered now. An operation keeps those that it began with.
    offered: RwLock<Registry>,
    pub(crate) place: Arc<Place>,
    pub(crate) services: Services,
    pub(crate) directory: Directory,
    pub(crate) verifier: Verifier,
    pub(crate) keyring: Keyring,
    /// Signs and encrypts. It rotates.
    pub(crate) seal: Seal,
    /// Makes the digests by which a repeated call is recognised. It never rotates, or a write
    /// could happen twice.
    pub(crate) digests: Seal,
    pub(crate) public_url: String,
    pub(crate) jobs_queued: Notify,
    pub(crate) audit_log: AuditLog,
    pub(crate) readings: Readings,
    pub(crate) turns: Turns,
    pub(crate) exports: Exports,
    pub(crate) connections: Connections,
    /// Requests in progress, by the token's subject.
    pub(crate) user_requests: Places<String>,
    /// The same by area.
    pub(crate) area_requests: Places<Uuid>,
    pub(crate) limiter: Option<DefaultKeyedRateLimiter<String>>,
    pub(crate) metrics: Metrics,
    pub(crate) usage: Usage,
    pub(crate) switches: KnownSwitches,
    pub(crate) inspectors: Inspectors,
    pub(crate) schedules: Vec<Schedule>,
    /// There is none if people can always sign in to the confirmation page.
    pub(crate) sign_in_check: OnceLock<SignInCheck>,
}

impl Shared {
    pub(crate) async fn open(parts: Parts) -> Result<Self, String> {
        let Parts { store, keyring, registry, verifier, public_url, data_dir, sections } = parts;
        let settings = &registry.linked().settings;
        let public_url = public_url.trim_end_matches('/').to_owned();
        warn_of_bypass(&store).await.map_err(|error| error.to_string())?;
        let lasting = keyring.lasting_secret("seal").await.map_err(|error| error.to_string())?;
        let digests = Seal::new(&lasting);
        let seal = keyring.seal(SecretKind::Server).await.map_err(|error| error.to_string())?;
        let upstreams = keyring.seal(SecretKind::Upstreams).await;
        let place = Place {
            data_dir,
            public_url: public_url.clone(),
            limits: settings.limits.clone(),
            only_looks: store.access() == Access::Look,
            seal: digests.clone(),
            upstreams: upstreams.map_err(|error| error.to_string())?,
        };
        let audit_log = AuditLog::new(store.clone(), keyring.clone());
        audit_log.load_key().await.map_err(|error| error.to_string())?;
        let services = Services::open(sections, &place)?;
        let limiter = NonZeroU32::new(settings.rate_limit).map(|rate| {
            let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
            DefaultKeyedRateLimiter::keyed(quota)
        });
        let tool_names = registry.tools().iter().map(|tool| tool.name.as_str());
        Ok(Self {
            directory: Directory::new(store.clone(), settings),
            jobs_queued: Notify::new(),
            audit_log,
            readings: Readings::default(),
            turns: Turns::default(),
            exports: Exports::default(),
            usage: Usage::default(),
            switches: KnownSwitches::default(),
            inspectors: Inspectors::default(),
            sign_in_check: OnceLock::new(),
            connections: Connections::of(&store),
            user_requests: Places::new(settings.limits.requests_per_user.get()),
            area_requests: Places::new(settings.limits.requests_per_area.get()),
            metrics: Metrics::new(tool_names).map_err(|error| error.to_string())?,
            schedules: Schedule::linked()?,
            offered: RwLock::new(registry.clone()),
            place: Arc::new(place),
            store,
            registry,
            services,
            verifier,
            keyring,
            seal,
            digests,
            public_url,
            limiter,
        })
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.registry.linked().settings
    }

    pub(crate) fn offered(&self) -> Registry {
        self.offered.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn offer(&self, registry: Registry) {
        *self.offered.write().unwrap_or_else(PoisonError::into_inner) = registry;
    }
}

async fn warn_of_bypass(store: &Store) -> Result<()> {
    if store.bypasses_row_security().await? {
        tracing::warn!(
            "the database role bypasses row-level security, so one of the three walls between \
             areas is down; connect as a role without SUPERUSER and BYPASSRLS"
        );
    }
    Ok(())
}
