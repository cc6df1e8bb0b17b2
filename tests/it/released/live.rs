//! Upgrades an installation that each release left in mid-work, and goes on with all that was in use.
//! `tests/interop/record-live.mjs` says how it was left.

mod record;

use areaway_store::{Reach, sql};
use areaway_testkit::{TestApp, Value, json};
use jiff::{SignedDuration, Timestamp};

use self::record::Upgraded;
use super::data::Person;
use super::{LIVE, releases, version};
use crate::sign_in::actors::{Assistant, Browser, Seen, Tokens, fetch};

#[tokio::test(flavor = "multi_thread")]
async fn what_was_in_use_under_each_release_goes_on_working() {
    for release in releases() {
        let record = release.with_file_name(format!("{}{LIVE}", version(&release)));
        let live = Upgraded::from_record(&record).await;
        let ada = Person::of(live.app.client(live.token("printedToken").await)).await;

        the_keys_and_the_connection_work(&live).await;
        the_session_the_password_and_the_client_work(&live).await;
        uploads_and_downloads_work(&live, &ada).await;
        a_repeated_write_happens_once(&live, &ada).await;
        queued_mails_leave(&live.app).await;
        pending_envelopes_are_signed(&live, &ada).await;
        the_audit_log_is_intact(&live.app).await;
    }
}

async fn the_keys_and_the_connection_work(live: &Upgraded) {
    let app = &live.app;
    assert_eq!(fetch(app, "/oauth/jwks").await.json(200), live.secrets["publicKeys"]);

    let access = live.token("accessToken").await;
    let tokens = Tokens { access, refresh: live.text("refreshToken").into() };
    assert_eq!(tokens.whoami(app).await.unwrap()["name"], "Ada Okafor");

    let assistant = Assistant::known_as(app, live.text("clientId"));
    let secret = json!({ "client_secret": live.text("clientSecret") });
    let renewed = assistant.refresh_with(&tokens, secret).await.tokens();
    assert_eq!(renewed.whoami(app).await.unwrap()["name"], "Ada Okafor");
}

async fn the_session_the_password_and_the_client_work(live: &Upgraded) {
    let app = &live.app;
    let account = app.http().get(format!("{}/account", app.url()));
    let account = Seen::of(account.header("cookie", live.text("cookie"))).await;
    account.says(200, "Throwaway assistant");

    let mut browser = Browser::new(app);
    browser.sign_in(live.text("email"), live.text("password")).await.says(200, "Your account");

    let assistant = Assistant::known_as(app, live.text("clientId"));
    let code = assistant.code(&mut browser, json!({})).await;
    let secret = json!({ "client_secret": live.text("clientSecret") });
    let tokens = assistant.exchange(&code, secret).await.tokens();
    assert_eq!(tokens.whoami(app).await.unwrap()["name"], "Ada Okafor");
}

async fn uploads_and_downloads_work(live: &Upgraded, ada: &Person) {
    let app = &live.app;
    fetch(app, live.text("downloadLink")).await.says(200, "Mailed lease lasts for a year.");

    let upload = app.http().put(format!("{}{}", app.url(), live.text("uploadLink")));
    upload.body("It came late.").send().await.unwrap().error_for_status().unwrap();
    for (upload, text) in [("uploadId", "It came late."), ("unfiledUploadId", "It came early.")] {
        let filing = json!({ "uploadId": live.text(upload), "title": upload });
        let document = ada.call("document_create", filing).await["item"]["id"].take();
        let read = ada.call("document_read", json!({ "documentId": document })).await;
        assert_eq!(read["pages"][0]["text"], text);
    }
}

async fn a_repeated_write_happens_once(live: &Upgraded, ada: &Person) {
    let write = &live.secrets["idempotentWrite"];
    let repeated = ada.call("list_contact_create", write.clone()).await;
    let first = ada.first("contact", json!({ "name": write["data"]["name"] })).await;
    assert_eq!(repeated["item"]["id"], first["id"]);
    assert_eq!(ada.call("list_contact_query", json!({ "count": true })).await["count"], 4);
}

async fn queued_mails_leave(app: &TestApp) {
    // They have failed once, and wait for their next attempt.
    app.run_jobs_due_at(Timestamp::now() + SignedDuration::from_mins(10)).await;
    let told = app.mail_to("farah@throwaway.example").await;
    let subjects: Vec<_> = told.iter().map(|mail| mail.header("Subject")).collect();
    assert_eq!(subjects, ["No longer to be signed: Voided lease"]);

    let mut tx = app.store().read(Reach::NoArea).await.unwrap();
    let failing = sql!("SELECT name, error FROM jobs WHERE error IS NOT NULL");
    let failing: Vec<(String, String)> = tx.all(failing).await.unwrap();
    assert_eq!(failing, []);
}

/// One with the link that the release mailed, and one whose mail it left in the queue.
async fn pending_envelopes_are_signed(live: &Upgraded, ada: &Person) {
    let app = &live.app;
    let invited = app.mail_to("emil@throwaway.example").await;
    let links = [("Mailed lease", live.text("signingLink")), ("Queued lease", invited[0].link())];
    for (title, link) in links {
        let browser = app.browser();
        let page = browser.get(link).await;
        assert!(page.html.contains(title), "{}", page.text());
        browser.post(link, &[("answer", "sign"), ("name", "As named"), ("consent", "yes")]).await;
        app.run_jobs().await;

        let envelope = ada.first("envelope", json!({ "documentTitle": title })).await;
        assert_eq!(envelope["status"], "completed", "{envelope}");
        assert_ne!(envelope["signedVersionId"], Value::Null);
    }
}

async fn the_audit_log_is_intact(app: &TestApp) {
    let log = app.gate().audit_log();
    log.catch_up().await.unwrap();
    let found = log.verify(&[]).await.unwrap();
    assert_eq!(found.faults, 0, "{:?}", found.findings());
}
