//! Reviews, through an MCP client.

use areaway_audit as _;
use areaway_auth as _;
use areaway_reviews as _;
use areaway_testkit::{Client, Role, TestApp, Value, json};

/// Bo has put a lease on a confidential card. Di and Ed are members who cannot see it, Cy a viewer.
struct Office {
    app: TestApp,
    ada: Client,
    bo: Client,
    cy: Client,
    di: Client,
    ed: Client,
    document: Value,
}

impl Office {
    async fn on(app: TestApp) -> Self {
        let area = app.area("Acme").await;
        let (ada, cy) = (area.admin(), area.join("Cy", Role::Viewer).await);
        let (bo, di) = (area.join("Bo", Role::Member).await, area.join("Di", Role::Member).await);
        let workflow = json!({ "name": "Contract", "stages": [{ "name": "Draft" }] });
        let workflow = &ada.call("workflow_create", workflow).await["item"]["id"];
        let card = json!({ "title": "Office", "workflowId": workflow, "confidential": true });
        let card = &bo.call("list_card_create", json!({ "data": card })).await["item"]["id"];
        let upload = upload(&bo, "The tenant’s rent is due\nin sixty days.").await;
        let document = json!({ "uploadId": upload, "title": "Lease", "cardId": card });
        let document = bo.call("document_create", document).await["item"]["id"].take();
        Self { ed: area.join("Ed", Role::Member).await, app, ada, bo, cy, di, document }
    }

    fn request(&self, reviewer: &Client) -> Value {
        json!({ "documentId": self.document, "reviewerId": reviewer.user_id() })
    }

    async fn ask(&self, reviewer: &Client) -> Value {
        self.bo.call("review_request", self.request(reviewer)).await["item"]["id"].take()
    }
}

async fn upload(who: &Client, text: &str) -> Value {
    let file = json!({ "fileName": "lease.txt", "text": text });
    who.call("upload_inline", file).await["uploadId"].take()
}

#[tokio::test(flavor = "multi_thread")]
async fn sweep() {
    let office = Office::on(TestApp::builder().sweep().start().await).await;
    let Office { app, bo, di, ed, .. } = &office;
    let review = office.ask(di).await;
    di.call("review_comment", json!({ "reviewId": review, "text": "Too long." })).await;
    di.call("review_complete", json!({ "reviewId": review, "outcome": "changesRequested" })).await;
    bo.call("review_cancel", json!({ "reviewId": office.ask(ed).await })).await;
    bo.call("list_review_query", json!({})).await;
    bo.call("list_reviewComment_query", json!({})).await;
    app.assert_swept("reviews");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reviewer_sees_a_confidential_card_and_nobody_else_does() {
    let office = Office::on(TestApp::start().await).await;
    let Office { di, ed, .. } = &office;
    let read = json!({ "documentId": office.document });
    assert!(di.fail("document_read", read.clone()).await.contains("no such document"));
    assert!(ed.fail("review_request", office.request(di)).await.contains("no such document"));

    let review = office.ask(di).await;
    di.call("review_comment", json!({ "reviewId": review, "text": "Steep." })).await;

    assert_eq!(di.call("document_read", read).await["title"], "Lease");
    let item = &di.call("area_inbox", json!({})).await["items"][0];
    assert_eq!((&item["id"], &item["title"]), (&review, &json!("Lease")));
    for list in ["list_review_query", "list_reviewComment_query", "area_inbox"] {
        assert_eq!(ed.call(list, json!({})).await["items"], json!([]), "{list}");
    }
    let remark = json!({ "reviewId": review, "text": "Hello" });
    assert!(ed.fail("review_comment", remark).await.contains("no such review"));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_another_member_is_asked_and_only_they_complete() {
    let office = Office::on(TestApp::start().await).await;
    let Office { app, ada, bo, cy, di, ed, .. } = &office;
    let stranger = app.user("Flo").await;
    for (reviewer, why) in [(bo, "yourself"), (cy, "viewer"), (&stranger, "member of this area")] {
        assert!(bo.fail("review_request", office.request(reviewer)).await.contains(why), "{why}");
    }
    let review = office.ask(di).await;
    assert!(bo.fail("review_request", office.request(di)).await.contains("already"));
    office.ask(ed).await;

    let end = |outcome| json!({ "reviewId": review, "outcome": outcome });
    for other in [ada, bo, ed] {
        assert!(other.fail("review_complete", end("accepted")).await.contains("Only its reviewer"));
    }
    let cancel = json!({ "reviewId": review });
    assert!(ed.fail("review_cancel", cancel.clone()).await.contains("Only its requester"));
    assert!(di.fail("review_complete", end("changesRequested")).await.contains("which changes"));
    assert_eq!(di.call("review_complete", end("accepted")).await["item"]["status"], "accepted");
    assert!(bo.fail("review_cancel", cancel).await.contains("final"));

    assert_eq!(di.call("area_inbox", json!({})).await["items"], json!([]));
    let told = app.mail_to(bo.email()).await;
    assert_eq!(told.iter().map(|it| it.header("Subject")).collect::<Vec<_>>(), ["Accepted: Lease"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_review_stays_with_its_version() {
    let office = Office::on(TestApp::start().await).await;
    let Office { bo, di, document, .. } = &office;
    let review = office.ask(di).await;
    let redline = upload(bo, "The tenant's rent is due in thirty days.").await;
    bo.call("document_add_version", json!({ "documentId": document, "uploadId": redline })).await;

    let on = |quote, page: Option<u32>| json!({ "reviewId": review, "text": "Why?", "quote": quote, "page": page });
    let remark = di.call("review_comment", on("tenant's rent is due in SIXTY days", None)).await;
    assert_eq!(remark["item"]["page"], 1);
    assert!(di.fail("review_comment", on("thirty days", None)).await.contains("not in version 1"));
    assert!(di.fail("review_comment", on("sixty days", Some(2))).await.contains("ends on page 1"));

    office.ask(di).await;
    let reviews = &bo.call("list_review_query", json!({})).await["items"];
    let state = |at: usize| json!([reviews[at]["versionNumber"], reviews[at]["status"]]);
    assert_eq!([state(0), state(1)], [json!([1, "cancelled"]), json!([2, "requested"])]);
}
