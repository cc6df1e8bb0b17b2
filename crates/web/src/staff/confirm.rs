//! The page where a person says yes or no to a call that their assistant has made.
//!
//! It is the one staff page that calls no tool: if answering were a tool, a model could call it.

mod values;

use areaway_core::host::{
    Action, CONFIRM_PATH, Confirmation, ConfirmationStatus as Status, Decision,
};
use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use uuid::Uuid;

use self::values::{Shown, visible};
use super::{FormGuard, Refused, Staff, Submission};
use crate::{Page, Time, label};

pub(super) fn routes() -> Router {
    Router::new()
        .route(CONFIRM_PATH.trim_end_matches('/'), get(all))
        .route(CONFIRM_PATH, get(all))
        .route(&format!("{CONFIRM_PATH}{{id}}"), get(one).post(answer))
}

impl Staff {
    /// The calls that wait for this person's yes, oldest first.
    pub async fn confirmations(&self) -> Result<Vec<Confirmation>, Refused> {
        self.site.gate.confirmations(&self.admitted, None).await.map_err(Refused::by_gate)
    }
}

#[derive(Template)]
#[template(path = "confirm.html")]
struct Questions<'a> {
    heading: &'a str,
    /// The one that the address names.
    named: Option<Question>,
    /// The address, if it names none of this person's.
    missing: Option<String>,
    others: Vec<Question>,
    account: &'a str,
    guard: FormGuard,
}

struct Question {
    asked: Confirmation,
    /// What the person knows the client as, if more than its id is known.
    client_name: Option<String>,
}

impl Question {
    fn asked_at(&self) -> Time {
        Time(self.asked.asked_at)
    }

    fn expires_at(&self) -> Time {
        Time(self.asked.expires_at)
    }
}

async fn all(staff: Staff) -> Result<Page, Refused> {
    let others = questions(&staff, None).await?;
    let heading = if others.is_empty() { "Nothing to confirm" } else { "Waiting for your answer" };
    Ok(page(&staff, Questions { others, ..Questions::none(&staff, heading) }))
}

async fn one(staff: Staff, Path(id): Path<String>) -> Result<Page, Refused> {
    let wanted = id.parse().ok();
    let mut others = questions(&staff, wanted).await?;
    let Some(at) = others.iter().position(|it| Some(it.asked.id) == wanted) else {
        let none = Questions::none(&staff, "This confirmation request is not open");
        let missing = Some(format!("{CONFIRM_PATH}{id}"));
        let page = page(&staff, Questions { missing, others, ..none });
        return Ok(page.status(StatusCode::NOT_FOUND));
    };
    let named = others.remove(at);
    let heading = match named.asked.status {
        Status::Open => "Your assistant needs your answer",
        Status::Accepted | Status::Used => "You said yes",
        Status::Declined => "You said no",
    };
    Ok(page(&staff, Questions { named: Some(named), others, ..Questions::none(&staff, heading) }))
}

async fn answer(Path(id): Path<Uuid>, form: Submission) -> Result<Response, Refused> {
    let decision = match form.get("answer") {
        Some("yes") => Decision::Accepted,
        Some("no") => Decision::Declined,
        _ => {
            let text = "The form held no answer. Go back, and press Yes or No.";
            let page = Page::error(StatusCode::BAD_REQUEST, "Nothing was changed", text);
            return Ok(page.into_response());
        }
    };
    let Staff { site, admitted, .. } = form.staff();
    site.gate.answer(admitted, id, decision).await.map_err(Refused::by_gate)?;
    // That page says how the question stands, also if this answer came too late.
    Ok(Redirect::to(&format!("{CONFIRM_PATH}{id}")).into_response())
}

async fn questions(staff: &Staff, with: Option<Uuid>) -> Result<Vec<Question>, Refused> {
    let Staff { site, admitted, .. } = staff;
    let mut questions = Vec::new();
    for asked in site.gate.confirmations(admitted, with).await.map_err(Refused::by_gate)? {
        let client_name = match &asked.call.client {
            Some(client) => site.sessions.client_name(staff.id().uuid(), client).await,
            None => None,
        };
        questions.push(Question { asked, client_name });
    }
    Ok(questions)
}

impl<'a> Questions<'a> {
    fn none(staff: &'a Staff, heading: &'a str) -> Self {
        Self {
            heading,
            named: None,
            missing: None,
            others: Vec::new(),
            account: staff.email().unwrap_or(staff.name()),
            guard: staff.guard(),
        }
    }
}

fn page(staff: &Staff, questions: Questions<'_>) -> Page {
    Page::new(questions.heading, &questions).wide().staff(staff)
}

fn verb(action: &Action) -> &'static str {
    match action {
        Action::Create => "Create",
        Action::Update => "Change",
        Action::Delete => "Delete",
    }
}
