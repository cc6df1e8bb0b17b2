use areaway_store::{Reach, sql};
use areaway_testkit::{Client, TestApp, TestArea, Value, json};
use jiff::{SignedDuration, Timestamp};

use crate::{download, file, found, office, revise};

/// Deletes a document, and gives the arguments that undo it.
async fn delete(client: &Client, id: &Value) -> Value {
    client.call("list_document_delete", json!({ "where": { "id": id } })).await;
    let latest =
        json!({ "where": { "tool": "list_document_delete" }, "orderBy": { "createdAt": "desc" } });
    json!({ "eventId": client.call("list_auditEvent_query", latest).await["items"][0]["id"] })
}

/// How many files and pages of text the area has once `days` have passed since `start`.
async fn kept(app: &TestApp, area: &TestArea, start: Timestamp, days: i64) -> (usize, i64) {
    app.run_jobs_due_at(start + SignedDuration::from_hours(24 * days)).await;
    let files = std::fs::read_dir(app.data_dir().join(format!("files/{}", area.id()))).unwrap();
    let mut tx = app.store().read(Reach::Area(area.id())).await.unwrap();
    let (pages,) = tx.one(sql!("SELECT count(*) FROM search_pages")).await.unwrap().unwrap();
    (files.count(), pages)
}

#[tokio::test]
async fn undo_brings_back_every_version_for_good() {
    let (app, acme, bo) = office("").await;
    let id = file(&bo, "Lease", "walnut").await;
    revise(&bo, &id, "almond").await;
    let link = download(&app, &bo, &id).await.url().clone();
    let undo = delete(&bo, &id).await;
    assert_eq!(found(&bo, "almond").await, [""; 0]);
    assert_eq!(app.http().get(link).send().await.unwrap().status(), 404);
    assert_eq!(kept(&app, &acme, Timestamp::now(), 364).await, (2, 2));

    bo.call("audit_undo", undo).await;
    assert_eq!(kept(&app, &acme, Timestamp::now(), 1000).await, (2, 2));
    assert_eq!(found(&bo, "almond").await, ["Lease"]);
    assert_eq!(download(&app, &bo, &id).await.text().await.unwrap(), "almond");
    let first = bo.call("document_read", json!({ "documentId": id, "version": 1 })).await;
    assert_eq!(first["pages"][0]["text"], "walnut");
}

#[tokio::test]
async fn files_and_text_are_cleared_when_the_last_deletions_event_is() {
    let (app, acme, bo) = office("[audit]\nretention_days = 30").await;
    let id = file(&bo, "Lease", "walnut").await;
    bo.call("audit_undo", delete(&bo, &id).await).await;
    let between = Timestamp::now();
    let undo = delete(&bo, &id).await;
    assert_eq!(kept(&app, &acme, between, 30).await, (1, 1));
    assert_eq!(kept(&app, &acme, between, 31).await, (0, 0));
    assert!(bo.fail("audit_undo", undo).await.contains("file has been cleared"));
}

#[tokio::test]
async fn a_longer_retention_also_holds_for_what_is_deleted_already() {
    let (app, acme, bo) = office("[audit]\nretention_days = 30").await;
    delete(&bo, &file(&bo, "Lease", "walnut").await).await;
    let for_good = app.replica_with("[audit]\nretention_days = 0").await;
    assert_eq!(kept(&for_good, &acme, Timestamp::now(), 2000).await, (1, 1));
    assert_eq!(kept(&app, &acme, Timestamp::now(), 2400).await, (0, 0));
}

#[tokio::test]
async fn past_the_undo_window_an_event_is_still_in_the_log_but_cannot_be_undone() {
    let (app, acme, bo) = office("[audit]\nundo_days = 30").await;
    let undo = delete(&bo, &file(&bo, "Lease", "walnut").await).await;
    let long_ago = Timestamp::now() - SignedDuration::from_hours(24 * 31);
    let mut tx = app.store().write_unisolated(Reach::Area(acme.id())).await.unwrap();
    tx.execute(sql!("UPDATE audit_events SET created_at = $1", long_ago)).await.unwrap();
    tx.commit().await.unwrap();
    assert!(bo.fail("audit_undo", undo).await.contains("too old to undo (undo_days = 30)"));
}

#[tokio::test]
async fn a_file_whose_record_never_commits_is_removed_and_no_other_is() {
    let (app, acme, bo) = office("").await;
    let id = file(&bo, "Lease", "walnut").await;
    let folder = app.data_dir().join(format!("files/{}", acme.id()));
    // As one that a later state of the database, or another installation, has stored.
    let foreign = folder.join("01a2b1d3-7d17-7492-ba3b-d3e21d7533d1");
    std::fs::write(&foreign, "hazel").unwrap();
    // Like a crash, this comes between the storing of an upload's file and the commit.
    let sqlite = "CREATE TRIGGER crash BEFORE UPDATE ON uploads
                  BEGIN SELECT RAISE(ABORT, 'crash'); END";
    let postgres = "CREATE FUNCTION crash() RETURNS trigger LANGUAGE plpgsql
                        AS 'BEGIN RAISE division_by_zero; END';
                    CREATE TRIGGER crash BEFORE UPDATE ON uploads
                        FOR EACH ROW EXECUTE FUNCTION crash()";
    let script = if app.store().is_postgres() { postgres } else { sqlite };
    let mut tx = app.store().write_unisolated(Reach::NoArea).await.unwrap();
    tx.script(script.into()).await.unwrap();
    tx.commit().await.unwrap();

    let inline = json!({ "fileName": "draft.txt", "text": "almond" });
    assert!(bo.try_call("upload_inline", inline).await.is_err());

    assert_eq!(kept(&app, &acme, Timestamp::now(), 0).await, (3, 1));
    assert_eq!(kept(&app, &acme, Timestamp::now(), 2).await, (2, 1));
    assert!(foreign.exists());
    assert_eq!(download(&app, &bo, &id).await.text().await.unwrap(), "walnut");
}
