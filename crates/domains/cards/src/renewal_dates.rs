//! The terms of a contract that renews itself, counted with no regard to what is stored.
//!
//! Each term is counted from the agreed dates and never from the term before it, so that a short
//! month does not move all that follow.

use areaway_lists::prelude::*;
use jiff::{Span, ToSpan};

use crate::dates::{last_day, notice_date, period, whole_months};

/// A hundred years of months. More comes only from a mistyped date or period.
const MAX_RENEWALS: usize = 1200;

/// What a contract says about its dates.
pub(crate) struct Agreed {
    /// The last day of the first term.
    pub end: Date,
    /// The start and the length of the first term, if `end` was derived from them.
    pub first_term: Option<(Date, String)>,
    pub renewal_term: Option<String>,
    pub notice_period: Option<String>,
    pub set_notice: Option<SetNotice>,
}

/// A notice date that a person set, and the last day of the term that they set it for.
#[derive(Clone, Copy)]
pub(crate) struct SetNotice {
    pub date: Date,
    pub term_end: Date,
}

/// The dates of one term.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TermDates {
    pub end: Date,
    pub notice: Option<Date>,
}

impl TermDates {
    /// Whether notice given on this day makes it the last term.
    pub(crate) fn is_ended_by(self, notice_given: Option<Date>) -> bool {
        notice_given.is_some_and(|given| given <= self.notice.unwrap_or(self.end))
    }

    /// The first day of the term after it.
    pub(crate) fn next_start(self) -> Date {
        self.end.saturating_add(1.day())
    }
}

impl Agreed {
    pub(crate) fn first(&self) -> TermDates {
        self.term_ending(self.end, self.renewal().ok())
    }

    /// The terms from the first to the one that runs on `day`, or to the one that notice has ended.
    pub(crate) fn terms_until(
        &self,
        day: Date,
        notice_given: Option<Date>,
    ) -> Result<Vec<TermDates>, String> {
        let mut last = self.first();
        let mut terms = vec![last];
        while last.end < day && !last.is_ended_by(notice_given) {
            if terms.len() > MAX_RENEWALS {
                return Err(format!("it would have renewed over {MAX_RENEWALS} times"));
            }
            let renewal = self.renewal()?;
            let end = self.end_after(renewal, terms.len() as i64);
            last = self.term_ending(end.ok_or("the renewalTerm is too long")?, Some(renewal));
            terms.push(last);
        }
        Ok(terms)
    }

    fn renewal(&self) -> Result<Span, String> {
        let renewal = period("renewalTerm", self.renewal_term.as_deref())?;
        if renewal.is_zero() {
            return Err("the renewalTerm has no length".into());
        }
        Ok(renewal)
    }

    fn end_after(&self, renewal: Span, renewals: i64) -> Option<Date> {
        // The first end may have been cut short by February, and then only the start has the day.
        if let Some((start, term)) = &self.first_term
            && let Some(first) = period("term", Some(term)).ok().and_then(whole_months)
            && let Some(each) = whole_months(renewal)
        {
            return last_day(*start, Span::new().try_months(first + each * renewals).ok()?);
        }
        last_day(self.end.tomorrow().ok()?, renewal.checked_mul(renewals).ok()?)
    }

    fn term_ending(&self, end: Date, renewal: Option<Span>) -> TermDates {
        let by_period = |end| notice_date(Some(end), self.notice_period.as_deref()).ok();
        let notice = match self.set_notice {
            Some(set) if by_period(set.term_end) != Some(set.date) => set.moved_to(end, renewal),
            _ => by_period(end),
        };
        TermDates { end, notice }
    }
}

impl SetNotice {
    /// The same day in the term that ends on `end`: 15 November stays that, year after year.
    fn moved_to(self, end: Date, renewal: Option<Span>) -> Option<Date> {
        let from = self.term_end.saturating_add(1.day());
        let to = end.saturating_add(1.day());
        let goes_by_months = renewal.is_none_or(|renewal| whole_months(renewal).is_some());
        if goes_by_months && from.day() == to.day() {
            let month_number = |date: Date| i64::from(date.year()) * 12 + i64::from(date.month());
            let months = Span::new().try_months(month_number(to) - month_number(from)).ok()?;
            return self.date.checked_add(months).ok();
        }
        self.date.checked_add(to - from).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn date(written: &str) -> Date {
        written.parse().unwrap()
    }

    fn agreed(start: &str, term: &str, renewal_term: &str) -> Agreed {
        let start = date(start);
        Agreed {
            end: last_day(start, period("term", Some(term)).unwrap()).unwrap(),
            first_term: Some((start, term.into())),
            renewal_term: Some(renewal_term.into()),
            notice_period: Some("30 days".into()),
            set_notice: None,
        }
    }

    fn term_on(agreed: &Agreed, day: &str, notice_given: Option<&str>) -> TermDates {
        agreed.terms_until(date(day), notice_given.map(date)).unwrap().pop().unwrap()
    }

    #[test]
    fn terms_do_not_drift() {
        for (start, term, renewal_term, day, end) in [
            ("2020-01-01", "2 years", "1 year", "2021-12-31", "2021-12-31"),
            ("2020-01-01", "2 years", "1 year", "2022-01-01", "2022-12-31"),
            ("2020-01-01", "2 years", "1 year", "2026-06-01", "2026-12-31"),
            ("2027-01-31", "1 month", "1 month", "2027-03-01", "2027-03-30"),
            ("2027-01-31", "1 month", "1 month", "2027-08-15", "2027-08-30"),
            ("2022-03-01", "1 year", "1 year", "2023-06-01", "2024-02-29"),
            ("2024-02-29", "1 year", "1 year", "2027-06-01", "2028-02-28"),
            ("2027-01-01", "1 month", "2 weeks", "2027-02-15", "2027-02-28"),
        ] {
            let found = term_on(&agreed(start, term, renewal_term), day, None);
            assert_eq!(found.end, date(end), "{start} on {day}");
        }
    }

    #[test]
    fn late_notice_ends_the_next_term() {
        let agreed = agreed("2020-01-01", "1 year", "1 year");
        assert_eq!(term_on(&agreed, "2026-06-01", Some("2022-12-01")).end, date("2022-12-31"));
        assert_eq!(term_on(&agreed, "2026-06-01", Some("2022-12-02")).end, date("2023-12-31"));
    }

    #[test]
    fn a_notice_date_that_was_set_keeps_its_day_in_a_leap_year() {
        let mut agreed = agreed("2022-04-01", "1 year", "1 year");
        agreed.set_notice = Some(SetNotice { date: date("2023-02-15"), term_end: agreed.end });
        assert_eq!(term_on(&agreed, "2024-01-01", None).notice, Some(date("2024-02-15")));
    }

    #[test]
    fn terms_that_cannot_be_counted_say_why() {
        for (renewal_term, why) in
            [("0 days", "no length"), ("1 day", "over 1200 times"), ("as agreed", "be counted")]
        {
            let agreed = agreed("2000-01-01", "1 year", renewal_term);
            let problem = agreed.terms_until(date("2026-01-01"), None).err().unwrap();
            assert!(problem.contains(why), "{problem}");
        }
    }
}
