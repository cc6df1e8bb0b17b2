use super::*;

const SCAN: &[u8] = include_bytes!("../../../../reader/tests/fixtures/scanned.pdf");
const RESTRICTED: &[u8] = include_bytes!("../../../../reader/tests/fixtures/restricted.pdf");

#[tokio::test(flavor = "multi_thread")]
async fn the_signer_sees_each_page_until_the_envelope_is_voided() {
    let office = Office::open().await;
    let envelope = office.send(&office.document().await, &[&office.dana]).await;
    let link = office.link(DANA).await;

    let (_, page) = office.get(&link).await;
    assert!(page.contains("The document has 2 pages."), "{page}");
    assert_eq!(page.matches(r#"loading="lazy""#).count(), 2);
    assert!(page.contains("Invoices are due in thirty days."), "{page}");
    let second = format!("{link}/pages/2");
    assert!(page.contains(&second[second.find("/sign/").unwrap()..]), "{page}");
    let image = office.app.http().get(&second).send().await.unwrap();
    assert_eq!(image.headers()["content-type"], "image/png");
    assert!(image.bytes().await.unwrap().starts_with(b"\x89PNG"));
    for beyond in [0, 3] {
        assert_eq!(office.get(&format!("{link}/pages/{beyond}")).await.0, 404);
    }
    assert_eq!(office.get(&format!("{link}x/pages/1")).await.0, 410);

    office.bo.call("signature_void", voiding(&envelope)).await;
    assert_eq!(office.get(&second).await.0, 410);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_scan_and_a_pdf_that_restricts_editing_are_shown_and_signed() {
    let office = Office::open().await;
    for pdf in [SCAN, RESTRICTED] {
        let envelope = office.send(&office.file("a.pdf", pdf, None).await, &[&office.dana]).await;
        let link = office.link(DANA).await;
        assert!(office.get(&link).await.1.contains("/pages/1"));
        assert_eq!(office.get(&format!("{link}/pages/1")).await.0, 200);
        office.sign(&link, "Dana").await;
        assert_eq!(statuses(&office.read(&envelope).await), ["completed", "signed"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_page_that_cannot_be_drawn_stops_the_sending() {
    let office = Office::open().await;
    let mut pdf = PDF.to_vec();
    // The last page now points at content that the file does not have.
    let content = pdf.windows(10).rposition(|window| window == b"/Contents ").unwrap();
    pdf[content + 10] = b'0';
    let document = office.file("a.pdf", &pdf, None).await;
    let refusal = office.bo.fail("signature_send", sending(&document, &[&office.dana])).await;
    assert!(refusal.contains("Page 2 cannot be drawn"), "{refusal}");
    assert!(office.subjects(DANA).await.is_empty());
}
