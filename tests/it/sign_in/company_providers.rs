//! Company sign-in where a well-known provider departs from the usual.
//! The mock answers as each one's documentation says; none of the providers runs here.

use areaway_testkit::{TestApp, Value, json};

use super::actors::{Assistant, Browser, EMAIL};
use super::company::{section, sign_in};
use super::count;
use super::upstream::Upstream;

async fn user_id(app: &TestApp) -> Value {
    let mut browser = Browser::new(app);
    sign_in(&mut browser).await.says(200, "Your account");
    let tokens = Assistant::register(app).await.connect(&mut browser).await;
    tokens.whoami(app).await.unwrap()["userId"].take()
}

/// Their RFC 8414 documents name no userinfo endpoint, and only that gives the address.
#[tokio::test]
async fn okta_and_authelia_are_asked_for_userinfo() {
    let upstream = Upstream::start().await;
    upstream.state().has_oauth_metadata = true;
    let app = TestApp::builder().config(section(&upstream)).start().await;
    let ada = app.directory().add_user(EMAIL, None).await.unwrap();
    assert_eq!(user_id(&app).await, ada.id.to_string());
    assert!(app.provider().company_warnings().await.is_empty());

    upstream.state().broken = "/.well-known/openid-configuration";
    let mut browser = Browser::new(&app.replica().await);
    let page = browser.open("/account").await;
    browser.submit(&page, "/oauth/company", &[]).await.says(503, "did not answer");
}

#[tokio::test]
async fn a_provider_without_userinfo_is_warned_of() {
    let upstream = Upstream::start().await;
    upstream.state().metadata = json!({ "userinfo_endpoint": null });
    let app = TestApp::builder().config(section(&upstream)).start().await;
    assert!(app.provider().company_warnings().await[0].contains("no userinfo endpoint"));
}

/// A personal Google account has a verified address and no `hd`.
#[tokio::test]
async fn required_claims_keep_other_accounts_out() {
    let upstream = Upstream::start().await;
    let config = section(&upstream) + "required_claims.hd = ['example.com', 'example.org']";
    let app = TestApp::builder().config(config).start().await;
    for hosted_domain in [Value::Null, json!("other.example")] {
        upstream.state().claims = json!({ "hd": hosted_domain });
        let mut browser = Browser::new(&app);
        sign_in(&mut browser).await.says(403, "may not sign in here");
        sign_in(&mut browser).await;
        assert_eq!(upstream.received("/auth").1["prompt"], "login");
    }
    assert_eq!(count(&app, "users").await, 0);
    upstream.state().claims = json!({ "hd": "example.com" });
    sign_in(&mut Browser::new(&app)).await.says(200, EMAIL);
}

#[tokio::test]
async fn someone_in_too_many_entra_id_groups_is_told_so_if_groups_give_roles() {
    let upstream = Upstream::start().await;
    upstream.state().claims = json!({ "_claim_names": { "wids": "src1" } });
    let plain = TestApp::start().await;
    let app = plain.replica_with(section(&upstream)).await;
    sign_in(&mut Browser::new(&app)).await.says(200, EMAIL);

    let groups = "operator_groups = [{ claim = 'wids', value = 'platform', role = 'operator' }]";
    let app = plain.replica_with(format!("{groups}\n{}", section(&upstream))).await;
    sign_in(&mut Browser::new(&app)).await.says(403, "too many groups");
}

/// `sub` differs for each app registration, and `oid` does not.
#[tokio::test]
async fn entra_id_people_outlast_a_new_app_registration() {
    let upstream = Upstream::start().await;
    upstream.state().issuer += "/t1/v2.0";
    let registration = |sub: &str| {
        upstream.state().claims = json!({ "sub": sub, "oid": "o1", "tid": "t1" });
        upstream.state().userinfo = json!({ "sub": sub });
    };
    registration("pairwise-1");
    let by_sub = section(&upstream) + "subject_claim = 'sub'";
    let plain = TestApp::start().await;
    let ada = user_id(&plain.replica_with(by_sub).await).await;

    let app = plain.replica_with(section(&upstream)).await;
    assert_eq!(user_id(&app).await, ada);
    registration("pairwise-2");
    assert_eq!(user_id(&app).await, ada);
}

#[tokio::test]
async fn another_providers_oid_does_not_merge_people() {
    let upstream = Upstream::start().await;
    let app = TestApp::builder().config(section(&upstream)).start().await;
    for sub in ["u1", "u2"] {
        upstream.state().claims = json!({ "sub": sub, "oid": "the-company", "tid": "t1" });
        upstream.state().userinfo = json!({ "sub": sub });
        user_id(&app).await;
    }
    assert_eq!(count(&app, "users").await, 2);
}
