//! `/inbox`: what waits for the signed-in person, in all their areas.

use areaway_core::Decimal;
use areaway_web::{Badge, Confirmation, Page, Refused, Row, Rows, Staff, Time, amount, label};
use askama::Template;
use axum::Router;
use axum::routing::get;
use serde::Deserialize;
use serde_json::json;

const MAX_ITEMS_PER_AREA: usize = 200;

areaway_web::staff_pages!(pages);
areaway_web::menu_item!(10, "Inbox", "/inbox");

fn pages() -> Router {
    Router::new().route("/inbox", get(show))
}

/// An item of `area_inbox`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    kind: String,
    title: String,
    value: Option<Decimal>,
    currency: Option<String>,
    since: Time,
    only_assigned: Option<bool>,
    standing_in_for: Option<String>,
    url: Option<String>,
}

#[derive(Template)]
#[template(path = "inbox.html")]
struct Inbox {
    has_areas: bool,
    confirmations: Rows,
    asked: Rows,
    assigned: Rows,
    /// Why the lists are not whole.
    gaps: Vec<String>,
}

async fn show(staff: Staff) -> Result<Page, Refused> {
    let areas = staff.areas().await?;
    let mut items = Vec::new();
    let mut gaps = Vec::new();
    for area in &areas {
        let name = area.name();
        // One area's failure must not hide what waits in the others.
        match area.query::<Item>("area_inbox", json!({}), MAX_ITEMS_PER_AREA).await {
            Ok(found) => {
                if found.has_more {
                    let shown = found.items.len();
                    gaps.push(format!("More waits in {name} than the {shown} items shown here."));
                }
                items.extend(found.items.into_iter().map(|item| (name, item)));
            }
            Err(refused) => gaps.push(format!("{name} could not be loaded. {refused}")),
        }
    }
    items.sort_by_key(|(_, item)| item.since);
    let (assigned, asked): (Vec<_>, Vec<_>) =
        items.into_iter().partition(|(_, item)| item.only_assigned == Some(true));
    let inbox = Inbox {
        has_areas: !areas.is_empty(),
        confirmations: staff.confirmations().await?.into_iter().map(confirmation_row).collect(),
        asked: asked.into_iter().map(|(area, item)| item.row(area)).collect(),
        assigned: assigned.into_iter().map(|(area, item)| item.row(area)).collect(),
        gaps,
    };
    Ok(Page::new("Inbox", &inbox).panels().staff(&staff))
}

fn confirmation_row(asked: Confirmation) -> Row {
    Row::new(format!("{}?", asked.call.title))
        .link(asked.path())
        .detail(asked.area)
        .time(Time(asked.asked_at))
        .text(asked.call.preview.sentences.into_iter().next())
}

impl Item {
    fn row(self, area: &str) -> Row {
        let is_asked = self.only_assigned != Some(true);
        Row::new(self.title)
            .link(self.url)
            .detail(area.to_owned())
            .detail(self.value.map(|value| amount(value, self.currency.as_deref())))
            .detail(self.standing_in_for.map(|name| format!("For {name}")))
            .time(self.since)
            .badge(is_asked.then(|| Badge::open(label(&self.kind))))
    }
}
