//! Finds a quoted passage in a text, and again once the file has been read anew.

use std::ops::Range;

use crate::diff::{MOST_WORDS, Span, spans};
use crate::words::{Words, is_hyphen, plain};

/// In characters, as for a quote that someone gives.
const LONGEST_QUOTE: usize = 2000;

/// What a remark is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Counted from 1.
    pub page: usize,
    /// A passage that starts on the page.
    pub quote: Option<String>,
}

/// The page, from 1, on which a quoted passage first starts.
///
/// Spacing, line and page breaks, hyphens, the bars between cells, letter case and the shape of
/// quotes do not count.
pub fn find_passage(pages: &[String], passage: &str) -> Option<usize> {
    Pieces::of(pages.iter().map(String::as_str)).find(passage, 0).map(|pages| pages.start + 1)
}

/// Where places in one reading of a file are in another.
///
/// A quote that the new reading spells otherwise, as with a clause number in its middle, takes the
/// new spelling. One whose words are all gone, such as struck ones, stays as it is.
pub(crate) fn follow(old: &[String], new: &[String], places: Vec<Place>) -> Vec<Place> {
    let Some((old, new)) = Words::of(old, MOST_WORDS).zip(Words::of(new, MOST_WORDS)) else {
        let found = |quote: &String| find_passage(new, quote);
        let page = |place: &Place| place.quote.as_ref().and_then(found).unwrap_or(place.page);
        return places.into_iter().map(|place| Place { page: page(&place), ..place }).collect();
    };
    let spans = spans(&old, &new);
    let old_pieces = Pieces::of(old.iter());
    let new_pieces = Pieces::of(new.iter());
    let follow = |Place { page, quote }| {
        let page_start = old.first_on(page);
        let was = quote.as_deref().and_then(|quote| old_pieces.find(quote, page_start));
        let is = moved(&spans, was.clone().unwrap_or(page_start..page_start + 1));
        let unchanged = quote.as_deref().and_then(|quote| new_pieces.find(quote, is.start));
        match unchanged {
            Some(at) if at.start < is.end => Place { page: new.page(at.start), quote },
            _ if was.is_some() && !is.is_empty() => {
                let words = is.start..is.end.min(is.start + LONGEST_QUOTE);
                let quote = new.passage(words).chars().take(LONGEST_QUOTE).collect();
                Place { page: new.page(is.start), quote: Some(quote) }
            }
            _ => Place { page: new.page(is.start), quote },
        }
    };
    places.into_iter().map(follow).collect()
}

/// The new words for some old ones, with all of any change that they begin or end in.
fn moved(spans: &[Span], words: Range<usize>) -> Range<usize> {
    let one = |word: usize| {
        let begun = spans.partition_point(|span| span.removed.start <= word);
        match spans[..begun].last() {
            Some(span) if span.removed.contains(&word) => span.added.clone(),
            Some(span) => {
                let at = span.added.end + (word - span.removed.end);
                at..at + 1
            }
            None => word..word + 1,
        }
    };
    one(words.start).start..one(words.end - 1).end
}

/// Pages or words, end to end, without what a quote may spell otherwise.
struct Pieces {
    whole: String,
    ends: Vec<usize>,
}

impl Pieces {
    fn of<'a>(pieces: impl Iterator<Item = &'a str>) -> Self {
        let mut whole = String::new();
        let mut ends = Vec::new();
        for piece in pieces {
            whole += &bare(piece);
            ends.push(whole.len());
        }
        Self { whole, ends }
    }

    /// The pieces that a passage first lies in, from the piece `first` on.
    fn find(&self, passage: &str, first: usize) -> Option<Range<usize>> {
        let passage = Some(bare(passage)).filter(|passage| !passage.is_empty())?;
        let from = self.ends.get(..first)?.last().copied().unwrap_or(0);
        let start = from + self.whole[from..].find(&passage)?;
        let piece_at = |byte| self.ends.partition_point(|end| *end <= byte);
        Some(piece_at(start)..piece_at(start + passage.len() - 1) + 1)
    }
}

fn bare(text: &str) -> String {
    let counts = |c: &char| !c.is_whitespace() && !is_hyphen(*c) && !matches!(c, '|' | '\u{ad}');
    areaway_core::fold(text).chars().filter(counts).map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passage_is_found_as_people_quote_it() {
        let pages =
            ["The “Buyer’s” du-\nty".into(), String::new(), "ends in\nMay – or June.".into()];
        for (passage, page) in [
            ("the \"buyer's\"", Some(1)),
            ("duty ends", Some(1)),
            ("ends in May - or", Some(3)),
            ("ends in June", None),
            (" ", None),
        ] {
            assert_eq!(find_passage(&pages, passage), page, "{passage}");
        }
    }

    #[test]
    fn a_quote_follows_its_words_into_a_new_reading() {
        let old = ["Fees\nPay in 6030 days. No refunds. Pay up.".into(), "Law\nPay up.".into()];
        let new =
            ["ZX-1", "1. Fees\n1.1 Pay in 30 days. Pay up.", "2. Law\nPay up."].map(String::from);
        let place = |page, quote: &str| Place {
            page,
            quote: Some(quote.to_owned()).filter(|quote| !quote.is_empty()),
        };
        for (before, after) in [
            (place(1, "pay UP"), place(2, "pay UP")),
            (place(2, "Pay up"), place(3, "Pay up")),
            (place(1, "in 6030 days"), place(2, "in 30 days.")),
            (place(1, "Fees Pay in"), place(2, "Fees 1.1 Pay in")),
            (place(1, "No refunds"), place(2, "No refunds")),
            (place(2, ""), place(3, "")),
        ] {
            assert_eq!(follow(&old, &new, vec![before]), [after]);
        }
    }
}
