//! Approvals: who agreed to a card, in which order, and to exactly what.

mod approval;
mod clearance;
mod condition;
mod decide;
mod decided;
mod examples;
mod hand_over;
mod history;
mod lapse;
mod page;
mod progress;
mod request;
mod requirement;
mod skipped;
mod stand_in;
mod status;
mod tiers;
mod waiting;

pub use clearance::{Clearance, clearance, require_approved};

/// For Areaway's own domains. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::history::{Granted, approved_for_signing, make_history};
}

areaway_core::domain! {
    name: "approvals",
    uses: [areaway_areas, areaway_cards, areaway_contacts, areaway_documents, areaway_workflows],
    migrations: ["0001_approvals", "0002_history", "0003_column_contents", "0004_conditions_and_stand_ins"],
}

areaway_core::scope!("approvals:decide", "Approve or reject requests in your name");
