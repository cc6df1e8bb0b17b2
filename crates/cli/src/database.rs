//! The ways in which a command opens the database. Only some may create or migrate it.

use std::fs::DirBuilder;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Error, ensure};
use areaway_core::host::{AuditLog, Directory, Keyring, MasterKeys, Registry};
use areaway_store::{Access, Migrations, Options, Schema, Store};

use crate::config::Config;
use crate::{Result, installation};

const CREATE_IT: &str =
    "check --data-dir and --database-url, or create a new database with the command `migrate`";

/// The database, with the linked crates that use it.
pub struct Database {
    /// Its connections.
    pub store: Store,
    /// The linked tools and lists.
    pub registry: Registry,
    /// The operator's road to users and areas.
    pub directory: Directory,
    /// Its secrets.
    pub keyring: Keyring,
}

impl Database {
    /// Creates the data folder and the database if they are missing, and migrates.
    pub async fn open(config: &Config) -> Result<Self> {
        let database = Self::connect(config, Access::Create).await?;
        database.migrate().await?;
        Ok(database)
    }

    /// For a command that changes what must exist already. It migrates, but creates nothing.
    pub(crate) async fn existing(config: &Config) -> Result<Self> {
        let database = Self::connect(config, Access::Change).await?;
        database.found_schema().await?;
        database.migrate().await?;
        Ok(database)
    }

    /// For a command that only looks.
    pub(crate) async fn look(config: &Config) -> Result<Self> {
        Self::unmigrated(config, Access::Look).await
    }

    /// For a command that may change rows, but that an operator would not expect to migrate.
    pub(crate) async fn up_to_date(config: &Config) -> Result<Self> {
        Self::unmigrated(config, Access::Change).await
    }

    async fn unmigrated(config: &Config, access: Access) -> Result<Self> {
        let database = Self::connect(config, access).await?;
        ensure!(
            database.found_schema().await?.pending == 0,
            "the database is of an earlier release, and this command changes nothing; \
             run `backup` and then `migrate`"
        );
        Ok(database)
    }

    /// Connects, whatever the database holds.
    pub(crate) async fn connect(config: &Config, access: Access) -> Result<Self> {
        let found = Self::connect_if_present(config, access).await?;
        // Only a SQLite URL gets here, and it holds no password.
        found.with_context(|| format!("{} does not exist; {CREATE_IT}", config.database_url()))
    }

    /// The same, or `None` for a SQLite file that is missing and is not to be created.
    pub(crate) async fn connect_if_present(
        config: &Config,
        access: Access,
    ) -> Result<Option<Self>> {
        let registry = Registry::link(&config.core).map_err(Error::msg)?;
        let url = config.database_url();
        // A mistake in the URL should not leave a new data folder behind.
        Store::sqlite_file(&url)?;
        if access == Access::Create {
            create_private_folder(&config.data_dir)?;
        }
        let options = Options {
            connections: config.database_connections.map(usize::from),
            // Longer than a call, so that a slow query meets the limit that names it.
            patience: Duration::from_secs(config.core.limits.call_seconds.saturating_add(5)),
            access,
        };
        let store = match Store::open_with(&url, options).await {
            Err(areaway_store::Error::Missing(_)) => return Ok(None),
            opened => opened?,
        };
        store.check_server().await?;
        let master_keys = MasterKeys::new(
            config.master_key.clone(),
            config.previous_master_key.clone(),
            &store,
            &config.data_dir,
        );
        let keyring = Keyring::new(store.clone(), master_keys);
        let directory = Directory::new(store.clone(), &config.core);
        Ok(Some(Self { store, registry, directory, keyring }))
    }

    pub(crate) fn audit_log(&self) -> AuditLog {
        AuditLog::new(self.store.clone(), self.keyring.clone())
    }

    pub(crate) async fn migrate(&self) -> Result<()> {
        Ok(self.store.migrate(&Self::migrations(&self.registry)).await?)
    }

    /// The schema of a database that has been migrated at least once.
    pub(crate) async fn found_schema(&self) -> Result<Schema> {
        let schema = self.store.schema(&Self::migrations(&self.registry)).await?;
        ensure!(schema.applied > 0, "the database is empty; {CREATE_IT}");
        Ok(schema)
    }

    /// The linked crates' migrations, and the server's own.
    pub fn migrations(registry: &Registry) -> Vec<&'static Migrations> {
        let mut migrations = registry.migrations();
        migrations.extend([
            &areaway_oauth::MIGRATIONS,
            &areaway_federation::MIGRATIONS,
            &areaway_scim::MIGRATIONS,
            &installation::MIGRATIONS,
        ]);
        migrations
    }
}

/// For a folder that will hold signing keys and everybody's files.
pub(crate) fn create_private_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let created = builder.recursive(true).create(folder);
    created.with_context(|| format!("cannot create the directory {}", folder.display()))
}
