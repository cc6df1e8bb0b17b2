//! Chains the audit events, so that nobody without the key can change the past unnoticed.
//!
//! A chain has one end, and writers must not queue for it. So a writer only leaves its event's
//! digest in `audit_pending`, in its own transaction. Any replica later moves those rows into
//! `audit_chain`, and signs the new end in `audit_head`. An event that has no such row was not
//! written by the server, and never gets a link.
//!
//! Links are never removed. Where the server itself changes or removes events, it adds a link that
//! says so, and [`verify`](super::verify) accepts no other reason.

use std::sync::Arc;

use areaway_store::{Reach, Statement, Store, Tx, sql};
use jiff::Timestamp;
use tokio::sync::OnceCell;
use uuid::Uuid;

use super::checkpoint::{ChainKey, Checkpoint};
use super::fingerprint::stored_digest;
use super::link::{self, Claim, Entry, Link};
use crate::keyring::Keyring;
use crate::seal::random_text;
use crate::values::time;
use crate::{Error, Result, refuse};

/// The name of the stored secret from which the chain's keys follow.
const SECRET: &str = "audit";
/// On SQLite, writers wait while these are chained.
const EVENTS_AT_ONCE: i64 = 256;

/// The events that the chain neither has nor expects, as `e`.
pub(super) const STRAY_EVENTS: &str = "audit_events e
    WHERE NOT EXISTS (SELECT 1 FROM audit_chain c WHERE c.event_id = e.id AND c.area = e.area_id)
    AND NOT EXISTS (SELECT 1 FROM audit_pending p WHERE p.event_id = e.id AND p.area = e.area_id)";

/// The audit log of all areas. Its clones share the key.
#[derive(Clone)]
pub struct AuditLog {
    pub(super) store: Store,
    keyring: Keyring,
    key: Arc<OnceCell<ChainKey>>,
}

/// Whether more events may wait for the chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Backlog {
    Cleared,
    Remains,
}

/// The statement by which an event asks for its place in the chain.
pub(super) fn enqueue(
    area: Uuid,
    event: Uuid,
    at: Timestamp,
    salt: &str,
    digest: &str,
) -> Statement {
    let insert = "INSERT INTO audit_pending (event_id, area, happened_at, salt, digest)
                  VALUES ($1, $2, $3, $4, $5)";
    sql!(insert, event, area, at, salt, digest)
}

impl AuditLog {
    /// The log in a migrated database.
    pub fn new(store: Store, keyring: Keyring) -> Self {
        Self { store, keyring, key: Arc::default() }
    }

    /// Reads the chain's key now and not at its first use, or says why that cannot be done.
    pub async fn load_key(&self) -> Result<()> {
        self.key().await?;
        Ok(())
    }

    /// The first call needs a connection for writing, so call it before opening a transaction.
    pub(super) async fn key(&self) -> Result<&ChainKey> {
        if let Some(key) = self.key.get() {
            return Ok(key);
        }
        // Boxed, or this rare step would swell the future of everything that uses the chain.
        let secret = Box::pin(self.keyring.lasting_secret(SECRET)).await?;
        let key = ChainKey::new(&secret)?;
        Ok(self.key.get_or_init(|| std::future::ready(key)).await)
    }

    /// Chains every event that has been written so far.
    pub async fn catch_up(&self) -> Result<()> {
        while self.chain_some().await? == Backlog::Remains {}
        Ok(())
    }

    /// Chains the oldest of the events that wait.
    pub(crate) async fn chain_some(&self) -> Result<Backlog> {
        // A read first, so that an idle server never takes SQLite's write lock.
        let mut tx = self.store.read(Reach::NoArea).await?;
        let any: Option<(i64,)> = tx.one(sql!("SELECT 1 FROM audit_pending LIMIT 1")).await?;
        tx.commit().await?;
        if any.is_none() {
            return Ok(Backlog::Cleared);
        }

        let mut end = self.lock_end().await?;
        let oldest = "SELECT p.event_id, p.area, p.happened_at, p.salt, p.digest,
                (SELECT max(c.position) FROM audit_chain c
                 WHERE c.event_id = p.event_id AND c.area = p.area)
            FROM audit_pending p ORDER BY p.event_id, p.area LIMIT $1";
        type Pending = (Uuid, Uuid, Timestamp, String, String, Option<i64>);
        let pending: Vec<Pending> = end.tx.all(sql!(oldest, EVENTS_AT_ONCE)).await?;
        let is_full = pending.len() as i64 == EVENTS_AT_ONCE;
        let before = end.position;
        let newest = pending.last().map(|(event, ..)| *event);
        for (event, area, happened_at, salt, digest, chained) in pending {
            let written = Entry { claim: Claim::Event, area, event, happened_at, salt, digest };
            let entry = if chained.is_some() {
                // A second link would vouch for whatever has been done to the event since.
                None
            } else if written.digest.is_empty() {
                as_found(&mut end.tx, Claim::Adopted, &written).await?
            } else {
                Some(written)
            };
            match entry {
                Some(entry) => end.add(entry),
                None => {
                    let forget = "DELETE FROM audit_pending WHERE event_id = $1 AND area = $2";
                    end.tx.execute(sql!(forget, event, area)).await?;
                }
            }
        }
        end.store().await?;
        // The bound on the id keeps a long backlog from being scanned for each batch.
        let done = "DELETE FROM audit_pending WHERE event_id <= $3 AND (event_id, area) IN
                    (SELECT event_id, area FROM audit_chain WHERE position > $1 AND position <= $2)";
        end.tx.execute(sql!(done, before, end.position, newest)).await?;
        end.commit().await?;
        Ok(if is_full { Backlog::Remains } else { Backlog::Cleared })
    }

    /// Once the chain's key is deleted, nothing can check its links. This begins a new chain, which
    /// takes in every event. It does nothing while the key exists.
    pub async fn restart_if_key_is_gone(&self) -> Result<()> {
        let mut tx = self.store.write_unisolated(Reach::AllAreas).await?;
        let stored = sql!("SELECT name FROM server_secrets WHERE name = $1", SECRET);
        if tx.one::<(String,)>(stored).await?.is_none() {
            tx.execute(sql!("DELETE FROM audit_chain")).await?;
            tx.execute(sql!("DELETE FROM audit_head")).await?;
            enqueue_strays(&mut tx).await?;
        }
        Ok(tx.commit().await?)
    }

    /// The signed end of the chain, once every event so far is in it.
    pub async fn checkpoint(&self) -> Result<Checkpoint> {
        self.catch_up().await?;
        let key = self.key().await?;
        let mut tx = self.store.read(Reach::NoArea).await?;
        let head = stored_head(&mut tx).await?;
        tx.commit().await?;
        let Some(head) = head else { refuse!("The audit log has no events yet.") };
        key.read_head(&head).ok_or_else(|| {
            Error::refused("The signature on the chain's end is wrong. Run `audit verify`.")
        })
    }

    /// Says in the chain that retention is about to remove the events from before this time.
    pub(crate) async fn note_expiry(&self, before: Timestamp) -> Result<()> {
        let mut end = self.lock_end().await?;
        end.add(Entry::note(Claim::Expired, Uuid::nil(), before));
        end.commit().await
    }

    /// Begins a transaction in which nobody else extends the chain.
    pub(crate) async fn lock_end(&self) -> Result<ChainEnd<'_>> {
        let key = self.key().await?;
        let mut tx = self.store.write_unisolated(Reach::AllAreas).await?;
        let lock = "INSERT INTO audit_head (id) VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 1";
        tx.execute(sql!(lock)).await?;
        let head = stored_head(&mut tx).await?;
        let last = sql!("SELECT position, hash FROM audit_chain ORDER BY position DESC LIMIT 1");
        let last: Option<(i64, String)> = tx.one(last).await?;

        let is_new = head.is_none() && last.is_none();
        let (position, hash) = last.unwrap_or_default();
        let mut end = ChainEnd { tx, key, position, hash, added: Vec::new() };
        match head.and_then(|head| key.read_head(&head)) {
            // From the signed end and not from the last link, so that a cut leaves a gap for good.
            Some(head) if head.position >= position => {
                end.position = head.position;
                end.hash = head.hash;
            }
            _ if is_new => {}
            _ => {
                tracing::error!(
                    position,
                    "the audit chain's end is not signed; run `audit verify`"
                );
                end.add(Entry::note(Claim::Broken, Uuid::nil(), time::now()));
            }
        }
        Ok(end)
    }
}

async fn enqueue_strays(tx: &mut Tx) -> Result<()> {
    let select = format!("SELECT e.area_id, e.id, e.created_at FROM {STRAY_EVENTS}");
    let strays: Vec<(Uuid, Uuid, Timestamp)> = tx.all(sql!(select)).await?;
    for (area, event, at) in strays {
        tx.execute(enqueue(area, event, at, "", "")).await?;
    }
    Ok(())
}

pub(super) async fn stored_head(tx: &mut Tx) -> Result<Option<String>> {
    let select = sql!("SELECT checkpoint FROM audit_head WHERE id = 1");
    let row: Option<(Option<String>,)> = tx.one(select).await?;
    Ok(row.and_then(|(checkpoint,)| checkpoint))
}

/// An entry for the same event as `like`, as that is stored now. There is none if it is gone.
pub(super) async fn as_found(tx: &mut Tx, claim: Claim, like: &Entry) -> Result<Option<Entry>> {
    let Entry { area, event, happened_at, .. } = *like;
    let salt = random_text();
    let digest = stored_digest(tx, area, event, &salt).await?;
    Ok(digest.map(|digest| Entry { claim, area, event, happened_at, salt, digest }))
}

/// The end of the chain, locked until its transaction ends.
pub(crate) struct ChainEnd<'a> {
    pub(crate) tx: Tx,
    pub(super) key: &'a ChainKey,
    position: i64,
    hash: String,
    /// The links that are not stored yet.
    added: Vec<Link>,
}

impl ChainEnd<'_> {
    pub(super) fn add(&mut self, entry: Entry) {
        self.position += 1;
        let mut link = Link {
            position: self.position,
            entry,
            chained_at: time::now(),
            previous: std::mem::take(&mut self.hash),
            hash: String::new(),
        };
        link.hash = link.right_hash(self.key);
        self.hash.clone_from(&link.hash);
        self.added.push(link);
    }

    pub(crate) fn note_area_deleted(&mut self, area: Uuid) {
        self.add(Entry::note(Claim::AreaDeleted, area, time::now()));
    }

    /// Stores the links that were added, and signs the last of them.
    async fn store(&mut self) -> Result<()> {
        let added = std::mem::take(&mut self.added);
        let Some(last) = added.last() else { return Ok(()) };
        let head = self.key.sign(last.position, last.hash.clone(), last.entry.event, time::now());
        let head = serde_json::to_string(&head)?;
        link::store(&mut self.tx, &added).await?;
        self.tx.execute(sql!("UPDATE audit_head SET checkpoint = $1 WHERE id = 1", head)).await?;
        Ok(())
    }

    pub(crate) async fn commit(mut self) -> Result<()> {
        self.store().await?;
        Ok(self.tx.commit().await?)
    }
}
