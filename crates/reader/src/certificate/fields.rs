//! Locks a PDF's form fields, so that a signed copy does not invite changes.

use lopdf::ObjectId;

use super::update::Update;
use crate::Unreadable;

const READ_ONLY: i64 = 1;

pub(super) fn lock(update: &mut Update) -> Result<(), Unreadable> {
    // Every other field inherits its flags from one of these.
    let fields: Vec<ObjectId> = (update.document.objects.iter())
        .filter(|(_, object)| object.as_dict().is_ok_and(|it| it.has(b"FT") || it.has(b"Ff")))
        .map(|(id, _)| *id)
        .collect();
    for field in fields {
        let flags = update.owner_of("Ff", field).and_then(|owner| update.get(owner, &["Ff"]));
        let flags = flags.and_then(|flags| flags.as_i64().ok()).unwrap_or_default();
        update.edit(field, &[])?.set("Ff", flags | READ_ONLY);
    }
    // Adobe's viewer would show this second description of the form, in which nothing is locked.
    let catalog = update.catalog()?;
    if update.get(catalog, &["AcroForm", "XFA"]).is_some() {
        update.edit(catalog, &["AcroForm"])?.remove(b"XFA");
    }
    Ok(())
}
