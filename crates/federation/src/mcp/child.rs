//! A server that runs as a child process, and speaks on its standard input and output.

use std::io;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use areaway_upstream::host::{Subject, blank, secret_in};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, Command};
use tokio::sync::{Notify, watch};
use tokio::time::timeout;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::stdout::Junk;
use crate::fault::Fault;
use crate::settings::Program;

/// All that a child gets of the gateway's environment, which holds the gateway's own secrets.
#[cfg(unix)]
const INHERITED: &[&str] = &["PATH", "HOME", "LANG", "TZ", "TMPDIR"];
#[cfg(not(unix))]
const INHERITED: &[&str] =
    &["PATH", "PATHEXT", "SYSTEMROOT", "TEMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

const MAX_LOG_LINE_BYTES: u64 = 4000;
/// A child's output closes a moment before its exit status is known.
const WAIT_FOR_STATUS: Duration = Duration::from_millis(500);

/// Dropping it ends the child, and whatever the child has started.
pub(super) struct Process {
    /// Why it has ended, once it has.
    ending: watch::Receiver<Option<String>>,
    junk: Arc<Junk>,
    /// The credentials in its environment.
    pub(super) secrets: Vec<String>,
    _stop: DropGuard,
}

pub(super) struct Pipes {
    pub(super) output: Box<dyn AsyncRead + Send + Unpin>,
    pub(super) input: ChildStdin,
}

impl Process {
    /// `ended` is notified if the child ends by itself.
    pub(super) fn start(
        server: &str,
        program: &Program,
        subject: &Subject,
        ended: Arc<Notify>,
    ) -> Result<(Self, Pipes), Fault> {
        let cannot_start =
            |error: io::Error| Fault::Unreached(format!("its program cannot be started: {error}"));
        let mut command = command(program, subject);
        let watchdog = watchdog(&mut command).map_err(cannot_start)?;
        let mut child = command.spawn().map_err(cannot_start)?;
        tracing::info!(server, pid = child.id(), "started a server's program");

        let junk = Arc::new(Junk::default());
        let pipes = Pipes {
            output: Box::new(junk.watch(child.stdout.take().expect("it is piped"))),
            input: child.stdin.take().expect("it is piped"),
        };
        let secrets =
            program.env.iter().filter_map(|(name, value)| secret_in(name, value.expose()));
        let secrets: Vec<String> = secrets.map(String::from).collect();
        // A log can do without any of the values.
        let mut values = secrets.clone();
        values.extend(program.env.values().map(|value| value.expose().to_owned()));
        tokio::spawn(log_errors(server.into(), child.stderr.take().expect("it is piped"), values));

        let stop = CancellationToken::new();
        let (report, ending) = watch::channel(None);
        let process =
            Self { ending, junk: junk.clone(), secrets, _stop: stop.clone().drop_guard() };
        let server = server.to_owned();
        tokio::spawn(async move {
            if let Some(why) = stop.run_until_cancelled(fails(&mut child, &junk)).await {
                tracing::warn!(server, why, "a server's program has ended");
                report.send_replace(Some(why));
                ended.notify_one();
            }
            drop(watchdog);
        });
        Ok((process, pipes))
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ending.borrow().is_some()
    }

    /// Adds to a fault what is known of the process.
    pub(super) async fn explain(&self, fault: Fault) -> Fault {
        match fault {
            Fault::Broken(vague) => {
                let mut ending = self.ending.clone();
                let ended = timeout(WAIT_FOR_STATUS, ending.wait_for(Option::is_some)).await;
                let why = ended.ok().and_then(|ended| ended.ok()?.clone());
                Fault::Broken(why.unwrap_or(vague))
            }
            Fault::TimedOut(limit) if self.junk.was_seen() => Fault::TimedOut(format!(
                "{limit}; its program writes text that is not MCP to its standard output"
            )),
            other => other,
        }
    }
}

fn command(program: &Program, subject: &Subject) -> Command {
    let fill = |text: &str| {
        text.replace("{area}", &subject.area.to_string())
            .replace("{user}", &subject.sub.to_string())
            .replace("{tenant}", &subject.tenant)
    };
    let mut command = Command::new(fill(&program.command[0]));
    command.args(program.command[1..].iter().map(|word| fill(word)));
    command.env_clear();
    command.envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.envs(program.env.iter().map(|(name, value)| (name, fill(value.expose()))));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Starts a shell that leads the child's process group, and kills the group once its own input
/// closes. The kernel closes that pipe even when the gateway is killed, and the group includes what
/// a launcher such as `npx` starts. Neither holds for a signal that the gateway would send itself.
#[cfg(unix)]
fn watchdog(child: &mut Command) -> io::Result<Option<Child>> {
    const SCRIPT: &str = "trap '' TERM; read _; kill -s TERM 0; sleep 1; kill -s KILL 0";
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).env_clear().process_group(0);
    let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let group = shell.id().and_then(|id| i32::try_from(id).ok());
    child.process_group(group.expect("it has only just started"));
    Ok(Some(shell))
}

#[cfg(not(unix))]
fn watchdog(child: &mut Command) -> io::Result<Option<Child>> {
    child.kill_on_drop(true);
    Ok(None)
}

/// Waits until the child has exited or must be stopped, and says which.
async fn fails(child: &mut Child, junk: &Junk) -> String {
    tokio::select! {
        () = junk.flood() => {
            "its program flooded its standard output with text that is not MCP, and was stopped".into()
        }
        status = child.wait() => match status {
            Ok(status) => format!("its program ended ({status})"),
            Err(error) => format!("its program was lost: {error}"),
        },
    }
}

/// A longer line is logged in pieces.
async fn log_errors(server: String, errors: ChildStderr, secrets: Vec<String>) {
    let mut errors = BufReader::new(errors);
    let mut bytes = Vec::new();
    while let Ok(1..) = (&mut errors).take(MAX_LOG_LINE_BYTES).read_until(b'\n', &mut bytes).await {
        let mut line = String::from_utf8_lossy(&bytes).trim_end().to_owned();
        blank(&mut line, &secrets);
        if !line.is_empty() {
            tracing::info!(server, line, "a server's standard error");
        }
        bytes.clear();
    }
}
