#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

/// A note.
#[derive(List)]
#[list(query = Role::Viewer)]
struct Note {
    text: String,
}

#[output]
struct Done {}

/// Does something.
#[tool(title = "Act", role = Member, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn act(area: &mut Area<Read>) -> Result<Done> {
    area.create(NewNote { text: "x".into() }).await?;
    Ok(Done {})
}

fn main() {}
