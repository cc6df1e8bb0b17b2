//! Pages for people who have signed in.
//!
//! Such a page has no database handle. It reads and writes by calling tools through the gate, as
//! the person, so their role, the access rules and the audit hold as they do for an assistant.
//!
//! Only a browser session counts here, never a bearer token: a model has the token, and a page's
//! button is the person's yes. [`Staff`] can only read. Writing takes a [`Submission`], which is
//! a form that this server gave to this browser.

mod area;
mod confirm;
mod fields;
mod refused;
mod sessions;
pub(crate) mod share;
mod submission;

use areaway_core::host::{Admitted, Call, Outcome, Reply};
use areaway_core::{Content, UserId};
use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::oneshot;

pub use self::area::{Found, StaffArea};
pub use self::refused::Refused;
use self::sessions::Site;
pub use self::sessions::{SIGN_IN_PATH, Sessions, local_path, sign_in_path, with_sessions};
pub use self::submission::{FormGuard, Submission, fingerprint};
use crate::Page;
use crate::menu::needed_tools;

/// The person who is signed in. Take it as an argument of a page's handler.
///
/// A visitor who has not signed in is sent to do so, and then comes back to the page.
#[derive(Clone)]
pub struct Staff {
    site: Site,
    admitted: Admitted,
    browser: String,
}

impl Staff {
    /// The person's id, which is the same in every area.
    pub fn id(&self) -> UserId {
        self.admitted.caller().id()
    }

    /// Their name, or else their email address.
    pub fn name(&self) -> &str {
        self.admitted.caller().name()
    }

    /// Their address, if it is a trusted one.
    pub fn email(&self) -> Option<&str> {
        self.admitted.caller().email()
    }

    /// Calls a read-only tool as this person, and gives its structured result.
    pub async fn read<T: DeserializeOwned>(
        &self,
        tool: &str,
        arguments: Value,
    ) -> Result<T, Refused> {
        self.call(self.admitted.clone().only_reading(), tool, arguments).await
    }

    /// Whether this person has the tool, in some area if it works in one. Use it to choose what to
    /// show; the gate decides what is allowed.
    pub fn is_offered(&self, tool: &str) -> bool {
        self.site.gate.lists(&self.admitted, tool)
    }

    /// The hidden field that a form needs to become a [`Submission`].
    pub fn guard(&self) -> FormGuard {
        FormGuard::new(self)
    }

    fn menu_tools(&self) -> Vec<&'static str> {
        let mut tools = needed_tools();
        tools.retain(|tool| self.is_offered(tool));
        // Someone in no area is offered an area's tools only so that a call can tell them that.
        if self.admitted.caller().role().is_none() {
            let registry = self.site.gate.offered();
            for in_area in registry.tools().iter().filter(|info| info.role.is_some()) {
                tools.retain(|tool| in_area.name != *tool);
            }
        }
        tools
    }

    async fn call<T: DeserializeOwned>(
        &self,
        admitted: Admitted,
        tool: &str,
        arguments: Value,
    ) -> Result<T, Refused> {
        let reply = self.reply(admitted, tool, arguments).await?;
        serde_json::from_str(reply.structured.get()).map_err(|error| {
            Refused::fault(format!("the result of {tool} does not fit the page: {error}"))
        })
    }

    /// The first PNG that a read-only tool attaches. Other types, such as SVG, could hold scripts.
    async fn png(&self, tool: &str, arguments: Value) -> Result<Vec<u8>, Refused> {
        let reply = self.reply(self.admitted.clone().only_reading(), tool, arguments).await?;
        let mut blocks = reply.attached.into_iter().map(Content::into_json);
        let block = blocks.find(|block| block["mimeType"] == "image/png");
        let bytes = block.and_then(|block| STANDARD.decode(block["data"].as_str()?).ok());
        bytes.ok_or_else(|| Refused::fault(format!("{tool} attached no PNG")))
    }

    #[areaway_core::__private::boxed]
    async fn reply(
        &self,
        admitted: Admitted,
        tool: &str,
        arguments: Value,
    ) -> Result<Reply, Refused> {
        let Value::Object(arguments) = arguments else {
            return Err(Refused::fault(format!("the arguments for {tool} are not an object")));
        };
        let call = Call::new(tool, arguments);
        let gate = self.site.gate.clone();
        // When the browser leaves, this future is dropped, and the sender with it.
        let (_waiting, left) = oneshot::channel::<()>();
        let hung_up = async move {
            left.await.ok();
        };
        // A task of its own, since a write must run to its end although the browser has left.
        let calling = async move { gate.call_until(admitted, call, hung_up).await };
        let outcome = tokio::spawn(calling).await;
        match outcome.map_err(Refused::fault)? {
            Outcome::Done(reply) => Ok(reply),
            Outcome::Refused { code, message } => {
                Err(Refused::by_tool(code, message).seen_by(self))
            }
            Outcome::UnknownTool => Err(Refused::not_offered().seen_by(self)),
            Outcome::Confirm(_) | Outcome::AskedByServer(_) => {
                Err(Refused::fault("a page was asked a question"))
            }
        }
    }

    /// Whoever is signed in at the browser that sent these headers.
    #[areaway_core::__private::boxed]
    async fn signed_in(site: &Site, headers: &HeaderMap) -> Result<Option<Self>, Response> {
        let Some(browser) = site.sessions.browser(headers) else { return Ok(None) };
        let Some(claims) = site.sessions.claims(headers).await? else { return Ok(None) };
        let admitted = site.gate.admit_page(claims).await.map_err(refused::turned_away)?;
        Ok(Some(Self { site: site.clone(), admitted, browser }))
    }
}

impl Page {
    /// Adds the menu, this person's name and a button to sign out.
    pub fn staff(self, staff: &Staff) -> Self {
        self.signed_in_with(staff.name(), staff.guard(), staff.menu_tools())
    }
}

impl<S: Sync> FromRequestParts<S> for Staff {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Response> {
        let site = Site::of(&parts.extensions).map_err(IntoResponse::into_response)?;
        let staff = Self::signed_in(&site, &parts.headers).await?;
        let here = parts.uri.path_and_query().map_or("/", |it| it.as_str());
        staff.ok_or_else(|| Redirect::to(&sign_in_path(here)).into_response())
    }
}

/// Adds a crate's staff pages to any server that links it.
///
/// The function gets no way to the database. Its handlers take [`Staff`] or [`Submission`].
///
/// ```
/// use areaway_web::{Page, Refused, Staff};
/// use axum::{Router, routing::get};
/// use serde_json::{Value, json};
///
/// async fn areas(staff: Staff) -> Result<Page, Refused> {
///     let areas: Value = staff.read("area_list", json!({})).await?;
///     let count = areas["items"].as_array().map_or(0, Vec::len);
///     Ok(Page::done("Your areas", &format!("You are in {count}.")))
/// }
///
/// fn pages() -> Router {
///     Router::new().route("/my-areas", get(areas))
/// }
///
/// areaway_web::staff_pages!(pages);
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! staff_pages {
    ($function:path) => {
        $crate::__private::inventory::submit! { $crate::__private::Routes(|_| $function()) }
    };
}
