use askama::Template;
use axum::Router;
use axum::routing::get;

use crate::Page;

#[derive(Template, Clone)]
#[template(path = "home.html")]
struct Home {
    mcp_url: String,
    account: bool,
}

/// The page at `/`, which says how to connect a client to `mcp_url`.
pub fn home(mcp_url: &str) -> Router {
    route(Home { mcp_url: mcp_url.to_owned(), account: false })
}

/// The same page with a link to `/account`, for a server that runs the built-in provider.
pub fn home_with_account(mcp_url: &str) -> Router {
    route(Home { mcp_url: mcp_url.to_owned(), account: true })
}

fn route(home: Home) -> Router {
    Router::new().route("/", get(async move || Page::new("Connect your assistant", &home).wide()))
}
