use areaway_lists::prelude::*;

use crate::Contact;

#[input]
struct Search {
    #[garde(length(chars, min = 1, max = 200))]
    text: String,
    /// Default 10.
    #[garde(range(min = 1, max = 100))]
    take: Option<u32>,
}

/// Finds the contacts in whose name, email, phone or company name each word of the text occurs, in
/// any letter case. It does not correct spelling or read notes. If none fits, add one with
/// `list_contact_create`; for related records use `list_contact_query`.
#[tool(title = "Search contacts", role = Viewer, list = Contact,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn contact_search(area: &mut Area<Read>, input: Search) -> Result<Page<Contact>> {
    // People write "Lovelace, Ada" and "Ada <ada@example.com>".
    let words = input.text.split(|c: char| c.is_whitespace() || ",;<>\"".contains(c));
    let found = words.filter(|word| !word.is_empty()).map(|word| {
        Filter::any([
            Contact::NAME.contains(word),
            Contact::EMAIL.contains(word),
            Contact::PHONE.contains(word),
            Contact::COMPANY.matches(Contact::NAME.contains(word)),
        ])
    });
    let found: Vec<_> = found.collect();
    if found.is_empty() {
        refuse!("`text` has no word to search for.");
    }
    let matches = area.query(Filter::all(found)).order_by(Contact::NAME.asc());
    matches.page(input.take.unwrap_or(10)).await
}
