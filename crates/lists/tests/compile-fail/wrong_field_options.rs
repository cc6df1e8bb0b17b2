#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

/// A list.
#[derive(List)]
struct ReadRule {
    #[field(read = Role::Admin)]
    salary: i64,
}

/// A list.
#[derive(List)]
struct Cleared {
    #[relation(on_delete = clear)]
    parent: Ref<Cleared>,
}

/// A list.
#[derive(List)]
struct Unadvertised {
    #[garde(ascii)]
    code: String,
}

/// A list.
#[derive(List)]
struct IndexedSecret {
    #[field(unique)]
    pin: Secret,
}

/// A list.
#[derive(List)]
struct Reserved {
    /// Taken.
    id: String,
}

fn main() {}
