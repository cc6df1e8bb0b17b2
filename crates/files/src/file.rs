//! One stored file.

use std::io::{Cursor, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use areaway_core::{Area, Handle, Id, Result, Write, job};
use bytes::Bytes;
use object_store::{GetResult, ObjectStoreExt};
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};
use tokio::io::AsyncRead;
use uuid::Uuid;

use crate::exhibit::sha256;
use crate::service::Files;
use crate::transfer::{download, fault};

/// What a list keeps of a [`File`].
pub type FileId = Id<File>;

/// A place for one file in one area. A file is written once and never changed.
#[derive(Clone)]
pub struct File {
    files: Arc<Files>,
    pub(crate) id: FileId,
    path: object_store::path::Path,
    pub(crate) dry_run: bool,
}

/// What was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stored {
    /// Where it is.
    pub id: FileId,
    /// Its length in bytes.
    pub size: i64,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: String,
}

impl Stored {
    /// Describes a file that was written earlier, from what a record kept of it.
    pub fn new(id: FileId, size: i64, sha256: String) -> Self {
        Self { id, size, sha256 }
    }
}

/// A file's bytes on this machine, until this is dropped.
pub struct LocalCopy {
    path: PathBuf,
    _temporary: Option<TempPath>,
}

impl LocalCopy {
    /// Where they are.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl File {
    /// The area's file with this id.
    pub fn of<M>(area: &Area<M>, id: FileId) -> Result<Self> {
        let path = format!("{}/{id}", area.id()).into();
        Ok(Self { files: area.service()?, id, path, dry_run: area.is_dry_run() })
    }

    /// A place for a new file. In a dry run, writing to it only measures the bytes.
    pub fn fresh<M>(area: &Area<M>) -> Result<Self> {
        Self::of(area, Id::from_uuid(Uuid::now_v7()))
    }

    /// Stores bytes that are in memory. For a file that a record is to name, use
    /// [`NewFile`](crate::NewFile), which leaves nothing behind if the record is never committed.
    pub async fn write_bytes(&self, bytes: Bytes) -> Result<Stored> {
        let hash = sha256(&bytes);
        let size = bytes.len() as u64;
        self.store(Cursor::new(bytes), size, hash).await
    }

    /// All of its bytes.
    pub async fn bytes(&self) -> Result<Bytes> {
        self.open().await?.bytes().await.map_err(fault)
    }

    /// Some of its bytes, without fetching the others.
    pub async fn part(&self, range: Range<u64>) -> Result<Bytes> {
        self.files.store.get_range(&self.path, range).await.map_err(fault)
    }

    /// Its bytes on this machine's disk, for a parser, without holding them in memory.
    pub async fn local_copy(&self) -> Result<LocalCopy> {
        if let Some(folder) = &self.files.folder {
            return Ok(LocalCopy {
                path: folder.path_to_filesystem(&self.path)?,
                _temporary: None,
            });
        }
        let (copy, path) = NamedTempFile::new()?.into_parts();
        download(self.open().await?, tokio::fs::File::from_std(copy)).await?;
        Ok(LocalCopy { path: path.to_path_buf(), _temporary: Some(path) })
    }

    /// Removes it now, if it is there. For a file that a record names, use [`discard`].
    pub async fn remove(&self) -> Result<()> {
        if self.dry_run {
            return Ok(());
        }
        match self.files.store.delete(&self.path).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(error) => Err(fault(error)),
        }
    }

    /// A folder's store writes to `NAME#1` and then renames that, so a crash can leave it behind.
    pub(crate) async fn remove_unfinished(&self) -> Result<()> {
        let Some(folder) = &self.files.folder else { return Ok(()) };
        let mut unfinished = folder.path_to_filesystem(&self.path)?.into_os_string();
        unfinished.push("#1");
        match tokio::fs::remove_file(unfinished).await {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    pub(crate) async fn open(&self) -> Result<GetResult> {
        self.get().await.map_err(fault)
    }

    pub(crate) async fn get(&self) -> object_store::Result<GetResult> {
        self.files.store.get(&self.path).await
    }

    pub(crate) async fn store(
        &self,
        from: impl AsyncRead + Unpin,
        size: u64,
        sha256: String,
    ) -> Result<Stored> {
        if !self.dry_run {
            self.files.upload(&self.path, from, size).await?;
        }
        Ok(Stored { id: self.id, size: size.try_into()?, sha256 })
    }
}

/// Removes a file if, and once, this transaction commits.
pub async fn discard(area: &mut Area<Write>, file: FileId) -> Result<()> {
    area.queue(Removal { file }).await
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Removal {
    pub(crate) file: FileId,
}

#[job(name = "file_remove")]
async fn remove(area: &mut Area<Write>, job: Removal) -> Result<()> {
    let file = File::of(area, job.file)?;
    area.outside("remove", async move { file.remove().await })
}
