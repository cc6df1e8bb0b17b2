//! Sends one request: rehearsal, credentials, retries, and what the gate learns of its effect.

use std::time::Duration;

use areaway_core::__private::Session;
use areaway_core::host::{SPAN_TARGET, Trace};
use areaway_core::{Code, Error, Handle, Remote, Result, refuse};
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use serde_json::{Value as Json, json};
use tokio::time::{Instant, sleep, timeout_at};
use tracing::Span;
use tracing::field::Empty;
use url::Url;

use crate::failure::{Failure, causes, retry_after};
use crate::identity::Subject;
use crate::parts::{Parts, pairs};
use crate::pointers::Pointers;
use crate::reply::{Received, read_body};
use crate::secrets::{blank, blank_body, secrets_in_headers};
use crate::service::{Target, Upstreams, sensitive};
use crate::{Object, Reply, address};

const FORM: &str = "application/x-www-form-urlencoded";
/// Ends the wait before the gate would, so that the error can say which upstream was slow.
const MARGIN: Duration = Duration::from_millis(200);
const FIRST_PAUSE_MS: u64 = 100;

/// A request with everything but its credentials.
struct Outgoing<'a> {
    target: &'a Target,
    parts: &'a Parts,
    subject: Subject,
    url: Url,
    headers: HeaderMap,
    body: String,
    deadline: Instant,
}

pub(crate) async fn run<M>(parts: Parts, remote: &mut Remote<M>) -> Result<Received> {
    let upstreams = remote.service::<Upstreams>()?;
    let session = remote.session_mut();
    let (target, tenant) = upstreams.find(&parts.upstream, session.area().unwrap_or_default())?;
    exchange(parts, target, tenant, session).await
}

/// Sends a request for a tool that was made at run time, and so has no handle.
pub async fn send(
    parts: Parts,
    target: &Target,
    tenant: &str,
    session: &mut Session,
) -> Result<Reply> {
    let limit = session.settings().limits.result_bytes;
    exchange(parts, target, tenant, session).await?.into_reply(limit)
}

async fn exchange(
    parts: Parts,
    target: &Target,
    tenant: &str,
    session: &mut Session,
) -> Result<Received> {
    let outgoing = Outgoing::new(target, &parts, tenant, session)?;
    if parts.changes {
        if !session.may_write() {
            return Err(Error::internal("a read-only tool tried to send a changing request"));
        }
        session.sending(|| parts.shown.clone().unwrap_or_else(|| outgoing.shown()))?;
    }
    let mut retried = 0;
    let mut may_have_acted = false;
    loop {
        let span = span(&parts);
        let trace = trace_headers(&span, session);
        let failure = match outgoing.attempt(trace, &span).await {
            Ok(answer) => return Ok(answer),
            Err(failure) => failure,
        };
        span.record("otel.status_code", "error");
        drop(span);
        may_have_acted |= failure.may_have_acted();
        tracing::warn!(
            request = %session.request_id(),
            upstream = parts.upstream,
            method = %parts.method,
            path = parts.template,
            why = %failure,
            "an upstream request failed"
        );
        let Some(pause) = outgoing.pause(&failure, retried) else {
            if parts.changes && !may_have_acted {
                session.had_no_effect();
            }
            return Err(Error::refused_as(
                Code::Upstream,
                failure.advice(target, session.request_id()),
            ));
        };
        sleep(pause).await;
        retried += 1;
    }
}

impl<'a> Outgoing<'a> {
    fn new(target: &'a Target, parts: &'a Parts, tenant: &str, session: &Session) -> Result<Self> {
        if let Some(fault) = &parts.fault {
            return Err(Error::internal(fault));
        }
        let path = address::path(target, &parts.template, &parts.path)?;
        let mut headers = headers(target, parts, tenant, session)?;
        let media_type = parts.media_type.as_deref().unwrap_or("application/json");
        let body = match &parts.body {
            None => String::new(),
            Some(Json::Object(fields)) if media_type == FORM => {
                let all = fields.iter().flat_map(|(name, value)| pairs(name, value));
                all.collect::<Vec<_>>().join("&")
            }
            Some(body) => body.to_string(),
        };
        if parts.body.is_some() {
            headers.insert(CONTENT_TYPE, media_type.parse()?);
        } else if parts.changes {
            // Some servers answer 411 to a POST that does not say that it is empty.
            headers.insert(reqwest::header::CONTENT_LENGTH, 0.into());
        }
        let subject = Subject::calling(session, tenant);
        let url = address::url(&target.base, &path, &parts.query.join("&"));
        let wait = target.timeout.min(session.time_left().saturating_sub(MARGIN));
        Ok(Self { target, parts, subject, url, headers, body, deadline: Instant::now() + wait })
    }

    /// What a dry run and a confirmation show: nothing of the operator's but the tenant.
    fn shown(&self) -> Json {
        let Parts { upstream, method, headers, body, .. } = self.parts;
        let base = self.target.base.path().trim_end_matches('/');
        let path = &self.url[url::Position::BeforePath..];
        let path = path.strip_prefix(base).unwrap_or(path);
        let mut shown = json!({ "upstream": upstream, "method": method.as_str(), "path": path });
        if !headers.is_empty() {
            let own = headers.iter().map(|(name, value)| (name.to_string(), json!(value)));
            shown["headers"] = own.collect::<Object>().into();
        }
        if let Some(body) = body {
            shown["body"] = body.clone();
        }
        shown
    }

    async fn attempt(&self, trace: HeaderMap, span: &Span) -> Result<Received, Failure> {
        let Self { target, parts, deadline, .. } = *self;
        let secret = timeout_at(deadline, target.credentials.secret(target, &self.subject)).await;
        let secret = secret.unwrap_or_else(|_| Err("the token endpoint is too slow".into()));
        let secret = secret.map_err(Failure::NoCredentials)?;
        let mut headers = trace;
        headers.extend(self.headers.clone());
        if let Some((name, value)) = secret.as_deref().map(|it| target.credentials.header(it)) {
            headers.insert(name, sensitive(&value).map_err(Failure::NoCredentials)?);
        }
        let mut request = target.http.request(parts.method.clone(), self.url.clone());
        if parts.body.is_some() {
            request = request.body(self.body.clone());
        }
        // Some servers quote the request's headers, above all when they refuse it.
        let mut secrets = secrets_in_headers(&target.headers);
        secrets.extend(secret);
        let clean = |text: &str| {
            let mut text = text.to_owned();
            blank(&mut text, &secrets);
            text
        };
        let exchange = async {
            let response = request.headers(headers).send().await?;
            let status = response.status();
            let wait = retry_after(response.headers());
            let pointers = Pointers::read(response.headers(), &self.url, &target.base, clean);
            let body = read_body(response, target.response_bytes).await?;
            reqwest::Result::Ok((status, wait, pointers, body))
        };
        let (status, wait, pointers, body) = match timeout_at(deadline, exchange).await {
            Ok(Ok(answered)) => answered,
            Ok(Err(error)) if error.is_connect() => return Err(Failure::Unreached(causes(error))),
            Ok(Err(error)) => return Err(Failure::Broken(causes(error))),
            Err(_) => return Err(Failure::TimedOut),
        };
        span.record("http.response.status_code", i64::from(status.as_u16()));
        let body = body.map(|bytes| {
            let mut text = String::from_utf8_lossy(&bytes).into_owned();
            blank_body(&mut text, &secrets);
            text
        });
        if !status.is_success() {
            let stale = status == 401 && target.credentials.forget(&self.subject);
            return Err(Failure::Status { status, wait, stale, body: body.unwrap_or_default() });
        }
        Ok(Received {
            upstream: parts.upstream.clone(),
            status: status.as_u16(),
            changed: parts.changes,
            limit: target.response_bytes,
            body,
            pointers,
        })
    }

    /// How long to wait before another attempt, if there is to be one.
    fn pause(&self, failure: &Failure, retried: u8) -> Option<Duration> {
        let idempotent = !self.parts.changes || self.parts.method.is_idempotent();
        if !idempotent || !failure.may_pass() || retried >= self.target.retries {
            return None;
        }
        let usual = FIRST_PAUSE_MS << retried.min(5);
        let usual = Duration::from_millis(fastrand::u64(usual..usual * 2));
        let pause = failure.wait().map_or(usual, |asked| asked.max(usual));
        let left = self.deadline.saturating_duration_since(Instant::now());
        (pause < left.saturating_sub(MARGIN)).then_some(pause)
    }
}

/// The tool's own first, so that the operator's replace them.
fn headers(target: &Target, parts: &Parts, tenant: &str, session: &Session) -> Result<HeaderMap> {
    let mut headers = HeaderMap::from_iter([(ACCEPT, "application/json, */*;q=0.5".parse()?)]);
    for (name, value) in &parts.headers {
        let Ok(value) = HeaderValue::from_str(value) else {
            refuse!(
                InvalidArguments,
                "`{name}` goes into a header, so it must be one line of text."
            );
        };
        headers.insert(name.parse::<HeaderName>()?, value);
    }
    headers.insert("x-request-id", session.request_id().to_string().parse()?);
    headers.extend(target.headers.clone());
    if let Some(name) = &target.tenant_header {
        headers.insert(name, tenant.parse()?);
    }
    Ok(headers)
}

/// One attempt's span. It has the path's template, and so none of the arguments.
fn span(parts: &Parts) -> Span {
    tracing::info_span!(
        target: SPAN_TARGET,
        parent: None,
        "upstream",
        otel.name = format!("{} {}", parts.method, parts.template),
        otel.kind = "client",
        otel.status_code = Empty,
        areaway.upstream = parts.upstream,
        http.request.method = parts.method.as_str(),
        url.template = parts.template,
        http.response.status_code = Empty,
    )
}

fn trace_headers(span: &Span, session: &Session) -> HeaderMap {
    let fields = match Trace::start(span, session.trace()) {
        Some(trace) => trace.headers(),
        // With no trace to join, the request id starts one, so that both logs can be matched.
        None => {
            let parent =
                format!("00-{}-{:016x}-00", session.request_id().simple(), fastrand::u64(1..));
            [("traceparent".to_owned(), parent)].into()
        }
    };
    // A `tracestate` from `_meta` may hold what no header can.
    let header = |(name, value): (String, String)| {
        Some((name.parse::<HeaderName>().ok()?, value.parse::<HeaderValue>().ok()?))
    };
    fields.into_iter().filter_map(header).collect()
}
