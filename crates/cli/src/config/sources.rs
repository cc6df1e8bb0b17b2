//! Merges flags, variables and the file into one table of keys.

use std::path::Path;

use anyhow::{Context, anyhow};
use figment::Figment;
use figment::providers::{Env, Format, Toml};
use serde_json::{Map, Value};

use super::Flags;
use crate::Result;

pub(super) type Table = Map<String, Value>;

const DEFAULT_FILE: &str = "areaway.toml";

/// Top-level keys that have a variable but no flag.
const UNFLAGGED: [&str; 3] = ["step_up", "enforce_scopes", "database_connections"];

/// A flag wins, then a variable, then the file.
pub(super) fn merge(flags: &Flags, database_url: Option<String>) -> Result<Table> {
    let path = flags.config.as_deref().unwrap_or(Path::new(DEFAULT_FILE));
    let text = match flags.config.is_some() || path.exists() {
        true => std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?,
        false => String::new(),
    };
    let variables = Env::prefixed("AREAWAY_").filter(|key| {
        key.as_str().contains("__") || UNFLAGGED.iter().any(|unflagged| key == *unflagged)
    });
    let merged = Figment::from(Toml::string(&text)).merge(variables.split("__"));
    let mut table = extract(&merged).with_context(|| format!("in {}", path.display()))?;
    table.extend(database_url.map(|url| ("database_url".to_owned(), url.into())));
    let given: Table = serde_json::from_value(serde_json::to_value(flags)?)?;
    table.extend(given.into_iter().filter(|(_, value)| !value.is_null() && *value != ""));
    Ok(table)
}

pub(super) fn parse(toml: &str) -> Result<Table> {
    extract(&Figment::from(Toml::string(toml)))
}

fn extract(figment: &Figment) -> Result<Table> {
    figment.extract().map_err(|error| {
        // The parser quotes the offending line, which may hold a password.
        let message = error.kind.to_string();
        anyhow!(message.lines().filter(|line| !line.contains(" |")).collect::<Vec<_>>().join(": "))
    })
}
