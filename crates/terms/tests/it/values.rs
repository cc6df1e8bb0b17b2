use areaway_terms::{
    ParseError, parse_currency, parse_date, parse_money, parse_number, parse_period,
};

#[test]
fn periods() {
    for (written, expected) in [
        ("2 years", Ok("P2Y")),
        (" Thirty (30) Days ", Ok("P30D")),
        ("30 (thirty) calendar days", Ok("P30D")),
        ("18-month", Ok("P18M")),
        ("a year", Ok("P1Y")),
        ("forty-five days’ prior written notice.", Ok("P45D")),
        ("one hundred eighty (180) days", Ok("P180D")),
        ("1 year and 6 months", Ok("P1Y6M")),
        ("1.5 yrs", Ok("P18M")),
        ("two and a half years", Ok("P30M")),
        ("6 weeks", Ok("P6W")),
        ("thirty (60) days", Err(ParseError::Contradictory)),
        ("10 business days", Err(ParseError::BusinessDays)),
        ("2 or 3 years", Err(ParseError::NotAPeriod)),
        ("2 years, 3 years", Err(ParseError::NotAPeriod)),
        ("half a year", Err(ParseError::NotAPeriod)),
        ("-2 years", Err(ParseError::NotAPeriod)),
        ("1.25 years", Err(ParseError::NotAPeriod)),
        ("99999 years", Err(ParseError::NotAPeriod)),
        ("30", Err(ParseError::NotAPeriod)),
        ("", Err(ParseError::NotAPeriod)),
    ] {
        let parsed = parse_period(written).map(|span| span.to_string());
        assert_eq!(parsed, expected.map(str::to_owned), "{written}");
    }
}

#[test]
fn money() {
    for (written, expected) in [
        ("1200.50 EUR", Ok("1200.50 EUR")),
        ("US$1,200", Ok("1200 USD")),
        ("CAD $1,200", Ok("1200 CAD")),
        ("-€100", Ok("-100 EUR")),
        ("50k", Ok("50000")),
        ("900 thb", Ok("900 THB")),
        ("$1,200 CAD", Ok("1200 CAD")),
        ("usd 1,200,000.00", Ok("1200000.00 USD")),
        ("1.200,50 €", Ok("1200.50 EUR")),
        ("1\u{202f}200,50 euros", Ok("1200.50 EUR")),
        ("CHF 12'500", Ok("12500 CHF")),
        ("₹12,50,000", Ok("1250000 INR")),
        ("£2.5 million", Ok("2500000 GBP")),
        ("A$40k", Ok("40000 AUD")),
        ("900 THB", Ok("900 THB")),
        (" 48000 ", Ok("48000")),
        ("1,200", Err(ParseError::AmbiguousAmount)),
        ("€1.200", Err(ParseError::AmbiguousAmount)),
        ("1,200 KWD", Err(ParseError::AmbiguousAmount)),
        ("$1,200", Err(ParseError::AmbiguousCurrency)),
        ("100 EUO", Err(ParseError::NotACurrency)),
        ("€1,2,3", Err(ParseError::NotMoney)),
        ("1,200 300", Err(ParseError::NotMoney)),
        ("10-20 EUR", Err(ParseError::NotMoney)),
        (".50", Err(ParseError::NotMoney)),
        ("€100 USD", Err(ParseError::TwoCurrencies)),
        ("$100 EUR", Err(ParseError::TwoCurrencies)),
        ("$100 a month", Err(ParseError::NotMoney)),
        ("5 men", Err(ParseError::NotMoney)),
        ("", Err(ParseError::NotMoney)),
    ] {
        let parsed = parse_money(written, None).map(|money| money.to_string());
        assert_eq!(parsed, expected.map(str::to_owned), "{written}");
    }
}

#[test]
fn a_shared_sign_means_the_usual_currency_if_that_has_it() {
    for (written, usual, expected) in [
        ("$1,200", "CAD", Ok("1200 CAD")),
        ("1200 dollars", "AUD", Ok("1200 AUD")),
        ("¥500", "CNY", Ok("500 CNY")),
        ("$1,200 USD", "CAD", Ok("1200 USD")),
        ("£5", "CAD", Ok("5 GBP")),
        ("5", "CAD", Ok("5")),
        ("$1,200", "EUR", Err(ParseError::AmbiguousCurrency)),
    ] {
        let parsed = parse_money(written, Some(usual)).map(|money| money.to_string());
        assert_eq!(parsed, expected.map(str::to_owned), "{written} {usual}");
    }
}

#[test]
fn currencies() {
    for (written, expected) in [
        (" eur ", Ok("EUR")),
        ("£", Ok("GBP")),
        ("Euros", Ok("EUR")),
        ("$", Err(ParseError::AmbiguousCurrency)),
        ("EUO", Err(ParseError::NotACurrency)),
        ("XXX", Err(ParseError::NotACurrency)),
        ("", Err(ParseError::NotACurrency)),
    ] {
        assert_eq!(parse_currency(written), expected, "{written}");
    }
}

#[test]
fn numbers() {
    for (written, expected) in [
        ("1 200", Ok("1200")),
        ("-1.200,5", Ok("-1200.5")),
        ("0.125", Ok("0.125")),
        ("1.1250", Ok("1.1250")),
        ("1.200", Err(ParseError::AmbiguousAmount)),
        ("5m", Err(ParseError::NotANumber)),
        ("", Err(ParseError::NotANumber)),
    ] {
        assert_eq!(parse_number(written), expected.map(str::to_owned), "{written}");
    }
}

#[test]
fn dates() {
    for (written, expected) in [
        ("2027-03-01", Ok("2027-03-01")),
        ("March 1st, 2027", Ok("2027-03-01")),
        (" 1 Mar. 2027", Ok("2027-03-01")),
        ("31.03.2027", Ok("2027-03-31")),
        ("03/31/2027", Ok("2027-03-31")),
        ("03/04/2027", Err(ParseError::AmbiguousDate)),
        ("2027-02-29", Err(ParseError::NotADate)),
        ("before 2027-03-01", Err(ParseError::NotADate)),
        ("", Err(ParseError::NotADate)),
    ] {
        let parsed = parse_date(written).map(|date| date.to_string());
        assert_eq!(parsed, expected.map(str::to_owned), "{written}");
    }
}
