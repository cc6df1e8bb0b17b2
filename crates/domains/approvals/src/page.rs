//! An approval's page, on which an approver reads and decides.

mod documents;
mod shown;

use areaway_cards::card_path;
use areaway_cards::host::custom_rows;
use areaway_lists::prelude::*;
use areaway_web::{Page, Refused, Row, Rows, Staff, StaffArea, Submission, amount};
use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use self::documents::{Content, ShownDocument};
use self::shown::{ShownApproval, ShownStep, Standing, Term};
use crate::approval::{Approval, path};
use crate::status::{ApprovalStatus, StepStatus};

const MAX_MEMBERS: usize = 2000;
const MAX_ON_CARD: usize = 20;

const NEEDS_REASON: &str = "To reject, say why in the comment.";
const CHANGED: &str = "Nothing was decided, because this approval changed after you opened it. \
                       This is how it stands now.";

areaway_web::staff_pages!(pages);
areaway_web::panel!("card", 30, "Approvals", on_card);

fn pages() -> Router {
    Router::new()
        .route("/areas/{area}/approvals/{approval}", get(show).post(decide))
        .route("/areas/{area}/approvals/{approval}/reassign", post(reassign))
}

type Address = Path<(Id<()>, Id<Approval>)>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Colleague {
    user_id: UserId,
    name: String,
    title: Option<String>,
}

#[derive(Template)]
#[template(path = "approval.html")]
struct ApprovalPage<'a> {
    area: &'a StaffArea,
    standing: &'a Standing,
    approval: &'a ShownApproval,
    path: String,
    card_path: String,
    terms: Vec<Term>,
    /// The card's custom fields as they are now. They are no terms.
    custom: Vec<(String, String)>,
    last_approved: Option<ShownApproval>,
    documents: Vec<ShownDocument<'a>>,
    /// The titles of documents that were approved last time, and are gone.
    dropped: Vec<String>,
    /// The steps that this person may hand on, and to whom.
    movable: Vec<&'a ShownStep>,
    colleagues: Vec<Colleague>,
    /// What was typed into a form that was not accepted, and why it was not.
    comment: &'a str,
    problem: Option<&'a str>,
}

impl ApprovalPage<'_> {
    /// Whether the problem belongs beside the comment, and not at the top.
    fn lacks_reason(&self) -> bool {
        self.problem == Some(NEEDS_REASON) && self.standing.is_my_turn()
    }
}

async fn show(staff: Staff, Path((area, id)): Address) -> Result<Page, Refused> {
    let area = staff.area(area).await?;
    page(&area, id, "", None).await
}

async fn decide(Path((area, id)): Address, form: Submission) -> Result<Response, Refused> {
    let area = form.staff().area(area).await?;
    let standing = Standing::load(&area, id).await?;
    let comment = form.get("comment");
    let again = async |status: StatusCode, problem: &str| {
        let page = page(&area, id, comment.unwrap_or_default(), Some(problem)).await?;
        Ok(page.status(status).into_response())
    };
    let wanted = match (form.get("decision"), comment) {
        (Some("approve"), _) => StepStatus::Approved,
        (Some("reject"), Some(_)) => StepStatus::Rejected,
        (Some("reject"), None) => {
            return again(StatusCode::BAD_REQUEST, NEEDS_REASON).await;
        }
        _ => return again(StatusCode::BAD_REQUEST, "Choose Approve or Reject.").await,
    };
    let done = Redirect::to(&path(area.id(), id)).into_response();
    // The button was pressed twice.
    if standing.own_step().is_some_and(|step| step.status == wanted) {
        return Ok(done);
    }
    // A change of terms or documents after this check supersedes the approval, and the tool refuses.
    if !standing.is_my_turn() || form.get("shown") != Some(&standing.fingerprint()) {
        return again(StatusCode::CONFLICT, CHANGED).await;
    }
    let decision =
        json!({ "approvalId": id, "decision": form.get("decision"), "comment": comment });
    match area.write::<IgnoredAny>(&form, "approval_decide", decision).await {
        Ok(_) => Ok(done),
        Err(refused) => again(refused.status(), refused.message()).await,
    }
}

async fn reassign(Path((area, id)): Address, form: Submission) -> Result<Page, Refused> {
    let area = form.staff().area(area).await?;
    let change =
        json!({ "approvalId": id, "fromUserId": form.get("from"), "toUserId": form.get("to") });
    let Err(refused) = area.write::<IgnoredAny>(&form, "approval_reassign", change).await else {
        let text = "The new approver gets an email when it is their turn.";
        let page =
            Page::done("Reassigned", text).onward("Back to the approval", &path(area.id(), id));
        return Ok(page.staff(area.staff()));
    };
    let standing = Standing::load(&area, id).await?;
    let problem = if standing.approval.status == ApprovalStatus::Pending {
        refused.message()
    } else {
        "Nothing was reassigned, because this approval has ended."
    };
    Ok(page(&area, id, "", Some(problem)).await?.status(refused.status()))
}

async fn page(
    area: &StaffArea,
    id: Id<Approval>,
    comment: &str,
    problem: Option<&str>,
) -> Result<Page, Refused> {
    let standing = &Standing::load(area, id).await?;
    let approval = &standing.approval;
    let last_approved = approval.last_approved(area).await?;
    let movable = movable(area, standing).await?;
    let content = ApprovalPage {
        area,
        standing,
        approval,
        path: path(area.id(), approval.id),
        card_path: card_path(area.id(), approval.card_id),
        terms: approval.terms_since(last_approved.as_ref()),
        custom: custom_rows(area, approval.card_id).await?,
        documents: documents::load(area, approval, last_approved.as_ref()).await?,
        dropped: documents::dropped(approval, last_approved.as_ref()),
        last_approved,
        colleagues: if movable.is_empty() {
            Vec::new()
        } else {
            colleagues(area, standing).await?
        },
        movable,
        comment,
        problem,
    };
    let title = format!("Approval: {}", approval.title());
    Ok(Page::new(title, &content).panels().staff(area.staff()))
}

async fn movable<'a>(
    area: &StaffArea,
    standing: &'a Standing,
) -> Result<Vec<&'a ShownStep>, Refused> {
    #[derive(Deserialize)]
    struct ShownCard {
        confidential: bool,
    }

    if area.is(Role::Admin) {
        return Ok(standing.steps.iter().filter(|step| step.status.is_open()).collect());
    }
    let Some(own) = standing.step_of(area.staff().id()).filter(|step| step.status.is_open()) else {
        return Ok(Vec::new());
    };
    let card: ShownCard = area.get("list_card_query", standing.approval.card_id).await?;
    Ok(if card.confidential { Vec::new() } else { vec![own] })
}

/// Those who could take over a step.
async fn colleagues(area: &StaffArea, standing: &Standing) -> Result<Vec<Colleague>, Refused> {
    let able = json!({
        "where": { "role": { "not": "viewer" }, "status": "active" },
        "fields": { "userId": true, "name": true, "title": true },
        "orderBy": { "name": "asc" },
    });
    let mut members = area.query::<Colleague>("list_member_query", able, MAX_MEMBERS).await?.items;
    members.retain(|member| {
        member.user_id != standing.approval.requester_id
            && standing.step_of(member.user_id).is_none()
            && standing.steps.iter().all(|step| step.decided_by_id != Some(member.user_id))
    });
    Ok(members)
}

async fn on_card(area: &StaffArea, card: Id<()>) -> Result<Rows, Refused> {
    let newest = json!({ "where": { "cardId": card }, "orderBy": { "createdAt": "desc" } });
    let found = area.query("list_approval_query", newest, MAX_ON_CARD).await?;
    Ok(found.rows(|approval: ShownApproval| {
        Row::new(format!("Requested by {}", approval.requester()))
            .link(path(area.id(), approval.id))
            .detail(approval.value.map(|value| amount(value, approval.currency.as_deref())))
            .time(approval.created_at)
            .badge(approval.badge())
    }))
}
