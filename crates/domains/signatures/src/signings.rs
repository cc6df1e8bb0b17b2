//! Tells `card_summary` on which days documents were signed.

use areaway_cards::host::{Signing, SigningsWanted};
use areaway_lists::prelude::*;

use crate::envelope::Envelope;
use crate::status::EnvelopeStatus;

#[subscribe]
async fn signings(area: &mut Area<Read>, wanted: &SigningsWanted) -> Result<Vec<Signing>> {
    let completed = Envelope::STATUS.equals(EnvelopeStatus::Completed);
    let own = Envelope::CARD.matches(wanted.cards.clone());
    let envelopes = area.query(completed.and(own)).all().await?;
    let signing = |envelope: &Record<Envelope>| {
        Some(Signing {
            card: envelope.card?,
            since: envelope.created_at,
            signed_on: envelope.signed_on?,
            is_recorded: envelope.order.is_none(),
        })
    };
    Ok(envelopes.iter().filter_map(signing).collect())
}
