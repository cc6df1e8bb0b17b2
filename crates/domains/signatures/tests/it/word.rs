//! Word files, with a script in place of LibreOffice. `tests/interop` has the real one.

use std::io::{Cursor, Write};

use areaway_files::sha256;
use jiff::{Timestamp, ToSpan};

use super::*;

const CONVERTER: &str =
    concat!("reader.libreoffice = '", env!("CARGO_MANIFEST_DIR"), "/tests/it/soffice.sh'");
const REDLINE: &[u8] = include_bytes!("../../../../reader/tests/fixtures/supply.docx");

/// With "thirty", it has the words of the PDF that the script writes.
fn docx(days: &str) -> Vec<u8> {
    let text = format!(
        "Supply Agreement Between Crèmerie Noël &amp; Fils and Żółć Müller GmbH. \
         Invoices are due in {days} days. Item Quantity Price Crème fraîche 40 €1,200 \
         Signed in São Paulo.1 1 In two copies."
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, "<document><body><p><r><t>{text}</t></r></p></body></document>").unwrap();
    zip.finish().unwrap().into_inner()
}

async fn with_converter() -> Office {
    Office::on(TestApp::builder().config(CONVERTER).start().await).await
}

async fn fetch(office: &Office, url: &str) -> Vec<u8> {
    let response = office.app.http().get(url).send().await.unwrap();
    assert_eq!(response.status(), 200, "{url}");
    response.bytes().await.unwrap().to_vec()
}

fn pdf_link(question: &str) -> &str {
    question.lines().find_map(|line| line.strip_prefix("Check the PDF: ")).expect("a link")
}

#[tokio::test(flavor = "multi_thread")]
async fn the_pdf_that_was_confirmed_is_signed_under_the_word_files_approval() {
    let office = with_converter().await;
    let Office { app, bo, di, dana, .. } = &office;
    let card = office.card(&["approval", "signature"]).await;
    let document = office.file("supply.docx", &docx("thirty"), Some(&card)).await;
    let request = json!({ "cardId": card, "tiers": [{ "approverIds": [di.user_id()] }] });
    let approval = &bo.call("approval_request", request).await["item"]["id"];
    di.call("approval_decide", json!({ "approvalId": approval, "decision": "approve" })).await;

    let input = sending(&document, &[dana]);
    let question = bo.ask("signature_send", input.clone()).await;
    let seen = fetch(&office, pdf_link(&question.message)).await;
    let replica = app.replica().await;
    let elsewhere = bo.through(&replica);
    let sent = elsewhere.answer("signature_send", input, &question, true).await.unwrap();
    assert_eq!(sent["item"]["pdfSha256"], sha256(&seen));

    let link = office.link(DANA).await;
    assert_eq!(fetch(&office, &format!("{link}/document")).await, seen);
    assert!(office.get(&link).await.1.contains("Invoices are due in thirty days."));

    let as_sent = json!({ "documentId": document, "asSent": true });
    let download = di.call("document_download", as_sent.clone()).await;
    assert_eq!(fetch(&office, download["url"].as_str().unwrap()).await, seen);
    let browser = di.browser().await;
    let envelope = sent["item"]["id"].as_str().unwrap();
    let page = browser.get(&format!("/areas/{}/envelopes/{envelope}", office.area)).await;
    let file = browser.submit(&page, &format!("{}/pdf", page.path), &[]).await;
    assert!(file.html.starts_with("%PDF"), "{}", file.html);

    office.sign(&link, "Dana").await;
    assert_eq!(office.read(&sent["item"]["id"]).await["status"], "completed");
    assert!(fetch(&office, &format!("{link}/copy")).await.starts_with(&seen));
    let signed = bo.call("list_documentVersion_query", json!({ "where": { "number": 2 } })).await;
    assert_eq!(signed["items"][0]["fileName"], "Supply (signed).pdf");
    assert!(di.fail("document_download", as_sent).await.contains("not out for signature"));
    bo.call("card_move", json!({ "cardId": card, "stageName": "Signed" })).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_yes_covers_no_other_pdf_and_a_purge_leaves_none() {
    let office = with_converter().await;
    let Office { app, ada, bo, dana, .. } = &office;
    let document = office.file("supply.docx", &docx("thirty"), None).await;
    let input = sending(&document, &[dana]);
    let question = bo.ask("signature_send", input.clone()).await;

    app.run_jobs_due_at(Timestamp::now() + 2.hours()).await;
    assert_eq!(office.get(pdf_link(&question.message)).await.0, 404);
    let asked_again = bo.answer("signature_send", input, &question, true).await;
    assert!(matches!(asked_again, Err(areaway_testkit::Failure::AskedAgain(_))));

    let envelope = office.send(&document, &[dana]).await;
    bo.call("signature_void", voiding(&envelope)).await;
    app.run_jobs().await;
    ada.call("document_purge", json!({ "documentId": document })).await;
    app.run_jobs().await;
    let entries = std::fs::read_dir(app.data_dir().join("files")).unwrap();
    let areas = entries.filter_map(|entry| entry.unwrap().path().read_dir().ok());
    assert_eq!(areas.flatten().count(), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn whoever_asks_for_approval_is_told_that_there_is_no_converter() {
    let office = Office::open().await;
    let card = office.card(&["approval", "signature"]).await;
    office.file("supply.docx", &docx("thirty"), Some(&card)).await;

    let request = json!({ "cardId": card, "tiers": [{ "approverIds": [office.di.user_id()] }] });
    let effects = office.bo.call("approval_request", request).await["effects"].to_string();

    assert!(effects.contains("has no LibreOffice"), "{effects}");
}

#[tokio::test(flavor = "multi_thread")]
async fn other_words_a_redline_or_no_converter_stop_the_sending() {
    let office = with_converter().await;
    let without = office.app.replica_with("reader.libreoffice = 'off'").await;
    for (app, file, why) in [
        (
            &office.app,
            docx("ninety"),
            "has \"thirty days.\" where the Word file has \"ninety days.",
        ),
        (&office.app, REDLINE.to_vec(), "pending tracked changes"),
        (&without, docx("thirty"), "no LibreOffice"),
    ] {
        let input = sending(&office.file("supply.docx", &file, None).await, &[&office.dana]);
        let refusal = office.bo.through(app).fail("signature_send", input).await;
        assert!(refusal.contains(why), "{refusal}");
    }
    assert!(office.subjects(DANA).await.is_empty());
}
