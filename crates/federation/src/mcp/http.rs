//! A server that is reached over Streamable HTTP. rmcp speaks the transport; this adds the
//! credentials to each request, and says what a failure means.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use areaway_upstream::host::{Subject, Target, causes, secrets_in_headers, sensitive};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use reqwest::header::{HeaderName, HeaderValue};
use rmcp::model::{ClientJsonRpcMessage, ErrorCode, JsonRpcMessage, RequestId};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpError, StreamableHttpPostResponse,
    StreamableHttpResponseLimits,
};
use serde_json::json;
use sse_stream::Sse;
use url::Url;
use uuid::Uuid;

use crate::accounts::Accounts;
use crate::fault::Fault;
use crate::sync::locked;

type Headers = HashMap<HeaderName, HeaderValue>;
type Failure = StreamableHttpError<Fault>;
type Events = BoxStream<'static, Result<Sse, SseError>>;

/// The code of the error that takes the place of an event which is over `response_bytes`.
pub(super) const TOO_LARGE: ErrorCode = ErrorCode(-31413);

/// A server's address, and how to be let in there.
pub(crate) struct Endpoint {
    pub(crate) url: Url,
    pub(crate) target: Target,
    /// Present if each person has an account of their own.
    pub(crate) accounts: Option<Arc<Accounts>>,
}

/// The HTTP client of one connection, which always speaks for the same subject.
#[derive(Clone)]
pub(super) struct Client(Arc<Session>);

struct Session {
    endpoint: Arc<Endpoint>,
    subject: Subject,
    response_bytes: usize,
    /// The personal account with which the session began.
    account: OnceLock<Uuid>,
    last_secret: Mutex<Option<String>>,
}

impl Client {
    pub(super) fn new(endpoint: Arc<Endpoint>, subject: Subject, response_bytes: usize) -> Self {
        let account = OnceLock::new();
        let last_secret = Mutex::default();
        Self(Arc::new(Session { endpoint, subject, response_bytes, account, last_secret }))
    }

    /// The credentials that the server has been given.
    pub(super) fn secrets(&self) -> Vec<String> {
        let mut secrets = secrets_in_headers(&self.0.endpoint.target.headers);
        secrets.extend(self.last_secret());
        secrets
    }

    /// The credential that was last sent.
    fn last_secret(&self) -> Option<String> {
        locked(&self.0.last_secret).clone()
    }

    fn http(&self) -> &reqwest::Client {
        &self.0.endpoint.target.http
    }

    async fn secret(&self) -> Result<Option<String>, Fault> {
        let Session { endpoint, subject, account, .. } = &*self.0;
        let Some(accounts) = &endpoint.accounts else {
            let secret = endpoint.target.credentials.secret(&endpoint.target, subject).await;
            return secret.map_err(Fault::NoCredentials);
        };
        let token = accounts.token(subject.sub).await?;
        // The person has connected again since, perhaps as someone else.
        if *account.get_or_init(|| token.account) != token.account {
            return Err(Fault::StaleSession);
        }
        Ok(Some(token.text))
    }

    /// Adds the operator's headers, the tenant and the credentials to those of the protocol.
    async fn complete(&self, mut headers: Headers) -> Result<Headers, Failure> {
        let target = &self.0.endpoint.target;
        let value =
            |text: &str| sensitive(text).map_err(|why| Failure::Client(Fault::NoCredentials(why)));
        headers.extend(target.headers.iter().map(|(name, value)| (name.clone(), value.clone())));
        if let Some(name) = &target.tenant_header {
            headers.insert(name.clone(), value(&self.0.subject.tenant)?);
        }
        if let Some(secret) = self.secret().await.map_err(Failure::Client)? {
            let (name, text) = target.credentials.header(&secret);
            headers.insert(name, value(&text)?);
            *locked(&self.0.last_secret) = Some(secret);
        }
        Ok(headers)
    }

    /// Replaces a token that the server has refused. Says whether there is another to try.
    async fn renew(&self) -> Result<bool, Fault> {
        let Session { endpoint, subject, .. } = &*self.0;
        match (&endpoint.accounts, self.last_secret()) {
            (Some(accounts), Some(refused)) => {
                accounts.replace_token(subject.sub, &refused).await.map(|()| true)
            }
            _ => Ok(endpoint.target.credentials.forget(subject)),
        }
    }

    async fn post(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        headers: Headers,
    ) -> Result<StreamableHttpPostResponse, Failure> {
        let mut limits = StreamableHttpResponseLimits::default();
        limits.max_json_response_size = self.0.response_bytes;
        limits.max_sse_event_size = self.0.response_bytes;
        let in_session = session.is_some();
        let id = match &message {
            JsonRpcMessage::Request(request) => Some(request.id.clone()),
            _ => None,
        };
        let headers = self.complete(headers).await?;
        let http = self.http();
        let posted =
            http.post_message_with_response_limits(uri, message, session, None, headers, limits);
        match posted.await {
            Ok(StreamableHttpPostResponse::Json(JsonRpcMessage::Error(refusal), _))
                if in_session && says_session_is_unknown(&refusal.error.message) =>
            {
                Err(Failure::SessionExpired)
            }
            Err(StreamableHttpError::UnexpectedServerResponse(text))
                if in_session && says_session_is_unknown(text.trim_start_matches("HTTP 400 ")) =>
            {
                Err(Failure::SessionExpired)
            }
            Ok(StreamableHttpPostResponse::Sse(events, session)) => {
                let events =
                    events.map(move |event| event.or_else(|it| as_answer(it, id.as_ref())));
                Ok(StreamableHttpPostResponse::Sse(events.boxed(), session))
            }
            answer => answer.map_err(translate),
        }
    }
}

/// rmcp drops a stream whose event is too large, and would report only a lost connection.
fn as_answer(error: SseError, request: Option<&RequestId>) -> Result<Sse, SseError> {
    if request.is_none() || !error.to_string().contains("exceeded the maximum size") {
        return Err(error);
    }
    let error = json!({ "code": TOO_LARGE, "message": "The answer is too large." });
    Ok(Sse::default().data(json!({ "jsonrpc": "2.0", "id": request, "error": error }).to_string()))
}

/// The protocol asks for a 404, but servers on the TypeScript and Python SDKs answer 400 with these
/// words, before the request has reached any tool.
fn says_session_is_unknown(text: &str) -> bool {
    text.starts_with("Bad Request: ")
        && (text.contains("No valid session ID") || text.contains("Server not initialized"))
}

/// Keeps the errors on which rmcp itself acts, and turns the others into faults.
fn translate(error: StreamableHttpError<reqwest::Error>) -> Failure {
    use StreamableHttpError as Http;
    Failure::Client(match error {
        Http::SessionExpired => return Failure::SessionExpired,
        Http::ServerDoesNotSupportSse => return Failure::ServerDoesNotSupportSse,
        Http::AuthRequired(challenge) => return Failure::AuthRequired(challenge),
        Http::InsufficientScope(challenge) => return Failure::InsufficientScope(challenge),
        Http::Client(error) if error.is_connect() => Fault::Unreached(causes(error)),
        Http::Client(error) => Fault::Broken(causes(error)),
        Http::HttpStatus(refusal) => Fault::Status(refusal.status),
        Http::ResponseBodyTooLarge { max_size } => Fault::TooLarge(max_size),
        // rmcp gives the status only as text, before a body that may quote the request.
        Http::UnexpectedServerResponse(text) => {
            let status = text.strip_prefix("HTTP ").and_then(|rest| rest.get(..3)?.parse().ok());
            status.map_or_else(not_mcp, Fault::Status)
        }
        _ => not_mcp(),
    })
}

fn not_mcp() -> Fault {
    Fault::Malformed("its answer is not an MCP message; check `url`".into())
}

/// What an error of this transport means.
pub(super) fn fault(failure: &Failure) -> Fault {
    match failure {
        Failure::Client(fault) => fault.clone(),
        Failure::SessionExpired => Fault::StaleSession,
        Failure::AuthRequired(_) => Fault::Status(401),
        Failure::InsufficientScope(_) => Fault::Status(403),
        _ => Fault::Broken("the connection was lost".into()),
    }
}

impl StreamableHttpClient for Client {
    type Error = Fault;

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<StreamableHttpPostResponse, Failure> {
        let post = || self.post(uri.clone(), message.clone(), session.clone(), headers.clone());
        let is_unauthorized = |answer: &Result<_, Failure>| {
            answer.as_ref().is_err_and(|failure| fault(failure) == Fault::Status(401))
        };
        let mut answer = post().await;
        // A request that was not let in has not run, so even a write may be sent again.
        if is_unauthorized(&answer) && self.renew().await.map_err(Failure::Client)? {
            answer = post().await;
        }
        match &self.0.endpoint.accounts {
            Some(accounts) if is_unauthorized(&answer) => {
                Err(Failure::Client(accounts.not_connected()))
            }
            _ => answer,
        }
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<Events, Failure> {
        let headers = self.complete(headers).await?;
        let limit = self.0.response_bytes;
        let http = self.http();
        let events =
            http.get_stream_with_max_sse_event_size(uri, session, last_event, None, headers, limit);
        events.await.map_err(translate)
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<(), Failure> {
        let headers = self.complete(headers).await?;
        self.http().delete_session(uri, session, None, headers).await.map_err(translate)
    }
}
