//! Copies a result's JSON into `structuredContent`, once rmcp has made the answer.
//!
//! rmcp takes that member only as a tree of values. For a page of records, building the tree and
//! writing it out would cost more than all the rest of the call.

use std::sync::{Arc, OnceLock};

use axum::body::{Body, to_bytes};
use axum::response::Response;
use serde_json::{Map, Value};

/// No string can hold this, since its quotes would be escaped.
const KEY: &str = r#""structuredContent":"#;
const BLANK: &str = "{}";

#[derive(Clone, Default)]
pub(crate) struct Structured(Arc<OnceLock<String>>);

impl Structured {
    /// Keeps a JSON object's text, and gives what rmcp is to write in its place.
    pub(crate) fn keep(&self, json: &str) -> Value {
        self.0.get_or_init(|| json.to_owned());
        Map::new().into()
    }

    pub(crate) async fn fill(&self, answer: Response) -> Response {
        let Some(json) = self.0.get() else { return answer };
        let (head, body) = answer.into_parts();
        let body = to_bytes(body, usize::MAX).await.expect("rmcp's answer is in memory");
        let text = str::from_utf8(&body).expect("it is JSON");
        let around = text.rsplit_once(KEY);
        let body = match around.and_then(|(before, rest)| Some((before, rest.strip_prefix(BLANK)?)))
        {
            Some((before, after)) => Body::from([before, KEY, json, after].concat()),
            None => body.into(),
        };
        Response::from_parts(head, body)
    }
}
