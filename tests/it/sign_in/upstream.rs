//! An identity provider on loopback, at which Ada is always signed in. It notes what it is sent.
//! Real providers run in tests/interop; this one can be made to misbehave.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use areaway_testkit::{Value, json};
use axum::Json;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use url::{Url, form_urlencoded};

use super::actors::{EMAIL, changed};
use crate::tokens::issuer::{Key, in_seconds};

pub(super) struct Upstream(Arc<Mutex<State>>);

pub(super) struct State {
    pub(super) issuer: String,
    /// Changes to the claims of its tokens.
    pub(super) claims: Value,
    pub(super) userinfo: Value,
    /// A path that answers 502.
    pub(super) broken: &'static str,
    /// Whether it also has an RFC 8414 document, which names no userinfo endpoint.
    pub(super) has_oauth_metadata: bool,
    /// Changes to its OpenID Connect document.
    pub(super) metadata: Value,
    /// Changes to its answer to a registration.
    pub(super) registration: Value,
    /// A path at which it answers with this OAuth error.
    pub(super) refusing: (&'static str, &'static str),
    /// The last request to each path: its headers, and its query or body.
    pub(super) last: BTreeMap<String, (HeaderMap, Value)>,
    key: Key,
}

impl Upstream {
    pub(super) async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let state = Arc::new(Mutex::new(State {
            issuer: format!("http://{}", listener.local_addr().unwrap()),
            claims: json!({}),
            userinfo: json!({ "sub": "u1", "email": EMAIL, "email_verified": true }),
            broken: "",
            refusing: ("", ""),
            has_oauth_metadata: false,
            metadata: json!({}),
            registration: json!({}),
            last: BTreeMap::new(),
            key: Key::new("ES256", "k1"),
        }));
        let shared = state.clone();
        let routes = axum::Router::new().fallback(async move |uri: Uri, headers, body: String| {
            shared.lock().unwrap().answer(&uri, headers, &body)
        });
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self(state)
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub(super) fn received(&self, path: &str) -> (HeaderMap, Value) {
        self.state().last[path].clone()
    }
}

fn refusal(error: &str) -> Response {
    (StatusCode::BAD_REQUEST, Json(json!({ "error": error }))).into_response()
}

impl State {
    fn answer(&mut self, uri: &Uri, headers: HeaderMap, body: &str) -> Response {
        let pairs = form_urlencoded::parse(uri.query().unwrap_or(body).as_bytes());
        let sent: Value = serde_json::from_str(body).unwrap_or_else(|_| pairs.collect());
        let issuer = &self.issuer;
        let base = Url::parse(issuer).unwrap();
        let path = uri.path().strip_prefix(base.path().trim_end_matches('/')).unwrap_or_default();
        self.last.insert(path.into(), (headers, sent.clone()));
        let json = match path {
            path if path == self.broken => return StatusCode::BAD_GATEWAY.into_response(),
            path if path == self.refusing.0 => return refusal(self.refusing.1),
            "/token" if sent.get("code").is_some_and(|code| code != "their-code") => {
                return refusal("invalid_grant");
            }
            "/.well-known/oauth-authorization-server" if self.has_oauth_metadata => json!({
                "issuer": issuer,
                "authorization_endpoint": format!("{issuer}/auth"),
                "token_endpoint": format!("{issuer}/token"),
                "jwks_uri": format!("{issuer}/keys"),
            }),
            "/.well-known/openid-configuration" => changed(
                json!({
                    "issuer": issuer,
                    "authorization_endpoint": format!("{issuer}/auth"),
                    "token_endpoint": format!("{issuer}/token"),
                    "userinfo_endpoint": format!("{issuer}/me"),
                    "registration_endpoint": format!("{issuer}/reg"),
                    "revocation_endpoint": format!("{issuer}/revoke"),
                    "jwks_uri": format!("{issuer}/keys"),
                    "token_endpoint_auth_methods_supported": ["private_key_jwt", "client_secret_basic"],
                    "client_id_metadata_document_supported": true,
                }),
                self.metadata.clone(),
            ),
            "/auth" => {
                let [back, state] = ["redirect_uri", "state"].map(|it| sent[it].as_str().unwrap());
                let answer = [("code", "their-code"), ("state", state), ("iss", issuer)];
                let back = Url::parse_with_params(back, answer).unwrap();
                return Redirect::to(back.as_str()).into_response();
            }
            "/token" => {
                let asked = &self.last["/auth"].1;
                let token = |particular| {
                    let usual = json!({ "iss": issuer, "sub": "u1", "exp": in_seconds(600) });
                    self.key.sign(&changed(changed(usual, particular), self.claims.clone()))
                };
                json!({
                    "access_token": token(json!({ "aud": sent["resource"], "scope": "mcp:read" })),
                    "id_token": token(json!({ "aud": asked["client_id"], "nonce": asked["nonce"] })),
                    "refresh_token": "their-refresh-token",
                    "token_type": "Bearer",
                })
            }
            "/reg" => {
                let own = json!({ "client_id": "c1", "registration_client_uri": issuer });
                let own = changed(own, self.registration.clone());
                return (StatusCode::CREATED, Json(changed(sent, own))).into_response();
            }
            "/me" => self.userinfo.clone(),
            "/keys" => json!({ "keys": [self.key.jwk] }),
            "/revoke" => return StatusCode::OK.into_response(),
            _ => return StatusCode::NOT_FOUND.into_response(),
        };
        ([("set-cookie", "theirs=1")], Json(json)).into_response()
    }
}
