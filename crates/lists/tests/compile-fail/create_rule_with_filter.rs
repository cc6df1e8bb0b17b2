#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

/// A note.
#[derive(List)]
#[list(create = own)]
struct Note {
    author_id: UserId,
}

fn own(caller: &Caller) -> Filter<Note> {
    Note::AUTHOR_ID.equals(caller.id())
}

fn main() {}
