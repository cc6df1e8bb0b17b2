//! What a reading reports apart from the text.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One way in which the text may differ from what a person sees, and where.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    /// What is the matter.
    pub kind: WarningKind,
    /// The pages that it concerns, counted from 1 and in order.
    pub pages: Vec<u32>,
}

/// What a [`Warning`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum WarningKind {
    /// Text that nobody sees was left out.
    HiddenText,
    /// Text was kept although people may not see it, such as white text near a picture.
    MaybeHidden,
    /// Invisible characters make text appear in another order than it was typed in.
    Reordered,
    /// Text that is struck through was left out.
    StruckText,
    /// Text was kept although a line runs across it, which may be a border or may cross it out.
    MaybeStruck,
    /// The page is wholly or largely a picture, such as a scan, whose words were not read.
    NotRead,
    /// The text is the invisible layer over a scan, and may have recognition errors.
    Recognised,
    /// Some characters have no known meaning.
    UnknownCharacters,
    /// Something that is shown, such as a picture, a chart or an embedded file, was not read.
    ObjectNotRead,
}

impl fmt::Display for Warning {
    /// A sentence for a person.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pages = name_pages(&self.pages);
        out.write_str(&match self.kind {
            WarningKind::HiddenText => {
                format!("The file has hidden text on {pages}, which was left out.")
            }
            WarningKind::MaybeHidden => {
                format!("Some text on {pages} was read, but may be hidden. Look at the file.")
            }
            WarningKind::Reordered => format!(
                "Hidden characters on {pages} change the order in which text is shown. \
                 Look at the file."
            ),
            WarningKind::StruckText => format!("Struck-through text on {pages} was left out."),
            WarningKind::MaybeStruck => {
                format!("Some text on {pages} was read, but may be crossed out. Look at the file.")
            }
            WarningKind::NotRead => {
                format!("Much of {pages} is a scan, picture or embedded file, and was not read.")
            }
            WarningKind::Recognised => {
                format!("The text on {pages} was recognised from a scan, and may have errors.")
            }
            WarningKind::UnknownCharacters => {
                format!("Some characters on {pages} could not be read. Look at the file.")
            }
            WarningKind::ObjectNotRead => {
                format!("A picture, chart or embedded object on {pages} was not read.")
            }
        })
    }
}

/// Pages as a sentence names them: "page 2", or "pages 1-3, 7".
pub fn name_pages(pages: &[u32]) -> String {
    /// Keeps a warning to a few lines, however long the file.
    const MOST_RANGES: usize = 40;

    let mut pages = pages.to_vec();
    pages.sort_unstable();
    pages.dedup();
    let mut ranges = pages.chunk_by(|page, next| page + 1 == *next);
    let name = |range: &[u32]| match range {
        [first, .., last] => format!("{first}-{last}"),
        _ => range[0].to_string(),
    };
    let named: Vec<_> = ranges.by_ref().take(MOST_RANGES).map(name).collect();
    let named = named.join(", ");
    match ranges.flatten().count() {
        0 if pages.len() == 1 => format!("page {named}"),
        0 => format!("pages {named}"),
        more => format!("pages {named} and {more} more"),
    }
}

/// A margin comment or a pending tracked change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// What it is.
    pub kind: NoteKind,
    /// Counted from 1.
    pub page: u32,
    /// Who made it, as the file says.
    pub author: Option<String>,
    /// The comment, or the text that is inserted or deleted.
    pub text: String,
    /// The passage that a comment is about.
    pub about: Option<String>,
}

/// What a [`Note`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoteKind {
    /// A margin comment, or a PDF's sticky note.
    Comment,
    /// A tracked insertion that has not been accepted.
    Insertion,
    /// A tracked deletion that has not been accepted.
    Deletion,
}
