//! Commands that only look change nothing, and few commands create a database.

use crate::program::Installation;

const LISTINGS: [&str; 3] = ["user list", "area list", "jobs"];

#[tokio::test]
async fn a_mistyped_place_gets_no_database() {
    let it = Installation::new().await;
    let changes = ["user disable ada@acme.example", "keys rotate", "backup copy"];
    for words in LISTINGS.iter().chain(&changes) {
        let said = it.fail(&format!("{words} --data-dir mistyped"));
        assert!(said.contains("check --data-dir and --database-url"), "{words}: {said}");
    }
    let report = it.run("doctor --data-dir mistyped");
    assert!(report.contains("warn  database") && report.contains("check --data-dir"), "{report}");
    assert!(report.contains("ok    provider"), "{report}");

    assert_eq!(std::fs::read_dir(it.path("")).unwrap().count(), 0);
    assert!(it.counts().await.is_empty());
}

#[tokio::test]
async fn another_programs_database_is_left_alone() {
    let it = Installation::new().await;
    it.execute("CREATE TABLE plots (area_id uuid); INSERT INTO plots VALUES (NULL)").await;
    for words in LISTINGS.iter().chain(&["migrate", "serve", "user add ada@acme.example"]) {
        assert!(it.fail(words).contains("another program's tables, such as `plots`"), "{words}");
    }
    assert!(it.findings("doctor").contains("another program's tables"));
    assert_eq!(it.counts().await, [("plots".to_owned(), 1)].into());
}

#[tokio::test]
async fn looking_applies_no_migration_and_adds_no_key() {
    let it = Installation::new().await;
    it.run("migrate");
    let migrated = it.counts().await;
    for words in LISTINGS.iter().chain(&["doctor"]) {
        it.run(words);
    }
    assert_eq!(it.counts().await, migrated);

    it.execute("DROP TABLE installation; DELETE FROM schema_migrations WHERE owner = 'cli'").await;
    let behind = it.counts().await;
    for words in LISTINGS {
        assert!(it.fail(words).contains("run `backup` and then `migrate`"), "{words}");
    }
    assert_eq!(it.counts().await, behind);
}

#[tokio::test]
async fn a_sqlite_url_with_parameters_makes_no_file_of_that_name() {
    let it = Installation::new().await;
    assert!(it.fail("migrate --database-url sqlite://a.db?mode=rwc").contains("remove the `?`"));
    assert_eq!(std::fs::read_dir(it.path("")).unwrap().count(), 0);
}
