//! Keeps out pages on other sites, including those that rebind their own name to this server.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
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

pub(crate) async fn known_host(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let sent = request.headers().get(HOST).map(HeaderValue::as_bytes).unwrap_or_default();
    let known = |sent: Authority| guard.hosts.iter().any(|it| it.eq_ignore_ascii_case(sent.host()));
    if !Authority::try_from(sent).is_ok_and(known) {
        return Err(forbidden("Host", sent, "--public-url or `http.allowed_hosts`"));
    }
    Ok(next.run(request).await)
}

pub(crate) async fn known_origin(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let foreign = request.headers().get_all(ORIGIN).iter().find(|it| !guard.origins.contains(it));
    if let Some(sent) = foreign {
        return Err(forbidden("Origin", sent.as_bytes(), "`http.allowed_origins`"));
    }
    Ok(next.run(request).await)
}

fn forbidden(header: &str, sent: &[u8], setting: &str) -> Refusal {
    let sent = String::from_utf8_lossy(&sent[..sent.len().min(200)]);
    let description = format!("The {header} {sent:?} is not allowed. {setting} can allow it.");
    Refusal::new(StatusCode::FORBIDDEN, "forbidden", description)
}
