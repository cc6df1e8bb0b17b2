//! The dates that follow from a contract's terms. An error is the reason that one does not.

use areaway_terms::parse_period;
use jiff::civil::Date;
use jiff::{Span, ToSpan};

/// The last day of the term: one year from 1 March ends on the last day of February.
pub(crate) fn end_date(start: Option<Date>, term: Option<&str>) -> Result<Date, String> {
    let start = start.ok_or("there is no effectiveDate")?;
    let term = period("term", term)?;
    let anniversary = start.checked_add(term).map_err(|_| "the term is too long")?;
    // A month from 31 January has been cut short to the end of February, which is its last day.
    let whole_months = term.get_days() == 0 && term.get_weeks() == 0;
    if whole_months && anniversary.day() < start.day() {
        return Ok(anniversary);
    }
    Ok(anniversary.saturating_sub(1.day()).max(start))
}

/// The last day on which notice can be given.
pub(crate) fn notice_date(end: Option<Date>, notice: Option<&str>) -> Result<Date, String> {
    let notice = period("noticePeriod", notice)?;
    let date = end.ok_or("there is no endDate")?.checked_sub(notice).ok();
    Ok(date.filter(|date| date.year() > 0).ok_or("the noticePeriod is too long")?)
}

fn period(name: &str, written: Option<&str>) -> Result<Span, String> {
    let written = written.ok_or_else(|| format!("there is no {name}"))?;
    parse_period(written).map_err(|why| format!("the {name} cannot be counted ({why})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_ends_the_day_before_its_anniversary() {
        for (start, term, end) in [
            ("2027-03-01", "2 years", "2029-02-28"),
            ("2027-01-01", "18 months", "2028-06-30"),
            ("2027-01-31", "1 month", "2027-02-28"),
            ("2028-02-29", "one (1) year", "2029-02-28"),
            ("2027-01-31", "30 days", "2027-03-01"),
        ] {
            assert_eq!(end_date(start.parse().ok(), Some(term)).unwrap().to_string(), end);
        }
    }

    #[test]
    fn notice_is_counted_back_from_the_end() {
        let end = "2029-05-31".parse().ok();
        assert_eq!(notice_date(end, Some("90 days")).unwrap().to_string(), "2029-03-02");
        assert_eq!(notice_date(end, Some("3 months")).unwrap().to_string(), "2029-02-28");
        assert_eq!(notice_date(None, Some("90 days")).unwrap_err(), "there is no endDate");
    }
}
