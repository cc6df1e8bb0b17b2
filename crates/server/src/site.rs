//! Puts the routes together.

use std::time::Duration;

use areaway_core::host::Gate;
use areaway_tokens::Discovery;
use areaway_web::host::{Proxies, branded, without_dead_ends};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Extension, Json, Router};
use tower::util::MapResponseLayer;
use tower_http::cors::{AllowHeaders, Any, CorsLayer};

use crate::challenge::{Challenges, METADATA_PATH};
use crate::endpoint::Endpoint;
use crate::guard::Guard;
use crate::metrics::count_errors;
use crate::refusal::Refusal;
use crate::{Address, HttpSettings};

const READY_WITHIN: Duration = Duration::from_secs(3);

/// All that the server answers over HTTP.
pub struct Site {
    /// The way to every tool.
    pub gate: Gate,
    /// The server's name, as clients show it.
    pub name: String,
    /// The server's version.
    pub version: String,
    /// Where clients reach the server.
    pub address: Address,
    /// The authorization server that the resource metadata names.
    pub issuer: String,
    /// Put before each advertised scope.
    pub scope_prefix: String,
    /// A provider whose metadata is repeated here, for clients that look nowhere else.
    pub mirrored: Option<Discovery>,
    /// The `[http]` section.
    pub http: HttpSettings,
    /// Further routes, such as pages and the provider's. They get the `Host` check.
    pub routes: Router,
}

impl Site {
    /// Every route of the server, or what is wrong with the settings.
    pub fn router(self) -> Result<Router, String> {
        let guard = Guard::new(&self.address, &self.http)?;
        let challenges = Challenges::new(&self)?;
        let discovery = self.discovery(&challenges);
        let endpoint = any(Endpoint::answer)
            .layer((guard.origin_check(), guard.cors()))
            .with_state(Endpoint::new(&self, challenges));
        let path = self.address.base_path();
        let counting = MapResponseLayer::new(count_errors(self.gate.clone()));
        let proxies = Proxies::new(&self.http.trusted_proxies, self.address.public_url());
        let pages = without_dead_ends(self.routes).layer(Extension(proxies));
        let pages = branded(pages, &self.gate.entrance())?;
        let router = (pages.merge(discovery))
            .route(path, endpoint.clone())
            .route(&format!("{path}/"), endpoint)
            .layer((counting, guard.host_check()))
            // Probes come to the machine's own address, so these two take any host.
            .route("/healthz", get("ok\n"))
            .route("/readyz", get(ready).with_state(self.gate));
        // Without this, axum would build the routes' services again for each request.
        Ok(router.with_state(()))
    }

    /// These documents are public, so any page may read them.
    fn discovery(&self, challenges: &Challenges) -> Router {
        let metadata = get(Json(challenges.metadata(self)));
        let path = self.address.base_path();
        let mut router = Router::new();
        for suffix in [String::new(), path.to_owned(), format!("{path}/")] {
            router = router.route(&format!("{METADATA_PATH}{suffix}"), metadata.clone());
        }
        if let Some(provider) = self.mirrored.clone() {
            let document = get(mirror).with_state(provider);
            router = router.route("/.well-known/oauth-authorization-server", document);
        }
        let cors = CorsLayer::new().allow_origin(Any).allow_methods([Method::GET]);
        router.route_layer(cors.allow_headers(AllowHeaders::mirror_request()))
    }
}

async fn mirror(State(provider): State<Discovery>) -> Result<Response, Refusal> {
    let metadata = provider.metadata().await.map_err(|why| {
        tracing::warn!(why, "cannot fetch the provider's metadata");
        Refusal::unavailable("The sign-in provider is unavailable.")
    })?;
    Ok(([(CONTENT_TYPE, "application/json")], metadata.bytes.clone()).into_response())
}

async fn ready(State(gate): State<Gate>) -> (StatusCode, &'static str) {
    // A task of its own, since a running statement must not be dropped.
    let ping = tokio::spawn(async move { gate.store().ping().await });
    match tokio::time::timeout(READY_WITHIN, ping).await {
        Ok(Ok(Ok(()))) => (StatusCode::OK, "ready\n"),
        Ok(Ok(Err(error))) if areaway_core::Error::from(error.clone()).is_disk_full() => {
            (StatusCode::SERVICE_UNAVAILABLE, "the database's disk is full\n")
        }
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
    }
}
