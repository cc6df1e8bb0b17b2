//! The stored data keys, and whether the master keys open them.

use std::path::Path;
use std::sync::PoisonError;

use areaway_store::{Error, Reach, Result, Statement, Tx, sql};
use jiff::{SignedDuration, Timestamp};
use uuid::Uuid;

use super::{Keyring, cannot_encrypt};
use crate::seal::{Seal, random_text};
use crate::values::time;

const SELECT: &str = "SELECT id, wrapped, secrets_from FROM data_keys ORDER BY id";

/// Replicas that have no master key yet read a signing key each time that they use it. So the first
/// encryption waits until a rolling restart has replaced them.
const ROLLING_RESTART: SignedDuration = SignedDuration::from_hours(1);

const KEY_IS_MISSING: &str = "this database's keys are encrypted under a master key, and none is \
    set. Set AREAWAY_MASTER_KEY or AREAWAY_MASTER_KEY_FILE to the key that its servers last ran with";
const KEY_IS_WRONG: &str = "the master key is not the one that this database's keys are encrypted \
    under. Set AREAWAY_MASTER_KEY to that one; or, to change keys or to open an earlier backup, \
    give that one as AREAWAY_PREVIOUS_MASTER_KEY";
const IF_LOST: &str = "If it is lost, see `areaway keys reset --help`";

/// How the signing keys and the server's secrets are stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Protection {
    /// In the clear, since no server has started with a configured master key.
    Unencrypted,
    /// In the clear until this time.
    EncryptedFrom(Timestamp),
    /// Under the configured master key.
    Encrypted,
    /// Under the previous master key, or the data directory's, and not the configured one.
    UnderEarlierKey,
    /// Under a master key that this process lacks, with what the operator must do.
    Locked(String),
}

/// A data key that has been opened.
#[derive(Clone)]
pub(super) struct DataKey {
    pub(super) id: String,
    pub(super) seal: Seal,
    secrets_from: Option<Timestamp>,
}

type Row = (String, String, Option<Timestamp>);

struct StoredKey {
    id: String,
    wrapped: String,
    /// Without one, it is only for people's accounts, and a server can start without opening it.
    secrets_from: Option<Timestamp>,
}

impl StoredKey {
    fn from_row((id, wrapped, secrets_from): Row) -> Self {
        Self { id, wrapped, secrets_from }
    }

    async fn all(tx: &mut Tx) -> Result<Vec<Self>> {
        let rows: Vec<Row> = tx.all(sql!(SELECT)).await?;
        Ok(rows.into_iter().map(Self::from_row).collect())
    }

    fn open(&self, master: &Seal) -> Option<String> {
        let secret = master.open(&["data key", self.id.as_str()], &self.wrapped).ok()?;
        String::from_utf8(secret).ok()
    }

    fn open_with_any(&self, masters: &[Seal]) -> Option<String> {
        masters.iter().find_map(|master| self.open(master))
    }
}

fn wrap(master: &Seal, id: &str, secret: String) -> Result<String> {
    master.close(&["data key", id], secret.into_bytes()).map_err(cannot_encrypt)
}

fn new_key(master: &Seal, secrets_from: Option<Timestamp>) -> Result<Statement> {
    // These ids sort by age.
    let id = Uuid::now_v7().simple().to_string();
    let wrapped = wrap(master, &id, random_text())?;
    let insert = "INSERT INTO data_keys (id, wrapped, secrets_from) VALUES ($1, $2, $3)";
    Ok(sql!(insert, id, wrapped, secrets_from))
}

impl Keyring {
    /// How the secrets are stored. It changes nothing, and works before migrations too.
    pub async fn protection(&self) -> Result<Protection> {
        self.0.master.check_settings()?;
        let needed = self.needed_keys().await?;
        let Some(from) = needed.iter().filter_map(|key| key.secrets_from).min() else {
            return Ok(Protection::Unencrypted);
        };
        let masters = self.0.master.all();
        if needed.iter().any(|key| key.open_with_any(&masters).is_none()) {
            return Ok(Protection::Locked(self.why_locked()));
        }
        if let Some(configured) = self.0.master.configured()
            && needed.iter().any(|key| key.open(&configured).is_none())
        {
            return Ok(Protection::UnderEarlierKey);
        }
        if from > time::now() {
            return Ok(Protection::EncryptedFrom(from));
        }
        Ok(Protection::Encrypted)
    }

    /// Refuses a master key that is wrong or missing. It works before migrations too.
    pub async fn check(&self) -> Result<()> {
        match self.protection().await? {
            Protection::Locked(why) => Err(Error::Setup(why)),
            _ => Ok(()),
        }
    }

    /// Whether a server needs a master key to start on this database, whichever keys this process has.
    pub async fn needs_master_key(&self) -> Result<bool> {
        Ok(!self.needed_keys().await?.is_empty())
    }

    /// The file of the master key that the server has made for people's accounts, if it has.
    pub fn made_key_file(&self) -> Option<&Path> {
        self.0.master.made_file()
    }

    fn why_locked(&self) -> String {
        let problem = if self.0.master.is_configured() { KEY_IS_WRONG } else { KEY_IS_MISSING };
        format!("{problem}. {IF_LOST}")
    }

    /// The data keys without which no server can start.
    async fn needed_keys(&self) -> Result<Vec<StoredKey>> {
        let mut tx = self.0.store.read(Reach::NoArea).await?;
        let is_migrated = tx.describe().await?.contains_key("data_keys");
        let mut keys = if is_migrated { StoredKey::all(&mut tx).await? } else { Vec::new() };
        tx.commit().await?;
        keys.retain(|key| key.secrets_from.is_some());
        Ok(keys)
    }

    /// For a server that is starting: puts everything under the configured master key, if there is one.
    pub async fn adopt_master_key(&self) -> Result<()> {
        if !self.0.master.is_configured() {
            return Ok(());
        }
        let now = time::now();
        // SQLite has no replicas to wait for.
        let wait = self.0.store.is_postgres();
        self.adopt(if wait { now + ROLLING_RESTART } else { Timestamp::UNIX_EPOCH }).await?;
        self.load_data_keys().await?;
        if !self.encrypts_secrets(now) {
            tracing::info!(
                "the keys will be encrypted within an hour, so that replicas without the master \
                 key can be replaced first; `areaway keys encrypt` does it at once"
            );
        }
        self.encrypt_columns(now).await
    }

    /// The statement that ends the wait for other replicas.
    pub fn end_wait() -> Statement {
        let update = "UPDATE data_keys SET secrets_from = $1 WHERE secrets_from > $1";
        sql!(update, Timestamp::UNIX_EPOCH)
    }

    /// Serializable, so that of two replicas with different master keys, the second is refused.
    pub(super) async fn adopt(&self, secrets_from: Timestamp) -> Result<()> {
        let adopting =
            self.0.store.transact(Reach::NoArea, |tx| Box::pin(self.adopt_in(tx, secrets_from)));
        if adopting.await? {
            tracing::info!("the database needs this master key from now on; keep a copy of it");
        }
        Ok(())
    }

    /// Says whether the master key is new to the database.
    async fn adopt_in(&self, tx: &mut Tx, secrets_from: Timestamp) -> Result<bool> {
        let Some(master) = self.0.master.configured() else { return Ok(false) };
        let masters = self.0.master.all();
        let mut has_key = false;
        let mut is_new = false;
        for key in StoredKey::all(tx).await? {
            let Some(secret) = key.open_with_any(&masters) else {
                if key.secrets_from.is_some() {
                    return Err(Error::Setup(self.why_locked()));
                }
                // It stays, so that the accounts open again if their key turns up.
                continue;
            };
            has_key = true;
            if key.secrets_from.is_some() && key.open(&master).is_some() {
                continue;
            }
            let wrapped = wrap(&master, &key.id, secret)?;
            let from = key.secrets_from.unwrap_or(secrets_from);
            let update = "UPDATE data_keys SET wrapped = $2, secrets_from = $3 WHERE id = $1";
            tx.execute(sql!(update, &key.id, wrapped, from)).await?;
            is_new = true;
        }
        if !has_key {
            tx.execute(new_key(&master, Some(secrets_from))?).await?;
            is_new = true;
        }
        Ok(is_new)
    }

    /// Makes the data key for people's accounts, where no master key has been adopted.
    pub(super) async fn add_accounts_key(&self) -> Result<()> {
        let insert = new_key(&self.0.master.configured_or_made()?, None)?;
        let mut tx = self.0.store.write_unisolated(Reach::NoArea).await?;
        tx.execute(insert).await?;
        tx.commit().await?;
        self.load_data_keys().await?;
        Ok(())
    }

    /// Has what is stored from now on encrypted under a new data key, since whoever has an earlier
    /// master key and an earlier backup has the present one.
    pub async fn renew_data_key(&self) -> Result<()> {
        self.unlock().await?;
        self.0.store.transact(Reach::NoArea, |tx| Box::pin(self.renew_in(tx))).await?;
        self.load_data_keys().await?;
        Ok(())
    }

    async fn renew_in(&self, tx: &mut Tx) -> Result<()> {
        let stored = StoredKey::all(tx).await?;
        let Some(newest) = stored.iter().rfind(|key| key.secrets_from.is_some()) else {
            return Ok(());
        };
        // The one that the servers have, which need not be the one that is configured here.
        let masters = self.0.master.all();
        let master = masters.iter().find(|master| newest.open(master).is_some());
        let master = master.ok_or_else(|| Error::Setup(self.why_locked()))?;
        tx.execute(new_key(master, newest.secrets_from)?).await?;
        Ok(())
    }

    pub(super) fn data_keys(&self) -> Vec<DataKey> {
        self.0.data_keys.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether the server's own secrets are to be stored encrypted at this time.
    pub(super) fn encrypts_secrets(&self, now: Timestamp) -> bool {
        self.data_keys().iter().any(|key| key.secrets_from.is_some_and(|from| from <= now))
    }

    pub(super) async fn load_data_keys(&self) -> Result<Vec<DataKey>> {
        let rows: Vec<Row> = self.0.store.look_up(sql!(SELECT)).await?;
        let known = self.data_keys();
        let mut keys = Vec::new();
        for stored in rows.into_iter().map(StoredKey::from_row) {
            // A key that is open stays so after another replica has changed the master key.
            let seal = match known.iter().find(|key| key.id == stored.id) {
                Some(key) => Some(key.seal.clone()),
                None => stored.open_with_any(&self.0.master.all()).as_deref().map(Seal::new),
            };
            if let Some(seal) = seal {
                keys.push(DataKey { id: stored.id, seal, secrets_from: stored.secrets_from });
            }
        }
        *self.0.data_keys.write().unwrap_or_else(PoisonError::into_inner) = keys.clone();
        Ok(keys)
    }
}
