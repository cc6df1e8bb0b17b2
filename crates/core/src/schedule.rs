//! Recurring jobs: when each is due, and queueing it for the areas where it has work.
//!
//! `job_schedules` holds when each was last queued. Every replica watches it, and the one that
//! moves that time forward queues the jobs, in the same transaction. From there on they are
//! ordinary jobs.

use areaway_store::{Reach, Statement, Store, Tx, Value, batches, sql};
use croner::Cron;
use croner::parser::{CronParser, Seconds, Year};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde_json::Value as Json;
use uuid::Uuid;

use crate::jobs::{DueIn, Occasion, Recurrence, Timing, Worker};
use crate::shared::Shared;
use crate::values::time;
use crate::{Error, Result};

/// A [`Timing`] that has been parsed.
enum Times {
    Every { seconds: i64 },
    Cron(Box<Cron>, TimeZone),
}

impl Times {
    fn parse(timing: &Timing) -> Result<Self, String> {
        let times = match timing {
            Timing::Every(period) => {
                let period = period.parse::<SignedDuration>().ok();
                let seconds = period.map(|period| period.as_secs()).filter(|seconds| *seconds > 0);
                Self::Every { seconds: seconds.ok_or("write an interval such as 30s, 15m or 24h")? }
            }
            Timing::Cron { line, time_zone } => {
                let parser =
                    CronParser::builder().seconds(Seconds::Disallowed).year(Year::Disallowed);
                let cron = parser.build().parse(line).map_err(|error| error.to_string())?;
                let time_zone = TimeZone::get(time_zone).map_err(|error| error.to_string())?;
                Self::Cron(cron.into(), time_zone)
            }
        };
        times.after(time::now()).map_err(|_| "that time never comes")?;
        Ok(times)
    }

    fn after(&self, last: Timestamp) -> Result<Timestamp> {
        let last = last.as_second();
        match self {
            // Counted from the epoch, so that late runs do not add up to a drift.
            Self::Every { seconds } => {
                Ok(Timestamp::from_second((last.div_euclid(*seconds) + 1) * seconds)?)
            }
            Self::Cron(cron, time_zone) => {
                let last = Timestamp::from_second(last)?.to_zoned_datetime(time_zone.clone());
                Ok(cron.find_next_occurrence(&last, false).map_err(Error::internal)?.timestamp())
            }
        }
    }
}

/// An area, and the user for whom its job acts, if it has any member.
type Target = (Uuid, Option<Uuid>);

/// A linked job that recurs.
pub(crate) struct Schedule {
    pub(crate) name: &'static str,
    pub(crate) recurrence: &'static Recurrence,
    times: Times,
}

impl Schedule {
    /// All of them by name, or what is wrong with one.
    pub(crate) fn linked() -> Result<Vec<Self>, String> {
        let mut all = Vec::new();
        for Worker { name, recurrence, .. } in inventory::iter::<Worker>() {
            let Some(recurrence) = recurrence else { continue };
            let times = Times::parse(&recurrence.timing).map_err(|why| {
                format!("the job `{name}` cannot recur at `{}`: {why}", recurrence.timing)
            })?;
            all.push(Self { name, recurrence, times });
        }
        all.sort_by_key(|schedule| schedule.name);
        Ok(all)
    }

    /// When it is due next, which may have passed.
    pub(crate) async fn next_run(&self, store: &Store) -> Result<Timestamp> {
        self.times.after(self.last_queued(store).await?.unwrap_or_else(time::now))
    }

    async fn last_queued(&self, store: &Store) -> Result<Option<Timestamp>> {
        let select = sql!("SELECT queued_at FROM job_schedules WHERE name = $1", self.name);
        let row: Option<(Timestamp,)> = store.read(Reach::NoArea).await?.one(select).await?;
        Ok(row.map(|(queued_at,)| queued_at))
    }

    /// Starts the clock of a job that no server has seen before. It first runs at its next time.
    async fn register(&self, store: &Store) -> Result<Timestamp> {
        let insert =
            "INSERT INTO job_schedules (name, queued_at) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let now = time::now();
        let mut tx = store.write_unisolated(Reach::NoArea).await?;
        tx.execute(sql!(insert, self.name, now)).await?;
        tx.commit().await?;
        Ok(now)
    }

    /// Queues the job if it is due at `now`, and says whether it did.
    pub(crate) async fn queue_if_due(&self, shared: &Shared, now: Timestamp) -> Result<bool> {
        let store = &shared.store;
        let last = match self.last_queued(store).await? {
            Some(last) => last,
            None => self.register(store).await?,
        };
        if now < self.times.after(last)? {
            return Ok(false);
        }
        // Before the write, which on SQLite would hold up all others during the search. If another
        // replica queues the job meanwhile, the update below finds no row.
        let areas = self.areas_with_work(shared).await?;
        let advance = "UPDATE job_schedules SET queued_at = $3 WHERE name = $1 AND queued_at = $2";
        let mut tx = store.write_unisolated(Reach::NoArea).await?;
        let is_first = tx.execute(sql!(advance, self.name, last, now)).await? == 1;
        if is_first {
            self.forget_old_failures(&mut tx).await?;
            self.queue_in(&mut tx, &areas).await?;
        }
        tx.commit().await?;
        Ok(is_first)
    }

    /// A job that always fails would otherwise fill the table. Each area keeps its last failure.
    async fn forget_old_failures(&self, tx: &mut Tx) -> Result<()> {
        let delete = "DELETE FROM jobs WHERE id IN (SELECT id FROM
            (SELECT id, row_number() OVER (PARTITION BY area_id ORDER BY failed_at DESC) AS age
             FROM jobs WHERE name = $1 AND failed_at IS NOT NULL) failures WHERE age > 1)";
        tx.execute(sql!(delete, self.name)).await?;
        Ok(())
    }

    /// An area whose last run has not ended is passed over, so that runs never overlap or pile up.
    async fn areas_with_work(&self, shared: &Shared) -> Result<Vec<Target>> {
        let occasion = Occasion { services: &shared.services };
        let has_work = match self.recurrence.due_in.map(|due_in| due_in(&occasion)).transpose()? {
            None => String::new(),
            Some(DueIn::NoArea) => return Ok(Vec::new()),
            Some(DueIn::AreasWith { table, condition }) => {
                format!("AND EXISTS (SELECT 1 FROM {table} WHERE area_id = a.id AND ({condition}))")
            }
        };
        // Every job has a user. Here it is the admin who has been in the area longest.
        let select = format!(
            "SELECT a.id, (SELECT m.user_id FROM members m WHERE m.area_id = a.id
                ORDER BY m.status = 'active' DESC, m.role = 'admin' DESC, m.created_at LIMIT 1)
             FROM areas a, (SELECT $2 AS today) clock
             WHERE NOT EXISTS (SELECT 1 FROM jobs j
                WHERE j.name = $1 AND j.area_id = a.id AND j.failed_at IS NULL) {has_work}"
        );
        let today = TimeZone::UTC.to_datetime(time::now()).date();
        let mut tx = shared.store.read(Reach::AllAreas).await?;
        let mut areas: Vec<Target> = tx.all(sql!(select, self.name, today)).await?;
        areas.retain(|(_, user)| user.is_some());
        Ok(areas)
    }

    async fn queue_in(&self, tx: &mut Tx, areas: &[Target]) -> Result<()> {
        let into = "jobs (id, area_id, user_id, name, payload, open_world, run_at, attempts)";
        let row = |&(area, user): &Target| -> [Value; 8] {
            [
                Uuid::now_v7().into(),
                area.into(),
                user.into(),
                self.name.into(),
                Json::Object(Default::default()).into(),
                self.recurrence.open_world.into(),
                time::now().into(),
                0_i64.into(),
            ]
        };
        for batch in batches(areas) {
            tx.execute(Statement::insert(into, batch.iter().map(row))).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cron(line: &'static str, time_zone: &'static str) -> Timing {
        Timing::Cron { line, time_zone }
    }

    #[test]
    fn the_next_run_is_strictly_after_the_last() {
        for (timing, last, next) in [
            (Timing::Every("15m"), "2030-01-01T10:15:00.5Z", "2030-01-01T10:30:00Z"),
            (Timing::Every("24h"), "2030-01-01T10:15:00Z", "2030-01-02T00:00:00Z"),
            (cron("0 2 * * *", "UTC"), "2030-01-01T02:00:00.5Z", "2030-01-02T02:00:00Z"),
            (cron("30 8 * * MON", "UTC"), "2030-01-01T00:00:00Z", "2030-01-07T08:30:00Z"),
        ] {
            let found = Times::parse(&timing).unwrap().after(last.parse().unwrap()).unwrap();
            assert_eq!(found.to_string(), next, "{timing}");
        }
    }

    #[test]
    fn a_change_of_the_clocks_neither_skips_nor_repeats_a_run() {
        let berlin = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        let times = Times::Cron(Box::new("30 2 * * *".parse().unwrap()), berlin);
        let after = |last: &str| times.after(last.parse().unwrap()).unwrap().to_string();
        assert_eq!(after("2030-03-30T01:30:00Z"), "2030-03-31T01:00:00Z");
        assert_eq!(after("2030-10-27T00:30:00Z"), "2030-10-28T01:30:00Z");
    }

    #[test]
    fn a_timing_that_cannot_work_is_refused() {
        for timing in [
            Timing::Every("nightly"),
            Timing::Every("0s"),
            cron("0 0 2 * * *", "UTC"),
            cron("0 0 30 2 *", "UTC"),
            cron("0 2 * * *", "Europe/Atlantis"),
        ] {
            assert!(Times::parse(&timing).is_err(), "{timing}");
        }
    }
}
