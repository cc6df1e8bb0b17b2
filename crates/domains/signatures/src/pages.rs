//! The pages behind a signer's links.

use areaway_core::{Entrance, Result};
use areaway_reader::PageSize;
use areaway_web::{Page, Visitor};
use askama::Template;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use serde::Deserialize;

use crate::delivery::COPY_DAYS;
use crate::name;
use crate::page_images;
use crate::signing::{
    self, Decision, Download, MAX_NAME_CHARS, MAX_REASON_CHARS, Request, Standing,
};

/// A form is read before its link is checked, so anyone can make the server hold this much.
const FORM_BYTES: usize = 64 * 1024;

areaway_web::routes!(routes);

fn routes(entrance: Entrance) -> Router {
    Router::new()
        .route("/sign/{secret}", get(show).post(submit))
        .route("/sign/{secret}/document", get(original))
        .route("/sign/{secret}/pages/{number}", get(page_images::image))
        .route("/sign/{secret}/copy", get(own_copy))
        .route("/signed/{secret}", get(signed_copy))
        .route_layer(DefaultBodyLimit::max(FORM_BYTES))
        .with_state(entrance)
}

#[derive(Template)]
#[template(path = "sign.html")]
struct Sign<'a> {
    request: &'a Request,
    sizes: &'a [PageSize],
    secret: &'a str,
    typed: &'a Typed,
    /// The picture of the signature, once a name has been typed.
    signature: Option<&'a str>,
    problem: Option<&'a str>,
}

impl Sign<'_> {
    fn text_of(&self, page: &usize) -> Option<&String> {
        self.request.pages.get(*page).filter(|text| !text.is_empty())
    }
}

#[derive(Template)]
#[template(path = "signed.html")]
struct Signed<'a> {
    title: &'a str,
    secret: &'a str,
    days: u16,
}

/// What any of the page's forms sends.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    answer: String,
    name: String,
    consent: String,
    reason: String,
}

impl Typed {
    /// There is no decision yet while they only look at their signature.
    fn check(&self) -> Result<Option<Decision>, String> {
        let reason = self.reason.replace("\r\n", "\n");
        match self.answer.as_str() {
            "sign" if self.consent != "yes" => {
                Err("To sign, tick the box to say that you agree.".into())
            }
            "sign" => Ok(Some(Decision::Sign { name: self.full_name()? })),
            "preview" => self.full_name().map(|_| None),
            "decline" => {
                let reason = text(&reason, "your reason", MAX_REASON_CHARS)?;
                Ok(Some(Decision::Decline { reason }))
            }
            _ => Err("Choose to sign or to decline.".into()),
        }
    }

    fn full_name(&self) -> Result<String, String> {
        let typed = text(&self.name, "your full name", MAX_NAME_CHARS)?;
        name::visible(&typed).ok_or_else(|| "Type your full name, in letters.".into())
    }
}

fn text(typed: &str, what: &str, longest: usize) -> Result<String, String> {
    match typed.trim() {
        "" => Err(format!("Type {what}.")),
        text if text.chars().count() > longest => {
            Err(format!("Keep {what} within {longest} characters."))
        }
        text if text.contains(|c: char| c.is_control() && !c.is_whitespace()) => {
            Err(format!("Type {what} again, without the control character in it."))
        }
        text => Ok(text.into()),
    }
}

async fn show(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Page {
    page(&entrance, &secret, &Typed::default(), None).await
}

async fn page(entrance: &Entrance, secret: &str, typed: &Typed, problem: Option<&str>) -> Page {
    match entrance.enter(secret, (), signing::look).await {
        Ok(Some(Standing::Asked(request))) => {
            let status = problem.map_or(StatusCode::OK, |_| StatusCode::UNPROCESSABLE_ENTITY);
            let sizes = match page_images::sizes(entrance, secret).await {
                Ok(sizes) => sizes,
                Err(error) => return Page::internal(error),
            };
            let drawn = match typed.full_name() {
                Ok(name) => page_images::signature(entrance, secret, &name).await,
                Err(_) => Ok(None),
            };
            let drawn = match drawn {
                Ok(drawn) => drawn,
                Err(error) => return Page::internal(error),
            };
            let signature = drawn.as_deref();
            let content =
                Sign { request: &request, sizes: &sizes, secret, typed, signature, problem };
            Page::new(format!("Sign {}", request.title), &content).wide().status(status)
        }
        Ok(Some(Standing::Signed { title, completed: true })) => {
            Page::new("You have signed", &Signed { title: &title, secret, days: COPY_DAYS })
        }
        Ok(Some(Standing::Signed { title, completed: false })) => {
            let next = "Once everyone has, you get the signed copy by email, and on this page.";
            Page::done("You have signed", &format!("You have signed “{title}”. {next}"))
        }
        Ok(Some(Standing::Declined)) => {
            Page::done("You have declined", "Nothing was signed, and the sender gets your reason.")
        }
        Ok(Some(Standing::Over) | None) => gone(),
        Err(error) => Page::internal(error),
    }
}

pub(crate) fn gone() -> Page {
    let text = "It has expired, the request has ended, or the link was not copied whole. If you \
                still need it, ask the person who sent it.";
    Page::error(StatusCode::GONE, "This link no longer works", text)
}

async fn submit(
    State(entrance): State<Entrance>,
    Path(secret): Path<String>,
    visitor: Visitor,
    Form(typed): Form<Typed>,
) -> Response {
    let answer = match typed.check() {
        Ok(Some(answer)) => answer,
        Ok(None) => return page(&entrance, &secret, &typed, None).await.into_response(),
        Err(problem) => {
            return page(&entrance, &secret, &typed, Some(&problem)).await.into_response();
        }
    };
    let address = visitor.address().map(|it| it.to_string());
    match entrance.enter(&secret, (answer, address), signing::answer).await {
        // That page says where they stand, whichever of two racing requests won.
        Ok(Some(true)) => Redirect::to(&format!("/sign/{secret}")).into_response(),
        Ok(Some(false) | None) => gone().into_response(),
        Err(error) => Page::internal(error).into_response(),
    }
}

async fn original(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Response {
    attachment(entrance.enter(&secret, (), signing::original).await).await
}

async fn own_copy(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Response {
    attachment(entrance.enter(&secret, (), signing::own_copy).await).await
}

async fn signed_copy(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Response {
    attachment(entrance.enter(&secret, (), signing::signed_copy).await).await
}

async fn attachment(found: Result<Option<Download>>) -> Response {
    match found.map(Option::flatten) {
        Ok(Some((file, name))) => {
            file.attachment(&name).await.map_err(Page::internal).into_response()
        }
        Ok(None) => gone().into_response(),
        Err(error) => Page::internal(error).into_response(),
    }
}
