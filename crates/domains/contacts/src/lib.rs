//! The people and companies that an area deals with.

mod contact;
mod examples;
mod lookup;
mod merge;
mod names;
mod search;

pub use contact::{Contact, ContactKind, NewContact};
pub use lookup::look_up;

areaway_core::domain! {
    name: "contacts",
    migrations: ["0001_contacts", "0002_plain_names", "0003_column_contents"],
}
