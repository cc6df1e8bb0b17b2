use areaway_terms::Key;

use crate::checked;

const SERVICES: [&str; 3] = [
    "MASTER SERVICES AGREEMENT\n\nThis Master Services Agreement is entered into as of March 1, 2027 \
     by and between Brightwater\nAnalytics, Inc., a Delaware corporation (“Provider”), and Orrin \
     Freight LLC, an Ohio limited\nliability company (“Customer”).\n\n1. Fees. Customer shall pay \
     total fees of US$240,000, within thirty (30) days of each invoice.\nA late fee of $250 applies.",
    "",
    "2. Term. This Agreement shall continue for two (2) years and end on February 28, 2029. It then\n\
     renews automatically for successive one-year periods unless either party gives notice at least\n\
     ninety (90) days before the end of the current term.\n3. Breach. A party may terminate on ten \
     (10) days’ notice of a breach.\n4. Liability. Neither party’s liability exceeds $500,000.\n\
     5. Law. This Agreement is governed by the laws of the State of New York.",
];

const LEASE: &str = "# Office lease\n\nThis Lease is dated 12 January 2027 and is made between \
    **Mill Road Estates Limited** (the \"Landlord\") and **Crèmerie Noël Ltd** (the \"Tenant\").\n\n\
    The Landlord lets the second floor for a term of five years commencing on 1 February 2027 and \
    ending on 31 January 2032. The Tenant shall lodge a deposit of £9,000. The rent is £36,000 per \
    annum. The Tenant may terminate this Lease on six months' written notice. This Lease will not \
    renew automatically. It is governed by English law.";

fn summary(pages: &[&str]) -> Vec<String> {
    checked(pages)
        .iter()
        .map(|term| format!("{} {} p{}", term.key, term.value, term.page))
        .collect()
}

#[test]
fn a_services_agreement() {
    assert_eq!(
        summary(&SERVICES),
        [
            "party Brightwater Analytics, Inc. p1",
            "party Orrin Freight LLC p1",
            "effectiveDate 2027-03-01 p1",
            "jurisdiction New York p3",
            "term 2 years p3",
            "endDate 2029-02-28 p3",
            "noticePeriod 90 days p3",
            "autoRenewal true p3",
            "renewalTerm 1 year p3",
            "value 240000 USD p1",
        ]
    );
}

#[test]
fn a_lease_in_markdown() {
    assert_eq!(
        summary(&[LEASE]),
        [
            "party Mill Road Estates Ltd. p1",
            "party Crèmerie Noël Ltd. p1",
            "effectiveDate 2027-02-01 p1",
            "jurisdiction England and Wales p1",
            "term 5 years p1",
            "endDate 2032-01-31 p1",
            "noticePeriod 6 months p1",
            "autoRenewal false p1",
        ]
    );
}

#[test]
fn a_quote_is_the_sentence_as_written_on_the_values_page() {
    let terms =
        checked(&["Hello. This Agreement shall", "expire in two\u{a0}(2)\n  years. Goodbye."]);
    assert_eq!(terms.len(), 1);
    assert_eq!((terms[0].page, &*terms[0].quote), (2, "expire in two\u{a0}(2)\n  years."));
}

#[test]
fn text_without_terms_gives_none() {
    for pages in [&[][..], &[""], &[" \n", "\u{feff}"], &["契約書。Lunch is at noon."]] {
        assert_eq!(checked(pages), []);
    }
}

#[test]
fn keys_are_read_as_they_are_written() {
    for key in Key::ALL {
        assert_eq!(key.to_string().to_uppercase().parse(), Ok(key));
    }
    assert!("colour".parse::<Key>().unwrap_err().to_string().contains("party, effectiveDate"));
}

#[test]
fn quotes_stay_exact_in_damaged_text() {
    let mut random = fastrand::Rng::with_seed(7);
    let noise = ["é", "ﬃ", "契", "\n", "\t", "\u{a0}", "\u{ad}", "€", "(", ".", "*", "\x0c", "😀"];
    let (whole, mut found) = (SERVICES.concat() + LEASE, 0);
    for _ in 0..300 {
        let mut text = String::new();
        for c in whole.chars().skip(random.usize(..whole.len())) {
            match random.u8(..60) {
                0 => {}
                1 => text += noise[random.usize(..noise.len())],
                _ => text.push(c),
            }
        }
        found += checked(&text.split('\x0c').collect::<Vec<_>>()).len();
    }
    assert!(found > 600, "only {found} quotes were checked");
}
