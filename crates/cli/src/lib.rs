//! Configuration and commands for a server built on Areaway.
//!
//! This crate knows no domain. A binary links the domain crates that it wants and calls
//! [`App::run`], and so gets `serve` and the other commands of `docs/configuration.md`.
//!
//! ```no_run
//! use areaway_cli::{App, Demo, Result};
//! use serde_json::json;
//!
//! async fn story(demo: Demo) -> Result<()> {
//!     let ada = demo.person("Ada Byron", "ada@example.com").await?;
//!     ada.call("list_post_create", json!({ "data": { "title": "Hello" } })).await?;
//!     demo.show(&ada, "list_post_query", json!({}));
//!     Ok(())
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     App::new("blog").demo(story).run()
//! }
//! ```

mod app;
mod commands;
mod config;
mod database;
mod demo;
mod draft;
mod installation;
mod log_writer;
mod logging;
#[cfg_attr(not(feature = "otlp"), path = "no_otlp.rs")]
mod otlp;
mod output;
mod password;
mod product;
mod server;
mod serving;
mod sign_in;
mod storage;

pub use app::App;
pub use demo::{Demo, Person};

/// What a demo story returns. `?` takes any error.
pub type Result<T> = anyhow::Result<T>;

/// The wiring, for Areaway's own test kit and development tasks. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::config::Config;
    pub use crate::database::Database;
    pub use crate::draft::{DraftAnswers, draft_migration};
    #[cfg(feature = "otlp")]
    pub use crate::otlp::Exporter;
    pub use crate::product::Product;
    pub use crate::server::Server;
}
