use areaway_testkit::json;

use crate::fixture::{World, column, create, item};

#[tokio::test]
async fn a_to_many_gives_rows_a_count_or_both_and_pages_for_each_parent() {
    let World { bo, .. } = World::new().await;
    let (many, few) = (item(&bo, "many").await, item(&bo, "few").await);
    for name in 1..=7 {
        create(&bo, "part", json!({ "itemId": many, "name": name })).await;
    }
    let lone = create(&bo, "part", json!({ "itemId": few, "name": "6" })).await;
    let parts = |parts| json!({ "fields": { "parts": parts } });

    let usual = bo.call("list_item_query", parts(json!({ "fields": { "name": true } }))).await;
    assert_eq!(usual["items"][0]["parts"].as_array().unwrap().len(), 5);
    assert_eq!(usual["items"][1], json!({ "id": few, "parts": [{ "id": lone, "name": "6" }] }));
    assert_eq!(usual["truncated"], json!(["parts"]));

    let counted = bo
        .call(
            "list_item_query",
            parts(json!({ "count": true, "where": { "name": { "gt": "4" } } })),
        )
        .await;
    assert_eq!(
        counted,
        json!({ "items": [{ "id": many, "parts": 3 }, { "id": few, "parts": 1 }], "hasMore": false })
    );

    let paged = json!({ "fields": { "name": true }, "orderBy": { "name": "desc" }, "skip": 1, "take": 1, "count": true });
    let both = column(&bo, "item", "parts", parts(paged)).await;
    assert_eq!((&both[0]["items"][0]["name"], &both[0]["count"]), (&json!("6"), &json!(7)));
    assert_eq!(both[1], json!({ "items": [], "count": 1 }));
}

#[tokio::test]
async fn an_unknown_name_or_a_third_level_is_refused_by_name() {
    let World { bo, .. } = World::new().await;

    for (fields, cause) in [
        (
            json!({ "region": true, "regoin": true }),
            "fields.regoin: unknown key; the nearest is `region`",
        ),
        (
            json!({ "parent": { "fields": { "parent": { "fields": {} } } } }),
            "fields.parent.fields.parent: is a third level",
        ),
        (
            json!({ "replies": { "fields": { "replies": { "count": true } } } }),
            "fields.replies.fields.replies: is a third level",
        ),
        (json!({ "parent": { "take": 1 } }), "fields.parent.take: unknown key"),
    ] {
        let told = bo.fail("list_memo_query", json!({ "fields": fields })).await;
        assert!(told.contains(cause), "{told}");
    }
}

#[tokio::test]
async fn statements_depend_on_the_relations_asked_for_and_not_on_the_rows() {
    let World { app, bo, .. } = World::new().await;
    bo.call("items_seed", json!({ "count": 101 })).await;
    let fields = json!({
        "label": true,
        "ownerId": true,
        "team": { "fields": { "name": true } },
        "parts": { "fields": { "name": true }, "count": true },
        "loans": { "fields": {} },
    });
    let statements = async |take: usize, rows: usize| {
        let before = app.store().statements_sent();
        let page = bo.call("list_item_query", json!({ "fields": fields, "take": take })).await;
        let last = &page["items"][rows - 1];
        assert_eq!(page["items"].as_array().unwrap().len(), rows);
        assert_eq!(json!([last["ownerName"], last["parts"]["count"]]), json!(["Bo", 1]));
        assert!(last["team"]["name"].is_string() && last["loans"][0]["id"].is_string());
        app.store().statements_sent() - before
    };

    // The caller with their membership, the page, and one for each relation.
    assert_eq!(statements(1, 1).await, 5);
    assert_eq!(statements(5000, 100).await, 5);
}

#[tokio::test]
async fn a_page_that_would_be_too_large_ends_early_and_says_so() {
    let World { bo, .. } = World::new().await;
    for _ in 0..10 {
        create(&bo, "item", json!({ "label": "a", "note": "x".repeat(10_000) })).await;
    }

    let page = bo.call("list_item_query", json!({})).await;

    assert!(page.to_string().len() <= 48_000);
    assert_eq!((page["items"].as_array().unwrap().len(), &page["hasMore"]), (4, &json!(true)));
    assert!(page["note"].as_str().unwrap().contains("result_bytes = 48000"));
}
