//! Two calls at once, through two replicas. Either may win, and the end must fit the winner.

use areaway_testkit::Failure;
use tokio::join;

use super::*;

const ROUNDS: usize = 8;

fn assert_lost(outcome: Result<Value, Failure>, why: &str) {
    assert!(matches!(&outcome, Err(Failure::Tool(text)) if text.contains(why)), "{outcome:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn two_approvers_at_once_open_the_next_tier_once() {
    let office = Office::open().await;
    let Office { app, di, flo, .. } = &office;
    let ed = &office.ed.through(&app.replica().await);
    for round in 1..=ROUNDS {
        let approval = office.request(&office.card().await, &[&[di, ed], &[flo]]).await;
        join!(
            di.call("approval_decide", yes(&approval)),
            ed.call("approval_decide", yes(&approval))
        );

        let end = office.read(&approval).await;
        assert_eq!(statuses(&end), ["pending", "approved", "approved", "pending"]);
        assert_eq!(office.subjects(flo).await.len(), round);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rejection_wins_over_an_approval_made_with_it() {
    let office = Office::open().await;
    let (di, ed) = (&office.di, &office.ed.through(&office.app.replica().await));
    for _ in 0..ROUNDS {
        let approval = office.request(&office.card().await, &[&[di, ed]]).await;
        let (approved, _) = join!(
            di.try_call("approval_decide", yes(&approval)),
            ed.call("approval_decide", no(&approval))
        );
        let step = if approved.is_ok() { "approved" } else { "skipped" };
        assert_eq!(statuses(&office.read(&approval).await), ["rejected", step, "rejected"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_requests_at_once_make_one_approval() {
    let office = Office::open().await;
    let (bo, ed) = (&office.bo, &office.ed.through(&office.app.replica().await));
    for _ in 0..ROUNDS {
        let request = json!({ "cardId": office.card().await, "tiers": tiers(&[&[&office.di]]) });
        let (first, second) = join!(
            bo.try_call("approval_request", request.clone()),
            ed.try_call("approval_request", request)
        );
        assert_ne!(first.is_ok(), second.is_ok());
        assert_lost(first.and(second), "has a pending approval");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_version_never_inherits_a_decision() {
    let office = Office::open().await;
    let (bo, di) = (&office.bo, &office.di.through(&office.app.replica().await));
    let card = office.card().await;
    let document = office.document(&card).await;
    for round in 0..ROUNDS {
        let approval = office.request(&card, &[&[di]]).await;
        let upload = office.upload(&format!("Rent is due in {round} days.")).await;
        let version = json!({ "documentId": document, "uploadId": upload });
        // Parsing makes the version the slower call, so the decision starts later each round.
        let decide = async {
            for _ in 0..round * 2 {
                di.call("area_inbox", json!({})).await;
            }
            di.try_call("approval_decide", yes(&approval)).await
        };
        let (_, decided) = join!(bo.call("document_add_version", version), decide);

        let step = if decided.is_ok() { "approved" } else { "skipped" };
        assert_eq!(statuses(&office.read(&approval).await), ["superseded", step]);
        assert!(bo.fail("card_move", onward(&card)).await.contains("superseded"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_card_moves_on_only_at_the_value_that_was_approved() {
    let office = Office::open().await;
    let (bo, ed) = (&office.bo, &office.ed.through(&office.app.replica().await));
    for _ in 0..ROUNDS {
        let card = office.card().await;
        let approval = office.approved(&card).await;
        let (moved, raised) = join!(
            bo.try_call("card_move", onward(&card)),
            ed.call("list_card_update", change(&card, json!({ "value": "9000" })))
        );
        if let Ok(moved) = &moved {
            assert_eq!(moved["item"]["value"], "100");
            assert_eq!(raised["item"]["stageName"], "Approved");
        } else {
            assert_lost(moved, "value changed");
            assert_eq!(raised["item"]["stageName"], "Draft");
        }
        assert_eq!(office.read(&approval).await["status"], "superseded");
    }
}
