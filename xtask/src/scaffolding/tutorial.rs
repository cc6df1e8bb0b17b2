//! Follows docs/tutorial.md in a crate outside the workspace, which gets Areaway by a git URL.
//!
//! A code block after a line that is only `` `PATH`: `` is written to that file. Of the commands,
//! `cargo test` and each `cargo run -- migrate` are run.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::Scratch;
use super::server::Server;
use crate::shell::{Run, command, root};

/// What the tutorial writes for the repository's address.
const PLACEHOLDER: &str = "https://git.example.com/areaway.git";
const PROGRAM: &str = "helpdesk";

pub(super) fn check(outside: &Scratch, metadata: &Value) -> Result<()> {
    let repository = outside.folder.join("areaway.git");
    commit_working_tree(&repository)?;
    let url = format!("file://{}", repository.display());
    let page = std::fs::read_to_string(root().join("docs/tutorial.md"))?.replace(PLACEHOLDER, &url);
    let build = || outside.cargo("build").args(["--bin", PROGRAM]).run();
    let (parts, mut tested): (Vec<_>, _) = (page.split("```").collect(), false);
    for [prose, block] in parts.as_chunks().0 {
        let (_, code) = block.split_once('\n').context("a code block is empty")?;
        let label = prose.trim_end().lines().last().unwrap_or_default();
        if let Some(file) = label.strip_prefix('`').and_then(|rest| rest.strip_suffix("`:")) {
            write(&outside.folder.join(file), code)?;
            if file == "Cargo.toml" {
                build_as_the_workspace_does(outside, metadata)?;
            }
        } else if let Some(arguments) = code.trim().strip_prefix("cargo run -- migrate") {
            build()?;
            let mut migrate = command(outside.program(PROGRAM));
            migrate.env_clear().arg("migrate").args(arguments.split_whitespace());
            migrate.current_dir(&outside.folder).run()?;
        } else if code.trim() == "cargo test" {
            outside.cargo("test").args(["--test", "it"]).run()?;
            tested = true;
        }
    }
    ensure!(tested, "the tutorial no longer runs its tests");

    build()?;
    let data = outside.folder.join("serving");
    let server = Server::start(&outside.program(PROGRAM), &data, |_| String::new())?;
    let made = server.call("list_ticket_create", json!({ "data": { "subject": "No coffee" } }))?;
    let id = &made["structuredContent"]["item"]["id"];
    let closed = server.call("ticket_close", json!({ "ticketId": id, "answer": "Refilled" }))?;
    ensure!(closed["structuredContent"]["item"]["status"] == "closed", "{made}\n{closed}");
    println!("The tutorial's server closes a ticket.");
    refuses_traces(outside)
}

/// The workspace's own tests have the `otlp` feature on, so this is the one build without it.
fn refuses_traces(outside: &Scratch) -> Result<()> {
    let mut serve = command(outside.program(PROGRAM));
    serve.env_clear().current_dir(&outside.folder);
    // No URL, so that a build with the feature stops too, with another message.
    serve.args(["serve", "--listen=127.0.0.1:0", "--data-dir=untraced", "--otlp-endpoint=none"]);
    let refusal = serve.read().err().context("the server ignored --otlp-endpoint")?;
    ensure!(refusal.to_string().contains("--features otlp"), refusal);
    Ok(())
}

/// Changes that are not committed yet count too. The same files give the same commit, which cargo
/// has then built already.
fn commit_working_tree(repository: &Path) -> Result<()> {
    command("git").args(["init", "--quiet", "--bare"]).arg(repository).run()?;
    for arguments in [&["add", "--all"][..], &["commit", "--quiet", "--message=Areaway"]] {
        let mut git = command("git");
        git.env("GIT_DIR", repository).env("GIT_WORK_TREE", root()).env_remove("GIT_INDEX_FILE");
        git.env("GIT_CONFIG_GLOBAL", "/dev/null");
        for who in ["AUTHOR", "COMMITTER"] {
            git.env(format!("GIT_{who}_NAME"), "xtask").env(format!("GIT_{who}_EMAIL"), "");
            git.env(format!("GIT_{who}_DATE"), "2026-01-01T00:00:00Z");
        }
        git.args(arguments).run()?;
    }
    Ok(())
}

/// Gives the crate this workspace's lock file and profiles, and a neighbour that is never built
/// but asks for each third-party feature that any crate here does.
fn build_as_the_workspace_does(outside: &Scratch, metadata: &Value) -> Result<()> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut wanted = std::collections::BTreeMap::<_, (bool, Vec<Value>)>::new();
    // That one writes the same versions in another way, so it comes in whole below.
    let packages = list(&metadata["packages"]).into_iter();
    let packages = packages.filter(|package| package["name"] != "areaway-features");
    for package in packages.filter(|it| it["targets"][0]["kind"][0] != "proc-macro") {
        for used in list(&package["dependencies"]).iter().filter(|it| it["source"].is_string()) {
            let key = (used["name"].to_string(), used["req"].to_string());
            let (defaults, features) = wanted.entry(key).or_default();
            *defaults |= used["uses_default_features"] == true;
            features.extend(list(&used["features"]));
        }
    }
    let mut manifest =
        "[package]\nname = \"features\"\nedition = \"2024\"\n\n[dependencies]\n".to_owned();
    for ((name, version), (defaults, features)) in wanted {
        let features = Value::from(features);
        manifest += &format!(
            "{name} = {{ version = {version}, default-features = {defaults}, features = {features} }}\n"
        );
    }
    let shared = json!(root().join("crates/features"));
    manifest += &format!("areaway-features = {{ path = {shared} }}\n");
    write(&outside.folder.join("features/Cargo.toml"), &manifest)?;
    write(&outside.folder.join("features/src/lib.rs"), "")?;
    std::fs::copy(root().join("Cargo.lock"), outside.folder.join("Cargo.lock"))?;
    let own = std::fs::read_to_string(root().join("Cargo.toml"))?;
    let profiles = &own[own.find("\n[profile.").context("the workspace has no profile")?..];
    outside.append("Cargo.toml", &format!("\n[workspace]\nmembers = [\"features\"]\n{profiles}"))
}

fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(std::fs::write(path, text)?)
}
