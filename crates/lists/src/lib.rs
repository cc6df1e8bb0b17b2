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

// Each group of modules uses only the groups above it.

// The model. It has no type parameters: a field is a position, and a value is a cell.
mod catalog;
mod condition;
mod operation;
mod pending;
mod position;
mod row;
mod shape;

// The engine, which reads and writes rows under the access rules.
mod access;
mod compile;
mod load;
mod output;
mod write;

// The types that an author sees, each a thin layer over the model.
mod draft;
mod event;
mod field;
mod filter;
mod list;
mod patch;
mod query;
mod record;
mod relation;
mod rule;
mod values;

// The ways in: the audit log, the generated tools, reports, a handler's handle and the derive.
mod api;
mod declare;
mod history;
mod mcp;
pub mod report;
mod stored;

// Custom fields have a part in each of the groups, and use them all.
mod custom;

pub use api::Records;
pub use areaway_macros::List;
pub use custom::{CustomKey, CustomKind, CustomValues, DeclaresCustom, custom_key, same_key};
pub use draft::Draft;
pub use event::{Changed, ChangedAll, Deleting};
pub use field::{Field, Fits};
pub use filter::{Filter, Order, Where};
pub use list::{List, Writable};
pub use patch::{IntoNew, New, Patch};
pub use query::{Query, Total};
pub use record::{Page, Record};
pub use relation::{Many, Ref};
pub use rule::{Access, Anyone, Nobody};
pub use values::{Json, Secret};

/// What nearly every file of a domain crate needs, with `areaway_core`'s prelude.
pub mod prelude {
    pub use areaway_core::prelude::*;

    pub use crate::{
        Access, Anyone, Changed, ChangedAll, Deleting, Draft, Filter, IntoNew, Json, List, Many,
        Nobody, Page, Patch, Record, Records, Ref, Secret, Where,
    };
}

/// For Areaway's own domains: the audit log, undo and stored filters. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::history::api::AuditLog;
    pub use crate::history::field::History;
    pub use crate::history::past::Past;
    pub use crate::history::undo::Undone;
    pub use crate::stored::stored_filter;
}

/// For `#[derive(List)]`. Not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::catalog::resolve::Declared;
    pub use crate::declare::field::FieldBuilder;
    pub use crate::declare::list::ListBuilder;
    pub use crate::field::field;
    pub use crate::list::{AnyCrate, Cells, Derived, Everywhere, InArea};
    pub use crate::patch::blank;
    pub use crate::report::column::column;
    pub use crate::report::key::{One, Zero};
    pub use crate::report::table::{ColumnAt, DerivedTable, table};
    pub use crate::shape::field::OnDelete;
}

#[cfg(test)]
areaway_core::domain! { name: "lists" }
