//! An envelope's page for staff. Nobody signs here: that takes the link in a signer's mail.

use areaway_cards::{Card, card_path};
use areaway_documents::host::{Preview, version_path};
use areaway_documents::{Document, DocumentVersion};
use areaway_lists::prelude::*;
use areaway_web::{Badge, Page, Refused, Row, Rows, Staff, StaffArea, Submission, Time, day};
use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::Redirect;
use axum::routing::{get, post};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::envelope::{Envelope, Signer, path};
use crate::status::{EnvelopeStatus, SignerStatus};

const MAX_ROWS: usize = 100;

areaway_web::staff_pages!(pages);
areaway_web::panel!("card", 40, "Signatures", on_card);

fn pages() -> Router {
    Router::new()
        .route("/areas/{area}/envelopes/{envelope}", get(show).post(mail_link))
        .route("/areas/{area}/envelopes/{envelope}/pdf", post(download_pdf))
}

type Address = Path<(Id<()>, Id<Envelope>)>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownEnvelope {
    id: Id<Envelope>,
    document_id: Id<Document>,
    document_title: Option<String>,
    card_id: Option<Id<Card>>,
    version_id: Id<DocumentVersion>,
    version_number: Option<i64>,
    pdf_sha256: Option<String>,
    signed_version_id: Option<Id<DocumentVersion>>,
    status: EnvelopeStatus,
    sender_name: Option<String>,
    message: Option<String>,
    expires_at: Option<Time>,
    signed_on: Option<Date>,
    void_reason: Option<String>,
    created_at: Time,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownSigner {
    id: Id<Signer>,
    user_id: Option<UserId>,
    name: String,
    email: String,
    status: SignerStatus,
    undeliverable: Option<bool>,
    answered_at: Option<Time>,
    decline_reason: Option<String>,
}

#[derive(Template)]
#[template(path = "envelope.html")]
struct EnvelopePage<'a> {
    area: &'a StaffArea,
    envelope: &'a ShownEnvelope,
    path: String,
    card_path: Option<String>,
    signed_path: Option<String>,
    signed_on: Option<String>,
    /// This person's part, if it is their turn.
    own_turn: Option<&'a ShownSigner>,
    signers: Rows,
    preview: Preview,
}

async fn show(staff: Staff, Path((area, id)): Address) -> Result<Page, Refused> {
    let area = staff.area(area).await?;
    let envelope: ShownEnvelope = area.get("list_envelope_query", id).await?;
    let own = json!({ "where": { "envelopeId": id }, "orderBy": { "position": "asc" } });
    let signers = area.query::<ShownSigner>("list_signer_query", own, MAX_ROWS).await?.items;
    let is_own_turn = |signer: &&ShownSigner| {
        signer.user_id == Some(staff.id()) && signer.status == SignerStatus::Pending
    };
    let content = EnvelopePage {
        area: &area,
        envelope: &envelope,
        path: path(area.id(), id),
        card_path: envelope.card_id.map(|card| card_path(area.id(), card)),
        signed_path: envelope.signed_version_id.map(|copy| version_path(area.id(), copy)),
        signed_on: envelope.signed_on.map(day),
        own_turn: signers.iter().find(is_own_turn),
        signers: signers.iter().map(ShownSigner::row).collect(),
        preview: Preview::load(&area, envelope.shown_version(), None).await?,
    };
    Ok(Page::new(format!("Signatures: {}", envelope.title()), &content).panels().staff(&staff))
}

async fn mail_link(Path((area, id)): Address, form: Submission) -> Result<Page, Refused> {
    let area = form.staff().area(area).await?;
    let Some(signer) = form.get("signer") else {
        let text = "The form did not say whose link to send. Open its page again.";
        return Ok(Page::error(StatusCode::BAD_REQUEST, "Nothing was sent", text));
    };
    let own = json!({ "envelopeId": id, "signerId": signer });
    area.write::<IgnoredAny>(&form, "signature_remind", own).await?;
    let page = Page::done("Your link is on its way", "Open the email to read and sign.");
    Ok(page.onward("Back to the signatures", &path(area.id(), id)).staff(area.staff()))
}

async fn download_pdf(Path((area, id)): Address, form: Submission) -> Result<Redirect, Refused> {
    #[derive(Deserialize)]
    struct Download {
        url: String,
    }

    let area = form.staff().area(area).await?;
    let envelope: ShownEnvelope = area.get("list_envelope_query", id).await?;
    let arguments = json!({
        "areaId": area.id(),
        "documentId": envelope.document_id,
        "version": envelope.version_number,
        "asSent": true,
    });
    // With no idempotency key, since a second press needs a link that has not expired.
    let download: Download = form.call("document_download", arguments).await?;
    Ok(Redirect::to(&download.url))
}

async fn on_card(area: &StaffArea, card: Id<()>) -> Result<Rows, Refused> {
    let newest = json!({ "where": { "cardId": card }, "orderBy": { "createdAt": "desc" } });
    let found = area.query("list_envelope_query", newest, MAX_ROWS).await?;
    Ok(found.rows(|envelope: ShownEnvelope| {
        Row::new(envelope.title())
            .link(path(area.id(), envelope.id))
            .detail(envelope.version_number.map(|number| format!("Version {number}")))
            .time(envelope.created_at)
            .badge(envelope.badge())
    }))
}

impl ShownEnvelope {
    fn title(&self) -> &str {
        self.document_title.as_deref().unwrap_or_default()
    }

    /// The PDF that was made from a Word version is no version itself until it is signed.
    fn shown_version(&self) -> Id<DocumentVersion> {
        self.signed_version_id.filter(|_| self.pdf_sha256.is_some()).unwrap_or(self.version_id)
    }

    fn badge(&self) -> Badge {
        match self.status {
            EnvelopeStatus::Pending => Badge::open("Out for signature"),
            EnvelopeStatus::Completed => Badge::good("Signed"),
            EnvelopeStatus::Declined => Badge::bad("Declined"),
            EnvelopeStatus::Voided => Badge::plain("Voided"),
            EnvelopeStatus::Expired => Badge::plain("Expired"),
        }
    }
}

impl ShownSigner {
    fn row(&self) -> Row {
        let badge = match self.status {
            SignerStatus::Waiting => Badge::plain("Later"),
            SignerStatus::Pending => Badge::open("To sign"),
            SignerStatus::Signed => Badge::good("Signed"),
            SignerStatus::Declined => Badge::bad("Declined"),
            SignerStatus::Skipped => Badge::plain("Did not sign"),
        };
        let bounced = self.undeliverable == Some(true);
        Row::new(&self.name)
            .detail(self.email.clone())
            .time(self.answered_at)
            .badge(badge)
            .quote(self.decline_reason.clone())
            .text(bounced.then(|| "Their last email could not be sent.".to_owned()))
    }
}
