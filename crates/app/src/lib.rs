//! The shipped server: which domains it links, and its demo.
//!
//! It is a library too, so that tests and development tasks link the very same domains.
//!
//! This crate serves Areaway's own. Its items are not promised, and may change in any release.

mod demo;

// A domain that is named only in Cargo.toml would be dropped by the linker.
use areaway_approvals as _;
use areaway_areas as _;
use areaway_audit as _;
use areaway_auth as _;
use areaway_cards as _;
use areaway_console as _;
use areaway_contacts as _;
use areaway_documents as _;
use areaway_extraction as _;
use areaway_folders as _;
use areaway_forms as _;
use areaway_imports as _;
use areaway_reviews as _;
use areaway_signatures as _;
use areaway_uploads as _;
use areaway_workflows as _;

/// The `areaway` program.
pub fn app() -> areaway_cli::App {
    areaway_cli::App::new("areaway")
        .demo(demo::story)
        .demo_server("calendar", demo::calendar::serve)
}
