//! Areaway over HTTP: the MCP endpoint, discovery, health and metrics.
//!
//! This is the only crate that knows rmcp. It decides nothing about who may do what: it turns a
//! request into a call of the gate, and the gate's answer into a status and a body.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.

mod address;
mod call;
mod challenge;
mod client;
mod connections;
mod endpoint;
mod guard;
mod handler;
mod listen;
mod listing;
mod message;
mod metrics;
mod narrowing;
mod ordinary;
mod primitives;
mod question;
mod refusal;
mod relay;
mod settings;
mod site;
mod spans;

pub use address::Address;
pub use listen::serve;
pub use metrics::metrics_router;
pub use settings::HttpSettings;
pub use site::Site;
pub use spans::with_request_spans;

/// Where a refusal has its code: in a tool result's `_meta`, or in an error's `data`.
const CODE_KEY: &str = "areaway/code";
