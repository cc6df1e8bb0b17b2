//! An approval is for a card as it was. These changes supersede it, also when undo makes them.

use areaway_cards::host::TermsChanged;
use areaway_cards::{Card, recheck};
use areaway_core::host::legible;
use areaway_documents::{Document, DocumentVersion};
use areaway_lists::prelude::*;

use crate::approval::{self, Approval};
use crate::progress;
use crate::status::ApprovalStatus;

describe!("list_card_update", "A change to a contract term supersedes its approval.");
describe!("document_create", "A new document supersedes its card's approval.");
describe!("document_generate", "The draft supersedes the card's approval.");
describe!("document_add_version", "A new version supersedes the card's approval.");
describe!("list_document_update", "Changing its card or `attachment` supersedes an approval.");
describe!("list_document_delete", "That supersedes its card's approval.");
describe!("list_contact_update", "Only an admin renames an approved or signed counterparty.");

async fn supersede(area: &mut Area<Write>, card: Option<Id<Card>>, reason: String) -> Result<()> {
    let Some(card) = card else { return Ok(()) };
    let Some(approval) = approval::live(area, card).await? else { return Ok(()) };
    progress::end(area, &approval, ApprovalStatus::Superseded, Some(legible(&reason))).await
}

#[subscribe]
async fn terms_changed(area: &mut Area<Write>, changed: &TermsChanged) -> Result<()> {
    let TermsChanged(change) = changed;
    let touched = Approval::CARD.matches(change.cards.clone()).and(approval::is_live());
    for approval in area.unrestricted().query(touched).all().await? {
        if change.is_renaming() && !area.caller().is(Role::Admin) {
            refuse!(
                RoleTooLow,
                "This contact is the counterparty of a card whose approval is pending or granted, \
                 so only an admin renames it. That supersedes the approval."
            );
        }
        let reason = format!("The card's {} changed.", change.names.join(", "));
        progress::end_without_recheck(area, &approval, ApprovalStatus::Superseded, Some(reason))
            .await?;
        // A renaming changes the contact and not the card.
        if change.is_renaming() {
            recheck(area, approval.card).await?;
        }
    }
    Ok(())
}

/// Undo restores what the deletion took, so the approval must have ended before that.
#[subscribe]
async fn card_deleted(area: &mut Area<Write>, card: &Deleting<Card>) -> Result<()> {
    supersede(area, Some(card.record.id), "The card was deleted.".into()).await
}

#[subscribe]
async fn version_added(area: &mut Area<Write>, version: &Changed<DocumentVersion>) -> Result<()> {
    if version.before.is_some() || version.after.signed_copy {
        return Ok(());
    }
    let document = area.unrestricted().get(version.after.document).await?;
    let reason = format!("Version {} of {:?} was added.", version.after.number, document.title);
    supersede(area, document.card, reason).await
}

#[subscribe]
async fn version_purged(area: &mut Area<Write>, version: &Deleting<DocumentVersion>) -> Result<()> {
    let number = version.record.number;
    let document = area.unrestricted().get(version.record.document).await?;
    if number != document.latest_version {
        return Ok(());
    }
    let reason = format!("Version {number} of {:?} was purged.", document.title);
    supersede(area, document.card, reason).await
}

#[subscribe]
async fn document_changed(area: &mut Area<Write>, document: &Changed<Document>) -> Result<()> {
    let Some(before) = &document.before else { return Ok(()) };
    let after = &document.after;
    if before.card != after.card {
        supersede(area, before.card, format!("{:?} was taken off the card.", before.title)).await?;
        supersede(area, after.card, format!("{:?} was put on the card.", after.title)).await?;
    } else if before.attachment != after.attachment {
        let now = if after.attachment { "marked as an attachment" } else { "marked for signing" };
        supersede(area, after.card, format!("{:?} was {now}.", after.title)).await?;
    }
    Ok(())
}

#[subscribe]
async fn document_deleted(area: &mut Area<Write>, document: &Deleting<Document>) -> Result<()> {
    let document = &document.record;
    supersede(area, document.card, format!("{:?} was deleted.", document.title)).await
}
