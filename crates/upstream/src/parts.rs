//! A request as it is put together, before it has an address or credentials.

use reqwest::Method;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::address::encode;

/// A request's method, path and values. [`Request`](crate::Request) says what each value does.
#[derive(Default)]
pub struct Parts {
    pub(crate) upstream: String,
    pub(crate) method: Method,
    /// Whether it may change something, and so is not sent in a dry run.
    pub changes: bool,
    pub(crate) template: String,
    pub(crate) path: Vec<(String, String)>,
    /// Each is an encoded `name=value`.
    pub(crate) query: Vec<String>,
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) body: Option<Json>,
    /// The body's type, if that is not `application/json`.
    pub media_type: Option<String>,
    /// What a dry run shows in place of the request, if that holds values which are not the caller's.
    pub shown: Option<Json>,
    /// The first value that could not be written, which sending reports.
    pub(crate) fault: Option<String>,
}

impl Parts {
    /// A request with no values yet.
    pub fn new(upstream: &str, method: Method, template: &str) -> Self {
        Self {
            upstream: upstream.into(),
            changes: method != Method::GET,
            method,
            template: template.into(),
            ..Self::default()
        }
    }

    /// Fills in the path's `{name}`.
    pub fn add_path(&mut self, name: &str, value: impl Serialize) {
        let value = texts(&self.json(value)).join(",");
        self.path.push((name.into(), value));
    }

    /// Adds a query parameter, once for each item of a list.
    pub fn add_query(&mut self, name: &str, value: impl Serialize) {
        let value = self.json(value);
        self.query.extend(pairs(name, &value));
    }

    /// Adds a list as one query parameter.
    pub fn add_joined_query(&mut self, name: &str, values: impl Serialize, between: &str) {
        let items: Vec<_> = texts(&self.json(values)).iter().map(|item| encode(item)).collect();
        // A bare comma separates items, and an encoded one belongs to an item.
        let between = if between == "," { between.into() } else { encode(between) };
        if !items.is_empty() {
            self.query.push(format!("{}={}", encode(name), items.join(&between)));
        }
    }

    /// Adds a header.
    pub fn add_header(&mut self, name: &str, value: impl Serialize) {
        let items = texts(&self.json(value));
        if !items.is_empty() {
            self.headers.push((name.into(), items.join(",")));
        }
    }

    /// Sets the whole body.
    pub fn set_body(&mut self, value: impl Serialize) {
        self.body = Some(self.json(value)).filter(|body| !body.is_null());
    }

    /// Sets one property of the body, unless the value is null.
    pub fn add_field(&mut self, name: &str, value: impl Serialize) {
        let value = Some(self.json(value)).filter(|value| !value.is_null());
        self.add_nullable_field(name, value);
    }

    /// Sets one property of the body if there is a value, even to null.
    pub fn add_nullable_field(&mut self, name: &str, value: Option<impl Serialize>) {
        let value = value.map(|value| self.json(value));
        match (self.body.get_or_insert_with(|| json!({})), value) {
            (Json::Object(_), None) => {}
            (Json::Object(body), Some(value)) => _ = body.insert(name.into(), value),
            _ => self.fault = Some(format!("`{name}` is set in a body that is no object")),
        }
    }

    fn json(&mut self, value: impl Serialize) -> Json {
        let written = serde_json::to_value(value).map(without_needless_fractions);
        written.map_err(|error| self.fault = Some(error.to_string())).unwrap_or_default()
    }
}

/// Writes `42.0` as `42`. Many APIs describe an id or a limit as a `number`, which is an `f64`
/// here, and then refuse anything but digits.
fn without_needless_fractions(mut value: Json) -> Json {
    /// Beyond this a float no longer holds every whole number.
    const EXACT: f64 = (1u64 << 53) as f64;
    let inner: Vec<&mut Json> = match &mut value {
        Json::Array(items) => items.iter_mut().collect(),
        Json::Object(fields) => fields.values_mut().collect(),
        Json::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() <= EXACT);
            return whole.map_or(value, |whole| (whole as i64).into());
        }
        _ => Vec::new(),
    };
    for item in inner {
        *item = without_needless_fractions(item.take());
    }
    value
}

fn texts(value: &Json) -> Vec<String> {
    match value {
        Json::Null => Vec::new(),
        Json::String(text) => vec![text.clone()],
        Json::Array(items) => items.iter().flat_map(texts).collect(),
        other => vec![other.to_string()],
    }
}

/// `name=item` for each item, as a query and a form both write it.
pub(crate) fn pairs(name: &str, value: &Json) -> Vec<String> {
    texts(value).iter().map(|item| format!("{}={}", encode(name), encode(item))).collect()
}
