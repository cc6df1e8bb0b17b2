//! Results, mails and the certificate say what happened, and only that.

use areaway_testkit::{TestApp, json};

use super::{DANA, Office, assert_has, change, effects, id};

#[tokio::test(flavor = "multi_thread")]
async fn removing_a_member_names_the_work_that_they_leave() {
    let office = Office::open().await;
    let Office { ada, bo, farah, .. } = &office;
    let user = farah.user_id();
    let out = office.card().await;
    let sent = office.file("Order", &out).await;
    office.approve(&out).await;
    farah.call("signature_send", office.sending(&sent)).await;
    let card = office.card().await;
    let document = office.file("Offer", &card).await;
    bo.call("list_card_update", change(&card, json!({ "assigneeId": user }))).await;
    bo.call("review_request", json!({ "documentId": document, "reviewerId": user })).await;
    office.request(&card).await;
    let tiers = json!({ "approvalTiers": [{ "approverIds": [user] }] });
    ada.call("list_workflow_update", change(&office.contract, tiers)).await;
    let form = json!({
        "name": "NDA request", "workflowId": office.casual, "assigneeId": user,
        "questions": [{ "key": "why", "type": "text" }],
    });
    super::create(ada, "form", form).await;

    let demoted =
        ada.call("area_member_set_role", json!({ "userId": user, "role": "viewer" })).await;
    let link = ada.link("area_member_remove", json!({ "userId": user })).await;
    let page = ada.browser().await.get(&link).await.text();
    assert_has(&page, r#""Farah" loses access to this area. "Farah" still has open"#);
    assert!(!page.contains('`'), "{page}");
    let removed = ada.call("area_member_remove", json!({ "userId": user })).await;
    assert_eq!(effects(&demoted), effects(&removed)[1..]);
    insta::assert_snapshot!(effects(&removed).join("\n"), @r#"
    "Farah" loses access to this area.
    "Farah" still has open approval steps (1): "Supplies". Hand them on with `approval_reassign`.
    "Farah" still has places among workflows' approvers (1): "Contract". Name someone else with `list_workflow_update`.
    "Farah" still has open cards (1): "Supplies". Reassign them with `list_card_update`.
    "Farah" still has forms whose cards go to them (1): "NDA request". Change their assigneeId with `list_form_update`.
    "Farah" still has open reviews (1): "Offer". End them with `review_cancel`.
    "Farah" still has envelopes that are out (1): "Order". They go on, unless you use `signature_void`. Or give all their work to someone else with `area_member_hand_over`.
    "#);
}

#[tokio::test(flavor = "multi_thread")]
async fn with_no_mail_server_nothing_is_sent_for_signature_and_a_notice_is_called_unsent() {
    let office = Office::on(TestApp::builder().config("mail.outbox = false").start().await).await;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    let requested = office.bo.call("approval_request", super::asking(&card, &office.farah)).await;
    assert_has(effects(&requested).join(" "), r#"A notice to "Farah" is not sent"#);
    let decision = json!({ "approvalId": requested["item"]["id"], "decision": "approve" });
    office.farah.call("approval_decide", decision).await;
    assert_has(office.bo.fail("signature_send", office.sending(&document)).await, "`mail.host`");
    assert!(!office.app.data_dir().join("outbox").exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn the_certificate_names_whoever_signed_and_their_page_offers_the_copy() {
    let office = Office::open().await;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    office.approve(&card).await;
    office.send(&document).await;
    let link = office.link().await;
    let get = async |url: &str| office.app.http().get(url).send().await.unwrap();
    for name in [".", "\u{200b}", "\u{3164}"] {
        assert_eq!(office.sign_as(&link, name).await, 422, "{name:?}");
    }
    assert_eq!(get(&format!("{link}/copy")).await.status(), 410);
    assert_eq!(office.sign_as(&link, "Sam Ito").await, 303);

    let read = office.bo.call("document_read", json!({ "documentId": document })).await;
    let certificate = read["pages"].as_array().unwrap().last().unwrap()["text"].as_str().unwrap();
    let certificate = certificate.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&certificate, "Signed as Sam Ito, through the link for Dana Reyes");
    assert_eq!(certificate.matches("Dana Reyes").count(), 1, "{certificate}");
    assert_has(&certificate, &format!("Link for {DANA} written to the server's outbox"));

    assert_has(get(&link).await.text().await.unwrap(), "/copy\">Download the signed copy");
    let copy = get(&format!("{link}/copy")).await.bytes().await.unwrap();
    assert!(copy.starts_with(super::PDF) && copy.len() > super::PDF.len());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_decline_reaches_the_admins_when_the_sender_has_left() {
    let office = Office::open().await;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    office.approve(&card).await;
    id(&office.bo, "signature_send", office.sending(&document)).await;
    let link = office.link().await;
    office.ada.call("area_member_remove", json!({ "userId": office.bo.user_id() })).await;
    office.submit(&link, &[("answer", "decline"), ("reason", "Too dear.")]).await;

    let mail = office.app.mail_to(office.ada.email()).await.pop().unwrap();
    insta::assert_snapshot!("declined_after_the_sender_left", mail);
}

#[tokio::test]
async fn along_each_everyday_job_a_tools_description_names_the_next() {
    let office = Office::open().await;
    let tools = office.ada.tools().await;
    let mut gaps = Vec::new();
    for job in [
        &["list_form_query", "form_submit"][..],
        &["list_card_create", "document_generate", "document_add_version"],
        &["upload_create", "upload_status", "document_create", "document_read"],
        &["upload_inline", "document_create", "extraction_start", "extraction_get"],
        &["extraction_get", "extraction_confirm"],
        &["upload_create", "document_add_version", "document_compare"],
        &["review_request", "review_comment", "review_complete"],
        &["list_card_create", "card_move", "approval_request", "approval_decide", "card_move"],
        &["approval_decide", "signature_send", "list_envelope_query", "signature_remind"],
        &["signature_remind", "signature_void", "signature_send", "card_move"],
        &["document_search", "document_read"],
        &["contact_search", "list_contact_create"],
        &["card_access", "card_revoke_access"],
        &["list_auditEvent_query", "audit_undo"],
    ] {
        for pair in job.windows(2) {
            let tool = tools.iter().find(|tool| tool["name"] == pair[0]).expect(pair[0]);
            if !tool["description"].as_str().unwrap().contains(&format!("`{}`", pair[1])) {
                gaps.push(format!("{} does not name {}", pair[0], pair[1]));
            }
        }
    }
    assert_eq!(gaps, [""; 0]);
}

#[tokio::test]
async fn notices_to_someone_who_is_only_invited_count_as_mail_to_an_outsider() {
    let app = TestApp::builder().config("limits.outside_mails_per_day = 1").start().await;
    let office = Office::on(app).await;
    let address = "stranger@elsewhere.example";
    let invited =
        office.ada.call("area_member_add", json!({ "email": address, "role": "member" })).await;
    let tiers = json!([{ "approverIds": [invited["item"]["userId"]] }]);
    for expected in ["is queued", "is not sent"] {
        let request = json!({ "cardId": office.card().await, "tiers": tiers });
        assert_has(effects(&office.bo.call("approval_request", request).await)[0], expected);
    }
    // The invitation counts for Ada, who added them.
    let mails = office.app.mail_to(address).await;
    let subjects: Vec<_> = mails.iter().map(|mail| mail.header("Subject")).collect();
    assert_eq!(subjects.len(), 2, "{subjects:?}");
}
