//! `keys`: rotation, and the master key's rarer steps.

use anyhow::{Error, bail, ensure};
use areaway_core::host::{Keyring, OperatorEvent, Protection, Rotation, SecretKind};
use areaway_store::Statement;
use clap::{Subcommand, ValueEnum};
use jiff::Timestamp;

use crate::config::Config;
use crate::database::Database;
use crate::{Result, sign_in};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make a new key. What earlier keys signed works until it expires
    Rotate {
        /// Which key
        #[arg(value_enum, default_value = "signing")]
        key: Key,
        /// After a leak: delete the earlier keys, and so end what they signed
        #[arg(long)]
        revoke: bool,
    },
    /// Encrypt the keys now, and do not wait for replicas that lack the master key
    Encrypt,
    /// Delete the keys that a lost master key encrypted, so that a server can start again
    ///
    /// Records, files, users, passwords and the audit log are kept. Everyone signs in again and
    /// connects their accounts at upstream servers again, tokens from `token` end, and upstreams
    /// get new keys. Stop every server and make a backup first.
    Reset {
        /// Confirm that the master key cannot be found
        #[arg(long)]
        master_key_is_lost: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Key {
    /// The built-in provider's signing key
    Signing,
    /// The server's secret, which signs refresh tokens, forms and confirmations
    Secret,
    /// The keys that sign the JWTs for REST APIs and upstream MCP servers
    Upstreams,
}

impl Command {
    pub(super) async fn run(self, config: &Config) -> Result<String> {
        let database = Database::existing(config).await?;
        let report = match self {
            Self::Rotate { key, revoke } => {
                let rotation = if revoke { Rotation::Immediate } else { Rotation::Gradual };
                rotate(config, &database, key, rotation).await?;
                rotation_report(key, rotation)
            }
            Self::Encrypt => {
                encrypt(&database).await?;
                "The keys are encrypted. Keep the master key apart from your backups.\n"
            }
            Self::Reset { master_key_is_lost } => {
                let is_locked =
                    matches!(database.keyring.protection().await?, Protection::Locked(_));
                ensure!(is_locked, "no master key is missing, so there is nothing to reset");
                ensure!(
                    master_key_is_lost,
                    "this permanently deletes the encrypted keys; read `keys reset --help`, and \
                     confirm with --master-key-is-lost"
                );
                operate(&database, &Keyring::reset(), "operator.keys_reset", "keys reset").await?;
                database.audit_log().restart_if_key_is_gone().await.map_err(Error::msg)?;
                "The encrypted keys are deleted. The next server to start makes new ones.\n"
            }
        };
        Ok(report.into())
    }
}

async fn rotate(config: &Config, database: &Database, key: Key, rotation: Rotation) -> Result<()> {
    if rotation == Rotation::Immediate {
        database.keyring.renew_data_key().await?;
    }
    let (name, kinds) = match key {
        Key::Signing => {
            let provider = sign_in::for_operator(config, database).await?;
            return provider.rotate_keys(rotation).await.map_err(Error::msg);
        }
        Key::Secret => ("secret", vec![SecretKind::Server, SecretKind::SignIn]),
        Key::Upstreams => ("upstreams", vec![SecretKind::Upstreams]),
    };
    let mut statements = Vec::new();
    for kind in kinds {
        statements.extend(database.keyring.rotation(kind, rotation).await?);
    }
    let command = match rotation {
        Rotation::Gradual => format!("keys rotate {name}"),
        Rotation::Immediate => format!("keys rotate {name} --revoke"),
    };
    operate(database, &statements, "operator.keys_rotate", &command).await
}

fn rotation_report(key: Key, rotation: Rotation) -> &'static str {
    match (key, rotation) {
        (Key::Signing, Rotation::Gradual) => {
            "The new key signs in a few seconds. No token is affected.\n"
        }
        (Key::Signing, Rotation::Immediate) => {
            "The earlier keys are deleted, and every server refuses their tokens from now on. \
             Connected apps renew theirs by themselves. Tokens from `token` are revoked.\n"
        }
        (Key::Secret, Rotation::Gradual) => {
            "The new secret is used in a minute. Nobody is signed out.\n"
        }
        (Key::Secret, Rotation::Immediate) => {
            "The earlier secrets are deleted, and every server drops them within seconds. Connected \
             apps must sign in again, and open forms and confirmations must be started again.\n"
        }
        (Key::Upstreams, Rotation::Gradual) => {
            "The new keys are published within seconds, and sign in 24 hours. Before then, give a \
             new copy of jwks.json to each upstream that does not fetch it.\n"
        }
        (Key::Upstreams, Rotation::Immediate) => {
            "The earlier keys are deleted, and the new ones sign within seconds. An upstream \
             refuses calls until it has the new jwks.json.\n"
        }
    }
}

async fn encrypt(database: &Database) -> Result<()> {
    let keyring = &database.keyring;
    match keyring.protection().await? {
        Protection::Locked(why) => bail!(why),
        // Only a server adopts a key, so that a stray one in this shell cannot lock the servers out.
        Protection::Unencrypted => bail!("start the server with AREAWAY_MASTER_KEY first"),
        Protection::EncryptedFrom(_) | Protection::Encrypted | Protection::UnderEarlierKey => {}
    }
    operate(database, &[Keyring::end_wait()], "operator.keys_encrypt", "keys encrypt").await?;
    keyring.refresh().await?;
    Ok(keyring.tidy(Timestamp::now()).await?)
}

async fn operate(
    database: &Database,
    statements: &[Statement],
    action: &'static str,
    command: &str,
) -> Result<()> {
    let event = OperatorEvent { action, command, user: None };
    database.directory.operate(statements, event).await.map_err(Error::msg)
}
