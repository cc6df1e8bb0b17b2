//! What 0.1.0 read or indexed in its own way gets today's reading in the background.

use std::io::Write;

use areaway_store::{Reach, Store, sql};
use areaway_testkit::{TestApp, TestDatabase, json};

use super::data::{Person, load};
use super::releases;

const BODY: &str = "<document><body>
    <p><r><t>Cover</t><br type='page'/></r></p>
    <p><r><t>Either party may terminate this Agreement on </t></r>
       <r><rPr><strike/></rPr><t>60</t></r><r><t>30 days' notice.</t></r></p>
    </body></document>";
const MISREAD: &str = "Cover\nEither party may terminate this Agreement on 6030 days' notice.";

/// Makes the demo's reviewed version a DOCX that 0.1.0 misread, and loses another version's file.
async fn misread_demo() -> (TestDatabase, TestApp) {
    let database = TestDatabase::create().await;
    let release = releases().into_iter().find(|release| release.ends_with("0.1.0")).unwrap();
    load(&release, &database).await;
    let files = database.data_dir().join("files");
    let store = Store::open(database.url(), 1).await.unwrap();
    let mut tx = store.write_unisolated(Reach::AllAreas).await.unwrap();
    let reviewed =
        "(SELECT version_id FROM reviews r JOIN review_comments c ON c.review_id = r.id)";
    let path_where = |test: &str| {
        let path = "CAST(area_id AS TEXT) || '/' || CAST(file AS TEXT)";
        sql!(format!("SELECT {path} FROM document_versions WHERE {test} ORDER BY id DESC LIMIT 1"))
    };

    let (path,): (String,) =
        tx.one(path_where(&format!("id = {reviewed}"))).await.unwrap().unwrap();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(files.join(path)).unwrap());
    zip.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(BODY.as_bytes()).unwrap();
    zip.finish().unwrap();
    let page = format!("UPDATE search_pages SET body = $1 WHERE text_id = {reviewed}");
    tx.execute(sql!(page, MISREAD)).await.unwrap();
    tx.execute(sql!("UPDATE review_comments SET quote = 'on 6030 days'")).await.unwrap();
    tx.execute(sql!(format!("UPDATE extractions SET version_id = {reviewed}"))).await.unwrap();

    let (path,): (String,) = tx.one(path_where("signed_copy")).await.unwrap().unwrap();
    std::fs::remove_file(files.join(path)).unwrap();
    tx.commit().await.unwrap();
    drop(store);

    let config = format!("database_url = '{}'\nfiles.dir = {files:?}", database.url());
    (database, TestApp::builder().config(config).start().await)
}

#[tokio::test(flavor = "multi_thread")]
async fn stored_versions_are_read_again_and_quotes_follow() {
    let (_database, app) = misread_demo().await;
    let ada = Person::named(&app, "ada").await;
    let review = ada.first("review", json!({ "comments": { "some": {} } })).await;
    let version = json!({ "documentId": review["documentId"], "version": 1 });
    let before = ada.call("document_read", version.clone()).await;
    assert_eq!(before["pages"][0]["text"], MISREAD);
    assert!(before["warnings"][0].as_str().unwrap().contains("earlier release"), "{before}");

    app.run_jobs().await;
    let after = ada.call("document_read", version.clone()).await;
    let sentence = "Either party may terminate this Agreement on 30 days' notice.";
    assert_eq!(after["pages"][1]["text"], sentence);
    assert_eq!(after["warnings"], json!(["Struck-through text on page 2 was left out."]));
    let comment = ada.first("reviewComment", json!({})).await;
    assert_eq!((&comment["quote"], &comment["page"]), (&json!("on 30 days'"), &json!(2)));
    assert_eq!(
        ada.call("extraction_get", version).await["terms"],
        json!([{ "key": "noticePeriod", "value": "30 days", "quote": sentence, "page": 2 }])
    );

    // The version whose file is lost holds up no other, and keeps its text.
    let versions = ada.call("list_documentVersion_query", json!({ "take": 100 })).await;
    let mut not_read_again = Vec::new();
    for version in versions["items"].as_array().unwrap() {
        let which = json!({ "documentId": version["documentId"], "version": version["number"] });
        if ada.call("document_read", which).await["warnings"].to_string().contains("earlier") {
            not_read_again.push(&version["signedCopy"]);
        }
    }
    assert_eq!(not_read_again, [true]);
    let found = ada.call("contact_search", json!({ "text": "laerke moller son" })).await;
    assert_eq!(found["items"][0]["name"], "Lærke Møller");
}
