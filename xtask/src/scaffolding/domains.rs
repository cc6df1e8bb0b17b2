//! Adds a plain domain and some from OpenAPI documents to a copy of the workspace, and checks them.

use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Parser;

use super::Scratch;
use super::prism::{self, Api};
use crate::install;
use crate::new_domain::NewDomain;
use crate::postgres;
use crate::shell::{Run, cargo, command, root};

/// No company's own domain is likely to have one of these names.
const PLAIN: &str = "sample-orders";
const AWKWARD: &str = "sample-odd";
const APIS: [Api; 3] = [
    Api {
        name: "sample-pets",
        document: "@readme/oas-examples/3.0/json/petstore.json",
        options: &[],
        invalid: "/pet/seven",
    },
    Api {
        name: "sample-trains",
        document: "@readme/oas-examples/3.1/yaml/train-travel.yaml",
        options: &[],
        invalid: "/trips",
    },
    Api {
        name: "sample-hub",
        document: "@octokit/openapi/generated/api.github.com.json",
        options: &["--tag", "issues", "--area-param", "owner"],
        invalid: "/repos/a/b/issues/seven",
    },
];

/// What the check changes. Everything else is linked, so that cargo finds it built already.
const COPIED: [&str; 4] = ["Cargo.toml", "Cargo.lock", "crates/app", "docs"];

pub(super) fn check(copy: &Scratch) -> Result<()> {
    let npm = root().join("tests/openapi");
    let packages = npm.join("node_modules");
    install::npm(&npm)?;
    mirror(Path::new(""), &copy.folder)?;
    add(copy, &[PLAIN], "scaffolded_list")?;
    for api in &APIS {
        let document = packages.join(api.document).display().to_string();
        add(copy, &[&[api.name, "--openapi", &document], api.options].concat(), "scaffolded_api")?;
    }
    let awkward = root().join("crates/scaffold/tests/it/awkward.yaml").display().to_string();
    add(copy, &[AWKWARD, "--openapi", &awkward, "--area-param", "orgId"], "scaffolded_api")?;

    let tests = ["--test", "scaffolded_*"];
    copy.cargo("build").args(["--bin", "areaway", "--bin", "xtask"]).args(tests).run()?;
    let xtask = || command(copy.program("xtask"));
    xtask().arg("check-annotations").run()?;
    xtask().arg("docs").run()?;
    let drafted = xtask().args(["new-migration", PLAIN, "nothing"]).read()?;
    ensure!(drafted.contains("Nothing was written"), "the migrations miss something:\n{drafted}");

    const DATABASE: &str = "AREAWAY_TEST_DATABASE_URL";
    copy.cargo("test").args(tests).env_remove(DATABASE).run()?;
    let server = postgres::Server::start()?;
    let url = server.url("sslmode=disable");
    copy.cargo("test").args(["--test", "scaffolded_list"]).env(DATABASE, url).run()?;
    drop(server);
    for api in &APIS {
        prism::check(copy, &packages, api)?;
    }

    let names = APIS.iter().map(|api| api.name).chain([PLAIN, AWKWARD, "app"]);
    let mut format = cargo("fmt");
    format.arg("--check").args(names.map(|name| format!("--package=areaway-{name}")));
    format.current_dir(&copy.folder).run()?;
    copy.cargo("clippy").args(tests).args(["--", "-D", "warnings"]).run()
}

/// Its tests get a name of their own, by which cargo can build them without all the others.
fn add(copy: &Scratch, arguments: &[&str], test: &str) -> Result<()> {
    let task = NewDomain::try_parse_from(["new-domain"].iter().chain(arguments))?;
    let domain = task.write(&copy.folder)?;
    println!("{}: {}", domain.folder(), domain.report.lines().next().unwrap_or_default());
    let target = format!("\n[[test]]\nname = {test:?}\npath = \"tests/it/main.rs\"\n");
    copy.append(&format!("crates/domains/{}/Cargo.toml", domain.folder()), &target)
}

fn mirror(folder: &Path, copy: &Path) -> Result<()> {
    std::fs::create_dir_all(copy.join(folder))?;
    for entry in std::fs::read_dir(root().join(folder))? {
        let path = folder.join(entry?.file_name());
        let (from, to) = (root().join(&path), copy.join(&path));
        let copied = COPIED.iter().any(|copied| path.starts_with(copied));
        match path.to_str() {
            Some("target" | ".git") => {}
            Some("crates" | "crates/domains") => mirror(&path, copy)?,
            _ if copied && from.is_dir() => mirror(&path, copy)?,
            _ if copied => std::fs::write(to, std::fs::read(from)?)?,
            _ => symlink(from, to)?,
        }
    }
    Ok(())
}
