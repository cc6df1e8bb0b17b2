//! Bare rmcp, set up as Areaway sets it up.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::request::Parts;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ListToolsResult,
    PaginatedRequestParams, Tool,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;

use crate::database::{Pool, as_member};

#[derive(Clone)]
struct Bare {
    pool: Pool,
    tools: Arc<Vec<Tool>>,
}

pub(crate) fn router(pool: Pool, catalogue: &[u8]) -> Result<Router> {
    let bare = Bare { pool, tools: serde_json::from_slice(catalogue)? };
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(bare.clone()), sessions, config);
    Ok(Router::new().route_service("/api/mcp", service))
}

impl Bare {
    async fn check(&self, call: CallToolRequestParams, head: Option<&Parts>) -> Result<()> {
        if call.name == "bench_area_ping" {
            let arguments = call.arguments.context("no arguments")?;
            let area = arguments["areaId"].as_str().context("no area")?.parse()?;
            drop(as_member(&self.pool, &head.context("no head")?.headers, area).await?);
        }
        Ok(())
    }
}

impl ServerHandler for Bare {
    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.to_vec()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        match self.check(call, context.extensions.get()).await {
            Ok(()) => Ok(CallToolResult::structured(json!({ "ok": true })).into()),
            Err(error) => Err(ErrorData::internal_error(error.to_string(), None)),
        }
    }
}
