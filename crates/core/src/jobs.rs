//! The entrance for jobs: work that is queued in one transaction and done in another.

use std::sync::Arc;

use areaway_store::{Reach, Statement, sql};
use futures_util::future::BoxFuture;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use serde_json::Value as Json;
use uuid::Uuid;

use crate::directory::Directory;
use crate::gate::Shared;
use crate::session::{Rights, Session, settle};
use crate::values::time;
use crate::{Error, Result};

/// How long one try of a job may take.
const JOB_SECONDS: u64 = 240;
/// After this a job whose worker has died is given to another.
const LEASE: SignedDuration = SignedDuration::from_secs(JOB_SECONDS as i64 + 60);
const FIRST_PAUSE_SECONDS: i64 = 5;
const LONGEST_PAUSE_SECONDS: i64 = 3600;

/// The payload of a function under [`macro@crate::job`], which alone may implement this for it.
///
/// A job acts for the area, with no caller's rules. It is tried again after any error but a
/// refusal, so what it does outside the database may happen more than once.
#[diagnostic::on_unimplemented(message = "no function under #[job] takes a `{Self}`")]
pub trait Job: Serialize + Send + 'static {
    /// The name under which it is stored.
    const NAME: &'static str;
}

type Run = for<'a> fn(&'a mut Session, Json) -> BoxFuture<'a, Result<()>>;

/// What `#[job]` registers.
#[doc(hidden)]
pub struct Worker {
    pub name: &'static str,
    pub queue: &'static str,
    pub attempts: u32,
    /// Whom the audit log names, if the job's changes are no member's doing.
    pub actor: Option<&'static str>,
    pub run: Run,
    pub failed: Option<Run>,
}

inventory::collect!(Worker);

#[derive(Debug)]
#[doc(hidden)]
pub struct FailedJob {
    pub id: Uuid,
    pub area: Option<Uuid>,
    pub name: String,
    pub attempts: i64,
    pub error: String,
    pub failed_at: Timestamp,
}

impl Session {
    pub(crate) async fn queue<J: Job>(&mut self, job: J, time: Timestamp) -> Result<()> {
        let insert = insert(job, self.area, self.caller.id().uuid(), self.rights.open_world, time)?;
        self.writable_tx()?.execute(insert).await?;
        self.work.queued = true;
        Ok(())
    }

    /// For a job whose outside work may or may not have happened. What the job writes is kept, in
    /// case it has, and the job is tried again, in case it has not.
    pub fn doubt(&mut self, why: String) {
        self.work.doubt = Some(why);
    }
}

/// The statement that queues a job.
pub(crate) fn insert<J: Job>(
    job: J,
    area: Option<Uuid>,
    user: Uuid,
    open_world: bool,
    time: Timestamp,
) -> Result<Statement> {
    Ok(sql!(
        "INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
         VALUES ($1, $2, $3, $4, $5, $6, $7, 0)",
        Uuid::now_v7(),
        area,
        user,
        J::NAME,
        serde_json::to_value(job)?,
        open_world,
        time,
    ))
}

/// The jobs of one name that one person caused in one area. They run oldest first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Lane {
    name: String,
    pub(crate) area: Option<Uuid>,
    pub(crate) user: Uuid,
}

impl Lane {
    pub(crate) fn queue(&self) -> &str {
        worker(&self.name).map_or(self.name.as_str(), |worker| worker.queue)
    }
}

fn worker(name: &str) -> Option<&'static Worker> {
    inventory::iter::<Worker>().find(|worker| worker.name == name)
}

/// The lanes that have a job due, starting with the one that has waited longest.
pub(crate) async fn due_lanes(shared: &Shared, now: Timestamp) -> Result<Vec<Lane>> {
    // Materialized, or SQLite would group by the lanes' index and read the jobs of years to come.
    let lanes = "WITH due AS MATERIALIZED
                   (SELECT name, area_id, user_id, run_at FROM jobs
                    WHERE failed_at IS NULL AND run_at <= $1)
                 SELECT name, area_id, user_id FROM due
                 GROUP BY name, area_id, user_id ORDER BY min(run_at)";
    let mut tx = shared.store.read(Reach::NoArea).await?;
    let rows = tx.all(sql!(lanes, now)).await?;
    Ok(rows.into_iter().map(|(name, area, user)| Lane { name, area, user }).collect())
}

fn longest_due(lane: Option<&Lane>, now: Timestamp) -> Statement {
    let select = |condition: &str| {
        format!(
            "SELECT id FROM jobs WHERE failed_at IS NULL AND run_at <= $1 {condition}
             ORDER BY run_at, id LIMIT 1"
        )
    };
    match lane {
        None => sql!(select(""), now),
        Some(Lane { name, area: None, user }) => {
            sql!(select("AND name = $2 AND user_id = $3 AND area_id IS NULL"), now, name, *user)
        }
        Some(Lane { name, area: Some(area), user }) => {
            sql!(select("AND name = $2 AND user_id = $3 AND area_id = $4"), now, name, *user, *area)
        }
    }
}

/// A job that this worker holds the lease on. `attempts` is the proof of that.
struct Claimed {
    id: Uuid,
    name: String,
    payload: Json,
    attempts: i64,
}

/// Runs the job that has been due longest at `now`, in one lane or in all, and says whether there
/// was one.
pub(crate) async fn run_next(
    shared: &Arc<Shared>,
    lane: Option<&Lane>,
    now: Timestamp,
) -> Result<bool> {
    // A read first, so that an idle worker never takes SQLite's write lock.
    let found = shared.store.read(Reach::NoArea).await?.one(longest_due(lane, now)).await?;
    let Some((id,)) = found else { return Ok(false) };
    let claim = "UPDATE jobs SET run_at = $3, attempts = attempts + 1
                 WHERE id = $1 AND run_at <= $2 AND failed_at IS NULL
                 RETURNING area_id, user_id, name, payload, open_world, attempts";
    let mut tx = shared.store.write_unisolated(Reach::NoArea).await?;
    let claimed = tx.one(sql!(claim, id, now, now.checked_add(LEASE)?)).await?;
    let Some((area, user, name, payload, open_world, attempts)) = claimed else { return Ok(true) };
    let (caller, _) = crate::directory::people::acting_for(&mut tx, user, area).await?;
    tx.commit().await?;

    let job = Claimed { id, name, payload, attempts };
    let rights = Rights { write: true, destroy: true, open_world, lifted: true };
    let mut session = Session::new(shared, caller, area, rights);
    // An area's jobs are one caller together, so that they leave room for its members' calls.
    session.party.caller = area.unwrap_or(user);
    let worker = worker(&job.name);
    let outcome = match worker {
        Some(worker) if job.attempts > worker.attempts.into() => {
            Err(Error::internal("the server stopped during its last attempt"))
        }
        Some(worker) => job.run(&mut session, worker, worker.run, true).await,
        None => Err(Error::internal("this server has no such job")),
    };
    if let Err(error) = outcome {
        job.fail(&mut session, worker, &error, now).await?;
    }
    Ok(true)
}

impl Claimed {
    async fn run(
        &self,
        session: &mut Session,
        worker: &Worker,
        run: Run,
        finish: bool,
    ) -> Result<()> {
        session.allow(JOB_SECONDS);
        settle!(session, {
            let done = "DELETE FROM jobs WHERE id = $1 AND attempts = $2";
            if finish && session.tx()?.execute(sql!(done, self.id, self.attempts)).await? == 0 {
                return Ok(());
            }
            run(session, self.payload.clone()).await?;
            if let Some(why) = session.work.doubt.take().filter(|_| finish) {
                self.put_back(session, worker, &why).await?;
            }
            match session.changes() {
                [] => Ok(()),
                _ => session.audit(&self.name, "done", worker.actor).await,
            }
        })
    }

    /// Returns the job to the queue or, after its last attempt, to the list of failed ones.
    async fn put_back(&self, session: &mut Session, worker: &Worker, why: &str) -> Result<()> {
        let Self { id, name, attempts, .. } = self;
        tracing::warn!(job = %id, name, attempts, why, "a job's outcome is unknown");
        let insert = sql!(
            "INSERT INTO jobs
                (id, area_id, user_id, name, payload, open_world, run_at, attempts, error, failed_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
            *id,
            session.area,
            session.caller.id().uuid(),
            name,
            self.payload.clone(),
            session.rights.open_world,
            time::now().checked_add(self.pause())?,
            *attempts,
            why.replace('\0', ""),
            (*attempts >= worker.attempts.into()).then(time::now),
        );
        session.tx()?.execute(insert).await?;
        Ok(())
    }

    fn pause(&self) -> SignedDuration {
        let doubled = FIRST_PAUSE_SECONDS << (self.attempts - 1).min(16);
        SignedDuration::from_secs(doubled.min(LONGEST_PAUSE_SECONDS))
    }

    async fn fail(
        &self,
        session: &mut Session,
        worker: Option<&Worker>,
        error: &Error,
        now: Timestamp,
    ) -> Result<()> {
        // A replica of another release may know a job that this one does not.
        let allowed = worker.map_or(10, |worker| worker.attempts);
        let for_good = error.refusal().is_some() || self.attempts >= allowed.into();
        let Self { id, name, attempts, .. } = self;
        if for_good {
            tracing::error!(job = %id, name, attempts, %error, "a job has failed for good");
            if let Some(worker) = worker
                && let Some(failed) = worker.failed
                && let Err(error) = self.run(session, worker, failed, false).await
            {
                tracing::error!(job = %id, name, %error, "so has its failure handler");
            }
        } else {
            tracing::warn!(job = %id, name, attempts, %error, "a job failed and will be retried");
        }
        let mut tx = session.shared.store.write_unisolated(Reach::NoArea).await?;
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
}

#[doc(hidden)]
impl Directory {
    pub async fn failed_jobs(&self) -> Result<Vec<FailedJob>> {
        let failed = "SELECT id, area_id, name, attempts, error, failed_at FROM jobs
                      WHERE failed_at IS NOT NULL ORDER BY failed_at";
        let rows = self.store.read(Reach::NoArea).await?.all(sql!(failed)).await?;
        let job = |(id, area, name, attempts, error, failed_at)| FailedJob {
            id,
            area,
            name,
            attempts,
            error,
            failed_at,
        };
        Ok(rows.into_iter().map(job).collect())
    }

    /// Queues a failed job afresh, and says whether there was one.
    pub async fn retry_job(&self, id: Uuid) -> Result<bool> {
        let retry = "UPDATE jobs SET failed_at = NULL, attempts = 0, run_at = $2
                     WHERE id = $1 AND failed_at IS NOT NULL";
        let mut tx = self.store.write_unisolated(Reach::NoArea).await?;
        let found = tx.execute(sql!(retry, id, time::now())).await? == 1;
        tx.commit().await?;
        Ok(found)
    }
}
