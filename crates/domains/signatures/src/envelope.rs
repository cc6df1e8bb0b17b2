use std::fmt::Display;

use areaway_cards::Card;
use areaway_contacts::Contact;
use areaway_documents::{Document, DocumentVersion};
use areaway_files::FileId;
use areaway_lists::New;
use areaway_lists::prelude::*;
use areaway_mail::Recipient;

use crate::status::{EnvelopeStatus, Next, SignerStatus, SigningOrder, next};

/// An envelope is one version of a document, sent for signature or recorded as signed.
#[derive(List)]
#[list(managed, query = Role::Viewer, visible_with = document)]
#[list(query_note = "Idle ones are `pending` with an old lastActivityAt: see `signature_remind`.")]
pub(crate) struct Envelope {
    #[relation(inverse = "envelopes", on_delete = cascade)]
    pub document: Ref<Document>,
    /// Its title when it was sent.
    pub document_title: Option<String>,
    /// The card that its document is on.
    #[relation(inverse = "envelopes", on_delete = clear)]
    pub card: Option<Ref<Card>>,
    /// The version that was sent.
    #[relation(on_delete = cascade)]
    pub version: Ref<DocumentVersion>,
    #[field(via = "version.number")]
    pub version_number: Option<i64>,
    /// Of the PDF that was sent, if it was made from a Word version.
    #[field(unfiltered)]
    pub pdf_sha256: Option<String>,
    /// In bytes.
    pub pdf_size: Option<i64>,
    #[field(read = nobody)]
    pub pdf_file: Option<FileId>,
    /// The signed copy, with its certificate.
    #[relation(on_delete = clear)]
    pub signed_version: Option<Ref<DocumentVersion>>,
    #[field(index, default = EnvelopeStatus::Pending)]
    pub status: EnvelopeStatus,
    /// Absent if it was signed elsewhere.
    pub order: Option<SigningOrder>,
    #[field(author)]
    pub sender_id: UserId,
    #[field(unfiltered)]
    pub message: Option<String>,
    /// When it was last sent, reminded, answered or ended.
    pub last_activity_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    /// The day of the last signature.
    pub signed_on: Option<Date>,
    #[field(unfiltered)]
    pub void_reason: Option<String>,
}

/// A signer is one person's part in an envelope: `waiting` before their turn, `pending` in it.
#[derive(List)]
#[list(managed, query = Role::Viewer, visible_with = envelope)]
pub(crate) struct Signer {
    #[relation(inverse = "signers", on_delete = cascade)]
    pub envelope: Ref<Envelope>,
    pub contact: Option<Ref<Contact>>,
    #[field(index)]
    pub user_id: Option<UserId>,
    /// From 1.
    pub position: i64,
    /// As when the envelope was sent.
    pub name: String,
    /// As when the envelope was sent.
    pub email: Email,
    #[field(default = SignerStatus::Waiting)]
    pub status: SignerStatus,
    /// When the SMTP server first accepted their link.
    pub sent_at: Option<Timestamp>,
    /// True if their last email could not be sent.
    pub undeliverable: Option<bool>,
    pub reminded_at: Option<Timestamp>,
    /// When the SMTP server last accepted a reminder.
    #[field(read = nobody)]
    pub reminder_sent_at: Option<Timestamp>,
    /// Whether their link was written to the outbox, and so not emailed.
    #[field(read = nobody)]
    pub by_outbox: Option<bool>,
    /// When they signed or declined.
    pub answered_at: Option<Timestamp>,
    /// The name that they typed.
    #[field(untrusted, unfiltered)]
    pub signed_name: Option<String>,
    #[field(untrusted, unfiltered)]
    pub decline_reason: Option<String>,
    /// Where they answered from.
    #[field(read = Role::Admin, unfiltered)]
    pub ip_address: Option<String>,
}

fn nobody(_: &Caller) -> bool {
    false
}

/// An envelope for this version, with what it keeps of its document.
pub(crate) fn new_envelope(
    area: &Area<Write>,
    document: &Record<Document>,
    version: Id<DocumentVersion>,
) -> New<Envelope> {
    NewEnvelope { document: document.id, version, last_activity_at: area.now() }
        .with(Envelope::DOCUMENT_TITLE, document.title.clone())
        .with(Envelope::CARD, document.card)
}

impl Envelope {
    pub(crate) fn title(&self) -> &str {
        self.document_title.as_deref().unwrap_or_default()
    }

    pub(crate) fn next(&self, signers: &[Record<Signer>]) -> Next {
        let statuses: Vec<_> = signers.iter().map(|signer| signer.status).collect();
        next(self.order.unwrap_or(SigningOrder::Sequential), &statuses)
    }

    /// Whether it is past its time, even if the job that expires it has yet to run.
    pub(crate) fn is_overdue(&self, now: Timestamp) -> bool {
        self.expires_at.is_some_and(|at| at <= now)
    }
}

/// The path of an envelope's page for staff, on which nobody can sign.
pub(crate) fn path(area: impl Display, envelope: Id<Envelope>) -> String {
    format!("/areas/{area}/envelopes/{envelope}")
}

impl Signer {
    pub(crate) fn recipient(&self) -> Recipient {
        Recipient::new(&self.name, self.email.clone())
    }
}

pub(crate) async fn signers(
    area: &mut Area<Read>,
    id: Id<Envelope>,
) -> Result<Vec<Record<Signer>>> {
    area.unrestricted()
        .query(Signer::ENVELOPE.equals(id))
        .order_by(Signer::POSITION.asc())
        .all()
        .await
}

/// An envelope as the tools return it.
pub(crate) async fn with_signers(
    area: &mut Area<Read>,
    id: Id<Envelope>,
) -> Result<Record<Envelope>> {
    Ok(area.get(id).await?.with(Signer::ENVELOPE, &signers(area, id).await?))
}

/// The first envelope with this status that matches, whoever may see it.
pub(crate) async fn first(
    area: &mut Area<Read>,
    filter: Filter<Envelope>,
    status: EnvelopeStatus,
) -> Result<Option<Record<Envelope>>> {
    area.unrestricted().query(filter.and(Envelope::STATUS.equals(status))).first().await
}

/// Who sent an envelope, as its signers know them.
pub(crate) struct Sender {
    /// Such as "Bo Li of Acme Legal".
    pub name: String,
    /// Where replies go, for as long as they are a member.
    pub contact: Option<Recipient>,
}

pub(crate) async fn sender(area: &mut Area<Read>, envelope: &Envelope) -> Result<Sender> {
    let person = area.person(envelope.sender_id).await?;
    let person = person.ok_or_else(|| Error::internal("an envelope's sender is missing"))?;
    let email = person.email.filter(|_| person.role.is_some());
    Ok(Sender {
        name: format!("{} of {}", person.name, area.name().await?),
        contact: email.map(|email| Recipient::new(&person.name, email)),
    })
}

pub(crate) fn days_from(now: Timestamp, days: u16) -> Result<Timestamp> {
    Ok(now.checked_add(jiff::SignedDuration::from_hours(24 * i64::from(days)))?)
}

/// A time as people read it.
pub(crate) fn in_words(time: Timestamp) -> String {
    time.strftime("%-d %B %Y, %H:%M UTC").to_string()
}
