use anyhow::{Context, ensure};
use clap::Subcommand;

use crate::Result;
use crate::config::Config;
use crate::database::Database;
use crate::storage::{Storage, describe_missing};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make the configured directory or bucket the one that every replica must use
    Adopt {
        /// Do so although it lacks files that records name
        #[arg(long)]
        allow_missing: bool,
    },
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let Self::Adopt { allow_missing } = self;
        let Database { store, registry, .. } = Database::existing(config).await?;
        let storage = Storage::open(config)?.context("this server keeps no files")?;
        let place = storage.files.place();
        if !allow_missing {
            let named = storage.named_files(&store, &registry, None).await?;
            let missing = storage.missing(&named).await?;
            ensure!(
                missing.is_empty(),
                "{}. Copy the files there first, or add --allow-missing if they are lost",
                describe_missing(&missing, place)
            );
        }
        storage.adopt(&store).await?;
        Ok(format!("Files are now kept in {place}. Restart any server that uses another place.\n"))
    }
}
