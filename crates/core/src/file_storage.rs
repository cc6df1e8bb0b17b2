//! The stored files as a whole, for the operator's commands.
//!
//! The crate that keeps files registers itself here, so that a server without it links none of it.

use std::any::TypeId;
use std::path::Path;

use futures_util::future::BoxFuture;
use serde_json::Value as Json;
use uuid::Uuid;

/// What the operator is told if it fails.
pub type Attempt<'a, T> = BoxFuture<'a, Result<T, String>>;

/// A folder or a bucket. An area's file is named `AREA_ID/FILE_ID`.
pub trait FileStorage: Send + Sync {
    /// Where it is, in words.
    fn place(&self) -> &str;
    /// Whether there is a file of this name.
    fn has<'a>(&'a self, name: &'a str) -> Attempt<'a, bool>;
    /// The name of every file.
    fn list(&self) -> Attempt<'_, Vec<String>>;
    /// Copies a file to this machine, and says whether it was there.
    fn fetch<'a>(&'a self, name: &'a str, to: &'a Path) -> Attempt<'a, bool>;
    /// Stores a file of this machine.
    fn store<'a>(&'a self, name: &'a str, from: &'a Path) -> Attempt<'a, ()>;
    /// Removes every file of an area, and counts them.
    fn remove_area(&self, area: Uuid) -> Attempt<'_, usize>;
}

type Open = fn(Json, &Path) -> Result<Box<dyn FileStorage>, String>;

/// The linked crate that keeps files.
pub struct FileKeeper {
    /// Its section of the configuration.
    pub section: &'static str,
    /// The `T` of the `Id<T>` by which a list names a file.
    pub id_of: fn() -> TypeId,
    /// The name of the job that removes a file which no record came to name.
    pub orphan_job: &'static str,
    /// Takes that section and the data folder. It creates nothing.
    pub open: Open,
}

inventory::collect!(FileKeeper);

impl FileKeeper {
    /// `None` in a server that keeps no files.
    pub fn linked() -> Option<&'static Self> {
        inventory::iter::<Self>().next()
    }
}
