//! The answer to a contact question: someone who is found, or else added.

use areaway_contacts::{Contact, ContactKind, NewContact, look_up};
use areaway_lists::prelude::*;
use serde_json::{Value, json};

use crate::answer::{FormValue, Reading, is_blank, words};
use crate::question::Question;

const MAX_NAME_CHARS: usize = 300;

/// The contact that an answer stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Party {
    pub(crate) id: Id<Contact>,
    pub(crate) name: String,
    /// As it was given, since the contact that was found may have none.
    email: Option<Email>,
}

impl Party {
    pub(crate) fn kept(&self) -> Value {
        let mut kept = json!({ "id": self.id, "name": self.name });
        if let Some(email) = &self.email {
            kept["email"] = json!(email);
        }
        kept
    }
}

#[derive(Default)]
struct Described {
    id: Option<Id<Contact>>,
    name: Option<String>,
    email: Option<Email>,
    kind: Option<ContactKind>,
}

/// Finds the contact, or adds it and notes it in `added`.
pub(crate) async fn resolve(
    area: &mut Area<Write>,
    question: &Question,
    given: &Value,
    added: &mut Vec<Record<Contact>>,
) -> Result<Reading> {
    let described = match describe(given) {
        Ok(described) => described,
        Err(problem) => return Ok(Err(problem)),
    };
    let found = candidates(area, &described).await?;
    let Described { id, name, email, kind } = described;
    let (id, name) = match (&found[..], id, name.or(email.as_ref().map(Email::to_string))) {
        ([contact], ..) => (contact.id, contact.name.clone()),
        ([], Some(_), _) => return Ok(Err("is no contact's id; see `contact_search`".into())),
        ([], None, None) => return Ok(Err("needs a name or an email".into())),
        ([], None, Some(name)) => {
            let kind = Contact::EMAIL
                .to(email.clone())
                .set_some(Contact::KIND, kind.or(question.contact_kind));
            // A viewer may not add contacts, but the admin who made this form allowed it here.
            let contact = area.unrestricted().create(NewContact { name }.with_all(kind)).await?;
            let party = (contact.id, contact.name.clone());
            added.push(contact);
            party
        }
        (several, ..) => {
            let each = several.iter().map(|it| match &it.email {
                Some(email) => format!("{} ({}, {email})", it.id, it.kind),
                None => format!("{} ({})", it.id, it.kind),
            });
            let each = each.collect::<Vec<_>>().join(", ");
            return Ok(Err(format!("several contacts have this name; give one's id: {each}")));
        }
    };
    Ok(Ok(FormValue::Contact(Party { id, name, email })))
}

/// An id decides before all else.
async fn candidates(area: &mut Area<Read>, who: &Described) -> Result<Vec<Record<Contact>>> {
    if let Some(id) = who.id {
        return area.query(Contact::ID.equals(id)).all().await;
    }
    look_up(area, who.name.as_deref(), who.email.as_ref(), who.kind).await
}

fn describe(given: &Value) -> Reading<Described> {
    let mut who = Described::default();
    let unpacked = given.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let Some(parts) = unpacked.as_ref().unwrap_or(given).as_object() else {
        let text = given.as_str().ok_or("must be a contact's id, name or email")?.trim();
        match text.strip_suffix('>').and_then(|text| text.rsplit_once('<')) {
            Some((name, email)) => {
                who.set("name", name.trim().trim_matches('"'))?;
                who.set("email", email)?;
            }
            None if text.parse::<Id<Contact>>().is_ok() => who.set("id", text)?,
            None if text.contains('@') => who.set("email", text)?,
            None => who.set("name", text)?,
        }
        return Ok(who);
    };
    for (key, part) in parts.iter().filter(|(_, part)| !is_blank(part)) {
        who.set(&key.to_lowercase(), &words(part)?)?;
    }
    Ok(who)
}

impl Described {
    fn set(&mut self, part: &str, text: &str) -> Reading<()> {
        match part {
            "id" => self.id = Some(text.parse()?),
            "email" => {
                let form = "has no valid email; write \"Name <name@example.com>\" or {name, email}";
                self.email = Some(text.parse().map_err(|_| form)?);
            }
            "name" if text.chars().count() > MAX_NAME_CHARS => {
                return Err(format!("has a name of over {MAX_NAME_CHARS} characters"));
            }
            "name" => {
                let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
                self.name = Some(name).filter(|name| !name.is_empty());
            }
            "kind" => {
                let kind = ContactKind::named(&text.to_lowercase());
                self.kind = Some(kind.ok_or("has a kind that is neither person nor company")?);
            }
            _ => return Err("takes only id, name, email and kind".into()),
        }
        Ok(())
    }
}
