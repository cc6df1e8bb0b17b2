//! One caller's abuse, beside a quiet member of another area whose waits are measured.

mod abuse;
mod caller;
mod files;
mod quiet;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;
use tokio::net::TcpListener;

use self::abuse::{Abuse, Abuser};
use self::caller::Caller;
use self::quiet::{Routine, Waits};
use crate::data::Size;
use crate::issuer::{MASTER_KEY, PUBLIC_URL};
use crate::machine::memory;
use crate::report::Report;
use crate::side::{Side, free_port, sibling};
use crate::{Bench, seed};

const MEMORY_CAP: u64 = 512_000_000;
/// The size at which the abuser's area has 1,000 cards.
const LARGEST: u64 = 10_000;
const QUIET_AREA: u64 = 1;

/// How the quiet member fared beside one abuse.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fared {
    pub(crate) database: &'static str,
    pub(crate) abuse: Abuse,
    pub(crate) calls: usize,
    pub(crate) errors: Vec<String>,
    pub(crate) p99_ms: f64,
    pub(crate) idle_p99_ms: f64,
    /// Missing if the server died.
    pub(crate) peak_mb: Option<f64>,
    /// How often the abuser got each answer.
    pub(crate) told: BTreeMap<String, usize>,
}

impl Bench {
    /// `scale` decides the size of the largest records and files.
    pub(crate) async fn fairness(
        &self,
        database: &'static str,
        url: &str,
        scale: Size,
        report: &mut Report,
    ) -> Result<()> {
        allow_many_sockets()?;
        // It never accepts, so a connection to it opens and then hears nothing.
        let mail_server = TcpListener::bind("127.0.0.1:0").await?;
        let mail_port = mail_server.local_addr()?.port();
        let size = Size(scale.0.min(LARGEST));
        let start = async || self.capped(url, mail_port, size).await;

        let idle_server = start().await?;
        eprintln!("Fairness on {database}: seeding");
        seed::seed(url, size, &self.issuer.url).await?;
        seed::heavy_records(url, scale).await?;
        let idle_calls = self.idle(&idle_server, Routine::Calls).await?;
        let idle_papers = self.idle(&idle_server, Routine::Papers).await?;
        drop(idle_server);

        for abuse in Abuse::ALL {
            // A server for each, so that what one abuse leaves running is not blamed on the next.
            let server = start().await?;
            let routine = abuse.felt_in();
            let quiet = self.quiet_member(&server);
            routine.warm_up(&quiet).await?;
            let abuser = Abuser::new(&self.issuer, server.port, scale);
            let stock = abuse.prepare(&abuser).await?;
            let waits = tokio::select! {
                biased;
                Err(error) = abuse.keep_up(&abuser, &stock) => return Err(error),
                waits = routine.measure(quiet, self.abuse_time) => waits?,
            };
            let fared = Fared {
                database,
                abuse,
                calls: waits.count(),
                p99_ms: waits.p99_ms(),
                idle_p99_ms: match routine {
                    Routine::Calls => idle_calls.p99_ms(),
                    Routine::Papers => idle_papers.p99_ms(),
                },
                errors: waits.errors,
                peak_mb: memory(server.process.id(), "VmHWM").ok(),
                told: abuser.told(),
            };
            eprintln!("{database}, {abuse:?}: the abuser was told {:#?}", fared.told);
            report.add_fairness(fared);
            // Time to cancel the statements of calls that have just hung up.
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        Ok(())
    }

    async fn idle(&self, server: &Side, routine: Routine) -> Result<Waits> {
        let quiet = self.quiet_member(server);
        routine.warm_up(&quiet).await?;
        let waits = routine.measure(quiet, self.abuse_time).await?;
        ensure!(waits.errors.is_empty(), "an idle server answers {:?}", waits.errors);
        Ok(waits)
    }

    fn quiet_member(&self, server: &Side) -> Caller {
        Caller::new(&self.issuer, server.port, crate::data::member_of(QUIET_AREA), QUIET_AREA)
    }

    /// Areaway with its default limits, on every core, and unable to allocate past the cap.
    async fn capped(&self, url: &str, mail_port: u16, size: Size) -> Result<Side> {
        let port = free_port()?;
        let mut serve = self.on_cores(&self.cores.all(), "prlimit".as_ref());
        // Only the soft limit, which a parser's process replaces with its own.
        serve.arg(format!("--data={MEMORY_CAP}:")).arg(sibling("bench-gateway")?);
        // mimalloc reserves a gibibyte at a time, which would count against the cap.
        serve.env("MIMALLOC_ARENA_RESERVE", "32MiB");
        serve.args(["serve", "--listen", &format!("127.0.0.1:{port}"), "--database-url", url]);
        serve.args(["--public-url", PUBLIC_URL, "--issuer", &self.issuer.url]);
        serve.env("AREAWAY_MASTER_KEY", MASTER_KEY);
        serve.args(["--log-format", "json"]);
        serve.env("AREAWAY_MAIL__HOST", "127.0.0.1").env("AREAWAY_MAIL__FROM", "bench@example.com");
        serve.env("AREAWAY_MAIL__PORT", mail_port.to_string());
        self.start("Areaway, capped", serve, port, size).await
    }
}

/// For this process and the servers that it starts. The usual limit is 1,024.
fn allow_many_sockets() -> Result<()> {
    let own = std::process::id().to_string();
    let status = Command::new("prlimit").args(["--pid", &own, "--nofile=4096:"]).status()?;
    ensure!(status.success(), "prlimit could not allow 4,096 open files");
    Ok(())
}
