//! Importing contracts, through an MCP client.

mod again;
mod rights;
mod spreadsheets;

use std::io::{Cursor, Write};

use areaway_imports as _;
use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

struct Office {
    app: TestApp,
    acme: TestArea,
    admin: Client,
    bo: Client,
    workflow: Value,
}

impl Office {
    async fn open() -> Self {
        Self::within(TestApp::start().await).await
    }

    async fn within(app: TestApp) -> Self {
        let acme = app.area("Acme").await;
        let admin = acme.admin();
        let bo = acme.join("Bo", Role::Member).await;
        let workflow = json!({
            "name": "Contracts",
            "stages": [
                { "name": "Draft" },
                { "name": "Review" },
                { "name": "Approved", "requires": ["approval"] },
                { "name": "Signed", "requires": ["signature"] },
                { "name": "Expired" },
            ],
            "customFields": [{ "key": "seats", "label": "Licensed seats", "type": "number" }],
        });
        let workflow = admin.call("workflow_create", workflow).await["item"]["id"].take();
        Self { app, acme, admin, bo, workflow }
    }

    /// The arguments that import this spreadsheet, with a ZIP of these files if there are any.
    async fn request(
        &self,
        client: &Client,
        sheet: impl AsRef<[u8]>,
        files: &[(&str, &str)],
    ) -> Value {
        let sheet = upload(client, "register", sheet.as_ref()).await;
        let mut request = json!({ "workflowId": self.workflow, "uploadId": sheet });
        if !files.is_empty() {
            let zip = upload(client, "contracts.zip", &zip_of(files)).await;
            request["zipUploadIds"] = json!([zip]);
        }
        request
    }

    /// Runs an import to its end, and gives its report.
    async fn import(&self, client: &Client, request: Value) -> Value {
        let begun = client.call("card_import", request).await;
        self.finish(client, &begun).await
    }

    async fn finish(&self, client: &Client, begun: &Value) -> Value {
        self.app.run_jobs().await;
        let report = client.call("import_status", json!({ "importId": begun["importId"] })).await;
        assert_eq!(report["status"], "done");
        report
    }

    async fn count(&self, list: &str) -> Value {
        let tool = format!("list_{list}_query");
        self.admin.call(&tool, json!({ "count": true })).await["count"].take()
    }

    async fn card(&self, title: &str) -> Value {
        let query = json!({ "where": { "title": title } });
        self.admin.call("list_card_query", query).await["items"][0].take()
    }
}

async fn upload(client: &Client, name: &str, bytes: &[u8]) -> Value {
    let inline = json!({ "fileName": name, "base64": STANDARD.encode(bytes) });
    client.call("upload_inline", inline).await["uploadId"].take()
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn with(mut request: Value, key: &str, value: impl Into<Value>) -> Value {
    request[key] = value.into();
    request
}

/// How many rows were created, updated, unchanged and failed.
fn totals(report: &Value) -> [u64; 4] {
    ["created", "updated", "unchanged", "failed"].map(|key| report[key].as_u64().unwrap())
}

/// What the report says about a row.
fn said(report: &Value, row: u32) -> String {
    let item = report["items"].as_array().unwrap().iter().find(|item| item["row"] == row);
    let messages = item.unwrap()["messages"].as_array().into_iter().flatten();
    messages.filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn sweep() {
    let office = Office::within(TestApp::builder().sweep().start().await).await;
    let sheet = "Title,Counterparty,File\nLease,Harbour,lease.txt\n";
    let request = office.request(&office.bo, sheet, &[("lease.txt", "The rent is due.")]).await;
    assert_eq!(totals(&office.import(&office.bo, request).await), [1, 0, 0, 0]);
    office.app.assert_swept("imports");
}

#[tokio::test]
async fn a_long_report_comes_in_pages_with_its_problems_first() {
    let office = Office::open().await;
    let bo = &office.bo;
    let mut sheet = "Ref,Title\nA-1,Lease\n".to_owned();
    for number in 0..420 {
        sheet.push_str(&format!("B-{number},\n"));
    }
    let begun = bo.call("card_import", office.request(bo, sheet, &[]).await).await;
    let mut ask = json!({ "importId": begun["importId"], "waitSeconds": 0 });
    assert_eq!(bo.call("import_status", ask.clone()).await["status"], "running");
    office.app.run_jobs().await;

    let mut rows = Vec::new();
    loop {
        let report = bo.call("import_status", ask.clone()).await;
        assert_eq!(report["status"], "done");
        assert_eq!(totals(&report), [1, 0, 0, 420]);
        rows.extend(report["items"].as_array().unwrap().iter().map(|it| it["row"].clone()));
        let Some(skip) = report["nextSkip"].as_u64() else { break };
        ask["skip"] = json!(skip);
    }
    let expected: Vec<Value> = (3..=422_u32).chain([2]).map(Value::from).collect();
    assert_eq!(rows, expected);
    assert!(ask["skip"].is_u64(), "it took more than one page");
}
