use areaway_testkit::{Value, json};

use crate::{Office, by_id, change, each, undoing};

fn fields() -> Value {
    json!([
        { "key": "region", "type": "choice", "choices": ["APAC", "EMEA"] },
        { "key": "seats", "type": "number" },
        { "key": "goLive", "type": "date" },
        { "key": "urgent", "type": "checkbox" },
        { "key": "site \"A\".name", "type": "text" },
    ])
}

fn declaring(office: &Office, fields: Value) -> Value {
    change(&office.workflow, json!({ "customFields": fields }))
}

/// The cards A and B have every field, C has one, and D has none.
async fn filled() -> (Office, Value) {
    let office = Office::open().await;
    office.ada.call("list_workflow_update", declaring(&office, fields())).await;
    let a = json!({
        "Region": "emea", "seats": "1 200", "go_live": "4 March 2027", "urgent": "yes",
        "site \"A\".name": " Århus ",
    });
    let b = json!({
        "region": "APAC", "seats": 9.5, "goLive": "2026-12-01", "urgent": false,
        "site \"A\".name": "århus",
    });
    let a = office.card(json!({ "title": "A", "value": "1", "custom": a })).await;
    office.card(json!({ "title": "B", "value": "2", "custom": b })).await;
    office.card(json!({ "title": "C", "custom": { "region": "EMEA", "seats": "" } })).await;
    office.card(json!({ "title": "D" })).await;
    (office, a)
}

async fn titles(office: &Office, query: Value) -> String {
    let found = each(&office.cy.call("list_card_query", query).await, "title");
    found.as_array().unwrap().iter().filter_map(Value::as_str).collect()
}

#[tokio::test]
async fn custom_fields_filter_and_sort_by_their_types() {
    let (office, _) = filled().await;
    let filters = json!([
        [{ "custom.region": "emea" }, "AC"],
        [{ "custom": { "region": "EMEA", "urgent": "yes" } }, "A"],
        [{ "custom.region": { "not": "EMEA" } }, "BD"],
        [{ "custom.region": { "in": ["APAC", null] } }, "BD"],
        [{ "custom.seats": { "gt": 10 } }, "A"],
        [{ "custom.seats": "9.50" }, "B"],
        [{ "custom.seats": null }, "CD"],
        [{ "custom.goLive": { "lt": "2027-01-01" } }, "B"],
        [{ "custom.urgent": false }, "B"],
        [{ "custom.site \"A\".name": { "startsWith": "ÅR", "contains": "HU" } }, "AB"],
        [{ "NOT": { "custom.seats": { "lte": 1200 } } }, "CD"],
        [{ "custom": { "not": null } }, "ABC"],
        [{ "workflow": { "some": { "cards": { "some": { "custom.seats": 1200 } } } } }, "ABCD"],
    ]);
    for case in filters.as_array().unwrap() {
        assert_eq!(case[1], titles(&office, json!({ "where": case[0] })).await, "{case}");
    }
    let orders = json!([
        [{ "custom.seats": "asc" }, "BACD"],
        [{ "custom": { "goLive": "desc" } }, "ABCD"],
        [{ "custom.region": "desc", "title": "desc" }, "CABD"],
    ]);
    for case in orders.as_array().unwrap() {
        assert_eq!(case[1], titles(&office, json!({ "orderBy": case[0] })).await, "{case}");
    }
    let second = json!({ "orderBy": { "custom.seats": "asc" }, "skip": 1, "take": 1 });
    assert_eq!(titles(&office, second).await, "A");

    let picked = json!({ "fields": { "custom.seats": true }, "take": 2 });
    let picked = office.cy.call("list_card_query", picked).await;
    assert_eq!(each(&picked, "custom"), json!([{ "seats": "1200" }, { "seats": "9.50" }]));
}

#[tokio::test]
async fn a_summary_groups_by_a_custom_field_and_leaves_out_hidden_cards() {
    let (office, _) = filled().await;
    office.card(json!({ "confidential": true, "custom": { "region": "APAC", "seats": 7 } })).await;
    for (key, names, counts) in [
        ("region", json!(["EMEA", "APAC", null]), json!([2, 1, 1])),
        ("seats", json!([null, "9.50", "1200"]), json!([2, 1, 1])),
        ("urgent", json!([null, "false", "true"]), json!([2, 1, 1])),
    ] {
        let by = json!({ "groupBy": format!("custom.{key}") });
        let summary = office.cy.call("card_summary", by).await;
        assert_eq!((each(&summary, "name"), each(&summary, "count")), (names, counts));
    }
    let known = json!({ "custom.urgent": { "not": null } });
    let by_site = json!({ "groupBy": "custom.site \"A\".name", "where": known });
    assert_eq!(
        office.cy.call("card_summary", by_site).await["items"],
        json!([{ "name": "Århus", "count": 2, "values": [{ "total": "3" }] }])
    );
    let emea = json!({ "groupBy": "stage", "where": { "custom.region": "EMEA" } });
    assert_eq!(office.cy.call("card_summary", emea).await["count"], 2);
}

#[tokio::test]
async fn an_unknown_key_or_a_wrong_type_is_refused_with_what_there_is() {
    let (office, a) = filled().await;
    let unknown = "custom.regoin: unknown key; the nearest is `region`. Valid keys: goLive, region";
    let write = |custom: Value| change(&a, json!({ "custom": custom }));
    let cases = json!([
        ["list_card_query", { "where": { "custom.regoin": "EMEA" } }, unknown],
        ["list_card_query", { "orderBy": { "custom.regoin": "asc" } }, unknown],
        ["list_card_query", { "fields": { "custom": { "regoin": true } } }, unknown],
        ["card_summary", { "groupBy": "custom.regoin" }, unknown],
        ["card_summary", { "groupBy": "region" }, "custom.KEY"],
        ["list_card_query", { "where": { "answers.region": "EMEA" } }, "write `custom.region`"],
        ["list_card_query", { "orderBy": { "answers.region": "asc" } }, "write `custom.region`"],
        ["card_summary", { "groupBy": "answers.region" }, "write `custom.region`"],
        ["list_card_query", { "where": { "custom.region": "Mars" } }, "one of: APAC, EMEA"],
        ["list_card_query", { "where": { "custom.seats": { "contains": "1" } } }, "gt, gte"],
        ["list_card_update", write(json!({ "regoin": null })), unknown],
        ["list_card_update", write(json!({ "seats": "1,200" })), "thousands or decimals"],
        ["list_card_update", write(json!({ "urgent": "maybe" })), "data.custom.urgent: must be yes"],
        ["list_card_update", write(json!({ "seats": "" })), "send null to clear it"],
    ]);
    for case in cases.as_array().unwrap() {
        let refusal = office.bo.fail(case[0].as_str().unwrap(), case[1].clone()).await;
        assert!(refusal.contains(case[2].as_str().unwrap()), "{case}: {refusal}");
    }
}

#[tokio::test]
async fn an_update_keeps_the_other_values_and_undo_brings_back_what_filters_find() {
    let (office, a) = filled().await;
    let update = change(&a, json!({ "custom": { "REGION": null, "seats": 5 } }));
    assert_eq!(
        office.bo.call("list_card_update", update).await["item"]["custom"],
        json!({ "seats": "5", "goLive": "2027-03-04", "urgent": true, "site \"A\".name": "Århus" })
    );
    let emea = json!({ "where": { "custom.region": "EMEA" } });
    assert_eq!(titles(&office, emea.clone()).await, "C");
    office.bo.call("audit_undo", undoing(&office.bo, "list_card_update").await).await;
    assert_eq!(titles(&office, emea).await, "AC");
}

#[tokio::test]
async fn no_change_to_a_field_loses_or_hides_a_value() {
    let (office, a) = filled().await;
    let ada = &office.ada;
    let only = |field: Value| declaring(&office, json!([field]));
    for unfit in [
        json!({ "key": "region", "type": "choice", "choices": ["APAC"] }),
        json!({ "key": "region", "type": "number" }),
    ] {
        let refusal = ada.fail("list_workflow_update", only(unfit)).await;
        assert!(refusal.contains("`custom.region`") && refusal.contains(r#""A""#), "{refusal}");
    }

    ada.call("list_workflow_update", only(json!({ "key": "region", "type": "text" }))).await;
    let ending = json!({ "where": { "custom.region": { "endsWith": "ea" } } });
    assert_eq!(titles(&office, ending).await, "AC");
    ada.call("list_card_update", change(&a, json!({ "custom": { "region": "Nordics" } }))).await;
    assert_eq!(ada.call("list_card_query", by_id(&a)).await["items"][0]["custom"]["seats"], "1200");

    ada.call("list_workflow_update", only(json!({ "key": "seats", "type": "number" }))).await;
    assert_eq!(titles(&office, json!({ "where": { "custom.seats": { "gt": 10 } } })).await, "A");
}

#[tokio::test]
async fn each_card_is_tested_by_the_type_that_its_own_workflow_gives_a_key() {
    let (office, _) = filled().await;
    let events = json!({
        "name": "Event", "stages": [{ "name": "New" }],
        "customFields": [{ "key": "seats", "type": "text" }],
    });
    let events = office.ada.call("workflow_create", events).await["item"]["id"].take();
    for (title, seats) in [("E", "front row"), ("F", "1200")] {
        let data = json!({ "title": title, "workflowId": events, "custom": { "seats": seats } });
        office.bo.call("list_card_create", json!({ "data": data })).await;
    }
    for (test, found) in [
        (json!(1200), "AF"),
        (json!({ "contains": "ROW" }), "E"),
        (json!({ "not": 1200 }), "BCDE"),
        (json!(null), "CD"),
    ] {
        assert_eq!(titles(&office, json!({ "where": { "custom.seats": test } })).await, found);
    }
    assert_eq!(titles(&office, json!({ "orderBy": { "custom.seats": "asc" } })).await, "BAFECD");
}
