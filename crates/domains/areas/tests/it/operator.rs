//! What the operator does to members, as the area and its subscribers see it.

use std::sync::Mutex;

use areaway_areas::Member;
use areaway_lists::prelude::*;
use areaway_testkit::{TestApp, json};

/// What the subscribers below have heard in all tests, with the user that it was about.
static HEARD: Mutex<Vec<(UserId, String)>> = Mutex::new(Vec::new());

#[subscribe]
async fn changed(_area: &mut Area<Read>, change: &Changed<Member>) -> Result<()> {
    let Some(before) = &change.before else { return Ok(()) };
    let after = &change.after;
    let news = format!("{} {} to {} {}", before.status, before.role, after.status, after.role);
    HEARD.lock().unwrap().push((after.user_id, news));
    Ok(())
}

#[subscribe]
async fn leaving(_area: &mut Area<Read>, leaving: &Deleting<Member>) -> Result<()> {
    let member = &leaving.record;
    HEARD.lock().unwrap().push((member.user_id, format!("{} leaves", member.name)));
    Ok(())
}

#[tokio::test]
async fn subscribers_hear_of_each_change() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let bo = acme.join("Bo", Role::Admin).await.user_id();

    app.directory().add_member(acme.id(), bo, Role::Viewer).await.unwrap();
    app.directory().set_disabled(bo, true).await.unwrap();
    app.directory().set_disabled(bo, false).await.unwrap();
    app.directory().remove_member(acme.id(), bo).await.unwrap();
    app.run_jobs().await;

    let heard = HEARD.lock().unwrap().clone();
    let heard = heard.into_iter().filter(|(user, _)| user.uuid() == bo).map(|(_, news)| news);
    let expected = [
        "active admin to active viewer",
        "active viewer to disabled viewer",
        "disabled viewer to active viewer",
        "Bo leaves",
    ];
    assert_eq!(heard.collect::<Vec<_>>(), expected);
}

#[tokio::test]
async fn a_disabled_admin_is_not_active_and_does_not_count_as_another_admin() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let ada = acme.admin();
    let bo = acme.join("Bo", Role::Admin).await.user_id();

    app.directory().set_disabled(bo, true).await.unwrap();

    let found = ada.call("list_member_query", json!({ "where": { "userId": bo } })).await;
    assert_eq!(found["items"][0]["status"], "disabled");
    let refusal = ada.fail("area_member_remove", json!({ "userId": ada.user_id() })).await;
    assert!(refusal.contains("last admin"), "{refusal}");
    assert!(app.directory().remove_member(acme.id(), ada.user_id()).await.is_err());
    ada.call("area_member_remove", json!({ "userId": bo })).await;
    let refusal = ada.fail("area_member_add", json!({ "userId": bo, "role": "member" })).await;
    assert!(refusal.contains("disabled"), "{refusal}");
}
