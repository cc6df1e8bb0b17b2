//! Inserts travel with a later statement or with the commit.

use areaway_store::{Error, Reach, Store, Tx, sql};
use areaway_testkit::{TestDatabase, json};
use futures_util::FutureExt;

use crate::fixture::{World, create};

async fn deferring(store: &Store, numbers: &[i64]) -> Tx {
    let mut tx = store.write(Reach::NoArea).await.unwrap();
    for &number in numbers {
        tx.defer(sql!("INSERT INTO numbers (number) VALUES ($1)", number)).await.unwrap();
    }
    tx
}

async fn stored(tx: &mut Tx) -> Vec<i64> {
    let rows: Vec<(i64,)> = tx.all(sql!("SELECT number FROM numbers ORDER BY 1")).await.unwrap();
    rows.into_iter().map(|(number,)| number).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn deferred_inserts_are_kept_together_or_not_at_all() {
    let database = TestDatabase::create().await;
    // With one connection, each transaction meets whatever the last has left.
    let store = Store::open(database.url(), 1).await.unwrap();
    let mut tx = store.write(Reach::NoArea).await.unwrap();
    tx.script("CREATE TABLE numbers (number bigint PRIMARY KEY)".into()).await.unwrap();
    tx.commit().await.unwrap();

    // The statement is new to the connection in the first round, and prepared in the second.
    for _ in 0..2 {
        let outcome = deferring(&store, &[1, 2, 1, 3]).await.commit().await;
        assert!(matches!(outcome, Err(Error::Duplicate(_))), "{outcome:?}");
    }
    let many: Vec<i64> = (10..310).collect();
    deferring(&store, &many).await.commit().await.unwrap();

    let mut tx = deferring(&store, &[4]).await;
    assert_eq!(stored(&mut tx).await[0], 4);
    tx.rollback().await;
    let mut tx = deferring(&store, &[5, 6]).await;
    let _abandoned = tx.flush().now_or_never();
    drop(tx);

    assert_eq!(stored(&mut deferring(&store, &[]).await).await, many);
}

#[tokio::test]
async fn a_row_that_only_the_database_refuses_fails_a_call_and_its_dry_run() {
    let World { app, ada, .. } = World::new().await;
    let mut tx = app.store().write_unisolated(Reach::AllAreas).await.unwrap();
    tx.script("CREATE UNIQUE INDEX one_team ON teams (area_id)".into()).await.unwrap();
    tx.commit().await.unwrap();
    create(&ada, "team", json!({ "name": "first" })).await;

    for dry_run in [true, false] {
        let second = json!({ "data": { "name": "second" }, "dryRun": dry_run });
        let told = ada.fail("list_team_create", second).await;
        assert!(told.contains("Another record already has one of these values"), "{told}");
    }
    assert_eq!(ada.call("list_team_query", json!({ "count": true })).await["count"], 1);
}
