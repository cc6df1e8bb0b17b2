//! With `--issuer`, the server is an ordinary client of the provider.

use areaway_store::sql;
use areaway_testkit::{TestApp, json};
use jiff::Timestamp;

use super::{WHOAMI, says};
use crate::sign_in::actors::EMAIL;
use crate::sign_in::upstream::Upstream;
use crate::sign_in::{count, execute};
use crate::tokens::issuer::in_seconds;

async fn trusting(provider: &Upstream, more: &str) -> TestApp {
    provider.state().claims = json!({ "email": EMAIL, "email_verified": true });
    let config = format!("issuer = '{}'\n{more}", provider.state().issuer);
    TestApp::builder().config(config).start().await
}

#[tokio::test]
async fn the_server_registers_itself_once_and_asks_for_a_token_for_itself() {
    for mode in ["", "gateway = true"] {
        let provider = Upstream::start().await;
        let app = trusting(&provider, mode).await;
        let replica = app.replica().await;

        let browser = app.browser();
        let page = browser.get(WHOAMI).await;

        assert_eq!(page.path, WHOAMI);
        says(&page, 200, EMAIL);
        let callback = format!("{}/sign-in/callback", app.url());
        assert_eq!(provider.received("/reg").1["redirect_uris"], json!([callback]));
        assert_eq!(provider.received("/auth").1["resource"], app.mcp_url());
        says(&browser.through(&replica).get(WHOAMI).await, 200, EMAIL);

        provider.state().broken = "/reg";
        says(&replica.browser().get(WHOAMI).await, 200, EMAIL);
    }
}

#[tokio::test]
async fn the_master_key_encrypts_the_secret_of_a_registered_client() {
    let provider = Upstream::start().await;
    provider.state().registration = json!({ "client_secret": "s3" });
    let app = trusting(&provider, "master_key = 'thirty-two characters, or more than that'").await;
    let is_encrypted_and_works = async || {
        let select = sql!("SELECT client_secret FROM oauth_page_clients");
        let stored: Vec<(String,)> = app.store().look_up(select).await.unwrap();
        assert!(stored[0].0.starts_with("encrypted:"), "{stored:?}");
        says(&app.replica().await.browser().get(WHOAMI).await, 200, EMAIL);
        // `c1:s3`
        assert_eq!(provider.received("/token").0["authorization"], "Basic YzE6czM=");
    };

    says(&app.browser().get(WHOAMI).await, 200, EMAIL);
    provider.state().broken = "/reg";
    is_encrypted_and_works().await;

    // As if it had been stored before there was a master key.
    execute(&app, sql!("UPDATE oauth_page_clients SET client_secret = 's3'")).await;
    app.gate().keyring().tidy(Timestamp::now()).await.unwrap();
    is_encrypted_and_works().await;
}

#[tokio::test]
async fn a_configured_client_is_used_and_a_sign_out_makes_the_provider_ask() {
    let provider = Upstream::start().await;
    let client = "sign_in.pages = { client_id = 'pages', client_secret = 's3' }";
    let app = trusting(&provider, client).await;
    let browser = app.browser();

    let page = browser.get(WHOAMI).await;

    assert!(!provider.state().last.contains_key("/reg"));
    assert_eq!(provider.received("/token").0["authorization"], "Basic cGFnZXM6czM=");
    says(&browser.submit(&page, "/sign-out", &[]).await, 200, "You are signed out");
    assert_eq!(count(&app, "oauth_page_sessions").await, 0);
    browser.get(WHOAMI).await;
    assert_eq!(provider.received("/auth").1["prompt"], "login");
}

#[tokio::test]
async fn a_client_that_the_provider_has_forgotten_is_registered_again() {
    let provider = Upstream::start().await;
    let app = trusting(&provider, "").await;
    app.browser().get(WHOAMI).await;
    provider.state().last.remove("/reg");

    provider.state().refusing = ("/token", "invalid_client");
    app.replica().await.browser().get(WHOAMI).await;

    assert!(provider.state().last.contains_key("/reg"));
}

#[tokio::test]
async fn without_a_client_the_page_says_who_can_find_out_why() {
    let provider = Upstream::start().await;
    provider.state().refusing = ("/reg", "invalid_token");
    let app = trusting(&provider, "").await;

    says(&app.browser().get(WHOAMI).await, 503, "areaway doctor");
}

#[tokio::test]
async fn a_token_for_another_server_or_a_callback_in_another_browser_signs_nobody_in() {
    let provider = Upstream::start().await;
    let app = trusting(&provider, "").await;

    let begun = app.http().get(format!("{}/sign-in", app.url())).send().await.unwrap();
    let at_provider = begun.headers()["location"].to_str().unwrap();
    says(&app.browser().get(at_provider).await, 403, "began in another browser");
    provider.state().claims = json!({ "aud": "https://elsewhere.example" });
    says(&app.browser().get(WHOAMI).await, 503, "did not answer as expected");

    assert_eq!(count(&app, "oauth_page_sessions").await, 0);
}

#[tokio::test]
async fn a_session_lasts_while_the_provider_and_the_operator_allow() {
    let provider = Upstream::start().await;
    let app = trusting(&provider, "").await;
    provider.state().claims["exp"] = in_seconds(0).into();
    let (refreshed, refused) = (app.browser(), app.browser());
    refreshed.get(WHOAMI).await;
    refused.get(WHOAMI).await;
    tokio::time::sleep(std::time::Duration::from_millis(5100)).await;
    provider.state().claims["exp"] = in_seconds(600).into();

    says(&refreshed.get(WHOAMI).await, 200, EMAIL);
    assert_eq!(provider.received("/token").1["refresh_token"], "their-refresh-token");

    provider.state().refusing = ("/token", "invalid_grant");
    says(&refused.get(WHOAMI).await, 503, "did not answer as expected");

    provider.state().refusing = ("", "");
    let ada = app.directory().user_by_email(EMAIL).await.unwrap().unwrap();
    app.directory().set_disabled(ada.id, true).await.unwrap();
    says(&refreshed.get(WHOAMI).await, 403, "Your account here is disabled");
}
