//! `freeze`: writes `tests/released/VERSION` and `VERSION-live`, to which the tests hold every later
//! release.

mod dump;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::dump::Secrets;
use crate::dist::copy;
use crate::shell::{Run, areaway, block_on, command, root};
use crate::{demo, postgres};

pub(crate) fn run(version: &str) -> Result<()> {
    let current = env!("CARGO_PKG_VERSION");
    ensure!(version == current, "this code is version {current}; change Cargo.toml first");
    let tag = command("git").args(["tag", "--list", &format!("v{version}")]).read()?;
    ensure!(tag.is_empty(), "{tag} is tagged, so its promises stand; raise the version first");

    let staged = tempfile::tempdir()?;
    let release = staged.path().join("release");
    let live = staged.path().join("live");
    record(&release, Secrets::LeftOut, seed_demo)?;
    record(&live, Secrets::Kept, seed_live)?;
    std::fs::write(release.join("tools.json"), tools(staged.path())?)?;

    replace(&release, version)?;
    replace(&live, &format!("{version}-live"))?;
    name_changes(version)
}

/// Fills the folder `data` of a working folder, and the database at a URL if one is given.
type Seed = fn(&Path, Option<&str>) -> Result<()>;

/// Seeds each database, and keeps its dump and files.
fn record(into: &Path, secrets: Secrets, seed: Seed) -> Result<()> {
    let on_sqlite = tempfile::tempdir()?;
    seed(on_sqlite.path(), None)?;
    let sql = block_on(dump::sqlite(&on_sqlite.path().join("data/areaway.db"), secrets))?;
    keep(&into.join("sqlite"), &sql, on_sqlite.path(), secrets)?;

    let on_postgres = tempfile::tempdir()?;
    let server = postgres::Server::start()?;
    let url = block_on(dump::prepare_postgres(&server))?;
    seed(on_postgres.path(), Some(&url))?;
    keep(&into.join("postgres"), &dump::postgres(&server, secrets)?, on_postgres.path(), secrets)
}

fn seed_demo(folder: &Path, database: Option<&str>) -> Result<()> {
    demo::seed(areaway()?, folder, database)
}

fn seed_live(folder: &Path, database: Option<&str>) -> Result<()> {
    let mut node = command("node");
    node.arg("tests/interop/record-live.mjs").arg(std::env::current_exe()?);
    let secrets = node.arg(folder).args(database).read()?;
    Ok(std::fs::write(folder.join("secrets.json"), secrets + "\n")?)
}

fn keep(into: &Path, sql: &str, seeded: &Path, secrets: Secrets) -> Result<()> {
    copy(&seeded.join("data/files"), &into.join("files"))?;
    let note = match secrets {
        Secrets::LeftOut => "The demo's data, without its keys and passwords.",
        Secrets::Kept => {
            copy(&seeded.join("secrets.json"), &into.join("secrets.json"))?;
            "An installation in mid-work. Its keys and passwords are throwaway, and protect nothing."
        }
    };
    let dump = format!("-- {note} `cargo xtask freeze` wrote it.\n{sql}");
    Ok(std::fs::write(into.join("dump.sql"), dump)?)
}

fn replace(staged: &Path, name: &str) -> Result<()> {
    let target = root().join("tests/released").join(name);
    if target.exists() {
        std::fs::remove_dir_all(&target)?;
    }
    copy(staged, &target)?;
    println!("Wrote tests/released/{name}.");
    Ok(())
}

/// The tests look for later releases' upgrade steps above this heading.
fn name_changes(version: &str) -> Result<()> {
    let file = root().join("CHANGELOG.md");
    let changes = std::fs::read_to_string(&file)?;
    let named = changes.replacen("\n## Unreleased\n", &format!("\n## {version}\n"), 1);
    Ok(std::fs::write(file, named)?)
}

/// One tool a line, without the wording, which is free to change.
fn tools(unconfigured: &Path) -> Result<String> {
    let mut print = areaway()?;
    print.env_clear().current_dir(unconfigured).args(["tools", "--json", "--self-service-areas"]);
    let mut tools: Value = serde_json::from_str(&print.read()?)?;
    drop_wording(&mut tools);
    let lines: Vec<_> = tools.as_array().context("no list")?.iter().map(Value::to_string).collect();
    Ok(format!("[\n{}\n]\n", lines.join(",\n")))
}

/// A property with one of these names holds a schema, not a text, and so stays.
fn drop_wording(value: &mut Value) {
    match value {
        Value::Object(map) => {
            map.retain(|key, it| !(it.is_string() && ["title", "description"].contains(&&**key)));
            map.values_mut().for_each(drop_wording);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_wording),
        _ => {}
    }
}
