use areaway_store::{Reach, sql};
use jiff::SignedDuration;

use super::*;

async fn sees(person: &Client, card: &Value) -> bool {
    let query = json!({ "where": { "id": card } });
    person.call("list_card_query", query).await["items"] != json!([])
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stand_in_sees_and_decides_only_what_they_are_asked() {
    let office = Office::open().await;
    let Office { bo, di, ed, flo, .. } = &office;
    let card = office.card().await;
    bo.call("list_card_update", change(&card, json!({ "confidential": true }))).await;
    let approval = office.request(&card, &[&[di]]).await;

    let mut later = standing_in(ed);
    later["firstDay"] = in_days(3);
    di.call("approval_set_stand_in", later).await;
    assert!(!sees(ed, &card).await);
    let question = di.ask("approval_set_stand_in", standing_in(ed)).await;
    assert!(question.message.contains("Ed stands in for Di"), "{}", question.message);
    di.call("approval_set_stand_in", standing_in(ed)).await;
    ed.call("approval_set_stand_in", standing_in(flo)).await;
    assert!(sees(ed, &card).await);
    assert!(!sees(flo, &card).await);
    di.unanswered().call("approval_set_stand_in", json!({ "end": true })).await;
    assert!(!sees(ed, &card).await);

    di.call("approval_set_stand_in", standing_in(ed)).await;
    assert_eq!(ed.call("area_inbox", json!({})).await["items"][0]["standingInFor"], "Di");
    let decided = ed.call("approval_decide", yes(&approval)).await["item"].take();
    assert_eq!(decided["status"], "approved");
    assert_eq!(decided["steps"][0]["approverName"], "Di");
    assert_eq!(decided["steps"][0]["decidedByName"], "Ed");
    assert!(office.subjects(di).await.contains(&"Ed approved for you: Lease".to_owned()));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stand_in_counts_once_and_never_for_their_own_request() {
    let office = Office::open().await;
    let Office { ada, bo, cy, di, ed, flo, .. } = &office;
    let for_ed = |stand_in: &Client| {
        let mut period = standing_in(stand_in);
        period["userId"] = json!(ed.user_id());
        period
    };
    assert!(bo.fail("approval_set_stand_in", for_ed(bo)).await.contains("Only an admin"));
    assert!(di.fail("approval_set_stand_in", standing_in(cy)).await.contains("viewer"));
    di.call("approval_set_stand_in", standing_in(flo)).await;
    ada.call("approval_set_stand_in", for_ed(flo)).await;

    let approval = office.request(&office.card().await, &[&[di, ed]]).await;
    assert_eq!(flo.call("approval_decide", yes(&approval)).await["item"]["status"], "pending");
    assert!(flo.fail("approval_decide", yes(&approval)).await.contains("approved this already"));
    let to_flo = json!({ "approvalId": approval, "toUserId": flo.user_id() });
    assert!(ed.fail("approval_reassign", to_flo).await.contains("counts once"));
    ada.call("approval_set_stand_in", for_ed(bo)).await;
    assert!(bo.fail("approval_decide", yes(&approval)).await.contains("not an approver"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_period_ends_with_its_last_day_or_with_a_removal() {
    let office = Office::open().await;
    let Office { app, ada, di, ed, .. } = &office;
    let approval = office.request(&office.card().await, &[&[di]]).await;
    di.call("approval_set_stand_in", standing_in(ed)).await;

    let mut tx = app.store().write_unisolated(Reach::AllAreas).await.unwrap();
    tx.execute(sql!("UPDATE stand_ins SET last_day = '2020-01-01'")).await.unwrap();
    tx.commit().await.unwrap();
    assert!(ed.fail("approval_decide", yes(&approval)).await.contains("not an approver"));
    app.run_jobs_due_at(Timestamp::now() + SignedDuration::from_hours(9 * 24)).await;
    assert_eq!(ed.call("area_inbox", json!({})).await["items"], json!([]));

    di.call("approval_set_stand_in", standing_in(ed)).await;
    ada.call("area_member_remove", json!({ "userId": di.user_id() })).await;
    assert_eq!(ed.call("area_inbox", json!({})).await["items"], json!([]));
}
