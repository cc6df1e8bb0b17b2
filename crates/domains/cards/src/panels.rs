//! A card's family and its renewals, on its page.

use areaway_lists::prelude::*;
use areaway_web::{Badge, Refused, Row, Rows, StaffArea, day, label};
use serde::Deserialize;
use serde_json::json;

use crate::{Card, card_path};

const MAX_CHILDREN: usize = 100;
const MAX_RENEWALS: usize = 12;

areaway_web::panel!("card", 70, "Related cards", family);
areaway_web::panel!("card", 75, "Renewals", renewals);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Relative {
    id: Id<Card>,
    title: String,
    stage_name: Option<String>,
    relationship: Option<String>,
}

impl Relative {
    fn row(self, area: &StaffArea, role: Option<String>) -> Row {
        Row::new(self.title)
            .link(card_path(area.id(), self.id))
            .detail(self.stage_name)
            .badge(role.map(Badge::plain))
    }
}

async fn family(area: &StaffArea, card: Id<()>) -> Result<Rows, Refused> {
    let above = json!({ "where": { "children": { "some": { "id": card } } } });
    let parents = area.query::<Relative>("list_card_query", above, 1).await?;
    let below = json!({ "where": { "parentId": card }, "orderBy": { "createdAt": "asc" } });
    let children = area.query::<Relative>("list_card_query", below, MAX_CHILDREN).await?;

    let mut rows = Vec::new();
    for parent in parents.items {
        rows.push(parent.row(area, Some("Parent".into())));
    }
    for child in children.items {
        let role = child.relationship.as_deref().map(label);
        rows.push(child.row(area, role));
    }
    Ok(rows.into_iter().collect::<Rows>().has_more(children.has_more))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownRenewal {
    renewed_on: Date,
    end_date: Date,
    notice_date: Option<Date>,
}

async fn renewals(area: &StaffArea, card: Id<()>) -> Result<Rows, Refused> {
    let newest = json!({ "where": { "cardId": card }, "orderBy": { "renewedOn": "desc" } });
    let found = area.query("list_renewal_query", newest, MAX_RENEWALS).await?;
    Ok(found.rows(|renewal: ShownRenewal| {
        Row::new(format!("{} to {}", day(renewal.renewed_on), day(renewal.end_date)))
            .detail(renewal.notice_date.map(|date| format!("Notice by {}", day(date))))
    }))
}
