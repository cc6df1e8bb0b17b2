//! A text as the words that are compared, each with its place.

use std::ops::Range;

use areaway_search::is_unspaced;

/// So that 三十 changed to 九十 shows as those two numbers.
const HAN_DIGITS: &str = "〇零一二三四五六七八九十百千万萬亿億两兩壹贰貳叁參肆伍陆陸柒捌玖拾佰仟";

pub(crate) struct Words<'a> {
    pages: &'a [String],
    all: Vec<Word>,
}

struct Word {
    /// Counted from 0.
    page: usize,
    at: Range<usize>,
}

impl<'a> Words<'a> {
    /// `None` if there are more than `most`.
    pub(crate) fn of(pages: &'a [String], most: usize) -> Option<Self> {
        let words = pages.iter().enumerate();
        let words = words.flat_map(|(page, text)| split(text).map(move |at| Word { page, at }));
        let all: Vec<_> = words.take(most + 1).collect();
        (all.len() <= most).then_some(Self { pages, all })
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn get(&self, index: usize) -> &'a str {
        let Word { page, at } = &self.all[index];
        &self.pages[*page][at.clone()]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Counted from 1. Past the last word, it is that word's.
    pub(crate) fn page(&self, index: usize) -> usize {
        self.all.get(index).or(self.all.last()).map_or(1, |word| word.page + 1)
    }

    /// The first word on a page or after it.
    pub(crate) fn first_on(&self, page: usize) -> usize {
        self.all.partition_point(|word| word.page + 1 < page)
    }

    /// These words as they are written, on one line.
    pub(crate) fn passage(&self, words: Range<usize>) -> String {
        let mut text = String::new();
        for index in words.clone() {
            let word = &self.all[index];
            let touches = |last: &Word| (last.page, last.at.end) == (word.page, word.at.start);
            if index > words.start && !touches(&self.all[index - 1]) {
                text.push(' ');
            }
            text.extend(self.get(index).chars().filter(|c| *c != '\n'));
        }
        text
    }
}

/// What stands between spaces, but a word that is broken after a hyphen is one. In a script
/// without spaces, each character is a word.
fn split(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = text.len() - text[end..].trim_start().len();
        end = start + unbroken_length(&text[start..])?;
        while let Some(before) = text[start..end].strip_suffix(is_hyphen) {
            let rest = text[end..].trim_start();
            let is_letter = |c: char| c.is_alphanumeric() && !stands_alone(c);
            if !before.ends_with(is_letter) || !rest.starts_with(is_letter) {
                break;
            }
            end = text.len() - rest.len() + unbroken_length(rest)?;
        }
        Some(start..end)
    })
}

fn unbroken_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let end = if HAN_DIGITS.contains(first) {
        text.find(|c| !HAN_DIGITS.contains(c))
    } else if stands_alone(first) {
        Some(first.len_utf8())
    } else {
        text.find(|c: char| c.is_whitespace() || stands_alone(c))
    };
    Some(end.unwrap_or(text.len()))
}

/// Such scripts have punctuation of their own, which no space follows either.
pub(crate) fn stands_alone(c: char) -> bool {
    is_unspaced(c)
        || matches!(c, '\u{3001}'..='\u{303f}')
        || (matches!(c, '\u{ff01}'..='\u{ff65}') && !c.is_alphanumeric())
}

pub(crate) fn is_hyphen(c: char) -> bool {
    plain(c) == '-'
}

/// The typewriter's form of a quote or dash, which programs swap for others unasked.
pub(crate) fn plain(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2010}'..='\u{2015}' => '-',
        c => c,
    }
}
