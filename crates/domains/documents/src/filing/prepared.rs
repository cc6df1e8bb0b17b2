//! Filing in two steps, so that one transaction can file many files that were read before it.

use areaway_cards::Card;
use areaway_files::{FileId, NewFile, Written};
use areaway_lists::prelude::*;
use areaway_reader::{Reader, Source};
use bytes::Bytes;

use super::{add, advance};
use crate::document::NewDocument;
use crate::text::Content;
use crate::{Document, DocumentVersion};

/// A file that has been read and stored. It is filed or discarded, once.
#[derive(Clone)]
pub struct PreparedFile {
    name: String,
    written: Written,
    content: Content,
}

impl PreparedFile {
    /// Reads the bytes and stores them in `place`. This belongs outside the transaction.
    pub async fn new(reader: &Reader, place: &NewFile, name: String, bytes: Bytes) -> Result<Self> {
        let content = Content::of(reader, Source::Bytes(&bytes), &name).await?;
        let written = place.write(bytes).await?;
        Ok(Self { name, written, content })
    }

    /// Where it is stored.
    pub fn id(&self) -> FileId {
        self.written.id()
    }

    /// Removes it once this transaction commits.
    pub async fn discard(&self, area: &mut Area<Write>) -> Result<()> {
        self.written.clone().discard(area).await
    }

    /// How much text it holds.
    pub fn text_bytes(&self) -> usize {
        self.content.pages.iter().map(String::len).sum()
    }

    /// Files it as a new document on a card.
    pub async fn file_on(
        &self,
        area: &mut Area<Write>,
        card: Id<Card>,
        title: String,
        attachment: bool,
    ) -> Result<Record<DocumentVersion>> {
        let new =
            NewDocument { title }.with(Document::CARD, card).with(Document::ATTACHMENT, attachment);
        let document = area.create(new).await?;
        self.add_to(area, &document).await
    }

    /// Files it as a document's next version.
    pub async fn file_as_version(
        &self,
        area: &mut Area<Write>,
        document: Id<Document>,
    ) -> Result<Record<DocumentVersion>> {
        let document = advance(area, document).await?;
        self.add_to(area, &document).await
    }

    async fn add_to(
        &self,
        area: &mut Area<Write>,
        document: &Record<Document>,
    ) -> Result<Record<DocumentVersion>> {
        let Self { name, written, content } = self.clone();
        area.require_room(content.size(written.size())?).await?;
        let stored = written.keep(area).await?;
        let origin = DocumentVersion::ADDED_BY_ID.to(area.caller().id());
        add(area, document, name, stored, content, origin).await
    }
}
