//! Whether a PDF has exactly the words of the Word file that it was made from. Runs in the child.
//!
//! A Word file is several *stories*: its body, its notes, each text box, each header. A story is a
//! row of *pieces*, which are paragraphs and table cells. Layout interleaves them, since a page can
//! end anywhere, but it paints the pieces of a story in order, and the words of a piece in order.
//!
//! So each stretch of the PDF, as painted, must continue a piece or start a story's next one, and at
//! the end every piece must be complete. A lone "3" may be a cell or a page number, so every
//! reading that fits is followed until it fails.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::wording::Wording;
use super::wording::marks::Marks;
use crate::Unreadable;
use crate::text::docx::{self, Shown};
use crate::text::pdf::stretches;

/// Wrong readings fail within a few lines, unless many paragraphs are alike.
const MOST_READINGS: usize = 64;
/// The index of the body among the stories.
const BODY: usize = 0;

/// The first place at which a PDF departs from its Word file. It quotes both.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    expected: String,
    /// With its page, unless the PDF only lacks something.
    found: Option<(usize, String)>,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let expected = &self.expected;
        match &self.found {
            None => write!(out, "The PDF lacks {expected:?}."),
            Some((page, found)) if expected.is_empty() => {
                write!(out, "Page {page} of the PDF adds {found:?}.")
            }
            Some((page, found)) => write!(
                out,
                "Page {page} of the PDF has {found:?} where the Word file has {expected:?}."
            ),
        }
    }
}

pub(crate) fn compare(
    mut both: Vec<u8>,
    docx_bytes: usize,
    limit_mib: u64,
) -> Result<Option<Difference>, Unreadable> {
    let pdf = both.split_off(docx_bytes);
    Ok(first_difference(&docx::stories(&both, limit_mib)?, &stretches::by_page(pdf)?))
}

struct Story {
    pieces: Vec<Wording>,
    shown: Shown,
    /// An earlier story with the same words. It goes first, or each order would be a reading.
    twin: Option<usize>,
}

/// One way to account for the PDF so far.
#[derive(Clone, PartialEq)]
struct Reading {
    /// How many pieces of each story have started.
    started: Vec<usize>,
    unfinished: Vec<Cursor>,
    body: Body,
}

/// How far the body has got on this page. A page's number is painted before it or after it, so a
/// number in its midst is the body's own.
#[derive(Clone, Copy, PartialEq)]
enum Body {
    Ahead,
    Begun,
    Over,
}

#[derive(Clone, Copy, PartialEq)]
struct Cursor {
    story: usize,
    piece: usize,
    sign: usize,
}

/// The furthest that any reading got in a stretch, and what it expected there.
#[derive(Default)]
struct Furthest {
    sign: usize,
    expected: Option<Cursor>,
}

fn first_difference(texts: &[(Shown, String)], pages: &[Vec<String>]) -> Option<Difference> {
    let stories = stories(texts);
    let quote = |cursor: Cursor| stories[cursor.story].pieces[cursor.piece].quote(cursor.sign);
    let started = vec![0; stories.len()];
    let mut readings = vec![Reading { started, unfinished: Vec::new(), body: Body::Ahead }];
    for (page, stretches) in (1..).zip(pages) {
        for stretch in stretches.iter().map(|text| Wording::of(text)) {
            let mut next = Vec::new();
            let mut furthest = Furthest::default();
            for reading in &readings {
                reading.read(&stories, &stretch, &mut next, &mut furthest);
            }
            if stretch.is_only_symbols() {
                next.append(&mut readings);
            }
            if next.is_empty() {
                return Some(Difference {
                    expected: furthest.expected.map(quote).unwrap_or_default(),
                    found: Some((page, stretch.quote(furthest.sign))),
                });
            }
            next.sort_by_key(|reading| reading.unfinished.len());
            next.truncate(MOST_READINGS);
            readings = next;
        }
        let lacking = readings[0].lacking_on(page, &stories);
        readings.retain(|reading| reading.lacking_on(page, &stories).is_none());
        if readings.is_empty() {
            return Some(Difference {
                expected: lacking.map(quote).unwrap_or_default(),
                found: None,
            });
        }
        for reading in &mut readings {
            reading.turn_page(&stories);
        }
    }
    let lacking: Option<Vec<Cursor>> = readings.iter().map(|it| it.lacking(&stories)).collect();
    Some(Difference { expected: quote(lacking?[0]), found: None })
}

fn stories(texts: &[(Shown, String)]) -> Vec<Story> {
    let mut stories = Vec::<Story>::new();
    let mut add = |pieces: Vec<Wording>, shown: Shown| {
        let is_alike =
            |other: Shown| other == shown || (other.is_in_margin() && shown.is_in_margin());
        let twin = stories.iter().rposition(|it| is_alike(it.shown) && it.pieces == pieces);
        stories.push(Story { pieces, shown, twin });
    };
    let marks = Marks::for_texts(texts.iter().map(|(_, text)| text.as_str()));
    // Of two twins, the one that must be printed goes first.
    let mut texts: Vec<_> = texts.iter().collect();
    texts.sort_by_key(|(shown, _)| *shown == Shown::OnAnyPage);
    for (shown, text) in texts {
        let pieces = text.split(['\n', '\x0c', '|']).map(|it| Wording::of(it).without_symbols());
        let pieces = pieces.map(|piece| piece.with_only(marks)).filter(|piece| !piece.is_empty());
        if shown.is_in_margin() {
            pieces.for_each(|piece| add(vec![piece], *shown));
        } else {
            add(pieces.collect(), *shown);
        }
    }
    stories
}

impl Reading {
    /// Adds to `found` each way in which this reading can take in a stretch.
    fn read(
        &self,
        stories: &[Story],
        stretch: &Wording,
        found: &mut Vec<Self>,
        furthest: &mut Furthest,
    ) {
        if stretch.is_empty() {
            return;
        }
        // Each with its place in the stretch, and the kind of story that it has just read.
        let mut partial = vec![(self.clone(), 0, Shown::OnAnyPage)];
        while let Some((reading, from, last)) = partial.pop() {
            let resumed = reading.unfinished.iter().rev().copied().filter(|_| from == 0);
            for cursor in resumed.chain(reading.next_pieces(stories)) {
                let Story { pieces, shown, .. } = &stories[cursor.story];
                // Or a number that was added to a paragraph could pass for the page's.
                if *shown != Shown::Once && last == Shown::Once {
                    continue;
                }
                if cursor.story == BODY && reading.body == Body::Over {
                    continue;
                }
                let piece = &pieces[cursor.piece];
                let (sign, reached) = piece.follow(cursor.sign, stretch, from);
                let moved = Cursor { sign, ..cursor };
                let is_finished = sign == piece.len();
                // Of those that get equally far, the body is the likeliest to have been meant.
                let is_likelier = *shown == Shown::Once
                    && furthest.expected.is_none_or(|other| cursor.story < other.story);
                if reached > furthest.sign || (reached == furthest.sign && is_likelier) {
                    *furthest =
                        Furthest { sign: reached, expected: (!is_finished).then_some(moved) };
                }
                if sign == cursor.sign || (!is_finished && reached < stretch.len()) {
                    continue;
                }
                let mut next = reading.clone();
                next.unfinished.retain(|other| *other != cursor);
                next.unfinished.extend((!is_finished).then_some(moved));
                next.started[cursor.story] = next.started[cursor.story].max(cursor.piece + 1);
                if cursor.story == BODY {
                    next.body = Body::Begun;
                } else if next.body == Body::Begun && piece.is_only_page_number() {
                    next.body = Body::Over;
                }
                if reached < stretch.len() {
                    partial.push((next, reached, *shown));
                } else if !found.contains(&next) {
                    found.push(next);
                }
            }
        }
    }

    fn next_pieces(&self, stories: &[Story]) -> impl Iterator<Item = Cursor> {
        stories.iter().enumerate().filter_map(move |(index, story)| {
            let piece = self.started[index];
            let is_due = story.twin.is_none_or(|twin| self.started[twin] > piece);
            (is_due && piece < story.pieces.len()).then_some(Cursor {
                story: index,
                piece,
                sign: 0,
            })
        })
    }

    /// What a page's end finds missing from its header, its footer or a repeated row.
    fn lacking_on(&self, page: usize, stories: &[Story]) -> Option<Cursor> {
        let is_cut_short = |cursor: &Cursor| stories[cursor.story].shown != Shown::Once;
        let is_overdue = |cursor: &Cursor| match stories[cursor.story].shown {
            Shown::OnFirstPage => page == 1,
            Shown::Again => cursor.piece > 0,
            Shown::Once | Shown::OnAnyPage => false,
        };
        let cut_short = self.unfinished.iter().copied().find(is_cut_short);
        cut_short.or_else(|| self.next_pieces(stories).find(is_overdue))
    }

    fn turn_page(&mut self, stories: &[Story]) {
        self.body = Body::Ahead;
        for (started, story) in self.started.iter_mut().zip(stories) {
            if story.shown != Shown::Once {
                *started = 0;
            }
        }
    }

    fn lacking(&self, stories: &[Story]) -> Option<Cursor> {
        let mut rest = self.unfinished.iter().copied().chain(self.next_pieces(stories));
        rest.find(|cursor| stories[cursor.story].shown == Shown::Once)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row and a note that a page's end cuts through, under a heading row that is repeated.
    const PRINTED: &str = "FEES\n\u{f0b7}\nThe oﬃce costs 1,200 € for 30 non-\nworking days.1\n\
                           No.\nService\n2\nDaily clean-\n1 Except in\n1\x0c\
                           No.\nService\ning\n3\nRepairs ......\nthe second year.\n2";

    fn difference(printed: &str) -> Option<String> {
        let body = "Fees\n• The office costs 1,200 € for 30 non-working days.¹\n\
                    No. | Service\n2 | Daily cleaning\n3 | Repairs";
        let texts = [
            (Shown::Once, body.to_owned()),
            (Shown::Once, "¹ Except in the second year.".to_owned()),
            (Shown::Again, "No. | Service".to_owned()),
            (Shown::OnAnyPage, docx::PAGE_NUMBER.to_string()),
        ];
        difference_from(&texts, printed)
    }

    fn difference_from(texts: &[(Shown, String)], printed: &str) -> Option<String> {
        let lines = |page: &str| page.lines().map(String::from).collect();
        let pages: Vec<Vec<String>> = printed.split('\x0c').map(lines).collect();
        first_difference(texts, &pages).map(|difference| difference.to_string())
    }

    #[test]
    fn layout_is_no_difference() {
        assert_eq!(difference(PRINTED), None);
    }

    #[test]
    fn a_lost_sign_of_a_number_is_a_difference() {
        for (written, damaged) in [
            ("(1,200)", "1,200"),
            ("(EUR 500)", "(EUR 500"),
            ("(-5)", "(5)"),
            ("–5", "5"),
            ("-€5", "€5"),
            ("-EUR 5", "EUR 5"),
            ("500-", "500"),
            ("10-15", "1015"),
            (".5%", "5%"),
            ("5%", "5"),
            ("1/2", "12"),
            ("1:10", "110"),
            ("₩500", "500"),
            ("±3", "3"),
        ] {
            let texts = [(Shown::Once, format!("Fee | {written} net."))];
            for whole in [format!("Fee {written} net."), format!("Fee ....\n{written}\nnet\n.")] {
                assert_eq!(difference_from(&texts, &whole), None, "{whole}");
            }
            assert!(
                difference_from(&texts, &format!("Fee\n{damaged} net.")).is_some(),
                "{damaged}"
            );
        }
        let texts = [(Shown::Once, "(in 10-15 days)".to_owned())];
        assert_eq!(difference_from(&texts, "(in 10-\n15 days\n)"), None);
    }

    #[test]
    fn a_changed_dropped_added_or_moved_word_is_one() {
        for (old, new, named) in [
            ("30", "60", "has \"60 non-\" where the Word file has \"30 non-working"),
            ("1,200", "1.200", "Page 1"),
            ("€", "$", "Page 1"),
            ("1,200 € for 30", "30 € for 1,200", "has \"30 € for"),
            ("non-\n", "\n", "Page 1"),
            ("Repairs", "Repairs 2", "Page 2 of the PDF adds \"2"),
            ("\n3\n", "\n", "has \"Repairs"),
            ("the second year.\n", "", "lacks \"the second year.\""),
        ] {
            let found = difference(&PRINTED.replace(old, new)).unwrap_or_default();
            assert!(found.contains(named), "{new}: {found}");
        }
    }

    #[test]
    fn a_lost_or_moved_tick_is_one() {
        let texts = [(Shown::Once, "Renews: ☒ Yes ☐ No".to_owned())];
        assert_eq!(difference_from(&texts, "Renews:\n☑\nYes ☐ No"), None);
        for printed in ["☐ Yes ☐ No", "☐ Yes ☒ No", "Yes No", "\u{f078} Yes ☐ No"] {
            let found = difference_from(&texts, &format!("Renews: {printed}")).unwrap_or_default();
            assert!(found.contains("the Word file has \"☒ Yes"), "{printed}: {found}");
        }
    }

    #[test]
    fn what_is_printed_on_every_page_stands_in_for_nothing_and_is_whole() {
        let texts = [
            (Shown::Once, "Item | Fee\nDesks | 1\nFee waived | 0".to_owned()),
            (Shown::Again, "Item | Fee".to_owned()),
            (Shown::OnFirstPage, "Contract 4471".to_owned()),
            (Shown::OnAnyPage, docx::PAGE_NUMBER.to_string()),
        ];
        let printed = "Contract 4471\nItem\nFee\nDesks\n1\n1\x0c\
                       Contract 4471\nItem\nFee\nFee waived\n0\n2";
        assert_eq!(difference_from(&texts, printed), None);
        for (old, new) in [
            ("Fee waived", "waived"),
            ("Desks\n1\n", "Desks\n10\n"),
            ("Contract 4471\n", ""),
            ("\x0cContract 4471", "\x0cContract"),
        ] {
            assert!(difference_from(&texts, &printed.replace(old, new)).is_some(), "{old}");
        }
    }
}
