//! Drafts a domain's next migration from its declared lists.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use areaway_store::Reach;

use crate::Result;
use crate::config::Config;
use crate::database::Database;

/// Writes what `domain`'s lists need beyond the linked migrations into `crate_dir`, for both
/// databases. Returns what to tell the author.
pub async fn draft_migration(domain: &str, name: &str, crate_dir: &Path) -> Result<String> {
    let plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
    ensure!(!name.is_empty() && name.chars().all(plain), "write `{name}` in snake_case");
    ensure!(crate_dir.join("Cargo.toml").exists(), "{} is not a crate", crate_dir.display());

    let scratch = tempfile::tempdir()?;
    let config = Config { data_dir: scratch.path().into(), ..Config::default() };
    let Database { store, registry, .. } = Database::open(&config).await?;
    let linked = registry.domains();
    ensure!(linked.contains(&domain), "no linked domain is `{domain}`: {}", linked.join(", "));

    let folder = crate_dir.join("migrations");
    let owner = registry.migrations().into_iter().find(|owner| owner.name == domain);
    let number = format!("{:04}_", owner.map_or(0, |owner| owner.steps.len()) + 1);
    for file in std::fs::read_dir(folder.join("sqlite")).into_iter().flatten() {
        let path = file?.path();
        if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&number)) {
            bail!("{} is not in the crate's `domain!` yet; add or delete it", path.display());
        }
    }

    let tables = registry.tables().into_iter().filter(|(owner, _)| *owner == domain);
    let tables: Vec<_> = tables.map(|(_, table)| table).collect();
    let draft = store.read(Reach::AllAreas).await?.draft(&tables).await?;
    if draft.differences.is_empty() {
        return Ok(format!("The migrations of `{domain}` match its lists. Nothing was written.\n"));
    }
    let mut report: String = draft.differences.iter().map(|it| format!("- {it}\n")).collect();
    for (database, sql) in [("sqlite", draft.sqlite), ("postgres", draft.postgres)] {
        let path = folder.join(database).join(format!("{number}{name}.sql"));
        std::fs::create_dir_all(folder.join(database))
            .and_then(|()| std::fs::write(&path, format!("{}\n", sql.trim_end())))
            .with_context(|| format!("cannot write {}", path.display()))?;
        report += &format!("Wrote {}\n", path.display());
    }
    Ok(format!("{report}Review both, then add \"{number}{name}\" to `migrations` in `domain!`.\n"))
}
