//! A card's page. The domains above add their own parts to it, as `"card"` panels.

use std::collections::BTreeMap;

use areaway_lists::prelude::*;
use areaway_lists::{CustomValues, same_key};
use areaway_web::{
    Page, Panels, Refused, Row, Rows, Staff, StaffArea, Submission, Time, day, label,
};
use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::custom_rows::{self, readable_value};
use crate::readable::readable_terms;
use crate::{Answers, Card, card_path};

const MAX_STAGES: usize = 100;
const MAX_COMMENTS: usize = 100;

areaway_web::staff_pages!(pages);

fn pages() -> Router {
    Router::new().route("/areas/{area}/cards/{card}", get(show).post(comment))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownCard {
    id: Id<Card>,
    title: String,
    workflow_id: Id<()>,
    workflow_name: Option<String>,
    stage_id: Id<()>,
    unmet_requirements: Option<Vec<String>>,
    description: Option<String>,
    assignee_name: Option<String>,
    author_name: Option<String>,
    created_at: Time,
    signed_at: Option<Time>,
    due_date: Option<Date>,
    confidential: bool,
    answers: Option<Answers>,
    custom: Option<CustomValues>,
    value: Option<Decimal>,
    currency: Option<String>,
    counterparty_name: Option<String>,
    effective_date: Option<String>,
    term: Option<String>,
    end_date: Option<String>,
    notice_period: Option<String>,
    notice_date: Option<String>,
    auto_renewal: Option<bool>,
    renewal_term: Option<String>,
    notice_given_on: Option<Date>,
    renews_on: Option<Date>,
    date_problem: Option<String>,
    relationship: Option<String>,
    jurisdiction: Option<String>,
}

#[derive(Deserialize)]
struct ShownStage {
    id: Id<()>,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownComment {
    author_name: Option<String>,
    created_at: Time,
    text: String,
}

#[derive(Template)]
#[template(path = "card.html")]
struct CardPage<'a> {
    area: &'a StaffArea,
    card: ShownCard,
    /// Its custom fields, and the answers that fill none.
    facts: Vec<(String, String)>,
    stages: Vec<ShownStage>,
    panels: Panels,
    comments: Rows,
    /// A comment that was not saved, and why.
    typed: &'a str,
    problem: Option<&'a str>,
}

async fn show(staff: Staff, Path((area, id)): Path<(Id<()>, Id<Card>)>) -> Result<Page, Refused> {
    page(&staff.area(area).await?, id, "", None).await
}

async fn comment(
    Path((area, id)): Path<(Id<()>, Id<Card>)>,
    form: Submission,
) -> Result<Response, Refused> {
    let area = form.staff().area(area).await?;
    let Some(text) = form.get("text") else {
        let page = page(&area, id, "", Some("Write your comment first.")).await?;
        return Ok(page.status(StatusCode::BAD_REQUEST).into_response());
    };
    let new = json!({ "data": { "cardId": id, "text": text } });
    match area.write::<IgnoredAny>(&form, "list_comment_create", new).await {
        Ok(_) => {
            Ok(Redirect::to(&format!("{}#comments", card_path(area.id(), id))).into_response())
        }
        Err(refused) => {
            let page = page(&area, id, text, Some(refused.message())).await?;
            Ok(page.status(refused.status()).into_response())
        }
    }
}

async fn page(
    area: &StaffArea,
    id: Id<Card>,
    typed: &str,
    problem: Option<&str>,
) -> Result<Page, Refused> {
    let card: ShownCard = area.get("list_card_query", id).await?;
    let stages =
        json!({ "where": { "workflowId": card.workflow_id }, "orderBy": { "position": "asc" } });
    let stages = area.query("list_stage_query", stages, MAX_STAGES).await?.items;
    let title = card.title.clone();
    let panels = area.panels("card", id).await;
    let comments = comments(area, id).await?;
    let mut facts = custom_rows::rows(area, card.workflow_id, card.custom.as_ref()).await?;
    facts.extend(card.other_answers());
    let content = CardPage { area, card, facts, stages, panels, comments, typed, problem };
    Ok(Page::new(title, &content).panels().staff(area.staff()))
}

async fn comments(area: &StaffArea, card: Id<Card>) -> Result<Rows, Refused> {
    let newest = json!({ "where": { "cardId": card }, "orderBy": { "createdAt": "desc" } });
    let found = match area.query("list_comment_query", newest, MAX_COMMENTS).await {
        Err(refused) if refused.is_forbidden() => return Ok(Rows::default()),
        other => other?,
    };
    Ok(found.rows(|comment: ShownComment| {
        let author = comment.author_name.unwrap_or_default();
        Row::new(author).time(comment.created_at).text(comment.text)
    }))
}

impl ShownCard {
    fn terms(&self) -> Vec<(String, String)> {
        let others = [
            ("effectiveDate", self.effective_date.clone()),
            ("term", self.term.clone()),
            ("endDate", self.end_date.clone()),
            ("noticePeriod", self.notice_period.clone()),
            ("noticeDate", self.notice_date.clone()),
            ("autoRenewal", self.auto_renewal.map(|renews| renews.to_string())),
            ("renewalTerm", self.renewal_term.clone()),
            ("jurisdiction", self.jurisdiction.clone()),
        ];
        let others: BTreeMap<_, _> =
            others.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        let counterparty = self.counterparty_name.as_deref();
        readable_terms(self.value, self.currency.as_deref(), counterparty, others)
    }

    fn contract_facts(&self) -> Vec<(&'static str, String)> {
        let facts = [
            ("Kind", self.relationship.as_deref().map(label)),
            ("Notice given", self.notice_given_on.map(day)),
            ("Renews on", self.renews_on.map(day)),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn due(&self) -> Option<String> {
        self.due_date.map(day)
    }

    fn other_answers(&self) -> Vec<(String, String)> {
        let is_custom = |key: &str| self.custom.iter().flatten().any(|own| same_key(own.0, key));
        let answers = self.answers.iter().flatten().filter(|answer| !is_custom(answer.0));
        answers.map(|(key, answer)| (label(key), readable_value(answer))).collect()
    }
}
