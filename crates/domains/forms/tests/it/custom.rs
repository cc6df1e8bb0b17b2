use areaway_testkit::{Value, json};

use crate::Office;

fn asking(form: &Value, questions: Value) -> Value {
    json!({ "where": { "id": form }, "data": { "questions": questions } })
}

async fn fields(office: &Office) -> Value {
    office.ada.call("list_workflow_query", json!({})).await["items"][0]["customFields"].take()
}

#[tokio::test]
async fn answers_that_map_to_no_field_of_the_card_fill_custom_fields() {
    let office = Office::open().await;
    let questions = json!([
        { "key": "why", "type": "text", "mapsTo": "description" },
        { "key": "budget", "type": "money", "currency": "EUR" },
        { "key": "rate", "type": "number" },
        { "key": "sponsor", "type": "contact" },
        { "key": "mutual", "type": "checkbox" },
    ]);
    let form = office.form(questions).await;
    let answers = json!({ "why": "A pilot", "budget": "50k", "rate": 1.125, "sponsor": "Dana", "mutual": "y" });
    assert_eq!(
        office.submit(&form, answers).await["item"]["custom"],
        json!({
            "budget": "50000", "budgetCurrency": "EUR", "rate": "1.125", "sponsor": "Dana",
            "mutual": true,
        })
    );
    office.submit(&form, json!({ "budget": "9000" })).await;
    let large = json!({ "where": { "custom.budget": { "gt": 10000 } }, "count": true });
    assert_eq!(office.cy.call("list_card_query", large).await["count"], 1);
}

#[tokio::test]
async fn a_field_follows_its_question_and_cannot_be_taken_from_under_it() {
    let office = Office::open().await;
    let ada = &office.ada;
    let form = office.form(json!([{ "key": "size", "type": "number" }])).await;
    for choices in [["S", "M"], ["m", "L"]] {
        let questions = json!([{ "key": "size", "type": "choice", "choices": choices }]);
        ada.call("list_form_update", asking(&form, questions)).await;
    }
    let size = json!([{ "key": "size", "type": "choice", "choices": ["S", "M", "L"] }]);
    assert_eq!(fields(&office).await, size);
    assert_eq!(office.submit(&form, json!({ "size": "m" })).await["item"]["custom"]["size"], "M");

    let removal = json!({ "where": { "id": office.workflow }, "data": { "customFields": [] } });
    let refusal = ada.fail("list_workflow_update", removal).await;
    assert!(refusal.contains(r#"The form "Request" fills the custom field `size`"#), "{refusal}");
    let mut other = office.new_form(json!([{ "key": "size", "type": "date" }]));
    other["data"]["name"] = json!("Another");
    let refusal = ada.fail("list_form_create", other).await;
    assert!(refusal.contains("`size` has the type choice"), "{refusal}");
    assert_eq!(fields(&office).await, size);
}

#[tokio::test]
async fn a_card_with_the_longest_answers_can_still_be_read() {
    let office = Office::open().await;
    let questions = ["a", "b", "c"].map(|key| json!({ "key": key, "type": "text" }));
    let form = office.form(json!(questions)).await;
    let long = "x".repeat(10_000);
    office.submit(&form, json!({ "a": long, "b": long, "c": "short" })).await;
    let card = office.cy.call("list_card_query", json!({})).await["items"][0].take();
    assert_eq!(card["custom"], json!({ "a": long, "c": "short" }));
    assert_eq!(card["answers"]["b"], long);
}
