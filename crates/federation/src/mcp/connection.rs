//! One running child process or one HTTP session, in whichever revision the server speaks.

use std::sync::{Arc, Mutex};

use areaway_upstream::host::{Subject, blank};
use rmcp::model::{ProtocolVersion, ServerCapabilities, ServerNotification, SubscriptionFilter};
use rmcp::service::{
    ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService, ServiceError,
};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{DynamicTransportError, StreamableHttpClientTransport};
use rmcp::{Peer, RoleClient};
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::child::Process;
use super::http::{self, Endpoint};
use super::inbox::{Changes, Handler, Inbox};
use super::listing::list_all;
use crate::definition::Catalogue;
use crate::fault::{Fault, quoted};
use crate::kind::Kind;
use crate::settings::{Program, ServerSettings};
use crate::sync::locked;

/// All that it takes to connect to one server.
pub(crate) struct Dialer {
    pub(crate) server: String,
    pub(crate) settings: Arc<ServerSettings>,
    pub(crate) transport: Transport,
    /// Notified when the server's tools should be read again.
    pub(crate) changed: Arc<Notify>,
}

pub(crate) enum Transport {
    Child(Program),
    Http(Arc<Endpoint>),
}

pub(crate) struct Connection {
    dialer: Arc<Dialer>,
    service: RunningService<RoleClient, Handler>,
    link: Link,
    pub(super) inbox: Arc<Inbox>,
    /// The tools as they were last read, and how many changes had been announced before that.
    catalogue: Mutex<Option<(Changes, Arc<Catalogue>)>>,
    _subscription: AbortOnDropHandle<()>,
}

enum Link {
    Child(Process),
    Http(http::Client),
}

impl Connection {
    pub(super) async fn open(dialer: &Arc<Dialer>, subject: &Subject) -> Result<Self, Fault> {
        let newest_first = ClientLifecycleMode::Auto {
            preferred_versions: vec![ProtocolVersion::V_2026_07_28],
            legacy_version: None,
        };
        match Self::start(dialer, subject, newest_first).await {
            // Some older servers do not refuse `server/discover`, but crash or fall silent on it.
            Err(fault) if fault.may_have_acted() => {
                Self::start(dialer, subject, ClientLifecycleMode::Initialize).await
            }
            opened => opened,
        }
    }

    async fn start(
        dialer: &Arc<Dialer>,
        subject: &Subject,
        mode: ClientLifecycleMode,
    ) -> Result<Self, Fault> {
        let Dialer { server, settings, changed, .. } = &**dialer;
        let inbox = Inbox::new(changed.clone());
        let handler = Handler(inbox.clone());
        let (link, started) = match &dialer.transport {
            Transport::Child(program) => {
                let (process, pipes) = Process::start(server, program, subject, changed.clone())?;
                let transport = AsyncRwTransport::new(pipes.output, pipes.input)
                    .with_max_line_length(settings.response_bytes);
                let starting = handler.serve_with_lifecycle(transport, mode);
                (Link::Child(process), timeout(settings.timeout, starting).await)
            }
            Transport::Http(endpoint) => {
                let client =
                    http::Client::new(endpoint.clone(), subject.clone(), settings.response_bytes);
                // rmcp would renew a session unseen, and the definitions would not be read again.
                let config = StreamableHttpClientTransportConfig::with_uri(endpoint.url.as_str())
                    .reinit_on_expired_session(false)
                    .max_sse_event_size(settings.response_bytes)
                    // The server's queue is the limit.
                    .max_concurrent_requests(usize::MAX);
                let transport = StreamableHttpClientTransport::with_client(client.clone(), config);
                let starting = handler.serve_with_lifecycle(transport, mode);
                (Link::Http(client), timeout(settings.timeout, starting).await)
            }
        };
        let service = match started {
            Ok(Ok(service)) => service,
            Ok(Err(error)) => return Err(link.explain(start_fault(error)).await),
            Err(_) => return Err(link.explain(Fault::timed_out(settings.timeout)).await),
        };
        let subscription = tokio::spawn(subscribe(service.peer().clone(), inbox.clone()));
        Ok(Self {
            dialer: dialer.clone(),
            service,
            link,
            inbox,
            catalogue: Mutex::default(),
            _subscription: AbortOnDropHandle::new(subscription),
        })
    }

    pub(super) fn peer(&self) -> &Peer<RoleClient> {
        self.service.peer()
    }

    pub(super) fn capabilities(&self) -> ServerCapabilities {
        capabilities(self.peer())
    }

    pub(super) fn is_open(&self) -> bool {
        let has_ended = matches!(&self.link, Link::Child(process) if process.has_ended());
        !has_ended && !self.peer().is_transport_closed()
    }

    /// Whether the server speaks 2026-07-28 or later.
    pub(crate) fn is_modern(&self) -> bool {
        is_modern(self.peer())
    }

    /// The credentials that an answer on this connection might quote.
    pub(crate) fn secrets(&self) -> Vec<String> {
        self.link.secrets()
    }

    /// What was last read, unless the server has since announced a change of this kind. Resources
    /// may change all the time, and a tool's call should not wait for their list.
    pub(crate) fn known_catalogue(&self, kind: Kind) -> Option<Arc<Catalogue>> {
        let (changes, catalogue) = locked(&self.catalogue).clone()?;
        (changes.of(kind) == self.inbox.changes().of(kind)).then_some(catalogue)
    }

    pub(crate) async fn read_tools(&self) -> Result<Arc<Catalogue>, Fault> {
        let Dialer { server, settings, .. } = &*self.dialer;
        let changes = self.inbox.changes();
        let listed = match timeout(settings.timeout, list_all(self, settings.timeout)).await {
            Ok(listed) => listed?,
            Err(_) => return Err(self.timed_out().await),
        };
        let catalogue = Arc::new(Catalogue::new(server, settings, listed));
        *locked(&self.catalogue) = Some((changes, catalogue.clone()));
        Ok(catalogue)
    }

    pub(crate) async fn timed_out(&self) -> Fault {
        self.link.explain(Fault::timed_out(self.dialer.settings.timeout)).await
    }

    pub(super) async fn fault(&self, error: ServiceError) -> Fault {
        let fault = match error {
            ServiceError::McpError(error) if error.code == http::TOO_LARGE => {
                Fault::TooLarge(self.dialer.settings.response_bytes)
            }
            ServiceError::McpError(error) => {
                Fault::Refused { code: error.code.0, message: error.message.into() }
            }
            ServiceError::TransportSend(error) => transport_fault(&error),
            ServiceError::ResponseTooLarge { max_line_length } => Fault::TooLarge(max_line_length),
            ServiceError::Cancelled { .. } => Fault::Broken("it cancelled the call".into()),
            _ => lost(),
        };
        self.link.explain(fault).await
    }
}

impl Link {
    fn secrets(&self) -> Vec<String> {
        match self {
            Self::Child(process) => process.secrets.clone(),
            Self::Http(client) => client.secrets(),
        }
    }

    /// The fault as it may be told.
    async fn explain(&self, mut fault: Fault) -> Fault {
        if let Fault::Refused { message, .. } = &mut fault {
            blank(message, &self.secrets());
            *message = quoted(message);
        }
        match self {
            Self::Child(process) => process.explain(fault).await,
            Self::Http(_) => fault,
        }
    }
}

fn capabilities(peer: &Peer<RoleClient>) -> ServerCapabilities {
    peer.peer_info().map(|server| server.capabilities.clone()).unwrap_or_default()
}

fn is_modern(peer: &Peer<RoleClient>) -> bool {
    peer.peer_info().is_some_and(|server| !server.protocol_version.has_initialize())
}

/// From 2026-07-28 on, a server announces changes only to those who ask.
async fn subscribe(peer: Peer<RoleClient>, inbox: Arc<Inbox>) {
    let has = capabilities(&peer);
    let mut filter = SubscriptionFilter::builder().build();
    filter.tools_list_changed = has.tools.and_then(|it| it.list_changed);
    filter.prompts_list_changed = has.prompts.and_then(|it| it.list_changed);
    filter.resources_list_changed = has.resources.and_then(|it| it.list_changed);
    let asked =
        [filter.tools_list_changed, filter.prompts_list_changed, filter.resources_list_changed];
    if !is_modern(&peer) || !asked.contains(&Some(true)) {
        return;
    }
    // If this fails or ends, changes are still found every `refresh_seconds`.
    let Ok(mut subscription) = peer.listen(filter).await else { return };
    while let Ok(Some(notification)) = subscription.next().await {
        inbox.note_change(match notification {
            ServerNotification::PromptListChangedNotification(_) => Kind::Prompt,
            ServerNotification::ResourceListChangedNotification(_) => Kind::Resource,
            _ => Kind::Tool,
        });
    }
}

fn start_fault(error: ClientInitializeError) -> Fault {
    use ClientInitializeError as Start;
    match error {
        Start::LegacyFallbackFailed { fallback, .. } => start_fault(*fallback),
        Start::TransportError { error, .. } => transport_fault(&error),
        Start::ConnectionClosed(_) => lost(),
        Start::ResponseTooLarge { max_line_length } => Fault::TooLarge(max_line_length),
        Start::JsonRpcError(error) => {
            Fault::Refused { code: error.code.0, message: error.message.into() }
        }
        Start::NoCompatibleProtocolVersion { .. } => {
            Fault::Malformed("it speaks no revision that the gateway knows".into())
        }
        _ => Fault::Malformed("its answer to the first request is not what MCP asks for".into()),
    }
}

fn transport_fault(error: &DynamicTransportError) -> Fault {
    error.error.downcast_ref().map_or_else(lost, http::fault)
}

fn lost() -> Fault {
    Fault::Broken("the connection was lost".into())
}
