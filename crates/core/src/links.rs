//! Makes and ends links: secrets in URLs that each let their holder do one thing.

use areaway_store::{Statement, sql};
use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use crate::effects::Effect;
use crate::seal::digest_of;
use crate::{Area, CanWrite, Handle, Id, Result};

/// What a link stands for. The database keeps this and a hash of the secret, never the secret.
pub trait Link: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its one purpose, which is stored.
    const PURPOSE: &'static str;
    /// The `tool` of its audit events.
    const AUDITED_AS: &'static str = Self::PURPOSE;

    /// The record that it is about, by which it can be revoked.
    fn subject(&self) -> Uuid;

    /// The name of the outsider who holds it, for audit events. Without one the link acts as the
    /// member who made it: it runs under their present rules, and dies with their membership, or
    /// when the access of the app that asked for it is ended.
    fn outsider(&self) -> Option<String> {
        None
    }
}

impl<M: CanWrite> Area<M> {
    /// Makes a link, and gives its secret for a URL.
    ///
    /// The secret stays the same when the gate runs the handler again, so it can be used in
    /// [`outside`](Handle::outside). It works once the transaction commits.
    pub async fn mint_link<L: Link>(&mut self, link: &L, expires: Timestamp) -> Result<String> {
        let (secret, insert) = self.new_link(link, expires)?;
        self.session_mut().writable_tx()?.execute(insert).await?;
        Ok(secret)
    }

    /// A link's secret, and the statement that makes it work.
    pub(crate) fn new_link<L: Link>(
        &mut self,
        link: &L,
        expires: Timestamp,
    ) -> Result<(String, Statement)> {
        let area = self.id();
        let payload = serde_json::to_value(link)?;
        let session = self.session_mut();
        let secret = session.derive_secret(&[L::PURPOSE, &payload.to_string()]);
        let client = session.caller().client().filter(|_| link.outsider().is_none());
        let insert = sql!(
            "INSERT INTO links (token_digest, area_id, user_id, purpose, subject, payload,
                 open_world, expires_at, client_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
            digest_of(&secret),
            area,
            session.caller().id().uuid(),
            L::PURPOSE,
            link.subject(),
            payload,
            session.rights.world.is_open(),
            expires,
            client,
        );
        Ok((secret, insert))
    }

    /// Keeps each link of this kind about `subject` working until `until` at least, unless it has
    /// been revoked.
    pub async fn prolong_links<L: Link>(&mut self, subject: Uuid, until: Timestamp) -> Result<()> {
        let prolong = "UPDATE links SET expires_at = $4
                       WHERE area_id = $1 AND subject = $2 AND purpose = $3
                         AND expires_at < $4 AND expires_at > $5";
        let prolong = sql!(prolong, self.id(), subject, L::PURPOSE, until, Timestamp::UNIX_EPOCH);
        self.session_mut().writable_tx()?.execute(prolong).await?;
        Ok(())
    }

    /// Puts a visit to a link in the audit log, though it changes nothing. The event is found by
    /// this record's id.
    pub fn log_fetch<T>(&mut self, record: Id<T>) {
        self.session_mut().work.effects.add(Effect::Fetch(record.uuid()));
    }

    /// Ends every link of this kind about `subject`.
    pub async fn revoke_links<L: Link>(&mut self, subject: Uuid) -> Result<()> {
        let revoke = "UPDATE links SET expires_at = $4
                      WHERE area_id = $1 AND subject = $2 AND purpose = $3";
        let revoke = sql!(revoke, self.id(), subject, L::PURPOSE, Timestamp::UNIX_EPOCH);
        self.session_mut().writable_tx()?.execute(revoke).await?;
        Ok(())
    }
}
