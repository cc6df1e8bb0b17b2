//! Which calls wait for a yes in a client that cannot be asked, and which do not.

use areaway_testkit::{Client, Code, Role, Value, json};

use super::{Office, asking, assert_has, change, create, effects, id, moving, only, upload};

/// Holds that the call waits with a question that has `sentence`, and then lets it through.
async fn asks(who: &Client, tool: &str, arguments: Value, sentence: &str) -> Value {
    let refusal = who.unanswered().refusal(tool, arguments.clone()).await;
    assert_eq!(refusal.code, Code::ConfirmationNeeded, "{tool}: {}", refusal.text);
    assert_has(refusal.text, sentence);
    who.call(tool, arguments).await
}

#[tokio::test]
async fn deciding_and_every_step_of_a_signature_ask() {
    let office = Office::open().await;
    let Office { ada, bo, farah, .. } = &office;
    let card = office.card().await;
    let document = office.file("Supply", &card).await;

    let decision = json!({ "approvalId": office.request(&card).await, "decision": "approve" });
    asks(farah, "approval_decide", decision, "This is final").await;
    let sent = asks(bo, "signature_send", office.sending(&document), "is emailed to").await;
    let void = json!({ "envelopeId": sent["item"]["id"], "reason": "Too soon" });
    asks(bo, "signature_void", void, "can no longer be signed").await;
    let signed = json!({ "documentId": document, "signedOn": "2024-01-02" });
    asks(ada, "signature_record", signed, "counts as signed").await;

    let mistake = json!({ "documentId": office.file("Payroll", &Value::Null).await });
    asks(ada, "document_purge", mistake, "permanently erased").await;
}

#[tokio::test]
async fn the_question_for_purging_a_deleted_document_names_its_file() {
    let office = Office::open().await;
    let document = office.file("Payroll", &Value::Null).await;
    office.bo.call("list_document_delete", only(&document)).await;

    let purge = json!({ "documentId": document });
    asks(&office.ada, "document_purge", purge, r#"The file "supply.pdf" is erased."#).await;
}

#[tokio::test]
async fn letting_someone_in_or_raising_their_role_asks() {
    let Office { ada, bo, .. } = Office::open().await;
    let role = |role| json!({ "userId": bo.user_id(), "role": role });

    let invitation = json!({ "email": "eve@example.org", "role": "viewer" });
    let joins = r#""eve@example.org" gets access to this area, as viewer."#;
    asks(&ada, "area_member_add", invitation.clone(), joins).await;
    ada.unanswered().call("area_member_add", invitation).await;
    asks(&ada, "area_member_set_role", role("admin"), "goes from member to admin").await;
    ada.unanswered().call("area_member_set_role", role("viewer")).await;
    asks(&ada, "area_member_remove", json!({ "userId": bo.user_id() }), "delete member").await;
}

#[tokio::test]
async fn every_way_to_show_a_confidential_card_to_the_area_asks() {
    let office = Office::open().await;
    let bo = &office.bo;
    let card = office.card().await;
    let document = office.file("Offer", &card).await;
    let confidential = |flag| change(&card, json!({ "confidential": flag }));

    bo.unanswered().call("list_card_update", confidential(true)).await;
    let undo = json!({ "eventId": office.event("list_card_update").await["id"] });
    asks(bo, "audit_undo", undo, "stops being confidential").await;

    bo.unanswered().call("list_card_update", confidential(true)).await;
    let off_its_card = change(&document, json!({ "cardId": null }));
    asks(bo, "list_document_update", off_its_card, "leaves its confidential card").await;
    asks(bo, "list_card_update", confidential(false), "stops being confidential").await;
}

#[tokio::test]
async fn every_way_to_make_a_workflow_need_less_asks() {
    let office = Office::open().await;
    let Office { ada, farah, hana, contract, casual, .. } = &office;
    let approvers = |who: &[&Client]| {
        let ids: Vec<_> = who.iter().map(|it| it.user_id()).collect();
        change(contract, json!({ "approvalTiers": [{ "approverIds": ids }] }))
    };

    let exempt = change(casual, json!({ "approvalExempt": true }));
    asks(ada, "list_workflow_update", exempt, "without an approval").await;
    let born_exempt =
        json!({ "name": "Quick", "stages": [{ "name": "Draft" }], "approvalExempt": true });
    asks(ada, "workflow_create", born_exempt, "without an approval").await;

    ada.unanswered().call("list_workflow_update", approvers(&[farah, hana])).await;
    asks(ada, "list_workflow_update", approvers(&[hana]), r#"approval of "Farah""#).await;

    let stages =
        json!([{ "name": "Draft" }, { "name": "Approved" }, { "name": "Signed", "requires": [] }]);
    let stages = json!({ "workflowId": contract, "stages": stages });
    asks(ada, "workflow_set_stages", stages, "requires signature any more").await;
    asks(ada, "list_workflow_delete", only(contract), "requires approval any more").await;
}

#[tokio::test]
async fn replacing_an_approver_or_discarding_a_decision_asks() {
    let office = Office::open().await;
    let Office { ada, bo, farah, hana, .. } = &office;
    let card = office.card().await;
    let undecided = json!({ "approvalId": office.request(&card).await });
    bo.unanswered().call("approval_cancel", undecided).await;

    let both =
        json!({ "cardId": card, "tiers": [{ "approverIds": [farah.user_id(), hana.user_id()] }] });
    let approval = id(bo, "approval_request", both).await;
    let handing = json!({ "approvalId": approval, "toUserId": ada.user_id() });
    asks(hana, "approval_reassign", handing, r#"in place of "Hana""#).await;
    farah.call("approval_decide", json!({ "approvalId": approval, "decision": "approve" })).await;
    asks(bo, "approval_cancel", json!({ "approvalId": approval }), "permanently discarded").await;
}

#[tokio::test]
async fn asking_anew_is_no_way_to_drop_an_approver_unasked() {
    let office = Office::open().await;
    let Office { bo, farah, hana, .. } = &office;
    let left_out = r#""Farah" was asked to approve "Supplies" last time, and is now left out."#;

    let cancelled = office.card().await;
    let approval = office.request(&cancelled).await;
    bo.unanswered().call("approval_cancel", json!({ "approvalId": approval })).await;
    let superseded = office.card().await;
    office.request(&superseded).await;
    bo.unanswered().call("list_card_update", change(&superseded, json!({ "value": "9" }))).await;
    let rejected = office.card().await;
    office.decide(&rejected, "reject").await;
    for card in [cancelled, superseded, rejected] {
        asks(bo, "approval_request", asking(&card, hana), left_out).await;
    }

    // Going back from a stand-in to the approver drops nobody.
    let card = office.card().await;
    let approval = office.request(&card).await;
    let handing = json!({ "approvalId": approval, "toUserId": hana.user_id() });
    farah.call("approval_reassign", handing).await;
    bo.call("approval_cancel", json!({ "approvalId": approval })).await;
    bo.unanswered().call("approval_request", asking(&card, farah)).await;
}

#[tokio::test]
async fn everyday_writes_never_ask() {
    let office = Office::open().await;
    let bo = office.area.join("Bo Li", Role::Member).await.unanswered();

    let card =
        create(&bo, "card", json!({ "title": "Lease", "workflowId": office.contract })).await;
    bo.call("list_card_update", change(&card, json!({ "value": "900" }))).await;
    let filing = json!({ "uploadId": upload(&bo).await, "title": "Lease", "cardId": card });
    bo.call("document_create", filing).await;
    let approval = id(&bo, "approval_request", asking(&card, &office.farah)).await;
    office
        .farah
        .call("approval_decide", json!({ "approvalId": approval, "decision": "approve" }))
        .await;
    bo.call("card_move", moving(&card, "Approved")).await;

    assert_eq!(office.event("card_move").await.get("confirmation"), None);
}

#[tokio::test]
async fn a_deletion_goes_ahead_and_names_its_undo_only_while_there_is_one() {
    let office = Office::open().await;
    let bo = office.bo.unanswered();

    let deleted = bo.call("list_contact_delete", only(&office.dana)).await;

    let event = office.event("list_contact_delete").await["id"].take();
    let undo = format!("To undo this, call `audit_undo` with eventId {}.", event.as_str().unwrap());
    assert_eq!(effects(&deleted), [undo]);
    bo.call("audit_undo", json!({ "eventId": event })).await;
    assert_eq!(office.read("contact", &office.dana).await["name"], "Dana Reyes");

    for setting in ["[tools.audit_undo]\nenabled = false", "[lists.contact]\ncreate = false"] {
        let contact = create(&bo, "contact", json!({ "name": "Emil" })).await;
        let bo = office.bo.through(&office.app.replica_with(setting).await);
        asks(&bo, "list_contact_delete", only(&contact), "This cannot be undone.").await;
    }
}

#[tokio::test]
async fn undoing_a_creation_is_no_way_to_delete_unasked() {
    let office = Office::open().await;
    let undo = json!({ "eventId": office.event("list_contact_create").await["id"] });

    asks(&office.bo, "audit_undo", undo, r#"delete contact "Dana Reyes""#).await;
}

async fn page_for(who: &Client, tool: &str, arguments: Value) -> String {
    let link = who.link(tool, arguments).await;
    who.browser().await.get(&link).await.text()
}

#[tokio::test]
async fn the_page_has_titles_and_names_in_place_of_ids() {
    let office = Office::open().await;
    let Office { ada, bo, farah, hana, contract, .. } = &office;
    let card = office.card().await;
    let secret = json!({ "confidential": true, "assigneeId": bo.user_id() });
    bo.call("list_card_update", change(&card, secret)).await;
    let globex = create(bo, "contact", json!({ "name": "Globex" })).await;
    let data = json!({
        "confidential": false, "assigneeId": farah.user_id(), "counterpartyId": globex,
        "title": hana.user_id(),
    });

    let page = page_for(bo, "list_card_update", change(&card, data)).await;

    assert_has(&page, "Counterparty Northwind Globex");
    assert_has(&page, "Assignee Bo Farah");
    assert!(!page.contains("Assignee name"), "{page}");
    assert_has(page, &format!("Title Supplies {}", hana.user_id()));

    let approver = |who: &Client| {
        change(contract, json!({ "approvalTiers": [{ "approverIds": [who.user_id()] }] }))
    };
    ada.call("list_workflow_update", approver(farah)).await;
    let page = page_for(ada, "list_workflow_update", approver(hana)).await;
    assert!(page.contains("Approvers") && page.contains("Hana"), "{page}");
    assert!(!page.contains("Approver ids") && !page.contains("Approver names"), "{page}");
    assert!(!page.contains(&hana.user_id().to_string()), "{page}");
}

#[tokio::test]
async fn the_page_has_each_record_once_and_by_its_own_name() {
    let office = Office::open().await;
    let Office { ada, bo, contract, .. } = &office;
    let card = office.card().await;
    let document = office.file("Supply", &card).await;
    office.approve(&card).await;

    let page = page_for(bo, "signature_send", office.sending(&document)).await;
    assert_eq!(page.matches(r#"signer "Dana Reyes""#).count(), 1, "{page}");

    let stages =
        json!([{ "name": "Draft" }, { "name": "Approved" }, { "name": "Signed", "requires": [] }]);
    let stages = json!({ "workflowId": contract, "stages": stages });
    assert_has(page_for(ada, "workflow_set_stages", stages).await, r#"Change stage "Signed""#);
}
