//! Contracts that have renewed themselves, and those that belong to another.

use areaway_cli::Result;
use serde_json::json;

use super::company::{Company, in_days};
use super::contracts::file;
use super::papers::agreement;

pub(super) async fn seed(acme: &mut Company) -> Result<()> {
    old_contracts(acme).await?;
    family(acme).await
}

/// One is in its fourth term and near its notice date. Nobody noted how long the other renews for.
async fn old_contracts(Company { ada, bo, legal, .. }: &mut Company) -> Result<()> {
    let start = in_days(-1710);
    for (title, party, value, renewal_term) in [
        ("Harbour hosting agreement", "Harbour Analytics", "28000", Some("1 year")),
        ("Kestrel maintenance agreement", "Kestrel Robotics", "9500", None),
    ] {
        let card = json!({
            "title": title, "workflowId": legal.id_of("Renewal"), "assigneeId": bo.id(),
            "counterpartyId": legal.id_of(party), "value": value, "currency": "EUR",
            "effectiveDate": start, "term": "2 years", "noticePeriod": "90 days",
            "autoRenewal": true, "renewalTerm": renewal_term,
        });
        legal.create(bo, "card", card).await?;
        let text = agreement(title, party, Some((&format!("EUR {value}"), 30)));
        let text = text.replace(&in_days(30), &start);
        let document = file(legal, bo, title, "Suppliers", &text).await?;
        let record = json!({ "documentId": document, "signedOn": start });
        legal.call(ada, "signature_record", record).await?;
    }
    Ok(())
}

async fn family(Company { bo, legal, .. }: &mut Company) -> Result<()> {
    for (card, relationship, parent) in [
        ("Northwind customs addendum", "amendment", "Northwind warehousing"),
        ("Bluefern support plan", "order", "Bluefern CRM subscription"),
        ("Bluefern training order", "order", "Bluefern CRM subscription"),
    ] {
        let data = json!({ "parentId": legal.id_of(parent), "relationship": relationship });
        let update = json!({ "where": { "id": legal.id_of(card) }, "data": data });
        legal.call(bo, "list_card_update", update).await?;
    }
    Ok(())
}
