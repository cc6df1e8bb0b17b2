use areaway_testkit::{Client, Role, TestApp, Value, json};

use crate::{create, events};

/// The arguments that undo the newest successful call of a tool.
async fn last(client: &Client, tool: &str) -> Value {
    json!({ "eventId": events(client, json!({ "tool": tool, "outcome": "done" })).await[0]["id"] })
}

async fn contacts(client: &Client) -> Value {
    let fields = json!({ "name": true, "email": true, "companyId": true, "internalNotes": true, "createdAt": true });
    client.call("list_contact_query", json!({ "fields": fields })).await["items"].clone()
}

async fn rename(client: &Client, id: &Value, name: &str) {
    client
        .call("list_contact_update", json!({ "where": { "id": id }, "data": { "name": name } }))
        .await;
}

#[tokio::test]
async fn a_deleted_record_comes_back_with_its_relations_and_hidden_fields() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let (ada, bo) = (acme.admin(), acme.join("Bo", Role::Member).await);
    let firm = create(&ada, json!({ "name": "Northwind", "internalNotes": "Slow to pay" })).await;
    create(&ada, json!({ "name": "Dana", "companyId": firm })).await;
    let before = contacts(&ada).await;
    bo.call("list_contact_delete", json!({ "where": { "id": firm } })).await;
    let event = last(&bo, "list_contact_delete").await;

    let undone = bo.call("audit_undo", event.clone()).await;

    assert_eq!(undone["items"][0], json!({ "list": "contact", "id": firm, "action": "restored" }));
    assert_eq!(contacts(&ada).await, before);
    assert!(bo.fail("audit_undo", event).await.contains("undone already"));
}

#[tokio::test]
async fn updates_are_undone_newest_first() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let dana = create(&ada, json!({ "name": "One" })).await;
    rename(&ada, &dana, "Two").await;
    let first = last(&ada, "list_contact_update").await;
    rename(&ada, &dana, "Three").await;

    assert!(ada.fail("audit_undo", first.clone()).await.contains("changed since"));
    ada.call("audit_undo", last(&ada, "list_contact_update").await).await;
    ada.call("audit_undo", first).await;

    assert_eq!(contacts(&ada).await[0]["name"], "One");
}

#[tokio::test]
async fn undo_refuses_to_break_what_came_later() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let firm = create(&ada, json!({ "name": "Northwind" })).await;
    let founding = last(&ada, "list_contact_create").await;
    let dana =
        create(&ada, json!({ "name": "Dana", "email": "d@x.example", "companyId": firm })).await;
    assert!(ada.fail("audit_undo", founding).await.contains("attached"));

    ada.call("list_contact_delete", json!({ "where": { "id": dana } })).await;
    let deletion = last(&ada, "list_contact_delete").await;
    create(&ada, json!({ "name": "Dora", "email": "d@x.example" })).await;
    assert!(ada.fail("audit_undo", deletion.clone()).await.contains("already has this email"));

    ada.call("list_contact_delete", json!({ "where": { "id": firm } })).await;
    assert!(ada.fail("audit_undo", deletion).await.contains("pointed to is gone"));
}

#[tokio::test]
async fn undo_takes_the_right_to_the_inverse() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let (ada, bo) = (acme.admin(), acme.join("Bo", Role::Admin).await);
    let dana = create(&bo, json!({ "name": "Dana" })).await;
    let creation = last(&bo, "list_contact_create").await;
    let strict = app.replica_with("[lists.contact]\ndelete = false").await;
    insta::assert_snapshot!(
        bo.through(&strict).fail("audit_undo", creation).await,
        @"Undoing this needs the right to delete contact records, which you lack."
    );

    bo.call(
        "list_contact_update",
        json!({ "where": { "id": dana }, "data": { "internalNotes": "x" } }),
    )
    .await;
    ada.call("area_member_set_role", json!({ "userId": bo.user_id(), "role": "member" })).await;
    let noting = last(&bo, "list_contact_update").await;
    assert!(bo.fail("audit_undo", noting).await.contains("Access denied"));

    let demotion = last(&ada, "area_member_set_role").await;
    assert!(ada.fail("audit_undo", demotion.clone()).await.contains("cannot be undone"));
    assert!(bo.fail("audit_undo", demotion).await.contains("no such audit event"));
}

#[tokio::test]
async fn an_old_deletion_does_not_bring_back_a_record_that_has_lived_since() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let dana = create(&ada, json!({ "name": "Old" })).await;
    let delete = async || {
        ada.call("list_contact_delete", json!({ "where": { "id": dana } })).await;
        last(&ada, "list_contact_delete").await
    };
    let first = delete().await;
    ada.call("audit_undo", first.clone()).await;
    rename(&ada, &dana, "New").await;
    let mut second = delete().await;

    assert!(ada.fail("audit_undo", first).await.contains("changed since"));
    second["idempotencyKey"] = json!("k");
    assert_eq!(ada.call("audit_undo", second.clone()).await, ada.call("audit_undo", second).await);
    assert_eq!(contacts(&ada).await[0]["name"], "New");
}
