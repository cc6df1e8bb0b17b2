//! An approval is for a card as it was. These changes supersede it, also when undo makes them.

use areaway_cards::Card;
use areaway_documents::{Document, DocumentVersion};
use areaway_lists::prelude::*;

use crate::status::ApprovalStatus;
use crate::{approval, progress};

describe!("list_card_update", "A new value, currency or counterparty supersedes its approval.");
describe!("document_create", "A new document supersedes its card's approval.");
describe!("document_add_version", "It supersedes the card's approval; see `list_approval_query`.");

async fn supersede(area: &mut Area<Write>, card: Option<Id<Card>>, reason: String) -> Result<()> {
    let Some(card) = card else { return Ok(()) };
    let Some(approval) = approval::live(area, card).await? else { return Ok(()) };
    // A merge of contacts also reaches cards that the caller may not see.
    if approval.is_visible() {
        let title = approval.card_title.as_deref().unwrap_or_default();
        area.forewarn(format!("The approval of {title:?} is superseded."));
    }
    progress::end(area, &approval, ApprovalStatus::Superseded, Some(reason)).await
}

#[subscribe]
async fn terms_changed(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    let what = match card.before {
        Some(_) if card.changes(Card::VALUE) || card.changes(Card::CURRENCY) => "value",
        Some(_) if card.changes(Card::COUNTERPARTY) => "counterparty",
        _ => return Ok(()),
    };
    supersede(area, Some(card.after.id), format!("The card's {what} changed.")).await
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
async fn document_moved(area: &mut Area<Write>, document: &Changed<Document>) -> Result<()> {
    let (Some(before), after) = (&document.before, &document.after) else { return Ok(()) };
    if before.card != after.card {
        supersede(area, before.card, format!("{:?} was taken off the card.", before.title)).await?;
        supersede(area, after.card, format!("{:?} was put on the card.", after.title)).await?;
    }
    Ok(())
}

#[subscribe]
async fn document_deleted(area: &mut Area<Write>, document: &Deleting<Document>) -> Result<()> {
    let document = &document.record;
    supersede(area, document.card, format!("{:?} was deleted.", document.title)).await
}
