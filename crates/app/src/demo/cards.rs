//! The work in hand: requests from forms, deals in review, and running contracts.

use areaway_cli::Result;
use serde_json::json;

use super::company::{Company, in_days};

pub(super) async fn seed(acme: &mut Company) -> Result<()> {
    requests(acme).await?;
    deals(acme).await?;
    renewals(acme).await
}

async fn requests(Company { bo, cy, gil, legal, procurement, .. }: &mut Company) -> Result<()> {
    for (counterparty, purpose, region, days) in [
        ("Kestrel Robotics", "A joint pilot for warehouse picking.", "Americas", 5),
        ("Solvang Energy", "Their tender for fleet telematics.", "EMEA", 12),
    ] {
        let answers = json!({
            "counterparty": counterparty, "purpose": purpose, "region": region,
            "mutual": "yes", "term": "2 years", "neededBy": in_days(days),
        });
        let request = json!({ "formId": legal.id_of("NDA request"), "answers": answers });
        legal.make(cy, "form_submit", request).await?;
    }
    legal.advance(bo, "NDA request: Kestrel Robotics", "In review").await?;

    for (item, budget, quantity, supplier) in [
        ("Twelve laptops for the sales team", "21600", 12, "Tidewater Hardware"),
        ("Standing desks for the third floor", "7450", 10, "Alder Office Supply"),
    ] {
        let answers =
            json!({ "item": item, "budget": budget, "quantity": quantity, "supplier": supplier });
        let request =
            json!({ "formId": procurement.id_of("Purchase request"), "answers": answers });
        procurement.make(cy, "form_submit", request).await?;
    }
    let laptops = "Twelve laptops for the sales team";
    procurement.advance(gil, laptops, "Getting quotes").await?;
    procurement.comment(gil, laptops, "Tidewater can deliver in three weeks.").await
}

async fn deals(Company { ada, bo, hana, legal, .. }: &mut Company) -> Result<()> {
    let freight = "Northwind master services agreement";
    let data = "Harbour data licence";
    for (title, workflow, counterparty, value, days) in [
        (freight, "Large deal", "Northwind Freight", "480000", 21),
        (data, "Contract", "Harbour Analytics", "18500", 9),
        ("Bluefern support plan", "Contract", "Bluefern Software", "7200", 14),
    ] {
        let card = json!({
            "title": title, "workflowId": legal.id_of(workflow),
            "counterpartyId": legal.id_of(counterparty), "assigneeId": bo.id(),
            "value": value, "currency": "EUR", "dueDate": in_days(days),
        });
        legal.create(bo, "card", card).await?;
        legal.advance(bo, title, "In review").await?;
    }
    legal.comment(bo, freight, "They ask for 60 days to pay. Our standard is 30.").await?;
    legal.comment(ada, freight, "Offer 45 if they accept our liability cap.").await?;
    legal.comment(hana, data, "Their audit report is current. No concerns.").await?;

    let secret = json!({
        "title": "Letter of intent to acquire Kestrel", "workflowId": legal.id_of("Large deal"),
        "counterpartyId": legal.id_of("Kestrel Robotics"), "assigneeId": ada.id(),
        "value": "2400000", "currency": "USD", "dueDate": in_days(30), "confidential": true,
    });
    legal.create(ada, "card", secret).await.map(drop)
}

async fn renewals(Company { bo, legal, .. }: &mut Company) -> Result<()> {
    for (title, counterparty, value, currency, notice) in [
        ("Bluefern CRM subscription", "Bluefern Software", "36000", "USD", 18),
        ("Copenhagen office lease", "Møller & Søn", "1140000", "DKK", 74),
        ("Northwind warehousing", "Northwind Freight", "96000", "EUR", 210),
    ] {
        let card = json!({
            "title": title, "workflowId": legal.id_of("Renewal"),
            "counterpartyId": legal.id_of(counterparty), "value": value, "currency": currency,
            "effectiveDate": in_days(notice + 90 - 729), "term": "2 years",
            "noticePeriod": "90 days", "autoRenewal": true, "renewalTerm": "1 year",
        });
        legal.create(bo, "card", card).await?;
    }
    Ok(())
}
