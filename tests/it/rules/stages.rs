//! No card passes a requirement.

use areaway_testkit::{Value, json};

use super::{Office, assert_has, change, effects, moving};

async fn set_stages(office: &Office, stages: Value) -> Value {
    let plan = json!({ "workflowId": office.contract, "stages": stages });
    office.ada.call("workflow_set_stages", plan).await
}

fn named(names: &[&str]) -> Value {
    names.iter().map(|name| json!({ "name": name })).collect()
}

const ALL: [&str; 5] = ["Draft", "Approved", "Signed", "Active", "Cancelled"];

#[tokio::test]
async fn a_move_meets_the_requirements_of_every_earlier_stage_unless_it_is_to_an_exit() {
    let office = Office::open().await;
    let card = office.card().await;
    insta::assert_snapshot!(office.bo.fail("card_move", moving(&card, "Active")).await, @r#"
    The earlier stage "Approved" requires approval. None was requested. Call `approval_request`.
    The earlier stage "Signed" requires signature. No document on the card is signed. Use `signature_send`, or have an admin use `signature_record` if it was signed elsewhere.
    If "Active" is a way out, such as Cancelled, an admin can mark it `exit: true` with `workflow_set_stages`.
    "#);
    assert_has(office.bo.fail("card_move", moving(&card, "Cancelled")).await, "`exit: true`");

    let mut stages = named(&ALL);
    stages[4]["exit"] = true.into();
    set_stages(&office, stages).await;
    let cancelled = office.bo.call("card_move", moving(&card, "Cancelled")).await;
    assert_eq!(cancelled["item"]["unmetRequirements"], Value::Null);
    assert_has(office.bo.fail("card_move", moving(&card, "Active")).await, "requires approval");
}

#[tokio::test]
async fn a_jump_that_next_names_needs_only_its_targets_requirements() {
    let office = Office::open().await;
    let mut stages = named(&ALL);
    stages[0]["next"] = json!(["Approved", "Active"]);
    set_stages(&office, stages).await;
    let moved = office.bo.call("card_move", moving(&office.card().await, "Active")).await;
    assert_eq!(moved["item"]["unmetRequirements"], Value::Null);
}

#[tokio::test]
async fn a_named_step_does_not_carry_a_lapsed_approval_on() {
    let office = Office::open().await;
    let stages = json!([
        { "name": "Draft" }, { "name": "Approved", "next": ["Ordered"] }, { "name": "Ordered" },
    ]);
    set_stages(&office, stages).await;
    let card = office.card().await;
    office.approve(&card).await;
    office.bo.call("card_move", moving(&card, "Approved")).await;
    office.bo.call("list_card_update", change(&card, json!({ "value": "90000" }))).await;
    assert_has(office.bo.fail("card_move", moving(&card, "Ordered")).await, "superseded");
}

#[tokio::test]
async fn dropping_a_stage_moves_no_card_past_a_requirement() {
    let office = Office::open().await;
    office.card().await;
    let plan = json!({
        "workflowId": office.contract, "moveCardsTo": "Active",
        "stages": named(&["Inbox", "Approved", "Signed", "Active"]),
    });
    assert_has(office.ada.fail("workflow_set_stages", plan).await, "requires approval");
}

#[tokio::test]
async fn setting_stages_keeps_what_is_not_given() {
    let office = Office::open().await;
    let mut stages = named(&ALL);
    stages[0]["next"] = json!(["Approved", "Active", "Cancelled"]);
    stages[4]["exit"] = true.into();
    let before = set_stages(&office, stages).await["item"]["stages"].take();
    assert_eq!(before[1]["requires"], json!(["approval"]));

    let mut stages = named(&["draft", "Agreed", "Signed", "Cancelled"]);
    stages[1]["id"] = before[1]["id"].clone();
    let after = set_stages(&office, stages.clone()).await["item"]["stages"].take();
    assert_eq!(after[0]["next"], json!(["Agreed", "Cancelled"]));
    assert_eq!(after[1]["requires"], json!(["approval"]));
    assert_eq!([&after[3]["closed"], &after[3]["exit"]], [true, true]);

    stages[0]["next"] = json!(["*"]);
    stages[1]["requires"] = json!([]);
    let lifted = set_stages(&office, stages).await["item"]["stages"].take();
    assert_eq!([&lifted[0]["next"], &lifted[1]["requires"]], [&Value::Null, &json!([])]);
}

#[tokio::test]
async fn a_new_requirement_shows_on_the_cards_that_have_passed_it() {
    let office = Office::open().await;
    let mut stages = named(&["Draft", "Approved", "Active"]);
    stages[1]["requires"] = json!([]);
    set_stages(&office, stages.clone()).await;
    let card = office.card().await;
    office.bo.call("card_move", moving(&card, "Active")).await;

    stages[1]["requires"] = json!(["approval"]);
    let result = set_stages(&office, stages).await;
    assert_has(effects(&result).join(" "), r#""Supplies" remains in "Active""#);
    let unmet = json!({ "where": { "unmetRequirements": { "not": null } } });
    assert_eq!(office.bo.call("list_card_query", unmet).await["items"][0]["id"], card);
}

#[tokio::test]
async fn a_stage_that_is_put_in_is_not_jumped_and_a_dropped_requirement_is_named() {
    let office = Office::open().await;
    let mut stages = named(&["Draft", "Approved", "Active"]);
    stages[1]["next"] = json!(["Active"]);
    let result = set_stages(&office, stages).await;
    assert_eq!(effects(&result), [r#"No stage of "Contract" requires signature any more."#]);

    let mut stages = named(&["Draft", "Approved", "Signed", "Active"]);
    stages[2]["requires"] = json!(["signature"]);
    let plan = json!({ "workflowId": office.contract, "stages": stages });
    assert_has(office.ada.fail("workflow_set_stages", plan).await, r#"Give `next` for "Approved""#);
}
