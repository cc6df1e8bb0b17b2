//! The rules as a caller sees them. Every sentence here was written for these tests.

mod clauses;
mod contracts;
mod parties;
mod score;
mod values;

use areaway_terms::{Key, Term, suggest};

/// The terms of `pages`, having checked that each quote is where it says.
fn checked(pages: &[&str]) -> Vec<Term> {
    let terms = suggest(pages);
    for term in &terms {
        assert!(!term.quote.is_empty() && pages[term.page - 1].contains(&term.quote), "{term:?}");
    }
    terms
}

/// Asserts the values of `key` in each text, joined by `; `, and reports every difference at once.
#[track_caller]
fn assert_finds(key: Key, cases: &[(&str, &str)]) {
    let differences = cases.iter().filter_map(|(text, expected)| {
        let terms = checked(&[text]).into_iter().filter(|term| term.key == key);
        let found = terms.map(|term| term.value).collect::<Vec<_>>().join("; ");
        (found != *expected).then(|| format!("{text}\n  gave {found:?}, not {expected:?}\n"))
    });
    let differences: String = differences.collect();
    assert!(differences.is_empty(), "{differences}");
}
