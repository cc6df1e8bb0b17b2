//! Begins, ends and repeats a session's transaction.

use std::any::Any;
use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::OnceLock;
use std::time::Duration;

use areaway_store::{Backoff, Reach};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep, timeout_at};

use super::turns::Turn;
use super::{Session, Work};
use crate::error::Failure;
use crate::seal::{Seal, random_text};
use crate::values::time;
use crate::{Error, Result};

const SHORTEST_POLL: Duration = Duration::from_millis(200);
const LONGEST_POLL: Duration = Duration::from_secs(2);
/// What a waiting call keeps of its time limit, for its last look.
const LAST_LOOK: Duration = Duration::from_secs(2);
const MAX_OUTSIDE_STEPS: usize = 64;
/// A unique index refuses the loser of a race. Its next attempt sees the winner and says so.
const DUPLICATE_RETRIES: u32 = 2;
/// After this many conflicts a call waits for its turn.
const CONFLICTS_BEFORE_TURN: u32 = 2;

type Kept = Box<dyn Any + Send>;

/// What lasts from one attempt to the next.
pub(super) struct Attempts {
    started: Instant,
    deadline: Deadline,
    backoff: Backoff,
    conflicts: u32,
    turn: Option<Turn>,
    duplicates: u32,
    pause: Option<Pause>,
    /// Whether an attempt has shown that the person must be asked.
    must_rehearse: bool,
    /// The results of work outside the transaction, by its key.
    kept: HashMap<String, Kept>,
    seed: OnceLock<Seal>,
}

/// What must happen before the next attempt.
enum Pause {
    Outside(String, BoxFuture<'static, Result<Kept>>),
    Poll(Duration),
}

#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    at: Instant,
    seconds: u64,
}

impl Attempts {
    pub(super) fn new(seconds: u64) -> Self {
        let started = Instant::now();
        Self {
            started,
            deadline: Deadline { at: started + Duration::from_secs(seconds), seconds },
            backoff: Backoff::default(),
            conflicts: 0,
            turn: None,
            duplicates: 0,
            pause: None,
            must_rehearse: false,
            kept: HashMap::new(),
            seed: OnceLock::new(),
        }
    }
}

/// Runs a domain's code, turning a panic or the end of its time into an error.
pub(crate) async fn guarded<T>(
    deadline: Deadline,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    match timeout_at(deadline.at, AssertUnwindSafe(work).catch_unwind()).await {
        Ok(Ok(outcome)) => outcome,
        Ok(Err(_)) => Err(Error::internal("the handler panicked")),
        Err(_) => Err(Error(Failure::TimedOut(deadline.seconds))),
    }
}

impl Session {
    pub(crate) fn deadline(&self) -> Deadline {
        self.attempts.deadline
    }

    /// How long the call may still take.
    pub fn time_left(&self) -> Duration {
        self.attempts.deadline.at.saturating_duration_since(Instant::now())
    }

    /// Starts the clock again, and forgets all of the last attempt but its requests to upstreams
    /// and the person's answer.
    pub(crate) fn start_afresh(&mut self, seconds: u64) {
        let mut effects = std::mem::take(&mut self.work.effects);
        effects.keep_only_requests();
        self.attempts = Attempts::new(seconds);
        self.work = Work { effects, confirmed: self.work.confirmed, ..Work::default() };
    }

    pub(crate) async fn begin_attempt(&mut self) -> Result<()> {
        self.work = Work::default();
        self.begin().await
    }

    /// Opens a transaction, once the party is within its share of the connections.
    pub(crate) async fn begin(&mut self) -> Result<()> {
        self.wait_for_share().await?;
        let store = &self.shared.store;
        let reach = self.area.map_or(Reach::NoArea, Reach::Area);
        let tx =
            if self.may_write() { store.write(reach).await? } else { store.read(reach).await? };
        self.work.tx = Some(tx);
        self.work.now = time::now();
        Ok(())
    }

    /// Fails if the handler carried on after an error that was meant to suspend it.
    pub(crate) fn require_finished(&self) -> Result<()> {
        match self.attempts.pause {
            Some(_) => Err(Error(Failure::Suspended)),
            None => Ok(()),
        }
    }

    pub(crate) async fn commit(&mut self) -> Result<()> {
        let _share = self.share.take();
        if let Some(tx) = self.work.tx.take() {
            tx.commit().await?;
        }
        self.attempts.turn = None;
        if self.work.has_queued_jobs {
            self.shared.jobs_queued.notify_one();
        }
        Ok(())
    }

    /// Commits, for a handler that is to wait for an upstream. This attempt is then the last.
    pub(crate) async fn leave_for_upstream(&mut self) -> Result<()> {
        self.commit().await?;
        self.work.left_for_upstream = true;
        Ok(())
    }

    pub(crate) async fn roll_back(&mut self) {
        let _share = self.share.take();
        if let Some(tx) = self.work.tx.take() {
            tx.rollback().await;
        }
    }

    /// Rolls back, and returns the error unless another attempt should follow.
    pub(crate) async fn recover(&mut self, error: Error) -> Result<()> {
        self.roll_back().await;
        // Another attempt could send a request twice.
        if self.work.left_for_upstream {
            return Err(error);
        }
        if matches!(error.0, Failure::Conflict) && self.attempts.pause.is_none() {
            return if self.wait_after_conflict().await { Ok(()) } else { Err(error) };
        }
        let attempts = &mut self.attempts;
        attempts.turn = None;
        match (attempts.pause.take(), &error.0) {
            (_, Failure::TimedOut(_)) => return Err(error),
            (Some(Pause::Poll(pause)), _) => sleep(pause).await,
            (Some(Pause::Outside(key, work)), _) if attempts.kept.len() < MAX_OUTSIDE_STEPS => {
                let value = guarded(attempts.deadline, work).await?;
                attempts.kept.insert(key, value);
            }
            (_, Failure::Duplicate) if attempts.duplicates < DUPLICATE_RETRIES => {
                attempts.duplicates += 1;
            }
            _ => return Err(error),
        }
        Ok(())
    }

    /// Says whether another attempt should follow.
    async fn wait_after_conflict(&mut self) -> bool {
        self.shared.metrics.count_conflict();
        let attempts = &mut self.attempts;
        attempts.conflicts += 1;
        if attempts.conflicts < CONFLICTS_BEFORE_TURN || attempts.turn.is_some() {
            return attempts.backoff.wait().await;
        }
        let turn = self.shared.turns.wait(self.area);
        attempts.turn = timeout_at(attempts.deadline.at, turn).await.ok();
        attempts.turn.is_some()
    }

    pub(crate) fn outside<T: Clone + Send + 'static>(
        &mut self,
        key: String,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        if let Some(kept) = self.attempts.kept.get(&key) {
            let reused = || Error::internal(format!("the key `{key}` names two kinds of work"));
            return kept.downcast_ref().cloned().ok_or_else(reused);
        }
        let work = work.map(|outcome| outcome.map(|value| Box::new(value) as Kept));
        self.attempts.pause.get_or_insert(Pause::Outside(key, work.boxed()));
        Err(Error(Failure::Suspended))
    }

    pub(crate) fn recall<T: Clone + 'static>(&self, key: &str) -> Option<T> {
        self.attempts.kept.get(key)?.downcast_ref().cloned()
    }

    pub(crate) fn wait_up_to(&mut self, longest: Duration) -> Result<()> {
        let waited = self.attempts.started.elapsed();
        let left = longest.saturating_sub(waited).min(self.time_left().saturating_sub(LAST_LOOK));
        if left.is_zero() {
            return Ok(());
        }
        // The longer the wait has been, the less a late answer matters.
        let pause = (waited / 4).clamp(SHORTEST_POLL, LONGEST_POLL);
        self.attempts.pause.get_or_insert(Pause::Poll(pause.min(left)));
        Err(Error(Failure::Suspended))
    }

    /// The error that has the handler run again at once, to find out what to ask the person.
    pub(crate) fn again_as_rehearsal(&mut self) -> Error {
        self.attempts.must_rehearse = true;
        self.attempts.pause = Some(Pause::Poll(Duration::ZERO));
        Error(Failure::Suspended)
    }

    pub(crate) fn must_rehearse(&self) -> bool {
        self.attempts.must_rehearse
    }

    /// A secret that is random for the session, and the same in each of its attempts.
    pub(crate) fn derive_secret(&self, parts: &[&str]) -> String {
        self.attempts.seed.get_or_init(|| Seal::new(&random_text())).sign(parts)
    }
}
