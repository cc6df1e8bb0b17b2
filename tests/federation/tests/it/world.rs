//! A gateway with the server `notes`, two areas, and a member of the first.

use std::time::{Duration, Instant};

use areaway_cli::host::Config;
use areaway_federation::{Installation, Review};
use areaway_testkit::{Client, Role, TestApp, TestArea, Value, json};

use crate::fixture::Fixture;

pub(crate) const AUTO: &str = "areas = 'all'\napprove = 'auto'";
pub(crate) const MASTER_KEY: &str = "master_key = 'thirty-two characters, or more than that'";

pub(crate) struct World {
    pub(crate) app: TestApp,
    pub(crate) acme: TestArea,
    pub(crate) globex: TestArea,
    pub(crate) bo: Client,
    settings: String,
}

impl World {
    /// Waits until the fixture's tools are offered to every area. `more` goes on the section.
    pub(crate) async fn with(fixture: &Fixture, more: &str) -> Self {
        let world = Self::start(&format!("{}\n{AUTO}\n{more}", fixture.source())).await;
        world.until_offered().await;
        world
    }

    /// The same, but with `isolate` as `more` has it, or else at its default.
    pub(crate) async fn isolating(fixture: &Fixture, more: &str) -> Self {
        let world = Self::start(&format!("{}\n{AUTO}\n{more}", fixture.address())).await;
        world.until_offered().await;
        world
    }

    /// `section` is that of `[servers.notes]`. `$ACME` and `$GLOBEX` in it stand for the areas' ids.
    pub(crate) async fn start(section: &str) -> Self {
        if !section.contains('$') {
            let settings = format!("{MASTER_KEY}\n[servers.notes]\n{section}");
            return Self::on(TestApp::builder().config(&settings).start().await, settings).await;
        }
        // The areas must exist before the settings can name them.
        let app = TestApp::builder().config(MASTER_KEY).start().await;
        Self::on(app, String::new()).await.restarted(section).await
    }

    async fn on(app: TestApp, settings: String) -> Self {
        let acme = app.area("Acme").await;
        let globex = app.area("Globex").await;
        let bo = acme.join("Bo", Role::Member).await;
        Self { app, acme, globex, bo, settings }
    }

    /// The same installation through another replica, which has these settings.
    pub(crate) async fn restarted(&self, section: &str) -> Self {
        let settings = format!("{MASTER_KEY}\n[servers.notes]\n{section}")
            .replace("$ACME", &self.acme.id().to_string())
            .replace("$GLOBEX", &self.globex.id().to_string());
        // An earlier `[tools]` would otherwise stay.
        let tools = if settings.contains("[tools") { "" } else { "\n[tools]" };
        let app = self.app.replica_with(format!("{settings}{tools}")).await;
        let bo = self.bo.through(&app);
        Self { app, acme: self.acme.clone(), globex: self.globex.clone(), bo, settings }
    }

    pub(crate) async fn join(&self, area: &TestArea, name: &str, role: Role) -> Client {
        area.join(name, role).await.through(&self.app)
    }

    pub(crate) async fn until_offered(&self) {
        eventually("tools are offered", async || !offered(&self.bo).await.is_empty()).await;
    }

    pub(crate) async fn until_offered_are(&self, names: &[&str]) {
        let what = format!("exactly {names:?} are offered");
        eventually(&what, async || offered(&self.bo).await == names).await;
    }

    pub(crate) async fn definition(&self, name: &str) -> Value {
        let found = self.bo.tools().await.into_iter().find(|tool| tool["name"] == name);
        found.unwrap_or_else(|| panic!("{name} is not listed"))
    }

    /// As `areaway server review notes` makes it.
    pub(crate) async fn review(&self) -> Review {
        let config = Config::from_toml([self.settings.as_str()]).unwrap();
        let directory = self.app.directory().clone();
        let installation = Installation::new(self.app.gate(), directory);
        Review::of("notes", &config.servers, &installation).await.unwrap()
    }

    pub(crate) async fn approve(&self, tools: &[&str]) -> Vec<String> {
        let tools: Vec<_> = tools.iter().map(|tool| tool.to_string()).collect();
        self.review().await.approve(&tools, None, "olga").await.unwrap()
    }

    /// Acme's audit events of one tool, oldest first.
    pub(crate) async fn events(&self, tool: &str) -> Vec<Value> {
        let query = json!({ "where": { "tool": tool }, "take": 100 });
        let mut page = self.acme.admin().call("list_auditEvent_query", query).await;
        serde_json::from_value(page["items"].take()).unwrap()
    }

    pub(crate) async fn outcomes(&self, tool: &str) -> Vec<String> {
        let events = self.events(tool).await;
        events.iter().map(|event| event["outcome"].as_str().unwrap().into()).collect()
    }

    /// Bo's whole result, with its blocks.
    pub(crate) async fn raw(&self, tool: &str, mut arguments: Value) -> Value {
        arguments["areaId"] = json!(self.acme.id());
        self.bo.rpc("tools/call", json!({ "name": tool, "arguments": arguments })).await.unwrap()
    }
}

/// The tools of `notes` that this person is offered.
pub(crate) async fn offered(client: &Client) -> Vec<String> {
    let mut names = client.tool_names().await;
    names.retain(|name| name.starts_with("notes_"));
    names
}

pub(crate) fn act(what: &str) -> Value {
    json!({ "act": what })
}

pub(crate) async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !holds().await {
        assert!(started.elapsed() < Duration::from_secs(25), "it never happened that {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

#[track_caller]
pub(crate) fn says(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} should hold {part:?}");
}
