//! Mail servers that fall silent, that refuse, and that want an access token.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use areaway_core::Link;
use areaway_core::host::Health;
use areaway_core::prelude::*;
use areaway_mail::Mail;
use areaway_testkit::{Client, TestApp, json};
use axum::routing::post;
use axum::{Form, Json, Router};
use base64::Engine;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;
use uuid::Uuid;

use crate::server::{END_OF_MAIL, Reaction, Server};
use crate::{Sent, dana};

#[derive(Serialize, Deserialize)]
struct Invitation {}

impl Link for Invitation {
    const PURPOSE: &'static str = "invitation";

    fn subject(&self) -> Uuid {
        Uuid::nil()
    }
}

/// Mails Dana a link.
#[tool(title = "Invite", role = Member,
       read_only = false, destructive = false, idempotent = false, open_world = true)]
async fn invite(area: &mut Area<Write>) -> Result<Sent> {
    area.queue(Invitation {}).await.map(|()| Sent { sent: true })
}

#[job(name = "invite", attempts = 3)]
async fn mail_a_link(area: &mut Area<Write>, link: Invitation) -> Result<()> {
    let secret = area.mint_link(&link, Timestamp::now() + SignedDuration::from_hours(24)).await?;
    Mail::new("Welcome").paragraph(format!("Secret: {secret}")).deliver(area, dana())
}

async fn visit(_: &mut Area<Read>, _: Invitation, (): ()) -> Result<()> {
    Ok(())
}

struct Post {
    server: Server,
    app: TestApp,
    ada: Client,
}

impl Post {
    async fn start(more: &str) -> Self {
        let server = Server::start().await;
        let app = TestApp::builder().config(server.config() + more).start().await;
        let ada = app.area("Acme").await.admin();
        Self { server, app, ada }
    }

    async fn invite(&self) {
        self.ada.call("invite", json!({})).await;
        self.app.run_jobs().await;
    }

    /// Runs the retries that are due within so many minutes, and counts them.
    async fn retry(&self, minutes: i64) -> usize {
        self.app.run_jobs_due_at(Timestamp::now() + SignedDuration::from_mins(minutes)).await
    }

    async fn failures(&self) -> Vec<String> {
        let jobs = self.app.directory().failed_jobs().await.unwrap();
        jobs.into_iter().map(|job| job.error).collect()
    }

    /// For each mail that the server got, whether its link works.
    async fn links_work(&self) -> Vec<bool> {
        let mut work = Vec::new();
        for mail in self.server.mails() {
            let secret = mail.lines().find_map(|line| line.strip_prefix("Secret: ")).unwrap();
            let entered = self.app.gate().entrance().enter(secret, (), visit).await;
            work.push(entered.unwrap().is_some());
        }
        work
    }

    async fn health(&self) -> Health {
        let mut all = self.app.gate().check_services().await.into_iter();
        all.find(|(name, _)| *name == "mail").unwrap().1
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_mail_is_sent_once_it_is_accepted_whatever_becomes_of_quit() {
    for answer in [Reaction::Silence, Reaction::HangUp] {
        let post = Post::start("").await;
        post.server.answer("QUIT", answer);
        post.invite().await;
        assert_eq!(post.retry(10).await, 0);
        assert_eq!(post.links_work().await, [true]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_mail_with_no_verdict_keeps_its_link_and_is_sent_again() {
    let post = Post::start("").await;
    post.server.answer(END_OF_MAIL, Reaction::HangUp);
    post.invite().await;
    assert_eq!(post.links_work().await, [true]);

    post.server.answer_as_usual();
    assert_eq!(post.retry(10).await, 1);
    assert_eq!(post.links_work().await, [true, true]);
    assert_eq!(post.failures().await, [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_that_never_gives_a_verdict_is_given_up() {
    let post = Post::start("").await;
    post.server.answer(END_OF_MAIL, Reaction::HangUp);
    post.invite().await;

    assert_eq!(post.retry(10).await, 2);

    assert_eq!(post.links_work().await, [true; 3]);
    assert!(post.failures().await[0].contains("did not say whether it accepted it"));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_a_refusal_of_the_address_or_the_mail_is_final() {
    let post = Post::start("username = 'legal'\npassword = 'hunter2'").await;
    let mut failed = 0;
    for (command, answer, is_final) in [
        ("AUTH", "535 5.7.8 Wrong password", false),
        ("MAIL", "550 5.7.30 Basic authentication is not supported", false),
        ("MAIL", "553 5.7.1 Not your address", false),
        ("MAIL", "550 Not your address", false),
        ("RCPT", "550 5.7.1 Relaying denied", false),
        ("RCPT", "450 4.2.0 Greylisted", false),
        ("DATA", "550-5.4.5 Daily quota exceeded.\r\n550 5.4.5 Try tomorrow", false),
        (END_OF_MAIL, "554 Failed", false),
        ("RCPT", "550 5.1.1 No such user", true),
        ("RCPT", "550-5.2.1 The mailbox\r\n550 5.2.1 is disabled", true),
        ("RCPT", "550 No such user", true),
        (END_OF_MAIL, "552 5.3.4 Too large", true),
    ] {
        post.server.answer(command, Reaction::Line(answer));
        post.invite().await;
        failed += usize::from(is_final);
        assert_eq!(post.failures().await.len(), failed, "{answer}");

        post.server.answer_as_usual();
        assert_eq!(post.retry(10).await, usize::from(!is_final), "{answer}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_check_finds_a_sender_that_is_refused_and_sends_nothing() {
    let post = Post::start("").await;
    assert!(matches!(post.health().await, Health::Working(_)));
    post.server.answer("MAIL", Reaction::Line("553 5.7.1 Not your address"));

    let Health::Broken(why) = post.health().await else { panic!("it passed") };

    assert!(why.contains("the sender's address") && why.contains("5.7.1"), "{why}");
    assert_eq!(post.server.commands("RCPT"), [""; 0]);
}

type Asked = Arc<Mutex<Vec<HashMap<String, String>>>>;

/// Gives `access-1` with `refresh-1`, and so on. Returns the `[mail]` keys that lead to it.
async fn token_endpoint() -> (String, Asked) {
    let asked = Asked::default();
    let kept = asked.clone();
    let grant = move |Form(form): Form<HashMap<String, String>>| async move {
        let mut kept = kept.lock().unwrap();
        kept.push(form);
        let number = kept.len();
        Json(json!({
            "access_token": format!("access-{number}"),
            "refresh_token": format!("refresh-{number}"),
            "expires_in": 3599,
        }))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let keys = format!(
        "username = 'legal@example.com'
         [mail.oauth]
         token_url = 'http://{}/token'
         client_id = 'areaway'
         client_secret = 'hunter2'\n",
        listener.local_addr().unwrap()
    );
    let router = Router::new().route("/token", post(grant));
    tokio::spawn(async move { axum::serve(listener, router).await });
    (keys, asked)
}

fn xoauth2(token: &str) -> String {
    let login = format!("user=legal@example.com\x01auth=Bearer {token}\x01\x01");
    format!("AUTH XOAUTH2 {}", base64::engine::general_purpose::STANDARD.encode(login))
}

#[tokio::test(flavor = "multi_thread")]
async fn an_applications_token_serves_for_many_mails() {
    let (keys, asked) = token_endpoint().await;
    let post = Post::start(&(keys + "scope = 'mail.send'")).await;

    post.invite().await;
    post.invite().await;

    assert_eq!(post.links_work().await, [true, true]);
    assert_eq!(post.server.commands("AUTH"), [xoauth2("access-1"), xoauth2("access-1")]);
    let form = json!({
        "grant_type": "client_credentials", "scope": "mail.send",
        "client_id": "areaway", "client_secret": "hunter2",
    });
    assert_eq!(json!(*asked.lock().unwrap()), json!([form]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refused_token_is_replaced_through_the_newest_refresh_token() {
    let (keys, asked) = token_endpoint().await;
    let post = Post::start(&(keys + "refresh_token = 'refresh-0'")).await;
    post.server.answer("AUTH", Reaction::Line("535 5.7.3 Authentication unsuccessful"));
    post.invite().await;

    post.server.answer_as_usual();
    post.retry(10).await;

    assert_eq!(post.links_work().await, [true]);
    assert_eq!(post.server.commands("AUTH"), [xoauth2("access-1"), xoauth2("access-2")]);
    let asked = asked.lock().unwrap();
    let used: Vec<_> = asked.iter().map(|form| &form["refresh_token"]).collect();
    assert_eq!(used, ["refresh-0", "refresh-1"]);
}
