//! The configuration: which keys exist, who reads each, and what they must agree on.

mod flags;
mod sources;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail};
use areaway_core::SecretText;
use areaway_core::host::{Settings, read_settings, service_names};
use areaway_oauth::SignInSettings;
use areaway_server::{Address, HttpSettings};
use areaway_tokens::ProviderSettings;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

pub use self::flags::Flags;
use self::sources::{BareUrl, Table};
use crate::Result;
use crate::logging::LogFormat;

/// The top-level keys that [`Config`] reads itself. Core and linked services own the others.
const KEYS: &[&str] = &[
    "listen",
    "public_url",
    "base_path",
    "data_dir",
    "database_url",
    "database_url_file",
    "database_connections",
    "allow_database_superuser",
    "issuer",
    "gateway",
    "master_key",
    "master_key_file",
    "previous_master_key",
    "previous_master_key_file",
    "log_format",
    "metrics_listen",
    "otlp_endpoint",
    "http",
    "provider",
    "sign_in",
];

/// Everything that the operator has set.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub(crate) listen: Option<String>,
    /// Absent: taken from the address that the server listens on.
    pub public_url: Option<String>,
    pub(crate) base_path: Option<String>,
    /// The folder for local data.
    pub data_dir: PathBuf,
    /// Absent: SQLite in the data folder.
    pub database_url: Option<SecretText>,
    pub(crate) database_connections: Option<NonZeroUsize>,
    pub(crate) allow_database_superuser: bool,
    pub(crate) issuer: Option<String>,
    pub(crate) gateway: bool,
    pub(crate) master_key: Option<SecretText>,
    pub(crate) previous_master_key: Option<SecretText>,
    pub(crate) log_format: LogFormat,
    pub(crate) metrics_listen: Option<String>,
    pub(crate) otlp_endpoint: Option<String>,
    /// The `[http]` section.
    pub http: HttpSettings,
    pub(crate) provider: ProviderSettings,
    pub(crate) sign_in: SignInSettings,
    /// The keys that core reads.
    #[serde(skip)]
    pub core: Settings,
    /// The sections of linked services, by name.
    #[serde(skip)]
    pub(crate) services: Table,
    /// `[servers]`, and the sections of `[tools]` for their tools.
    #[serde(skip)]
    pub servers: areaway_federation::Settings,
    #[serde(skip)]
    pub(crate) origin: Option<Arc<Origin>>,
}

/// Where a configuration came from, so that it can be read again.
pub(crate) struct Origin {
    flags: Flags,
    bare_url: BareUrl,
    /// For the top-level keys that nothing else sets.
    defaults: Table,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: None,
            public_url: None,
            base_path: None,
            data_dir: ".areaway".into(),
            database_url: None,
            database_connections: None,
            allow_database_superuser: false,
            issuer: None,
            gateway: false,
            master_key: None,
            previous_master_key: None,
            log_format: LogFormat::default(),
            metrics_listen: None,
            otlp_endpoint: None,
            http: HttpSettings::default(),
            provider: ProviderSettings::default(),
            sign_in: SignInSettings::default(),
            core: Settings::default(),
            services: Table::new(),
            servers: areaway_federation::Settings::default(),
            origin: None,
        }
    }
}

impl Config {
    pub(crate) fn load(flags: &Flags) -> Result<Self> {
        let origin =
            Origin { flags: flags.clone(), bare_url: BareUrl::Read, defaults: Table::new() };
        Self::read(origin.into())
    }

    /// A bare `DATABASE_URL` may well be another project's, so the demo does not seed it.
    pub(crate) fn load_for_demo(flags: &Flags, server: Option<&str>) -> Result<Self> {
        let mut defaults = Table::new();
        defaults.insert("data_dir".into(), ".areaway-demo".into());
        defaults.insert("self_service_areas".into(), true.into());
        if let Some(name) = server {
            let command = json!([std::env::current_exe()?.to_string_lossy(), "demo-server"]);
            // It remembers nothing, so one process can serve every area.
            let section =
                json!({ "command": command, "areas": "all", "isolate": "none", "approve": "auto" });
            defaults.insert("servers".into(), json!({ name: section }));
        }
        Self::read(Origin { flags: flags.clone(), bare_url: BareUrl::Ignore, defaults }.into())
    }

    /// Reads the file again, with the same flags and variables.
    pub(crate) fn reread(&self) -> Result<Self> {
        Self::read(self.origin.clone().context("this configuration has no file")?)
    }

    fn read(origin: Arc<Origin>) -> Result<Self> {
        let mut table = sources::merge(&origin.flags, origin.bare_url)?;
        for (key, value) in origin.defaults.clone() {
            table.entry(key).or_insert(value);
        }
        Ok(Self { origin: Some(origin), ..Self::from_table(table)? })
    }

    /// Reads only these texts, no flag or variable. A later one's top-level keys win.
    pub fn from_toml<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut table = Table::new();
        for text in texts {
            table.extend(sources::parse(text)?);
        }
        Self::from_table(table)
    }

    fn from_table(mut table: Table) -> Result<Self> {
        let services = service_names();
        let known =
            [KEYS, Settings::KEYS, &services, &[areaway_federation::Settings::KEY]].concat();
        if let Some(unknown) = table.keys().find(|key| !known.contains(&key.as_str())) {
            let nearest = known.iter().min_by_key(|key| strsim::levenshtein(key, unknown));
            bail!(
                "the configuration has an unknown key `{unknown}`; the nearest is `{}`, of {}",
                nearest.unwrap_or(&""),
                known.join(", ")
            );
        }
        let servers = areaway_federation::Settings::take_from(&mut table);
        let servers = servers.map_err(anyhow::Error::msg)?;
        let mut take = |keys: &[&str]| -> Table {
            keys.iter().filter_map(|key| table.remove_entry(*key)).collect()
        };
        let mut core: Settings = typed(take(Settings::KEYS))?;
        core.external_scopes = servers.scopes();
        let services = take(&services);
        Ok(Self { core, services, servers, ..typed(table)? })
    }

    /// Has mail written to the outbox, unless `[mail]` says where it goes.
    pub fn default_to_outbox(&mut self) {
        let section = self.services.entry("mail").or_insert_with(|| Table::new().into());
        if let Some(section) = section.as_object_mut()
            && !section.contains_key("host")
        {
            section.entry("outbox").or_insert(true.into());
        }
    }

    /// Has PDFs sealed under a certificate of the server's own making, unless `[seal]` names one.
    pub(crate) fn default_to_own_seal(&mut self) {
        let section = self.services.entry("seal").or_insert_with(|| Table::new().into());
        if let Some(section) = section.as_object_mut()
            && !section.contains_key("certificate")
        {
            section.entry("self_signed").or_insert(true.into());
        }
    }

    /// Has no outside program looked for, so that a test does not depend on what is installed.
    pub fn default_to_no_programs(&mut self) {
        let section = self.services.entry("reader").or_insert_with(|| Table::new().into());
        if let Some(section) = section.as_object_mut() {
            for program in ["libreoffice", "tesseract"] {
                section.entry(program).or_insert("off".into());
            }
        }
    }

    /// The URL that is configured, or else that of SQLite in the data folder.
    pub(crate) fn database_url(&self) -> String {
        match &self.database_url {
            Some(url) => url.expose().to_owned(),
            None => format!("sqlite://{}", self.data_dir.join("areaway.db").display()),
        }
    }

    /// The public address of a server that listens on `bound`.
    pub(crate) fn address(&self, bound: SocketAddr) -> Result<Address> {
        match &self.public_url {
            Some(url) => self.address_at(url),
            None if bound.ip().is_loopback() => {
                // Clients compare the resource with the URL that they were given, by name.
                let by_name = self.listen().starts_with("localhost:");
                let host =
                    if by_name { format!("localhost:{}", bound.port()) } else { bound.to_string() };
                self.address_at(&format!("http://{host}"))
            }
            None => bail!(
                "listening on {bound} needs --public-url: the https origin at which clients reach \
                 the server, or http://localhost:{} to try it out",
                bound.port()
            ),
        }
    }

    fn address_at(&self, public_url: &str) -> Result<Address> {
        let base_path = self.base_path.as_deref().unwrap_or("/api/mcp");
        Address::new(public_url, base_path).map_err(anyhow::Error::msg)
    }

    pub(crate) fn has_passwords(&self) -> bool {
        self.issuer.is_none() && self.sign_in.passwords.unwrap_or(self.sign_in.company.is_none())
    }

    pub(crate) fn listen(&self) -> &str {
        self.listen.as_deref().unwrap_or("127.0.0.1:3000")
    }

    pub(crate) fn listens_on_loopback(&self) -> bool {
        let by_address = self.listen().parse().is_ok_and(|it: SocketAddr| it.ip().is_loopback());
        by_address || self.listen().starts_with("localhost:")
    }

    pub(crate) async fn bind(&self) -> Result<tokio::net::TcpListener> {
        let bound = tokio::net::TcpListener::bind(self.listen()).await;
        bound.with_context(|| self.cannot_listen())
    }

    pub(crate) async fn bind_metrics(&self) -> Result<Option<tokio::net::TcpListener>> {
        let Some(address) = &self.metrics_listen else { return Ok(None) };
        let bound = tokio::net::TcpListener::bind(address).await.map(Some);
        bound.with_context(|| format!("cannot listen on `{address}` (--metrics-listen HOST:PORT)"))
    }

    /// Does not bind, since a running server may hold the port.
    pub(crate) async fn check_listen(&self) -> Result<()> {
        tokio::net::lookup_host(self.listen()).await.map(drop).with_context(|| self.cannot_listen())
    }

    fn cannot_listen(&self) -> String {
        format!("cannot listen on `{}` (--listen HOST:PORT)", self.listen())
    }
}

fn typed<T: DeserializeOwned>(table: Table) -> Result<T> {
    read_settings(table.into()).map_err(|why| anyhow!("in the configuration, {why}"))
}
