//! One `[upstreams.NAME]` section, as the operator writes it.

use std::collections::{BTreeMap, HashMap};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value as Json;
use uuid::Uuid;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    pub(crate) base_url: String,
    pub(crate) credentials: Kind,
    #[serde(default)]
    pub(crate) tenants: HashMap<Uuid, Tenant>,
    pub(crate) tenant_header: Option<String>,
    #[serde(default)]
    pub(crate) headers: BTreeMap<String, Secret>,
    #[serde(default = "timeout_seconds")]
    pub(crate) timeout_seconds: NonZeroU32,
    #[serde(default = "response_bytes")]
    pub(crate) response_bytes: NonZeroUsize,
    #[serde(default = "retries")]
    pub(crate) retries: u8,
    pub(crate) ca_file: Option<PathBuf>,
    pub(crate) proxy: Option<Secret>,
    #[serde(default)]
    pub(crate) allow_http: bool,
    #[serde(default)]
    pub(crate) encoded_slashes: bool,
}

fn timeout_seconds() -> NonZeroU32 {
    const { NonZeroU32::new(10).unwrap() }
}

fn response_bytes() -> NonZeroUsize {
    const { NonZeroUsize::new(1 << 20).unwrap() }
}

fn retries() -> u8 {
    2
}

/// The credentials, by their `kind`.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[serde(expecting = "a table with a `kind`")]
pub(crate) enum Kind {
    None {},
    Static { secret: Secret, header: Option<String> },
    SignedJwt { audience: Option<String> },
    ClientCredentials(Grant),
    TokenExchange(Grant),
}

/// How to ask a token endpoint.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grant {
    pub(crate) token_url: String,
    pub(crate) client_id: String,
    pub(crate) client_secret: Secret,
    #[serde(default)]
    pub(crate) secret_in_body: bool,
    pub(crate) scope: Option<String>,
    pub(crate) audience: Option<String>,
    pub(crate) resource: Option<String>,
}

/// Text that no message may quote, as serde's own would when its type is wrong.
#[derive(Deserialize)]
#[serde(try_from = "Json")]
pub(crate) struct Secret(pub(crate) String);

impl TryFrom<Json> for Secret {
    type Error = &'static str;

    fn try_from(written: Json) -> Result<Self, Self::Error> {
        match written {
            Json::String(text) if text.trim().is_empty() => Err("a secret or header is empty"),
            Json::String(text) => Ok(Self(text.trim().into())),
            _ => Err("a secret or header must be text; put double quotes around it"),
        }
    }
}

/// An upstream's id for an area.
#[derive(Deserialize)]
#[serde(try_from = "Json")]
pub(crate) struct Tenant(pub(crate) String);

impl TryFrom<Json> for Tenant {
    type Error = &'static str;

    fn try_from(written: Json) -> Result<Self, Self::Error> {
        match written {
            Json::String(text) if !text.trim().is_empty() => Ok(Self(text)),
            Json::Number(number) if !number.is_f64() => Ok(Self(number.to_string())),
            _ => Err("a tenant id is text or a whole number"),
        }
    }
}
