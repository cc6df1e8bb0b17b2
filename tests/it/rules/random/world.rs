//! Everything that an admin can read, and the cards that each member sees.

use std::collections::BTreeMap;

use areaway_testkit::{Value, json};

use crate::rules::Office;

const LISTS: [&str; 9] = [
    "approval",
    "approvalStep",
    "card",
    "contact",
    "document",
    "documentVersion",
    "envelope",
    "review",
    "workflow",
];
/// Without the two dates, which may be derived.
const TERMS: [&str; 8] = [
    "value",
    "currency",
    "counterpartyName",
    "effectiveDate",
    "term",
    "noticePeriod",
    "autoRenewal",
    "jurisdiction",
];

pub(super) struct World {
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// Each pair is the userId of someone who is no admin, and a confidential card that they see.
    pub(super) sights: Vec<(Value, Value)>,
}

impl World {
    pub(super) async fn of(office: &Office) -> Self {
        let mut lists = BTreeMap::new();
        for list in LISTS {
            let mut rows = Vec::new();
            loop {
                let query = json!({ "take": 100, "skip": rows.len() });
                let mut page = office.ada.call(&format!("list_{list}_query"), query).await;
                rows.append(page["items"].as_array_mut().unwrap());
                if page["hasMore"] == false {
                    break;
                }
            }
            lists.insert(list, rows);
        }
        let mut sights = Vec::new();
        let has_secrets = lists["card"].iter().any(|card| card["confidential"] == true);
        for member in [&office.bo, &office.farah, &office.hana].iter().filter(|_| has_secrets) {
            let query = json!({ "where": { "confidential": true } });
            let seen = member.call("list_card_query", query).await;
            for card in seen["items"].as_array().unwrap() {
                sights.push((json!(member.user_id()), card["id"].clone()));
            }
        }
        Self { lists, sights }
    }

    pub(super) fn all(&self, list: &str) -> &[Value] {
        &self.lists[list]
    }

    /// The rows whose field has this value.
    pub(super) fn with(&self, list: &str, field: &str, value: &Value) -> Vec<&Value> {
        self.all(list).iter().filter(|row| row[field] == *value).collect()
    }

    /// The row, or null.
    pub(super) fn get(&self, list: &str, id: &Value) -> &Value {
        self.with(list, "id", id).pop().unwrap_or(&Value::Null)
    }

    pub(super) fn terms(&self, card: &Value) -> Value {
        let card = self.get("card", card);
        TERMS.iter().map(|term| card[term].clone()).collect()
    }

    /// The newest version of a document that is no signed copy.
    pub(super) fn text(&self, document: &Value) -> Value {
        let versions = self.with("documentVersion", "documentId", document);
        let newest = versions.into_iter().rfind(|version| version["signedCopy"] == false);
        newest.map_or(Value::Null, |version| version["id"].clone())
    }

    /// The text of each document on a card, with whether it is an attachment.
    pub(super) fn texts(&self, card: &Value) -> Vec<(Value, bool)> {
        let documents = self.with("document", "cardId", card).into_iter();
        documents.map(|it| (self.text(&it["id"]), it["attachment"] == true)).collect()
    }

    pub(super) fn is_all_signed(&self, card: &Value) -> bool {
        let mut texts = self.texts(card);
        texts.retain(|(_, attachment)| !attachment);
        let is_signed = |text| {
            self.with("envelope", "versionId", text).iter().any(|it| it["status"] == "completed")
        };
        !texts.is_empty() && texts.iter().all(|(text, _)| is_signed(text))
    }

    pub(super) fn is_granted(&self, approval: &Value) -> bool {
        let steps = self.with("approvalStep", "approvalId", approval);
        let is_settled =
            |step: &&Value| step["status"] == "approved" || step["status"] == "reassigned";
        !steps.is_empty() && steps.iter().all(is_settled)
    }
}
