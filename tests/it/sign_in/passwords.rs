//! The sign-in form.

use areaway_store::sql;
use areaway_testkit::TestApp;
use futures_util::future::join_all;
use jiff::Timestamp;

use super::actors::{Browser, EMAIL, PASSWORD, fetch, with_ada};
use super::{count, execute, pass};

#[tokio::test]
async fn an_address_and_a_password_work_as_people_type_them() {
    let app = with_ada("").await;
    let decomposed = PASSWORD.replace('\u{e9}', "e\u{301}");
    Browser::new(&app).sign_in(" Ada@Example.COM ", &decomposed).await.says(200, "Your account");
}

#[tokio::test]
async fn known_and_unknown_addresses_are_refused_and_throttled_alike() {
    let app = with_ada("").await;
    let mut browser = Browser::new(&app);
    for (attempt, status) in [403; 10].into_iter().chain([429]).enumerate() {
        let known = browser.sign_in(EMAIL, "a wrong guess").await;
        let unknown = browser.sign_in("bob@example.com", "a wrong guess").await;
        assert_eq!((known.status, unknown.status), (status, status), "attempt {attempt}");
        assert_eq!(known.body, unknown.body.replace("bob@", "ada@"));
    }
    let mut elsewhere = Browser::new(&app.replica().await);
    elsewhere.sign_in(EMAIL, PASSWORD).await.says(429, "10 wrong passwords");
    pass(&app, "15m").await;
    elsewhere.sign_in(EMAIL, PASSWORD).await.says(200, "Your account");
    assert_eq!(count(&app, "oauth_throttles").await, 0);
}

#[tokio::test]
async fn wrong_passwords_lock_out_only_the_address_that_they_came_from() {
    let app = with_ada("http.trusted_proxies = ['127.0.0.0/8']").await;
    for attempt in 0..10 {
        let mut guesser = Browser::behind_proxy(&app, &format!("192.0.2.{attempt}, 203.0.113.9"));
        guesser.sign_in(EMAIL, "a wrong guess").await.says(403, "is wrong");
    }
    let mut guesser = Browser::behind_proxy(&app, "203.0.113.9");
    guesser.sign_in(EMAIL, PASSWORD).await.says(429, "10 wrong passwords");
    let mut ada = Browser::behind_proxy(&app, "198.51.100.7");
    ada.sign_in(EMAIL, PASSWORD).await.says(200, "Your account");
    guesser.sign_in(EMAIL, PASSWORD).await.says(429, "10 wrong passwords");

    let ada = app.directory().user_by_email(EMAIL).await.unwrap().unwrap();
    app.provider().set_password(ada.id, PASSWORD).await.unwrap();
    guesser.sign_in(EMAIL, PASSWORD).await.says(200, "Your account");
}

#[tokio::test]
async fn behind_a_proxy_that_is_not_listed_nobody_can_lock_anyone_out() {
    let app = with_ada("public_url = 'https://mcp.example.com'").await;
    let mut browser = Browser::behind_proxy(&app, "203.0.113.9");
    for _ in 0..11 {
        browser.sign_in(EMAIL, "a wrong guess").await.says(403, "is wrong");
    }
    browser.sign_in(EMAIL, PASSWORD).await.says(200, "Your account");
}

#[tokio::test]
async fn strangers_cannot_keep_out_a_browser_that_has_signed_in_before() {
    for config in ["", "public_url = 'https://mcp.example.com'"] {
        let app = with_ada(config).await;
        let bob = app.user("Bob").await;
        app.provider().set_password(bob.user_id(), PASSWORD).await.unwrap();
        let mut adas = Browser::signed_in(&app).await;
        let mut bobs = Browser::new(&app);
        bobs.sign_in("bob@example.com", PASSWORD).await.says(200, "Your account");
        execute(&app, sql!("DELETE FROM oauth_sessions")).await;
        execute(&app, sql!("DELETE FROM oauth_turns")).await;

        // What a flood of guesses at Ada's account leaves behind.
        Browser::new(&app).sign_in(EMAIL, "a wrong guess").await.says(403, "is wrong");
        execute(&app, sql!("UPDATE oauth_turns SET turn = turn + 600")).await;
        execute(&app, sql!("UPDATE oauth_throttles SET attempts = 10")).await;

        assert_eq!(bobs.sign_in(EMAIL, PASSWORD).await.status, 429);
        adas.sign_in(EMAIL, "a wrong guess").await.says(403, "is wrong");
        adas.sign_in(EMAIL, PASSWORD).await.says(200, "Your account");
    }
}

#[tokio::test]
async fn attempts_on_one_account_take_turns_and_a_full_queue_turns_more_away() {
    let app = with_ada("http.trusted_proxies = ['127.0.0.1']").await;
    let turn = async || {
        let select = sql!("SELECT turn FROM oauth_turns");
        app.store().look_up::<(i64,)>(select).await.unwrap()[0].0
    };
    Browser::behind_proxy(&app, "192.0.2.1").sign_in(EMAIL, "a wrong guess").await;
    let booked = Timestamp::now().as_second();
    execute(&app, sql!("UPDATE oauth_turns SET turn = $1", booked)).await;
    Browser::behind_proxy(&app, "192.0.2.2").sign_in(EMAIL, "a wrong guess").await;
    assert!(turn().await > booked);
    assert!(Timestamp::now().as_second() >= turn().await);

    execute(&app, sql!("UPDATE oauth_turns SET turn = turn + 600")).await;
    let mut third = Browser::behind_proxy(&app, "192.0.2.3");
    third.sign_in(EMAIL, "a wrong guess").await.says(429, "Many attempts");
}

#[tokio::test]
async fn a_flood_of_sign_ins_is_turned_away_and_leaves_little_behind() {
    let app = with_ada("sign_in.requests_per_address = 20").await;
    let mut browser = Browser::new(&app);
    let page = browser.open("/account").await;
    let attempt = async |number| {
        let email = format!("guess{number}@example.com");
        let fields = [("email", &*email), ("password", "a wrong guess")];
        browser.clone().submit(&page, "/oauth/sign-in", &fields).await.status
    };
    let statuses = join_all((0..150).map(attempt)).await;
    let hashed = statuses.iter().filter(|status| **status == 403).count();
    assert!(statuses.contains(&429) && statuses.iter().all(|it| [403, 429].contains(it)));
    assert_eq!(count(&app, "oauth_throttles").await, hashed as i64);
    assert_eq!(count(&app, "oauth_sessions").await, 0);
    browser.sign_in(EMAIL, PASSWORD).await.says(200, "Your account");
}

#[tokio::test]
async fn signing_in_needs_our_form_and_replaces_the_cookie() {
    let app = with_ada("").await;
    let mut browser = Browser::new(&app);
    let page = browser.open("/account").await;
    let fields = [("email", EMAIL), ("password", PASSWORD)];
    Browser::new(&app).submit(&page, "/oauth/sign-in", &fields).await.says(403, "another browser");

    let mut planted = browser.clone();
    browser.submit(&page, "/oauth/sign-in", &fields).await.says(200, "Your account");
    planted.open("/account").await.says(200, "<h1>Sign in");
}

#[tokio::test]
async fn on_https_the_cookie_is_bound_to_the_host() {
    let app = TestApp::builder().config("public_url = 'https://mcp.example.com'").start().await;
    let page = fetch(&app, "/account").await;
    let cookie = page.header("set-cookie");
    assert!(cookie.starts_with("__Host-"), "{cookie}");
    assert!(cookie.ends_with("; Path=/; HttpOnly; SameSite=Lax; Secure"), "{cookie}");
}

#[tokio::test]
async fn settings_that_cannot_work_are_refused_at_the_start() {
    for (config, why) in [
        ("sign_in.passwords = false", "nobody could sign in"),
        ("http.trusted_proxies = ['proxy.example']", "not an IP address"),
        ("sign_in.pasword = false", "pasword"),
        ("sign_in.company.issuer = 'https://id.example'", "`client_id`"),
        ("sign_in.company = { issuer = 'http://id.example', client_id = 'a' }", "https://"),
        ("issuer = 'https://id.example'\nsign_in.company.client_id = 'a'", "choose one"),
        ("sign_in.clients = [{ id = 'a', name = 'A', redirect_uris = ['/cb'] }]", "client `a`"),
    ] {
        let refusal = TestApp::builder().config(config).try_start().await.err().unwrap();
        assert!(refusal.contains(why), "{refusal}");
    }
}
