//! The one way in. [`call`] holds the steps; the other modules are one step each.

pub(crate) mod access;
pub(crate) mod admit;
mod arguments;
pub(crate) mod call;
mod confirm;
mod metrics;
mod observe;
mod queues;
mod remote;
mod replay;
pub(crate) mod result;
mod upkeep;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use areaway_store::{Reach, Store};
use areaway_tokens::Verifier;
use governor::{DefaultKeyedRateLimiter, Quota};
use serde_json::{Map, Value as Json};
use tokio::sync::Notify;
use uuid::Uuid;

use self::metrics::Metrics;
use crate::directory::Directory;
use crate::registry::Registry;
use crate::seal::Seal;
use crate::services::{Health, Place, Services};
use crate::session::{Connections, Turns};
use crate::settings::Settings;
use crate::shares::Places;
use crate::trace::Tracer;
use crate::{Entrance, Result};

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(4).unwrap();
const LISTING_CACHE_BYTES: u64 = 8 << 20;

#[doc(hidden)]
pub struct Parts {
    pub store: Store,
    pub registry: Registry,
    pub verifier: Verifier,
    pub public_url: String,
    pub data_dir: PathBuf,
    /// The configuration of linked services, by name.
    pub sections: Map<String, Json>,
}

#[derive(Clone)]
#[doc(hidden)]
pub struct Gate(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) store: Store,
    pub(crate) registry: Registry,
    pub(crate) services: Services,
    pub(crate) public_url: String,
    pub(crate) area_tables: Vec<String>,
    pub(crate) turns: Turns,
    pub(crate) jobs_queued: Notify,
    pub(crate) connections: Connections,
    /// Requests in progress, by the token's subject and by area.
    user_requests: Places<String>,
    area_requests: Places<Uuid>,
    directory: Directory,
    verifier: Verifier,
    pub(crate) seal: Seal,
    metrics: Metrics,
    tracer: OnceLock<Arc<dyn Tracer>>,
    limiter: Option<DefaultKeyedRateLimiter<String>>,
    /// By the decisions that shape a listing, so that callers who agree in them share one.
    listings: moka::sync::Cache<Vec<bool>, Arc<str>>,
}

impl Shared {
    pub(crate) fn settings(&self) -> &Settings {
        &self.registry.linked().settings
    }
}

#[doc(hidden)]
impl Gate {
    /// Opens the gate on a migrated database.
    pub async fn open(parts: Parts) -> Result<Self, String> {
        let Parts { store, registry, verifier, public_url, data_dir, sections } = parts;
        let settings = &registry.linked().settings;
        let public_url = public_url.trim_end_matches('/').to_owned();
        let (seal, area_tables) = inspect(&store).await.map_err(|error| error.to_string())?;
        let place = Place {
            data_dir,
            public_url: public_url.clone(),
            limits: settings.limits.clone(),
            only_looks: store.access() == areaway_store::Access::Look,
            seal: seal.clone(),
        };
        let services = Services::open(sections, &place)?;
        let limiter = NonZeroU32::new(settings.rate_limit).map(|rate| {
            let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
            DefaultKeyedRateLimiter::keyed(quota)
        });
        let listings = moka::sync::Cache::builder()
            .max_capacity(LISTING_CACHE_BYTES)
            .weigher(|_, listing: &Arc<str>| listing.len().try_into().unwrap_or(u32::MAX))
            .build();
        Ok(Self(Arc::new(Shared {
            directory: Directory::new(store.clone(), settings),
            jobs_queued: Notify::new(),
            connections: Connections::of(&store),
            user_requests: Places::new(settings.limits.requests_per_user.get()),
            area_requests: Places::new(settings.limits.requests_per_area.get()),
            metrics: Metrics::new(&registry).map_err(|error| error.to_string())?,
            tracer: OnceLock::new(),
            store,
            registry,
            services,
            public_url,
            area_tables,
            turns: Turns::default(),
            verifier,
            seal,
            limiter,
            listings,
        })))
    }

    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn settings(&self) -> &Settings {
        self.0.settings()
    }

    pub fn entrance(&self) -> Entrance {
        Entrance(self.0.clone())
    }

    pub async fn check_services(&self) -> Vec<(&'static str, Health)> {
        self.0.services.check().await
    }
}

async fn inspect(store: &Store) -> Result<(Seal, Vec<String>)> {
    if store.bypasses_row_security().await? {
        tracing::warn!(
            "the database role bypasses row-level security, so one of the three walls between \
             areas is down; connect as a role without SUPERUSER and BYPASSRLS"
        );
    }
    let tables = store.read(Reach::NoArea).await?.describe().await?;
    let in_area = tables.into_iter().filter(|(_, table)| table.in_area()).map(|(name, _)| name);
    Ok((Seal::load(store).await?, in_area.collect()))
}
