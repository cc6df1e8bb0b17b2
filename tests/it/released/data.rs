//! Starts today's server on each release's demo, and reads it back.

use std::path::Path;
use std::time::Duration;

use areaway_store::{Reach, Store, sql};
use areaway_testkit::{Client, TestApp, TestDatabase, Value, json};

use super::{read, released_tools, releases, v0_1_0, version};

#[tokio::test(flavor = "multi_thread")]
async fn each_releases_demo_opens_and_reads_back() {
    for release in releases() {
        let database = TestDatabase::create().await;
        load(&release, &database).await;
        let files = database.data_dir().join("files");
        let config = format!("database_url = '{}'\nfiles.dir = {files:?}", database.url());
        let app = TestApp::builder().config(config).start().await;
        stored_files_are_counted(&app).await;
        match version(&release) {
            "0.1.0" => v0_1_0::check(&release, &app).await,
            other => panic!("write what the demo of {other} holds, in a folder beside v0_1_0"),
        }
    }
}

async fn stored_files_are_counted(app: &TestApp) {
    let sizes = "SELECT CAST(sum(file_bytes) AS BIGINT), CAST(sum(text_bytes) AS BIGINT),
                        (SELECT CAST(sum(size) AS BIGINT) FROM document_versions)
                 FROM area_sizes";
    let mut tx = app.store().read(Reach::AllAreas).await.unwrap();
    let (files, text, versions): (i64, i64, i64) = tx.one(sql!(sizes)).await.unwrap().unwrap();
    assert_eq!(files, versions);
    assert!(text > 0);
}

pub(super) async fn load(release: &Path, database: &TestDatabase) {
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
}

/// One of the demo's people, in the first of their areas.
pub(super) struct Person {
    pub(super) client: Client,
    pub(super) area: Value,
}

impl Person {
    pub(super) async fn named(app: &TestApp, name: &str) -> Self {
        let user = app.directory().user_by_email(&format!("{name}@acme.example")).await.unwrap();
        let (scopes, hour) = (app.gate().registry().scopes(), Duration::from_secs(3600));
        let client =
            app.client(app.provider().mint(user.unwrap().id, &scopes, hour).await.unwrap());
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
