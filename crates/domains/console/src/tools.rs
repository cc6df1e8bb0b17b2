//! The operators' tools. An auditor has those that read.

mod audit;
mod clients;
mod health;
mod people;
mod servers;
mod switches;

use areaway_core::prelude::*;

#[input]
struct Listing {
    /// How many to skip, for the next page.
    #[serde(default)]
    skip: u32,
}

#[input]
struct Search {
    /// Words that must all occur.
    #[garde(length(chars, max = 200))]
    text: Option<String>,
    /// How many to skip, for the next page.
    #[serde(default)]
    skip: u32,
}

impl Search {
    fn words(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

/// The result of a write that has nothing to report but its `effects`.
#[output]
struct Done {}
