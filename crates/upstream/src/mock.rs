//! A stand-in for an upstream, on loopback, for a domain's tests.
//!
//! Everything here panics where a test could only fail.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

/// Keeps each request, and answers `200 {}` unless told otherwise. It stops when dropped.
pub struct Mock {
    url: String,
    state: Arc<Mutex<State>>,
    _server: AbortOnDropHandle<std::io::Result<()>>,
}

#[derive(Default)]
struct State {
    received: Vec<Received>,
    answers: VecDeque<Response>,
}

/// A request that a [`Mock`] got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Received {
    /// The method, the path and the query, as in `GET /invoices?page=2`.
    pub line: String,
    /// The body, as text.
    pub body: String,
    headers: HeaderMap,
}

impl Received {
    /// The value of a header.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The body, as JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect("a JSON body")
    }
}

impl Mock {
    /// Starts one on a free port.
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let url = format!("http://{}", listener.local_addr().expect("an address"));
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        let answer = move |method: Method, uri: Uri, headers: HeaderMap, body: String| {
            let mut state = shared.lock().expect("no test has panicked");
            state.received.push(Received { line: format!("{method} {uri}"), body, headers });
            let usual = || axum::Json(json!({})).into_response();
            std::future::ready(state.answers.pop_front().unwrap_or_else(usual))
        };
        let server = axum::serve(listener, Router::new().fallback(answer)).into_future();
        Self { url, state, _server: AbortOnDropHandle::new(tokio::spawn(server)) }
    }

    /// Where it listens, as in `http://127.0.0.1:41234`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The settings that make this the upstream `name`, with `area` as its tenant `tenant`.
    pub fn config(&self, name: &str, area: uuid::Uuid, tenant: &str) -> String {
        format!(
            "[upstreams.{name}]\nbase_url = {:?}\ncredentials.kind = \"signed_jwt\"\n\
             tenants.{area} = {tenant:?}\n",
            self.url
        )
    }

    /// Queues the answer to one request.
    pub fn answer(&self, status: u16, body: Value) {
        self.answer_with_headers(status, &[], body);
    }

    /// Queues an answer that has these headers too.
    pub fn answer_with_headers(&self, status: u16, headers: &[(&'static str, &str)], body: Value) {
        let status = StatusCode::from_u16(status).expect("a status");
        let mut response = (status, axum::Json(body)).into_response();
        for (name, value) in headers {
            response.headers_mut().insert(*name, value.parse().expect("a header's value"));
        }
        self.state().answers.push_back(response);
    }

    /// The requests that came since this was last asked.
    pub fn received(&self) -> Vec<Received> {
        std::mem::take(&mut self.state().received)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no test has panicked")
    }
}
