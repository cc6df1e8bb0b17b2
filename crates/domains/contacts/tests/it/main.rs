//! The contacts domain, through an MCP client.

use areaway_testkit::{Client, Role, TestApp, Value, json};
use {areaway_audit as _, areaway_contacts as _};

async fn create(client: &Client, data: Value) -> Value {
    client.call("list_contact_create", json!({ "data": data })).await["item"]["id"].clone()
}

async fn get(client: &Client, id: &Value) -> Value {
    client.call("list_contact_query", json!({ "where": { "id": id } })).await["items"][0].clone()
}

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let ada = app.area("Acme").await.admin();
    let dana = create(&ada, json!({ "name": "Dana", "email": "dana@example.com" })).await;
    let twin = create(&ada, json!({ "name": "Dana R." })).await;
    get(&ada, &dana).await;
    ada.call("contact_search", json!({ "text": "dana" })).await;
    ada.call(
        "list_contact_update",
        json!({ "where": { "id": dana }, "data": { "companyId": twin } }),
    )
    .await;
    ada.call("contact_merge", json!({ "keepId": dana, "mergeId": twin })).await;
    ada.call("list_contact_delete", json!({ "where": { "id": dana } })).await;
    app.assert_swept("contacts");
}

#[tokio::test]
async fn only_admins_read_and_write_internal_notes() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let (ada, bo) = (acme.admin(), acme.join("Bo", Role::Member).await);
    let dana = create(&ada, json!({ "name": "Dana", "internalNotes": "Slow to pay" })).await;

    assert_eq!(get(&ada, &dana).await["internalNotes"], "Slow to pay");
    assert_eq!(get(&bo, &dana).await.get("internalNotes"), None);
    assert!(!json!(bo.tools().await).to_string().contains("internalNotes"));
    let writing = json!({ "where": { "id": dana }, "data": { "internalNotes": "Fine" } });
    assert!(bo.fail("list_contact_update", writing).await.contains("unknown key"));
}

#[tokio::test]
async fn search_takes_words_in_any_order_and_case() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let firm = create(&ada, json!({ "name": "Größe & Söhne", "kind": "company" })).await;
    create(&ada, json!({ "name": "Éva O'Brien", "email": "eva@x.example", "companyId": firm }))
        .await;
    create(&ada, json!({ "name": "100% Juice" })).await;
    create(&ada, json!({ "name": "Łukasz Sørensen" })).await;
    let renamed = create(&ada, json!({ "name": "Zoë" })).await;
    let rename = json!({ "where": { "id": renamed }, "data": { "name": "Álvaro D’Arcy" } });
    ada.call("list_contact_update", rename).await;

    for (text, expected) in [
        ("o'brien, ÉVA", json!(["Éva O'Brien"])),
        ("Éva <EVA@x.example>", json!(["Éva O'Brien"])),
        ("GRÖSSE", json!(["Größe & Söhne", "Éva O'Brien"])),
        ("Lukasz Sorensen", json!(["Łukasz Sørensen"])),
        ("alvaro d'arcy", json!(["Álvaro D’Arcy"])),
        ("O’Brien", json!(["Éva O'Brien"])),
        ("obrien sohne", json!(["Éva O'Brien"])),
        ("juïce", json!(["100% Juice"])),
        ("zoe", json!([])),
        ("%", json!(["100% Juice"])),
        ("nobody", json!([])),
    ] {
        let found = ada.call("contact_search", json!({ "text": text })).await;
        let names: Value =
            found["items"].as_array().unwrap().iter().map(|item| item["name"].clone()).collect();
        assert_eq!(names, expected, "{text}");
    }
}

#[tokio::test]
async fn a_members_merge_loses_nothing_and_can_be_undone() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let (ada, bo) = (acme.admin(), acme.join("Bo", Role::Member).await);
    let keep = create(&ada, json!({ "name": "Northwind", "phone": "1" })).await;
    let twin = json!({ "name": "Northwind Ltd", "phone": "2", "email": "n@x.example", "internalNotes": "Risky" });
    let twin = create(&ada, twin).await;
    let dana = create(&ada, json!({ "name": "Dana", "companyId": twin })).await;

    let merged = bo.call("contact_merge", json!({ "keepId": keep, "mergeId": twin })).await;

    assert_eq!(merged["item"]["email"], "n@x.example");
    assert_eq!(merged["item"]["notes"], "Also known as: Northwind Ltd, 2");
    assert_eq!(merged["item"].get("internalNotes"), None);
    assert_eq!(get(&ada, &keep).await["internalNotes"], "Risky");
    assert_eq!(get(&ada, &dana).await["companyId"], keep);

    let events =
        bo.call("list_auditEvent_query", json!({ "where": { "tool": "contact_merge" } })).await;
    bo.call("audit_undo", json!({ "eventId": events["items"][0]["id"] })).await;

    assert_eq!(get(&ada, &dana).await["companyId"], twin);
    assert_eq!(get(&ada, &twin).await["internalNotes"], "Risky");
    assert_eq!(get(&ada, &keep).await.get("email"), None);
}

#[tokio::test]
async fn a_contact_is_neither_its_own_company_nor_its_own_duplicate() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let dana = create(&ada, json!({ "name": "Dana" })).await;

    insta::assert_snapshot!(
        ada.fail("list_contact_update", json!({ "where": { "id": dana }, "data": { "companyId": dana } })).await,
        @"A contact cannot be its own company."
    );
    assert!(
        ada.fail("contact_merge", json!({ "keepId": dana, "mergeId": dana }))
            .await
            .contains("same")
    );
}
