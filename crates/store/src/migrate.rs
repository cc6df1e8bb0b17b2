//! Applies each crate's migrations, and puts every area table behind row-level security.

pub(crate) mod folding;
pub(crate) mod ledger;
mod older_servers;
pub(crate) mod ownership;
pub(crate) mod walls;

use self::ownership::own_tables;
use crate::connection::Source;
use crate::dialect::Dialect;
use crate::migrations::in_dependency_order;
use crate::{Backoff, Error, Migration, Migrations, Reach, Result, Store, Tx, sql};

pub(crate) const LOCK: &str =
    "SELECT pg_advisory_xact_lock(hashtext('areaway.' || current_schema()))";

/// How a database's tables stand to the linked migrations.
#[derive(Debug, Default)]
pub struct Schema {
    /// How many steps have run.
    pub applied: usize,
    /// How many have not.
    pub pending: usize,
    /// The tables that no linked migration makes.
    pub other_tables: Vec<String>,
    /// Those of them that are behind the areas' row-level security all the same.
    pub other_tables_walled: Vec<String>,
}

impl Store {
    /// Brings the schema up to date in one transaction, under a lock that replicas share.
    ///
    /// Refuses what [`schema`](Self::schema) refuses. While another server uses the database, it
    /// also refuses to run a step that has the line `-- stop older servers`.
    pub async fn migrate(&self, owners: &[&'static Migrations]) -> Result<()> {
        if let Source::Sqlite { path, .. } = self.pools.source() {
            Box::pin(older_servers::refuse_on_sqlite(self, path, owners)).await?;
        }
        let mut backoff = Backoff::default();
        loop {
            match Box::pin(self.try_to_migrate(owners)).await {
                // It locks table after table, so it can deadlock with a vacuum or with a replica
                // that is serving.
                Err(Error::Conflict) if backoff.wait().await => {}
                outcome => return outcome,
            }
        }
    }

    async fn try_to_migrate(&self, owners: &[&'static Migrations]) -> Result<()> {
        let owners = in_dependency_order(owners)?;
        let mut tx = self.begin_migration().await?;
        if tx.dialect() == Dialect::Postgres {
            tx.script(format!("{LOCK}; SET LOCAL client_min_messages = warning")).await?;
        }
        let (applied, tables_before) = ledger::read(&mut tx, &owners).await?;
        if tx.dialect() == Dialect::Postgres {
            older_servers::refuse_on_postgres(&mut tx, &owners, &applied).await?;
        }
        tx.script(ledger::CREATE.into()).await?;

        let mut has_migrated = false;
        for owner in &owners {
            for step in owner.steps {
                if !ledger::is_applied(&applied, owner, step) {
                    apply(&mut tx, owner.name, step).await?;
                    has_migrated = true;
                }
            }
        }

        match tx.dialect() {
            Dialect::Sqlite if has_migrated => check_foreign_keys(&mut tx).await?,
            Dialect::Sqlite => {}
            Dialect::Postgres => {
                let mut own = own_tables(&owners, Dialect::Postgres);
                // A step may also make a table whose name it computes.
                let tables = tx.describe().await?.into_keys();
                own.extend(tables.filter(|table| !tables_before.contains(table)));
                walls::raise(&mut tx, &owners, &own).await?;
            }
        }
        tx.commit().await
    }

    /// Looks at the schema, and changes nothing.
    ///
    /// Refuses a database that holds a migration which `owners` lack or have edited, and one that
    /// holds only another program's tables.
    pub async fn schema(&self, owners: &[&'static Migrations]) -> Result<Schema> {
        let mut tx = self.read(Reach::NoArea).await?;
        let (applied, mut other_tables) = ledger::read(&mut tx, owners).await?;
        let own = own_tables(owners, tx.dialect());
        other_tables.retain(|table| !own.contains(table));
        let mut other_tables_walled = match tx.dialect() {
            Dialect::Postgres => walls::walled(&mut tx).await?,
            Dialect::Sqlite => Vec::new(),
        };
        other_tables_walled.retain(|table| !own.contains(table));
        let steps: usize = owners.iter().map(|owner| owner.steps.len()).sum();
        let pending = steps.saturating_sub(applied.len());
        Ok(Schema { applied: applied.len(), pending, other_tables, other_tables_walled })
    }
}

async fn apply(tx: &mut Tx, owner: &str, step: &Migration) -> Result<()> {
    let script = step.sql(tx.dialect());
    match folding::run_script(tx, script).await {
        Ok(()) => ledger::record(tx, owner, step).await,
        Err(Error::Conflict) => Err(Error::Conflict),
        Err(error) => {
            Err(Error::Setup(format!("migration `{}` of `{owner}` failed: {error}", step.name)))
        }
    }
}

/// SQLite has checked none while the steps ran, so that they could rebuild tables.
async fn check_foreign_keys(tx: &mut Tx) -> Result<()> {
    let broken = "SELECT \"table\", parent FROM pragma_foreign_key_check LIMIT 1";
    match tx.one::<(String, String)>(sql!(broken)).await? {
        None => Ok(()),
        Some((table, parent)) => Err(Error::Setup(format!(
            "the migrations failed: a row of `{table}` would break its foreign key to `{parent}`"
        ))),
    }
}
