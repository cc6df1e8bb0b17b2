//! Errors, in the form of RFC 7644, section 3.12. A provider shows the detail in its own log.

use areaway_core::{Code, quote};
use axum::http::header::{ALLOW, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value as Json, json};
use uuid::Uuid;

const MAX_QUOTED_CHARS: usize = 100;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    Invalid(Mistake, String),
    /// A name or an address is someone else's.
    Taken(String),
    NotFound(String),
    Unauthorized,
    /// With the methods that are allowed.
    WrongMethod(&'static str),
    /// With the limit in bytes.
    TooLarge(usize),
    /// With the limit in seconds.
    TimedOut(u64),
    Server(areaway_core::Error),
}

/// The `scimType` of a bad request.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mistake {
    Syntax,
    Value,
    Filter,
    Path,
    NoTarget,
    Mutability,
    TooMany,
}

impl Mistake {
    pub(crate) fn because(self, detail: impl Into<String>) -> Failure {
        Failure::Invalid(self, detail.into())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Syntax => "invalidSyntax",
            Self::Value => "invalidValue",
            Self::Filter => "invalidFilter",
            Self::Path => "invalidPath",
            Self::NoTarget => "noTarget",
            Self::Mutability => "mutability",
            Self::TooMany => "tooMany",
        }
    }
}

impl Failure {
    /// Whether another transaction got in the way, so that another attempt can succeed.
    pub(crate) fn is_conflict(&self) -> bool {
        matches!(self, Self::Server(error) if error.code() == Code::Conflict)
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::Invalid(..) => StatusCode::BAD_REQUEST,
            Self::Taken(_) => StatusCode::CONFLICT,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::WrongMethod(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Server(error) if error.code() == Code::Internal => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            Self::TimedOut(_) | Self::Server(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    fn detail(&self) -> String {
        match self {
            Self::Invalid(_, detail) | Self::Taken(detail) | Self::NotFound(detail) => {
                detail.clone()
            }
            Self::Unauthorized => {
                "Send a token from the command `scim token` as the bearer token.".to_owned()
            }
            Self::WrongMethod(allowed) => format!("This URL takes only {allowed}."),
            Self::TooLarge(limit) => {
                format!("The body was cut off, or is longer than the limit of {limit} bytes.")
            }
            Self::TimedOut(seconds) => format!(
                "The request was stopped at the time limit (call_seconds = {seconds}). Try again, \
                 or change fewer members at once."
            ),
            Self::Server(error) => {
                let request = Uuid::now_v7();
                tracing::error!(%request, %error, "a SCIM request failed");
                format!("The server failed. Try again; its log has the cause (request {request}).")
            }
        }
    }
}

impl From<areaway_core::Error> for Failure {
    fn from(error: areaway_core::Error) -> Self {
        Self::Server(error)
    }
}

impl From<areaway_store::Error> for Failure {
    fn from(error: areaway_store::Error) -> Self {
        Self::Server(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = self.status();
        let mut body = json!({
            "schemas": ["urn:ietf:params:scim:api:messages:2.0:Error"],
            "status": status.as_str(),
            "detail": self.detail(),
        });
        match &self {
            Self::Invalid(mistake, _) => body["scimType"] = mistake.name().into(),
            Self::Taken(_) => body["scimType"] = "uniqueness".into(),
            _ => {}
        }
        let mut response = respond(status, &body);
        let (header, value) = match self {
            Self::Unauthorized => (WWW_AUTHENTICATE, "Bearer"),
            Self::WrongMethod(allowed) => (ALLOW, allowed),
            _ if status == StatusCode::SERVICE_UNAVAILABLE => (RETRY_AFTER, "5"),
            _ => return response,
        };
        response.headers_mut().insert(header, HeaderValue::from_static(value));
        response
    }
}

pub(crate) fn respond(status: StatusCode, body: &Json) -> Response {
    (status, [(CONTENT_TYPE, "application/scim+json")], body.to_string()).into_response()
}

/// The start of something that the client sent, for a detail.
pub(crate) fn excerpt(text: &str) -> String {
    quote(&text.chars().take(MAX_QUOTED_CHARS).collect::<String>())
}
