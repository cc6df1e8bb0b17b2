//! Cards: pieces of work, such as contracts, on their way through a workflow.

mod card;
mod comment;
mod confidential;
mod currency;
mod inbox;
mod moves;
mod summary;

pub use card::{Answers, Card, NewCard};
pub use confidential::{involve, require_author_or_admin};
pub use inbox::inbox_item;
pub use moves::{RequirementAsked, Verdict};

/// For Areaway's own domains. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::currency::currency_code;
}

areaway_core::domain! {
    name: "cards",
    uses: [areaway_areas, areaway_contacts, areaway_workflows],
    migrations: ["0001_cards"],
    instructions: "A contract or other piece of work is a card: find it with `list_card_query`.",
}
