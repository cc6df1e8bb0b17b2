use areaway_testkit::{Client, Role, TestArea, Value, json};

use crate::{file, found, office, revise, upload};

async fn card(area: &TestArea, author: &Client) -> Value {
    let workflow = json!({ "name": "Deals", "stages": [{ "name": "Draft" }] });
    let workflow = area.admin().call("workflow_create", workflow).await;
    let data = json!({ "title": "Merger", "workflowId": workflow["item"]["id"] });
    author.call("list_card_create", json!({ "data": data })).await["item"]["id"].take()
}

fn set(id: &Value, data: Value) -> Value {
    json!({ "where": { "id": id }, "data": data })
}

#[tokio::test]
async fn a_confidential_cards_documents_are_hidden_by_every_road() {
    let (_, acme, bo) = office("").await;
    let cy = acme.join("Cy", Role::Member).await;
    let (card, open) = (card(&acme, &bo).await, file(&cy, "Open", "falcon").await);
    let folder = bo.call("list_folder_create", json!({ "data": { "name": "Deals" } })).await;
    let id = file(&cy, "Osprey plan", "falcon").await;
    revise(&cy, &id, "falcon osprey").await;
    let filed = json!({ "cardId": card, "folderId": folder["item"]["id"] });
    cy.call("list_document_update", set(&id, filed)).await;
    bo.call("list_card_update", set(&card, json!({ "confidential": true }))).await;

    let ask = json!({ "documentId": id });
    for (tool, arguments) in [
        ("document_read", ask.clone()),
        ("document_download", ask.clone()),
        ("document_compare", ask),
        ("document_compare", json!({ "documentId": open, "fromDocumentId": id })),
        ("document_add_version", json!({ "documentId": id, "uploadId": upload(&cy, "a").await })),
        ("list_document_update", set(&id, json!({ "cardId": null }))),
        ("list_document_delete", json!({ "where": { "id": id } })),
    ] {
        let missing = arguments.to_string().replace(id.as_str().unwrap(), card.as_str().unwrap());
        let missing = cy.fail(tool, missing.parse().unwrap()).await;
        assert_eq!(cy.fail(tool, arguments).await, missing);
    }
    let onto = json!({ "uploadId": upload(&cy, "a").await, "title": "Mine", "cardId": card });
    assert!(cy.fail("document_create", onto).await.contains("no such card"));

    let hits = cy.call("document_search", json!({ "text": "falcon", "take": 1 })).await;
    assert_eq!((&hits["items"][0]["title"], &hits["hasMore"]), (&json!("Open"), &json!(false)));
    assert_eq!(found(&cy, "osprey").await, [""; 0]);
    for list in ["list_document_query", "list_documentVersion_query"] {
        assert_eq!(cy.call(list, json!({ "count": true })).await["count"], 1);
    }
    let inside = json!({ "fields": { "documents": { "count": true } } });
    assert_eq!(cy.call("list_folder_query", inside).await["items"][0]["documents"], 0);
    let events = cy.call("list_auditEvent_query", json!({ "take": 100 })).await.to_string();
    assert!(events.contains("Open") && !events.contains("Osprey"), "{events}");

    for insider in [bo, acme.admin()] {
        assert_eq!(found(&insider, "osprey").await, ["Osprey plan"]);
    }
}

#[tokio::test]
async fn only_the_author_or_an_admin_takes_a_document_off_a_confidential_card() {
    let (_, acme, bo) = office("").await;
    let cy = acme.join("Cy", Role::Member).await;
    let (card, id) = (card(&acme, &bo).await, file(&cy, "Plan", "falcon").await);
    let secret = json!({ "confidential": true, "assigneeId": cy.user_id() });
    bo.call("list_card_update", set(&card, secret)).await;
    cy.call("list_document_update", set(&id, json!({ "cardId": card }))).await;
    assert!(
        bo.fail("list_card_delete", json!({ "where": { "id": card } })).await.contains("document")
    );

    let detach = set(&id, json!({ "cardId": null }));
    assert!(cy.fail("list_document_update", detach.clone()).await.contains("author or an admin"));
    let events = cy
        .call("list_auditEvent_query", json!({ "where": { "tool": "list_document_update" } }))
        .await;
    let undo = json!({ "eventId": events["items"][0]["id"] });
    assert!(cy.fail("audit_undo", undo).await.contains("author or an admin"));
    assert_eq!(bo.call("list_document_update", detach).await["item"].get("cardId"), None);
}
