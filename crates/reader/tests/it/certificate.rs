use areaway_reader::{
    Certificate, CertificateEvent, CertificateSigner, Reader, Source, Unreadable,
};

use crate::sheet::{Sheet, at};
use crate::{fixture, patient, read, reason};

const SHA256: &str = "dddddddddddddddddddddddddddddddd0123456789abcdef0123456789abcdef";

fn signed_by(names: &[&str]) -> Certificate {
    let time = "2027-03-04T09:30:00Z".parse().unwrap();
    let signer = |name: &&str| CertificateSigner {
        name: (*name).to_owned(),
        email: "signer@example.com".to_owned(),
        ip_address: Some("192.0.2.7".to_owned()),
        signed_at: time,
    };
    Certificate {
        title: "Supply Agreement".to_owned(),
        reference: "envelope-7".to_owned(),
        sha256: SHA256.to_owned(),
        signers: names.iter().map(signer).collect(),
        events: vec![CertificateEvent { at: time, description: "Sent for signature".to_owned() }],
        is_sealed: false,
    }
}

async fn certify(pdf: &[u8], certificate: &Certificate) -> (Vec<u8>, Vec<String>) {
    let certified = Reader::new(patient()).certify(Source::Bytes(pdf), certificate).await.unwrap();
    let pages = read(&certified, "signed.pdf").await.unwrap().pages;
    (certified, pages)
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().filter(|word| *word != "|").collect()
}

#[tokio::test]
async fn the_certificate_follows_the_untouched_original() {
    for name in ["supply.pdf", "compact.pdf", "restricted.pdf"] {
        let original = fixture(name);
        let (certified, pages) = certify(&original, &signed_by(&["Zoë Đặng"])).await;
        assert!(certified.starts_with(&original));
        assert_eq!(pages.len(), 4);
        for (signed, sent) in pages.iter().zip(read(&original, name).await.unwrap().pages) {
            assert_eq!(words(&signed.replace("Envelope envelope-7", "")), words(&sent));
        }
        assert!(pages.iter().all(|page| page.contains("Envelope envelope-7")), "{pages:?}");
        assert!(pages[2].starts_with("Signatures"), "{}", pages[2]);
        assert_eq!(pages[2].matches("Zoë Đặng").count(), 2, "{}", pages[2]);
        for fact in [
            "Supply Agreement",
            "envelope-7",
            SHA256,
            "Zoë Đặng",
            "signer@example.com",
            "192.0.2.7",
            "4 Mar 2027, 09:30:00 UTC",
            "Sent for signature",
        ] {
            assert!(pages[3].contains(fact), "{fact} is not in {}", pages[3]);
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
    assert!(pages[3].contains("Signer 1 | Ann Signer 2 Bob"), "{}", pages[3]);
}

#[tokio::test]
async fn long_text_wraps_and_flows_to_more_pages() {
    let mut certificate = signed_by(&[&"Qq ".repeat(100)]);
    certificate.title = "Annex ".repeat(80);
    certificate.events = vec![certificate.events[0].clone(); 70];
    let (_, pages) = certify(&fixture("supply.pdf"), &certificate).await;
    let text = pages[3..].join("\n");
    assert_eq!(["Annex", "Sent for signature"].map(|part| text.matches(part).count()), [80, 70]);
    assert!(text.matches("Qq").count() >= 100, "{text}");
    assert!(pages[5].ends_with("Certificate page 3 of 3"), "{text}");
}

#[tokio::test]
async fn a_pdf_with_a_wrong_index_is_written_afresh() {
    let mut original = fixture("supply.pdf");
    original.splice(9..9, b"% a line that moves every object\n".repeat(20));
    let (certified, pages) = certify(&original, &signed_by(&["Ann"])).await;
    assert_eq!(pages.len(), 4);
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
            Reader::new(patient()).check_certifiable(Source::Bytes(file), 1).await.map_err(reason),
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
        let checked = Reader::new(patient()).check_certifiable(Source::Bytes(&pdf), 1).await;
        assert_eq!(checked.map_err(reason), verdict);
    }
}

#[tokio::test]
async fn signatures_go_to_their_anchors_and_hide_no_words() {
    let split = "BT /F1 12 Tf 320 500 Td ([[ Si) Tj (GN : 2) Tj ( ]]) Tj ET\n";
    // The last line leaves a state open, which must not move what is drawn after it.
    let content = at(100, 540, "For the buyer")
        + &at(100, 500, "[[sign:1]]")
        + split
        + &at(100, 470, "Managing director")
        + "0.5 0 0 0.5 0 0 cm q";
    for entries in ["", "/Rotate 90", "/Rotate 270 /CropBox [50 60 580 700]"] {
        let pdf = Sheet::new(content.as_str()).page(entries).bytes();
        let (signed, pages) = certify(&pdf, &signed_by(&["Ann Lee", "Bo Li"])).await;

        assert_eq!(pages.len(), 2, "there is no signature page: {pages:?}");
        for part in [
            "For the buyer",
            "Managing director",
            "Signed 4 March 2027 by Ann Lee",
            "Signed 4 March 2027 by Bo Li",
            "Envelope envelope-7",
        ] {
            assert!(pages[0].contains(part), "{entries}: {part} is not in {}", pages[0]);
        }
        assert!(!pages[0].contains('['), "{entries}: {}", pages[0]);
        assert!(read(&signed, "signed.pdf").await.unwrap().warnings.is_empty(), "{entries}");
    }
}

#[tokio::test]
async fn a_signer_with_no_room_for_name_and_date_is_also_on_the_signature_page() {
    let pdf = Sheet::new(at(100, 500, "Initials [[sign:1]] confirm this clause.")).bytes();
    let (_, pages) = certify(&pdf, &signed_by(&["Ann Lee"])).await;
    assert!(pages[0].contains("Ann Lee") && pages[0].contains("confirm this clause."), "{pages:?}");
    assert!(pages[1].contains("Signed 4 March 2027"), "{pages:?}");
}

#[tokio::test]
async fn an_anchor_needs_a_signer() {
    let stray = |position| Err(Unreadable::AnchorWithoutSigner { page: 2, position, signers: 2 });
    for (text, verdict) in [
        ("[[sign:2]] [[signature]]", Ok(())),
        ("[[sign:3]]", stray(3)),
        ("[[Sign 0]]", stray(0)),
        ("[[sign:buyer]]", Err(Unreadable::AnchorWithoutNumber { page: 2 })),
    ] {
        let pdf = Sheet::new(at(100, 500, "Terms")).then(at(100, 500, text)).bytes();
        let checked = Reader::new(patient()).check_certifiable(Source::Bytes(&pdf), 2).await;
        assert_eq!(checked.map_err(reason), verdict, "{text}");
    }
}

#[tokio::test]
async fn form_fields_are_locked_and_keep_their_other_flags() {
    let pdf = Sheet::new(at(100, 500, "Price"))
        .annotations("7 0 R")
        .catalog("/AcroForm << /Fields [6 0 R] >>")
        .object("<< /T (terms) /Ff 4096 /Kids [7 0 R] >>")
        .object(
            "<< /Subtype /Widget /FT /Tx /T (price) /Parent 6 0 R /V (90) /Rect [9 90 99 110] >>",
        )
        .bytes();
    let (signed, _) = certify(&pdf, &signed_by(&["Ann"])).await;
    let document = lopdf::Document::load_mem(&signed).unwrap();
    let flags = document.get_dictionary((7, 0)).unwrap().get(b"Ff").unwrap();
    assert_eq!(flags.as_i64().unwrap(), 4097);
}

#[tokio::test]
async fn a_seal_covers_every_byte_but_its_own() {
    for name in ["supply.pdf", "compact.pdf", "restricted.pdf"] {
        let (signed, pages) = certify(&fixture(name), &signed_by(&["Ann"])).await;
        let reader = Reader::new(patient());
        let time = jiff::Timestamp::UNIX_EPOCH;
        let sealable = reader.prepare_seal(Source::Bytes(&signed), 3, time).await.unwrap();
        let [before, after] = sealable.signed_parts().map(<[u8]>::len);
        let sealed = sealable.fill(&[0xab, 0xcd]).unwrap();

        assert!(sealed.starts_with(&signed));
        assert_eq!(&sealed[before..sealed.len() - after], b"<ABCD00>");
        let range = format!("[0 {before} {} {after} ", before + 8);
        assert!(String::from_utf8_lossy(&sealed).contains(&range), "{name}");
        assert_eq!(read(&sealed, name).await.unwrap().pages, pages);
        let again = reader.check_certifiable(Source::Bytes(&sealed), 1).await;
        assert_eq!(again.map_err(reason), Err(Unreadable::DigitallySigned));
    }
}
