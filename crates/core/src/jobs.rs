//! The queue of jobs: work that is asked for in one transaction and done in another.

use std::sync::Arc;

use areaway_store::{Reach, Statement, sql};
use futures_util::future::BoxFuture;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value as Json;
use uuid::Uuid;

use crate::Result;
use crate::rights::World;
use crate::services::{Service, Services};
use crate::session::Session;
use crate::shared::Shared;

/// The payload of a function under [`macro@crate::job`], which alone may implement this for it.
///
/// A job acts for the area, with no caller's rules. It is tried again after any error but a
/// refusal, so what it does outside the database may happen more than once.
#[diagnostic::on_unimplemented(message = "no function under #[job] takes a `{Self}`")]
pub trait Job: Serialize + Send + 'static {
    /// The name under which it is stored.
    const NAME: &'static str;
}

/// Runs a job's function on its stored payload.
pub(crate) type Run = for<'a> fn(&'a mut Session, Json) -> BoxFuture<'a, Result<()>>;

/// What `#[job]` registers.
pub struct Worker {
    /// The name under which its jobs are stored.
    pub name: &'static str,
    /// Jobs of one queue share its workers.
    pub queue: &'static str,
    /// How often a job is tried.
    pub attempts: u32,
    /// Whom the audit log names, if the job's changes are no member's doing.
    pub actor: Option<&'static str>,
    /// When it recurs, if it does.
    pub recurrence: Option<Recurrence>,
    /// The job's function.
    pub run: Run,
    /// The function to run once the job has failed for good.
    pub failed: Option<Run>,
}

inventory::collect!(Worker);

/// What `#[job]` says about a job that recurs.
pub struct Recurrence {
    /// When it is due.
    pub timing: Timing,
    /// Whether it may mail outsiders.
    pub open_world: bool,
    /// Says where it has work, unless that is in every area.
    pub due_in: Option<fn(&Occasion<'_>) -> Result<DueIn>>,
}

/// What the `due_in` function of a recurring job may consult.
pub struct Occasion<'a> {
    pub(crate) services: &'a Services,
}

impl Occasion<'_> {
    /// A service of this server.
    pub fn service<S: Service>(&self) -> Result<Arc<S>> {
        self.services.get()
    }
}

/// The areas for which a recurring job is queued. The job must still look for its work itself.
pub enum DueIn {
    /// None this time, for example because a program that it needs is not installed.
    NoArea,
    /// Those that have at least one such row.
    AreasWith {
        /// The table of a list.
        table: &'static str,
        /// SQL over the table's columns, for both databases. `today` is the date in UTC.
        condition: &'static str,
    },
}

/// When a job is due, as its author wrote it.
pub enum Timing {
    /// An interval, such as `15m`.
    Every(&'static str),
    /// A cron line.
    Cron {
        /// Its five fields.
        line: &'static str,
        /// The IANA time zone that they are read in.
        time_zone: &'static str,
    },
}

impl std::fmt::Display for Timing {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Every(period) => write!(out, "every {period}"),
            Self::Cron { line, time_zone } => write!(out, "{line} ({time_zone})"),
        }
    }
}

impl Worker {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        inventory::iter::<Self>().find(|worker| worker.name == name)
    }
}

impl Session {
    pub(crate) async fn queue<J: Job>(&mut self, job: J, time: Timestamp) -> Result<()> {
        let insert = insert(job, self.area, self.caller().id().uuid(), self.rights.world, time)?;
        self.writable_tx()?.execute(insert).await?;
        self.work.has_queued_jobs = true;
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
    world: World,
    time: Timestamp,
) -> Result<Statement> {
    insert_with_id(Uuid::now_v7(), job, area, user, world, time)
}

/// The same for a caller that must find the job again.
pub(crate) fn insert_with_id<J: Job>(
    id: Uuid,
    job: J,
    area: Option<Uuid>,
    user: Uuid,
    world: World,
    time: Timestamp,
) -> Result<Statement> {
    Ok(sql!(
        "INSERT INTO jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)
         VALUES ($1, $2, $3, $4, $5, $6, $7, 0)",
        id,
        area,
        user,
        J::NAME,
        serde_json::to_value(job)?,
        world.is_open(),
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
        Worker::named(&self.name).map_or(self.name.as_str(), |worker| worker.queue)
    }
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

pub(crate) fn longest_due(lane: Option<&Lane>, now: Timestamp) -> Statement {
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
