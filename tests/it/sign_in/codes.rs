//! From the authorization request to the first token.

use areaway_testkit::{Failure, json};
use futures_util::future::join_all;

use super::actors::{Assistant, Browser, EMAIL, PASSWORD, REDIRECT, Seen, fetch, with_ada};
use super::{count, pass};

#[tokio::test]
async fn each_step_may_reach_another_replica() {
    let app = with_ada("").await;
    let other = app.replica().await;
    let (assistant, mut browser) = (Assistant::register(&other).await, Browser::new(&app));
    let narrowed = format!("{}?readOnly=true", app.mcp_url());
    let asked = json!({ "scope": "openid mcp:read offline_access", "resource": narrowed });
    let sign_in = browser.open(&assistant.request(asked)).await;

    browser.app = other.clone();
    let fields = [("email", EMAIL), ("password", PASSWORD)];
    let consent = browser.submit(&sign_in, "/oauth/sign-in", &fields).await;
    for words in ["Helpful", "127.0.0.1, an app on this device", "Read the data", EMAIL] {
        consent.says(200, words);
    }
    assert!(!consent.body.contains("mcp:write"));
    let policy = consent.header("content-security-policy");
    assert!(policy.contains("frame-ancestors 'none'") && !policy.contains("form-action"));

    browser.app = app.clone();
    let back = browser.allow(&consent).await;
    assert!(back.header("location").starts_with(REDIRECT));
    assert_eq!(back.sent("state").unwrap(), "a b&c");
    assert_eq!(back.sent("iss").unwrap(), app.url());

    let answer = assistant.exchange(&back.sent("code").unwrap(), json!({})).await;
    assert_eq!(answer.header("cache-control"), "no-store");
    assert_eq!(answer.json(200)["expires_in"], 900);
    assert_eq!(answer.json(200)["scope"], "mcp:read offline_access");
    let me = answer.tokens().whoami(&app).await.unwrap();
    assert_eq!((&me["email"], &me["scopes"]), (&json!(EMAIL), &json!(["mcp:read"])));
}

#[tokio::test]
async fn the_metadata_is_open_to_any_page_and_offers_no_machine_grant() {
    let app = with_ada("").await;
    let answer = fetch(&app, "/.well-known/oauth-authorization-server").await;
    assert_eq!(answer.header("access-control-allow-origin"), "*");
    let metadata = answer.json(200);
    assert_eq!(metadata["issuer"], app.url());
    assert_eq!(metadata["grant_types_supported"], json!(["authorization_code", "refresh_token"]));
    assert!(metadata["scopes_supported"].to_string().contains("offline_access"));
    assert!(!fetch(&app, "/.well-known/oauth-protected-resource").await.body.contains("offline"));
    assert_eq!(fetch(&app, "/account").await.header("access-control-allow-origin"), "");

    let preflight =
        app.http().request("OPTIONS".parse().unwrap(), format!("{}/oauth/token", app.url()));
    let preflight = preflight.header("origin", "http://localhost:6274");
    let preflight = Seen::of(preflight.header("access-control-request-method", "POST")).await;
    assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, "*"));

    let machine = Assistant::register(&app)
        .await
        .post("token", json!({ "grant_type": "client_credentials" }));
    Seen::of(machine).await.says(400, "unsupported_grant_type");
}

#[tokio::test]
async fn a_reused_code_revokes_what_it_gave() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let code = assistant.code(&mut Browser::signed_in(&app).await, json!({})).await;
    let tokens = assistant.exchange(&code, json!({})).await.tokens();
    assistant.exchange(&code, json!({})).await.says(400, "used before");
    assistant.refresh(&tokens).await.says(400, "invalid_grant");
}

#[tokio::test]
async fn of_many_exchanges_at_once_one_succeeds() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let code = assistant.code(&mut Browser::signed_in(&app).await, json!({})).await;
    let answers = join_all((0..6).map(|_| assistant.exchange(&code, json!({})))).await;
    let mut statuses: Vec<_> = answers.iter().map(|answer| answer.status).collect();
    statuses.sort();
    assert_eq!(statuses, [200, 400, 400, 400, 400, 400]);
}

#[tokio::test]
async fn a_code_is_bound_to_its_verifier_client_redirect_and_time() {
    let app = with_ada("").await;
    let (assistant, other) = (Assistant::register(&app).await, Assistant::register(&app).await);
    let mut browser = Browser::signed_in(&app).await;
    let code = assistant.code(&mut browser, json!({})).await;
    for (changes, why) in [
        (json!({ "code_verifier": "x".repeat(43) }), "does not match"),
        (json!({ "code_verifier": null }), "code_verifier is missing"),
        (json!({ "client_id": other.id }), "another client's"),
        (json!({ "redirect_uri": "http://127.0.0.1:8/callback" }), "redirect_uri is not"),
        (json!({ "resource": "https://other.example/mcp" }), "invalid_target"),
        (json!({ "code": "a\0b" }), "NUL"),
    ] {
        assistant.exchange(&code, changes).await.says(400, why);
    }
    assistant.exchange(&code, json!({})).await.says(200, "access_token");

    let late = assistant.code(&mut browser, json!({})).await;
    pass(&app, "6m").await;
    assistant.exchange(&late, json!({})).await.says(400, "has expired");
}

#[tokio::test]
async fn nobody_is_sent_to_an_unregistered_redirect() {
    let app = with_ada("").await;
    let (assistant, mut browser) =
        (Assistant::register(&app).await, Browser::signed_in(&app).await);
    for uri in ["https://other.example/callback", "http://127.0.0.1:7/callback/x"] {
        // The second fault would be reported by a redirect, if the URI were good.
        let request = assistant.request(json!({ "redirect_uri": uri, "response_type": "token" }));
        browser.open(&request).await.says(400, "not a redirect URI that it registered");
    }
    let unknown = assistant.request(json!({ "client_id": "nobody" }));
    browser.open(&unknown).await.says(400, "not registered here");
    let twice = assistant.request(json!({})) + "&redirect_uri=https://other.example/";
    browser.open(&twice).await.says(400, "given twice");

    let port = json!({ "redirect_uri": "http://127.0.0.1:9/callback" });
    let code = assistant.code(&mut browser, port.clone()).await;
    assistant.exchange(&code, port).await.says(200, "access_token");
}

#[tokio::test]
async fn a_bad_request_is_reported_to_the_client() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    for (changes, error) in [
        (json!({ "code_challenge": null }), "invalid_request"),
        (json!({ "code_challenge": "short" }), "invalid_request"),
        (json!({ "code_challenge_method": "plain" }), "invalid_request"),
        (json!({ "code_challenge_method": null }), "invalid_request"),
        (json!({ "response_type": "token" }), "unsupported_response_type"),
        (json!({ "resource": "https://other.example/mcp" }), "invalid_target"),
    ] {
        let back = Browser::new(&app).open(&assistant.request(changes.clone())).await;
        assert_eq!(back.sent("error").unwrap(), error, "{changes}");
        assert_eq!(
            (back.sent("state").unwrap(), back.sent("iss").unwrap()),
            ("a b&c".into(), app.url().into())
        );
    }
}

#[tokio::test]
async fn consent_counts_only_from_the_browser_and_for_the_request_that_was_shown() {
    let app = with_ada("").await;
    let (assistant, mut browser) =
        (Assistant::register(&app).await, Browser::signed_in(&app).await);
    let consent = browser.open(&assistant.request(json!({ "scope": "mcp:read" }))).await;
    for mut stranger in [Browser::new(&app), Browser::signed_in(&app).await] {
        stranger.allow(&consent).await.says(403, "another browser");
    }
    let body = consent.body.replace("mcp%3Aread", "mcp%3Awrite");
    let altered = Seen { body, headers: consent.headers.clone(), ..consent };
    browser.allow(&altered).await.says(403, "another browser");

    let denied = browser.submit(&consent, "/oauth/consent", &[("decision", "deny")]).await;
    assert_eq!(
        (denied.sent("error").unwrap(), denied.sent("code")),
        ("access_denied".into(), None)
    );
    pass(&app, "1h").await;
    browser.allow(&consent).await.says(403, "the app was not connected");
    assert_eq!(count(&app, "oauth_grants").await, 0);
}

#[tokio::test]
async fn a_scope_list_with_nothing_known_names_none() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let mut browser = Browser::signed_in(&app).await;
    let all = assistant.connect(&mut browser).await.whoami(&app).await.unwrap()["scopes"].take();

    let foreign = json!({ "scope": "claudeai" });
    let code = assistant.code(&mut browser, foreign.clone()).await;
    let tokens = assistant.exchange(&code, json!({})).await.tokens();
    assert_eq!(tokens.whoami(&app).await.unwrap()["scopes"], all);

    let code = assistant.code(&mut browser, json!({ "scope": "claudeai mcp:read" })).await;
    let tokens = assistant.exchange(&code, json!({})).await.tokens();
    let renewed = assistant.refresh_with(&tokens, foreign).await.tokens();
    assert_eq!(renewed.whoami(&app).await.unwrap()["scopes"], json!(["mcp:read"]));
}

#[tokio::test]
async fn the_pages_name_the_app_and_give_each_scope_a_sentence() {
    let app = with_ada("").await;
    let assistant = Assistant::register_with(&app, json!({ "client_name": "<Helpful>" })).await;
    let mut browser = Browser::new(&app);
    let request = assistant.request(json!({}));
    browser.open(&request).await.says(200, "&#60;Helpful&#62;</bdi></strong> wants to connect");

    browser.sign_in(EMAIL, PASSWORD).await;
    assistant.connect(&mut browser).await;
    for page in [browser.open(&request).await, browser.open("/account").await] {
        page.says(200, "Approve or reject requests in your name");
        for scope in app.gate().registry().scopes() {
            assert!(!page.text().contains(&scope), "{scope} has no sentence: {}", page.text());
        }
    }
}

#[tokio::test]
async fn step_up_leads_from_the_challenge_to_a_token_that_may_write() {
    let app = with_ada("step_up = true\nself_service_areas = true").await;
    let (assistant, mut browser) =
        (Assistant::register(&app).await, Browser::signed_in(&app).await);
    let mut connect = async |challenge: &str| {
        let scope = challenge.split(r#" scope=""#).nth(1).unwrap().split('"').next().unwrap();
        let code = assistant.code(&mut browser, json!({ "scope": scope })).await;
        app.client(assistant.exchange(&code, json!({})).await.tokens().access)
    };
    let first = Seen::of(app.http().post(app.mcp_url())).await;
    let reader = connect(first.header("www-authenticate")).await;
    assert!(reader.tool_names().await.contains(&"area_create".into()));
    let refusal = reader.try_call("area_create", json!({ "name": "Acme" })).await;
    let Err(Failure::Http { status: 403, headers, .. }) = refusal else { panic!("{refusal:?}") };

    let writer = connect(headers["www-authenticate"].to_str().unwrap()).await;
    writer.call("area_create", json!({ "name": "Acme" })).await;
    assert_eq!(writer.call("area_list", json!({})).await["items"][0]["name"], "Acme");
}
