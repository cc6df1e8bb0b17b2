//! The one reader of amounts, for cards, forms and extraction alike.

use std::{fmt, ops::Range};

use super::currency;
use crate::{ParseError, pattern::Pattern, text::Text};

/// In running text, most other codes are words: ALL, TOP, TRY.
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

/// An amount of money as a text gives it: of any size, and perhaps with no currency. `Display`
/// writes `1200.50 EUR`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenMoney {
    /// A decimal with a full stop and no grouping, such as `1200.50`.
    pub amount: String,
    /// The ISO 4217 code, if the text gave a currency.
    pub currency: Option<String>,
}

impl fmt::Display for WrittenMoney {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.amount)?;
        self.currency.iter().try_for_each(|code| write!(formatter, " {code}"))
    }
}

/// An amount in its written parts, any of which but the figures may be empty.
struct Written<'a> {
    before: &'a str,
    figures: &'a str,
    scale: &'a str,
    after: &'a str,
}

/// What a lone separator before three digits can be, as in `1,200` and `1.200`.
#[derive(Clone, Copy)]
enum Clue {
    None,
    /// The currency has no thousandths, so a comma marks thousands.
    Currency,
    /// "Million" or the like follows, so a full stop marks decimals.
    Scale,
}

/// Reads `1200.50 EUR`, `$1,200`, `1.200,50 €`, `£2.5 million`, `48000` and the like. With no code
/// beside it, `$` or `¥` means the `usual` currency, which must have that sign.
pub fn parse_money(written: &str, usual: Option<&str>) -> Result<WrittenMoney, ParseError> {
    let written = plain(written);
    let start = written.find(|c: char| c.is_ascii_digit()).ok_or(ParseError::NotMoney)?;
    let (before, rest) = written.split_at(start);
    let figures = rest.trim_end_matches(|c: char| !c.is_ascii_digit());
    let rest = rest[figures.len()..].trim();

    // Both `-$5` and `$-5` are written.
    let unsigned = before.strip_prefix('-').or(before.strip_suffix('-'));
    let word = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let scale = if zeros(word).is_some() { word } else { "" };
    let parts = Written {
        before: unsigned.unwrap_or(before).trim(),
        figures,
        scale,
        after: rest[scale.len()..].trim_matches([' ', '(', ')']),
    };
    let mut money = parts.read(usual.as_slice())?;
    if unsigned.is_some() {
        money.amount.insert(0, '-');
    }
    Ok(money)
}

/// Reads a number that stands alone, with the separators that an amount may have.
pub fn parse_number(written: &str) -> Result<String, ParseError> {
    let written = plain(written);
    let figures = written.strip_prefix('-').unwrap_or(&written);
    let sign = &written[..written.len() - figures.len()];
    match decimal(figures, Clue::None, 0) {
        Ok(number) => Ok(format!("{sign}{number}")),
        Err(ParseError::NotMoney) => Err(ParseError::NotANumber),
        Err(other) => Err(other),
    }
}

/// Prepares a tool's argument for [`parse_money`] or [`parse_number`], so that a result can be sent
/// back. Results print three decimals as `1.125` or `1.125 KWD`, and exactly that form gets a fourth
/// decimal, which rules out thousands. No result prints `1.200` or `€1.125`, so those stay ambiguous.
///
/// It is not for what a person typed, or for the text of a document or a spreadsheet.
pub fn disambiguate_printed(argument: &str) -> String {
    let argument = argument.trim();
    let (figures, rest) = argument.split_at(argument.find(' ').unwrap_or(argument.len()));
    let (whole, fraction) = figures.trim_start_matches('-').split_once('.').unwrap_or_default();
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let has_thousandths = fraction.len() == 3 && !fraction.ends_with('0');
    let code = rest.trim_start();
    let is_code = code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_uppercase());
    if is_digits(whole) && is_digits(fraction) && has_thousandths && (code.is_empty() || is_code) {
        return format!("{figures}0{rest}");
    }
    argument.to_owned()
}

fn plain(written: &str) -> String {
    written.trim().replace(char::is_whitespace, " ").replace('’', "'").replace('−', "-")
}

/// Every amount that has a currency, in order. A bare `$` or `¥` means the first of `usual` that
/// has the sign.
pub(crate) fn find(text: &Text, usual: &[&str]) -> Vec<(Range<usize>, WrittenMoney)> {
    // In "Phase 2 $500" the sign belongs to what follows it.
    let suffixed = SUFFIXED
        .groups(&text.lower)
        .filter(|(at, _)| !text.ahead(at.end, 2).trim_start().starts_with(char::is_numeric));
    // The folded text has `$` for every sign.
    let original = |at: Range<usize>| if at.is_empty() { String::new() } else { text.original(at) };
    let mut amounts = Vec::new();
    for (at, [before, figures, scale, after]) in PREFIXED.groups(&text.lower).chain(suffixed) {
        let parts = Written {
            before: &original(before),
            figures: &text.lower[figures],
            scale: &text.lower[scale],
            after: &original(after),
        };
        if let Ok(money) = parts.read(usual) {
            amounts.push((at, money));
        }
    }
    amounts.sort_by_key(|(at, _)| at.start);
    amounts
}

impl Written<'_> {
    fn read(&self, usual: &[&str]) -> Result<WrittenMoney, ParseError> {
        let currency = match currency::named(&[self.before, self.after], usual) {
            // "About 500" and "$100 a month" are not a misspelt code.
            Err(ParseError::NotACurrency) if !self.has_code() => return Err(ParseError::NotMoney),
            other => other?,
        };
        let zeros = zeros(self.scale).unwrap_or(0);
        let clue = match currency {
            _ if zeros > 0 => Clue::Scale,
            Some(currency) if currency.exponent() < Some(3) => Clue::Currency,
            _ => Clue::None,
        };
        Ok(WrittenMoney {
            amount: decimal(self.figures, clue, zeros)?,
            currency: currency.map(|currency| currency.code().into()),
        })
    }

    fn has_code(&self) -> bool {
        let is_code = |word: &&str| word.len() == 3 && word.bytes().all(|b| b.is_ascii_uppercase());
        [self.before, self.after].iter().any(is_code)
    }
}

fn zeros(scale: &str) -> Option<usize> {
    match scale.to_ascii_lowercase().as_str() {
        "thousand" | "k" => Some(3),
        "million" | "m" => Some(6),
        "billion" | "bn" => Some(9),
        _ => None,
    }
}

/// The figures as a plain decimal, with the point moved right by `zeros`.
fn decimal(figures: &str, clue: Clue, zeros: usize) -> Result<String, ParseError> {
    let (whole, fraction) = split(figures, clue)?;
    let padded = format!("{fraction:0<zeros$}");
    let (moved, fraction) = padded.split_at(zeros);
    let whole: u64 = (whole + moved).parse().map_err(|_| ParseError::NotMoney)?;
    let point = if fraction.is_empty() { "" } else { "." };
    Ok(format!("{whole}{point}{fraction}"))
}

/// The digits on either side of the decimal mark.
fn split(figures: &str, clue: Clue) -> Result<(String, &str), ParseError> {
    const MARKS: [char; 4] = [',', '.', ' ', '\''];
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    let mut groups: Vec<_> = figures.split(MARKS).collect();
    if !groups.iter().all(is_digits) {
        return Err(ParseError::NotMoney);
    }
    let mut marks: Vec<_> = figures.matches(MARKS).collect();
    let could_be_thousands = matches!(
        groups[..],
        [first, last] if first.len() <= 3 && !first.starts_with('0') && last.len() == 3
    );
    let has_decimals = match marks[..] {
        [] | [.., " " | "'"] => false,
        [mark] if could_be_thousands => match (mark, clue) {
            (".", Clue::Scale) => true,
            (",", Clue::Currency) => false,
            _ => return Err(ParseError::AmbiguousAmount),
        },
        [.., one, other] => one != other,
        [_] => true,
    };
    let mut fraction = "";
    if has_decimals {
        marks.pop();
        fraction = groups.pop().unwrap_or_default();
    }
    let is_grouped = match &groups[..] {
        // Groups of two are the Indian way, but the last is always of three.
        [first, inner @ .., last] => {
            first.len() <= 3
                && inner.iter().all(|group| matches!(group.len(), 2 | 3))
                && last.len() == 3
                && marks.iter().all(|mark| *mark == marks[0])
        }
        _ => true,
    };
    if !is_grouped {
        return Err(ParseError::NotMoney);
    }
    Ok((groups.concat(), fraction))
}
