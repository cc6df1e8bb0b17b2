//! What is sent for signature is what was approved.

use areaway_testkit::{Failure, Value, json};

use super::{DANA, Office, assert_has, change, effects, id, moving, new_version, only};

#[tokio::test(flavor = "multi_thread")]
async fn while_an_envelope_is_out_its_document_and_the_terms_cannot_change() {
    let office = Office::open().await;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    office.bo.call("list_card_update", change(&card, json!({ "value": "2000" }))).await;
    let raise = office.event("list_card_update").await;
    let other = super::create(&office.bo, "contact", json!({ "name": "Northwind Ltd" })).await;
    office.approve(&card).await;
    let envelope = office.send(&document).await;

    for who in [&office.bo, &office.ada] {
        let terms = json!([{ "key": "term", "value": "20 years" }]);
        for (tool, arguments) in [
            ("document_add_version", new_version(who, &document).await),
            ("list_card_update", change(&card, json!({ "value": "90000" }))),
            ("list_card_update", change(&card, json!({ "jurisdiction": "Panama" }))),
            ("list_card_update", change(&card, json!({ "counterpartyId": other }))),
            ("extraction_confirm", json!({ "documentId": document, "terms": terms })),
            ("list_contact_update", change(&office.northwind, json!({ "name": "Southwind" }))),
            ("contact_merge", json!({ "keepId": other, "mergeId": office.northwind })),
            ("list_document_update", change(&document, json!({ "attachment": true }))),
            ("list_document_delete", only(&document)),
            ("audit_undo", json!({ "eventId": raise["id"] })),
        ] {
            assert_has(who.fail(tool, arguments).await, "`signature_void`");
        }
    }

    office.bo.call("list_card_update", change(&card, json!({ "title": "Paper" }))).await;
    let exhibit = office.file("Price list", &card).await;
    office.bo.call("document_add_version", new_version(&office.bo, &exhibit).await).await;
    office.sign().await;
    assert_eq!(office.status("envelope", &envelope).await, "completed");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rejected_contract_is_not_sent_from_elsewhere() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    office.decide(&card, "reject").await;
    let casual = office.card_in(&office.casual).await;

    assert_has(bo.fail("signature_send", office.sending(&document)).await, "rejected");
    assert_has(ada.fail("signature_send", office.sending(&document)).await, "rejected");
    for to in [&Value::Null, &casual] {
        let moved = change(&document, json!({ "cardId": to }));
        assert_has(bo.fail("list_document_update", moved).await, "only an admin");
    }
    let loose = office.file("Copy", &Value::Null).await;
    assert_has(bo.fail("signature_send", office.sending(&loose)).await, "only an admin");
    let copy = office.file("Copy", &casual).await;
    assert_has(bo.fail("signature_send", office.sending(&copy)).await, "`approvalExempt`");
    assert!(office.app.mail_to(DANA).await.is_empty());

    let question = ada.ask("signature_send", office.sending(&loose)).await;
    assert_has(&question.message, "No approval covers this sending.");
    office.approve(&casual).await;
    let question = bo.ask("signature_send", office.sending(&copy)).await;
    assert!(!question.message.contains("No approval"), "{}", question.message);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_exempt_workflow_needs_no_approval_but_heeds_a_rejection() {
    let office = Office::open().await;
    let Office { ada, bo, .. } = &office;
    let exempt = json!({ "approvalExempt": true });
    ada.call("list_workflow_update", change(&office.casual, exempt.clone())).await;
    ada.call("list_workflow_update", change(&office.contract, exempt)).await;

    let guarded = office.file("Guarded", &office.card().await).await;
    assert_has(bo.fail("signature_send", office.sending(&guarded)).await, "requires approval");
    let free = office.file("Free", &office.card_in(&office.casual).await).await;
    let sent = bo.call("signature_send", office.sending(&free)).await;
    assert!(effects(&sent).contains(&"No approval covers this sending."), "{sent}");

    let card = office.card_in(&office.casual).await;
    let document = office.file("Unwanted", &card).await;
    office.decide(&card, "reject").await;
    bo.call("approval_cancel", json!({ "approvalId": office.request(&card).await })).await;
    assert_has(bo.fail("signature_send", office.sending(&document)).await, "rejection");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_approval_covers_every_term_but_not_the_title() {
    let office = Office::open().await;
    let card = office.card().await;
    for (term, value) in [
        ("term", json!("20 years")),
        ("effectiveDate", json!("2027-01-01")),
        ("noticePeriod", json!("1 day")),
        ("endDate", json!("2060-01-01")),
        ("noticeDate", json!("2027-01-02")),
        ("autoRenewal", json!(true)),
        ("jurisdiction", json!("Panama")),
        ("currency", json!("GBP")),
    ] {
        let approval = office.approve(&card).await;
        let harmless = json!({ "title": term, "dueDate": "2027-05-05", "description": term });
        office.bo.call("list_card_update", change(&card, harmless)).await;
        assert_eq!(office.status("approval", &approval).await, "approved");
        let changed =
            office.bo.call("list_card_update", change(&card, json!({ term: value }))).await;
        assert_has(effects(&changed).join(" "), "is superseded");
        let reason = office.read("approval", &approval).await["reason"].take();
        assert_eq!(reason, format!("The card's {term} changed."));
    }
    let approval = office.request(&card).await;
    let decision = json!({ "approvalId": approval, "decision": "approve" });
    let question = office.farah.ask("approval_decide", decision).await;
    assert_has(&question.message, r#"Term: "20 years"."#);
    assert_has(&question.message, r#"Notice period: "1 day"."#);
}

#[tokio::test(flavor = "multi_thread")]
async fn renaming_an_approved_counterparty_takes_an_admin_and_shows_on_the_card() {
    let office = Office::open().await;
    let card = office.card().await;
    let approval = office.approve(&card).await;
    office.bo.call("card_move", moving(&card, "Approved")).await;
    let renaming = change(&office.northwind, json!({ "name": "Southwind" }));
    assert_has(office.bo.fail("list_contact_update", renaming.clone()).await, "only an admin");
    let phone = change(&office.northwind, json!({ "phone": "+353 1 555 0100" }));
    office.bo.call("list_contact_update", phone).await;
    assert_eq!(office.read("card", &card).await["unmetRequirements"], Value::Null);

    let renamed = office.ada.call("list_contact_update", renaming).await;
    assert_has(effects(&renamed).join(" "), "no longer meets the requirement approval");
    assert_eq!(office.status("approval", &approval).await, "superseded");
    assert_eq!(office.read("card", &card).await["unmetRequirements"], json!(["approval"]));
    office.approve(&card).await;
    assert_eq!(office.read("card", &card).await["unmetRequirements"], Value::Null);
}

#[tokio::test(flavor = "multi_thread")]
async fn only_an_admin_deletes_a_card_that_has_a_decision() {
    let office = Office::open().await;
    let card = office.card().await;
    office.decide(&card, "reject").await;
    for member in [&office.bo, &office.hana] {
        assert_has(member.fail("list_card_delete", only(&card)).await, "only an admin");
    }
    office.ada.call("list_card_delete", only(&card)).await;

    let undecided = office.card().await;
    office.request(&undecided).await;
    office.bo.call("list_card_delete", only(&undecided)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_yes_does_not_cover_an_address_that_changed_after_the_question() {
    let office = Office::open().await;
    let card = office.card().await;
    let sending = office.sending(&office.file("Supply agreement", &card).await);
    office.approve(&card).await;
    let question = office.bo.ask("signature_send", sending.clone()).await;
    assert_has(&question.message, DANA);
    let elsewhere = "dana@elsewhere.example";
    let readdressed = change(&office.dana, json!({ "email": elsewhere }));
    office.hana.call("list_contact_update", readdressed).await;

    let answer = office.bo.answer("signature_send", sending, &question, true).await;
    let Err(Failure::AskedAgain(again)) = answer else { panic!("{answer:?}") };
    assert_has(&again.message, elsewhere);
    assert!(office.app.mail_to(elsewhere).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn an_envelope_keeps_the_title_that_it_was_sent_with() {
    let office = Office::open().await;
    let card = office.card().await;
    let document = office.file("Supply agreement", &card).await;
    office.approve(&card).await;
    let envelope = id(&office.bo, "signature_send", office.sending(&document)).await;
    let renaming = change(&document, json!({ "title": "Lunch order" }));
    office.bo.call("list_document_update", renaming).await;

    let page = office.app.http().get(office.link().await).send().await.unwrap();
    let mut seen = page.text().await.unwrap();
    office.sign().await;
    seen.extend(office.app.mail_to(DANA).await.iter().map(|mail| mail.head.clone() + &mail.text));
    let copy = office.bo.call("document_read", json!({ "documentId": document })).await;
    seen += &copy["pages"].to_string();
    assert!(!seen.contains("Lunch order"), "{seen}");
    assert_eq!(office.read("envelope", &envelope).await["documentTitle"], "Supply agreement");
}
