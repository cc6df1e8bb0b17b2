//! Applies each crate's migrations, and puts every area table behind row-level security.

use aws_lc_rs::digest;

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

/// The subqueries make PostgreSQL read each setting once, not once a row.
const POLICY: &str = "area_id = (SELECT nullif(current_setting('areaway.area', true), '')::uuid)
    OR (SELECT current_setting('areaway.all_areas', true) = 'on')";

/// How many areas PostgreSQL's planner is told that a table has. A prepared plan serves every area,
/// so it must suit a large one. Made for the average of thousands, it would take any index that
/// starts with `area_id`, and read a whole area to find one row.
const PLANNED_AREAS: u32 = 20;

impl Store {
    /// Brings the schema up to date in one transaction, under a lock that replicas share.
    ///
    /// Refuses a database that holds a migration which `owners` lack or have edited.
    pub async fn migrate(&self, owners: &[&'static Migrations]) -> Result<()> {
        let owners = in_dependency_order(owners)?;
        let mut tx = self.write_unisolated(Reach::AllAreas).await?;
        if tx.dialect() == Dialect::Postgres {
            let lock = "SELECT pg_advisory_xact_lock(hashtext('areaway.' || current_schema()));
                        SET LOCAL client_min_messages = warning";
            tx.script(lock.into()).await?;
        }
        let ledger = "CREATE TABLE IF NOT EXISTS schema_migrations (
            owner TEXT NOT NULL, name TEXT NOT NULL, checksum TEXT NOT NULL,
            PRIMARY KEY (owner, name))";
        tx.script(ledger.into()).await?;
        let applied: Vec<(String, String, String)> =
            tx.all(sql!("SELECT owner, name, checksum FROM schema_migrations")).await?;
        for (owner, name, checksum) in &applied {
            check_applied(&owners, owner, name, checksum, tx.dialect())?;
        }
        for owner in &owners {
            for step in owner.steps {
                if !applied.iter().any(|(by, name, _)| by == owner.name && name == step.name) {
                    apply(&mut tx, owner.name, step).await?;
                }
            }
        }
        if tx.dialect() == Dialect::Postgres {
            secure_area_tables(&mut tx, &owners).await?;
        }
        tx.commit().await
    }

    /// Whether the PostgreSQL role is one that row-level security does not bind.
    pub async fn bypasses_row_security(&self) -> Result<bool> {
        if self.dialect() == Dialect::Sqlite {
            return Ok(false);
        }
        let role =
            sql!("SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = current_user");
        Ok(self.read(Reach::NoArea).await?.one(role).await? == Some((true,)))
    }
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
    tx.script(step.sql(dialect).into()).await.map_err(|error| {
        Error::Setup(format!("migration `{}` of `{owner}` failed: {error}", step.name))
    })?;
    let record = "INSERT INTO schema_migrations (owner, name, checksum) VALUES ($1, $2, $3)";
    tx.execute(sql!(record, owner, step.name, step.checksum(dialect))).await.map(drop)
}

fn check_applied(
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

fn in_dependency_order(owners: &[&'static Migrations]) -> Result<Vec<&'static Migrations>> {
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

/// The third wall between areas. It is raised here so that no author has to write a policy.
async fn secure_area_tables(tx: &mut Tx, owners: &[&Migrations]) -> Result<()> {
    for (name, table) in tx.describe().await? {
        let exempt =
            owners.iter().flat_map(|owner| owner.unwalled).any(|(table, _)| *table == name);
        if table.in_area() && !table.secured && !exempt {
            tx.script(format!(
                "ALTER TABLE \"{name}\" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY,
                     ALTER area_id SET (n_distinct = {PLANNED_AREAS});
                 DROP POLICY IF EXISTS area_wall ON \"{name}\";
                 CREATE POLICY area_wall ON \"{name}\" USING ({POLICY})"
            ))
            .await?;
        }
    }
    Ok(())
}
