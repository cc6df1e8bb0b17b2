//! Stoplight Prism, reading the same document, judges the requests that generated tools send.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Scratch;
use super::server::{Background, Server, http};
use crate::shell::{block_on, command};

// A status cannot tell: Prism answers a valid request with an error if the document has no other.
const PASSED: &str = "The request passed the validation rules";
const FAILED: &str = "Request did not pass the validation rules";

pub(super) struct Api {
    pub(super) name: &'static str,
    /// Within `node_modules`.
    pub(super) document: &'static str,
    pub(super) options: &'static [&'static str],
    /// A GET that breaks the document's rules, to show that Prism is looking.
    pub(super) invalid: &'static str,
}

/// Calls each tool with all its arguments, and with only the required ones.
pub(super) fn check(copy: &Scratch, packages: &Path, api: &Api) -> Result<()> {
    let log = copy.folder.join(format!("{}.log", api.name));
    let mut node = command("node");
    node.arg(packages.join("@stoplight/prism-cli/dist/index.js"));
    node.args(["mock", "--host", "127.0.0.1", "--port", "0", "--multiprocess=false"]);
    let mut prism = Background::start(node.arg(document(copy, packages, api)?), log.clone())?;
    let origin = prism.origin("Prism is listening")?;
    let name = api.name.replace('-', "_");
    let server = Server::start(&copy.program("areaway"), &copy.folder.join(api.name), |area| {
        format!(
            "[upstreams.{name}]\nbase_url = '{origin}'\nretries = 0\ntenants.{area} = 'acme'\n\
             credentials.kind = 'signed_jwt'\nheaders.api_key = 'for-petstore'\n"
        )
    })?;

    let listed = server.ask("tools/list", serde_json::json!({}))?;
    let listed = listed["tools"].as_array().context("no tools")?;
    let calls = copy.folder.join("crates/domains").join(api.name).join("tests/it/calls.json");
    let calls: Vec<Value> = serde_json::from_str(&std::fs::read_to_string(calls)?)?;
    for call in &calls {
        let tool = listed.iter().find(|tool| tool["name"] == call["tool"]).context("not listed")?;
        let required = tool["inputSchema"]["required"].as_array().context("nothing is required")?;
        let mut fewest = call["arguments"].as_object().cloned().unwrap_or_default();
        fewest.retain(|key, _| required.iter().any(|name| name == key));
        for arguments in [call["arguments"].clone(), fewest.into()] {
            server.call(call["tool"].as_str().unwrap_or_default(), arguments)?;
        }
    }

    let invalid = http()?.get(format!("{origin}{}", api.invalid)).bearer_auth("any");
    block_on(async { Ok(invalid.header("api_key", "any").send().await?) })?;
    prism.wait_for(&format!("get {} ", api.invalid))?;
    let seen = prism.wait_for(FAILED)?;
    let (passed, sent) = (seen.matches(PASSED).count(), 2 * calls.len());
    ensure!(passed == sent, "Prism accepts {passed} of {sent} requests; see {}", log.display());
    println!("{}: Prism accepts all {sent} requests of {} tools.", api.name, calls.len());
    Ok(())
}

/// With a tag, the document without the paths of other tags, which Prism takes minutes to load.
fn document(copy: &Scratch, packages: &Path, api: &Api) -> Result<PathBuf> {
    let whole = packages.join(api.document);
    let ["--tag", tag, ..] = api.options else { return Ok(whole) };
    let mut document: Value = serde_json::from_str(&std::fs::read_to_string(whole)?)?;
    let tagged = |operation: &Value| {
        operation["tags"].as_array().is_some_and(|tags| tags.iter().any(|it| it == tag))
    };
    let paths = document["paths"].as_object_mut().context("no paths")?;
    paths.retain(|_, item| item.as_object().is_some_and(|item| item.values().any(tagged)));
    let part = copy.folder.join(format!("{}.json", api.name));
    std::fs::write(&part, document.to_string())?;
    Ok(part)
}
