//! The database runs out of room.

use areaway_store::Reach;
use areaway_testkit::{TestApp, json};

use super::send;

/// Keeps the file at its size, until the error ends the writer's connection.
const SQLITE_FULL: &str = "PRAGMA max_page_count = 1";

/// The error of a full disk, for each contact that is added.
const POSTGRES_FULL: &str = "
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER no_room BEFORE INSERT ON contacts EXECUTE FUNCTION no_room()";

async fn run(app: &TestApp, [sqlite, postgres]: [&str; 2]) {
    let script = if app.store().is_postgres() { postgres } else { sqlite };
    let mut tx = app.store().write_unisolated(Reach::NoArea).await.unwrap();
    tx.script(script.into()).await.unwrap();
    tx.commit().await.unwrap();
}

#[tokio::test]
async fn a_write_says_that_the_disk_is_full_and_works_once_there_is_room() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let ready = async || send(app.http().get(format!("{}/readyz", app.url()))).await;
    let contact = json!({ "data": { "name": "Dana", "notes": "n".repeat(9000) } });
    ada.call("list_contact_create", contact.clone()).await;
    run(&app, [SQLITE_FULL, POSTGRES_FULL]).await;

    let told = ada.fail("list_contact_create", contact.clone()).await;

    assert!(told.contains("The server's disk is full, so this was not saved"), "{told}");
    assert_eq!(ada.call("list_contact_query", json!({})).await["items"][0]["name"], "Dana");
    run(&app, [SQLITE_FULL, "SELECT 1"]).await;
    // The trigger leaves PostgreSQL room for the probe, which so finds the trouble over.
    assert_eq!(ready().await.status, if app.store().is_postgres() { 200 } else { 503 });

    run(&app, ["PRAGMA max_page_count = 1000000", "DROP TRIGGER no_room ON contacts"]).await;
    assert_eq!(ready().await.status, 200);
    ada.call("list_contact_create", contact).await;
}
