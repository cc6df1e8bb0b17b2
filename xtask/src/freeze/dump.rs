//! A database as plain SQL that one transaction can run in an empty database or schema.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use areaway_store::{Reach, Store, sql};

use crate::postgres::Server;

/// Their rows are keys, passwords and the demo's sign-ins. A server makes new keys as it starts.
const SECRET: [&str; 6] = [
    "data_keys",
    "installation",
    "oauth_keys",
    "oauth_passwords",
    "secret_versions",
    "server_secrets",
];

/// Whether a dump has the rows of those tables.
#[derive(Clone, Copy)]
pub(super) enum Secrets {
    LeftOut,
    Kept,
}

impl Secrets {
    fn emptied_tables(self) -> &'static [&'static str] {
        match self {
            Self::LeftOut => &SECRET,
            Self::Kept => &[],
        }
    }
}

/// `pg_dump` puts the schema before every name. This one is in no data, so it can be cut out.
const SCHEMA: &str = "frozen_release";

/// The `sqlite3` program may be older than the built-in library, and then cannot read the index.
pub(super) async fn sqlite(file: &Path, secrets: Secrets) -> Result<String> {
    let store = Store::open(&format!("sqlite://{}", file.display()), 1).await?;
    let mut tx = store.read(Reach::AllAreas).await?;
    let objects = "SELECT s.name, coalesce(t.type, s.type), s.sql
                   FROM sqlite_schema s LEFT JOIN pragma_table_list t ON t.name = s.name
                   WHERE s.name NOT LIKE 'sqlite%' ORDER BY s.rowid";
    let mut schema = String::from("PRAGMA defer_foreign_keys = ON;\n");
    let mut data = String::new();
    // They come last, so that loading the rows does not fire them.
    let mut triggers = String::new();
    for (name, kind, create) in tx.all::<(String, String, String)>(sql!(objects)).await? {
        match kind.as_str() {
            // A full-text index makes its own shadow tables, and their first rows.
            "shadow" => {}
            "trigger" => writeln!(triggers, "{create};")?,
            _ => writeln!(schema, "{create};")?,
        }
        let verb = match kind.as_str() {
            "table" if !secrets.emptied_tables().contains(&name.as_str()) => "INSERT",
            "shadow" => "REPLACE",
            _ => continue,
        };
        let columns = sql!("SELECT name FROM pragma_table_info($1) ORDER BY cid", &name);
        let columns = tx.all::<(String,)>(columns).await?;
        let cells: Vec<_> = columns.iter().map(|(name,)| format!("quote(\"{name}\")")).collect();
        let rows = format!("SELECT {} FROM \"{name}\"", cells.join(" || ', ' || "));
        for (row,) in tx.all::<(String,)>(sql!(rows)).await? {
            writeln!(data, "{verb} INTO {name} VALUES ({row});")?;
        }
    }
    Ok(schema + &data + &triggers)
}

/// The URL at which to seed what [`postgres`] dumps.
pub(super) async fn prepare_postgres(server: &Server) -> Result<String> {
    let url = server.url(&format!("sslmode=disable&options=-csearch_path%3D{SCHEMA}"));
    let mut tx = Store::open(&url, 1).await?.write_unisolated(Reach::NoArea).await?;
    tx.script(format!("CREATE SCHEMA {SCHEMA}")).await?;
    tx.commit().await?;
    Ok(url)
}

pub(super) fn postgres(server: &Server, secrets: Secrets) -> Result<String> {
    let left_out = secrets.emptied_tables().iter();
    let left_out: Vec<_> =
        left_out.map(|table| format!("--exclude-table-data={SCHEMA}.{table}")).collect();
    let mut arguments = vec!["--inserts", "--no-owner", "--no-privileges", "--schema", SCHEMA];
    arguments.extend(left_out.iter().map(String::as_str));
    let dump = server.dump(&arguments)?.replace(&format!("{SCHEMA}."), "");

    // Comments, commands of psql, and what would change the connection that loads it.
    let noise = ["--", "\\", "SET ", "SELECT pg_catalog.set_config", "CREATE SCHEMA "];
    let mut kept = String::new();
    let mut in_text = false;
    for line in dump.split('\n') {
        if in_text || !(line.is_empty() || noise.iter().any(|start| line.starts_with(start))) {
            in_text ^= line.matches('\'').count() % 2 == 1;
            writeln!(kept, "{line}")?;
        }
    }
    Ok(kept)
}
