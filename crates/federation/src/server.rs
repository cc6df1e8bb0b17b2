//! One configured server, ready to be listed and called.

use std::sync::Arc;

use areaway_core::host::{Areas, read_settings};
use areaway_upstream::host::{Section, Signer, Subject, Target};
use serde_json::Value as Json;
use tokio::sync::Notify;
use uuid::Uuid;

use crate::accounts::Accounts;
use crate::api::Api;
use crate::definition::Catalogue;
use crate::fault::Fault;
use crate::installation::Installation;
use crate::mcp::{Dialer, Endpoint, Holder, Pool, Transport};
use crate::parked::Parked;
use crate::queue::Queue;
use crate::settings::{Isolate, ServerSettings, Source};

/// Its connections and processes end when the last call that holds it does.
pub(crate) struct Server {
    pub(crate) name: String,
    pub(crate) settings: Arc<ServerSettings>,
    pub(crate) backend: Backend,
    pub(crate) queue: Queue,
    pub(crate) parked: Parked,
    /// Notified when its tools should be read again.
    pub(crate) changed: Arc<Notify>,
    installation: Installation,
}

pub(crate) enum Backend {
    Mcp(Pool),
    Api(Box<Api>),
}

impl Server {
    /// Checks the settings. Nothing is started or reached until it is needed.
    pub(crate) fn open(
        name: &str,
        settings: &ServerSettings,
        installation: &Installation,
    ) -> Result<Self, String> {
        Self::assemble(name, settings, installation)
            .map_err(|why| format!("[servers.{name}]: {why}"))
    }

    fn assemble(
        name: &str,
        settings: &ServerSettings,
        installation: &Installation,
    ) -> Result<Self, String> {
        installation.check_name(name)?;
        let settings = Arc::new(settings.clone());
        let changed = Arc::new(Notify::new());
        let target = |upstream: &Json| {
            let config = read_settings(upstream.clone())?;
            Target::open(Section::Server(name), config, &installation.place)
        };
        let mcp = |transport| {
            let settings = settings.clone();
            let changed = changed.clone();
            Backend::Mcp(Pool::new(Dialer { server: name.into(), settings, transport, changed }))
        };
        let backend = match &settings.source {
            Source::Program(program) => mcp(Transport::Child(program.clone())),
            Source::Http { url, upstream, oauth } => {
                let target = target(upstream)?;
                let mut accounts = None;
                if let Some(oauth) = oauth {
                    let opened = Accounts::open(name, url, oauth, upstream, &target, installation);
                    accounts = Some(Arc::new(opened?));
                }
                mcp(Transport::Http(Arc::new(Endpoint { url: url.clone(), target, accounts })))
            }
            Source::Api { document, upstream } => {
                Backend::Api(Box::new(Api::new(document.clone(), target(upstream)?)))
            }
        };
        Ok(Self {
            name: name.into(),
            queue: Queue::new(settings.concurrent_calls),
            parked: Parked::default(),
            settings,
            backend,
            changed,
            installation: installation.clone(),
        })
    }

    /// Asks the server for its tools.
    #[areaway_core::__private::boxed]
    pub(crate) async fn read_tools(&self) -> Result<Arc<Catalogue>, Fault> {
        let pool = match &self.backend {
            Backend::Api(api) => return api.read_tools(&self.name, &self.settings).await,
            Backend::Mcp(pool) => pool,
        };
        let holder = Holder::Gateway(self.reader().await?);
        let read = async || {
            let connection = pool.connection(&holder).await?;
            let tools = connection.read_tools().await;
            match &tools {
                // A server that cannot even list its tools has hung.
                Err(Fault::TimedOut(_)) => pool.discard(&holder, &connection),
                Err(fault) => pool.note_fault(&holder, &connection, fault),
                Ok(_) => {}
            }
            tools
        };
        match read().await {
            Err(Fault::StaleSession) => read().await,
            tools => tools,
        }
    }

    /// Whose connection this caller's calls go over.
    pub(crate) fn holder(&self, caller: &Subject) -> Holder {
        if self.knows_the_person() {
            return Holder::Caller(caller.clone());
        }
        let by_tenant = self.target().is_some_and(|target| target.tenant_header.is_some());
        let in_area = self.gateway_in(caller.area);
        match self.settings.isolate {
            Isolate::User => Holder::Caller(Subject { sub: caller.sub, ..in_area }),
            Isolate::Area => Holder::Caller(in_area),
            Isolate::None if by_tenant => Holder::Caller(in_area),
            Isolate::None => Holder::Gateway(self.gateway()),
        }
    }

    /// Whether every connection is shown the same definitions. A server that is told who is calling
    /// may fit them to the caller, and then only those that the gateway reads can be compared.
    pub(crate) fn has_one_catalogue(&self) -> bool {
        !self.knows_the_person() && self.target().is_none_or(|it| it.tenant_header.is_none())
    }

    fn knows_the_person(&self) -> bool {
        self.accounts().is_some() || self.signer().is_some()
    }

    /// In whose name the definitions are read.
    async fn reader(&self) -> Result<Subject, Fault> {
        let directory = &self.installation.directory;
        let gateway = self.gateway();
        if let Some(email) = self.settings.list_as.as_ref().filter(|_| self.knows_the_person()) {
            let user = directory.user_by_email(email).await.map_err(Fault::database)?;
            let user = user.filter(|user| !user.disabled);
            let user = user.ok_or(Fault::NoCredentials("`list_as` names no active user".into()))?;
            let name = user.name.unwrap_or_else(|| email.clone());
            return Ok(Subject { sub: user.id, name, email: user.email, ..gateway });
        }
        match self.accounts() {
            Some(accounts) => Ok(Subject { sub: accounts.first_to_connect().await?, ..gateway }),
            None => Ok(gateway),
        }
    }

    /// The gateway itself, in the server's first area, so that `{area}` and a tenant are real ones.
    fn gateway(&self) -> Subject {
        match &self.settings.areas {
            Areas::All => self.gateway_in(Uuid::nil()),
            Areas::Only(areas) => self.gateway_in(areas.first().copied().unwrap_or_default()),
        }
    }

    fn gateway_in(&self, area: Uuid) -> Subject {
        let tenant = self.settings.tenant(area);
        Subject { sub: Uuid::nil(), name: "Areaway".into(), email: None, area, tenant, role: None }
    }

    fn endpoint(&self) -> Option<&Endpoint> {
        match &self.backend {
            Backend::Mcp(pool) => match &pool.dialer.transport {
                Transport::Http(endpoint) => Some(endpoint),
                Transport::Child(_) => None,
            },
            Backend::Api(_) => None,
        }
    }

    fn target(&self) -> Option<&Target> {
        match &self.backend {
            Backend::Mcp(_) => self.endpoint().map(|endpoint| &endpoint.target),
            Backend::Api(api) => Some(&api.target),
        }
    }

    pub(crate) fn signer(&self) -> Option<&Signer> {
        self.target()?.credentials.signer()
    }

    pub(crate) fn accounts(&self) -> Option<&Arc<Accounts>> {
        self.endpoint()?.accounts.as_ref()
    }
}
