//! Puts other MCP servers and REST APIs behind the gate: `[servers.NAME]` in `docs/servers.md`.
//!
//! A server is not trusted. What it says of its tools reaches a model only once an operator has
//! approved those very words, and nothing that it does may hold up anything but its own callers.
//!
//! ```text
//! settings → server ──reads──→ definition ─┐
//!               ↑              approvals ──┴→ selection → offer → tool → the gate's registry
//!               └──────────────────────────── calls ──────────────┘
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `federation` | Keeps the registry in step with the servers, the approvals and the settings |
//! | `review` | The same facts for an operator, who approves them |
//! | `offer` | Names, hints and schemas as clients get them |
//! | `tool`, `primitive` | One use of a tool, or of a prompt or resource, once it has passed the gate |
//! | `exchange` | Its way to an MCP server and back |
//! | `mcp`, `api` | The two kinds of server |
//! | `accounts` | Each person's own account at a server |
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.

mod accounts;
mod api;
mod approvals;
mod definition;
mod digest;
mod exchange;
mod fault;
mod federation;
mod installation;
mod kind;
mod mcp;
mod names;
mod offer;
mod parked;
mod primitive;
mod queue;
mod review;
mod routes;
mod selection;
mod server;
mod settings;
mod sync;
mod tables;
mod tool;

pub use federation::Federation;
pub use installation::Installation;
pub use review::{Counts, Review, visible};
pub use routes::routes;
pub use settings::Settings;
pub use tables::MIGRATIONS;
