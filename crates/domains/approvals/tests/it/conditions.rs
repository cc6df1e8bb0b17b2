use super::*;

fn above_100k() -> Value {
    json!({ "value": { "gt": 100000 }, "currency": "EUR" })
}

impl Office {
    /// Di always approves, and Ed on a condition.
    fn with_condition(&self, when: &Value) -> Value {
        let mut both = tiers(&[&[&self.di], &[&self.ed]]);
        both[1]["when"] = when.clone();
        change(&self.workflow, json!({ "approvalTiers": both }))
    }

    async fn card_with(&self, data: Value) -> Value {
        let card = self.card().await;
        self.bo.call("list_card_update", change(&card, data)).await;
        card
    }

    async fn ask_for(&self, card: &Value) -> Value {
        self.bo.call("approval_request", json!({ "cardId": card })).await["item"].take()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn however_a_threshold_is_written_an_unknown_amount_gets_the_tier() {
    let office = Office::open().await;
    let mut cards = Vec::new();
    for (data, steps) in [
        (json!({ "value": "100000", "currency": "EUR" }), 1),
        (json!({ "value": "100001", "currency": "EUR" }), 2),
        (json!({ "value": "5", "currency": "USD" }), 2),
        (json!({ "value": "5" }), 2),
        (json!({ "value": null, "currency": "EUR" }), 2),
    ] {
        cards.push((office.card_with(data).await, steps));
    }
    for when in [
        above_100k(),
        json!({ "AND": [{ "value": { "gt": "100k" } }, { "currency": { "in": ["€"] } }] }),
        json!({ "NOT": { "value": { "lte": 100000 } }, "currency": "eur" }),
        json!({ "NOT": [{ "value": { "lte": 100000 } }, { "currency": { "not": "EUR" } }] }),
        json!({ "value": { "gt": 100000, "lt": 500000 }, "currency": "EUR" }),
        json!({ "OR": [above_100k(), { "currency": "USD", "jurisdiction": "Texas" }] }),
        json!({ "OR": json!([above_100k(), { "value": { "gt": 1 }, "currency": "GBP" }]).to_string() }),
    ] {
        office.ada.call("list_workflow_update", office.with_condition(&when)).await;
        for (card, steps) in &cards {
            let approval = office.ask_for(card).await;
            assert_eq!(approval["steps"].as_array().unwrap().len(), *steps, "{when}: {approval}");
            office.bo.call("approval_cancel", json!({ "approvalId": approval["id"] })).await;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_empty_field_gets_the_tier_unless_the_condition_tests_for_null() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    let fields = json!({ "customFields": [{ "key": "seats", "type": "number" }] });
    ada.call("list_workflow_update", change(&office.workflow, fields)).await;
    let party = json!({ "data": { "name": "Northwind" } });
    let party = bo.call("list_contact_create", party).await["item"]["id"].take();
    let empty = office.card().await;
    let filled =
        json!({ "custom": { "seats": 5 }, "jurisdiction": "Germany", "counterpartyId": party });
    let filled = office.card_with(filled).await;

    let abroad = json!({ "email": { "endsWith": ".us" } });
    for (when, steps_if_empty, steps_if_filled) in [
        (json!({ "custom.seats": { "gt": 50 } }), 2, 1),
        (json!({ "custom": { "Seats": { "gt": 50 } } }), 2, 1),
        (json!({ "NOT": { "jurisdiction": { "not": "Texas" } } }), 2, 1),
        (json!({ "counterpartyName": "Contoso" }), 2, 1),
        (json!({ "counterparty": { "some": abroad } }), 2, 2),
        (json!({ "NOT": { "counterparty": { "none": abroad } } }), 2, 2),
        (json!({ "custom.seats": { "gt": 1, "not": null } }), 1, 2),
        (json!({ "custom.seats": { "gt": 50 }, "title": "Merger" }), 1, 1),
        (json!({ "relationship": "amendment" }), 1, 1),
    ] {
        ada.call("list_workflow_update", office.with_condition(&when)).await;
        for (card, steps) in [(&empty, steps_if_empty), (&filled, steps_if_filled)] {
            let approval = office.ask_for(card).await;
            assert_eq!(approval["steps"].as_array().unwrap().len(), steps, "{when}: {approval}");
            bo.call("approval_cancel", json!({ "approvalId": approval["id"] })).await;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn other_words_for_the_same_thing_do_not_skip_a_tier() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    for (field, test, written, steps) in [
        ("term", json!("3 years"), "36 months", 2),
        ("term", json!("3 years"), "37 months", 1),
        ("term", json!("3 years"), "3 Jahre", 2),
        ("term", json!("perpetual"), "1 year", 1),
        ("term", json!({ "in": "[\"3 years\"]" }), "three (3) years", 2),
        ("renewalTerm", json!({ "notIn": ["1 year", "365 days"] }), "12 months", 1),
        ("noticePeriod", json!("3 months"), "90 days", 2),
        ("noticePeriod", json!({ "not": "3 months" }), "90 days", 2),
        ("noticePeriod", json!("3 months"), "60 days", 1),
        ("jurisdiction", json!("New York"), "State of New York", 2),
        ("jurisdiction", json!("New York"), "New Jersey", 1),
        ("jurisdiction", json!({ "not": "New York" }), "new  york", 1),
        ("jurisdiction", json!({ "contains": "Zurich" }), "Zürich", 2),
    ] {
        let when = json!({ field: test });
        ada.call("list_workflow_update", office.with_condition(&when)).await;
        let card = office.card_with(json!({ field: written })).await;
        let approval = office.ask_for(&card).await;
        assert_eq!(approval["steps"].as_array().unwrap().len(), steps, "{when}: {written}");
        bo.call("approval_cancel", json!({ "approvalId": approval["id"] })).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_condition_is_checked_when_saved_and_changing_it_asks() {
    let office = Office::open().await;
    let ada = &office.ada;
    for (when, why) in [
        (json!({ "value": { "gt": 100000 } }), "names no currency"),
        (json!({ "value": { "gt": 1 }, "currency": "EUO" }), "ISO 4217"),
        (json!({ "valeu": 1 }), "approvalTiers[1].when.valeu"),
        (json!({ "stageName": "Draft" }), "cannot depend on `stageName`"),
        (json!({ "counterparty": { "some": { "cards": { "some": {} } } } }), "on `cards`"),
        (json!({ "OR": [] }), "empty"),
        (json!({ "term": { "gt": "3 years" } }), "`term` is text"),
        (json!({ "term": { "contains": "year" } }), "List whole periods"),
    ] {
        let refusal = ada.fail("list_workflow_update", office.with_condition(&when)).await;
        assert!(refusal.contains(why), "{refusal}");
    }

    ada.unanswered().call("list_workflow_update", office.with_condition(&above_100k())).await;
    let higher = json!({ "value": { "gt": 900000 }, "currency": "EUR" });
    let question = ada.ask("list_workflow_update", office.with_condition(&higher)).await;
    assert!(question.message.contains("only if value is above 900000"), "{}", question.message);
    ada.unanswered().call("list_workflow_update", office.with_condition(&json!({}))).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn coming_to_need_a_skipped_tier_supersedes_the_approval() {
    let office = Office::open().await;
    let Office { ada, bo, di, .. } = &office;
    let party = json!({ "data": { "name": "Northwind" } });
    let party = bo.call("list_contact_create", party).await["item"]["id"].take();
    let watched = json!({ "some": { "internalNotes": { "contains": "watch" } } });
    let when =
        json!({ "OR": [{ "title": { "contains": "merger" } }, { "counterparty": watched }] });
    ada.call("list_workflow_update", office.with_condition(&when)).await;

    let card = office.card_with(json!({ "counterpartyId": party })).await;
    let first = office.ask_for(&card).await;
    assert_eq!(first["skippedTiers"][0]["approverNames"], json!(["Ed"]));
    assert_eq!(
        first["skippedTiers"][0]["reason"],
        "Needed only if title contains \"merger\", or it has a counterparty where (internalNotes \
         contains \"watch\")."
    );
    di.call("approval_decide", yes(&first["id"])).await;
    bo.call("list_card_update", change(&card, json!({ "title": "Let" }))).await;
    assert_eq!(office.read(&first["id"]).await["status"], "approved");
    bo.call("list_card_update", change(&card, json!({ "title": "Merger" }))).await;
    assert!(bo.fail("card_move", onward(&card)).await.contains("now needs the approval of Ed"));
    let without_ed = json!({ "cardId": card, "tiers": tiers(&[&[di]]) });
    assert!(bo.fail("approval_request", without_ed).await.contains("its tier 2: Ed"));

    let card = office.card_with(json!({ "counterpartyId": party })).await;
    let second = office.ask_for(&card).await;
    ada.call("list_contact_update", change(&party, json!({ "internalNotes": "Watch" }))).await;
    assert_eq!(office.read(&second["id"]).await["status"], "superseded");
    // Bo cannot read the notes, which count all the same.
    assert_eq!(statuses(&office.ask_for(&card).await), ["pending", "pending", "waiting"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_approver_may_ask_but_someone_else_must_always_approve() {
    let office = Office::open().await;
    let Office { ada, bo, di, ed, .. } = &office;
    ada.call("list_workflow_update", office.with_condition(&above_100k())).await;
    let card = office.card_with(json!({ "currency": "EUR" })).await;
    let alone = di.fail("approval_request", json!({ "cardId": card })).await;
    assert!(alone.contains("someone else must also approve"), "{alone}");

    let request = json!({ "cardId": card, "tiers": tiers(&[&[di, bo]]) });
    let mut requested = di.call("approval_request", request).await;
    assert!(requested["effects"].to_string().contains("does not count as your approval"));
    let approval = requested["item"]["id"].take();
    assert_eq!(di.call("approval_decide", yes(&approval)).await["item"]["status"], "pending");
    let to_di = json!({ "approvalId": approval, "toUserId": di.user_id() });
    assert!(bo.fail("approval_reassign", to_di).await.contains("own request"));
    bo.call("approval_set_stand_in", standing_in(di)).await;
    assert!(di.fail("approval_decide", yes(&approval)).await.contains("approved this already"));
    assert_eq!(bo.call("approval_decide", yes(&approval)).await["item"]["status"], "approved");

    let only_ed = json!([{ "approverIds": [ed.user_id()], "when": above_100k() }]);
    let only_ed = change(&office.workflow, json!({ "approvalTiers": only_ed }));
    ada.call("list_workflow_update", only_ed).await;
    let small = json!({ "cardId": office.card_with(json!({ "currency": "EUR" })).await });
    assert!(bo.fail("approval_request", small).await.contains("no approvalTiers that apply"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_condition_on_a_custom_field_holds_the_field_and_the_card_to_it() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    let risk = |choices: &[&str]| json!([{ "key": "risk", "type": "choice", "choices": choices }]);
    let mut risky = office.with_condition(&json!({ "custom.risk": "High" }));
    assert!(ada.fail("list_workflow_update", risky.clone()).await.contains("`customFields`"));
    risky["data"]["customFields"] = risk(&["Low", "High"]);
    ada.call("list_workflow_update", risky).await;
    let renamed = change(&office.workflow, json!({ "customFields": risk(&["Low", "Severe"]) }));
    assert!(ada.fail("list_workflow_update", renamed).await.contains("could not hold"));

    let card = office.card_with(json!({ "custom": { "risk": "Low" } })).await;
    let approval = office.ask_for(&card).await;
    assert_eq!(statuses(&approval), ["pending", "pending"]);
    bo.call("list_card_update", change(&card, json!({ "custom": { "risk": "High" } }))).await;
    assert_eq!(office.read(&approval["id"]).await["status"], "superseded");
}
