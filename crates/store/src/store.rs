use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use deadpool::managed::{Object, Pool, PoolError};
use futures_util::future::BoxFuture;
use uuid::Uuid;

use crate::connection::{Dialect, Source};
use crate::sqlite::Role;
use crate::{Error, FromRow, Result, Statement, Tx, postgres, sqlite};

const CONNECTION_WAIT: Duration = Duration::from_secs(15);

/// A database, with its pool of connections. Clones share the pool.
#[derive(Clone)]
pub struct Store(Arc<Pools>);

struct Pools {
    dialect: Dialect,
    readers: Pool<Source>,
    /// On SQLite a pool of one: writers queue here in order instead of polling the file's lock.
    writers: Pool<Source>,
    /// One connection each, so that neither admission nor a health probe waits for transactions.
    look_ups: Pool<Source>,
    probes: Pool<Source>,
    statements: AtomicU64,
    options: Options,
    /// Whether a write has found the disk full, and no probe has found room since.
    full: AtomicBool,
}

/// How to open a [`Store`].
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The size of the pool. By default, one that suits the database.
    pub connections: Option<usize>,
    /// How long this side and PostgreSQL each wait for the other within a transaction.
    pub patience: Duration,
    /// What may be done to the database.
    pub access: Access,
}

impl Default for Options {
    fn default() -> Self {
        Self { connections: None, patience: Duration::from_secs(60), access: Access::Create }
    }
}

/// What a [`Store`] may do to its database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Change it, and create a SQLite file that is missing.
    Create,
    /// Change it if it exists.
    Change,
    /// Change nothing: a commit rolls back.
    Look,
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

/// Whose rows a transaction may touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only tables outside areas.
    NoArea,
    /// One area's rows, and the tables outside areas.
    Area(Uuid),
    /// Every area's rows: the path for migrations, retention and backup. No tool can take it.
    AllAreas,
}

impl Store {
    /// Opens `sqlite://PATH` or `postgres://…`, and connects once to see that it works.
    pub async fn open(url: &str, pool_size: usize) -> Result<Self> {
        Self::open_with(url, Options { connections: Some(pool_size), ..Options::default() }).await
    }

    /// The same, with more choices.
    pub async fn open_with(url: &str, options: Options) -> Result<Self> {
        let pool = |source, size| {
            Pool::builder(source)
                .max_size(size)
                .runtime(deadpool::Runtime::Tokio1)
                .wait_timeout(Some(CONNECTION_WAIT))
                .create_timeout(Some(CONNECTION_WAIT))
                .build()
                .map_err(|error| Error::Setup(error.to_string()))
        };
        let (dialect, readers, writers) = match Self::sqlite_file(url)? {
            None => {
                let server = Arc::new(postgres::Server::from_url(url, options.access)?);
                let shared = pool(Source::Postgres(server), options.connections.unwrap_or(16))?;
                (Dialect::Postgres, shared.clone(), shared)
            }
            Some(path) => {
                sqlite::find_or_create(&path, options.access)?;
                let source = |role| Source::Sqlite { path: path.clone(), role };
                let looks = options.access == Access::Look;
                let writer = if looks { Role::Rehearser } else { Role::Writer };
                let readers = options.connections.unwrap_or_else(sqlite::usual_readers);
                (Dialect::Sqlite, pool(source(Role::Reader), readers)?, pool(source(writer), 1)?)
            }
        };
        let pools = Pools {
            look_ups: pool(readers.manager().clone(), 1)?,
            probes: pool(readers.manager().clone(), 1)?,
            dialect,
            readers,
            writers,
            statements: 0.into(),
            options,
            full: false.into(),
        };
        let store = Self(Arc::new(pools));
        // Two processes that switch a new SQLite file to WAL at once conflict.
        store.transact(Reach::NoArea, |_| Box::pin(async { Ok::<_, Error>(()) })).await?;
        Ok(store)
    }

    /// The file that a SQLite URL names, or `None` for a PostgreSQL URL.
    pub fn sqlite_file(url: &str) -> Result<Option<PathBuf>> {
        let refuse = |why: &str| Err(Error::Setup(why.into()));
        let path = match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => return Ok(None),
            Some(("sqlite", rest)) => rest.strip_prefix("//").unwrap_or(rest),
            _ => return refuse("the database URL must start with sqlite:// or postgres://"),
        };
        if path.is_empty() || path.contains(":memory:") {
            return refuse("a SQLite URL must name a file");
        }
        if path.contains('?') {
            return refuse("a SQLite URL takes no parameters; remove the `?` and what follows it");
        }
        Ok(Some(path.into()))
    }

    /// Starts a read-only transaction that sees one snapshot.
    pub async fn read(&self, reach: Reach) -> Result<Tx> {
        let postgres = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        self.begin(&self.0.readers, reach, ["BEGIN", postgres]).await
    }

    /// Starts a serializable transaction. Any statement, or the commit, may give
    /// [`Error::Conflict`]. SQLite has one writer at a time, so never hold two.
    pub async fn write(&self, reach: Reach) -> Result<Tx> {
        let postgres = "BEGIN ISOLATION LEVEL SERIALIZABLE";
        self.begin(&self.0.writers, reach, ["BEGIN IMMEDIATE", postgres]).await.map(Tx::for_writing)
    }

    /// Starts a transaction in which each statement sees what others have committed by then.
    /// It suits single statements that claim or count, and work under a lock.
    pub async fn write_unisolated(&self, reach: Reach) -> Result<Tx> {
        let postgres = "BEGIN ISOLATION LEVEL READ COMMITTED";
        self.begin(&self.0.writers, reach, ["BEGIN IMMEDIATE", postgres]).await.map(Tx::for_writing)
    }

    /// The rows of one query on tables outside areas. It spares a transaction's trips, and has
    /// one connection to itself, on which every request's admission depends: keep the query quick.
    pub async fn look_up<R: FromRow>(&self, query: Statement) -> Result<Vec<R>> {
        self.alone(&self.0.look_ups, query).await
    }

    /// The same on the connection that is kept for health probes.
    pub(crate) async fn probe<R: FromRow>(&self, query: Statement) -> Result<Vec<R>> {
        self.alone(&self.0.probes, query).await
    }

    async fn alone<R: FromRow>(&self, pool: &Pool<Source>, query: Statement) -> Result<Vec<R>> {
        Tx::new(self.clone(), connection(pool).await?, Reach::NoArea, None).alone(query).await
    }

    async fn begin(&self, pool: &Pool<Source>, reach: Reach, begin: [&str; 2]) -> Result<Tx> {
        let (connection, [sqlite, postgres]) = (connection(pool).await?, begin);
        let begin = match self.dialect() {
            Dialect::Sqlite => sqlite.to_owned(),
            // Without the limit, a replica that is cut off keeps its locks, and others wait. With
            // the JIT, a scan that cannot be avoided is costed so high that it is compiled, for
            // seconds. Both are set here because a pooler keeps no setting between transactions.
            Dialect::Postgres => format!(
                "{postgres}; SET LOCAL idle_in_transaction_session_timeout = {}; \
                 SET LOCAL jit = off; {}",
                self.0.options.patience.as_millis().min(i32::MAX as u128),
                reach.setting()
            ),
        };
        Ok(Tx::new(self.clone(), connection, reach, Some(begin)))
    }

    /// Runs `work` in a serializable transaction and commits, again after a conflict.
    ///
    /// `work` may borrow from its surroundings: the transaction's lifetime is bounded by theirs.
    pub async fn transact<'env, T, F>(&self, reach: Reach, mut work: F) -> Result<T>
    where
        F: for<'tx> FnMut(&'tx mut Scoped<'env>) -> BoxFuture<'tx, Result<T>>,
    {
        let mut backoff = Backoff::default();
        loop {
            let attempt = async {
                let mut tx = Scoped(self.write(reach).await?, std::marker::PhantomData);
                let value = work(&mut tx).await?;
                tx.0.commit().await.map(|()| value)
            };
            match attempt.await {
                Err(Error::Conflict) if backoff.wait().await => {}
                outcome => return outcome,
            }
        }
    }

    /// How many transactions the pool serves at once.
    pub fn pool_size(&self) -> usize {
        self.0.readers.status().max_size
    }

    /// How many connections there are for writing, if writers do not draw on that pool.
    pub fn separate_writers(&self) -> Option<usize> {
        (self.dialect() == Dialect::Sqlite).then(|| self.0.writers.status().max_size)
    }

    /// How the connections are used now. On SQLite that includes the one writer.
    pub fn pool_use(&self) -> PoolUse {
        let writer = (self.dialect() == Dialect::Sqlite).then(|| self.0.writers.status());
        writer.into_iter().chain([self.0.readers.status()]).fold(PoolUse::default(), |sum, pool| {
            PoolUse {
                max: sum.max + pool.max_size,
                busy: sum.busy + pool.size.saturating_sub(pool.available),
                waiting: sum.waiting + pool.waiting,
            }
        })
    }

    /// Whether this is PostgreSQL, for messages to the operator and for tests.
    pub fn is_postgres(&self) -> bool {
        self.dialect() == Dialect::Postgres
    }

    /// How many statements have been sent, leaving out those that begin and end transactions.
    pub fn statements_sent(&self) -> u64 {
        self.0.statements.load(Ordering::Relaxed)
    }

    /// Gives up on a PostgreSQL that has fallen silent with its sockets open, as in a failover.
    /// Migrations and retention, which cross areas, may take as long as they need.
    pub(crate) async fn answered<T>(
        &self,
        reach: Reach,
        answer: impl Future<Output = T>,
    ) -> Result<T> {
        if self.dialect() == Dialect::Sqlite || reach == Reach::AllAreas {
            return Ok(answer.await);
        }
        tokio::time::timeout(self.0.options.patience, answer).await.map_err(|_| {
            // The idle connections lead to the same place, and each would cost another wait.
            for pool in [&self.0.readers, &self.0.look_ups, &self.0.probes] {
                drop(pool.retain(|_, _| false));
            }
            Error::Unavailable(format!("no answer within {:?}", self.0.options.patience))
        })
    }

    pub(crate) fn count_statement(&self) {
        self.0.statements.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn source(&self) -> &Source {
        self.0.readers.manager()
    }

    /// What it was opened for.
    pub fn access(&self) -> Access {
        self.0.options.access
    }

    /// Takes note that the connections lead to a server that no longer takes writes.
    pub(crate) fn demote(&self) {
        if let Source::Postgres(server) = self.source() {
            server.demote();
        }
    }

    pub(crate) fn was_full(&self) -> bool {
        self.0.full.load(Ordering::Relaxed)
    }

    pub(crate) fn set_full(&self, full: bool) {
        self.0.full.store(full, Ordering::Relaxed);
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.0.dialect
    }
}

async fn connection(pool: &Pool<Source>) -> Result<Object<Source>> {
    Box::pin(pool.get()).await.map_err(|error| match error {
        PoolError::Backend(error) => error,
        PoolError::Timeout(_) => Error::Unavailable("no connection came free in time".into()),
        other => Error::Unavailable(other.to_string()),
    })
}

/// The [`Tx`] of [`Store::transact`]. Its lifetime is what lets the work borrow.
pub struct Scoped<'env>(Tx, std::marker::PhantomData<&'env ()>);

impl std::ops::Deref for Scoped<'_> {
    type Target = Tx;

    fn deref(&self) -> &Tx {
        &self.0
    }
}

impl std::ops::DerefMut for Scoped<'_> {
    fn deref_mut(&mut self) -> &mut Tx {
        &mut self.0
    }
}

impl Reach {
    /// What tells PostgreSQL's row-level security about this reach. The planner takes every area
    /// to be large, so it is also told not to scan all areas' rows for those of one.
    pub(crate) fn setting(self) -> String {
        match self {
            Self::NoArea => format!("SET LOCAL areaway.area = '{}'", Uuid::nil()),
            Self::Area(id) => {
                format!("SET LOCAL areaway.area = '{id}'; SET LOCAL enable_seqscan = off")
            }
            Self::AllAreas => "SET LOCAL areaway.all_areas = on".into(),
        }
    }
}

/// The bounded, growing and jittered pauses between the attempts of a transaction.
#[derive(Default)]
pub struct Backoff {
    attempts: u32,
}

impl Backoff {
    const MAX_ATTEMPTS: u32 = 16;

    /// Pauses and answers true, or answers false once the attempts are used up.
    pub async fn wait(&mut self) -> bool {
        self.attempts += 1;
        if self.attempts >= Self::MAX_ATTEMPTS {
            return false;
        }
        let ceiling = 2u64 << self.attempts.min(8);
        tokio::time::sleep(Duration::from_millis(fastrand::u64(1..=ceiling))).await;
        true
    }
}
