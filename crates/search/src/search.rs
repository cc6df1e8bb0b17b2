//! Walks through the records that match a search.

use std::collections::HashSet;

use areaway_core::{Area, Handle, Id, Read, Result};
use areaway_store::full_text::Wanted;
use uuid::Uuid;

use crate::query::Query;
use crate::tokens::{HAS_GAPS, LACKS_WORDS};

/// Enough for a usual page, and few enough to be among the newest records if a word is common.
const FIRST_BATCH: usize = 25;
const LATER_BATCH: usize = 500;

/// A search for the records that hold every word, "quoted phrase" and hyphenated term of a text,
/// or one of those on either side of an `OR`.
///
/// First come those with the exact words: in their title, then in a row, then anywhere. Then come
/// those with other forms of them. Within each group, the newest are first. Last come the records
/// with more words than the index holds, whose text must be read.
pub struct Search {
    pub(crate) query: Query,
    /// The ranks still to walk through, the best last.
    ranks: Vec<Wanted>,
    below: Uuid,
    seen: HashSet<Uuid>,
    /// Whether the last ids were yielded only because the index lacks some of their words.
    is_past_the_index: bool,
}

impl Search {
    /// Refuses a text with no word, or with too many.
    pub fn new(text: &str) -> Result<Self> {
        let query = Query::parse(text)?;
        let mut ranks = query.ranks();
        ranks.push(Wanted::Token(LACKS_WORDS.into()));
        ranks.reverse();
        Ok(Self {
            query,
            ranks,
            below: Uuid::max(),
            seen: HashSet::new(),
            is_past_the_index: false,
        })
    }

    /// A search for the records in which any other can miss words.
    pub fn gaps() -> Self {
        Self {
            query: Query { clauses: Vec::new() },
            ranks: vec![Wanted::Token(HAS_GAPS.into())],
            below: Uuid::max(),
            seen: HashSet::new(),
            is_past_the_index: false,
        }
    }

    /// Whether a record that [`more`](Self::more) has just yielded matches only if it
    /// [`is_in`](Self::is_in) its text.
    pub fn needs_the_text(&self) -> bool {
        self.is_past_the_index || self.query.needs_the_text()
    }

    /// The next ids, best first, until there are no more. Nothing has checked who may see them.
    pub async fn more<T>(&mut self, area: &mut Area<Read>) -> Result<Option<Vec<Id<T>>>> {
        while let Some(rank) = self.ranks.last() {
            let batch = if self.below == Uuid::max() { FIRST_BATCH } else { LATER_BATCH };
            let found = area.session_mut().tx()?.search(rank, self.below, batch as i64).await?;
            self.is_past_the_index = matches!(rank, Wanted::Token(token) if token == LACKS_WORDS);
            self.below = found.get(batch - 1).copied().unwrap_or(Uuid::max());
            if found.len() < batch {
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
