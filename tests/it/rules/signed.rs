//! When a card is signed, and what that fixes.

use areaway_testkit::{Value, json};

use super::{Office, assert_has, change, moving, new_version, only, upload};

#[tokio::test(flavor = "multi_thread")]
async fn a_card_is_signed_when_all_but_its_attachments_are() {
    let office = Office::open().await;
    let bo = &office.bo;
    let card = office.card().await;
    let nda = office.file("NDA", &card).await;
    let main = office.file("Main agreement", &card).await;
    let approval = office.approve(&card).await;
    office.send(&nda).await;
    office.sign().await;
    assert_has(bo.fail("card_move", moving(&card, "Signed")).await, r#""Main agreement" is not"#);

    bo.call("list_document_update", change(&main, json!({ "attachment": true }))).await;
    assert_eq!(office.status("approval", &approval).await, "superseded");
    assert_has(bo.fail("card_move", moving(&card, "Signed")).await, "approved for signing");
    assert_has(bo.fail("signature_send", office.sending(&main)).await, "An attachment");

    let decision = json!({ "approvalId": office.request(&card).await, "decision": "approve" });
    let question = office.farah.ask("approval_decide", decision.clone()).await;
    assert_has(&question.message, r#"Attachment, which will not be signed: "Main agreement""#);
    office.farah.call("approval_decide", decision).await;
    bo.call("card_move", moving(&card, "Signed")).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn deleting_the_main_agreement_does_not_sign_the_card() {
    let office = Office::open().await;
    let card = office.card().await;
    let nda = office.file("NDA", &card).await;
    let main = office.file("Main agreement", &card).await;
    office.approve(&card).await;
    office.send(&nda).await;
    office.sign().await;
    office.bo.call("list_document_delete", only(&main)).await;
    assert_eq!(office.read("card", &card).await["signedAt"], Value::Null);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_first_signature_fixes_the_terms_though_the_card_is_not_yet_signed() {
    let office = Office::open().await;
    let card = office.card().await;
    let main = office.file("Main agreement", &card).await;
    office.approve(&card).await;
    office.send(&main).await;
    office.file("A note", &card).await;
    office.sign().await;
    assert_eq!(office.read("card", &card).await["signedAt"], Value::Null);
    for (tool, arguments) in [
        ("list_card_update", change(&card, json!({ "value": "90000" }))),
        ("list_document_update", change(&main, json!({ "cardId": null }))),
    ] {
        assert_has(office.bo.fail(tool, arguments).await.to_lowercase(), "only an admin");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn setting_a_document_aside_signs_the_card_only_until_it_counts_again() {
    let office = Office::open().await;
    let bo = &office.bo;
    let card = office.card_in(&office.casual).await;
    let nda = office.file("NDA", &card).await;
    let main = office.file("Main agreement", &card).await;
    office
        .ada
        .call("signature_record", json!({ "documentId": nda, "signedOn": "2026-03-04" }))
        .await;
    let is_signed = async || !office.read("card", &card).await["signedAt"].is_null();

    for (tool, arguments) in [
        ("list_document_update", change(&main, json!({ "attachment": true }))),
        ("list_document_update", change(&main, json!({ "cardId": null }))),
        ("list_document_delete", only(&main)),
    ] {
        bo.call(tool, arguments).await;
        assert!(is_signed().await);
        bo.call("audit_undo", json!({ "eventId": office.event(tool).await["id"] })).await;
        assert!(!is_signed().await);
    }
    for attachment in [true, false] {
        bo.call("list_document_update", change(&main, json!({ "attachment": attachment }))).await;
        assert_eq!(is_signed().await, attachment);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_amendment_needs_its_own_approval_and_leaves_the_card_signed() {
    let office = Office::open().await;
    let bo = &office.bo;
    let [card, _, first] = office.signed_card().await;
    let amendment = office.file("Amendment", &card).await;
    assert_has(bo.fail("signature_send", office.sending(&amendment)).await, "does not cover");
    office.decide(&card, "reject").await;
    assert_eq!(office.status("approval", &first).await, "approved");
    assert_eq!(office.read("card", &card).await["unmetRequirements"], Value::Null);
    bo.call("card_move", moving(&card, "Active")).await;

    let second = office.approve(&card).await;
    office.send(&amendment).await;
    office.sign().await;
    office.file("Invoice", &card).await;
    for approval in [first, second] {
        assert_eq!(office.status("approval", &approval).await, "approved");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn members_fill_a_signed_cards_blanks_and_only_admins_change_its_terms() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    let [card, document, approval] = office.signed_card().await;
    let blanks = json!({ "effectiveDate": "2027-01-01", "noticePeriod": "30 days" });
    let filled = bo.call("list_card_update", change(&card, blanks)).await;
    assert_eq!(filled["item"]["noticeDate"], "2027-12-01");
    let filling = office.event("list_card_update").await;

    let other = super::create(bo, "contact", json!({ "name": "Southwind" })).await;
    for (tool, arguments) in [
        ("list_card_update", change(&card, json!({ "value": "9" }))),
        ("list_card_update", change(&card, json!({ "value": null }))),
        ("list_card_update", change(&card, json!({ "endDate": "2040-01-01" }))),
        ("list_contact_update", change(&office.northwind, json!({ "name": "Eastwind" }))),
        ("contact_merge", json!({ "keepId": other, "mergeId": office.northwind })),
        ("audit_undo", json!({ "eventId": filling["id"] })),
        ("list_document_update", change(&document, json!({ "cardId": null }))),
    ] {
        assert_has(bo.fail(tool, arguments).await.to_lowercase(), "only an admin");
    }
    ada.call("list_card_update", change(&card, json!({ "value": "9" }))).await;
    assert_eq!(office.status("approval", &approval).await, "approved");

    ada.call("list_document_update", change(&document, json!({ "cardId": null }))).await;
    let unsigned = office.read("card", &card).await;
    assert_eq!(unsigned["unmetRequirements"], json!(["approval", "signature"]));
    assert_eq!(office.status("approval", &approval).await, "superseded");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_recorded_scan_is_the_signed_copy_and_the_approval_stands() {
    let office = Office::open().await;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    let approval = office.approve(&card).await;
    let scan = upload(&office.ada).await;
    let record = json!({ "documentId": document, "signedOn": "2026-03-04", "uploadId": scan });
    let envelope = office.ada.call("signature_record", record).await["item"].take();

    let copy = office.read("documentVersion", &envelope["signedVersionId"]).await;
    assert_eq!([&copy["number"], &copy["signedCopy"]], [&json!(2), &json!(true)]);
    assert_eq!(envelope["versionNumber"], 1);
    assert_eq!(office.status("approval", &approval).await, "approved");
    office.bo.call("card_move", moving(&card, "Active")).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_admin_purges_a_mistaken_version_but_never_a_signed_one() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    let [_, document, _] = office.signed_card().await;
    let salaries = json!({ "fileName": "salaries.txt", "text": "Zebedee earns 90000." });
    let salaries = bo.call("upload_inline", salaries).await["uploadId"].take();
    bo.call("document_add_version", json!({ "documentId": document, "uploadId": salaries })).await;
    let purging = |version: Value| json!({ "documentId": document, "version": version });
    for signed in [json!(1), json!(2), Value::Null] {
        assert_has(ada.fail("document_purge", purging(signed)).await, "signed");
    }
    assert!(bo.try_call("document_purge", purging(json!(3))).await.is_err());

    let stored = stored_files(&office).await;
    assert_eq!(ada.call("document_purge", purging(json!(3))).await["files"], 1);
    assert_eq!(stored_files(&office).await, stored - 1);
    assert_eq!(office.read("document", &document).await["latestVersion"], 2);
    for (word, hits) in [("Zebedee", 0), ("Reyes", 1)] {
        let found = bo.call("document_search", json!({ "text": word })).await;
        assert_eq!(found["items"].as_array().unwrap().len(), hits, "{word}");
    }
    let purge = office.event("document_purge").await;
    assert_has(ada.fail("audit_undo", json!({ "eventId": purge["id"] })).await, "cannot be undone");
    bo.call("document_add_version", new_version(bo, &document).await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn purging_a_deleted_document_ends_its_undo() {
    let office = Office::open().await;
    let document = office.file("Salaries", &Value::Null).await;
    office.bo.call("list_document_delete", only(&document)).await;
    let deletion = office.event("list_document_delete").await;
    office.ada.call("document_purge", json!({ "documentId": document })).await;
    assert_eq!(stored_files(&office).await, 0);
    let undo = json!({ "eventId": deletion["id"] });
    assert_has(office.ada.fail("audit_undo", undo).await, "has been cleared");
}

async fn stored_files(office: &Office) -> usize {
    fn count(path: &std::path::Path) -> usize {
        match std::fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| count(&entry.unwrap().path())).sum(),
            Err(_) => 1,
        }
    }
    office.app.run_jobs().await;
    count(&office.app.data_dir().join("files"))
}
