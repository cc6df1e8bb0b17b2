use std::path::Path;
use std::sync::Arc;

use areaway_cli::host::{Config, Database, Product, Server};
use areaway_core::host::{Directory, Gate, ToolInfo, search_tools};
use areaway_core::prelude::Timestamp;
use areaway_oauth::Provider;
use areaway_store::Store;
use tokio::net::TcpListener;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::sweep::Sweep;
use crate::token::Token;
use crate::{Browser, Client, TestArea, TestDatabase};

/// A test's own settings replace these, key by top-level key.
const DEFAULTS: &str = "rate_limit = 0\ndatabase_connections = 8\nconfirm.wait_seconds = 0";

/// A running server. It stops when the last handle to it, its clients included, is dropped.
#[derive(Clone)]
pub struct TestApp(Arc<Running>);

struct Running {
    _stop: DropGuard,
    server: Server,
    url: String,
    http: reqwest::Client,
    builder: Builder,
    database: Arc<TestDatabase>,
    sweep: Option<Sweep>,
}

/// Sets up a [`TestApp`] that differs from the default.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    settings: Vec<String>,
    worker: bool,
    sweep: bool,
}

impl Builder {
    /// Adds settings, written as in `areaway.toml`. Unless they say otherwise the rate limit is off,
    /// mail goes to the outbox, and LibreOffice and Tesseract are not used.
    pub fn config(mut self, toml: impl Into<String>) -> Self {
        self.settings.push(toml.into());
        self
    }

    /// Runs jobs in the background, as `serve` does, and not only in [`TestApp::run_jobs`].
    pub fn worker(mut self) -> Self {
        self.worker = true;
        self
    }

    /// Checks each tool's labels around its first [`Client::call`]. End the test with
    /// [`TestApp::assert_swept`].
    ///
    /// Outsiders, other areas' members, low roles, missing scopes and input just out of bounds
    /// must be refused; a dry run must leave nothing; and what the call does must agree with its
    /// annotations, its audit event and its output schema. Queued jobs are run along the way.
    /// The tables must match their lists, and each must have an area wall or a stated reason.
    pub fn sweep(mut self) -> Self {
        self.sweep = true;
        self
    }

    /// Starts the server on a free loopback port.
    pub async fn start(self) -> TestApp {
        self.try_start().await.unwrap_or_else(|why| panic!("the server did not start: {why}"))
    }

    /// Starts the server, or gives the message that the operator would see.
    pub async fn try_start(self) -> Result<TestApp, String> {
        let database = Arc::new(TestDatabase::create().await);
        // Boxed, or a test that nests a few helpers would pass the compiler's depth limit.
        Box::pin(self.start_on(database, None)).await.map_err(|error| format!("{error:#}"))
    }

    async fn start_on(
        self,
        database: Arc<TestDatabase>,
        public_url: Option<&str>,
    ) -> areaway_cli::Result<TestApp> {
        // An internal error's detail is only in the log, which a failing test then shows.
        let filter = std::env::var("AREAWAY_LOG").unwrap_or("warn,rmcp=error".into());
        tracing_subscriber::fmt().with_env_filter(filter).with_test_writer().try_init().ok();

        let own = self.settings.iter().map(String::as_str);
        let mut config = Config::from_toml([DEFAULTS].into_iter().chain(own))?;
        config.default_to_outbox();
        config.default_to_no_programs();
        config.data_dir = database.data_dir().into();
        config.database_url.get_or_insert(database.url().to_owned().into());
        config.public_url = config.public_url.or(public_url.map(Into::into));
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}", listener.local_addr()?);
        let opened = Database::open(&config).await?;
        let server = Server::open(Product::default(), &config, opened, &listener).await?;

        let stop = CancellationToken::new();
        let serving = server.clone();
        let stopped = stop.clone();
        tokio::spawn(async move { serving.serve(listener, stopped).await });
        if self.worker {
            let working = server.clone();
            let stopped = stop.clone();
            tokio::spawn(async move { working.work(stopped).await });
        }
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]);
        let http = http.redirect(reqwest::redirect::Policy::none()).build()?;
        let _stop = stop.drop_guard();
        let sweep = if self.sweep { Some(Sweep::start(&server.gate).await) } else { None };
        Ok(TestApp(Arc::new(Running { _stop, server, url, http, builder: self, database, sweep })))
    }
}

impl TestApp {
    /// Starts a server with the default settings.
    pub async fn start() -> Self {
        Self::builder().start().await
    }

    /// For a server with other settings.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Starts a second server on the same database, data folder and public URL.
    pub async fn replica(&self) -> Self {
        self.replica_with("").await
    }

    /// A replica with some settings replaced, as after a change of configuration.
    pub async fn replica_with(&self, toml: impl Into<String>) -> Self {
        let Running { builder, database, server, .. } = &*self.0;
        let builder = builder.clone().config(toml);
        let started = builder.start_on(database.clone(), Some(server.address.public_url())).await;
        started.unwrap_or_else(|error| panic!("the replica did not start: {error:#}"))
    }

    /// Adds a user who is in no area, with every scope. "Bo Li" gets `bo.li@example.com`, and a
    /// namesake a number after that.
    pub async fn user(&self, name: &str) -> Client {
        let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mailbox = words.collect::<Vec<_>>().join(".").to_lowercase();
        let mailbox = if mailbox.is_empty() { "user" } else { &mailbox };
        let mut email = format!("{mailbox}@example.com");
        let mut namesakes = 1;
        while self.directory().user_by_email(&email).await.expect("user_by_email").is_some() {
            namesakes += 1;
            email = format!("{mailbox}{namesakes}@example.com");
        }
        let user = self.directory().add_user(&email, Some(name)).await.expect("add_user");
        Client::new(self, Token::mint(self, user.id).await, Some((user.id, email)))
    }

    /// Adds an area, and a new user named "NAME Admin" as its admin.
    pub async fn area(&self, name: &str) -> TestArea {
        TestArea::create(self, name).await
    }

    /// A client that sends this token, as from an external provider.
    pub fn client(&self, token: impl Into<String>) -> Client {
        Client::new(self, Token::given(token.into()), None)
    }

    /// A browser at which nobody has signed in.
    pub fn browser(&self) -> Browser {
        Browser::new(self)
    }

    /// What the sweep has found, and each tool of `domain` that it has had no call of.
    pub fn sweep_findings(&self, domain: &str) -> Vec<String> {
        self.sweep().expect("start the app with `builder().sweep()`").findings(self, domain)
    }

    /// Fails unless every tool of `domain` has been called, and the sweep found nothing.
    #[track_caller]
    pub fn assert_swept(&self, domain: &str) {
        let findings = self.sweep_findings(domain);
        assert!(findings.is_empty(), "the sweep found:\n{}", findings.join("\n"));
    }

    /// Fails unless every linked tool has labels, schemas and a description that clients accept.
    /// These are the rules of `cargo xtask check-annotations`, for a server of your own.
    #[track_caller]
    pub fn assert_annotations(&self) {
        let errors = self.gate().registry().check().errors;
        assert!(errors.is_empty(), "the tools break these rules:\n{}", errors.join("\n"));
    }

    /// The tool, resource, prompt or completion of this name.
    pub(crate) fn tool(&self, name: &str) -> Option<ToolInfo> {
        let offered = self.gate().offered();
        if name.contains(':') {
            return offered.primitives().into_iter().find(|info| info.name == name);
        }
        offered.tools().iter().chain(search_tools()).find(|info| info.name == name).cloned()
    }

    pub(crate) fn sweep(&self) -> Option<&Sweep> {
        self.0.sweep.as_ref()
    }

    pub(crate) async fn client_of(&self, user: uuid::Uuid) -> Client {
        Client::new(self, Token::mint(self, user).await, Some((user, String::new())))
    }

    /// Runs queued jobs until none is due, and says how many ran.
    pub async fn run_jobs(&self) -> usize {
        self.gate().run_due_jobs().await
    }

    /// Runs the jobs that would be due at a later time, recurring ones included, and says how many ran.
    pub async fn run_jobs_due_at(&self, later: Timestamp) -> usize {
        self.gate().run_jobs_due_at(later).await
    }

    /// Where this server listens, as in `http://127.0.0.1:41234`.
    pub fn url(&self) -> &str {
        &self.0.url
    }

    /// What links begin with. Replicas share it.
    pub fn public_url(&self) -> &str {
        self.0.server.address.public_url()
    }

    /// This server's MCP endpoint.
    pub fn mcp_url(&self) -> String {
        format!("{}{}", self.url(), self.0.server.address.base_path())
    }

    /// An HTTP client for pages and links. It follows no redirect and keeps no cookie.
    pub fn http(&self) -> &reqwest::Client {
        &self.0.http
    }

    /// The data folder.
    pub fn data_dir(&self) -> &Path {
        self.0.database.data_dir()
    }
}

/// The server's insides, for Areaway's own tests. What these return may change in any release.
impl TestApp {
    /// The database, behind the gate's back.
    pub fn store(&self) -> &Store {
        self.gate().store()
    }

    /// The gate, and through it the registry.
    pub fn gate(&self) -> &Gate {
        &self.0.server.gate
    }

    /// What the operator's commands use.
    pub fn directory(&self) -> &Directory {
        &self.0.server.directory
    }

    /// The built-in provider.
    pub fn provider(&self) -> &Provider {
        self.0.server.provider.as_ref().expect("with `issuer` set, use `TestApp::client`")
    }
}
