//! What happens when the mail server says no.

use std::sync::{Arc, Mutex};

use jiff::{Timestamp, ToSpan};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use super::*;

/// A mail server on loopback that answers Dana's address as it is told, and takes all other mail.
#[derive(Default)]
struct Post {
    for_dana: &'static str,
    taken: Vec<String>,
}

async fn office_with_post(for_dana: &'static str) -> (Office, Arc<Mutex<Post>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    let post = Arc::new(Mutex::new(Post { for_dana, ..Post::default() }));
    let shared = post.clone();
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let (from, mut to) = stream.into_split();
            let (mut lines, mut mail) = (BufReader::new(from).lines(), None::<String>);
            to.write_all(b"220 ready\r\n").await.unwrap();
            while let Ok(Some(line)) = lines.next_line().await {
                let reply = match (line.as_str(), &mut mail) {
                    (".", Some(_)) => {
                        shared.lock().unwrap().taken.extend(mail.take());
                        "250 taken"
                    }
                    (_, Some(text)) => {
                        *text += &(line + "\n");
                        continue;
                    }
                    ("DATA", None) => {
                        mail = Some(String::new());
                        "354 go on"
                    }
                    (line, None) if line.contains(DANA) => shared.lock().unwrap().for_dana,
                    _ => "250 ok",
                };
                to.write_all(format!("{reply}\r\n").as_bytes()).await.ok();
            }
        }
    });
    let config = format!("[mail]\nhost = '127.0.0.1'\nport = {port}\nfrom = 'legal@example.com'");
    (Office::on(TestApp::builder().config(config).start().await).await, post)
}

fn subjects(post: &Mutex<Post>) -> Vec<String> {
    let subject = |mail: &String| Some(mail.split_once("Subject: ")?.1.lines().next()?.to_owned());
    post.lock().unwrap().taken.iter().filter_map(subject).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_busy_server_is_tried_again_and_gets_the_mail_once() {
    let (office, post) = office_with_post("451 try later").await;
    let envelope = office.send(&office.document().await, &[&office.dana]).await;
    assert_eq!(office.read(&envelope).await["signers"][0].get("sentAt"), None);

    post.lock().unwrap().for_dana = "250 ok";
    office.app.run_jobs_due_at(Timestamp::now() + 1.hour()).await;

    assert!(office.read(&envelope).await["signers"][0]["sentAt"].is_string());
    assert_eq!(subjects(&post), ["Please sign: Supply"]);
    assert!(!office.app.data_dir().join("outbox").exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refused_address_is_reported_and_a_reminder_tries_again() {
    let (office, post) = office_with_post("550 no such mailbox").await;
    let envelope = office.send(&office.document().await, &[&office.dana]).await;
    assert_eq!(office.read(&envelope).await["signers"][0]["undeliverable"], true);
    assert_eq!(subjects(&post), ["Not delivered: Supply"]);

    post.lock().unwrap().for_dana = "250 ok";
    let remind = json!({ "envelopeId": envelope });
    office.bo.call("signature_remind", remind.clone()).await;

    assert_eq!(office.read(&envelope).await["signers"][0].get("undeliverable"), None);
    assert_eq!(subjects(&post), ["Not delivered: Supply", "Please sign: Supply"]);
    assert!(office.bo.fail("signature_remind", remind).await.contains("an hour after"));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_envelope_voided_while_its_mail_waits_sends_none() {
    let (office, post) = office_with_post("451 try later").await;
    let envelope = office.send(&office.document().await, &[&office.dana]).await;
    office.app.run_jobs().await;
    office.di.call("signature_void", voiding(&envelope)).await;

    post.lock().unwrap().for_dana = "250 ok";
    office.app.run_jobs_due_at(Timestamp::now() + 1.hour()).await;

    assert_eq!(subjects(&post), ["Voided: Supply"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refused_reminder_is_not_certified_and_a_refused_copy_is_reported_and_resent() {
    let (office, post) = office_with_post("250 ok").await;
    let document = office.document().await;
    let envelope = office.send(&document, &[&office.dana]).await;
    office.app.run_jobs().await;
    let invitation = post.lock().unwrap().taken[0].replace("=\n", "");
    let link = invitation.lines().find(|line| line.starts_with("http")).unwrap();

    post.lock().unwrap().for_dana = "550 mailbox full";
    let remind = json!({ "envelopeId": envelope });
    office.bo.call("signature_remind", remind.clone()).await;
    office.app.run_jobs().await;
    office.sign(link, "Dana").await;
    assert_eq!(office.read(&envelope).await["signers"][0]["undeliverable"], true);
    assert!(subjects(&post).contains(&"Signed copy not delivered: Supply".into()));
    let copy = office.bo.call("document_read", json!({ "documentId": document })).await.to_string();
    assert!(copy.contains("Link emailed to") && !copy.contains("reminder"), "{copy}");

    post.lock().unwrap().for_dana = "250 ok";
    office.bo.call("signature_remind", remind.clone()).await;
    assert_eq!(office.read(&envelope).await["signers"][0].get("undeliverable"), None);
    assert!(post.lock().unwrap().taken.last().unwrap().contains("/signed/"));
    assert!(office.bo.fail("signature_remind", remind).await.contains("final"));
}

#[tokio::test]
async fn past_the_days_mail_nothing_is_sent_but_an_envelope_can_be_voided() {
    let app = areaway_testkit::TestApp::builder().config("[limits]\noutside_mails_per_day = 2");
    let office = Office::on(app.start().await).await;
    let envelope = office.send(&office.document().await, &[&office.dana, &office.emil]).await;
    office.app.run_jobs().await;
    let another = crate::sending(&office.document().await, &[&office.dana]);

    assert_eq!(
        office.bo.fail("signature_send", another.clone()).await,
        "This would pass your daily limit of emails to people outside the area \
         (outside_mails_per_day = 2), so nothing was sent. The count starts again at midnight UTC; \
         the server's operator can raise the limit."
    );
    let told = office.bo.fail("signature_remind", json!({ "envelopeId": envelope })).await;
    assert!(told.contains("outside_mails_per_day = 2"), "{told}");

    office.bo.call("signature_void", crate::voiding(&envelope)).await;
    office.app.run_jobs().await;
    assert_eq!(office.subjects(DANA).await.len(), 2);
    office.ada.call("signature_send", another).await;
}
