//! Decides the text of each placeholder, from the card and from what the caller gives.

use std::collections::{BTreeMap, BTreeSet};

use areaway_cards::Card;
use areaway_core::fold;
use areaway_lists::prelude::*;
use areaway_reader::Placeholder;
use serde_json::{Map, Value, json};

use super::wording::{agrees, decimal, money, written};

/// No placeholder is longer, and nested keys would otherwise repeat a long one many times.
const LONGEST_NAME_BYTES: usize = 400;
/// How many of the card's values a refusal names.
const MOST_NAMED: usize = 80;
/// The records whose names a card holds, as in `counterpartyName`.
const RELATED: [&str; 5] = ["counterparty", "assignee", "author", "workflow", "stage"];
/// The fields whose own keys are chosen by an admin.
const GROUPS: [&str; 2] = ["custom", "answers"];

/// Texts by the [`key`] of their names.
#[derive(Default)]
pub(super) struct Values(BTreeMap<String, Entry>);

struct Entry {
    name: String,
    text: String,
    /// Another name has the same key and a different text.
    is_ambiguous: bool,
}

pub(super) struct Settled {
    /// By the name of the placeholder, as the template has it.
    pub(super) texts: BTreeMap<String, String>,
    /// The placeholders that only the caller's values filled.
    pub(super) not_on_card: Vec<String>,
}

impl Values {
    pub(super) fn of(fields: &Map<String, Value>) -> Self {
        let mut values = Self::default();
        for (name, value) in fields {
            values.add(name, value);
        }
        values
    }

    /// The card as a result would show it to the caller, so every field that it gains is here too.
    pub(super) async fn of_card(area: &mut Area<Read>, card: &Record<Card>) -> Result<Self> {
        let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(card)?)?;
        if !fields.contains_key("title") {
            refuse!(Denied, "This reads the card, so the token also needs the scope to query it.");
        }
        write_amount(&mut fields, "value", "currency");
        if let Some(Value::Object(custom)) = fields.get_mut("custom") {
            // A form's question for money fills two fields, such as `fee` and `feeCurrency`.
            let keys: Vec<String> = custom.keys().cloned().collect();
            for currency in &keys {
                if let Some(amount) = currency.strip_suffix("Currency") {
                    write_amount(custom, amount, currency);
                }
            }
        }
        if let Some(counterparty) = card.counterparty {
            let contact = serde_json::to_value(area.get(counterparty).await?)?;
            // Not its notes: a member's template would get an admin to copy out the internal ones.
            for field in ["email", "phone"] {
                fields.insert(format!("counterparty.{field}"), contact[field].clone());
            }
        }
        fields.insert("today".into(), json!(area.today()));
        Ok(Self::of(&fields))
    }

    fn add(&mut self, name: &str, value: &Value) {
        if name.len() > LONGEST_NAME_BYTES {
            return;
        }
        if let Some(text) = written(value) {
            let new = Entry { name: name.to_owned(), text: text.clone(), is_ambiguous: false };
            let entry = self.0.entry(key(name)).or_insert(new);
            entry.is_ambiguous |= entry.text != text;
        } else if let Value::Object(fields) = value {
            for (field, value) in fields {
                self.add(&format!("{name}.{field}"), value);
            }
        }
    }

    fn get(&self, name: &str) -> Option<&Entry> {
        self.0.get(&key(name))
    }

    /// What the card says under this name. A given `region` is about `custom.region` too.
    fn about(&self, name: &str) -> Option<&Entry> {
        let in_group = |group: &&str| self.get(&format!("{group}.{name}"));
        self.get(name).or_else(|| GROUPS.iter().find_map(in_group))
    }

    fn names(&self) -> String {
        let names = self.0.values().map(|entry| entry.name.as_str());
        let names = names.filter(|name| !name.ends_with("Id") && key(name) != "id");
        let names: Vec<_> = names.filter(|name| !name.ends_with(".id")).take(MOST_NAMED).collect();
        names.join(", ")
    }
}

/// Writes the field `name` as money, and adds its figure alone as `name.amount`.
fn write_amount(fields: &mut Map<String, Value>, name: &str, currency: &str) {
    let Some(value) = fields.get(name).and_then(decimal) else { return };
    let text = money(value, fields.get(currency).and_then(Value::as_str));
    fields.insert(name.to_owned(), json!(text));
    fields.insert(format!("{name}.amount"), json!(money(value, None)));
}

/// One spelling for `effectiveDate`, `Effective Date` and `card.effective_date`. A record stands
/// for its name, so `counterparty`, `counterparty.name` and `counterpartyName` are one too.
fn key(name: &str) -> String {
    let plain = fold(name).replace(|c: char| !c.is_alphanumeric() && c != '.', "");
    let key = plain.strip_prefix("card.").unwrap_or(&plain);
    let related = key.strip_suffix("name").filter(|record| RELATED.contains(record));
    related.or(key.strip_suffix(".name")).unwrap_or(key).to_owned()
}

/// A text for every placeholder, or a refusal that names all that is in the way.
pub(super) fn settle(
    placeholders: &[Placeholder],
    card: &Values,
    given: &Values,
) -> Result<Settled> {
    let most = Placeholder::MOST;
    if placeholders.len() > most {
        refuse!(Limit, "A template may have {most} different placeholders, and this has more.");
    }
    if given.0.len() > most {
        refuse!(Limit, "`values` takes at most {most} entries, one for each placeholder.");
    }
    let used: BTreeSet<_> = placeholders.iter().filter_map(Placeholder::name).map(key).collect();
    let mut settled = Settled { texts: BTreeMap::new(), not_on_card: Vec::new() };
    let mut problems = Vec::new();
    let mut unfilled = Vec::new();
    for placeholder in placeholders {
        let name = match placeholder {
            Placeholder::Named(name) => name,
            Placeholder::InLink(name) => {
                problems.push(format!(
                    "- {name:?} is in the URL of a link, which is not filled. Remove the link, \
                     and add the corrected template with `document_add_version`."
                ));
                continue;
            }
            Placeholder::Malformed(passage) => {
                problems.push(format!(
                    "- {passage:?} is malformed. Write it as {{{{name}}}} within one line, and \
                     add the corrected template with `document_add_version`."
                ));
                continue;
            }
        };
        // Otherwise "{{currency}} {{value}}" would name the currency twice.
        let currency = match key(name).as_str() {
            "value" => "currency".to_owned(),
            other => format!("{other}currency"),
        };
        let figure = card.get(&format!("{name}.amount")).filter(|_| used.contains(&currency));
        let Some(entry) = figure.or(card.get(name)).or(given.get(name)) else {
            unfilled.push(braced(name));
            continue;
        };
        if entry.is_ambiguous {
            problems.push(format!(
                "- {} has two values, under keys that differ only in case or punctuation. Keep one.",
                braced(name)
            ));
        }
        if card.about(name).is_none() {
            settled.not_on_card.push(braced(name));
        }
        settled.texts.insert(name.clone(), entry.text.clone());
    }
    problems.extend(objections(given, card, &used));
    if !unfilled.is_empty() {
        problems.push(format!(
            "- No value for {}. Set the card's fields with `list_card_update`, and give the others \
             in `values`. The card has: {}.",
            unfilled.join(", "),
            card.names()
        ));
    }
    if !problems.is_empty() {
        refuse!("Nothing was filed. Correct these and call again:\n{}", problems.join("\n"));
    }
    Ok(settled)
}

/// Approvers go by the card, so a given value may not differ from it. Nor may one go unused.
fn objections(given: &Values, card: &Values, used: &BTreeSet<String>) -> Vec<String> {
    let mut objections = Vec::new();
    for (key, Entry { name, text, .. }) in &given.0 {
        match card.about(name) {
            Some(own) if !agrees(text, &own.text) => {
                let start: String = own.text.chars().take(100).collect();
                objections.push(format!(
                    "- {name:?} in `values` contradicts the card, where it is {start:?}. Leave it \
                     out, or change the card with `list_card_update`."
                ));
            }
            None if !used.contains(key) => objections
                .push(format!("- {name:?} in `values` fits no placeholder. Leave it out.")),
            _ => {}
        }
    }
    objections
}

fn braced(name: &str) -> String {
    format!("{{{{{name}}}}}")
}
