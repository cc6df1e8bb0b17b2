//! What envelopes mean for their cards and documents.

use areaway_cards::{Card, RequirementAsked, Verdict};
use areaway_documents::Document;
use areaway_lists::prelude::*;
use areaway_workflows::{APPROVAL, SIGNATURE, requires};

use crate::envelope::{Envelope, first, signers};
use crate::status::{EnvelopeStatus, SignerStatus};

describe!("card_move", "One that requires signature needs a completed `signature_send`.");
describe!("list_document_delete", "One that is signed, or out for signature, stays.");

#[subscribe]
async fn stage(area: &mut Area<Read>, asked: &RequirementAsked) -> Result<Option<Verdict>> {
    if asked.name != SIGNATURE {
        return Ok(None);
    }
    Ok(Some(unsigned(area, asked.card.id).await?.map_or(Verdict::Met, Verdict::Unmet)))
}

/// Why a card does not count as signed, and what to do.
async fn unsigned(area: &mut Area<Read>, card: Id<Card>) -> Result<Option<String>> {
    let own = || Envelope::CARD.equals(card);
    if let Some(envelope) = first(area, own(), EnvelopeStatus::Pending).await? {
        let signers = signers(area, envelope.id).await?;
        let awaited = signers.iter().filter(|signer| signer.status == SignerStatus::Pending);
        let awaited: Vec<_> = awaited.map(|signer| signer.name.as_str()).collect();
        return Ok(Some(match awaited.join(" and ").as_str() {
            "" => "Everyone has signed, and the copy is being filed. Try again shortly.".into(),
            names => format!("The envelope {} waits for {names}.", envelope.id),
        }));
    }
    let completed = own().and(Envelope::STATUS.equals(EnvelopeStatus::Completed));
    let mut state = "No document on the card is signed.";
    for envelope in area.unrestricted().query(completed).all().await? {
        let Some(copy) = envelope.signed_version else { continue };
        let signed = area.unrestricted().get(copy).await?.number;
        if signed == area.unrestricted().get(envelope.document).await?.latest_version {
            return Ok(None);
        }
        state = "The card's signed document has a newer version, which is not signed.";
    }
    Ok(Some(format!(
        "{state} Use `signature_send`, or have an admin use `signature_record` if it was signed \
         elsewhere."
    )))
}

#[subscribe]
async fn keep_signed(area: &mut Area<Read>, document: &Deleting<Document>) -> Result<()> {
    let own = || Envelope::DOCUMENT.equals(document.record.id);
    if first(area, own(), EnvelopeStatus::Completed).await?.is_some() {
        refuse!("A signed document cannot be deleted. It can be moved to another folder.");
    }
    if let Some(envelope) = first(area, own(), EnvelopeStatus::Pending).await? {
        refuse!(
            "This document is out for signature. Use `signature_void` on {} first.",
            envelope.id
        );
    }
    Ok(())
}

#[subscribe]
async fn follow_document(area: &mut Area<Write>, document: &Changed<Document>) -> Result<()> {
    if document.before.is_none() || !document.changes(Document::CARD) {
        return Ok(());
    }
    let own = Envelope::DOCUMENT.equals(document.after.id);
    for envelope in area.unrestricted().query(own).all().await? {
        if envelope.status == EnvelopeStatus::Pending {
            refuse!(
                "This document is out for signature, so its card cannot change. Wait for the \
                 signers, or use `signature_void` on {} first.",
                envelope.id
            );
        }
        // Or a member could detach a document, have it signed unapproved, and put it back.
        if let (EnvelopeStatus::Completed, Some(card)) = (envelope.status, document.after.card)
            && !area.caller().is(Role::Admin)
        {
            let workflow = area.unrestricted().get(card).await?.workflow;
            if requires(area, workflow, APPROVAL).await? {
                refuse!("Only an admin can put a signed document on a card that needs approval.");
            }
        }
        area.unrestricted().update(envelope.id, Envelope::CARD.to(document.after.card)).await?;
    }
    Ok(())
}
