use areaway_store::{Reach, sql};
use areaway_testkit::json;

use crate::fixture::{World, change, create, get, item};

#[tokio::test]
async fn every_kind_of_field_comes_back_as_it_went_in() {
    let World { ada, bo, .. } = World::new().await;
    let data = json!({
        "label": "Ünï 𝒳",
        "note": "'; DROP TABLE items; -- \"$1\" \\ \n",
        "rank": -7,
        "price": "1200.50",
        "due": "2026-03-04",
        "seenAt": "2026-03-04T09:30:00.123456Z",
        "colour": "darkBlue",
        "extra": { "tags": ["x"] },
        "helperId": bo.user_id(),
        "salary": 9_007_199_254_740_993_i64,
    });

    let row = get(&ada, "item", &create(&ada, "item", data.clone()).await).await;

    for (key, value) in data.as_object().unwrap() {
        assert_eq!(row[key], *value, "{key}");
    }
    assert_eq!(
        json!([row["ownerName"], row["helperName"], row["private"]]),
        json!(["Acme Admin", "Bo", false])
    );
    assert!(row.as_object().unwrap().values().all(|value| !value.is_null()), "{row}");
}

#[tokio::test]
async fn a_virtual_field_is_computed_from_what_the_caller_may_read() {
    let World { ada, bo, .. } = World::new().await;
    let id = create(&ada, "item", json!({ "label": "a", "salary": 5 })).await;

    assert_eq!(get(&ada, "item", &id).await["summary"], "a/5");
    assert_eq!(get(&bo, "item", &id).await["summary"], "a/0");
}

#[tokio::test]
async fn null_clears_a_field_and_an_update_that_changes_nothing_writes_nothing() {
    let World { bo, .. } = World::new().await;
    let team = create(&bo, "team", json!({ "name": "Ops" })).await;
    let id =
        create(&bo, "item", json!({ "label": "a", "rank": 1, "note": "n", "teamId": team })).await;

    let cleared =
        bo.call("list_item_update", change(&id, json!({ "note": null, "team": null }))).await;

    let row = &cleared["item"];
    assert_eq!((row.get("note"), row.get("teamId"), &row["rank"]), (None, None, &json!(1)));
    assert_eq!(bo.call("list_item_update", change(&id, json!({ "label": "a" }))).await, cleared);
    assert!(
        bo.fail("list_item_update", change(&id, json!({ "label": null })))
            .await
            .contains("cannot be cleared")
    );
}

#[tokio::test]
async fn a_secret_is_stored_hashed_and_is_nowhere_else() {
    let World { app, ada, .. } = World::new().await;
    let arguments = json!({ "data": { "label": "a", "pin": "hunter2" }, "idempotencyKey": "k" });
    let created = ada.call("list_item_create", arguments).await;
    let id = &created["item"]["id"];
    ada.call("list_item_delete", json!({ "where": { "id": item(&ada, "b").await } })).await;

    assert_eq!((created["item"].get("pin"), get(&ada, "item", id).await.get("pin")), (None, None));
    assert_eq!(ada.call("pin_check", json!({ "itemId": id, "text": "hunter2" })).await["ok"], true);
    assert_eq!(
        ada.call("pin_check", json!({ "itemId": id, "text": "hunter3" })).await["ok"],
        false
    );
    let mut tx = app.store().read(Reach::AllAreas).await.unwrap();
    let (stored,): (String,) = tx.one(sql!("SELECT pin FROM items")).await.unwrap().unwrap();
    let events: Vec<(serde_json::Value,)> =
        tx.all(sql!("SELECT changes FROM audit_events")).await.unwrap();
    tx.commit().await.unwrap();
    assert!(stored.starts_with("$argon2id$"));
    assert!(
        events.iter().all(|(event,)| !event.to_string().contains("argon2")
            && !event.to_string().contains("hunter"))
    );

    ada.call("list_item_delete", json!({ "where": { "id": id } })).await;
    let latest = json!({ "orderBy": { "id": "desc" }, "take": 1 });
    let event = &ada.call("list_auditEvent_query", latest).await["items"][0]["id"];
    assert!(
        ada.fail("audit_undo", json!({ "eventId": event })).await.contains("secrets are not kept")
    );
}

#[tokio::test]
async fn every_broken_rule_is_told_at_once() {
    let World { app, bo, .. } = World::new().await;
    let data = json!({ "label": "x".repeat(501), "rank": 1001, "price": "1,200", "extra": { "tags": ["a", "b", "c"] }, "colour": "green" });

    insta::assert_snapshot!(bo.fail("list_item_create", json!({ "data": data, "dryRun": "maybe" })).await, @r#"
    Invalid arguments; correct these and call again:
    - dryRun: must be true or false
    - data.label: must have at most 500 characters
    - data.rank: must be at most 1000
    - data.price: must be a decimal such as "1200.50", with no separators or currency
    - data.extra.tags: must have at most 2 items
    - data.colour: must be one of: red, darkBlue
    "#);
    let stranger = json!({ "data": { "label": "a", "helperId": app.user("Di").await.user_id() } });
    assert!(bo.fail("list_item_create", stranger).await.contains("a member of this area"));
    create(&bo, "item", json!({ "label": "𝒳".repeat(500) })).await;
}
