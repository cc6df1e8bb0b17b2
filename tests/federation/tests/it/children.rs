//! Servers that run as child processes.

use areaway_core::Code;
use areaway_testkit::{Client, Role, Value, json};

use crate::fixture::{Fixture, is_running};
use crate::world::{AUTO, World, act, eventually, says};

async fn pid(client: &Client) -> Value {
    client.call("notes_read", json!({})).await["pid"].take()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_child_gets_its_own_environment_and_none_of_the_callers_token() {
    let fixture = Fixture::stdio();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "from a file\n").unwrap();
    let env =
        format!("env = {{ API_TOKEN = 'hunter2', PLAIN_file = '{}' }}", file.path().display());
    let world = World::with(&fixture, &env).await;

    let mut seen = world.bo.call("notes_read", act("environment")).await;
    let usual = ["PATH", "HOME", "LANG", "TZ", "TMPDIR"];
    seen.as_object_mut().unwrap().retain(|name, _| !usual.contains(&name.as_str()));
    assert_eq!(seen, json!({ "API_TOKEN": "[secret]", "PLAIN": "from a file" }));
    assert!(!json!(fixture.calls()).to_string().contains(world.bo.token()));
}

#[tokio::test(flavor = "multi_thread")]
async fn credentials_are_blanked_as_servers_really_take_them() {
    let fixture = Fixture::stdio();
    let env = "env.GITHUB_PAT = 'ghp_0123456789'
        env.DATABASE_URL = 'postgres://app:hunter2@db/notes'
        env.DATA_PATH = '/var/lib/notes'";
    let world = World::with(&fixture, env).await;

    let seen = world.bo.call("notes_read", act("environment")).await;
    assert_eq!(seen["GITHUB_PAT"], "[secret]");
    assert_eq!(seen["DATABASE_URL"], "postgres://[secret]@db/notes");
    assert_eq!(seen["DATA_PATH"], "/var/lib/notes");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_child_that_dies_is_restarted_with_back_off() {
    let fixture = Fixture::stdio();
    let world = World::with(&fixture, "").await;
    let first = pid(&world.bo).await;
    says(&world.bo.fail("notes_read", act("crash")).await, "its program ended (exit status: 3)");
    eventually("it restarts unasked", async || fixture.received("started").len() == 2).await;
    assert_ne!(pid(&world.bo).await, first);

    fixture.set("fault", "exits_at_start");
    world.bo.fail("notes_read", act("crash")).await;
    let says_why = async || world.bo.fail("notes_read", json!({})).await.contains("exit status: 7");
    eventually("a call says why it does not start", says_why).await;
    let before = fixture.received("started").len();
    for _ in 0..40 {
        assert_eq!(world.bo.refusal("notes_read", json!({})).await.code, Code::Unavailable);
    }
    let starts = fixture.received("started").len() - before;
    assert!(starts < 15, "forty calls started it {starts} times");

    fixture.set("fault", Value::Null);
    eventually("it recovers", async || world.bo.try_call("notes_read", json!({})).await.is_ok())
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_child_that_floods_its_output_is_stopped() {
    let fixture = Fixture::stdio();
    let world = World::with(&fixture, "").await;
    let flooder = pid(&world.bo).await;
    says(&world.bo.fail("notes_read", act("flood")).await, "flooded its standard output");
    eventually("it has ended", async || !is_running(&flooder)).await;
    eventually("it recovers", async || world.bo.try_call("notes_read", json!({})).await.is_ok())
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_program_that_is_missing_or_no_server_is_named_as_such() {
    for (command, why) in [
        ("['no-such-program-here']", "its program cannot be started"),
        ("['sh', '-c', 'echo Usage; sleep 60']", "writes text that is not MCP"),
    ] {
        let world =
            World::start(&format!("command = {command}\n{AUTO}\ntimeout_seconds = 1")).await;
        says(world.review().await.problem().unwrap(), why);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_old_server_that_crashes_on_a_new_method_is_used() {
    let fixture = Fixture::stdio();
    fixture.set("fault", "crashes_on_discover");
    let world = World::with(&fixture, "").await;
    assert_eq!(world.bo.call("notes_read", json!({})).await["tool"], "read");
}

#[tokio::test(flavor = "multi_thread")]
async fn isolate_decides_who_shares_a_child() {
    for (isolate, colleagues_share, areas_share) in [
        ("", true, false),
        ("isolate = 'none'", true, true),
        ("isolate = 'area'", true, false),
        ("isolate = 'user'", false, false),
    ] {
        let fixture = Fixture::stdio();
        let world = World::isolating(&fixture, isolate).await;
        let colleague = world.join(&world.acme, "Cy", Role::Member).await;
        let user = world.bo.user_id();
        world.app.directory().add_member(world.globex.id(), user, Role::Member).await.unwrap();

        let own = pid(&world.bo).await;
        assert_eq!(pid(&world.bo).await, own);
        assert_eq!(pid(&colleague).await == own, colleagues_share, "{isolate}");
        assert_eq!(pid(&world.bo.in_area(&world.globex)).await == own, areas_share, "{isolate}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn isolated_children_are_told_whose_they_are_and_are_capped_and_closed() {
    let fixture = Fixture::stdio();
    let command = fixture.command(&["{tenant}/{user}"]);
    let limits = "isolate = 'user'\nmax_instances = 1\nidle_seconds = 1";
    let tenants = "tenants.$ACME = 'acme'\napprove = 'auto'";
    let world = World::start(&format!("{command}\n{limits}\n{tenants}")).await;
    world.until_offered().await;
    let cy = world.join(&world.acme, "Cy", Role::Member).await;

    let meanwhile = async {
        eventually("Bo's call runs", async || fixture.calls().len() == 1).await;
        says(&cy.fail("notes_read", json!({})).await, "max_instances = 1");
        fixture.release();
    };
    let (held, ()) = tokio::join!(world.bo.call("notes_read", act("hold")), meanwhile);
    let start =
        fixture.received("started").into_iter().find(|it| it["pid"] == held["pid"]).unwrap();
    assert_eq!(start["arguments"], json!([format!("acme/{}", world.bo.user_id())]));

    // An idle one makes room, and the last ends by itself.
    let last = pid(&cy).await;
    eventually("both have ended", async || !is_running(&held["pid"]) && !is_running(&last)).await;
}
