//! A small billing domain on the real server, with mocks on loopback as its upstream.

use areaway_audit as _;

mod billing;
mod configuration;
mod credentials;
mod failures;
mod gate;
mod network;
mod requests;
mod world;

areaway_core::domain! { name: "billing" }
