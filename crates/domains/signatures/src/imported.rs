//! A contract that was signed before it came into the area.

use areaway_documents::Document;
use areaway_lists::prelude::*;

use crate::envelope::{Envelope, new_envelope};
use crate::send::unsigned;
use crate::status::EnvelopeStatus;

/// Records a document's latest version as signed, in an envelope whose message says where that
/// claim comes from. The caller must be an admin, and must have confirmed it.
pub async fn record_imported(
    area: &mut Area<Write>,
    document: Id<Document>,
    signed_on: Option<Date>,
    origin: String,
) -> Result<()> {
    if !area.caller().is(Role::Admin) {
        refuse!(RoleTooLow, "Only an admin imports a contract as signed.");
    }
    let (document, version) = unsigned(area, document).await?;
    let new = new_envelope(area, &document, version.id)
        .with(Envelope::STATUS, EnvelopeStatus::Completed)
        .with(Envelope::SIGNED_VERSION, version.id)
        .with(Envelope::SIGNED_ON, signed_on)
        .with(Envelope::MESSAGE, origin);
    area.create(new).await?;
    Ok(())
}
