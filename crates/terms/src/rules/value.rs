//! `value`.

use super::{Found, best};
use crate::{pattern::Pattern, text::Text, values::money};

/// A cue counts only for the first amount after it.
const THEN: &str = r"\b[^$;]{0,100}$";

static TOTAL: Pattern = Pattern::new(&[
    r"\b(?:(?:total|aggregate) (?:[a-z]+ ){0,2}(?:value|price|fees?|amount|rent|charges?|costs?|consideration|sum)",
    r"|(?:contract|purchase|order) (?:value|price|sum)|(?:fixed|flat) (?:fee|price)|a total of|grand total)",
    THEN,
    r"|\b(?:total|value)[ :|]+$",
]);
static IN_TOTAL: Pattern = Pattern::new(&[r"^\)?,? in total\b"]);
static FEE: Pattern = Pattern::new(&[r"\b(?:fees?|rent|price|pays?|charges?|retainer)", THEN]);
static YEARLY: Pattern = Pattern::new(&[r"\b(?:annual|yearly|per (?:year|annum)|a year)"]);
static NOT_A_PRICE: Pattern = Pattern::new(&[
    r"\b(?:liab|insur|indemn|damages|penalt|deposit|late (?:fee|charge|payment)|interest (?:at|of|on)|par value|expenses|attorney)",
    r"[^$;]{0,200}$",
]);
static A_RATE: Pattern = Pattern::new(&[
    r"^\)?(?: ?/ ?| per | an? | each )(?:hour|day|share|unit|user|seat|item|mile|square|occurrence|claim)|^ par value",
]);

pub(super) fn find(text: &Text, dollar: &str) -> Option<Found> {
    best(&money::find(text, dollar), |at| {
        let (before, after) = (text.before(at), text.after(at));
        if NOT_A_PRICE.is_in(before) || A_RATE.is_in(after) {
            None
        } else if TOTAL.is_in(before) || IN_TOTAL.is_in(after) {
            Some(0)
        } else {
            let yearly =
                YEARLY.is_in(text.behind(at.start, 50)) || YEARLY.is_in(text.ahead(at.end, 12));
            FEE.is_in(before).then_some(if yearly { 1 } else { 2 })
        }
    })
}
