//! The master key: setting it, changing it, getting it wrong and losing it.

use std::process::Command;

use areaway_store::sql;

use crate::program::{Installation, Running, complaint, output};

const FIRST: &str = "the first master key, which is long enough";
const SECOND: &str = "the second master key, which is long enough";
/// The same URL for every server, so that a token holds at all of them.
const SERVE: &str = "serve --public-url http://localhost";

fn with_key(it: &Installation, key: &str, words: &str) -> Command {
    let mut command = it.command(words);
    command.env("AREAWAY_MASTER_KEY", key);
    command
}

fn changing_keys(it: &Installation, words: &str) -> Command {
    let mut command = with_key(it, SECOND, words);
    command.env("AREAWAY_PREVIOUS_MASTER_KEY", FIRST);
    command
}

fn start(mut command: Command) -> Running {
    let mut server = Running::start(&mut command);
    server.url = format!("http://{}/api/mcp", server.listen);
    server
}

async fn accepts(server: &Running, token: &str) -> bool {
    server.call(token, "auth_whoami").await.is_ok()
}

async fn column(it: &Installation, select: &str) -> Vec<String> {
    let rows: Vec<(String,)> = it.store().await.look_up(sql!(select)).await.unwrap();
    let mut values: Vec<String> = rows.into_iter().map(|(value,)| value).collect();
    values.sort();
    values
}

async fn secrets(it: &Installation) -> Vec<String> {
    let mut all = column(it, "SELECT private_key FROM oauth_keys").await;
    all.extend(column(it, "SELECT secret FROM server_secrets").await);
    all.extend(column(it, "SELECT secret FROM secret_versions").await);
    assert!(all.len() >= 5);
    all
}

fn is_encrypted(secret: &str) -> bool {
    secret.starts_with("encrypted:")
}

/// An installation that has had the first key from its start, its server, and a token.
async fn encrypted() -> (Installation, Running, String) {
    let it = Installation::new().await;
    let server = start(with_key(&it, FIRST, SERVE));
    it.run("area create Acme --admin ada@acme.example");
    let token = output(&mut with_key(&it, FIRST, "token --user ada@acme.example"));
    (it, server, token)
}

#[tokio::test]
async fn a_server_that_other_machines_can_reach_needs_a_master_key() {
    let it = Installation::new().await;
    let in_public = "serve --public-url https://mcp.example.com";

    assert!(it.fail(in_public).contains("set AREAWAY_MASTER_KEY"));
    assert!(!it.path(".areaway").exists());
    let findings = it.findings("doctor --public-url https://mcp.example.com");
    assert!(findings.contains("needs a master key"), "{findings}");

    let _server = start(with_key(&it, FIRST, in_public));
    assert!(is_encrypted(&column(&it, "SELECT private_key FROM oauth_keys").await[0]));
}

#[tokio::test]
async fn a_master_key_that_is_added_later_encrypts_the_keys_and_ends_no_token() {
    let it = Installation::new().await;
    let keyless = start(it.command(SERVE));
    it.run("user add ada@acme.example");
    let token = it.run("token --user ada@acme.example");
    assert!(it.run("doctor").contains("warn  keys      AREAWAY_MASTER_KEY is not set"));

    // A key in one shell must not lock out a server that lacks it.
    output(&mut with_key(&it, SECOND, "keys rotate --revoke upstreams"));
    assert!(complaint(&mut with_key(&it, SECOND, "keys encrypt")).contains("start the server"));
    assert!(!secrets(&it).await.iter().any(|secret| is_encrypted(secret)));

    let server = start(with_key(&it, FIRST, SERVE));
    if it.store().await.is_postgres() {
        assert!(accepts(&keyless, &token).await);
        assert!(output(&mut with_key(&it, FIRST, "doctor")).contains("will be encrypted at"));
        output(&mut with_key(&it, FIRST, "keys encrypt"));
    }

    assert!(secrets(&it).await.iter().all(|secret| is_encrypted(secret)));
    assert!(accepts(&server, &token).await);
    assert!(output(&mut with_key(&it, FIRST, "doctor")).contains("ok    keys"));
}

#[tokio::test]
async fn a_wrong_or_missing_master_key_stops_the_start_and_changes_nothing() {
    let (it, server, _) = encrypted().await;
    drop(server);
    // So that there is a migration to apply.
    it.execute("DROP TABLE installation; DELETE FROM schema_migrations WHERE owner = 'cli'").await;
    let counts = it.counts().await;
    let stored = secrets(&it).await;
    let data_keys = column(&it, "SELECT wrapped FROM data_keys").await;
    assert!(stored.iter().all(|secret| is_encrypted(secret)));

    let wrong = complaint(&mut with_key(&it, SECOND, SERVE));
    assert!(wrong.contains("the master key is not the one") && !wrong.contains(SECOND), "{wrong}");
    assert!(it.fail(SERVE).contains("Set AREAWAY_MASTER_KEY"));
    assert!(complaint(&mut with_key(&it, "short", SERVE)).contains("at least 32 characters"));
    assert!(it.findings("doctor").contains("FAIL  keys"));

    assert_eq!(it.counts().await, counts);
    assert_eq!(secrets(&it).await, stored);
    assert_eq!(column(&it, "SELECT wrapped FROM data_keys").await, data_keys);
}

#[tokio::test]
async fn the_master_key_changes_while_a_server_with_the_old_one_runs() {
    let (it, old, token) = encrypted().await;
    assert!(output(&mut changing_keys(&it, "doctor")).contains("keep both"));

    let new = start(changing_keys(&it, SERVE));

    output(&mut with_key(&it, SECOND, "keys rotate"));
    output(&mut with_key(&it, SECOND, "keys rotate secret"));
    assert!(accepts(&old, &token).await);
    assert!(accepts(&new, &token).await);
    assert!(complaint(&mut with_key(&it, FIRST, SERVE)).contains("is not the one"));

    // This makes a data key that the running server has yet to learn of.
    output(&mut with_key(&it, SECOND, "keys rotate --revoke"));
    assert_eq!(column(&it, "SELECT id FROM data_keys").await.len(), 2);
    let token = output(&mut with_key(&it, SECOND, "token --user ada@acme.example"));
    let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    let published = http.get(format!("http://{}/oauth/jwks", new.listen)).send().await.unwrap();
    assert_eq!(published.status(), 200);
    assert!(accepts(&start(with_key(&it, SECOND, SERVE)), &token).await);
}

#[tokio::test]
async fn a_backup_needs_no_master_key_and_its_restore_needs_the_one_of_that_time() {
    let (original, _server, token) = encrypted().await;
    assert!(original.run("backup copy").contains("Keep the value of AREAWAY_MASTER_KEY"));
    let restored = Installation::new().await;

    let said = restored.run(&format!("restore --keep-access {}", original.path("copy").display()));

    assert!(said.contains("will not start on it yet"), "{said}");
    assert!(accepts(&start(changing_keys(&restored, SERVE)), &token).await);
}

#[tokio::test]
async fn a_lost_master_key_costs_the_tokens_and_no_record() {
    let (it, server, old_token) = encrypted().await;
    drop(server);
    let reset = "keys reset --master-key-is-lost";
    assert!(complaint(&mut with_key(&it, FIRST, reset)).contains("nothing to reset"));
    assert!(it.fail("keys reset").contains("--master-key-is-lost"));
    assert!(it.fail("user add bo@acme.example").contains("Set AREAWAY_MASTER_KEY"));

    it.run(reset);

    let server = start(with_key(&it, SECOND, SERVE));
    let token = output(&mut with_key(&it, SECOND, "token --user ada@acme.example"));
    let areas = server.call(&token, "area_list").await.unwrap();
    assert_eq!(areas["items"][0]["name"], "Acme");
    assert!(!accepts(&server, &old_token).await);
    assert!(!it.run("user list").contains("bo@acme.example"));
    assert!(output(&mut with_key(&it, SECOND, "audit verify")).contains("is intact"));
}
