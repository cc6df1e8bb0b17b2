use super::*;

const APPROVE: &[(&str, &str)] = &[("decision", "approve")];

async fn status(office: &Office, approval: &Value) -> Value {
    let own = json!({ "where": { "id": approval } });
    office.ada.call("list_approval_query", own).await["items"][0]["status"].take()
}

#[tokio::test]
async fn each_tier_decides_from_its_mail_and_the_audit_names_the_pages() {
    let office = Office::open().await;
    let Office { ada, bo, di, ed, .. } = &office;
    let card = office.card(MARKUP).await;
    office.document(&card, "lease.txt", b"Rent is due in sixty days.").await;
    let approval = office.request(&card, &[di, ed]).await;

    let (browser, page) = office.open_mail(di).await;
    assert_shows(&page, &[MARKUP, "48,000 EUR", "Rent is due in sixty days.", "Ed Tier 2 Later"]);
    let early = ed.browser().await.get(&page.path).await;
    assert_shows(&early, &["It is not your turn yet: this waits for Di."]);
    assert!(!early.text().contains("Your decision"));

    let fields = [("decision", "approve"), ("comment", MARKUP)];
    for _ in ["click", "double click"] {
        let after = browser.submit(&page, &page.path, &fields).await;
        assert_shows(&after, &["You approved this on", "It now waits for Ed."]);
    }
    let (browser, page) = office.open_mail(ed).await;
    assert_shows(&page, &[&format!("Approved {MARKUP}")]);
    browser.submit(&page, &page.path, APPROVE).await;

    assert_eq!(status(&office, &approval).await, "approved");
    assert_shows(&office.open_mail(bo).await.1, &[&format!("{MARKUP} Approved")]);
    let decisions = json!({ "where": { "tool": "approval_decide" } });
    let events = ada.call("list_auditEvent_query", decisions).await["items"].take();
    let who = |event: &Value| json!([event["actorName"], event["client"]]);
    let who: Value = events.as_array().unwrap().iter().map(who).collect();
    assert_eq!(who, json!([["Di", "areaway-pages"], ["Ed", "areaway-pages"]]));
}

#[tokio::test]
async fn a_rejection_needs_a_reason() {
    let office = Office::open().await;
    let approval = office.request(&office.card("Lease").await, &[&office.di]).await;
    let (browser, page) = office.open_mail(&office.di).await;

    let bare = browser.submit(&page, &page.path, &[("decision", "reject"), ("comment", " ")]).await;
    assert_eq!(bare.status, 400);
    assert_shows(&bare, &["To reject, say why in the comment."]);
    assert_eq!(status(&office, &approval).await, "pending");

    let reasoned = [("decision", "reject"), ("comment", "Too dear.")];
    assert_shows(&browser.submit(&bare, &page.path, &reasoned).await, &["You rejected this"]);
    assert_shows(&office.open_mail(&office.bo).await.1, &["Rejected Too dear."]);
}

#[tokio::test]
async fn a_decision_holds_only_for_what_the_page_showed() {
    let office = Office::open().await;
    let card = office.card("Lease").await;
    let first = office.request(&card, &[&office.di]).await;
    let (browser, page) = office.open_mail(&office.di).await;

    // A title is no term, so the approval stands; but the approver has not seen it.
    office.change(&card, json!({ "title": "Sale" })).await;
    let renamed = browser.submit(&page, &page.path, APPROVE).await;
    assert_eq!(renamed.status, 409);
    assert_shows(&renamed, &["Sale", "Nothing was decided"]);
    assert_eq!(status(&office, &first).await, "pending");

    office.change(&card, json!({ "value": "480000" })).await;
    let second = office.request(&card, &[&office.di]).await;
    let stale = browser.submit(&renamed, &page.path, APPROVE).await;
    assert_shows(&stale, &["Nothing was decided", "superseded. The card's value changed."]);
    assert_eq!(status(&office, &second).await, "pending");
}

#[tokio::test]
async fn the_redline_is_against_the_version_last_approved() {
    let office = Office::open().await;
    let di = &office.di;
    let card = office.card("Lease").await;
    let document = office.document(&card, "lease.txt", b"Rent is due in sixty days.").await;
    let granted = office.request(&card, &[di]).await;
    di.call("approval_decide", json!({ "approvalId": granted, "decision": "approve" })).await;
    // Nobody decided on version 2.
    office.revise(&document, "Rent is due in ninety days.").await;
    office.request(&card, &[di]).await;
    office.revise(&document, "Rent is due in ten days.").await;
    office.change(&card, json!({ "value": "50000", "term": "2 years" })).await;
    office.document(&card, "annex.txt", b"Parking is extra.").await;
    office.request(&card, &[di]).await;

    let (_, page) = office.open_mail(di).await;
    assert_shows(
        &page,
        &[
            "Value 50,000 EUR Last approved: 48,000 EUR",
            "Term 2 years Last approved: Not set",
            "lease.txt Changed since last approved",
            "Changes since version 1",
            "Rent is due in Removed: sixty Added: ten days.",
            "annex.txt New since last approved",
        ],
    );
}

#[tokio::test]
async fn an_approver_reassigns_and_an_admin_does_so_for_another() {
    let office = Office::open().await;
    let Office { ada, di, ed, .. } = &office;
    office.request(&office.card("Lease").await, &[di]).await;
    let (browser, page) = office.open_mail(di).await;
    // Neither the requester nor a viewer is offered.
    assert_shows(&page, &["Choose a person Acme Admin Ed Reassign"]);
    let action = address(&page, "/reassign");

    let to_requester = browser.submit(&page, &action, &[("to", &id(&office.bo))]).await;
    assert_shows(&to_requester, &["Bo cannot approve their own request."]);
    assert_shows(&browser.submit(&page, &action, &[("to", &id(ed))]).await, &["Reassigned"]);
    assert_shows(&browser.submit(&page, &page.path, APPROVE).await, &["Nothing was decided"]);
    assert_shows(&office.open_mail(ed).await.1, &["Di handed this to Ed.", "Your decision"]);

    let browser = ada.browser().await;
    let page = browser.get(&page.path).await;
    browser.submit(&page, &action, &[("from", &id(ed)), ("to", &id(ada))]).await;
    assert_shows(&browser.get(&page.path).await, &["Your decision"]);
}

fn id(person: &Client) -> String {
    person.user_id().to_string()
}

#[tokio::test]
async fn only_the_approver_decides_and_only_at_their_own_browser() {
    let office = Office::open().await;
    let Office { app, bo, di, .. } = &office;
    let approval = office.request(&office.card("Lease").await, &[di]).await;
    let (own, page) = office.open_mail(di).await;

    // Their assistant, which has the link and a token.
    let url = format!("{}{}", app.url(), page.path);
    let read = app.http().get(&url).bearer_auth(di.token()).send().await.unwrap();
    assert!(read.headers()["location"].to_str().unwrap().starts_with("/sign-in?next="));
    let sent = app.http().post(&url).bearer_auth(di.token()).form(APPROVE).send().await.unwrap();
    assert_eq!(sent.status(), 403);
    // Another site, and the requester with a copy of the form.
    assert_eq!(own.post(&page.path, APPROVE).await.status, 403);
    assert_eq!(bo.browser().await.submit(&page, &page.path, APPROVE).await.status, 403);
    own.get(&format!("{}?decision=approve", page.path)).await;

    assert_eq!(status(&office, &approval).await, "pending");
}

#[tokio::test]
async fn custom_fields_are_shown_as_they_are_now_and_are_no_terms() {
    let office = Office::open().await;
    let fields = json!([
        { "key": "centre", "label": MARKUP, "type": "text" },
        { "key": "goLive", "type": "date" },
    ]);
    let declaring =
        json!({ "where": { "id": office.workflow }, "data": { "customFields": fields } });
    office.ada.call("list_workflow_update", declaring).await;
    let card = office.card("Lease").await;
    let approval = office.request(&card, &[&office.di]).await;
    office.change(&card, json!({ "custom": { "goLive": "2027-03-04", "centre": MARKUP } })).await;
    assert_eq!(status(&office, &approval).await, "pending");

    let shown = format!("{MARKUP} {MARKUP} Go live 4 March 2027");
    let (browser, page) = office.open_mail(&office.di).await;
    assert_shows(&page, &[&shown]);
    assert_shows(&browser.get(&office.card_path(&card).await).await, &[&shown]);
}

#[tokio::test]
async fn a_stand_in_decides_on_the_page_which_shows_the_tiers_that_were_skipped() {
    let office = Office::open().await;
    let Office { ada, bo, di, ed, .. } = &office;
    let large = json!({ "value": { "gt": "100000" }, "currency": "EUR" });
    let tiers = json!([
        { "approverIds": [di.user_id()] },
        { "approverIds": [ada.user_id()], "when": large },
    ]);
    let tiers = json!({ "where": { "id": office.workflow }, "data": { "approvalTiers": tiers } });
    ada.call("list_workflow_update", tiers).await;
    let next_week = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(7 * 24);
    let last_day = jiff::tz::TimeZone::UTC.to_datetime(next_week).date().to_string();
    let period = json!({ "standInId": ed.user_id(), "lastDay": last_day });
    di.call("approval_set_stand_in", period).await;
    office.app.run_jobs().await;
    bo.call("approval_request", json!({ "cardId": office.card("Lease").await })).await;

    let (browser, page) = office.open_mail(ed).await;
    assert_shows(&page, &["the stand-in for Di", "Not asked", "only if value is above 100000"]);
    assert_shows(&browser.get("/inbox").await, &["For Di", "Ed stands in for Di"]);
    browser.submit(&page, &page.path, APPROVE).await;
    let decided = browser.get(&page.path).await;
    assert_shows(&decided, &["You approved this for Di", "Decided by Ed as stand-in"]);
    assert_shows(&office.open_mail(di).await.1, &["Ed approved this for you"]);
}
