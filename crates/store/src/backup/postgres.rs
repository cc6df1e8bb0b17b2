//! A PostgreSQL database as one file of rows for each table.

use std::io::Cursor;
use std::path::Path;
use std::pin::pin;

use futures_util::{SinkExt, TryStreamExt};
use serde::{Deserialize, Serialize};
use tokio::fs::File;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufWriter};
use tokio_postgres::Client;

use crate::dialect::{Dialect, quoted};
use crate::migrate::ledger::{self, Applied};
use crate::migrate::ownership::own_tables;
use crate::migrate::{self, walls};
use crate::migrations::in_dependency_order;
use crate::postgres::Server;
use crate::{Error, Migrations, Result};

const CONTENTS_FILE: &str = "contents.json";
const CHUNK_BYTES: u64 = 256 << 10;

/// Whatever limits the role has are meant for calls.
const SETTINGS: &str = "SET LOCAL areaway.all_areas = on; SET LOCAL DateStyle = ISO;
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;
    SET LOCAL client_min_messages = warning";

/// Each table of the schema, with the columns that hold data of their own.
const TABLES: &str = "SELECT t.relname::text, array_agg(a.attname::text ORDER BY a.attnum)
    FROM pg_class t JOIN pg_attribute a ON a.attrelid = t.oid
    JOIN pg_namespace n ON n.oid = t.relnamespace
    WHERE n.nspname = current_schema() AND t.relkind = 'r'
    AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    AND NOT EXISTS (SELECT 1 FROM pg_depend d WHERE d.objid = t.oid AND d.deptype = 'e')
    GROUP BY t.relname ORDER BY t.relname";

#[derive(Deserialize, Serialize)]
struct Contents {
    migrations: Vec<Applied>,
    tables: Vec<Table>,
    /// The name and last value of each sequence that has been used.
    sequences: Vec<(String, i64)>,
}

#[derive(Deserialize, Serialize)]
struct Table {
    name: String,
    columns: Vec<String>,
    rows: u64,
}

impl Table {
    fn column_list(&self) -> String {
        self.columns.iter().map(|column| quoted(column)).collect::<Vec<_>>().join(", ")
    }

    fn file_name(&self) -> String {
        format!("{}.copy", self.name)
    }
}

pub(super) async fn dump(server: &Server, owners: &[&Migrations], folder: &Path) -> Result<()> {
    let client = server.client().await?;
    let begin = format!("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {SETTINGS}");
    client.batch_execute(&begin).await?;
    let own = own_tables(owners, Dialect::Postgres);
    let mut tables = tables(&client).await?;
    tables.retain(|table| own.contains(&table.name));
    for table in &mut tables {
        // `COPY table` would refuse to apply row-level security.
        let select = format!("SELECT {} FROM {}", table.column_list(), quoted(&table.name));
        let mut rows = pin!(client.copy_out(&format!("COPY ({select}) TO STDOUT")).await?);
        let mut file = BufWriter::new(File::create(folder.join(table.file_name())).await?);
        // The server sends one message for each row.
        while let Some(row) = rows.try_next().await? {
            file.write_all(&row).await?;
            table.rows += 1;
        }
        file.flush().await?;
    }
    let applied = client.query(ledger::SELECT, &[]).await?;
    let sequences = "SELECT sequencename::text, last_value FROM pg_sequences
                     WHERE schemaname = current_schema() AND last_value IS NOT NULL";
    let sequences = client.query(sequences, &[]).await?;
    let contents = Contents {
        migrations: applied.iter().map(|row| (row.get(0), row.get(1), row.get(2))).collect(),
        tables,
        sequences: sequences.iter().map(|row| (row.get(0), row.get(1))).collect(),
    };
    client.batch_execute("COMMIT").await?;
    let json = serde_json::to_vec_pretty(&contents).expect("the contents are JSON");
    Ok(tokio::fs::write(folder.join(CONTENTS_FILE), json).await?)
}

pub(super) async fn check(owners: &[&'static Migrations], folder: &Path) -> Result<()> {
    let applied = contents(folder).await?.migrations;
    ledger::check_applied(owners, &applied, Dialect::Postgres)
}

pub(super) async fn load(
    server: &Server,
    owners: &[&'static Migrations],
    folder: &Path,
) -> Result<()> {
    let contents = contents(folder).await?;
    let client = server.client().await?;
    client.batch_execute(&format!("BEGIN; {SETTINGS}; {}", migrate::LOCK)).await?;
    if let Some(table) = tables(&client).await?.first() {
        return Err(Error::Setup(format!("the database is not empty: it has `{}`", table.name)));
    }
    client.batch_execute(ledger::CREATE).await?;
    for owner in in_dependency_order(owners)? {
        for step in owner.steps {
            if ledger::is_applied(&contents.migrations, owner, step) {
                client.batch_execute(step.postgres).await?;
            }
        }
    }
    let made = tables(&client).await?;
    let is_saved = |table: &&Table| contents.tables.iter().any(|saved| saved.name == table.name);
    if let Some(missing) = made.iter().find(|table| !is_saved(table)) {
        return Err(Error::Setup(format!("the backup lacks the table `{}`", missing.name)));
    }

    // Tables may point at each other, so no order of loading would satisfy the keys.
    let keys = "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
                       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname,
                              pg_get_constraintdef(k.oid))
                FROM pg_constraint k JOIN pg_namespace n ON n.oid = k.connamespace
                WHERE contype = 'f' AND n.nspname = current_schema()";
    let keys = client.query(keys, &[]).await?;
    for key in &keys {
        client.batch_execute(key.get(0)).await?;
    }
    for table in &contents.tables {
        load_table(&client, table, folder).await?;
    }
    for key in &keys {
        client.batch_execute(key.get(1)).await?;
    }
    for (name, value) in &contents.sequences {
        let set = "SELECT setval(to_regclass(quote_ident($1)), $2)";
        client.execute(set, &[name, value]).await?;
    }
    for table in &made {
        let in_area = table.columns.iter().any(|column| column == "area_id");
        if in_area && !walls::is_exempt(owners, &table.name) {
            client.batch_execute(&walls::statements(&table.name)).await?;
        }
        client.batch_execute(&format!("ANALYZE {}", quoted(&table.name))).await?;
    }
    Ok(client.batch_execute("COMMIT").await?)
}

async fn load_table(client: &Client, table: &Table, folder: &Path) -> Result<()> {
    let name = quoted(&table.name);
    // The backup has the rows that a migration or a trigger would add.
    let prepare = format!("ALTER TABLE {name} DISABLE TRIGGER USER; TRUNCATE {name}");
    client.batch_execute(&prepare).await?;
    let copy = format!("COPY {name} ({}) FROM STDIN", table.column_list());
    let mut sink = pin!(client.copy_in(&copy).await?);
    let mut file = File::open(folder.join(table.file_name())).await?;
    loop {
        let mut chunk = Vec::new();
        if (&mut file).take(CHUNK_BYTES).read_to_end(&mut chunk).await? == 0 {
            break;
        }
        sink.send(Cursor::new(chunk)).await?;
    }
    let loaded = sink.finish().await?;
    if loaded != table.rows {
        let expected = table.rows;
        return Err(Error::Setup(format!("the backup has {loaded} of {expected} rows of {name}")));
    }
    Ok(client.batch_execute(&format!("ALTER TABLE {name} ENABLE TRIGGER USER")).await?)
}

async fn tables(client: &Client) -> Result<Vec<Table>> {
    let found = client.query(TABLES, &[]).await?;
    Ok(found.iter().map(|row| Table { name: row.get(0), columns: row.get(1), rows: 0 }).collect())
}

async fn contents(folder: &Path) -> Result<Contents> {
    let json = tokio::fs::read(folder.join(CONTENTS_FILE)).await?;
    serde_json::from_slice(&json).map_err(|error| Error::Setup(format!("{CONTENTS_FILE}: {error}")))
}
