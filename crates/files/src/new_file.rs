//! A file that is stored before the record that names it, with no orphan left by a crash in between.
//!
//! The file's removal is queued before its first byte is written, and the transaction that names the
//! file cancels that. Nothing compares the storage with the records, so a file that this database
//! did not write is never removed.

use std::time::Duration;

use areaway_core::host::{Precaution, Precautions};
use areaway_core::{Area, Handle, Result, Write, job};
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::spool::Spool;
use crate::{File, FileId, Stored, discard};

/// Far longer than a call, a job or the storing of an upload takes.
const REMOVED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A place for a file that a record is to name.
#[derive(Clone)]
pub struct NewFile {
    file: File,
    precautions: Precautions,
}

/// A file that has been written, and that is removed a day later unless it is kept.
#[derive(Clone, Debug)]
pub struct Written {
    stored: Stored,
    /// There is none in a dry run, which writes nothing.
    removal: Option<Precaution>,
}

impl NewFile {
    /// A place with a new id. In a dry run, writing to it only measures the bytes.
    pub fn fresh<M>(area: &Area<M>) -> Result<Self> {
        Ok(Self { file: File::fresh(area)?, precautions: Precautions::of(area) })
    }

    /// The same with an id that was made earlier in this call, and that no other file has.
    pub fn with_id<M>(area: &Area<M>, id: FileId) -> Result<Self> {
        Ok(Self { file: File::of(area, id)?, precautions: Precautions::of(area) })
    }

    /// Stores bytes that are in memory. This belongs [`outside`](Handle::outside) the transaction.
    pub async fn write(&self, bytes: Bytes) -> Result<Written> {
        let removal = self.queue_removal().await?;
        let stored = self.file.write_bytes(bytes).await?;
        Ok(Written { stored, removal })
    }

    /// Removes it now, if it is there.
    pub async fn remove(&self) -> Result<()> {
        self.file.remove().await
    }

    async fn queue_removal(&self) -> Result<Option<Precaution>> {
        if self.file.dry_run {
            return Ok(None);
        }
        let orphan = Orphan { file: self.file.id };
        self.precautions.take(orphan, REMOVED_AFTER).await.map(Some)
    }
}

/// Stores what was received in `place`.
pub async fn store_spool(place: &NewFile, spool: Spool) -> Result<Written> {
    let removal = place.queue_removal().await?;
    let stored = place.file.store(spool.file, spool.size, spool.sha256).await?;
    Ok(Written { stored, removal })
}

impl Written {
    /// Where it is.
    pub fn id(&self) -> FileId {
        self.stored.id
    }

    /// Its length in bytes.
    pub fn size(&self) -> i64 {
        self.stored.size
    }

    /// Keeps the file if this transaction commits. Call it once, where a record comes to name it.
    pub async fn keep(self, area: &mut Area<Write>) -> Result<Stored> {
        if let Some(removal) = self.removal {
            removal.lift(area).await?;
        }
        Ok(self.stored)
    }

    /// Removes the file as soon as this transaction commits.
    pub async fn discard(self, area: &mut Area<Write>) -> Result<()> {
        let stored = self.keep(area).await?;
        discard(area, stored.id).await
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Orphan {
    file: FileId,
}

#[job(name = "file_remove_orphan")]
async fn remove_orphan(area: &mut Area<Write>, job: Orphan) -> Result<()> {
    let file = File::of(area, job.file)?;
    area.outside("remove", async move {
        file.remove_unfinished().await?;
        file.remove().await
    })
}
