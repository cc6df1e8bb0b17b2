//! One transaction.

use std::sync::Arc;
use std::time::Duration;

use deadpool::managed::Object;
use futures_util::future::BoxFuture;
use uuid::Uuid;

use crate::connection::{Connection, Execute, Load, LoadAndCommit, Request, Script, Source};
use crate::dialect::Dialect;
use crate::error::is_read_only;
use crate::pools::Pools;
use crate::tree::{Render, Select, Write};
use crate::{Access, Error, FromRow, Kind, Reach, Result, Statement, Table, Value};

/// After this long a connection is closed in place of a rollback, which has the same effect.
const END_WITHIN: Duration = Duration::from_secs(5);
/// Deferred statements wait in memory with their rows.
const MOST_DEFERRED: usize = 16;

/// A transaction. Dropping it rolls back, and interrupts a statement that is still running.
///
/// After a statement fails, all later ones and the commit give the same error, on both databases.
pub struct Tx {
    pub(crate) pools: Arc<Pools>,
    connection: Option<Object<Source>>,
    reach: Reach,
    /// The `BEGIN`, until the first statement takes it along.
    begin: Option<String>,
    /// See [`Self::defer`].
    deferred: Vec<Statement>,
    writes: bool,
    /// Whether a statement has been sent and not answered.
    running: bool,
    failure: Option<Error>,
}

impl Tx {
    pub(crate) fn new(
        pools: Arc<Pools>,
        pooled: Object<Source>,
        reach: Reach,
        begin: Option<String>,
    ) -> Self {
        Self {
            pools,
            connection: Some(pooled),
            reach,
            begin,
            deferred: Vec::new(),
            writes: false,
            running: false,
            failure: None,
        }
    }

    pub(crate) fn for_writing(mut self) -> Self {
        self.writes = true;
        self
    }

    /// For one that was made with no `BEGIN`, and so has nothing to end.
    pub(crate) async fn only_statement<R: FromRow>(mut self, query: Statement) -> Result<Vec<R>> {
        let rows = self.all(query).await?;
        self.connection = None;
        Ok(rows)
    }

    /// The rows of a query.
    pub async fn all<R: FromRow>(&mut self, statement: Statement) -> Result<Vec<R>> {
        let rows = self.rows(statement, R::KINDS).await?;
        rows.into_iter().map(R::from_row).collect()
    }

    /// The first row of a query.
    pub async fn one<R: FromRow>(&mut self, statement: Statement) -> Result<Option<R>> {
        let rows = self.rows(statement, R::KINDS).await?;
        rows.into_iter().next().map(R::from_row).transpose()
    }

    /// The rows of a query whose column types are known only at run time.
    #[areaway_macros::boxed]
    pub async fn rows(&mut self, statement: Statement, kinds: &[Kind]) -> Result<Vec<Vec<Value>>> {
        self.pools.count_statement();
        self.run(Load(statement, kinds.to_vec())).await
    }

    /// Runs a statement, and says how many rows it changed.
    #[areaway_macros::boxed]
    pub async fn execute(&mut self, statement: Statement) -> Result<usize> {
        self.pools.count_statement();
        self.run(Execute(statement)).await
    }

    /// Runs a statement whose answer is not needed, in the same trip as the next that is, or as the
    /// commit. Its error is then theirs. A rollback forgets it unseen, unless [`Self::flush`] came
    /// first.
    pub async fn defer(&mut self, statement: Statement) -> Result<()> {
        self.require_no_failure()?;
        self.pools.count_statement();
        self.deferred.push(statement);
        if self.deferred.len() >= MOST_DEFERRED {
            self.flush().await?;
        }
        Ok(())
    }

    /// [Defers](Self::defer) adding a row to this transaction's area.
    pub async fn defer_insert(&mut self, table: &'static Table, row: &[Value]) -> Result<()> {
        let insert = Write::Insert(table, row);
        let statement = Render::new(self.dialect(), self.reach).write_statement(insert)?;
        self.defer(statement).await
    }

    /// Runs the deferred statements now.
    #[areaway_macros::boxed]
    pub async fn flush(&mut self) -> Result<()> {
        if let Some(last) = self.deferred.pop() {
            self.run(Execute(last)).await?;
        }
        Ok(())
    }

    /// The rows of a tree, with every area table in it limited to this transaction's area.
    pub async fn select(&mut self, select: &Select) -> Result<Vec<Vec<Value>>> {
        if let Some(rows) = select.answer_without_database() {
            return Ok(rows);
        }
        let statement = Render::new(self.dialect(), self.reach).select_statement(select)?;
        let kinds: Vec<Kind> = select.columns.iter().map(|(_, kind)| *kind).collect();
        self.rows(statement, &kinds).await
    }

    /// The same, if no other statement is to follow. Where it is all that a reading transaction
    /// does, the commit goes in the same trip, and a statement after it would see a new snapshot.
    pub async fn select_last(&mut self, select: &Select) -> Result<Vec<Vec<Value>>> {
        let is_alone = self.begin.is_some() && self.deferred.is_empty();
        if self.writes || !is_alone {
            return self.select(select).await;
        }
        let statement = Render::new(self.dialect(), self.reach).select_statement(select)?;
        let kinds: Vec<Kind> = select.columns.iter().map(|(_, kind)| *kind).collect();
        let signature = self.pooled().signature_of(&statement);
        if !self.pooled().has_prepared(signature) {
            let rows = self.rows(statement, &kinds).await?;
            self.pooled().note_prepared(signature);
            return Ok(rows);
        }
        let begin = self.begin.clone();
        self.pools.count_statement();
        let rows = self.run(LoadAndCommit(Load(statement, kinds))).await?;
        // As before the first statement, the database knows of no transaction.
        self.begin = begin;
        Ok(rows)
    }

    /// Writes rows of this transaction's area, and says whether it found them all.
    pub async fn write(&mut self, write: Write<'_>) -> Result<bool> {
        let statement = Render::new(self.dialect(), self.reach).write_statement(write)?;
        Ok(self.execute(statement).await? == write.rows())
    }

    /// Moves into an area that this transaction has just created.
    pub async fn enter_area(&mut self, area: Uuid) -> Result<()> {
        self.reach = Reach::Area(area);
        match self.dialect() {
            Dialect::Sqlite => Ok(()),
            Dialect::Postgres => self.script(self.reach.setting()).await,
        }
    }

    /// Whose rows this transaction may touch.
    pub fn reach(&self) -> Reach {
        self.reach
    }

    /// Makes the changes permanent, unless the store was opened only to [look](Access::Look).
    pub async fn commit(mut self) -> Result<()> {
        if self.pools.options.access == Access::Look {
            self.flush().await?;
            let failure = self.failure.take();
            self.rollback().await;
            return failure.map_or(Ok(()), Err);
        }
        if self.begin.is_none() || !self.deferred.is_empty() {
            self.script("COMMIT".into()).await?;
        }
        self.connection = None;
        Ok(())
    }

    /// Discards the changes, and waits until the database has.
    pub async fn rollback(mut self) {
        if let Some(end) = self.end() {
            end.await;
        }
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.pools.dialect
    }

    /// Runs any number of statements that have no parameters.
    #[areaway_macros::boxed]
    pub async fn script(&mut self, sql: String) -> Result<()> {
        self.run(Script(sql)).await
    }

    pub(crate) async fn run<R: Request>(&mut self, request: R) -> Result<R::Output> {
        self.require_no_failure()?;
        let begin = self.begin.take().map(Script);
        let deferred = std::mem::take(&mut self.deferred);
        let connection = self.connection.as_mut().expect("only ending takes the connection");
        self.running = true;
        // Boxed, or its state would swell every future that runs a statement, and so the stack.
        let serving = Box::pin(connection.run(begin, deferred, request));
        let outcome = self.pools.with_timeout(self.reach, serving).await?;
        self.running = false;
        outcome.map_err(|error| self.fail(error))
    }

    fn pooled(&mut self) -> &mut Connection {
        self.connection.as_deref_mut().expect("only ending takes the connection")
    }

    fn require_no_failure(&mut self) -> Result<()> {
        // Only a future that was dropped while it waited leaves this set.
        if self.running {
            self.failure = Some(Error::Statement("a statement was abandoned midway".into()));
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Remembers a failure for the later statements, and what it says of the database for all.
    fn fail(&mut self, error: diesel::result::Error) -> Error {
        let failure = if self.writes && is_read_only(&error) {
            self.pools.demote();
            Error::Unavailable(error.to_string())
        } else {
            error.into()
        };
        if matches!(failure, Error::Full(_)) {
            self.pools.set_full(true);
        }
        self.failure = Some(failure.clone());
        failure
    }

    /// What must still happen before the connection is of use to anyone else.
    #[inline(never)]
    fn end(&mut self) -> Option<BoxFuture<'static, ()>> {
        let connection = self.connection.take()?;
        // The database has not heard of this transaction.
        if self.begin.is_some() {
            return None;
        }
        let mut unfinished = Discard(Some(connection));
        let running = self.running;
        let end = async move {
            if running {
                Object::take(unfinished.release()).interrupt().await;
                return;
            }
            let connection = unfinished.0.as_mut().expect("it has not been released");
            if connection.run(None, Vec::new(), Script("ROLLBACK".into())).await.is_ok() {
                // Back into the pool.
                drop(unfinished.release());
            }
        };
        let limited =
            async move { tokio::time::timeout(END_WITHIN, end).await.unwrap_or_default() };
        Some(Box::pin(limited))
    }
}

impl Drop for Tx {
    fn drop(&mut self) {
        if let Some(end) = self.end()
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            runtime.spawn(end);
        }
    }
}

/// Closes a connection instead of pooling it, so that an open transaction never changes hands.
struct Discard(Option<Object<Source>>);

impl Discard {
    fn release(&mut self) -> Object<Source> {
        self.0.take().expect("it is released once")
    }
}

impl Drop for Discard {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}
