//! The answers that the endpoint gives before a message reaches the protocol layer.

use std::time::Duration;

use axum::Json;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use rmcp::model::ErrorCode;
use serde_json::{Value, json};

pub(crate) struct Refusal(Box<Response>);

impl Refusal {
    /// In OAuth's error form, for a request that is refused whatever its message says.
    pub(crate) fn new(status: StatusCode, error: &str, description: impl Into<String>) -> Self {
        Self::of(status, json!({ "error": error, "error_description": description.into() }))
    }

    /// In JSON-RPC's error form, for a message that cannot be read.
    pub(crate) fn malformed(status: StatusCode, code: ErrorCode, message: String) -> Self {
        let error = json!({ "code": code, "message": message });
        Self::of(status, json!({ "jsonrpc": "2.0", "id": null, "error": error }))
    }

    /// In JSON-RPC's error form, as the answer to the request `id`.
    pub(crate) fn invalid_params(id: &Value, message: &str) -> Self {
        let error = json!({ "code": ErrorCode::INVALID_PARAMS, "message": message });
        Self::of(StatusCode::OK, json!({ "jsonrpc": "2.0", "id": id, "error": error }))
    }

    pub(crate) fn bad_request(description: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "invalid_request", description)
    }

    pub(crate) fn unavailable(description: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "temporarily_unavailable", description)
            .retry_after(Duration::from_secs(2))
    }

    fn of(status: StatusCode, body: Value) -> Self {
        Self(Box::new((status, Json(body)).into_response()))
    }

    pub(crate) fn retry_after(self, wait: Duration) -> Self {
        let seconds = (wait.as_secs_f64().ceil() as u64).max(1);
        self.header(RETRY_AFTER, seconds.into())
    }

    pub(crate) fn challenge(self, challenge: String) -> Self {
        match HeaderValue::try_from(challenge) {
            Ok(value) => self.header(WWW_AUTHENTICATE, value),
            Err(_) => self,
        }
    }

    pub(crate) fn header(mut self, name: HeaderName, value: HeaderValue) -> Self {
        self.0.headers_mut().insert(name, value);
        self
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        *self.0
    }
}
