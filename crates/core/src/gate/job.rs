//! The entrance for jobs: claims one from the queue, runs it, and puts it back if it fails.

use std::sync::Arc;

use areaway_store::{Reach, sql};
use futures_util::future::BoxFuture;
use jiff::{SignedDuration, Timestamp};
use serde_json::Value as Json;
use tracing::field::Empty;
use uuid::Uuid;

use super::operation::{Handler, Operation, Place};
use super::pipeline;
use crate::actor::Actor;
use crate::content::Reply;
use crate::directory::people::acting_for;
use crate::jobs::{Lane, Run, Worker, longest_due};
use crate::rights::{Power, Rights, World};
use crate::session::Session;
use crate::shared::Shared;
use crate::trace::SPAN_TARGET;
use crate::values::time;
use crate::{Caller, Error, Result};

/// How long one try of a job may take.
const JOB_SECONDS: u64 = 240;
/// After this a job whose worker has died is given to another.
const LEASE: SignedDuration = SignedDuration::from_secs(JOB_SECONDS as i64 + 60);
const FIRST_PAUSE_SECONDS: i64 = 5;
const LONGEST_PAUSE_SECONDS: i64 = 3600;
/// For a job that this server does not know. A replica of another release may.
const TRIES_OF_UNKNOWN_JOB: u32 = 10;

/// Runs the job that has been due longest at `now`, in one lane or in all, and says whether there
/// was one.
pub(super) async fn run_next(
    shared: &Arc<Shared>,
    lane: Option<&Lane>,
    now: Timestamp,
) -> Result<bool> {
    // A read first, so that an idle worker never takes SQLite's write lock.
    let due = shared.store.read(Reach::NoArea).await?.one(longest_due(lane, now)).await?;
    let Some((id,)) = due else { return Ok(false) };
    // Another replica may have been quicker.
    let Some(job) = Claimed::claim(shared, id, now).await? else { return Ok(true) };

    let span = tracing::info_span!(
        target: SPAN_TARGET,
        parent: None,
        "job",
        otel.name = format!("job {}", job.name),
        otel.kind = "consumer",
        otel.status_code = Empty,
        areaway.job = %job.id,
        areaway.attempt = job.attempts,
        areaway.area = job.area.map(tracing::field::display),
    );
    let worker = Worker::named(&job.name);
    let outcome = match worker {
        Some(worker) if job.attempts > worker.attempts.into() => {
            Err(Error::internal("the server stopped during its last attempt"))
        }
        Some(worker) => job.run(shared, worker, &mut Try { job: &job, worker }).await,
        None => Err(Error::internal("this server has no such job")),
    };
    if let Err(error) = outcome {
        span.record("otel.status_code", "error");
        job.fail(shared, worker, &error, now).await?;
    }
    Ok(true)
}

/// A job that this worker holds the lease on. `attempts` is the proof of that.
struct Claimed {
    id: Uuid,
    name: String,
    payload: Json,
    attempts: i64,
    area: Option<Uuid>,
    /// Whose call queued it.
    caller: Caller,
    world: World,
}

impl Claimed {
    async fn claim(shared: &Shared, id: Uuid, now: Timestamp) -> Result<Option<Self>> {
        let claim = "UPDATE jobs SET run_at = $3, attempts = attempts + 1
                     WHERE id = $1 AND run_at <= $2 AND failed_at IS NULL
                     RETURNING area_id, user_id, name, payload, open_world, attempts";
        let mut tx = shared.store.write_unisolated(Reach::NoArea).await?;
        let row = tx.one(sql!(claim, id, now, now.checked_add(LEASE)?)).await?;
        let Some((area, user, name, payload, open_world, attempts)) = row else { return Ok(None) };
        let caller = acting_for(&mut tx, user, area).await?;
        tx.commit().await?;
        let world = World::from_flag(open_world);
        Ok(Some(Self { id, name, payload, attempts, area, caller, world }))
    }

    async fn run(
        &self,
        shared: &Arc<Shared>,
        worker: &Worker,
        handler: &mut dyn Handler,
    ) -> Result<()> {
        let actor = Actor::System { on_behalf_of: self.caller.clone(), name: worker.actor };
        let rights = Rights { power: Power::Destroy, world: self.world };
        let mut operation =
            Operation::new(shared, &self.name, Place::of(self.area), rights, handler);
        operation.seconds = JOB_SECONDS;
        pipeline::run_to_end(shared, actor, operation).await?;
        Ok(())
    }

    /// Returns the job to the queue or, after its last attempt, to the list of failed ones.
    async fn put_back(&self, session: &mut Session, worker: &Worker, why: &str) -> Result<()> {
        let Self { id, name, attempts, .. } = self;
        tracing::warn!(job = %id, name, attempts, why, "a job's outcome is unknown");
        let was_last = *attempts >= worker.attempts.into();
        let insert = sql!(
            "INSERT INTO jobs
                (id, area_id, user_id, name, payload, open_world, run_at, attempts, error, failed_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
            *id,
            self.area,
            self.caller.id().uuid(),
            name,
            self.payload.clone(),
            self.world.is_open(),
            time::now().checked_add(self.pause())?,
            *attempts,
            why.replace('\0', ""),
            was_last.then(time::now),
        );
        session.tx()?.execute(insert).await?;
        Ok(())
    }

    /// How long to wait before the next try.
    fn pause(&self) -> SignedDuration {
        let doubled = FIRST_PAUSE_SECONDS << (self.attempts - 1).min(16);
        SignedDuration::from_secs(doubled.min(LONGEST_PAUSE_SECONDS))
    }

    async fn fail(
        &self,
        shared: &Arc<Shared>,
        worker: Option<&Worker>,
        error: &Error,
        now: Timestamp,
    ) -> Result<()> {
        let Self { id, name, attempts, .. } = self;
        let allowed = worker.map_or(TRIES_OF_UNKNOWN_JOB, |worker| worker.attempts);
        let for_good = error.refusal().is_some() || *attempts >= allowed.into();
        if for_good {
            tracing::error!(job = %id, name, attempts, %error, "a job has failed permanently");
            self.give_up(shared, worker).await;
        } else {
            tracing::warn!(job = %id, name, attempts, %error, "a job failed and will be retried");
        }
        let mut tx = shared.store.write_unisolated(Reach::NoArea).await?;
        tx.execute(sql!(
            "UPDATE jobs SET run_at = $3, error = $4, failed_at = $5 WHERE id = $1 AND attempts = $2",
            *id,
            *attempts,
            now.max(time::now()).checked_add(self.pause())?,
            error.to_string().replace('\0', ""),
            for_good.then(time::now),
        ))
        .await?;
        Ok(tx.commit().await?)
    }

    /// Runs the job's failure handler, if it has one.
    async fn give_up(&self, shared: &Arc<Shared>, worker: Option<&Worker>) {
        let Some(worker) = worker else { return };
        let Some(run) = worker.failed else { return };
        let mut handler = GiveUp { payload: &self.payload, run };
        if let Err(error) = self.run(shared, worker, &mut handler).await {
            tracing::error!(job = %self.id, name = self.name, %error, "so has its failure handler");
        }
    }
}

/// One try of a job, which takes it off the queue in the same transaction.
struct Try<'a> {
    job: &'a Claimed,
    worker: &'a Worker,
}

impl Handler for Try<'_> {
    fn run<'s>(&'s mut self, session: &'s mut Session) -> BoxFuture<'s, Result<Reply>> {
        let Self { job, worker } = *self;
        Box::pin(async move {
            let take_off = "DELETE FROM jobs WHERE id = $1 AND attempts = $2";
            let holds_lease =
                session.tx()?.execute(sql!(take_off, job.id, job.attempts)).await? > 0;
            if holds_lease {
                (worker.run)(session, job.payload.clone()).await?;
            }
            if let Some(why) = session.work.doubt.take() {
                job.put_back(session, worker, &why).await?;
            }
            Ok(Reply::default())
        })
    }
}

/// The failure handler of a job that will not be tried again.
struct GiveUp<'a> {
    payload: &'a Json,
    run: Run,
}

impl Handler for GiveUp<'_> {
    fn run<'s>(&'s mut self, session: &'s mut Session) -> BoxFuture<'s, Result<Reply>> {
        Box::pin(async move {
            (self.run)(session, self.payload.clone()).await?;
            Ok(Reply::default())
        })
    }
}
