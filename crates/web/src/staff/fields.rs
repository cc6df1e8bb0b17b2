//! Reads a form's fields, with bounds on the memory and the time that its sender can take.

use std::time::Duration;

use axum::Form;
use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::Page;

/// Anyone can send this much, on every connection, since it counts against nobody's share.
pub(super) const SIGNED_OUT_BYTES: usize = 64 * 1024;
/// A short field takes many times its own size in memory.
const MAX_FIELDS: usize = 10_000;
const ARRIVES_WITHIN: Duration = Duration::from_secs(30);

#[areaway_core::__private::boxed]
pub(super) async fn read(
    request: Request,
    most_bytes: usize,
) -> Result<Vec<(String, String)>, Response> {
    let (head, body) = request.into_parts();
    let Ok(read) = tokio::time::timeout(ARRIVES_WITHIN, to_bytes(body, most_bytes)).await else {
        let text = "The form took too long to arrive. Go back, and send it again.";
        return Err(refusal(StatusCode::REQUEST_TIMEOUT, text));
    };
    // The other cause is a broken connection, and then nobody reads the answer.
    let bytes = read.map_err(|_| too_large())?;
    let separators = bytes.iter().filter(|byte| **byte == b'&').count();
    if separators >= MAX_FIELDS {
        return Err(too_large());
    }
    let request = Request::from_parts(head, Body::from(bytes));
    let form = Form::<Vec<(String, String)>>::from_request(request, &()).await;
    let Form(fields) = form.map_err(IntoResponse::into_response)?;
    Ok(fields)
}

fn too_large() -> Response {
    let text = "The form is too large. Go back and shorten it. If your session has ended, sign in \
                from another tab first.";
    refusal(StatusCode::PAYLOAD_TOO_LARGE, text)
}

fn refusal(status: StatusCode, text: &str) -> Response {
    Page::error(status, "Nothing was changed", text).into_response()
}
