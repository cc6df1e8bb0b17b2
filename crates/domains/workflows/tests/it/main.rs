//! Workflows, through an MCP client.

use areaway_areas as _;
use areaway_audit as _;
use areaway_testkit::{Client, Role, TestApp, Value, json};
use areaway_workflows as _;
use insta::assert_snapshot;

async fn admin(app: &TestApp) -> Client {
    app.area("Acme").await.admin()
}

async fn nda(ada: &Client) -> Value {
    let stages = json!([{ "name": "Draft" }, { "name": "Review" }, { "name": "Done" }]);
    ada.call("workflow_create", json!({ "name": "NDA", "stages": stages })).await["item"].take()
}

fn each(records: &Value, field: &str) -> Value {
    records.as_array().unwrap().iter().map(|record| record[field].clone()).collect()
}

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let ada = admin(&app).await;
    let stages = json!([{ "name": "Draft", "next": ["Done"], "requires": [] }, { "name": "Done" }]);
    let new = json!({ "name": "NDA", "stages": stages });
    let id = ada.call("workflow_create", new).await["item"]["id"].take();
    let stages = json!([{ "name": "Draft" }, { "name": "Signed", "closed": true }]);
    ada.call("workflow_set_stages", json!({ "workflowId": id, "stages": stages })).await;
    ada.call("list_workflow_query", json!({})).await;
    ada.call("list_stage_query", json!({ "where": { "workflowId": id } })).await;
    let tiers = json!({ "approvalTiers": [{ "approverIds": [ada.user_id()] }] });
    ada.call("list_workflow_update", json!({ "where": { "id": id }, "data": tiers })).await;
    ada.call("list_workflow_delete", json!({ "where": { "id": id } })).await;
    app.assert_swept("workflows");
}

#[tokio::test]
async fn names_are_read_in_any_case_and_spacing() {
    let ada = admin(&TestApp::start().await).await;
    let stages = json!([
        { "name": " Draft ", "next": ["in  PRÜFUNG", "In Prüfung "] },
        { "name": "In Prüfung", "requires": [" Approval"], "next": [], "closed": "true" },
    ]);
    let made = ada.call("workflow_create", json!({ "name": "NDA", "stages": stages })).await;
    let stages = &made["item"]["stages"];
    assert_eq!(each(stages, "name"), json!(["Draft", "In Prüfung"]));
    assert_eq!(each(stages, "next"), json!([["In Prüfung"], []]));
    assert_eq!(each(stages, "requires"), json!([[], ["approval"]]));
    assert_eq!(each(stages, "closed"), json!([false, true]));
}

#[tokio::test]
async fn all_that_is_wrong_with_the_stages_is_told_at_once() {
    let ada = admin(&TestApp::start().await).await;
    let stages = json!([
        { "name": "Draft", "requires": ["signature"], "next": ["Reviewed"] },
        { "name": "Review", "requires": ["approvals"] },
        { "name": "review" },
    ]);
    let refusal = ada.fail("workflow_create", json!({ "name": "NDA", "stages": stages })).await;
    assert_snapshot!(refusal, @r#"
    Correct these stages and call again:
    - "Draft": `next` has "Reviewed"; use Draft, Review, review
    - "Draft": work starts in the first stage, so put `requires` on a later one
    - "Review": `requires` has "approvals"; use approval, signature
    - "review": two stages have this name
    "#);
    assert_eq!(ada.call("list_workflow_query", json!({})).await["items"], json!([]));
}

#[tokio::test]
async fn a_stage_keeps_its_id_by_name_or_when_renamed() {
    let ada = admin(&TestApp::start().await).await;
    let workflow = nda(&ada).await;
    let old = each(&workflow["stages"], "id");
    let stages =
        json!([{ "name": "Review" }, { "name": "Legal", "id": old[1] }, { "name": "DRAFT" }]);
    ada.call("workflow_set_stages", json!({ "workflowId": workflow["id"], "stages": stages }))
        .await;

    let now = ada.call("list_stage_query", json!({ "orderBy": { "position": "asc" } })).await;
    assert_eq!(each(&now["items"], "name"), json!(["Review", "Legal", "DRAFT"]));
    let new = each(&now["items"], "id");
    assert_eq!((&new[1], &new[2]), (&old[1], &old[0]));
    assert!(!old.as_array().unwrap().contains(&new[0]));

    let gone = json!({ "workflowId": workflow["id"], "stages": [{ "name": "X", "id": old[2] }] });
    assert!(ada.fail("workflow_set_stages", gone).await.contains("no stage of this workflow"));
}

#[tokio::test]
async fn approvers_are_members_who_can_write_and_are_named_once() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let (ada, bo) = (acme.admin(), acme.join("Bo", Role::Member).await.user_id());
    let cy = acme.join("Cy", Role::Viewer).await.user_id();
    let id = nda(&ada).await["id"].take();
    let set = |tiers| json!({ "where": { "id": id }, "data": { "approvalTiers": tiers } });
    for (tiers, why) in [
        (json!([{ "approverIds": [app.user("Di").await.user_id()] }]), "is not in this area"),
        (json!([{ "approverIds": [cy] }]), "Cy is a viewer"),
        (json!([{ "approverIds": [bo] }, { "approverIds": [bo] }]), "Bo is named twice"),
        (json!([{ "approverIds": [] }]), "at least 1"),
    ] {
        let refusal = ada.fail("list_workflow_update", set(tiers)).await;
        assert!(refusal.contains(why), "{refusal}");
    }
    let updated = ada.call("list_workflow_update", set(json!([{ "approverIds": [bo] }]))).await;
    let named = json!([{ "approverIds": [bo], "approverNames": ["Bo"] }]);
    assert_eq!(updated["item"]["approvalTiers"], named);
    let cleared = ada.call("list_workflow_update", set(json!([]))).await;
    assert_eq!(cleared["item"].get("approvalTiers"), None);
}

#[tokio::test]
async fn a_deleted_workflow_comes_back_with_its_stages() {
    let ada = admin(&TestApp::start().await).await;
    let workflow = nda(&ada).await;
    ada.call("list_workflow_delete", json!({ "where": { "id": workflow["id"] } })).await;
    assert_eq!(ada.call("list_stage_query", json!({})).await["items"], json!([]));

    let deletion = json!({ "where": { "tool": "list_workflow_delete" } });
    let event = ada.call("list_auditEvent_query", deletion).await["items"][0]["id"].take();
    ada.call("audit_undo", json!({ "eventId": event })).await;
    let stages = ada.call("list_stage_query", json!({})).await;
    assert_eq!(each(&stages["items"], "id"), each(&workflow["stages"], "id"));
}
