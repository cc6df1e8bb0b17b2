//! What the gate does between calls: it runs jobs, and clears away what has expired.

use std::pin::pin;
use std::time::Duration;

use areaway_store::{Reach, Statement, sql};
use jiff::Timestamp;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::{Gate, job, queues};
use crate::Result;
use crate::directory::standing::ACCESS_STAMPS;
use crate::values::time;

const TIDY_EVERY: Duration = Duration::from_secs(600);
const SCHEDULE_POLL: Duration = Duration::from_secs(1);

impl Gate {
    /// Runs jobs and keeps the audit log until `shutdown`, then finishes the jobs in hand.
    pub async fn run_jobs(&self, shutdown: impl Future<Output = ()>) {
        let (stop, stopped) = watch::channel(false);
        let workers = queues::work(&self.0, stopped.clone());
        let schedules = async {
            while !*stopped.borrow() {
                self.queue_scheduled_jobs(time::now()).await;
                timeout(SCHEDULE_POLL, stopped.clone().changed()).await.ok();
            }
        };
        let tidy = async {
            let mut shutdown = pin!(shutdown);
            loop {
                if let Err(error) = self.tidy(time::now()).await {
                    tracing::warn!(%error, "expired records could not be cleared");
                }
                tokio::select! {
                    () = &mut shutdown => break stop.send_replace(true),
                    () = sleep(TIDY_EVERY) => {}
                }
            }
        };
        let audit = Box::pin(self.keep_audit(stopped.clone()));
        let usage = self.0.usage.store_until(&self.0.store, stopped.clone());
        tokio::join!(workers, schedules, tidy, audit, usage);
    }

    /// Queues the recurring jobs that are due at `now`, unless another replica has.
    pub async fn queue_scheduled_jobs(&self, now: Timestamp) {
        for schedule in &self.0.schedules {
            match schedule.queue_if_due(&self.0, now).await {
                Ok(true) => self.0.jobs_queued.notify_one(),
                Ok(false) => {}
                Err(error) => {
                    tracing::warn!(name = schedule.name, %error, "a recurring job could not be queued")
                }
            }
        }
    }

    /// Runs queued jobs until none is due, and says how many it ran.
    pub async fn run_due_jobs(&self) -> usize {
        self.run_queued_jobs(time::now()).await
    }

    /// The same for the jobs that would be due at a later time, recurring ones included.
    pub async fn run_jobs_due_at(&self, later: Timestamp) -> usize {
        self.queue_scheduled_jobs(later).await;
        self.run_queued_jobs(later).await
    }

    async fn run_queued_jobs(&self, later: Timestamp) -> usize {
        let mut count = 0;
        loop {
            match job::run_next(&self.0, None, later.max(time::now())).await {
                Ok(true) => count += 1,
                Ok(false) => return count,
                Err(error) => {
                    tracing::warn!(%error, "the job queue could not be worked");
                    return count;
                }
            }
        }
    }

    /// Clears away what has expired by `now`.
    pub async fn tidy(&self, now: Timestamp) -> Result<()> {
        self.0.limiter.iter().for_each(governor::RateLimiter::retain_recent);
        for table in ["idempotency_records", "spent_confirmations", "confirmations", "links"] {
            let expired = sql!(format!("DELETE FROM {table} WHERE expires_at <= $1"), now);
            self.clear(Reach::AllAreas, expired).await?;
        }
        let lapse =
            "UPDATE members SET status = 'expired' WHERE status = 'invited' AND expires_at <= $1";
        self.clear(Reach::AllAreas, sql!(lapse, now)).await?;
        self.0.store.tidy_epoch(ACCESS_STAMPS).await?;
        self.clear_audit(now).await
    }

    pub(super) async fn clear(&self, reach: Reach, statement: Statement) -> Result<usize> {
        let mut tx = self.0.store.write_unisolated(reach).await?;
        let count = tx.execute(statement).await?;
        tx.commit().await?;
        Ok(count)
    }
}
