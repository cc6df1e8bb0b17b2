//! Tests of the shipped server as a whole. Those that need the binary are in `crates/app`.

use areaway_app as _;

mod access_epoch;
mod audit;
mod catalogue;
mod confirmation_page;
mod contracts;
mod disabled;
mod documents;
mod large;
mod pages;
mod production;
mod released;
mod resources;
mod rules;
mod scim;
mod sign_in;
mod tokens;
mod tool_search;
mod transport;
mod work;
