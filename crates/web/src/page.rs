use std::fmt::Display;
use std::sync::LazyLock;

use askama::Template;
use aws_lc_rs::digest::{SHA256, digest};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

/// Browsers hash the style after turning line endings into `\n`, so a checkout's must not count.
static STYLE: LazyLock<String> = LazyLock::new(|| {
    include_str!("style.css").lines().map(str::trim).collect::<Vec<_>>().join(" ")
});

/// There is no `form-action`: Chrome applies it to the redirects that follow a form, and consent
/// ends in a redirect to the client.
static POLICY: LazyLock<String> = LazyLock::new(|| {
    let style = STANDARD.encode(digest(&SHA256, STYLE.as_bytes()));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; img-src 'self' data:; base-uri 'none'; \
         frame-ancestors 'none'"
    )
});

/// An HTML response in the shared layout, which cannot be framed, cached or made to run a script.
#[derive(Debug)]
#[must_use]
pub struct Page {
    title: String,
    content: askama::Result<String>,
    status: StatusCode,
    wide: bool,
    onward: Option<Onward>,
}

#[derive(Debug)]
struct Onward {
    label: String,
    href: String,
}

#[derive(Template)]
#[template(path = "layout.html")]
struct Layout<'a> {
    title: &'a str,
    style: &'a str,
    content: &'a str,
    wide: bool,
    onward: Option<Onward>,
}

#[derive(Template)]
#[template(path = "message.html")]
struct Message<'a> {
    title: &'a str,
    text: &'a str,
    failed: bool,
}

impl Page {
    /// A page with this title in the browser's tab. The content brings its own `h1`.
    pub fn new(title: impl Into<String>, content: &impl Template) -> Self {
        Self {
            title: title.into(),
            content: content.render(),
            status: StatusCode::OK,
            wide: false,
            onward: None,
        }
    }

    /// A page that says that something is finished.
    pub fn done(title: &str, text: &str) -> Self {
        Self::new(title, &Message { title, text, failed: false })
    }

    /// A page that says what went wrong and what the person can do about it.
    pub fn error(status: StatusCode, title: &str, text: &str) -> Self {
        Self::new(title, &Message { title, text, failed: true }).status(status)
    }

    /// Logs a fault of the server's own, and shows the person none of its detail.
    pub fn internal(error: impl Display) -> Self {
        tracing::error!(%error, "a page failed");
        let text = "The fault is the server's, and it has been logged. Try again in a moment.";
        Self::error(StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong", text)
    }

    /// Answers with this status in place of 200.
    pub fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    /// Ends the page with a button that leads to `path` on this server.
    pub fn onward(self, label: &str, path: &str) -> Self {
        Self { onward: Some(Onward { label: label.into(), href: path.into() }), ..self }
    }

    /// Widens the card from a form's width to a text's.
    pub fn wide(self) -> Self {
        Self { wide: true, ..self }
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        let Self { title, content, status, wide, onward } = self;
        let html = content.and_then(|content| {
            Layout { title: &title, style: &STYLE, content: &content, wide, onward }.render()
        });
        let headers = [
            (header::CONTENT_SECURITY_POLICY, POLICY.as_str()),
            (header::X_FRAME_OPTIONS, "DENY"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // Addresses hold link tokens. `no-referrer` would also blank the `Origin` of our forms.
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        match html {
            Ok(html) => (status, headers, Html(html)).into_response(),
            Err(error) => Self::internal(error).into_response(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_stays_text() {
        let page = Page::error(StatusCode::GONE, "<b>Gone</b>", "<script>alert(1)</script>");
        let content = page.content.unwrap();
        assert!(content.contains("alert(1)"));
        assert!(!content.contains("<b>") && !content.contains("<script>"), "{content}");
    }
}
