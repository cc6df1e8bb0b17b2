use areaway_testkit::{Failure, json};

use crate::fixture::{World, change, create, item, labels};

const DELETE: &str = "list_item_delete";

#[tokio::test]
async fn the_person_is_told_what_would_be_lost_and_any_replica_takes_the_answer() {
    let World { app, ada, bo, .. } = World::new().await;
    let id = item(&bo, "Box\n- and nothing else").await;
    create(&bo, "part", json!({ "itemId": id, "name": "lid" })).await;
    create(&ada, "part", json!({ "itemId": id, "name": "old", "withdrawn": true })).await;
    let arguments = json!({ "where": { "id": id } });

    let question = bo.ask(DELETE, arguments.clone()).await;

    insta::assert_snapshot!(question.message, @r#"
    Delete item in "Acme"?
    This will:
    - delete part "lid"
    - delete item "Box\n- and nothing else"
    "#);
    assert_ne!(labels(&bo, json!({})).await, json!([]));
    bo.through(&app.replica().await).answer(DELETE, arguments, &question, true).await.unwrap();
    assert_eq!(labels(&bo, json!({})).await, json!([]));
}

#[tokio::test]
async fn a_state_binds_its_user_its_arguments_and_what_was_to_be_lost() {
    let World { bo, cy, .. } = World::new().await;
    let (first, second) = (item(&bo, "a").await, item(&bo, "b").await);
    let by_id = |id| json!({ "where": { "id": id } });
    let question = bo.ask(DELETE, by_id(&first)).await;
    let refusal = async |client: &areaway_testkit::Client, id| {
        client.answer(DELETE, by_id(id), &question, true).await.unwrap_err().to_string()
    };

    assert!(refusal(&cy, &first).await.contains("not for this call"));
    assert!(refusal(&bo, &second).await.contains("not for this call"));
    create(&cy, "part", json!({ "itemId": first, "name": "new" })).await;
    assert!(refusal(&bo, &first).await.contains("has changed since"));

    let declined = bo.answer(DELETE, by_id(&first), &question, false).await.unwrap_err();
    assert!(declined.to_string().contains("declined"));
    assert!(refusal(&bo, &first).await.contains("used already"));
    assert_eq!(labels(&bo, json!({})).await, json!(["a", "b"]));
}

#[tokio::test]
async fn a_yes_to_what_has_changed_since_gets_a_new_question() {
    let World { bo, cy, .. } = World::new().await;
    let id = item(&bo, "Spare").await;
    let arguments = json!({ "where": { "id": id } });
    let first = bo.ask(DELETE, arguments.clone()).await;
    cy.call("list_item_update", change(&id, json!({ "label": "Needed after all" }))).await;

    let answered = bo.answer(DELETE, arguments.clone(), &first, true).await;

    let Err(Failure::AskedAgain(second)) = answered else { panic!("{answered:?}") };
    insta::assert_snapshot!(second.message, @r#"
    What this would do has changed since the last confirmation request, so nothing was done.
    Delete item in "Acme"?
    This will:
    - delete item "Needed after all"
    "#);
    assert_eq!(labels(&bo, json!({})).await, json!(["Needed after all"]));
    bo.answer(DELETE, arguments, &second, true).await.unwrap();
    assert_eq!(labels(&bo, json!({})).await, json!([]));
}

#[tokio::test]
async fn a_client_that_cannot_be_asked_goes_ahead_unless_confirmation_is_required() {
    let World { app, bo, .. } = World::new().await;
    let id = item(&bo, "a").await;
    let strict =
        bo.through(&app.replica_with("[tools.list_item_delete]\nconfirm = 'required'").await);

    strict.link(DELETE, json!({ "where": { "id": id } })).await;
    strict.call(DELETE, json!({ "where": { "id": id }, "dryRun": true })).await;
    let keyed = json!({ "where": { "id": id }, "idempotencyKey": "k" });
    let deleted = bo.unanswered().call(DELETE, keyed.clone()).await;
    assert_eq!(strict.unanswered().call(DELETE, keyed).await, deleted, "a replay never asks");
}
