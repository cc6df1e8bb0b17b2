//! A signature that was given elsewhere.

use areaway_documents::Document;
use areaway_documents::host::add_signed_upload;
use areaway_lists::prelude::*;
use areaway_uploads::Upload;

use crate::envelope::{Envelope, new_envelope, with_signers};
use crate::send::unsigned;
use crate::status::EnvelopeStatus;

#[input]
struct Recording {
    document_id: Id<Document>,
    /// The day of the last signature.
    signed_on: Date,
    /// The signed scan, from `upload_create`. Unlike a new version, it does not supersede the
    /// approval.
    upload_id: Option<Id<Upload>>,
}

/// Records that a document's latest version was signed elsewhere, such as on paper. It then counts
/// as signed for `card_move` and can never be deleted. Give the scan as uploadId.
/// No email is sent and no certificate added.
#[tool(title = "Record a signature", role = Admin, list = Envelope,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn signature_record(area: &mut Area<Write>, input: Recording) -> Result<Record<Envelope>> {
    let (document, version) = unsigned(area, input.document_id).await?;
    // East of Greenwich it may be tomorrow already.
    if input.signed_on > area.today().tomorrow()? {
        refuse!(InvalidArguments, "`signedOn` is in the future: today is {}.", area.today());
    }
    area.forewarn(format!(
        "Version {} of {:?} counts as signed, and can never be deleted.",
        version.number, document.title
    ));
    let signed_version = match input.upload_id {
        Some(upload) => add_signed_upload(area, document.id, upload).await?.id,
        None => version.id,
    };
    let new = new_envelope(area, &document, version.id)
        .with(Envelope::STATUS, EnvelopeStatus::Completed)
        .with(Envelope::SIGNED_VERSION, signed_version)
        .with(Envelope::SIGNED_ON, input.signed_on);
    let envelope = area.create(new).await?;
    with_signers(area, envelope.id).await
}
