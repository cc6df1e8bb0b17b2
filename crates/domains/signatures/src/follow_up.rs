//! What members can do about an envelope that is out.

use areaway_cards::require_in_charge;
use areaway_lists::prelude::*;
use areaway_mail::{Mail, Transport};
use jiff::SignedDuration;

use crate::delivery::{Invitation, Receipt};
use crate::envelope::{Envelope, Signer, in_words, signers, with_signers};
use crate::notices::tell_sender;
use crate::progress;
use crate::status::{EnvelopeStatus, Next, SignerStatus};

/// Keeps an assistant in a loop from flooding an outsider.
const BETWEEN_REMINDERS: SignedDuration = SignedDuration::from_hours(1);

#[input]
struct Remind {
    /// From `list_envelope_query`.
    envelope_id: Id<Envelope>,
    /// To remind only this one.
    signer_id: Option<Id<Signer>>,
}

/// Emails a reminder, with a link, to whoever's turn it is on a pending envelope; at most once an
/// hour. It does not extend the expiry, or use a contact's new email address: for those,
/// `signature_void` and send again. On a completed one, it resends the signed copy to
/// `undeliverable` signers.
#[tool(title = "Remind signers", role = Member, list = Envelope, scopes = ["signatures:send"],
       read_only = false, destructive = false, idempotent = false, open_world = true)]
async fn signature_remind(area: &mut Area<Write>, input: Remind) -> Result<Record<Envelope>> {
    let envelope = area.get(input.envelope_id).await?;
    let mut chosen = signers(area, envelope.id).await?;
    chosen.retain(|signer| input.signer_id.is_none_or(|id| id == signer.id));
    if chosen.is_empty() && input.signer_id.is_some() {
        refuse!("`signerId` is no signer of this envelope. See `list_signer_query`.");
    }
    let me = area.caller().id();
    let is_own_link = matches!(&chosen[..], [signer] if signer.user_id == Some(me));
    if let Some(card) = envelope.card.filter(|_| !is_own_link) {
        let card = area.get(card).await?;
        require_in_charge(area.caller(), &card, "send its documents")?;
    }
    Transport::require(area)?;
    let now = area.now();
    let mut uncopied = chosen;
    uncopied.retain(|signer| signer.undeliverable == Some(true));
    if envelope.status == EnvelopeStatus::Completed && !uncopied.is_empty() {
        for signer in due(uncopied, now)? {
            area.forewarn(format!("The signed copy is emailed to {}.", signer.email));
            area.update(signer.id, Signer::REMINDED_AT.to(now)).await?;
            area.count_outside_mails(1).await?;
            area.queue(Receipt { signer: signer.id }).await?;
        }
        return with_signers(area, envelope.id).await;
    }

    let mut awaited = awaited(area, &envelope).await?;
    awaited.retain(|signer| input.signer_id.is_none_or(|id| id == signer.id));
    if awaited.is_empty() {
        refuse!("It is not this signer's turn. Leave out `signerId` to remind whoever's it is.");
    }
    if envelope.is_overdue(now) {
        refuse!("This envelope has expired. Send a new one with `signature_send`.");
    }
    for signer in due(awaited, now)? {
        area.forewarn(format!("A reminder is emailed to {}.", signer.email));
        area.update(signer.id, Signer::REMINDED_AT.to(now)).await?;
        area.count_outside_mails(1).await?;
        area.queue(Invitation { signer: signer.id }).await?;
    }
    area.update(envelope.id, Envelope::LAST_ACTIVITY_AT.to(now)).await?;
    with_signers(area, envelope.id).await
}

/// Those who may have another reminder, or a refusal if none may.
fn due(mut signers: Vec<Record<Signer>>, now: Timestamp) -> Result<Vec<Record<Signer>>> {
    let last = signers.iter().filter_map(|signer| signer.reminded_at).max();
    signers.retain(|signer| {
        // A reminder to sign does not hold back the signed copy.
        let last = signer.reminded_at.filter(|at| Some(*at) > signer.answered_at);
        last.is_none_or(|at| now.duration_since(at) >= BETWEEN_REMINDERS)
    });
    if let Some(last) = last.filter(|_| signers.is_empty()) {
        refuse!(
            Limit,
            "A reminder went out on {}. The next can go an hour after that.",
            in_words(last)
        );
    }
    Ok(signers)
}

#[input]
struct Void {
    /// From `list_envelope_query`.
    envelope_id: Id<Envelope>,
    /// For the record. Signers do not see it.
    #[garde(length(chars, min = 1, max = 2000))]
    reason: String,
}

/// Cancels a pending envelope permanently: its links stop working, signatures so far stop counting,
/// and signers who had a link are told. For a wrong signer, void, correct the contact with
/// `list_contact_update`, then `signature_send` again.
#[tool(title = "Void envelope", role = Member, list = Envelope, scopes = ["signatures:send"],
       read_only = false, destructive = true, idempotent = true, open_world = true)]
async fn signature_void(area: &mut Area<Write>, input: Void) -> Result<Record<Envelope>> {
    let envelope = area.get(input.envelope_id).await?;
    awaited(area, &envelope).await?;
    if input.reason.trim().is_empty() {
        refuse!(InvalidArguments, "`reason` must say why the envelope is voided.");
    }
    let title = envelope.title();
    area.forewarn(format!("{title:?} can no longer be signed, and those who had a link are told."));
    if envelope.sender_id != area.caller().id() {
        let news = Mail::new(format!("Voided: {title}"))
            .paragraph(format!("{} voided the request to sign \"{title}\".", area.caller().name()))
            .quote(Some(&input.reason));
        tell_sender(area, &envelope, news).await?;
    }
    area.update(envelope.id, Envelope::VOID_REASON.to(input.reason)).await?;
    progress::stop(area, &envelope, EnvelopeStatus::Voided).await?;
    with_signers(area, envelope.id).await
}

/// Those whom an envelope waits for, or a refusal if it no longer waits.
async fn awaited(
    area: &mut Area<Read>,
    envelope: &Record<Envelope>,
) -> Result<Vec<Record<Signer>>> {
    let mut signers = signers(area, envelope.id).await?;
    match envelope.status {
        EnvelopeStatus::Pending if envelope.next(&signers) != Next::File => {}
        EnvelopeStatus::Pending | EnvelopeStatus::Completed => {
            refuse!("Everyone has signed this envelope, which is final.")
        }
        status => refuse!("This envelope is {status}. Send a new one with `signature_send`."),
    }
    signers.retain(|signer| signer.status == SignerStatus::Pending);
    Ok(signers)
}
