//! The four kinds of credentials. None of them is the caller's token.

use std::collections::HashMap;

use areaway_core::__private::store::sql;
use areaway_core::host::{OperatorEvent, Rotation, SecretKind};
use areaway_core::prelude::Timestamp;
use areaway_testkit::{Client, Failure, Role, TestApp, TestDatabase, Value, json};
use areaway_upstream::mock::{Mock, Received};
use jsonwebtoken::jwk::JwkSet;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use tokio::io::AsyncWriteExt;

use crate::world::{Socket, World, invoice, keyed, only, says};

/// Checks a JWT as an upstream would, with the keys that `app` publishes.
async fn verified(app: &TestApp, upstream: &str, token: &str, audience: &str) -> Option<Value> {
    let url = format!("{}/upstreams/{upstream}/jwks.json", app.url());
    let keys: JwkSet = app.http().get(url).send().await.unwrap().json().await.unwrap();
    let key = keys.find(&jsonwebtoken::decode_header(token).unwrap().kid.unwrap())?;
    let mut validation = Validation::new(Algorithm::ES256);
    validation.set_audience(&[audience]);
    let key = DecodingKey::from_jwk(key).unwrap();
    Some(jsonwebtoken::decode(token, &key, &validation).ok()?.claims)
}

/// Makes a call, and gives the token that the upstream got.
async fn bearer(caller: &Client, mock: &Mock) -> String {
    caller.call("billing_get", invoice()).await;
    let sent = only(mock);
    assert!(!format!("{sent:?}").contains(caller.token()));
    sent.header("authorization").unwrap().strip_prefix("Bearer ").unwrap().to_owned()
}

fn form(request: &Received) -> HashMap<String, String> {
    url::form_urlencoded::parse(request.body.as_bytes()).into_owned().collect()
}

async fn granted(kind: &str, more: &str) -> (World, Mock, Mock) {
    let issuer = Mock::start().await;
    let settings = format!(
        "[upstreams.billing.credentials]\nkind = '{kind}'\ntoken_url = '{}/token'
         client_id = 'gate'\nclient_secret = 'p:w'\nscope = 'invoices'\n{more}",
        issuer.url()
    );
    let (world, mock) = World::mocked(&settings).await;
    (world, mock, issuer)
}

fn token(text: &str, seconds: u64) -> Value {
    json!({ "access_token": text, "token_type": "Bearer", "expires_in": seconds })
}

#[tokio::test(flavor = "multi_thread")]
async fn a_signed_jwt_names_the_caller_to_one_upstream() {
    let settings = "credentials.kind = 'signed_jwt'
                    [upstreams.crm]
                    base_url = 'http://127.0.0.1:1'
                    credentials = { kind = 'signed_jwt', audience = 'billing' }";
    let (World { app, acme, bo }, mock) = World::mocked(settings).await;
    let jwt = bearer(&bo, &mock).await;
    let claims = verified(&app.replica().await, "billing", &jwt, "billing").await.unwrap();
    assert_eq!((&claims["sub"], &claims["area"]), (&json!(bo.user_id()), &json!(acme.id())));
    assert_eq!(
        [&claims["email"], &claims["role"], &claims["tenant"]],
        [bo.email(), "member", "acme"]
    );
    assert!(claims["iss"].as_str().unwrap().ends_with("/upstreams/billing"));
    assert_eq!(claims["exp"].as_u64().unwrap() - claims["iat"].as_u64().unwrap(), 60);

    assert_eq!(verified(&app, "crm", &jwt, "billing").await, None);
    let here = app.client(jwt).rpc("tools/list", json!({})).await;
    assert!(matches!(here, Err(Failure::Http { status: 401, .. })), "{here:?}");
    let unknown = app.http().get(format!("{}/upstreams/other/jwks.json", app.url()));
    assert_eq!(unknown.send().await.unwrap().status(), 404);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_key_is_published_before_it_signs_and_the_old_one_after() {
    let (World { app, bo, .. }, mock) = World::mocked("credentials.kind = 'signed_jwt'").await;
    let keyring = app.gate().keyring();
    let event = || OperatorEvent { action: "operator.keys_rotate", command: "test", user: None };
    let key_of = |jwt: &str| jsonwebtoken::decode_header(jwt).unwrap().kid.unwrap();
    let old = bearer(&bo, &mock).await;

    let rotation = keyring.rotation(SecretKind::Upstreams, Rotation::Gradual).await.unwrap();
    app.directory().operate(&rotation, event()).await.unwrap();
    keyring.refresh().await.unwrap();
    assert_eq!(key_of(&bearer(&bo, &mock).await), key_of(&old));
    let before_the_change = app.replica().await;

    let end_notice = "UPDATE secret_versions SET used_from = $1 WHERE used_from IS NOT NULL";
    app.directory().operate(&[sql!(end_notice, Timestamp::UNIX_EPOCH)], event()).await.unwrap();
    keyring.refresh().await.unwrap();
    let new = bearer(&bo, &mock).await;
    assert_ne!(key_of(&new), key_of(&old));
    assert!(verified(&before_the_change, "billing", &new, "billing").await.is_some());
    assert!(verified(&app, "billing", &old, "billing").await.is_some());

    let revocation = keyring.rotation(SecretKind::Upstreams, Rotation::Immediate).await.unwrap();
    app.directory().operate(&revocation, event()).await.unwrap();
    keyring.refresh().await.unwrap();
    assert_eq!(verified(&app, "billing", &new, "billing").await, None);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_static_secret_goes_in_the_header_that_is_named() {
    let settings = "credentials = { kind = 'static', header = 'X-Key', secret = 's3cret-key' }";
    let (World { bo, .. }, mock) = World::mocked(settings).await;
    mock.answer(200, json!({ "echo": "s3cret-key" }));
    assert_eq!(bo.call("billing_get", invoice()).await["item"]["echo"], "[secret]");
    let sent = only(&mock);
    assert_eq!((sent.header("x-key"), sent.header("authorization")), (Some("s3cret-key"), None));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_key_among_the_headers_is_blanked_however_it_is_echoed() {
    let settings = "credentials.kind = 'none'
        headers = { X-Api-Key = 'abcd/efgh', Authorization = 'Token 0123456789', \
                    Api-Version = '2027-01-01' }";
    let (World { bo, .. }, mock) = World::mocked(settings).await;
    mock.answer(200, json!({ "echo": "abcd/efgh 0123456789 2027-01-01" }));
    let echoed = bo.call("billing_get", invoice()).await;
    assert_eq!(echoed["item"]["echo"], "[secret] [secret] 2027-01-01");
    mock.answer(400, json!({ "detail": "bad key abcd/efgh" }));
    says(&bo.fail("billing_get", invoice()).await, "bad key [secret]");

    let socket = Socket::open().await;
    let World { bo, .. } = World::at(&socket.url(), settings).await;
    let escaping = async {
        let body = r#"{"echo":"abcd\/efgh"}"#;
        let answer = format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        socket.request().await.write_all(answer.as_bytes()).await.unwrap();
    };
    let (echoed, ()) = tokio::join!(bo.call("billing_get", invoice()), escaping);
    assert_eq!(echoed["item"]["echo"], "[secret]");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_exchanged_token_is_kept_for_its_own_user() {
    let (World { app, acme, bo }, mock, issuer) =
        granted("token_exchange", "audience = 'billing-api'").await;
    let cy = acme.join("Cy", Role::Viewer).await.through(&app);
    for (caller, text) in [(&bo, "for-bo"), (&cy, "for-cy")] {
        issuer.answer(200, token(text, 300));
        assert_eq!(bearer(caller, &mock).await, text);
        let asked = only(&issuer);
        assert!(!format!("{asked:?}").contains(caller.token()));
        // `gate:p%3Aw`
        assert_eq!(asked.header("authorization"), Some("Basic Z2F0ZTpwJTNBdw=="));
        let form = form(&asked);
        assert_eq!(form["grant_type"], "urn:ietf:params:oauth:grant-type:token-exchange");
        assert_eq!(form["subject_token_type"], "urn:ietf:params:oauth:token-type:jwt");
        assert_eq!([&form["audience"], &form["scope"]], ["billing-api", "invoices"]);
        let audience = format!("{}/token", issuer.url());
        let subject = verified(&app, "billing", &form["subject_token"], &audience).await.unwrap();
        assert_eq!(subject["sub"], json!(caller.user_id()));
    }
    assert_eq!([bearer(&bo, &mock).await, bearer(&cy, &mock).await], ["for-bo", "for-cy"]);
    assert!(issuer.received().is_empty());

    acme.add(&bo, Role::Admin).await;
    issuer.answer(200, token("for-bo-as-admin", 300));
    assert_eq!(bearer(&bo, &mock).await, "for-bo-as-admin");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_clients_token_serves_all_until_it_expires_or_is_refused() {
    let (World { app, acme, bo }, mock, issuer) =
        granted("client_credentials", "secret_in_body = true").await;
    for (text, seconds) in [("brief", 0), ("revoked", 300), ("good", 300)] {
        issuer.answer(200, token(text, seconds));
    }
    assert_eq!(bearer(&bo, &mock).await, "brief");
    let form = form(&only(&issuer));
    assert_eq!([&form["grant_type"], &form["client_secret"]], ["client_credentials", "p:w"]);

    futures_util::future::join_all((0..5).map(|_| bo.call("billing_get", invoice()))).await;
    assert_eq!((mock.received().len(), issuer.received().len()), (5, 1));

    mock.answer(401, json!({}));
    bo.call("billing_get", invoice()).await;
    assert_eq!(mock.received()[1].header("authorization"), Some("Bearer good"));
    assert_eq!(bearer(&acme.admin().through(&app), &mock).await, "good");
}

#[tokio::test(flavor = "multi_thread")]
async fn without_a_token_nothing_is_sent() {
    let (world, mock, issuer) = granted("token_exchange", "").await;
    world.bo.call("billing_pay", json!({ "id": "7", "dryRun": true })).await;
    assert!(issuer.received().is_empty());

    issuer.answer(400, json!({ "error": "invalid_grant" }));
    says(&world.bo.fail("billing_pay", keyed()).await, "nothing was sent");
    assert!(mock.received().is_empty());
    assert_eq!(world.audit("billing_pay").await, ["attempted", "failed"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_subject_tokens_type_can_be_chosen_and_its_keys_discovered() {
    let (World { app, bo, .. }, mock, issuer) =
        granted("token_exchange", "subject_token_type = 'urn:acme:gateway'").await;
    issuer.answer(200, token("for-bo", 300));
    bearer(&bo, &mock).await;
    let form = form(&only(&issuer));
    assert_eq!(form["subject_token_type"], "urn:acme:gateway");

    let audience = format!("{}/token", issuer.url());
    let claims = verified(&app, "billing", &form["subject_token"], &audience).await.unwrap();
    let signer = claims["iss"].as_str().unwrap();
    let url = format!("{}/upstreams/billing/.well-known/openid-configuration", app.url());
    let found: Value = app.http().get(url).send().await.unwrap().json().await.unwrap();
    assert_eq!(found["issuer"], signer);
    assert_eq!(found["jwks_uri"], format!("{signer}/jwks.json"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_secret_and_a_header_can_come_from_files() {
    let scratch = TestDatabase::create().await;
    let file = scratch.data_dir().join("secret");
    std::fs::write(&file, "s3cret-key\n").unwrap();
    let settings = format!(
        "credentials = {{ kind = 'static', secret_file = {file:?} }}\nheaders.X-Key_file = {file:?}"
    );
    let (World { bo, .. }, mock) = World::mocked(&settings).await;

    bo.call("billing_get", invoice()).await;

    let sent = only(&mock);
    assert_eq!(sent.header("authorization"), Some("Bearer s3cret-key"));
    assert_eq!(sent.header("x-key"), Some("s3cret-key"));
}
