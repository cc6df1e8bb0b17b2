//! `area export`: an area's records and files as one folder, which `docs/audit.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Error, ensure};
use areaway_core::host::{Areas, OperatorEvent};
use areaway_store::{Reach, Tx, sql};
use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use serde_json::json;
use uuid::Uuid;

use super::rows::{Named, TableExport};
use crate::Result;
use crate::config::Config;
use crate::database::{Database, create_private_folder};
use crate::storage::{AT_ONCE, Storage, describe_missing};

/// The server's working state, with the reason why each is no use to anyone else.
const LEFT_OUT: [(&str, &str); 4] = [
    ("confirmations", "pending confirmations, which are encrypted"),
    ("jobs", "queued work, which may hold the secrets of links"),
    ("links", "the digests of secret links"),
    ("search_entries", "an index of the text in search_pages"),
];

pub(super) async fn export(
    config: &Config,
    database: &Database,
    area: Uuid,
    folder: &Path,
) -> Result<String> {
    let is_empty = |mut entries: std::fs::ReadDir| entries.next().is_none();
    ensure!(
        !folder.exists() || folder.read_dir().is_ok_and(is_empty),
        "{} exists and is not an empty directory; an export never replaces anything",
        folder.display()
    );
    let storage = Storage::open(config)?;
    let other_tables = database.found_schema().await?.other_tables;
    create_private_folder(&folder.join("records"))?;
    let command = format!("area export {area}");
    let event = OperatorEvent { action: "operator.area_export", command: &command, user: None };
    database.directory.operate_in(&Areas::only([area]), &[], event).await.map_err(Error::msg)?;

    // One snapshot, so that the records agree with each other while the server runs on.
    let mut tx = database.store.read(Reach::Area(area)).await?;
    let declared = database.registry.tables();
    let mut named = Named::default();
    let mut counts = BTreeMap::new();
    for (name, found) in tx.describe().await? {
        let is_left_out = LEFT_OUT.iter().any(|(table, _)| *table == name);
        if !found.in_area() || is_left_out || other_tables.contains(&name) {
            continue;
        }
        let list = declared.iter().map(|(_, table)| *table).find(|table| table.name == name);
        let table = TableExport::new(&name, &found, list);
        let file = folder.join("records").join(format!("{name}.jsonl"));
        counts.insert(name, table.write(&mut tx, area, &file, &mut named).await?);
    }
    write_users(&mut tx, &named.users, &folder.join("users.jsonl")).await?;
    let name: Option<(String,)> =
        tx.one(sql!("SELECT name FROM areas WHERE id = $1", area)).await?;
    tx.commit().await?;

    let missing = match &storage {
        Some(storage) => fetch_files(storage, area, &named.files, &folder.join("files")).await?,
        None => Vec::new(),
    };
    let files = named.files.len() - missing.len();
    let manifest = json!({
        "format": 1,
        "area": { "id": area, "name": name.map(|(name,)| name) },
        "exportedAt": Timestamp::now(),
        "records": counts,
        "files": files,
        "missingFiles": missing,
        "leftOut": BTreeMap::from(LEFT_OUT),
    });
    std::fs::write(folder.join("manifest.json"), serde_json::to_string_pretty(&manifest)? + "\n")?;
    if let Some(storage) = &storage {
        ensure!(
            missing.is_empty(),
            "{}. The export in {} has everything else; check [files] and --data-dir",
            describe_missing(&missing, storage.files.place()),
            folder.display()
        );
    }
    let rows: u64 = counts.values().sum();
    Ok(format!("Exported the area to {}. Rows: {rows}. Files: {files}.\n", folder.display()))
}

/// Everyone whom a record names, since those who have left are no longer among the members.
async fn write_users(tx: &mut Tx, users: &BTreeSet<Uuid>, file: &Path) -> Result<()> {
    let mut file = BufWriter::new(File::create(file)?);
    for id in users {
        let select = sql!("SELECT name, email FROM users WHERE id = $1", *id);
        let row: Option<(Option<String>, Option<String>)> = tx.one(select).await?;
        let (name, email) = row.unwrap_or_default();
        writeln!(file, "{}", json!({ "id": id, "name": name, "email": email }))?;
    }
    Ok(file.flush()?)
}

/// Copies the files, and gives the names of those that the storage lacks.
async fn fetch_files(
    storage: &Storage,
    area: Uuid,
    files: &BTreeSet<Uuid>,
    folder: &Path,
) -> Result<Vec<String>> {
    create_private_folder(folder)?;
    let fetch = async |file: Uuid| -> Result<Option<String>> {
        let name = format!("{area}/{file}");
        let copy = folder.join(file.to_string());
        let found = storage.files.fetch(&name, &copy).await.map_err(Error::msg)?;
        Ok((!found).then_some(name))
    };
    let fetched = stream::iter(files.iter().copied()).map(fetch).buffered(AT_ONCE);
    Ok(fetched.try_collect::<Vec<_>>().await?.into_iter().flatten().collect())
}
