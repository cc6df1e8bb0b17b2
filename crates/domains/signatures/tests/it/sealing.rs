//! What the signer sees and gets, and the seal on it. Other people's tools judge the seal itself,
//! in tests/interop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bytes::Bytes;
use tokio::net::TcpListener;

use super::*;

const SEALED: &str = "[seal]\nself_signed = true\n";

async fn download(office: &Office) -> Vec<u8> {
    let response = office.app.http().get(office.link(DANA).await).send().await.unwrap();
    response.bytes().await.unwrap().to_vec()
}

/// An answer in the shape of RFC 3161, for the hash and nonce of this request. Nobody has signed it.
fn timestamp(request: &[u8]) -> Vec<u8> {
    let value = |tag: u8, content: &[u8]| [[tag, content.len() as u8].as_slice(), content].concat();
    // These stand for the members that the server does not read.
    let after = |skipped: usize, last: &[u8]| {
        value(0x30, &[[5_u8, 0].repeat(skipped).as_slice(), last].concat())
    };
    let hash_and_nonce = &request[5..request.len() - 3];
    let content = after(1, &value(0xa0, &value(0x04, &after(2, hash_and_nonce))));
    after(1, &after(1, &value(0xa0, &after(2, &content))))
}

fn is_sealed(pdf: &[u8]) -> bool {
    let text = String::from_utf8_lossy(pdf);
    text.contains("/ETSI.CAdES.detached") && text.contains("/Contents<3082")
}

#[tokio::test(flavor = "multi_thread")]
async fn a_signer_sees_their_signature_agrees_and_is_mailed_the_sealed_pdf() {
    let office = Office::on(TestApp::builder().config(SEALED).start().await).await;
    let envelope = office.send(&office.document().await, &[&office.dana]).await;
    let link = office.link(DANA).await;
    assert!(!office.get(&link).await.1.contains(r#"name="consent""#));

    let (status, page) = office.post(&link, &[("answer", "preview"), ("name", "Dana")]).await;
    assert_eq!(status, 200);
    assert!(page.contains(r#"class="signature" src="data:image/png;base64,iVBOR"#), "{page}");
    assert!(page.contains(r#"name="consent""#));
    assert_eq!(statuses(&office.read(&envelope).await), ["pending", "pending"]);

    office.sign(&link, "Dana").await;
    let copy = download(&office).await;
    assert!(is_sealed(&copy));
    let outbox = std::fs::read_dir(office.app.data_dir().join("outbox")).unwrap();
    let mails = outbox.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let attached: Vec<String> = mails.filter(|mail| mail.contains("supply (signed).pdf")).collect();
    assert_eq!(attached.len(), 1);
    assert!(attached[0].replace("\r\n", "").contains(&BASE64_STANDARD.encode(&copy)));
}

#[tokio::test(flavor = "multi_thread")]
async fn signatures_wait_while_the_timestamp_authority_is_down() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let config = format!("{SEALED}timestamp_url = 'http://{}'", listener.local_addr().unwrap());
    let is_up = Arc::new(AtomicBool::new(false));
    let state = is_up.clone();
    let answer = move |request: Bytes| {
        let page = b"<html>Down for maintenance</html>".to_vec();
        std::future::ready(if state.load(Ordering::SeqCst) { timestamp(&request) } else { page })
    };
    let authority = axum::Router::new().route("/", axum::routing::post(answer));
    tokio::spawn(async move { axum::serve(listener, authority).await });
    let office = Office::on(TestApp::builder().config(config).start().await).await;
    let envelope = office.send(&office.document().await, &[&office.dana]).await;
    office.sign(&office.link(DANA).await, "Dana").await;
    assert_eq!(statuses(&office.read(&envelope).await), ["pending", "signed"]);

    is_up.store(true, Ordering::SeqCst);
    office.app.run_jobs_due_at(jiff::Timestamp::now() + jiff::SignedDuration::from_hours(1)).await;

    assert_eq!(statuses(&office.read(&envelope).await), ["completed", "signed"]);
    assert!(is_sealed(&download(&office).await));
}

#[tokio::test(flavor = "multi_thread")]
async fn without_a_certificate_the_pdf_is_not_sealed_and_half_a_section_is_refused() {
    let office = Office::open().await;
    office.send(&office.document().await, &[&office.dana]).await;
    office.sign(&office.link(DANA).await, "Dana").await;
    let copy = download(&office).await;
    assert!(copy.starts_with(PDF) && !is_sealed(&copy));

    let started = TestApp::builder().config("[seal]\nkey = 'key.pem'").try_start().await;
    let Err(problem) = started else { panic!("it started") };
    assert!(problem.contains("give both `certificate` and `key`"), "{problem}");
}
