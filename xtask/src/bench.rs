//! `bench`: builds and installs every side, starts PostgreSQL, and hands over to `tests/bench`.

use std::path::PathBuf;

use anyhow::Result;

use crate::install::{executable, npm, python};
use crate::postgres::Server;
use crate::shell::{Run, cargo, command, root};

/// The larger database should fit in memory, as a server's working set would.
const SETTINGS: [&str; 2] = ["shared_buffers=2GB", "max_wal_size=8GB"];
/// PostgreSQL's own defaults, which the throwaway servers otherwise turn off.
const FSYNC: [&str; 2] = ["fsync=on", "full_page_writes=on"];

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// The driver to run, beside the servers that were built with it [default: a release build]
    #[arg(long, value_name = "FILE")]
    driver: Option<PathBuf>,
    /// Options of the driver: `cargo xtask bench -- --help`
    #[arg(last = true)]
    options: Vec<String>,
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        let build = || {
            let mut build = cargo("build");
            build.args(["--release", "--package", "areaway-bench"]);
            Ok::<_, anyhow::Error>(executable(build)?.with_file_name("bench"))
        };
        let driver = self.driver.map_or_else(build, Ok)?;
        let peers = root().join("tests/bench/peers");
        npm(&peers.join("nest"))?;
        command("npm").args(["run", "--silent", "build"]).current_dir(peers.join("nest")).run()?;
        let python = python(&peers.join("fastmcp/requirements.txt"), "bench")?;

        let server = Server::start_with(&SETTINGS)?;
        let with_fsync = Server::start_with(&[SETTINGS, FSYNC].concat())?;
        let mut bench = command(driver);
        bench.args(self.options).arg("--python").arg(python);
        bench.args(["--postgres", &server.process_id().to_string()]);
        bench.args(["--fsync-postgres", &with_fsync.process_id().to_string()]);
        bench.args(["--fsync-database", &with_fsync.add_database("small")?]);
        bench.arg("--databases");
        for name in ["small", "large", "fairness"] {
            bench.arg(server.add_database(name)?);
        }
        bench.run()
    }
}
