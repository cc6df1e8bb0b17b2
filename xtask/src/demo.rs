//! Runs a server's `demo` command until it has seeded its data and serves.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// Once it serves, it still has to approve its upstream server's tools and to chain its audit events.
const BACKGROUND_WORK: Duration = Duration::from_secs(3);

/// Leaves the demo's data in `folder/data`, and in the database if one is given.
pub(crate) fn seed(mut server: Command, folder: &Path, database: Option<&str>) -> Result<()> {
    server.env_clear().env("AREAWAY_LOG", "warn").current_dir(folder);
    server.envs(database.map(|url| ("AREAWAY_DATABASE_URL", url)));
    server.args(["demo", "--listen=127.0.0.1:0", "--data-dir=data"]).stdout(Stdio::piped());
    let mut demo = server.spawn().context("cannot start the server")?;
    let printed = BufReader::new(demo.stdout.take().context("the demo has no output")?);
    let serves = printed.lines().map_while(Result::ok).any(|line| line.contains("Ctrl-C"));
    std::thread::sleep(BACKGROUND_WORK);
    demo.kill().ok();
    demo.wait()?;
    ensure!(serves, "the demo stopped before it served");
    Ok(())
}
