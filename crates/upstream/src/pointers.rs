//! What an answer's headers point to: the next page, and what a request has created.
//!
//! Only a query or a path is passed on. The upstream's address is the operator's business.

use reqwest::header::{HeaderMap, LINK, LOCATION};
use url::Url;

use crate::Object;

#[derive(Clone, Default)]
pub(crate) struct Pointers {
    /// The query parameters of the next page, if there is one.
    pub(crate) next: Option<Object>,
    pub(crate) location: Option<String>,
}

impl Pointers {
    /// `clean` takes out of a header what must not reach the caller.
    pub(crate) fn read(
        headers: &HeaderMap,
        request: &Url,
        base: &Url,
        clean: impl Fn(&str) -> String,
    ) -> Self {
        let links = headers.get_all(LINK).iter().filter_map(|header| header.to_str().ok());
        let next = links.filter_map(next_link).find_map(|target| request.join(target).ok());
        let location = headers.get(LOCATION).and_then(|it| request.join(it.to_str().ok()?).ok());
        Self {
            next: next.map(|url| parameters(&url, &clean)),
            location: location.map(|url| clean(path_below(&url, base))),
        }
    }
}

/// The target of the link with the relation `next`, as in `<?page=2>; rel="next"` (RFC 8288).
fn next_link(header: &str) -> Option<&str> {
    header.split('<').find_map(|link| {
        let (target, attributes) = link.split_once('>')?;
        let mut attributes = attributes.split([';', ',']).filter_map(|it| it.split_once('='));
        let (_, relations) =
            attributes.find(|(name, _)| name.trim().eq_ignore_ascii_case("rel"))?;
        let mut relations = relations.trim().trim_matches('"').split(' ');
        relations.any(|relation| relation.eq_ignore_ascii_case("next")).then_some(target)
    })
}

/// A parameter that is repeated becomes a list.
fn parameters(url: &Url, clean: impl Fn(&str) -> String) -> Object {
    let mut parameters = Object::new();
    for (name, value) in url.query_pairs() {
        let value = clean(&value).into();
        match parameters.get_mut(&*name) {
            None => _ = parameters.insert(name.into_owned(), value),
            Some(serde_json::Value::Array(values)) => values.push(value),
            Some(first) => *first = vec![first.take(), value].into(),
        }
    }
    parameters
}

fn path_below<'a>(url: &'a Url, base: &Url) -> &'a str {
    let below = url.path().strip_prefix(base.path().trim_end_matches('/'));
    below.filter(|path| path.starts_with('/')).unwrap_or(url.path())
}
