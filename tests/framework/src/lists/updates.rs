//! What an update does about what it does not say, and about what others did meanwhile.

use areaway_testkit::json;

use crate::fixture::{World, change, create, get, item, labels};

#[tokio::test]
async fn a_write_that_names_the_state_it_expects_overwrites_nobody() {
    let World { bo, cy, .. } = World::new().await;
    let id = item(&bo, "a").await;
    let as_read = json!({ "id": id, "updatedAt": get(&bo, "item", &id).await["updatedAt"] });
    let update = |label| json!({ "where": as_read, "data": { "label": label } });

    let first = cy.call("list_item_update", update("Cy's")).await;
    let second = bo.fail("list_item_update", update("Bo's")).await;
    let deletion = bo.fail("list_item_delete", json!({ "where": as_read })).await;

    insta::assert_snapshot!(second, @"This item has changed since the `updatedAt` that you gave, so nothing was done. Read it again, and then decide.");
    assert_eq!(deletion, second);
    assert_eq!(labels(&bo, json!({})).await, json!(["Cy's"]));
    let as_written = json!({ "id": id, "updatedAt": first["item"]["updatedAt"] });
    bo.call("list_item_delete", json!({ "where": as_written })).await;
}

#[tokio::test]
async fn empty_text_is_refused_where_it_could_mean_to_clear_or_to_keep() {
    let World { bo, .. } = World::new().await;
    let id =
        create(&bo, "item", json!({ "label": "a", "helperId": bo.user_id(), "rank": 1 })).await;

    let blanks = json!({ "helperId": "", "rank": " ", "due": "" });
    let refusal = bo.fail("list_item_update", change(&id, blanks)).await;

    insta::assert_snapshot!(refusal, @"Empty text is no value for `data.helperId`, `data.rank`. Send null to clear a field, or leave it out to keep it.");
    let already_empty = json!({ "label": "b", "due": "", "teamId": "", "private": "" });
    assert_eq!(bo.call("list_item_update", change(&id, already_empty)).await["item"]["label"], "b");
}

#[tokio::test]
async fn the_nil_uuid_in_an_optional_id_says_nothing() {
    let World { ada, bo, .. } = World::new().await;
    let nil = uuid::Uuid::nil();
    let team = create(&ada, "team", json!({ "name": "Legal" })).await;
    let unset = json!({ "label": "b", "teamId": nil, "helperId": nil });
    let set = json!({ "label": "a", "teamId": team, "helperId": bo.user_id() });
    let id = create(&bo, "item", set).await;

    let created = bo.call("list_item_create", json!({ "data": unset })).await["item"].take();
    let updated = bo.call("list_item_update", change(&id, unset)).await["item"].take();

    assert!(created["teamId"].is_null() && created["helperId"].is_null(), "{created}");
    assert_eq!([&updated["teamId"], &updated["helperId"]], [&team, &json!(bo.user_id())]);
}

#[tokio::test]
async fn text_is_equal_in_any_letter_case() {
    let World { bo, .. } = World::new().await;
    let team = create(&bo, "team", json!({ "name": "Straße" })).await;
    create(&bo, "item", json!({ "label": "Draft", "teamId": team })).await;
    item(&bo, "Other").await;

    for filter in [
        json!({ "label": "draft" }),
        json!({ "label": { "in": ["DRAFT", "x"] } }),
        json!({ "label": { "not": "OTHER" } }),
        json!({ "teamName": "STRASSE" }),
    ] {
        assert_eq!(labels(&bo, filter.clone()).await, json!(["Draft"]), "{filter}");
    }
}
