//! The entrance for links: a secret in a URL that lets its holder do one thing.

use std::sync::Arc;
use std::time::Duration;

use areaway_store::{Reach, sql};
use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use uuid::Uuid;

use crate::directory::people::acting_for;
use crate::gate::Shared;
use crate::handle::FromSession;
use crate::seal::digest_of;
use crate::session::{Rights, Session, settle};
use crate::values::time;
use crate::{Area, CanWrite, Handle, Id, Limits, Result, Service};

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
        let (area, payload) = (self.id(), serde_json::to_value(link)?);
        let session = self.session_mut();
        let secret = session.derive_secret(&[L::PURPOSE, &payload.to_string()]);
        let client = session.caller.client().filter(|_| link.outsider().is_none());
        let insert = sql!(
            "INSERT INTO links (token_digest, area_id, user_id, purpose, subject, payload,
                 open_world, expires_at, client_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
            digest_of(&secret),
            area,
            session.caller.id().uuid(),
            L::PURPOSE,
            link.subject(),
            payload,
            session.rights.open_world,
            expires,
            client,
        );
        session.writable_tx()?.execute(insert).await?;
        Ok(secret)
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
        self.session_mut().work.fetched.push(record.uuid());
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

/// An `async fn(&mut Area<…>, Link, Input) -> Result<T>`, for [`Entrance::enter`]. Every such
/// function has this trait; do not implement it by hand.
pub trait Step<'a, H: 'a, L, I, T>: Fn(&'a mut H, L, I) -> Self::Future + Sync {
    /// What the function returns.
    type Future: Future<Output = Result<T>> + Send;
}

impl<'a, H: 'a, L, I, T, F, Future> Step<'a, H, L, I, T> for F
where
    F: Fn(&'a mut H, L, I) -> Future + Sync,
    Future: std::future::Future<Output = Result<T>> + Send,
{
    type Future = Future;
}

/// A page's way through the gate.
#[derive(Clone)]
pub struct Entrance(pub(crate) Arc<Shared>);

impl Entrance {
    /// Runs `step` in the link's area, in one transaction. A member's link runs under that
    /// member's present rules, and an outsider's under none.
    ///
    /// `None` means that the secret is unknown, expired, revoked or for another purpose. Entering
    /// does not use a link up. As with a tool, a conflict runs `step` again.
    pub async fn enter<M, L, I, T>(
        &self,
        secret: &str,
        input: I,
        step: impl for<'a> Step<'a, Area<M>, L, I, T>,
    ) -> Result<Option<T>>
    where
        Area<M>: FromSession,
        M: 'static,
        L: Link,
        I: Clone + Send + Sync,
    {
        let digest = digest_of(secret);
        let find = || {
            let find = "SELECT area_id, user_id, payload, open_world FROM links
                        WHERE token_digest = $1 AND purpose = $2 AND expires_at > $3";
            sql!(find, &digest, L::PURPOSE, time::now())
        };
        let patience = Duration::from_secs(self.limits().call_seconds);
        let share = self.0.connections.for_strangers(patience).await?;
        let mut tx = self.0.store.read(Reach::NoArea).await?;
        let found: Option<(Uuid, Uuid, Json, bool)> = tx.one(find()).await?;
        let Some((area, user, payload, open_world)) = found else { return Ok(None) };
        let (caller, disabled) = acting_for(&mut tx, user, Some(area)).await?;
        tx.commit().await?;
        drop(share);
        let link = L::deserialize(&payload)?;
        let outsider = link.outsider();
        if outsider.is_none() && (disabled || caller.role().is_none()) {
            return Ok(None);
        }

        let write = Area::<M>::WRITES;
        let rights = Rights { write, destroy: write, open_world, lifted: outsider.is_some() };
        let mut session = Session::new(&self.0, caller, Some(area), rights);
        if outsider.is_some() {
            // What an outsider does must not use up the share of the member who wrote to them.
            session.party.caller = link.subject();
        }
        settle!(session, {
            // Again, now within the transaction, which a revocation must then conflict with.
            if session.tx()?.one::<(Uuid,)>(find()).await?.is_none() {
                return Ok(None);
            }
            let link = L::deserialize(&payload)?;
            let value = step(Area::from_session(&mut session), link, input.clone()).await?;
            if !session.changes().is_empty() || !session.work.fetched.is_empty() {
                session.audit(L::AUDITED_AS, "done", outsider.as_deref()).await?;
            }
            Ok(Some(value))
        })
    }

    /// A linked service, such as file storage.
    pub fn service<S: Service>(&self) -> Result<Arc<S>> {
        self.0.services.get()
    }

    /// The operator's limits.
    pub fn limits(&self) -> &Limits {
        &self.0.settings().limits
    }

    /// The address at which people reach this server, with no slash at the end.
    pub fn public_url(&self) -> &str {
        &self.0.public_url
    }
}
