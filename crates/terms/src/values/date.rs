use std::ops::Range;

use jiff::civil::Date;

use crate::{ParseError, pattern::Pattern, text::Text};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: &str = "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?\
    |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY: &str = r"(\d\d?|first)(?: ?(?:st|nd|rd|th))?";
const YEAR: &str = r"((?:19|2[01])\d\d)(?:\b|_)";

// Underscores are what is left of the blanks of a form that was filled in.
static MONTH_FIRST: Pattern = Pattern::new(&[r"\b_*", MONTH, "[ ._]*", DAY, "[ ,_]+", YEAR]);
static DAY_FIRST: Pattern =
    Pattern::new(&[r"\b_*", DAY, "[ ._-]*(?:day )?(?:of[ _]+)?", MONTH, "[ .,_-]+", YEAR]);
static FIGURES: Pattern = Pattern::new(&[r"\b(\d{1,4})([-/.])(\d\d?)([-/.])(\d{1,4})\b"]);

/// Reads `2027-03-01`, `1 March 2027`, `March 1st, 2027` and the like. A date in figures that does
/// not start with its year is read only if it can mean just one day.
pub fn parse_date(written: &str) -> Result<Date, ParseError> {
    let text = Text::new(vec![written.trim().trim_end_matches('.')]);
    let whole = 0..text.lower.trim_end().len();
    let found = find(&text.lower, false).into_iter().find(|(at, _)| *at == whole);
    found.ok_or(ParseError::NotADate)?.1
}

/// Every date in order. `american` settles `03/04/2027` as March.
pub(crate) fn find(lower: &str, american: bool) -> Vec<(Range<usize>, Result<Date, ParseError>)> {
    let named = |year: Range<usize>, month: Range<usize>, day: Range<usize>| {
        let month = MONTHS.iter().position(|name| lower[month.clone()].starts_with(name))?;
        let day = if &lower[day.clone()] == "first" { 1 } else { lower[day].parse().ok()? };
        Date::new(lower[year].parse().ok()?, month as i8 + 1, day).ok().map(Ok)
    };
    let month_first = MONTH_FIRST.groups(lower).map(|(at, [m, d, y])| (at, named(y, m, d)));
    let day_first = DAY_FIRST.groups(lower).map(|(at, [d, m, y])| (at, named(y, m, d)));
    let figures = FIGURES
        .groups(lower)
        .map(|(at, parts)| (at, in_figures(parts.map(|part| &lower[part]), american)));
    let all = month_first.chain(day_first).chain(figures);
    let mut dates: Vec<_> = all.filter_map(|(at, date)| Some((at, date?))).collect();
    dates.sort_by_key(|(at, _)| at.start);
    dates
}

fn in_figures(parts: [&str; 5], american: bool) -> Option<Result<Date, ParseError>> {
    let [first, separator, second, other_separator, last] = parts;
    if separator != other_separator {
        return None;
    }
    let date =
        |year, month: &str, day: &str| Date::new(year, month.parse().ok()?, day.parse().ok()?).ok();
    let year = match (first.len(), last.len(), last.parse::<i16>().ok()?) {
        (4, ..) => return date(first.parse().ok()?, second, last).map(Ok),
        (_, 4, year @ 1900..2200) => year,
        // With full stops, this is more likely the number of a clause.
        (_, 2, year) if separator != "." => year + if year < 69 { 2000 } else { 1900 },
        _ => return None,
    };
    match (date(year, first, second), date(year, second, first)) {
        (Some(one), Some(other)) if one != other && !american => {
            Some(Err(ParseError::AmbiguousDate))
        }
        (one, other) => one.or(other).map(Ok),
    }
}
