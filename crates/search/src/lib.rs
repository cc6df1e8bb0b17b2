//! Keeps texts by page, and finds the records that they belong to.
//!
//! Nothing here knows who may see what. A search yields only ids, which the domain then loads
//! under the caller's rules; and the domain asks for pages only once it has done that.

mod index;
mod pages;
mod passages;
mod query;
mod search;
mod tokens;
mod words;

pub use index::{Coverage, index, unindex};
pub use pages::{delete_pages, page_notes, pages, store_page_notes, store_pages};
pub use passages::Passage;
pub use search::Search;
pub use words::is_unspaced;

areaway_core::domain! {
    name: "search",
    migrations: ["0001_search", "0002_notes"],
    unwalled: [(
        "search_entries",
        "row-level security keeps PostgreSQL from using a full-text index; it yields only ids"
    )],
}
