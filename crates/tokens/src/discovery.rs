//! Finds an external provider's metadata and keys from its issuer string.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use serde_json::Value;
use tokio::sync::Mutex;
use url::{Host, Url};

use crate::KeySource;

const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_BYTES: usize = 1 << 20;
const FRESH: Duration = Duration::from_secs(300);
const RETRY: Duration = Duration::from_secs(2);

/// An external provider, found by RFC 8414 or OpenID Connect discovery. Clones share a cache.
#[derive(Clone)]
pub struct Discovery(Arc<Inner>);

struct Inner {
    issuer: String,
    addresses: Vec<String>,
    for_sign_in: bool,
    http: reqwest::Client,
    last: Mutex<Option<Attempt>>,
}

struct Attempt {
    next: Instant,
    outcome: Result<Arc<Metadata>, String>,
}

/// A provider's metadata document.
#[derive(Debug)]
#[non_exhaustive]
pub struct Metadata {
    /// As the provider sent it.
    pub bytes: Vec<u8>,
    /// Parsed.
    pub json: Value,
}

impl Discovery {
    /// Checks the issuer's form. Nothing is fetched yet, so a provider that is down does no harm.
    pub fn new(issuer: &str) -> Result<Self, String> {
        Self::open(issuer, false)
    }

    /// The same for signing people in. The OpenID Connect document comes first, because a
    /// provider's RFC 8414 document may leave out the userinfo endpoint.
    pub fn for_sign_in(issuer: &str) -> Result<Self, String> {
        Self::open(issuer, true)
    }

    fn open(issuer: &str, for_sign_in: bool) -> Result<Self, String> {
        let url = secure_url(issuer).map_err(|why| format!("the issuer {why}"))?;
        let mut http = reqwest::Client::builder()
            .timeout(TIMEOUT)
            .redirect(reqwest::redirect::Policy::none())
            .user_agent(concat!("areaway/", env!("CARGO_PKG_VERSION")));
        if is_loopback(&url) {
            http = http.no_proxy();
        }
        let mut addresses = addresses(&url);
        if for_sign_in {
            addresses.reverse();
        }
        Ok(Self(Arc::new(Inner {
            issuer: issuer.to_owned(),
            addresses,
            for_sign_in,
            http: http.build().map_err(|error| causes(&error))?,
            last: Mutex::default(),
        })))
    }

    /// The issuer, as configured.
    pub fn issuer(&self) -> &str {
        &self.0.issuer
    }

    /// The provider's document. It is cached, and the last good one outlives an outage.
    pub async fn metadata(&self) -> Result<Arc<Metadata>, String> {
        let mut last = self.0.last.lock().await;
        if let Some(attempt) = last.as_ref().filter(|attempt| Instant::now() < attempt.next) {
            return attempt.outcome.clone();
        }
        let found = self.discover().await;
        let known = last.take().and_then(|attempt| attempt.outcome.ok());
        let outcome = found.or_else(|why| known.ok_or(why));
        let next = Instant::now() + if outcome.is_ok() { FRESH } else { RETRY };
        last.insert(Attempt { next, outcome }).outcome.clone()
    }

    async fn discover(&self) -> Result<Arc<Metadata>, String> {
        let mut failures = Vec::new();
        for address in &self.0.addresses {
            match self.get(address).await {
                Ok(found) if found.json["issuer"] != self.issuer() => failures.push(format!(
                    "{address} names the issuer {}, which must be configured letter for letter",
                    found.json["issuer"]
                )),
                Ok(found) if found.json["jwks_uri"].is_string() => return Ok(Arc::new(found)),
                Ok(_) => failures.push(format!("{address} names no `jwks_uri`")),
                Err(Miss::Answered(why)) => failures.push(why),
                // The other addresses are on the same host.
                Err(Miss::Unreachable(why)) => return Err(why),
            }
        }
        Err(format!("found no metadata for {}: {}", self.issuer(), failures.join("; ")))
    }

    async fn get(&self, address: &str) -> Result<Metadata, Miss> {
        let unreachable = |error| Miss::Unreachable(causes(&error));
        let request = self.0.http.get(address).header("accept", "application/json");
        let mut response = request.send().await.map_err(unreachable)?;
        if !response.status().is_success() {
            let status = response.status();
            let why = format!("{address} answers {status}");
            // Going on to a lesser document would sign people in without their groups.
            let passing = status.is_server_error() || status.as_u16() == 429;
            if passing && self.0.for_sign_in {
                return Err(Miss::Unreachable(why));
            }
            return Err(Miss::Answered(why));
        }
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_BYTES {
                return Err(Miss::Answered(format!("{address} sends over {MAX_BYTES} bytes")));
            }
        }
        match serde_json::from_slice(&bytes) {
            Ok(json) => Ok(Metadata { bytes, json }),
            Err(_) => Err(Miss::Answered(format!("{address} does not send JSON"))),
        }
    }
}

enum Miss {
    Answered(String),
    Unreachable(String),
}

#[async_trait]
impl KeySource for Discovery {
    async fn jwks(&self) -> Result<Value, String> {
        let metadata = self.metadata().await?;
        let address = metadata.json["jwks_uri"].as_str().unwrap_or_default();
        secure_url(address).map_err(|why| format!("the provider's `jwks_uri` {why}"))?;
        match self.get(address).await {
            Ok(found) => Ok(found.json),
            Err(Miss::Answered(why) | Miss::Unreachable(why)) => Err(why),
        }
    }
}

/// RFC 8414 puts the well-known part before an issuer's path, OpenID Connect after it.
fn addresses(issuer: &Url) -> Vec<String> {
    let origin = issuer.origin().ascii_serialization();
    let path = issuer.path().trim_end_matches('/');
    let mut addresses = vec![
        format!("{origin}/.well-known/oauth-authorization-server{path}"),
        format!("{origin}/.well-known/openid-configuration{path}"),
        format!("{origin}{path}/.well-known/openid-configuration"),
    ];
    addresses.dedup();
    addresses
}

/// Parses an https URL, or an http one on loopback. The error reads on from "the issuer …".
pub fn secure_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text).map_err(|error| format!("`{text}` is not a URL: {error}"))?;
    match url.scheme() {
        "https" => Ok(url),
        "http" if is_loopback(&url) => Ok(url),
        _ => Err(format!("`{text}` must start with https://; plain http is only for loopback")),
    }
}

/// Whether the URL's host is this machine.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// The error with its sources, where reqwest keeps the part that an operator can act on.
pub fn causes(error: &reqwest::Error) -> String {
    let chain = std::iter::successors(Some(error as &dyn std::error::Error), |it| it.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
