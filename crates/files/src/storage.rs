//! All the files at once, for backups and the operator's checks.

use std::any::TypeId;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use areaway_core::host::{Attempt, FileKeeper, FileStorage, read_settings};
use areaway_core::{Error, Job, Result, Service};
use futures_util::TryStreamExt;
use object_store::ObjectStoreExt;
use uuid::Uuid;

use crate::File;
use crate::new_file::Orphan;
use crate::service::{Config, Files, Location};
use crate::transfer::download;

areaway_core::__private::inventory::submit!(FileKeeper {
    section: Files::NAME,
    id_of: TypeId::of::<File>,
    orphan_job: <Orphan as Job>::NAME,
    open: |section, data_dir| {
        Ok(Box::new(match read_settings::<Config>(section)?.location(data_dir)? {
            Location::Bucket(s3) => Storage::Bucket(Files::bucket(&s3)?.into()),
            Location::Folder(dir) => Storage::Folder { place: dir.display().to_string(), dir },
        }))
    },
});

enum Storage {
    Bucket(Arc<Files>),
    /// It is opened at each use, since only storing a file may create it.
    Folder {
        dir: PathBuf,
        place: String,
    },
}

impl Storage {
    fn created(&self) -> Result<Arc<Files>> {
        match self {
            Self::Bucket(files) => Ok(files.clone()),
            Self::Folder { dir, .. } => Files::folder(dir).map(Arc::new).map_err(Error::internal),
        }
    }

    fn existing(&self) -> Result<Option<Arc<Files>>> {
        match self {
            Self::Folder { dir, .. } if !dir.try_exists()? => Ok(None),
            _ => self.created().map(Some),
        }
    }

    fn attempt<'a, T>(
        &'a self,
        work: impl Future<Output = Result<T>> + Send + 'a,
    ) -> Attempt<'a, T> {
        Box::pin(async move { work.await.map_err(|error| format!("{}: {error}", self.place())) })
    }
}

impl FileStorage for Storage {
    fn place(&self) -> &str {
        match self {
            Self::Bucket(files) => &files.place,
            Self::Folder { place, .. } => place,
        }
    }

    fn has<'a>(&'a self, name: &'a str) -> Attempt<'a, bool> {
        self.attempt(async move {
            let Some(files) = self.existing()? else { return Ok(false) };
            match files.store.head(&name.into()).await {
                Ok(_) => Ok(true),
                Err(object_store::Error::NotFound { .. }) => Ok(false),
                Err(error) => Err(error.into()),
            }
        })
    }

    fn list(&self) -> Attempt<'_, Vec<String>> {
        self.attempt(async move {
            let Some(files) = self.existing()? else { return Ok(Vec::new()) };
            let names = files.store.list(None).map_ok(|found| found.location.to_string());
            Ok(names.try_collect().await?)
        })
    }

    fn fetch<'a>(&'a self, name: &'a str, to: &'a Path) -> Attempt<'a, bool> {
        self.attempt(async move {
            let Some(files) = self.existing()? else { return Ok(false) };
            let found = match files.store.get(&name.into()).await {
                Err(object_store::Error::NotFound { .. }) => return Ok(false),
                found => found?,
            };
            download(found, tokio::fs::File::create(to).await?).await?;
            Ok(true)
        })
    }

    fn store<'a>(&'a self, name: &'a str, from: &'a Path) -> Attempt<'a, ()> {
        self.attempt(async move {
            let from = tokio::fs::File::open(from).await?;
            let size = from.metadata().await?.len();
            self.created()?.upload(&name.into(), from, size).await
        })
    }

    fn remove_area(&self, area: Uuid) -> Attempt<'_, usize> {
        self.attempt(async move {
            let Some(files) = self.existing()? else { return Ok(0) };
            let prefix = object_store::path::Path::from(area.to_string());
            let found: Vec<object_store::ObjectMeta> =
                files.store.list(Some(&prefix)).try_collect().await?;
            for file in &found {
                match files.store.delete(&file.location).await {
                    Ok(()) | Err(object_store::Error::NotFound { .. }) => {}
                    Err(error) => return Err(error.into()),
                }
            }
            if let Self::Folder { dir, .. } = self {
                // An area that never had a file has no folder.
                std::fs::remove_dir(dir.join(area.to_string())).ok();
            }
            Ok(found.len())
        })
    }
}
