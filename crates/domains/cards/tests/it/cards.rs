use areaway_testkit::{Value, json};

use crate::{Office, by_id, change, comment, each, to, undoing};

#[tokio::test]
async fn a_card_starts_in_the_first_stage_and_names_what_it_points_to() {
    let office = Office::open().await;
    let (northwind, di) = (office.contact("Northwind").await, office.di.user_id());
    let card = office.card(json!({ "counterpartyId": northwind, "assigneeId": di })).await;
    let names = ["workflowName", "stageName", "counterpartyName", "assigneeName", "authorName"];
    assert_eq!(names.map(|name| &card[name]), ["Contract", "Draft", "Northwind", "Di", "Bo"]);
    assert_eq!([&card["closed"], &card["confidential"]], [false, false]);
    assert_eq!(card["stageEnteredAt"], card["createdAt"]);
}

#[tokio::test]
async fn data_cannot_set_the_stage_or_change_the_workflow() {
    let office = Office::open().await;
    let (card, signed) =
        (office.card(json!({})).await, json!({ "stageId": office.stage("Signed") }));
    for (tool, arguments) in [
        ("list_card_create", office.new_card(signed.clone())),
        ("list_card_update", change(&card, signed)),
        ("list_card_update", change(&card, json!({ "workflowId": office.workflow["id"] }))),
    ] {
        assert!(office.ada.fail(tool, arguments).await.contains("unknown key"));
    }
}

#[tokio::test]
async fn a_currency_is_stored_as_its_code_and_may_be_left_out() {
    let office = Office::open().await;
    for (written, stored) in
        [(" eur ", json!("EUR")), ("£", json!("GBP")), ("Usd", json!("USD")), ("", Value::Null)]
    {
        let card = office.card(json!({ "value": 1200.5, "currency": written })).await;
        assert_eq!((&card["value"], &card["currency"]), (&json!("1200.50"), &stored));
    }
}

#[tokio::test]
async fn terms_that_make_no_sense_are_refused_by_name() {
    let office = Office::open().await;
    let card = office.card(json!({ "effectiveDate": "2026-03-01" })).await;
    for (data, why) in [
        (json!({ "currency": "$" }), "several currencies have this sign"),
        (json!({ "value": "-5" }), "cannot be negative"),
        (json!({ "endDate": "2026-02-28" }), "is before `effectiveDate` (2026-03-01)"),
        (json!({ "answers": { "why": "x".repeat(30_000) } }), "30000 bytes"),
        (json!({ "assigneeId": office.app.user("Ed").await.user_id() }), "a member of this area"),
    ] {
        let refusal = office.bo.fail("list_card_update", change(&card, data)).await;
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[tokio::test]
async fn authors_change_their_own_comments_and_admins_may_delete_any() {
    let office = Office::open().await;
    let remark = comment(&office.di, &office.card(json!({})).await, "Too long").await;
    let edit = change(&remark, json!({ "text": "Too short" }));
    for other in [&office.bo, &office.ada] {
        assert!(other.fail("list_comment_update", edit.clone()).await.contains("Access denied"));
    }
    assert!(office.bo.fail("list_comment_delete", by_id(&remark)).await.contains("Access denied"));
    assert_eq!(office.di.call("list_comment_update", edit).await["item"]["text"], "Too short");
    office.ada.call("list_comment_delete", by_id(&remark)).await;
}

#[tokio::test]
async fn a_deleted_card_comes_back_in_its_stage_with_its_comments() {
    let office = Office::open().await;
    let (bo, card) = (&office.bo, office.card(json!({})).await);
    let moved = bo.call("card_move", to(&card, "In review")).await;
    comment(&office.di, &card, "Keep this").await;
    bo.call("list_card_delete", by_id(&card)).await;
    assert_eq!(each(&bo.call("list_comment_query", json!({})).await, "text"), json!([]));

    bo.call("audit_undo", undoing(bo, "list_card_delete").await).await;
    let back = bo.call("list_card_query", json!({})).await;
    for field in ["id", "stageName", "stageEnteredAt"] {
        assert_eq!(back["items"][0][field], moved["item"][field]);
    }
    assert_eq!(each(&bo.call("list_comment_query", json!({})).await, "authorName"), json!(["Di"]));
}

#[tokio::test]
async fn what_a_card_points_to_cannot_be_deleted() {
    let office = Office::open().await;
    let northwind = office.contact("Northwind").await;
    office.card(json!({ "counterpartyId": northwind })).await;
    for (list, id) in [("contact", &northwind), ("workflow", &office.workflow["id"])] {
        let tool = format!("list_{list}_delete");
        let refusal = office.ada.fail(&tool, json!({ "where": { "id": id } })).await;
        assert!(refusal.contains("while card records"), "{refusal}");
    }
}

#[tokio::test]
async fn the_inbox_holds_my_open_cards_longest_waiting_first() {
    let office = Office::open().await;
    let mut cards = Vec::new();
    for title in ["Moved", "Dropped", "Waiting"] {
        cards.push(office.card(json!({ "title": title, "assigneeId": office.di.user_id() })).await);
    }
    office.card(json!({ "title": "To read", "assigneeId": office.cy.user_id() })).await;
    office.bo.call("card_move", to(&cards[0], "In review")).await;
    office.bo.call("card_move", to(&cards[1], "Dropped")).await;

    let inbox = office.di.call("area_inbox", json!({})).await;
    assert_eq!(each(&inbox, "title"), json!(["Waiting", "Moved"]));
    assert_eq!(office.di.call("area_inbox", json!({ "take": 1 })).await["hasMore"], true);
    let viewers = office.cy.call("area_inbox", json!({})).await;
    assert_eq!(each(&viewers, "nextTool"), json!(["list_card_query"]));
}
