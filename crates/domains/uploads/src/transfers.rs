//! Limits the files that are arriving at once, each of which fills a temporary file.
//!
//! The count is this process's own, as its temporary files are.

use std::sync::{Mutex, PoisonError};

use areaway_lists::prelude::*;

use crate::upload::Upload;

/// A second sender may be the retry of a first whose connection has died unnoticed.
pub(crate) const PER_LINK: usize = 2;
pub(crate) const PER_PERSON: usize = 16;

static OPEN: Mutex<Vec<(Id<Upload>, UserId)>> = Mutex::new(Vec::new());

/// One file that is arriving, until this is dropped.
pub(crate) struct Transfer(Id<Upload>);

impl Transfer {
    /// `None` if the link or its owner has too many already.
    pub(crate) fn begin(upload: Id<Upload>, owner: UserId) -> Option<Self> {
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        let to_link = open.iter().filter(|(other, _)| *other == upload).count();
        let of_person = open.iter().filter(|(_, other)| *other == owner).count();
        if to_link >= PER_LINK || of_person >= PER_PERSON {
            return None;
        }
        open.push((upload, owner));
        Some(Self(upload))
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(at) = open.iter().position(|(upload, _)| *upload == self.0) {
            open.swap_remove(at);
        }
    }
}
