//! When a card is signed: it has a document that is no attachment, and all such are signed.
//!
//! The card keeps that as `signedAt`, so that what is filed on it later does not unsign it.

use areaway_approvals::host::{Granted, approved_for_signing, make_history};
use areaway_cards::{Card, RequirementAsked, Verdict};
use areaway_documents::{Document, DocumentVersion};
use areaway_lists::prelude::*;
use areaway_workflows::SIGNATURE;

use crate::envelope::{Envelope, first, signers};
use crate::status::{EnvelopeStatus, SignerStatus};

describe!("card_move", "One that requires signature needs `signature_send` for each document.");
describe!("approval_decide", "An approved PDF can go out with `signature_send`.");

const HOW_TO_SIGN: &str =
    "Use `signature_send`, or have an admin use `signature_record` if it was signed elsewhere.";

#[subscribe]
async fn stage(area: &mut Area<Read>, asked: &RequirementAsked) -> Result<Option<Verdict>> {
    if asked.name != SIGNATURE {
        return Ok(None);
    }
    if asked.card.signed_at.is_some() {
        return Ok(Some(Verdict::Met));
    }
    let missing = missing(area, asked.card.id, Filter::everything()).await?;
    Ok(Some(missing.map_or(Verdict::Met, Verdict::Unmet)))
}

/// What among these documents of a card is still to be signed, and what to do about it.
async fn missing(
    area: &mut Area<Read>,
    card: Id<Card>,
    among: Filter<Document>,
) -> Result<Option<String>> {
    if let Some(envelope) =
        first(area, Envelope::CARD.equals(card), EnvelopeStatus::Pending).await?
    {
        return Ok(Some(waiting(area, envelope.id).await?));
    }
    let own = Document::CARD.equals(card).and(Document::ATTACHMENT.equals(false));
    let documents = area.unrestricted().query(own.and(among)).all().await?;
    if documents.is_empty() {
        return Ok(Some(format!("No document on the card is signed. {HOW_TO_SIGN}")));
    }
    for document in &documents {
        if !is_signed(area, document).await? {
            return Ok(Some(format!(
                "The latest version of {:?} is not signed. {HOW_TO_SIGN} If it is not to be \
                 signed, set its `attachment` with `list_document_update`.",
                document.title
            )));
        }
    }
    // Or deleting or marking the main agreement would leave a signed NDA as the whole contract.
    for (id, title) in approved_for_signing(area, card).await? {
        let completed = Envelope::DOCUMENT.equals(id).and(Envelope::CARD.equals(card));
        if first(area, completed, EnvelopeStatus::Completed).await?.is_none() {
            return Ok(Some(format!(
                "{title:?} was approved for signing, and is not signed. For the approvers to \
                 agree to do without it, call `approval_request`."
            )));
        }
    }
    Ok(None)
}

async fn waiting(area: &mut Area<Read>, envelope: Id<Envelope>) -> Result<String> {
    let signers = signers(area, envelope).await?;
    let awaited = signers.iter().filter(|signer| signer.status == SignerStatus::Pending);
    let awaited: Vec<_> = awaited.map(|signer| signer.name.as_str()).collect();
    if awaited.is_empty() {
        return Ok("Everyone has signed, and the copy is being filed. Try again shortly.".into());
    }
    Ok(format!("The envelope {envelope} waits for {}.", awaited.join(" and ")))
}

async fn is_signed(area: &mut Area<Read>, document: &Record<Document>) -> Result<bool> {
    let latest = DocumentVersion::NUMBER.equals(document.latest_version);
    let of_latest =
        Envelope::DOCUMENT.equals(document.id).and(Envelope::SIGNED_VERSION.matches(latest));
    Ok(first(area, of_latest, EnvelopeStatus::Completed).await?.is_some())
}

/// Brings a card's `signedAt` in line with its documents, or with those of them that are to stay.
pub(crate) async fn settle(
    area: &mut Area<Write>,
    card: Option<Id<Card>>,
    among: Filter<Document>,
) -> Result<()> {
    let Some(card) = card else { return Ok(()) };
    let card = area.unrestricted().get(card).await?;
    let completed = first(area, Envelope::CARD.equals(card.id), EnvelopeStatus::Completed).await?;
    if completed.is_none() {
        return unsign(area, &card).await;
    }
    if missing(area, card.id, among).await?.is_some() {
        return Ok(());
    }
    make_history(area, card.id).await?;
    if card.signed_at.is_none() {
        area.forewarn(format!("{:?} counts as signed.", card.title));
        let signed = Card::SIGNED_AT.to(area.now());
        area.unrestricted().update(card.id, signed).await?;
    }
    Ok(())
}

/// Unsigns a card that was signed only because this document, which counts again, was set aside.
pub(crate) async fn reconsider(area: &mut Area<Write>, document: &Record<Document>) -> Result<()> {
    let Some(card) = document.card else { return Ok(()) };
    let card = area.unrestricted().get(card).await?;
    let Some(signed_at) = card.signed_at.filter(|at| document.created_at < *at) else {
        return Ok(());
    };
    let since = Envelope::CARD.equals(card.id).and(Envelope::LAST_ACTIVITY_AT.gte(signed_at));
    let is_by_signature = first(area, since, EnvelopeStatus::Completed).await?.is_some();
    if is_by_signature || is_signed(area, document).await? {
        return Ok(());
    }
    unsign(area, &card).await
}

async fn unsign(area: &mut Area<Write>, card: &Record<Card>) -> Result<()> {
    if card.signed_at.is_some() {
        area.forewarn(format!("{:?} no longer counts as signed.", card.title));
        area.unrestricted().update(card.id, Card::SIGNED_AT.to(None)).await?;
    }
    Ok(())
}

#[subscribe]
async fn envelope_ended(area: &mut Area<Write>, envelope: &Changed<Envelope>) -> Result<()> {
    if envelope.changes(Envelope::STATUS) && envelope.after.status != EnvelopeStatus::Pending {
        settle(area, envelope.after.card, Filter::everything()).await?;
    }
    Ok(())
}

#[subscribe]
async fn approval_granted(area: &mut Area<Write>, granted: &Granted) -> Result<()> {
    settle(area, Some(granted.card), Filter::everything()).await
}
