//! The columns that hold the server's own secrets, and the step that encrypts them.

use areaway_store::{Error, Reach, Result, Statement, sql};
use jiff::Timestamp;

use super::{ENCRYPTED, Keyring};
use crate::values::time;

/// A column whose values are encrypted once there is a master key. Register it with `inventory`,
/// write it through [`Keyring::protect`], and read it through [`Keyring::reveal`].
#[derive(Clone, Copy)]
pub struct SecretColumn {
    /// A table outside areas.
    pub table: &'static str,
    /// Its primary key, as a column or an expression of text. A value opens only in its own row.
    pub key: &'static str,
    /// The column of text that holds the secret.
    pub column: &'static str,
}

inventory::collect!(SecretColumn);

fn registered() -> Vec<SecretColumn> {
    inventory::iter::<SecretColumn>().copied().collect()
}

impl Keyring {
    /// What to store for a secret in the row `id`. The keyring must have been unlocked.
    pub fn protect(&self, column: SecretColumn, id: &str, secret: &str) -> Result<String> {
        if !self.encrypts_secrets(time::now()) {
            return Ok(secret.to_owned());
        }
        self.close(&["secret", column.table, id], secret.as_bytes().to_vec())
    }

    /// The secret that is stored in the row `id`, whether it has been encrypted yet or not.
    pub async fn reveal(&self, column: SecretColumn, id: &str, stored: &str) -> Result<String> {
        if !stored.starts_with(ENCRYPTED) {
            return Ok(stored.to_owned());
        }
        let parts = ["secret", column.table, id];
        let plain = self.decrypt(&parts, stored).await?;
        plain.and_then(|plain| String::from_utf8(plain).ok()).ok_or_else(|| {
            Error::Setup(format!(
                "`{id}` in the table {} cannot be decrypted: this process lacks the master key \
                 that is now in use, or the row is damaged",
                column.table
            ))
        })
    }

    pub(super) async fn has_secrets(&self) -> Result<bool> {
        for SecretColumn { table, key, .. } in registered() {
            let select = sql!(format!("SELECT {key} FROM {table} LIMIT 1"));
            let rows: Vec<(String,)> = self.0.store.look_up(select).await?;
            if !rows.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Encrypts each secret that is stored in the clear, if that is due by `now`.
    pub(super) async fn encrypt_columns(&self, now: Timestamp) -> Result<()> {
        if !self.encrypts_secrets(now) {
            return Ok(());
        }
        for SecretColumn { table, key, column } in registered() {
            let select = format!(
                "SELECT {key}, {column} FROM {table} WHERE {column} NOT LIKE '{ENCRYPTED}%'"
            );
            let rows: Vec<(String, String)> = self.0.store.look_up(sql!(select)).await?;
            for (id, secret) in rows {
                let parts = ["secret", table, id.as_str()];
                let encrypted = self.close(&parts, secret.as_bytes().to_vec())?;
                // Another replica may be doing the same.
                let update = format!(
                    "UPDATE {table} SET {column} = $2
                     WHERE {key} = $1 AND {column} NOT LIKE '{ENCRYPTED}%'"
                );
                let mut tx = self.0.store.write_unisolated(Reach::NoArea).await?;
                tx.execute(sql!(update, id, encrypted)).await?;
                tx.commit().await?;
            }
        }
        Ok(())
    }

    /// The statements that delete what only a lost master key opens. The next start makes new keys.
    pub fn reset() -> Vec<Statement> {
        let mut statements = vec![sql!("DELETE FROM data_keys WHERE secrets_from IS NOT NULL")];
        for SecretColumn { table, column, .. } in registered() {
            let delete = format!("DELETE FROM {table} WHERE {column} LIKE '{ENCRYPTED}%'");
            statements.push(sql!(delete));
        }
        statements
    }
}
