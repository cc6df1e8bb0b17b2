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
use diesel_async::{AsyncConnectionCore, SimpleAsyncConnection};
use futures_util::future::BoxFuture;

use crate::report::AnyConnection;
use crate::{Error, Kind, Result, Statement, Value, postgres, sqlite};

/// diesel never evicts a prepared statement, and filters come in endless shapes, so a connection
/// is replaced once it has prepared this many.
const MAX_SHAPES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

#[derive(Clone)]
pub(crate) enum Source {
    Sqlite { path: PathBuf, role: sqlite::Role },
    Postgres(Arc<postgres::Server>),
}

pub(crate) struct Connection {
    pub(crate) inner: AnyConnection,
    stop: Stop,
    shapes: HashSet<u64>,
}

enum Stop {
    Flag(Arc<AtomicBool>),
    Request(tokio_postgres::CancelToken, Arc<postgres::Server>),
}

/// One request to the database.
pub(crate) enum Work<'a> {
    Load(Statement, &'a [Kind]),
    Execute(Statement),
    Script(String),
}

/// The rows that were read, and how many were changed.
#[derive(Default)]
pub(crate) struct Done {
    pub(crate) rows: Vec<Vec<Value>>,
    pub(crate) changed: usize,
}

impl Done {
    fn rows(rows: Vec<Vec<Value>>) -> Self {
        Self { rows, changed: 0 }
    }

    fn changed(changed: usize) -> Self {
        Self { rows: Vec::new(), changed }
    }
}

impl Connection {
    /// Does `work`, with `begin` before it in the same trip to the server or the blocking pool.
    pub(crate) async fn run(&mut self, begin: Option<String>, work: Work<'_>) -> QueryResult<Done> {
        if let Work::Load(statement, _) | Work::Execute(statement) = &work {
            let shape = self.shapes.hasher().hash_one(&statement.sql);
            self.shapes.insert(shape);
        }
        match &mut self.inner {
            AnyConnection::Postgres(connection) => {
                let (mut first, mut second) = (&*connection, &*connection);
                let begun = async move {
                    match begin {
                        Some(begin) => first.batch_execute(&begin).await,
                        None => Ok(()),
                    }
                };
                let done = async move {
                    match work {
                        Work::Load(statement, kinds) => {
                            postgres::load(second, statement, kinds).await.map(Done::rows)
                        }
                        Work::Execute(statement) => {
                            second.execute_returning_count(statement).await.map(Done::changed)
                        }
                        Work::Script(sql) => {
                            second.batch_execute(&sql).await.map(|()| Done::default())
                        }
                    }
                };
                // Requests are sent in the order in which they are first polled.
                let (begun, done) = tokio::join!(biased; begun, done);
                begun.and(done)
            }
            AnyConnection::Sqlite(connection) => {
                type Task = Box<dyn FnOnce(&mut SqliteConnection) -> QueryResult<Done> + Send>;
                let task: Task = match work {
                    Work::Load(statement, kinds) => {
                        let kinds = kinds.to_vec();
                        Box::new(move |db| sqlite::load(db, statement, &kinds).map(Done::rows))
                    }
                    Work::Execute(statement) => Box::new(move |db| {
                        db.execute_returning_count(&statement).map(Done::changed)
                    }),
                    Work::Script(sql) => {
                        Box::new(move |db| db.batch_execute(&sql).map(|()| Done::default()))
                    }
                };
                let task = connection.spawn_blocking(move |db| {
                    begin.map_or(Ok(()), |begin| db.batch_execute(&begin))?;
                    task(db)
                });
                Detachable(Some(task)).await
            }
        }
    }

    /// For a statement that diesel runs itself, whose future waits for SQLite when it is dropped.
    /// Dropping this first ends the statement.
    pub(crate) fn interrupter(&self) -> Interrupter {
        Interrupter(match &self.stop {
            Stop::Flag(flag) => Some(flag.clone()),
            Stop::Request(..) => None,
        })
    }

    /// Stops the statement that is running, and closes the connection, which rolls back.
    pub(crate) async fn interrupt(self) {
        match self.stop {
            Stop::Flag(flag) => flag.store(true, Ordering::Relaxed),
            Stop::Request(token, server) => {
                if let Err(error) = token.cancel_query(server.tls.clone()).await {
                    tracing::warn!(%error, "could not cancel a statement");
                }
            }
        }
    }
}

pub(crate) struct Interrupter(Option<Arc<AtomicBool>>);

impl Interrupter {
    pub(crate) fn disarm(mut self) {
        self.0 = None;
    }
}

impl Drop for Interrupter {
    fn drop(&mut self) {
        self.0.iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
    }
}

/// Dropping diesel's future blocks the thread until SQLite is done, so an unfinished one is handed
/// to the runtime instead.
struct Detachable(Option<BoxFuture<'static, QueryResult<Done>>>);

impl Future for Detachable {
    type Output = QueryResult<Done>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let done = ready!(self.0.as_mut().expect("not polled once done").as_mut().poll(context));
        self.0 = None;
        Poll::Ready(done)
    }
}

impl Drop for Detachable {
    fn drop(&mut self) {
        if let (Some(task), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(task);
        }
    }
}

impl managed::Manager for Source {
    type Type = Connection;
    type Error = Error;

    async fn create(&self) -> Result<Connection> {
        let (inner, stop) = match self {
            Self::Postgres(server) => {
                // Boxed, or its state would be a part of every future that may need a connection.
                let connection = Box::pin(server.connect()).await?;
                let stop = Stop::Request(connection.cancel_token(), server.clone());
                (AnyConnection::Postgres(connection), stop)
            }
            Self::Sqlite { path, role } => {
                let flag = Arc::new(AtomicBool::new(false));
                let stop = Stop::Flag(flag.clone());
                let path = path.clone();
                let role = *role;
                let opened =
                    tokio::task::spawn_blocking(move || sqlite::connect(&path, role, flag));
                let connection = opened.await.map_err(|e| Error::Unavailable(e.to_string()))??;
                (AnyConnection::Sqlite(SyncConnectionWrapper::new(connection)), stop)
            }
        };
        Ok(Connection { inner, stop, shapes: HashSet::new() })
    }

    async fn recycle(&self, connection: &mut Connection, age: &Metrics) -> RecycleResult<Error> {
        if matches!(self, Self::Postgres(server) if server.was_demoted_since(age.created)) {
            return Err(RecycleError::message("it may lead to a standby"));
        }
        let broken = match &mut connection.inner {
            AnyConnection::Postgres(connection) => connection.is_broken(),
            AnyConnection::Sqlite(_) => false,
        };
        if broken || connection.shapes.len() > MAX_SHAPES {
            return Err(RecycleError::message("closed, or its statement cache is full"));
        }
        Ok(())
    }
}
