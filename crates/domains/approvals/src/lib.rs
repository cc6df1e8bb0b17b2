//! Approvals: who agreed to a card, in which order, and to exactly what.

mod approval;
mod decide;
mod gates;
mod lapse;
mod progress;
mod request;
mod status;
mod tiers;

pub use gates::require_approved;

areaway_core::domain! {
    name: "approvals",
    uses: [areaway_areas, areaway_cards, areaway_documents, areaway_workflows],
    migrations: ["0001_approvals"],
}

areaway_core::scope!("approvals:decide", "Approve or reject requests in your name");
