use areaway_testkit::{Value, json};
use insta::assert_snapshot;

use crate::Office;

async fn every_kind(office: &Office) -> Value {
    let questions = json!([
        { "key": "text", "type": "text" },
        { "key": "number", "type": "number" },
        { "key": "money", "type": "money" },
        { "key": "dollars", "type": "money", "currency": "cad" },
        { "key": "dueDate", "label": "When do you need it?", "type": "date" },
        { "key": "checkbox", "type": "checkbox" },
        { "key": "choice", "type": "choice", "choices": ["One way", "Français", "2", "Yes"] },
    ]);
    office.form(questions).await
}

#[tokio::test]
async fn answers_as_people_give_them_are_kept_in_one_form() {
    let office = Office::open().await;
    let form = every_kind(&office).await;
    let cases = json!([
        ["text", "<b>Hi</b>", ["  <b>Hi</b>\n"]],
        ["text", "42", [42]],
        ["number", "1200", [1200, 1200.0, " 1200 ", "1 200", "1'200", "1,200.00"]],
        ["number", "1200000", ["1,200,000", "1.200.000", "1\u{a0}200\u{a0}000"]],
        ["number", "-2.125", [-2.125, "-2.125", "-2.1250"]],
        ["money", "1200.50", [1200.5, "1200,50", "1.200,50"]],
        ["money", "1200.50 EUR", ["1200.5 eur", "EUR 1,200.50", "€1200.50", "1 200,50 €", "€1200.5 EUR",
                                  { "currency": "eur", "amount": 1200.5 }]],
        ["money", "1.125 KWD", ["1.125 KWD", "1.1250 KWD", { "amount": 1.125, "currency": "KWD" }]],
        ["money", "5 USD", ["$5 usd"]],
        ["money", "50000", ["50k"]],
        ["dollars", "1200 CAD", ["$1,200"]],
        ["dollars", "5 CAD", [5, "$5"]],
        ["dollars", "5 GBP", ["£5"]],
        ["dueDate", "2026-03-04", [" 2026-03-04 ", "2026-3-4", "2026-03-04T00:00:00Z", "4 March 2026",
                                   "march 4th, 2026", "4 MAR 2026"]],
        ["checkbox", true, [true, "yes", " YES ", "y", "True", 1]],
        ["checkbox", false, [false, "No.", "n", "0"]],
        ["choice", "One way", [" one  WAY "]],
        ["choice", "Français", ["FRANC\u{327}AIS"]],
        ["choice", "2", [2]],
        ["choice", "Yes", [true]],
    ]);
    for case in cases.as_array().unwrap() {
        let key = case[0].as_str().unwrap();
        for given in case[2].as_array().unwrap() {
            let submitted = office.submit(&form, json!({ key: given })).await;
            assert_eq!(submitted["item"]["answers"], json!({ key: case[1] }), "{given}");
        }
    }
}

#[tokio::test]
async fn what_could_mean_two_things_is_refused_by_its_question() {
    let office = Office::open().await;
    let form = every_kind(&office).await;
    let cases = json!([
        ["number", "thousands or decimals", ["1,200", "1.200"]],
        ["number", "not a number", ["12 or 13", "1,20,0", "1e3", "5m", true]],
        ["number", "too many digits", [12_345_678_901_234.568]],
        ["money", "thousands or decimals", ["1.200 EUR", "€1.125"]],
        ["money", "several currencies have this sign", ["$500"]],
        ["money", "not a currency", ["5 EUO"]],
        ["money", "two different currencies", ["€5 USD"]],
        ["money", "not an amount", ["lots", "10-20 EUR", "5 mio", "about 500", ".50"]],
        [
            "dueDate",
            "YYYY-MM-DD",
            [
                "03/04/2026",
                "03-04-05",
                "4 March 26",
                "March 2026",
                "2026-02-30",
                "tomorrow",
                20260304
            ]
        ],
        ["checkbox", "yes or no", ["maybe", 2]],
        ["choice", "one of: One way, Français, 2, Yes", ["One", false]],
        ["text", "a single value", [["a", "b"]]],
    ]);
    for case in cases.as_array().unwrap() {
        let (key, why) = (case[0].as_str().unwrap(), case[1].as_str().unwrap());
        for given in case[2].as_array().unwrap() {
            let refusal = office.refusal(&form, json!({ key: given })).await;
            assert!(
                refusal.contains(&format!("- {key}: ")) && refusal.contains(why),
                "{given}: {refusal}"
            );
        }
    }
    assert_eq!(office.count("card").await, 0);
}

#[tokio::test]
async fn a_question_is_named_by_its_key_or_label_and_a_blank_is_no_answer() {
    let office = Office::open().await;
    let form = every_kind(&office).await;
    for key in ["due_date", " DUEDATE", "Due date", "when do you need it"] {
        let answers = json!({ key: "2026-03-04", "number": "", "text": null });
        let submitted = office.submit(&form, answers.to_string().into()).await;
        assert_eq!(submitted["item"]["answers"], json!({ "dueDate": "2026-03-04" }));
    }
}

#[tokio::test]
async fn every_wrong_answer_is_told_at_once_and_nothing_is_saved() {
    let office = Office::open().await;
    let questions = json!([
        { "key": "with", "type": "contact" },
        { "key": "why", "label": "What is it for?", "type": "text", "required": true },
        { "key": "title", "type": "text", "mapsTo": "title" },
        { "key": "value", "type": "money", "mapsTo": "value" },
        { "key": "currency", "type": "text", "mapsTo": "currency" },
        { "key": "mutual", "type": "checkbox" },
    ]);
    let answers = json!({
        "with": "Northwind", "why": " ", "title": "x".repeat(301), "value": "5 EUR",
        "currency": "usd", "mutual": "yes", "Mutual": "no", "colour": "red",
    });
    assert_snapshot!(office.refusal(&office.form(questions).await, answers).await, @r"
    Nothing was saved. Correct these answers and call again:
    - why: is required (text): What is it for?
    - title: must have at most 300 characters
    - currency: is in USD, but an earlier answer is in EUR
    - mutual: is answered twice, in different ways
    - colour: no such question; use with, why, title, value, currency, mutual
    ");
    for list in ["contact", "card", "submission"] {
        assert_eq!(office.count(list).await, 0);
    }
}
