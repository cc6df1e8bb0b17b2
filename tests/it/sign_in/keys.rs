//! The built-in provider's signing keys.

use std::time::Duration;

use areaway_oauth::Rotation;
use areaway_testkit::{TestApp, Value};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::actors::{Assistant, Browser, Tokens, fetch, with_ada};
use super::pass;

fn key_of(tokens: &Tokens) -> Value {
    let header = BASE64_URL_SAFE_NO_PAD.decode(tokens.access.split('.').next().unwrap());
    serde_json::from_slice::<Value>(&header.unwrap()).unwrap()["kid"].take()
}

async fn published(app: &TestApp) -> Vec<Value> {
    let keys = fetch(app, "/oauth/jwks").await.json(200)["keys"].as_array().unwrap().clone();
    assert!(keys.iter().all(|key| key.get("d").is_none()));
    keys.iter().map(|key| key["kid"].clone()).collect()
}

#[tokio::test]
async fn rotation_cuts_nobody_off() {
    let app = with_ada("").await;
    let (assistant, other) = (Assistant::register(&app).await, app.replica().await);
    let old = assistant.connect(&mut Browser::signed_in(&app).await).await;
    let ada = old.whoami(&other).await.unwrap()["userId"].as_str().unwrap().parse().unwrap();
    app.provider().mint(ada, &[], Duration::from_secs(24 * 3600)).await.unwrap();

    app.provider().rotate_keys(Rotation::Gradual).await.unwrap();
    let both = published(&other).await;
    pass(&app, "1m").await;
    let new = assistant.refresh(&old).await.tokens();
    assert_eq!(both, [key_of(&new), key_of(&old)]);
    for replica in [&other, &app.replica().await] {
        assert!(new.whoami(replica).await.is_ok() && old.whoami(replica).await.is_ok());
    }

    // The old key stays for the operator's token of one day, and no longer.
    pass(&app, "23h").await;
    let later = assistant.refresh(&new).await.tokens();
    assert_eq!(published(&app).await, both);
    pass(&app, "2h").await;
    assistant.refresh(&later).await.tokens();
    assert_eq!(published(&app).await, [key_of(&new)]);
}

#[tokio::test]
async fn a_revoked_key_ends_its_tokens_but_not_the_connections() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let old = assistant.connect(&mut Browser::signed_in(&app).await).await;
    app.provider().rotate_keys(Rotation::Immediate).await.unwrap();
    let restarted = app.replica().await;
    assert_eq!(old.whoami(&restarted).await, Err(401));
    assert!(assistant.refresh(&old).await.tokens().whoami(&restarted).await.is_ok());
}

#[tokio::test]
async fn an_old_key_is_replaced_unasked() {
    let app = with_ada("").await;
    pass(&app, "2200h").await;
    let assistant = Assistant::register(&app).await;
    let old = assistant.connect(&mut Browser::signed_in(&app).await).await;
    pass(&app, "1m").await;
    let new = assistant.refresh(&old).await.tokens();
    assert_eq!(published(&app).await, [key_of(&new), key_of(&old)]);
}
