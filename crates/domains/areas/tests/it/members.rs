use areaway_testkit::{Client, Role, TestApp, Value, json};

async fn member(client: &Client, user: &Value) -> Value {
    let found = client.call("list_member_query", json!({ "where": { "userId": user } })).await;
    found["items"][0].clone()
}

#[tokio::test]
async fn an_invitation_says_nothing_of_whether_the_address_is_known() {
    let app = TestApp::start().await;
    let (ada, bo) = (app.area("Acme").await.admin(), app.user("Bo Li").await);
    let invite = async |email: &str| {
        let added = ada.call("area_member_add", json!({ "email": email, "role": "member" })).await;
        added["item"].clone()
    };

    let (known, unknown) = (invite(" Bo.Li@Example.com ").await, invite("new@example.com").await);

    let keys = |item: &Value| item.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&known), keys(&unknown));
    assert_eq!((&known["name"], &known["status"]), (&json!(bo.email()), &json!("invited")));
    assert_eq!(unknown["status"], "invited");

    assert_eq!(bo.call("area_list", json!({})).await["items"][0]["role"], "member");
    let joined = member(&ada, &known["userId"]).await;
    assert_eq!((&joined["name"], &joined["status"]), (&json!("Bo Li"), &json!("active")));
}

#[tokio::test]
async fn inviting_a_disabled_users_address_looks_the_same_and_mails_nobody() {
    let app = TestApp::start().await;
    let (ada, bo) = (app.area("Acme").await.admin(), app.user("Bo").await);
    app.directory().set_disabled(bo.user_id(), true).await.unwrap();

    for (email, mails) in [("new@example.com", 1), (bo.email(), 0)] {
        let added = ada.call("area_member_add", json!({ "email": email, "role": "member" })).await;

        let queued = format!("An email to {email:?} is queued for the outbox.");
        assert!(added["effects"].as_array().unwrap().contains(&json!(queued)), "{added}");
        assert_eq!(app.mail_to(email).await.len(), mails);
    }
}

#[tokio::test]
async fn an_invitation_expires_and_can_be_renewed() {
    let app = TestApp::builder().config("[limits]\ninvitation_days = 0").start().await;
    let (ada, bo) = (app.area("Acme").await.admin(), app.user("Bo").await);
    let invitation = json!({ "email": bo.email(), "role": "viewer" });
    let added = ada.call("area_member_add", invitation.clone()).await;

    assert_eq!(bo.call("area_list", json!({})).await["items"], json!([]));
    app.gate().tidy(jiff::Timestamp::now()).await.unwrap();
    assert_eq!(member(&ada, &added["item"]["userId"]).await["status"], "expired");

    let patient = app.replica_with("[limits]\ninvitation_days = 7").await;
    ada.through(&patient).call("area_member_add", invitation).await;
    assert_eq!(bo.call("area_list", json!({})).await["items"][0]["name"], "Acme");
}

#[tokio::test]
async fn removal_takes_effect_on_the_next_call() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let bo = acme.join("Bo", Role::Member).await;
    bo.call("area_inbox", json!({})).await;

    acme.admin().call("area_member_remove", json!({ "userId": bo.user_id() })).await;

    insta::assert_snapshot!(
        bo.fail("area_inbox", json!({})).await,
        @"There is no such area, or you are not a member of it. Call `area_list` for yours."
    );
}

#[tokio::test]
async fn the_last_admin_stays_even_beside_an_invited_one() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    ada.call("area_member_add", json!({ "email": "maybe@example.com", "role": "admin" })).await;

    let stepping_down = json!({ "userId": ada.user_id(), "role": "member" });
    assert!(ada.fail("area_member_set_role", stepping_down).await.contains("last admin"));
    let leaving = json!({ "userId": ada.user_id() });
    assert!(ada.fail("area_member_remove", leaving).await.contains("last admin"));
}

#[tokio::test]
async fn of_two_admins_who_remove_each_other_one_stays() {
    let app = TestApp::start().await;
    for round in 0..8 {
        let area = app.area(&format!("Area {round}")).await;
        let (ada, bo) = (area.admin(), area.join("Bo", Role::Admin).await);

        let (first, second) = tokio::join!(
            ada.try_call("area_member_remove", json!({ "userId": bo.user_id() })),
            bo.try_call("area_member_remove", json!({ "userId": ada.user_id() })),
        );

        assert_ne!(first.is_ok(), second.is_ok(), "{first:?} {second:?}");
        let winner = if first.is_ok() { ada } else { bo };
        assert_eq!(winner.call("list_member_query", json!({ "count": true })).await["count"], 1);
    }
}

#[tokio::test]
async fn adding_needs_exactly_one_way_to_name_the_person() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let (ada, bo) = (acme.admin(), app.user("Bo").await);

    assert!(ada.fail("area_member_add", json!({ "role": "viewer" })).await.contains("either"));
    let added =
        ada.call("area_member_add", json!({ "userId": bo.user_id(), "role": "Viewer" })).await;
    assert_eq!(
        (&added["item"]["name"], &added["item"]["status"]),
        (&json!("Bo"), &json!("active"))
    );
    let again = ada.fail("area_member_add", json!({ "email": bo.email(), "role": "admin" })).await;
    assert!(again.contains("area_member_set_role"), "{again}");
}

#[tokio::test]
async fn a_dry_run_gives_away_no_known_users_id() {
    let app = TestApp::start().await;
    let (ada, bo) = (app.area("Acme").await.admin(), app.user("Bo").await);

    let tried = ada
        .call("area_member_add", json!({ "email": bo.email(), "role": "viewer", "dryRun": true }))
        .await;

    assert_eq!(tried["item"]["status"], "invited");
    assert!(!tried.to_string().contains(&bo.user_id().to_string()));
}
