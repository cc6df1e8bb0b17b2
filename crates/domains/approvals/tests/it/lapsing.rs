use super::*;

async fn undo_last(who: &Client, tool: &str) {
    let last = json!({ "where": { "tool": tool }, "orderBy": { "createdAt": "desc" }, "take": 1 });
    let event = &who.call("list_auditEvent_query", last).await["items"][0]["id"];
    who.call("audit_undo", json!({ "eventId": event })).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_change_to_what_was_approved_supersedes_and_undo_does_not_revive() {
    let office = Office::open().await;
    let bo = &office.bo;
    let party = bo.call("list_contact_create", json!({ "data": { "name": "Northwind" } })).await;
    let card = office.card().await;
    let (attached, loose) = (office.document(&card).await, office.document(&Value::Null).await);
    for (tool, arguments, why) in [
        ("list_card_update", change(&card, json!({ "value": "101" })), "value changed"),
        ("list_card_update", change(&card, json!({ "currency": "USD" })), "currency changed"),
        (
            "list_card_update",
            change(&card, json!({ "counterpartyId": party["item"]["id"] })),
            "counterparty",
        ),
        ("list_document_update", change(&attached, json!({ "cardId": null })), "taken off"),
        ("list_document_update", change(&loose, json!({ "cardId": card })), "put on"),
        ("list_document_delete", json!({ "where": { "id": attached } }), "was deleted"),
    ] {
        let approval = office.approved(&card).await;
        office.ada.call(tool, arguments).await;
        undo_last(&office.ada, tool).await;

        assert_eq!(statuses(&office.read(&approval).await), ["superseded", "approved"], "{why}");
        let refusal = bo.fail("card_move", onward(&card)).await;
        assert!(refusal.contains(why) && refusal.contains("`approval_request`"), "{refusal}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn other_changes_leave_an_approval_standing() {
    let office = Office::open().await;
    let (bo, card) = (&office.bo, office.card().await);
    let document = office.document(&card).await;
    office.approved(&card).await;

    bo.call("list_card_update", change(&card, json!({ "title": "Let", "value": "100.00" }))).await;
    bo.call("list_document_update", change(&document, json!({ "title": "Final" }))).await;
    office.document(&office.card().await).await;
    let mut rehearsed = change(&card, json!({ "value": "999" }));
    rehearsed["dryRun"] = true.into();
    assert!(bo.call("list_card_update", rehearsed).await.to_string().contains("superseded"));

    assert_eq!(bo.call("card_move", onward(&card)).await["item"]["stageName"], "Approved");
}

#[tokio::test(flavor = "multi_thread")]
async fn undoing_an_older_change_supersedes_too() {
    let office = Office::open().await;
    let card = office.card().await;
    office.bo.call("list_card_update", change(&card, json!({ "value": "5" }))).await;
    let approval = office.approved(&card).await;
    undo_last(&office.bo, "list_card_update").await;
    assert_eq!(office.read(&approval).await["status"], "superseded");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restored_card_has_its_history_but_no_approval() {
    let office = Office::open().await;
    let Office { bo, di, ed, .. } = &office;
    let (granted, asked) = (office.card().await, office.card().await);
    for (card, approval, step) in [
        (&granted, office.approved(&granted).await, "approved"),
        (&asked, office.request(&asked, &[&[ed]]).await, "skipped"),
    ] {
        office.ada.call("list_card_delete", json!({ "where": { "id": card } })).await;
        undo_last(&office.ada, "list_card_delete").await;

        assert_eq!(statuses(&office.read(&approval).await), ["superseded", step]);
        assert!(bo.fail("card_move", onward(card)).await.contains("superseded"));
    }
    for approver in [di, ed] {
        assert_eq!(approver.call("area_inbox", json!({})).await["items"], json!([]));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_merge_supersedes_the_approval_of_a_card_that_the_merger_sees() {
    let office = Office::open().await;
    let Office { bo, ed, .. } = &office;
    let contact = async |name| {
        bo.call("list_contact_create", json!({ "data": { "name": name } })).await["item"]["id"]
            .take()
    };
    let (approved_with, other) = (contact("Northwind").await, contact("Harbour").await);
    let (card, hidden) =
        (office.card().await, json!({ "confidential": true, "counterpartyId": approved_with }));
    bo.call("list_card_update", change(&card, hidden)).await;
    let approval = office.approved(&card).await;

    let merge = json!({ "keepId": other, "mergeId": approved_with });
    assert!(
        bo.ask("contact_merge", merge.clone()).await.message.contains("\"Lease\" is superseded")
    );
    let refusal = ed.fail("contact_merge", merge.clone()).await;
    assert!(!refusal.contains("Lease") && !refusal.contains("approval"), "{refusal}");
    bo.call("contact_merge", merge).await;

    assert_eq!(office.read(&approval).await["reason"], "The card's counterparty changed.");
}
