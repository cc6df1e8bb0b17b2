//! The page where a person says yes, and what a model can do with its URL and the token.

use areaway_core::host::Decision;
use areaway_store::{Reach, sql};
use areaway_testkit::{Browser, Client, Code, Role, TestApp, TestArea, Value, Visit, json};
use futures_util::future::join_all;

const SET_ROLE: &str = "area_member_set_role";

/// Ada's assistant wants to make Bo an admin.
struct Promotion {
    app: TestApp,
    area: TestArea,
    ada: Client,
    bo: Client,
}

impl Promotion {
    async fn with(settings: &str) -> Self {
        let app = TestApp::builder().config(settings).start().await;
        let area = app.area("Acme").await;
        let ada = area.admin().unanswered();
        let bo = area.join("Bo", Role::Viewer).await;
        Self { app, area, ada, bo }
    }

    fn arguments(&self) -> Value {
        json!({ "areaId": self.area.id(), "userId": self.bo.user_id(), "role": "admin" })
    }

    async fn link(&self) -> String {
        self.ada.link(SET_ROLE, self.arguments()).await
    }

    async fn role(&self) -> Value {
        self.bo.call("area_list", json!({})).await["items"][0]["role"].take()
    }

    /// The outcome of each of its audit events, and how that call was confirmed.
    async fn audit(&self) -> Value {
        let query = json!({ "where": { "tool": SET_ROLE }, "orderBy": { "id": "asc" } });
        let events = self.ada.call("list_auditEvent_query", query).await;
        let events = events["items"].as_array().unwrap().iter();
        events.map(|event| json!([event["outcome"], event["confirmation"]])).collect()
    }
}

fn path(link: &str) -> &str {
    &link[link.find("/confirm/").unwrap()..]
}

async fn answer(browser: &Browser, link: &str, answer: &str) -> Visit {
    let page = browser.get(link).await;
    browser.submit(&page, path(link), &[("answer", answer)]).await
}

#[track_caller]
fn says(page: &Visit, status: u16, text: &str) {
    assert!(
        page.status == status && page.text().contains(text),
        "{}: {}",
        page.status,
        page.text()
    );
}

#[tokio::test]
async fn after_a_yes_the_call_goes_through_once_on_any_replica() {
    let it = Promotion::with("").await;
    let replica = it.app.replica().await;
    let browser = it.ada.browser().await.through(&replica);

    let refusal = it.ada.refusal(SET_ROLE, it.arguments()).await;
    let link = it.link().await;
    insta::assert_snapshot!(refusal.text.replace(&link, "LINK"), @r#"
    Nothing was done, since the person must confirm this call. Show them this link; you cannot answer for them. Once they have answered, call again with the same arguments.
    LINK

    Change member's role in "Acme"?
    "Bo" <bo@example.com> goes from viewer to admin.
    This will:
    - update member "Bo" (role)
    "#);
    let page = browser.get(&link).await;
    says(&page, 200, "Asked by A token from the operator Area Acme Tool area_member_set_role");
    says(&page, 200, "Field Before After Role viewer admin Yes No");
    assert_eq!(page.headers["x-frame-options"], "DENY");
    browser.get(&format!("{link}?answer=yes")).await;
    assert_eq!(it.ada.through(&replica).link(SET_ROLE, it.arguments()).await, link);

    says(&answer(&browser, &link, "yes").await, 200, "tell your assistant to go ahead");
    assert_eq!(it.role().await, "viewer");
    it.ada.call(SET_ROLE, it.arguments()).await;
    assert_eq!(it.role().await, "admin");

    it.ada.call(SET_ROLE, json!({ "userId": it.bo.user_id(), "role": "viewer" })).await;
    let reused = browser.submit(&page, path(&link), &[("answer", "yes")]).await;
    says(&reused, 200, "Your assistant has gone ahead");
    assert_ne!(it.link().await, link);
    assert_eq!(it.audit().await, json!([["done", "confirmationPage"], ["done", null]]));
}

#[tokio::test]
async fn a_no_stands_until_the_person_changes_it() {
    let it = Promotion::with("").await;
    let browser = it.ada.browser().await;
    let link = it.link().await;

    let in_inbox = async || browser.get("/inbox").await.html.contains(path(&link));
    assert!(in_inbox().await);

    says(&answer(&browser, &link, "no").await, 200, "You said no");

    assert!(!in_inbox().await);
    for _ in 0..2 {
        assert_eq!(it.ada.refusal(SET_ROLE, it.arguments()).await.code, Code::Declined);
    }
    answer(&browser, &link, "yes").await;
    it.ada.call(SET_ROLE, it.arguments()).await;
    let refused = json!(["refused", "confirmationPage"]);
    assert_eq!(it.audit().await, json!([refused, refused, ["done", "confirmationPage"]]));
}

#[tokio::test]
async fn a_form_does_not_answer_what_is_open_or_declined_on_the_page() {
    let it = Promotion::with("").await;
    let browser = it.ada.browser().await;
    let form = it.ada.ask(SET_ROLE, it.arguments()).await;
    let link = it.link().await;
    let accept = async || it.ada.answer(SET_ROLE, it.arguments(), &form, true).await;

    let while_open = accept().await.unwrap_err().to_string();
    assert!(while_open.contains(&link), "{while_open}");

    answer(&browser, &link, "no").await;
    let after_a_no = accept().await.unwrap_err().to_string();
    assert!(after_a_no.contains("The person declined"), "{after_a_no}");
    assert_eq!(it.role().await, "viewer");

    answer(&browser, &link, "yes").await;
    accept().await.unwrap();
    let outcomes = json!([["refused", "confirmationPage"], ["done", "confirmationPage"]]);
    assert_eq!(it.audit().await, outcomes);
}

#[tokio::test]
async fn the_url_and_the_token_give_nothing() {
    let it = Promotion::with("").await;
    let link = it.link().await;
    let token = it.ada.token();
    let real = it.ada.browser().await.get(&link).await;

    let cookie = format!("areaway_session={token}; areaway_browser={token}");
    let read = it.app.http().get(format!("{link}?access_token={token}"));
    let read = read.bearer_auth(token).header("cookie", &cookie).send().await.unwrap();
    assert!(read.headers()["location"].to_str().unwrap().starts_with("/sign-in?"));
    let posted = it.app.http().post(&link).bearer_auth(token).header("cookie", &cookie);
    let posted = posted.form(&[("answer", "yes"), ("guard", token)]).send().await.unwrap();
    assert_eq!(posted.status(), 403);

    let stranger = it.app.browser();
    stranger.get(&link).await;
    let with_stolen_form = stranger.submit(&real, path(&link), &[("answer", "yes")]).await;
    says(&with_stolen_form, 403, "Nothing was changed");
    let from_another_site = it.ada.browser().await.post(&link, &[("answer", "yes")]).await;
    says(&from_another_site, 403, "Nothing was changed");

    let as_the_pages = it.ada.with_claims(json!({ "client_id": "areaway-pages" }));
    as_the_pages.link(SET_ROLE, it.arguments()).await;
    assert_eq!(it.link().await, link);
    assert_eq!(it.role().await, "viewer");
}

#[tokio::test]
async fn the_gate_neither_shows_a_question_to_a_token_nor_takes_its_answer() {
    let it = Promotion::with("").await;
    let link = it.link().await;
    let id: uuid::Uuid = link.rsplit('/').next().unwrap().parse().unwrap();
    let gate = it.app.gate();
    let assistant = Box::pin(gate.admit_token(it.ada.token())).await.unwrap();

    assert!(gate.confirmations(&assistant, Some(id)).await.is_err());
    assert!(gate.answer(&assistant, id, Decision::Accepted).await.is_err());

    assert_eq!(it.link().await, link);
}

#[tokio::test]
async fn nobody_else_can_read_or_answer_it() {
    let it = Promotion::with("").await;
    let link = it.link().await;
    let cy = it.area.join("Cy", Role::Admin).await;
    let browser = cy.browser().await;

    let page = browser.get(&link).await;
    says(&page, 404, "You are signed in as cy@example.com");
    assert!(!page.text().contains("Bo"), "{}", page.text());

    let own_link = cy.link(SET_ROLE, it.arguments()).await;
    let own = browser.get(&own_link).await;
    let guard = own.html.split(r#"name="guard" value=""#).nth(1).unwrap();
    let guard = guard.split('"').next().unwrap();
    says(&browser.post(&link, &[("guard", guard), ("answer", "yes")]).await, 404, "not open");
    answer(&browser, &own_link, "yes").await;
    assert_eq!(it.link().await, link);
}

#[tokio::test]
async fn someone_who_has_left_the_area_sees_no_more_of_it() {
    let it = Promotion::with("").await;
    let link = it.link().await;
    let cy = it.area.join("Cy", Role::Admin).await;

    cy.call("area_member_remove", json!({ "userId": it.ada.user_id() })).await;

    says(&it.ada.browser().await.get(&link).await, 404, "not open");
}

#[tokio::test]
async fn a_yes_covers_one_client_the_same_arguments_and_the_values_that_were_shown() {
    let it = Promotion::with("").await;
    let browser = it.ada.browser().await;
    let mut arguments = it.arguments();
    arguments["title"] = "Chief".into();
    let link = it.ada.link(SET_ROLE, arguments.clone()).await;
    let stale = browser.get(&link).await;
    answer(&browser, &link, "yes").await;

    assert_ne!(it.link().await, link);
    let other_client = it.ada.with_claims(json!({ "client_id": "other" }));
    assert_ne!(other_client.link(SET_ROLE, arguments.clone()).await, link);

    // The question's text names the fields that change, and stays the same.
    let retitling = json!({ "userId": it.bo.user_id(), "role": "viewer", "title": "Clerk" });
    it.ada.call(SET_ROLE, retitling).await;
    let refusal = it.ada.refusal(SET_ROLE, arguments.clone()).await;
    assert!(refusal.text.contains("has changed since the last confirmation"), "{}", refusal.text);

    says(&browser.submit(&stale, path(&link), &[("answer", "yes")]).await, 404, "not open");
    says(&browser.get(&it.ada.link(SET_ROLE, arguments).await).await, 200, "Title Clerk Chief");
    assert_eq!(it.role().await, "viewer");
}

#[tokio::test]
async fn an_expired_yes_that_is_still_stored_neither_counts_nor_can_be_renewed() {
    let it = Promotion::with("").await;
    let browser = it.ada.browser().await;
    let link = it.link().await;
    let page = browser.get(&link).await;
    answer(&browser, &link, "yes").await;

    let mut tx = it.app.store().write_unisolated(Reach::NoArea).await.unwrap();
    tx.execute(sql!("UPDATE confirmations SET expires_at = created_at")).await.unwrap();
    tx.commit().await.unwrap();

    says(&browser.submit(&page, path(&link), &[("answer", "yes")]).await, 404, "not open");
    assert_ne!(it.link().await, link);
    assert_eq!(it.role().await, "viewer");
}

#[tokio::test]
async fn a_yes_lasts_ten_minutes() {
    let it = Promotion::with("").await;
    let link = it.link().await;
    answer(&it.ada.browser().await, &link, "yes").await;

    let later = jiff::Timestamp::now() + jiff::SignedDuration::from_mins(10);
    it.app.gate().tidy(later).await.unwrap();

    assert_ne!(it.link().await, link);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_calls_that_race_for_one_yes_one_acts() {
    let it = Promotion::with("").await;
    let asking = it.app.replica_with("[tools.list_contact_create]\nconfirm = 'required'").await;
    let ada = it.ada.through(&asking);
    let contact = json!({ "data": { "name": "Dana" } });
    let links = join_all((0..6).map(|_| ada.link("list_contact_create", contact.clone()))).await;
    assert!(links.iter().all(|link| *link == links[0]), "{links:?}");
    answer(&ada.browser().await, &links[0], "yes").await;

    join_all((0..6).map(|_| ada.try_call("list_contact_create", contact.clone()))).await;

    assert_eq!(ada.call("list_contact_query", json!({ "count": true })).await["count"], 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_repeated_call_waits_for_the_answer() {
    let it = Promotion::with("confirm.wait_seconds = 25").await;
    let link = it.link().await;
    let person = async { answer(&it.ada.browser().await, &link, "yes").await };

    tokio::join!(it.ada.call(SET_ROLE, it.arguments()), person);

    assert_eq!(it.role().await, "admin");
}

#[tokio::test]
async fn twenty_questions_can_be_open_and_all_are_answered_on_one_visit() {
    let it = Promotion::with("").await;
    let browser = it.ada.browser().await;
    let adding = |number| json!({ "email": format!("p{number}@example.org"), "role": "viewer" });
    let mut links = Vec::new();
    for number in 0..20 {
        links.push(it.ada.link("area_member_add", adding(number)).await);
    }

    assert_eq!(it.ada.refusal("area_member_add", adding(20)).await.code, Code::Limit);
    assert_eq!(it.ada.link("area_member_add", adding(3)).await, links[3]);

    let page = browser.get(&links[0]).await;
    says(&page, 200, "Also waiting for your answer: 19");
    let page = browser.submit(&page, path(&links[19]), &[("answer", "yes")]).await;
    browser.submit(&page, path(&links[0]), &[("answer", "no")]).await;
    it.ada.call("area_member_add", adding(19)).await;
    assert_eq!(it.ada.refusal("area_member_add", adding(0)).await.code, Code::Declined);
    says(&browser.get("/confirm/").await, 200, "p18@example.org");
}

#[tokio::test]
async fn a_name_in_hindi_can_be_read_in_the_question_and_on_the_page() {
    let it = Promotion::with("").await;
    it.ada.call("area_update", json!({ "name": "कुमार" })).await;
    let workflow =
        json!({ "name": "अनुबंध", "stages": [{ "name": "Draft" }], "approvalExempt": true });

    let question = it.ada.refusal("workflow_create", workflow.clone()).await.text;
    let link = it.ada.link("workflow_create", workflow).await;
    let page = it.ada.browser().await.get(&link).await;

    for text in [question, page.text()] {
        assert!(text.contains("कुमार") && text.contains("अनुबंध"), "{text}");
        assert!(!text.contains(r"\u{"), "{text}");
    }
}

#[tokio::test]
async fn what_a_model_wrote_stays_text() {
    let it = Promotion::with("").await;
    let mut arguments = it.arguments();
    arguments["title"] = "</table><form action=/x>".into();

    let page = it.ada.browser().await.get(&it.ada.link(SET_ROLE, arguments).await).await;

    says(&page, 200, "</table><form action=/x>");
    assert!(!page.html.contains("<form action=/x>"));
}

#[tokio::test]
async fn an_unattended_client_is_never_asked_and_the_audit_says_so() {
    let it = Promotion::with("confirm.except_clients = ['nightly']").await;
    let demotion = json!({ "userId": it.bo.user_id(), "role": "viewer" });

    it.ada.with_claims(json!({ "client_id": "nightly" })).call(SET_ROLE, it.arguments()).await;
    it.ada.call(SET_ROLE, demotion.clone()).await;
    it.ada.with_claims(json!({ "unattended": true })).call(SET_ROLE, it.arguments()).await;
    it.ada.call(SET_ROLE, demotion).await;
    let question = it.ada.ask(SET_ROLE, it.arguments()).await;
    it.ada.answer(SET_ROLE, it.arguments(), &question, true).await.unwrap();

    let unattended = json!(["done", "unattended"]);
    let unasked = json!(["done", null]);
    assert_eq!(
        it.audit().await,
        json!([unattended, unasked, unattended, unasked, ["done", "elicitation"]])
    );
}
