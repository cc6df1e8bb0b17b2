//! How a provider's subjects become users.

use areaway_testkit::{TestApp, Value, json};
use areaway_tokens::Claims;

use crate::fixture::{World, column};

async fn sign_in(app: &TestApp, subject: &str, trusted_email: Option<&str>) -> Value {
    let (issuer, email) = ("https://id.example".into(), trusted_email.map(Into::into));
    let claims = Claims { issuer, subject: subject.into(), email, ..Claims::default() };
    json!(app.directory().sign_in(&claims).await.unwrap().id)
}

#[tokio::test]
async fn an_invited_address_binds_once_and_only_when_trusted() {
    let World { app, ada, .. } = World::new().await;
    let email = "di@example.com";
    let invited = ada.call("area_member_add", json!({ "email": email, "role": "member" })).await;
    let invited = &invited["item"]["userId"];

    assert_ne!(sign_in(&app, "unproven", None).await, *invited);
    assert_eq!(sign_in(&app, "first", Some(email)).await, *invited);
    let successor = sign_in(&app, "second", Some(email)).await;

    assert_ne!(successor, *invited);
    assert_eq!(sign_in(&app, "first", Some(email)).await, *invited);
    let active = column(&ada, "member", "userId", json!({ "where": { "status": "active" } })).await;
    let active = active.as_array().unwrap();
    assert!(active.contains(invited) && !active.contains(&successor));
}

#[tokio::test]
async fn a_user_whose_address_is_trusted_only_later_takes_up_its_invitations() {
    let World { app, ada, .. } = World::new().await;
    let di = sign_in(&app, "di", None).await;
    ada.call("area_member_add", json!({ "email": "di@example.com", "role": "viewer" })).await;

    assert_eq!(sign_in(&app, "di", Some("di@example.com")).await, di);

    assert_eq!(
        column(&ada, "member", "status", json!({ "where": { "userId": di } })).await,
        json!(["active"])
    );
}

#[tokio::test]
async fn first_sign_ins_at_once_make_one_user() {
    let app = TestApp::start().await;

    let all =
        futures_util::future::join_all((0..5).map(|_| sign_in(&app, "di", Some("di@example.com"))))
            .await;

    assert!(all.iter().all(|id| *id == all[0]));
    assert_eq!(app.directory().users().await.unwrap().len(), 1);
}
