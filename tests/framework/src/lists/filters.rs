use areaway_testkit::{Value, json};

use crate::fixture::{World, column, create, item, labels};

#[tokio::test]
async fn the_vocabulary_means_what_the_manual_says() {
    let World { bo, .. } = World::new().await;
    create(&bo, "item", json!({ "label": "a", "note": "50% of STRAẞE", "rank": 1 })).await;
    create(&bo, "item", json!({ "label": "b", "note": "a_b\\c", "rank": 2 })).await;
    item(&bo, "c").await;

    for (filter, expected) in [
        (json!({ "note": { "contains": "%" } }), "a"),
        (json!({ "note": { "contains": "_" } }), "b"),
        (json!({ "note": { "endsWith": "\\C" } }), "b"),
        (json!({ "note": { "endsWith": "straße" } }), "a"),
        (json!({ "note": { "startsWith": "A_" } }), "b"),
        (json!({ "label": "A" }), "a"),
        (json!({ "rank": null }), "c"),
        (json!({ "rank": { "not": null } }), "ab"),
        (json!({ "rank": { "not": 1 } }), "bc"),
        (json!({ "rank": { "notIn": [1, 2] } }), "c"),
        (json!({ "NOT": { "rank": { "gt": 1 } } }), "ac"),
        (json!({ "NOT": [{ "label": "a" }, { "label": "b" }] }), "c"),
        (json!({ "rank": { "gte": 1, "lt": 2 }, "label": { "in": ["a", "b"] } }), "a"),
        (json!({ "AND": [] }), "abc"),
        (json!({ "NOT": [] }), "abc"),
        (json!({ "OR": [] }), ""),
        (json!({ "rank": { "in": [] } }), ""),
        (json!({ "OR": { "label": "c" } }), "c"),
    ] {
        let expected: Value = expected.chars().map(String::from).collect();
        assert_eq!(labels(&bo, filter.clone()).await, expected, "{filter}");
    }
}

#[tokio::test]
async fn a_date_stands_for_its_whole_day() {
    let World { bo, .. } = World::new().await;
    for (label, at) in [
        ("a", "2026-03-03T23:59:59Z"),
        ("b", "2026-03-04"),
        ("c", "2026-03-04 23:59"),
        ("d", "2026-03-05T01:00:00+01:00"),
    ] {
        create(&bo, "item", json!({ "label": label, "seenAt": at })).await;
    }

    for (operator, expected) in
        [("lt", "a"), ("lte", "abc"), ("equals", "bc"), ("not", "ad"), ("gte", "bcd"), ("gt", "d")]
    {
        let expected: Value = expected.chars().map(String::from).collect();
        assert_eq!(
            labels(&bo, json!({ "seenAt": { operator: "2026-03-04" } })).await,
            expected,
            "{operator}"
        );
    }
    let ever = json!({ "seenAt": { "gte": "0001-01-01", "lte": "9999-12-31" } });
    assert_eq!(labels(&bo, ever).await, json!(["a", "b", "c", "d"]));
}

#[tokio::test]
async fn what_has_no_meaning_or_passes_a_limit_is_refused() {
    let World { bo, .. } = World::with("limits.json_values = 250_000").await;
    let deep = (0..5).fold(
        json!({}),
        |inner, level| json!({ (["parts", "item"][level % 2]): { "some": inner } }),
    );
    let negated = |filter| (0..26).fold(filter, |inner, _| json!({ "NOT": inner }));
    let layered =
        (0..6).fold(json!({ "label": "x" }), |inner, _| json!(negated(inner).to_string()));

    for (filter, cause) in [
        (json!({ "rank": { "gt": null } }), "where.rank.gt: cannot be null"),
        (json!({ "rank": {} }), "where.rank: needs an operator"),
        (json!({ "rank": { "contains": 1 } }), "where.rank.contains: unknown key"),
        (json!({ "team": { "name": "Ops" } }), "Valid keys: some, every, none"),
        (json!({ "extra": { "equals": { "tags": [] } } }), "only be tested for null"),
        (json!({ "due": "03/04/2026" }), "YYYY-MM-DD"),
        (json!({ "teamId": "Ops" }), "must be an id"),
        (json!({ "label": { "contains": "a\0" } }), "NUL"),
        (json!({ "OR": vec![json!({ "rank": 1 }); 200] }), "filter_nodes = 200"),
        (json!({ "rank": { "in": vec![1; 1001] } }), "in_values = 1000"),
        (deep, "filter_depth = 4"),
        (layered, "json_depth = 32"),
        (json!({ "note": { "contains": "x".repeat(60_000) } }), "at most 1000 characters"),
    ] {
        let told = bo.fail("list_item_query", json!({ "where": filter })).await;
        assert!(told.contains(cause), "{cause}: {told}");
    }
    let at_the_limits = json!({ "OR": vec![json!({ "rank": { "in": vec![1; 1000] } }); 199] });
    assert_eq!(labels(&bo, at_the_limits).await, json!([]));
}

#[tokio::test]
async fn keys_sort_in_their_order_without_case_and_with_nulls_last() {
    let World { bo, .. } = World::new().await;
    for (label, rank) in [("b", json!(1)), ("Z", json!(null)), ("a", json!(2)), ("C", json!(1))] {
        create(&bo, "item", json!({ "label": label, "rank": rank })).await;
    }
    let sorted = async |order| column(&bo, "item", "label", json!({ "orderBy": order })).await;

    assert_eq!(sorted(json!(null)).await, json!(["b", "Z", "a", "C"]));
    assert_eq!(sorted(json!({ "label": "ASC" })).await, json!(["a", "b", "C", "Z"]));
    assert_eq!(
        sorted(json!({ "rank": "asc", "label": "desc" })).await,
        json!(["C", "b", "a", "Z"])
    );
    assert_eq!(
        sorted(json!([{ "rank": "desc" }, { "label": "asc" }])).await,
        json!(["a", "b", "C", "Z"])
    );
}

#[tokio::test]
async fn case_10_paging_through_equal_keys_gives_every_row_once() {
    let World { bo, .. } = World::new().await;
    let mut made = Vec::new();
    for _ in 0..11 {
        made.push(item(&bo, "same").await);
    }

    let (mut seen, mut more) = (Vec::new(), true);
    while more {
        let query = json!({ "orderBy": { "label": "desc" }, "take": 3, "skip": seen.len() });
        let page = bo.call("list_item_query", query).await;
        seen.extend(page["items"].as_array().unwrap().iter().map(|row| row["id"].clone()));
        more = page["hasMore"] == true;
    }

    assert_eq!(seen, made);
    assert_eq!(column(&bo, "item", "id", json!({})).await, json!(made[..10]));
    let none = bo.call("list_item_query", json!({ "take": 0, "count": true })).await;
    assert_eq!(none, json!({ "items": [], "hasMore": true, "count": 11 }));
    for negative in [json!({ "take": -1 }), json!({ "skip": -1 })] {
        assert!(bo.fail("list_item_query", negative).await.contains("at least 0"));
    }
    assert_eq!(column(&bo, "item", "id", json!({ "skip": i64::MAX })).await, json!([]));
}
