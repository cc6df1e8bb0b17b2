//! Puts a record's words into the index.

use std::collections::HashSet;

use areaway_core::{Area, Handle, Id, Result, Write};
use areaway_store::full_text::{BUDGET, cost};

use crate::tokens::{HAS_GAPS, LACKS_PAIRS, anywhere, in_a_row, in_title};
use crate::words::{compounds, joined};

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
/// Says whether every word fits. If not, those that first appear late in the text are left out.
pub async fn index<T>(
    area: &mut Area<Write>,
    subject: Id<T>,
    title: String,
    pages: Vec<String>,
    coverage: Coverage,
) -> Result<bool> {
    let (mut tokens, whole) = tokio::task::spawn_blocking(move || tokens(&title, &pages)).await?;
    if !whole || coverage == Coverage::Partial {
        tokens.push(HAS_GAPS.into());
    }
    area.session_mut().tx()?.index(subject.uuid(), &tokens).await?;
    Ok(whole)
}

/// Makes a record unfindable.
pub async fn unindex<T>(area: &mut Area<Write>, subject: Id<T>) -> Result<()> {
    Ok(area.session_mut().tx()?.unindex(subject.uuid()).await?)
}

fn tokens(title: &str, pages: &[String]) -> (Vec<String>, bool) {
    let (mut tokens, mut spent) = (HashSet::new(), 0);
    let mut add = |token: String| {
        if !tokens.contains(&token) {
            spent += cost(&token);
            return spent <= BUDGET && tokens.insert(token);
        }
        true
    };
    let all = || [title].into_iter().chain(pages.iter().map(String::as_str)).flat_map(compounds);
    let whole = compounds(title).flat_map(forms).all(|word| add(in_title(&word)))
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
    (tokens.into_iter().collect(), whole)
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
