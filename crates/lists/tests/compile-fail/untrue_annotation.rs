#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

#[output]
struct Done {}

/// Does something.
#[tool(title = "Act", role = Member, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn read_only_with_write(_: &mut Area<Write>) -> Result<Done> {
    Ok(Done {})
}

/// Does something.
#[tool(title = "Act", role = Member, read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn harmless_with_destroy(_: &mut Area<Destroy>) -> Result<Done> {
    Ok(Done {})
}

/// Does something.
#[tool(title = "Act", role = Member, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn closed_with_upstream(_: &mut areaway_core::Remote<Read>) -> Result<Done> {
    Ok(Done {})
}

fn main() {}
