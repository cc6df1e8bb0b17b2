//! The people and companies that an area deals with.

mod contact;
mod merge;
mod search;

pub use contact::{Contact, ContactKind, NewContact};

areaway_core::domain! { name: "contacts", migrations: ["0001_contacts"] }
