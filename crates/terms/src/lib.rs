//! Suggests the terms of an English-language contract from its text, by rules and with no model.
//!
//! Each rule finds the values of one kind (names, dates, periods, amounts) and judges each by the
//! few words around it, so time grows in step with the text. Nothing here reads a file or a clock.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.
//!
//! ```
//! use areaway_terms::{Key, parse_period, suggest};
//!
//! let terms = suggest(&["Cover", "This Agreement shall expire two (2) years after it is signed."]);
//! assert_eq!((terms[0].key, terms[0].value.as_str(), terms[0].page), (Key::Term, "2 years", 2));
//! assert_eq!(parse_period(&terms[0].value)?.get_years(), 2);
//! # Ok::<(), areaway_terms::ParseError>(())
//! ```

mod pattern;
mod rules;
pub mod score;
mod term;
mod text;
mod values;

pub use term::{Key, Term};
pub use values::{
    ParseError, WrittenMoney, decimal_places, disambiguate_printed, parse_currency, parse_date,
    parse_money, parse_number, parse_period,
};

/// The terms found in `pages`, in the order of [`Key::ALL`]. Only [`Key::Party`] can repeat, and a
/// key that the text does not state is left out.
///
/// This is work for the processor, so an async caller should use a blocking thread.
pub fn suggest(pages: &[impl AsRef<str>]) -> Vec<Term> {
    suggest_in(pages, None)
}

/// As [`suggest`], but a bare `$` or `¥` means the `usual` currency if that has the sign. Otherwise
/// the governing law decides which dollar it is.
pub fn suggest_in(pages: &[impl AsRef<str>], usual: Option<&str>) -> Vec<Term> {
    let text = text::Text::new(pages.iter().map(AsRef::as_ref).collect());
    let terms = rules::apply(&text, usual).into_iter().map(|(key, found)| {
        let (page, quote) = text.quote(found.at);
        Term { key, value: found.value, quote: quote.to_owned(), page }
    });
    terms.collect()
}
