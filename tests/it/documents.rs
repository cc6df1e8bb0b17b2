//! The jobs that begin with a contract's file.

use areaway_testkit::{Client, Role, TestApp, Value, json};

const CONTRACT: &str = "\
SERVICES AGREEMENT

This Agreement is made between Acme Holdings Inc. (\"Customer\") and Northwind Freight Ltd.
(\"Supplier\"), and is effective as of March 1, 2027.

1. Fees. The total price is EUR 240,000. Invoices are due in thirty days.
2. Term. The term of this Agreement is two (2) years. It renews automatically for one year unless
either party gives ninety (90) days' written notice of non-renewal.
3. Law. This Agreement is governed by the laws of the State of New York.
";

async fn upload(app: &TestApp, client: &Client, text: &str) -> Value {
    let mut upload = client.call("upload_create", json!({ "fileName": "services.txt" })).await;
    let put = app.http().put(upload["uploadUrl"].as_str().unwrap()).body(text.to_owned());
    assert_eq!(put.send().await.unwrap().status(), 200);
    upload["uploadId"].take()
}

/// A member, and the contract that they have filed on a new card.
async fn filed(app: &TestApp) -> (Client, Value) {
    let acme = app.area("Acme").await;
    let bo = acme.join("Bo", Role::Member).await;
    let workflow = json!({ "name": "Services", "stages": [{ "name": "Draft" }] });
    let workflow = acme.admin().call("workflow_create", workflow).await;
    let data = json!({ "title": "Northwind services", "workflowId": workflow["item"]["id"] });
    let card = bo.call("list_card_create", json!({ "data": data })).await;
    let upload = upload(app, &bo, CONTRACT).await;
    let new = json!({ "uploadId": upload, "title": "Services", "cardId": card["item"]["id"] });
    let document = bo.call("document_create", new).await["item"]["id"].take();
    (bo, document)
}

#[tokio::test]
async fn upload_a_contract_extract_its_terms_and_confirm_them_onto_the_card() {
    let app = TestApp::builder().worker().start().await;
    let (bo, document) = filed(&app).await;

    bo.call("extraction_start", json!({ "documentId": document })).await;
    let found =
        bo.call("extraction_get", json!({ "documentId": document, "waitSeconds": 25 })).await;
    assert_eq!(found["status"], "done");
    for term in found["terms"].as_array().unwrap() {
        let page =
            bo.call("document_read", json!({ "documentId": document, "page": term["page"] })).await;
        assert!(
            page["pages"][0]["text"].as_str().unwrap().contains(term["quote"].as_str().unwrap())
        );
    }

    let party = json!({ "name": found["terms"][1]["value"], "kind": "company" });
    let party = bo.call("list_contact_create", json!({ "data": party })).await;
    let accepted = json!({ "documentId": document, "terms": found["terms"], "counterpartyId": party["item"]["id"] });
    assert_eq!(bo.call("extraction_confirm", accepted).await["warnings"], json!([]));

    let card = bo.call("list_card_query", json!({})).await["items"][0].take();
    let expected = json!({
        "counterpartyName": "Northwind Freight Ltd.", "effectiveDate": "2027-03-01",
        "term": "2 years", "endDate": "2029-02-28", "noticePeriod": "90 days",
        "noticeDate": "2028-11-30", "autoRenewal": true, "jurisdiction": "New York",
        "renewalTerm": "1 year", "value": "240000", "currency": "EUR",
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&card[field], value, "{field} of {card}");
    }
}

#[tokio::test]
async fn upload_the_redline_and_see_what_changed() {
    let app = TestApp::start().await;
    let (bo, _) = filed(&app).await;
    let hits = bo.call("document_search", json!({ "text": "northwind invoices" })).await;
    let document = &hits["items"][0]["documentId"];

    let redline = CONTRACT.replace("thirty", "sixty").replace("New York", "Delaware");
    let new = json!({ "documentId": document, "uploadId": upload(&app, &bo, &redline).await });
    assert_eq!(bo.call("document_add_version", new).await["item"]["number"], 2);

    let compared = bo.call("document_compare", json!({ "documentId": document })).await;
    let changes = compared["items"].as_array().unwrap().iter();
    let changes: Value =
        changes.map(|change| json!([change["removed"], change["added"]])).collect();
    assert_eq!(changes, json!([["thirty", "sixty"], ["New York.", "Delaware."]]));
}
