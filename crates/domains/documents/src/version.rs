use areaway_files::{File, FileId};
use areaway_lists::prelude::*;

use crate::Document;
use crate::findings::Findings;
use crate::retention::check_file_is_kept;

/// A version is one file of a document. It never changes.
#[derive(Clone, List)]
#[list(managed, query = Role::Viewer, visible_with = document, before_write = check_file_is_kept)]
#[list(query_note = "To see what changed between two, use `document_compare`.")]
#[non_exhaustive]
pub struct DocumentVersion {
    /// The document.
    #[relation(inverse = "versions", on_delete = cascade)]
    pub document: Ref<Document>,
    /// Counted from 1.
    #[field(unique_among = document)]
    pub number: i64,
    /// As it was uploaded.
    #[field(untrusted)]
    pub file_name: String,
    /// What kind of file it is.
    #[field(rebuilt)]
    pub format: Format,
    /// In bytes.
    pub size: i64,
    /// The file's hash, in hexadecimal.
    pub sha256: String,
    /// 0 if it has no text to read.
    #[field(rebuilt)]
    pub page_count: i64,
    /// Why it has no text, or where the text is not what a person sees.
    #[field(unfiltered, rebuilt)]
    pub warning: Option<String>,
    /// Whether it is the signed copy of an earlier version.
    pub signed_copy: bool,
    /// Who uploaded it.
    pub added_by_id: Option<UserId>,
    /// What its uploader said about it.
    pub comment: Option<String>,
    /// Where its bytes are.
    #[field(read = nobody)]
    pub(crate) file: Option<FileId>,
    /// What its reading found besides the text. None until today's reader has read it.
    #[field(read = nobody, rebuilt)]
    pub(crate) findings: Option<Json<Findings>>,
    /// True while it has scanned pages that text recognition has not tried.
    #[field(read = nobody, rebuilt)]
    pub(crate) awaits_recognition: Option<bool>,
}

fn nobody(_: &Caller) -> bool {
    false
}

/// What kind of file a [`DocumentVersion`] is.
#[choice]
#[non_exhaustive]
pub enum Format {
    /// PDF, with or without text.
    Pdf,
    /// Word.
    Docx,
    /// Markdown.
    Markdown,
    /// Plain text.
    Text,
    /// Kept, but not read.
    Other,
}

/// The version with this number, by default the newest, or a refusal that says which there are.
pub async fn version_of(
    area: &mut Area<Read>,
    document: &Record<Document>,
    number: Option<u32>,
) -> Result<Record<DocumentVersion>> {
    let latest = document.latest_version;
    let number = number.map_or(latest, i64::from);
    let own = DocumentVersion::DOCUMENT.equals(document.id);
    match area.query(own.and(DocumentVersion::NUMBER.equals(number))).first().await? {
        Some(version) => Ok(version),
        None => refuse!(NotFound, "This document has no version {number}. Its latest is {latest}."),
    }
}

/// The stored file of a version that has been loaded.
pub async fn version_file(
    area: &mut Area<Read>,
    version: &Record<DocumentVersion>,
) -> Result<File> {
    let file = area.unrestricted().get(version.id).await?.file;
    File::of(area, file.ok_or_else(|| Error::internal("a version has no file"))?)
}
