use std::fs::{DirBuilder, OpenOptions};
use std::time::Duration;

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
        if let Some(file) = url.strip_prefix("sqlite:").filter(|it| !it.contains(":memory:")) {
            let mut options = OpenOptions::new();
            // SQLite would let everyone read the signing keys. Its side files copy this mode.
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            // Either the file exists, or the store says why it cannot.
            options.write(true).create_new(true).open(file.strip_prefix("//").unwrap_or(file)).ok();
        }
        // Longer than a call, so that a slow query meets the limit that names it.
        let patience = Duration::from_secs(config.core.limits.call_seconds.saturating_add(5));
        let connections = config.database_connections.map(usize::from);
        let store = Store::open_with_patience(&url, connections, patience).await?;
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
