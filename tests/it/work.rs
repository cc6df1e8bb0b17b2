//! Everyday jobs around contacts, forms and cards, done as an assistant does them: every id comes
//! from an earlier result.

use areaway_testkit::{Client, Role, TestApp, Value, json};
use jiff::{ToSpan, civil::Date};

/// One person's assistant, which has learned its area and the date from `area_list`.
struct Assistant {
    client: Client,
    area: Value,
    today: Date,
}

impl Assistant {
    async fn connect(client: Client) -> Self {
        let areas = client.call("area_list", json!({})).await;
        let today = areas["now"].as_str().unwrap()[..10].parse().unwrap();
        Self { client, area: areas["items"][0]["id"].clone(), today }
    }

    async fn call(&self, tool: &str, mut arguments: Value) -> Value {
        arguments["areaId"] = self.area.clone();
        self.client.call(tool, arguments).await
    }

    async fn create(&self, list: &str, data: Value) -> Value {
        let created = self.call(&format!("list_{list}_create"), json!({ "data": data })).await;
        created["item"]["id"].clone()
    }

    async fn named(&self, list: &str, name: &str) -> Value {
        let by_name = json!({ "where": { "name": { "contains": name } } });
        self.call(&format!("list_{list}_query"), by_name).await["items"][0].take()
    }

    async fn card(&self, mut data: Value) -> Value {
        data["workflowId"] = self.named("workflow", "NDA").await["id"].take();
        self.create("card", data).await
    }

    fn in_days(&self, days: i32) -> String {
        (self.today + days.days()).to_string()
    }
}

/// An admin, a member and a viewer, in an area with an NDA workflow, its form and one counterparty.
async fn office() -> [Assistant; 3] {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let ada = Assistant::connect(acme.admin()).await;
    let bo = Assistant::connect(acme.join("Bo", Role::Member).await).await;
    let cy = Assistant::connect(acme.join("Cy", Role::Viewer).await).await;

    let stages = json!([{ "name": "Requested" }, { "name": "Drafting" }, { "name": "Done", "closed": true }]);
    let workflow = ada.call("workflow_create", json!({ "name": "NDA", "stages": stages })).await;
    let form = json!({
        "name": "NDA request",
        "workflowId": workflow["item"]["id"],
        "assigneeId": ada.named("member", "Bo").await["userId"],
        "questions": [
            { "key": "counterparty", "type": "contact", "contactKind": "company",
              "required": true, "mapsTo": "counterparty" },
            { "key": "term", "type": "choice", "choices": ["1 year", "2 years"], "mapsTo": "term" },
        ],
    });
    ada.create("form", form).await;
    let company =
        bo.create("contact", json!({ "name": "Northwind Freight", "kind": "company" })).await;
    let dana =
        json!({ "name": "Dana Reyes", "email": "dana@northwind.example", "companyId": company });
    bo.create("contact", dana).await;
    [ada, bo, cy]
}

fn each(records: &Value, field: &str) -> Value {
    records.as_array().unwrap().iter().map(|record| record[field].clone()).collect()
}

#[tokio::test]
async fn job_01_raise_an_nda_from_a_form() {
    let [_, bo, cy] = office().await;
    let form = cy.named("form", "nda").await;
    let key = |at: usize| form["questions"][at]["key"].as_str().unwrap();
    let raise = async |with: &Value| {
        let answers = json!({ key(0): with, key(1): form["questions"][1]["choices"][1] });
        cy.call("form_submit", json!({ "formId": form["id"], "answers": answers })).await
    };

    let known = cy.call("contact_search", json!({ "text": "northwind freight" })).await;
    let known = known["items"].as_array().unwrap().iter().find(|it| it["kind"] == "company");
    let first = raise(&known.unwrap()["id"]).await;
    assert_eq!(first["createdContacts"], json!([]));
    assert_eq!(cy.call("contact_search", json!({ "text": "kestrel" })).await["items"], json!([]));
    let second = raise(&json!("Kestrel Robotics")).await;
    assert_eq!(second["createdContacts"][0]["id"], bo.named("contact", "kestrel").await["id"]);

    let cards = bo.call("list_card_query", json!({})).await["items"].take();
    assert_eq!(each(&cards, "id"), json!([first["cardId"], second["cardId"]]));
    assert_eq!(each(&cards, "counterpartyName"), json!(["Northwind Freight", "Kestrel Robotics"]));
    assert_eq!([&cards[1]["stageName"], &cards[1]["term"]], ["Requested", "2 years"]);
}

#[tokio::test]
async fn job_03_what_is_waiting_for_me() {
    let [ada, bo, cy] = office().await;
    let form = cy.named("form", "nda").await;
    let answers = json!({ "counterparty": "Northwind Freight" });
    cy.call("form_submit", json!({ "formId": form["id"], "answers": answers })).await;
    let user = ada.named("member", "Bo").await["userId"].take();
    ada.card(json!({ "title": "Lease", "assigneeId": user, "value": "9000", "currency": "EUR" }))
        .await;
    ada.card(json!({ "title": "Nobody's yet" })).await;

    let inbox = bo.call("area_inbox", json!({})).await["items"].take();
    assert_eq!(each(&inbox, "title"), json!(["NDA request: Northwind Freight", "Lease"]));
    assert_eq!([&inbox[1]["value"], &inbox[1]["currency"]], ["9000", "EUR"]);
    assert_eq!(cy.call("area_inbox", json!({})).await["items"], json!([]));

    let its_workflow = json!({ "some": { "cards": { "some": { "id": inbox[0]["cardId"] } } } });
    let closing = json!({ "where": { "closed": true, "workflow": its_workflow } });
    let done = bo.call("list_stage_query", closing).await["items"][0]["id"].take();
    let next_tool = inbox[0]["nextTool"].as_str().unwrap();
    bo.call(next_tool, json!({ "cardId": inbox[0]["id"], "stageId": done })).await;
    assert_eq!(each(&bo.call("area_inbox", json!({})).await["items"], "title"), json!(["Lease"]));
}

#[tokio::test]
async fn job_12_notice_dates_within_90_days() {
    let [_, bo, cy] = office().await;
    for (title, days) in [("Last day", 90), ("Missed", -1), ("Later", 91), ("Today", 0)] {
        bo.card(json!({ "title": title, "noticeDate": cy.in_days(days) })).await;
    }
    bo.card(json!({ "title": "No notice" })).await;

    let soon = json!({
        "where": { "noticeDate": { "gte": cy.in_days(0), "lte": cy.in_days(90) } },
        "orderBy": { "noticeDate": "asc" },
    });
    let due = cy.call("list_card_query", soon).await;
    assert_eq!(each(&due["items"], "title"), json!(["Today", "Last day"]));
}

#[tokio::test]
async fn job_13_brief_me_on_a_counterparty_in_two_calls() {
    let [_, bo, cy] = office().await;
    let northwind = bo.named("contact", "Northwind").await["id"].take();
    let deal = json!({ "title": "Freight", "counterpartyId": northwind, "value": "480000", "currency": "EUR" });
    let deal = bo.card(deal).await;
    bo.create("comment", json!({ "cardId": deal, "text": "They want 60 days to pay." })).await;
    bo.card(json!({ "title": "Someone else's" })).await;

    let who = json!({
        "where": { "name": { "contains": "northwind" } },
        "fields": { "name": true, "people": { "fields": { "name": true, "email": true } } },
    });
    let who = cy.call("list_contact_query", who).await["items"][0].take();
    let work = json!({
        "where": { "counterpartyId": who["id"] },
        "fields": {
            "title": true, "stageName": true, "value": true, "currency": true,
            "comments": { "fields": { "text": true, "authorName": true } },
        },
    });
    let work = cy.call("list_card_query", work).await["items"].take();

    assert_eq!(each(&who["people"], "email"), json!(["dana@northwind.example"]));
    assert_eq!(each(&work, "title"), json!(["Freight"]));
    assert_eq!([&work[0]["stageName"], &work[0]["value"]], ["Requested", "480000"]);
    let remark = &work[0]["comments"][0];
    assert_eq!([&remark["authorName"], &remark["text"]], ["Bo", "They want 60 days to pay."]);
}

#[tokio::test]
async fn job_15_bring_back_the_wrong_contact() {
    let [ada, bo, _] = office().await;
    let company = bo.named("contact", "Northwind").await;
    let note =
        json!({ "where": { "id": company["id"] }, "data": { "internalNotes": "Pays late" } });
    ada.call("list_contact_update", note).await;
    bo.call("list_contact_delete", json!({ "where": { "id": company["id"] } })).await;
    assert_eq!(bo.named("contact", "Dana").await.get("companyId"), None);

    let latest =
        json!({ "where": { "tool": "list_contact_delete" }, "orderBy": { "createdAt": "desc" } });
    let event = bo.call("list_auditEvent_query", latest).await["items"][0].take();
    let told = event.to_string();
    assert!(told.contains("Northwind Freight") && !told.contains("Pays late"), "{told}");
    bo.call("audit_undo", json!({ "eventId": event["id"] })).await;

    let back = ada.named("contact", "Northwind").await;
    assert_eq!((&back["id"], &back["internalNotes"]), (&company["id"], &json!("Pays late")));
    assert_eq!(bo.named("contact", "Dana").await["companyId"], company["id"]);
}
