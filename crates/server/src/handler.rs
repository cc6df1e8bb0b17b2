//! The protocol's methods, in terms of the gate.

use std::borrow::Cow;
use std::sync::Arc;

use areaway_core::host::{Admitted, Call, Gate, Relay};
use axum::http::request::Parts;
use rmcp::model::{
    self, CacheScope, CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
    MetaObject, PaginatedRequestParams, ProtocolVersion, ResultType, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tokio::sync::OwnedSemaphorePermit;

use crate::call::Wording;
use crate::client::{Client, VERSIONS};
use crate::listing::TTL_MS;
use crate::primitives::{self, Kind, ResultOrQuestion};
use crate::relay::Accepts;
use crate::{Site, question, relay};

/// What the endpoint hands to the handler beside the message.
#[derive(Clone)]
pub(crate) struct Exchange {
    pub(crate) caller: Admitted,
    pub(crate) accepts: Accepts,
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
    pub(crate) fn new(site: &Site) -> Self {
        let mut meta = MetaObject::default();
        let server = json!({ "name": site.name, "version": site.version });
        meta.insert("io.modelcontextprotocol/serverInfo".into(), server);
        Self(meta)
    }

    pub(crate) fn for_client(&self, client: &Client) -> Option<MetaObject> {
        client.is_stateless().then(|| self.0.clone())
    }
}

impl Handler {
    pub(crate) fn new(site: &Site) -> Self {
        // Nothing is ever logged, but clients set a level whether or not logging is declared.
        let capabilities = json!({ "tools": {}, "prompts": {}, "resources": {}, "completions": {}, "logging": {} });
        let capabilities: ServerCapabilities =
            serde_json::from_value(capabilities).expect("these are capabilities");
        let info = ServerConfig::new(capabilities)
            .with_server_info(Implementation::new(&site.name, &site.version))
            .with_instructions(site.gate.registry().instructions());
        Self {
            gate: site.gate.clone(),
            info: Arc::new(info),
            signature: Signature::new(site).into(),
        }
    }

    fn meta(&self, context: &RequestContext<RoleServer>) -> Option<MetaObject> {
        self.signature.for_client(&Client::of(context))
    }
}

macro_rules! lists {
    ($($method:ident => $result:ident of $kind:ident),*) => {$(
        async fn $method(
            &self,
            _: Option<PaginatedRequestParams>,
            mut context: RequestContext<RoleServer>,
        ) -> Result<model::$result, ErrorData> {
            let all = primitives::list(&self.gate, &exchange(&mut context)?.caller, Kind::$kind);
            let mut result = model::$result::with_all_items(all);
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

    lists!(
        list_prompts => ListPromptsResult of Prompt,
        list_resources => ListResourcesResult of Resource,
        list_resource_templates => ListResourceTemplatesResult of Template
    );

    async fn get_prompt(
        &self,
        request: model::GetPromptRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<model::GetPromptResponse, ErrorData> {
        let Exchange { caller, _slot, .. } = exchange(&mut context)?;
        let relay = relay::without_progress(
            request.request_state.as_deref(),
            request.input_responses.as_ref(),
            &context,
        );
        let arguments = request.arguments.unwrap_or_default();
        let fetched = self.gate.get_prompt(&caller, &request.name, arguments, relay).await;
        Ok(match primitives::answer::<model::GetPromptResult>(fetched, None)? {
            ResultOrQuestion::Result(mut result) => {
                result.result_type = Some(ResultType::COMPLETE);
                result.meta = self.meta(&context);
                result.into()
            }
            ResultOrQuestion::Question(mut question) => {
                question.meta = self.meta(&context);
                question.into()
            }
        })
    }

    async fn read_resource(
        &self,
        request: model::ReadResourceRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<model::ReadResourceResponse, ErrorData> {
        let Exchange { caller, _slot, .. } = exchange(&mut context)?;
        let relay = relay::without_progress(
            request.request_state.as_deref(),
            request.input_responses.as_ref(),
            &context,
        );
        let fetched = self.gate.read_resource(&caller, &request.uri, relay).await;
        Ok(match primitives::answer::<model::ReadResourceResult>(fetched, Some(&request.uri))? {
            ResultOrQuestion::Result(mut result) => {
                result.result_type = Some(ResultType::COMPLETE);
                result.meta = self.meta(&context);
                // Whatever another server says: the data, and who may see it, can change at any time.
                result.ttl_ms = Some(0);
                result.cache_scope = Some(CacheScope::Private);
                result.into()
            }
            ResultOrQuestion::Question(mut question) => {
                question.meta = self.meta(&context);
                question.into()
            }
        })
    }

    async fn complete(
        &self,
        request: model::CompleteRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<model::CompleteResult, ErrorData> {
        let Exchange { caller, _slot, .. } = exchange(&mut context)?;
        let relay = Relay { hung_up: context.ct.clone(), ..Relay::default() };
        let mut result =
            Box::pin(primitives::complete(&self.gate, &caller, request, relay)).await?;
        result.result_type = Some(ResultType::COMPLETE);
        result.meta = self.meta(&context);
        Ok(result)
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
        let Exchange { caller, accepts, _slot } = exchange(&mut context)?;
        let client = Client::of(&context);
        let (relay, progress) = relay::open(&request, &context, accepts);
        let call = Call {
            relay,
            tool: request.name.to_string(),
            elicitation: question::elicitation(&client),
            response: question::response(&request),
            arguments: request.arguments.unwrap_or_default(),
        };
        let discovery = caller.discovery();
        let call = self.gate.call_until(caller, call, context.ct.cancelled());
        let (outcome, ()) = tokio::join!(call, relay::report(progress, &context));
        let signature = &*self.signature;
        let wording = Wording { signature, client: &client, tool: &request.name, discovery };
        wording.answer(outcome)?.for_rmcp()
    }
}

fn exchange(context: &mut RequestContext<RoleServer>) -> Result<Exchange, ErrorData> {
    let parts = context.extensions.get_mut::<Parts>();
    parts.and_then(|parts| parts.extensions.remove()).ok_or_else(|| internal("no caller"))
}

pub(crate) fn internal(why: impl std::fmt::Display) -> ErrorData {
    tracing::error!(%why, "cannot answer an MCP request");
    ErrorData::internal_error("Internal error.", None)
}
