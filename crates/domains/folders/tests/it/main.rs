//! Folders, through an MCP client.

use areaway_areas as _;
use areaway_audit as _;
use areaway_folders as _;
use areaway_testkit::{Client, Role, TestApp, Value, json};

async fn member(app: &TestApp) -> Client {
    app.area("Acme").await.join("Bo", Role::Member).await
}

async fn folder(bo: &Client, name: &str, parent: &Value) -> Value {
    let data = json!({ "data": { "name": name, "parentId": parent } });
    bo.call("list_folder_create", data).await["item"]["id"].take()
}

/// A line of folders, each in the one before, outermost first.
async fn nested(bo: &Client, name: &str, levels: usize) -> Vec<Value> {
    let mut ids = Vec::new();
    for _ in 0..levels {
        ids.push(folder(bo, name, ids.last().unwrap_or(&Value::Null)).await);
    }
    ids
}

fn paths(tree: &Value) -> Value {
    tree["items"].as_array().unwrap().iter().map(|item| item["path"].clone()).collect()
}

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let bo = member(&app).await;
    let (a, b) = (folder(&bo, "A", &Value::Null).await, folder(&bo, "B", &Value::Null).await);
    bo.call("folder_move", json!({ "folderId": b, "parentId": a })).await;
    bo.call("folder_tree", json!({ "folderId": a })).await;
    bo.call("list_folder_query", json!({})).await;
    bo.call("list_folder_update", json!({ "where": { "id": b }, "data": { "name": "C" } })).await;
    bo.call("list_folder_delete", json!({ "where": { "id": b } })).await;
    app.assert_swept("folders");
}

#[tokio::test]
async fn the_tree_lists_each_folder_before_those_in_it() {
    let bo = member(&TestApp::start().await).await;
    folder(&bo, "Templates", &Value::Null).await;
    let contracts = folder(&bo, "contracts", &Value::Null).await;
    let suppliers = folder(&bo, "Suppliers", &contracts).await;
    folder(&bo, "NDAs", &contracts).await;
    folder(&bo, "2026", &suppliers).await;

    let tree = bo.call("folder_tree", json!({})).await;
    let expected = json!([
        ["contracts"],
        ["contracts", "NDAs"],
        ["contracts", "Suppliers"],
        ["contracts", "Suppliers", "2026"],
        ["Templates"]
    ]);
    assert_eq!((paths(&tree), &tree["hasMore"]), (expected, &json!(false)));
    let branch = bo.call("folder_tree", json!({ "folderId": suppliers })).await;
    assert_eq!(paths(&branch), json!([["contracts", "Suppliers", "2026"]]));
}

#[tokio::test]
async fn a_large_tree_ends_early_and_says_so() {
    let bo = member(&TestApp::start().await).await;
    let top = folder(&bo, "Top", &Value::Null).await;
    for number in 0..200 {
        folder(&bo, &number.to_string(), &top).await;
    }
    for (input, has_more) in [(json!({}), true), (json!({ "folderId": top }), false)] {
        let tree = bo.call("folder_tree", input).await;
        assert_eq!(tree["items"].as_array().unwrap().len(), 200);
        assert_eq!(tree["hasMore"], has_more);
    }
}

#[tokio::test]
async fn siblings_have_different_names_at_the_top_level_too() {
    let bo = member(&TestApp::start().await).await;
    let [outer, inner] = &nested(&bo, "Verträge", 2).await[..] else { unreachable!() };
    let twin = bo.fail("list_folder_create", json!({ "data": { "name": " VERTRÄGE " } })).await;
    assert!(twin.contains(outer.as_str().unwrap()), "{twin}");
    assert_eq!(bo.fail("folder_move", json!({ "folderId": inner })).await, twin);
}

#[tokio::test]
async fn only_an_empty_folder_is_deleted() {
    let bo = member(&TestApp::start().await).await;
    let ids = nested(&bo, "A", 2).await;
    let outer = json!({ "where": { "id": ids[0] } });
    assert!(bo.fail("list_folder_delete", outer.clone()).await.contains("cannot be deleted"));
    bo.call("list_folder_delete", json!({ "where": { "id": ids[1] } })).await;
    bo.call("list_folder_delete", outer).await;
}

#[tokio::test]
async fn no_move_update_or_undo_makes_a_cycle() {
    let bo = member(&TestApp::start().await).await;
    let ids = nested(&bo, "A", 3).await;
    let cycle = bo.fail("folder_move", json!({ "folderId": ids[0], "parentId": ids[2] })).await;
    assert!(cycle.contains("cannot lie in itself"), "{cycle}");
    let into_itself = json!({ "where": { "id": ids[0] }, "data": { "parentId": ids[0] } });
    assert_eq!(bo.fail("list_folder_update", into_itself).await, cycle);

    let (outer, inner) = (folder(&bo, "B", &Value::Null).await, &ids[0]);
    bo.call("folder_move", json!({ "folderId": inner, "parentId": outer })).await;
    let to_the_top = json!({ "where": { "id": inner }, "data": { "parentId": null } });
    bo.call("list_folder_update", to_the_top).await;
    let latest = json!({ "orderBy": { "createdAt": "desc" }, "take": 1 });
    let moved_out = bo.call("list_auditEvent_query", latest).await["items"][0]["id"].take();
    bo.call("folder_move", json!({ "folderId": outer, "parentId": inner })).await;
    assert_eq!(bo.fail("audit_undo", json!({ "eventId": moved_out })).await, cycle);
}

#[tokio::test]
async fn the_depth_limit_counts_what_a_moved_folder_holds() {
    let bo = member(&TestApp::start().await).await;
    let (tall, pair) = (nested(&bo, "A", 12).await, nested(&bo, "B", 2).await);
    let deeper = json!({ "data": { "name": "C", "parentId": tall[11] } });
    let too_deep = bo.fail("list_folder_create", deeper).await;
    assert!(too_deep.contains("at most 12 levels"), "{too_deep}");
    let under = |level: usize| json!({ "folderId": pair[0], "parentId": tall[level - 1] });
    assert_eq!(bo.fail("folder_move", under(11)).await, too_deep);
    let whole = json!({ "folderId": tall[0], "parentId": pair[0] });
    assert_eq!(bo.fail("folder_move", whole).await, too_deep);
    bo.call("folder_move", under(10)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn of_two_moves_that_would_form_a_cycle_one_wins() {
    let app = TestApp::start().await;
    let bo = member(&app).await;
    let other = bo.through(&app.replica().await);
    for round in 0..15 {
        // Each goes under the other's child, so that the two write no row in common.
        let a = nested(&bo, &format!("A{round}"), 2).await;
        let b = nested(&bo, &format!("B{round}"), 2).await;
        let outcomes = tokio::join!(
            bo.try_call("folder_move", json!({ "folderId": a[0], "parentId": b[1] })),
            other.try_call("folder_move", json!({ "folderId": b[0], "parentId": a[1] })),
        );
        let ((Ok(_), Err(lost)) | (Err(lost), Ok(_))) = &outcomes else { panic!("{outcomes:?}") };
        assert!(lost.to_string().contains("cannot lie in itself"), "{lost}");
    }
    let reachable = bo.call("folder_tree", json!({})).await;
    assert_eq!(reachable["items"].as_array().unwrap().len(), 60);
}
