//! What models see and who may call it, as reviewed files, and the rules that span all crates.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use areaway_testkit::{Role, TestApp};

async fn app() -> TestApp {
    TestApp::builder().config("self_service_areas = true").start().await
}

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// The Rust under a folder, without its comments.
fn code(folder: &Path) -> String {
    let files = entries(folder).map(|path| match path.extension() {
        Some(extension) if extension == "rs" => std::fs::read_to_string(path).unwrap(),
        _ if path.is_dir() => code(&path),
        _ => String::new(),
    });
    let all = files.collect::<Vec<_>>().join("\n");
    all.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[tokio::test]
async fn each_definition_is_as_reviewed() {
    let app = app().await;
    let listed = app.area("Acme").await.admin().tools().await;
    assert_eq!(listed.len(), app.gate().registry().tools().len(), "an admin is shown every tool");

    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("snapshots/tools");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for tool in listed {
        let text = serde_json::to_string_pretty(&tool).unwrap();
        settings.bind(|| insta::assert_snapshot!(tool["name"].as_str().unwrap(), text));
    }
}

/// Made from what the server really lists for each role and each scope.
#[tokio::test]
async fn the_matrix_of_tools_roles_and_scopes_is_as_reviewed() {
    let app = app().await;
    let acme = app.area("Acme").await;
    let mut by_role = Vec::new();
    for role in [Role::Viewer, Role::Member, Role::Admin] {
        by_role.push(acme.join("Someone", role).await.tool_names().await);
    }
    let mut by_scope = Vec::new();
    for scope in app.gate().registry().scopes() {
        by_scope.push((acme.admin().with_scopes(&[&scope]).tool_names().await, scope));
    }

    let mut matrix = format!("{:32}viewer  member  admin   scope\n", "tool");
    for tool in app.gate().registry().tools() {
        write!(matrix, "{:32}", tool.name).unwrap();
        for listed in &by_role {
            write!(matrix, "{:8}", if listed.contains(&tool.name) { "yes" } else { "-" }).unwrap();
        }
        let enough = by_scope.iter().filter(|(listed, _)| listed.contains(&tool.name));
        let enough: Vec<_> = enough.map(|(_, scope)| scope.as_str()).collect();
        writeln!(matrix, "{}", enough.join(" or ")).unwrap();
    }
    insta::assert_snapshot!("matrix", matrix);
}

/// A sweep fails for each tool of its domain that it misses, so this makes them cover all tools.
#[tokio::test]
async fn every_domain_with_tools_has_a_sweep() {
    for domain in app().await.gate().registry().toolsets() {
        let tests = code(&crates().join("domains").join(domain.replace('_', "-")).join("tests"));
        assert!(tests.contains(&format!("assert_swept(\"{domain}\")")), "{domain} has no sweep");
    }
}

#[tokio::test]
async fn the_framework_names_no_domains_tool() {
    let app = app().await;
    let may_name = ["domains", "examples", "app"];
    for folder in entries(&crates()).filter(|it| !may_name.iter().any(|name| it.ends_with(name))) {
        let source = code(&folder.join("src"));
        let tools = app.gate().registry().tools().iter().map(|tool| tool.name.as_str());
        for name in tools.filter(|name| !["auth_whoami", "area_list"].contains(name)) {
            let quoted = [format!("\"{name}\""), format!("`{name}`")];
            assert!(!quoted.iter().any(|it| source.contains(it)), "{folder:?} names {name}");
        }
    }
}
