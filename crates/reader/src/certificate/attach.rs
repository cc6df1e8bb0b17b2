//! Adds pages to an existing PDF.

use lopdf::{Document, IncrementalDocument, Object, ObjectId, dictionary};

use super::sheets;
use crate::typeset::{add_stream, fonts::Fonts};
use crate::{Unreadable, error::broken};

pub(super) struct Original {
    bytes: Vec<u8>,
    document: Document,
    pub(super) pages: usize,
}

impl Original {
    pub(super) fn open(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        crate::pdf::check_is_whole(&bytes)?;
        let document = Document::load_mem(&bytes).map_err(broken)?;
        // One that opens without a password has been decrypted, and its update is encrypted alike.
        if document.is_encrypted() {
            return Err(Unreadable::Encrypted);
        }
        let pages = document.page_iter().count();
        let root = document.get_dictionary(page_tree(&document)?).map_err(broken)?;
        let declared =
            root.get_deref(b"Count", &document).and_then(Object::as_i64).map_err(broken)?;
        // Otherwise viewers would disagree about which pages were signed.
        if pages == 0 || declared != pages as i64 {
            return Err(Unreadable::Broken);
        }
        Ok(Self { bytes, document, pages })
    }

    /// Whether someone has sealed the file. Viewers report a page that is added later as tampering.
    pub(super) fn has_digital_signature(&self) -> bool {
        let dictionaries = self.document.objects.values().filter_map(|it| it.as_dict().ok());
        // Only a field's value counts. The seal that unlocks a form's features is nobody's word.
        dictionaries
            .filter_map(|field| field.get_deref(b"V", &self.document).ok()?.as_dict().ok())
            .any(|value| value.has(b"ByteRange"))
    }

    /// The whole file, with one new page for each content stream.
    pub(super) fn attach(
        self,
        contents: Vec<String>,
        fonts: &Fonts,
    ) -> Result<Vec<u8>, Unreadable> {
        let Self { bytes, mut document, pages } = self;
        let total = pages + contents.len();
        let root_id = page_tree(&document)?;
        let mut root = document.get_dictionary(root_id).map_err(broken)?.clone();
        let mut kids =
            root.get_deref(b"Kids", &document).and_then(Object::as_array).map_err(broken)?.clone();
        let extend = |target: &mut Document| {
            let resources = dictionary! { "Font" => fonts.embed(target) };
            let area: Vec<Object> =
                vec![0.into(), 0.into(), sheets::WIDTH.into(), sheets::HEIGHT.into()];
            for content in contents {
                let content = add_stream(target, content.into_bytes());
                // Everything that a page can inherit is set, so that none comes from the original.
                let page = target.add_object(dictionary! {
                    "Type" => "Page", "Parent" => root_id, "Contents" => content, "Rotate" => 0,
                    "MediaBox" => area.clone(), "CropBox" => area.clone(), "Resources" => resources.clone(),
                });
                kids.push(page.into());
            }
            root.set("Kids", kids);
            root.set("Count", total as i64);
            target.set_object(root_id, root);
        };

        let mut certified = Vec::new();
        if bytes.starts_with(b"%PDF-") && document.xref_recovery.is_none() {
            let mut update = IncrementalDocument::create_from(bytes, document);
            extend(&mut update.new_document);
            update.save_to(&mut certified).map_err(broken)?;
        } else {
            // An update points back at the original's index, so it would inherit the damage.
            extend(&mut document);
            document.save_to(&mut certified).map_err(broken)?;
        }
        if Document::load_mem(&certified).map_err(broken)?.page_iter().count() != total {
            return Err(Unreadable::Broken);
        }
        Ok(certified)
    }
}

fn page_tree(document: &Document) -> Result<ObjectId, Unreadable> {
    document.catalog().and_then(|catalog| catalog.get(b"Pages")?.as_reference()).map_err(broken)
}
