use areaway_cards::{Card, involve};
use areaway_lists::prelude::*;
use areaway_testkit::{Client, Value, json};

use crate::{Office, by_id, change, comment, each, to, undoing};

#[input]
struct Ask {
    card_id: Id<Card>,
    user_id: UserId,
}

/// Asks someone to act on a card.
#[tool(title = "Ask", role = Member,
       read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn test_ask(area: &mut Area<Write>, input: Ask) -> Result<Record<Card>> {
    let card = area.get(input.card_id).await?;
    involve(area, card.id, input.user_id).await.map(|()| card)
}

async fn sees(reader: &Client, card: &Value) -> bool {
    reader.call("list_card_query", by_id(card)).await["items"] != json!([])
}

/// What every read that could touch a card answers.
async fn every_read(reader: &Client) -> Vec<Value> {
    let secret = json!({ "title": { "contains": "takeover" } });
    let cards = json!({ "cards": { "fields": { "title": true }, "count": true } });
    let mut reads = vec![
        ("list_card_query", json!({ "count": true, "orderBy": { "value": "desc" }, "take": 1 })),
        ("list_card_query", json!({ "count": true, "where": { "confidential": true } })),
        ("list_card_query", json!({ "count": true, "where": { "NOT": { "title": "Lease" } } })),
        ("list_comment_query", json!({ "count": true })),
        ("list_comment_query", json!({ "where": { "card": { "some": secret } } })),
        ("contact_search", json!({ "text": "takeover" })),
        ("area_inbox", json!({})),
        ("list_auditEvent_query", json!({ "count": true })),
    ];
    for tool in ["list_contact_query", "list_workflow_query", "list_stage_query"] {
        reads.push((tool, json!({ "fields": cards })));
        reads.push((tool, json!({ "where": { "cards": { "some": secret } } })));
        reads.push((tool, json!({ "where": { "cards": { "none": secret } } })));
        reads.push((tool, json!({ "where": { "cards": { "every": { "confidential": false } } } })));
        reads.push((
            tool,
            json!({ "where": { "cards": { "some": { "comments": { "some": {} } } } } }),
        ));
    }
    let with_siblings = json!({ "counterparty": { "some": { "cards": { "some": secret } } } });
    for by in ["stage", "workflow", "assignee", "counterparty"] {
        reads.push(("card_summary", json!({ "groupBy": by })));
        reads.push(("card_summary", json!({ "groupBy": by, "where": with_siblings })));
    }
    let mut answers = Vec::new();
    for (tool, arguments) in reads {
        answers.push(json!([tool, arguments, reader.call(tool, arguments.clone()).await]));
    }
    answers
}

#[tokio::test]
async fn every_read_answers_as_if_it_did_not_exist() {
    let office = Office::open().await;
    let kestrel = office.contact("Kestrel").await;
    office.card(json!({ "counterpartyId": kestrel, "value": "5" })).await;
    let readers = [&office.cy, &office.di, &office.ada];
    let mut before = Vec::new();
    for reader in readers {
        before.push(every_read(reader).await);
    }

    let card = json!({ "title": "Takeover", "confidential": true, "counterpartyId": kestrel,
                       "value": "900", "assigneeId": office.ada.user_id() });
    let card = office.card(card).await;
    comment(&office.bo, &card, "Offer 900").await;
    office.bo.call("card_move", to(&card, "In review")).await;

    assert_eq!(every_read(&office.cy).await, before[0]);
    assert_eq!(every_read(&office.di).await, before[1]);
    // Each road is a real one: for an admin it leads to the card.
    for (now, before) in every_read(&office.ada).await.iter().zip(&before[2]) {
        assert!(now != before || now[0] == "contact_search", "{now}");
    }
}

#[tokio::test]
async fn every_write_and_dry_run_is_refused_as_for_a_card_that_never_was() {
    let office = Office::open().await;
    let card = office.card(json!({ "confidential": true })).await;
    let remark = comment(&office.bo, &card, "Offer 900").await;
    let event = undoing(&office.bo, "list_card_create").await["eventId"].take();
    let nothing = json!({ "id": office.area.id() });
    let writes = |card: &Value, remark: &Value, event: &Value| {
        [
            ("list_card_update", change(card, json!({ "confidential": false }))),
            ("list_card_update", change(card, json!({ "assigneeId": office.di.user_id() }))),
            ("list_card_update", change(card, json!({ "currency": "$" }))),
            ("list_card_delete", by_id(card)),
            ("card_move", to(card, "In review")),
            ("card_move", to(card, "Signed")),
            ("list_comment_create", json!({ "data": { "cardId": card["id"], "text": "Hi" } })),
            ("list_comment_update", change(remark, json!({ "text": "Hi" }))),
            ("list_comment_delete", by_id(remark)),
            ("audit_undo", json!({ "eventId": event })),
        ]
    };
    let pairs = writes(&card, &remark, &event).into_iter();
    for ((tool, mut hidden), (_, missing)) in pairs.zip(writes(&nothing, &nothing, &nothing["id"]))
    {
        let expected = office.di.fail(tool, missing).await;
        assert_eq!(office.di.fail(tool, hidden.clone()).await, expected);
        hidden["dryRun"] = true.into();
        assert_eq!(office.di.fail(tool, hidden).await, expected);
    }
}

#[tokio::test]
async fn a_merge_that_would_repoint_it_is_refused_without_showing_it() {
    let office = Office::open().await;
    let keep = office.contact("Kestrel").await;
    let twin = office.contact("Kestrel Ltd").await;
    office.card(json!({ "title": "Takeover", "confidential": true, "counterpartyId": twin })).await;

    for dry_run in [true, false] {
        let merge = json!({ "keepId": keep, "mergeId": twin, "dryRun": dry_run });
        let refusal = office.di.fail("contact_merge", merge).await;
        assert!(refusal.contains("only an admin"), "{refusal}");
        assert!(!refusal.contains("Takeover") && !refusal.contains("card"), "{refusal}");
    }
    let cards = office.bo.call("list_card_query", json!({})).await;
    assert_eq!(each(&cards, "counterpartyId"), json!([twin]));
}

#[tokio::test]
async fn once_it_is_confidential_earlier_work_on_it_shows_nothing_either() {
    let office = Office::open().await;
    let (di, card) = (&office.di, office.card(json!({ "title": "Takeover" })).await);
    let mut edit = change(&card, json!({ "description": "Takeover terms" }));
    edit["idempotencyKey"] = "edit".into();
    di.call("list_card_update", edit.clone()).await;
    comment(di, &card, "Takeover at 900").await;
    let hidden = di.call("list_card_update", change(&card, json!({ "confidential": true }))).await;
    assert_eq!(hidden["item"], json!({ "id": card["id"] }));

    for (tool, arguments) in [
        ("list_card_update", edit),
        ("list_comment_query", json!({})),
        ("list_auditEvent_query", json!({})),
    ] {
        let told = di.call(tool, arguments).await.to_string();
        assert!(!told.contains("Takeover"), "{told}");
    }
    let undo = di.fail("audit_undo", undoing(di, "list_card_update").await).await;
    assert!(undo.contains("Access denied"), "{undo}");

    office.bo.call("list_card_update", change(&card, json!({ "value": "900" }))).await;
    assert!(
        office.ada.call("list_auditEvent_query", json!({})).await.to_string().contains("Takeover")
    );
}

#[tokio::test]
async fn author_assignee_admins_and_those_asked_to_act_see_it() {
    let office = Office::open().await;
    let Office { ada, bo, cy, di, .. } = &office;
    let card = office.card(json!({ "confidential": true, "assigneeId": cy.user_id() })).await;
    let who = async || {
        [
            sees(ada, &card).await,
            sees(bo, &card).await,
            sees(cy, &card).await,
            sees(di, &card).await,
        ]
    };
    assert_eq!(who().await, [true, true, true, false]);

    bo.call("list_card_update", change(&card, json!({ "assigneeId": null }))).await;
    for _ in 0..2 {
        bo.call("test_ask", json!({ "cardId": card["id"], "userId": di.user_id() })).await;
    }
    assert_eq!(who().await, [true, true, false, true]);
    assert!(!sees(di, &office.card(json!({ "confidential": true })).await).await);

    bo.call("list_card_delete", by_id(&card)).await;
    bo.call("audit_undo", undoing(bo, "list_card_delete").await).await;
    assert_eq!(who().await, [true, true, false, true]);
}

#[tokio::test]
async fn only_its_author_or_an_admin_clears_it_by_update_or_by_undo() {
    let office = Office::open().await;
    let Office { ada, bo, cy, di, .. } = &office;
    let card = office.card(json!({ "assigneeId": di.user_id() })).await;
    let set = |on: bool| change(&card, json!({ "confidential": on }));
    for allowed in [bo, ada] {
        di.call("list_card_update", set(true)).await;
        let refusal = di.fail("list_card_update", set(false)).await;
        assert!(refusal.contains("Only its author or an admin"), "{refusal}");
        assert_eq!(di.fail("audit_undo", undoing(di, "list_card_update").await).await, refusal);
        allowed.call("list_card_update", set(false)).await;
        assert!(sees(cy, &card).await);
    }
}
