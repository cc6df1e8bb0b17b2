//! Cards, through an MCP client.

mod cards;
mod confidential;
mod custom;
mod family;
mod moves;
mod summary;

use areaway_audit as _;
use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};

// So that a test can bring a tool, as a higher domain would.
areaway_core::domain! { name: "tests" }

/// An area with a workflow, an admin (Ada), two members (Bo, Di) and a viewer (Cy).
struct Office {
    app: TestApp,
    area: TestArea,
    ada: Client,
    bo: Client,
    cy: Client,
    di: Client,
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
        let stages = json!([
            { "name": "Draft", "next": ["In review", "Dropped"] },
            { "name": "In review", "next": ["Draft", "Budgeted", "Signed"] },
            { "name": "Budgeted", "requires": ["budget"] },
            { "name": "Signed", "requires": ["signature"], "closed": true },
            { "name": "Dropped", "next": [], "closed": true },
        ]);
        let workflow = json!({ "name": "Contract", "stages": stages });
        let workflow = ada.call("workflow_create", workflow).await["item"].take();
        Self { app, area, ada, bo, cy, di, workflow }
    }

    /// The arguments that create a card with these fields.
    fn new_card(&self, mut data: Value) -> Value {
        data["workflowId"] = self.workflow["id"].clone();
        data.as_object_mut().unwrap().entry("title").or_insert("Lease".into());
        json!({ "data": data })
    }

    /// Has Bo create a card.
    async fn card(&self, data: Value) -> Value {
        self.bo.call("list_card_create", self.new_card(data)).await["item"].take()
    }

    async fn contact(&self, name: &str) -> Value {
        self.bo.call("list_contact_create", json!({ "data": { "name": name } })).await["item"]["id"]
            .take()
    }

    fn stage(&self, name: &str) -> &str {
        let mut stages = self.workflow["stages"].as_array().unwrap().iter();
        stages.find(|stage| stage["name"] == name).unwrap()["id"].as_str().unwrap()
    }
}

fn by_id(record: &Value) -> Value {
    json!({ "where": { "id": record["id"] } })
}

fn change(record: &Value, data: Value) -> Value {
    json!({ "where": { "id": record["id"] }, "data": data })
}

fn to(card: &Value, stage: &str) -> Value {
    json!({ "cardId": card["id"], "stageName": stage })
}

async fn comment(author: &Client, card: &Value, text: &str) -> Value {
    let data = json!({ "data": { "cardId": card["id"], "text": text } });
    author.call("list_comment_create", data).await["item"].take()
}

/// One field of each item of a result.
fn each(result: &Value, field: &str) -> Value {
    result["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// The arguments that undo the caller's latest successful call of a tool.
async fn undoing(caller: &Client, tool: &str) -> Value {
    let latest =
        json!({ "where": { "tool": tool, "outcome": "done" }, "orderBy": { "createdAt": "desc" } });
    json!({ "eventId": caller.call("list_auditEvent_query", latest).await["items"][0]["id"] })
}

#[tokio::test]
async fn sweep() {
    let office = Office::on(TestApp::builder().sweep().start().await).await;
    let (bo, card) = (&office.bo, office.card(json!({ "value": "100", "currency": "EUR" })).await);
    bo.call("list_card_query", json!({})).await;
    bo.call("list_card_update", change(&card, json!({ "currency": "usd" }))).await;
    bo.call("resource:card", json!({ "cardId": card["id"] })).await;
    bo.complete("resource:card", "cardId", "", json!({})).await;
    bo.call("prompt:counterparty_brief", json!({ "name": "Initech" })).await;
    bo.complete("prompt:counterparty_brief", "name", "", json!({})).await;
    bo.call("prompt:renewals", json!({ "days": 30 })).await;
    let stage = office.stage("In review");
    bo.call("card_move", json!({ "cardId": card["id"], "stageId": stage })).await;
    bo.call("card_summary", json!({ "groupBy": "stage" })).await;
    bo.call("card_summary", json!({ "groupBy": "stage", "durations": true })).await;
    bo.call("list_renewal_query", json!({})).await;
    let remark = comment(bo, &card, "Fine").await;
    bo.call("list_comment_query", json!({})).await;
    bo.call("list_comment_update", change(&remark, json!({ "text": "Good" }))).await;
    bo.call("list_comment_delete", by_id(&remark)).await;
    bo.call("list_card_update", change(&card, json!({ "confidential": true }))).await;
    bo.call("card_access", json!({ "cardId": card["id"] })).await;
    let revoking = json!({ "cardId": card["id"], "userId": office.di.user_id() });
    bo.call("card_revoke_access", revoking).await;
    bo.call("list_card_delete", by_id(&card)).await;
    office.app.assert_swept("cards");
}
