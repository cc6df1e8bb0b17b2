//! Documents, through an MCP client.

mod access;
#[cfg(unix)]
mod parsers;
mod reading;
mod retention;
#[cfg(unix)]
mod scans;
mod search;
mod storage;
mod templates;

use areaway_audit as _;
use areaway_documents as _;
use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};

areaway_core::domain! { name: "parsers" }

async fn office(config: &str) -> (TestApp, TestArea, Client) {
    let app = TestApp::builder().config(config).start().await;
    let acme = app.area("Acme").await;
    let bo = acme.join("Bo", Role::Member).await;
    (app, acme, bo)
}

async fn upload(client: &Client, text: &str) -> Value {
    let inline = json!({ "fileName": "draft.txt", "text": text });
    client.call("upload_inline", inline).await["uploadId"].take()
}

/// Gives the new document's id.
async fn file(client: &Client, title: &str, text: &str) -> Value {
    let new = json!({ "uploadId": upload(client, text).await, "title": title });
    client.call("document_create", new).await["item"]["id"].take()
}

/// Sends bytes by PUT, and gives the new document.
async fn file_bytes(app: &TestApp, client: &Client, name: &str, bytes: Vec<u8>) -> Value {
    let upload = client.call("upload_create", json!({ "fileName": name })).await;
    let put = app.http().put(upload["uploadUrl"].as_str().unwrap()).body(bytes);
    assert_eq!(put.send().await.unwrap().status(), 200);
    let new = json!({ "uploadId": upload["uploadId"], "title": name });
    client.call("document_create", new).await["item"].take()
}

async fn revise(client: &Client, document: &Value, text: &str) -> Value {
    let new = json!({ "documentId": document, "uploadId": upload(client, text).await });
    client.call("document_add_version", new).await["item"].take()
}

/// The titles that a search finds.
async fn found(client: &Client, text: &str) -> Vec<String> {
    let hits = client.call("document_search", json!({ "text": text, "take": 50 })).await;
    let hits = hits["items"].as_array().unwrap();
    hits.iter().map(|hit| hit["title"].as_str().unwrap().into()).collect()
}

async fn download(app: &TestApp, client: &Client, document: &Value) -> reqwest::Response {
    let link = client.call("document_download", json!({ "documentId": document })).await;
    app.http().get(link["url"].as_str().unwrap()).send().await.unwrap()
}

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let area = app.area("Acme").await;
    let bo = area.join("Bo", Role::Member).await;
    let id = file(&bo, "Lease", "The rent is due monthly.").await;
    revise(&bo, &id, "The rent is due yearly.").await;
    for tool in ["document_read", "document_compare", "document_download"] {
        bo.call(tool, json!({ "documentId": id })).await;
    }
    let scan = include_bytes!("../../../../reader/tests/fixtures/scanned.pdf");
    let scan = file_bytes(&app, &bo, "scan.pdf", scan.to_vec()).await;
    bo.call("document_view", json!({ "documentId": scan["id"] })).await;
    bo.call("resource:document_text", json!({ "documentId": id, "version": 1 })).await;
    bo.complete("resource:document_text", "version", "", json!({ "documentId": id })).await;
    bo.call("prompt:review_draft", json!({ "document": "Lease" })).await;
    bo.complete("prompt:review_draft", "document", "", json!({})).await;
    let card = templates::card(&area.admin()).await;
    let template = templates::template(&app, &bo, &["{{title}}"]).await;
    bo.call("document_generate", json!({ "cardId": card, "templateId": template })).await;
    found(&bo, "rent").await;
    bo.call("list_document_query", json!({})).await;
    bo.call("list_documentVersion_query", json!({})).await;
    let rename = json!({ "where": { "id": id }, "data": { "title": "Office lease" } });
    bo.call("list_document_update", rename).await;
    bo.call("list_document_delete", json!({ "where": { "id": id } })).await;
    area.admin().call("document_purge", json!({ "documentId": id })).await;
    app.assert_swept("documents");
}

#[tokio::test]
async fn an_upload_is_filed_once_and_a_refusal_does_not_use_it_up() {
    let (_, acme, bo) = office("").await;
    let new = json!({ "uploadId": upload(&bo, "text").await, "title": "Lease" });
    let mut misfiled = new.clone();
    misfiled["folderId"] = new["uploadId"].clone();
    assert!(bo.fail("document_create", misfiled).await.contains("no such folder"));
    assert!(acme.admin().fail("document_create", new.clone()).await.contains("no such upload"));

    let create = || bo.try_call("document_create", new.clone());
    let (one, two) = tokio::join!(create(), create());
    assert!(one.is_ok() != two.is_ok(), "{one:?} {two:?}");
    assert!(one.and(two).unwrap_err().to_string().contains("used already"));

    let waiting = bo.call("upload_create", json!({ "fileName": "a.pdf" })).await;
    let early = json!({ "uploadId": waiting["uploadId"], "title": "Early" });
    assert!(bo.fail("document_create", early).await.contains("No file has arrived"));
    assert_eq!(bo.call("list_document_query", json!({ "count": true })).await["count"], 1);
}

#[tokio::test]
async fn versions_added_at_once_each_get_a_number() {
    let (_, _, bo) = office("").await;
    let id = file(&bo, "Lease", "first").await;
    let added =
        tokio::join!(revise(&bo, &id, "red"), revise(&bo, &id, "green"), revise(&bo, &id, "blue"));
    let mut added = [(added.0, "red"), (added.1, "green"), (added.2, "blue")];
    added.sort_by_key(|(version, _)| version["number"].as_i64());
    for (number, (version, text)) in (2..).zip(added) {
        assert_eq!(version["number"], number);
        let read = bo.call("document_read", json!({ "documentId": id, "version": number })).await;
        assert_eq!(read["pages"][0]["text"], text);
        assert_eq!(found(&bo, text).await.len(), usize::from(number == 4));
    }
}

#[tokio::test]
async fn a_download_is_an_attachment_whose_link_does_nothing_else() {
    let (app, acme, bo) = office("").await;
    let page = b"<script>alert(1)</script>";
    let id = file_bytes(&app, &bo, "été.html", page.to_vec()).await["id"].take();
    let viewer = acme.join("Cy", Role::Viewer).await.with_scopes(&["mcp:read"]);
    let response = download(&app, &viewer, &id).await;
    let url = response.url().to_string();
    assert_eq!(response.headers()["content-type"], "application/octet-stream");
    assert_eq!(
        response.headers()["content-disposition"],
        "attachment; filename=\"_t_.html\"; filename*=UTF-8''%C3%A9t%C3%A9.html"
    );
    assert_eq!(&response.bytes().await.unwrap()[..], page);

    let status = async |url: &str| app.http().get(url).send().await.unwrap().status();
    assert_eq!(status(&url).await, 200);
    assert_eq!(status(&url.replace("downloads", "uploads")).await, 404);
    let later = jiff::Timestamp::now() + jiff::SignedDuration::from_mins(11);
    app.gate().tidy(later).await.unwrap();
    assert_eq!(status(&url).await, 404);
}
