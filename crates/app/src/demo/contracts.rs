//! Documents, reviews, approvals and envelopes, so that there is a contract at every stage.

use std::collections::HashMap;

use areaway_cli::{Demo, Person, Result};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::company::{Area, Company, in_days};
use super::papers::{agreement, pdf};

pub(super) async fn seed(demo: &Demo, acme: &mut Company) -> Result<()> {
    negotiations(acme).await?;
    waiting(acme).await?;
    rejected(acme).await?;
    signing(demo, acme).await?;
    demo.run_jobs().await;
    Ok(())
}

/// A large deal: reviewed, redlined, approved by Legal, and now with Finance and Security.
async fn negotiations(Company { ada, bo, legal, .. }: &mut Company) -> Result<()> {
    let card = "Northwind master services agreement";
    let text = |days| agreement(card, "Northwind Freight Ltd", Some(("EUR 480,000", days)));
    let document = file(legal, bo, card, "Customers", &text(60)).await?;
    let request = json!({ "documentId": document, "reviewerId": ada.id() });
    let review = legal.call(bo, "review_request", request).await?["item"]["id"].take();
    let remark = json!({
        "reviewId": review, "quote": "due within 60 days", "text": "Too long. Offer 45.",
    });
    legal.call(ada, "review_comment", remark).await?;
    let verdict = json!({ "reviewId": review, "outcome": "changesRequested" });
    legal.call(ada, "review_complete", verdict).await?;
    let redline = json!({
        "documentId": document, "uploadId": upload(legal, bo, &text(45)).await?,
        "comment": "Northwind accepts 45 days.",
    });
    legal.call(bo, "document_add_version", redline).await?;
    legal.call(bo, "extraction_start", json!({ "documentId": document })).await?;
    approve(legal, bo, card, &[ada]).await
}

/// What waits for Ada, and a purchase that waits for Farah.
async fn waiting(Company { ada, bo, gil, legal, procurement, .. }: &mut Company) -> Result<()> {
    renegotiated(legal, bo, ada).await?;
    let card = "Bluefern support plan";
    let text = agreement(card, "Bluefern Software Inc.", Some(("EUR 7,200", 30)));
    file(legal, bo, card, "Suppliers", &text).await?;
    approve(legal, bo, card, &[]).await?;
    let text = agreement("Kestrel mutual NDA", "Kestrel Robotics Inc.", None);
    let document = file(legal, bo, "NDA request: Kestrel Robotics", "NDAs", &text).await?;
    let request = json!({
        "documentId": document, "reviewerId": ada.id(),
        "note": "This is their paper. Can we live with the renewal in clause 3?",
    });
    legal.call(bo, "review_request", request).await?;
    approve(procurement, gil, "Twelve laptops for the sales team", &[]).await
}

/// A licence that Ada approved, and whose price then rose. Its second approval has a redline.
async fn renegotiated(legal: &Area, bo: &Person, ada: &Person) -> Result<()> {
    let card = "Harbour data licence";
    let text = |fee| agreement(card, "Harbour Analytics Ltd", Some(fee));
    let terms = |value| {
        let data = json!({ "value": value, "term": "2 years", "jurisdiction": "Ireland" });
        json!({ "where": { "id": legal.id_of(card) }, "data": data })
    };
    legal.call(bo, "list_card_update", terms("16000")).await?;
    let document = file(legal, bo, card, "Suppliers", &text(("EUR 16,000", 30))).await?;
    approve(legal, bo, card, &[ada]).await?;
    let upload = upload(legal, bo, &text(("EUR 18,500", 45))).await?;
    let version = json!({ "documentId": document, "uploadId": upload });
    legal.call(bo, "document_add_version", version).await?;
    legal.call(bo, "list_card_update", terms("18500")).await?;
    let note = "Harbour raised the fee, and gives us 45 days to pay in return.";
    let request = json!({ "cardId": legal.id_of(card), "note": note });
    legal.call(bo, "approval_request", request).await.map(drop)
}

async fn rejected(Company { ada, bo, legal, .. }: &mut Company) -> Result<()> {
    let card = "Bluefern conference sponsorship";
    let data = json!({
        "title": card, "workflowId": legal.id_of("Contract"), "value": "30000", "currency": "EUR",
        "counterpartyId": legal.id_of("Bluefern Software"),
    });
    let request = json!({ "cardId": legal.create(bo, "card", data).await? });
    let approval = legal.call(bo, "approval_request", request).await?["item"]["id"].take();
    let decision = json!({
        "approvalId": approval, "decision": "reject", "comment": "Not in this year's budget.",
    });
    legal.call(ada, "approval_decide", decision).await?;
    legal.advance(bo, card, "Dropped").await
}

/// One deal each that is with the CFO, signed, out for signature, declined, and signed on paper.
async fn signing(demo: &Demo, acme: &mut Company) -> Result<()> {
    let Company { ada, bo, farah, hana, legal, .. } = acme;
    let platform = "Harbour platform agreement";
    let signed = "Harbour pilot agreement";
    let out = "Northwind customs addendum";
    let declined = "Bluefern training order";
    let mut documents = HashMap::new();
    for (card, workflow, party, value, approvers) in [
        (platform, "Large deal", "Harbour Analytics", "210000", &[&*ada, farah, hana][..]),
        (signed, "Contract", "Harbour Analytics", "4000", &[ada]),
        (out, "Contract", "Northwind Freight", "12000", &[ada]),
        (declined, "Contract", "Bluefern Software", "5600", &[ada]),
    ] {
        let data = json!({
            "title": card, "workflowId": legal.id_of(workflow), "assigneeId": bo.id(),
            "counterpartyId": legal.id_of(party), "value": value, "currency": "EUR",
        });
        legal.create(bo, "card", data).await?;
        legal.advance(bo, card, "In review").await?;
        let text = agreement(card, party, Some((&format!("EUR {value}"), 30)));
        documents.insert(card, file(legal, bo, card, "Suppliers", &text).await?);
        approve(legal, bo, card, approvers).await?;
    }

    legal
        .create(bo, "contact", json!({ "name": "Ivo Petrov", "email": "ivo@acme.example" }))
        .await?;
    let sign = |name| [("answer", "sign"), ("name", name), ("consent", "yes")];
    for (card, signer) in [(signed, "Emil Novak"), (out, "Dana Reyes"), (declined, "Marta Silva")] {
        legal.advance(bo, card, "Approved").await?;
        let signers = ["Ivo Petrov", signer].map(|name| json!({ "contactId": legal.id_of(name) }));
        let envelope = json!({ "documentId": documents[card], "signers": signers });
        legal.call(bo, "signature_send", envelope).await?;
        demo.answer_mail("ivo@acme.example", &sign("Ivo Petrov")).await?;
    }
    demo.answer_mail("emil@harbour.example", &sign("Emil Novak")).await?;
    let reason = ("reason", "We quoted for two days of training, not for two years.");
    demo.answer_mail("marta@bluefern.example", &[("answer", "decline"), reason]).await?;
    legal.advance(bo, signed, "Signed").await?;

    let card = "Northwind warehousing";
    let text = agreement(card, "Northwind Freight Ltd", Some(("EUR 96,000", 30)));
    let text = text.replace(&in_days(30), &in_days(-429));
    let document = file(legal, bo, card, "Suppliers", &text).await?;
    let record = json!({ "documentId": document, "signedOn": in_days(-440) });
    legal.call(ada, "signature_record", record).await.map(drop)
}

fn title(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

async fn upload(area: &Area, who: &Person, text: &str) -> Result<Value> {
    let name = format!("{}.pdf", title(text));
    let bytes = BASE64_STANDARD.encode(pdf(text));
    let file = json!({ "fileName": name, "base64": bytes });
    Ok(area.call(who, "upload_inline", file).await?["uploadId"].take())
}

pub(super) async fn file(
    area: &Area,
    who: &Person,
    card: &str,
    folder: &str,
    text: &str,
) -> Result<Value> {
    let document = json!({
        "uploadId": upload(area, who, text).await?, "title": title(text),
        "cardId": area.id_of(card), "folderId": area.id_of(folder),
    });
    Ok(area.call(who, "document_create", document).await?["item"]["id"].take())
}

/// Requests the workflow's approvals for a card, and has these people give theirs.
async fn approve(area: &Area, requester: &Person, card: &str, approvers: &[&Person]) -> Result<()> {
    let approval =
        area.call(requester, "approval_request", json!({ "cardId": area.id_of(card) })).await?;
    for approver in approvers {
        let decision = json!({ "approvalId": approval["item"]["id"], "decision": "approve" });
        area.call(approver, "approval_decide", decision).await?;
    }
    Ok(())
}
