//! The contract rules that span domains, tried as a model tries them when it is refused.

mod approved;
mod confidential;
mod consent;
mod effects;
mod export;
mod hand_over;
mod purged;
mod random;
mod renewals;
mod service_users;
mod signed;
mod stages;
mod values;

use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};
use base64::prelude::{BASE64_STANDARD, Engine as _};

const PDF: &[u8] = include_bytes!("../../crates/reader/tests/fixtures/supply.pdf");
const DANA: &str = "dana@northwind.example";

/// Ada is the admin. Bo does the work, and Farah and Hana are members too. Dana signs for Northwind.
struct Office {
    app: TestApp,
    area: TestArea,
    ada: Client,
    bo: Client,
    farah: Client,
    hana: Client,
    /// Draft, Approved, Signed, Active and Cancelled, with no `next`.
    contract: Value,
    /// It has no requirements.
    casual: Value,
    northwind: Value,
    dana: Value,
}

impl Office {
    async fn open() -> Self {
        Self::on(TestApp::start().await).await
    }

    async fn on(app: TestApp) -> Self {
        let area = app.area("Acme").await;
        let ada = area.admin();
        let bo = area.join("Bo", Role::Member).await;
        let contract = json!({ "name": "Contract", "stages": [
            { "name": "Draft" },
            { "name": "Approved", "requires": ["approval"] },
            { "name": "Signed", "requires": ["signature"] },
            { "name": "Active" },
            { "name": "Cancelled", "closed": true },
        ] });
        let casual = json!({ "name": "Casual", "stages": [{ "name": "Draft" }] });
        Self {
            farah: area.join("Farah", Role::Member).await,
            hana: area.join("Hana", Role::Member).await,
            contract: id(&ada, "workflow_create", contract).await,
            casual: id(&ada, "workflow_create", casual).await,
            northwind: create(&bo, "contact", json!({ "name": "Northwind" })).await,
            dana: create(&bo, "contact", json!({ "name": "Dana Reyes", "email": DANA })).await,
            app,
            area,
            ada,
            bo,
        }
    }

    /// Bo's card for a one-year contract with Northwind.
    async fn card_in(&self, workflow: &Value) -> Value {
        let card = json!({
            "title": "Supplies", "workflowId": workflow, "counterpartyId": self.northwind,
            "value": "1000", "currency": "EUR", "term": "1 year",
        });
        create(&self.bo, "card", card).await
    }

    async fn card(&self) -> Value {
        self.card_in(&self.contract).await
    }

    async fn file(&self, title: &str, card: &Value) -> Value {
        let document =
            json!({ "uploadId": upload(&self.bo).await, "title": title, "cardId": card });
        id(&self.bo, "document_create", document).await
    }

    /// Bo asks Farah.
    async fn request(&self, card: &Value) -> Value {
        id(&self.bo, "approval_request", asking(card, &self.farah)).await
    }

    async fn decide(&self, card: &Value, decision: &str) -> Value {
        let approval = self.request(card).await;
        let decision = json!({ "approvalId": approval, "decision": decision, "comment": "Read." });
        id(&self.farah, "approval_decide", decision).await
    }

    async fn approve(&self, card: &Value) -> Value {
        self.decide(card, "approve").await
    }

    fn sending(&self, document: &Value) -> Value {
        json!({ "documentId": document, "signers": [{ "contactId": self.dana }] })
    }

    async fn send(&self, document: &Value) -> Value {
        id(&self.bo, "signature_send", self.sending(document)).await
    }

    /// The link in the last request that Dana got.
    async fn link(&self) -> String {
        let mails = self.app.mail_to(DANA).await;
        let request = mails.iter().rfind(|mail| mail.header("Subject").starts_with("Please sign"));
        request.expect("a request").link().into()
    }

    /// Submits the signing page, runs the jobs that follow, and gives the status.
    async fn submit(&self, link: &str, form: &[(&str, &str)]) -> u16 {
        let response = self.app.http().post(link).form(form).send().await.unwrap();
        self.app.run_jobs().await;
        response.status().as_u16()
    }

    async fn sign_as(&self, link: &str, name: &str) -> u16 {
        self.submit(link, &[("answer", "sign"), ("name", name), ("consent", "yes")]).await
    }

    async fn sign(&self) {
        assert_eq!(self.sign_as(&self.link().await, "Dana Reyes").await, 303);
    }

    /// A card in the stage Signed, with its document and its approval.
    async fn signed_card(&self) -> [Value; 3] {
        let card = self.card().await;
        let document = self.file("Supply agreement", &card).await;
        let approval = self.approve(&card).await;
        self.send(&document).await;
        self.sign().await;
        self.bo.call("card_move", moving(&card, "Signed")).await;
        [card, document, approval]
    }

    async fn read(&self, list: &str, id: &Value) -> Value {
        let query = json!({ "where": { "id": id } });
        self.ada.call(&format!("list_{list}_query"), query).await["items"][0].take()
    }

    async fn status(&self, list: &str, id: &Value) -> Value {
        self.read(list, id).await["status"].take()
    }

    /// The newest event of this tool.
    async fn event(&self, tool: &str) -> Value {
        let query = json!({ "where": { "tool": tool }, "orderBy": { "createdAt": "desc" } });
        self.ada.call("list_auditEvent_query", query).await["items"][0].clone()
    }
}

async fn id(who: &Client, tool: &str, arguments: Value) -> Value {
    who.call(tool, arguments).await["item"]["id"].take()
}

async fn create(who: &Client, list: &str, data: Value) -> Value {
    id(who, &format!("list_{list}_create"), json!({ "data": data })).await
}

async fn upload(who: &Client) -> Value {
    let file = json!({ "fileName": "supply.pdf", "base64": BASE64_STANDARD.encode(PDF) });
    who.call("upload_inline", file).await["uploadId"].take()
}

async fn new_version(who: &Client, document: &Value) -> Value {
    json!({ "documentId": document, "uploadId": upload(who).await })
}

fn change(id: &Value, data: Value) -> Value {
    json!({ "where": { "id": id }, "data": data })
}

fn only(id: &Value) -> Value {
    json!({ "where": { "id": id } })
}

fn moving(card: &Value, stage: &str) -> Value {
    json!({ "cardId": card, "stageName": stage })
}

fn asking(card: &Value, approver: &Client) -> Value {
    json!({ "cardId": card, "tiers": [{ "approverIds": [approver.user_id()] }] })
}

fn effects(result: &Value) -> Vec<&str> {
    result["effects"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

#[track_caller]
fn assert_has(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "{part:?} is not in {:?}", text.as_ref());
}
