//! The tables that a database really has.

use std::collections::BTreeMap;

use crate::connection::Dialect;
use crate::{Kind, Result, Tx, sql};

/// A table as the database describes it.
#[derive(Debug, Default)]
pub struct FoundTable {
    /// Its columns, in order.
    pub columns: Vec<FoundColumn>,
    /// The names of its indexes.
    pub indexes: Vec<String>,
    /// For each foreign key, the table it points to and whether it includes `area_id`.
    pub foreign_keys: Vec<(String, bool)>,
    /// Whether row-level security is enabled and forced. Never on SQLite.
    pub secured: bool,
}

/// A column as the database describes it.
#[derive(Debug)]
pub struct FoundColumn {
    /// The name in SQL.
    pub name: String,
    /// The type in lower case, with its collation if it has one of its own.
    pub sql_type: String,
    /// Whether it may be null.
    pub nullable: bool,
}

impl FoundTable {
    /// Whether it has an `area_id` column.
    pub fn in_area(&self) -> bool {
        self.columns.iter().any(|column| column.name == "area_id")
    }
}

pub(crate) fn sql_type(kind: Kind, dialect: Dialect) -> &'static str {
    match (dialect, kind) {
        (Dialect::Sqlite, Kind::Bool | Kind::Int | Kind::Timestamp) => "INTEGER",
        (Dialect::Sqlite, _) => "TEXT",
        (Dialect::Postgres, Kind::Bool) => "boolean",
        (Dialect::Postgres, Kind::Int) => "bigint",
        // Byte order, as in SQLite, whatever the database's locale.
        (Dialect::Postgres, Kind::Text) => "text COLLATE \"C\"",
        (Dialect::Postgres, Kind::Uuid) => "uuid",
        (Dialect::Postgres, Kind::Timestamp) => "timestamptz",
        (Dialect::Postgres, Kind::Date) => "date",
        // Not jsonb, which would reorder keys.
        (Dialect::Postgres, Kind::Json) => "json",
    }
}

const SQLITE: [&str; 3] = [
    "SELECT t.name, c.name, lower(c.type), NOT (c.\"notnull\" OR c.pk), FALSE
     FROM pragma_table_list t, pragma_table_info(t.name) c
     WHERE t.schema = 'main' AND t.type = 'table' AND t.name NOT LIKE 'sqlite%'
     ORDER BY t.name, c.cid",
    "SELECT tbl_name, name FROM sqlite_schema WHERE type = 'index'",
    "SELECT t.name, k.\"table\", max(k.\"from\" = 'area_id')
     FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
     WHERE t.type = 'table' GROUP BY t.name, k.id",
];

const POSTGRES: [&str; 3] = [
    "SELECT t.relname::text, a.attname::text,
            replace(format_type(a.atttypid, NULL), 'timestamp with time zone', 'timestamptz')
                || coalesce(' collate \"' || lower(nullif(c.collname::text, 'default')) || '\"', ''),
            NOT a.attnotnull, t.relrowsecurity AND t.relforcerowsecurity
     FROM pg_class t JOIN pg_attribute a ON a.attrelid = t.oid
     LEFT JOIN pg_collation c ON c.oid = a.attcollation
     JOIN pg_namespace n ON n.oid = t.relnamespace
     WHERE n.nspname = current_schema() AND t.relkind = 'r' AND a.attnum > 0 AND NOT a.attisdropped
     ORDER BY t.relname, a.attnum",
    "SELECT tablename::text, indexname::text FROM pg_indexes WHERE schemaname = current_schema()",
    "SELECT t.relname::text, target.relname::text,
            EXISTS (SELECT 1 FROM pg_attribute a WHERE a.attrelid = t.oid
                    AND a.attname = 'area_id' AND a.attnum = ANY(k.conkey))
     FROM pg_constraint k JOIN pg_class t ON t.oid = k.conrelid
     JOIN pg_class target ON target.oid = k.confrelid
     JOIN pg_namespace n ON n.oid = t.relnamespace
     WHERE k.contype = 'f' AND n.nspname = current_schema()",
];

impl Tx {
    /// Every ordinary table, by name.
    pub async fn describe(&mut self) -> Result<BTreeMap<String, FoundTable>> {
        let [columns, indexes, keys] = match self.dialect() {
            Dialect::Sqlite => SQLITE,
            Dialect::Postgres => POSTGRES,
        };
        let mut tables = BTreeMap::<String, FoundTable>::new();
        for (table, name, sql_type, nullable, secured) in self.all(sql!(columns)).await? {
            let table = tables.entry(table).or_default();
            table.secured = secured;
            table.columns.push(FoundColumn { name, sql_type, nullable });
        }
        for (table, index) in self.all::<(String, String)>(sql!(indexes)).await? {
            tables.entry(table).and_modify(|table| table.indexes.push(index));
        }
        for (table, target, with_area) in self.all::<(String, String, bool)>(sql!(keys)).await? {
            tables.entry(table).and_modify(|table| table.foreign_keys.push((target, with_area)));
        }
        Ok(tables)
    }
}
