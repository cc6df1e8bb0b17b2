#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

/// A list.
#[derive(List)]
struct Priced {
    price: f64,
}

fn main() {}
