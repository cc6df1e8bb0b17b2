//! Everything that a call could leave behind: each table's rows, and the data folder's files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use areaway_store::{Kind, Reach, Statement, Value};

use crate::TestApp;

/// What the gate notes of a call that changes nothing else.
const AUDIT_TABLES: [&str; 4] = ["audit_events", "audit_pending", "audit_records", "confirmations"];

/// A row's columns that are not null, as text.
pub(super) type Row = BTreeMap<String, String>;

pub(super) struct State {
    tables: BTreeMap<String, BTreeSet<Row>>,
    pub(super) files: BTreeMap<PathBuf, Vec<u8>>,
}

impl State {
    pub(super) async fn of(app: &TestApp) -> Self {
        let mut tx = app.store().read(Reach::AllAreas).await.expect("the database answers");
        let mut tables = BTreeMap::new();
        for (name, table) in tx.describe().await.expect("the tables can be listed") {
            // It only mirrors changes to other tables, and differs even once those are undone.
            if name == "access_stamps" {
                continue;
            }
            let columns =
                table.columns.iter().map(|column| format!("CAST(\"{}\" AS TEXT)", column.name));
            let select =
                format!("SELECT {} FROM \"{name}\"", columns.collect::<Vec<_>>().join(", "));
            let kinds = vec![Kind::Text; table.columns.len()];
            let rows =
                tx.rows(Statement::new(select, []), &kinds).await.expect("a table can be read");
            let rows = rows.into_iter().map(|row| {
                let cells = table.columns.iter().zip(row).filter_map(|(column, cell)| match cell {
                    Value::Text(text) => Some((column.name.clone(), text)),
                    _ => None,
                });
                cells.collect()
            });
            tables.insert(name, rows.collect());
        }
        tx.commit().await.expect("a read ends");
        let mut files = BTreeMap::new();
        read_folder(app.data_dir(), app.data_dir(), &mut files);
        Self { tables, files }
    }

    pub(super) fn rows(&self, table: &str) -> impl Iterator<Item = &Row> {
        self.tables.get(table).into_iter().flatten()
    }

    /// The rows of this state that the other lacks.
    pub(super) fn beyond<'a>(
        &'a self,
        other: &'a Self,
        table: &'a str,
    ) -> impl Iterator<Item = &'a Row> {
        self.rows(table).filter(move |row| !other.tables[table].contains(*row))
    }

    /// The ids of an area's rows.
    pub(super) fn ids_in(&self, area: &str) -> BTreeSet<&str> {
        let rows = self.tables.values().flatten();
        let own = rows.filter(|row| row.get("area_id").is_some_and(|id| id == area));
        own.filter_map(|row| row.get("id")).map(String::as_str).collect()
    }

    /// The tables and files that differ, if any do.
    pub(super) fn differences(&self, other: &Self, with_audit: bool) -> Option<String> {
        let counted = |name: &&String| with_audit || !AUDIT_TABLES.contains(&name.as_str());
        let tables = self
            .tables
            .keys()
            .filter(counted)
            .filter(|name| self.tables[*name] != other.tables[*name]);
        let paths: BTreeSet<_> = self.files.keys().chain(other.files.keys()).collect();
        let files =
            paths.into_iter().filter(|path| self.files.get(*path) != other.files.get(*path));
        let names: Vec<_> =
            tables.cloned().chain(files.map(|path| path.display().to_string())).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

/// Only what is in subfolders: the database's own files lie at the top.
fn read_folder(root: &Path, folder: &Path, into: &mut BTreeMap<PathBuf, Vec<u8>>) {
    for entry in std::fs::read_dir(folder).expect("the data folder can be read") {
        let path = entry.expect("the data folder can be read").path();
        if path.is_dir() {
            read_folder(root, &path, into);
        } else if folder != root {
            let name = path.strip_prefix(root).expect("it was found there").into();
            into.insert(name, std::fs::read(&path).expect("a stored file can be read"));
        }
    }
}
