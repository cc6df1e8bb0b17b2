use areaway_testkit::{Client, Failure, Role, TestApp, Value, json};

use super::{modern, send};

const DELETE: &str = "list_contact_delete";

/// Creates a contact, and gives the arguments that delete it.
async fn doomed(client: &Client, name: &str) -> Value {
    let created = client.call("list_contact_create", json!({ "data": { "name": name } })).await;
    json!({ "where": { "id": created["item"]["id"] } })
}

async fn contacts(client: &Client) -> Value {
    client.call("list_contact_query", json!({ "count": true })).await["count"].take()
}

#[tokio::test]
async fn an_answer_works_once_on_any_replica_and_only_for_what_was_asked() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    let (ada, bo) = (acme.admin(), acme.join("Bo", Role::Admin).await);
    let (dana, emil) = (doomed(&ada, "Dana").await, doomed(&ada, "Emil").await);

    let question = ada.ask(DELETE, dana.clone()).await;
    assert!(question.message.contains("Dana"), "{}", question.message);
    let mut forged = question.clone();
    forged.state = question.state.chars().rev().collect();
    for refused in [
        ada.answer(DELETE, emil, &question, true).await,
        bo.answer(DELETE, dana.clone(), &question, true).await,
        ada.answer(DELETE, dana.clone(), &forged, true).await,
        ada.answer(DELETE, dana.clone(), &ada.ask(DELETE, dana.clone()).await, false).await,
    ] {
        assert!(matches!(refused, Err(Failure::Tool(_))), "{refused:?}");
    }
    assert_eq!(contacts(&ada).await, 2);

    ada.through(&app.replica().await).answer(DELETE, dana.clone(), &question, true).await.unwrap();
    assert_eq!(contacts(&ada).await, 1);
    let replayed = ada.answer(DELETE, dana, &question, true).await.unwrap_err().to_string();
    assert!(replayed.contains("confirmation"), "{replayed}");
}

#[tokio::test]
async fn only_a_client_that_can_show_a_form_is_asked() {
    let app = TestApp::start().await;
    let acme = app.area("Acme").await;
    for (capabilities, outcome) in [
        (json!({}), "complete"),
        (json!({ "elicitation": { "url": {} } }), "complete"),
        (json!({ "elicitation": {} }), "input_required"),
        (json!({ "elicitation": { "form": {}, "url": {} } }), "input_required"),
    ] {
        let mut arguments = doomed(&acme.admin(), "Dana").await;
        arguments["areaId"] = json!(acme.id());
        let params = json!({ "name": DELETE, "arguments": arguments });
        let reply = send(modern(&acme.admin(), "tools/call", params, capabilities)).await;
        assert_eq!(reply.body["result"]["resultType"], outcome);
    }
    assert_eq!(contacts(&acme.admin()).await, 2);
}
