//! Answers an ordinary `tools/list` from the gate's cached bytes.

use std::convert::Infallible;

use areaway_core::host::{Admitted, Gate};
use axum::body::{Body, Bytes};
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde_json::Value;

use crate::handler::Signature;
use crate::ordinary;

/// How long a client may keep a listing. A change of role shows after this at the latest.
pub(crate) const TTL_MS: u64 = 60_000;

pub(crate) fn answer(
    gate: &Gate,
    signature: &Signature,
    caller: &Admitted,
    headers: &HeaderMap,
    message: &Value,
) -> Option<Response> {
    let id = &message["id"];
    let hints = if ordinary::client(headers, message, &[])?.is_stateless() {
        let meta = serde_json::to_string(&signature.0).ok()?;
        format!(
            r#""resultType":"complete","ttlMs":{TTL_MS},"cacheScope":"private","_meta":{meta},"#
        )
    } else {
        String::new()
    };
    let head = format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{{{hints}"tools":"#);
    let parts = [head.into(), Bytes::from_owner(gate.listing(caller)), "}}".into()];
    let length = [(CONTENT_LENGTH, parts.iter().map(Bytes::len).sum::<usize>())];
    let body = Body::from_stream(stream::iter(parts.map(Ok::<_, Infallible>)));
    Some(([(CONTENT_TYPE, "application/json")], length, body).into_response())
}
