//! What the upgrade makes of 0.1.0's cards, approvals and envelopes.

use areaway_store::sql;
use areaway_testkit::{Value, json};

use super::DEAL;
use super::old::Old;
use crate::released::data::Person;

async fn card(who: &Person, title: &str) -> Value {
    who.first("card", json!({ "title": title })).await
}

#[tokio::test(flavor = "multi_thread")]
async fn signed_cards_stay_signed_and_their_approvals_are_history() {
    let old = Old::load().await;
    let app = old.upgrade("").await;
    app.run_jobs().await;
    let bo = Person::named(&app, "bo").await;
    let signed = json!({ "where": { "signedAt": { "not": null } }, "orderBy": { "title": "asc" } });
    let signed = bo.call("list_card_query", signed).await["items"].take();
    let titles: Vec<_> = signed.as_array().unwrap().iter().map(|card| &card["title"]).collect();
    assert_eq!(titles, ["Harbour pilot agreement", "Northwind warehousing"]);
    assert_eq!(
        bo.first("card", json!({ "unmetRequirements": { "not": null } })).await,
        Value::Null
    );

    let pilot = &signed[0]["id"];
    let invoice = json!({ "fileName": "invoice.txt", "text": "Pay EUR 4,000." });
    let upload = bo.call("upload_inline", invoice).await["uploadId"].take();
    bo.call("document_create", json!({ "uploadId": upload, "title": "Invoice", "cardId": pilot }))
        .await;
    assert_eq!(bo.first("approval", json!({ "cardId": pilot })).await["status"], "approved");
    let raise = json!({ "areaId": bo.area, "where": { "id": pilot }, "data": { "value": "1" } });
    assert!(bo.client.fail("list_card_update", raise).await.contains("only an admin"));
}

#[tokio::test(flavor = "multi_thread")]
async fn missing_and_stale_dates_are_derived_and_those_that_a_person_set_stay() {
    let [missing, extracted, typed] =
        ["Northwind warehousing", "Bluefern CRM subscription", "Copenhagen office lease"];
    let old = Old::load().await;
    old.write(sql!("UPDATE cards SET notice_date = NULL WHERE title = $1", missing)).await;
    // Their notice dates were counted with 90 days.
    let stale = "UPDATE cards SET notice_period = '1 day', notice_period_fold = '1 day'
                 WHERE notice_period IS NOT NULL";
    old.write(sql!(stale)).await;
    let by_extraction = "UPDATE audit_events SET tool = 'extraction_confirm' WHERE id IN (
        SELECT r.event_id FROM audit_records r JOIN cards c ON c.id = r.record_id WHERE c.title = $1)";
    old.write(sql!(by_extraction, extracted)).await;

    let app = old.upgrade("").await;
    app.run_jobs().await;
    let bo = Person::named(&app, "bo").await;
    for (title, days) in [(missing, 1), (extracted, 1), (typed, 90)] {
        let card = card(&bo, title).await;
        let date =
            |field: &str| card[field].as_str().unwrap().parse::<jiff::civil::Date>().unwrap();
        assert_eq!((date("endDate") - date("noticeDate")).get_days(), days, "{card}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn earlier_stages_come_from_the_audit_log() {
    let old = Old::load().await;
    let app = old.upgrade("").await;
    let bo = Person::named(&app, "bo").await;
    let summary = json!({ "groupBy": "stage", "where": { "title": DEAL }, "durations": true });
    let before = bo.call("card_summary", summary.clone()).await["durations"].take();
    assert_eq!(before["notes"], json!(["Cards whose earlier stages are not all on record: 1."]));

    app.run_jobs().await;
    let after = bo.call("card_summary", summary).await["durations"].take();
    assert_eq!(after["inStage"][0]["stageName"], "Requested");
    assert_eq!(after["notes"], json!([]));
}

#[tokio::test(flavor = "multi_thread")]
async fn sight_lasts_only_where_its_request_and_membership_do() {
    let old = Old::load().await;
    old.write(sql!("UPDATE cards SET confidential = $1", true)).await;
    let handed_on = "UPDATE approval_steps SET status = 'reassigned'
                     WHERE approver_id = $1 AND status = 'pending'";
    old.write(sql!(handed_on, old.user("hana").await)).await;
    let rejoined = "UPDATE members SET created_at = $2 WHERE user_id = $1";
    let much_later = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(100_000);
    old.write(sql!(rejoined, old.user("ivo").await, much_later)).await;

    let app = old.upgrade("").await;
    let decided = "Harbour platform agreement";
    for (name, expected) in
        [("farah", [true, true]), ("hana", [false, true]), ("ivo", [false, false])]
    {
        let person = Person::named(&app, name).await;
        let sees =
            [card(&person, DEAL).await, card(&person, decided).await].map(|it| !it.is_null());
        assert_eq!(sees, expected, "{name}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_envelope_whose_document_has_moved_on_is_voided() {
    let title = "Northwind customs addendum";
    let old = Old::load().await;
    let newer = "INSERT INTO document_versions (area_id, id, created_at, updated_at, document_id,
            number, file_name, file_name_fold, format, size, sha256, sha256_fold, page_count,
            signed_copy, file)
        SELECT v.area_id, $2, v.created_at, v.updated_at, v.document_id, 2, v.file_name,
            v.file_name_fold, v.format, v.size, v.sha256, v.sha256_fold, 0, v.signed_copy, v.file
        FROM document_versions v JOIN documents d ON d.id = v.document_id WHERE d.title = $1";
    old.write(sql!(newer, title, uuid::Uuid::now_v7())).await;
    old.write(sql!("UPDATE documents SET latest_version = 2 WHERE title = $1", title)).await;
    // Or it would expire, whenever this test runs.
    old.write(sql!("DELETE FROM jobs WHERE name = 'signature_expire'")).await;

    let app = old.upgrade("").await;
    let told = app.mail_to("bo@acme.example").await.pop().unwrap();
    assert_eq!(told.header("Subject"), format!("Voided: {title}"));
    let bo = Person::named(&app, "bo").await;
    assert_eq!(bo.first("envelope", json!({ "documentTitle": title })).await["status"], "voided");
}
