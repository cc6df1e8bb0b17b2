use areaway_testkit::{Value, json};

use crate::fixture::{World, change, create, item, labels};

#[tokio::test]
async fn a_dry_run_reports_its_result_and_changes_and_keeps_neither() {
    let World { bo, .. } = World::new().await;
    let id = item(&bo, "a").await;
    let mut arguments = change(&id, json!({ "label": "b" }));
    arguments["dryRun"] = json!("true");

    let result = bo.call("list_item_update", arguments).await;

    let change = &result["changes"][0];
    assert_eq!(json!([result["dryRun"], result["item"]["label"]]), json!([true, "b"]));
    assert_eq!(
        json!([change["action"], change["before"]["label"], change["after"]["label"]]),
        json!(["update", "a", "b"])
    );
    assert_eq!(labels(&bo, json!({})).await, json!(["a"]));
}

#[tokio::test]
async fn the_changes_hold_cascades_but_no_hidden_row_or_field() {
    let World { ada, bo, .. } = World::new().await;
    let id = create(&ada, "item", json!({ "label": "a", "salary": 77_777 })).await;
    let part = create(&ada, "part", json!({ "itemId": id, "name": "lid" })).await;
    create(&ada, "part", json!({ "itemId": id, "name": "old", "withdrawn": true })).await;
    let deletion = json!({ "where": { "id": id }, "dryRun": true });

    let result = bo.call("list_item_delete", deletion.clone()).await;

    let ids: Value =
        result["changes"].as_array().unwrap().iter().map(|change| change["id"].clone()).collect();
    assert_eq!(ids, json!([part, id]));
    assert!(!result.to_string().contains("salary"));
    let blind = bo.with_scopes(&["mcp:write"]).call("list_item_delete", deletion).await;
    assert_eq!(blind["changes"][1], json!({ "list": "item", "id": id, "action": "delete" }));
}

#[tokio::test]
async fn a_dry_run_does_not_confirm_a_guess_at_an_unreadable_field() {
    let World { ada, bo, .. } = World::new().await;
    let part = json!({ "itemId": item(&ada, "a").await, "name": "lid", "cost": 3 });
    let part = create(&ada, "part", part).await;

    for guess in [3, 4] {
        let arguments =
            json!({ "where": { "id": part }, "data": { "cost": guess }, "dryRun": true });
        assert_eq!(bo.call("list_part_update", arguments).await["changes"][0]["action"], "update");
    }
}
