//! Keeps out pages on other sites, including those that rebind their own name to this server.

use std::future::{Ready, ready};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::future::Either;
use tower::{Layer, Service};
use tower_http::cors::{AllowHeaders, CorsLayer};
use url::Url;

use crate::refusal::Refusal;
use crate::{Address, HttpSettings};

pub(crate) struct Guard {
    hosts: Vec<String>,
    origins: Vec<HeaderValue>,
}

impl Guard {
    pub(crate) fn new(address: &Address, settings: &HttpSettings) -> Result<Arc<Self>, String> {
        let mut hosts =
            [address.host(), "localhost", "127.0.0.1", "[::1]"].map(Into::into).to_vec();
        for host in &settings.allowed_hosts {
            let wrong = |_| format!("`http.allowed_hosts`: `{host}` is not a host name");
            hosts.push(host.parse::<Authority>().map_err(wrong)?.host().to_owned());
        }
        let configured = settings.allowed_origins.iter().map(String::as_str);
        let origins = configured.chain([address.public_url()]).map(origin);
        Ok(Arc::new(Self { hosts, origins: origins.collect::<Result<_, _>>()? }))
    }

    pub(crate) fn host_check(self: &Arc<Self>) -> Check {
        Check { guard: self.clone(), test: known_host }
    }

    pub(crate) fn origin_check(self: &Arc<Self>) -> Check {
        Check { guard: self.clone(), test: known_origin }
    }

    pub(crate) fn cors(&self) -> CorsLayer {
        CorsLayer::new()
            .allow_origin(self.origins.clone())
            .allow_methods([Method::POST, Method::GET, Method::DELETE])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([WWW_AUTHENTICATE, RETRY_AFTER])
            .max_age(Duration::from_secs(3600))
    }
}

fn origin(text: &str) -> Result<HeaderValue, String> {
    let origin = Url::parse(text).ok().and_then(|url| {
        let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
        HeaderValue::try_from(format!("{}://{}{port}", url.scheme(), url.host_str()?)).ok()
    });
    origin.filter(|_| !text.contains('*')).ok_or_else(|| {
        format!("`http.allowed_origins`: `{text}` is not an origin such as https://app.example.com")
    })
}

fn known_host(guard: &Guard, headers: &HeaderMap) -> Result<(), Refusal> {
    let sent = headers.get(HOST).map(HeaderValue::as_bytes).unwrap_or_default();
    let known = |sent: Authority| guard.hosts.iter().any(|it| it.eq_ignore_ascii_case(sent.host()));
    if !Authority::try_from(sent).is_ok_and(known) {
        return Err(forbidden("Host", sent, "--public-url or `http.allowed_hosts`"));
    }
    Ok(())
}

fn known_origin(guard: &Guard, headers: &HeaderMap) -> Result<(), Refusal> {
    let foreign = headers.get_all(ORIGIN).iter().find(|it| !guard.origins.contains(it));
    if let Some(sent) = foreign {
        return Err(forbidden("Origin", sent.as_bytes(), "`http.allowed_origins`"));
    }
    Ok(())
}

fn forbidden(header: &str, sent: &[u8], setting: &str) -> Refusal {
    let sent = String::from_utf8_lossy(&sent[..sent.len().min(200)]);
    let description = format!("The {header} {sent:?} is not allowed. {setting} can allow it.");
    Refusal::new(StatusCode::FORBIDDEN, "forbidden", description)
}

/// A layer that refuses requests by their headers. axum's `from_fn` would do, but for each request
/// it clones and boxes all the services within it.
#[derive(Clone)]
pub(crate) struct Check {
    guard: Arc<Guard>,
    test: fn(&Guard, &HeaderMap) -> Result<(), Refusal>,
}

#[derive(Clone)]
pub(crate) struct Checked<S> {
    check: Check,
    inner: S,
}

impl<S> Layer<S> for Check {
    type Service = Checked<S>;

    fn layer(&self, inner: S) -> Checked<S> {
        Checked { check: self.clone(), inner }
    }
}

impl<S: Service<Request, Response = Response>> Service<Request> for Checked<S> {
    type Response = Response;
    type Error = S::Error;
    type Future = Either<S::Future, Ready<Result<Response, S::Error>>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        match (self.check.test)(&self.check.guard, request.headers()) {
            Ok(()) => Either::Left(self.inner.call(request)),
            Err(refusal) => Either::Right(ready(Ok(refusal.into_response()))),
        }
    }
}
