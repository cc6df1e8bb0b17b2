//! The provider's metadata, rewritten to promise only what works through the gateway.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::Inner;
use crate::clients::AUTH_METHODS;
use crate::failure::Failure;
use crate::routes;

const ENDPOINTS: [(&str, &str); 5] = [
    ("authorization_endpoint", routes::AUTHORIZE),
    ("token_endpoint", routes::TOKEN),
    ("registration_endpoint", routes::REGISTER),
    ("revocation_endpoint", routes::REVOKE),
    ("jwks_uri", routes::JWKS),
];
const COPIED: [&str; 3] =
    ["scopes_supported", "subject_types_supported", "id_token_signing_alg_values_supported"];

pub(super) async fn serve(State(gateway): State<Arc<Inner>>) -> Result<Json<Value>, Failure> {
    let theirs = gateway.upstream.metadata().await?;
    let mut ours = json!({
        "issuer": gateway.site.issuer,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": ["authorization_code", "refresh_token"],
        "code_challenge_methods_supported": ["S256"],
        "authorization_response_iss_parameter_supported": true,
    });
    for (name, path) in ENDPOINTS {
        let closed = path == routes::REGISTER && !gateway.clients.open;
        if theirs[name].is_string() && !closed {
            ours[name] = gateway.site.url(path).into();
        }
    }
    for name in COPIED.into_iter().filter(|name| theirs[name].is_array()) {
        ours[name] = theirs[name].clone();
    }
    // A signed assertion would name the gateway as its audience, which the provider refuses.
    let methods = "token_endpoint_auth_methods_supported";
    if let Some(offered) = theirs[methods].as_array() {
        let relayed = AUTH_METHODS.into_iter().filter(|it| offered.contains(&Value::from(*it)));
        ours[methods] = relayed.collect();
    }
    Ok(Json(ours))
}
