//! `backup` and `restore`: the database and the files together, as one folder.
//!
//! The database is copied first. A file is stored before any record names it and never changes, so
//! the files that are copied afterwards include those of every record, while the server runs on.

mod access;
mod manifest;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Error, anyhow, bail, ensure};
use areaway_core::host::{Keyring, Registry};
use areaway_store::{Access, Store};
use futures_util::{StreamExt, TryStreamExt, stream};

pub(super) use self::access::end_restored_access;
use self::manifest::{Engine, Manifest};
use crate::Result;
use crate::config::Config;
use crate::database::{Database, create_private_folder};
use crate::storage::{AT_ONCE, Storage, describe_missing, is_own_file};

const DATABASE: &str = "database";
const FILES: &str = "files";

/// What a restore does with the tokens, sessions and links in the backup.
#[derive(Clone, Copy)]
pub(super) enum EarlierAccess {
    End,
    Keep,
}

pub(super) async fn back_up(config: &Config, folder: &Path) -> Result<String> {
    let database = Database::connect(config, Access::Look).await?;
    let schema = database.found_schema().await?;
    let storage = Storage::open(config)?;
    let is_empty = |mut entries: std::fs::ReadDir| entries.next().is_none();
    ensure!(
        !folder.exists() || folder.read_dir().is_ok_and(is_empty),
        "{} exists and is not an empty directory; a backup never replaces anything",
        folder.display()
    );
    // Asked before and after, so that a file that comes or goes meanwhile is not missed.
    let named_before = named_files(storage.as_ref(), &database).await?;

    let mut manifest = Manifest::new(engine(config)?);
    let dump = folder.join(DATABASE);
    create_private_folder(&dump)?;
    database.store.back_up(&Database::migrations(&database.registry), &dump).await?;
    for entry in dump.read_dir()? {
        manifest.add(folder, format!("{DATABASE}/{}", entry?.file_name().display()))?;
    }
    let copied = match &storage {
        Some(storage) => fetch_files(storage, &folder.join(FILES)).await?,
        None => BTreeSet::new(),
    };
    for name in &copied {
        manifest.add(folder, format!("{FILES}/{name}"))?;
    }
    let named_after = named_files(storage.as_ref(), &database).await?;
    manifest.write(folder)?;

    let mut report =
        format!("Backed up the database and {} to {}.\n", count_files(&copied), folder.display());
    if database.store.is_postgres() && !schema.other_tables.is_empty() {
        let others = schema.other_tables.join(", ");
        report += &format!("These tables are not this server's, and were left out: {others}.\n");
    }
    report.extend(master_key_advice(&database.keyring).await?);
    let named = named_before.intersection(&named_after);
    let missing: Vec<_> = named.filter(|name| !copied.contains(*name)).cloned().collect();
    if let Some(storage) = storage.filter(|_| !missing.is_empty()) {
        bail!(
            "{}. The backup in {} has everything else; check [files] and --data-dir",
            describe_missing(&missing, storage.files.place()),
            folder.display()
        );
    }
    Ok(report)
}

pub(super) async fn restore(
    config: &Config,
    folder: &Path,
    access: EarlierAccess,
) -> Result<String> {
    let manifest = Manifest::verify(folder)?;
    let target = engine(config)?;
    ensure!(
        manifest.database == target,
        "this is a backup of {:?}, and the configured database is {target:?}",
        manifest.database
    );
    let owners = Database::migrations(&Registry::link(&config.core).map_err(Error::msg)?);
    let url = config.database_url();
    let dump = folder.join(DATABASE);
    Store::check_backup(&url, &owners, &dump).await?;
    let storage = Storage::open(config)?;
    require_empty(config).await?;

    // The files go first, so that a restore which fails can be run again.
    create_private_folder(&config.data_dir)?;
    let parts =
        manifest.parts.keys().filter_map(|part| part.strip_prefix(FILES)?.strip_prefix('/'));
    let names: BTreeSet<String> = parts.map(str::to_owned).collect();
    if !names.is_empty() {
        let storage =
            storage.as_ref().context("the backup has files, and this server keeps none")?;
        let store = async |name: &String| {
            storage.files.store(name, &folder.join(FILES).join(name)).await.map_err(Error::msg)
        };
        stream::iter(&names).map(store).buffer_unordered(AT_ONCE).try_collect::<()>().await?;
    }
    Store::restore(&url, &owners, &dump).await?;
    let advice = match access {
        EarlierAccess::End => end_restored_access(config)
            .await
            .context("the backup is loaded, but its tokens still work; run `after-restore`")?,
        EarlierAccess::Keep => String::new(),
    };
    if let Some(storage) = &storage {
        let complete = require_named_files(config, storage, &names).await;
        complete.map_err(|error| anyhow!("{error:#}\n{advice}"))?;
    }
    let mut report = format!(
        "Restored the database and {}, as they were at {:.0}.\n{advice}",
        count_files(&names),
        manifest.made_at
    );
    let restored = Database::connect(config, Access::Look).await?;
    if let Err(why) = restored.keyring.check().await {
        report += &format!("A server will not start on it yet: {why}.\n");
    }
    Ok(report)
}

/// It asks the database, since a backup is often made by a job that is not given the key.
async fn master_key_advice(keyring: &Keyring) -> Result<Option<String>> {
    if keyring.needs_master_key().await? {
        let advice = "The master key is not in the backup, and a server needs it to start on what \
                      is restored. Keep the value of AREAWAY_MASTER_KEY apart from the backup, \
                      for as long as you keep the backup.\n";
        return Ok(Some(advice.to_owned()));
    }
    let Some(file) = keyring.made_key_file() else { return Ok(None) };
    Ok(Some(format!(
        "The master key is not in the backup. Keep a copy of {} apart from it, and put that back \
         after a restore. Without the key, everyone must connect their accounts at upstream \
         servers again.\n",
        file.display()
    )))
}

/// A backup that was made while files were missing has a whole manifest, so the records are asked.
async fn require_named_files(
    config: &Config,
    storage: &Storage,
    restored: &BTreeSet<String>,
) -> Result<()> {
    let database = Database::connect(config, Access::Look).await?;
    let mut named = storage.named_files(&database.store, &database.registry, None).await?;
    named.retain(|name| !restored.contains(name));
    let missing = storage.missing(&named).await?;
    ensure!(
        missing.is_empty(),
        "{}. The database and the other files are restored; copy what is missing from another \
         backup into {}",
        describe_missing(&missing, "the backup"),
        storage.files.place()
    );
    Ok(())
}

fn engine(config: &Config) -> Result<Engine> {
    Ok(match Store::sqlite_file(&config.database_url())? {
        Some(_) => Engine::SQLite,
        None => Engine::PostgreSQL,
    })
}

async fn require_empty(config: &Config) -> Result<()> {
    const RULE: &str = "a restore never replaces anything";
    let Some(file) = Store::sqlite_file(&config.database_url())? else {
        let database = Database::connect(config, Access::Look).await?;
        let schema = database.store.schema(&Database::migrations(&database.registry)).await?;
        ensure!(schema.applied == 0, "the database is in use, and {RULE}; give it an empty one");
        return Ok(());
    };
    // SQLite would apply the log of the database that was there before to the restored one.
    for suffix in ["", "-wal", "-journal"] {
        let path = format!("{}{suffix}", file.display());
        ensure!(!Path::new(&path).exists(), "{path} exists, and {RULE}; move it away first");
    }
    Ok(())
}

async fn named_files(storage: Option<&Storage>, database: &Database) -> Result<BTreeSet<String>> {
    let Some(storage) = storage else { return Ok(BTreeSet::new()) };
    Ok(storage.named_files(&database.store, &database.registry, None).await?.into_iter().collect())
}

/// Copies every file, and gives their names. Retention may remove one after it was listed.
async fn fetch_files(storage: &Storage, folder: &Path) -> Result<BTreeSet<String>> {
    let mut names = storage.files.list().await.map_err(Error::msg)?;
    names.retain(|name| is_own_file(name));
    let fetch = async |name: String| -> Result<Option<String>> {
        let copy = folder.join(&name);
        create_private_folder(copy.parent().unwrap_or(folder))?;
        let found = storage.files.fetch(&name, &copy).await.map_err(Error::msg)?;
        Ok(found.then_some(name))
    };
    let fetched = stream::iter(names).map(fetch).buffer_unordered(AT_ONCE);
    Ok(fetched.try_collect::<Vec<_>>().await?.into_iter().flatten().collect())
}

/// Counts the areas' files, and not the installation's marker.
fn count_files(names: &BTreeSet<String>) -> String {
    match names.iter().filter(|name| name.contains('/')).count() {
        1 => "1 file".into(),
        count => format!("{count} files"),
    }
}
