//! A file as an HTTP response.

use areaway_core::Result;
use axum::body::Body;
use axum::http::header;
use axum::response::Response;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::File;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

impl File {
    /// Streams it as a download named `file_name`. No browser renders it, whatever it holds.
    pub async fn attachment(&self, file_name: &str) -> Result<Response> {
        let found = self.open().await?;
        let response = Response::builder()
            .header(header::CONTENT_TYPE, "application/octet-stream")
            .header(header::CONTENT_LENGTH, found.meta.size)
            .header(header::CONTENT_DISPOSITION, disposition(file_name))
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox")
            .header(header::CACHE_CONTROL, "no-store");
        Ok(response.body(Body::from_stream(found.into_stream()))?)
    }
}

/// RFC 6266: the exact name, and a plain one for clients such as curl that know no other.
fn disposition(file_name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || " .-()".contains(c) { c } else { '_' };
    let plain: String = file_name.chars().map(plain).collect();
    let exact = utf8_percent_encode(file_name, ESCAPED);
    format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{exact}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_stays_inside_its_header() {
        assert_eq!(
            super::disposition("é\";\r\n.pdf"),
            "attachment; filename=\"_____.pdf\"; filename*=UTF-8''%C3%A9%22%3B%0D%0A.pdf"
        );
    }
}
