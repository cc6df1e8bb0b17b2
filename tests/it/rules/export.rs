//! A query's rows as a file, by the rules that hold when its link is used.

use std::io::{Cursor, read_to_string};

use areaway_testkit::{Client, Role, TestApp, Value, json};

use super::{Office, assert_has, change, create};

async fn link(who: &Client, list: &str, query: Value) -> String {
    let page = who.call(&format!("list_{list}_query"), query).await;
    page["export"]["url"].as_str().unwrap().to_owned()
}

async fn status(app: &TestApp, url: &str) -> u16 {
    app.http().get(url).send().await.unwrap().status().as_u16()
}

async fn download(app: &TestApp, url: &str) -> Vec<u8> {
    let response = app.http().get(url).send().await.unwrap();
    assert_eq!(response.status(), 200);
    response.bytes().await.unwrap().to_vec()
}

async fn csv(app: &TestApp, url: &str) -> String {
    String::from_utf8(download(app, url).await).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_has_every_match_in_order_and_its_text_stays_text() {
    let office = Office::open().await;
    let Office { app, ada, bo, .. } = &office;
    let plain = office.card().await;
    let odd = office.card().await;
    let data = json!({ "title": "=1+1", "value": "12.5", "answers": { "Größe": "@x, y" } });
    bo.call("list_card_update", change(&odd, data)).await;
    let stage = json!({ "fields": { "name": true } });
    let comments = json!({ "count": true });
    let fields = json!({
        "title": true, "value": true, "answers": true, "stage": stage, "comments": comments,
    });
    let mut query = json!({ "fields": fields, "orderBy": { "value": "asc" }, "take": 1 });
    let page = bo.call("list_card_query", query.clone()).await;
    let draft = page["items"][0]["stage"]["id"].as_str().unwrap();

    query["export"] = json!("csv");
    let file = csv(app, &link(bo, "card", query.clone()).await).await;
    let expected = [
        "\u{feff}id,title,value,answers.Größe,stage.id,stage.name,comments.count".to_owned(),
        format!("{},'=1+1,12.50,\"'@x, y\",{draft},Draft,0", odd.as_str().unwrap()),
        format!("{},Supplies,1000,,{draft},Draft,0", plain.as_str().unwrap()),
    ];
    assert_eq!(file, expected.join("\r\n") + "\r\n");

    query["export"] = json!("xlsx");
    let file = download(app, &link(bo, "card", query).await).await;
    let mut workbook = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let sheet = read_to_string(workbook.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    assert_has(&sheet, r#"t="inlineStr"><is><t xml:space="preserve">=1+1</t>"#);
    assert_has(&sheet, r#"<c r="C3"><v>1000</v></c>"#);

    let fetches = json!({ "where": { "tool": "export_fetch" } });
    let events = ada.call("list_auditEvent_query", fetches).await["items"].take();
    assert_eq!(events.as_array().unwrap().len(), 2);
    assert_eq!(events[0]["actorName"], "Bo");
    let details =
        json!({ "tool": "list_card_query", "format": "csv", "rows": 2, "fields": fields });
    assert_eq!(events[0]["upstream"]["arguments"], details);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_custom_field_has_its_own_column_however_many_values_there_are() {
    let office = Office::open().await;
    let Office { app, ada, bo, .. } = &office;
    let card = office.card().await;
    office.card().await;
    let workflow = office.read("card", &card).await["workflowId"].take();
    let declared =
        json!([{ "key": "goLive", "type": "date" }, { "key": "seats", "type": "number" }]);
    ada.call("list_workflow_update", change(&workflow, json!({ "customFields": declared }))).await;
    bo.call("list_card_update", change(&card, json!({ "custom": { "seats": 12 } }))).await;

    let fields = json!({ "custom.go_live": true, "custom.seats": true });
    let query = json!({ "where": { "id": card }, "fields": fields, "export": "csv" });
    let file = csv(app, &link(bo, "card", query).await).await;
    let row = format!("{},,12", card.as_str().unwrap());
    assert_eq!(file, format!("\u{feff}id,custom.goLive,custom.seats\r\n{row}\r\n"));
    let fetches = json!({ "where": { "tool": "export_fetch" } });
    let events = ada.call("list_auditEvent_query", fetches).await["items"].take();
    assert_eq!(events[0]["upstream"]["arguments"]["where"], json!({ "id": card }));

    let cards = json!({ "fields": fields, "orderBy": { "custom.seats": "asc" } });
    let query =
        json!({ "where": { "id": workflow }, "fields": { "cards": cards }, "export": "csv" });
    let file = csv(app, &link(bo, "workflow", query).await).await;
    assert_has(&file, "id,cards.id,cards.custom.goLive,cards.custom.seats,cards.hasMore\r\n");
    assert_has(&file, ",,\"12\n\",false\r\n");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_link_gives_only_what_its_caller_may_see_when_it_is_used() {
    let office = Office::open().await;
    let Office { app, area, bo, .. } = &office;
    let card = office.card().await;
    let viewer = area.join("Vi", Role::Viewer).await;
    let leaver = area.join("Lu", Role::Member).await;
    let viewers = link(&viewer, "card", json!({ "export": "csv" })).await;
    let leavers = link(&leaver, "card", json!({ "export": "csv" })).await;
    assert_has(csv(app, &viewers).await, "Supplies");

    bo.call("list_card_update", change(&card, json!({ "confidential": true }))).await;
    assert_eq!(csv(app, &viewers).await.lines().count(), 1);
    assert_eq!(status(app, &viewers[..viewers.len() - 4]).await, 404);

    app.directory().set_disabled(viewer.user_id(), true).await.unwrap();
    assert_eq!(status(app, &viewers).await, 404);
    app.directory().remove_member(area.id(), leaver.user_id()).await.unwrap();
    assert_eq!(status(app, &leavers).await, 404);

    let url = link(bo, "card", json!({ "export": "csv" })).await;
    let switched_off = app.replica_with("[tools.list_card_query]\nenabled = false").await;
    let (_, secret) = url.rsplit_once('/').unwrap();
    let there = format!("{}/downloads/exports/{secret}", switched_off.url());
    assert_eq!(status(app, &there).await, 404);
    assert_eq!(status(app, &url).await, 200);
}

#[tokio::test(flavor = "multi_thread")]
async fn too_many_rows_are_refused_and_never_cut() {
    let app = TestApp::builder().config("[limits]\nexport_rows = 1").start().await;
    let ada = app.area("Acme").await.admin();
    create(&ada, "folder", json!({ "name": "Leases" })).await;
    let url = link(&ada, "folder", json!({ "export": "csv" })).await;
    create(&ada, "folder", json!({ "name": "Loans" })).await;

    assert_eq!(status(&app, &url).await, 422);
    let refusal = ada.fail("list_folder_query", json!({ "export": "csv" })).await;
    assert_has(refusal, "export_rows = 1");
    let refusal = ada.fail("list_folder_query", json!({ "export": "pdf" })).await;
    assert_has(refusal, "xlsx");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_erased_address_leaves_the_record_of_an_export() {
    let office = Office::open().await;
    let Office { app, ada, hana, .. } = &office;
    let query = json!({ "where": { "email": hana.email() }, "export": "csv" });
    download(app, &link(ada, "member", query).await).await;

    let gate = app.gate();
    app.directory().erase_user(hana.user_id(), gate.audit_log(), gate.registry()).await.unwrap();

    let fetches = json!({ "where": { "tool": "export_fetch" } });
    let events = ada.call("list_auditEvent_query", fetches).await["items"].take();
    assert_eq!(events[0]["upstream"]["arguments"]["where"], json!({ "email": "Erased user" }));
}
