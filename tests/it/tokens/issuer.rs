//! An external provider on loopback. It signs with aws-lc directly, not with the server's library.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use areaway_testkit::{TestApp, Value, json};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{self as sig, EcdsaKeyPair, Ed25519KeyPair, KeyPair, RsaKeyPair};
use axum::http::{StatusCode, Uri};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::transport::{Reply, WHOAMI, send};

/// Making one is slow, so all tests share it.
static RSA: LazyLock<RsaKeyPair> =
    LazyLock::new(|| RsaKeyPair::generate(aws_lc_rs::rsa::KeySize::Rsa2048).unwrap());

pub(crate) fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) struct Key {
    pub(super) header: Value,
    pub(crate) jwk: Value,
    secret: Secret,
}

enum Secret {
    Rsa(&'static dyn sig::RsaEncoding),
    Ec(EcdsaKeyPair),
    Ed(Ed25519KeyPair),
}

impl Key {
    pub(crate) fn new(algorithm: &str, id: &str) -> Self {
        let ec = |curve| Secret::Ec(EcdsaKeyPair::generate(curve).unwrap());
        let secret = match algorithm {
            "RS256" => Secret::Rsa(&sig::RSA_PKCS1_SHA256),
            "RS512" => Secret::Rsa(&sig::RSA_PKCS1_SHA512),
            "PS256" => Secret::Rsa(&sig::RSA_PSS_SHA256),
            "ES256" => ec(&sig::ECDSA_P256_SHA256_FIXED_SIGNING),
            "ES384" => ec(&sig::ECDSA_P384_SHA384_FIXED_SIGNING),
            _ => Secret::Ed(Ed25519KeyPair::generate().unwrap()),
        };
        let mut jwk = match &secret {
            Secret::Rsa(_) => {
                let modulus = RSA.public_key().modulus().big_endian_without_leading_zero();
                json!({ "kty": "RSA", "n": encode(modulus), "e": "AQAB" })
            }
            Secret::Ec(pair) => {
                let point = &pair.public_key().as_ref()[1..];
                let (x, y) = point.split_at(point.len() / 2);
                json!({ "kty": "EC", "crv": format!("P-{}", x.len() * 8), "x": encode(x), "y": encode(y) })
            }
            Secret::Ed(pair) => {
                json!({ "kty": "OKP", "crv": "Ed25519", "x": encode(pair.public_key()) })
            }
        };
        (jwk["kid"], jwk["alg"], jwk["use"]) = (id.into(), algorithm.into(), "sig".into());
        Self { header: json!({ "alg": algorithm, "kid": id }), jwk, secret }
    }

    pub(crate) fn sign(&self, claims: &Value) -> String {
        let message = format!("{}.{}", encode(self.header.to_string()), encode(claims.to_string()));
        let (bytes, random) = (message.as_bytes(), SystemRandom::new());
        let signature = match &self.secret {
            Secret::Rsa(padding) => {
                let mut signature = [0; 256];
                RSA.sign(*padding, &random, bytes, &mut signature).unwrap();
                encode(signature)
            }
            Secret::Ec(pair) => encode(pair.sign(&random, bytes).unwrap()),
            Secret::Ed(pair) => encode(pair.sign(bytes)),
        };
        format!("{message}.{signature}")
    }
}

#[derive(Default)]
pub(super) struct Published {
    pub(super) keys: Vec<Value>,
    pub(super) down: bool,
    pub(super) key_fetches: usize,
}

/// A provider, and a server that trusts it.
pub(super) struct Trusted {
    pub(super) app: TestApp,
    pub(super) issuer: String,
    /// The metadata, with spacing that a parse would lose.
    pub(super) document: String,
    published: Arc<Mutex<Published>>,
}

impl Trusted {
    pub(super) async fn start(keys: &[&Key], provider: &str) -> Self {
        Self::at("", "/.well-known/oauth-authorization-server", keys, provider).await
    }

    /// The issuer has this `path`, its metadata is only at `found_at`, and `provider` is the
    /// server's `[provider]` section.
    pub(super) async fn at(
        path: &str,
        found_at: &'static str,
        keys: &[&Key],
        provider: &str,
    ) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let issuer = format!("{origin}{path}");
        let document = format!(r#"{{ "issuer": "{issuer}",  "jwks_uri": "{origin}/keys" }}"#);
        let keys = keys.iter().map(|key| key.jwk.clone()).collect();
        let published = Arc::new(Mutex::new(Published { keys, ..Published::default() }));
        let (shared, metadata) = (published.clone(), document.clone());
        let routes = axum::Router::new().fallback(async move |uri: Uri| {
            let mut published = shared.lock().unwrap();
            published.key_fetches += usize::from(uri.path() == "/keys");
            match uri.path() {
                _ if published.down => Err(StatusCode::BAD_GATEWAY),
                "/keys" => Ok(json!({ "keys": published.keys }).to_string()),
                path if path == found_at => Ok(metadata),
                _ => Err(StatusCode::NOT_FOUND),
            }
        });
        tokio::spawn(axum::serve(listener, routes).into_future());
        let config = format!("issuer = '{issuer}'\n[provider]\n{provider}");
        Self { app: TestApp::builder().config(config).start().await, issuer, document, published }
    }

    pub(super) fn published(&self) -> MutexGuard<'_, Published> {
        self.published.lock().unwrap()
    }

    /// The claims of a good token, with these changes. Null removes one.
    pub(super) fn claims(&self, changes: Value) -> Value {
        let mut claims = json!({
            "iss": self.issuer, "aud": self.app.mcp_url(), "sub": "u1", "exp": in_seconds(600),
            "scope": "mcp:read mcp:write",
        });
        let all = claims.as_object_mut().unwrap();
        all.extend(changes.as_object().unwrap().clone());
        all.retain(|_, value| !value.is_null());
        claims
    }

    pub(super) async fn present(&self, token: &str) -> Reply {
        send(self.app.client(token).post().body(WHOAMI)).await
    }

    pub(super) async fn status(&self, key: &Key, changes: Value) -> u16 {
        self.present(&key.sign(&self.claims(changes))).await.status
    }

    pub(super) async fn whoami(&self, key: &Key, changes: Value) -> Value {
        self.app.client(key.sign(&self.claims(changes))).call("auth_whoami", json!({})).await
    }
}

pub(crate) fn in_seconds(seconds: i64) -> i64 {
    jiff::Timestamp::now().as_second() + seconds
}
