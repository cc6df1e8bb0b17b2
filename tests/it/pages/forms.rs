use super::*;

#[tokio::test]
async fn a_viewer_fills_in_a_form_with_errors_beside_the_questions() {
    let office = Office::open().await;
    let form = json!({
        "name": "Purchase",
        "workflowId": office.workflow,
        "questions": [
            { "key": "item", "label": MARKUP, "type": "text", "required": true, "mapsTo": "title" },
            { "key": "budget", "type": "money", "currency": "EUR", "mapsTo": "value" },
            { "key": "supplier", "type": "contact", "mapsTo": "counterparty" },
            { "key": "urgent", "type": "checkbox" },
            { "key": "size", "type": "choice", "choices": ["Small", "Large"] },
            { "key": "neededBy", "type": "date" },
        ],
    });
    office.ada.call("list_form_create", json!({ "data": form })).await;
    let browser = office.cy.browser().await;
    let page = browser.get(&address(&browser.get("/forms").await, "/forms/")).await;

    let mut answers = [
        ("answer.item", ""),
        ("answer.budget", "plenty"),
        ("answer.supplier", MARKUP),
        ("email.supplier", "sales@tidewater.example"),
        ("answer.urgent", "No"),
        ("answer.size", "Large"),
        ("answer.neededBy", ""),
    ];
    let wrong = browser.submit(&page, &page.path, &answers).await;
    assert_eq!(wrong.status, 400);
    assert_shows(
        &wrong,
        &[&format!("{MARKUP} Answer this question."), "Budget optional This is not an amount"],
    );
    for kept in [r#"value="plenty""#, r#"value="No" checked"#, r#"value="Large" selected"#] {
        assert!(wrong.html.contains(kept), "{kept}");
    }

    answers[0].1 = "Laptops";
    answers[1].1 = "21.625";
    assert_shows(&browser.submit(&wrong, &page.path, &answers).await, &["thousands or decimals"]);
    answers[1].1 = "21600";
    browser.submit(&wrong, &page.path, &answers).await;
    let twice = browser.submit(&wrong, &page.path, &answers).await;
    assert_eq!(office.ada.call("list_card_query", json!({ "count": true })).await["count"], 1);
    let card = browser.get(&address(&twice, "/cards/")).await;
    assert_shows(&card, &["Laptops", "21,600 EUR", &format!("Counterparty {MARKUP}"), "Urgent No"]);
}
