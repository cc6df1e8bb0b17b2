//! The three ways in which a client becomes known.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use areaway_store::sql;
use areaway_testkit::{TestApp, json};
use axum::Json;
use axum::http::Uri;
use axum::response::{IntoResponse, Redirect};
use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use tokio::net::TcpListener;

use super::actors::{Assistant, Browser, REDIRECT, Seen, changed, fetch, register, with_ada};
use super::{count, execute, pass};

#[tokio::test]
async fn a_registration_answer_has_defaults_and_no_nulls() {
    let app = TestApp::start().await;
    let uris = json!(["cursor://anysphere.cursor-mcp/oauth/callback"]);
    let answer = register(&app, json!({ "client_name": null, "redirect_uris": uris })).await;
    assert_eq!(
        changed(answer.json(201), json!({ "client_id": null, "client_id_issued_at": null })),
        json!({
            "redirect_uris": uris, "token_endpoint_auth_method": "none",
            "grant_types": ["authorization_code", "refresh_token"], "response_types": ["code"],
        })
    );
    assert!(!answer.body.contains("null"));
}

#[tokio::test]
async fn a_bad_registration_names_its_fault() {
    let app = TestApp::start().await;
    for (changes, fault) in [
        (json!({ "redirect_uris": ["javascript:alert(1)"] }), "invalid_redirect_uri"),
        (json!({ "redirect_uris": ["http://app.example/cb"] }), "must use https"),
        (json!({ "redirect_uris": ["https://app.example/\0"] }), "control character"),
        (json!({ "redirect_uris": null }), "from 1 to 10 redirect_uris"),
        (json!({ "redirect_uris": REDIRECT }), "expected a sequence"),
        (json!({ "grant_types": ["client_credentials"] }), "must include authorization_code"),
        (json!({ "token_endpoint_auth_method": "private_key_jwt" }), "must be none or"),
    ] {
        register(&app, changes).await.says(400, fault);
    }
    assert_eq!(register(&app, json!({ "client_name": "x".repeat(40_000) })).await.status, 413);
    assert_eq!(count(&app, "oauth_clients").await, 0);
}

#[tokio::test]
async fn a_client_with_a_secret_must_show_it() {
    let app = with_ada("").await;
    let method = json!({ "token_endpoint_auth_method": "client_secret_basic" });
    let registered = register(&app, method).await.json(201);
    let [id, secret] = ["client_id", "client_secret"].map(|it| registered[it].as_str().unwrap());
    let assistant = Assistant::known_as(&app, id);
    let code = assistant.code(&mut Browser::signed_in(&app).await, json!({})).await;
    for wrong in [json!({}), json!({ "client_secret": "guess" })] {
        assistant.exchange(&code, wrong).await.says(401, "invalid_client");
    }
    let tokens = assistant.exchange(&code, json!({ "client_secret": secret })).await.tokens();
    let form = json!({ "client_id": null, "grant_type": "refresh_token", "refresh_token": tokens.refresh });
    Seen::of(assistant.post("token", form).basic_auth(id, Some(secret))).await.says(200, "access");
}

#[tokio::test]
async fn a_name_full_of_html_stays_text() {
    let app = with_ada("").await;
    let name = "\"><script>alert(1)</script><img src=x>\u{202e}\0";
    let assistant = Assistant::register_with(&app, json!({ "client_name": name })).await;
    let mut browser = Browser::signed_in(&app).await;
    assistant.connect(&mut browser).await;
    let error = assistant.request(json!({ "redirect_uri": "<script>alert(1)</script>" }));
    for address in [&assistant.request(json!({ "state": "\"><script>" })), "/account", &error] {
        let page = browser.open(address).await.body;
        assert!(page.contains("&#60;script&#62;alert(1)"), "{page}");
        assert!(["<script>", "<img", "\u{202e}"].iter().all(|it| !page.contains(it)), "{page}");
    }
}

#[tokio::test]
async fn a_flood_of_registrations_is_refused_and_what_is_unused_expires() {
    // Behind a proxy that sends no address, only the limit for all applies.
    let app = with_ada("public_url = 'https://mcp.example.com'").await;
    let (used, mut browser) = (Assistant::register(&app).await, Browser::signed_in(&app).await);
    used.connect(&mut browser).await;
    let unused = Assistant::register(&app).await;

    // As though the flood had gone on for hours.
    let fill = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2100)
                INSERT INTO oauth_clients (issuer, id, name, redirect_uris, expires_at)
                SELECT '', 'old' || i, 'Old', $1, $2 FROM n";
    execute(&app, sql!(fill, json!([REDIRECT]), Timestamp::now() + SignedDuration::from_hours(9)))
        .await;
    // And as though the minute had just begun, however slow this machine is.
    let later = Timestamp::now() + SignedDuration::from_hours(1);
    execute(&app, sql!("UPDATE oauth_throttles SET expires_at = $1", later)).await;
    let answers = join_all((0..80).map(|_| register(&app, json!({})))).await;
    let refused: Vec<_> = answers.iter().filter(|answer| answer.status != 201).collect();
    assert_eq!(refused.len(), 22);
    refused[0].says(429, "60 registrations a minute");
    assert!(refused[0].header("retry-after").parse::<u32>().is_ok());
    assert_eq!(count(&app, "oauth_clients").await, 60);

    pass(&app, "25h").await;
    browser.open(&unused.request(json!({}))).await.says(400, "registration has expired");
    Assistant::register(&app).await;
    assert_eq!(count(&app, "oauth_clients").await, 2);
    used.connect(&mut Browser::signed_in(&app).await).await;
}

#[tokio::test]
async fn with_registration_off_only_named_clients_connect() {
    let app = with_ada("").await;
    let earlier = Assistant::register(&app).await;
    let named = format!("{{ id = 'desk', name = 'Desk', redirect_uris = ['{REDIRECT}'] }}");
    let app =
        app.replica_with(format!("[sign_in]\nregistration = false\nclients = [{named}]")).await;
    let metadata = fetch(&app, "/.well-known/oauth-authorization-server").await.json(200);
    assert_eq!(metadata.get("registration_endpoint"), None);
    register(&app, json!({})).await.says(403, "Registration is off");

    let (desk, mut browser) = (Assistant::known_as(&app, "desk"), Browser::signed_in(&app).await);
    browser.open(&earlier.request(json!({}))).await.says(400, "administrator has set up");
    browser.open(&desk.request(json!({}))).await.says(200, "your administrator");
    assert!(desk.connect(&mut browser).await.whoami(&app).await.is_ok());
}

#[tokio::test]
async fn a_metadata_document_describes_a_client() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    let (own, fetches) = (origin.clone(), Arc::new(AtomicUsize::new(0)));
    let counted = fetches.clone();
    let documents = axum::Router::new().fallback(async move |uri: Uri| {
        counted.fetch_add(1, Ordering::Relaxed);
        let changes = match uri.path() {
            "/moved" => return Redirect::temporary("/good").into_response(),
            "/large" => json!({ "logo_uri": "x".repeat(20_000) }),
            "/other" => json!({ "client_id": format!("{own}/good") }),
            "/secret" => json!({ "token_endpoint_auth_method": "client_secret_post" }),
            _ => json!({}),
        };
        let id = format!("{own}{uri}");
        let usual =
            json!({ "client_id": id, "client_name": "Described", "redirect_uris": [REDIRECT] });
        Json(changed(usual, changes)).into_response()
    });
    tokio::spawn(axum::serve(listener, documents).into_future());

    let app = with_ada(&format!("sign_in.internal_client_origins = ['{origin}']")).await;
    let mut browser = Browser::signed_in(&app).await;
    let good = Assistant::known_as(&app, &format!("{origin}/good"));
    browser.open(&good.request(json!({}))).await.says(200, "<dt>Described by</dt><dd>127.0.0.1");
    let tokens = good.connect(&mut browser).await;
    good.refresh(&tokens).await.says(200, "access_token");
    assert_eq!(fetches.load(Ordering::Relaxed), 1);
    for (path, why) in [
        ("moved", "answers 307"),
        ("large", "16384 bytes"),
        ("other", "not its own URL"),
        ("secret", "must be none"),
    ] {
        let request = good.request(json!({ "client_id": format!("{origin}/{path}") }));
        browser.open(&request).await.says(400, why);
    }

    let offline = app.replica_with("sign_in.client_documents = false").await;
    let metadata = fetch(&offline, "/.well-known/oauth-authorization-server").await.json(200);
    assert_eq!(metadata["client_id_metadata_document_supported"], false);
    Browser::new(&offline).open(&good.request(json!({}))).await.says(400, "not registered here");
}

#[tokio::test]
async fn no_metadata_document_is_fetched_from_a_private_address() {
    let app = TestApp::start().await;
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    for host in
        ["http://127.0.0.1", "https://127.0.0.1", "https://localhost", "https://[::ffff:7f00:1]"]
    {
        let assistant = Assistant::known_as(&app, &format!("{host}:{port}/client.json"));
        Browser::new(&app).open(&assistant.request(json!({}))).await.says(400, "public IP address");
    }
    assert_eq!(listener.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}
