//! Whether a document may go out for signature. One function decides every case.

use areaway_cards::Card;
use areaway_documents::{Document, DocumentVersion};
use areaway_lists::prelude::*;
use areaway_workflows::host::any_requires;
use areaway_workflows::{APPROVAL, requires};

use crate::approval::{Approval, newest};
use crate::requirement::granted;
use crate::status::ApprovalStatus;

/// The proof that the caller may send a version for signature. Only [`clearance`] makes one.
pub struct Clearance {
    version: Id<DocumentVersion>,
    approved: bool,
}

impl Clearance {
    /// The version that it is for.
    pub fn version(&self) -> Id<DocumentVersion> {
        self.version
    }

    /// Whether an approval covers the version. If not, the caller needed none.
    pub fn is_approved(&self) -> bool {
        self.approved
    }
}

/// Refuses unless an approval covers this version of the document, or the caller needs none.
pub async fn clearance(
    area: &mut Area<Read>,
    document: &Record<Document>,
    version: Id<DocumentVersion>,
) -> Result<Clearance> {
    let unapproved = Clearance { version, approved: false };
    let is_admin = area.caller().is(Role::Admin);
    let Some(card) = document.card else {
        if !is_admin && any_requires(area, APPROVAL).await? {
            refuse!(
                "This area requires approval, so only an admin sends a document that has no card. \
                 Put it on one with `list_document_update`, then call `approval_request`."
            );
        }
        return Ok(unapproved);
    };
    let Err(way_forward) = covered(area, card, version).await? else {
        return Ok(Clearance { version, approved: true });
    };
    let workflow = area.unrestricted().get(card).await?.workflow;
    if requires(area, workflow, APPROVAL).await? {
        refuse!("The card's workflow requires approval first. {way_forward}");
    }
    if is_admin {
        return Ok(unapproved);
    }
    if was_rejected(area, card).await? {
        refuse!(
            "The last decision on this card was a rejection, so only an admin sends its documents \
             unapproved. {way_forward}"
        );
    }
    let is_exempt = area.unrestricted().get(workflow).await?.approval_exempt;
    if !is_exempt && any_requires(area, APPROVAL).await? {
        refuse!(
            "This area requires approval, so a member sends only what the card's own approval \
             covers. {way_forward} Or an admin sets the workflow's `approvalExempt`."
        );
    }
    Ok(unapproved)
}

/// Refuses if the card's workflow requires approval, and no approval that stands covers this
/// version. Check first that the caller may see the card. To send a document, use [`clearance`].
pub async fn require_approved(
    area: &mut Area<Read>,
    card: Id<Card>,
    version: Id<DocumentVersion>,
) -> Result<()> {
    let workflow = area.unrestricted().get(card).await?.workflow;
    if requires(area, workflow, APPROVAL).await?
        && let Err(way_forward) = covered(area, card, version).await?
    {
        refuse!("The card's workflow requires approval first. {way_forward}");
    }
    Ok(())
}

/// Whether this version was approved as one to be signed, or else why not and what to do.
async fn covered(
    area: &mut Area<Read>,
    card: Id<Card>,
    version: Id<DocumentVersion>,
) -> Result<Result<(), String>> {
    Ok(granted(area, card).await?.and_then(|approval| {
        if approval.to_be_signed().any(|covered| covered.version_id == version) {
            return Ok(());
        }
        Err("Its approval does not cover this version. Ask anew with `approval_request`.".into())
    }))
}

/// A request that is withdrawn before anyone grants it does not wipe out a rejection.
async fn was_rejected(area: &mut Area<Read>, card: Id<Card>) -> Result<bool> {
    let decided =
        Approval::STATUS.equals(ApprovalStatus::Rejected).or(!Approval::GRANTED_AT.is_absent());
    let last = newest(area, Approval::CARD.equals(card).and(decided)).await?;
    Ok(last.is_some_and(|approval| approval.status == ApprovalStatus::Rejected))
}
