//! Pages for the requests that no handler takes, which axum answers with an empty or a bare body.

use axum::Router;
use axum::extract::Request;
use axum::http::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Redirect, Response};

use crate::Page;

/// Gives a page with a way on to every unknown path, wrong method and unreadable form.
pub fn without_dead_ends(routes: Router) -> Router {
    routes.fallback(unknown).layer(from_fn(explain))
}

/// People and mail programs add a slash to the end of an address.
async fn unknown(method: Method, uri: Uri) -> Response {
    let path = uri.path().trim_end_matches('/');
    // To a browser, these would begin the name of another host.
    let is_local = !path.is_empty() && !path.starts_with("//") && !path.contains('\\');
    if method != Method::GET || path == uri.path() || !is_local {
        return StatusCode::NOT_FOUND.into_response();
    }
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::to(&format!("{path}{query}")).into_response()
}

/// Whether a request asks for a page, as a browser's does and a program's does not.
pub fn is_from_browser(headers: &HeaderMap) -> bool {
    let accept = headers.get(ACCEPT).and_then(|accept| accept.to_str().ok());
    accept.is_some_and(|accept| accept.contains("text/html"))
}

async fn explain(request: Request, next: Next) -> Response {
    let from_browser = is_from_browser(request.headers());
    let response = next.run(request).await;
    let status = response.status();
    let is_bare = match response.headers().get(CONTENT_TYPE) {
        None => true,
        // A program is better served by the text.
        Some(kind) => from_browser && kind.as_bytes().starts_with(b"text/plain"),
    };
    if !status.is_client_error() || !is_bare {
        return response;
    }
    // The other headers, such as `Allow` and those of CORS, still hold.
    let mut headers = response.into_parts().0.headers;
    headers.remove(CONTENT_TYPE);
    headers.remove(CONTENT_LENGTH);
    (headers, page(status).onward("Go to the start page", "/")).into_response()
}

fn page(status: StatusCode) -> Page {
    let (title, text) = match status {
        StatusCode::NOT_FOUND => (
            "There is no such page",
            "If you followed a link from an email or a chat, it may have been cut off. Copy the \
             whole link into the address bar, or ask whoever sent it for a new one.",
        ),
        StatusCode::METHOD_NOT_ALLOWED => (
            "This page cannot be opened by itself",
            "Its URL is only for a form or an app. Nothing was changed. Go back to where you \
             began, and start again there.",
        ),
        _ => (
            "The request could not be read",
            "Nothing was changed. Check that the link was copied whole, or go back, reload the \
             page and try again.",
        ),
    };
    Page::error(status, title, text)
}
