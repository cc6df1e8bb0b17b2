//! The protocol's methods, in terms of the gate.

use std::borrow::Cow;
use std::sync::Arc;

use areaway_core::host::{Admitted, Answer, Call, Gate, Outcome};
use axum::http::request::Parts;
use rmcp::model::{
    self, CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    Implementation, InputRequiredResult, ListToolsResult, MetaObject, PaginatedRequestParams,
    ProtocolVersion, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};
use tokio::sync::OwnedSemaphorePermit;

use crate::Face;
use crate::listing::TTL_MS;
use crate::structured::Structured;

/// Oldest first. A request that names none is taken to speak the oldest.
pub(crate) static VERSIONS: [ProtocolVersion; 4] = [
    ProtocolVersion::V_2025_03_26,
    ProtocolVersion::V_2025_06_18,
    ProtocolVersion::V_2025_11_25,
    ProtocolVersion::V_2026_07_28,
];

/// The key of our one question among a result's input requests.
const QUESTION: &str = "confirm";

/// What the endpoint hands to the handler beside the message.
#[derive(Clone)]
pub(crate) struct Exchange {
    pub(crate) caller: Admitted,
    /// Kept from rmcp, which would refuse forms that the gate accepts, such as JSON text.
    pub(crate) arguments: Value,
    pub(crate) structured: Structured,
    /// A write goes on after its client hangs up, and counts towards the load until it ends.
    pub(crate) _slot: Arc<OwnedSemaphorePermit>,
}

#[derive(Clone)]
pub(crate) struct Handler {
    gate: Gate,
    info: Arc<ServerConfig>,
    signature: Arc<Signature>,
}

/// The `_meta` that names the server in each result, for revisions that have no `initialize`.
pub(crate) struct Signature(pub(crate) MetaObject);

impl Signature {
    pub(crate) fn new(face: &Face) -> Self {
        let mut meta = MetaObject::default();
        let server = json!({ "name": face.name, "version": face.version });
        meta.insert("io.modelcontextprotocol/serverInfo".into(), server);
        Self(meta)
    }
}

impl Handler {
    pub(crate) fn new(face: &Face) -> Self {
        // All but the tools are empty. Clients ask for them whether or not they are declared.
        let capabilities = json!({ "tools": {}, "prompts": {}, "resources": {}, "completions": {}, "logging": {} });
        let capabilities: ServerCapabilities =
            serde_json::from_value(capabilities).expect("these are capabilities");
        let info = ServerConfig::new(capabilities)
            .with_server_info(Implementation::new(&face.name, &face.version))
            .with_instructions(face.gate.registry().instructions());
        Self {
            gate: face.gate.clone(),
            info: Arc::new(info),
            signature: Signature::new(face).into(),
        }
    }

    fn meta(&self, context: &RequestContext<RoleServer>) -> Option<MetaObject> {
        let is_stateless = context.protocol_version().is_some_and(|it| !it.has_initialize());
        is_stateless.then(|| self.signature.0.clone())
    }
}

macro_rules! empty_lists {
    ($($method:ident => $result:ident),*) => {$(
        async fn $method(
            &self,
            _: Option<PaginatedRequestParams>,
            context: RequestContext<RoleServer>,
        ) -> Result<model::$result, ErrorData> {
            let mut result = model::$result::default();
            result.meta = self.meta(&context);
            Ok(result.with_ttl_ms(TTL_MS).with_cache_scope(CacheScope::Private))
        }
    )*};
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::clone(&self.info)
    }

    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        Cow::Borrowed(&VERSIONS)
    }

    empty_lists!(
        list_prompts => ListPromptsResult,
        list_resources => ListResourcesResult,
        list_resource_templates => ListResourceTemplatesResult
    );

    async fn get_prompt(
        &self,
        _: model::GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<model::GetPromptResponse, ErrorData> {
        Err(ErrorData::invalid_params("This server has no prompts.", None))
    }

    async fn read_resource(
        &self,
        request: model::ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<model::ReadResourceResponse, ErrorData> {
        let asked = json!({ "uri": request.uri });
        Err(ErrorData::resource_not_found("This server has no resources.", Some(asked)))
    }

    /// With no streams there is nothing to send a log message on, at any level.
    #[allow(deprecated, reason = "revisions before 2026-07-28 have the method")]
    async fn set_level(
        &self,
        _: model::SetLevelRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<(), ErrorData> {
        Ok(())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        mut context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let listing = self.gate.listing(&exchange(&mut context)?.caller);
        let tools = serde_json::from_str(listing.json()).map_err(internal)?;
        let mut result = ListToolsResult::with_all_items(tools);
        result.meta = self.meta(&context);
        Ok(result.with_ttl_ms(TTL_MS).with_cache_scope(CacheScope::Private))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Exchange { caller, arguments, structured, _slot } = exchange(&mut context)?;
        let call = Call {
            tool: request.name.to_string(),
            arguments,
            can_confirm: can_confirm(&context),
            answer: answer(&request),
        };
        // Boxed, since rmcp would copy the call's state each time that it hands the future on.
        match Box::pin(self.gate.call_until(caller, call, context.ct.cancelled())).await {
            Outcome::Done(json) => {
                let blank = structured.keep(&json);
                let mut result = CallToolResult::success(vec![ContentBlock::text(json)]);
                result.structured_content = Some(blank);
                result.meta = self.meta(&context);
                Ok(result.into())
            }
            Outcome::Failed(why) => {
                let mut result = CallToolResult::error(vec![ContentBlock::text(why)]);
                result.meta = self.meta(&context);
                Ok(result.into())
            }
            Outcome::Confirm { message, state } => {
                let mut result = question(message, state)?;
                result.meta = self.meta(&context);
                Ok(result.into())
            }
            Outcome::UnknownTool => {
                let name: String = request.name.chars().take(80).collect();
                let why = format!("Unknown tool `{name}`. `tools/list` names those you can call.");
                Err(ErrorData::invalid_params(why, None))
            }
        }
    }
}

fn exchange(context: &mut RequestContext<RoleServer>) -> Result<Exchange, ErrorData> {
    let parts = context.extensions.get_mut::<Parts>();
    parts.and_then(|parts| parts.extensions.remove()).ok_or_else(|| internal("no caller"))
}

/// Older revisions ask over a stream within a session, which a stateless server does not have.
fn can_confirm(context: &RequestContext<RoleServer>) -> bool {
    let elicitation = context.client_capabilities().and_then(|client| client.elicitation);
    context.protocol_version().is_some_and(|version| !version.has_initialize())
        && elicitation.is_some_and(|modes| modes.form.is_some() || modes.url.is_none())
}

fn question(message: String, state: String) -> Result<InputRequiredResult, ErrorData> {
    let form = json!({ "type": "object", "properties": {} });
    let params = json!({ "mode": "form", "message": message, "requestedSchema": form });
    let requests = json!({ QUESTION: { "method": "elicitation/create", "params": params } });
    let requests = serde_json::from_value(requests).map_err(internal)?;
    Ok(InputRequiredResult::new(Some(requests), Some(state)))
}

/// A retry that lacks the state or the reply is a new call, and is asked again.
fn answer(request: &CallToolRequestParams) -> Option<Answer> {
    let reply = request.input_responses.as_ref()?.get(QUESTION)?;
    Some(Answer { state: request.request_state.clone()?, accepted: reply["action"] == "accept" })
}

fn internal(why: impl std::fmt::Display) -> ErrorData {
    tracing::error!(%why, "cannot answer an MCP request");
    ErrorData::internal_error("Internal error.", None)
}
