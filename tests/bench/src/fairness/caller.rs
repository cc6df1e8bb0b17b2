//! A person in an area. Each request has a connection of its own, so dropping it hangs up.

use anyhow::{Context, Result, bail, ensure};
use axum::body::{Body, to_bytes};
use axum::http::{HeaderValue, Request, request};
use bytes::Bytes;
use hyper::client::conn::http1::handshake;
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use uuid::Uuid;

use crate::data;
use crate::issuer::{Issuer, PUBLIC_URL};

#[derive(Clone)]
pub(super) struct Caller {
    port: u16,
    bearer: HeaderValue,
    area: Uuid,
}

/// An upload that waits for its file.
pub(super) struct Upload {
    pub(super) id: Value,
    pub(super) path: String,
}

impl Caller {
    pub(super) fn new(issuer: &Issuer, port: u16, user: u64, area: u64) -> Self {
        Self { port, bearer: issuer.bearers[user as usize].clone(), area: data::area(area) }
    }

    pub(super) async fn connect(&self) -> Result<TcpStream> {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    /// The body of a successful answer.
    pub(super) async fn http(&self, request: request::Builder, body: Bytes) -> Result<Bytes> {
        let request = request.header("host", "127.0.0.1").body(Body::from(body))?;
        let (mut sender, connection) = handshake(TokioIo::new(self.connect().await?)).await?;
        tokio::spawn(connection);
        let (head, body) = sender.send_request(request).await?.into_parts();
        let body = to_bytes(Body::new(body), usize::MAX).await?;
        let status = head.status;
        ensure!(status.is_success(), "{} {}", status.as_u16(), String::from_utf8_lossy(&body));
        Ok(body)
    }

    pub(super) fn message(&self, tool: &str, mut arguments: Value) -> Bytes {
        arguments["areaId"] = json!(self.area);
        let params = json!({ "name": tool, "arguments": arguments });
        let message =
            json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
        message.to_string().into()
    }

    /// The call's result. A refusal is an error.
    pub(super) async fn send(&self, message: Bytes) -> Result<Value> {
        let request = Request::post("/api/mcp")
            .header("authorization", &self.bearer)
            .header("mcp-protocol-version", "2025-11-25");
        let mut answer: Value = serde_json::from_slice(&self.http(request, message).await?)?;
        if let Some(error) = answer.get("error") {
            bail!("{error}");
        }
        let result = &mut answer["result"];
        ensure!(result["isError"] != true, "{}", result["content"][0]["text"]);
        Ok(result["structuredContent"].take())
    }

    pub(super) async fn call(&self, tool: &str, arguments: Value) -> Result<Value> {
        self.send(self.message(tool, arguments)).await
    }

    pub(super) async fn begin_upload(&self, name: &str) -> Result<Upload> {
        let begun = self.call("upload_create", json!({ "fileName": name })).await?;
        let path = begun["uploadUrl"].as_str().and_then(|url| url.strip_prefix(PUBLIC_URL));
        Ok(Upload { path: path.context("no uploadUrl")?.into(), id: begun["uploadId"].clone() })
    }

    /// Gives the upload's id.
    pub(super) async fn upload(&self, name: &str, file: Bytes) -> Result<Value> {
        let Upload { id, path } = self.begin_upload(name).await?;
        self.http(Request::put(path), file).await?;
        Ok(id)
    }

    pub(super) async fn file(&self, upload: Value) -> Result<Value> {
        self.call("document_create", json!({ "uploadId": upload, "title": "Agreement" })).await
    }
}
