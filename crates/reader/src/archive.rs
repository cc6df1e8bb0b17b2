//! The files in a ZIP archive. It is listed once, and each file is then unpacked from its own
//! bytes alone.

use std::io::{Cursor, Read};
use std::ops::Range;

use flate2::Crc;
use flate2::read::DeflateDecoder;
use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, ZipArchive};

use crate::child::Task;
use crate::error::broken;
use crate::{Error, Reader, Source, Unreadable};

const MOST_ENTRIES: usize = 50_000;
const LONGEST_PATH_BYTES: usize = 1000;

/// A file in a ZIP archive.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ArchivedFile {
    /// Its folders and name, with `/` between them. Never use it as a path on a disk.
    pub path: String,
    /// Its size once unpacked. A file that turns out larger counts as damaged.
    pub size: u64,
    /// The checksum of its content.
    pub crc32: u32,
    /// Where its packed bytes are in the archive.
    pub packed: Range<u64>,
    is_deflated: bool,
}

impl Reader {
    /// The files of a ZIP archive, without folders, links and what operating systems add. The inner
    /// error says what is wrong with the archive.
    pub async fn list_archive(
        &self,
        archive: Source<'_>,
    ) -> Result<Result<Vec<ArchivedFile>, String>, Error> {
        Ok(self.run(Task::ListArchive, archive).await?.0)
    }

    /// A file's content, from its [`packed`](ArchivedFile::packed) bytes. Check its size first.
    pub async fn unpack(&self, file: &ArchivedFile, packed: &[u8]) -> Result<Vec<u8>, Error> {
        let ((), content) = self.run(Task::Unpack(file.clone()), Source::Bytes(packed)).await?;
        Ok(content)
    }
}

pub(crate) fn list(archive: &[u8]) -> Result<Vec<ArchivedFile>, String> {
    let mut zip = ZipArchive::new(Cursor::new(archive)).map_err(damaged)?;
    if zip.len() > MOST_ENTRIES {
        return Err(format!("It holds more than {MOST_ENTRIES} files. Split it."));
    }
    if zip.metadata().has_duplicate_names() {
        return Err("It holds two files of the same name in one folder. Keep one of them.".into());
    }
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        let path = entry.name().map_err(damaged)?.replace('\\', "/").replace('\0', "");
        if path.ends_with('/') || entry.is_symlink() || is_litter(&path) {
            continue;
        }
        if path.len() > LONGEST_PATH_BYTES {
            return Err(format!("A path in it is longer than {LONGEST_PATH_BYTES} bytes."));
        }
        if entry.encrypted() {
            return Err("It is protected by a password. Make it again without one.".into());
        }
        let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
        if !is_deflated && entry.compression() != CompressionMethod::STORE {
            return Err("It uses an unusual compression. Make it again with Deflate.".into());
        }
        let start = entry.data_start().ok_or_else(|| damaged(()))?;
        let end = start.saturating_add(entry.compressed_size());
        // Packing adds little at worst, so a small file cannot make the caller fetch a large range.
        let is_inflated = entry.compressed_size() > entry.size().saturating_mul(2).max(1024);
        if end > archive.len() as u64 || is_inflated || (start == end && entry.size() > 0) {
            return Err(damaged(()));
        }
        files.push(ArchivedFile {
            path,
            size: entry.size(),
            crc32: entry.crc32(),
            packed: start..end,
            is_deflated,
        });
    }
    Ok(files)
}

fn damaged<E>(_: E) -> String {
    "It is not a ZIP archive, or it is damaged. Make it again and upload that.".into()
}

/// What macOS, Windows and Word leave in folders.
fn is_litter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    path.split('/').any(|part| part == "__MACOSX")
        || name.starts_with("._")
        || name.starts_with("~$")
        || matches!(name.as_str(), ".ds_store" | "thumbs.db" | "desktop.ini")
}

pub(crate) fn unpack(file: &ArchivedFile, packed: &[u8]) -> Result<Vec<u8>, Unreadable> {
    let mut content = Vec::new();
    if file.is_deflated {
        let mut bounded = DeflateDecoder::new(packed).take(file.size.saturating_add(1));
        bounded.read_to_end(&mut content).map_err(broken)?;
    } else {
        content.extend_from_slice(packed);
    }
    let mut crc = Crc::new();
    crc.update(&content);
    if content.len() as u64 != file.size || crc.sum() != file.crc32 {
        return Err(Unreadable::Broken);
    }
    Ok(content)
}
