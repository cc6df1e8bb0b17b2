use areaway_store::{Reach, sql};
use areaway_testkit::{Value, json};
use futures_util::future::join_all;

use crate::fixture::{World, change, labels};

fn keyed(key: &str, data: Value) -> Value {
    json!({ "data": data, "idempotencyKey": key })
}

#[tokio::test]
async fn a_key_replays_its_first_result_for_the_same_user_tool_and_arguments() {
    let World { app, bo, cy, .. } = World::new().await;
    let first = bo.call("list_item_create", keyed("k", json!({ "label": "a", "rank": 1 }))).await;

    assert_eq!(
        bo.call("list_item_create", keyed("k", json!({ "rank": 1, "label": "a" }))).await,
        first
    );
    assert!(
        bo.fail("list_item_create", keyed("k", json!({ "label": "b" })))
            .await
            .contains("other arguments")
    );
    let respelled = json!(r#"{"label": "a", "rank": "1", "colour": ""}"#);
    assert_eq!(bo.call("list_item_create", keyed("k", respelled)).await, first);
    cy.call("list_item_create", keyed("k", json!({ "label": "c" }))).await;
    bo.call("list_team_create", keyed("k", json!({ "name": "Ops" }))).await;
    assert_eq!(labels(&bo, json!({})).await, json!(["a", "c"]));

    app.gate().tidy(jiff::Timestamp::now() + jiff::SignedDuration::from_hours(25)).await.unwrap();
    bo.call("list_item_create", keyed("k", json!({ "label": "b" }))).await;
}

#[tokio::test]
async fn dry_runs_and_failures_do_not_use_a_key_up() {
    let World { bo, .. } = World::new().await;

    bo.call(
        "list_item_create",
        json!({ "data": { "label": "a" }, "idempotencyKey": "k", "dryRun": true }),
    )
    .await;
    bo.fail("list_item_create", keyed("k", json!({ "label": "b", "note": "refuse" }))).await;
    bo.call("list_item_create", keyed("k", json!({ "label": "c" }))).await;

    assert_eq!(labels(&bo, json!({})).await, json!(["c"]));
}

#[tokio::test]
async fn concurrent_calls_with_one_key_act_once_across_replicas() {
    let World { app, bo, .. } = World::new().await;
    let clients = [bo.clone(), bo.through(&app.replica().await)];
    let arguments = keyed("k", json!({ "label": "a", "note": "dawdle" }));

    let results =
        join_all((0..6).map(|at| clients[at % 2].call("list_item_create", arguments.clone())))
            .await;

    assert!(results.iter().all(|result| *result == results[0]));
    assert_eq!(labels(&bo, json!({})).await, json!(["a"]));
}

#[tokio::test]
async fn a_replay_obeys_todays_rules_and_is_not_stored_in_clear() {
    let World { app, area, ada, bo, .. } = World::new().await;
    let di = area.join("Di", areaway_testkit::Role::Admin).await;
    let id = ada.call("list_item_create", json!({ "data": { "label": "a", "salary": 5 } })).await["item"]["id"].clone();
    let mut update = change(&id, json!({ "label": "plain words" }));
    update["idempotencyKey"] = json!("k");
    assert_eq!(di.call("list_item_update", update.clone()).await["item"]["salary"], 5);
    bo.call("list_item_update", update.clone()).await;

    ada.call("area_member_set_role", json!({ "userId": di.user_id(), "role": "member" })).await;
    let demoted = &di.call("list_item_update", update.clone()).await["item"];
    assert_eq!(
        (&demoted["label"], demoted.get("salary"), demoted.get("summary")),
        (&json!("plain words"), None, None)
    );
    ada.call("list_item_update", change(&id, json!({ "private": true }))).await;
    assert_eq!(bo.call("list_item_update", update).await, json!({ "item": { "id": id } }));

    let stored = sql!("SELECT sealed_result FROM idempotency_records");
    let stored: Vec<(String,)> =
        app.store().read(Reach::NoArea).await.unwrap().all(stored).await.unwrap();
    assert!(stored.len() == 2 && stored.iter().all(|(text,)| !text.contains("plain")));
}

#[tokio::test]
async fn a_replay_drops_what_it_showed_of_a_record_that_is_now_hidden() {
    let World { ada, bo, .. } = World::new().await;
    let team = crate::fixture::create(&ada, "team", json!({ "name": "Ops" })).await;
    let arguments = keyed("k", json!({ "label": "a", "teamId": team }));
    assert_eq!(bo.call("list_item_create", arguments.clone()).await["item"]["teamName"], "Ops");

    ada.call("list_team_update", change(&team, json!({ "covert": true }))).await;

    let item = &bo.call("list_item_create", arguments).await["item"];
    assert_eq!(
        (&item["label"], item.get("teamId"), item.get("teamName")),
        (&json!("a"), None, None)
    );
}

#[tokio::test]
async fn concurrent_writes_to_one_row_are_retried_and_none_is_lost() {
    let World { bo, .. } = World::new().await;
    let id = crate::fixture::item(&bo, "a").await;

    join_all((0..8).map(|_| bo.call("rank_raise", json!({ "itemId": id })))).await;

    assert_eq!(crate::fixture::get(&bo, "item", &id).await["rank"], 8);
}

mod tool {
    use areaway_lists::prelude::*;

    use crate::fixture::lists::Item;

    #[input]
    struct Raise {
        item_id: Id<Item>,
    }

    /// Reads a rank and writes it back one higher, with no lock.
    #[tool(title = "Raise", role = Member, read_only = false, destructive = false, idempotent = false, open_world = false)]
    async fn rank_raise(area: &mut Area<Write>, input: Raise) -> Result<Record<Item>> {
        let rank = area.get(input.item_id).await?.rank.unwrap_or(0);
        area.update(input.item_id, Item::RANK.to(rank + 1)).await
    }
}
