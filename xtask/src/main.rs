//! Development tasks: `cargo xtask --help`.

mod bench;
mod check;
mod demo;
mod dist;
mod docs;
mod extraction;
mod features;
mod freeze;
mod install;
mod interop;
mod migration;
mod new_domain;
mod postgres;
mod scaffolding;
mod shell;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::shell::{Run, cargo, command};

/// Development tasks for Areaway.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check every linked tool's annotations, schemas and description
    CheckAnnotations,
    /// Check that the demo, the tests and these tasks share one build of each dependency
    CheckFeatures,
    /// Write a new domain crate and link it, on its own table or on an HTTP API
    NewDomain(new_domain::NewDomain),
    /// Build and try what `new-domain` writes, and the tutorial's server
    CheckScaffolding {
        /// Only this half
        only: Option<scaffolding::Part>,
    },
    /// Draft a domain's next migration from its lists, for both databases
    NewMigration {
        /// A folder in crates/domains or crates/examples
        domain: String,
        /// What the migration does, in snake_case
        name: String,
        #[command(flatten)]
        answers: areaway_cli::host::DraftAnswers,
    },
    /// Write docs/tools.md from the registry
    Docs {
        /// Only fail if the file is out of date
        #[arg(long)]
        check: bool,
    },
    /// Run the tests, on SQLite unless told otherwise
    Test {
        /// Use the PostgreSQL at this URL, or with no URL one that is started for the run
        #[arg(long, value_name = "URL")]
        postgres: Option<Option<String>>,
        /// Arguments for `cargo test`, in place of `--workspace`
        #[arg(last = true)]
        arguments: Vec<String>,
    },
    /// Run the official clients and the conformance suite against the server
    Interop {
        /// The server to run [default: build it]
        #[arg(long, value_name = "FILE")]
        binary: Option<PathBuf>,
        /// Only the files in tests/interop whose name holds this text
        only: Option<String>,
    },
    /// Take the README's pictures from the demo, with Chromium
    Screenshots {
        /// The server to run [default: build it]
        #[arg(long, value_name = "FILE")]
        binary: Option<PathBuf>,
    },
    /// Measure the server against its peers, and at ten times the rows
    Bench(bench::Bench),
    /// Send labelled contracts through a server, and print the extraction's F1 per key
    ScoreExtraction {
        /// Holds `labels.tsv`, and the files in `documents/`
        folder: PathBuf,
    },
    /// Pack a release archive, and run the demo from an unpacked copy
    Dist(dist::Dist),
    /// Write what a release promises into tests/released: its tools, its demo, and an installation in use
    Freeze {
        /// The version in Cargo.toml
        version: String,
    },
    /// Run everything that CI runs, with the tools that are installed
    Ci,
}

fn main() -> ExitCode {
    // The tasks link the shipped server, and so can be it: see `shell::areaway`.
    let is_server = std::env::args_os().next().is_some_and(|name| name == "areaway");
    // The demo starts its upstream server by this program's real name.
    let is_upstream = std::env::args_os().nth(1).is_some_and(|command| command == "demo-server");
    if is_server || is_upstream {
        return areaway_app::app().run();
    }
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::CheckAnnotations => check::run(),
        Task::CheckFeatures => features::run(),
        Task::NewDomain(task) => task.run(),
        Task::CheckScaffolding { only } => scaffolding::run(only),
        Task::NewMigration { domain, name, answers } => migration::draft(&domain, &name, &answers),
        Task::Docs { check } => docs::run(check),
        Task::Test { postgres, arguments } => test(postgres, &arguments),
        Task::Interop { binary, only } => interop::run(binary, only.as_deref()),
        Task::Screenshots { binary } => interop::screenshots(binary),
        Task::Bench(task) => task.run(),
        Task::ScoreExtraction { folder } => shell::block_on(extraction::score(&folder)),
        Task::Dist(task) => task.run(),
        Task::Freeze { version } => freeze::run(&version),
        Task::Ci => command(shell::root().join(".ci/checks")).run(),
    }
}

fn test(postgres: Option<Option<String>>, arguments: &[String]) -> Result<()> {
    const VARIABLE: &str = "AREAWAY_TEST_DATABASE_URL";
    let mut test = cargo("test");
    match arguments {
        [] => test.arg("--workspace"),
        given => test.args(given),
    };
    match postgres {
        None => test.env_remove(VARIABLE).run(),
        Some(Some(url)) => test.env(VARIABLE, url).run(),
        Some(None) => {
            let server = postgres::Server::start()?;
            shell::block_on(server.check_tls())?;
            test.env(VARIABLE, server.url("sslmode=disable")).run()
        }
    }
}
