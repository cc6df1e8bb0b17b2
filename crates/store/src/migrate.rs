//! Applies each crate's migrations, and puts every area table behind row-level security.

pub(crate) mod ownership;
pub(crate) mod walls;

use aws_lc_rs::digest;

use self::ownership::own_tables;
use crate::connection::Dialect;
use crate::{Error, Reach, Result, Store, Tx, sql};

/// The migrations of one crate.
#[derive(Debug)]
pub struct Migrations {
    /// The owner's name, as recorded in the database.
    pub name: &'static str,
    /// The owners whose migrations run first.
    pub after: &'static [&'static str],
    /// The steps, oldest first. A released step is never edited.
    pub steps: &'static [Migration],
    /// The tables that row-level security does not cover, each with the reason.
    pub unwalled: &'static [(&'static str, &'static str)],
}

/// One step, written for each database.
#[derive(Debug)]
pub struct Migration {
    /// Its name, unique within its owner.
    pub name: &'static str,
    /// The statements for SQLite.
    pub sqlite: &'static str,
    /// The statements for PostgreSQL.
    pub postgres: &'static str,
}

const LEDGER: &str = "schema_migrations";
pub(crate) const CREATE_LEDGER: &str = "CREATE TABLE IF NOT EXISTS schema_migrations (
    owner TEXT NOT NULL, name TEXT NOT NULL, checksum TEXT NOT NULL, PRIMARY KEY (owner, name))";
pub(crate) const APPLIED: &str = "SELECT owner, name, checksum FROM schema_migrations";
pub(crate) const LOCK: &str =
    "SELECT pg_advisory_xact_lock(hashtext('areaway.' || current_schema()))";

/// A row of the ledger: the owner, the step's name and its checksum.
pub(crate) type Applied = (String, String, String);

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
    /// Refuses what [`schema`](Self::schema) refuses.
    pub async fn migrate(&self, owners: &[&'static Migrations]) -> Result<()> {
        // It locks table after table, so it can deadlock with a vacuum or a replica that is serving.
        let mut retries = 3;
        loop {
            match Box::pin(self.try_to_migrate(owners)).await {
                Err(Error::Conflict) if retries > 0 => retries -= 1,
                outcome => return outcome,
            }
        }
    }

    async fn try_to_migrate(&self, owners: &[&'static Migrations]) -> Result<()> {
        let owners = in_dependency_order(owners)?;
        let mut tx = self.write_unisolated(Reach::AllAreas).await?;
        if tx.dialect() == Dialect::Postgres {
            tx.script(format!("{LOCK}; SET LOCAL client_min_messages = warning")).await?;
        }
        let (applied, tables_before) = read_ledger(&mut tx, &owners).await?;
        tx.script(CREATE_LEDGER.into()).await?;
        for owner in &owners {
            for step in owner.steps {
                if !is_applied(&applied, owner, step) {
                    apply(&mut tx, owner.name, step).await?;
                }
            }
        }
        if tx.dialect() == Dialect::Postgres {
            let mut own = own_tables(&owners, Dialect::Postgres);
            // A step may also make a table whose name it computes.
            let tables = tx.describe().await?.into_keys();
            own.extend(tables.filter(|table| !tables_before.contains(table)));
            walls::raise(&mut tx, &owners, &own).await?;
        }
        tx.commit().await
    }

    /// Looks at the schema, and changes nothing.
    ///
    /// Refuses a database that holds a migration which `owners` lack or have edited, and one that
    /// holds only another program's tables.
    pub async fn schema(&self, owners: &[&'static Migrations]) -> Result<Schema> {
        let mut tx = self.read(Reach::NoArea).await?;
        let (applied, mut other_tables) = read_ledger(&mut tx, owners).await?;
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

/// The steps that have run, and the name of every table.
async fn read_ledger(tx: &mut Tx, owners: &[&Migrations]) -> Result<(Vec<Applied>, Vec<String>)> {
    let tables = tx.describe().await?;
    // Rails and others keep a table of the same name.
    let has_ledger = tables.get(LEDGER).is_some_and(|ledger| {
        ledger.columns.iter().map(|column| &column.name).eq(["owner", "name", "checksum"])
    });
    let tables: Vec<String> = tables.into_keys().collect();
    if has_ledger {
        let applied = tx.all(sql!(APPLIED)).await?;
        check_applied(owners, &applied, tx.dialect())?;
        return Ok((applied, tables));
    }
    let others = match tx.dialect() {
        Dialect::Sqlite => tables.clone(),
        Dialect::Postgres => tables_outside_extensions(tx).await?,
    };
    let Some(first) = others.first() else { return Ok((Vec::new(), tables)) };
    Err(Error::Setup(format!(
        "the database holds another program's tables, such as `{first}`, and none of this \
         server's; check the database URL, or give the server an empty database or schema"
    )))
}

/// A host may install an extension such as PostGIS, with its tables, in every new database.
async fn tables_outside_extensions(tx: &mut Tx) -> Result<Vec<String>> {
    let tables = "SELECT t.relname::text FROM pg_class t
                  JOIN pg_namespace n ON n.oid = t.relnamespace
                  WHERE n.nspname = current_schema() AND t.relkind IN ('r', 'p') AND NOT EXISTS
                      (SELECT 1 FROM pg_depend d WHERE d.objid = t.oid AND d.deptype = 'e')
                  ORDER BY 1";
    let tables: Vec<(String,)> = tx.all(sql!(tables)).await?;
    Ok(tables.into_iter().map(|(name,)| name).collect())
}

pub(crate) fn is_applied(applied: &[Applied], owner: &Migrations, step: &Migration) -> bool {
    applied.iter().any(|(by, name, _)| by == owner.name && name == step.name)
}

pub(crate) fn check_applied(
    owners: &[&Migrations],
    applied: &[Applied],
    dialect: Dialect,
) -> Result<()> {
    for (owner, name, checksum) in applied {
        check_step(owners, owner, name, checksum, dialect)?;
    }
    Ok(())
}

impl Migration {
    fn sql(&self, dialect: Dialect) -> &'static str {
        match dialect {
            Dialect::Sqlite => self.sqlite,
            Dialect::Postgres => self.postgres,
        }
    }

    fn checksum(&self, dialect: Dialect) -> String {
        // By line, so that a checkout with other line endings agrees.
        let text = self.sql(dialect).lines().collect::<Vec<_>>().join("\n");
        let digest = digest::digest(&digest::SHA256, text.as_bytes());
        digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

async fn apply(tx: &mut Tx, owner: &str, step: &Migration) -> Result<()> {
    let dialect = tx.dialect();
    tx.script(step.sql(dialect).into()).await.map_err(|error| match error {
        Error::Conflict => error,
        _ => Error::Setup(format!("migration `{}` of `{owner}` failed: {error}", step.name)),
    })?;
    let record = "INSERT INTO schema_migrations (owner, name, checksum) VALUES ($1, $2, $3)";
    tx.execute(sql!(record, owner, step.name, step.checksum(dialect))).await.map(drop)
}

fn check_step(
    owners: &[&Migrations],
    owner: &str,
    name: &str,
    checksum: &str,
    dialect: Dialect,
) -> Result<()> {
    let Some(known) = owners.iter().find(|known| known.name == owner) else {
        return Err(Error::Setup(format!(
            "the database holds data of `{owner}`, which this server does not link; \
             if a newer release wrote it, run that release, or else link that crate again"
        )));
    };
    match known.steps.iter().find(|step| step.name == name) {
        Some(step) if step.checksum(dialect) == checksum => Ok(()),
        Some(_) => Err(Error::Setup(format!(
            "migration `{name}` of `{owner}` was edited after this database applied it; \
             restore it, and put the change in a new migration"
        ))),
        None => Err(Error::Setup(format!(
            "the database was written by a newer release (it has migration `{name}` of \
             `{owner}`); run that release or a later one"
        ))),
    }
}

pub(crate) fn in_dependency_order(
    owners: &[&'static Migrations],
) -> Result<Vec<&'static Migrations>> {
    let mut waiting = owners.to_vec();
    waiting.sort_by_key(|owner| owner.name);
    let mut ordered: Vec<&Migrations> = Vec::new();
    while let Some(first) = waiting.first() {
        let done = |name: &&str| ordered.iter().any(|owner| owner.name == *name);
        let Some(ready) = waiting.iter().position(|owner| owner.after.iter().all(done)) else {
            return Err(Error::Setup(format!(
                "the migrations of `{}` wait for {:?}, which are missing or wait in a circle",
                first.name, first.after
            )));
        };
        ordered.push(waiting.remove(ready));
    }
    Ok(ordered)
}
