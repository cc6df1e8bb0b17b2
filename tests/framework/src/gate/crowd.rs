//! Requests that arrive together share the statement that reads their callers.

use areaway_testkit::{Failure, json};
use futures_util::future::join_all;

use crate::fixture::{World, item};

#[tokio::test]
async fn each_of_many_requests_at_once_is_judged_as_its_own_caller() {
    let World { app, area, ada, bo, cy } = World::new().await;
    item(&ada, "own").await;
    let neighbour = app.area("Beta").await.admin();
    let trespasser = neighbour.in_area(&area);
    app.directory().set_disabled(cy.user_id(), true).await.unwrap();

    let callers = [&ada, &trespasser, &cy, &neighbour, &bo];
    let calls = callers.iter().cycle().take(150).map(async |caller| {
        match caller.try_call("list_item_query", json!({ "count": true })).await {
            Ok(page) => format!("{} items", page["count"]),
            Err(Failure::Http { status, .. }) => status.to_string(),
            Err(other) => other.to_string().chars().take(21).collect(),
        }
    });

    let expected = ["1 items", "There is no such area", "401", "0 items", "1 items"];
    assert_eq!(join_all(calls).await, expected.repeat(30));
}

#[tokio::test]
async fn a_member_who_is_removed_amid_a_stream_of_reads_is_refused_at_their_next() {
    let World { ada, bo, cy, .. } = World::new().await;
    let stream = async {
        for _ in 0..20 {
            join_all([&cy; 5].map(|cy| cy.call("list_item_query", json!({})))).await;
        }
    };
    let removal = async {
        bo.call("list_item_query", json!({})).await;
        ada.call("area_member_remove", json!({ "userId": bo.user_id() })).await;
        bo.fail("list_item_query", json!({})).await
    };

    let ((), told) = tokio::join!(stream, removal);

    assert!(told.contains("not a member"), "{told}");
}
