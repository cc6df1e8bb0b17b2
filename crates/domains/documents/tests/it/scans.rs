//! Scans, with a script in place of Tesseract. `tests/interop` has the real one.

use jiff::{Timestamp, ToSpan};

use super::*;

const RECOGNISER: &str =
    concat!("reader.tesseract = '", env!("CARGO_MANIFEST_DIR"), "/tests/it/tesseract.sh'");
const SCAN: &[u8] = include_bytes!("../../../../reader/tests/fixtures/scanned.pdf");

#[tokio::test(flavor = "multi_thread")]
async fn a_scan_gets_text_that_is_marked_and_proves_nothing() {
    let (app, _, bo) = office(RECOGNISER).await;
    let scan = file_bytes(&app, &bo, "scan.pdf", SCAN.to_vec()).await["id"].take();
    let own = json!({ "documentId": scan });
    assert!(bo.fail("document_read", own.clone()).await.contains("waiting for text recognition"));

    app.run_jobs().await;

    let marked = json!(["The text on page 1 was recognised from a scan, and may have errors."]);
    let read = bo.call("document_read", own.clone()).await;
    assert_eq!(read["pages"][0]["text"], "The rent is due monthly.");
    assert_eq!(read["warnings"], marked);
    let hits = bo.call("document_search", json!({ "text": "rent" })).await;
    assert_eq!(hits["items"][0]["warnings"], marked);
    revise(&bo, &scan, "The rent is due monthly.").await;
    let compared = bo.call("document_compare", own).await;
    assert!(compared["warnings"][0].as_str().unwrap().contains("does not show that"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_scan_from_before_tesseract_was_installed_gets_text_too() {
    let (app, _, bo) = office("").await;
    file_bytes(&app, &bo, "scan.pdf", SCAN.to_vec()).await;
    app.run_jobs().await;
    assert_eq!(app.run_jobs_due_at(Timestamp::now() + 1.hours()).await, 0);
    assert!(found(&bo, "rent").await.is_empty());

    let equipped = app.replica_with(RECOGNISER).await;
    equipped.run_jobs_due_at(Timestamp::now() + 2.hours()).await;

    assert_eq!(found(&bo, "rent").await, ["scan.pdf"]);
    assert_eq!(equipped.run_jobs_due_at(Timestamp::now() + 3.hours()).await, 0, "none is left");
}
