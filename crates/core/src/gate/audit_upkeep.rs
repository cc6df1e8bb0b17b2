//! What the gate does for the audit log between calls: it writes the record of reads, extends the
//! chain, and applies both retentions.

use std::time::Duration;

use areaway_store::{Reach, sql};
use jiff::Timestamp;
use tokio::sync::watch;
use tokio::time::timeout;
use uuid::Uuid;

use super::Gate;
use crate::audit::chain::{AuditLog, Backlog};
use crate::values::time;
use crate::{Error, Result};

/// A crash loses the reads of about this long.
const WRITE_EVERY: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// A transaction that spans the areas has no time limit of its own.
const CHAIN_WITHIN: Duration = Duration::from_secs(60);

impl Gate {
    /// The audit log of all areas.
    pub fn audit_log(&self) -> &AuditLog {
        &self.0.audit_log
    }

    /// Writes the reads that wait in memory, and chains the events that have been written.
    pub async fn flush_audit(&self) -> Result<()> {
        while self.advance_audit().await? == Backlog::Remains {}
        Ok(())
    }

    pub(super) async fn keep_audit(&self, mut stopped: watch::Receiver<bool>) {
        while !*stopped.borrow() {
            let pause = match self.advance_audit().await {
                Ok(Backlog::Remains) => continue,
                Ok(Backlog::Cleared) => WRITE_EVERY,
                Err(error) => {
                    tracing::warn!(%error, "the audit log could not be brought up to date");
                    PAUSE_AFTER_FAILURE
                }
            };
            tokio::select! {
                _ = timeout(pause, stopped.changed()) => {}
                () = self.0.readings.filling() => {}
            }
        }
    }

    async fn advance_audit(&self) -> Result<Backlog> {
        // Neither is to stop the other by failing.
        let written = self.0.readings.write(&self.0.store).await;
        let chained = timeout(CHAIN_WITHIN, self.0.audit_log.chain_some()).await;
        written?;
        chained.map_err(|elapsed| Error::unavailable("database", elapsed))?
    }

    /// Removes the events and the reads whose retention has ended by `now`.
    pub(super) async fn clear_audit(&self, now: Timestamp) -> Result<()> {
        let settings = &self.settings().audit;
        if let Some(retention) = settings.read_retention() {
            let before = now.checked_sub(retention)?;
            let old = "DELETE FROM audit_reads WHERE position IN
                (SELECT position FROM audit_reads WHERE created_at < $1 ORDER BY created_at LIMIT 500)";
            while self.clear(Reach::AllAreas, sql!(old, before)).await? > 0 {}
        }
        if let Some(retention) = settings.retention() {
            // The chain must never excuse the loss of an event that is yet to happen.
            self.clear_events(now.checked_sub(retention)?.min(time::now())).await?;
        }
        Ok(())
    }

    /// Area by area, since that is how the log is indexed, and in batches, so that no writer waits long.
    async fn clear_events(&self, before: Timestamp) -> Result<()> {
        // The events of global tools have the nil area.
        let due = "SELECT a.id FROM (SELECT id FROM areas UNION SELECT $2) a
                   WHERE (SELECT min(e.created_at) FROM audit_events e WHERE e.area_id = a.id) < $1";
        let mut tx = self.0.store.read(Reach::AllAreas).await?;
        let areas: Vec<(Uuid,)> = tx.all(sql!(due, before, Uuid::nil())).await?;
        tx.commit().await?;
        if areas.is_empty() {
            return Ok(());
        }
        self.0.audit_log.note_expiry(before).await?;
        let old = "DELETE FROM audit_events WHERE area_id = $1 AND id IN
                   (SELECT id FROM audit_events WHERE area_id = $1 AND created_at < $2
                    ORDER BY created_at LIMIT 500)";
        for (area,) in areas {
            while self.clear(Reach::Area(area), sql!(old, area, before)).await? > 0 {}
        }
        Ok(())
    }
}
