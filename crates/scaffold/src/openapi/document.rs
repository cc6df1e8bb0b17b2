//! The parsed document: its operations, and what its references point to.
//!
//! It stays untyped JSON, so that 3.0 and 3.1 take one path and an oddity costs one operation and
//! not the whole document.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;

const METHODS: [&str; 8] = ["get", "post", "put", "patch", "delete", "head", "options", "trace"];
const MAX_HOPS: usize = 32;

pub(super) struct Document(Json);

/// One method of one path.
pub(super) struct Entry<'a> {
    pub(super) method: &'static str,
    pub(super) path: &'a str,
    pub(super) item: &'a Json,
    pub(super) operation: &'a Json,
}

impl Entry<'_> {
    pub(super) fn label(&self) -> String {
        format!("{} {}", self.method.to_uppercase(), self.path)
    }
}

/// The items of a list that may be absent.
pub(super) fn items(list: &Json) -> impl Iterator<Item = &Json> + Clone {
    list.as_array().into_iter().flatten()
}

/// The entries of an object that may be absent.
pub(super) fn entries(object: &Json) -> impl Iterator<Item = (&String, &Json)> {
    object.as_object().into_iter().flatten()
}

impl Document {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let json: Json = if text.trim_start().starts_with('{') {
            serde_json::from_str(text).context("the document is not valid JSON")?
        } else {
            let yaml = yaml_serde::from_str(text);
            let mut yaml: yaml_serde::Value = yaml.context("the document is not valid YAML")?;
            yaml.apply_merge()?;
            serde_json::to_value(yaml)?
        };
        // YAML reads a bare `3.1` as a number.
        let version = json["openapi"].to_string();
        ensure!(json.get("swagger").is_none(), "this is Swagger 2; convert it to OpenAPI 3 first");
        ensure!(
            ["3.0", "3.1"].iter().any(|known| version.trim_matches('"').starts_with(known)),
            "the document's `openapi` is {version}; 3.0 and 3.1 can be read"
        );
        Ok(Self(json))
    }

    /// The operations that have one of these tags, or all if none is given.
    pub(super) fn entries(&self, tags: &[String]) -> Result<Vec<Entry<'_>>> {
        let mut all = Vec::new();
        for (path, item) in entries(&self.0["paths"]).filter(|(path, _)| path.starts_with('/')) {
            let item = self.follow(item).map_err(anyhow::Error::msg).context(path.clone())?;
            let present = METHODS.iter().filter_map(|&method| Some((method, item.get(method)?)));
            all.extend(present.map(|(method, operation)| Entry { method, path, item, operation }));
        }
        let tags_of = |entry: &Entry| -> Vec<_> {
            items(&entry.operation["tags"])
                .filter_map(Json::as_str)
                .map(str::to_lowercase)
                .collect()
        };
        let known: BTreeSet<_> = all.iter().flat_map(tags_of).collect();
        let wanted: Vec<_> = tags.iter().map(|tag| tag.trim().to_lowercase()).collect();
        for tag in &wanted {
            ensure!(known.contains(tag), "no operation has the tag `{tag}`; there are {known:?}");
        }
        all.retain(|it| wanted.is_empty() || tags_of(it).iter().any(|tag| wanted.contains(tag)));
        Ok(all)
    }

    /// What a node stands for: itself, unless it is a reference.
    pub(super) fn follow<'a>(&'a self, mut node: &'a Json) -> Result<&'a Json, String> {
        for _ in 0..MAX_HOPS {
            let Some(target) = node["$ref"].as_str() else { return Ok(node) };
            let Some(pointer) = target.strip_prefix('#') else {
                return Err(format!("it refers to another file, {target}; bundle the document"));
            };
            let pointer = percent_encoding::percent_decode_str(pointer).decode_utf8_lossy();
            node = self.0.pointer(&pointer).ok_or(format!("{target} is not in the document"))?;
        }
        Err("its references go round in a circle".into())
    }

    /// Whether a security scheme has this name, so that it is the operator's to send.
    pub(super) fn is_credential(&self, name: &str) -> bool {
        entries(&self.0["components"]["securitySchemes"])
            .filter_map(|(_, scheme)| scheme["name"].as_str())
            .any(|known| known.eq_ignore_ascii_case(name))
    }
}
