//! Compares declared tables with the database, and drafts the SQL that closes the gap.

use std::collections::BTreeMap;

use crate::connection::Dialect;
use crate::describe::sql_type;
use crate::{Column, FoundTable, Index, Kind, Result, Table, Tx};

/// What a database lacks of some declared tables.
#[derive(Debug, Default)]
pub struct Draft {
    /// Each difference, in words. Empty when the database matches.
    pub differences: Vec<String>,
    /// The migration for SQLite.
    pub sqlite: String,
    /// The migration for PostgreSQL.
    pub postgres: String,
}

impl Tx {
    /// Compares `tables` with this database. Those that others refer to must come first.
    pub async fn draft(&mut self, tables: &[&Table]) -> Result<Draft> {
        let found = self.describe().await?;
        let mut draft = Draft::default();
        for table in tables {
            draft.table(table, &found, self.dialect());
        }
        Ok(draft)
    }
}

impl Draft {
    fn table(&mut self, table: &Table, found: &BTreeMap<String, FoundTable>, dialect: Dialect) {
        let name = &table.name;
        let found = found.get(name);
        match found {
            None => self.add(format!("table `{name}` is missing"), |to| create_table(table, to)),
            Some(found) => self.columns(table, found, dialect),
        }
        for (index, statement) in table.columns.iter().filter_map(|column| index(table, column)) {
            if !found.is_some_and(|found| found.indexes.contains(&index)) {
                self.add(format!("index `{index}` is missing"), |_| statement.clone());
            }
        }
        if found.is_none() {
            self.sqlite.push('\n');
            self.postgres.push('\n');
        }
    }

    fn columns(&mut self, table: &Table, found: &FoundTable, dialect: Dialect) {
        let name = &table.name;
        let declared = physical_columns(table);
        for column in &declared {
            let place = format!("`{name}.{}`", column.name);
            let Some(actual) = found.columns.iter().find(|found| found.name == column.name) else {
                self.add(format!("column {place} is missing"), |to| add_column(table, column, to));
                continue;
            };
            let wanted = sql_type(column.kind, dialect);
            if !actual.sql_type.eq_ignore_ascii_case(wanted) || actual.nullable != column.nullable {
                let null = if column.nullable { "nullable" } else { "NOT NULL" };
                self.by_hand(format!("column {place} must be {wanted}, {null}"));
            }
        }
        for actual in &found.columns {
            if !actual.nullable && !declared.iter().any(|column| column.name == actual.name) {
                let column = &actual.name;
                self.by_hand(format!("column `{name}.{column}` is NOT NULL but not declared"));
            }
        }
    }

    fn add(&mut self, difference: String, sql: impl Fn(Dialect) -> String) {
        self.differences.push(difference);
        self.sqlite += &sql(Dialect::Sqlite);
        self.postgres += &sql(Dialect::Postgres);
    }

    /// A change that could lose data is left to the author.
    fn by_hand(&mut self, difference: String) {
        let note = format!("-- Write by hand: {difference}.\n");
        self.add(difference, |_| note.clone());
    }
}

fn physical_columns(table: &Table) -> Vec<Column> {
    let references = Some(("areas".to_owned(), false));
    let area = table.in_area.then(|| Column { references, ..Column::new("area_id", Kind::Uuid) });
    let declared = table.columns.iter().flat_map(|column| {
        let folded = column.folded.then(|| Column { name: column.key_name(), ..column.clone() });
        std::iter::once(column.clone()).chain(folded)
    });
    area.into_iter().chain(declared).collect()
}

fn definition(column: &Column, dialect: Dialect) -> String {
    let null = if column.nullable { "" } else { " NOT NULL" };
    format!("\"{}\" {}{null}", column.name, sql_type(column.kind, dialect))
}

/// The second wall between areas: a key between area tables includes the area.
fn foreign_key(column: &Column) -> Option<String> {
    let (target, in_area) = column.references.as_ref()?;
    let area = if *in_area { "area_id, " } else { "" };
    Some(format!("FOREIGN KEY ({area}\"{}\") REFERENCES \"{target}\" ({area}id)", column.name))
}

fn create_table(table: &Table, dialect: Dialect) -> String {
    let columns = physical_columns(table);
    let mut lines: Vec<_> = columns.iter().map(|column| definition(column, dialect)).collect();
    lines.push(format!("PRIMARY KEY ({}id)", if table.in_area { "area_id, " } else { "" }));
    lines.extend(columns.iter().filter_map(foreign_key));
    let strict = if dialect == Dialect::Sqlite { " STRICT" } else { "" };
    format!("CREATE TABLE \"{}\" (\n    {}\n){strict};\n", table.name, lines.join(",\n    "))
}

fn add_column(table: &Table, column: &Column, dialect: Dialect) -> String {
    let alter = format!("ALTER TABLE \"{}\" ADD", table.name);
    let mut sql = String::new();
    if !column.nullable {
        sql += "-- Add a DEFAULT for the rows that exist.\n";
    }
    sql += &format!("{alter} COLUMN {};\n", definition(column, dialect));
    match (foreign_key(column), dialect) {
        (None, _) => sql,
        (Some(key), Dialect::Postgres) => format!("{sql}{alter} {key};\n"),
        (Some(key), Dialect::Sqlite) => {
            format!("{sql}-- SQLite adds this only when the table is rebuilt: {key}\n")
        }
    }
}

/// The name of a column's index, and the statement that creates it.
fn index(table: &Table, column: &Column) -> Option<(String, String)> {
    let key = format!("\"{}\"", column.key_name());
    let (unique, suffix, keys) = match &column.index {
        Index::None => return None,
        Index::Plain => ("", "idx", format!("{key}, id")),
        Index::Unique(None) => ("UNIQUE ", "key", key),
        Index::Unique(Some(among)) => {
            let nullable = table.columns.iter().any(|other| other.name == *among && other.nullable);
            // To UNIQUE two nulls differ, which would let namesakes without a parent pass.
            let among = match nullable {
                true => format!("COALESCE(\"{among}\", '{}')", uuid::Uuid::nil()),
                false => format!("\"{among}\""),
            };
            ("UNIQUE ", "key", format!("{key}, {among}"))
        }
    };
    let (table_name, area) = (&table.name, if table.in_area { "area_id, " } else { "" });
    let name = format!("{table_name}_{}_{suffix}", column.name);
    let statement = format!("CREATE {unique}INDEX {name} ON \"{table_name}\" ({area}{keys});\n");
    Some((name, statement))
}
