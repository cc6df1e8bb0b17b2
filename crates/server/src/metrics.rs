//! `/metrics`, which has a listener of its own and asks for no token.

use areaway_core::host::Gate;
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

/// The one route of the metrics' listener.
pub fn metrics_router(gate: Gate) -> Router {
    Router::new().route("/metrics", get(scrape)).with_state(gate)
}

async fn scrape(State(gate): State<Gate>) -> Response {
    match gate.metrics().await {
        Ok(text) => ([(CONTENT_TYPE, "text/plain; version=0.0.4")], text).into_response(),
        Err(error) => {
            tracing::error!(%error, "cannot gather the metrics");
            StatusCode::INTERNAL_SERVER_ERROR.into_response()
        }
    }
}

/// What passes each answer on, and counts the errors among them.
pub(crate) fn count_errors(gate: Gate) -> impl Fn(Response) -> Response + Clone {
    move |response| {
        if response.status() >= StatusCode::BAD_REQUEST {
            gate.count_http_error(response.status().as_str());
        }
        response
    }
}
