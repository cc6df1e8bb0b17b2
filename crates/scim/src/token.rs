//! The bearer tokens that identity providers hold. Only their digests are stored.

use areaway_core::host::{Directory, OperatorEvent, digest_of, random_text};
use areaway_core::{Result, quote, refuse};
use areaway_store::{Store, sql};
use jiff::Timestamp;
use uuid::Uuid;

/// Lets people and secret scanners tell what such a token is.
const PREFIX: &str = "areaway_scim_";
const MAX_NAME_CHARS: usize = 60;

/// A token that works at the SCIM endpoint, and nowhere else, until it is revoked.
pub struct ScimToken {
    /// What names it without giving it away.
    pub id: Uuid,
    /// Who holds it.
    pub name: String,
    /// When it was made.
    pub created_at: Timestamp,
}

impl ScimToken {
    /// Makes a token and gives its secret, which cannot be had again.
    pub async fn issue(directory: &Directory, name: &str) -> Result<String> {
        let name = name.trim();
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control)
        {
            refuse!("A token's name must be one line of 1 to {MAX_NAME_CHARS} characters.");
        }
        let secret = format!("{PREFIX}{}", random_text());
        let insert = sql!(
            "INSERT INTO scim_tokens (id, name, digest, created_at) VALUES ($1, $2, $3, $4)",
            Uuid::now_v7(),
            name,
            digest_of(&secret),
            Timestamp::now(),
        );
        let command = format!("scim token --name {}", quote(name));
        let event = OperatorEvent { action: "operator.scim_token", command: &command, user: None };
        directory.operate(&[insert], event).await?;
        Ok(secret)
    }

    /// All tokens, oldest first.
    pub async fn all(store: &Store) -> Result<Vec<Self>> {
        let select = sql!("SELECT id, name, created_at FROM scim_tokens ORDER BY id");
        let rows: Vec<(Uuid, String, Timestamp)> = store.look_up(select).await?;
        Ok(rows.into_iter().map(|(id, name, created_at)| Self { id, name, created_at }).collect())
    }

    /// Ends the token from its next request on.
    pub async fn revoke(&self, directory: &Directory) -> Result<()> {
        let delete = sql!("DELETE FROM scim_tokens WHERE id = $1", self.id);
        let command = format!("scim token revoke {}", quote(&self.name));
        let event =
            OperatorEvent { action: "operator.scim_token_revoke", command: &command, user: None };
        directory.operate(&[delete], event).await
    }

    /// The name of the token that has this secret.
    pub(crate) async fn name_of(store: &Store, secret: &str) -> Result<Option<String>> {
        if !secret.starts_with(PREFIX) {
            return Ok(None);
        }
        let select = sql!("SELECT name FROM scim_tokens WHERE digest = $1", digest_of(secret));
        let mut rows: Vec<(String,)> = store.look_up(select).await?;
        Ok(rows.pop().map(|(name,)| name))
    }
}
