//! Keeps a snapshot of a provider's keys, and decides when to fetch another.
//!
//! A token with a known key waits for the network only after a quiet spell, when the snapshot is
//! long overdue. Otherwise fetching happens in the background.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey};
use jwks_client_rs::source::JwksSource;
use jwks_client_rs::{JsonWebKey, JsonWebKeySet, JwksClient, JwksClientError};
use serde_json::Value;
use tokio::sync::Mutex;

use crate::{ProviderSettings, Refusal};

/// The longest pause between attempts while a provider is down.
const RETRY: Duration = Duration::from_secs(2);
/// How long after a failed fetch nobody with a known key waits for another.
const OUTAGE: Duration = Duration::from_secs(60);

/// Where public keys come from. Implement it with `#[async_trait]`.
#[async_trait]
pub trait KeySource: Send + Sync + 'static {
    /// The current JWK set, `{"keys": […]}`, or why it cannot be had.
    async fn jwks(&self) -> Result<Value, String>;
}

pub(crate) struct Keys {
    source: Arc<dyn KeySource>,
    snapshot: RwLock<Option<Arc<Snapshot>>>,
    /// Held while fetching, so that there is one fetch at a time.
    history: Arc<Mutex<History>>,
    /// Outside `history`, so that it can be read during a fetch.
    failed: RwLock<Option<Instant>>,
    refetch: Duration,
    refresh: Duration,
    max_age: Duration,
}

#[derive(Default)]
struct History {
    failure: Option<(Instant, String)>,
    for_unknown_key: Option<Instant>,
}

struct Snapshot {
    client: JwksClient<Fetched>,
    /// What a token without a key id means, if the set has just one key.
    only_id: Option<String>,
    taken: Instant,
}

struct Fetched(JsonWebKeySet);

#[async_trait]
impl JwksSource for Fetched {
    async fn fetch_keys(&self) -> Result<JsonWebKeySet, JwksClientError> {
        Ok(self.0.clone())
    }
}

impl Keys {
    pub(crate) fn new(source: Arc<dyn KeySource>, settings: &ProviderSettings) -> Arc<Self> {
        Arc::new(Self {
            source,
            snapshot: RwLock::default(),
            history: Arc::default(),
            failed: RwLock::default(),
            refetch: Duration::from_secs(settings.key_refetch_seconds),
            refresh: Duration::from_secs(settings.key_refresh_seconds),
            max_age: Duration::from_secs(settings.key_max_age_seconds),
        })
    }

    pub(crate) async fn find(self: &Arc<Self>, id: Option<&str>) -> Result<JsonWebKey, Refusal> {
        if let Some(snapshot) = self.current().filter(|it| !self.is_overdue(it)) {
            if snapshot.taken.elapsed() >= self.refresh {
                self.refresh_in_background();
            }
            if let Some(key) = snapshot.get(id).await {
                return Ok(key);
            }
        }
        // A task of its own, or callers who hang up could start fetches that are never counted.
        let (keys, wanted) = (self.clone(), id.map(str::to_owned));
        let fetch = tokio::spawn(async move { keys.find_after_fetch(wanted.as_deref()).await });
        fetch.await.map_err(|error| Refusal::Unavailable(error.to_string()))?
    }

    async fn find_after_fetch(&self, id: Option<&str>) -> Result<JsonWebKey, Refusal> {
        let mut history = self.history.lock().await;
        let snapshot = match self.current() {
            None => self.fetch(&mut history).await.map_err(Refusal::Unavailable)?,
            Some(known) if self.is_overdue(&known) => {
                self.fetch(&mut history).await.unwrap_or(known)
            }
            Some(known) if known.get(id).await.is_some() => known,
            Some(known) if within(history.for_unknown_key, self.refetch) => known,
            Some(known) => {
                let fetched = self.fetch(&mut history).await;
                history.for_unknown_key = Some(Instant::now());
                fetched.unwrap_or(known)
            }
        };
        snapshot.get(id).await.ok_or_else(|| {
            let id: String = id.unwrap_or_default().chars().take(80).collect();
            Refusal::Invalid(format!("the provider publishes no usable key with the id {id:?}"))
        })
    }

    fn current(&self) -> Option<Arc<Snapshot>> {
        let snapshot = self.snapshot.read().unwrap_or_else(PoisonError::into_inner).clone();
        snapshot.filter(|snapshot| snapshot.taken.elapsed() < self.max_age)
    }

    /// Only requests start a refresh, so a quiet server may hold keys that were withdrawn long ago.
    fn is_overdue(&self, snapshot: &Snapshot) -> bool {
        snapshot.taken.elapsed() >= self.refresh.saturating_mul(2)
            && !within(*self.failed.read().unwrap_or_else(PoisonError::into_inner), OUTAGE)
    }

    fn refresh_in_background(self: &Arc<Self>) {
        if let Ok(mut history) = self.history.clone().try_lock_owned() {
            let keys = self.clone();
            tokio::spawn(async move { keys.fetch(&mut history).await.is_ok() });
        }
    }

    async fn fetch(&self, history: &mut History) -> Result<Arc<Snapshot>, String> {
        if let Some((at, why)) = &history.failure
            && at.elapsed() < RETRY.min(self.refetch)
        {
            return Err(why.clone());
        }
        let fetched = self.source.jwks().await.and_then(Snapshot::of).map(Arc::new);
        history.failure = fetched.as_ref().err().map(|why| (Instant::now(), why.clone()));
        *self.failed.write().unwrap_or_else(PoisonError::into_inner) =
            fetched.is_err().then(Instant::now);
        let snapshot =
            fetched.inspect_err(|why| tracing::warn!(why, "cannot fetch signing keys"))?;
        *self.snapshot.write().unwrap_or_else(PoisonError::into_inner) = Some(snapshot.clone());
        Ok(snapshot)
    }
}

fn within(moment: Option<Instant>, span: Duration) -> bool {
    moment.is_some_and(|moment| moment.elapsed() < span)
}

impl Snapshot {
    fn of(set: Value) -> Result<Self, String> {
        let published = set["keys"].as_array().into_iter().flatten();
        let keys: Vec<_> = published.filter_map(usable).collect();
        let only_id = match keys.as_slice() {
            [] => return Err("the provider publishes no usable signing key".into()),
            [key] => Some(key.key_id().to_owned()),
            _ => None,
        };
        let client = JwksClient::builder().build(Fetched(keys.into()));
        Ok(Self { client, only_id, taken: Instant::now() })
    }

    async fn get(&self, id: Option<&str>) -> Option<JsonWebKey> {
        self.client.get(id.or(self.only_id.as_deref())?).await.ok()
    }
}

/// How many keys of a JWK set can verify a token.
pub fn usable_keys(set: &Value) -> usize {
    set["keys"].as_array().into_iter().flatten().filter_map(usable).count()
}

/// Keys are read one by one, so that an odd one does not spoil the set.
fn usable(key: &Value) -> Option<JsonWebKey> {
    let mut key = key.as_object()?.clone();
    let other_curve = |curve: &Value| !["P-256", "P-384", "Ed25519"].iter().any(|it| curve == it);
    if key.get("use").is_some_and(|it| it != "sig") || key.get("crv").is_some_and(other_curve) {
        return None;
    }
    key.entry("kid").or_insert("".into());
    let key = serde_json::from_value(key.into()).ok()?;
    decoding(&key).map(|_| key)
}

/// The key's material, and the algorithms that it may verify: its own, or else its family's.
pub(crate) fn decoding(key: &JsonWebKey) -> Option<(DecodingKey, Vec<Algorithm>)> {
    let material = match key {
        JsonWebKey::Rsa(key) => DecodingKey::from_rsa_components(key.modulus(), key.exponent()),
        JsonWebKey::Ec(key) => DecodingKey::from_ec_components(key.x(), key.y()),
        JsonWebKey::Okp(key) => DecodingKey::from_ed_components(key.x()),
    }
    .ok()?;
    let family: AlgorithmFamily = material.family();
    let algorithms = match key.alg() {
        Some(name) => vec![name.parse().ok().filter(|it: &Algorithm| it.family() == family)?],
        None => family.algorithms().to_vec(),
    };
    Some((material, algorithms))
}
