//! A file that a person looks at before they confirm a call.

use areaway_core::{Area, Handle, Result, Write};
use aws_lc_rs::digest::{Context, SHA256};
use bytes::Bytes;

use crate::file::Removal;
use crate::spool::hex;
use crate::transfer::fault;
use crate::{File, FileId};

/// Stores bytes for as long as the call's question can be answered, if it ends in one.
///
/// No record names the file, so `id` must follow from the call's arguments. Another call can replace
/// or remove it: put its hash in a sentence, which the person's yes then covers. This works
/// [`outside`](Handle::outside) the transaction, and belongs at the end of the handler.
pub fn exhibit(area: &mut Area<Write>, id: FileId, bytes: Bytes) -> Result<()> {
    if !area.is_asking() {
        return Ok(());
    }
    let mut file = File::of(area, id)?;
    file.dry_run = false;
    area.outside(format!("exhibit {id}"), async move { file.write_bytes(bytes).await.map(drop) })?;
    area.queue_after_question(Removal { file: id })
}

/// The SHA-256 of some bytes, in lower-case hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    let mut hash = Context::new(&SHA256);
    hash.update(bytes);
    hex(hash)
}

impl File {
    /// All of its bytes, unless it has not been written or has been removed.
    pub async fn bytes_if_stored(&self) -> Result<Option<Bytes>> {
        match self.get().await {
            Ok(found) => found.bytes().await.map(Some).map_err(fault),
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(fault(error)),
        }
    }
}
