//! Cards: pieces of work, such as contracts, on their way through a workflow.

mod card;
mod comment;
mod confidential;
mod custom;
mod custom_rows;
mod dates;
mod durations;
mod endings;
mod examples;
mod family;
mod hand_over;
mod inbox;
mod moves;
mod notices;
mod page;
mod panels;
mod prompts;
mod readable;
mod reminders;
mod renewal;
mod renewal_dates;
mod renewing;
mod requirements;
mod resource;
mod sight;
mod summary;
mod terms;
mod upgrade;
mod visits;

pub use card::{Answers, Card, NewCard};
pub use confidential::{require_author_or_admin, require_in_charge};
pub use family::Relationship;
pub use inbox::inbox_item;
pub use readable::card_path;
pub use requirements::{RequirementAsked, Verdict, recheck};
pub use sight::{involve, may_see};

/// For Areaway's own domains. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::confidential::AccessRevoked;
    pub use crate::custom::can_hold;
    pub use crate::custom_rows::{CustomRow, custom_rows_since};
    pub use crate::dates::{Derived, END_DATE, NOTICE_DATE};
    pub use crate::durations::{Signing, SigningsWanted};
    pub use crate::moves::placing::{Placing, place};
    pub use crate::readable::readable_terms;
    pub use crate::sight::{Outcome, Request, ask, ask_stand_in, conclude, release};
    pub use crate::terms::{
        TermsChange, TermsChanged, TermsChanging, other_terms, require_open_terms,
    };
}

areaway_core::domain! {
    name: "cards",
    uses: [areaway_areas, areaway_contacts, areaway_workflows],
    migrations: [
        "0001_cards",
        "0002_signed_and_derived",
        "0003_column_contents",
        "0004_renewals_and_families",
        "0005_visits",
        "0006_custom_fields",
    ],
    instructions: "A contract or other piece of work is a card: find it with `list_card_query`.",
}
