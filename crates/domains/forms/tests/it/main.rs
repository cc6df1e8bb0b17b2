//! Forms, through an MCP client.

mod answers;
mod contacts;
mod custom;
mod forms;

use areaway_audit as _;
use areaway_forms as _;
use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};

/// An area with a workflow, an admin (Ada) and a viewer (Cy).
struct Office {
    area: TestArea,
    ada: Client,
    cy: Client,
    workflow: Value,
}

impl Office {
    async fn open() -> Self {
        Self::on(&TestApp::start().await).await
    }

    async fn on(app: &TestApp) -> Self {
        let area = app.area("Acme").await;
        let (ada, cy) = (area.admin(), area.join("Cy", Role::Viewer).await);
        let workflow = json!({ "name": "NDA", "stages": [{ "name": "New" }, { "name": "Done" }] });
        let workflow = ada.call("workflow_create", workflow).await["item"]["id"].take();
        Self { area, ada, cy, workflow }
    }

    fn new_form(&self, questions: Value) -> Value {
        json!({ "data": { "name": "Request", "workflowId": self.workflow, "questions": questions } })
    }

    async fn form(&self, questions: Value) -> Value {
        self.ada.call("list_form_create", self.new_form(questions)).await["item"]["id"].take()
    }

    async fn submit(&self, form: &Value, answers: Value) -> Value {
        self.cy.call("form_submit", json!({ "formId": form, "answers": answers })).await
    }

    async fn refusal(&self, form: &Value, answers: Value) -> String {
        self.cy.fail("form_submit", json!({ "formId": form, "answers": answers })).await
    }

    async fn count(&self, list: &str) -> Value {
        let tool = format!("list_{list}_query");
        self.ada.call(&tool, json!({ "count": true })).await["count"].take()
    }
}

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let office = Office::on(&app).await;
    let form = office.form(json!([{ "key": "with", "type": "contact" }])).await;
    office.cy.call("list_form_query", json!({})).await;
    office.cy.call("prompt:raise_request", json!({ "request": "An NDA" })).await;
    office.submit(&form, json!({ "with": "Northwind" })).await;
    office.cy.call("list_submission_query", json!({})).await;
    let questions = json!([{ "key": "size", "type": "choice", "choices": ["S"] }]);
    let update = json!({ "where": { "id": form }, "data": { "questions": questions } });
    office.ada.call("list_form_update", update).await;
    office.ada.call("list_form_delete", json!({ "where": { "id": form } })).await;
    app.assert_swept("forms");
}
