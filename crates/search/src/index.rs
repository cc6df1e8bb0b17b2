//! Puts a record's words into the index.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use areaway_core::host::{Party, Shares};
use areaway_core::{Area, Handle, Id, Result, Write};
use areaway_store::full_text::{BUDGET, cost};
use aws_lc_rs::digest::{Context, SHA256};

use crate::tokens::{HAS_GAPS, LACKS_PAIRS, LACKS_WORDS, anywhere, in_a_row, in_title};
use crate::words::{compounds, joined};

/// A longer text takes too long to split into words with a transaction open, since on SQLite every
/// other writer waits for that.
const LONG_TEXT_BYTES: usize = 100_000;

/// Each caller and each area splits one long text at a time.
static LONG_TEXTS: LazyLock<Shares> = LazyLock::new(|| Shares::of(1));

/// How much of what a person sees in a record can be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// All of it.
    Whole,
    /// Not all, as when some pages are scans. [`Search::gaps`](crate::Search::gaps) yields these.
    Partial,
}

/// Makes a record findable by this title and text, in place of what it had.
///
/// A long text is split [`outside`](Handle::outside) the transaction, so pass any error on.
pub async fn index<T>(
    area: &mut Area<Write>,
    subject: Id<T>,
    title: String,
    pages: Vec<String>,
    coverage: Coverage,
) -> Result<()> {
    let bytes: usize = pages.iter().map(String::len).sum();
    let words = if bytes < LONG_TEXT_BYTES {
        split(title, pages).await?
    } else {
        let key = format!("the words of {:?}", fingerprint(&title, &pages));
        area.outside(key, split_in_turn(area.party(), title, pages))?
    };
    let mut tokens = words.to_vec();
    if coverage == Coverage::Partial {
        tokens.push(HAS_GAPS.into());
    }
    Ok(area.session_mut().tx()?.index(subject.uuid(), &tokens).await?)
}

/// Makes a record unfindable.
pub async fn unindex<T>(area: &mut Area<Write>, subject: Id<T>) -> Result<()> {
    Ok(area.session_mut().tx()?.unindex(subject.uuid()).await?)
}

async fn split(title: String, pages: Vec<String>) -> Result<Arc<Vec<String>>> {
    Ok(tokio::task::spawn_blocking(move || Arc::new(words(&title, &pages))).await?)
}

async fn split_in_turn(
    party: Party,
    title: String,
    pages: Vec<String>,
) -> Result<Arc<Vec<String>>> {
    let share = LONG_TEXTS.take(party).await;
    // The thread holds the share, since it goes on if the call is stopped.
    let work = tokio::task::spawn_blocking(move || {
        let _share = share;
        Arc::new(words(&title, &pages))
    });
    Ok(work.await?)
}

/// By content, since a new record has another id in each attempt.
fn fingerprint(title: &str, pages: &[String]) -> impl std::fmt::Debug {
    let mut digest = Context::new(&SHA256);
    digest.update(title.as_bytes());
    for page in pages {
        digest.update(&[0]);
        digest.update(page.as_bytes());
    }
    digest.finish()
}

fn words(title: &str, pages: &[String]) -> Vec<String> {
    let mut tokens = HashSet::new();
    let mut spent = 0;
    let mut add = |token: String| {
        if !tokens.contains(&token) {
            spent += cost(&token);
            return spent <= BUDGET && tokens.insert(token);
        }
        true
    };
    let all = || [title].into_iter().chain(pages.iter().map(String::as_str)).flat_map(compounds);
    let are_all = compounds(title).flat_map(forms).all(|word| add(in_title(&word)))
        && all().flat_map(forms).all(|word| add(anywhere(&word)));
    // Pairs only rank and narrow down, so they get what room is left.
    let mut last_part = String::new();
    let mut last_whole = String::new();
    let has_pairs = all().all(|parts| {
        let whole = joined(&parts);
        let pair = in_a_row(&last_whole, &whole);
        last_whole = whole;
        add(pair)
            && parts.into_iter().all(|part| {
                let pair = in_a_row(&last_part, &part);
                last_part = part;
                add(pair)
            })
    });
    if !has_pairs {
        tokens.insert(LACKS_PAIRS.into());
    }
    if !are_all {
        tokens.insert(LACKS_WORDS.into());
    }
    tokens.into_iter().collect()
}

/// The words by which a compound is found: its parts, each two of them as one, and all as one.
fn forms(mut parts: Vec<String>) -> Vec<String> {
    let mut together: Vec<_> = parts.windows(2).map(joined).collect();
    if parts.len() > 2 {
        together.push(joined(&parts));
    }
    parts.append(&mut together);
    parts
}
