//! Which tools may mail whom.

mod look;
mod server;
mod smtp;

use areaway_core::prelude::*;
use areaway_mail::{Mail, Recipient};
use areaway_testkit::{TestApp, json};

domain! { name: "tests" }

const DANA: &str = "dana@example.org";

#[output]
struct Sent {
    sent: bool,
}

fn dana() -> Recipient {
    Recipient::new("Dana", DANA.parse().unwrap())
}

/// Mails the caller.
#[tool(title = "Notify", role = Member,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn notify_me(area: &mut Area<Write>) -> Result<Sent> {
    let me = area.caller().id();
    Mail::new("Note").paragraph("Grüße").notify(area, me).await.map(|()| Sent { sent: true })
}

/// Mails Dana, and says so.
#[tool(title = "Write openly", role = Member,
       read_only = false, destructive = false, idempotent = false, open_world = true)]
async fn write_openly(area: &mut Area<Write>) -> Result<Sent> {
    Mail::new("Open").send(area, dana()).await.map(|()| Sent { sent: true })
}

/// Mails Dana, though its annotation says that it stays inside.
#[tool(title = "Write covertly", role = Member,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn write_covertly(area: &mut Area<Write>) -> Result<Sent> {
    Mail::new("Covert").send(area, dana()).await.map(|()| Sent { sent: true })
}

/// Mails Dana without a job, which no rollback could take back.
#[tool(title = "Write at once", role = Member,
       read_only = false, destructive = false, idempotent = false, open_world = true)]
async fn write_at_once(area: &mut Area<Write>) -> Result<Sent> {
    Mail::new("Hasty").deliver(area, dana()).map(|()| Sent { sent: true })
}

#[tokio::test(flavor = "multi_thread")]
async fn any_tool_notifies_a_member_but_not_in_a_dry_run() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    ada.call("notify_me", json!({ "dryRun": true })).await;
    assert!(app.mail_to(ada.email()).await.is_empty());

    ada.call("notify_me", json!({})).await;

    let texts: Vec<_> = app.mail_to(ada.email()).await.into_iter().map(|mail| mail.text).collect();
    assert_eq!(texts, ["Grüße\n\nYou get this as a member of Acme.\n"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn only_an_open_world_tool_reaches_an_outsider_and_only_through_a_job() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    for tool in ["write_covertly", "write_at_once"] {
        assert!(ada.fail(tool, json!({})).await.contains("Internal error"), "{tool}");
    }
    ada.call("write_openly", json!({})).await;

    let mails = app.mail_to(DANA).await;
    assert_eq!(mails.iter().map(|mail| mail.header("Subject")).collect::<Vec<_>>(), ["Open"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_result_says_whether_its_notice_is_sent() {
    let app = TestApp::start().await;
    let ada = app.area("Acme").await.admin();
    let queued = ada.call("notify_me", json!({})).await;
    assert_eq!(queued["effects"], json!(["An email to \"Acme Admin\" is queued for the outbox."]));
    app.run_jobs().await;

    let silent = app.replica_with("mail.outbox = false").await;
    let unsent = ada.through(&silent).call("notify_me", json!({})).await;

    assert_eq!(
        unsent["effects"],
        json!([
            "A notice to \"Acme Admin\" is not sent: no SMTP server is set up (`[mail] host`)."
        ])
    );
    assert_eq!(app.mail_to(ada.email()).await.len(), 1);
}
