//! A leaver's turns to sign go to their successor, at the same place in the order.

use areaway_areas::{HandOver, HandedOver};
use areaway_cards::host::{Outcome, Request, ask, conclude};
use areaway_core::Person;
use areaway_lists::prelude::*;
use areaway_mail::{Mail, Transport};

use crate::delivery::{Invitation, SigningLink};
use crate::envelope::{Envelope, Signer, signers};
use crate::notices::tell_sender;
use crate::status::SignerStatus;

#[subscribe]
async fn turns_to_sign(area: &mut Area<Write>, hand_over: &HandOver) -> Result<HandedOver> {
    let HandOver { from, to, .. } = hand_over;
    let mut handed = HandedOver::new("turns to sign");
    let open = Signer::STATUS.is_in([SignerStatus::Waiting, SignerStatus::Pending]);
    for signer in area.query(open.and(Signer::USER_ID.equals(from.id))).all().await? {
        let envelope = area.get(signer.envelope).await?;
        if let Some(objection) = objection(area, &envelope, to).await? {
            handed.keep(envelope.id, envelope.title(), objection);
            continue;
        }
        if !handed.take_one() {
            break;
        }
        replace_signer(area, &envelope, &signer, to).await?;
        let title = envelope.title();
        area.forewarn(format!("{:?} signs {title:?} in place of {:?}.", to.name, from.name));
        let news = Mail::new(format!("Another signer: {title}"))
            .paragraph(format!("{} now signs \"{title}\" in place of {}.", to.name, from.name));
        tell_sender(area, &envelope, news).await?;
    }
    Ok(handed)
}

/// Why this person could not become one of the envelope's signers.
async fn objection(
    area: &mut Area<Read>,
    envelope: &Record<Envelope>,
    person: &Person,
) -> Result<Option<String>> {
    let name = &person.name;
    let Some(email) = &person.email else {
        return Ok(Some(format!("{name:?} has no email address, so their link cannot be sent.")));
    };
    if Transport::of(area)? == Transport::None {
        return Ok(Some("No SMTP server is set up, so a signing link cannot be sent.".into()));
    }
    if envelope.is_overdue(area.now()) {
        return Ok(Some("The envelope has expired.".into()));
    }
    // They may have been asked as a contact.
    let is_theirs =
        |signer: &Record<Signer>| signer.user_id == Some(person.id) || signer.email == *email;
    if signers(area, envelope.id).await?.iter().any(is_theirs) {
        return Ok(Some(format!("{name:?} is one of its signers already, and signs once.")));
    }
    Ok(None)
}

async fn replace_signer(
    area: &mut Area<Write>,
    envelope: &Record<Envelope>,
    signer: &Record<Signer>,
    to: &Person,
) -> Result<()> {
    let email = to.email.clone().ok_or_else(|| Error::internal("a new signer has no address"))?;
    // The link in the leaver's mailbox would otherwise sign in the successor's name.
    area.revoke_links::<SigningLink>(signer.id.uuid()).await?;
    conclude(area, signer.id, Outcome::Withdrawn).await?;

    let replaced = Signer::USER_ID
        .to(to.id)
        .set(Signer::NAME, to.name.clone())
        .set(Signer::EMAIL, email)
        .set(Signer::SENT_AT, None)
        .set(Signer::UNDELIVERABLE, None)
        .set(Signer::REMINDED_AT, None)
        .set(Signer::REMINDER_SENT_AT, None)
        .set(Signer::BY_OUTBOX, None);
    area.update(signer.id, replaced).await?;
    if let Some(card) = envelope.card {
        ask(area, Request { id: signer.id, card, user: to.id }).await?;
    }

    // A first mail that is still in the queue goes to whoever the signer is by then.
    let has_been_tried = signer.sent_at.is_some() || signer.undeliverable == Some(true);
    if signer.status == SignerStatus::Pending && has_been_tried {
        area.queue(Invitation { signer: signer.id }).await?;
    }
    area.update(envelope.id, Envelope::LAST_ACTIVITY_AT.to(area.now())).await?;
    Ok(())
}
