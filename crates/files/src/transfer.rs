//! Moves bytes into and out of the object store, with at most one part in memory.

use areaway_core::{Error, Result};
use futures_util::TryStreamExt;
use object_store::path::Path;
use object_store::{GetResult, ObjectStoreExt};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};

use crate::service::Files;

/// The smallest part that S3 takes.
const PART_BYTES: u64 = 5 << 20;

impl Files {
    pub(crate) async fn upload(
        &self,
        path: &Path,
        mut from: impl AsyncRead + Unpin,
        size: u64,
    ) -> Result<()> {
        let _turn = self.writers.acquire().await?;
        if size <= PART_BYTES {
            let whole = part(&mut from, size).await?;
            return self.writer.put(path, whole.into()).await.map(drop).map_err(fault);
        }
        let mut upload = self.writer.put_multipart(path).await.map_err(fault)?;
        let sent = async {
            for start in (0..size).step_by(PART_BYTES as usize) {
                let part = part(&mut from, PART_BYTES.min(size - start)).await?;
                upload.put_part(part.into()).await.map_err(fault)?;
            }
            upload.complete().await.map_err(fault)
        };
        let Err(error) = sent.await else { return Ok(()) };
        // The first error is the one that says what went wrong.
        upload.abort().await.ok();
        Err(error)
    }
}

pub(crate) async fn download(found: GetResult, mut to: tokio::fs::File) -> Result<()> {
    let mut chunks = found.into_stream();
    while let Some(chunk) = chunks.try_next().await.map_err(fault)? {
        to.write_all(&chunk).await?;
    }
    Ok(to.flush().await?)
}

/// A missing file or a refused key has a kind of its own, and trying again would not help there.
pub(crate) fn fault(error: object_store::Error) -> Error {
    let may_pass = matches!(error, object_store::Error::Generic { .. });
    let error = Error::from(error);
    if may_pass && !error.is_disk_full() {
        return Error::unavailable("file store", error);
    }
    error
}

async fn part(from: &mut (impl AsyncRead + Unpin), size: u64) -> Result<Vec<u8>> {
    let mut part = vec![0; size as usize];
    // A tokio file reads through a buffer of its own, as large as what it is asked for.
    for piece in part.chunks_mut(256 << 10) {
        from.read_exact(piece).await?;
    }
    Ok(part)
}
