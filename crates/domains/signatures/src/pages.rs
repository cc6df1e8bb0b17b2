//! The pages behind a signer's links.

use std::net::{IpAddr, SocketAddr};

use areaway_core::{Entrance, Result};
use areaway_web::Page;
use askama::Template;
use axum::extract::{ConnectInfo, Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use serde::Deserialize;

use crate::signing::{self, Answer, Download, MAX_NAME_CHARS, MAX_REASON_CHARS, Request, Standing};

areaway_web::routes!(routes);

fn routes(entrance: Entrance) -> Router {
    Router::new()
        .route("/sign/{secret}", get(show).post(submit))
        .route("/sign/{secret}/document", get(original))
        .route("/signed/{secret}", get(signed_copy))
        .with_state(entrance)
}

#[derive(Template)]
#[template(path = "sign.html")]
struct Sign<'a> {
    request: &'a Request,
    secret: &'a str,
    typed: &'a Typed,
    problem: Option<&'a str>,
}

/// What either of the page's two forms sends.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    answer: String,
    name: String,
    consent: String,
    reason: String,
}

impl Typed {
    fn check(&self) -> Result<Answer, String> {
        let reason = self.reason.replace("\r\n", "\n");
        match self.answer.as_str() {
            "sign" if self.consent != "yes" => {
                Err("To sign, tick the box to say that you agree.".into())
            }
            "sign" => {
                Ok(Answer::Sign { name: text(&self.name, "your full name", MAX_NAME_CHARS)? })
            }
            "decline" => {
                Ok(Answer::Decline { reason: text(&reason, "your reason", MAX_REASON_CHARS)? })
            }
            _ => Err("Choose to sign or to decline.".into()),
        }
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
            let content = Sign { request: &request, secret, typed, problem };
            Page::new(format!("Sign {}", request.title), &content).wide().status(status)
        }
        Ok(Some(Standing::Signed { title, completed })) => {
            let next = match completed {
                true => "So has everyone else, and your copy comes by mail.",
                false => "Once everyone has, you get the signed copy by mail.",
            };
            Page::done("You have signed", &format!("You have signed “{title}”. {next}"))
        }
        Ok(Some(Standing::Declined)) => {
            Page::done("You have declined", "Nothing was signed, and the sender gets your reason.")
        }
        Ok(Some(Standing::Over) | None) => gone(),
        Err(error) => Page::internal(error),
    }
}

fn gone() -> Page {
    let text = "It has expired, the request has ended, or the link was not copied whole. If you \
                still need it, ask the person who sent it.";
    Page::error(StatusCode::GONE, "This link no longer works", text)
}

async fn submit(
    State(entrance): State<Entrance>,
    Path(secret): Path<String>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Form(typed): Form<Typed>,
) -> Response {
    let answer = match typed.check() {
        Ok(answer) => answer,
        Err(problem) => {
            return page(&entrance, &secret, &typed, Some(&problem)).await.into_response();
        }
    };
    let address = address(entrance.public_url(), peer.ip(), &headers).map(|it| it.to_string());
    match entrance.enter(&secret, (answer, address), signing::answer).await {
        // That page says where they stand, whichever of two racing requests won.
        Ok(Some(true)) => Redirect::to(&format!("/sign/{secret}")).into_response(),
        Ok(Some(false) | None) => gone().into_response(),
        Err(error) => Page::internal(error).into_response(),
    }
}

/// An https server has a proxy in front, whose own address is no evidence. Only the last entry of
/// its header is the proxy's word; the others came from the visitor.
fn address(public_url: &str, peer: IpAddr, headers: &HeaderMap) -> Option<IpAddr> {
    if !public_url.starts_with("https:") {
        return Some(peer);
    }
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    forwarded.rsplit(',').next()?.trim().parse().ok()
}

async fn original(State(entrance): State<Entrance>, Path(secret): Path<String>) -> Response {
    attachment(entrance.enter(&secret, (), signing::original).await).await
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proxy_s_word_replaces_the_peer() {
        let (plain, proxied) = ("http://127.0.0.1:3000", "https://mcp.example.com");
        for (url, forwarded, expected) in [
            (plain, &["192.0.2.1"][..], Some("127.0.0.1")),
            (proxied, &["192.0.2.1, 2001:db8::2"], Some("2001:db8::2")),
            (proxied, &["192.0.2.1", "192.0.2.3"], Some("192.0.2.3")),
            (proxied, &["192.0.2.1, unknown"], None),
            (proxied, &[], None),
        ] {
            let header = |it: &&str| ("x-forwarded-for".parse().unwrap(), it.parse().unwrap());
            let found =
                address(url, [127, 0, 0, 1].into(), &forwarded.iter().map(header).collect());
            assert_eq!(found.map(|it| it.to_string()).as_deref(), expected, "{forwarded:?}");
        }
    }
}
