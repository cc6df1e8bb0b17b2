//! Recognises the requests that are answered in front of rmcp: a plain `tools/list` or `tools/call`.
//!
//! rmcp would parse each again, start a service for it and build its result as a tree of values,
//! which costs more than all of the gate's checks. Whatever is in the least unusual is still left to
//! it, so that it alone words the protocol's errors. Tests hold both ways to the same answers.

use axum::http::{HeaderMap, HeaderValue};
use rmcp::model::RequestMetaObject;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::client::{Client, VERSIONS};

/// The sender, if the headers and the message are just as its revision asks, and the message has no
/// parameters but `known` and `_meta`.
pub(crate) fn client(headers: &HeaderMap, message: &Value, known: &[&str]) -> Option<Client> {
    let id = &message["id"];
    let is_request = message["jsonrpc"] == "2.0"
        && (id.is_string() || id.is_i64())
        && keys_are(message.as_object()?, |key| {
            ["jsonrpc", "id", "method", "params"].contains(&key)
        });
    if !is_request {
        return None;
    }
    if let Some(params) = message.get("params")
        && !keys_are(params.as_object()?, |key| key == "_meta" || known.contains(&key))
    {
        return None;
    }
    let params = &message["params"];
    let meta = match params.get("_meta") {
        Some(meta) => RequestMetaObject::deserialize(meta).ok()?,
        None => RequestMetaObject::new(),
    };
    let version = if headers.contains_key("mcp-protocol-version") {
        let sent = only(headers, "mcp-protocol-version")?;
        VERSIONS.iter().find(|known| sent == known.as_str())?
    } else {
        VERSIONS.first()?
    };
    let repeats = |header: &str, field: &Value| {
        only(headers, header).is_some_and(|sent| sent.to_str().is_ok_and(|text| field == text))
    };
    let is_usual = if version.has_initialize() {
        meta.protocol_version().is_none()
    } else {
        meta.protocol_version().as_ref() == Some(version)
            && meta.missing_required_keys(version).is_empty()
            && repeats("mcp-method", &message["method"])
            && params.get("name").is_none_or(|name| repeats("mcp-name", name))
    };
    is_usual.then(|| Client::new(version.clone(), &meta))
}

fn keys_are(object: &Map<String, Value>, is_known: impl Fn(&str) -> bool) -> bool {
    object.keys().all(|key| is_known(key))
}

/// The header's value, if it was sent exactly once.
fn only<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a HeaderValue> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())
}
