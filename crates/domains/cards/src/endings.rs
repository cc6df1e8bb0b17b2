//! Which stages end a contract, so that it neither renews nor is reminded of.
//!
//! That a stage is closed does not tell: contracts in force are kept in Signed or Filed, and to
//! stop watching one of those would lose its notice date.

use areaway_core::fold;
use areaway_lists::prelude::*;
use areaway_workflows::Stage;

use crate::renewing::closes_before_signing;

const ENDINGS: &[&str] = &[
    "abandoned",
    "canceled",
    "cancelled",
    "declined",
    "dropped",
    "ended",
    "expired",
    "lapsed",
    "lost",
    "rejected",
    "replaced",
    "rescinded",
    "superseded",
    "terminated",
    "void",
    "voided",
    "withdrawn",
];
/// These may come before the word that tells, as in "Closed lost".
const LEAD_INS: &[&str] = &["agreement", "closed", "contract", "deal", "early"];

/// Whether a card in this stage is no longer in force, or never was.
pub(crate) async fn is_ended_in(
    area: &mut Area<Read>,
    stage: &Stage,
    signed_at: Option<Timestamp>,
) -> Result<bool> {
    if stage.exit || (stage.closed && names_an_ending(&stage.name)) {
        return Ok(true);
    }
    Ok(signed_at.is_none() && closes_before_signing(area, stage).await?)
}

/// Only the first word counts, since "Active or expired" and "Open-ended" hold live contracts.
fn names_an_ending(name: &str) -> bool {
    let name = fold(name);
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    let first = words.find(|word| !word.is_empty() && !LEAD_INS.contains(word));
    first.is_some_and(|word| ENDINGS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_of_an_ending_by_its_first_word() {
        for name in ["Terminated", "6. Contract expired", "Closed - Lost", "CANCELLED by us"] {
            assert!(names_an_ending(name), "{name}");
        }
        for name in ["Filed", "Closed", "Closed won", "Open-ended", "Active or expired"] {
            assert!(!names_an_ending(name), "{name}");
        }
    }
}
