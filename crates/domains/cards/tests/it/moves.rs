use areaway_cards::{RequirementAsked, Verdict};
use areaway_core::prelude::*;
use areaway_testkit::{Value, json};
use areaway_workflows::RequirementsWanted;
use insta::assert_snapshot;

use crate::{Office, change, each, to};

// A requirement of a company's own. Nothing in this binary provides `signature`.
#[subscribe]
async fn offer_budget(_: &mut Area<Read>, _: &RequirementsWanted) -> Result<&'static str> {
    Ok("budget")
}

#[subscribe]
async fn judge_budget(_: &mut Area<Read>, asked: &RequirementAsked) -> Result<Option<Verdict>> {
    Ok((asked.name == "budget").then(|| match asked.card.value {
        Some(_) => Verdict::Met,
        None => Verdict::Unmet("Give the card a value.".into()),
    }))
}

#[tokio::test]
async fn a_card_moves_by_id_or_by_name_and_staying_changes_nothing() {
    let office = Office::open().await;
    let (bo, card) = (&office.bo, office.card(json!({})).await);
    let moved = bo.call("card_move", to(&card, " IN  review")).await;
    assert_eq!(moved["item"]["stageName"], "In review");
    assert_ne!(moved["item"]["stageEnteredAt"], card["stageEnteredAt"]);
    let again = json!({ "cardId": card["id"], "stageId": office.stage("In review") });
    assert_eq!(bo.call("card_move", again).await, moved);
}

#[tokio::test]
async fn a_refused_move_names_the_stages_allowed() {
    let office = Office::open().await;
    let (bo, card) = (&office.bo, office.card(json!({})).await);
    let other = json!({ "name": "Other", "stages": [{ "name": "In review" }] });
    let foreign = office.ada.call("workflow_create", other).await["item"]["stages"][0]["id"].take();
    let (review, dropped) = (office.stage("In review"), office.stage("Dropped"));
    let ways =
        format!(r#"From "Draft" it can move to "In review" ({review}), "Dropped" ({dropped})."#);
    let no_such = "The card's workflow has no such stage.";
    for (arguments, why) in [
        (to(&card, "Signed"), r#"The card cannot move to "Signed"."#),
        (to(&card, "Done"), no_such),
        (json!({ "cardId": card["id"], "stageId": foreign }), no_such),
        (json!({ "cardId": card["id"], "stageId": review, "stageName": "Dropped" }), no_such),
        (json!({ "cardId": card["id"] }), "Give stageId or stageName."),
    ] {
        assert_eq!(bo.fail("card_move", arguments).await, format!("{why} {ways}"));
    }
    bo.call("card_move", to(&card, "Dropped")).await;
    assert!(bo.fail("card_move", to(&card, "Draft")).await.contains("No stage follows"));
}

#[tokio::test]
async fn a_requirement_must_be_met_and_one_without_a_provider_never_is() {
    let office = Office::open().await;
    let (bo, card) = (&office.bo, office.card(json!({})).await);
    bo.call("card_move", to(&card, "In review")).await;
    let unmet = bo.fail("card_move", to(&card, "Budgeted")).await;
    assert_snapshot!(unmet, @r#"The stage "Budgeted" requires budget. Give the card a value."#);
    bo.call("list_card_update", change(&card, json!({ "value": "10" }))).await;
    bo.call("card_move", to(&card, "Budgeted")).await;
    let unprovided = office.ada.fail("card_move", to(&card, "Signed")).await;
    assert!(unprovided.contains("requires signature. Nothing on this server"), "{unprovided}");
}

#[tokio::test]
async fn a_dropped_stage_s_cards_go_where_the_admin_says_but_past_no_requirement() {
    let office = Office::open().await;
    let ada = &office.ada;
    office.card(json!({ "confidential": true })).await;
    let stages = json!([{ "name": "New" }, { "name": "Signed", "requires": ["signature"] }]);
    let set = |to: Value| json!({ "workflowId": office.workflow["id"], "stages": stages, "moveCardsTo": to });

    let held = ada.fail("workflow_set_stages", set(Value::Null)).await;
    assert!(
        held.contains(r#""Draft" still holds cards"#) && held.contains("moveCardsTo"),
        "{held}"
    );
    let guarded = ada.fail("workflow_set_stages", set(json!("Signed"))).await;
    assert_snapshot!(guarded, @"moveCardsTo must name one of the new stages that requires nothing: New.");
    assert_eq!(ada.call("list_stage_query", json!({ "count": true })).await["count"], 5);

    ada.call("workflow_set_stages", set(json!("new"))).await;
    assert_eq!(each(&ada.call("list_card_query", json!({})).await, "stageName"), json!(["New"]));
}

#[tokio::test(flavor = "multi_thread")]
async fn of_two_moves_that_exclude_each_other_one_wins() {
    let office = Office::open().await;
    let di = office.di.through(&office.app.replica().await);
    for _ in 0..15 {
        let card = office.card(json!({})).await;
        let outcomes = tokio::join!(
            office.bo.try_call("card_move", to(&card, "In review")),
            di.try_call("card_move", to(&card, "Dropped")),
        );
        let ((Ok(won), Err(lost)) | (Err(lost), Ok(won))) = &outcomes else {
            panic!("{outcomes:?}")
        };
        assert!(lost.to_string().contains("The card cannot move"), "{lost}");
        let stored = di.call("list_card_query", crate::by_id(&card)).await;
        assert_eq!(stored["items"][0], won["item"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_card_never_moves_into_a_stage_that_is_being_dropped() {
    let office = Office::open().await;
    for round in 0..10 {
        let stages = json!([{ "name": "Draft" }, { "name": "Review" }]);
        let workflow = json!({ "name": round.to_string(), "stages": stages });
        let workflow = office.ada.call("workflow_create", workflow).await["item"]["id"].take();
        let card = json!({ "data": { "title": "Lease", "workflowId": workflow } });
        let card = office.bo.call("list_card_create", card).await["item"].take();
        let drop = json!({ "workflowId": workflow, "stages": [{ "name": "Draft" }] });
        match tokio::join!(
            office.bo.try_call("card_move", to(&card, "Review")),
            office.ada.try_call("workflow_set_stages", drop),
        ) {
            (Ok(_), Err(lost)) => assert!(lost.to_string().contains("still holds cards"), "{lost}"),
            (Err(lost), Ok(_)) => assert!(lost.to_string().contains("no such stage"), "{lost}"),
            outcomes => panic!("{outcomes:?}"),
        }
    }
}
