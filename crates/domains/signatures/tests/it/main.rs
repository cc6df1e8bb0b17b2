//! Signatures, through an MCP client, the outbox and the signing pages.

mod mailing;
mod members;
mod page_images;
mod races;
mod sealing;
mod sending;
mod signing;
#[cfg(unix)]
mod word;

use areaway_audit as _;
use areaway_auth as _;
use areaway_signatures as _;
use areaway_testkit::{Client, Role, TestApp, Value, json};
use base64::prelude::{BASE64_STANDARD, Engine as _};

const PDF: &[u8] = include_bytes!("../../../../reader/tests/fixtures/supply.pdf");
const DANA: &str = "dana@example.org";
const EMIL: &str = "emil@example.org";

/// An admin (Ada), two members (Bo, who sends, and Di) and two contacts who sign (Dana, Emil).
struct Office {
    app: TestApp,
    /// Its id.
    area: String,
    ada: Client,
    bo: Client,
    di: Client,
    dana: Value,
    emil: Value,
}

impl Office {
    async fn open() -> Self {
        Self::on(TestApp::start().await).await
    }

    async fn on(app: TestApp) -> Self {
        let area = app.area("Acme").await;
        let (bo, di) = (area.join("Bo", Role::Member).await, area.join("Di", Role::Member).await);
        let dana = create(&bo, "contact", json!({ "name": "Dana", "email": DANA })).await;
        let emil = create(&bo, "contact", json!({ "name": "Emil", "email": EMIL })).await;
        Self { ada: area.admin(), area: area.id().to_string(), app, bo, di, dana, emil }
    }

    /// A card whose last stage, "Signed", has these requirements.
    async fn card(&self, requires: &[&str]) -> Value {
        let stages = json!([{ "name": "Draft" }, { "name": "Signed", "requires": requires }]);
        let workflow = json!({ "name": requires.join(" and "), "stages": stages });
        let workflow = &self.ada.call("workflow_create", workflow).await["item"]["id"];
        create(&self.bo, "card", json!({ "title": "Supplies", "workflowId": workflow })).await
    }

    async fn upload(&self, name: &str, bytes: &[u8]) -> Value {
        let file = json!({ "fileName": name, "base64": BASE64_STANDARD.encode(bytes) });
        self.bo.call("upload_inline", file).await["uploadId"].take()
    }

    async fn file(&self, name: &str, bytes: &[u8], card: Option<&Value>) -> Value {
        let upload = self.upload(name, bytes).await;
        let document = json!({ "uploadId": upload, "title": "Supply", "cardId": card });
        self.bo.call("document_create", document).await["item"]["id"].take()
    }

    async fn document(&self) -> Value {
        self.file("supply.pdf", PDF, None).await
    }

    async fn send(&self, document: &Value, signers: &[&Value]) -> Value {
        self.bo.call("signature_send", sending(document, signers)).await["item"]["id"].take()
    }

    /// An envelope with its signers, once due jobs have run.
    async fn read(&self, envelope: &Value) -> Value {
        self.app.run_jobs().await;
        let own = json!({ "where": { "id": envelope } });
        let mut item = self.ada.call("list_envelope_query", own).await["items"][0].take();
        let own = json!({ "where": { "envelopeId": envelope } });
        item["signers"] = self.ada.call("list_signer_query", own).await["items"].take();
        item
    }

    /// The link in the last mail to this address.
    async fn link(&self, address: &str) -> String {
        self.app.mail_to(address).await.last().expect("a mail").link().into()
    }

    async fn subjects(&self, address: &str) -> Vec<String> {
        self.app.mail_to(address).await.iter().map(|mail| mail.header("Subject").into()).collect()
    }

    async fn get(&self, url: &str) -> (u16, String) {
        let response = self.app.http().get(url).send().await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    }

    /// Submits a form as a browser does, and gives the page that it ends on.
    async fn post(&self, link: &str, form: &[(&str, &str)]) -> (u16, String) {
        let response = self.app.http().post(link).form(form).send().await.unwrap();
        match response.status().as_u16() {
            303 => self.get(link).await,
            status => (status, response.text().await.unwrap()),
        }
    }

    async fn sign(&self, link: &str, name: &str) -> (u16, String) {
        self.post(link, &[("answer", "sign"), ("name", name), ("consent", "yes")]).await
    }
}

async fn create(who: &Client, list: &str, data: Value) -> Value {
    who.call(&format!("list_{list}_create"), json!({ "data": data })).await["item"]["id"].take()
}

fn sending(document: &Value, signers: &[&Value]) -> Value {
    let signers: Vec<_> = signers.iter().map(|id| json!({ "contactId": id })).collect();
    json!({ "documentId": document, "signers": signers })
}

fn voiding(envelope: &Value) -> Value {
    json!({ "envelopeId": envelope, "reason": "Wrong price." })
}

/// An envelope's status, then those of its signers.
fn statuses(envelope: &Value) -> Vec<&str> {
    let all = [envelope].into_iter().chain(envelope["signers"].as_array().unwrap());
    all.map(|record| record["status"].as_str().unwrap()).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn sweep() {
    let office = Office::on(TestApp::builder().sweep().start().await).await;
    let Office { app, ada, bo, dana, .. } = &office;
    let document = office.document().await;
    let envelope = office.send(&document, &[dana]).await;
    bo.call("signature_remind", json!({ "envelopeId": envelope })).await;
    bo.call("signature_void", voiding(&envelope)).await;
    ada.call("signature_record", json!({ "documentId": document, "signedOn": "2024-03-04" })).await;
    bo.call("list_envelope_query", json!({})).await;
    bo.call("list_signer_query", json!({})).await;
    app.assert_swept("signatures");
}
