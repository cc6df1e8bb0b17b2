use super::*;

#[tokio::test(flavor = "multi_thread")]
async fn nobody_decides_out_of_turn_twice_or_for_another() {
    let office = Office::open().await;
    let Office { ada, bo, di, ed, flo, .. } = &office;
    let approval = office.request(&office.card().await, &[&[di, ed], &[flo]]).await;

    assert!(flo.fail("approval_decide", yes(&approval)).await.contains("waits for Di and Ed"));
    for other in [ada, bo] {
        assert!(other.fail("approval_decide", yes(&approval)).await.contains("not an approver"));
    }
    let unscoped = di.with_scopes(&["mcp:read", "mcp:write"]);
    assert!(unscoped.fail("approval_decide", yes(&approval)).await.contains("approvals:decide"));
    let question = di.ask("approval_decide", yes(&approval)).await;
    assert!(question.message.contains("You approve \"Lease\". This is final. Value: 100"));
    di.answer("approval_decide", yes(&approval), &question, true).await.unwrap();
    assert!(di.fail("approval_decide", no(&approval)).await.contains("approved this already"));

    let mut wordless = no(&approval);
    wordless["comment"] = " ".into();
    assert!(ed.fail("approval_decide", wordless).await.contains("needs a `comment`"));
    let rejected = ed.call("approval_decide", no(&approval)).await;
    assert_eq!(statuses(&rejected["item"]), ["rejected", "approved", "rejected", "skipped"]);
    assert_eq!(office.subjects(bo).await, ["Approval rejected: Lease"]);
    assert!(office.subjects(flo).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_request_names_other_members_and_keeps_the_workflow_s_tiers() {
    let office = Office::open().await;
    let Office { app, ada, bo, cy, di, ed, flo, .. } = &office;
    let (card, stranger) = (office.card().await, app.user("Gus").await);
    let asking = |approvers| json!({ "cardId": card, "tiers": tiers(approvers) });
    for (approvers, why) in [
        (&[][..], "has no approvalTiers"),
        (&[&[bo][..]], "their own request"),
        (&[&[cy]], "is a viewer"),
        (&[&[&stranger]], "not in this area"),
        (&[&[di], &[di]], "named twice"),
    ] {
        let request = json!({ "cardId": card, "tiers": tiers(approvers) });
        let refusal = bo.fail("approval_request", request).await;
        assert!(refusal.contains(why) && !refusal.contains("Gus"), "{refusal}");
    }

    let minimum = json!({ "approvalTiers": tiers(&[&[di], &[ed]]) });
    ada.call("list_workflow_update", change(&office.workflow, minimum)).await;
    let (reversed, added): (&[&[_]], &[&[_]]) = (&[&[ed], &[di]], &[&[di, flo], &[ed]]);
    assert!(bo.fail("approval_request", asking(reversed)).await.contains("its tier 2: Ed"));
    let plain = json!({ "cardId": card });
    let first = bo.call("approval_request", plain).await["item"].take();
    assert_eq!(statuses(&first), ["pending", "pending", "waiting"]);
    assert!(bo.fail("approval_request", asking(added)).await.contains("`approval_cancel`"));

    let cancel = json!({ "approvalId": first["id"] });
    assert!(di.fail("approval_cancel", cancel.clone()).await.contains("Only Bo"));
    bo.call("approval_cancel", cancel).await;
    assert_eq!(office.subjects(di).await, ["Please approve: Lease", "Approval cancelled: Lease"]);
    let second = bo.call("approval_request", asking(added)).await;
    assert_eq!(statuses(&second["item"]), ["pending", "pending", "pending", "waiting"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_step_goes_only_to_someone_new_and_keeps_its_tier() {
    let office = Office::open().await;
    let Office { ada, bo, cy, di, ed, flo, .. } = &office;
    let approval = office.request(&office.card().await, &[&[di], &[ed]]).await;
    let hand = |from: &Client, to: &Client| json!({ "approvalId": approval, "fromUserId": from.user_id(), "toUserId": to.user_id() });
    assert!(bo.fail("approval_reassign", hand(di, flo)).await.contains("Only that approver"));
    for (to, why) in [(bo, "own request"), (cy, "viewer"), (di, "counts once")] {
        assert!(ada.fail("approval_reassign", hand(ed, to)).await.contains(why), "{why}");
    }

    let handed = ed.call("approval_reassign", hand(ed, flo)).await;
    assert_eq!(statuses(&handed["item"]), ["pending", "pending", "reassigned", "waiting"]);
    di.call("approval_decide", yes(&approval)).await;
    assert!(ada.fail("approval_reassign", hand(di, ed)).await.contains("not decided yet"));
    assert!(ed.fail("approval_decide", yes(&approval)).await.contains("not an approver"));
    assert_eq!(flo.call("approval_decide", yes(&approval)).await["item"]["status"], "approved");
}

#[tokio::test(flavor = "multi_thread")]
async fn only_those_asked_see_a_confidential_card_s_approval() {
    let office = Office::open().await;
    let Office { bo, di, ed, flo, .. } = &office;
    let card = office.card().await;
    bo.call("list_card_update", change(&card, json!({ "confidential": true }))).await;
    let request = json!({ "cardId": card, "tiers": tiers(&[&[ed]]) });
    assert!(flo.fail("approval_request", request).await.contains("no such card"));
    let approval = office.request(&card, &[&[di]]).await;
    let hand =
        json!({ "approvalId": approval, "fromUserId": di.user_id(), "toUserId": ed.user_id() });
    office.ada.call("approval_reassign", hand).await;

    assert_eq!(ed.call("area_inbox", json!({})).await["items"][0]["cardId"], card);
    assert_eq!(ed.call("list_card_query", json!({})).await["items"][0]["id"], card);
    for list in ["list_card_query", "list_approval_query", "list_approvalStep_query"] {
        assert_eq!(flo.call(list, json!({})).await["items"], json!([]), "{list}");
    }
    assert!(flo.fail("approval_decide", yes(&approval)).await.contains("no such approval"));
}

#[tokio::test(flavor = "multi_thread")]
async fn someone_who_has_left_gets_no_mail_and_can_be_replaced() {
    let office = Office::open().await;
    let Office { ada, di, ed, .. } = &office;
    let approval = office.request(&office.card().await, &[&[di]]).await;
    ada.call("area_member_remove", json!({ "userId": di.user_id() })).await;
    assert!(office.subjects(di).await.is_empty());

    let hand =
        json!({ "approvalId": approval, "fromUserId": di.user_id(), "toUserId": ed.user_id() });
    ada.call("approval_reassign", hand).await;
    assert_eq!(ed.call("approval_decide", yes(&approval)).await["item"]["status"], "approved");
}
