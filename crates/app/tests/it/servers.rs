//! `[servers]`, as an operator and the operating system meet it. The demo's server is the child.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use areaway_testkit::{Value, json};

use crate::program::{Installation, Running};

const PROGRAM: &str = env!("CARGO_BIN_EXE_areaway");
const TOOL: &str = "days_add_business_days";

struct Ada {
    token: String,
    area: Value,
}

impl Ada {
    async fn join(it: &Installation, server: &Running) -> Self {
        it.run("area create Acme --admin ada@acme.example");
        let token = it.run("token --user ada@acme.example");
        let area = server.call(&token, "area_list").await.unwrap()["items"][0]["id"].take();
        Self { token, area }
    }

    /// The text of the answer, or `None` if the tool is unknown.
    async fn ask(&self, server: &Running, tool: &str) -> Option<String> {
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let arguments = json!({ "areaId": self.area, "date": "2027-01-01", "days": 1 });
        let body =
            json!({ "method": "tools/call", "params": { "name": tool, "arguments": arguments } });
        let response = http.post(&server.url).bearer_auth(&self.token).json(&body).send();
        let answer: Value = response.await.unwrap().json().await.unwrap();
        answer["result"]["content"][0]["text"].as_str().map(Into::into)
    }
}

/// A section whose program is a shell script. `$0` in it is the `areaway` binary.
fn scripted(script: &str, more: &str) -> String {
    let command = json!(["/bin/sh", "-c", script, PROGRAM]);
    format!("[servers.days]\ncommand = {command}\nareas = 'all'\nisolate = 'none'\n{more}\n")
}

fn configure(it: &Installation, toml: &str) {
    std::fs::write(it.path("areaway.toml"), toml).unwrap();
}

async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !holds().await {
        assert!(started.elapsed() < Duration::from_secs(20), "it never happened that {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// A process that has ended but has not been collected by its new parent counts as gone.
fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).stderr(Stdio::null()).output();
    state.unwrap().stdout.trim_ascii().first().is_some_and(|state| *state != b'Z')
}

#[tokio::test]
async fn an_operator_reviews_and_approves_a_server() {
    let it = Installation::new().await;
    let script = r#"echo "the key is $API_KEY" >&2; exec "$0" demo-server"#;
    configure(&it, &scripted(script, ""));
    let mut serve = it.command("serve");
    let mut server = Running::start(serve.env("AREAWAY_SERVERS__DAYS__ENV__API_KEY", "hunter2"));
    let ada = Ada::join(&it, &server).await;
    assert_eq!(ada.ask(&server, TOOL).await, None);

    assert_eq!(
        it.run("server list"),
        "SERVER  KIND     STATE  OFFERED  NEW  CHANGED  HELD BACK\n\
         days    command  up     0        1    0        0"
    );
    assert!(it.findings("server check").contains("run `areaway server review days`"));
    assert!(it.fail("server review dsya").contains("no [servers.dsya]; it has days"));
    assert!(it.fail("server approve days --digest 0123").contains("nothing was approved"));
    let review = it.run("server review days");
    let printed = review.lines().next_back().unwrap().trim_start_matches("  areaway ");
    assert_eq!(it.run(printed), format!("Approved {TOOL}."));
    assert_eq!(it.run("server check"), "Nothing waits for approval.");
    eventually("it is offered", async || ada.ask(&server, TOOL).await.is_some()).await;
    assert_eq!(ada.ask(&server, TOOL).await.unwrap(), "2027-01-04");

    server.terminate();
    server.logged("draining");
    assert!(server.finish().contains("the key is [secret]"));
}

#[tokio::test]
async fn a_review_comes_without_the_log_unless_that_is_asked_for() {
    let it = Installation::new().await;
    configure(&it, &scripted(r#"echo "warming up" >&2; exec "$0" demo-server"#, ""));
    it.run("migrate");
    let log_of = |command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };

    let usual = log_of(&mut it.command("server review days"));
    let asked_for = log_of(it.command("server review days").env("AREAWAY_LOG", "info"));

    assert!(!usual.contains("warming up") && !usual.contains("INFO"), "{usual}");
    assert!(asked_for.contains("warming up"), "{asked_for}");
}

#[tokio::test]
async fn no_child_outlives_the_gateway() {
    // The grandchild reads no input, and ignores the polite signal.
    let script = r#"trap '' TERM; sleep 60 >/dev/null & echo $! $$ >pids; exec "$0" demo-server"#;
    for signal in ["KILL", "TERM"] {
        let it = Installation::new().await;
        configure(&it, &scripted(script, ""));
        let server = it.start("serve");
        let pids = || std::fs::read_to_string(it.path("pids")).unwrap_or_default();
        eventually("the child runs", async || pids().ends_with('\n')).await;
        assert!(pids().split_whitespace().all(is_running));

        server.signal(signal);
        eventually("both have ended", async || !pids().split_whitespace().any(is_running)).await;
    }
}

#[tokio::test]
async fn sighup_reloads_servers_and_tools_without_dropping_a_call() {
    let it = Installation::new().await;
    let mut server = it.start("serve");
    let ada = Ada::join(&it, &server).await;
    let reload = |server: &mut Running, toml: &str| {
        configure(&it, toml);
        server.signal("HUP");
    };

    // Each call is held back until the file `go` exists.
    let script = r#"echo $$ >>pids
        while read -r line; do
            case $line in *tools/call*) : >called; until [ -e go ]; do sleep 0.05; done; esac
            printf '%s\n' "$line"
        done | "$0" demo-server"#;
    let section = scripted(script, "approve = 'auto'");
    reload(&mut server, &section);
    server.logged("offering a server's tools");

    reload(&mut server, &format!("{section}[tools.auth_whoami]\nenabled = false"));
    server.logged("reloaded [servers] and [tools]");
    eventually("it is off", async || ada.ask(&server, "auth_whoami").await.is_none()).await;
    assert_eq!(
        std::fs::read_to_string(it.path("pids")).unwrap().lines().count(),
        1,
        "it restarted"
    );

    reload(&mut server, "[servers.days]\ncomand = ['x']");
    let complaint = server.logged("the configuration was not reloaded");
    assert!(complaint["why"].as_str().unwrap().contains("[servers.days]"), "{complaint}");

    let meanwhile = async {
        eventually("the call is held", async || it.path("called").exists()).await;
        configure(&it, "");
        server.signal("HUP");
        eventually("it is on", async || ada.ask(&server, "auth_whoami").await.is_some()).await;
        assert_eq!(ada.ask(&server, TOOL).await, None);
        std::fs::write(it.path("go"), "").unwrap();
    };
    let (answer, ()) = tokio::join!(ada.ask(&server, TOOL), meanwhile);
    assert_eq!(answer.unwrap(), "2027-01-04");
    let pid = std::fs::read_to_string(it.path("pids")).unwrap();
    eventually("the removed server has ended", async || !is_running(pid.trim())).await;
}

#[tokio::test]
async fn the_demo_has_a_server_behind_the_gate() {
    let it = Installation::new().await;
    let mut demo = it.start("demo");
    let printed = demo.printed("Ctrl-C");
    let token = printed.split_whitespace().find(|word| word.starts_with("eyJ")).unwrap().to_owned();
    let area = demo.call(&token, "area_list").await.unwrap()["items"][0]["id"].take();
    let ada = Ada { token, area };
    let answer = async || ada.ask(&demo, "calendar_add_business_days").await;
    eventually("it answers", async || answer().await.is_some_and(|it| it == "2027-01-04")).await;
}
