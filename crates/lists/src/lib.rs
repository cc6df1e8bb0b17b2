//! Declared lists: one struct gives a record type its typed API, its validation and its tools.
//!
//! ```
//! use areaway_lists::prelude::*;
//!
//! domain! { name: "notes" }
//!
//! /// A remark that someone wants to keep.
//! #[derive(List)]
//! #[list(query = Role::Viewer, create = Role::Member, update = own, delete = own)]
//! pub struct Note {
//!     #[garde(length(chars, min = 1, max = 2000))]
//!     pub text: String,
//!     #[field(author)]
//!     pub author_id: UserId,
//!     #[relation(inverse = "replies", on_delete = cascade)]
//!     pub parent: Option<Ref<Note>>,
//! }
//!
//! fn own(caller: &Caller) -> Filter<Note> {
//!     Note::AUTHOR_ID.equals(caller.id())
//! }
//! # fn main() {}
//! ```
//!
//! `docs/lists.md` is the reference for the options, and `docs/access.md` for the rules.
//! [`Records`] is what a handler reads and writes with.

#[cfg(test)]
extern crate self as areaway_lists;

mod api;
mod catalog;
mod compile;
mod declare;
mod field;
mod filter;
mod history;
mod load;
mod mcp;
mod query;
mod record;
mod row;
mod rules;
mod shape;
mod values;
mod write;

pub use api::Records;
pub use areaway_macros::List;
pub use declare::List;
pub use field::{Field, Fits, Order, Ref};
pub use filter::{Filter, Where};
pub use query::{Query, Total};
pub use record::{Page, Record};
pub use rules::{Access, Anyone};
pub use values::{Json, Secret};
pub use write::draft::{Changed, Deleting, Draft, IntoNew, New, Patch};

/// What nearly every file of a domain crate needs, with `areaway_core`'s prelude.
pub mod prelude {
    pub use areaway_core::prelude::*;

    pub use crate::{
        Access, Anyone, Changed, Deleting, Draft, Filter, IntoNew, Json, List, Page, Patch, Record,
        Records, Ref, Secret, Where,
    };
}

/// For Areaway's own audit domain. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::history::{History, Undone};
}

/// For `#[derive(List)]`. Not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::declare::field::FieldBuilder;
    pub use crate::declare::{Declared, Everywhere, InArea, ListBuilder};
    pub use crate::field::field;
    pub use crate::row::Cells;
    pub use crate::shape::OnDelete;
    pub use crate::write::draft::blank;
}

#[cfg(test)]
areaway_core::domain! { name: "lists" }
