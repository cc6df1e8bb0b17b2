//! Requests to other servers: bounded in time and size, with no redirects and no cookies.

use std::time::Duration;

use areaway_tokens::{Discovery, causes, is_loopback, secure_url};
use axum::http::{StatusCode, header};
use reqwest::{Client, ClientBuilder, RequestBuilder};
use serde_json::Value;
use url::Url;

use crate::failure::Failure;

pub(crate) fn client(seconds: u64) -> ClientBuilder {
    Client::builder()
        .timeout(Duration::from_secs(seconds))
        .redirect(reqwest::redirect::Policy::none())
        .user_agent(concat!("areaway/", env!("CARGO_PKG_VERSION")))
}

/// The status and the body, which is null if it is not JSON.
pub(crate) async fn json(
    request: RequestBuilder,
    limit: usize,
) -> Result<(StatusCode, Value), String> {
    let request = request.header(header::ACCEPT, "application/json");
    let mut response = request.send().await.map_err(|error| causes(&error))?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| causes(&error))? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > limit {
            return Err(format!("the answer is over {limit} bytes"));
        }
    }
    Ok((response.status(), serde_json::from_slice(&bytes).unwrap_or_default()))
}

/// The configured external provider. Its addresses come from its metadata, never from a request.
pub(crate) struct Upstream {
    pub(crate) discovery: Discovery,
    pub(crate) http: Client,
}

impl Upstream {
    pub(crate) fn new(discovery: Discovery) -> Result<Self, String> {
        let local = is_loopback(&secure_url(discovery.issuer())?);
        let http = if local { client(10).no_proxy() } else { client(10) };
        Ok(Self { discovery, http: http.build().map_err(|error| causes(&error))? })
    }

    pub(crate) async fn metadata(&self) -> Result<Value, Failure> {
        Ok(self.discovery.metadata().await.map_err(Failure::upstream)?.json.clone())
    }

    pub(crate) async fn endpoint(&self, name: &str) -> Result<Url, Failure> {
        let metadata = self.metadata().await?;
        let Some(address) = metadata[name].as_str() else {
            return Err(Failure::request(format!("The identity provider has no {name}.")));
        };
        secure_url(address).map_err(|why| Failure::upstream(format!("its {name} {why}")))
    }

    pub(crate) async fn send(
        &self,
        request: RequestBuilder,
    ) -> Result<(StatusCode, Value), Failure> {
        json(request, 1 << 20).await.map_err(Failure::upstream)
    }

    /// RFC 9207: a callback that names another issuer carries another provider's code.
    pub(crate) fn check_callback(&self, iss: Option<&str>) -> Result<(), Failure> {
        match iss {
            Some(iss) if iss != self.discovery.issuer() => {
                Err(Failure::request("The answer came from another identity provider than ours."))
            }
            _ => Ok(()),
        }
    }
}
