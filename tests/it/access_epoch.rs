//! Replicas keep callers in memory. The changes here are hand-written SQL, of which no server hears.

use std::time::Duration;

use areaway_store::{Reach, sql};
use areaway_testkit::{Client, Failure, OperatorRole, Role, TestApp, json};
use jiff::Timestamp;

async fn by_hand(app: &TestApp, script: &str) {
    let mut tx = app.store().write_unisolated(Reach::AllAreas).await.unwrap();
    tx.script(script.into()).await.unwrap();
    tx.commit().await.unwrap();
}

async fn epoch(app: &TestApp) -> String {
    let select = format!("SELECT {}", app.store().epoch_of("access_stamps"));
    let mut rows: Vec<(String,)> = app.store().look_up(sql!(select)).await.unwrap();
    rows.remove(0).0
}

/// What becomes of a read in the client's area.
async fn read(client: &Client) -> &'static str {
    match client.try_call("list_contact_query", json!({})).await {
        Ok(_) => "answered",
        Err(Failure::Http { status: 401, .. }) => "unauthorized",
        Err(Failure::Tool(_)) => "refused",
        Err(other) => panic!("{other}"),
    }
}

#[tokio::test]
async fn each_kind_of_removal_stops_the_very_next_call_on_another_replica() {
    let app = TestApp::start().await;
    let replica = app.replica().await;
    let acme = app.area("Acme").await;
    for (removal, outcome) in [
        ("DELETE FROM members WHERE user_id = 'USER'", "refused"),
        ("UPDATE members SET status = 'disabled' WHERE user_id = 'USER'", "refused"),
        ("UPDATE users SET disabled = TRUE WHERE id = 'USER'", "unauthorized"),
        ("DELETE FROM oauth_tokens WHERE user_id = 'USER'", "unauthorized"),
        // As a restore would: the stamps are those that the replica knows, and the token is gone.
        (
            "CREATE TABLE saved AS SELECT * FROM access_stamps;
             DELETE FROM oauth_tokens WHERE user_id = 'USER';
             DELETE FROM access_stamps;
             INSERT INTO access_stamps SELECT * FROM saved;
             DROP TABLE saved",
            "unauthorized",
        ),
        ("DELETE FROM oauth_keys", "unauthorized"),
    ] {
        let bo = acme.join("Bo", Role::Member).await.through(&replica);
        assert_eq!(read(&bo).await, "answered");
        assert_eq!(read(&bo).await, "answered");

        by_hand(&app, &removal.replace("USER", &bo.user_id().to_string())).await;

        assert_eq!(read(&bo).await, outcome, "{removal}");
    }
}

#[tokio::test]
async fn a_lower_role_and_a_blocked_client_hold_from_the_very_next_call_on_another_replica() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin().promote(OperatorRole::Operator).await;
    let ada = ada.through(&app.replica().await);
    let is_offered = async |tool: &str| ada.tool_names().await.iter().any(|name| name == tool);
    for (change, tool) in [
        ("UPDATE members SET role = 'viewer'", "list_contact_create"),
        ("UPDATE users SET operator_role = NULL", "console_tool_enable"),
    ] {
        assert!(is_offered(tool).await);
        by_hand(&app, change).await;
        assert!(!is_offered(tool).await, "{change}");
    }

    assert_eq!(read(&ada).await, "answered");
    let mut tx = app.store().write(Reach::NoArea).await.unwrap();
    let block = "INSERT INTO blocked_clients (client_id, blocked_at) VALUES ('areaway-cli', $1)";
    tx.execute(sql!(block, Timestamp::now())).await.unwrap();
    tx.commit().await.unwrap();
    assert_eq!(read(&ada).await, "unauthorized");
}

#[tokio::test]
async fn ordinary_writes_and_new_tokens_leave_the_epoch_alone() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let before = epoch(&app).await;

    ada.call("list_contact_create", json!({ "data": { "name": "Dana" } })).await;
    let scopes = app.gate().registry().scopes();
    let token = app.provider().mint(ada.user_id(), &scopes, Duration::from_secs(600)).await;
    app.client(token.unwrap()).call("auth_whoami", json!({})).await;
    by_hand(&app, "UPDATE members SET title = 'Counsel'; UPDATE users SET name = name").await;
    app.gate().tidy(Timestamp::now()).await.unwrap();

    assert_eq!(epoch(&app).await, before);
}

#[tokio::test]
async fn two_changes_of_access_do_not_conflict() {
    let app = TestApp::start().await;
    let block = async |client: &str| {
        let mut tx = app.store().write(Reach::NoArea).await.unwrap();
        let insert = "INSERT INTO blocked_clients (client_id, blocked_at) VALUES ($1, $2)";
        tx.execute(sql!(insert, client, Timestamp::now())).await.unwrap();
        tx
    };
    let before = epoch(&app).await;
    let first = block("first").await;
    // SQLite has one writer at a time.
    if app.store().is_postgres() {
        block("second").await.commit().await.unwrap();
    }
    let between = epoch(&app).await;
    first.commit().await.unwrap();

    let after = epoch(&app).await;
    assert_ne!(after, before);
    assert_ne!(after, between);
}
