//! Nobody sees a confidential card without a present reason.

use areaway_testkit::{Client, Role, Value, json};

use super::{Office, asking, assert_has, change, create, id, only};

async fn secret_card(office: &Office) -> Value {
    let card = office.card().await;
    office.bo.call("list_card_update", change(&card, json!({ "confidential": true }))).await;
    card
}

async fn sees(who: &Client, card: &Value) -> bool {
    who.call("list_card_query", only(card)).await["items"] != json!([])
}

fn reviewing(document: &Value, reviewer: &Client) -> Value {
    json!({ "documentId": document, "reviewerId": reviewer.user_id() })
}

#[tokio::test(flavor = "multi_thread")]
async fn sight_ends_with_the_request() {
    let office = Office::open().await;
    let Office { bo, farah, hana, .. } = &office;
    let card = secret_card(&office).await;
    let document = office.file("Offer", &card).await;

    let approval = office.request(&card).await;
    assert!(sees(farah, &card).await);
    let handing = json!({ "approvalId": approval, "fromUserId": farah.user_id(), "toUserId": hana.user_id() });
    office.ada.call("approval_reassign", handing).await;
    assert_eq!([sees(farah, &card).await, sees(hana, &card).await], [false, true]);

    let review = id(bo, "review_request", reviewing(&document, hana)).await;
    bo.call("approval_cancel", json!({ "approvalId": approval })).await;
    assert!(sees(hana, &card).await, "her review is still open");
    hana.call("review_cancel", json!({ "reviewId": review })).await;
    assert!(!sees(hana, &card).await);

    bo.call("review_request", reviewing(&document, hana)).await;
    bo.call("list_document_delete", only(&document)).await;
    assert!(!sees(hana, &card).await);
    office.request(&card).await;
    bo.call("list_card_update", change(&card, json!({ "value": "2" }))).await;
    assert!(!sees(farah, &card).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn whoever_decided_sees_it_until_that_is_revoked() {
    let office = Office::open().await;
    let Office { bo, farah, hana, .. } = &office;
    let card = secret_card(&office).await;
    let document = office.file("Offer", &card).await;
    let review = id(bo, "review_request", reviewing(&document, hana)).await;
    hana.call("review_complete", json!({ "reviewId": review, "outcome": "accepted" })).await;
    let approval = office.approve(&card).await;

    let readers = bo.call("card_access", json!({ "cardId": card })).await["items"].take();
    let readers = readers.as_array().unwrap().iter().skip(1);
    let readers: Value = readers.map(|it| json!([it["name"], it["reason"]])).collect();
    assert_eq!(readers, json!([["Bo", "author"], ["Hana", "decided"], ["Farah", "decided"]]));

    let revoking = |who: &Client| json!({ "cardId": card, "userId": who.user_id() });
    assert_has(hana.fail("card_revoke_access", revoking(farah)).await, "Only its author");
    assert_has(bo.fail("card_revoke_access", revoking(&office.ada)).await, "as admin");
    bo.call("card_revoke_access", revoking(farah)).await;
    assert_eq!([sees(farah, &card).await, sees(hana, &card).await], [false, true]);
    assert_eq!(office.status("approval", &approval).await, "approved");
}

#[tokio::test(flavor = "multi_thread")]
async fn sight_ends_with_the_membership_and_neither_rejoining_nor_undo_revives_it() {
    let office = Office::open().await;
    let Office { ada, farah, .. } = &office;
    let decided = secret_card(&office).await;
    office.approve(&decided).await;
    let deleted = secret_card(&office).await;
    office.approve(&deleted).await;
    ada.call("list_card_delete", only(&deleted)).await;
    let pending = secret_card(&office).await;
    let approval = office.request(&pending).await;

    ada.call("area_member_remove", json!({ "userId": farah.user_id() })).await;
    office.area.add(farah, Role::Member).await;
    ada.call("audit_undo", json!({ "eventId": office.event("list_card_delete").await["id"] }))
        .await;
    for card in [&decided, &deleted, &pending] {
        assert!(!sees(farah, card).await);
    }

    let user = farah.user_id();
    let again = json!({ "approvalId": approval, "fromUserId": user, "toUserId": user });
    ada.call("approval_reassign", again).await;
    farah.call("approval_decide", json!({ "approvalId": approval, "decision": "approve" })).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn someone_who_was_asked_shows_it_to_nobody_else() {
    let office = Office::open().await;
    let Office { bo, farah, hana, .. } = &office;
    let card = secret_card(&office).await;
    let document = office.file("Offer", &card).await;
    let approval = office.request(&card).await;
    let handing = json!({ "approvalId": approval, "toUserId": hana.user_id() });
    assert_has(farah.fail("approval_reassign", handing).await, "its assignee or an admin");
    farah.call("approval_decide", json!({ "approvalId": approval, "decision": "approve" })).await;

    for (tool, arguments) in [
        ("list_card_update", change(&card, json!({ "assigneeId": hana.user_id() }))),
        ("list_card_update", change(&card, json!({ "assigneeId": farah.user_id() }))),
        ("approval_request", asking(&card, hana)),
        ("review_request", reviewing(&document, hana)),
        ("signature_send", office.sending(&document)),
    ] {
        assert_has(farah.fail(tool, arguments).await, "its assignee or an admin");
    }
    assert!(!sees(hana, &card).await);

    bo.call("list_card_update", change(&card, json!({ "assigneeId": farah.user_id() }))).await;
    farah.call("signature_send", office.sending(&document)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_former_assignee_is_not_mailed_about_it() {
    let office = Office::open().await;
    let Office { bo, farah, hana, .. } = &office;
    let card = secret_card(&office).await;
    bo.call("list_card_update", change(&card, json!({ "assigneeId": hana.user_id() }))).await;
    let approval = id(hana, "approval_request", asking(&card, farah)).await;
    bo.call("list_card_update", change(&card, json!({ "assigneeId": null }))).await;
    let rejection = json!({ "approvalId": approval, "decision": "reject", "comment": "Too low." });
    farah.call("approval_decide", rejection).await;
    assert!(office.app.mail_to(hana.email()).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_download_link_follows_its_makers_present_rules_and_each_fetch_is_logged() {
    let office = Office::open().await;
    let viewer = office.area.join("Vic", Role::Viewer).await;
    let card = office.card().await;
    let document = office.file("Offer", &card).await;
    let link = viewer.call("document_download", json!({ "documentId": document })).await;
    let fetch = async || office.app.http().get(link["url"].as_str().unwrap()).send().await.unwrap();
    for _ in 0..2 {
        assert_eq!(fetch().await.status(), 200);
    }
    office.bo.call("list_card_update", change(&card, json!({ "confidential": true }))).await;
    assert_eq!(fetch().await.status(), 404);

    let fetches =
        json!({ "where": { "tool": "document_fetch", "actorName": "Vic" }, "count": true });
    assert_eq!(office.ada.call("list_auditEvent_query", fetches).await["count"], 2);
}

#[tokio::test]
async fn a_merge_that_reaches_a_hidden_card_takes_an_admin() {
    let office = Office::open().await;
    let card = secret_card(&office).await;
    let approval = office.approve(&card).await;
    let twin = create(&office.hana, "contact", json!({ "name": "Northwind Ltd" })).await;
    let merge = json!({ "keepId": twin, "mergeId": office.northwind });
    assert_has(office.hana.fail("contact_merge", merge.clone()).await, "only an admin");
    assert_eq!(office.status("approval", &approval).await, "approved");
    office.ada.call("contact_merge", merge).await;
    assert_eq!(office.status("approval", &approval).await, "superseded");
}

#[tokio::test(flavor = "multi_thread")]
async fn renaming_its_counterparty_does_not_tell_how_far_the_deal_has_got() {
    let office = Office::open().await;
    let card = secret_card(&office).await;
    let document = office.file("Offer", &card).await;
    let renaming = change(&office.northwind, json!({ "name": "Southwind" }));
    let refusal = async || office.hana.fail("list_contact_update", renaming.clone()).await;
    let at_first = refusal().await;
    office.approve(&card).await;
    assert_eq!(refusal().await, at_first);
    office.send(&document).await;
    assert_eq!(refusal().await, at_first);
    office.sign().await;
    assert_eq!(refusal().await, at_first);
}
