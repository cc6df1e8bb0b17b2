use jiff::{Timestamp, ToSpan};

use super::*;

const LOCKED: &[u8] = include_bytes!("../../../../reader/tests/fixtures/encrypted.pdf");

#[tokio::test(flavor = "multi_thread")]
async fn what_could_not_be_signed_is_not_sent() {
    let office = Office::open().await;
    let Office { bo, dana, .. } = &office;
    let pdf = office.document().await;
    let nameless = create(bo, "contact", json!({ "name": "Northwind" })).await;
    for (document, signers, why) in [
        (&office.file("a.txt", b"Terms", None).await, &[dana][..], "Only a PDF"),
        (&office.file("a.pdf", LOCKED, None).await, &[dana], "password"),
        (&office.file("a.pdf", &PDF[..200], None).await, &[dana], "damaged"),
        (&pdf, &[dana, &nameless], "\"Northwind\" has no email"),
        (&pdf, &[dana, dana], "named twice"),
        (&pdf, &[], "signers"),
    ] {
        let refusal = bo.fail("signature_send", sending(document, signers)).await;
        assert!(refusal.contains(why), "{refusal}");
    }
    let question = bo.ask("signature_send", sending(&pdf, &[dana])).await;
    assert!(question.message.contains("Version 1 of \"Supply\" is emailed to \"Dana\" <dana@"));
    assert!(office.subjects(DANA).await.is_empty());

    office.send(&pdf, &[dana]).await;
    assert!(bo.fail("signature_send", sending(&pdf, &[dana])).await.contains("already"));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_approved_version_goes_and_its_signed_copy_keeps_the_approval() {
    let office = Office::open().await;
    let Office { bo, di, dana, .. } = &office;
    let card = office.card(&["approval", "signature"]).await;
    let document = office.file("supply.pdf", PDF, Some(&card)).await;
    let approve = async || {
        let request = json!({ "cardId": card, "tiers": [{ "approverIds": [di.user_id()] }] });
        let id = &bo.call("approval_request", request).await["item"]["id"];
        assert!(bo.fail("signature_send", sending(&document, &[dana])).await.contains("for Di"));
        di.call("approval_decide", json!({ "approvalId": id, "decision": "approve" })).await;
    };
    approve().await;
    let upload = office.upload("supply.pdf", &[PDF, b"\n"].concat()).await;
    bo.call("document_add_version", json!({ "documentId": document, "uploadId": upload })).await;
    assert!(bo.fail("signature_send", sending(&document, &[dana])).await.contains("superseded"));
    approve().await;

    let close = json!({ "cardId": card, "stageName": "Signed" });
    assert!(bo.fail("card_move", close.clone()).await.contains("`signature_send`"));
    let envelope = office.send(&document, &[dana]).await;
    assert!(bo.fail("card_move", close.clone()).await.contains("waits for Dana"));
    office.sign(&office.link(DANA).await, "Dana").await;

    assert_eq!(office.read(&envelope).await["versionNumber"], 2);
    assert_eq!(bo.call("card_move", close).await["item"]["stageName"], "Signed");
    assert!(
        bo.fail("signature_send", sending(&document, &[dana])).await.contains("signed already")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn what_is_out_or_signed_stays() {
    let office = Office::open().await;
    let Office { ada, bo, dana, .. } = &office;
    let (card, document) = (office.card(&["signature"]).await, office.document().await);
    let envelope = office.send(&document, &[dana]).await;
    let delete = json!({ "where": { "id": document } });
    let attach = json!({ "where": { "id": document }, "data": { "cardId": card } });
    assert!(ada.fail("list_document_delete", delete.clone()).await.contains("`signature_void`"));
    assert!(ada.fail("list_document_update", attach.clone()).await.contains("`signature_void`"));
    let refusal = ada.fail("list_contact_delete", json!({ "where": { "id": dana } })).await;
    assert!(refusal.contains("signer"), "{refusal}");
    bo.call("signature_void", voiding(&envelope)).await;

    let record = |day| json!({ "documentId": document, "signedOn": day });
    assert!(ada.fail("signature_record", record("2999-01-01")).await.contains("future"));
    let recorded = ada.call("signature_record", record("2024-03-04")).await;
    assert_eq!(statuses(&recorded["item"]), ["completed"]);
    assert!(ada.fail("list_document_delete", delete).await.contains("signed document cannot"));
    bo.call("list_document_update", attach).await;
    bo.call("card_move", json!({ "cardId": card, "stageName": "Signed" })).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_voided_envelope_goes_with_its_document_and_comes_back_void() {
    let office = Office::open().await;
    let (bo, document) = (&office.bo, office.document().await);
    let envelope = office.send(&document, &[&office.dana]).await;
    let link = office.link(DANA).await;
    bo.call("signature_void", voiding(&envelope)).await;
    bo.call("list_document_delete", json!({ "where": { "id": document } })).await;
    assert_eq!(office.get(&link).await.0, 410);

    let deletion = json!({ "where": { "tool": "list_document_delete" } });
    let event = &bo.call("list_auditEvent_query", deletion).await["items"][0]["id"];
    bo.call("audit_undo", json!({ "eventId": event })).await;
    assert_eq!(office.sign(&link, "Dana").await.0, 410);
    assert_eq!(statuses(&office.read(&envelope).await), ["voided", "skipped"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_envelope_expires_unless_everyone_has_signed() {
    let office = Office::open().await;
    let Office { app, bo, dana, emil, .. } = &office;
    let send = async |signer| {
        let mut input = sending(&office.document().await, &[signer]);
        input["expiresInDays"] = 3.into();
        bo.call("signature_send", input).await["item"]["id"].take()
    };
    let (ignored, signed) = (send(dana).await, send(emil).await);
    let link = office.link(DANA).await;
    office.sign(&office.link(EMIL).await, "Emil").await;

    app.run_jobs_due_at(Timestamp::now() + 71.hours()).await;
    assert_eq!(office.get(&link).await.0, 200);
    app.run_jobs_due_at(Timestamp::now() + 73.hours()).await;

    assert_eq!(office.sign(&link, "Dana").await.0, 410);
    assert_eq!(statuses(&office.read(&ignored).await), ["expired", "skipped"]);
    assert_eq!(statuses(&office.read(&signed).await), ["completed", "signed"]);
    assert_eq!(office.subjects(bo.email()).await, ["Signed: Supply", "Expired: Supply"]);
    assert!(
        bo.fail("signature_remind", json!({ "envelopeId": ignored })).await.contains("expired")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_confidential_card_hides_its_envelopes() {
    let office = Office::open().await;
    let Office { bo, di, dana, .. } = &office;
    let card = office.card(&["signature"]).await;
    let hide = json!({ "where": { "id": card }, "data": { "confidential": true } });
    bo.call("list_card_update", hide).await;
    let envelope = office.send(&office.file("a.pdf", PDF, Some(&card)).await, &[dana]).await;

    for list in ["list_envelope_query", "list_signer_query"] {
        assert_eq!(di.call(list, json!({})).await["items"], json!([]), "{list}");
    }
    assert!(di.fail("signature_void", voiding(&envelope)).await.contains("no such envelope"));
    assert_eq!(office.get(&office.link(DANA).await).await.0, 200);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_signature_counts_neither_for_a_later_version_nor_in_place_of_an_approval() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    let (plain, guarded) = (office.card(&["signature"]).await, office.card(&["approval"]).await);
    let document = office.file("supply.pdf", PDF, Some(&plain)).await;
    let second = office.file("order.pdf", PDF, Some(&plain)).await;
    ada.call("signature_record", json!({ "documentId": document, "signedOn": "2024-03-04" })).await;

    let upload = office.upload("amendment.txt", b"Other terms").await;
    bo.call("document_add_version", json!({ "documentId": document, "uploadId": upload })).await;
    ada.call("signature_record", json!({ "documentId": second, "signedOn": "2024-03-04" })).await;

    let refusal = bo.fail("card_move", json!({ "cardId": plain, "stageName": "Signed" })).await;
    assert!(refusal.contains("latest version of"), "{refusal}");
    let attach = json!({ "where": { "id": document }, "data": { "cardId": guarded } });
    assert!(bo.fail("list_document_update", attach.clone()).await.contains("Only an admin"));
    ada.call("list_document_update", attach).await;
}
