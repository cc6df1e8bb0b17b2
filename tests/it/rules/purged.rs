//! What a purge leaves of a document's words.

use areaway_store::{Reach, sql};
use areaway_testkit::{Value, json};

use super::{Office, id, only};

/// Files a contract, and has an extraction and a review quote its governing law.
async fn quoted_contract(office: &Office, law: &str) -> Value {
    let Office { app, bo, farah, .. } = office;
    let quote = format!("governed by the laws of the State of {law}");
    let text = json!({ "fileName": "draft.txt", "text": format!("This Agreement is {quote}.") });
    let upload = bo.call("upload_inline", text).await["uploadId"].take();
    let document = id(bo, "document_create", json!({ "uploadId": upload, "title": "Draft" })).await;
    bo.call("extraction_start", json!({ "documentId": document })).await;
    app.run_jobs().await;
    let request = json!({ "documentId": document, "reviewerId": farah.user_id() });
    let review = id(bo, "review_request", request).await;
    let remark = json!({ "reviewId": review, "text": "Why there?", "quote": quote });
    farah.call("review_comment", remark).await;
    let verdict = json!({ "reviewId": review, "outcome": "changesRequested" });
    farah.call("review_complete", verdict).await;
    document
}

/// How many rows of the audit log and of the job queue have the word.
async fn copies(office: &Office, word: &str) -> i64 {
    let count = "SELECT count(*) FROM (
            SELECT CAST(changes AS TEXT) AS kept FROM audit_events
            UNION ALL SELECT CAST(changes AS TEXT) FROM audit_parts
            UNION ALL SELECT CAST(payload AS TEXT) FROM jobs
        ) AS everything WHERE kept LIKE $1";
    let mut tx = office.app.store().read(Reach::AllAreas).await.unwrap();
    let (count,): (i64,) = tx.one(sql!(count, format!("%{word}%"))).await.unwrap().unwrap();
    tx.commit().await.unwrap();
    count
}

/// Leaves the emails in the queue, as an SMTP server that is down does.
async fn delay_emails(office: &Office) {
    let later = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(1);
    let delay = sql!("UPDATE jobs SET run_at = $1 WHERE name = 'mail_notice'", later);
    let mut tx = office.app.store().write_unisolated(Reach::NoArea).await.unwrap();
    assert!(tx.execute(delay).await.unwrap() > 0);
    tx.commit().await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_purge_erases_quotations_and_leaves_the_audit_log_intact() {
    let office = Office::open().await;
    quoted_contract(&office, "Vermont").await;
    let deleted = quoted_contract(&office, "Nevada").await;
    let present = quoted_contract(&office, "Delaware").await;
    delay_emails(&office).await;
    office.bo.call("list_document_delete", only(&deleted)).await;
    let checkpoint = office.app.gate().audit_log().checkpoint().await.unwrap();
    let unrelated = copies(&office, "Vermont").await;
    assert!(unrelated >= 2);

    for document in [deleted, present] {
        office.ada.call("document_purge", json!({ "documentId": document })).await;
    }
    office.app.run_jobs().await;

    assert_eq!(copies(&office, "Nevada").await, 0);
    assert_eq!(copies(&office, "Delaware").await, 0);
    assert_eq!(copies(&office, "Vermont").await, unrelated);
    let verified = office.app.gate().audit_log().verify(&[checkpoint]).await.unwrap();
    assert!(verified.findings().is_empty(), "{:?}", verified.findings());
}
