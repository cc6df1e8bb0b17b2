//! Reads all of a server's tools, prompts and resources, within bounds.

use std::time::Duration;

use rmcp::model::{ClientRequest, Prompt, Resource, ResourceTemplate, Tool};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use tokio::time::{Instant, timeout_at};

use super::Connection;
use crate::definition::Listed;
use crate::fault::{Fault, METHOD_NOT_FOUND, quoted};
use crate::kind::Kind;

const MAX_PAGES: usize = 200;
const MAX_ENTRIES: usize = 5000;
const MAX_BYTES: usize = 8 << 20;

/// One of the protocol's lists.
struct List {
    kind: Kind,
    method: &'static str,
    /// The key of a page's entries.
    entries: &'static str,
    /// The key that tells one entry from another.
    identity: &'static str,
    read: fn(Json) -> serde_json::Result<Json>,
}

const TOOLS: List = List {
    kind: Kind::Tool,
    method: "tools/list",
    entries: "tools",
    identity: "name",
    read: through::<Tool>,
};
const PROMPTS: List = List {
    kind: Kind::Prompt,
    method: "prompts/list",
    entries: "prompts",
    identity: "name",
    read: through::<Prompt>,
};
const RESOURCES: List = List {
    kind: Kind::Resource,
    method: "resources/list",
    entries: "resources",
    identity: "uri",
    read: lasting_part,
};
const TEMPLATES: List = List {
    kind: Kind::Resource,
    method: "resources/templates/list",
    entries: "resourceTemplates",
    identity: "uriTemplate",
    read: through::<ResourceTemplate>,
};

/// `limit` is the time that the caller allows for all of it.
pub(super) async fn list_all(
    connection: &Connection,
    limit: Duration,
) -> Result<Vec<Listed>, Fault> {
    let started = Instant::now();
    let has = connection.capabilities();
    let mut others = Vec::new();
    if has.prompts.is_some() {
        others.push(PROMPTS);
    }
    if has.resources.is_some() {
        // Resources come last, since theirs is the list most likely to use up the time.
        others.extend([TEMPLATES, RESOURCES]);
    }

    let mut all = Vec::new();
    // Some servers that have only tools declare nothing at all.
    if has.tools.is_some() || others.is_empty() {
        all = TOOLS.read_all(connection).await?;
    }
    // The call that waits for this reading needs some time too.
    let deadline = Instant::now() + limit.saturating_sub(started.elapsed()) / 2;
    for list in others {
        let read = timeout_at(deadline, list.read_all(connection)).await;
        match read.unwrap_or_else(|_| Err(Fault::timed_out(limit))) {
            Ok(listed) => all.extend(listed),
            Err(Fault::Refused { code: METHOD_NOT_FOUND, .. }) => {}
            // One bad list must not cost the server its tools.
            Err(
                fault @ (Fault::Refused { .. }
                | Fault::Status(_)
                | Fault::TimedOut(_)
                | Fault::Malformed(_)
                | Fault::TooLarge(_)),
            ) => {
                let why = format!("asked for this list, the server {fault}");
                let name = list.kind.key(list.method);
                all.push(Listed { name, definition: Err(why), alias: None });
            }
            Err(fault) => return Err(fault),
        }
    }
    Ok(all)
}

impl List {
    async fn read_all(&self, connection: &Connection) -> Result<Vec<Listed>, Fault> {
        let method = self.method;
        let mut all = Vec::new();
        let mut bytes = 0;
        let mut params = json!({});
        for _ in 0..MAX_PAGES {
            let mut page = self.page(connection, params).await?;
            // The entries stay untyped here, so that a malformed one does not cost the others.
            let Some(Json::Array(entries)) = page.get_mut(self.entries).map(Json::take) else {
                return Err(Fault::Malformed(format!("its answer to {method} is no such list")));
            };
            bytes += entries.iter().map(|entry| entry.to_string().len()).sum::<usize>();
            all.extend(entries.into_iter().map(|entry| self.listed(entry)));
            if all.len() > MAX_ENTRIES || bytes > MAX_BYTES {
                break;
            }
            match page["nextCursor"].as_str() {
                None | Some("") => return Ok(all),
                Some(cursor) => params = json!({ "cursor": cursor }),
            }
        }
        Err(Fault::Malformed(format!(
            "its {method} does not end within {MAX_PAGES} pages, {MAX_ENTRIES} entries and \
             {MAX_BYTES} bytes"
        )))
    }

    /// Not through rmcp's `list_tools` and its kin, which may answer from a cache.
    async fn page(&self, connection: &Connection, params: Json) -> Result<Json, Fault> {
        let request = json!({ "method": self.method, "params": params });
        let request: ClientRequest = serde_json::from_value(request).expect("it is a request");
        match connection.peer().send_request(request).await {
            Ok(page) => Ok(json!(page)),
            Err(error) => Err(connection.fault(error).await),
        }
    }

    fn listed(&self, entry: Json) -> Listed {
        let name = self.kind.key(entry[self.identity].as_str().unwrap_or_default());
        let mut definition = (self.read)(entry).map_err(|error| {
            format!("its definition is malformed: {}", quoted(&error.to_string()))
        });
        if Kind::of(&name).0 != self.kind {
            definition = Err("it is a tool, under the name of something else".into());
        }
        Listed { name, definition, alias: None }
    }
}

/// Every definition passes through rmcp's type, so its digest does not depend on whether rmcp could
/// read the rest of its page.
fn through<T: DeserializeOwned + Serialize>(entry: Json) -> serde_json::Result<Json> {
    serde_json::from_value::<T>(entry).and_then(serde_json::to_value)
}

/// Without its size and time, or each edit of a file would need an approval.
fn lasting_part(resource: Json) -> serde_json::Result<Json> {
    let mut resource = through::<Resource>(resource)?;
    if let Json::Object(keys) = &mut resource {
        keys.retain(|key, _| key != "size" && key != "annotations");
    }
    Ok(resource)
}
