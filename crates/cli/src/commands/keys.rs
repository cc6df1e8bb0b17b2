use anyhow::Error;
use areaway_oauth::Rotation;
use clap::Subcommand;

use crate::config::Config;
use crate::database::Database;
use crate::{Result, sign_in};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make a new signing key. Tokens that earlier keys signed work until they expire
    Rotate {
        /// Delete the earlier keys, and so end the tokens that they signed
        #[arg(long)]
        revoke: bool,
    },
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let provider = sign_in::for_operator(config, &Database::existing(config).await?).await?;
        let (rotation, report) = match self {
            Self::Rotate { revoke: false } => {
                (Rotation::Gradual, "The new key signs in a few seconds. No token is affected.\n")
            }
            Self::Rotate { revoke: true } => (
                Rotation::Immediate,
                "The earlier keys are deleted, and every server refuses their tokens from now on. \
                 Connected apps renew theirs by themselves. Tokens from `token` are revoked.\n",
            ),
        };
        provider.rotate_keys(rotation).await.map_err(Error::msg)?;
        Ok(report.into())
    }
}
