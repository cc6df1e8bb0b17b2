//! The `[files]` section, and the object store that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use areaway_core::{Place, Service};
use futures_util::future::BoxFuture;
use object_store::local::LocalFileSystem;
use object_store::{ObjectStore, ObjectStoreExt};
use serde::Deserialize;
use tokio::sync::Semaphore;
use uuid::Uuid;

use crate::bucket::{Clients, S3};

/// Each holds one part in memory.
const WRITES_AT_ONCE: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    dir: Option<PathBuf>,
    s3: Option<S3>,
}

pub(crate) enum Location {
    Folder(PathBuf),
    Bucket(Box<S3>),
}

impl Config {
    pub(crate) fn location(self, data_dir: &Path) -> Result<Location, String> {
        match (self.dir, self.s3) {
            (Some(_), Some(_)) => Err("set `dir` or `s3`, not both".into()),
            (None, Some(s3)) => Ok(Location::Bucket(s3.into())),
            (dir, None) => Ok(Location::Folder(dir.unwrap_or_else(|| data_dir.join("files")))),
        }
    }
}

pub(crate) struct Files {
    pub(crate) store: Arc<dyn ObjectStore>,
    /// The same store, for requests that carry a file.
    pub(crate) writer: Arc<dyn ObjectStore>,
    /// The same store, if it is a folder.
    pub(crate) folder: Option<Arc<LocalFileSystem>>,
    pub(crate) writers: Semaphore,
    pub(crate) place: String,
}

areaway_core::service!(Files);

impl Service for Files {
    const NAME: &'static str = "files";
    type Config = Config;

    fn open(config: Config, place: &Place) -> Result<Self, String> {
        match config.location(&place.data_dir)? {
            Location::Bucket(s3) => Self::bucket(&s3),
            // A check then shows whether the server could create it.
            Location::Folder(dir) if place.only_looks && !dir.exists() => {
                let dir = std::path::absolute(dir).map_err(|error| error.to_string())?;
                let parent = dir.ancestors().find(|it| it.exists()).unwrap_or(&dir);
                let place = format!("{}, where {} will be made", parent.display(), dir.display());
                Ok(Self { place, ..Self::folder(parent)? })
            }
            Location::Folder(dir) => Self::folder(&dir),
        }
    }

    fn check(&self) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(async move {
            let probe = format!("check-{}", Uuid::new_v4()).into();
            let tried = async {
                self.store.put(&probe, "check".into()).await?;
                self.store.get(&probe).await?.bytes().await?;
                self.store.delete(&probe).await
            };
            match tried.await {
                Ok(()) => Ok(format!("wrote, read and deleted a file in {}", self.place)),
                Err(error) => Err(format!("{}: {error}", self.place)),
            }
        })
    }
}

impl Files {
    /// Creates the folder if it is missing.
    pub(crate) fn folder(dir: &Path) -> Result<Self, String> {
        let place = dir.display().to_string();
        std::fs::create_dir_all(dir).map_err(|error| format!("{place}: {error}"))?;
        let folder = LocalFileSystem::new_with_prefix(dir).map_err(|error| error.to_string())?;
        // The database must never name a file that a power cut can still take away.
        let folder = Arc::new(folder.with_fsync(true));
        Ok(Self {
            store: folder.clone(),
            writer: folder.clone(),
            folder: Some(folder),
            writers: Semaphore::new(WRITES_AT_ONCE),
            place,
        })
    }

    pub(crate) fn bucket(s3: &S3) -> Result<Self, String> {
        let Clients { reader, writer } = s3.clients()?;
        Ok(Self {
            store: reader,
            writer,
            folder: None,
            writers: Semaphore::new(WRITES_AT_ONCE),
            place: format!("the bucket {}", s3.bucket),
        })
    }
}
