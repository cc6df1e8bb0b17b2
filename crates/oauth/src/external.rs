//! Sign-in to the staff pages when an external provider issues the tokens.
//!
//! This server is then an ordinary client of that provider. It asks for an access token for its own
//! MCP endpoint, as an assistant does, and checks it as it checks theirs. An ID token would not do:
//! with many providers it names the person differently, and has other groups and attributes.
//! The token comes only in exchange for a code that this browser brought back, so a token that an
//! assistant holds cannot become a session.

mod client;
mod sessions;
mod visit;

use std::sync::Arc;

use areaway_core::host::{Directory, Keyring};
use areaway_store::Store;
use areaway_tokens::{Discovery, ProviderSettings, Verifier};
use areaway_web::host::SIGN_IN_PATH;
use axum::Router;
use axum::routing::get;

use self::client::OwnClient;
use crate::outbound::Upstream;
use crate::secrets::Secret;
use crate::shares::AddressShares;
use crate::{SignInSettings, Site, routes};

const CALLBACK: &str = "/sign-in/callback";

/// Signs people in to the staff pages at an external provider. Clones share everything.
#[derive(Clone)]
pub struct ExternalSignIn(Arc<Inner>);

/// What is known of an external provider.
pub struct ExternalProvider<'a> {
    /// Its metadata.
    pub discovery: &'a Discovery,
    /// What checks its tokens.
    pub verifier: Verifier,
    /// The `[provider]` section.
    pub settings: &'a ProviderSettings,
    /// This server's scopes, without the provider's prefix.
    pub scopes: Vec<String>,
}

struct Inner {
    store: Store,
    directory: Directory,
    site: Site,
    keyring: Keyring,
    secret: Secret,
    upstream: Upstream,
    verifier: Verifier,
    settings: ProviderSettings,
    scope: String,
    client: OwnClient,
    shares: AddressShares,
}

type Shared = axum::extract::State<Arc<Inner>>;

impl ExternalSignIn {
    /// Prepares it, after migrations. The provider need not be up.
    pub async fn open(
        store: Store,
        keyring: &Keyring,
        directory: Directory,
        provider: ExternalProvider<'_>,
        site: Site,
        settings: &SignInSettings,
    ) -> Result<Self, String> {
        let prefix = &provider.settings.scope_prefix;
        let mut scopes: Vec<_> = provider.scopes.iter().map(|it| format!("{prefix}{it}")).collect();
        scopes.extend_from_slice(&settings.pages.scopes);
        Ok(Self(Arc::new(Inner {
            secret: Secret::open(keyring).await.map_err(|error| error.to_string())?,
            keyring: keyring.clone(),
            upstream: Upstream::new(provider.discovery.clone())?,
            verifier: provider.verifier,
            settings: provider.settings.clone(),
            scope: scopes.join(" "),
            client: OwnClient::new(&settings.pages)?,
            shares: AddressShares::new(&store, settings),
            store,
            directory,
            site,
        })))
    }

    /// The way to the provider and back.
    pub fn router(&self) -> Router {
        let for_people = Router::new()
            .route(SIGN_IN_PATH, get(visit::hand_over))
            .route(CALLBACK, get(visit::callback));
        routes::for_people(for_people, self.0.shares.clone(), self.0.clone())
    }

    /// Whether people can sign in. The server registers itself for that if it must.
    pub async fn is_ready(&self) -> bool {
        self.0.own_client().await.is_ok()
    }

    /// Whether people can sign in, or why not. It registers nothing.
    pub async fn check(&self) -> Result<String, String> {
        self.0.examine_client().await
    }
}
