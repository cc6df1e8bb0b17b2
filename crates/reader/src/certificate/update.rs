//! Changes an existing PDF, by appending the changed objects to its bytes where that is possible.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, IncrementalDocument, Object, ObjectId};

use crate::{Unreadable, error::broken};

/// No real tree of pages or fields is deeper, and a damaged one may be a loop.
const DEEPEST_TREE: usize = 64;

pub(super) struct Update {
    bytes: Vec<u8>,
    /// Add objects to it freely, but change one only through [`edit`](Self::edit).
    pub(super) document: Document,
    /// How many pages the file came with.
    pub(super) pages: usize,
    last_original_id: u32,
    edited: BTreeSet<ObjectId>,
}

impl Update {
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
        let last_original_id = document.max_id;
        Ok(Self { bytes, document, pages, last_original_id, edited: BTreeSet::new() })
    }

    pub(super) fn original(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether someone has sealed the file. Viewers report a page that is added later as tampering.
    pub(super) fn has_digital_signature(&self) -> bool {
        let dictionaries = self.document.objects.values().filter_map(|it| it.as_dict().ok());
        // Only a field's value counts. The seal that unlocks a form's features is nobody's word.
        dictionaries
            .filter_map(|field| field.get_deref(b"V", &self.document).ok()?.as_dict().ok())
            .any(|value| value.has(b"ByteRange"))
    }

    pub(super) fn catalog(&self) -> Result<ObjectId, Unreadable> {
        self.document.trailer.get(b"Root").and_then(Object::as_reference).map_err(broken)
    }

    /// The page or field that gives `id` its value for `key`: itself or an ancestor.
    pub(super) fn owner_of(&self, key: &str, mut id: ObjectId) -> Option<ObjectId> {
        for _ in 0..DEEPEST_TREE {
            let node = self.document.get_dictionary(id).ok()?;
            if node.has(key.as_bytes()) {
                return Some(id);
            }
            id = node.get(b"Parent").and_then(Object::as_reference).ok()?;
        }
        None
    }

    /// The value at a path of keys below an object.
    pub(super) fn get(&self, id: ObjectId, path: &[&str]) -> Option<&Object> {
        let mut value = self.document.get_object(id).ok()?;
        for key in path {
            value = value.as_dict().ok()?.get_deref(key.as_bytes(), &self.document).ok()?;
        }
        Some(value)
    }

    /// The dictionary at a path of keys below an object, to be changed. It is made if it is absent.
    pub(super) fn edit(
        &mut self,
        id: ObjectId,
        path: &[&str],
    ) -> Result<&mut Dictionary, Unreadable> {
        // What is written again is the last object on the path that has a number of its own.
        let mut holder = id;
        let mut rest = path;
        let mut current = self.document.get_dictionary(id).map_err(broken)?;
        for (at, key) in path.iter().enumerate() {
            let value = current.get(key.as_bytes()).and_then(|it| self.document.dereference(it));
            let Ok((reference, Object::Dictionary(inner))) = value else { break };
            if let Some(reference) = reference {
                holder = reference;
                rest = &path[at + 1..];
            }
            current = inner;
        }
        self.edited.insert(holder);
        let holder = self.document.objects.get_mut(&holder).ok_or(Unreadable::Broken)?;
        let mut dictionary = holder.as_dict_mut().map_err(broken)?;
        for key in rest {
            if dictionary.get(key.as_bytes()).and_then(Object::as_dict).is_err() {
                dictionary.set(*key, Dictionary::new());
            }
            let inner = dictionary.get_mut(key.as_bytes()).map_err(broken)?;
            dictionary = inner.as_dict_mut().map_err(broken)?;
        }
        Ok(dictionary)
    }

    /// Adds `item` to the array under `key` of the dictionary that [`edit`](Self::edit) finds.
    pub(super) fn push(
        &mut self,
        id: ObjectId,
        path: &[&str],
        key: &str,
        item: ObjectId,
    ) -> Result<(), Unreadable> {
        let present = self.get(id, &[path, &[key]].concat()).and_then(|it| it.as_array().ok());
        let mut items = present.cloned().unwrap_or_default();
        items.push(item.into());
        self.edit(id, path)?.set(key, items);
        Ok(())
    }

    pub(super) fn add_page(&mut self, mut page: Dictionary) -> Result<(), Unreadable> {
        let root = page_tree(&self.document)?;
        page.set("Parent", root);
        let page = self.document.add_object(page);
        self.push(root, &[], "Kids", page)?;
        let count = self.get(root, &["Count"]).and_then(|it| it.as_i64().ok());
        self.edit(root, &[])?.set("Count", count.ok_or(Unreadable::Broken)? + 1);
        Ok(())
    }

    /// The whole file, which starts with the original's bytes unless its index is damaged.
    pub(super) fn save(self) -> Result<Vec<u8>, Unreadable> {
        // An update points back at the original's index, so it would inherit the damage.
        if !self.bytes.starts_with(b"%PDF-") || self.document.xref_recovery.is_some() {
            return self.save_afresh();
        }
        let Self { bytes, mut document, last_original_id, edited, .. } = self;
        let mut changed = std::mem::take(&mut document.objects);
        changed.retain(|id, _| id.0 > last_original_id || edited.contains(id));
        let mut update = IncrementalDocument::create_from(bytes, document);
        update.new_document.objects = changed;
        let mut file = Vec::new();
        update.save_to(&mut file).map_err(broken)?;
        Ok(file)
    }

    pub(super) fn save_afresh(mut self) -> Result<Vec<u8>, Unreadable> {
        let mut file = Vec::new();
        self.document.save_to(&mut file).map_err(broken)?;
        Ok(file)
    }
}

fn page_tree(document: &Document) -> Result<ObjectId, Unreadable> {
    document.catalog().and_then(|catalog| catalog.get(b"Pages")?.as_reference()).map_err(broken)
}
