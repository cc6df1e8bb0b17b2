#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

#[input]
struct Named {
    #[garde(length(max = 10))]
    name: String,
}

fn main() {}
