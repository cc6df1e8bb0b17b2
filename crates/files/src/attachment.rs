//! A file as an HTTP response.

use areaway_core::Result;
use areaway_core::host::download_headers;
use axum::body::Body;
use axum::response::{IntoResponse, Response};

use crate::File;

impl File {
    /// Streams it as a download named `file_name`. No browser renders it, whatever it holds.
    pub async fn attachment(&self, file_name: &str) -> Result<Response> {
        let found = self.open().await?;
        let headers = download_headers(file_name, found.meta.size);
        Ok((headers, Body::from_stream(found.into_stream())).into_response())
    }
}
