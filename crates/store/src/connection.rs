//! One pooled connection to either database.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

use deadpool::managed::{self, Metrics, RecycleError, RecycleResult};
use diesel::connection::SimpleConnection;
use diesel::{Connection as _, QueryResult, SqliteConnection};
use diesel_async::pooled_connection::PoolableConnection;
use diesel_async::sync_connection_wrapper::SyncConnectionWrapper;
use diesel_async::{AsyncConnectionCore, AsyncPgConnection, SimpleAsyncConnection};
use futures_util::future::BoxFuture;

use crate::{Error, Kind, Result, Statement, Value, postgres, sqlite};

/// diesel never evicts a prepared statement, and filters come in endless shapes, so a connection
/// is replaced once it has prepared this many.
const MAX_SHAPES: usize = 400;

#[derive(Clone)]
pub(crate) enum Source {
    Sqlite { path: PathBuf, role: sqlite::Role },
    Postgres(Arc<postgres::Server>),
}

pub(crate) struct Connection {
    driver: Driver,
    /// A hash of each statement that has been prepared.
    shapes: HashSet<u64>,
    /// A hash of each deferred or last statement that has run, and so is surely prepared.
    prepared: HashSet<u64>,
}

#[expect(clippy::large_enum_variant, reason = "a process has only one kind")]
enum Driver {
    Postgres { connection: AsyncPgConnection, server: Arc<postgres::Server> },
    Sqlite { connection: SyncConnectionWrapper<SqliteConnection>, interrupt: Arc<AtomicBool> },
}

/// One request to the database, and how each of the two serves it.
pub(crate) trait Request: Send + 'static {
    type Output: Send + 'static;

    /// Its text, if diesel will keep it prepared.
    fn cached_sql(&self) -> Option<&str>;

    fn on_postgres(
        self,
        connection: &AsyncPgConnection,
    ) -> impl Future<Output = QueryResult<Self::Output>> + Send;

    /// It blocks.
    fn on_sqlite(self, connection: &mut SqliteConnection) -> QueryResult<Self::Output>;
}

/// Reads rows whose columns have these types.
pub(crate) struct Load(pub(crate) Statement, pub(crate) Vec<Kind>);

impl Request for Load {
    type Output = Vec<Vec<Value>>;

    fn cached_sql(&self) -> Option<&str> {
        Some(&self.0.sql)
    }

    async fn on_postgres(self, connection: &AsyncPgConnection) -> QueryResult<Self::Output> {
        postgres::load(connection, self.0, &self.1).await
    }

    fn on_sqlite(self, connection: &mut SqliteConnection) -> QueryResult<Self::Output> {
        sqlite::load(connection, self.0, &self.1)
    }
}

/// Reads rows and commits. The statement must be prepared, or the commit would overtake it.
pub(crate) struct LoadAndCommit(pub(crate) Load);

impl Request for LoadAndCommit {
    type Output = Vec<Vec<Value>>;

    fn cached_sql(&self) -> Option<&str> {
        self.0.cached_sql()
    }

    async fn on_postgres(self, connection: &AsyncPgConnection) -> QueryResult<Self::Output> {
        let mut rows = Vec::new();
        let place = &mut rows;
        let loading = self.0.on_postgres(connection);
        let mut pipeline = postgres::Pipeline::default();
        pipeline.send(Box::pin(async move { loading.await.map(|loaded| *place = loaded) })).await?;
        pipeline.send(Box::pin(Script("COMMIT".into()).on_postgres(connection))).await?;
        pipeline.settle().await?;
        drop(pipeline);
        Ok(rows)
    }

    fn on_sqlite(self, connection: &mut SqliteConnection) -> QueryResult<Self::Output> {
        let rows = self.0.on_sqlite(connection)?;
        Script("COMMIT".into()).on_sqlite(connection)?;
        Ok(rows)
    }
}

/// Changes rows, and counts them.
pub(crate) struct Execute(pub(crate) Statement);

impl Request for Execute {
    type Output = usize;

    fn cached_sql(&self) -> Option<&str> {
        Some(&self.0.sql)
    }

    async fn on_postgres(self, mut connection: &AsyncPgConnection) -> QueryResult<usize> {
        connection.execute_returning_count(self.0).await
    }

    fn on_sqlite(self, connection: &mut SqliteConnection) -> QueryResult<usize> {
        connection.execute_returning_count(&self.0)
    }
}

/// Runs any number of statements that have no parameters.
pub(crate) struct Script(pub(crate) String);

impl Request for Script {
    type Output = ();

    fn cached_sql(&self) -> Option<&str> {
        None
    }

    async fn on_postgres(self, mut connection: &AsyncPgConnection) -> QueryResult<()> {
        connection.batch_execute(&self.0).await
    }

    fn on_sqlite(self, connection: &mut SqliteConnection) -> QueryResult<()> {
        connection.batch_execute(&self.0)
    }
}

impl Connection {
    /// Serves `request`, with `begin` and `deferred` before it in the same trip to the server or
    /// the blocking pool. If one of those fails, its error is the answer and `request` has no effect.
    pub(crate) async fn run<R: Request>(
        &mut self,
        begin: Option<Script>,
        deferred: Vec<Statement>,
        request: R,
    ) -> QueryResult<R::Output> {
        for statement in &deferred {
            self.note_shape(&statement.sql);
        }
        if let Some(sql) = request.cached_sql() {
            self.note_shape(sql);
        }
        match &mut self.driver {
            Driver::Postgres { connection, .. } => {
                let connection = &*connection;
                let mut pipeline = postgres::Pipeline::default();
                if let Some(begin) = begin {
                    pipeline.send(Box::pin(begin.on_postgres(connection))).await?;
                }
                for statement in deferred {
                    let signature = self.prepared.hasher().hash_one(statement.signature());
                    let executed =
                        async move { Execute(statement).on_postgres(connection).await.map(drop) };
                    pipeline.send(Box::pin(executed)).await?;
                    // Until it is prepared it is not on its way, and the next could overtake it.
                    if !self.prepared.contains(&signature) {
                        pipeline.settle().await?;
                        self.prepared.insert(signature);
                    }
                }
                let (earlier, served) =
                    tokio::join!(biased; pipeline.settle(), request.on_postgres(connection));
                earlier?;
                served
            }
            Driver::Sqlite { connection, .. } => {
                let task = connection.spawn_blocking(move |connection| {
                    if let Some(begin) = begin {
                        begin.on_sqlite(connection)?;
                    }
                    for statement in deferred {
                        Execute(statement).on_sqlite(connection)?;
                    }
                    request.on_sqlite(connection)
                });
                Detachable(Some(task)).await
            }
        }
    }

    pub(crate) fn signature_of(&self, statement: &Statement) -> u64 {
        self.prepared.hasher().hash_one(statement.signature())
    }

    pub(crate) fn has_prepared(&self, signature: u64) -> bool {
        self.prepared.contains(&signature)
    }

    pub(crate) fn note_prepared(&mut self, signature: u64) {
        self.prepared.insert(signature);
    }

    fn note_shape(&mut self, sql: &str) {
        let shape = self.shapes.hasher().hash_one(sql);
        self.shapes.insert(shape);
    }

    /// Stops the statement that is running, and closes the connection, which rolls back.
    pub(crate) async fn interrupt(self) {
        match self.driver {
            Driver::Sqlite { interrupt, .. } => interrupt.store(true, Ordering::Relaxed),
            Driver::Postgres { connection, server } => {
                let token = connection.cancel_token();
                if let Err(error) = token.cancel_query(server.tls.clone()).await {
                    tracing::warn!(%error, "could not cancel a statement");
                }
            }
        }
    }
}

/// Dropping diesel's future blocks the thread until SQLite is done, so an unfinished one is handed
/// to the runtime instead.
struct Detachable<T: Send + 'static>(Option<BoxFuture<'static, T>>);

impl<T: Send + 'static> Future for Detachable<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let task = self.0.as_mut().expect("not polled once done");
        let output = ready!(task.as_mut().poll(context));
        self.0 = None;
        Poll::Ready(output)
    }
}

impl<T: Send + 'static> Drop for Detachable<T> {
    fn drop(&mut self) {
        if let Some(task) = self.0.take()
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            runtime.spawn(task);
        }
    }
}

impl managed::Manager for Source {
    type Type = Connection;
    type Error = Error;

    async fn create(&self) -> Result<Connection> {
        let driver = match self.clone() {
            Self::Postgres(server) => {
                // Boxed, or its state would be a part of every future that may need a connection.
                let connection = Box::pin(server.connect()).await?;
                Driver::Postgres { connection, server }
            }
            Self::Sqlite { path, role } => {
                let interrupt = Arc::new(AtomicBool::new(false));
                let watched = interrupt.clone();
                let opening =
                    tokio::task::spawn_blocking(move || sqlite::connect(&path, role, watched));
                let opened =
                    opening.await.map_err(|error| Error::Unavailable(error.to_string()))?;
                Driver::Sqlite { connection: SyncConnectionWrapper::new(opened?), interrupt }
            }
        };
        Ok(Connection { driver, shapes: HashSet::new(), prepared: HashSet::new() })
    }

    async fn recycle(&self, pooled: &mut Connection, age: &Metrics) -> RecycleResult<Error> {
        if let Driver::Postgres { connection, server } = &mut pooled.driver {
            if server.was_demoted_since(age.created) {
                return Err(RecycleError::message("it may lead to a standby"));
            }
            if connection.is_broken() {
                return Err(RecycleError::message("it is closed"));
            }
        }
        if pooled.shapes.len() > MAX_SHAPES {
            return Err(RecycleError::message("its statement cache is full"));
        }
        Ok(())
    }
}
