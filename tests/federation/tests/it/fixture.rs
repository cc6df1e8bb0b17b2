//! Sets up the fixture server, and reads what it has received.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use areaway_testkit::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_fixture_server");

pub(crate) const OLDER: &str = "2025-11-25";
pub(crate) const MODERN: &str = "2026-07-28";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transport {
    Stdio,
    Http,
}

/// Both transports, in both generations of the protocol.
pub(crate) const EVERY_KIND: [(Transport, &str); 4] = [
    (Transport::Stdio, OLDER),
    (Transport::Stdio, MODERN),
    (Transport::Http, OLDER),
    (Transport::Http, MODERN),
];

pub(crate) struct Fixture {
    transport: Transport,
    dir: TempDir,
    port: u16,
    listening: Option<Child>,
}

/// A tool with all four hints, which takes any arguments.
pub(crate) fn tool(name: &str, read_only: bool, destructive: bool) -> Value {
    json!({
        "name": name,
        "description": format!("The tool {name}."),
        "inputSchema": { "type": "object", "properties": { "act": { "type": "string" } } },
        "annotations": {
            "readOnlyHint": read_only,
            "destructiveHint": destructive,
            "idempotentHint": read_only,
            "openWorldHint": false,
        },
    })
}

pub(crate) fn usual_tools() -> Value {
    json!([tool("read", true, false), tool("write", false, false), tool("wipe", false, true)])
}

impl Fixture {
    pub(crate) fn stdio() -> Self {
        Self::new(Transport::Stdio, OLDER)
    }

    pub(crate) fn http() -> Self {
        Self::new(Transport::Http, OLDER)
    }

    pub(crate) fn new(transport: Transport, revision: &str) -> Self {
        let dir = TempDir::new().unwrap();
        let plan = json!({ "revision": revision, "tools": usual_tools() });
        std::fs::write(dir.path().join("plan.json"), plan.to_string()).unwrap();
        let mut fixture = Self { transport, dir, port: 0, listening: None };
        if transport == Transport::Http {
            fixture.listen();
        }
        fixture
    }

    /// Changes one key of the plan.
    pub(crate) fn set(&self, key: &str, value: impl Into<Value>) {
        let path = self.dir.path().join("plan.json");
        let mut plan: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        plan[key] = value.into();
        // Renamed into place, since the server may be reading it.
        let draft = path.with_extension("new");
        std::fs::write(&draft, plan.to_string()).unwrap();
        std::fs::rename(draft, path).unwrap();
    }

    /// Starts the HTTP server, on the port that it had before.
    pub(crate) fn listen(&mut self) {
        let mut command = Command::new(PROGRAM);
        command.arg(self.dir.path()).args(["--http", &self.port.to_string()]);
        let child = self.listening.insert(command.stdout(Stdio::piped()).spawn().unwrap());
        let port = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        self.port = port.parse().unwrap();
    }

    pub(crate) fn stop(&mut self) {
        if let Some(mut child) = self.listening.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/mcp", self.port)
    }

    /// The lines of a `[servers.NAME]` section that lead here, with one process or session for all.
    pub(crate) fn source(&self) -> String {
        format!("{}\nisolate = 'none'", self.address())
    }

    /// The section's `command` or `url`.
    pub(crate) fn address(&self) -> String {
        match self.transport {
            Transport::Stdio => self.command(&[]),
            Transport::Http => format!("url = '{}'", self.url()),
        }
    }

    pub(crate) fn command(&self, more: &[&str]) -> String {
        let words = [&[PROGRAM, self.dir.path().to_str().unwrap()], more].concat();
        format!("command = {}", json!(words))
    }

    /// Lets the calls that are held go on.
    pub(crate) fn release(&self) {
        std::fs::write(self.dir.path().join("release"), "").unwrap();
    }

    /// The messages with this method so far. `started` stands for a start of the program.
    pub(crate) fn received(&self, method: &str) -> Vec<Value> {
        let log = std::fs::read_to_string(self.dir.path().join("log.jsonl")).unwrap_or_default();
        let entries = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        entries.filter(|entry| entry["method"] == method).collect()
    }

    pub(crate) fn calls(&self) -> Vec<Value> {
        self.received("tools/call")
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        self.stop();
    }
}

pub(crate) fn is_running(pid: &Value) -> bool {
    let mut probe = Command::new("sh");
    probe.args(["-c", &format!("kill -0 {pid}")]).stderr(Stdio::null());
    probe.status().unwrap().success()
}
