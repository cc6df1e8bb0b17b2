use areaway_lists::prelude::*;

use crate::names::stored_plain_name;

pub(crate) const NOTES_CHARS: usize = 10_000;

/// A contact is a person or company outside, such as a counterparty or a signer.
#[derive(List)]
#[list(query = Role::Viewer, create = Role::Member, update = Role::Member, delete = Role::Member)]
#[list(before_write = check, bulk_updates)]
#[list(query_note = "To find one by a part of its name, email or phone, use `contact_search`.")]
#[list(delete_note = "You cannot delete one that is in use. For a duplicate use `contact_merge`.")]
#[non_exhaustive]
pub struct Contact {
    /// The person's or the company's name.
    #[field(index)]
    #[garde(length(chars, min = 1, max = 300))]
    pub name: String,
    /// No two contacts share one.
    #[field(unique)]
    pub email: Option<Email>,
    /// Person or company.
    #[field(default = ContactKind::Person)]
    pub kind: ContactKind,
    /// In any form.
    #[garde(length(chars, max = 100))]
    pub phone: Option<String>,
    /// The contact that this one works for.
    #[relation(inverse = "people", on_delete = clear)]
    pub company: Option<Ref<Contact>>,
    /// Everyone in the area reads these.
    #[garde(length(chars, max = NOTES_CHARS))]
    pub notes: Option<String>,
    /// Only admins read these.
    #[field(read = Role::Admin, write = Role::Admin)]
    #[garde(length(chars, max = NOTES_CHARS))]
    pub internal_notes: Option<String>,
    /// The name without accents and apostrophes, if that is another text.
    #[field(managed, rebuilt, read = Nobody)]
    pub(crate) plain_name: Option<String>,
}

/// What a [`Contact`] is.
#[choice]
#[non_exhaustive]
pub enum ContactKind {
    /// A human being.
    Person,
    /// Any organisation.
    Company,
}

async fn check(_: &mut Area<Write>, draft: &mut Draft<Contact>) -> Result<()> {
    if draft.get(Contact::COMPANY) == Some(draft.id()) {
        refuse!(InvalidArguments, "A contact cannot be its own company.");
    }
    let plain_name = draft.get(Contact::NAME).and_then(|name| stored_plain_name(&name));
    draft.set(Contact::PLAIN_NAME, plain_name);
    Ok(())
}
