//! A throwaway PostgreSQL for one test run.

use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use areaway_store::{Reach, Store, sql};
use tempfile::TempDir;

use crate::shell::Run;

const PROGRAMS: [&str; 5] = ["initdb", "pg_ctl", "pg_dump", "postgres", "psql"];

const SETTINGS: [&str; 8] = [
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "ssl=on",
    "fsync=off",
    "full_page_writes=off",
    "max_connections=500",
    // Each test creates and drops a whole schema in one transaction.
    "max_locks_per_transaction=512",
    "max_pred_locks_per_transaction=512",
];

pub(crate) struct Server {
    cluster: Cluster,
    port: u16,
    process: Child,
}

struct Cluster {
    programs: PathBuf,
    folder: TempDir,
    /// PostgreSQL refuses to run as root.
    owner: Option<(u32, u32)>,
}

impl Server {
    /// Starts a cluster with a database that an ordinary role owns.
    pub(crate) fn start() -> Result<Self> {
        Self::start_with(&[])
    }

    pub(crate) fn start_with(settings: &[&str]) -> Result<Self> {
        let cluster = Cluster::create()?;
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let log = cluster.folder.path().join("log");
        let mut postgres = cluster.program("postgres");
        postgres.args(["-D", "data", "-p", &port.to_string()]);
        postgres.args(SETTINGS.iter().chain(settings).flat_map(|setting| ["-c", setting]));
        let process = postgres.stdin(Stdio::null()).stderr(std::fs::File::create(&log)?).spawn()?;
        let mut server = Self { cluster, port, process };
        let started = Instant::now();
        while let Err(error) = server.psql("SELECT 1") {
            ensure!(started.elapsed() < Duration::from_secs(60), error);
            if server.process.try_wait()?.is_some() {
                bail!("PostgreSQL did not start: {}", std::fs::read_to_string(log)?);
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        server.psql("CREATE ROLE areaway LOGIN")?;
        server.add_database("areaway")?;
        Ok(server)
    }

    /// Gives the URL of a new database, without TLS.
    pub(crate) fn add_database(&self, name: &str) -> Result<String> {
        self.psql(&format!("CREATE DATABASE {name} OWNER areaway"))?;
        Ok(format!("postgres://areaway@127.0.0.1:{}/{name}?sslmode=disable", self.port))
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub(crate) fn url(&self, query: &str) -> String {
        format!("postgres://areaway@127.0.0.1:{}/areaway?{query}", self.port)
    }

    /// Shows that the store encrypts, and that it refuses a certificate that it has no root for.
    pub(crate) async fn check_tls(&self) -> Result<()> {
        let root = self.cluster.folder.path().join("data/server.crt");
        let verified = format!("sslmode=verify-full&sslrootcert={}", root.display());
        for (query, expected) in
            [(&*verified, true), ("sslmode=require", true), ("sslmode=disable", false)]
        {
            let store = Store::open(&self.url(query), 1).await.context(query.to_owned())?;
            let own = sql!("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()");
            let encrypted = store.read(Reach::NoArea).await?.one(own).await?;
            ensure!(encrypted == Some((expected,)), "with {query}, TLS is {encrypted:?}");
        }
        match Store::open(&self.url("sslmode=verify-full"), 1).await {
            Ok(_) => bail!("verify-full accepted a self-signed certificate"),
            Err(error) => ensure!(error.to_string().contains("certificate"), error),
        }
        println!("TLS to PostgreSQL works, and an unknown certificate is refused.");
        Ok(())
    }

    /// The output of `pg_dump`, run as the superuser, whom row-level security does not bind.
    pub(crate) fn dump(&self, arguments: &[&str]) -> Result<String> {
        let url = format!("postgres://postgres@127.0.0.1:{}/areaway", self.port);
        self.cluster.program("pg_dump").env("PGTZ", "UTC").args(arguments).arg(url).read()
    }

    fn psql(&self, statement: &str) -> Result<String> {
        let url = format!("postgres://postgres@127.0.0.1:{}/postgres", self.port);
        self.cluster.program("psql").args(["--no-psqlrc", "--command", statement, &url]).read()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let stop = ["stop", "-D", "data", "-m", "immediate"];
        if self.cluster.program("pg_ctl").args(stop).read().is_err() {
            self.process.kill().ok();
        }
        self.process.wait().ok();
    }
}

impl Cluster {
    fn create() -> Result<Self> {
        let id = |arguments: &[&str]| -> Result<u32> {
            Ok(Command::new("id").args(arguments).read()?.parse()?)
        };
        let owner = match id(&["-u"])? {
            0 => Some((id(&["-u", "nobody"])?, id(&["-g", "nobody"])?)),
            _ => None,
        };
        let cluster = Self { programs: programs()?, folder: tempfile::tempdir()?, owner };
        let (user, group) = owner.unzip();
        std::os::unix::fs::chown(cluster.folder.path(), user, group)?;
        // A language's collation, as in production, so that the tests notice any reliance on C's.
        let initdb = "-D data -U postgres --auth=trust --no-sync --encoding=UTF8 --locale=C \
                      --locale-provider=icu --icu-locale=en-US";
        cluster.program("initdb").args(initdb.split_whitespace()).read()?;
        let certificate = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost \
                           -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
                           -keyout data/server.key -out data/server.crt";
        cluster.as_owner("openssl".as_ref()).args(certificate.split_whitespace()).read()?;
        Ok(cluster)
    }

    fn program(&self, name: &str) -> Command {
        self.as_owner(&self.programs.join(name))
    }

    fn as_owner(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path());
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        command
    }
}

/// Debian keeps the server's programs off the path.
fn programs() -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let mut folders = std::env::split_paths(&path).chain(versions.map(|it| it.path().join("bin")));
    let complete = |folder: &PathBuf| PROGRAMS.iter().all(|name| folder.join(name).exists());
    folders.find(complete).context(
        "found no folder with `initdb` and `psql`; install PostgreSQL 15 or later, or give a URL: --postgres postgres://…",
    )
}
