//! `interop`: installs other people's clients, then runs each `tests/interop/*.test.mjs`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{Run, cargo, command, root};

pub(crate) fn run(binary: Option<PathBuf>, only: Option<&str>) -> Result<()> {
    let folder = root().join("tests/interop");
    let mut files = Vec::new();
    for entry in std::fs::read_dir(&folder)? {
        let name = entry?.file_name().display().to_string();
        if name.ends_with(".test.mjs") && only.is_none_or(|only| name.contains(only)) {
            files.push(name);
        }
    }
    ensure!(!files.is_empty(), "no test file in tests/interop has such a name");
    files.sort();

    let binary = std::path::absolute(binary.map_or_else(build, Ok)?)?;
    install(&folder.join("package-lock.json"), &folder.join("node_modules"), || {
        command("npm").args(["ci", "--no-audit", "--no-fund"]).current_dir(&folder).run()
    })?;
    let (requirements, venv) =
        (folder.join("requirements.txt"), root().join("target/interop/venv"));
    let python = venv.join("bin/python");
    install(&requirements, &venv, || {
        command("python3").args(["-m", "venv"]).arg(&venv).run()?;
        command(&python).args(["-m", "pip", "install", "--quiet", "-r"]).arg(&requirements).run()
    })?;

    let mut node = command("node");
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]).args(files);
    node.current_dir(folder).env("AREAWAY_BIN", binary).env("AREAWAY_PYTHON", python).run()
}

fn build() -> Result<PathBuf> {
    let mut build = cargo("build");
    build.args(["--package", "areaway-app", "--message-format=json-render-diagnostics"]);
    let messages = build.stderr(std::process::Stdio::inherit()).read()?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut built = messages.filter_map(|message| Some(message["executable"].as_str()?.into()));
    built.next_back().context("cargo built no executable")
}

/// Installs again only when the list of packages has changed.
pub(crate) fn install(
    list: &Path,
    into: &Path,
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (wanted, stamp) = (std::fs::read(list)?, into.join(".installed"));
    if std::fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        install()?;
        std::fs::write(stamp, wanted)?;
    }
    Ok(())
}
