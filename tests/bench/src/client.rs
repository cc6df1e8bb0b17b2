//! One kept-alive connection. It is bare hyper, to leave the core to PostgreSQL.

use anyhow::{Context, Result, ensure};
use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

use crate::data;
use crate::issuer::Issuer;
use crate::work::Work;

pub(crate) struct Client<'a> {
    sender: SendRequest<Body>,
    host: String,
    issuer: &'a Issuer,
}

impl<'a> Client<'a> {
    pub(crate) async fn connect(port: u16, issuer: &'a Issuer) -> Result<Self> {
        let host = format!("127.0.0.1:{port}");
        let stream = TcpStream::connect(&host).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self { sender, host, issuer })
    }

    /// Sends a request of this work, and gives the answer if it is one.
    pub(crate) async fn ask(&mut self, work: Work, request: &(u64, Value)) -> Result<bytes::Bytes> {
        let (user, message) = request;
        let request = Request::post("/api/mcp")
            .header("host", &self.host)
            .header("authorization", &self.issuer.bearers[*user as usize])
            .header("x-bench-user", data::user(*user).to_string())
            .header("content-type", "application/json")
            .header("accept", "application/json, text/event-stream")
            .header("mcp-protocol-version", "2025-11-25")
            .body(serde_json::to_vec(message)?.into())?;
        self.sender.ready().await?;
        let (head, body) = self.sender.send_request(request).await?.into_parts();
        let body = to_bytes(Body::new(body), usize::MAX).await?;
        let text = str::from_utf8(&body)?;
        ensure!(
            head.status == StatusCode::OK && text.contains(work.mark()),
            "{message} got {} {text:.600}",
            head.status
        );
        Ok(body)
    }

    pub(crate) async fn result(&mut self, work: Work, request: &(u64, Value)) -> Result<Value> {
        let mut answer: Value = serde_json::from_slice(&self.ask(work, request).await?)?;
        answer.get_mut("result").map(Value::take).context("the answer has no result")
    }
}
