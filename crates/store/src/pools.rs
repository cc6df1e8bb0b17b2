//! The connections that a store and its transactions share, and what they learn of the database.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use deadpool::managed::{Object, Pool, PoolError};
use tokio::sync::OnceCell;

use crate::connection::Source;
use crate::dialect::Dialect;
use crate::sqlite::Role;
use crate::{Access, Error, Options, Reach, Result, postgres, sqlite};

const CONNECTION_WAIT: Duration = Duration::from_secs(15);
const USUAL_POSTGRES_CONNECTIONS: usize = 16;

pub(crate) struct Pools {
    pub(crate) dialect: Dialect,
    pub(crate) options: Options,
    pub(crate) readers: Pool<Source>,
    /// On SQLite a pool of one: writers queue here in order instead of polling the file's lock.
    pub(crate) writers: Pool<Source>,
    /// One connection each, so that neither admission nor a health probe waits for transactions.
    pub(crate) look_ups: Pool<Source>,
    pub(crate) probes: Pool<Source>,
    /// The names of the tables that have an `area_id`, read when a report first needs them.
    pub(crate) area_tables: OnceCell<Vec<String>>,
    statements: AtomicU64,
    /// Whether a write has found the disk full, and no probe has found room since.
    full: AtomicBool,
}

/// How the connections are used at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoolUse {
    /// How many there may be.
    pub max: usize,
    /// How many are in a transaction.
    pub busy: usize,
    /// How many transactions wait for one.
    pub waiting: usize,
}

impl Pools {
    pub(crate) fn postgres(url: &str, options: Options) -> Result<Self> {
        let server = postgres::Server::from_url(url, options.access)?;
        let size = options.connections.unwrap_or(USUAL_POSTGRES_CONNECTIONS);
        let shared = pool(Source::Postgres(Arc::new(server)), size)?;
        Self::new(Dialect::Postgres, options, shared.clone(), shared)
    }

    pub(crate) fn sqlite(path: PathBuf, options: Options) -> Result<Self> {
        sqlite::find_or_create(&path, options.access)?;
        let source = |role| Source::Sqlite { path: path.clone(), role };
        let size = options.connections.unwrap_or_else(sqlite::usual_readers);
        let readers = pool(source(Role::Reader), size)?;
        let writer = match options.access {
            Access::Create | Access::Change => Role::Writer,
            Access::Look => Role::DryRunWriter,
        };
        Self::new(Dialect::Sqlite, options, readers, pool(source(writer), 1)?)
    }

    fn new(
        dialect: Dialect,
        options: Options,
        readers: Pool<Source>,
        writers: Pool<Source>,
    ) -> Result<Self> {
        Ok(Self {
            look_ups: pool(readers.manager().clone(), 1)?,
            probes: pool(readers.manager().clone(), 1)?,
            dialect,
            options,
            readers,
            writers,
            area_tables: OnceCell::new(),
            statements: AtomicU64::new(0),
            full: AtomicBool::new(false),
        })
    }

    pub(crate) fn source(&self) -> &Source {
        self.readers.manager()
    }

    /// Where a migration gets its connection. On SQLite that one checks no foreign keys, so it has
    /// a pool of its own, which no call can draw on.
    pub(crate) fn for_migrating(&self) -> Result<Pool<Source>> {
        match self.source() {
            Source::Postgres(_) => Ok(self.writers.clone()),
            Source::Sqlite { path, .. } => {
                pool(Source::Sqlite { path: path.clone(), role: Role::Migrator }, 1)
            }
        }
    }

    pub(crate) fn usage(&self) -> PoolUse {
        let mut pools = vec![self.readers.status()];
        if self.dialect == Dialect::Sqlite {
            pools.push(self.writers.status());
        }
        let mut usage = PoolUse::default();
        for pool in pools {
            usage.max += pool.max_size;
            usage.busy += pool.size.saturating_sub(pool.available);
            usage.waiting += pool.waiting;
        }
        usage
    }

    /// Gives up on a PostgreSQL that has fallen silent with its sockets open, as in a failover.
    /// Migrations and retention, which cross areas, may take as long as they need.
    pub(crate) async fn with_timeout<T>(
        &self,
        reach: Reach,
        answer: impl Future<Output = T>,
    ) -> Result<T> {
        if self.dialect == Dialect::Sqlite || reach == Reach::AllAreas {
            return Ok(answer.await);
        }
        let patience = self.options.patience;
        tokio::time::timeout(patience, answer).await.map_err(|_| {
            // The idle connections lead to the same place, and each would cost another wait.
            self.close_idle();
            Error::Unavailable(format!("no answer within {patience:?}"))
        })
    }

    /// Closes the connections that are not in use. New ones are opened as they are needed.
    pub(crate) fn close_idle(&self) {
        for pool in [&self.readers, &self.writers, &self.look_ups, &self.probes] {
            drop(pool.retain(|_, _| false));
        }
    }

    pub(crate) fn count_statement(&self) {
        self.statements.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn statements_sent(&self) -> u64 {
        self.statements.load(Ordering::Relaxed)
    }

    /// Takes note that the connections lead to a server that no longer takes writes.
    pub(crate) fn demote(&self) {
        if let Source::Postgres(server) = self.source() {
            server.demote();
        }
    }

    pub(crate) fn was_full(&self) -> bool {
        self.full.load(Ordering::Relaxed)
    }

    pub(crate) fn set_full(&self, full: bool) {
        self.full.store(full, Ordering::Relaxed);
    }
}

fn pool(source: Source, size: usize) -> Result<Pool<Source>> {
    Pool::builder(source)
        .max_size(size)
        .runtime(deadpool::Runtime::Tokio1)
        .wait_timeout(Some(CONNECTION_WAIT))
        .create_timeout(Some(CONNECTION_WAIT))
        .build()
        .map_err(|error| Error::Setup(error.to_string()))
}

#[areaway_macros::boxed]
pub(crate) async fn check_out(pool: &Pool<Source>) -> Result<Object<Source>> {
    pool.get().await.map_err(|error| match error {
        PoolError::Backend(error) => error,
        PoolError::Timeout(_) => Error::Unavailable("no connection came free in time".into()),
        other => Error::Unavailable(other.to_string()),
    })
}
