//! The list of a backup's parts. It is written last, so a backup that has one is whole.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Component, Path};

use anyhow::{Context, ensure};
use aws_lc_rs::digest;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::Result;

const FILE: &str = "manifest.json";
const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(super) struct Manifest {
    format: u32,
    pub(super) made_at: Timestamp,
    pub(super) database: Engine,
    /// The SHA-256 of each part, by its path within the backup.
    pub(super) parts: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub(super) enum Engine {
    #[serde(rename = "sqlite")]
    SQLite,
    #[serde(rename = "postgres")]
    PostgreSQL,
}

impl Manifest {
    pub(super) fn new(database: Engine) -> Self {
        Self { format: FORMAT, made_at: Timestamp::now(), database, parts: BTreeMap::new() }
    }

    /// Lists a part, once it is safely on the disk.
    pub(super) fn add(&mut self, folder: &Path, part: String) -> Result<()> {
        let path = folder.join(&part);
        File::options().append(true).open(&path)?.sync_all()?;
        self.parts.insert(part, sha256(&path)?);
        Ok(())
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let mut file = File::create_new(folder.join(FILE))?;
        file.write_all(&serde_json::to_vec_pretty(self)?)?;
        Ok(file.sync_all()?)
    }

    /// Reads the manifest, and checks every part against it.
    pub(super) fn verify(folder: &Path) -> Result<Self> {
        let manifest = Self::read(folder)?;
        for (part, expected) in &manifest.parts {
            let inside = Path::new(part).components().all(|it| matches!(it, Component::Normal(_)));
            ensure!(inside, "the backup's manifest names `{part}`, which is outside it");
            let found = sha256(&folder.join(part))
                .with_context(|| format!("the backup is incomplete: cannot read {part}"))?;
            ensure!(found == *expected, "the backup is damaged: {part} is not as it was written");
        }
        Ok(manifest)
    }

    fn read(folder: &Path) -> Result<Self> {
        let json = std::fs::read(folder.join(FILE)).with_context(|| {
            format!(
                "{} is not a finished backup of the command `backup`, which is a directory with a \
                 {FILE}; a dump of pg_dump or sqlite3 needs that program",
                folder.display()
            )
        })?;
        let manifest: Self = serde_json::from_slice(&json).context("the manifest is damaged")?;
        ensure!(manifest.format == FORMAT, "a newer release made this backup; run that release");
        Ok(manifest)
    }
}

fn sha256(path: &Path) -> Result<String> {
    let mut file = File::open(path)?;
    let mut hash = digest::Context::new(&digest::SHA256);
    let mut buffer = vec![0; 256 << 10];
    while let length @ 1.. = file.read(&mut buffer)? {
        hash.update(&buffer[..length]);
    }
    Ok(hash.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}
