//! The HTTP face, as clients and people with `curl` meet it.

mod calls;
mod confirmation;
mod full_disk;
mod limits;
mod listing;
mod messages;
mod narrowing;
mod routes;

use areaway_testkit::{Client, Value, json};
use reqwest::RequestBuilder;
use reqwest::header::HeaderMap;

pub(crate) struct Reply {
    pub(crate) status: u16,
    headers: HeaderMap,
    /// Text that is not JSON is a string here.
    pub(crate) body: Value,
}

impl Reply {
    /// Empty if the header is absent.
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

pub(crate) async fn send(request: RequestBuilder) -> Reply {
    let response = request.send().await.unwrap();
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    let text = response.text().await.unwrap();
    Reply { status, headers, body: serde_json::from_str(&text).unwrap_or(text.into()) }
}

pub(crate) const WHOAMI: &str = r#"{"method":"tools/call","params":{"name":"auth_whoami"}}"#;

/// A request as revision 2026-07-28 has it, from a client with these capabilities.
fn modern(client: &Client, method: &str, mut params: Value, capabilities: Value) -> RequestBuilder {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": capabilities,
    });
    let mut request = client.post().header("mcp-protocol-version", "2026-07-28");
    if let Some(name) = params["name"].as_str() {
        request = request.header("mcp-name", name);
    }
    let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    request.header("mcp-method", method).json(&message)
}
