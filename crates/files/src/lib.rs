//! Keeps files in a folder or an S3 bucket, each under its area.
//!
//! A domain stores a [`FileId`] in its own list, and reaches the bytes through a [`File`], which
//! only an area's handle can make. A `File` borrows nothing, so it can be moved into
//! [`outside`](areaway_core::Handle::outside), where all work on files belongs.

mod attachment;
mod bucket;
mod exhibit;
mod file;
mod new_file;
mod service;
mod spool;
mod storage;
mod transfer;

pub use exhibit::{exhibit, sha256};
pub use file::{File, FileId, LocalCopy, Stored, discard};
pub use new_file::{NewFile, Written};

/// For Areaway's own uploads domain. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::new_file::store_spool;
    pub use crate::spool::{Refused, Spool};
}
