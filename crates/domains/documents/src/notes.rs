//! Margin comments and pending tracked changes, which are kept beside their page's text.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use areaway_lists::prelude::*;
use areaway_reader as reader;
use serde::Deserialize;

use crate::DocumentVersion;

/// Untrusted data from the file.
#[output]
#[derive(Clone, Deserialize)]
pub(crate) struct Note {
    kind: Kind,
    author: Option<String>,
    text: String,
    about: Option<String>,
}

#[choice]
enum Kind {
    Comment,
    Insertion,
    Deletion,
}

impl Note {
    /// What its names and punctuation take in a result.
    const FRAME_BYTES: usize = 60;

    /// About what it takes in a result.
    pub(crate) fn bytes(&self) -> usize {
        let extras = [&self.author, &self.about].into_iter().flatten();
        Self::FRAME_BYTES + self.text.len() + extras.map(String::len).sum::<usize>()
    }

    /// Shortens a note that would not fit in a result by itself.
    pub(crate) fn cut_to(&mut self, room: usize) {
        let extras = [&mut self.author, &mut self.about].into_iter().flatten();
        for text in extras.chain([&mut self.text]).filter(|text| text.len() > room / 3) {
            text.truncate(text.floor_char_boundary(room / 3));
            text.push_str("… [cut here]");
        }
    }
}

impl From<&reader::Note> for Note {
    fn from(note: &reader::Note) -> Self {
        let kind = match note.kind {
            reader::NoteKind::Comment => Kind::Comment,
            reader::NoteKind::Insertion => Kind::Insertion,
            reader::NoteKind::Deletion => Kind::Deletion,
        };
        Self {
            kind,
            author: note.author.clone(),
            text: note.text.clone(),
            about: note.about.clone(),
        }
    }
}

/// The version's pages must be stored already.
pub(crate) async fn store_notes(
    area: &mut Area<Write>,
    version: Id<DocumentVersion>,
    notes: &[reader::Note],
) -> Result<()> {
    let mut by_page = BTreeMap::<u32, Vec<Note>>::new();
    for note in notes {
        by_page.entry(note.page).or_default().push(note.into());
    }
    for (page, notes) in by_page {
        let notes = serde_json::to_string(&notes)?;
        areaway_search::store_page_notes(area, version, page.into(), &notes).await?;
    }
    Ok(())
}

/// The notes of these pages, by page.
pub(crate) async fn notes_on(
    area: &mut Area<Read>,
    version: Id<DocumentVersion>,
    pages: RangeInclusive<i64>,
) -> Result<BTreeMap<i64, Vec<Note>>> {
    let stored = areaway_search::page_notes(area, version, pages).await?;
    stored.into_iter().map(|(page, notes)| Ok((page, serde_json::from_str(&notes)?))).collect()
}
