//! Gateway mode.

use areaway_testkit::{TestApp, json};

use super::actors::{Assistant, Browser, CHALLENGE, REDIRECT, Seen, VERIFIER, fetch, register};
use super::upstream::Upstream;

async fn start(gateway: bool) -> (Upstream, TestApp) {
    let upstream = Upstream::start().await;
    let config = format!("issuer = '{}'\ngateway = {gateway}", upstream.state().issuer);
    (upstream, TestApp::builder().config(config).start().await)
}

/// Follows an authorization request to the provider, and gives the address of our callback.
async fn callback(app: &TestApp, request: &str) -> String {
    let mut browser = Browser::new(app);
    let to_provider = browser.open(request).await;
    browser.open(to_provider.header("location")).await.header("location").into()
}

#[tokio::test]
async fn no_document_leads_a_client_to_the_provider() {
    let (upstream, app) = start(true).await;
    let provider = upstream.state().issuer.clone();
    for name in ["oauth-authorization-server", "openid-configuration", "oauth-protected-resource"] {
        let document = fetch(&app, &format!("/.well-known/{name}")).await;
        document.says(200, &format!("\"{}\"", app.url()));
        for absent in [&format!("{provider}/"), "private_key_jwt", "client_id_metadata"] {
            assert!(!document.body.contains(absent), "{}", document.body);
        }
    }
    assert_eq!(fetch(&app, "/oauth/jwks").await.json(200)["keys"][0]["kid"], "k1");
    let registered = register(&app, json!({})).await.json(201);
    assert_eq!(registered["redirect_uris"], json!([REDIRECT]));
    assert_eq!(registered.get("registration_client_uri"), None);
    let ours = format!("{}/oauth/callback", app.url());
    assert_eq!(upstream.received("/reg").1["redirect_uris"], json!([ours]));
}

#[tokio::test]
async fn the_handshake_is_passed_on_with_the_resource_and_without_cookies() {
    let (upstream, app) = start(true).await;
    let assistant = Assistant::register(&app.replica().await).await;
    let request =
        assistant.request(json!({ "response_mode": "form_post", "request_uri": "urn:x" }));
    let back = Browser::new(&app).open(&callback(&app, &request).await).await;
    let (_, asked) = upstream.received("/auth");
    assert_eq!((&asked["client_id"], &asked["code_challenge"]), (&json!("c1"), &json!(CHALLENGE)));
    assert_eq!(asked["resource"], app.mcp_url());
    assert_eq!((asked.get("response_mode"), asked.get("request_uri")), (None, None));
    assert!(back.header("location").starts_with(REDIRECT));
    assert_eq!(
        (back.sent("iss").unwrap(), back.sent("state").unwrap()),
        (app.url().into(), "a b&c".into())
    );

    let answer = assistant.exchange(&back.sent("code").unwrap(), json!({})).await;
    let (_, sent) = upstream.received("/token");
    assert_eq!((&sent["code"], &sent["code_verifier"]), (&json!("their-code"), &json!(VERIFIER)));
    assert_eq!(sent["redirect_uri"], asked["redirect_uri"]);
    assert_eq!((answer.json(200).get("id_token"), answer.header("set-cookie")), (None, ""));
    assert!(answer.tokens().whoami(&app).await.is_ok());

    let form = json!({ "grant_type": "refresh_token", "refresh_token": "their-refresh-token" });
    let refresh = assistant.post("token", form).basic_auth("c1", Some("hush"));
    let tokens = Seen::of(refresh.header("cookie", "ours=1")).await.tokens();
    let (headers, sent) = upstream.received("/token");
    assert!(headers.contains_key("authorization") && !headers.contains_key("cookie"));
    assert_eq!(
        (&sent["resource"], &*tokens.refresh),
        (&json!(app.mcp_url()), "their-refresh-token")
    );

    Seen::of(assistant.post("revoke", json!({ "token": tokens.refresh }))).await.json(200);
    assert_eq!(upstream.received("/revoke").1["token"], "their-refresh-token");
}

#[tokio::test]
async fn a_code_goes_only_to_the_client_that_asked_at_a_uri_that_it_registered() {
    let (upstream, app) = start(true).await;
    let assistant = Assistant::register(&app).await;
    let foreign = json!({ "redirect_uri": "https://other.example/cb" });
    // The provider gives the same id again, which must not move the first client's URI.
    register(&app, json!({ "redirect_uris": [foreign["redirect_uri"]] })).await;
    let mut browser = Browser::new(&app);
    browser.open(&assistant.request(foreign)).await.says(400, "not a redirect URI");

    let callback = callback(&app, &assistant.request(json!({}))).await;
    browser.open(&callback.replace("state=", "state=A")).await.says(400, "has expired");
    browser.open(&callback.replace("iss=http", "iss=https")).await.says(400, "another identity");
    let denied = browser.open(&callback.replace("code=their-code", "error=access_denied")).await;
    assert_eq!(denied.sent("error").unwrap(), "access_denied");

    let code = browser.open(&callback).await.sent("code").unwrap();
    assert!(!code.contains("their-code"));
    for changes in [json!({ "client_id": "c2" }), json!({ "code": "their-code" })] {
        assistant.exchange(&code, changes).await.says(400, "invalid_grant");
    }
    let machine = json!({ "grant_type": "client_credentials" });
    assistant.exchange(&code, machine).await.says(400, "unsupported_grant_type");
    assert!(!upstream.state().last.contains_key("/token"));

    upstream.state().broken = "/token";
    assistant.exchange(&code, json!({})).await.says(503, "temporarily_unavailable");
}

#[tokio::test]
async fn without_the_flag_the_routes_do_not_exist() {
    let (_upstream, app) = start(false).await;
    for path in ["authorize", "callback", "jwks", "register", "revoke", "token"] {
        assert_eq!(fetch(&app, &format!("/oauth/{path}")).await.status, 404, "{path}");
    }
    assert_eq!(fetch(&app, "/.well-known/openid-configuration").await.status, 404);
}
