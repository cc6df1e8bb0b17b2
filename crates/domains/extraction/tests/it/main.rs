//! Suggesting and confirming terms, through an MCP client.

use areaway_audit as _;
use areaway_extraction as _;
use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};

const CONTRACT: &str = "This Agreement is governed by the laws of the State of New York.";

/// A document on a card, which Bo filed.
struct Desk {
    acme: TestArea,
    bo: Client,
    card: Value,
    document: Value,
}

impl Desk {
    async fn new(app: &TestApp, file_name: &str) -> Self {
        let acme = app.area("Acme").await;
        let bo = acme.join("Bo", Role::Member).await;
        let workflow = json!({ "name": "Deals", "stages": [{ "name": "Draft" }] });
        let workflow = acme.admin().call("workflow_create", workflow).await;
        let data = json!({ "title": "Supply", "workflowId": workflow["item"]["id"] });
        let card = bo.call("list_card_create", json!({ "data": data })).await["item"]["id"].take();
        let upload =
            bo.call("upload_inline", json!({ "fileName": file_name, "text": CONTRACT })).await;
        let new = json!({ "uploadId": upload["uploadId"], "title": "Supply", "cardId": card });
        let document = bo.call("document_create", new).await["item"]["id"].take();
        Self { acme, bo, card, document }
    }

    fn ask(&self) -> Value {
        json!({ "documentId": self.document })
    }

    fn terms(&self, terms: &[(&str, &str)]) -> Value {
        let terms: Value =
            terms.iter().map(|(key, value)| json!({ "key": key, "value": value })).collect();
        json!({ "documentId": self.document, "terms": terms })
    }

    async fn confirm(&self, terms: &[(&str, &str)]) -> Value {
        self.bo.call("extraction_confirm", self.terms(terms)).await
    }
}

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let desk = Desk::new(&app, "supply.txt").await;
    desk.bo.call("extraction_start", desk.ask()).await;
    desk.bo.call("extraction_get", desk.ask()).await;
    desk.confirm(&[("jurisdiction", "New York")]).await;
    app.assert_swept("extraction");
}

#[tokio::test]
async fn extraction_is_a_job_that_outlasts_a_deletion_undone() {
    let app = TestApp::start().await;
    let desk @ Desk { bo, .. } = &Desk::new(&app, "supply.txt").await;
    assert!(bo.fail("extraction_get", desk.ask()).await.contains("`extraction_start`"));
    assert_eq!(bo.call("extraction_start", desk.ask()).await["status"], "queued");

    bo.call("list_document_delete", json!({ "where": { "id": desk.document } })).await;
    app.run_jobs().await;
    let events = bo
        .call("list_auditEvent_query", json!({ "where": { "tool": "list_document_delete" } }))
        .await;
    bo.call("audit_undo", json!({ "eventId": events["items"][0]["id"] })).await;
    app.run_jobs().await;

    let done = bo.call("extraction_get", desk.ask()).await;
    assert_eq!((&done["status"], &done["terms"][0]["value"]), (&json!("done"), &json!("New York")));
    assert!(CONTRACT.contains(done["terms"][0]["quote"].as_str().unwrap()));
    assert_eq!(bo.call("extraction_start", desk.ask()).await, done);
}

#[tokio::test]
async fn a_file_without_text_fails_with_the_reason() {
    let app = TestApp::start().await;
    let desk = Desk::new(&app, "supply.xlsx").await;
    desk.bo.call("extraction_start", desk.ask()).await;
    app.run_jobs().await;
    let failed = desk.bo.call("extraction_get", desk.ask()).await;
    assert_eq!((&failed["status"], &failed["terms"]), (&json!("failed"), &json!([])));
    assert!(failed["error"].as_str().unwrap().contains("Only PDF"));
}

#[tokio::test]
async fn corrected_terms_are_read_as_written_and_dates_follow_from_the_card() {
    let desk = Desk::new(&TestApp::start().await, "supply.txt").await;
    let first = desk
        .confirm(&[("term", "two (2) years"), ("value", "1.200,50 €"), ("autoRenewal", "Yes")])
        .await;
    assert_eq!(
        first["warnings"],
        json!(["endDate could not be derived: there is no effectiveDate."])
    );

    let second =
        desk.confirm(&[("effectiveDate", "March 1st, 2027"), ("noticePeriod", "90 days")]).await;
    assert_eq!(
        (&second["derived"], &second["warnings"]),
        (&json!(["endDate", "noticeDate"]), &json!([]))
    );
    let card = ["endDate", "noticeDate", "value", "currency", "autoRenewal"]
        .map(|key| second["item"][key].clone());
    assert_eq!(json!(card), json!(["2029-02-28", "2028-11-30", "1200.50", "EUR", true]));

    let stated = desk.confirm(&[("term", "2 years"), ("endDate", "2029-03-31")]).await;
    assert_eq!(
        (&stated["item"]["endDate"], &stated["item"]["noticeDate"]),
        (&json!("2029-03-31"), &json!("2028-12-31"))
    );
}

#[tokio::test]
async fn business_days_are_written_but_not_counted() {
    let desk = Desk::new(&TestApp::start().await, "supply.txt").await;
    let terms =
        [("endDate", "2029-03-31"), ("noticePeriod", "10 business days"), ("party", "Acme Ltd.")];
    let confirmed = desk.confirm(&terms).await;
    assert_eq!(confirmed["item"]["noticePeriod"], "10 business days");
    assert_eq!(confirmed["item"].get("noticeDate"), None);
    let [notice, party] = [0, 1].map(|at| confirmed["warnings"][at].as_str().unwrap());
    assert!(
        notice.starts_with("noticeDate could not be derived") && notice.contains("business days")
    );
    assert!(party.contains("counterpartyId"));
}

#[tokio::test]
async fn an_ambiguous_term_writes_nothing_and_each_is_named() {
    let desk = Desk::new(&TestApp::start().await, "supply.txt").await;
    let terms = desk.terms(&[
        ("jurisdiction", "Ohio"),
        ("effectiveDate", "03/04/2027"),
        ("value", "1,200"),
        ("noticePeriod", "thirty (60) days"),
        ("jurisdiction", "Iowa"),
    ]);
    let error = desk.bo.fail("extraction_confirm", terms).await;
    assert!((1..=4).all(|at| error.contains(&format!("terms[{at}]"))), "{error}");
    assert_eq!(
        desk.bo.call("list_card_query", json!({})).await["items"][0].get("jurisdiction"),
        None
    );

    let detach = json!({ "where": { "id": desk.document }, "data": { "cardId": null } });
    desk.bo.call("list_document_update", detach).await;
    let error = desk.bo.fail("extraction_confirm", desk.terms(&[("term", "1 year")])).await;
    assert!(error.contains("on no card"), "{error}");
}

#[tokio::test]
async fn the_terms_of_a_confidential_card_are_hidden() {
    let app = TestApp::start().await;
    let desk = Desk::new(&app, "supply.txt").await;
    let cy = desk.acme.join("Cy", Role::Member).await;
    cy.call("extraction_start", desk.ask()).await;
    app.run_jobs().await;
    let hide = json!({ "where": { "id": desk.card }, "data": { "confidential": true } });
    desk.bo.call("list_card_update", hide).await;
    for (tool, arguments) in [
        ("extraction_start", desk.ask()),
        ("extraction_get", desk.ask()),
        ("extraction_confirm", desk.terms(&[("term", "1 year")])),
    ] {
        assert!(cy.fail(tool, arguments).await.contains("no such document"));
    }
    let events = cy.call("list_auditEvent_query", json!({})).await.to_string();
    assert!(!events.contains("New York"), "{events}");
}
