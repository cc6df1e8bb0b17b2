//! Puts a record's words into the index.

use std::collections::HashSet;

use areaway_core::{Area, Handle, Id, Result, Write};
use areaway_store::full_text::{BUDGET, cost};

use crate::words::{anywhere, in_a_row, in_title, words};

/// Makes a record findable by this title and text, in place of what it had.
///
/// Says whether every word fits. If not, those that first appear late in the text are left out.
pub async fn index<T>(
    area: &mut Area<Write>,
    subject: Id<T>,
    title: String,
    pages: Vec<String>,
) -> Result<bool> {
    let (tokens, whole) = tokio::task::spawn_blocking(move || tokens(&title, &pages)).await?;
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
    let titled = || words(title).map(|word| word.folded);
    let text = || pages.iter().flat_map(|page| words(page)).map(|word| word.folded);
    let whole = titled().all(|word| add(in_title(&word)))
        && titled().chain(text()).all(|word| add(anywhere(&word)));
    // Pairs only rank, so they get what room is left.
    let mut previous = String::new();
    for word in text() {
        if !add(in_a_row(&previous, &word)) {
            break;
        }
        previous = word;
    }
    (tokens.into_iter().collect(), whole)
}
