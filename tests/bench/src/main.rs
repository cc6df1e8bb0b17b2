//! The benchmark's driver. `cargo xtask bench` starts it; docs/performance.md gives the method.

mod client;
mod data;
mod fairness;
mod issuer;
mod machine;
mod measure;
mod parts;
mod proxy;
mod report;
mod seed;
mod side;
mod work;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use tempfile::TempDir;

use crate::data::Size;
use crate::issuer::Issuer;
use crate::machine::Cores;
use crate::report::Report;
use crate::work::Work;

/// Measures Areaway against peers and floors, and against itself at ten times the rows.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench --")]
struct Options {
    /// Only these parts
    #[arg(long, value_delimiter = ',')]
    part: Vec<Part>,
    /// Only this work
    #[arg(long, value_delimiter = ',')]
    work: Vec<Work>,
    /// Contacts in the smaller database, with which all else grows
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(4_000..))]
    rows: u64,
    /// Turns of each server
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The length of a turn
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    /// Seconds of load on each server before its first turn at a work
    #[arg(long, default_value_t = 4.0)]
    warm_up: f64,
    /// Calls in the long run
    #[arg(long, default_value_t = 1_000_000)]
    calls: u64,
    /// The length of each abuse
    #[arg(long, default_value_t = 10.0)]
    abuse_seconds: f64,
    /// Where to write the report as JSON
    #[arg(long, value_name = "FILE", default_value = "target/bench/report.json")]
    json: PathBuf,

    /// Three empty databases
    #[arg(long, hide = true, num_args = 3, required = true)]
    databases: Vec<String>,
    /// Their server's first process
    #[arg(long, hide = true)]
    postgres: u32,
    /// An empty database on a second server, which has `fsync` on
    #[arg(long, hide = true)]
    fsync_database: String,
    /// That server's first process
    #[arg(long, hide = true)]
    fsync_postgres: u32,
    /// An interpreter that has FastMCP
    #[arg(long, hide = true)]
    python: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Areaway, the peers and the floors on one database
    Race,
    /// Areaway at two sizes, on PostgreSQL
    Postgres,
    /// The same on SQLite
    Sqlite,
    /// Memory over a long run on the larger PostgreSQL database
    Memory,
    /// A quiet member beside each abuse, on both databases
    Fairness,
    /// Another server's tools, called directly, through Areaway and through FastMCP's proxy
    Proxy,
    /// Areaway creates contacts on a PostgreSQL that waits for its disk
    Fsync,
}

/// What all parts share.
struct Bench {
    issuer: Issuer,
    cores: Cores,
    folder: TempDir,
    peers: PathBuf,
    python: PathBuf,
    postgres: u32,
    only: Vec<Work>,
    rounds: u32,
    seconds: f64,
    warm_up: f64,
    abuse_time: Duration,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Options {
        part,
        work,
        rows,
        rounds,
        seconds,
        warm_up,
        calls,
        abuse_seconds,
        json,
        databases,
        postgres,
        fsync_database,
        fsync_postgres,
        python,
    } = Options::parse();
    let cores = Cores::divide()?;
    cores.keep_away(std::process::id())?;
    cores.keep_away(postgres)?;
    cores.keep_away(fsync_postgres)?;
    let (issuer, folder) = (Issuer::start().await?, tempfile::tempdir()?);
    let peers = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("peers");
    let mut bench = Bench {
        issuer,
        cores,
        folder,
        peers,
        python,
        postgres,
        only: work,
        rounds,
        seconds,
        warm_up,
        abuse_time: Duration::try_from_secs_f64(abuse_seconds)?,
    };

    let (sizes, mut report) = ([Size(rows), Size(rows * 10)], Report::default());
    let parts = if part.is_empty() { Part::value_variants() } else { &part };
    let mut outcome = bench.run(parts, &databases, sizes, calls, &mut report).await;
    if outcome.is_ok() && parts.contains(&Part::Fsync) {
        // From here on, it is this server's CPU that counts.
        bench.postgres = fsync_postgres;
        outcome = bench.with_fsync(&fsync_database, sizes[0], &mut report).await;
    }
    // What was measured before a failure is still worth having.
    println!("{report}");
    std::fs::write(json, serde_json::to_vec_pretty(&report)?)?;
    outcome
}
