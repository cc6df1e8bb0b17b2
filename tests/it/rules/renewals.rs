//! Contracts that renew themselves, their reminders, and how long they took.

use areaway_store::{Reach, Statement, sql};
use areaway_testkit::{Client, Value, json};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};

use super::{Office, assert_has, change, create, effects, moving};

fn today() -> Date {
    TimeZone::UTC.to_datetime(Timestamp::now()).date()
}

/// A day such as `12-31`, this many years ago.
fn years_ago(years: i16, day: &str) -> String {
    format!("{}-{day}", today().year() - years)
}

fn in_days(days: i64) -> String {
    (today() + days.days()).to_string()
}

/// With a term of one year, these have led to three renewals.
fn old_terms() -> Value {
    json!({ "effectiveDate": years_ago(3, "01-01"), "noticePeriod": "3 months", "autoRenewal": true })
}

impl Office {
    async fn amend(&self, who: &Client, card: &Value, data: Value) -> Value {
        who.call("list_card_update", change(card, data)).await["item"].take()
    }

    async fn record_signature(&self, card: &Value, signed_on: String) {
        let document = self.file("Supply agreement", card).await;
        let record = json!({ "documentId": document, "signedOn": signed_on });
        self.ada.call("signature_record", record).await;
    }

    async fn renewal_days(&self, card: &Value) -> Vec<Value> {
        let own = json!({ "where": { "cardId": card }, "orderBy": { "renewedOn": "asc" } });
        let found = self.bo.call("list_renewal_query", own).await;
        found["items"].as_array().unwrap().iter().map(|it| it["renewedOn"].clone()).collect()
    }

    /// Puts rows as they would be if time had passed.
    async fn backdate(&self, statement: Statement) {
        let mut tx = self.app.store().write_unisolated(Reach::AllAreas).await.unwrap();
        tx.execute(statement).await.unwrap();
        tx.commit().await.unwrap();
    }

    async fn run_the_schedule(&self, run: i64) {
        self.app.run_jobs_due_at(Timestamp::now() + SignedDuration::from_hours(2 * run)).await;
    }

    async fn reminders_to(&self, who: &Client) -> Vec<String> {
        let mut mails = self.app.mail_to(who.email()).await;
        mails.retain(|mail| mail.header("Subject").starts_with("Notice is due"));
        mails.into_iter().map(|mail| mail.text).collect()
    }
}

#[tokio::test]
async fn a_signed_contract_shows_its_present_term_until_notice_ends_it() {
    let office = Office::open().await;
    let bo = &office.bo;
    let [card, _, approval] = office.signed_card().await;
    let lacking = office.amend(bo, &card, old_terms()).await;
    assert_eq!(lacking["endDate"], years_ago(3, "12-31"));
    assert_has(lacking["dateProblem"].as_str().unwrap(), "there is no renewalTerm");

    let renewed = office.amend(bo, &card, json!({ "renewalTerm": "1 year" })).await;
    assert_eq!(renewed["endDate"], years_ago(0, "12-31"));
    assert_eq!(renewed["noticeDate"], years_ago(0, "09-30"));
    assert_eq!(renewed["renewsOn"], years_ago(-1, "01-01"));
    assert_eq!(renewed["dateProblem"], Value::Null);
    assert_eq!(office.status("approval", &approval).await, "approved");
    let all = [2, 1, 0].map(|years| years_ago(years, "01-01"));
    assert_eq!(office.renewal_days(&card).await, all);
    let longer = change(&card, json!({ "renewalTerm": "2 years" }));
    assert_has(bo.fail("list_card_update", longer).await, "only an admin");

    // It was a day too late for the second term, and is recorded in the fourth.
    let ended = office.amend(bo, &card, json!({ "noticeGivenOn": years_ago(2, "10-01") })).await;
    assert_eq!(ended["endDate"], years_ago(1, "12-31"));
    assert_eq!(ended["renewsOn"], Value::Null);
    assert_eq!(office.renewal_days(&card).await, all[..2]);

    let latest = json!({
        "where": { "tool": "list_card_update", "outcome": "done" },
        "orderBy": { "createdAt": "desc" },
    });
    let event = bo.call("list_auditEvent_query", latest).await["items"][0]["id"].take();
    bo.call("audit_undo", json!({ "eventId": event })).await;
    assert_eq!(office.read("card", &card).await["endDate"], years_ago(0, "12-31"));
    assert_eq!(office.renewal_days(&card).await, all);
}

#[tokio::test]
async fn a_card_with_no_signature_renews_until_it_takes_a_way_out() {
    let office = Office::open().await;
    let bo = &office.bo;
    let register = json!({ "name": "Register", "stages": [
        { "name": "New" },
        { "name": "Filed", "closed": true },
        { "name": "Ended", "closed": true, "exit": true },
    ] });
    let register = office.ada.call("workflow_create", register).await["item"]["id"].take();
    let card = office.card_in(&register).await;
    let undated = office.amend(bo, &card, json!({ "autoRenewal": true })).await;
    assert_has(undated["dateProblem"].as_str().unwrap(), "there is no effectiveDate");
    office.amend(bo, &card, old_terms()).await;
    office.amend(bo, &card, json!({ "renewalTerm": "1 year" })).await;

    bo.call("card_move", moving(&card, "Filed")).await;
    let filed = office.read("card", &card).await;
    assert_eq!(filed["noticeDate"], years_ago(0, "09-30"));
    assert_eq!(filed["renewsOn"], years_ago(-1, "01-01"));
    assert_eq!(filed["dateProblem"], Value::Null);

    bo.call("card_move", moving(&card, "Ended")).await;
    let ended = office.read("card", &card).await;
    assert_eq!(ended["endDate"], years_ago(0, "12-31"));
    assert_eq!(ended["renewsOn"], Value::Null);
}

#[tokio::test]
async fn a_card_that_was_closed_short_of_its_signature_neither_renews_nor_reminds() {
    let office = Office::open().await;
    let Office { ada, bo, farah, .. } = &office;
    let deals = json!({ "name": "Deals", "stages": [
        { "name": "New", "next": ["Signed", "Rejected"] },
        { "name": "Signed", "requires": ["signature"], "closed": true },
        { "name": "Rejected", "closed": true },
    ] });
    let deals = ada.call("workflow_create", deals).await["item"]["id"].take();
    let data = json!({
        "title": "Lease", "workflowId": deals, "assigneeId": farah.user_id(),
        "endDate": in_days(50), "noticeDate": in_days(20),
        "autoRenewal": true, "renewalTerm": "1 year",
    });
    let card = create(bo, "card", data).await;
    assert_eq!(office.read("card", &card).await["renewsOn"], in_days(51));

    bo.call("card_move", moving(&card, "Rejected")).await;
    assert_eq!(office.read("card", &card).await["renewsOn"], Value::Null);
    let inbox = farah.call("area_inbox", json!({})).await;
    assert!(inbox["items"].as_array().unwrap().iter().all(|it| it["kind"] != "notice"));
}

#[tokio::test]
async fn a_signed_contract_ends_in_a_closed_stage_that_is_named_for_an_ending() {
    let office = Office::open().await;
    let Office { ada, bo, farah, .. } = &office;
    let register = json!({ "name": "Register", "stages": [
        { "name": "New" },
        { "name": "Filed", "closed": true },
        { "name": "Terminated", "closed": true },
    ] });
    let register = ada.call("workflow_create", register).await["item"]["id"].take();
    let data = json!({
        "title": "Lease", "workflowId": register, "assigneeId": farah.user_id(),
        "endDate": in_days(50), "noticeDate": in_days(20),
        "autoRenewal": true, "renewalTerm": "1 year",
    });
    let card = create(bo, "card", data).await;
    office.record_signature(&card, in_days(-4)).await;

    for (stage, renews_on, notices) in
        [("Filed", json!(in_days(51)), 1), ("Terminated", Value::Null, 0)]
    {
        bo.call("card_move", moving(&card, stage)).await;
        assert_eq!(office.read("card", &card).await["renewsOn"], renews_on, "{stage}");
        let inbox = farah.call("area_inbox", json!({})).await;
        let items = inbox["items"].as_array().unwrap();
        assert_eq!(items.iter().filter(|it| it["kind"] == "notice").count(), notices, "{stage}");
    }
}

#[tokio::test]
async fn dates_that_were_set_renew_with_the_calendar() {
    let office = Office::open().await;
    let card = office.card().await;
    let terms = json!({
        "endDate": years_ago(2, "12-31"), "noticeDate": years_ago(2, "11-15"),
        "autoRenewal": true, "renewalTerm": "12 months",
    });
    assert_eq!(office.amend(&office.bo, &card, terms).await["noticeDate"], years_ago(0, "11-15"));
    office.record_signature(&card, years_ago(3, "01-01")).await;

    let first_term = "UPDATE cards SET end_date = agreed_end_date, renews_on = agreed_end_date,
        notice_date = agreed_notice_date, agreed_end_date = NULL, agreed_notice_date = NULL";
    office.backdate(sql!(first_term)).await;
    office.run_the_schedule(1).await;
    let renewed = office.read("card", &card).await;
    assert_eq!(renewed["endDate"], years_ago(0, "12-31"));
    assert_eq!(renewed["noticeDate"], years_ago(0, "11-15"));
    assert_eq!(office.renewal_days(&card).await.len(), 2);

    let extend = change(&card, json!({ "endDate": years_ago(-1, "12-31") }));
    let extended = office.ada.call("list_card_update", extend).await;
    assert_has(effects(&extended).join(" "), &years_ago(-1, "11-15"));
    assert_eq!(office.renewal_days(&card).await.len(), 2);
}

#[tokio::test]
async fn a_reminder_goes_once_for_each_step_to_whoever_looks_after_the_card() {
    let office = Office::open().await;
    let Office { ada, bo, farah, hana, .. } = &office;
    let steps = |days: Value| change(&office.casual, json!({ "reminderDays": days }));
    let mut cards = Vec::new();
    for (workflow, assignee) in [(&office.casual, farah), (&office.contract, hana)] {
        let data = json!({
            "title": "Lease", "workflowId": workflow, "assigneeId": assignee.user_id(),
            "noticeDate": in_days(20),
        });
        cards.push(create(bo, "card", data).await);
    }
    ada.call("area_member_remove", json!({ "userId": hana.user_id() })).await;

    office.run_the_schedule(1).await;
    office.run_the_schedule(2).await;
    let mails = office.reminders_to(farah).await;
    assert_eq!(mails.len(), 1);
    assert_has(&mails[0], "in 20 days");
    assert_eq!(office.reminders_to(bo).await.len(), 1);

    assert_has(ada.fail("list_workflow_update", steps(json!([-1]))).await, "from 0 to 730");
    ada.call("list_workflow_update", steps(json!([30, 21]))).await;
    office.run_the_schedule(3).await;
    assert_eq!(office.reminders_to(farah).await.len(), 2);

    let notices = async || {
        let inbox = farah.call("area_inbox", json!({})).await;
        inbox["items"].as_array().unwrap().iter().filter(|it| it["kind"] == "notice").count()
    };
    assert_eq!(notices().await, 1);
    office.amend(farah, &cards[0], json!({ "noticeGivenOn": in_days(0) })).await;
    assert_eq!(notices().await, 0);
}

#[tokio::test]
async fn two_replicas_send_one_list_for_many_reminders_and_single_mails_for_a_few() {
    let office = Office::open().await;
    let Office { app, bo, farah, hana, .. } = &office;
    for (assignee, count) in [(farah, 6), (hana, 5)] {
        for number in 1..=count {
            let data = json!({
                "title": format!("Lease {number}"), "workflowId": office.casual,
                "assigneeId": assignee.user_id(), "noticeDate": in_days(10 + number),
            });
            create(bo, "card", data).await;
        }
    }

    let replica = app.replica().await;
    for hours in [2, 4] {
        let later = Timestamp::now() + SignedDuration::from_hours(hours);
        tokio::join!(app.run_jobs_due_at(later), replica.run_jobs_due_at(later));
    }

    let lists = office.reminders_to(farah).await;
    assert_eq!(lists.len(), 1);
    for number in 1..=6 {
        assert_has(&lists[0], &format!("Lease {number}"));
    }
    assert_eq!(office.reminders_to(hana).await.len(), 5);
}

#[tokio::test]
async fn the_oldest_notices_are_found_among_more_than_are_loaded_at_once() {
    let office = Office::open().await;
    let Office { ada, bo, hana, .. } = &office;
    let early = change(&office.contract, json!({ "reminderDays": [365] }));
    ada.call("list_workflow_update", early).await;
    let lease = |workflow: &Value, assignee: &Client, days: i64| {
        json!({
            "title": "Lease", "workflowId": workflow, "assigneeId": assignee.user_id(),
            "noticeDate": in_days(days),
        })
    };
    let mut hanas = Vec::new();
    for _ in 0..200 {
        hanas.push(create(hana, "card", lease(&office.casual, hana, 10)).await);
    }
    let adas = create(bo, "card", lease(&office.casual, ada, 10)).await;
    // Its notice date is the last, and yet it has waited longest.
    let oldest = create(bo, "card", lease(&office.contract, hana, 40)).await;
    let opened = Timestamp::now() - SignedDuration::from_hours(400 * 24);
    office.backdate(sql!("UPDATE cards SET created_at = $1", opened)).await;

    let notices = async |who: &Client| {
        let inbox = who.call("area_inbox", json!({ "take": 2 })).await;
        let items = inbox["items"].as_array().unwrap().iter().filter(|it| it["kind"] == "notice");
        items.map(|it| it["id"].clone()).collect::<Vec<Value>>()
    };
    assert_eq!(notices(hana).await, [oldest, hanas[0].clone()]);
    assert_eq!(notices(ada).await, [adas]);

    office.run_the_schedule(1).await;
    office.run_the_schedule(2).await;
    assert_eq!(office.reminders_to(ada).await.len(), 1);
    // One job takes 200 cards, and lists them in one mail. Her last card falls to the next.
    assert_eq!(office.reminders_to(hana).await.len(), 2);
}

#[tokio::test]
async fn the_hourly_job_is_queued_only_for_an_area_with_a_date_to_watch() {
    let office = Office::open().await;
    let app = &office.app;
    app.area("Beta").await;
    let card = office.card().await;
    let queued_in = async |hours: i64| {
        app.gate().queue_scheduled_jobs(Timestamp::now() + SignedDuration::from_hours(hours)).await;
        let queued = app.directory().queued_jobs().await.unwrap();
        queued.iter().find(|jobs| jobs.name == "card_renewals").map(|jobs| jobs.count)
    };
    assert_eq!(queued_in(2).await, None);

    office.amend(&office.bo, &card, json!({ "noticeDate": in_days(20) })).await;
    assert_eq!(queued_in(4).await, Some(1));
}

#[tokio::test]
async fn durations_leave_out_what_was_signed_before_its_card() {
    let office = Office::open().await;
    let card = office.card().await;
    let opened = Timestamp::now() - SignedDuration::from_hours(10 * 24);
    office.backdate(sql!("UPDATE cards SET created_at = $1, stage_entered_at = $1", opened)).await;
    office.approve(&card).await;
    office.bo.call("card_move", moving(&card, "Approved")).await;
    office.record_signature(&card, in_days(-4)).await;
    let imported = office.card().await;
    office.record_signature(&imported, years_ago(3, "01-01")).await;

    let summary = json!({ "groupBy": "workflow", "durations": true });
    let durations = office.bo.call("card_summary", summary.clone()).await["durations"].take();
    let stay = &durations["inStage"][0];
    assert_eq!(stay["stageName"], "Draft");
    assert_eq!(stay["averageDays"].as_f64(), Some(10.0));
    let wait = &durations["toSignature"][0];
    assert_eq!(wait["count"], 1);
    assert_eq!(wait["medianDays"].as_f64(), Some(6.0));
    assert_eq!(durations["notes"], json!(["Cards left out as signed before they were opened: 1."]));

    office.amend(&office.bo, &card, json!({ "confidential": true })).await;
    let hidden = office.hana.call("card_summary", summary).await["durations"].take();
    assert_eq!(hidden["inStage"], json!([]));
    assert_eq!(hidden["toSignature"], json!([]));
}
