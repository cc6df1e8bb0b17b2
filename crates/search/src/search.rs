//! Reads what someone typed, and walks through the records that match.

use std::collections::HashSet;

use areaway_core::{Area, Handle, Id, Read, Result, refuse};
use areaway_store::full_text::Wanted;
use uuid::Uuid;

use crate::words::{anywhere, in_a_row, in_title, words};

const MOST_WORDS: usize = 50;
const BATCH: usize = 500;

/// A search for the records that hold every word of a text, which has no operators.
///
/// First come those with all words in their title, then those with the words in a row, then the
/// rest; within each, the newest first.
pub struct Search {
    pub(crate) words: Vec<String>,
    /// The ranks still to walk through, the best last.
    ranks: Vec<Vec<Wanted>>,
    below: Uuid,
    seen: HashSet<Uuid>,
}

impl Search {
    /// Refuses a text with no word, or with too many.
    pub fn new(text: &str) -> Result<Self> {
        let words: Vec<_> = words(text).map(|word| word.folded).collect();
        match words.len() {
            0 => refuse!("`text` has no word to search for."),
            1..=MOST_WORDS => {}
            _ => refuse!("`text` has more than {MOST_WORDS} words. Keep the most telling ones."),
        }
        let each = |token: fn(&str) -> String| -> Vec<_> {
            words.iter().map(|word| Wanted { token: token(word), prefix: is_stem(word) }).collect()
        };
        let mut ranks = vec![each(anywhere)];
        if words.len() > 1 {
            let pair = |two: &[String]| Wanted { token: in_a_row(&two[0], &two[1]), prefix: false };
            ranks.push(words.windows(2).map(pair).chain(each(anywhere)).collect());
        }
        ranks.push(each(in_title));
        Ok(Self { words, ranks, below: Uuid::max(), seen: HashSet::new() })
    }

    /// The next ids, best first, until there are no more. Nothing has checked who may see them.
    pub async fn more<T>(&mut self, area: &mut Area<Read>) -> Result<Option<Vec<Id<T>>>> {
        while let Some(rank) = self.ranks.last() {
            let found = area.session_mut().tx()?.search(rank, self.below, BATCH as i64).await?;
            self.below = found.get(BATCH - 1).copied().unwrap_or(Uuid::max());
            if found.len() < BATCH {
                self.ranks.pop();
            }
            let new = found.into_iter().filter(|id| self.seen.insert(*id));
            let new: Vec<_> = new.map(Id::from_uuid).collect();
            if !new.is_empty() {
                return Ok(Some(new));
            }
        }
        Ok(None)
    }
}

/// Whether a word also finds those that start with it. Short ones and numbers would find too much.
pub(crate) fn is_stem(word: &str) -> bool {
    word.chars().count() >= 4 && !word.chars().any(char::is_numeric)
}
