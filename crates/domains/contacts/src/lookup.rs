//! Finds the contact that someone means by a name or an address.

use areaway_lists::prelude::*;

use crate::{Contact, ContactKind};

const MAX_CANDIDATES: u32 = 10;

/// The contacts that could be meant, up to ten. The address decides, and then the whole name. A
/// namesake with another address is someone else.
pub async fn look_up(
    area: &mut Area<Read>,
    name: Option<&str>,
    email: Option<&Email>,
    kind: Option<ContactKind>,
) -> Result<Vec<Record<Contact>>> {
    if let Some(email) = email
        && let Some(owner) = area.query(Contact::EMAIL.is_like(email.as_str())).first().await?
    {
        return Ok(vec![owner]);
    }
    let Some(name) = name else { return Ok(Vec::new()) };
    let namesakes = [
        Some(Contact::named(name)),
        email.is_some().then(|| Contact::EMAIL.is_absent()),
        kind.map(|kind| Contact::KIND.equals(kind)),
    ];
    let namesakes = Filter::all(namesakes.into_iter().flatten());
    // Where both Sørensen and Sorensen exist, the spelling decides.
    let spelt_alike = namesakes.clone().and(Contact::NAME.is_like(name));
    let spelt_alike = area.query(spelt_alike).take(MAX_CANDIDATES).all().await?;
    if !spelt_alike.is_empty() {
        return Ok(spelt_alike);
    }
    area.unrestricted().query(namesakes.and(Filter::visible())).take(MAX_CANDIDATES).all().await
}
