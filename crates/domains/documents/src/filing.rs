//! Turns a file into a document, or into its next version.

pub(crate) mod prepared;

use areaway_cards::Card;
use areaway_files::{File, NewFile, Stored};
use areaway_folders::Folder;
use areaway_lists::prelude::*;
use areaway_reader::Source;
use areaway_uploads::{Received, Upload, claim};
use bytes::Bytes;

use crate::document::NewDocument;
use crate::reader::reader;
use crate::text::Content;
use crate::version::NewDocumentVersion;
use crate::{Document, DocumentVersion, recognition};

describe!("upload_create", "Then file it with `document_create` or `document_add_version`.");
describe!(
    "upload_status",
    "Once it is received, call `document_create` or `document_add_version`."
);
describe!("upload_inline", "Then file it with `document_create` or `document_add_version`.");

#[input]
struct Create {
    /// From `upload_create` or `upload_inline`.
    upload_id: Id<Upload>,
    #[garde(length(chars, min = 1, max = 300))]
    title: String,
    folder_id: Option<Id<Folder>>,
    /// The card that it belongs to, if any.
    card_id: Option<Id<Card>>,
    /// True if it is not to be signed.
    attachment: Option<bool>,
}

/// Files an upload as a new document. PDF, DOCX, Markdown and text can then be read with
/// `document_read`; other files are stored without text. The version's warning says what was not
/// read. For a new draft of a document use `document_add_version`.
#[tool(title = "Create document", role = Member, list = Document,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn document_create(area: &mut Area<Write>, input: Create) -> Result<Record<Document>> {
    if let Some(folder) = input.folder_id {
        area.get(folder).await?;
    }
    if let Some(card) = input.card_id {
        area.get(card).await?;
    }
    let new = NewDocument { title: input.title }
        .with(Document::FOLDER, input.folder_id)
        .with(Document::CARD, input.card_id)
        .with(Document::ATTACHMENT, input.attachment.unwrap_or(false));
    let document = area.create(new).await?;
    let version = add_upload(area, &document, input.upload_id, Patch::new()).await?;
    Ok(document.with(DocumentVersion::DOCUMENT, &[version]))
}

#[input]
struct AddVersion {
    document_id: Id<Document>,
    /// From `upload_create` or `upload_inline`.
    upload_id: Id<Upload>,
    /// What is new in it.
    #[garde(length(chars, max = 2000))]
    comment: Option<String>,
    /// The latestVersion that you worked from. If there is a newer one, nothing is added.
    expected_version: Option<i64>,
}

/// Makes an upload the latest version of a document. Earlier versions are not changed. See what
/// changed with `document_compare`.
#[tool(title = "Add a version", role = Member, list = Document,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn document_add_version(
    area: &mut Area<Write>,
    input: AddVersion,
) -> Result<Record<DocumentVersion>> {
    let latest = area.get(input.document_id).await?.latest_version;
    if let Some(expected) = input.expected_version.filter(|expected| *expected != latest) {
        refuse!(
            Conflict,
            "The latest version is {latest}, not {expected}, so nothing was added. See what changed \
             with `document_compare`. The upload can still be used."
        );
    }
    let document = advance(area, input.document_id).await?;
    add_upload(area, &document, input.upload_id, DocumentVersion::COMMENT.to(input.comment)).await
}

/// Makes an upload the signed copy of a document's latest version.
pub async fn add_signed_upload(
    area: &mut Area<Write>,
    document: Id<Document>,
    upload: Id<Upload>,
) -> Result<Record<DocumentVersion>> {
    let document = advance(area, document).await?;
    add_upload(area, &document, upload, DocumentVersion::SIGNED_COPY.to(true)).await
}

/// Makes a file that the server signed the latest version of a document.
///
/// This works [`outside`](Handle::outside) the transaction, so the handler runs again. Call it once
/// for a document in one call or job.
pub async fn add_signed_copy(
    area: &mut Area<Write>,
    document: Id<Document>,
    file_name: &str,
    bytes: Bytes,
) -> Result<Record<DocumentVersion>> {
    let reader = reader(area)?;
    let file = NewFile::fresh(area)?;
    let name = file_name.to_owned();
    let document = advance(area, document).await?;
    let (file, content) = area.outside(format!("signed copy of {}", document.id), async move {
        let content = Content::of(&reader, Source::Bytes(&bytes), &name).await?;
        Ok((file.write(bytes).await?, content))
    })?;
    let file = file.keep(area).await?;
    let origin = DocumentVersion::SIGNED_COPY.to(true);
    add(area, &document, file_name.into(), file, content, origin).await
}

/// Takes the next number, under the caller's right to change the document.
pub(crate) async fn advance(area: &mut Area<Write>, id: Id<Document>) -> Result<Record<Document>> {
    let next = area.get(id).await?.latest_version + 1;
    area.update(id, Document::LATEST_VERSION.to(next)).await
}

async fn add_upload(
    area: &mut Area<Write>,
    document: &Record<Document>,
    upload: Id<Upload>,
    origin: Patch<DocumentVersion>,
) -> Result<Record<DocumentVersion>> {
    let Received { file_name, file, .. } = claim(area, upload).await?;
    let reading = Content::of_file(reader(area)?, File::of(area, file.id)?, file_name.clone());
    let content = area.outside(format!("read {upload}"), reading)?;
    // Only an upload is refused for lack of room, never the copy that people have just signed.
    area.require_room(content.size(file.size)?).await?;
    let origin = origin.set(DocumentVersion::ADDED_BY_ID, area.caller().id());
    add(area, document, file_name, file, content, origin).await
}

pub(crate) async fn add(
    area: &mut Area<Write>,
    document: &Record<Document>,
    file_name: String,
    file: Stored,
    content: Content,
    origin: Patch<DocumentVersion>,
) -> Result<Record<DocumentVersion>> {
    content.index(area, document).await?;
    let new = NewDocumentVersion {
        document: document.id,
        number: document.latest_version,
        file_name,
        format: content.format,
        size: file.size,
        sha256: file.sha256,
        page_count: content.pages.len().try_into()?,
        signed_copy: false,
    };
    let new = new.with(DocumentVersion::FILE, file.id).with_all(content.findings.patch());
    let version = area.create(new.with_all(origin)).await?;
    content.store(area, &version).await?;
    recognition::start(area, version.id, &content.findings).await?;
    Ok(version)
}
