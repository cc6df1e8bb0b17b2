#![allow(unexpected_cfgs)]

use areaway_lists::prelude::*;

domain! { name: "wrong" }

fn forge(session: areaway_core::__private::Session) -> Area<Write> {
    Area(Default::default(), session)
}

fn main() {}
