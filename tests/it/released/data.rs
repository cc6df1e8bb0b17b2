//! Starts today's server on each release's demo, and reads it back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use areaway_store::{Reach, Store, sql};
use areaway_testkit::{Client, TestApp, TestDatabase, Value, json};
use jiff::{SignedDuration, Timestamp};

use super::{read, released_tools, releases, sha256};

#[tokio::test(flavor = "multi_thread")]
async fn each_releases_demo_opens_and_reads_back() {
    for release in releases() {
        let database = TestDatabase::create().await;
        load(&release, &database).await;
        let before = count_records(&Store::open(database.url(), 1).await.unwrap()).await;
        let app = start_on(&database).await;

        // A table that is gone may have been renamed, which the lists below would show.
        for (table, after) in count_records(app.store()).await {
            let before = before.get(&table).copied().unwrap_or_default();
            assert!(after >= before, "`{table}` of {} has lost rows", release.display());
        }
        let ada = Person::named(&app, "ada").await;
        let counts = count_every_list(&release, &ada).await;
        assert!(!counts.contains("card 0"), "{counts}");
        each_version_has_its_file(&app, &ada).await;
        no_queued_job_fails(&app).await;
    }
}

pub(super) async fn start_on(database: &TestDatabase) -> TestApp {
    let files = database.data_dir().join("files");
    let config = format!("database_url = '{}'\nfiles.dir = {files:?}", database.url());
    TestApp::builder().config(config).start().await
}

/// The number of rows in each table that holds areas' records.
async fn count_records(store: &Store) -> BTreeMap<String, i64> {
    let mut tx = store.read(Reach::AllAreas).await.unwrap();
    let mut counts = BTreeMap::new();
    for (name, table) in tx.describe().await.unwrap() {
        if table.in_area() && table.columns.iter().any(|column| column.name == "updated_at") {
            let count = sql!(format!("SELECT count(*) FROM \"{name}\""));
            let (count,): (i64,) = tx.one(count).await.unwrap().unwrap();
            counts.insert(name, count);
        }
    }
    tx.rollback().await;
    counts
}

async fn each_version_has_its_file(app: &TestApp, ada: &Person) {
    let versions = ada.call("list_documentVersion_query", json!({ "take": 100 })).await;
    assert_ne!(versions["items"], json!([]));
    for version in versions["items"].as_array().unwrap() {
        let which = json!({ "documentId": version["documentId"], "version": version["number"] });
        let link = ada.call("document_download", which).await;
        let file = app.http().get(link["url"].as_str().unwrap()).send().await.unwrap();
        assert_eq!(version["sha256"], sha256(&file.bytes().await.unwrap()));
    }
}

async fn no_queued_job_fails(app: &TestApp) {
    let much_later = Timestamp::now() + SignedDuration::from_hours(50 * 365 * 24);
    assert!(app.run_jobs_due_at(much_later).await > 0);
    let failing = sql!("SELECT name, error FROM jobs WHERE error IS NOT NULL");
    let mut tx = app.store().read(Reach::NoArea).await.unwrap();
    let failing: Vec<(String, String)> = tx.all(failing).await.unwrap();
    assert_eq!(failing, []);
}

/// Loads the dump and the files that suit this database, and says which folder had them.
pub(super) async fn load(release: &Path, database: &TestDatabase) -> PathBuf {
    let store = Store::open(database.url(), 1).await.unwrap();
    let folder = release.join(if store.is_postgres() { "postgres" } else { "sqlite" });
    let mut tx = store.write_unisolated(Reach::AllAreas).await.unwrap();
    tx.script(read(&folder, "dump.sql")).await.unwrap();
    tx.commit().await.unwrap();
    let mut copy = std::process::Command::new("cp");
    assert!(
        copy.arg("-R")
            .arg(folder.join("files"))
            .arg(database.data_dir())
            .status()
            .unwrap()
            .success()
    );
    folder
}

/// One of a record's people, in the first of their areas.
pub(super) struct Person {
    pub(super) client: Client,
    pub(super) area: Value,
}

impl Person {
    pub(super) async fn named(app: &TestApp, name: &str) -> Self {
        let user = app.directory().user_by_email(&format!("{name}@acme.example")).await.unwrap();
        let (scopes, hour) = (app.gate().registry().scopes(), Duration::from_secs(3600));
        let token = app.provider().mint(user.unwrap().id, &scopes, hour).await.unwrap();
        Self::of(app.client(token)).await
    }

    pub(super) async fn of(client: Client) -> Self {
        let area = client.call("area_list", json!({})).await["items"][0]["id"].take();
        Self { client, area }
    }

    pub(super) async fn call(&self, tool: &str, mut arguments: Value) -> Value {
        arguments["areaId"] = self.area.clone();
        self.client.call(tool, arguments).await
    }

    pub(super) async fn first(&self, list: &str, filter: Value) -> Value {
        let query = json!({ "where": filter });
        self.call(&format!("list_{list}_query"), query).await["items"][0].clone()
    }
}

/// Reads every row whole, so that each stored value is decoded.
pub(super) async fn count_every_list(release: &Path, who: &Person) -> String {
    let mut counts = Vec::new();
    for tool in released_tools(release) {
        let tool = tool["name"].as_str().unwrap();
        let Some(list) = tool.strip_prefix("list_").and_then(|it| it.strip_suffix("_query")) else {
            continue;
        };
        let (mut count, mut more) = (0, true);
        while more {
            let page = who.call(tool, json!({ "take": 100, "skip": count })).await;
            count += page["items"].as_array().unwrap().len();
            more = page["hasMore"] == true;
        }
        counts.push(format!("{list} {count}"));
    }
    counts.join(", ")
}
