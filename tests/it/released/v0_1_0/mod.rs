//! What the demo of 0.1.0 holds. Nothing here rests on the date.

mod answers;
mod contracts;
mod old;
mod sign_in;

use areaway_store::{Reach, sql};
use areaway_testkit::{TestApp, Value, json};
use jiff::{SignedDuration, Timestamp};

use self::old::Old;
use super::data::{Person, count_every_list, start_on};

const DEAL: &str = "Northwind master services agreement";

/// How many records of each list Ada sees in Acme Legal.
const COUNTS: &str = "approvalStep 14, approval 8, auditEvent 123, card 14, comment 3, contact 12, \
    documentVersion 11, document 9, envelope 4, folder 5, form 1, member 6, reviewComment 1, \
    review 2, signer 6, stage 18, submission 2, workflow 4";

#[tokio::test(flavor = "multi_thread")]
async fn the_demo_holds_what_it_held() {
    let old = Old::load().await;
    let app = start_on(&old.database).await;
    stored_files_are_counted(&app).await;
    let ada = Person::named(&app, "ada").await;
    assert_eq!(count_every_list(&old.release, &ada).await, COUNTS);
    records_have_their_values(&ada).await;
    documents_have_their_text(&app, &ada).await;
    walls_and_rules_hold(&app, &ada).await;
    work_goes_on(&app, &ada).await;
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

async fn records_have_their_values(ada: &Person) {
    assert_eq!(ada.client.call("auth_whoami", json!({})).await["name"], "Ada Okafor");
    let table = json!([
        ["member", { "email": "ada@acme.example" }, { "role": "admin", "title": "Head of Legal" }],
        ["contact", { "name": { "startsWith": "MØLLER" } }, { "name": "Møller & Søn" }],
        ["card", { "title": DEAL }, { "value": "480000", "currency": "EUR", "stageName": "In review" }],
        ["card", { "confidential": true }, { "counterpartyName": "Kestrel Robotics" }],
        ["stage", { "name": "Approved" }, { "requires": ["approval"], "position": 3 }],
        ["submission", {}, { "formName": "NDA request", "submitterName": "Cy Moreau" }],
        ["reviewComment", {}, { "quote": "due within 60 days", "page": 1 }],
        ["approval", { "status": "rejected" }, { "cardTitle": "Bluefern conference sponsorship" }],
        ["envelope", { "status": "declined" }, { "documentTitle": "Bluefern training order" }],
        ["signer", { "email": "emil@harbour.example" }, { "status": "signed" }],
        ["auditEvent", { "tool": "review_complete" }, { "actorName": "Ada Okafor" }],
    ]);
    for row in table.as_array().unwrap() {
        let found = ada.first(row[0].as_str().unwrap(), row[1].clone()).await;
        for (field, value) in row[2].as_object().unwrap() {
            assert_eq!(found[field], *value, "{row}: {found}");
        }
    }
    let card = ada.first("card", json!({ "title": DEAL })).await;
    let created: Timestamp = card["createdAt"].as_str().unwrap().parse().unwrap();
    let due: Timestamp = format!("{}T00:00Z", card["dueDate"].as_str().unwrap()).parse().unwrap();
    // It was set 21 days ahead, at some hour of the day.
    assert!((19 * 24..=21 * 24).contains(&due.duration_since(created).as_hours()), "{card}");
    assert_eq!(ada.first("submission", json!({})).await["answers"]["mutual"], true);
    let event = ada.first("auditEvent", json!({ "tool": "review_comment" })).await;
    assert_eq!(event["changes"][0]["after"]["text"], "Too long. Offer 45.");
    let folders = ada.call("folder_tree", json!({})).await;
    assert_eq!(folders["items"][2]["path"], json!(["Contracts", "NDAs"]));
}

async fn documents_have_their_text(app: &TestApp, ada: &Person) {
    let found = ada.call("document_search", json!({ "text": "invoices 480 northwind" })).await;
    assert_eq!(found["items"][0]["title"], DEAL);
    let deal = json!({ "documentId": found["items"][0]["documentId"] });
    let text = ada.call("document_read", deal.clone()).await["pages"][0]["text"].take();
    assert!(text.as_str().unwrap().contains("within 45 days.\n\n3. It renews"), "{text}");
    let change = ada.call("document_compare", deal.clone()).await["items"][0].take();
    assert_eq!([&change["removed"], &change["added"]], ["60", "45"]);
    let extracted = ada.call("extraction_get", deal).await;
    assert!(extracted["terms"].to_string().contains("Ireland"), "{extracted}");

    let mut tx = app.store().read(Reach::AllAreas).await.unwrap();
    let first = sql!("SELECT CAST(id AS TEXT) FROM uploads ORDER BY id");
    let (upload,): (String,) = tx.one(first).await.unwrap().unwrap();
    let bo = Person::named(app, "bo").await;
    assert_eq!(bo.call("upload_status", json!({ "uploadId": upload })).await["status"], "used");
}

async fn walls_and_rules_hold(app: &TestApp, ada: &Person) {
    let (cy, gil) = (Person::named(app, "cy").await, Person::named(app, "gil").await);
    assert_eq!(cy.area, ada.area);
    assert_eq!(cy.first("card", json!({ "confidential": true })).await, Value::Null);
    assert_eq!(gil.call("list_card_query", json!({ "count": true })).await["count"], 2);
    let refusal = gil.client.fail("list_card_query", json!({ "areaId": ada.area })).await;
    assert!(refusal.contains("area_list"), "{refusal}");
}

/// What waited can be decided, and the jobs that were queued still run.
async fn work_goes_on(app: &TestApp, ada: &Person) {
    let inbox = ada.call("area_inbox", json!({})).await;
    let waiting = inbox["items"].as_array().unwrap().iter().find(|it| it["kind"] == "approval");
    let waiting = waiting.unwrap();
    ada.call("approval_decide", json!({ "approvalId": waiting["id"], "decision": "approve" }))
        .await;
    let onwards = json!({ "cardId": waiting["cardId"], "stageName": "Approved" });
    assert_eq!(ada.call("card_move", onwards).await["item"]["stageName"], "Approved");

    let much_later = Timestamp::now() + SignedDuration::from_hours(50 * 365 * 24);
    app.gate().run_jobs_due_at(much_later).await;
    let mut tx = app.store().read(Reach::NoArea).await.unwrap();
    let left: Vec<(String, Option<String>)> =
        tx.all(sql!("SELECT name, error FROM jobs")).await.unwrap();
    assert_eq!(left, []);
    let expired = ada.first("envelope", json!({ "status": "expired" })).await;
    assert_eq!(expired["documentTitle"], "Northwind customs addendum");
}
