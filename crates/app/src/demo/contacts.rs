//! The companies that Acme deals with, each with the person who signs for it.

use areaway_cli::Result;
use serde_json::json;

use super::company::Company;

const LEGAL: [[&str; 4]; 5] = [
    ["Northwind Freight", "Dana Reyes", "dana@northwind.example", "Signs up to 500,000 EUR."],
    ["Harbour Analytics", "Emil Novak", "emil@harbour.example", "Founder. Prefers email."],
    ["Kestrel Robotics", "Jun Takeda", "jun@kestrel.example", "General counsel."],
    [
        "Møller & Søn",
        "Lærke Møller",
        "laerke@moller.example",
        "Manages our Copenhagen office lease.",
    ],
    ["Bluefern Software", "Marta Silva", "marta@bluefern.example", "Our account manager."],
];
const PROCUREMENT: [[&str; 4]; 2] = [
    ["Alder Office Supply", "Noor Aziz", "noor@alder.example", "Quotes within two days."],
    ["Tidewater Hardware", "Owen Price", "owen@tidewater.example", "Handles returns too."],
];

pub(super) async fn seed(acme: &mut Company) -> Result<()> {
    let books = [(&mut acme.legal, &LEGAL[..]), (&mut acme.procurement, &PROCUREMENT[..])];
    for (area, contacts) in books {
        for [company, name, email, notes] in contacts {
            let company = json!({ "name": company, "kind": "company" });
            let company = area.create(&acme.bo, "contact", company).await?;
            let person =
                json!({ "name": name, "email": email, "notes": notes, "companyId": company });
            area.create(&acme.bo, "contact", person).await?;
        }
    }
    let note = json!({
        "where": { "id": acme.legal.id_of("Northwind Freight") },
        "data": { "internalNotes": "Paid two invoices late last year. Hold firm on payment terms." },
    });
    acme.legal.call(&acme.ada, "list_contact_update", note).await.map(drop)
}
