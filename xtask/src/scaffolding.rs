//! `check-scaffolding`: what `new-domain` writes, and the tutorial, build and work untouched.
//!
//! Both are built in scratch workspaces that share this one's build folder, lock file, profile and
//! features, so that no third-party crate is built again.

mod domains;
mod prism;
mod server;
mod tutorial;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{Run, cargo};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Part {
    Domains,
    Tutorial,
}

pub(crate) fn run(only: Option<Part>) -> Result<()> {
    let metadata = cargo("metadata").args(["--no-deps", "--format-version=1"]).read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    if only != Some(Part::Tutorial) {
        domains::check(&Scratch::new(&metadata, "domains")?)?;
    }
    if only != Some(Part::Domains) {
        tutorial::check(&Scratch::new(&metadata, "tutorial")?, &metadata)?;
    }
    Ok(())
}

/// An empty folder under `target`. It stays afterwards, for a look at what went wrong.
struct Scratch {
    folder: PathBuf,
    shared_build: PathBuf,
}

impl Scratch {
    fn new(metadata: &Value, name: &str) -> Result<Self> {
        let path = |key: &str| metadata[key].as_str().map(PathBuf::from).context("no metadata");
        let folder = path("target_directory")?.join("scaffolding").join(name);
        if folder.exists() {
            std::fs::remove_dir_all(&folder)?;
        }
        std::fs::create_dir_all(&folder)?;
        Ok(Self { folder, shared_build: path("build_directory")? })
    }

    /// Cargo picks features by the packages that are asked for, so it is always asked for all.
    /// Finished programs go to a folder of their own, and do not replace this workspace's.
    fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo(subcommand);
        cargo.arg("--workspace").current_dir(&self.folder);
        cargo.env("CARGO_BUILD_BUILD_DIR", &self.shared_build);
        cargo.env("CARGO_TARGET_DIR", self.folder.join("target"));
        cargo
    }

    fn program(&self, name: &str) -> PathBuf {
        self.folder.join("target/debug").join(name)
    }

    fn append(&self, file: &str, more: &str) -> Result<()> {
        let path = self.folder.join(file);
        Ok(std::fs::write(&path, std::fs::read_to_string(&path)? + more)?)
    }
}
