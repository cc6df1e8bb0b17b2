//! What a reading reports apart from the text.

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
    /// Text that is struck through was left out.
    StruckText,
    /// The page is wholly or largely a picture, such as a scan, whose words were not read.
    NotRead,
    /// The text is the invisible layer over a scan, and may have recognition errors.
    Recognised,
    /// Some characters have no known meaning.
    UnknownCharacters,
    /// Something that is shown, such as a picture, a chart or an embedded file, was not read.
    ObjectNotRead,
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
