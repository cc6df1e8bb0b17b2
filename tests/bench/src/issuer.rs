//! A sign-in provider on loopback, with a token for each user.

use anyhow::Result;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::rsa::KeySize;
use aws_lc_rs::signature::{KeyPair, RSA_PKCS1_SHA256, RsaKeyPair};
use axum::http::HeaderValue;
use axum::routing::get;
use axum::{Json, Router};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::json;
use tokio::net::TcpListener;

use crate::data::{self, USERS};
use crate::seed::HEAVY_AREA;

/// What every server calls itself, so that one set of tokens serves for all.
pub(crate) const PUBLIC_URL: &str = "https://bench.example.com";
/// Areaway does not start at such a URL without one.
pub(crate) const MASTER_KEY: &str = "a throwaway master key, only for the benchmark";

pub(crate) struct Issuer {
    pub(crate) url: String,
    pub(crate) audience: String,
    /// The `Authorization` header of each user.
    pub(crate) bearers: Vec<HeaderValue>,
}

impl Issuer {
    pub(crate) async fn start() -> Result<Self> {
        let key = RsaKeyPair::generate(KeySize::Rsa2048)?;
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}", listener.local_addr()?);
        let modulus = encode(key.public_key().modulus().big_endian_without_leading_zero());
        let jwk = json!({ "kty": "RSA", "n": modulus, "e": "AQAB", "kid": "one", "alg": "RS256" });
        let metadata = json!({ "issuer": url, "jwks_uri": format!("{url}/keys") });
        let routes = Router::new()
            .route("/.well-known/oauth-authorization-server", get(Json(metadata)))
            .route("/keys", get(Json(json!({ "keys": [jwk] }))));
        tokio::spawn(axum::serve(listener, routes).into_future());

        let (audience, now) = (format!("{PUBLIC_URL}/api/mcp"), jiff::Timestamp::now().as_second());
        let header = encode(json!({ "alg": "RS256", "kid": "one" }).to_string());
        let bearer = |user| {
            // The abuser of the fairness part also reads the audit log.
            let audit = if user == data::member_of(HEAVY_AREA) { " audit:read" } else { "" };
            let claims = json!({
                "iss": url, "aud": audience, "sub": data::user(user), "iat": now,
                "exp": now + 86_400, "scope": format!("mcp:read mcp:write{audit}"), "client_id": "bench",
                "name": data::name(user),
            });
            let (signed, mut signature) =
                (format!("{header}.{}", encode(claims.to_string())), [0; 256]);
            key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), signed.as_bytes(), &mut signature)?;
            Ok(format!("Bearer {signed}.{}", encode(signature)).try_into()?)
        };
        let bearers = (0..USERS).map(bearer).collect::<Result<_>>()?;
        Ok(Self { url, audience, bearers })
    }
}

fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}
