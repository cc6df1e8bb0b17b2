//! Once all that an approval covers is signed, it is history: nothing supersedes it any more.

use areaway_cards::{Card, recheck};
use areaway_documents::Document;
use areaway_lists::prelude::*;

use crate::approval::{Approval, live, newest};
use crate::progress;
use crate::status::ApprovalStatus;

/// The event after a card's approval was granted.
pub struct Granted {
    /// Whose approval.
    pub card: Id<Card>,
}

impl Event for Granted {
    type Answer = ();
}

fn of(card: Id<Card>) -> Filter<Approval> {
    Approval::CARD.equals(card).and(!Approval::SIGNED_AT.is_absent())
}

pub(crate) async fn exists(area: &mut Area<Read>, card: Id<Card>) -> Result<bool> {
    area.unrestricted().query(of(card)).exists().await
}

/// The documents, with their titles, that the card's approvers last agreed were to be signed.
/// That holds until they agree to something else, even if the approval is superseded.
pub async fn approved_for_signing(
    area: &mut Area<Read>,
    card: Id<Card>,
) -> Result<Vec<(Id<Document>, String)>> {
    let granted = Approval::CARD.equals(card).and(!Approval::GRANTED_AT.is_absent());
    let Some(approval) = newest(area, granted).await? else { return Ok(Vec::new()) };
    Ok(approval.to_be_signed().map(|it| (it.document_id, it.title.clone())).collect())
}

/// Makes the card's standing approval history, if it has one. Call it when all is signed.
pub async fn make_history(area: &mut Area<Write>, card: Id<Card>) -> Result<()> {
    let standing = live(area, card).await?.filter(|it| it.status == ApprovalStatus::Approved);
    if let Some(approval) = standing {
        let signed = Approval::SIGNED_AT.to(area.now());
        area.unrestricted().update(approval.id, signed).await?;
    }
    Ok(())
}

/// What is signed next may not be what these approvals were for.
#[subscribe]
async fn unsigned(area: &mut Area<Write>, card: &Changed<Card>) -> Result<()> {
    if !card.changes(Card::SIGNED_AT) || card.after.signed_at.is_some() {
        return Ok(());
    }
    for approval in area.unrestricted().query(of(card.after.id)).all().await? {
        area.unrestricted().update(approval.id, Approval::SIGNED_AT.to(None)).await?;
        if approval.status == ApprovalStatus::Approved {
            let reason = "The card no longer counts as signed.".to_owned();
            progress::end(area, &approval, ApprovalStatus::Superseded, Some(reason)).await?;
        }
    }
    recheck(area, card.after.id).await
}
