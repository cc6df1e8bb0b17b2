//! Sends the file of an export's link.

use areaway_core::host::{EXPORT_PATH, ExportFile, download_headers};
use areaway_core::{Code, Entrance, Error};
use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::StreamExt;
use tokio_util::io::ReaderStream;

use crate::Page;

const CHUNK_BYTES: usize = 64 << 10;

pub(crate) fn routes(entrance: Entrance) -> Router {
    Router::new().route(&format!("{EXPORT_PATH}/{{secret}}"), get(send)).with_state(entrance)
}

async fn send(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Response {
    match entrance.export(&secret).await {
        Ok(Some(export)) => attachment(export),
        Ok(None) => dead_link().into_response(),
        Err(error) => failure(error).into_response(),
    }
}

fn attachment(export: ExportFile) -> Response {
    let ExportFile { name, size, file, share } = export;
    let headers = download_headers(&name, size);
    let chunks = ReaderStream::with_capacity(file, CHUNK_BYTES).inspect(move |_| {
        let _held_until_sent = &share;
    });
    (headers, Body::from_stream(chunks)).into_response()
}

fn dead_link() -> Page {
    let text = "An export's link lasts ten minutes, and only while you may see its records. Check \
                that it was copied whole, or ask your assistant for a new one.";
    Page::error(StatusCode::NOT_FOUND, "This link does not work", text)
}

fn failure(error: Error) -> Page {
    let status = match error.code() {
        Code::Busy | Code::Conflict => StatusCode::TOO_MANY_REQUESTS,
        Code::Limit | Code::Timeout => StatusCode::UNPROCESSABLE_ENTITY,
        Code::Internal | Code::Unavailable => return Page::internal(error),
        _ => return dead_link(),
    };
    Page::error(status, "The file could not be made", &error.to_string())
}
