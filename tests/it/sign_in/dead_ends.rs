//! Double clicks, reloads, second tabs and ended sessions. Each page says what happened.

use areaway_testkit::json;

use super::actors::{Assistant, Browser, EMAIL, PASSWORD, with_ada};
use super::pass;

const NEW: &str = "another long password";
const CHANGE: [(&str, &str); 3] = [("current", PASSWORD), ("new", NEW), ("again", NEW)];
const ADA: [(&str, &str); 2] = [("email", EMAIL), ("password", PASSWORD)];

#[tokio::test]
async fn after_the_session_has_ended_each_form_says_what_became_of_it() {
    let app = with_ada("").await;
    let assistant = Assistant::register(&app).await;
    let mut browser = Browser::signed_in(&app).await;
    let tokens = assistant.connect(&mut browser).await;
    let account = browser.open("/account").await;
    let consent = browser.open(&assistant.request(json!({}))).await;
    pass(&app, "31m").await;

    let connection = [("connection", &*account.field("connection"))];
    let answer = browser.submit(&account, "/account/disconnect", &connection).await;
    answer.says(403, "nothing was disconnected");
    assert!(tokens.whoami(&app).await.is_ok());
    let answer = browser.submit(&account, "/account/password", &CHANGE).await;
    answer.says(403, "your password was not changed");
    let denied = browser.submit(&consent, "/oauth/consent", &[("decision", "deny")]).await;
    assert_eq!(denied.sent("error").unwrap(), "access_denied");

    let sign_in = browser.allow(&consent).await;
    sign_in.says(403, "the app was not connected");
    browser.submit(&sign_in, "/oauth/sign-in", &ADA).await.says(200, "to act for you?");
}

#[tokio::test]
async fn a_double_click_gets_the_answer_to_the_first_click() {
    for at_once in [false, true] {
        let app = with_ada("").await;
        let mut browser = Browser::signed_in(&app).await;
        Assistant::register(&app).await.connect(&mut browser).await;
        let page = browser.open("/account").await;
        let connection = [("connection", &*page.field("connection"))];
        for _ in 0..2 {
            browser
                .submit(&page, "/account/disconnect", &connection)
                .await
                .says(200, "Disconnected");
        }

        // A browser drops the first answer, and its cookie with it.
        let mut thief = browser.clone();
        let mut dropped = browser.clone();
        let first = dropped.submit(&page, "/account/password", &CHANGE);
        let second = browser.submit(&page, "/account/password", &CHANGE);
        let (_, second) =
            if at_once { tokio::join!(first, second) } else { (first.await, second.await) };
        second.says(200, "Your password is changed");
        thief.open("/account").await.says(200, "<h1>Sign in");
        let other = [("current", PASSWORD), ("new", PASSWORD), ("again", PASSWORD)];
        thief.submit(&page, "/account/password", &other).await.says(403, "was not changed");
    }
}

#[tokio::test]
async fn two_tabs_both_sign_in_and_consent() {
    let app = with_ada("").await;
    let mut browser = Browser::new(&app);
    let mut tabs = Vec::new();
    for _ in 0..2 {
        tabs.push(browser.open(&Assistant::register(&app).await.request(json!({}))).await);
    }
    for tab in &mut tabs {
        *tab = browser.submit(tab, "/oauth/sign-in", &ADA).await;
    }
    for tab in &tabs {
        assert!(browser.allow(tab).await.sent("code").is_some());
    }
}

#[tokio::test]
async fn a_tab_that_shows_one_account_never_acts_for_another() {
    let app = with_ada("").await;
    app.provider().set_password(app.user("Bo").await.user_id(), NEW).await.unwrap();
    let mut browser = Browser::signed_in(&app).await;
    let consent = browser.open(&Assistant::register(&app).await.request(json!({}))).await;
    browser.submit(&consent, "/oauth/sign-out", &[]).await;
    browser.sign_in("bo@example.com", NEW).await.says(200, "Your account");

    let answer = browser.allow(&consent).await;
    answer.says(403, "another account");
    answer.says(403, "href=\"/oauth/authorize?");
}

#[tokio::test]
async fn every_address_that_a_browser_can_land_on_has_a_page_with_a_way_on() {
    let app = with_ada("").await;
    let mut browser = Browser::new(&app);
    for path in ["/oauth/sign-in", "/oauth/consent", "/account/", "/account/password"] {
        browser.open(path).await.says(200, "<h1>Sign in");
    }
    let page = browser.open(&Assistant::register(&app).await.request(json!({}))).await;
    let action = page.body.split("action=\"").nth(1).unwrap().split('"').next().unwrap();
    browser.open(&action.replace("&#38;", "&")).await.says(200, "Helpful");

    for (path, status, words) in [
        ("/sign", 404, "cut off"),
        ("/sign/", 404, "cut off"),
        ("/sign/abc", 410, "ask the person who sent it"),
        ("/sign/abc/", 410, "ask the person who sent it"),
        ("/sign/abc/docum", 404, "cut off"),
        ("/sign/%ff", 400, "copied whole"),
        ("/uploads/", 404, "cut off"),
        ("/uploads/abc/file", 404, "Ask your assistant"),
        ("/oauth/token", 405, "href=\"/\""),
        ("/oauth/authorize", 400, "href=\"/\""),
        ("/oauth/callback", 400, "href=\"/\""),
    ] {
        let page = browser.open(path).await;
        page.says(status, "<h1>");
        page.says(status, words);
    }
    let another_host = format!("{}//other.example/", app.url());
    let answer = app.http().get(another_host).send().await.unwrap();
    assert_eq!(answer.status(), 404);
}
