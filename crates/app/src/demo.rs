//! The company that `areaway demo` seeds. Everyone and everything in it is made up.

use areaway_cli::{Demo, Result};
use areaway_core::Role;
use serde_json::json;

pub(crate) async fn story(demo: Demo) -> Result<()> {
    let ada = demo.person("Ada Okafor", "ada@acme.example").await?;
    let bo = demo.person("Bo Lindqvist", "bo@acme.example").await?;
    let cy = demo.person("Cy Moreau", "cy@acme.example").await?;
    let legal = demo.area("Acme Legal", &ada).await?;
    demo.join(legal, &bo, Role::Member).await?;
    demo.join(legal, &cy, Role::Viewer).await?;

    let create =
        async |data| bo.call("list_contact_create", json!({ "areaId": legal, "data": data })).await;
    for (company, name, email) in [
        ("Northwind Freight", "Dana Reyes", "dana@northwind.example"),
        ("Harbour Analytics", "Emil Novak", "emil@harbour.example"),
    ] {
        let company = create(json!({ "name": company, "kind": "company" })).await?;
        create(json!({ "name": name, "email": email, "companyId": company["item"]["id"] })).await?;
    }

    demo.show(&ada, "list_contact_query", json!({ "areaId": legal }));
    Ok(())
}
