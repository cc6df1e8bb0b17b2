//! The stored files beside the database: whether the two belong together, and what is missing.

use std::time::Duration;

use anyhow::{Error, anyhow, ensure};
use areaway_core::host::{FileKeeper, FileStorage, Registry};
use areaway_store::{Reach, Store, sql};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Result;
use crate::config::Config;
use crate::installation::Fact;

/// How many requests to the storage are in progress at a time.
pub(crate) const AT_ONCE: usize = 8;
/// A storage that is down must not keep the server from starting.
const CHECK_WITHIN: Duration = Duration::from_secs(10);
const MARKER_PREFIX: &str = "installation-";

/// The folder or bucket of a server that keeps files.
pub(crate) struct Storage {
    pub(crate) files: Box<dyn FileStorage>,
    keeper: &'static FileKeeper,
}

/// The name of a small file that is in this installation's storage, and in no other.
#[derive(Deserialize, Serialize)]
struct Marker(String);

impl Fact for Marker {
    const NAME: &str = "file storage";
}

/// Whether a storage is the one that the database's other servers use.
#[derive(PartialEq)]
pub(crate) enum Belonging {
    Marked,
    /// Nothing speaks against it, but it has no marker yet.
    Unmarked,
    Foreign,
}

impl Storage {
    /// `None` if no linked crate keeps files. It creates nothing.
    pub(crate) fn open(config: &Config) -> Result<Option<Self>> {
        let Some(keeper) = FileKeeper::linked() else { return Ok(None) };
        let section = config.services.get(keeper.section).cloned();
        let files = (keeper.open)(section.unwrap_or(serde_json::json!({})), &config.data_dir);
        let files = files.map_err(|problem| anyhow!("[{}]: {problem}", keeper.section))?;
        Ok(Some(Self { files, keeper }))
    }

    /// The files that records name, oldest first. With `newest`, only that many for each field.
    pub(crate) async fn named_files(
        &self,
        store: &Store,
        registry: &Registry,
        newest: Option<u32>,
    ) -> Result<Vec<String>> {
        let mut tx = store.read(Reach::AllAreas).await?;
        let found = tx.describe().await?;
        let limit =
            newest.map(|count| format!("ORDER BY 1 DESC LIMIT {count}")).unwrap_or_default();
        let mut files: Vec<(Uuid, Uuid)> = Vec::new();
        for (_, table) in registry.tables() {
            // The database of an earlier release may lack a table or a column.
            let Some(found) = found.get(&table.name).filter(|_| table.in_area) else { continue };
            for column in &table.columns {
                let exists = found.columns.iter().any(|found| found.name == column.name);
                if exists && column.id_of == Some((self.keeper.id_of)()) {
                    let select = format!(
                        "SELECT \"{0}\", area_id FROM \"{1}\" WHERE \"{0}\" IS NOT NULL {limit}",
                        column.name, table.name
                    );
                    files.extend(tx.all::<(Uuid, Uuid)>(sql!(select)).await?);
                }
            }
        }
        files.sort();
        files.dedup();
        Ok(files.into_iter().map(|(file, area)| format!("{area}/{file}")).collect())
    }

    /// Those of `names` that the storage lacks.
    pub(crate) async fn missing(&self, names: &[String]) -> Result<Vec<String>> {
        let asked = stream::iter(names).map(|name| self.files.has(name)).buffered(AT_ONCE);
        let present: Vec<bool> = asked.try_collect().await.map_err(Error::msg)?;
        let lacking = names.iter().zip(present).filter(|(_, present)| !present);
        Ok(lacking.map(|(name, _)| name.clone()).collect())
    }

    pub(crate) async fn belonging(&self, store: &Store, registry: &Registry) -> Result<Belonging> {
        if let Some(Marker(name)) = Marker::load(store).await? {
            let marked = self.files.has(&name).await.map_err(Error::msg)?;
            return Ok(if marked { Belonging::Marked } else { Belonging::Foreign });
        }
        // An earlier release left no marker, but its files show where it kept them.
        let sample = self.named_files(store, registry, Some(5)).await?;
        let lacks_all = !sample.is_empty() && self.missing(&sample).await? == sample;
        Ok(if lacks_all { Belonging::Foreign } else { Belonging::Unmarked })
    }

    pub(crate) fn foreign_message(&self) -> String {
        format!(
            "{} is not where this database's files are kept. Replicas must share one bucket or \
             directory: set [files] as on the others. If the files have moved here, or there are \
             none yet, run the command `files adopt`",
            self.files.place()
        )
    }

    /// Refuses to serve from a storage that the other replicas do not share.
    pub(crate) async fn claim(&self, store: &Store, registry: &Registry) -> Result<()> {
        let settled = async {
            if self.belonging(store, registry).await? == Belonging::Unmarked {
                // Of replicas that start together, the first to save its marker wins.
                self.write_marker().await?.save_if_absent(store).await?;
            }
            self.belonging(store, registry).await
        };
        let settled = tokio::time::timeout(CHECK_WITHIN, settled).await;
        match settled.unwrap_or_else(|_| Err(anyhow!("it does not answer"))) {
            Ok(belonging) => ensure!(belonging != Belonging::Foreign, self.foreign_message()),
            Err(error) => tracing::warn!(%error, "cannot check that the file storage is shared"),
        }
        Ok(())
    }

    /// Makes this the installation's storage, in place of any other.
    pub(crate) async fn adopt(&self, store: &Store) -> Result<()> {
        self.write_marker().await?.save(store).await
    }

    async fn write_marker(&self) -> Result<Marker> {
        let name = format!("{MARKER_PREFIX}{}", Uuid::now_v7());
        let note = tempfile::NamedTempFile::new()?;
        std::fs::write(&note, "Servers that share a database look for this file. Keep it.\n")?;
        self.files.store(&name, note.path()).await.map_err(Error::msg)?;
        Ok(Marker(name))
    }
}

/// Whether Areaway could have written a file of this name. A bucket may hold others too.
pub(crate) fn is_own_file(name: &str) -> bool {
    let is_id = |text: &str| text.parse::<Uuid>().is_ok();
    match name.split_once('/') {
        Some((area, file)) => is_id(area) && is_id(file),
        None => name.strip_prefix(MARKER_PREFIX).is_some_and(is_id),
    }
}

/// "1 file that a record names is missing: NAME", with a few names at most.
pub(crate) fn describe_missing(missing: &[String], place: &str) -> String {
    let shown = missing[..missing.len().min(3)].join(", ");
    match missing.len() {
        1 => format!("1 file that a record names is missing from {place}: {shown}"),
        count => {
            format!("{count} files that records name are missing from {place}, such as {shown}")
        }
    }
}
