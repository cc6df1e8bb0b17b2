//! The keys that say how a server is reached: `command`, `url` or `openapi`, and what goes with each.

use std::collections::BTreeMap;
use std::path::PathBuf;

use areaway_core::SecretText;
use areaway_core::host::read_settings;
use areaway_upstream::host::address;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};
use url::Url;

use super::Isolate;

/// Those keys of `[upstreams.NAME]` that apply to anything reached over HTTP.
const HTTP_KEYS: &[&str] =
    &["credentials", "tenant_header", "headers", "ca_file", "proxy", "allow_http"];
const API_KEYS: &[&str] = &["base_url", "retries", "encoded_slashes"];
const ISOLATION_KEYS: &[&str] = &["isolate", "idle_seconds", "max_instances"];
const LIMIT_KEYS: &[&str] = &["timeout_seconds", "response_bytes"];

/// Each `upstream` is a section as `[upstreams.NAME]` would have it.
#[derive(Clone)]
pub(crate) enum Source {
    Program(Program),
    Http { url: Url, upstream: Json, oauth: Option<OAuth> },
    Api { document: PathBuf, upstream: Json },
}

/// A server that runs as a child process.
#[derive(Clone)]
pub(crate) struct Program {
    /// The program and its arguments.
    pub(crate) command: Vec<String>,
    pub(crate) env: BTreeMap<String, SecretText>,
}

/// `credentials.kind = "oauth"`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OAuth {
    /// Without one, a client is registered whenever someone connects.
    pub(crate) client_id: Option<String>,
    pub(crate) client_secret: Option<SecretText>,
    pub(crate) scope: Option<String>,
}

pub(super) fn refuse_unknown_keys(keys: &Map<String, Json>, common: &[&str]) -> Result<(), String> {
    let kinds = ["command", "url", "openapi"].map(|kind| keys.contains_key(kind));
    let (kind, own) = match kinds {
        [true, false, false] => ("command", [&["env"], ISOLATION_KEYS].concat()),
        [false, true, false] => ("url", [&["list_as"], HTTP_KEYS, ISOLATION_KEYS].concat()),
        [false, false, true] => ("openapi", [HTTP_KEYS, API_KEYS].concat()),
        _ => return Err("it needs exactly one of `command`, `url` and `openapi`".into()),
    };
    let known = [&[kind], common, &own].concat();
    match keys.keys().find(|key| !known.contains(&key.as_str()) && *key != "proxy_file") {
        Some(key) => Err(format!(
            "`{key}` is no key of a server that has `{kind}`; those are {}",
            known.join(", ")
        )),
        None => Ok(()),
    }
}

impl Source {
    pub(super) fn read(keys: &Map<String, Json>) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Written {
            url: Option<String>,
            openapi: Option<PathBuf>,
            #[serde(default)]
            allow_http: bool,
        }
        let written: Written = read_settings(keys.clone().into())?;
        let mut upstream = upstream_section(keys);
        let oauth = take_oauth(&mut upstream)?;

        if let Some(url) = written.url {
            let url = address("url", &url, written.allow_http)?;
            upstream["base_url"] = url[..url::Position::AfterPath].into();
            return Ok(Self::Http { url, upstream, oauth });
        }
        match written.openapi {
            Some(_) if oauth.is_some() => {
                Err("credentials.kind = \"oauth\" is for an MCP server with a `url`".into())
            }
            Some(document) => Ok(Self::Api { document, upstream }),
            None => Program::read(keys).map(Self::Program),
        }
    }

    /// Whether its credentials say who is calling.
    pub(super) fn names_person(&self) -> bool {
        match self {
            Self::Program(_) => false,
            Self::Http { oauth: Some(_), .. } => true,
            Self::Http { upstream, .. } | Self::Api { upstream, .. } => {
                let kind = &upstream["credentials"]["kind"];
                kind == "signed_jwt" || kind == "token_exchange"
            }
        }
    }

    /// Whether its command or environment differs from area to area.
    pub(super) fn names_area(&self) -> bool {
        match self {
            Self::Program(program) => program.mentions("{area}") || program.mentions("{tenant}"),
            Self::Http { .. } | Self::Api { .. } => false,
        }
    }

    pub(super) fn names_tenant(&self, keys: &Map<String, Json>) -> bool {
        match self {
            Self::Program(program) => program.mentions("{tenant}"),
            Self::Http { .. } | Self::Api { .. } => keys.contains_key("tenant_header"),
        }
    }
}

fn upstream_section(keys: &Map<String, Json>) -> Json {
    let mut section = json!({ "credentials": { "kind": "none" } });
    for key in [HTTP_KEYS, API_KEYS, LIMIT_KEYS, &["proxy_file"]].concat() {
        if let Some(value) = keys.get(key) {
            section[key] = value.clone();
        }
    }
    section
}

/// An upstream has every other kind of credentials.
fn take_oauth(upstream: &mut Json) -> Result<Option<OAuth>, String> {
    if upstream["credentials"]["kind"] != "oauth" {
        return Ok(None);
    }
    let mut written = std::mem::replace(&mut upstream["credentials"], json!({ "kind": "none" }));
    if let Json::Object(keys) = &mut written {
        keys.remove("kind");
    }
    let oauth: OAuth = read_settings(written).map_err(|why| format!("credentials: {why}"))?;
    if oauth.client_secret.is_some() && oauth.client_id.is_none() {
        return Err("credentials: `client_secret` needs a `client_id`".into());
    }
    Ok(Some(oauth))
}

impl Program {
    fn read(keys: &Map<String, Json>) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Written {
            command: Vec<String>,
            #[serde(default)]
            env: BTreeMap<String, SecretText>,
        }
        let as_list = "`command` is a list of the program and its arguments, such as \
                       [\"npx\", \"-y\", \"some-server\"]; no shell reads it";
        let is_shell_line = |text: &str| text.contains(' ') && !text.starts_with('[');
        if keys["command"].as_str().is_some_and(is_shell_line) {
            return Err(as_list.into());
        }
        let written: Written = read_settings(keys.clone().into())?;
        if written.command.is_empty() {
            return Err(as_list.into());
        }
        let mut env = BTreeMap::new();
        for (name, value) in written.env {
            // In lower case only, since programs have variables such as CONFIG_FILE of their own.
            let Some(variable) = name.strip_suffix("_file") else {
                env.insert(name, value);
                continue;
            };
            let text = SecretText::from_file(value.expose().as_ref());
            env.insert(variable.into(), text.map_err(|why| format!("env.{name}: {why}"))?);
        }
        Ok(Self { command: written.command, env })
    }

    /// A process that several areas or people share cannot be given the name of one.
    pub(super) fn check_placeholders(&self, isolate: Isolate) -> Result<(), String> {
        let needs = [
            ("{area}", Isolate::Area, "\"area\" or \"user\""),
            ("{tenant}", Isolate::Area, "\"area\" or \"user\""),
            ("{user}", Isolate::User, "\"user\""),
        ];
        for (placeholder, least, values) in needs {
            if self.mentions(placeholder) && isolate < least {
                return Err(format!("{placeholder} needs isolate = {values}"));
            }
        }
        Ok(())
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.command.iter().any(|word| word.contains(placeholder))
            || self.env.values().any(|value| value.expose().contains(placeholder))
    }
}
