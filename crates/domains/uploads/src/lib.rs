//! How a file gets in: by a PUT, by a page for a person, or inline in a call.
//!
//! An upload belongs to whoever began it. A higher domain [`claim`]s its file, once; a file that
//! nobody claims is removed.

mod examples;
mod name;
mod receive;
mod routes;
mod tools;
mod transfers;
mod unfiled;
mod upload;

pub use name::tidy as tidy_file_name;
pub use upload::{Received, Upload, claim, received};

areaway_core::domain! {
    name: "uploads",
    migrations: ["0001_uploads", "0002_unfiled", "0003_several_files", "0004_column_contents"],
}
