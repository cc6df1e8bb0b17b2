//! The tree of folders that an area files things in.

mod folder;
mod tree;

pub use folder::Folder;

areaway_core::domain! { name: "folders", migrations: ["0001_folders"] }
