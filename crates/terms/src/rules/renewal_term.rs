//! `renewalTerm`, for a contract that is known to renew by itself.

use std::ops::Range;

use super::{Found, best};
use crate::{pattern::Pattern, text::Text, values::period::Period};

/// What may stand between "renews for" and the period.
const FURTHER: &str = r"(?:(?:an?|one|two|three|four|five|the|another|additional|further|separate|and|successive|consecutive|subsequent|renewal|like|rolling|up to [a-z]+|or more|\(\d+\)|(?:periods?|terms?)(?: of)?),? )*$";

static RENEWS_FOR: Pattern = Pattern::new(&[
    r"\b(?:renew[a-z]*|extend(?:s|ed)?)\b[^.;]{0,100}?\b(?:for|by|every) ",
    FURTHER,
    r"|\bcontinues? (?:thereafter )?for (?:successive|additional|further) ",
    FURTHER,
]);
static LABELLED: Pattern = Pattern::new(&[
    r#"\b(?:renewal|extension) (?:term|period)s?"?\)?(?: ?[:|]| (?:shall be|will be|is|of)(?: for)?) "#,
    FURTHER,
]);
static IS_NOTICE: Pattern = Pattern::new(&[
    r"^(?:'s?)?(?: of)?(?: prior| advance| written)* (?:notice|prior|before|in advance)\b",
]);
/// A renewal that a party must ask for, or that is ruled out.
static NOT_BY_ITSELF: Pattern =
    Pattern::new(&[r"\b(?:may|option to|right to|not)(?: be)? (?:renew|extend)"]);
static BY_ITSELF: Pattern = Pattern::new(&[r"renew|automatic|successive"]);
static YEARLY: Pattern = Pattern::new(&[
    r"\b(?:renew[a-z]*|extend(?:s|ed)?|continues?)(?: automatically| thereafter)* ",
    r"(?:annually|yearly|(?:each|every) year|from year[ -]to[ -]year",
    r"|on an? (?:annual|yearly|year[ -]to[ -]year) basis",
    r"|(?:[^.;]{0,60}? )?for (?:successive|additional|further) (?:annual|yearly)",
    r"|(?:[^.;]{0,60}? )?(?:for|by) (?:another|(?:an?|one(?: \(1\))?) (?:additional|further|more)) year\b)",
]);
static MONTHLY: Pattern = Pattern::new(&[
    r"\b(?:renew[a-z]*|extend(?:s|ed)?|continues?)(?: automatically| thereafter)* ",
    r"(?:monthly|(?:each|every) month|from month[ -]to[ -]month",
    r"|on a (?:monthly|month[ -]to[ -]month) basis|for (?:successive|additional|further) monthly)",
]);
static AS_THE_TERM: Pattern = Pattern::new(&[
    r"\b(?:renew[a-z]*|extend(?:s|ed)?)\b[^.;]{0,60}?\b(?:periods?|terms?) ",
    r"(?:equal(?: in length| in duration)? to the (?:initial|original|expiring) (?:subscription )?(?:term|period)",
    r"|of (?:the same|equal|like) (?:length|duration))\b",
]);

/// `term` is the length of the first term, if that was found.
pub(super) fn find(
    text: &Text,
    periods: &[(Range<usize>, Period)],
    term: Option<&str>,
) -> Option<Found> {
    let counted = best(periods, |at| {
        let before = text.before(at);
        let is_renewal = LABELLED.is_in(before)
            || (RENEWS_FOR.is_in(before)
                && BY_ITSELF.is_in(before)
                && !NOT_BY_ITSELF.is_in(before));
        (is_renewal && !IS_NOTICE.is_in(text.after(at))).then_some(0)
    });
    counted.or_else(|| {
        let yearly = YEARLY.all(&text.lower).map(|at| (at, "1 year"));
        let monthly = MONTHLY.all(&text.lower).map(|at| (at, "1 month"));
        // "Or one year, whichever is shorter" leaves it to a person.
        let repeated =
            AS_THE_TERM.all(&text.lower).filter(|at| !text.after(at).starts_with(" or "));
        let repeated = repeated.filter_map(|at| Some((at, term?)));
        let candidates: Vec<_> = yearly.chain(monthly).chain(repeated).collect();
        best(&candidates, |at| {
            (!NOT_BY_ITSELF.is_in(text.behind(at.end, at.len() + 20))).then_some(0)
        })
    })
}
