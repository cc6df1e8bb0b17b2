//! What one request says of the client that sent it.

use rmcp::RoleServer;
use rmcp::model::{ElicitationCapability, ProtocolVersion, RequestMetaObject};
use rmcp::service::RequestContext;

/// Oldest first. A request that names none is taken to speak the oldest.
pub(crate) static VERSIONS: [ProtocolVersion; 4] = [
    ProtocolVersion::V_2025_03_26,
    ProtocolVersion::V_2025_06_18,
    ProtocolVersion::V_2025_11_25,
    ProtocolVersion::V_2026_07_28,
];

pub(crate) struct Client {
    version: ProtocolVersion,
    /// How it can ask its person, and then repeat the request.
    pub(crate) elicitation: Option<ElicitationCapability>,
}

impl Client {
    pub(crate) fn new(version: ProtocolVersion, meta: &RequestMetaObject) -> Self {
        // Older revisions declare it once for a session, which a stateless server does not have.
        let capabilities = if version.has_initialize() { None } else { meta.client_capabilities() };
        Self { version, elicitation: capabilities.and_then(|client| client.elicitation) }
    }

    pub(crate) fn of(context: &RequestContext<RoleServer>) -> Self {
        let version = context.protocol_version().unwrap_or_else(|| VERSIONS[0].clone());
        Self::new(version, &context.meta)
    }

    /// Whether its revision has no `initialize`.
    pub(crate) fn is_stateless(&self) -> bool {
        !self.version.has_initialize()
    }

    pub(crate) fn knows_resource_links(&self) -> bool {
        self.version >= ProtocolVersion::V_2025_06_18
    }
}
