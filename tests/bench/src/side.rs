//! The servers that are measured, each a process on the server's core.

use std::fs::File;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::client::Client;
use crate::data::{Size, USERS};
use crate::issuer::{MASTER_KEY, PUBLIC_URL};
use crate::work::Work;
use crate::{Bench, seed};

pub(crate) const AREAWAY: &str = "Areaway";
pub(crate) const RMCP: &str = "bare rmcp";
pub(crate) const AXUM: &str = "axum and diesel";
pub(crate) const DIRECT: &str = "direct";
pub(crate) const FASTMCP: &str = "FastMCP";
pub(crate) const PEERS: [&str; 2] = ["NestJS", FASTMCP];

pub(crate) struct Side {
    pub(crate) name: String,
    pub(crate) port: u16,
    pub(crate) size: Size,
    pub(crate) process: Child,
}

impl Bench {
    /// Areaway on an empty database, which it migrates and this then fills.
    pub(crate) async fn gateway(&self, name: &str, url: &str, size: Size) -> Result<Side> {
        self.configured_gateway(name, url, size, None).await
    }

    pub(crate) async fn configured_gateway(
        &self,
        name: &str,
        url: &str,
        size: Size,
        config: Option<&Path>,
    ) -> Result<Side> {
        let port = free_port()?;
        let mut serve = self.pinned(&sibling("bench-gateway")?);
        serve.args(["serve", "--listen", &format!("127.0.0.1:{port}"), "--database-url", url]);
        serve.args(["--public-url", PUBLIC_URL, "--issuer", &self.issuer.url]);
        serve.env("AREAWAY_MASTER_KEY", MASTER_KEY);
        // The limiter does its work, and is never reached.
        serve.args(["--rate-limit", "1000000", "--log-format", "json"]);
        if let Some(file) = config {
            serve.arg("--config").arg(file);
        }
        let side = self.start(name, serve, port, size).await?;
        eprintln!("{name}: seeding {} contacts", size.0);
        seed::seed(url, size, &self.issuer.url).await?;
        // A user's first call records their name.
        let mut client = Client::connect(port, &self.issuer).await?;
        let (_, ping) = Work::Ping.request(size, &mut fastrand::Rng::new());
        for user in 0..USERS {
            client.ask(Work::Ping, &(user, ping.clone())).await?;
        }
        Ok(side)
    }

    /// The floors and the peers, on the gateway's database and with its catalogue.
    pub(crate) async fn rivals(&self, gateway: &Side, url: &str) -> Result<Vec<Side>> {
        let listing = Work::Listing.request(gateway.size, &mut fastrand::Rng::new());
        let mut client = Client::connect(gateway.port, &self.issuer).await?;
        let tools: &Value = &client.result(Work::Listing, &listing).await?["tools"];
        let catalogue = self.folder.path().join("catalogue.json");
        std::fs::write(&catalogue, tools.to_string())?;

        let (floor, peers) = (sibling("bench-floor")?, &self.peers);
        let programs = [
            (RMCP, floor.clone(), "rmcp".into()),
            (AXUM, floor, "axum".into()),
            (PEERS[0], "node".into(), peers.join("nest/dist/main.js")),
            (PEERS[1], self.python.clone(), peers.join("fastmcp/server.py")),
        ];
        let mut sides = Vec::new();
        for (name, program, argument) in programs {
            let port = free_port()?;
            let mut serve = self.rival(&program, port);
            serve.arg(argument).env("BENCH_DATABASE_URL", url).env("BENCH_CATALOGUE", &catalogue);
            sides.push(self.start(name, serve, port, gateway.size).await?);
        }
        Ok(sides)
    }

    /// Another's server, told where to listen and whose tokens to take.
    pub(crate) fn rival(&self, program: &Path, port: u16) -> Command {
        let mut serve = self.pinned(program);
        serve.env("NODE_ENV", "production").env("BENCH_PORT", port.to_string());
        serve.env("BENCH_ISSUER", &self.issuer.url).env("BENCH_AUDIENCE", &self.issuer.audience);
        serve.env("BENCH_JWKS_URL", format!("{}/keys", self.issuer.url));
        serve
    }

    fn pinned(&self, program: &Path) -> Command {
        self.on_cores(&self.cores.server, program)
    }

    pub(crate) fn on_cores(&self, cores: &str, program: &Path) -> Command {
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", cores]).arg(program);
        command.current_dir(self.folder.path());
        // The developer's own settings must not reach a server.
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
    }

    pub(crate) async fn start(
        &self,
        name: &str,
        mut serve: Command,
        port: u16,
        size: Size,
    ) -> Result<Side> {
        let log = self.folder.path().join(format!("{port}.log"));
        let file = File::create(&log)?;
        let process = serve.stdout(file.try_clone()?).stderr(file).spawn()?;
        let mut side = Side { name: name.into(), port, size, process };
        for _ in 0..1200 {
            if Client::connect(port, &self.issuer).await.is_ok() && side.is_migrated(&log)? {
                return Ok(side);
            }
            let ended = side.process.try_wait()?;
            ensure!(ended.is_none(), "{name} stopped: {}", std::fs::read_to_string(&log)?);
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        bail!("{name} did not start in two minutes")
    }
}

impl Side {
    /// Areaway takes its port before it migrates.
    fn is_migrated(&self, log: &Path) -> Result<bool> {
        let rival = [RMCP, AXUM, DIRECT].iter().chain(&PEERS).any(|name| *name == self.name);
        Ok(rival || std::fs::read_to_string(log)?.contains("\"serving\""))
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub(crate) fn sibling(program: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(program))
}

pub(crate) fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}
