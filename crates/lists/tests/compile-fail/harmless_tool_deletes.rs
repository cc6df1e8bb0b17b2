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
#[tool(title = "Act", role = Member, read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn act(area: &mut Area<Write>) -> Result<Done> {
    let note = area.create(NewNote { text: "x".into() }).await?;
    area.delete(note.id).await?;
    Ok(Done {})
}

fn main() {}
