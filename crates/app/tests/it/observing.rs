//! The log line of each call, and the metrics.

use areaway_testkit::{Value, json};

use crate::program::{Installation, Running};

/// Text that only ever travels in arguments.
pub(crate) const SECRET: &str = "Zanzibar-7431";

/// A running server, and the admin of its one area.
pub(crate) struct Watched {
    pub(crate) server: Running,
    pub(crate) area: Value,
    token: String,
    http: reqwest::Client,
}

impl Watched {
    pub(crate) async fn on(it: &Installation, mut server: Running) -> Self {
        it.run("area create Acme --admin ada@acme.example");
        let token = it.run("token --user ada@acme.example");
        let area = server.call(&token, "area_list").await.unwrap()["items"][0]["id"].take();
        server.logged("call");
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Self { server, area, token, http }
    }

    /// Makes a call, and gives its log line.
    pub(crate) async fn call(&mut self, tool: &str, mut arguments: Value, meta: Value) -> Value {
        arguments["areaId"] = self.area.clone();
        let params = json!({ "name": tool, "arguments": arguments, "_meta": meta });
        let request = self.http.post(&self.server.url).bearer_auth(&self.token);
        request.json(&json!({ "method": "tools/call", "params": params })).send().await.unwrap();
        self.server.logged("call")
    }

    /// One call that is done, one dry run, one that is refused, and one of no tool.
    async fn call_in_four_ways(&mut self) -> [Value; 4] {
        let (tool, data) = ("list_contact_create", json!({ "name": SECRET }));
        [
            self.call(tool, json!({ "data": data }), json!({})).await,
            self.call(tool, json!({ "data": data, "dryRun": true }), json!({})).await,
            self.call(tool, json!({ "data": { "kind": SECRET, SECRET: 1 } }), json!({})).await,
            self.call(SECRET, json!({}), json!({})).await,
        ]
    }

    async fn get(&self, address: &str, path: &str) -> reqwest::Response {
        self.http.get(format!("http://{address}{path}")).send().await.unwrap()
    }
}

#[tokio::test]
async fn each_call_has_one_log_line_that_never_holds_its_arguments() {
    let it = Installation::new().await;
    let server = Running::start(it.command("serve").env("AREAWAY_LOG", "trace"));
    let mut watched = Watched::on(&it, server).await;
    let lines = watched.call_in_four_ways().await;
    let outcomes = lines.each_ref().map(|line| line["outcome"].as_str().unwrap());
    assert_eq!(outcomes, ["done", "dry_run", "refused", "unknown"]);

    let line = &lines[0];
    let mut keys: Vec<_> = line.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    let all = "area client level message micros outcome request timestamp tool user";
    assert_eq!(keys.join(" "), all);
    let me = watched.server.call(&watched.token, "auth_whoami").await.unwrap();
    assert_eq!((&line["user"], &line["area"]), (&me["userId"], &watched.area));
    assert_eq!(line["tool"], "list_contact_create");
    assert!(line["micros"].as_u64().unwrap() > 0 && line["client"].is_string(), "{line}");
    assert_ne!(line["request"], lines[1]["request"]);

    watched.server.terminate();
    let log = watched.server.finish();
    assert_eq!(log.matches(r#""message":"call""#).count(), 6, "{log}");
    assert!(!log.to_lowercase().contains(&SECRET.to_lowercase()), "{log}");
    assert!(!log.contains("serving metrics"), "{log}");
}

#[tokio::test]
async fn metrics_count_by_tool_and_outcome_on_a_listener_of_their_own() {
    let it = Installation::new().await;
    let mut serve = it.command("serve --metrics-listen 127.0.0.1:0");
    let server = Running::start(serve.env("AREAWAY_DATABASE_CONNECTIONS", "7"));
    let announced = server.log.lines().find(|line| line.contains("serving metrics")).unwrap();
    let announced: Value = serde_json::from_str(announced).unwrap();
    let address = announced["listen"].as_str().unwrap();
    let mut watched = Watched::on(&it, server).await;
    let before = watched.get(address, "/metrics").await.text().await.unwrap();

    watched.call_in_four_ways().await;
    assert_eq!(watched.server.call("no token", "area_list").await, Err(401));
    assert_eq!(watched.get(address, "/api/mcp").await.status(), 404);
    fail_a_job(&it).await;
    let scraped = watched.get(address, "/metrics").await;
    assert_eq!(scraped.headers()["content-type"], "text/plain; version=0.0.4");
    let after = scraped.text().await.unwrap();

    let pool = if it.database_url().starts_with("postgres") { 7 } else { 8 };
    for line in [
        r#"areaway_tool_calls_total{outcome="done",tool="list_contact_create"} 1"#,
        r#"areaway_tool_calls_total{outcome="dry_run",tool="list_contact_create"} 1"#,
        r#"areaway_tool_calls_total{outcome="refused",tool="list_contact_create"} 1"#,
        r#"areaway_tool_calls_total{outcome="failed",tool="list_contact_create"} 0"#,
        r#"areaway_tool_calls_total{outcome="done",tool="area_list"} 1"#,
        r#"areaway_tool_call_duration_seconds_bucket{tool="list_contact_create",le="+Inf"} 3"#,
        r#"areaway_tool_call_duration_seconds_count{tool="card_move"} 0"#,
        "areaway_unknown_tool_calls_total 1",
        r#"areaway_http_errors_total{status="401"} 1"#,
        r#"areaway_jobs{state="due"} 0"#,
        r#"areaway_jobs{state="failed"} 1"#,
        &format!("areaway_pool_connections_max {pool}"),
    ] {
        assert!(after.lines().any(|it| it == line), "no `{line}` in:\n{after}");
    }
    let series = |text: &str| -> Vec<String> {
        text.lines().filter_map(|line| Some(line.rsplit_once(' ')?.0.into())).collect()
    };
    assert_eq!(series(&before), series(&after), "a caller has added a series");
    assert_eq!(watched.get(&watched.server.listen, "/metrics").await.status(), 404);
}

async fn fail_a_job(it: &Installation) {
    let url = match it.database_url().starts_with("postgres") {
        true => it.database_url().to_owned(),
        false => format!("sqlite://{}", it.path(".areaway/areaway.db").display()),
    };
    let store = areaway_store::Store::open(&url, 1).await.unwrap();
    let mut tx = store.write_unisolated(areaway_store::Reach::NoArea).await.unwrap();
    let job =
        "INSERT INTO jobs (id, user_id, name, payload, open_world, run_at, attempts, failed_at)
               SELECT id, id, 'lost', '{}', FALSE, created_at, 1, created_at FROM users";
    tx.script(job.into()).await.unwrap();
    tx.commit().await.unwrap();
}

#[tokio::test]
async fn a_wrong_address_for_metrics_or_traces_stops_the_start() {
    let it = Installation::new().await;
    assert!(it.fail("serve --metrics-listen 9464").contains("--metrics-listen HOST:PORT"));
    assert!(it.fail("serve --otlp-endpoint localhost:4318").contains("must be a URL"));
    let complaint = it.fail(&format!("serve --otlp-endpoint http://me:{SECRET}@127.0.0.1:1"));
    assert!(complaint.contains("no user or password") && !complaint.contains(SECRET));
}
