//! Merges flags, variables and the file into one table of keys.

use std::path::Path;

use anyhow::{Context, anyhow, bail};
use figment::Figment;
use figment::providers::{Env, Format, Serialized, Toml};
use serde_json::{Map, Value};

use super::Flags;
use crate::Result;

pub(super) type Table = Map<String, Value>;

const DEFAULT_FILE: &str = "areaway.toml";

/// Top-level keys that have a variable but no flag.
const UNFLAGGED: [&str; 3] = ["step_up", "enforce_scopes", "database_connections"];

/// The last words of keys that hold text, however much it looks like a number or a list.
const TEXT: [&str; 15] = [
    "secret", "password", "token", "key", "url", "id", "name", "user", "username", "issuer",
    "claim", "prefix", "bucket", "region", "host",
];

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
    let mut merged = Figment::from(Toml::string(&text));
    for (key, text) in variables.split("__").iter().filter(|(_, text)| !text.is_empty()) {
        let quoted = text.starts_with('"') && text.ends_with('"');
        let value: figment::value::Value =
            if holds_text(key.as_str()) && !quoted { text.into() } else { text.parse()? };
        merged = merged.merge(Serialized::default(key.as_str(), value));
    }
    let mut table = extract(&merged).with_context(|| format!("in {}", path.display()))?;
    table.extend(database_url.map(|url| ("database_url".to_owned(), url.into())));
    let given: Table = serde_json::from_value(serde_json::to_value(flags)?)?;
    table.extend(given.into_iter().filter(|(_, value)| !value.is_null() && *value != ""));
    Ok(table)
}

/// Goes by the name, since only a linked service knows the types in its section.
fn holds_text(path: &str) -> bool {
    !path.starts_with("lists.") && path.rsplit(['.', '_']).take(1).any(|word| TEXT.contains(&word))
}

/// Refuses an unquoted secret before a service can repeat it in its own error.
pub(super) fn require_quotes(prefix: &str, table: &Table) -> Result<()> {
    for (key, value) in table {
        let path = format!("{prefix}{key}");
        match value {
            Value::Object(inner) => require_quotes(&format!("{path}."), inner)?,
            Value::Number(_) if holds_text(&path) => {
                bail!("the configuration's `{path}` is text; put it in quotes")
            }
            _ => {}
        }
    }
    Ok(())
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
