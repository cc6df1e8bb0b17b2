//! Refresh tokens: rotation, races and revocation.

use areaway_testkit::{TestApp, json};
use futures_util::future::join_all;

use super::actors::{Assistant, Browser, EMAIL, PASSWORD, Seen, Tokens, with_ada};
use super::{count, pass};

async fn connected() -> (TestApp, Assistant, Tokens) {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let tokens = assistant.connect(&mut Browser::signed_in(&app).await).await;
    (app, assistant, tokens)
}

#[tokio::test]
async fn refreshes_at_once_all_succeed_and_agree() {
    let (app, assistant, first) = connected().await;
    let elsewhere = Assistant::known_as(&app.replica().await, &assistant.id);
    let racers = [&assistant, &elsewhere, &assistant, &elsewhere];
    let answers = join_all(racers.map(|racer| racer.refresh(&first))).await;
    let second = answers[0].tokens();
    assert_ne!(second.refresh, first.refresh);
    for tokens in answers.iter().map(Seen::tokens) {
        assert_eq!(tokens.refresh, second.refresh);
        assert_eq!(tokens.whoami(&app).await.unwrap()["email"], EMAIL);
    }
    // A straggler that is two steps behind catches up.
    let third = assistant.refresh(&second).await.tokens();
    assert_eq!(assistant.refresh(&first).await.tokens().refresh, third.refresh);
    pass(&app, "1h").await;
    assistant.refresh(&third).await.says(200, "access_token");
    assert_eq!(count(&app, "oauth_spent_tokens").await, 1);
}

#[tokio::test]
async fn a_second_window_may_refresh_from_its_stale_copy_for_an_hour() {
    let (app, assistant, stale) = connected().await;
    let mut fresh = assistant.refresh(&stale).await.tokens();
    for _ in 0..3 {
        pass(&app, "19m").await;
        fresh = assistant.refresh(&fresh).await.tokens();
    }
    let caught_up = assistant.refresh(&stale).await.tokens();
    assert_eq!(caught_up.refresh, fresh.refresh);
    assert!(caught_up.whoami(&app).await.is_ok() && fresh.whoami(&app).await.is_ok());
}

#[tokio::test]
async fn the_time_for_reuse_is_a_setting() {
    let app = with_ada("sign_in.refresh_reuse_seconds = 30").await;
    let assistant = Assistant::register(&app).await;
    let first = assistant.connect(&mut Browser::signed_in(&app).await).await;
    assistant.refresh(&first).await.tokens();
    pass(&app, "31s").await;
    assistant.refresh(&first).await.says(400, "used before");
}

#[tokio::test]
async fn a_late_reuse_revokes_the_family_and_no_other() {
    let (app, assistant, first) = connected().await;
    let unrelated = assistant.connect(&mut Browser::signed_in(&app).await).await;
    let second = assistant.refresh(&first).await.tokens();
    pass(&app, "61m").await;
    let third = assistant.refresh(&second).await.tokens();
    assistant.refresh(&first).await.says(400, "used before");
    assistant.refresh(&third).await.says(400, "invalid_grant");
    assert_eq!(third.whoami(&app).await, Err(401));
    assistant.refresh(&unrelated).await.says(200, "access_token");
}

#[tokio::test]
async fn a_token_that_was_never_issued_revokes_nothing() {
    let (_app, assistant, tokens) = connected().await;
    let (real, grant) = (&tokens.refresh, tokens.refresh.split('.').next().unwrap());
    for token in [format!("{grant}.x"), format!("{grant}.x.y"), format!("{real}\n")] {
        let changes = json!({ "refresh_token": token });
        assistant.refresh_with(&tokens, changes).await.says(400, "is unknown");
        assert_eq!(Seen::of(assistant.post("revoke", json!({ "token": token }))).await.status, 200);
    }
    assistant.refresh(&tokens).await.says(200, "access_token");
}

#[tokio::test]
async fn a_refresh_may_narrow_but_not_widen() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let asked = json!({ "scope": "mcp:read mcp:write" });
    let code = assistant.code(&mut Browser::signed_in(&app).await, asked).await;
    let first = assistant.exchange(&code, json!({})).await.tokens();
    let other = Assistant::register(&app).await;
    for (changes, error) in [
        (json!({ "scope": "mcp:read areas:admin" }), "invalid_scope"),
        (json!({ "resource": "https://other.example/mcp" }), "invalid_target"),
        (json!({ "client_id": other.id }), "invalid_grant"),
    ] {
        assistant.refresh_with(&first, changes).await.says(400, error);
    }
    pass(&app, "1m").await;
    let narrow = assistant.refresh_with(&first, json!({ "scope": "mcp:read" })).await.tokens();
    assert_eq!(narrow.whoami(&app).await.unwrap()["scopes"], json!(["mcp:read"]));
    assert_eq!(assistant.refresh(&narrow).await.json(200)["scope"], "mcp:read mcp:write");
}

#[tokio::test]
async fn a_connection_lasts_while_it_is_used() {
    let (app, assistant, mut tokens) = connected().await;
    for _ in 0..2 {
        pass(&app, "700h").await;
        tokens = assistant.refresh(&tokens).await.tokens();
    }
    pass(&app, "721h").await;
    assistant.refresh(&tokens).await.says(400, "has expired");
}

#[tokio::test]
async fn a_client_revokes_its_own_tokens_only() {
    let (app, assistant, _) = connected().await;
    let (other, mut browser) = (Assistant::register(&app).await, Browser::signed_in(&app).await);
    let revoke = async |by: &Assistant, token: &str| {
        assert_eq!(Seen::of(by.post("revoke", json!({ "token": token }))).await.status, 200);
    };
    revoke(&assistant, "unknown").await;
    for by_access_token in [false, true] {
        let tokens = assistant.connect(&mut browser).await;
        let token = if by_access_token { &tokens.access } else { &tokens.refresh };
        revoke(&other, token).await;
        let renewed = assistant.refresh(&tokens).await.tokens();
        revoke(&assistant, token).await;
        assistant.refresh(&renewed).await.says(400, "invalid_grant");
    }
}

#[tokio::test]
async fn a_disabled_user_is_refused_everywhere() {
    let (app, assistant, tokens) = connected().await;
    let mut browser = Browser::signed_in(&app).await;
    let ada = tokens.whoami(&app).await.unwrap()["userId"].as_str().unwrap().parse().unwrap();
    app.directory().set_disabled(ada, true).await.unwrap();
    assert_eq!(tokens.whoami(&app).await, Err(401));
    assistant.refresh(&tokens).await.says(400, "invalid_grant");
    browser.sign_in(EMAIL, PASSWORD).await.says(403, "is wrong");
}
