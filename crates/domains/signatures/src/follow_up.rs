//! What members can do about an envelope that is out.

use areaway_lists::prelude::*;
use areaway_mail::Mail;
use jiff::SignedDuration;

use crate::delivery::Invitation;
use crate::envelope::{Envelope, Signer, in_words, signers, with_signers};
use crate::progress;
use crate::status::{EnvelopeStatus, Next, SignerStatus};

/// Keeps an assistant in a loop from flooding an outsider.
const BETWEEN_REMINDERS: SignedDuration = SignedDuration::from_hours(1);

#[input]
struct Remind {
    /// From `list_envelope_query`.
    envelope_id: Id<Envelope>,
}

/// Mails a reminder, with a link, to whoever's turn it is on a pending envelope; at most once an
/// hour. It does not extend the expiry, or use a contact's new address: for those, `signature_void`
/// and send again.
#[tool(title = "Remind signers", role = Member, list = Envelope, scopes = ["signatures:send"],
       read_only = false, destructive = false, idempotent = false, open_world = true)]
async fn signature_remind(area: &mut Area<Write>, input: Remind) -> Result<Record<Envelope>> {
    let (envelope, awaited) = out(area, input.envelope_id).await?;
    let now = area.now();
    if envelope.is_overdue(now) {
        refuse!("This envelope has expired. Send a new one with `signature_send`.");
    }
    let due = |signer: &&Record<Signer>| {
        signer.reminded_at.is_none_or(|last| now.duration_since(last) >= BETWEEN_REMINDERS)
    };
    let due: Vec<_> = awaited.iter().filter(due).collect();
    if let (Some(last), []) = (awaited.iter().filter_map(|it| it.reminded_at).max(), &due[..]) {
        refuse!("A reminder went out on {}. The next can go an hour after that.", in_words(last));
    }
    for signer in due {
        area.forewarn(format!("A reminder is mailed to {}.", signer.email));
        area.unrestricted().update(signer.id, Signer::REMINDED_AT.to(now)).await?;
        area.queue(Invitation { signer: signer.id }).await?;
    }
    area.unrestricted().update(envelope.id, Envelope::LAST_ACTIVITY_AT.to(now)).await?;
    with_signers(area, envelope.id).await
}

#[input]
struct Void {
    /// From `list_envelope_query`.
    envelope_id: Id<Envelope>,
    /// For the record. Signers do not see it.
    #[garde(length(chars, min = 1, max = 2000))]
    reason: String,
}

/// Ends a pending envelope for good: its links stop working, signatures so far stop counting, and
/// signers who had a link are told. For a wrong signer, void, correct the contact with
/// `list_contact_update`, then `signature_send` again.
#[tool(title = "Void envelope", role = Member, list = Envelope, scopes = ["signatures:send"],
       read_only = false, destructive = true, idempotent = true, open_world = true)]
async fn signature_void(area: &mut Area<Write>, input: Void) -> Result<Record<Envelope>> {
    let (envelope, _) = out(area, input.envelope_id).await?;
    if input.reason.trim().is_empty() {
        refuse!("`reason` must say why the envelope is voided.");
    }
    let title = envelope.title();
    area.forewarn(format!("{title:?} can no longer be signed, and those who had a link are told."));
    if envelope.sender_id != area.caller().id() {
        let news = Mail::new(format!("Voided: {title}"))
            .paragraph(format!("{} voided your request to sign \"{title}\".", area.caller().name()))
            .quote(Some(&input.reason));
        news.notify(area, envelope.sender_id).await?;
    }
    area.unrestricted().update(envelope.id, Envelope::VOID_REASON.to(input.reason)).await?;
    progress::stop(area, &envelope, EnvelopeStatus::Voided).await?;
    with_signers(area, envelope.id).await
}

/// An envelope that the caller sees and that still waits, with those whom it waits for.
async fn out(
    area: &mut Area<Read>,
    id: Id<Envelope>,
) -> Result<(Record<Envelope>, Vec<Record<Signer>>)> {
    let envelope = area.get(id).await?;
    let mut signers = signers(area, id).await?;
    match envelope.status {
        EnvelopeStatus::Pending if envelope.next(&signers) != Next::File => {}
        EnvelopeStatus::Pending | EnvelopeStatus::Completed => {
            refuse!("Everyone has signed this envelope, which is final.")
        }
        status => refuse!("This envelope is {status}. Send a new one with `signature_send`."),
    }
    signers.retain(|signer| signer.status == SignerStatus::Pending);
    Ok((envelope, signers))
}
