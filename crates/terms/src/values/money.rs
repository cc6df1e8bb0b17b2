use std::{fmt, ops::Range};

use crate::{ParseError, pattern::Pattern, text::Text};

const CODE: &str = "usd|eur|gbp|chf|jpy|cny|cad|aud|nzd|sgd|hkd|inr|sek|nok|dkk|pln|czk|huf|brl\
    |mxn|zar|aed|ils|krw";
const FIGURES: &str = r"(\d{1,3}(?:[ ']\d{3})+(?:[.,]\d\d?)?\b|\d+(?:[.,]\d+)*)";
const SCALE: &str = r"(?: ?(thousand|million|billion|bn|k|m)\b)?";

static PREFIXED: Pattern = Pattern::new(&[
    r"(\b(?:",
    CODE,
    r") ?\$?|(?:\b(?:us|u\.s\. ?|ca?|au?|nz|s|hk|r))?\$) ?",
    FIGURES,
    SCALE,
    r"(?: \(?(",
    CODE,
    r")\b\)?)?",
]);
static SUFFIXED: Pattern = Pattern::new(&[
    r"\b()",
    FIGURES,
    SCALE,
    r" ?(\$|(?:",
    CODE,
    r"|euros?|pounds sterling|swiss francs|yen|(?:us |u\.s\. |canadian |australian )?dollars)\b)",
]);
/// Alone, an amount needs no currency, and any three letters can be one.
static ALONE: Pattern = Pattern::new(&["^([a-z]{3} ?)?", FIGURES, SCALE, "(?: ?([a-z]{3}))?"]);

/// An amount of money. `Display` writes `1200.50 EUR`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Money {
    /// A decimal with a full stop and no grouping, such as `1200.50`.
    pub amount: String,
    /// The ISO 4217 code, if the text gave a currency.
    pub currency: Option<String>,
}

impl fmt::Display for Money {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.amount)?;
        self.currency.iter().try_for_each(|code| write!(formatter, " {code}"))
    }
}

/// Reads `1200.50 EUR`, `$1,200`, `1.200,50 €`, `£2.5 million`, `48000` and the like. With no code
/// beside it, `$` is USD and `¥` is JPY.
pub fn parse_money(written: &str) -> Result<Money, ParseError> {
    let text = Text::new(vec![written]);
    let whole = 0..text.lower.trim_end().len();
    let in_capitals =
        |at: &Range<usize>| !text.cased[at.clone()].contains(|c: char| c.is_ascii_lowercase());
    let alone = ALONE
        .groups::<4>(&text.lower)
        .filter(|(_, [before, .., after])| in_capitals(before) && in_capitals(after));
    let mut found = PREFIXED.groups(&text.lower).chain(SUFFIXED.groups(&text.lower)).chain(alone);
    let (_, parts) = found.find(|(at, _)| *at == whole).ok_or(ParseError::NotMoney)?;
    money(&text, parts, "USD")
}

/// Every amount that has a currency, in order. `dollar` is what a bare `$` means.
pub(crate) fn find(text: &Text, dollar: &str) -> Vec<(Range<usize>, Money)> {
    // In "Phase 2 $500" the sign belongs to what follows it.
    let suffixed = SUFFIXED
        .groups(&text.lower)
        .filter(|(at, _)| !text.ahead(at.end, 2).trim_start().starts_with(char::is_numeric));
    let mut amounts: Vec<_> = PREFIXED
        .groups(&text.lower)
        .chain(suffixed)
        .filter_map(|(at, parts)| Some((at, money(text, parts, dollar).ok()?)))
        .collect();
    amounts.sort_by_key(|(at, _)| at.start);
    amounts
}

fn money(text: &Text, parts: [Range<usize>; 4], dollar: &str) -> Result<Money, ParseError> {
    let [before, figures, scale, after] = parts;
    let written = |at: Range<usize>| (!at.is_empty()).then(|| text.original(at).to_uppercase());
    let currency = match (written(before), written(after)) {
        (Some(sign), Some(code)) if sign != "$" && currency(&sign, dollar) != code => {
            return Err(ParseError::NotMoney);
        }
        (before, after) => after.or(before).map(|written| currency(&written, dollar)),
    };
    let zeros = match &text.lower[scale] {
        "" => 0,
        "thousand" | "k" => 3,
        "million" | "m" => 6,
        _ => 9,
    };
    let (whole, fraction) = split(&text.lower[figures], currency.is_some(), zeros > 0)?;
    let padded = format!("{fraction:0<zeros$}");
    let (moved, fraction) = padded.split_at(zeros);
    let whole: u64 = (whole + moved).parse().map_err(|_| ParseError::NotMoney)?;
    let point = if fraction.is_empty() { "" } else { "." };
    Ok(Money { amount: format!("{whole}{point}{fraction}"), currency })
}

/// The digits on either side of the decimal mark.
fn split(figures: &str, has_currency: bool, scaled: bool) -> Result<(String, &str), ParseError> {
    let marks: Vec<_> = figures.matches(|c: char| !c.is_ascii_digit()).collect();
    let last = figures.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let has_decimals = match marks[..] {
        [] | [.., " " | "'"] => false,
        [mark] if last.len() == 3 && figures.len() <= 7 && !figures.starts_with('0') => {
            match mark {
                "." if scaled => true,
                "," if has_currency && !scaled => false,
                _ => return Err(ParseError::AmbiguousAmount),
            }
        }
        [.., one, other] => one != other,
        [_] => true,
    };
    let (whole, fraction) = if has_decimals {
        (&figures[..figures.len() - last.len() - 1], last)
    } else {
        (figures, "")
    };
    let groups: Vec<_> = whole.split(|c: char| !c.is_ascii_digit()).collect();
    // Groups of two are the Indian way, but the last is always of three.
    match &groups[1..] {
        [] => {}
        [inner @ .., last] if last.len() == 3 && inner.iter().all(|g| matches!(g.len(), 2 | 3)) => {
        }
        _ => return Err(ParseError::NotMoney),
    }
    Ok((groups.concat(), fraction))
}

fn currency(written: &str, dollar: &str) -> String {
    let code = match written.replace([' ', '.'], "").as_str() {
        "$" | "DOLLARS" => dollar,
        "US$" | "USDOLLARS" => "USD",
        "C$" | "CA$" | "CANADIANDOLLARS" => "CAD",
        "A$" | "AU$" | "AUSTRALIANDOLLARS" => "AUD",
        "NZ$" => "NZD",
        "S$" => "SGD",
        "HK$" => "HKD",
        "R$" => "BRL",
        "EURO" | "EUROS" => "EUR",
        "POUNDSSTERLING" => "GBP",
        "SWISSFRANCS" => "CHF",
        "YEN" => "JPY",
        other if other.bytes().take_while(u8::is_ascii_uppercase).count() == 3 => {
            return other[..3].to_owned();
        }
        other if other.ends_with('€') => "EUR",
        other if other.ends_with('£') => "GBP",
        other if other.ends_with('₹') => "INR",
        _ => "JPY",
    };
    code.to_owned()
}
