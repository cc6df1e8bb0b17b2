//! The audit log and undo, where records are hidden.

use areaway_testkit::json;

use crate::fixture::{World, change, column, create, item};

#[tokio::test]
async fn an_event_neither_shows_nor_is_found_by_a_record_that_its_actor_could_not_see() {
    let World { ada, bo, cy, .. } = World::new().await;
    let team = create(&bo, "team", json!({ "name": "Ops" })).await;
    let private =
        create(&cy, "item", json!({ "label": "p", "teamId": team, "private": true })).await;
    bo.call("list_team_delete", json!({ "where": { "id": team } })).await;
    let by_record = |id| json!({ "where": { "recordId": id, "tool": "list_team_delete" } });

    assert_eq!(column(&bo, "auditEvent", "tool", by_record(&private)).await, json!([]));
    let own = column(&bo, "auditEvent", "changes", by_record(&team)).await;
    assert_eq!((own[0].as_array().unwrap().len(), &own[0][0]["id"]), (1, &team));
    let whole = column(&ada, "auditEvent", "changes", by_record(&private)).await;
    assert_eq!(whole[0].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn undo_puts_nothing_under_a_parent_that_is_now_hidden() {
    let World { bo, cy, .. } = World::new().await;
    let parent = item(&cy, "a").await;
    let part = create(&bo, "part", json!({ "itemId": parent, "name": "lid" })).await;
    bo.call("list_part_delete", json!({ "where": { "id": part } })).await;
    let deletion =
        &column(&bo, "auditEvent", "id", json!({ "where": { "tool": "list_part_delete" } })).await
            [0];

    cy.call("list_item_update", change(&parent, json!({ "private": true }))).await;

    assert!(bo.fail("audit_undo", json!({ "eventId": deletion })).await.contains("may not see it"));
    assert_eq!(column(&cy, "part", "id", json!({})).await, json!([]));
}
