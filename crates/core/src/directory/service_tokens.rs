//! The tokens of service users.
//!
//! Each is a random secret of which only the digest is stored. No provider has a part in it, so it
//! works the same with the built-in provider and with an external one.

use std::time::Duration;

use areaway_store::{Backoff, Reach, Statement, sql};
use areaway_tokens::Claims;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use super::service_users::{ServiceUser, audit};
use super::{Directory, EndAccess, transact};
use crate::error::Failure;
use crate::seal::{digest_of, random_text};
use crate::values::time;
use crate::{Error, Result, refuse};

/// How every service token begins. A JWT never does.
pub(crate) const SERVICE_TOKEN_PREFIX: &str = "areaway_service_";
const MAX_DAYS: u16 = 366;

/// A token of a service user, without its secret.
#[derive(Clone, Debug)]
pub struct ServiceToken {
    /// What it is revoked by.
    pub id: Uuid,
    /// The service user.
    pub user: Uuid,
    /// Its scopes, with spaces between them.
    pub scope: String,
    /// When it stops working.
    pub expires_at: Timestamp,
}

inventory::submit!(EndAccess(end_access));

/// An owner has seen the tokens of their service users, so those end with the owner's own access.
fn end_access(user: Uuid) -> Vec<Statement> {
    let owned = "user_id IN (SELECT id FROM users WHERE owner_id = $1)";
    vec![
        sql!(format!("DELETE FROM service_tokens WHERE user_id = $1 OR {owned}"), user),
        sql!(format!("DELETE FROM links WHERE client_id IS NOT NULL AND {owned}"), user),
    ]
}

/// What the audit gives as the client of a token's calls, and what its links are ended by.
fn client_of(token: Uuid) -> String {
    format!("service-token:{token}")
}

impl Directory {
    /// Makes a token, and gives its secret, which cannot be had again.
    pub async fn issue_service_token(
        &self,
        service: &ServiceUser,
        scopes: &[String],
        lifetime: Duration,
    ) -> Result<String> {
        let lifetime = SignedDuration::try_from(lifetime).unwrap_or(SignedDuration::MAX);
        if lifetime > time::days(MAX_DAYS) {
            refuse!(InvalidArguments, "A service user's token lasts at most {MAX_DAYS} days.");
        }
        let now = time::now();
        let expires_at = now.checked_add(lifetime)?;
        let id = Uuid::now_v7();
        let secret = format!("{SERVICE_TOKEN_PREFIX}{}", random_text());
        let name = &service.name;
        transact!(self.store, |tx| {
            let select = "SELECT s.disabled, o.disabled
                          FROM users s JOIN users o ON o.id = s.owner_id WHERE s.id = $1";
            match tx.one::<(bool, bool)>(sql!(select, service.id)).await? {
                None => refuse!(NotFound, "There is no service user {name:?}."),
                Some((true, _)) => refuse!("{name:?} is disabled. Use `user enable` first."),
                Some((_, true)) => refuse!(
                    "The owner of {name:?} is disabled. Name another with `service-user set-owner`."
                ),
                Some((false, false)) => {}
            }
            tx.execute(sql!("DELETE FROM service_tokens WHERE expires_at <= $1", now)).await?;
            let insert = "INSERT INTO service_tokens (id, token_digest, user_id, scope, expires_at)
                          VALUES ($1, $2, $3, $4, $5)";
            let digest = digest_of(&secret);
            tx.execute(sql!(insert, id, digest, service.id, scopes.join(" "), expires_at)).await?;
            let command = format!("service-user token {name:?} ({})", client_of(id));
            audit(tx, "operator.service_token", &command, service.id).await?;
            secret.clone()
        })
    }

    /// The tokens that still work, oldest first.
    pub async fn service_tokens(&self) -> Result<Vec<ServiceToken>> {
        let select = "SELECT id, user_id, scope, expires_at FROM service_tokens
                      WHERE expires_at > $1 ORDER BY id";
        let mut tx = self.store.read(Reach::NoArea).await?;
        let rows: Vec<(Uuid, Uuid, String, Timestamp)> = tx.all(sql!(select, time::now())).await?;
        let token = |(id, user, scope, expires_at)| ServiceToken { id, user, scope, expires_at };
        Ok(rows.into_iter().map(token).collect())
    }

    /// Ends a token from its next call on, and the upload and download links that it was given.
    pub async fn revoke_service_token(&self, id: Uuid) -> Result<()> {
        transact!(self.store, |tx| {
            let delete = sql!("DELETE FROM service_tokens WHERE id = $1 RETURNING user_id", id);
            let Some((user,)) = tx.one::<(Uuid,)>(delete).await? else {
                refuse!(NotFound, "There is no token {id}. See `service-user tokens`.");
            };
            let links = "DELETE FROM links WHERE user_id = $1 AND client_id = $2";
            tx.execute(sql!(links, user, client_of(id))).await?;
            let command = format!("service-user revoke {id}");
            audit(tx, "operator.service_token_revoke", &command, user).await?;
        })
    }

    /// Whether the token that these claims were once read for still works.
    pub(super) async fn is_service_token_live(&self, claims: &Claims) -> Result<bool> {
        let user: Uuid = claims.subject.parse()?;
        let select = "SELECT id FROM service_tokens WHERE user_id = $1 AND expires_at > $2";
        let mut tx = self.store.read(Reach::NoArea).await?;
        let tokens: Vec<(Uuid,)> = tx.all(sql!(select, user, time::now())).await?;
        tx.commit().await?;
        Ok(tokens.into_iter().any(|(id,)| claims.client == Some(client_of(id))))
    }

    /// What a token stands for, unless it is unknown, revoked or expired.
    pub(crate) async fn service_claims(&self, secret: &str) -> Result<Option<Claims>> {
        let select = "SELECT id, user_id, scope FROM service_tokens
                      WHERE token_digest = $1 AND expires_at > $2";
        // Not `look_up`, or made-up tokens would hold up everyone's admission.
        let mut tx = self.store.read(Reach::NoArea).await?;
        let row: Option<(Uuid, Uuid, String)> =
            tx.one(sql!(select, digest_of(secret), time::now())).await?;
        tx.commit().await?;
        let Some((id, user, scope)) = row else { return Ok(None) };
        let mut raw = Map::new();
        raw.insert(Claims::SERVICE.to_owned(), Json::Bool(true));
        // It could never sign in to the confirmation page.
        raw.insert(Claims::UNATTENDED.to_owned(), Json::Bool(true));
        Ok(Some(Claims {
            subject: user.to_string(),
            built_in: true,
            client: Some(client_of(id)),
            scopes: scope.split_whitespace().map(str::to_owned).collect(),
            raw,
            ..Claims::default()
        }))
    }
}
