//! The shipped server, with two more tools that do nothing.

use areaway_core::prelude::*;

domain! { name: "bench" }

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[output]
struct Pong {
    ok: bool,
}

/// Does nothing, to show what the gate costs.
#[tool(
    title = "Ping",
    global = "it touches no data",
    read_only = true,
    destructive = false,
    idempotent = true,
    open_world = false
)]
async fn bench_ping(_global: &mut Global<Read>) -> Result<Pong> {
    Ok(Pong { ok: true })
}

/// Does nothing in an area, to show what the membership check costs.
#[tool(title = "Ping an area", role = Viewer,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn bench_area_ping(_area: &mut Area<Read>) -> Result<Pong> {
    Ok(Pong { ok: true })
}

fn main() -> std::process::ExitCode {
    areaway_app::app().run()
}
