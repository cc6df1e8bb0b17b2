use std::fs::DirBuilder;

use anyhow::{Context, Error};
use areaway_core::host::{Directory, Registry};
use areaway_store::{Migrations, Store};

use crate::config::Config;
use crate::{Result, installation};

/// The database, migrated for the linked crates.
pub struct Database {
    /// Its connections.
    pub store: Store,
    /// The linked tools and lists.
    pub registry: Registry,
    /// The operator's road to users and areas.
    pub directory: Directory,
}

impl Database {
    /// Creates the data folder, connects and migrates.
    pub async fn open(config: &Config) -> Result<Self> {
        let registry = Registry::link(&config.core).map_err(Error::msg)?;
        let folder = &config.data_dir;
        let mut builder = DirBuilder::new();
        // It holds signing keys and everybody's files.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        (builder.recursive(true).create(folder))
            .with_context(|| format!("cannot create the data folder {}", folder.display()))?;

        let in_folder = || format!("sqlite://{}", folder.join("areaway.db").display());
        let url = config.database_url.clone().unwrap_or_else(in_folder);
        let store = Store::open(&url, config.database_connections.get()).await?;
        store.migrate(&Self::migrations(&registry)).await?;
        Ok(Self { directory: Directory::new(store.clone(), &config.core), store, registry })
    }

    /// The linked crates' migrations, and the server's own.
    pub fn migrations(registry: &Registry) -> Vec<&'static Migrations> {
        let mut migrations = registry.migrations();
        migrations.extend([&areaway_oauth::MIGRATIONS, &installation::MIGRATIONS]);
        migrations
    }
}
