//! The MCP endpoint: everything that needs an HTTP status, which an rmcp handler cannot set.

use std::sync::Arc;
use std::time::Duration;

use areaway_core::host::{Admitted, Gate, Reference, Rejection, Trace, Verified, unpack_arguments};
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, ALLOW, AUTHORIZATION, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::Response;
use rmcp::model::InitializeRequestParams;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Semaphore;
use uuid::Uuid;

use crate::call::OrdinaryCall;
use crate::challenge::Challenges;
use crate::handler::{Exchange, Handler, Signature};
use crate::message::BodyLimits;
use crate::refusal::Refusal;
use crate::relay::Accepts;
use crate::{Site, listing, message, narrowing, spans};

pub(crate) struct Endpoint {
    gate: Gate,
    signature: Signature,
    challenges: Challenges,
    limits: BodyLimits,
    slots: Arc<Semaphore>,
    overloaded: String,
    protocol: StreamableHttpService<Handler, NeverSessionManager>,
}

impl Endpoint {
    pub(crate) fn new(site: &Site, challenges: Challenges) -> Arc<Self> {
        // Host, origin and size have been checked by the time that rmcp sees a request.
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(usize::MAX)
            .disable_allowed_hosts();
        let handler = Handler::new(site);
        let limits = &site.gate.settings().limits;
        let slots = site.http.concurrent_requests;
        Arc::new(Self {
            gate: site.gate.clone(),
            signature: Signature::new(site),
            challenges,
            limits: BodyLimits {
                bytes: limits.request_bytes,
                depth: limits.json_depth,
                values: limits.json_values,
                time: Duration::from_secs(site.http.body_seconds.get()),
            },
            slots: Arc::new(Semaphore::new(slots.get() as usize)),
            overloaded: format!(
                "The server is at `http.concurrent_requests` ({slots}). Try again."
            ),
            protocol: StreamableHttpService::new(
                move || Ok(handler.clone()),
                Arc::default(),
                config,
            ),
        })
    }

    pub(crate) async fn answer(
        State(this): State<Arc<Self>>,
        request: Request,
    ) -> Result<Response, Refusal> {
        let (mut head, body) = request.into_parts();
        if head.method != Method::POST {
            return Err(this.only_post(&head));
        }
        let slot = this.slots.clone().try_acquire_owned();
        let slot = slot.map_err(|_| Refusal::unavailable(&this.overloaded))?;
        // Before the body, so that a stranger cannot make the server hold one.
        let token = this.verify(&head).await?;
        let mut message = message::read(body, &this.limits).await?;
        let area = this.prepare_call(&mut message)?;
        let mut caller = this.gate.admit(token, area).await.map_err(|why| this.refusal(why))?;

        match message["method"].as_str() {
            Some("initialize") => check_initialize(&head, &message)?,
            Some("tools/list") => {
                let cached =
                    listing::answer(&this.gate, &this.signature, &caller, &head.headers, &message);
                if let Some(cached) = cached {
                    return Ok(cached);
                }
            }
            _ => {}
        }
        if let Some(scopes) = this.step_up_scopes(&caller, &message) {
            return Err(this.challenges.insufficient_scope(&scopes));
        }
        caller.trace = trace(&head, &message["params"]["_meta"]);
        if message["method"] == "tools/call"
            && let Some(call) = OrdinaryCall::take(&head.headers, &mut message, &caller)
        {
            return Ok(call.answer(this.gate.clone(), &this.signature, caller, slot).await);
        }
        let accepts = Accepts::read(&head.headers);
        head.extensions.insert(Exchange { caller, accepts, _slot: Arc::new(slot) });
        Ok(this.forward(head, message).await)
    }

    /// Puts a call's arguments into the one form that a call takes, and gives the area that they
    /// name. The gate reads the same object later, so no call escapes its area's shares.
    fn prepare_call(&self, message: &mut Value) -> Result<Option<Uuid>, Refusal> {
        if message["method"] != "tools/call" {
            return Ok(None);
        }
        let id = message["id"].clone();
        let arguments = message.get_mut("params").and_then(|params| params.get_mut("arguments"));
        let Some(arguments) = arguments else { return Ok(None) };
        let unpacked = unpack_arguments(arguments.take(), &self.gate.settings().limits);
        let unpacked = unpacked.map_err(|why| Refusal::invalid_params(&id, &why.to_string()))?;
        *arguments = unpacked.into();
        Ok(arguments["areaId"].as_str().and_then(|area| area.trim().parse().ok()))
    }

    fn step_up_scopes(&self, caller: &Admitted, message: &Value) -> Option<Vec<String>> {
        let params = &message["params"];
        let wanted = match message["method"].as_str()? {
            "tools/call" => {
                let tool = params["name"].as_str()?;
                return self.gate.step_up_scopes(caller, tool, &params["arguments"]);
            }
            "resources/read" => Reference::Resource(params["uri"].as_str()?),
            "prompts/get" => Reference::Prompt(params["name"].as_str()?),
            _ => return None,
        };
        self.gate.step_up_scopes_for(caller, wanted)
    }

    async fn verify(&self, head: &Parts) -> Result<Verified, Refusal> {
        let token = bearer(head).ok_or_else(|| self.challenges.no_token())?;
        let narrowing = narrowing::read(head).map_err(Refusal::bad_request)?;
        self.gate.verify(token, narrowing).await.map_err(|why| self.refusal(why))
    }

    fn refusal(&self, rejection: Rejection) -> Refusal {
        match rejection {
            Rejection::InvalidToken(why) => {
                tracing::info!(why, "refused a token");
                self.challenges.invalid_token()
            }
            Rejection::Unavailable(why) => {
                tracing::warn!(why, "cannot admit a request");
                Refusal::unavailable("The sign-in provider or the database is unavailable.")
            }
            Rejection::RateLimited { retry_after, message } => {
                Refusal::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message)
                    .retry_after(retry_after)
            }
            Rejection::BadNarrowing(why) => Refusal::bad_request(why),
            Rejection::Forbidden(why) => Refusal::new(StatusCode::FORBIDDEN, "access_denied", why),
        }
    }

    /// The answer is JSON unless the client has asked for progress, and a bearer token rules out a
    /// forged form post. So rmcp need not refuse a request for its `Accept` or `Content-Type`.
    async fn forward(&self, mut head: Parts, message: Value) -> Response {
        let accept = HeaderValue::from_static("application/json, text/event-stream");
        head.headers.insert(ACCEPT, accept);
        head.headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        head.headers.remove(AUTHORIZATION);
        head.headers.remove("mcp-session-id");
        let body = Body::from(serde_json::to_vec(&message).expect("it is JSON"));
        drop(message);
        Box::pin(self.protocol.handle(Request::from_parts(head, body))).await.map(Body::new)
    }

    fn only_post(&self, head: &Parts) -> Refusal {
        let description = "This is an MCP endpoint. It takes POST, and has no stream or session.";
        let refusal = Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "invalid_request", description)
            .header(ALLOW, HeaderValue::from_static("POST"));
        // Some clients look for the challenge with a GET.
        match bearer(head) {
            Some(_) => refusal,
            None => refusal.challenge(self.challenges.plain()),
        }
    }
}

/// rmcp takes an incomplete `initialize` for an unknown method, which it is only from 2026-07-28 on.
fn check_initialize(head: &Parts, message: &Value) -> Result<(), Refusal> {
    let params = &message["params"];
    let modern = head.headers.get("mcp-protocol-version").is_some_and(|it| *it >= "2026-07-28")
        || params["_meta"].get("io.modelcontextprotocol/protocolVersion").is_some();
    if modern || InitializeRequestParams::deserialize(params).is_ok() {
        return Ok(());
    }
    let why = "`initialize` needs `protocolVersion`, `capabilities` and `clientInfo` with a `name` \
               and a `version`.";
    Err(Refusal::invalid_params(&message["id"], why))
}

fn bearer(head: &Parts) -> Option<&str> {
    let (scheme, token) = head.headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// The message's own trace context comes first, since a proxy on the way may have set the header.
fn trace(head: &Parts, meta: &Value) -> Option<Trace> {
    // The request has a place of its own in the trace only while spans are exported.
    Trace::extract(|name| meta[name].as_str())
        .or_else(|| head.extensions.get::<Trace>().cloned())
        .or_else(|| spans::trace_in(&head.headers))
}
