//! Approvals, through an MCP client.

mod conditions;
mod deciding;
mod lapsing;
mod races;
mod standing_in;

use areaway_approvals as _;
use areaway_audit as _;
use areaway_auth as _;
use areaway_testkit::{Client, Role, TestApp, Value, json};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

/// An admin (Ada), a viewer (Cy) and members. Bo makes the cards and the requests.
struct Office {
    app: TestApp,
    ada: Client,
    bo: Client,
    cy: Client,
    di: Client,
    ed: Client,
    flo: Client,
    workflow: Value,
}

impl Office {
    async fn open() -> Self {
        Self::on(TestApp::start().await).await
    }

    async fn on(app: TestApp) -> Self {
        let area = app.area("Acme").await;
        let (ada, cy) = (area.admin(), area.join("Cy", Role::Viewer).await);
        let (bo, di) = (area.join("Bo", Role::Member).await, area.join("Di", Role::Member).await);
        let (ed, flo) = (area.join("Ed", Role::Member).await, area.join("Flo", Role::Member).await);
        let stages = json!([{ "name": "Draft" }, { "name": "Approved", "requires": ["approval"] }]);
        let workflow = json!({ "name": "Contract", "stages": stages });
        let workflow = ada.call("workflow_create", workflow).await["item"]["id"].take();
        Self { app, ada, bo, cy, di, ed, flo, workflow }
    }

    async fn card(&self) -> Value {
        let data = json!({ "title": "Lease", "workflowId": self.workflow, "value": "100" });
        self.bo.call("list_card_create", json!({ "data": data })).await["item"]["id"].take()
    }

    async fn upload(&self, text: &str) -> Value {
        let file = json!({ "fileName": "lease.txt", "text": text });
        self.bo.call("upload_inline", file).await["uploadId"].take()
    }

    async fn document(&self, card: &Value) -> Value {
        let upload = self.upload("Rent is due in sixty days.").await;
        let document = json!({ "uploadId": upload, "title": "Terms", "cardId": card });
        self.bo.call("document_create", document).await["item"]["id"].take()
    }

    async fn request(&self, card: &Value, approvers: &[&[&Client]]) -> Value {
        let request = json!({ "cardId": card, "tiers": tiers(approvers) });
        self.bo.call("approval_request", request).await["item"]["id"].take()
    }

    async fn approved(&self, card: &Value) -> Value {
        let approval = self.request(card, &[&[&self.di]]).await;
        self.di.call("approval_decide", yes(&approval)).await;
        approval
    }

    /// An approval with its steps.
    async fn read(&self, approval: &Value) -> Value {
        let steps = json!({ "fields": { "status": true } });
        let fields = json!({ "status": true, "reason": true, "steps": steps });
        let query = json!({ "where": { "id": approval }, "fields": fields });
        self.ada.call("list_approval_query", query).await["items"][0].take()
    }

    async fn subjects(&self, person: &Client) -> Vec<String> {
        let mails = self.app.mail_to(person.email()).await;
        mails.iter().map(|mail| mail.header("Subject").into()).collect()
    }
}

fn tiers(approvers: &[&[&Client]]) -> Value {
    let ids = |tier: &[&Client]| tier.iter().map(|it| it.user_id()).collect::<Vec<_>>();
    approvers.iter().map(|tier| json!({ "approverIds": ids(tier) })).collect()
}

fn yes(approval: &Value) -> Value {
    json!({ "approvalId": approval, "decision": "approve" })
}

fn no(approval: &Value) -> Value {
    json!({ "approvalId": approval, "decision": "reject", "comment": "Too dear." })
}

fn in_days(days: i32) -> Value {
    (TimeZone::UTC.to_datetime(Timestamp::now()).date() + days.days()).to_string().into()
}

/// Names this person as the stand-in for a week.
fn standing_in(person: &Client) -> Value {
    json!({ "standInId": person.user_id(), "lastDay": in_days(7) })
}

fn change(id: &Value, data: Value) -> Value {
    json!({ "where": { "id": id }, "data": data })
}

fn onward(card: &Value) -> Value {
    json!({ "cardId": card, "stageName": "Approved" })
}

/// An approval's status, then those of its steps.
fn statuses(approval: &Value) -> Vec<&str> {
    let all = [approval].into_iter().chain(approval["steps"].as_array().unwrap());
    all.map(|record| record["status"].as_str().unwrap()).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn sweep() {
    let office = Office::on(TestApp::builder().sweep().start().await).await;
    let Office { app, bo, di, ed, flo, .. } = &office;
    let approval = office.request(&office.card().await, &[&[di], &[ed]]).await;
    di.call("approval_decide", yes(&approval)).await;
    ed.call("approval_reassign", json!({ "approvalId": approval, "toUserId": flo.user_id() }))
        .await;
    bo.call("approval_cancel", json!({ "approvalId": approval })).await;
    di.call("approval_set_stand_in", standing_in(ed)).await;
    bo.call("list_approval_query", json!({})).await;
    bo.call("list_approvalStep_query", json!({})).await;
    app.assert_swept("approvals");
}
