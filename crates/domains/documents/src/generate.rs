//! Drafts a card's document from a Word template.

mod values;
mod wording;

use std::collections::BTreeMap;

use areaway_cards::Card;
use areaway_core::host::legible;
use areaway_files::{NewFile, Stored};
use areaway_folders::Folder;
use areaway_lists::prelude::*;
use areaway_reader::{Error as ReaderError, Placeholder, Source};
use serde_json::{Map, Value};

use self::values::Values;
use crate::document::NewDocument;
use crate::filing::{add, advance};
use crate::preview::version_path;
use crate::reader::reader;
use crate::text::Content;
use crate::{Document, DocumentVersion, Format, version_file, version_of};

/// As for a comment that an uploader writes.
const LONGEST_COMMENT: usize = 2000;
/// Leaves room for the extension in the 255 characters of a file's name.
const LONGEST_STEM: usize = 200;

describe!("list_card_create", "`document_generate` drafts its contract from a template.");

#[input]
struct Generate {
    card_id: Id<Card>,
    /// A DOCX document. Give this or templateTitle.
    template_id: Option<Id<Document>>,
    /// Its whole title.
    #[garde(length(chars, max = 300))]
    template_title: Option<String>,
    /// By placeholder, for those that the card lacks.
    values: Option<Map<String, Value>>,
    /// Default: the card's.
    #[garde(length(chars, min = 1, max = 300))]
    title: Option<String>,
    folder_id: Option<Id<Folder>>,
    /// To make it the next version of this document of the card.
    document_id: Option<Id<Document>>,
}

#[output]
struct Generated {
    item: Record<Document>,
    /// Where a person reads and downloads it.
    url: String,
}

/// Fills a Word template from a card, and files the draft on that card. Placeholders name the card's
/// fields, as in {{counterparty.name}}, {{value}} or {{answers.KEY}}, or {{today}}. If any has no
/// value nothing is filed, and each is named. Add a redline with `document_add_version`.
#[tool(title = "Generate from a template", role = Member, list = Document,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn document_generate(area: &mut Area<Write>, input: Generate) -> Result<Generated> {
    let card = area.get(input.card_id).await?;
    let on_card = Values::of_card(area, &card).await?;
    let template = template(area, &input).await?;
    let source = version_of(area, &template, None).await?;
    if source.format != Format::Docx {
        refuse!("A template must be a Word file (.docx), and this one is {:?}.", source.file_name);
    }
    let placeholders = placeholders(area, &source).await?;
    let given = Values::of(&input.values.clone().unwrap_or_default());
    let settled = values::settle(&placeholders, &on_card, &given)?;

    let mut comment = format!("Generated from version {} of {:?}.", source.number, template.title);
    if !settled.not_on_card.is_empty() {
        let notice = format!("Not taken from the card: {}.", settled.not_on_card.join(", "));
        comment = format!("{comment} {notice}");
        area.forewarn(notice);
    }
    let document = match input.document_id {
        Some(id) => existing_document(area, id, &input).await?,
        None => new_document(area, &card, &input).await?,
    };
    let file_name = format!("{}.docx", file_stem(&document.title));
    let (file, content) = fill(area, &source, settled.texts, file_name.clone()).await?;
    area.require_room(content.size(file.size)?).await?;
    let comment: String = legible(&comment).chars().take(LONGEST_COMMENT).collect();
    let origin =
        DocumentVersion::COMMENT.to(comment).set(DocumentVersion::ADDED_BY_ID, area.caller().id());
    let version = add(area, &document, file_name, file, content, origin).await?;
    let url = format!("{}{}", area.public_url(), version_path(area.id(), version.id));
    Ok(Generated { item: document.with(DocumentVersion::DOCUMENT, &[version]), url })
}

async fn template(area: &mut Area<Read>, input: &Generate) -> Result<Record<Document>> {
    let title = input.template_title.as_deref().map(str::trim).filter(|title| !title.is_empty());
    let template = match (input.template_id, title) {
        (Some(id), None) => area.get(id).await?,
        (None, Some(title)) => titled(area, title).await?,
        _ => refuse!(InvalidArguments, "Give either templateId or templateTitle, and not both."),
    };
    if let Some(home) = template.card.filter(|home| *home != input.card_id)
        && area.get(home).await?.confidential
    {
        refuse!(
            "The template is on a confidential card, and the draft would show its text to others. \
             Use a template that is on no card."
        );
    }
    Ok(template)
}

async fn titled(area: &mut Area<Read>, title: &str) -> Result<Record<Document>> {
    let mut found = area.query(Document::TITLE.is_like(title)).take(2).all().await?;
    match found.pop() {
        Some(template) if found.is_empty() => Ok(template),
        Some(_) => refuse!(
            InvalidArguments,
            "Several documents are called {title:?}. Find the template with `list_document_query`, \
             and give its id as templateId."
        ),
        None => refuse!(
            NotFound,
            "No document is called {title:?}. Find the template with `list_document_query`."
        ),
    }
}

async fn new_document(
    area: &mut Area<Write>,
    card: &Record<Card>,
    input: &Generate,
) -> Result<Record<Document>> {
    if let Some(folder) = input.folder_id {
        area.get(folder).await?;
    }
    let title = input.title.clone().unwrap_or_else(|| card.title.clone());
    // A second draft beside the first would have to be signed too.
    let namesake = Document::CARD.equals(card.id).and(Document::TITLE.is_like(&title));
    if let Some(namesake) = area.query(namesake).first().await? {
        refuse!(
            "The card has a document called {title:?} already. Give its id ({}) as documentId for \
             a new version of it, or another `title` for a second document.",
            namesake.id
        );
    }
    let new =
        NewDocument { title }.with(Document::FOLDER, input.folder_id).with(Document::CARD, card.id);
    area.create(new).await
}

async fn existing_document(
    area: &mut Area<Write>,
    id: Id<Document>,
    input: &Generate,
) -> Result<Record<Document>> {
    let document = area.get(id).await?;
    if document.card != Some(input.card_id) {
        refuse!(InvalidArguments, "`documentId` must be a document of this card.");
    }
    let renames = input.title.as_ref().is_some_and(|title| *title != document.title);
    let moves = input.folder_id.is_some_and(|folder| document.folder != Some(folder));
    if renames || moves {
        refuse!(
            InvalidArguments,
            "A new version keeps its document's title and folder. Leave them out, and change them \
             with `list_document_update`."
        );
    }
    advance(area, id).await
}

async fn placeholders(
    area: &mut Area<Write>,
    template: &Record<DocumentVersion>,
) -> Result<Vec<Placeholder>> {
    let reader = reader(area)?;
    let file = version_file(area, template).await?;
    area.outside(format!("placeholders of {}", template.id), async move {
        let copy = file.local_copy().await?;
        reader.placeholders(Source::Path(copy.path())).await.map_err(explained)
    })
}

async fn fill(
    area: &mut Area<Write>,
    template: &Record<DocumentVersion>,
    texts: BTreeMap<String, String>,
    file_name: String,
) -> Result<(Stored, Content)> {
    let reader = reader(area)?;
    let source = version_file(area, template).await?;
    let draft = NewFile::fresh(area)?;
    // The card can change between two runs of the handler.
    let key = format!("fill {} with {texts:?}", template.id);
    let (written, content) = area.outside(key, async move {
        let copy = source.local_copy().await?;
        let bytes = reader.fill(Source::Path(copy.path()), texts).await.map_err(explained)?;
        let content = Content::of(&reader, Source::Bytes(&bytes), &file_name).await?;
        Ok((draft.write(bytes.into()).await?, content))
    })?;
    Ok((written.keep(area).await?, content))
}

fn explained(error: ReaderError) -> Error {
    match error {
        ReaderError::Unreadable(why) => {
            Error::refused(format!("The template cannot be filled. {why}"))
        }
        fault => fault.into(),
    }
}

/// A title as the start of a file's name, without what a file system refuses or what could
/// disguise how the name ends.
pub fn file_stem(title: &str) -> String {
    let is_unfit = |c: char| {
        c.is_control()
            || r#"\/:*?"<>|"#.contains(c)
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spaced = title.replace(is_unfit, " ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let stem: String = words.join(" ").chars().take(LONGEST_STEM).collect();
    if stem.is_empty() { "Document".into() } else { stem }
}
