//! A signed card's terms are the record of a contract.

use areaway_lists::prelude::*;

use crate::Card;
use crate::terms::{Kind, TermsChange};

/// Members fill a signed card's blank terms, and only admins change the others.
pub(crate) async fn require_right_to_change(
    area: &mut Area<Read>,
    change: &TermsChange,
) -> Result<()> {
    if change.kind == Kind::Filling || area.caller().is(Role::Admin) {
        return Ok(());
    }
    let signed = change.cards.clone().and(!Card::SIGNED_AT.is_absent());
    if !area.unrestricted().query(signed).exists().await? {
        return Ok(());
    }
    if change.is_renaming() {
        refuse!("This contact is the counterparty of a signed card, so only an admin renames it.");
    }
    refuse!(
        "The card is signed, so only an admin can make this change to its {}. Members can fill \
         the terms that are blank.",
        change.names.join(", ")
    )
}
