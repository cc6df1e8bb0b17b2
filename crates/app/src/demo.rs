//! The company that `areaway demo` seeds. Everyone and everything in it is made up.

pub(crate) mod calendar;
mod cards;
mod company;
mod contacts;
mod contracts;
mod papers;
mod renewals;
mod services;
mod setup;

use areaway_cli::{Demo, Result};
use serde_json::json;

pub(crate) async fn story(demo: Demo) -> Result<()> {
    let mut acme = company::found(&demo).await?;
    contacts::seed(&mut acme).await?;
    setup::seed(&mut acme).await?;
    services::seed(&mut acme).await?;
    cards::seed(&mut acme).await?;
    contracts::seed(&demo, &mut acme).await?;
    renewals::seed(&mut acme).await?;
    demo.show(&acme.ada, "list_contact_query", json!({ "areaId": acme.legal.id }));
    Ok(())
}
