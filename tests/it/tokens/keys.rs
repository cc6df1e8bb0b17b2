//! Finding a provider's keys, and living without the provider.

use areaway_testkit::{TestApp, json};
use futures_util::future::join_all;

use super::issuer::{Key, Trusted};
use crate::transport::{WHOAMI, send};

#[tokio::test]
async fn metadata_is_found_at_each_standard_place_and_repeated_unchanged() {
    let key = Key::new("ES256", "k1");
    for (path, found_at) in [
        ("", "/.well-known/openid-configuration"),
        ("/", "/.well-known/oauth-authorization-server"),
        ("/tenant", "/.well-known/oauth-authorization-server/tenant"),
        ("/tenant", "/.well-known/openid-configuration/tenant"),
        ("/tenant/", "/tenant/.well-known/openid-configuration"),
    ] {
        let trusted = Trusted::at(path, found_at, &[&key], "").await;
        assert_eq!(trusted.status(&key, json!({})).await, 200, "{found_at}");
        let get =
            |name| trusted.app.http().get(format!("{}/.well-known/{name}", trusted.app.url()));
        let repeated = get("oauth-authorization-server").send().await.unwrap();
        assert_eq!(repeated.text().await.unwrap(), trusted.document);
        let resource = send(get("oauth-protected-resource")).await.body;
        assert_eq!(resource["authorization_servers"], json!([trusted.issuer]));
    }
}

#[tokio::test]
async fn odd_keys_are_skipped_one_by_one() {
    let (mut key, mut for_encryption) = (Key::new("ES256", "k1"), Key::new("ES256", "k2"));
    for_encryption.jwk["use"] = "enc".into();
    let trusted = Trusted::start(&[&for_encryption, &key], "").await;
    let odd = [
        json!("text"),
        json!({ "kty": "oct", "kid": "k1", "k": "c2VjcmV0" }),
        json!({ "kty": "RSA", "kid": "k1", "n": "not base64!", "e": "AQAB" }),
        json!({ "kty": "OKP", "kid": "k1", "crv": "X25519", "x": "AAAA" }),
    ];
    trusted.published().keys.splice(0..0, odd);
    assert_eq!(trusted.status(&key, json!({})).await, 200);
    assert_eq!(trusted.status(&for_encryption, json!({})).await, 401);
    // With one usable key there is no doubt which a token without an id means.
    key.header = json!({ "alg": "ES256" });
    assert_eq!(trusted.status(&key, json!({})).await, 200);
}

#[tokio::test]
async fn a_new_key_works_at_once_and_a_withdrawn_one_stops() {
    let (old, new) = (Key::new("ES256", "old"), Key::new("EdDSA", "new"));
    let trusted = Trusted::start(&[&old], "").await;
    assert_eq!(trusted.status(&old, json!({})).await, 200);
    trusted.published().keys = vec![new.jwk.clone()];
    assert_eq!(trusted.status(&new, json!({})).await, 200);
    assert_eq!(trusted.status(&old, json!({})).await, 401);
}

#[tokio::test]
async fn a_withdrawn_key_is_noticed_without_a_token_that_names_a_new_one() {
    let old = Key::new("ES256", "old");
    let trusted = Trusted::start(&[&old], "key_refresh_seconds = 0").await;
    assert_eq!(trusted.status(&old, json!({})).await, 200);
    trusted.published().keys = vec![Key::new("ES256", "new").jwk];
    assert_eq!(trusted.status(&old, json!({})).await, 401);
}

#[tokio::test]
async fn a_flood_of_unknown_key_ids_causes_one_fetch_and_keeps_nobody_out() {
    let key = Key::new("ES256", "k1");
    let trusted = Trusted::start(&[&key], "key_refetch_seconds = 3600").await;
    assert_eq!(trusted.status(&key, json!({})).await, 200);
    let unknown: Vec<_> = (0..100).map(|n| Key::new("ES256", &format!("x{n}"))).collect();
    let flood = join_all(unknown.iter().map(|key| trusted.status(key, json!({}))));
    let (flood, honest) = tokio::join!(flood, trusted.status(&key, json!({})));
    assert_eq!((flood, honest), (vec![401; 100], 200));
    assert_eq!(trusted.published().key_fetches, 2);
}

#[tokio::test]
async fn known_keys_outlive_an_outage_but_not_their_maximum_age() {
    let key = Key::new("ES256", "k1");
    for (settings, status) in [("key_refresh_seconds = 0", 200), ("key_max_age_seconds = 0", 503)] {
        let trusted = Trusted::start(&[&key], settings).await;
        assert_eq!(trusted.status(&key, json!({})).await, 200);
        trusted.published().down = true;
        for _ in 0..5 {
            assert_eq!(trusted.status(&key, json!({})).await, status, "{settings}");
        }
    }
}

#[tokio::test]
async fn with_no_keys_the_server_starts_answers_503_and_recovers() {
    let key = Key::new("ES256", "k1");
    let trusted = Trusted::start(&[], "key_refetch_seconds = 0").await;
    let reply = trusted.present(&key.sign(&trusted.claims(json!({})))).await;
    assert_eq!((reply.status, reply.header("www-authenticate")), (503, ""));
    trusted.published().keys.push(key.jwk.clone());
    assert_eq!(trusted.status(&key, json!({})).await, 200);

    // Bound, so that nobody else has the port, but not listening.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let config = format!("issuer = 'http://{}'", closed.local_addr().unwrap());
    let app = TestApp::builder().config(config).start().await;
    assert_eq!(send(app.client(key.sign(&json!({}))).post().body(WHOAMI)).await.status, 503);
    assert_eq!(send(app.http().post(app.mcp_url())).await.status, 401);
}
