//! What cannot happen without an approval.

use areaway_cards::{Card, RequirementAsked, Verdict};
use areaway_documents::DocumentVersion;
use areaway_lists::prelude::*;
use areaway_workflows::{APPROVAL, requires};

use crate::approval::{Approval, awaited, live};
use crate::status::ApprovalStatus;

describe!("card_move", "For a stage that requires approval, call `approval_request` first.");

#[subscribe]
async fn stage(area: &mut Area<Read>, asked: &RequirementAsked) -> Result<Option<Verdict>> {
    if asked.name != APPROVAL {
        return Ok(None);
    }
    Ok(Some(granted(area, asked.card.id).await?.map_or_else(Verdict::Unmet, |_| Verdict::Met)))
}

/// Refuses if the card's workflow requires approval, and no approval that stands covers this
/// version. Check first that the caller may see the card.
pub async fn require_approved(
    area: &mut Area<Read>,
    card: Id<Card>,
    version: Id<DocumentVersion>,
) -> Result<()> {
    let workflow = area.unrestricted().get(card).await?.workflow;
    if !requires(area, workflow, APPROVAL).await? {
        return Ok(());
    }
    match granted(area, card).await? {
        Ok(approval) if approval.versions.iter().any(|it| it.version_id == version) => Ok(()),
        Ok(_) => refuse!("The card's approval does not cover this version of the document."),
        Err(way_forward) => refuse!("The card's workflow requires approval first. {way_forward}"),
    }
}

/// The approval that stands, or why there is none and what to do.
async fn granted(
    area: &mut Area<Read>,
    card: Id<Card>,
) -> Result<Result<Record<Approval>, String>> {
    let approval = match live(area, card).await? {
        Some(live) => Some(live),
        None => {
            let own = Approval::CARD.equals(card);
            area.unrestricted().query(own).order_by(Approval::ENDED_AT.desc()).first().await?
        }
    };
    let Some(approval) = approval else {
        return Ok(Err("None was requested. Call `approval_request`.".into()));
    };
    let (id, status) = (approval.id, approval.status);
    Ok(Err(match status {
        ApprovalStatus::Approved => return Ok(Ok(approval)),
        ApprovalStatus::Pending => {
            format!("The approval {id} is pending: it waits for {}.", awaited(area, id).await?)
        }
        ApprovalStatus::Superseded => format!(
            "The last approval was superseded. {} Ask anew with `approval_request`.",
            approval.reason.as_deref().unwrap_or_default()
        ),
        ApprovalStatus::Rejected | ApprovalStatus::Cancelled => format!(
            "The last approval was {status}; `list_approval_query` says why. Ask anew with \
             `approval_request`."
        ),
    }))
}
