//! The dates that follow from a contract's terms, unless a person sets them outright.
//!
//! These are the agreed dates. A card that has renewed itself shows later ones: see `renewing`.

use areaway_lists::Field;
use areaway_lists::prelude::*;
use areaway_terms::parse_period;
use jiff::{Span, ToSpan};

use crate::Card;

/// A date, or the reason that none follows.
type Derivation = Result<Date, String>;

/// A date of a card that is counted from another by a period.
pub struct Derived {
    /// Its name in results.
    pub name: &'static str,
    pub(crate) field: Field<Card, Option<Date>>,
    pub(crate) flag: Field<Card, Option<bool>>,
    from: Field<Card, Option<Date>>,
    period: Field<Card, Option<String>>,
    count: fn(Option<Date>, Option<&str>) -> Derivation,
    /// The values of those four fields.
    read: fn(&Card) -> Stored<'_>,
}

struct Stored<'a> {
    value: Option<Date>,
    is_derived: Option<bool>,
    from: Option<Date>,
    period: Option<&'a str>,
}

/// The last day of the term.
pub static END_DATE: Derived = Derived {
    name: "endDate",
    field: Card::END_DATE,
    flag: Card::END_DATE_DERIVED,
    from: Card::EFFECTIVE_DATE,
    period: Card::TERM,
    count: end_date,
    read: |card| Stored {
        value: card.agreed_end_date.or(card.end_date),
        is_derived: card.end_date_derived,
        from: card.effective_date,
        period: card.term.as_deref(),
    },
};

/// The end, less the notice period.
pub static NOTICE_DATE: Derived = Derived {
    name: "noticeDate",
    field: Card::NOTICE_DATE,
    flag: Card::NOTICE_DATE_DERIVED,
    from: Card::END_DATE,
    period: Card::NOTICE_PERIOD,
    count: notice_date,
    read: |card| Stored {
        value: card.agreed_notice_date.or(card.notice_date),
        is_derived: card.notice_date_derived,
        from: card.agreed_end_date.or(card.end_date),
        period: card.notice_period.as_deref(),
    },
};

/// These read a flag that callers may not, so the card must be loaded without their rules.
impl Derived {
    pub(crate) fn value(&self, card: &Card) -> Option<Date> {
        (self.read)(card).value
    }

    /// The date, if a person set it.
    pub fn outright(&self, card: &Card) -> Option<Date> {
        let stored = (self.read)(card);
        stored.value.filter(|_| stored.is_derived != Some(true))
    }

    /// What follows from the card's other terms.
    pub fn derivation(&self, card: &Card) -> Derivation {
        let stored = (self.read)(card);
        (self.count)(stored.from, stored.period)
    }

    pub(crate) fn follows(&self, card: &Card) -> bool {
        self.value(card).is_some_and(|value| self.derivation(card) == Ok(value))
    }

    pub(crate) fn is_of_unknown_origin(&self, card: &Card) -> bool {
        let stored = (self.read)(card);
        stored.value.is_some() && stored.is_derived.is_none()
    }

    /// Brings the date in line with a write, and gives what the writer should know about that.
    pub(crate) fn settle(&self, draft: &mut Draft<Card>) -> Option<String> {
        let is_given = draft.is_given(self.field);
        let old = draft.before().and_then(|card| self.value(card));
        let old_from = draft.before().and_then(|card| (self.read)(card).from);
        if !is_given && draft.get(self.from) == old_from && !draft.changes(self.period) {
            return None;
        }
        let name = self.name;
        let period = draft.get(self.period).filter(|period| !period.trim().is_empty());
        let derivation = (self.count)(draft.get(self.from), period.as_deref());
        let was_derived = draft.get(self.flag) == Some(true);

        // A derived date that is sent back unchanged sets nothing: models echo whole records.
        let is_set = draft.get(self.field) != old || !was_derived;
        if let Some(date) = draft.get(self.field).filter(|_| is_set) {
            if is_given {
                draft.set(self.flag, false);
            }
            let derived = derivation.ok().filter(|derived| *derived != date)?;
            return Some(format!(
                "{name} is set outright to {date}, though the other terms give {derived}. Set it \
                 to null to have it derived."
            ));
        }

        let is_cleared_by_hand = is_given && draft.get(self.field).is_none();
        draft.set(self.field, derivation.clone().ok());
        draft.set(self.flag, derivation.is_ok().then_some(true));
        match derivation {
            Ok(date) if Some(date) != old || is_cleared_by_hand => {
                Some(format!("{name} is derived as {date}."))
            }
            Err(why) if old.is_some() && !is_cleared_by_hand => {
                Some(format!("{name} is cleared: {why}."))
            }
            Err(why) if period.is_some() && draft.changes(self.period) => {
                Some(format!("{name} could not be derived: {why}."))
            }
            _ => None,
        }
    }
}

pub(crate) fn end_date(start: Option<Date>, term: Option<&str>) -> Derivation {
    let start = start.ok_or("there is no effectiveDate")?;
    let term = period("term", term)?;
    Ok(last_day(start, term).ok_or("the term is too long")?)
}

/// The last day of a term: one year from 1 March ends on the last day of February.
pub(crate) fn last_day(start: Date, term: Span) -> Option<Date> {
    let anniversary = start.checked_add(term).ok()?;
    // A month from 31 January has been cut short to the end of February, which is its last day.
    if whole_months(term).is_some() && anniversary.day() < start.day() {
        return Some(anniversary);
    }
    Some(anniversary.saturating_sub(1.day()).max(start))
}

/// A period in months, unless it has days or weeks.
pub(crate) fn whole_months(period: Span) -> Option<i64> {
    let months = i64::from(period.get_years()) * 12 + i64::from(period.get_months());
    (period.get_days() == 0 && period.get_weeks() == 0).then_some(months)
}

/// The last day on which notice can be given.
pub(crate) fn notice_date(end: Option<Date>, notice: Option<&str>) -> Derivation {
    let notice = period("noticePeriod", notice)?;
    let date = end.ok_or("there is no endDate")?.checked_sub(notice).ok();
    Ok(date.filter(|date| date.year() > 0).ok_or("the noticePeriod is too long")?)
}

pub(crate) fn period(name: &str, written: Option<&str>) -> Result<Span, String> {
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
