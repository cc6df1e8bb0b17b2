//! The limits on what an area stores.

use areaway_testkit::json;

use crate::{file, office, upload};

#[tokio::test]
async fn a_full_area_takes_a_file_again_once_another_is_purged() {
    // A text of 100 bytes counts twice: as a file, and as what was read from it.
    let (app, acme, bo) = office("[limits]\narea_storage_bytes = 500\nunfiled_uploads = 1").await;
    let text = "x".repeat(100);
    let first = file(&bo, "First", &text).await;
    file(&bo, "Second", &text).await;
    let third = json!({ "uploadId": upload(&bo, &text).await, "title": "Third" });

    assert_eq!(
        bo.fail("document_create", third.clone()).await,
        "This area has no room for this file (area_storage_bytes = 500). What was deleted counts \
         for as long as it can be restored. Ask an admin to purge what is not needed, or the \
         server's operator to raise the limit."
    );
    file(&app.area("Beta").await.admin(), "Elsewhere", &text).await;

    bo.call("list_document_delete", json!({ "where": { "id": first } })).await;
    assert!(bo.fail("document_create", third.clone()).await.contains("no room"));
    acme.admin().call("document_purge", json!({ "documentId": first })).await;
    bo.call("document_create", third).await;
}

#[tokio::test]
async fn text_has_a_limit_of_its_own_which_each_version_counts_against() {
    let (_, _, bo) = office("[limits]\narea_text_bytes = 150").await;
    let text = "x".repeat(100);
    let document = file(&bo, "Lease", &text).await;

    let again = json!({ "documentId": document, "uploadId": upload(&bo, &text).await });
    let told = bo.fail("document_add_version", again).await;

    assert!(told.contains("no room for this file's text (area_text_bytes = 150)"), "{told}");
}
