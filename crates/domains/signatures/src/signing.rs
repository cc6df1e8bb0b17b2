//! What a signer's link lets them see and do.

use areaway_documents::{DocumentVersion, version_file};
use areaway_files::File;
use areaway_lists::prelude::*;
use areaway_web::Time;

use crate::delivery::{CopyLink, SigningLink};
use crate::envelope::{Envelope, Signer, sender, signers};
use crate::members::has_left;
use crate::progress;
use crate::sent::{sent_pages, sent_pdf};
use crate::status::{EnvelopeStatus, SignerStatus};

pub(crate) const MAX_NAME_CHARS: usize = 300;
pub(crate) const MAX_REASON_CHARS: usize = 2000;
/// Beyond this a phone's browser labours, so later pages are shown without their text.
const MAX_SHOWN_BYTES: usize = 500_000;

/// Where a link's holder stands.
pub(crate) enum Standing {
    Asked(Box<Request>),
    Signed {
        title: String,
        completed: bool,
    },
    Declined,
    /// Voided, expired or declined by another. Nothing more is told: they may be the wrong person.
    Over,
}

/// What the signing page shows.
pub(crate) struct Request {
    pub title: String,
    pub sender: String,
    pub message: Option<String>,
    pub name: String,
    pub email: Email,
    pub others: Vec<String>,
    pub expires: Option<Time>,
    pub sha256: String,
    pub pages: Vec<String>,
}

/// A signer's answer, with its text checked.
#[derive(Clone)]
pub(crate) enum Decision {
    Sign { name: String },
    Decline { reason: String },
}

/// The signer and their envelope, unless those went with a deleted document or the signer has left.
async fn holder(
    area: &mut Area<Read>,
    link: &SigningLink,
) -> Result<Option<(Record<Signer>, Record<Envelope>)>> {
    let Some(signer) = area.find(link.signer).await? else { return Ok(None) };
    if has_left(area, &signer).await? {
        return Ok(None);
    }
    let envelope = area.get(signer.envelope).await?;
    Ok(Some((signer, envelope)))
}

/// Only reads, so that a mail scanner's visit changes nothing.
pub(crate) async fn look(area: &mut Area<Read>, link: SigningLink, (): ()) -> Result<Standing> {
    let Some((signer, envelope)) = holder(area, &link).await? else { return Ok(Standing::Over) };
    let title = envelope.title().to_owned();
    Ok(match (signer.status, envelope.status) {
        (SignerStatus::Pending, EnvelopeStatus::Pending) => {
            Standing::Asked(request(area, signer, &envelope).await?.into())
        }
        (SignerStatus::Signed, status @ (EnvelopeStatus::Pending | EnvelopeStatus::Completed)) => {
            Standing::Signed { title, completed: status == EnvelopeStatus::Completed }
        }
        (SignerStatus::Declined, _) => Standing::Declined,
        _ => Standing::Over,
    })
}

async fn request(
    area: &mut Area<Read>,
    signer: Record<Signer>,
    envelope: &Record<Envelope>,
) -> Result<Request> {
    let sent = sent_pdf(area, envelope).await?;
    let all = sent_pages(area, envelope).await?;
    let mut size = 0;
    let fits = |page: &String| {
        size += page.len();
        size <= MAX_SHOWN_BYTES
    };
    let pages: Vec<_> = all.into_iter().take_while(fits).collect();
    let others = signers(area, envelope.id).await?.into_iter().filter(|it| it.id != signer.id);
    let others = others.map(|other| other.into_inner().name).collect();
    let Signer { name, email, .. } = signer.into_inner();
    Ok(Request {
        title: envelope.title().into(),
        sender: sender(area, envelope).await?.name,
        message: envelope.message.clone(),
        name,
        email,
        others,
        expires: envelope.expires_at.map(Time),
        sha256: sent.sha256,
        pages,
    })
}

/// Records the answer if one is still wanted, and says whether the link still works. A second
/// answer changes nothing.
pub(crate) async fn answer(
    area: &mut Area<Write>,
    link: SigningLink,
    (answer, address): (Decision, Option<String>),
) -> Result<bool> {
    let awaited = holder(area, &link).await?.filter(|(it, _)| it.status == SignerStatus::Pending);
    let Some((signer, envelope)) = awaited else {
        return Ok(!matches!(look(area, link, ()).await?, Standing::Over));
    };
    let answered = match answer {
        Decision::Sign { name } => {
            Signer::STATUS.to(SignerStatus::Signed).set(Signer::SIGNED_NAME, name)
        }
        Decision::Decline { reason } => {
            Signer::STATUS.to(SignerStatus::Declined).set(Signer::DECLINE_REASON, reason)
        }
    };
    let answered = answered.set(Signer::ANSWERED_AT, area.now()).set(Signer::IP_ADDRESS, address);
    area.update(signer.id, answered.set(Signer::UNDELIVERABLE, None)).await?;
    progress::advance(area, &envelope).await.map(|()| true)
}

/// A stored file and its name.
pub(crate) type Download = Option<(File, String)>;

/// The PDF that was sent, unless the envelope has ended unsigned.
pub(crate) async fn original(area: &mut Area<Read>, link: SigningLink, (): ()) -> Result<Download> {
    let envelope = holder(area, &link).await?.map(|(_, envelope)| envelope);
    let alive = [EnvelopeStatus::Pending, EnvelopeStatus::Completed];
    let Some(envelope) = envelope.filter(|it| alive.contains(&it.status)) else { return Ok(None) };
    let sent = sent_pdf(area, &envelope).await?;
    Ok(Some((sent.file, sent.file_name)))
}

/// The signed copy, by the link with which the holder signed.
pub(crate) async fn own_copy(area: &mut Area<Read>, link: SigningLink, (): ()) -> Result<Download> {
    let envelope = holder(area, &link).await?.map(|(_, envelope)| envelope);
    download(area, envelope.and_then(|envelope| envelope.signed_version)).await
}

pub(crate) async fn signed_copy(area: &mut Area<Read>, link: CopyLink, (): ()) -> Result<Download> {
    let version = area.get(link.envelope).await?.signed_version;
    download(area, version).await
}

async fn download(area: &mut Area<Read>, version: Option<Id<DocumentVersion>>) -> Result<Download> {
    let Some(version) = version else { return Ok(None) };
    let version = area.get(version).await?;
    Ok(Some((version_file(area, &version).await?, version.into_inner().file_name)))
}
