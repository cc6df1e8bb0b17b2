use std::time::Duration;

use deadpool::managed::Object;
use uuid::Uuid;

use crate::connection::{Connection, Dialect, Done, Source, Work};
use crate::tree::{Render, Select, Write};
use crate::{Access, Error, FromRow, Kind, Reach, Result, Statement, Store, Value};

/// After this long a connection is closed in place of a rollback, which has the same effect.
const END_WITHIN: Duration = Duration::from_secs(5);

/// A transaction. Dropping it rolls back, and interrupts a statement that is still running.
///
/// After a statement fails, all later ones and the commit give the same error, on both databases.
pub struct Tx {
    store: Store,
    connection: Option<Object<Source>>,
    reach: Reach,
    /// The `BEGIN`, until the first statement takes it along.
    begin: Option<String>,
    writes: bool,
    running: bool,
    failure: Option<Error>,
}

impl Tx {
    pub(crate) fn new(
        store: Store,
        pooled: Object<Source>,
        reach: Reach,
        begin: Option<String>,
    ) -> Self {
        let connection = Some(pooled);
        Self { store, connection, reach, begin, writes: false, running: false, failure: None }
    }

    pub(crate) fn for_writing(mut self) -> Self {
        self.writes = true;
        self
    }

    /// For one that was made with no `BEGIN`, and so has nothing to end.
    pub(crate) async fn alone<R: FromRow>(mut self, query: Statement) -> Result<Vec<R>> {
        let rows = self.all(query).await?;
        self.connection = None;
        Ok(rows)
    }

    /// The rows of a query.
    pub async fn all<R: FromRow>(&mut self, statement: Statement) -> Result<Vec<R>> {
        self.rows(statement, R::KINDS).await?.into_iter().map(R::from_row).collect()
    }

    /// The first row of a query.
    pub async fn one<R: FromRow>(&mut self, statement: Statement) -> Result<Option<R>> {
        self.rows(statement, R::KINDS).await?.into_iter().next().map(R::from_row).transpose()
    }

    /// The rows of a query whose column types are known only at run time.
    pub async fn rows(&mut self, statement: Statement, kinds: &[Kind]) -> Result<Vec<Vec<Value>>> {
        Ok(self.run(Work::Load(statement, kinds)).await?.rows)
    }

    /// Runs a statement, and says how many rows it changed.
    pub async fn execute(&mut self, statement: Statement) -> Result<usize> {
        Ok(self.run(Work::Execute(statement)).await?.changed)
    }

    /// The rows of a tree, with every area table in it limited to this transaction's area.
    pub async fn select(&mut self, select: &Select) -> Result<Vec<Vec<Value>>> {
        if let Some(row) = select.foregone() {
            return Ok(vec![row]);
        }
        let statement = Render::new(self.dialect(), self.reach).select_statement(select)?;
        let kinds: Vec<Kind> = select.columns.iter().map(|(_, kind)| *kind).collect();
        self.rows(statement, &kinds).await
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
        if self.store.access() == Access::Look {
            let failure = self.failure.take();
            self.rollback().await;
            return failure.map_or(Ok(()), Err);
        }
        if self.begin.is_none() {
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
        self.store.dialect()
    }

    /// Runs any number of statements that have no parameters.
    pub async fn script(&mut self, sql: String) -> Result<()> {
        self.run(Work::Script(sql)).await.map(drop)
    }

    async fn run(&mut self, work: Work<'_>) -> Result<Done> {
        if !matches!(work, Work::Script(_)) {
            self.store.count_statement();
        }
        let begin = self.begin.take();
        let (store, reach) = (self.store.clone(), self.reach);
        // Boxed, or its state would swell every future that runs a statement, and so the stack.
        let outcome = store.answered(reach, Box::pin(self.start()?.run(begin, work))).await?;
        self.finish(outcome)
    }

    /// Lends the connection for one statement; [`Self::finish`] must follow.
    pub(crate) fn start(&mut self) -> Result<&mut Connection> {
        if self.running {
            self.failure = Some(Error::Statement("a statement was abandoned midway".into()));
        }
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        self.running = true;
        Ok(self.connection.as_mut().expect("only ending a transaction takes its connection"))
    }

    pub(crate) fn finish<T>(&mut self, outcome: diesel::QueryResult<T>) -> Result<T> {
        self.running = false;
        outcome.map_err(|error| {
            let failure = if self.writes && crate::error::is_read_only(&error) {
                self.store.demote();
                Error::Unavailable(error.to_string())
            } else {
                error.into()
            };
            if matches!(failure, Error::Full(_)) {
                self.store.set_full(true);
            }
            self.failure.insert(failure).clone()
        })
    }

    /// What must still happen before the connection is of use to anyone else.
    fn end(&mut self) -> Option<impl Future<Output = ()> + use<>> {
        let connection = self.connection.take().filter(|_| self.begin.is_none())?;
        let (guard, running) = (Discard(Some(connection)), self.running);
        let end = async move {
            let mut unsafe_to_reuse = guard;
            if running {
                let connection = unsafe_to_reuse.0.take().map(Object::take);
                return connection.expect("just stored").interrupt().await;
            }
            let connection = unsafe_to_reuse.0.as_mut().expect("just stored");
            if connection.run(None, Work::Script("ROLLBACK".into())).await.is_ok() {
                drop(unsafe_to_reuse.0.take());
            }
        };
        Some(async move { tokio::time::timeout(END_WITHIN, end).await.unwrap_or_default() })
    }
}

impl Drop for Tx {
    fn drop(&mut self) {
        if let (Some(end), Ok(runtime)) = (self.end(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(end);
        }
    }
}

/// Closes a connection instead of pooling it, so that an open transaction never changes hands.
struct Discard(Option<Object<Source>>);

impl Drop for Discard {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}
