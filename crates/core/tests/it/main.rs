//! Namesakes, in a binary of their own because no server that links them starts.

use areaway_core::host::{Registry, Settings};
use areaway_core::prelude::*;
use serde::{Deserialize, Serialize};

domain! { name: "twins" }

#[output]
struct Time {
    now: Timestamp,
}

/// Tells the time.
#[tool(title = "Time", role = Viewer,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn clock_now(area: &mut Area<Read>) -> Result<Time> {
    Ok(Time { now: area.now() })
}

/// Tells it too.
#[tool(name = "clock_now", title = "Time", role = Viewer,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn again(area: &mut Area<Read>) -> Result<Time> {
    clock_now(area).await
}

#[derive(Serialize, Deserialize)]
struct Tick;

#[derive(Serialize, Deserialize)]
struct Tock;

#[job(name = "clock_wind")]
async fn tick(_: &mut Area<Write>, _: Tick) -> Result<()> {
    Ok(())
}

#[job(name = "clock_wind")]
async fn tock(_: &mut Area<Write>, _: Tock) -> Result<()> {
    Ok(())
}

#[test]
fn two_tools_or_jobs_of_one_name_stop_the_start() {
    assert_eq!(
        Registry::link(&Settings::default()).err().unwrap(),
        "two jobs are named `clock_wind`, and two tools are named `clock_now`; rename one"
    );
}
