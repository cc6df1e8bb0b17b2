//! The account page.

use areaway_testkit::json;

use super::actors::{Assistant, Browser, EMAIL, PASSWORD, with_ada};

const NEW: &str = "another long password";

#[tokio::test]
async fn a_person_sees_and_disconnects_only_their_own_clients() {
    let app = with_ada("").await;
    let (assistant, mut ada) = (Assistant::register(&app).await, Browser::signed_in(&app).await);
    let tokens = assistant.connect(&mut ada).await;
    let page = ada.open("/account").await;
    page.says(200, "Helpful");
    let connection = page.field("connection");
    let fields = [("connection", &*connection)];

    app.provider().set_password(app.user("Bo").await.user_id(), NEW).await.unwrap();
    let mut bo = Browser::new(&app);
    let his = bo.sign_in("bo@example.com", NEW).await;
    bo.submit(&his, "/account/disconnect", &fields).await.says(200, "No app can act for you");
    let tokens = assistant.refresh(&tokens).await.tokens();

    ada.submit(&page, "/account/disconnect", &fields).await.says(200, "Disconnected");
    assistant.refresh(&tokens).await.says(400, "invalid_grant");
    ada.submit(&page, "/oauth/sign-out", &[]).await.says(200, "You are signed out");
}

#[tokio::test]
async fn changing_the_password_needs_the_old_one_and_ends_other_sessions() {
    let app = with_ada("").await;
    let (mut here, mut there) = (Browser::signed_in(&app).await, Browser::signed_in(&app).await);
    let page = here.open("/account").await;
    for (current, new, again, status, text) in [
        ("a wrong guess", NEW, NEW, 403, "current password is wrong"),
        (PASSWORD, "short", "short", 400, "from 12 to 256 characters"),
        (PASSWORD, NEW, "another lung password", 400, "passwords differ"),
        (PASSWORD, NEW, NEW, 200, "Your password is changed"),
    ] {
        let fields = [("current", current), ("new", new), ("again", again)];
        here.submit(&page, "/account/password", &fields).await.says(status, text);
    }
    there.sign_in(EMAIL, PASSWORD).await.says(403, "is wrong");
    there.sign_in(EMAIL, NEW).await.says(200, "Your account");
}

#[tokio::test]
async fn a_password_from_the_operator_ends_everything() {
    let app = with_ada("").await;
    let (assistant, mut browser) =
        (Assistant::register(&app).await, Browser::signed_in(&app).await);
    let tokens = assistant.connect(&mut browser).await;
    let ada = app.directory().user_by_email(EMAIL).await.unwrap().unwrap();
    app.provider().set_password(ada.id, NEW).await.unwrap();
    assistant.refresh(&tokens).await.says(400, "invalid_grant");
    browser.open("/account").await.says(200, "<h1>Sign in");
}

#[tokio::test]
async fn an_app_that_connected_several_times_has_one_row_and_is_ended_whole() {
    let app = with_ada("").await;
    let mut browser = Browser::signed_in(&app).await;
    let first = Assistant::register(&app).await;
    let registered_anew = Assistant::register(&app).await;
    let other = Assistant::register_with(&app, json!({ "client_name": "Other" })).await;
    let kept = other.connect(&mut browser).await;
    let mut ended = Vec::new();
    for assistant in [&first, &first, &registered_anew] {
        ended.push(assistant.connect(&mut browser).await);
    }
    let unredeemed = first.code(&mut browser, json!({})).await;

    let page = browser.open("/account").await;
    assert_eq!(page.body.matches("Disconnect Helpful").count(), 1);
    browser
        .submit(&page, "/account/disconnect", &[("connection", &page.field("connection"))])
        .await;

    for tokens in ended {
        assert_eq!(tokens.whoami(&app).await, Err(401));
    }
    first.exchange(&unredeemed, json!({})).await.says(400, "invalid_grant");
    assert!(kept.whoami(&app).await.is_ok());
}
