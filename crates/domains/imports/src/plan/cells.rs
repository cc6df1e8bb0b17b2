//! Reads one cell as people write it. What could mean two things is settled by the rest of its
//! column or by an argument, and is never guessed.

use areaway_lists::prelude::*;
use areaway_reader::Cell;
use areaway_terms::{ParseError, parse_currency, parse_date, parse_money, parse_period};

/// A value, or what is wrong with the cell.
pub(super) type Reading<T> = Result<T, String>;

#[choice]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[choice]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

/// The cell as text, unless it is blank.
pub(super) fn text(cell: &Cell) -> Reading<Option<String>> {
    Ok(Some(match cell {
        Cell::Blank => return Ok(None),
        Cell::Text(text) => text.clone(),
        // Spreadsheets show 15 digits. The others are left over from binary fractions.
        Cell::Number(number, _) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Cell::Date(date) => date.to_string(),
        Cell::Bool(flag) => flag.to_string(),
        Cell::Error(why) => return Err(format!("the cell {why}")),
    }))
}

/// What people put in a cell that has no value.
pub(super) fn is_placeholder(text: &str) -> bool {
    matches!(text.to_lowercase().as_str(), "-" | "--" | "–" | "—" | "n/a" | "n.a." | "null")
}

/// What all the cells that give a clue agree on.
pub(super) fn unanimous<T: PartialEq>(mut clues: impl Iterator<Item = T>) -> Option<T> {
    let first = clues.next()?;
    clues.all(|clue| clue == first).then_some(first)
}

fn without_time(text: &str) -> &str {
    let before_colon = text.split_once(':').map(|(before, _)| before);
    let day = before_colon.and_then(|before| before.rsplit_once([' ', 'T']));
    day.map_or(text, |(day, _)| day.trim_end_matches([' ', ',']))
}

/// The three parts of a date that ends with its year, such as 3/4/25 or 4-Mar-2025.
fn parts(text: &str) -> Option<(&str, &str, i16)> {
    let parts: Vec<_> = without_time(text).split(['/', '.', '-']).map(str::trim).collect();
    let [first, second, year] = parts[..] else { return None };
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, year) if year < 69 => 2000 + year,
        (2, year) => 1900 + year,
        (4, year) => year,
        _ => return None,
    };
    (first.len() <= 2).then_some((first, second, year))
}

/// The order that a date such as 25/03/2025 must have.
pub(super) fn order_of(text: &str) -> Option<DateOrder> {
    let (first, second, _) = parts(text)?;
    match (first.parse::<u8>().ok()?, second.parse::<u8>().ok()?) {
        (13..=31, 1..=12) => Some(DateOrder::DayFirst),
        (1..=12, 13..=31) => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

pub(super) fn date(text: &str, order: Option<DateOrder>) -> Reading<Date> {
    if text.parse::<f64>().is_ok() {
        return Err("it is a number; format the cell as a date, or write YYYY-MM-DD".into());
    }
    let written = match (parts(text), order) {
        (None, _) => without_time(text).to_owned(),
        (Some((day, month, year)), _) if month.starts_with(char::is_alphabetic) => {
            format!("{day} {month} {year}")
        }
        (Some((day, month, year)), Some(DateOrder::DayFirst))
        | (Some((month, day, year)), Some(DateOrder::MonthFirst)) => {
            format!("{year}-{month}-{day}")
        }
        (Some((first, second, year)), None) => format!("{first}/{second}/{year}"),
    };
    let date = parse_date(&written).map_err(explain)?;
    if date.year() < 1000 {
        return Err("its year is mistyped".into());
    }
    Ok(date)
}

/// An amount as what stands before its figures, those, and what follows.
fn around_figures(text: &str) -> Option<(&str, &str, &str)> {
    let start = text.find(|it: char| it.is_ascii_digit())?;
    let end = text.rfind(|it: char| it.is_ascii_digit())? + 1;
    Some((&text[..start], &text[start..end], &text[end..]))
}

/// The one separator in figures such as 1.200, which could mark thousands or decimals.
fn doubtful_mark(figures: &str) -> Option<DecimalMark> {
    let (whole, rest) = figures.split_once(['.', ','])?;
    let is_doubtful = whole.len() <= 3
        && !whole.starts_with('0')
        && rest.len() == 3
        && rest.bytes().all(|byte| byte.is_ascii_digit());
    is_doubtful.then(|| if figures.contains('.') { DecimalMark::Point } else { DecimalMark::Comma })
}

/// The decimal mark that an amount such as 12,50 or 1.200.000 must have.
pub(super) fn mark_of(text: &str) -> Option<DecimalMark> {
    let (_, figures, _) = around_figures(text)?;
    let last = figures.matches(['.', ',']).next_back()?;
    if doubtful_mark(figures).is_some() {
        return None;
    }
    let marks_thousands = figures.matches(last).count() > 1;
    Some(if (last == ".") != marks_thousands { DecimalMark::Point } else { DecimalMark::Comma })
}

/// Whether this mark would give an amount such as 1,200 three decimals.
pub(super) fn makes_thousandths(text: &str, mark: DecimalMark) -> bool {
    around_figures(text).and_then(|(_, figures, _)| doubtful_mark(figures)) == Some(mark)
}

/// An amount, and its currency if the cell names one. A bare `$` means the `usual` currency.
pub(super) fn money(
    cell: &Cell,
    text: &str,
    mark: Option<DecimalMark>,
    usual: Option<&str>,
) -> Reading<(Decimal, Option<String>)> {
    let written = match (cell, around_figures(text), mark) {
        (Cell::Number(number, sign), ..) => {
            format!("{number:.4} {}", sign.as_deref().unwrap_or_default())
        }
        (_, Some((before, _, after)), _) if before.contains('(') && after.contains(')') => {
            return Err("an amount in brackets could be negative; write it without them".into());
        }
        (_, Some((before, figures, after)), Some(mark)) => match doubtful_mark(figures) {
            // With a fourth digit they can only be decimals.
            Some(found) if found == mark => format!("{before}{figures}0{after}"),
            Some(_) => format!("{before}{}{after}", figures.replace(['.', ','], "")),
            None => text.to_owned(),
        },
        _ => text.to_owned(),
    };
    let money = parse_money(&written, usual).map_err(explain)?;
    Ok((money.amount.parse()?, money.currency))
}

pub(super) fn currency(text: &str, usual: Option<&str>) -> Reading<String> {
    match parse_money(&format!("1 {text}"), usual) {
        Ok(money) if money.amount == "1" => money.currency.ok_or(ParseError::NotACurrency),
        Err(ParseError::AmbiguousCurrency) => Err(ParseError::AmbiguousCurrency),
        _ => Err(ParseError::NotACurrency),
    }
    .map_err(explain)
}

pub(super) fn is_no_currency(word: &str) -> bool {
    matches!(parse_currency(word), Err(ParseError::NotACurrency))
}

fn explain(why: ParseError) -> String {
    match why {
        ParseError::AmbiguousDate => {
            "the day and month could be either way round; give `dateOrder`".into()
        }
        ParseError::AmbiguousAmount => {
            "the separator could mark thousands or decimals; give `decimalMark`".into()
        }
        ParseError::AmbiguousCurrency => {
            "several currencies have this sign; give the code in the cell or as `currency`".into()
        }
        other => other.to_string(),
    }
}

/// A period as it is written, with the header's unit if it is only a number.
pub(super) fn period(text: &str, unit: Option<&str>) -> Reading<String> {
    if text.parse::<f64>().is_err() {
        return Ok(text.into());
    }
    let Some(unit) = unit else {
        return Err("it needs a unit, in the cell or in the header, as in \"Term (months)\"".into());
    };
    let count = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
    let with_unit = format!("{count} {}", unit.to_lowercase());
    match parse_period(&with_unit) {
        Ok(_) => Ok(with_unit),
        Err(_) => Err("write a whole number of days, weeks, months or years".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_settles_its_dates() {
        let read = |column: &[&str]| {
            let order = unanimous(column.iter().filter_map(|text| order_of(text)));
            date(column[0], order).ok().map(|date| date.to_string())
        };
        for (column, first) in [
            (&["03/04/2025", "25/04/2025"][..], Some("2025-04-03")),
            (&["3/4/25 12:00 AM", "4/25/25"], Some("2025-03-04")),
            (&["03.04.25", "25.04.25"], Some("2025-04-03")),
            (&["03/04/2025", "05/06/2025"], None),
            (&["03/04/2025", "25/04/2025", "04/25/2025"], None),
            (&["4-Mar-25"], Some("2025-03-04")),
            (&["2025-03-04T00:00:00Z"], Some("2025-03-04")),
            (&["March 4, 2025"], Some("2025-03-04")),
            (&["45720"], None),
        ] {
            assert_eq!(read(column).as_deref(), first, "{column:?}");
        }
    }

    #[test]
    fn a_column_settles_its_amounts() {
        let read = |column: &[&str]| {
            let mark = unanimous(column.iter().filter_map(|text| mark_of(text)));
            let cell = Cell::Text(column[0].into());
            money(&cell, column[0], mark, None).ok().map(|(amount, _)| amount)
        };
        for (column, first) in [
            (&["1.200", "12,50"][..], Some("1200")),
            (&["1.200", "12.50"], Some("1.2")),
            (&["1,200", "1,200,000"], Some("1200")),
            (&["1,200 €", "1.200,50 €"], Some("1.2")),
            (&["1.200", "3.400"], None),
            (&["(500)"], None),
        ] {
            assert_eq!(read(column), first.map(|it| it.parse().unwrap()), "{column:?}");
        }
    }
}
