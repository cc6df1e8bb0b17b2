//! The ZIP file, whose parts are found through relationships and not by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::xml::{Element, parse};
use crate::{Unreadable, error::broken, limits::MIB};

/// Starts an OLE container: one of Office's older formats, or a DOCX or XLSX file with a password.
pub(crate) const OLE_MAGIC: &[u8] = &[0xd0, 0xcf, 0x11, 0xe0];

pub(super) struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    body: String,
    /// From the body to the other parts.
    links: Vec<Link>,
}

struct Link {
    id: String,
    /// The last word of its type, such as `styles`.
    kind: String,
    part: String,
}

impl<'a> Package<'a> {
    pub(super) fn open(file: &'a [u8], limit_mib: u64) -> Result<Self, Unreadable> {
        if file.starts_with(OLE_MAGIC) {
            let stream: Vec<u8> =
                "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            let encrypted = file.windows(stream.len()).any(|window| window == stream);
            return Err(if encrypted { Unreadable::Encrypted } else { Unreadable::Unsupported });
        }
        let mut zip = ZipArchive::new(Cursor::new(file)).map_err(broken)?;
        let mut unpacked = 0u64;
        for index in 0..zip.len() {
            unpacked = unpacked.saturating_add(zip.by_index_raw(index).map_err(broken)?.size());
        }
        if unpacked > limit_mib.saturating_mul(MIB) {
            return Err(Unreadable::UnpacksTooLarge { limit_mib });
        }
        let mut package = Self { zip, body: String::new(), links: Vec::new() };
        let main = package.links_of("")?.into_iter().find(|link| link.kind == "officeDocument");
        let body = main.map_or("word/document.xml".into(), |link| link.part);
        package.links = package.links_of(&body)?;
        package.body = body;
        Ok(package)
    }

    /// Spreadsheets and slides come in the same kind of package.
    pub(super) fn is_from_word(&self) -> bool {
        self.body.to_lowercase().starts_with("word/")
    }

    pub(super) fn body(&mut self) -> Result<String, Unreadable> {
        self.part(&self.body.clone())?.ok_or(Unreadable::Broken)
    }

    /// The part of a kind of which there is one, or an empty element if there is none.
    pub(super) fn of_kind(&mut self, kind: &str) -> Result<String, Unreadable> {
        self.linked(|link| link.kind == kind)
    }

    pub(super) fn by_id(&mut self, id: &str) -> Result<String, Unreadable> {
        self.linked(|link| link.id == id)
    }

    /// The parts that content controls can be bound to: custom data, and the file's properties.
    pub(super) fn data(&mut self) -> Result<Vec<String>, Unreadable> {
        let of_file = self.links_of("")?;
        let is_data = |link: &&Link| {
            matches!(link.kind.as_str(), "customXml" | "core-properties" | "extended-properties")
        };
        let links = self.links.iter().chain(&of_file).filter(is_data);
        let names: BTreeSet<_> = links.map(|link| link.part.clone()).collect();
        names.iter().filter_map(|name| self.part(name).transpose()).collect()
    }

    /// The indexes of the body, the headers, the footers and the notes.
    pub(super) fn printed_parts(&self) -> Vec<usize> {
        let is_printed = |link: &&Link| {
            matches!(link.kind.as_str(), "header" | "footer" | "footnotes" | "endnotes")
        };
        let linked = self.links.iter().filter(is_printed).map(|link| &link.part);
        let names: BTreeSet<_> =
            linked.chain([&self.body]).map(|name| name.to_ascii_lowercase()).collect();
        let is_named = |index: &usize| self.name_at(*index).is_some_and(|it| names.contains(&it));
        (0..self.zip.len()).filter(is_named).collect()
    }

    /// Where the hyperlinks of the part at this index lead.
    pub(super) fn addresses(&mut self, index: usize) -> Result<Vec<String>, Unreadable> {
        let name = self.name_at(index).unwrap_or_default();
        let links = self.links_of(&name)?.into_iter().filter(|link| link.kind == "hyperlink");
        Ok(links.map(|link| link.part).collect())
    }

    /// The file with new content for the parts at these indexes.
    pub(super) fn with_parts(
        mut self,
        parts: &BTreeMap<usize, String>,
    ) -> Result<Vec<u8>, Unreadable> {
        // Entries that share their bytes would each get a copy of them.
        if self.zip.has_overlapping_files().map_err(broken)? {
            return Err(Unreadable::Broken);
        }
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index_raw(index).map_err(broken)?;
            match parts.get(&index) {
                Some(xml) => {
                    let name = entry.name().map_err(broken)?;
                    copy.start_file(name, SimpleFileOptions::default()).map_err(broken)?;
                    copy.write_all(xml.as_bytes()).map_err(broken)?;
                }
                None => copy.raw_copy_file(entry).map_err(broken)?,
            }
        }
        Ok(copy.finish().map_err(broken)?.into_inner())
    }

    fn linked(&mut self, wanted: impl Fn(&Link) -> bool) -> Result<String, Unreadable> {
        let name = self.links.iter().find(|link| wanted(link)).map(|link| link.part.clone());
        let part = name.map(|name| self.part(&name)).transpose()?.flatten();
        Ok(part.unwrap_or_else(|| "<none/>".into()))
    }

    fn links_of(&mut self, part: &str) -> Result<Vec<Link>, Unreadable> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let Some(xml) = self.part(&resolve(folder, &format!("_rels/{name}.rels")))? else {
            return Ok(Vec::new());
        };
        let link = |element: Element| {
            Some(Link {
                id: element.attribute("Id")?.into(),
                kind: element.attribute("Type")?.rsplit('/').next()?.into(),
                part: resolve(folder, element.attribute("Target")?),
            })
        };
        Ok(Element::root(&parse(&xml)?).children().filter_map(link).collect())
    }

    pub(super) fn part(&mut self, name: &str) -> Result<Option<String>, Unreadable> {
        self.index_of(name).map(|index| self.part_at(index)).transpose()
    }

    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        let name = Some(name.to_ascii_lowercase());
        (0..self.zip.len()).find(|index| self.name_at(*index) == name)
    }

    /// In lower case, since the names of parts are case-insensitive.
    fn name_at(&self, index: usize) -> Option<String> {
        let name = self.zip.name_for_index(index)?.ok()?;
        Some(name.replace('\\', "/").to_ascii_lowercase())
    }

    pub(super) fn part_at(&mut self, index: usize) -> Result<String, Unreadable> {
        let part = self.zip.by_index(index).map_err(broken)?;
        // A part that lied about its size is cut off there, and so fails as XML.
        let size = part.size();
        let mut bytes = Vec::new();
        part.take(size).read_to_end(&mut bytes).map_err(broken)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let base = if target.starts_with('/') { "" } else { folder };
    let mut path = Vec::new();
    for step in base.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            step => path.push(step),
        }
    }
    path.join("/")
}
