//! `/members`: where an area's admin adds and removes people, and hands over their work.

mod former;

use areaway_core::host::names_a_service_user;
use areaway_core::{Choice, Id, Role, UserId};
use areaway_web::{
    Badge, FormGuard, Found, Page, Refused, Row, Rows, Staff, StaffArea, Submission, fingerprint,
    label,
};
use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use self::former::{FormerMember, former_members};
use crate::MemberStatus;

const MOST_MEMBERS: usize = 2000;

areaway_web::staff_pages!(pages);
areaway_web::menu_item!(80, "Members", "/members", needs = "area_member_add");

fn pages() -> Router {
    Router::new()
        .route("/members", get(choose_area))
        .route("/areas/{area}/members", get(list).post(add))
        .route("/areas/{area}/members/{user}", get(show))
        .route("/areas/{area}/members/{user}/role", post(set_role))
        .route("/areas/{area}/members/{user}/hand-over", post(hand_over))
        .route("/areas/{area}/members/{user}/remove", post(remove))
}

type Address = Path<(Id<()>, UserId)>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShownMember {
    user_id: UserId,
    name: String,
    email: Option<String>,
    title: Option<String>,
    role: Role,
    status: MemberStatus,
}

impl ShownMember {
    fn can_take_over_work(&self) -> bool {
        let is_service_user = names_a_service_user(&self.name, self.email.as_deref());
        self.status == MemberStatus::Active && self.role != Role::Viewer && !is_service_user
    }

    fn badge(&self) -> Option<Badge> {
        match self.status {
            MemberStatus::Active => None,
            MemberStatus::Invited => Some(Badge::open("Invited")),
            MemberStatus::Expired => Some(Badge::plain("Invitation expired")),
            MemberStatus::Disabled => Some(Badge::bad("Disabled")),
        }
    }
}

/// An `option` of the list of roles.
struct RoleChoice {
    name: &'static str,
    label: String,
    is_chosen: bool,
}

fn role_choices(chosen: Role) -> Vec<RoleChoice> {
    let choice = |role: &Role| RoleChoice {
        name: role.name(),
        label: label(role.name()),
        is_chosen: *role == chosen,
    };
    Role::ALL.iter().map(choice).collect()
}

/// What a write, or its dry run, says that it does.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    #[serde(default)]
    effects: Vec<String>,
    /// Only a hand-over has it: the kinds of work that move.
    handed_over: Option<Vec<Value>>,
    /// A hand-over moves only so much in one call.
    #[serde(default)]
    has_more: bool,
}

fn members_path(area: &StaffArea) -> String {
    format!("/areas/{}/members", area.id())
}

fn member_path(area: &StaffArea, user: UserId) -> String {
    format!("{}/{user}", members_path(area))
}

async fn members(area: &StaffArea) -> Result<Found<ShownMember>, Refused> {
    area.query("list_member_query", json!({ "orderBy": { "name": "asc" } }), MOST_MEMBERS).await
}

async fn member(area: &StaffArea, user: UserId) -> Result<Option<ShownMember>, Refused> {
    let wanted = json!({ "where": { "userId": user } });
    let mut found: Found<ShownMember> = area.query("list_member_query", wanted, 1).await?;
    Ok(found.items.pop())
}

fn only_for_admins(staff: &Staff) -> Page {
    let text = "Ask an admin of the area to add, remove or change a member.";
    Page::error(StatusCode::FORBIDDEN, "This page is for an area's admins", text).staff(staff)
}

#[derive(Template)]
#[template(path = "members_areas.html")]
struct AreasPage {
    rows: Rows,
}

async fn choose_area(staff: Staff) -> Result<Response, Refused> {
    let mut areas = staff.areas().await?;
    areas.retain(|area| area.is(Role::Admin));
    Ok(match &areas[..] {
        [] => only_for_admins(&staff).into_response(),
        [only] => Redirect::to(&members_path(only)).into_response(),
        several => {
            let rows = several.iter().map(|area| Row::new(area.name()).link(members_path(area)));
            let page = AreasPage { rows: rows.collect() };
            Page::new("Members", &page).panels().staff(&staff).into_response()
        }
    })
}

#[derive(Template)]
#[template(path = "members.html")]
struct MembersPage {
    area: String,
    path: String,
    rows: Rows,
    former: Rows,
    roles: Vec<RoleChoice>,
    /// What was typed into the form, and why it was refused.
    email: String,
    title: String,
    problem: Option<String>,
    guard: FormGuard,
}

impl MembersPage {
    async fn load(area: &StaffArea) -> Result<Self, Refused> {
        let present = members(area).await?;
        let former = former_members(area, &present.items).await?;
        let former_row = |member: FormerMember| {
            Row::new(member.name).link(member_path(area, member.user_id)).detail(member.email)
        };
        let rows = present.rows(|member| {
            let badge = member.badge();
            let email = member.email.filter(|email| *email != member.name);
            Row::new(member.name)
                .link(member_path(area, member.user_id))
                .detail(label(member.role.name()))
                .detail(member.title)
                .detail(email)
                .badge(badge)
        });
        Ok(Self {
            area: area.name().to_owned(),
            path: members_path(area),
            rows,
            former: former.into_iter().map(former_row).collect(),
            roles: role_choices(Role::Member),
            email: String::new(),
            title: String::new(),
            problem: None,
            guard: area.staff().guard(),
        })
    }
}

async fn list(staff: Staff, Path(area): Path<Id<()>>) -> Result<Page, Refused> {
    let area = staff.area(area).await?;
    if !area.is(Role::Admin) {
        return Ok(only_for_admins(&staff));
    }
    let page = MembersPage::load(&area).await?;
    Ok(Page::new("Members", &page).panels().staff(&staff))
}

async fn add(Path(area): Path<Id<()>>, form: Submission) -> Result<Page, Refused> {
    let area = form.staff().area(area).await?;
    let role = form.get("role");
    let asked = json!({ "email": form.get("email"), "role": role, "title": form.get("title") });
    let refused = match area.write::<Written>(&form, "area_member_add", asked).await {
        Ok(written) => return Ok(done(&area, "They are invited", written, members_path(&area))),
        Err(refused) if refused.is_forbidden() => return Err(refused),
        Err(refused) => refused,
    };
    let mut page = MembersPage::load(&area).await?;
    page.roles = role_choices(role.and_then(Role::named).unwrap_or(Role::Member));
    page.email = form.get("email").unwrap_or_default().to_owned();
    page.title = form.get("title").unwrap_or_default().to_owned();
    page.problem = Some(refused.message().to_owned());
    Ok(Page::new("Members", &page).panels().staff(area.staff()).status(refused.status()))
}

#[derive(Template)]
#[template(path = "member.html")]
struct MemberPage {
    area: String,
    back: String,
    path: String,
    /// There is none once they have been removed. Their work can still be handed over.
    member: Option<ShownMember>,
    former: Option<FormerMember>,
    badge: Option<Badge>,
    roles: Vec<RoleChoice>,
    successors: Vec<ShownMember>,
    guard: FormGuard,
}

async fn show(staff: Staff, Path((area, user)): Address) -> Result<Page, Refused> {
    let area = staff.area(area).await?;
    if !area.is(Role::Admin) {
        return Ok(only_for_admins(&staff));
    }
    let member = member(&area, user).await?;
    let mut successors = members(&area).await?.items;
    let mut former = None;
    if member.is_none() {
        let all = former_members(&area, &successors).await?;
        former = all.into_iter().find(|one| one.user_id == user);
    }
    successors.retain(|other| other.user_id != user && other.can_take_over_work());
    let page = MemberPage {
        area: area.name().to_owned(),
        back: members_path(&area),
        path: member_path(&area, user),
        badge: member.as_ref().and_then(ShownMember::badge),
        roles: role_choices(member.as_ref().map_or(Role::Member, |member| member.role)),
        member,
        former,
        successors,
        guard: staff.guard(),
    };
    Ok(Page::new("Member", &page).panels().staff(&staff))
}

async fn set_role(Path((area, user)): Address, form: Submission) -> Result<Page, Refused> {
    let area = form.staff().area(area).await?;
    let asked = json!({ "userId": user, "role": form.get("role") });
    let written = area.write(&form, "area_member_set_role", asked).await?;
    Ok(done(&area, "The role is changed", written, member_path(&area, user)))
}

async fn hand_over(Path((area, user)): Address, form: Submission) -> Result<Page, Refused> {
    let area = form.staff().area(area).await?;
    let step = Step {
        tool: "area_member_hand_over",
        arguments: json!({ "fromUserId": user, "toUserId": form.get("successor") }),
        question: "Hand over their work?".to_owned(),
        button: "Hand over",
        done: "The hand-over is done",
        action: "hand-over",
    };
    step.take(&area, user, &form).await
}

async fn remove(Path((area, user)): Address, form: Submission) -> Result<Page, Refused> {
    let area = form.staff().area(area).await?;
    let name = member(&area, user).await?.map_or_else(|| "them".to_owned(), |member| member.name);
    let step = Step {
        tool: "area_member_remove",
        arguments: json!({ "userId": user }),
        question: format!("Remove {name} from {}?", area.name()),
        button: "Remove",
        done: "They are removed",
        action: "remove",
    };
    step.take(&area, user, &form).await
}

/// A write whose effects the admin must read first, since the button is their yes.
struct Step {
    tool: &'static str,
    arguments: Value,
    question: String,
    button: &'static str,
    done: &'static str,
    /// The end of its form's address.
    action: &'static str,
}

#[derive(Template)]
#[template(path = "member_step.html")]
struct StepPage {
    title: String,
    effects: Vec<String>,
    back: String,
    asked: Option<Asked>,
}

/// The form that says yes.
struct Asked {
    action: String,
    button: &'static str,
    successor: String,
    /// Stands for the effects that the page lists.
    shown: String,
    guard: FormGuard,
}

impl Step {
    /// Asks, unless the form is the yes to exactly what a dry run does now.
    async fn take(
        self,
        area: &StaffArea,
        user: UserId,
        form: &Submission,
    ) -> Result<Page, Refused> {
        let back = member_path(area, user);
        let mut rehearsed = self.arguments.clone();
        rehearsed["dryRun"] = true.into();
        let rehearsal: Written = area.write(form, self.tool, rehearsed).await?;
        if rehearsal.handed_over.as_ref().is_some_and(Vec::is_empty) {
            return Ok(done(area, "Nothing was handed over", rehearsal, back));
        }
        let effects = rehearsal.effects;
        let shown = fingerprint(&(&self.arguments, &effects));
        if form.get("shown") == Some(shown.as_str()) {
            let written: Written = area.write(form, self.tool, self.arguments).await?;
            let title = if written.has_more {
                "Only a part is done. Repeat it for the rest"
            } else {
                self.done
            };
            return Ok(done(area, title, written, back));
        }
        let asked = Asked {
            action: format!("{back}/{}", self.action),
            button: self.button,
            successor: form.get("successor").unwrap_or_default().to_owned(),
            shown,
            guard: area.staff().guard(),
        };
        let page = StepPage { title: self.question, effects, back, asked: Some(asked) };
        Ok(Page::new(&page.title, &page).wide().staff(area.staff()))
    }
}

fn done(area: &StaffArea, title: &str, written: Written, back: String) -> Page {
    let page = StepPage { title: title.to_owned(), effects: written.effects, back, asked: None };
    Page::new(title, &page).wide().staff(area.staff())
}
