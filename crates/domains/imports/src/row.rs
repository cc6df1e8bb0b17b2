//! One row of a spreadsheet, once its cells have been understood.

use areaway_lists::prelude::*;
use areaway_reader::ArchivedFile;
use areaway_uploads::Upload;
use serde::{Deserialize, Serialize};

/// What a column can say about a contract.
#[choice]
pub(crate) enum Property {
    Title,
    Reference,
    Stage,
    Counterparty,
    CounterpartyEmail,
    Assignee,
    Description,
    Value,
    Currency,
    DueDate,
    EffectiveDate,
    EndDate,
    NoticeDate,
    NoticePeriod,
    Term,
    AutoRenewal,
    RenewalTerm,
    NoticeGivenOn,
    Jurisdiction,
    Confidential,
    Parent,
    Relationship,
    File,
    Attachments,
    Signed,
    SignedOn,
}

/// Where a column's cells go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Target {
    Card(Property),
    /// A custom field, by its key.
    Custom(String),
    /// A key in the card's `answers`.
    Answer(String),
}

impl Target {
    /// As `columns` has it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Card(property) => property.name().into(),
            Self::Custom(key) => format!("custom.{key}"),
            Self::Answer(key) => format!("answers.{key}"),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Row {
    /// As the spreadsheet shows it.
    pub(crate) number: u32,
    /// Its filled cells in their clean form: dates in ISO 8601, a stage or an assignee as its id.
    pub(crate) values: Vec<(Target, String)>,
    pub(crate) files: Vec<RowFile>,
    pub(crate) is_signed: bool,
    /// Whether another row has its title and counterparty, which then do not identify it.
    pub(crate) shares_name: bool,
    /// The same for its first file.
    pub(crate) shares_file: bool,
    pub(crate) has_parent_in_sheet: bool,
    /// Why it cannot be imported.
    pub(crate) problems: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Row {
    pub(crate) fn get(&self, property: Property) -> Option<&str> {
        let found = self.values.iter().find(|(target, _)| *target == Target::Card(property));
        found.map(|(_, text)| text.as_str())
    }

    pub(crate) fn date(&self, property: Property) -> Option<Date> {
        self.get(property)?.parse().ok()
    }

    /// Gives a property a value, unless it has one.
    pub(crate) fn fill(&mut self, property: Property, text: String) {
        if self.get(property).is_none() {
            self.values.push((Target::Card(property), text));
        }
    }

    pub(crate) fn main_file(&self) -> Option<&RowFile> {
        self.files.iter().find(|file| !file.is_attachment)
    }
}

/// A file that a row names.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RowFile {
    pub(crate) archive: Id<Upload>,
    pub(crate) entry: ArchivedFile,
    /// Without its folders.
    pub(crate) name: String,
    pub(crate) is_attachment: bool,
}

/// The start of a text from a file, on one line, for a message.
pub(crate) fn clip(text: &str) -> String {
    const SHOWN_CHARS: usize = 80;
    let shown = text.chars().take(SHOWN_CHARS);
    let mut clipped: String = shown.map(|it| if it.is_control() { ' ' } else { it }).collect();
    if text.chars().nth(SHOWN_CHARS).is_some() {
        clipped.push('…');
    }
    clipped
}

/// The same in quotation marks.
pub(crate) fn quoted(text: &str) -> String {
    areaway_core::quote(&clip(text))
}
