//! Sends a document for signature.

use areaway_approvals::{Clearance, clearance};
use areaway_cards::host::{Request, ask};
use areaway_cards::require_in_charge;
use areaway_contacts::Contact;
use areaway_documents::host::reader;
use areaway_documents::{Document, DocumentVersion, Format, version_file, version_of};
use areaway_lists::prelude::*;
use areaway_mail::Transport;
use areaway_reader::Source;

use crate::conversion::Converted;
use crate::envelope::{Envelope, NewSigner, Signer, days_from, first, new_envelope, with_signers};
use crate::progress::{self, Expiry};
use crate::sent::check_sendable;
use crate::status::{EnvelopeStatus, SigningOrder};

const USUAL_DAYS: u16 = 30;

#[input]
struct Sending {
    document_id: Id<Document>,
    /// In signing order.
    #[garde(length(min = 1, max = 20), dive)]
    signers: Vec<Asked>,
    /// Default sequential.
    order: Option<SigningOrder>,
    /// Default 30.
    #[garde(range(min = 1, max = 365))]
    expires_in_days: Option<u16>,
    /// For the signers.
    #[garde(length(chars, max = 2000))]
    message: Option<String>,
}

#[input]
struct Asked {
    /// A contact with an email, from `contact_search`.
    contact_id: Option<Id<Contact>>,
    /// Or else a member.
    user_id: Option<UserId>,
}

/// A signer to be.
struct Addressee {
    contact: Option<Id<Contact>>,
    user: Option<UserId>,
    name: String,
    email: Email,
}

/// Sends a document's latest version, a PDF or DOCX, for signature. A DOCX goes as a PDF with the
/// same words, and keeps its approval. Where approval is required, call `approval_request` first.
/// Each signer is emailed a personal link and signs in a browser: you never see that link and
/// cannot sign. Meanwhile the document and its card's terms cannot change. The signed PDF becomes a
/// new version. Follow it with `list_envelope_query`, then `card_move`.
#[tool(title = "Send for signature", role = Member, list = Envelope, scopes = ["signatures:send"],
       confirm = true, read_only = false, destructive = false, idempotent = false, open_world = true)]
async fn signature_send(area: &mut Area<Write>, input: Sending) -> Result<Record<Envelope>> {
    let (document, version) = unsigned(area, input.document_id).await?;
    if let Some(card) = document.card {
        let card = area.get(card).await?;
        require_in_charge(area.caller(), &card, "send its documents")?;
    }
    if document.attachment {
        refuse!(
            "An attachment is not signed. Clear `attachment` with `list_document_update` first."
        );
    }
    if !matches!(version.format, Format::Pdf | Format::Docx) {
        refuse!(
            "Only a PDF or DOCX is sent, and version {} is {:?}. Export it as a PDF and add that \
             with `document_add_version`.",
            version.number,
            version.file_name
        );
    }
    let clearance = clearance(area, &document, version.id).await?;
    Transport::require(area)?;
    let people = people(area, &input.signers).await?;
    area.count_outside_mails(people.len()).await?;
    let converted = if version.format == Format::Docx {
        Some(Converted::of(area, &version, people.len()).await?)
    } else {
        check_file(area, &version, people.len()).await?;
        None
    };

    let order = input.order.unwrap_or(SigningOrder::Sequential);
    let named: Vec<_> = people.iter().map(|it| format!("{:?} <{}>", it.name, it.email)).collect();
    let named = named.join(if order == SigningOrder::Sequential { ", then " } else { " and " });
    area.forewarn(format!(
        "Version {} of {:?} is emailed to {named}.",
        version.number, document.title
    ));
    if Transport::of(area)? == Transport::Outbox {
        area.forewarn("The emails go to this server's outbox, and reach nobody.");
    }
    let envelope = open(area, &document, clearance, order, &input).await?;
    for (position, Addressee { contact, user, name, email }) in (1..).zip(people) {
        let signer = NewSigner { envelope: envelope.id, position, name, email }
            .with(Signer::CONTACT, contact)
            .with(Signer::USER_ID, user);
        let signer = area.create(signer).await?;
        if let Some((card, user)) = document.card.zip(user) {
            ask(area, Request { id: signer.id, card, user }).await?;
        }
    }
    progress::advance(area, &envelope).await?;
    if let Some(converted) = converted {
        converted.enclose(area, envelope.id).await?;
    }
    with_signers(area, envelope.id).await
}

/// The only way to a pending envelope, so that none is opened without a clearance.
async fn open(
    area: &mut Area<Write>,
    document: &Record<Document>,
    clearance: Clearance,
    order: SigningOrder,
    input: &Sending,
) -> Result<Record<Envelope>> {
    if !clearance.is_approved() {
        area.forewarn("No approval covers this sending.");
    }
    let days = input.expires_in_days.unwrap_or(USUAL_DAYS);
    let expires = days_from(area.now(), days)?;
    let message = input.message.clone().filter(|text| !text.trim().is_empty());
    if let Some(message) = &message {
        area.forewarn(format!("The signers read this message: {message:?}"));
    }
    let new = new_envelope(area, document, clearance.version())
        .with(Envelope::ORDER, order)
        .with(Envelope::EXPIRES_AT, expires)
        .with(Envelope::MESSAGE, message);
    let envelope = area.create(new).await?;
    area.queue_at(Expiry { envelope: envelope.id }, expires).await?;
    Ok(envelope)
}

async fn people(area: &mut Area<Read>, asked: &[Asked]) -> Result<Vec<Addressee>> {
    let mut people = Vec::<Addressee>::new();
    for one in asked {
        let person = match (one.contact_id, one.user_id) {
            (Some(id), None) => contact(area, id).await?,
            (None, Some(id)) => member(area, id).await?,
            _ => refuse!(
                InvalidArguments,
                "Give each of `signers` either contactId or userId, and not both."
            ),
        };
        if people.iter().any(|it| it.contact == person.contact && it.user == person.user) {
            refuse!(
                InvalidArguments,
                "{:?} is named twice in `signers`. Name each person once.",
                person.name
            );
        }
        people.push(person);
    }
    Ok(people)
}

async fn contact(area: &mut Area<Read>, id: Id<Contact>) -> Result<Addressee> {
    let Contact { name, email, .. } = area.get(id).await?.into_inner();
    let Some(email) = email else {
        refuse!(
            "The contact {name:?} has no email address. Add one with `list_contact_update`, or \
             name the person who signs for them."
        );
    };
    Ok(Addressee { contact: Some(id), user: None, name, email })
}

async fn member(area: &mut Area<Read>, id: UserId) -> Result<Addressee> {
    let Some(person) = area.person(id).await?.filter(|person| person.role.is_some()) else {
        refuse!("The user {id} is not in this area. See `list_member_query`.");
    };
    if person.is_service_user() {
        refuse!("{:?} cannot sign, since only people do. Name a person.", person.name);
    }
    let Some(email) = person.email else {
        refuse!("The member {:?} has no email address, so their link cannot be sent.", person.name);
    };
    Ok(Addressee { contact: None, user: Some(id), name: person.name, email })
}

/// Asked now, since after the last signature it would be too late to say no.
async fn check_file(
    area: &mut Area<Write>,
    version: &Record<DocumentVersion>,
    signers: usize,
) -> Result<()> {
    let reader = reader(area)?;
    let file = version_file(area, version).await?;
    area.outside(format!("check {}", version.id), async move {
        let copy = file.local_copy().await?;
        let checked = check_sendable(&reader, Source::Path(copy.path()), signers).await;
        match checked {
            Err(areaway_reader::Error::Unreadable(why)) => {
                refuse!("This PDF cannot be sent for signature. {why}")
            }
            other => Ok(other?),
        }
    })
}

/// A document and its latest version, unless that is signed or the document is out for signature.
pub(crate) async fn unsigned(
    area: &mut Area<Read>,
    id: Id<Document>,
) -> Result<(Record<Document>, Record<DocumentVersion>)> {
    let document = area.get(id).await?;
    let version = version_of(area, &document, None).await?;
    if let Some(out) = first(area, Envelope::DOCUMENT.equals(id), EnvelopeStatus::Pending).await? {
        refuse!(
            "This document is out for signature already ({}). Use `signature_remind`, or \
             `signature_void` to start over.",
            out.id
        );
    }
    let of_this = Envelope::SIGNED_VERSION.equals(version.id);
    if let Some(done) = first(area, of_this, EnvelopeStatus::Completed).await? {
        refuse!(
            "This document's latest version is signed already ({}). For an amendment, add a new \
             version or document.",
            done.id
        );
    }
    Ok((document, version))
}
