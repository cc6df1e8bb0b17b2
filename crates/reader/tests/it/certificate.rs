use areaway_reader::{
    Certificate, CertificateEvent, CertificateSigner, Reader, Source, Unreadable,
};

use crate::sheet::Sheet;
use crate::{fixture, patient, read, reason};

const SHA256: &str = "dddddddddddddddddddddddddddddddd0123456789abcdef0123456789abcdef";

fn signed_by(names: &[&str]) -> Certificate {
    let at = "2027-03-04T09:30:00Z".parse().unwrap();
    let signer = |name: &&str| CertificateSigner {
        name: (*name).to_owned(),
        email: "signer@example.com".to_owned(),
        ip_address: Some("192.0.2.7".to_owned()),
        signed_at: at,
    };
    Certificate {
        title: "Supply Agreement".to_owned(),
        reference: "envelope-7".to_owned(),
        sha256: SHA256.to_owned(),
        signers: names.iter().map(signer).collect(),
        events: vec![CertificateEvent { at, description: "Sent for signature".to_owned() }],
    }
}

async fn certify(pdf: &[u8], certificate: &Certificate) -> (Vec<u8>, Vec<String>) {
    let certified = Reader::new(patient()).certify(Source::Bytes(pdf), certificate).await.unwrap();
    let pages = read(&certified, "signed.pdf").await.unwrap().pages;
    (certified, pages)
}

#[tokio::test]
async fn the_certificate_follows_the_untouched_original() {
    for name in ["supply.pdf", "compact.pdf", "restricted.pdf"] {
        let original = fixture(name);
        let (certified, pages) = certify(&original, &signed_by(&["Zoë Đặng"])).await;
        assert!(certified.starts_with(&original));
        assert_eq!(pages[..2], read(&original, name).await.unwrap().pages);
        assert_eq!(pages.len(), 3);
        for fact in [
            "Supply Agreement",
            "envelope-7",
            SHA256,
            "Zoë Đặng",
            "signer@example.com",
            "192.0.2.7",
            "2027-03-04 09:30:00 UTC",
            "Sent for signature",
        ] {
            assert!(pages[2].contains(fact), "{fact} is not in {}", pages[2]);
        }
    }
}

#[tokio::test]
async fn names_in_any_script_stay_text() {
    let names = [
        "Ольга Ковальчук",
        "Νίκος Παππάς",
        "山田 さくら",
        "王小明",
        "김민준",
        "שרה כהן",
        "علاء الدين",
        "प्रिया त्रिवेदी",
        "สมชาย ใจดี",
        "முருகன்",
        "བསྟན་འཛིན",
        "𠮷田",
        r") Tj ET \ (",
    ];
    let (_, pages) = certify(&fixture("supply.pdf"), &signed_by(&names)).await;
    let text = pages.concat();
    for name in names {
        assert!(text.contains(name), "{name} is not in {text}");
    }
}

#[tokio::test]
async fn a_name_cannot_forge_a_row() {
    let (_, pages) =
        certify(&fixture("supply.pdf"), &signed_by(&["Ann\nSigner 2\t\u{202e}Bob"])).await;
    assert!(pages[2].contains("Signer 1 | Ann Signer 2 Bob\n"), "{}", pages[2]);
}

#[tokio::test]
async fn long_text_wraps_and_flows_to_more_pages() {
    let mut certificate = signed_by(&[&"Q".repeat(300)]);
    certificate.title = "Annex ".repeat(80);
    certificate.events = vec![certificate.events[0].clone(); 70];
    let (_, pages) = certify(&fixture("supply.pdf"), &certificate).await;
    let text = pages[2..].concat();
    assert_eq!(
        ["Annex", "Q", "Sent for signature"].map(|part| text.matches(part).count()),
        [80, 300, 70]
    );
    assert!(text.lines().all(|line| line.len() < 110), "{text}");
    assert!(pages[4].ends_with("Certificate page 3 of 3"), "{text}");
}

#[tokio::test]
async fn a_pdf_with_a_wrong_index_is_written_afresh() {
    let mut original = fixture("supply.pdf");
    original.splice(9..9, b"% a line that moves every object\n".repeat(20));
    let (certified, pages) = certify(&original, &signed_by(&["Ann"])).await;
    assert_eq!(pages.len(), 3);
    assert!(lopdf::Document::load_mem(&certified).unwrap().xref_recovery.is_none());
}

#[tokio::test]
async fn what_cannot_be_certified_is_known_beforehand() {
    let pdf = fixture("supply.pdf");
    for (file, verdict) in [
        (&pdf[..], Ok(())),
        (&fixture("scanned.pdf"), Ok(())),
        (&fixture("encrypted.pdf"), Err(Unreadable::Encrypted)),
        (&fixture("restricted.pdf"), Ok(())),
        (&pdf[..pdf.len() / 2], Err(Unreadable::Broken)),
        (&fixture("supply.docx"), Err(Unreadable::NotPdf)),
    ] {
        assert_eq!(
            Reader::new(patient()).check_certifiable(Source::Bytes(file)).await.map_err(reason),
            verdict
        );
    }
}

#[tokio::test]
async fn a_pdf_with_a_digital_signature_is_refused_and_one_with_room_for_one_is_not() {
    let seal = "<< /Type /Sig /ByteRange [0 10 20 10] /Contents <00> >>";
    for (value, verdict) in [("/V 7 0 R", Err(Unreadable::DigitallySigned)), ("", Ok(()))] {
        let pdf = Sheet::new("")
            .annotations("6 0 R")
            .catalog("/AcroForm << /Fields [6 0 R] >>")
            .object(format!("<< /Subtype /Widget /FT /Sig /Rect [0 0 0 0] {value} >>"))
            .object(seal)
            .bytes();
        let checked = Reader::new(patient()).check_certifiable(Source::Bytes(&pdf)).await;
        assert_eq!(checked.map_err(reason), verdict);
    }
}
