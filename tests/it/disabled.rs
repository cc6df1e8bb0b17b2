//! Someone whom the operator has disabled is given no work and no mail, in any domain.

use areaway_testkit::{Role, TestApp, json};

#[tokio::test]
async fn a_disabled_member_gets_no_cards_approvals_or_mail() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let ada = acme.admin();
    let bo = acme.join("Bo", Role::Member).await;
    let stages = json!([{ "name": "Requested" }, { "name": "Done", "closed": true }]);
    let workflow = ada.call("workflow_create", json!({ "name": "NDA", "stages": stages })).await;
    let workflow = &workflow["item"]["id"];
    let form = json!({
        "name": "NDA request", "workflowId": workflow, "assigneeId": bo.user_id(),
        "questions": [{ "key": "term", "type": "choice", "choices": ["1 year"], "mapsTo": "term" }],
    });
    let form = ada.call("list_form_create", json!({ "data": form })).await;
    let submit = async || {
        let input = json!({ "formId": form["item"]["id"], "answers": { "term": "1 year" } });
        ada.call("form_submit", input).await["cardId"].take()
    };
    let asking_bo = |card| json!({ "cardId": card, "tiers": [{ "approverIds": [bo.user_id()] }] });
    let requested = ada.call("approval_request", asking_bo(submit().await)).await;
    assert!(requested["effects"].to_string().contains("Bo"), "{requested}");

    app.directory().set_disabled(bo.user_id(), true).await.unwrap();

    let card = submit().await;
    let found = ada.call("list_card_query", json!({ "where": { "id": card } })).await;
    assert!(found["items"][0]["assigneeId"].is_null(), "{found}");
    let assigned = json!({ "title": "Lease", "workflowId": workflow, "assigneeId": bo.user_id() });
    let refusal = ada.fail("list_card_create", json!({ "data": assigned })).await;
    assert!(refusal.contains("a member of this area"), "{refusal}");
    let refusal = ada.fail("approval_request", asking_bo(card)).await;
    assert!(refusal.contains("not in this area"), "{refusal}");
    // The notice of the first request was queued before he was disabled.
    app.run_jobs().await;
    assert!(app.mail_to(bo.email()).await.is_empty());
}
