use areaway_lists::prelude::*;

use crate::contact::{Contact, NOTES_CHARS};

#[input]
struct Merge {
    /// The contact to keep.
    keep_id: Id<Contact>,
    /// The duplicate, which is deleted.
    merge_id: Id<Contact>,
}

/// Merges a duplicate contact into another. Everything that pointed to the duplicate then points to
/// the one kept, which keeps its own values and fills its gaps from the duplicate; a second name,
/// email or phone goes into its notes. Compare the two with `list_contact_query` first.
#[tool(title = "Merge contacts", role = Member, list = Contact, undoable = true,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn contact_merge(area: &mut Area<Destroy>, input: Merge) -> Result<Record<Contact>> {
    let Merge { keep_id, merge_id } = input;
    if keep_id == merge_id {
        refuse!(
            InvalidArguments,
            "keepId and mergeId are the same contact. Name the duplicate as mergeId."
        );
    }
    // With every field, or a member's merge would lose what only admins read.
    let keep = area.unrestricted().get(keep_id).await?.into_inner();
    let merged = area.unrestricted().get(merge_id).await?.into_inner();
    if keep.company == Some(merge_id) {
        area.update(keep_id, Contact::COMPANY.to(None)).await?;
    }
    area.repoint(merge_id, keep_id).await?;
    area.delete(merge_id).await?;
    area.unrestricted().update(keep_id, combined(keep, merged, [keep_id, merge_id])?).await
}

fn combined(keep: Contact, merged: Contact, both: [Id<Contact>; 2]) -> Result<Patch<Contact>> {
    let others = [
        second(Some(&keep.name), Some(&merged.name)),
        second(keep.email.as_ref(), merged.email.as_ref()),
        second(keep.phone.as_ref(), merged.phone.as_ref()),
    ];
    let also_known = joined(others, ", ").map(|others| format!("Also known as: {others}"));
    let company =
        [keep.company, merged.company].into_iter().flatten().find(|id| !both.contains(id));
    let notes = joined([keep.notes, merged.notes, also_known], "\n\n");
    let internal_notes = joined([keep.internal_notes, merged.internal_notes], "\n\n");
    // Validation would name the field, and a member must not learn of the internal one.
    if notes.iter().chain(&internal_notes).any(|text| text.chars().count() > NOTES_CHARS) {
        refuse!(
            Limit,
            "The two contacts' notes are too long to join. Shorten them, or ask an admin to."
        );
    }
    Ok(Patch::new()
        .set(Contact::EMAIL, keep.email.or(merged.email))
        .set(Contact::PHONE, keep.phone.or(merged.phone))
        .set(Contact::COMPANY, company)
        .set(Contact::NOTES, notes)
        .set(Contact::INTERNAL_NOTES, internal_notes))
}

/// The duplicate's value, where the contact that is kept has another.
fn second<T: PartialEq + ToString>(kept: Option<&T>, merged: Option<&T>) -> Option<String> {
    kept.zip(merged).filter(|(kept, merged)| kept != merged).map(|(_, merged)| merged.to_string())
}

fn joined(texts: impl IntoIterator<Item = Option<String>>, between: &str) -> Option<String> {
    let mut texts: Vec<_> = texts.into_iter().flatten().collect();
    texts.dedup();
    (!texts.is_empty()).then(|| texts.join(between))
}
