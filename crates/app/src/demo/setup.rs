//! What the admins set up: folders, workflows and forms.

use areaway_cli::{Person, Result};
use serde_json::{Value, json};

use super::company::Company;

pub(super) async fn seed(acme: &mut Company) -> Result<()> {
    folders(acme).await?;
    workflows(acme).await?;
    forms(acme).await
}

async fn folders(Company { ada, gil, legal, procurement, .. }: &mut Company) -> Result<()> {
    let contracts = legal.create(ada, "folder", json!({ "name": "Contracts" })).await?;
    for name in ["Customers", "NDAs", "Suppliers"] {
        legal.create(ada, "folder", json!({ "name": name, "parentId": contracts })).await?;
    }
    legal.create(ada, "folder", json!({ "name": "Templates" })).await?;
    procurement.create(gil, "folder", json!({ "name": "Quotes" })).await.map(drop)
}

fn tier(approvers: &[&Person]) -> Value {
    json!({ "approverIds": approvers.iter().map(|person| person.id()).collect::<Vec<_>>() })
}

async fn workflows(acme: &mut Company) -> Result<()> {
    let Company { ada, farah, gil, hana, ivo, legal, procurement, .. } = acme;
    let stages = json!([
        { "name": "Requested", "next": ["In review", "Dropped"] },
        { "name": "In review", "next": ["Approved", "Dropped"] },
        { "name": "Approved", "requires": ["approval"], "next": ["In review", "Signed", "Dropped"] },
        { "name": "Signed", "requires": ["signature"], "next": [], "closed": true },
        { "name": "Dropped", "next": ["Requested"], "closed": true, "exit": true },
    ]);
    let deal = [tier(&[ada]), tier(&[farah, hana]), tier(&[ivo])];
    for (name, description, tiers) in [
        ("NDA", "Non-disclosure agreements.", &deal[..1]),
        ("Contract", "Customer and supplier contracts under 100,000 EUR.", &deal[..1]),
        ("Large deal", "Contracts from 100,000 EUR.", &deal[..]),
    ] {
        let workflow = json!({
            "name": name, "description": description, "stages": stages, "approvalTiers": tiers,
        });
        legal.make(ada, "workflow_create", workflow).await?;
    }
    let renewals = json!({
        "name": "Renewal",
        "description": "Running contracts, watched for their notice dates.",
        "stages": [
            { "name": "Running" },
            { "name": "Ended", "closed": true, "exit": true },
        ],
    });
    legal.make(ada, "workflow_create", renewals).await?;
    let mut large_purchases = tier(&[ivo]);
    large_purchases["when"] = json!({ "value": { "gt": "100000" }, "currency": "EUR" });
    let purchases = json!({
        "name": "Purchase",
        "approvalTiers": [tier(&[farah]), large_purchases],
        "stages": [
            { "name": "Requested", "next": ["Getting quotes", "Declined"] },
            { "name": "Getting quotes", "next": ["Ordered", "Declined"] },
            { "name": "Ordered", "requires": ["approval"], "next": ["Delivered"] },
            { "name": "Delivered", "next": [], "closed": true },
            { "name": "Declined", "next": ["Requested"], "closed": true, "exit": true },
        ],
    });
    procurement.make(gil, "workflow_create", purchases).await.map(drop)
}

async fn forms(Company { ada, bo, gil, legal, procurement, .. }: &mut Company) -> Result<()> {
    let nda = json!({
        "name": "NDA request",
        "description": "Ask Legal for an NDA before you share anything confidential.",
        "workflowId": legal.id_of("NDA"),
        "assigneeId": bo.id(),
        "questions": [
            { "key": "counterparty", "label": "Which company is it with?", "type": "contact",
              "contactKind": "company", "required": true, "mapsTo": "counterparty" },
            { "key": "purpose", "label": "What will you discuss?", "type": "text",
              "required": true, "mapsTo": "description" },
            { "key": "mutual", "label": "Will both sides share information?", "type": "checkbox" },
            { "key": "region", "label": "Which region is it for?", "type": "choice",
              "choices": ["Americas", "APAC", "EMEA"] },
            { "key": "term", "label": "How long should it last?", "type": "choice",
              "choices": ["1 year", "2 years", "3 years"], "mapsTo": "term" },
            { "key": "neededBy", "label": "When do you need it?", "type": "date", "mapsTo": "dueDate" },
        ],
    });
    legal.create(ada, "form", nda).await?;
    let purchase = json!({
        "name": "Purchase request",
        "description": "Ask Procurement to buy something.",
        "workflowId": procurement.id_of("Purchase"),
        "assigneeId": gil.id(),
        "questions": [
            { "key": "item", "label": "What do you need?", "type": "text",
              "required": true, "mapsTo": "title" },
            { "key": "budget", "label": "What may it cost?", "type": "money", "currency": "EUR",
              "required": true, "mapsTo": "value" },
            { "key": "quantity", "label": "How many?", "type": "number" },
            { "key": "supplier", "label": "Who should supply it?", "type": "contact",
              "contactKind": "company", "mapsTo": "counterparty" },
        ],
    });
    procurement.create(gil, "form", purchase).await.map(drop)
}
