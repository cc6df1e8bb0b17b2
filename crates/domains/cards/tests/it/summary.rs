use areaway_testkit::{Value, json};

use crate::{Office, each, to};

async fn pipeline() -> Office {
    let office = Office::open().await;
    let (northwind, di) = (office.contact("Northwind").await, office.di.user_id());
    let first = office.card(json!({ "value": "0.1", "currency": "EUR", "assigneeId": di })).await;
    for (value, currency) in [("0.2", "eur"), ("100.1", "EUR"), ("7", "USD"), ("5", ""), ("", "")] {
        let card = json!({ "value": value, "currency": currency, "counterpartyId": northwind });
        let card = office.card(card).await;
        office.bo.call("card_move", to(&card, "In review")).await;
    }
    assert_eq!(first["stageName"], "Draft");
    office
}

#[tokio::test]
async fn stages_come_in_order_with_exact_totals_per_currency() {
    let office = pipeline().await;
    let summary = office.cy.call("card_summary", json!({ "groupBy": "stage" })).await;
    let items = json!([
        { "id": office.stage("Draft"), "name": "Draft", "workflowName": "Contract", "count": 1,
          "values": [{ "currency": "EUR", "total": "0.10" }] },
        { "id": office.stage("In review"), "name": "In review", "workflowName": "Contract", "count": 5,
          "values": [
              { "currency": "EUR", "total": "100.30" },
              { "currency": "USD", "total": "7" },
              { "total": "5" },
          ] },
    ]);
    assert_eq!(summary, json!({ "items": items, "hasMore": false, "count": 6 }));
}

#[tokio::test]
async fn other_groups_come_largest_first_with_their_names() {
    let office = pipeline().await;
    for (by, names, counts) in [
        ("workflow", json!(["Contract"]), json!([6])),
        ("Assignee", json!([null, "Di"]), json!([5, 1])),
        ("counterparty", json!(["Northwind", null]), json!([5, 1])),
    ] {
        let summary = office.cy.call("card_summary", json!({ "groupBy": by })).await;
        assert_eq!((each(&summary, "name"), each(&summary, "count")), (names, counts));
    }
    let top = office.cy.call("card_summary", json!({ "groupBy": "counterparty", "take": 1 })).await;
    assert_eq!(each(&top, "name"), json!(["Northwind"]));
    assert_eq!((&top["hasMore"], &top["count"]), (&json!(true), &json!(6)));
}

#[tokio::test]
async fn where_is_the_query_tool_s() {
    let office = pipeline().await;
    let within = |filter: Value| json!({ "groupBy": "workflow", "where": filter });
    let large = within(json!({ "closed": false, "value": { "gte": 7 } }));
    assert_eq!(office.cy.call("card_summary", large).await["count"], 2);
    let none = office.cy.call("card_summary", within(json!({ "closed": true }))).await;
    assert_eq!(none, json!({ "items": [], "hasMore": false, "count": 0 }));
    let misspelt = office.cy.fail("card_summary", within(json!({ "valu": 7 }))).await;
    assert!(misspelt.contains("the nearest is `value`"), "{misspelt}");
}

#[tokio::test]
async fn a_total_too_large_to_be_exact_is_refused() {
    let office = Office::open().await;
    for _ in 0..10 {
        office.card(json!({ "value": "99999999999999" })).await;
    }
    let refusal = office.cy.fail("card_summary", json!({ "groupBy": "stage" })).await;
    assert!(refusal.contains("too large"), "{refusal}");
}
