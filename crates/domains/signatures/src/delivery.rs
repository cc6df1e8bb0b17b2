//! The jobs that mint a signer's links and mail them. A link works only once its mail has left.

use areaway_core::Link;
use areaway_documents::version_file;
use areaway_lists::prelude::*;
use areaway_mail::{Attachment, Mail, Transport};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::envelope::{Envelope, Signer, days_from, in_words, sender};
use crate::members::has_left;
use crate::notices::tell_sender;
use crate::status::SignerStatus;

/// How long a signer can fetch the signed copy.
pub(crate) const COPY_DAYS: u16 = 30;

/// Encoded for mail, this stays below the 10 MB that many mail servers take at most.
const LARGEST_ATTACHMENT: i64 = 7_000_000;

/// Lets one signer read the version that was sent, and sign or decline while it is their turn.
#[derive(Serialize, Deserialize)]
pub(crate) struct SigningLink {
    pub signer: Id<Signer>,
    holder: String,
}

/// Lets one signer download the signed copy.
#[derive(Serialize, Deserialize)]
pub(crate) struct CopyLink {
    pub envelope: Id<Envelope>,
    holder: String,
}

impl Link for SigningLink {
    const PURPOSE: &'static str = "signature_answer";

    fn subject(&self) -> Uuid {
        self.signer.uuid()
    }

    fn outsider(&self) -> Option<String> {
        Some(self.holder.clone())
    }
}

impl Link for CopyLink {
    const PURPOSE: &'static str = "signature_copy";

    fn subject(&self) -> Uuid {
        self.envelope.uuid()
    }

    fn outsider(&self) -> Option<String> {
        Some(self.holder.clone())
    }
}

fn holder(signer: &Signer) -> String {
    format!("{} <{}>", signer.name, signer.email)
}

/// A signer's first mail, or a reminder.
#[derive(Serialize, Deserialize)]
pub(crate) struct Invitation {
    pub signer: Id<Signer>,
}

// With the pauses between them, these attempts last about a day.
#[job(name = "signature_invite", queue = "mail", attempts = 34, failed = undeliverable)]
async fn invite(area: &mut Area<Write>, job: Invitation) -> Result<()> {
    let Some((signer, envelope)) = still_awaited(area, job.signer).await? else { return Ok(()) };
    if has_left(area, &signer).await? {
        return undeliverable(area, job).await;
    }
    let expires = envelope.expires_at.ok_or_else(|| Error::internal("an envelope has no end"))?;
    let link = SigningLink { signer: signer.id, holder: holder(&signer) };
    let secret = area.mint_link(&link, expires).await?;
    let sender = sender(area, &envelope).await?;
    let title = envelope.title();
    let subject = if signer.sent_at.is_some() { "Reminder to sign" } else { "Please sign" };
    Mail::new(format!("{subject}: {title}"))
        .paragraph(format!("Hello {},", signer.name))
        .paragraph(format!("{} asks you to sign \"{title}\".", sender.name))
        .quote(envelope.message.as_deref())
        .button("Read and sign", format!("/sign/{secret}"))
        .small_print(format!(
            "You can also decline there. The link works until {}. Do not pass it on: whoever has \
             it can sign in your name.",
            in_words(expires)
        ))
        .reply_to(sender.contact)
        .deliver(area, signer.recipient())?;
    let sent = match signer.sent_at {
        None => Signer::SENT_AT.to(area.now()),
        Some(_) => Signer::REMINDER_SENT_AT.to(area.now()),
    };
    let sent = sent.set(Signer::BY_OUTBOX, Transport::of(area)? == Transport::Outbox);
    area.update(signer.id, sent.set(Signer::UNDELIVERABLE, None)).await.map(drop)
}

async fn undeliverable(area: &mut Area<Write>, job: Invitation) -> Result<()> {
    let Some((signer, envelope)) = still_awaited(area, job.signer).await? else { return Ok(()) };
    area.update(signer.id, Signer::UNDELIVERABLE.to(true)).await?;
    let title = envelope.title();
    let advice = if has_left(area, &signer).await? {
        "They are no longer in this area. Void the envelope, and send it to someone else."
    } else {
        "If the email address is wrong, void the envelope, correct the contact and send it again. \
         If it is right, a reminder tries once more."
    };
    let news = Mail::new(format!("Not delivered: {title}"))
        .paragraph(format!(
            "The request to sign \"{title}\" could not be sent to {}.",
            holder(&signer)
        ))
        .paragraph(advice);
    tell_sender(area, &envelope, news).await
}

async fn still_awaited(
    area: &mut Area<Read>,
    signer: Id<Signer>,
) -> Result<Option<(Record<Signer>, Record<Envelope>)>> {
    let signer = area.find(signer).await?.filter(|signer| signer.status == SignerStatus::Pending);
    let Some(signer) = signer else { return Ok(None) };
    let envelope = area.get(signer.envelope).await?;
    Ok((!envelope.is_overdue(area.now())).then_some((signer, envelope)))
}

/// Sends a signer the signed copy.
#[derive(Serialize, Deserialize)]
pub(crate) struct Receipt {
    pub signer: Id<Signer>,
}

#[job(name = "signature_receipt", queue = "mail", attempts = 34, failed = copy_undeliverable)]
async fn receipt(area: &mut Area<Write>, job: Receipt) -> Result<()> {
    let signer = area.get(job.signer).await?;
    if has_left(area, &signer).await? {
        return Ok(());
    }
    let envelope = area.get(signer.envelope).await?;
    let link = CopyLink { envelope: envelope.id, holder: holder(&signer) };
    let secret = area.mint_link(&link, days_from(area.now(), COPY_DAYS)?).await?;
    let sender = sender(area, &envelope).await?;
    let title = envelope.title();
    let mail = |whereabouts: &str| {
        Mail::new(format!("Signed: {title}"))
            .paragraph(format!("Hello {},", signer.name))
            .paragraph(format!("Everyone has signed \"{title}\", which {} sent you.", sender.name))
            .paragraph(whereabouts)
            .button("Download your copy", format!("/signed/{secret}"))
            .small_print(format!(
                "The PDF's last page is the certificate. The link works for {COPY_DAYS} days."
            ))
            .reply_to(sender.contact.clone())
    };
    let copy = envelope.signed_version.ok_or_else(|| Error::internal("there is no signed copy"))?;
    let copy = area.get(copy).await?;
    if copy.size > LARGEST_ATTACHMENT {
        mail("The signed PDF is too large to attach, so please download it.")
            .deliver(area, signer.recipient())?;
    } else {
        let file = version_file(area, &copy).await?;
        let bytes = area.outside("signed copy", async move { file.bytes().await })?;
        let pdf = Attachment::new(&copy.file_name, "application/pdf", bytes.to_vec());
        let plain = mail("The signed PDF could not be attached, so please download it.");
        mail("The signed PDF is attached.").deliver_with(area, signer.recipient(), pdf, plain)?;
    }
    area.update(signer.id, Signer::UNDELIVERABLE.to(None)).await.map(drop)
}

async fn copy_undeliverable(area: &mut Area<Write>, job: Receipt) -> Result<()> {
    let signer = area.update(job.signer, Signer::UNDELIVERABLE.to(true)).await?;
    let envelope = area.get(signer.envelope).await?;
    let title = envelope.title();
    let news = Mail::new(format!("Signed copy not delivered: {title}"))
        .paragraph(format!(
            "The email with the signed copy of \"{title}\" could not be sent to {}.",
            holder(&signer)
        ))
        .paragraph(
            "They can download it from the page where they signed. A reminder tries the email once \
             more.",
        );
    tell_sender(area, &envelope, news).await
}
