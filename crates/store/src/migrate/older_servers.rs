//! Keeps a migration from running while a server that would misread its result is at work.
//!
//! A script asks for this with the line `-- stop older servers`. The checks need no help from
//! those servers, so they also find a release that knows nothing of them. None can start
//! afterwards, because the ledger then has a step that it does not know.

use std::path::Path;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::ledger::{self, Applied};
use crate::dialect::Dialect;
use crate::{Error, Migrations, Reach, Result, Store, Tx, sql, sqlite};

const DIRECTIVE: &str = "-- stop older servers";

/// Every release looks for due jobs at least every two seconds.
const WATCH_FOR: Duration = Duration::from_secs(3);
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Autovacuum asks for the mode that is left out. A replica of this release that is starting holds
/// `pg_indexes`, through which it reads the definition of the table's indexes.
const WAITS_FOR_JOBS: &str = "SELECT EXISTS (
    SELECT 1 FROM pg_locks waiting
    WHERE NOT waiting.granted AND waiting.mode <> 'ShareUpdateExclusiveLock'
        AND waiting.relation = CAST('jobs' AS regclass)
        AND waiting.database = (SELECT oid FROM pg_database WHERE datname = current_database())
        AND NOT EXISTS (SELECT 1 FROM pg_locks held
            WHERE held.pid = waiting.pid AND held.relation = CAST('pg_indexes' AS regclass)))";

/// Locks the job queue, and refuses if anyone comes to wait for it.
///
/// A list of connections would not do: it shows neither their schema, nor who is behind a pooler.
pub(super) async fn refuse_on_postgres(
    tx: &mut Tx,
    owners: &[&Migrations],
    applied: &[Applied],
) -> Result<()> {
    let Some(step) = demanding_step(owners, applied, Dialect::Postgres) else { return Ok(()) };
    tx.script("LOCK TABLE jobs IN ACCESS EXCLUSIVE MODE".into()).await?;
    let until = Instant::now() + WATCH_FOR;
    while Instant::now() < until {
        sleep(LOOK_EVERY).await;
        if tx.one::<(bool,)>(sql!(WAITS_FOR_JOBS)).await? == Some((true,)) {
            return Err(refusal("an older server is using this database", &step));
        }
    }
    Ok(())
}

/// Refuses if another process keeps the file open. Call it with no transaction open.
pub(super) async fn refuse_on_sqlite(
    store: &Store,
    path: &Path,
    owners: &[&Migrations],
) -> Result<()> {
    let until = Instant::now() + WATCH_FOR;
    loop {
        // In each round, since the other process may be of this release, and migrate first.
        let mut tx = store.read(Reach::NoArea).await?;
        let (applied, _) = ledger::read(&mut tx, owners).await?;
        tx.rollback().await;
        let Some(step) = demanding_step(owners, &applied, Dialect::Sqlite) else { return Ok(()) };

        store.pools.close_idle();
        let path = path.to_owned();
        let looked = tokio::task::spawn_blocking(move || sqlite::is_open_elsewhere(&path)).await;
        let is_open = looked.map_err(|error| Error::Unavailable(error.to_string()))??;
        if !is_open {
            return Ok(());
        }
        if Instant::now() >= until {
            return Err(refusal(
                "an older server or another program has this database open",
                &step,
            ));
        }
        sleep(LOOK_EVERY).await;
    }
}

/// Names the first pending step that has the directive. A new database has no older servers.
fn demanding_step(owners: &[&Migrations], applied: &[Applied], dialect: Dialect) -> Option<String> {
    if applied.is_empty() {
        return None;
    }
    for owner in owners {
        for step in owner.steps {
            let demands = step.sql(dialect).lines().any(|line| line.trim() == DIRECTIVE);
            if demands && !ledger::is_applied(applied, owner, step) {
                return Some(format!("`{}` of `{}`", step.name, owner.name));
            }
        }
    }
    None
}

fn refusal(cause: &str, step: &str) -> Error {
    Error::Setup(format!(
        "{cause}, and migration {step} must not run beside it; nothing was changed. \
         Stop every server, and then try again"
    ))
}
