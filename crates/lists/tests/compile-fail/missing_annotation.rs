#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

#[output]
struct Done {}

/// Does something.
#[tool(title = "Act", role = Member, destructive = false, idempotent = true, open_world = false)]
async fn without_read_only(_: &mut Area<Read>) -> Result<Done> {
    Ok(Done {})
}

/// Does something.
#[tool(title = "Act", role = Member, read_only = true, idempotent = true, open_world = false)]
async fn without_destructive(_: &mut Area<Read>) -> Result<Done> {
    Ok(Done {})
}

/// Does something.
#[tool(title = "Act", role = Member, read_only = true, destructive = false, open_world = false)]
async fn without_idempotent(_: &mut Area<Read>) -> Result<Done> {
    Ok(Done {})
}

/// Does something.
#[tool(title = "Act", role = Member, read_only = true, destructive = false, idempotent = true)]
async fn without_open_world(_: &mut Area<Read>) -> Result<Done> {
    Ok(Done {})
}

fn main() {}
