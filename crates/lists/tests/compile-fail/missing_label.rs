#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

#[output]
struct Done {}

/// Does something.
#[tool(role = Member, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn without_title(_: &mut Area<Read>) -> Result<Done> {
    Ok(Done {})
}

#[tool(title = "Act", role = Member, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn without_description(_: &mut Area<Read>) -> Result<Done> {
    Ok(Done {})
}

/// Does something.
#[tool(title = "Act", read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn without_area_or_reason(_: &mut Area<Read>) -> Result<Done> {
    Ok(Done {})
}

fn main() {}
