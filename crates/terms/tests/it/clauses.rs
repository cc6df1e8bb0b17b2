use areaway_terms::Key;

use crate::assert_finds;

#[test]
fn effective_date() {
    assert_finds(
        Key::EffectiveDate,
        &[
            ("This Lease is made on the 3rd day of May, 2027.", "2027-05-03"),
            ("This Agreement, signed 2 June 2027, is eﬀective from 1 July 2027.", "2027-07-01"),
            ("Made 2 June 2027. Work starts on Sept. 6, 2027 (the “Start Date”).", "2027-09-06"),
            ("“Commencement Date” means 2027-02-01.", "2027-02-01"),
            ("**Effective date:** 25/12/2027", "2027-12-25"),
            ("Orrin Freight Ltd\n14 August 2027\nDear Ms Vale,", "2027-08-14"),
            (
                "The rest is agreed.\nBy: /s/ Ada Quill\nDate: 4/5/27\nOhio law governs.",
                "2027-04-05",
            ),
            ("By: /s/ Ada Quill\nDate: 4/5/27", ""),
            ("We refer to the Supply Agreement dated 9 March 2020.", ""),
            ("This Agreement is made on ________, 2027.", ""),
            ("This Agreement is made on 30 February 2027.", ""),
        ],
    );
}

#[test]
fn end_date() {
    assert_finds(
        Key::EndDate,
        &[
            ("This Agreement starts on 1 May 2027 and expires on 30 April 2029.", "2029-04-30"),
            ("The term runs from May 1, 2027 to April 30, 2028.", "2028-04-30"),
            ("This Licence remains in force until December 31, 2030.", "2030-12-31"),
            ("Expiry date | 2031-01-15", "2031-01-15"),
            ("The discount ends on 1 June 2027.", ""),
        ],
    );
}

#[test]
fn jurisdiction() {
    assert_finds(
        Key::Jurisdiction,
        &[
            ("Pell Inc. is organized under the laws of Delaware. Texas law governs.", "Texas"),
            ("THIS LEASE IS GOVERNED BY THE LAWS OF THE STATE OF WEST\nVIRGINIA.", "West Virginia"),
            ("This contract is governed by the law of England and Wales.", "England and Wales"),
            ("The laws of the Province of Québec govern this Agreement.", "Québec"),
            ("This Agreement is subject to German law.", "Germany"),
            ("Governing law: Sweden", "Sweden"),
            ("Governing Law: Venue. Claims go to the courts of Vermont.", "Vermont"),
            ("Deliveries go to our depot in Nevada.", ""),
        ],
    );
}

#[test]
fn term() {
    assert_finds(
        Key::Term,
        &[
            ("The initial term is thirty-six (36) months.", "36 months"),
            ("This Agreement lapses, and will expire, on its fourth anniversary.", "4 years"),
            ("The Landlord lets the Premises for a term of 10 years.", "10 years"),
            ("This Agreement has a two-year term.", "2 years"),
            ("Term: one year", "1 year"),
            (
                "Duties of secrecy survive for five years. This Contract runs for 18 months.",
                "18 months",
            ),
            ("This Agreement continues until ended on three months' notice.", ""),
            ("This Agreement will remain binding for two years after its termination.", ""),
            ("While this Agreement continues, neither side will solicit staff for one year.", ""),
            ("The term is two (3) years.", ""),
        ],
    );
}

#[test]
fn notice_period() {
    assert_finds(
        Key::NoticePeriod,
        &[
            ("Either party may terminate on sixty (60) days’ prior written notice.", "60 days"),
            ("The Tenant may cancel by giving notice of at least 3 months.", "3 months"),
            ("The notice period is ten business days.", "10 business days"),
            (
                "A party may terminate on 30 days' notice. The plan renews unless cancelled at least \
             one hundred and twenty days before the end of the term.",
                "120 days",
            ),
            ("A party may terminate for breach on 14 days' notice.", ""),
            ("The Landlord may inspect on two days' notice.", ""),
        ],
    );
}

#[test]
fn renewal_term() {
    assert_finds(
        Key::RenewalTerm,
        &[
            ("This Agreement renews automatically each year.", "1 year"),
            ("The Term shall be automatically extended by a year.", "1 year"),
            ("This Lease will then continue from month to month.", "1 month"),
            (
                "This Agreement runs for three years, and shall automatically renew for additional \
                 periods of twelve (12) months unless ended on 90 days' notice.",
                "12 months",
            ),
            ("Auto-renewal: Yes. Renewal term: 6 months", "6 months"),
            ("The Term shall automatically extend for one (1) additional year.", "1 year"),
            (
                "This Lease shall automatically renew for two (2) successive one-year terms.",
                "1 year",
            ),
            (
                "It shall automatically renew for separate and successive two (2) year terms.",
                "2 years",
            ),
            (
                "It shall automatically renew on the same terms for successive annual periods.",
                "1 year",
            ),
            (
                "The initial term of this Agreement is three (3) years. It will automatically \
                 renew for additional periods equal to the expiring term.",
                "3 years",
            ),
            (
                "The initial term of this Agreement is three (3) years. It will automatically \
                 renew for periods equal to the expiring term or one year, whichever is shorter.",
                "",
            ),
            ("It renews automatically unless ended by 90 days' notice.", ""),
            ("The Tenant may renew this Lease for a further five years.", ""),
            ("This Agreement does not renew automatically for another year.", ""),
        ],
    );
}

#[test]
fn auto_renewal() {
    assert_finds(
        Key::AutoRenewal,
        &[
            ("This Agreement renews automatically each year.", "true"),
            ("The Term shall be automatically extended by a year.", "true"),
            (
                "It shall renew for further years unless a party says that it will not renew.",
                "true",
            ),
            ("This Lease will then continue from month to month.", "true"),
            ("Automatic Renewal. This Agreement does not renew automatically.", "false"),
            ("There is no automatic renewal.", "false"),
            ("Auto-renewal: No", "false"),
            ("The parties may agree in writing to renew this Agreement.", ""),
        ],
    );
}

#[test]
fn value() {
    assert_finds(
        Key::Value,
        &[
            (
                "A set-up fee of $900 is due. The total contract value is $84,000.00.",
                "84000.00 USD",
            ),
            ("The Tenant pays £2,000 a month, which is an annual rent of £24,000.", ""),
            ("The fee is EUR 100 a month.", ""),
            ("Fees: £900 pcm", ""),
            ("The fee is $600 every six months.", ""),
            ("The monthly service fee is $500.", ""),
            ("The fee is $500, payable monthly in advance.", ""),
            ("The Client pays a fixed fee of $4,000 (plus VAT) per month.", ""),
            ("The total monthly fee is $900.", ""),
            ("The purchase price is payable in four instalments of $25,000.", ""),
            ("The fee is paid as follows: a first payment of $10,000 on signing.", ""),
            ("The design fee is $3,000. The hosting fee is $1,200.", ""),
            ("The fee is $12,000, payable in monthly installments of $1,000.", "12000 USD"),
            ("The Client pays $2,000 a month, for a total of $48,000.", "48000 USD"),
            ("It is paid in 3 instalments of $10,000, or $30,000 in total.", "30000 USD"),
            ("The total price is USD 5,000¹ for 10⁶ units.", "5000 USD"),
            ("The purchase price is EUR 1.5 million.", "1500000 EUR"),
            ("Total | 12.480,50 €", "12480.50 EUR"),
            ("The fee is $7,500. The laws of Ontario govern this Agreement.", "7500 CAD"),
            ("Liability is capped at a total amount of $1,000,000.", ""),
            ("The Client pays $180 per hour and a deposit of $2,000.", ""),
        ],
    );
}
