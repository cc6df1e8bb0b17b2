//! A blog as an MCP server: four global lists, their access rules and one custom tool.

mod demo;
mod lists;
mod publish;

pub use demo::demo;

areaway_core::domain! { name: "blog", migrations: ["0001_blog"] }
