//! One file for each group of keys. A rule ranks its candidates, and the first of the best wins.

mod dates;
mod duration;
mod jurisdiction;
mod names;
mod parties;
mod renewal_term;
mod value;

use std::ops::Range;

use crate::{Key, text::Text, values};

/// How far into a contract its title, date and parties are looked for.
const OPENING: usize = 2500;

/// How a contract speaks of itself.
const ITSELF: &str =
    r"\bthis (?:[a-z-]+ ){0,3}(?:agreement|contract|lease|letter|order|licen[cs]e|nda|addendum)\b";

/// A value, and where in the folded text it stands.
pub(crate) struct Found {
    pub(crate) value: String,
    pub(crate) at: Range<usize>,
}

pub(crate) fn apply(text: &Text, usual: Option<&str>) -> Vec<(Key, Found)> {
    let law = jurisdiction::find(text);
    let place = law.as_ref().map_or("", |law| law.value.as_str());
    let dates = values::date::find(&text.lower, jurisdiction::is_us_state(place));
    let dates: Vec<_> = dates.into_iter().filter_map(|(at, date)| Some((at, date.ok()?))).collect();
    let periods = values::period::find(&text.lower);
    let periods: Vec<_> = periods.filter_map(|(at, period)| Some((at, period.ok()?))).collect();
    let usual: Vec<_> = usual.into_iter().chain([jurisdiction::dollar(place), "JPY"]).collect();
    let value = value::find(text, &usual);
    let renews = duration::renewal(text);
    let renews_itself = renews.as_ref().is_some_and(|renews| renews.value == "true");
    let term = duration::term(text, &periods);
    let length = term.as_ref().map(|term| term.value.as_str());
    let renewal_term = renews_itself.then(|| renewal_term::find(text, &periods, length)).flatten();
    let single = [
        (Key::EffectiveDate, dates::effective(text, &dates)),
        (Key::Jurisdiction, law),
        (Key::Term, term),
        (Key::EndDate, dates::end(text, &dates)),
        (Key::NoticePeriod, duration::notice(text, &periods)),
        (Key::AutoRenewal, renews),
        (Key::RenewalTerm, renewal_term),
        (Key::Value, value),
    ];
    let parties = parties::find(text).into_iter().map(|party| (Key::Party, party));
    parties.chain(single.into_iter().filter_map(|(key, found)| Some((key, found?)))).collect()
}

/// The first candidate of the lowest rank. One with no rank is out.
fn best<T: ToString>(
    candidates: &[(Range<usize>, T)],
    rank: impl Fn(&Range<usize>) -> Option<u8>,
) -> Option<Found> {
    let ranked = candidates.iter().filter_map(|(at, value)| Some((rank(at)?, at, value)));
    let (_, at, value) = ranked.min_by_key(|(rank, at, _)| (*rank, at.start))?;
    Some(Found { value: value.to_string(), at: at.clone() })
}

/// `NEW YORK` and `new york` as `New York`.
fn title_case(words: &str) -> String {
    let word = |word: &str| match word.to_lowercase() {
        small if matches!(small.as_str(), "of" | "and") => small,
        small => {
            let mut letters = small.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
    };
    words.split(' ').map(word).collect::<Vec<String>>().join(" ")
}
