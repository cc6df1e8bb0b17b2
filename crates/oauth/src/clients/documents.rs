//! Client ID metadata documents: a client whose id is the address of its own description.
//!
//! A stranger picks that address, so it must not lead into the network that the server is in.

use std::net::{IpAddr, SocketAddr};
use std::sync::LazyLock;
use std::time::Duration;

use areaway_tokens::{causes, secure_url};
use axum::http::StatusCode;
use moka::sync::Cache;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use serde_json::Value;
use tokio::sync::Semaphore;
use url::{Host, Origin, Url};

use super::{Client, Description, Source};
use crate::failure::Failure;
use crate::outbound;
use crate::params::excerpt;

const MAX_BYTES: usize = 16 * 1024;
const MAX_ID_BYTES: usize = 500;
const SECONDS: u64 = 5;

/// Built on first use, because that reads all of the system's root certificates.
type LazyClient = LazyLock<reqwest::Result<reqwest::Client>>;

pub(crate) struct Documents {
    guarded: LazyClient,
    unguarded: LazyClient,
    internal_origins: Vec<Origin>,
    fetching: Semaphore,
    known: Cache<String, Client>,
}

impl Documents {
    pub(crate) fn new(internal_origins: &[String]) -> Result<Self, String> {
        let origins = internal_origins.iter().map(|text| secure_url(text).map(|url| url.origin()));
        let internal_origins = origins
            .collect::<Result<_, _>>()
            .map_err(|why| format!("in sign_in.internal_client_origins, {why}"))?;
        Ok(Self {
            guarded: LazyClient::new(|| direct_client().dns_resolver(PublicOnly).build()),
            unguarded: LazyClient::new(|| direct_client().build()),
            internal_origins,
            fetching: Semaphore::new(16),
            known: Cache::builder()
                .max_capacity(500)
                .time_to_live(Duration::from_secs(300))
                .build(),
        })
    }

    pub(crate) fn is_address(id: &str) -> bool {
        id.starts_with("https://") || id.starts_with("http://")
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Client, Failure> {
        if let Some(client) = self.known.get(id) {
            return Ok(client);
        }
        let Ok(_turn) = self.fetching.try_acquire() else {
            return Err(Failure::too_many("The server is busy. Try again in a moment.", SECONDS));
        };
        let client = self.fetch(id).await.map_err(|why| {
            let text = format!("The app's description at {} cannot be used. {why}", excerpt(id));
            Failure::new("invalid_client", text)
        })?;
        self.known.insert(id.to_owned(), client.clone());
        Ok(client)
    }

    async fn fetch(&self, id: &str) -> Result<Client, String> {
        let url = address(id).ok_or("Its client_id must be a plain URL with a path.")?;
        let http = if self.internal_origins.contains(&url.origin()) {
            &self.unguarded
        } else if url.scheme() == "https" && !names_private_address(&url) {
            &self.guarded
        } else {
            return Err("It must be served over https, from a public IP address.".into());
        };
        let http = LazyLock::force(http).as_ref().map_err(|error| {
            tracing::error!(
                why = causes(error),
                "cannot set up HTTPS for clients' metadata documents"
            );
            "This server cannot fetch it, for a reason that is in its log.".to_owned()
        })?;
        // The cause stays in the log, or it would tell a stranger which internal names exist.
        let (status, body) = outbound::json(http.get(id), MAX_BYTES).await.map_err(|why| {
            tracing::info!(why, "cannot fetch a client's metadata document");
            format!("It must come from a public IP address, in {SECONDS} s and {MAX_BYTES} bytes.")
        })?;
        if status != StatusCode::OK {
            return Err(format!("Its server answers {status}."));
        }
        let description = Description::read(body).map_err(|failure| failure.text)?;
        if description.raw["client_id"] != id {
            return Err("Its client_id is not its own URL.".into());
        } else if !can_be_public(&description) {
            return Err("Its token_endpoint_auth_method must be none.".into());
        }
        Ok(Client {
            id: id.to_owned(),
            name: description.name(),
            redirect_uris: description.redirect_uris,
            secret_hash: None,
            source: Source::Host(url.host_str().unwrap_or_default().to_owned()),
        })
    }
}

/// A proxy would look the name up itself, unguarded.
fn direct_client() -> reqwest::ClientBuilder {
    outbound::client(SECONDS).no_proxy()
}

fn address(id: &str) -> Option<Url> {
    // Parsing removes dot segments, so an address that had them differs from its parsed form.
    let url = Url::parse(id).ok().filter(|url| url.as_str() == id && id.len() <= MAX_ID_BYTES)?;
    let plain = url.fragment().is_none() && url.username().is_empty() && url.password().is_none();
    (plain && url.path() != "/").then_some(url)
}

fn can_be_public(description: &Description) -> bool {
    let offered = description.raw["token_endpoint_auth_methods_supported"].as_array();
    description.token_endpoint_auth_method.as_deref().is_none_or(|method| method == "none")
        || offered.is_some_and(|methods| methods.contains(&Value::from("none")))
}

/// A literal address never reaches the resolver.
fn names_private_address(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => !is_public(address.into()),
        Some(Host::Ipv6(address)) => !is_public(address.into()),
        _ => false,
    }
}

/// Guards the addresses that are connected to, so a name cannot change between check and use.
struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let public: Vec<SocketAddr> = found.filter(|found| is_public(found.ip())).collect();
            if public.is_empty() {
                return Err("the name has no public IP address".into());
            }
            Ok(Box::new(public.into_iter()) as Addrs)
        })
    }
}

fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => !matches!(
            address.octets(),
            [0 | 10 | 127 | 224.., ..]
                | [100, 64..=127, ..]
                | [169, 254, ..]
                | [172, 16..=31, ..]
                | [192, 0, 0 | 2, _]
                | [192, 88, 99, _]
                | [192, 168, ..]
                | [198, 18 | 19, ..]
                | [198, 51, 100, _]
                | [203, 0, 113, _]
        ),
        // Global unicast, less the ranges that are reserved or that carry an IPv4 address.
        IpAddr::V6(address) => match address.segments() {
            [0x2001, ..=0x1ff | 0xdb8, ..] | [0x2002 | 0x3fff, ..] => false,
            [first, ..] => (0x2000..=0x3fff).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_global_addresses_are_public() {
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.0.1 192.168.0.1
            198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 fd00::1
            fe80::1 ff02::1 2001::1 2001:db8::1 2002:a00:1::";
        let public = "11.0.0.1 100.128.0.1 172.32.0.1 223.1.1.1 2001:200::1 2a00::1";
        for (addresses, expected) in [(private, false), (public, true)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[test]
    fn an_id_is_a_plain_address_with_a_path() {
        assert!(address("https://app.example/client.json").is_some());
        for id in [
            "https://app.example/",
            "https://app.example/a/../client.json",
            "https://app.example/client.json#x",
            "https://me@app.example/client.json",
            "https://0x7f.1/client.json",
        ] {
            assert!(address(id).is_none(), "{id}");
        }
    }
}
