//! Which migrations may run while a server of the release before is at work.

use areaway_cli::host::Database;
use areaway_store::{Migration, Migrations, Store};
use areaway_testkit::{TestApp, TestDatabase};

const fn step(sql: &'static str) -> Migration {
    Migration { name: "0001", sqlite: sql, postgres: sql }
}

static HARMLESS: Migrations = Migrations {
    name: "shelves",
    after: &[],
    steps: &[step("CREATE TABLE shelves (id bigint)")],
    unwalled: &[],
};
static EXCLUSIVE: Migrations = Migrations {
    name: "boxes",
    after: &[],
    steps: &[step("-- stop older servers\nCREATE TABLE boxes (id bigint)")],
    unwalled: &[],
};

/// Today's server stands for the older one, so this also shows that the next release will find it.
#[tokio::test(flavor = "multi_thread")]
async fn only_a_step_that_says_so_is_refused_beside_a_running_server() {
    let database = TestDatabase::create().await;
    let config = format!("database_url = '{}'", database.url());
    let older = TestApp::builder().config(config).worker().start().await;
    let mut owners = Database::migrations(older.gate().registry());
    let newer = Store::open(database.url(), 1).await.unwrap();

    owners.push(&HARMLESS);
    newer.migrate(&owners).await.unwrap();

    owners.push(&EXCLUSIVE);
    let refusal = newer.migrate(&owners).await.unwrap_err().to_string();
    assert!(refusal.starts_with("an older server"), "{refusal}");
    assert!(refusal.contains("`0001` of `boxes`"), "{refusal}");
    assert_eq!(newer.schema(&owners).await.unwrap().pending, 1);
}
