//! Why a page's call did not go through.

use std::fmt::{self, Display};

use areaway_core::host::Rejection;
use areaway_core::{Code, Error};
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};

use super::{FormGuard, SIGN_IN_PATH, Staff};
use crate::Page;

const NOT_FOUND: &str = "It has been deleted, or you do not have access to it.";

/// A tool's refusal. Show its message beside a form, or return it as a page of its own.
#[derive(Clone, Debug)]
pub struct Refused {
    code: Code,
    message: String,
    person: Option<Box<Person>>,
}

/// Whom it was refused to, for the header of its page.
#[derive(Clone, Debug)]
struct Person {
    name: String,
    account: String,
    guard: FormGuard,
    menu_tools: Vec<&'static str>,
}

impl Refused {
    /// Why, for a page that treats some refusals in its own way.
    pub fn code(&self) -> Code {
        self.code
    }

    /// What the tool said.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the tool is closed to this person: by their role, by a rule, or by the operator.
    pub fn is_forbidden(&self) -> bool {
        self.status() == StatusCode::FORBIDDEN
    }

    /// The HTTP status that suits it.
    pub fn status(&self) -> StatusCode {
        match self.code {
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::RoleTooLow | Code::MissingScope | Code::Denied => StatusCode::FORBIDDEN,
            Code::Conflict => StatusCode::CONFLICT,
            Code::Busy => StatusCode::TOO_MANY_REQUESTS,
            Code::Upstream | Code::OutcomeUnknown => StatusCode::BAD_GATEWAY,
            Code::Unavailable | Code::Timeout => StatusCode::SERVICE_UNAVAILABLE,
            Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        }
    }

    pub(super) fn by_tool(code: Code, message: String) -> Self {
        Self { code, message, person: None }
    }

    /// For what a page asks of the gate without calling a tool.
    pub(super) fn by_gate(error: Error) -> Self {
        match error.code() {
            Code::Busy => Self::by_tool(Code::Busy, error.to_string()),
            Code::Unavailable => Self { code: Code::Unavailable, ..Self::fault(error) },
            _ => Self::fault(error),
        }
    }

    pub(super) fn not_found() -> Self {
        Self::by_tool(Code::NotFound, NOT_FOUND.into())
    }

    pub(super) fn seen_by(self, staff: &Staff) -> Self {
        let account = staff.email().unwrap_or(staff.name()).into();
        let person = Person {
            name: staff.name().into(),
            account,
            guard: staff.guard(),
            menu_tools: staff.menu_tools(),
        };
        Self { person: Some(person.into()), ..self }
    }

    pub(super) fn not_offered() -> Self {
        let message = "Your role does not allow this, or it is turned off here.".to_owned();
        Self::by_tool(Code::Denied, message)
    }

    /// Logs a fault of the server's own, and shows the person none of its detail.
    pub(super) fn fault(error: impl Display) -> Self {
        tracing::error!(%error, "a page failed");
        let message = "The fault is the server's, and it has been logged. Try again in a moment.";
        Self::by_tool(Code::Internal, message.to_owned())
    }
}

impl Display for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        self.into_page().into_response()
    }
}

impl Refused {
    pub(super) fn into_page(self) -> Page {
        let status = self.status();
        let title = match self.code {
            Code::Busy => "The server is busy",
            _ => "That did not go through",
        };
        let page = Page::error(status, title, &self.message);
        let Some(person) = self.person else { return page };
        let page = if self.code == Code::NotFound {
            // A mail's link is often opened in a browser where someone else is signed in.
            let text = format!("{NOT_FOUND} You are signed in as {}.", person.account);
            Page::error(status, "This is not available to you", &text)
        } else {
            page
        };
        let Person { name, guard, menu_tools, .. } = *person;
        page.signed_in_with(&name, guard, menu_tools)
    }
}

/// The page for someone who has a session, and whom the gate does not admit.
pub(super) fn turned_away(rejection: Rejection) -> Response {
    match rejection {
        Rejection::InvalidToken(_) => {
            let text = "Sign in again. If that does not help, ask your administrator.";
            let page = Page::error(StatusCode::FORBIDDEN, "Your access has ended", text);
            page.onward("Sign in", SIGN_IN_PATH).into_response()
        }
        Rejection::Forbidden(why) => {
            Page::error(StatusCode::FORBIDDEN, "You cannot be signed in", &why).into_response()
        }
        Rejection::RateLimited { retry_after, .. } => {
            let text = "Nothing was changed. Wait a moment, and then reload this page.";
            let page = Page::error(StatusCode::TOO_MANY_REQUESTS, "Too many requests", text);
            let seconds = retry_after.as_secs() + 1;
            ([(RETRY_AFTER, seconds.to_string())], page).into_response()
        }
        Rejection::Unavailable(why) | Rejection::BadNarrowing(why) => {
            Page::internal(why).status(StatusCode::SERVICE_UNAVAILABLE).into_response()
        }
    }
}
