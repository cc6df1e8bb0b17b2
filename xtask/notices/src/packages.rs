//! The crates that the server links, each with the licence files in its package.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// What the name of a licence file holds, in lower case.
const MARKS: [&str; 6] = ["licence", "license", "copying", "copyright", "notice", "ofl.txt"];
/// Source code can have such a name too.
const CODE: [&str; 9] = ["c", "h", "html", "py", "rs", "sh", "snap", "sql", "toml"];

pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) version: String,
    /// An SPDX expression.
    pub(crate) licence: String,
    pub(crate) repository: Option<String>,
    /// Then its texts are only those of what it bundles.
    pub(crate) is_ours: bool,
    pub(crate) texts: Vec<Text>,
}

#[derive(Clone)]
pub(crate) struct Text {
    /// Where it is from, for the reader.
    pub(crate) origin: String,
    pub(crate) body: String,
}

impl Text {
    pub(crate) fn read(file: &Path, origin: &str) -> Result<Self> {
        let bytes =
            std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        let body = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        Ok(Self { origin: origin.to_owned(), body: body.trim_end().to_owned() })
    }
}

/// With every feature, on this platform. Macros and build scripts run only in the compiler.
pub(crate) fn linked(workspace: &Path) -> Result<Vec<Package>> {
    let tree = "tree --package areaway-app --edges normal,no-proc-macro --prefix none --format {p}";
    let tree = cargo(workspace, tree)?;
    let mut wanted = BTreeSet::new();
    for line in tree.lines() {
        let mut words = line.split(' ');
        let name = words.next().unwrap_or_default();
        let version = words.next().unwrap_or_default().trim_start_matches('v');
        wanted.insert(format!("{name} {version}"));
    }

    let metadata = cargo(workspace, "metadata --format-version 1 --filter-platform host-tuple")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut packages = Vec::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default().to_owned();
        if !wanted.remove(&format!("{} {}", field("name"), field("version"))) {
            continue;
        }
        let manifest = PathBuf::from(field("manifest_path"));
        let folder = manifest.parent().context("a manifest is in no folder")?;
        let mut texts = Vec::new();
        for file in licence_files(folder)? {
            texts.push(Text::read(&file, &file.strip_prefix(folder)?.to_string_lossy())?);
        }
        packages.push(Package {
            name: field("name"),
            version: field("version"),
            licence: field("license").replace('/', " OR "),
            repository: package["repository"].as_str().map(str::to_owned),
            is_ours: package["source"].is_null(),
            texts,
        });
    }
    ensure!(wanted.is_empty(), "cargo gave no metadata for {wanted:?}");
    Ok(packages)
}

/// At any depth, since bundled C code, fonts and tables bring their own.
fn licence_files(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let mut files = BTreeSet::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_code = name.rsplit_once('.').is_some_and(|(_, ending)| CODE.contains(&ending));
        if name.starts_with('.') || is_code {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(licence_files(&entry.path())?);
        } else if MARKS.iter().any(|mark| name.contains(*mark)) {
            files.insert(entry.path());
        }
    }
    Ok(files)
}

fn cargo(workspace: &Path, words: &str) -> Result<String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(workspace).args(words.split(' '));
    cargo.args(["--locked", "--all-features", "--color=never"]);
    let output = cargo.output().context("cannot start cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`cargo {words}` failed: {complaint}");
    Ok(String::from_utf8(output.stdout)?)
}
