//! The job that completes an envelope: it adds the certificate and files the signed copy.

use areaway_documents::host::{add_signed_copy, reader};
use areaway_documents::version_file;
use areaway_lists::prelude::*;
use areaway_mail::Mail;
use areaway_reader::{Certificate, CertificateEvent, CertificateSigner, Source};
use bytes::Bytes;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::delivery::Receipt;
use crate::envelope::{Envelope, Signer, sender, signers};
use crate::status::EnvelopeStatus;

#[derive(Serialize, Deserialize)]
pub(crate) struct Filing {
    pub envelope: Id<Envelope>,
}

#[job(name = "signature_file", attempts = 34, failed = unfiled)]
async fn file(area: &mut Area<Write>, job: Filing) -> Result<()> {
    let envelope = area.get(job.envelope).await?;
    let (version, signers) = (area.get(envelope.version).await?, signers(area, envelope.id).await?);
    let sender = sender(area, &envelope).await?.name;
    let mut certificate = certificate(&envelope, &signers, &sender);
    certificate.sha256 = version.sha256.clone();
    let (reader, file) = (reader(area)?, version_file(area, &version).await?);
    let signed = area.outside("certify", async move {
        let original = file.local_copy().await?;
        Ok(Bytes::from(reader.certify(Source::Path(original.path()), &certificate).await?))
    })?;
    let name = signed_name(&version.file_name);
    let copy = add_signed_copy(area, envelope.document, &name, signed).await?;

    let last = signers.iter().filter_map(|signer| signer.answered_at).max();
    let completed = Envelope::STATUS
        .to(EnvelopeStatus::Completed)
        .set(Envelope::SIGNED_VERSION, copy.id)
        .set(Envelope::SIGNED_ON, last.map(|at| TimeZone::UTC.to_datetime(at).date()));
    area.update(envelope.id, completed).await?;
    for signer in &signers {
        area.queue(Receipt { signer: signer.id }).await?;
    }
    let (title, number) = (envelope.title(), copy.number);
    Mail::new(format!("Signed: {title}"))
        .paragraph(format!("Everyone has signed \"{title}\". The signed copy is version {number}."))
        .notify(area, envelope.sender_id)
        .await
}

async fn unfiled(area: &mut Area<Write>, job: Filing) -> Result<()> {
    let envelope = area.get(job.envelope).await?;
    Mail::new(format!("Signed, but not filed: {}", envelope.title()))
        .paragraph(format!(
            "Everyone has signed \"{}\", but the signed copy could not be made. The signatures are \
             kept. Ask whoever runs the server to retry the failed job signature_file.",
            envelope.title()
        ))
        .notify(area, envelope.sender_id)
        .await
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
        let (email, typed) = (&signer.email, signer.signed_name.as_deref().unwrap_or_default());
        events.extend([
            (signer.sent_at, format!("Link mailed to {email}")),
            (signer.reminded_at, format!("Last reminder to {email}")),
            (signer.answered_at, format!("Signed through the link of {email}, as {typed}")),
        ]);
        certificate.signers.extend(signer.answered_at.map(|signed_at| CertificateSigner {
            name: signer.name.clone(),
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
