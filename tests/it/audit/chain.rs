//! What is done to the log with plain SQL is found, and what the server does to it is not.

use areaway_core::host::{AuditStream, Checkpoint};
use areaway_store::{Reach, sql};
use areaway_testkit::{Client, Role, TestApp, json};
use uuid::Uuid;

use super::{add_contact, execute, from_the_start, in_days, lines};

/// A server with three events by Bo at the end of its log.
struct Log {
    app: TestApp,
    admin: Client,
    bo: Client,
    events: Vec<Uuid>,
}

impl Log {
    async fn unchained(config: &str) -> Self {
        let app = TestApp::builder().config(config).start().await;
        let acme = app.area("Acme").await;
        let bo = acme.join("Bo Li", Role::Member).await;
        for name in ["Dana", "Emil", "Zoë"] {
            add_contact(&bo, name).await;
        }
        let select = "SELECT id FROM audit_events WHERE tool = 'list_contact_create' ORDER BY id";
        let mut tx = app.store().read(Reach::AllAreas).await.unwrap();
        let events: Vec<(Uuid,)> = tx.all(sql!(select)).await.unwrap();
        tx.commit().await.unwrap();
        Self { app, admin: acme.admin(), bo, events: events.into_iter().map(|(id,)| id).collect() }
    }

    async fn chained() -> Self {
        let log = Self::unchained("").await;
        log.app.gate().flush_audit().await.unwrap();
        log
    }

    async fn findings(&self, checkpoints: &[Checkpoint]) -> Vec<String> {
        let found = self.app.gate().audit_log().verify(checkpoints).await.unwrap();
        found.findings().into_iter().map(str::to_owned).collect()
    }

    async fn assert_intact(&self, checkpoints: &[Checkpoint]) {
        assert_eq!(self.findings(checkpoints).await, Vec::<String>::new());
    }

    async fn assert_first_finding(&self, event: Uuid, what: &str) {
        let findings = self.findings(&[]).await;
        let first = findings.first().expect("nothing was found");
        assert!(first.contains(&event.to_string()) && first.contains(what), "{findings:#?}");
    }

    /// The server goes on writing and chaining, which must hide nothing.
    async fn go_on(&self) {
        add_contact(&self.bo, "Later").await;
        self.app.gate().flush_audit().await.unwrap();
    }

    async fn checkpoint(&self) -> Checkpoint {
        self.app.gate().audit_log().checkpoint().await.unwrap()
    }

    async fn erase_bo(&self) {
        let gate = self.app.gate();
        let directory = self.app.directory();
        directory.erase_user(self.bo.user_id(), gate.audit_log(), gate.registry()).await.unwrap();
    }

    async fn remove_with_link(&self, event: Uuid) {
        let script = format!(
            "DELETE FROM audit_events WHERE id = '{event}';
             DELETE FROM audit_chain WHERE event_id = '{event}'"
        );
        execute(&self.app, &script).await;
    }
}

#[tokio::test]
async fn an_edit_of_any_part_of_an_event_is_found() {
    let log = Log::chained().await;
    log.assert_intact(&[]).await;
    // Each edit is of an earlier event than the last, and so must be named first.
    let edits = [
        "UPDATE audit_events SET actor_name = 'Cy' WHERE id = 'ID'",
        "UPDATE audit_events SET actor_id = NULL WHERE id = 'ID'",
        "UPDATE audit_events SET changes = '[]' WHERE id = 'ID'",
        "UPDATE audit_events SET outcome = 'refused' WHERE id = 'ID'",
        "UPDATE audit_events SET tool_fold = 'hidden from filters' WHERE id = 'ID'",
        "UPDATE audit_events SET created_at = (SELECT min(created_at) FROM users) WHERE id = 'ID'",
        "DELETE FROM audit_records WHERE event_id = 'ID'",
        "INSERT INTO audit_parts SELECT area_id, id, 1, changes FROM audit_events WHERE id = 'ID'",
        "UPDATE audit_chain SET digest = 'fitted' WHERE event_id = 'ID'",
    ];
    for _ in edits {
        add_contact(&log.bo, "More").await;
    }
    let mut events = lines(&log.app, &mut from_the_start(AuditStream::Events)).await;
    for edit in edits {
        let event: Uuid = events.pop().unwrap()["id"].as_str().unwrap().parse().unwrap();
        execute(&log.app, &edit.replace("ID", &event.to_string())).await;
        log.assert_first_finding(event, "was edited").await;
    }
}

#[tokio::test]
async fn an_event_is_guarded_before_it_is_chained() {
    let log = Log::unchained("").await;
    log.assert_intact(&[]).await;

    execute(&log.app, &format!("DELETE FROM audit_events WHERE id = '{}'", log.events[2])).await;
    log.assert_first_finding(log.events[2], "was removed").await;
    let edit = format!("UPDATE audit_events SET client = 'other' WHERE id = '{}'", log.events[0]);
    execute(&log.app, &edit).await;
    log.assert_first_finding(log.events[0], "was edited").await;

    log.go_on().await;
    log.assert_first_finding(log.events[0], "was edited").await;
    assert_eq!(log.findings(&[]).await.len(), 2);
}

#[tokio::test]
async fn a_removed_event_is_found_even_without_its_link() {
    let log = Log::chained().await;
    let event = log.events[1];

    execute(&log.app, &format!("DELETE FROM audit_events WHERE id = '{event}'")).await;
    log.assert_first_finding(event, "was removed").await;

    log.remove_with_link(event).await;
    log.assert_first_finding(log.events[0], "were removed with their links").await;
}

#[tokio::test]
async fn an_inserted_event_is_never_chained() {
    let log = Log::chained().await;
    let forged = Uuid::now_v7();
    let columns = "created_at, updated_at, tool, tool_fold, actor_name, actor_name_fold, outcome,
                   request_id, changes";
    let insert = format!(
        "INSERT INTO audit_events (area_id, id, {columns})
         SELECT area_id, '{forged}', {columns} FROM audit_events WHERE id = '{}'",
        log.events[0]
    );
    execute(&log.app, &insert).await;

    log.go_on().await;
    log.assert_first_finding(forged, "was inserted").await;
}

#[tokio::test]
async fn a_cut_at_the_end_stays_visible_as_the_chain_grows() {
    let log = Log::chained().await;
    log.remove_with_link(log.events[2]).await;
    log.assert_first_finding(log.events[2], "was removed").await;

    log.go_on().await;
    log.assert_first_finding(log.events[1], "were removed with their links").await;
}

#[tokio::test]
async fn so_does_a_cut_that_takes_the_signature_along() {
    let log = Log::chained().await;
    log.remove_with_link(log.events[2]).await;
    execute(&log.app, "DELETE FROM audit_head").await;
    assert!(log.findings(&[]).await[0].contains("is not signed"));

    log.go_on().await;
    assert!(log.findings(&[]).await[0].contains("was missing or wrong"));
}

#[tokio::test]
async fn a_checkpoint_finds_a_log_that_was_set_back_with_its_signature() {
    let log = Log::chained().await;
    let earlier = serde_json::to_string(&log.checkpoint().await).unwrap();
    log.go_on().await;
    let kept = [log.checkpoint().await];
    log.assert_intact(&kept).await;
    let last: Uuid = json!(kept[0])["eventId"].as_str().unwrap().parse().unwrap();

    log.remove_with_link(last).await;
    execute(&log.app, &format!("UPDATE audit_head SET checkpoint = '{earlier}'")).await;

    log.assert_intact(&[]).await;
    assert!(log.findings(&kept).await[0].contains(&last.to_string()));
    // Another event now takes the position.
    log.go_on().await;
    assert!(log.findings(&kept).await[0].contains(&last.to_string()));

    let other = Log::chained().await;
    assert!(other.findings(&kept).await[0].contains("another key"));
}

#[tokio::test]
async fn retention_breaks_nothing_and_excuses_no_later_removal() {
    let log = Log::unchained("[audit]\nretention_days = 10").await;
    let kept = [log.checkpoint().await];
    add_contact(&log.bo, "Not chained yet").await;

    log.app.gate().tidy(in_days(11)).await.unwrap();

    assert!(lines(&log.app, &mut from_the_start(AuditStream::Events)).await.is_empty());
    log.assert_intact(&kept).await;

    log.go_on().await;
    let later = lines(&log.app, &mut from_the_start(AuditStream::Events)).await;
    let event: Uuid = later[0]["id"].as_str().unwrap().parse().unwrap();
    execute(&log.app, "DELETE FROM audit_events").await;
    log.assert_first_finding(event, "was removed").await;
}

#[tokio::test]
async fn an_erasure_breaks_nothing_and_hides_no_edit() {
    let log = Log::chained().await;
    let kept = [log.checkpoint().await];
    let edit =
        |event: Uuid| format!("UPDATE audit_events SET outcome = 'failed' WHERE id = '{event}'");
    execute(&log.app, &edit(log.events[1])).await;

    log.erase_bo().await;

    assert_eq!(log.findings(&kept).await.len(), 1);
    log.assert_first_finding(log.events[1], "was edited").await;
    let exported = json!(lines(&log.app, &mut from_the_start(AuditStream::Events)).await);
    let exported = exported.to_string();
    assert!(exported.contains("Erased user") && exported.contains("Dana"), "{exported}");
    assert!(!exported.contains("Bo Li") && !exported.contains(log.bo.email()), "{exported}");

    execute(&log.app, &edit(log.events[0])).await;
    log.assert_first_finding(log.events[0], "was edited").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn replicas_that_write_and_chain_at_once_make_one_chain() {
    let log = Log::chained().await;
    let replica = log.app.replica().await;
    let mut export = from_the_start(AuditStream::Events);
    lines(&log.app, &mut export).await;

    let write_and_chain = async |app: &TestApp| {
        let bo = log.bo.through(app);
        for _ in 0..5 {
            add_contact(&bo, "Crowd").await;
            app.gate().flush_audit().await.unwrap();
        }
    };
    tokio::join!(write_and_chain(&log.app), write_and_chain(&replica));

    log.assert_intact(&[]).await;
    assert_eq!(lines(&replica, &mut export).await.len(), 10);
}

#[tokio::test]
async fn an_event_of_many_parts_is_guarded_and_exported_whole() {
    let log = Log::chained().await;
    let company = json!({ "data": { "name": "Northwind", "kind": "company" } });
    let company = log.admin.call("list_contact_create", company).await["item"]["id"].clone();
    for _ in 0..8 {
        let data = json!({ "name": "Staff", "companyId": company, "notes": "é\"x".repeat(500) });
        log.admin.call("list_contact_create", json!({ "data": data })).await;
    }
    log.admin.call("list_contact_delete", json!({ "where": { "id": company } })).await;

    let deletion = lines(&log.app, &mut from_the_start(AuditStream::Events)).await.pop().unwrap();

    assert_eq!(deletion["records"].as_array().unwrap().len(), 9);
    log.assert_intact(&[]).await;
    execute(&log.app, "UPDATE audit_parts SET changes = '[]' WHERE part = 1").await;
    log.assert_first_finding(deletion["id"].as_str().unwrap().parse().unwrap(), "was edited").await;
}
