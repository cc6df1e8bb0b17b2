//! Numbers and money with the separators and signs that people write.

use areaway_cards::host::currency_code;
use areaway_core::Decimal;

use super::Reading;

const DOLLARS: [&str; 6] = ["USD", "CAD", "AUD", "NZD", "SGD", "HKD"];
/// Each a separator of thousands, and the decimal mark that goes with it.
const STYLES: [(char, char); 5] = [(',', '.'), ('.', ','), (' ', '.'), (' ', ','), ('\'', '.')];

/// A plain decimal, or else a number that every style it fits reads alike.
pub(super) fn number(written: &str) -> Reading<Decimal> {
    written.parse().or_else(|_| styled(written))
}

fn styled(written: &str) -> Reading<Decimal> {
    let written = written.replace(char::is_whitespace, " ");
    let mut readings = STYLES.iter().filter_map(|style| in_style(&written, *style));
    let first = readings.next().ok_or(
        "must be a number such as 1200.50, with at most 14 digits before the point and 4 after",
    )?;
    match readings.find(|other| *other != first) {
        Some(other) => {
            let [first, other] = [first, other].map(unmistakable);
            Err(format!("could be {first} or {other}; write one of those"))
        }
        None => Ok(first),
    }
}

/// Three digits after the point could be thousands, so those get a fourth.
pub(super) fn unmistakable(number: Decimal) -> String {
    let plain = number.to_string();
    let is_doubtful = plain.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3);
    if is_doubtful { plain + "0" } else { plain }
}

fn in_style(written: &str, (separator, mark): (char, char)) -> Option<Decimal> {
    let (whole, fraction) = written.split_once(mark).unwrap_or((written, "0"));
    let groups: Vec<_> = whole.trim_start_matches('-').split(separator).collect();
    let grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let plain = format!("{}.{fraction}", whole.replace(separator, ""));
    plain.parse().ok().filter(|_| grouped || groups.len() == 1)
}

/// An amount with a currency before or after it, or else the usual one.
pub(super) fn money(written: &str, usual: Option<&str>) -> Reading<(Decimal, Option<String>)> {
    let is_figure = |it: char| it.is_ascii_digit() || it == '-';
    let from = written.find(is_figure).ok_or("must be an amount such as \"1200.50 EUR\"")?;
    let (before, rest) = written.split_at(from);
    let figures = rest.trim_end_matches(|it| !is_figure(it));
    let named = [before.trim(), rest[figures.len()..].trim()];
    let currency = match named {
        ["", ""] => usual.map(Into::into),
        ["$", ""] | ["", "$"] => {
            let dollar = usual.filter(|code| DOLLARS.contains(code));
            Some(dollar.ok_or("must say which dollar, as in \"1200 USD\"")?.into())
        }
        ["$", code] if DOLLARS.iter().any(|it| it.eq_ignore_ascii_case(code)) => {
            currency_code(code)
        }
        [sign, ""] | ["", sign] if !is_magnitude(sign) => currency_code(sign),
        [sign, code] => currency_code(sign).filter(|it| Some(it) == currency_code(code).as_ref()),
    };
    if currency.is_none() && named != ["", ""] {
        return Err("must be written out, with a currency code, as in \"1200.50 EUR\"".into());
    }
    // Unlike a measure, money written as "1.200" is more often a thousand than a one.
    Ok((styled(figures)?, currency))
}

/// Three letters that stand for a multiple, where a currency could stand.
fn is_magnitude(word: &str) -> bool {
    ["mio", "mil", "mln", "mrd", "bln", "tsd"].iter().any(|it| it.eq_ignore_ascii_case(word))
}
