//! What each release in `tests/released` has promised: its tools, its migrations and its data.

mod breaks;
mod data;
mod live;
mod reading;
mod side_by_side;
mod tools;
mod v0_1_0;

use std::path::{Path, PathBuf};

use areaway_cli::host::Database;
use areaway_core::host::{Registry, Settings};
use areaway_store::Migration;
use aws_lc_rs::digest::{SHA256, digest};
use serde_json::Value;

/// Ends the name of the folder that holds a release's installation in mid-work.
const LIVE: &str = "-live";

/// The folder of each release that `cargo xtask freeze` has recorded.
fn releases() -> Vec<PathBuf> {
    let all = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("released")).unwrap();
    let mut all: Vec<PathBuf> = all.map(|entry| entry.unwrap().path()).collect();
    all.retain(|path| path.is_dir() && !version(path).ends_with(LIVE));
    assert!(all.iter().any(|release| release.ends_with("0.1.0")), "{all:?}");
    all
}

fn version(release: &Path) -> &str {
    release.file_name().unwrap().to_str().unwrap()
}

fn read(release: &Path, file: &str) -> String {
    std::fs::read_to_string(release.join(file)).unwrap()
}

fn released_tools(release: &Path) -> Vec<Value> {
    serde_json::from_str(&read(release, "tools.json")).unwrap()
}

fn registry() -> Registry {
    Registry::link(&Settings { self_service_areas: true, ..Settings::default() }).unwrap()
}

fn sha256(bytes: &[u8]) -> String {
    digest(&SHA256, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A dump holds the checksum of each migration that its release applied.
#[test]
fn no_released_migration_is_edited_or_removed() {
    let owners = Database::migrations(&registry());
    for release in releases() {
        for database in ["sqlite", "postgres"] {
            let dump = read(&release, &format!("{database}/dump.sql"));
            let rows = dump.lines().filter(|it| it.starts_with("INSERT INTO schema_migrations "));
            let applied: Vec<Vec<_>> =
                rows.map(|row| row.split('\'').skip(1).step_by(2).collect()).collect();
            assert!(applied.iter().any(|row| row[..2] == ["core", "0001_core"]), "{applied:?}");
            for row in applied {
                let [owner, name, checksum] = row[..] else { panic!("{row:?}") };
                let steps = owners.iter().filter(|it| it.name == owner).flat_map(|it| it.steps);
                let today = steps.filter(|step| step.name == name).map(|step: &Migration| {
                    let text = if database == "sqlite" { step.sqlite } else { step.postgres };
                    sha256(text.lines().collect::<Vec<_>>().join("\n").as_bytes())
                });
                assert!(
                    today.eq([checksum]),
                    "the {database} migration `{name}` of `{owner}` is no longer as in {}; \
                     restore it, and put the change in a new migration",
                    release.display()
                );
            }
        }
    }
}
