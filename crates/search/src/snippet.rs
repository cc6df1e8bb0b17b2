//! The passage that best shows why a text matched.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use areaway_core::{Area, Id, Read, Result};

use crate::search::is_stem;
use crate::words::words;
use crate::{Search, pages};

/// The bytes within which matching words count as one passage.
const REACH: usize = 240;
const CONTEXT: usize = 80;

/// A passage of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snippet {
    /// Its page, from 1.
    pub page: usize,
    /// Its words, on one line.
    pub text: String,
}

impl Search {
    /// From a record's pages, the first of the shortest passages that hold the most of the words,
    /// or else their start.
    pub async fn snippet<T>(&self, area: &mut Area<Read>, of: Id<T>) -> Result<Option<Snippet>> {
        let (pages, finder) = (pages(area, of, 1..=i64::MAX).await?, Finder(self.words.clone()));
        Ok(tokio::task::spawn_blocking(move || finder.best(&pages)).await?)
    }
}

struct Finder(Vec<String>);

impl Finder {
    fn best(&self, pages: &[String]) -> Option<Snippet> {
        let passages = pages.iter().enumerate().filter(|(_, page)| !page.is_empty());
        let passages = passages.map(|(page, text)| (page, self.best_in(text)));
        let (page, (_, at)) = passages.min_by_key(|(_, (score, _))| *score)?;
        Some(Snippet { page: page + 1, text: with_context(&pages[page], at) })
    }

    /// The lower the score, the better.
    fn best_in(&self, page: &str) -> ((Reverse<u32>, usize), Range<usize>) {
        let stems: Vec<_> = self.0.iter().map(|word| (word, is_stem(word))).collect();
        let mut best = ((Reverse(0), 0), 0..0);
        // The recent matches: where each starts, and a bit for each of the words that it is.
        let mut recent = VecDeque::<(usize, u64)>::new();
        for word in words(page) {
            let is = |&(wanted, stem): &(&String, bool)| {
                if stem { word.folded.starts_with(wanted) } else { word.folded == *wanted }
            };
            let bits = stems.iter().fold(0, |bits, wanted| bits << 1 | u64::from(is(wanted)));
            if bits == 0 {
                continue;
            }
            recent.push_front((word.at.start, bits));
            recent.retain(|(start, _)| word.at.start - start <= REACH);
            let mut held = 0;
            for (start, bits) in &recent {
                held |= bits;
                let score = (Reverse(held.count_ones()), word.at.start - start);
                if score < best.0 {
                    best = (score, *start..word.at.end.min(word.at.start + REACH));
                }
            }
        }
        best
    }
}

fn with_context(page: &str, at: Range<usize>) -> String {
    let start = page.floor_char_boundary(at.start.saturating_sub(CONTEXT));
    let end = page.ceil_char_boundary((at.end + CONTEXT).min(page.len()));
    let (before, after) = (&page[start..at.start], page.ceil_char_boundary(at.end));
    // Whole words at both ends, where the script has spaces.
    let from = before.find(char::is_whitespace).filter(|_| start > 0).map_or(start, |n| start + n);
    let to = page[after..end].rfind(char::is_whitespace).filter(|_| end < page.len());
    let to = to.map_or(end, |n| after + n);
    let words: Vec<_> = page[from..to].split_whitespace().collect();
    let dots = |cut| if cut { "…" } else { "" };
    format!("{}{}{}", dots(from > 0), words.join(" "), dots(to < page.len()))
}
