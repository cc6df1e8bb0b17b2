//! The job that completes an envelope: it makes the signed copy, seals it and files it.

use areaway_documents::host::{add_signed_copy, reader};
use areaway_lists::prelude::*;
use areaway_mail::Mail;
use areaway_reader::{Certificate, CertificateEvent, CertificateSigner, Reader, Source};
use areaway_seal::{Sealer, Sealing};
use bytes::Bytes;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::delivery::{COPY_DAYS, Receipt, SigningLink};
use crate::envelope::{Envelope, Signer, days_from, sender, signers};
use crate::notices::tell_sender;
use crate::sent::sent_pdf;
use crate::status::EnvelopeStatus;

#[derive(Serialize, Deserialize)]
pub(crate) struct Filing {
    pub envelope: Id<Envelope>,
}

#[job(name = "signature_file", attempts = 34, failed = unfiled)]
async fn file(area: &mut Area<Write>, job: Filing) -> Result<()> {
    let envelope = area.get(job.envelope).await?;
    let sent = sent_pdf(area, &envelope).await?;
    let signers = signers(area, envelope.id).await?;
    let sender = sender(area, &envelope).await?.name;
    let mut certificate = certificate(&envelope, &signers, &sender);
    certificate.sha256 = sent.sha256.clone();
    let sealing = area.service::<Sealing>()?;
    certificate.is_sealed = sealing.sealer().is_some();
    let reader = reader(area)?;
    let file = sent.file;
    let signed = area.outside("certify", async move {
        let original = file.local_copy().await?;
        let mut pdf = reader.certify(Source::Path(original.path()), &certificate).await?;
        if let Some(sealer) = sealing.sealer() {
            pdf = seal(&reader, sealer, &pdf).await?;
        }
        Ok(Bytes::from(pdf))
    })?;
    let name = signed_name(&sent.file_name);
    let copy = add_signed_copy(area, envelope.document, &name, signed).await?;

    let last = signers.iter().filter_map(|signer| signer.answered_at).max();
    let completed = Envelope::STATUS
        .to(EnvelopeStatus::Completed)
        .set(Envelope::SIGNED_VERSION, copy.id)
        .set(Envelope::LAST_ACTIVITY_AT, area.now())
        .set(Envelope::SIGNED_ON, last.map(|at| TimeZone::UTC.to_datetime(at).date()));
    area.update(envelope.id, completed).await?;
    let until = days_from(area.now(), COPY_DAYS)?;
    for signer in &signers {
        // Their own page offers the copy too, in case its mail is lost.
        area.prolong_links::<SigningLink>(signer.id.uuid(), until).await?;
        area.queue(Receipt { signer: signer.id }).await?;
    }
    let title = envelope.title();
    let number = copy.number;
    let news = Mail::new(format!("Signed: {title}")).paragraph(format!(
        "Everyone has signed \"{title}\". The signed copy is version {number}."
    ));
    tell_sender(area, &envelope, news).await
}

async fn seal(reader: &Reader, sealer: &Sealer, pdf: &[u8]) -> Result<Vec<u8>> {
    let sealable = reader.prepare_seal(Source::Bytes(pdf), sealer.room(), Timestamp::now()).await?;
    let signature = sealer.sign(&sealable.signed_parts()).await?;
    sealable.fill(&signature).ok_or_else(|| Error::internal("a seal is larger than its room"))
}

async fn unfiled(area: &mut Area<Write>, job: Filing) -> Result<()> {
    let envelope = area.get(job.envelope).await?;
    let news =
        Mail::new(format!("Signed, but not filed: {}", envelope.title())).paragraph(format!(
            "Everyone has signed \"{}\", but the signed copy could not be made. The signatures are \
             kept. Ask whoever runs the server to retry the failed job signature_file.",
            envelope.title()
        ));
    tell_sender(area, &envelope, news).await
}

fn certificate(
    envelope: &Record<Envelope>,
    signers: &[Record<Signer>],
    sender: &str,
) -> Certificate {
    let mut certificate = Certificate {
        title: envelope.title().into(),
        reference: envelope.id.to_string(),
        ..Certificate::default()
    };
    let mut events = vec![(Some(envelope.created_at), format!("Sent for signature by {sender}"))];
    for signer in signers {
        let email = &signer.email;
        let typed = signer.signed_name.as_deref().unwrap_or_default();
        let delivered = match signer.by_outbox {
            Some(true) => format!("for {email} written to the server's outbox"),
            _ => format!("emailed to {email}"),
        };
        let signed = format!("Signed as {typed}, through the link for {} ({email})", signer.name);
        events.extend([
            (signer.sent_at, format!("Link {delivered}")),
            (signer.reminder_sent_at, format!("Last reminder {delivered}")),
            (signer.answered_at, signed),
        ]);
        certificate.signers.extend(signer.answered_at.map(|signed_at| CertificateSigner {
            // Whoever had the link signed, and this is who they said they were.
            name: typed.into(),
            email: email.to_string(),
            ip_address: signer.ip_address.clone(),
            signed_at,
        }));
    }
    events.sort_by_key(|(at, _)| *at);
    let happened =
        |(at, description): (Option<_>, _)| Some(CertificateEvent { at: at?, description });
    Certificate { events: events.into_iter().filter_map(happened).collect(), ..certificate }
}

fn signed_name(original: &str) -> String {
    let stem = original.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("pdf"));
    format!("{} (signed).pdf", stem.map_or(original, |(stem, _)| stem))
}
