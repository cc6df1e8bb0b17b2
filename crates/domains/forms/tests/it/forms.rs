use areaway_testkit::{Role, json};
use insta::assert_snapshot;

use crate::Office;

#[tokio::test]
async fn answers_fill_the_fields_that_their_questions_map_to() {
    let office = Office::open().await;
    let fields = json!([
        ["title", "text", "Lease"],
        ["description", "text", "Third floor"],
        ["value", "number", "1200"],
        ["currency", "text", "DKK"],
        ["dueDate", "date", "2026-01-01"],
        ["effectiveDate", "date", "2026-02-01"],
        ["noticeDate", "date", "2026-03-01"],
        ["endDate", "date", "2026-04-01"],
        ["noticePeriod", "text", "30 days"],
        ["term", "text", "2 months"],
        ["jurisdiction", "text", "Denmark"],
        ["autoRenewal", "checkbox", true],
        ["confidential", "checkbox", true],
    ]);
    let fields = || fields.as_array().unwrap().iter();
    let questions = fields().map(|it| json!({ "key": it[0], "type": it[1], "mapsTo": it[0] }));
    let answers = fields().map(|it| (it[0].as_str().unwrap(), it[2].clone()));
    let submitted =
        office.submit(&office.form(questions.collect()).await, answers.clone().collect()).await;

    let card = office.cy.call("list_card_query", json!({})).await["items"][0].take();
    assert_eq!((&card["id"], &card), (&submitted["cardId"], &submitted["item"]));
    assert_eq!([&card["stageName"], &card["authorName"]], ["New", "Cy"]);
    for (field, value) in answers {
        assert_eq!(card[field], value, "{field}");
    }
}

#[tokio::test]
async fn all_that_is_wrong_with_the_questions_is_told_at_once() {
    let office = Office::open().await;
    let questions = json!([
        { "key": "due date", "type": "text", "mapsTo": "dueDate" },
        { "key": "dueDate", "type": "date" },
        { "key": "by", "type": "date", "mapsTo": "dueDate" },
        { "key": "size", "type": "choice" },
        { "key": "side", "type": "choice", "choices": ["Ours", "ours "] },
        { "key": "note", "type": "text", "choices": ["A"] },
        { "key": "cost", "type": "money", "currency": "dollars" },
    ]);
    assert_snapshot!(office.ada.fail("list_form_create", office.new_form(questions)).await, @r"
    Correct these questions and call again:
    - due date: dueDate takes a date question, not text
    - dueDate: an earlier question has this key or label
    - by: an earlier question maps to dueDate already
    - size: give its `choices`
    - side: two of its choices are the same
    - note: `choices` is only for a choice question
    - cost: `currency` must be an ISO 4217 code such as EUR
    ");
}

#[tokio::test]
async fn a_form_too_large_to_read_back_is_refused() {
    let office = Office::open().await;
    let choices: Vec<_> = (0..100).map(|number| format!("{number:0200}")).collect();
    let questions =
        ["a", "b"].map(|key| json!({ "key": key, "type": "choice", "choices": choices }));
    let refusal = office.ada.fail("list_form_create", office.new_form(json!(questions))).await;
    assert!(refusal.contains("30000 bytes"), "{refusal}");
}

#[tokio::test]
async fn cards_go_to_the_form_s_assignee_while_they_are_a_member() {
    let office = Office::open().await;
    let bo = office.area.join("Bo", Role::Member).await.user_id();
    let mut form = office.new_form(json!([{ "key": "why", "type": "text" }]));
    form["data"]["assigneeId"] = json!(bo);
    let form = office.ada.call("list_form_create", form).await["item"]["id"].take();
    let card = office.submit(&form, json!({})).await["item"].take();
    assert_eq!([&card["assigneeName"], &card["title"]], ["Bo", "Request: Cy"]);

    office.ada.call("area_member_remove", json!({ "userId": bo })).await;
    assert_eq!(office.submit(&form, json!({})).await["item"].get("assigneeId"), None);
}

#[tokio::test]
async fn a_submission_outlives_its_form_and_changes_to_its_card() {
    let office = Office::open().await;
    let form = office.form(json!([{ "key": "why", "type": "text" }])).await;
    let card = office.submit(&form, json!({ "why": "A pilot" })).await["cardId"].take();
    let cleared = json!({ "where": { "id": card }, "data": { "answers": null } });
    office.ada.call("list_card_update", cleared).await;
    office.ada.call("list_form_delete", json!({ "where": { "id": form } })).await;

    let kept = office.cy.call("list_submission_query", json!({})).await["items"][0].take();
    let told = [&kept["formName"], &kept["submitterName"], &kept["answers"]["why"]];
    assert_eq!(told, ["Request", "Cy", "A pilot"]);
}

#[tokio::test]
async fn the_submission_of_a_confidential_card_is_as_hidden_as_the_card() {
    let office = Office::open().await;
    let form = office
        .form(json!([{ "key": "secret", "type": "checkbox", "mapsTo": "confidential" }]))
        .await;
    let bo = office.area.join("Bo", Role::Member).await;
    let reads = [
        ("list_submission_query", json!({ "count": true })),
        ("list_form_query", json!({ "fields": { "submissions": { "count": true } } })),
        ("list_form_query", json!({ "where": { "submissions": { "some": {} } } })),
    ];
    let mut before = Vec::new();
    for (tool, arguments) in reads.clone() {
        before.push(bo.call(tool, arguments).await);
    }
    office.submit(&form, json!({ "secret": "yes" })).await;
    for ((tool, arguments), before) in reads.into_iter().zip(before) {
        assert_eq!(bo.call(tool, arguments.clone()).await, before);
        assert_ne!(office.cy.call(tool, arguments).await, before);
    }
}
