//! The authorization endpoint and its consent page.
//!
//! The request is not stored: it travels in the forms, and is checked again at each step.

use areaway_web::Page;
use askama::Template;
use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};

use super::browser::{Browser, Guard};
use super::scopes::Scope;
use super::{Inner, Shared, sign_in};
use crate::authorization::{Return, check_resource, code_challenge};
use crate::clients::{Client, Source, redirect};
use crate::failure::{Answer, Failure};
use crate::params::Params;
use crate::routes;

/// The request must fit in a form, encoded once more.
const MAX_QUERY_BYTES: usize = 8 * 1024;
const KEPT: &[&str] = &[
    "client_id",
    "code_challenge",
    "code_challenge_method",
    "redirect_uri",
    "response_type",
    "scope",
    "state",
];

#[derive(Template)]
#[template(path = "consent.html")]
struct Consent<'a> {
    guard: Guard,
    client: &'a Client,
    destination: String,
    scopes: Vec<&'a Scope>,
    who: &'a str,
}

/// What a valid request asks for.
pub(super) struct Asked {
    pub(super) challenge: String,
    pub(super) scope: String,
}

impl Inner {
    async fn requester(&self, request: &Params) -> Result<(Client, Return), Failure> {
        let client = self.client(request.require("client_id")?).await?;
        Return::new(&client, request).map(|back| (client, back))
    }

    fn asked(&self, request: &Params) -> Result<Asked, Failure> {
        let challenge = code_challenge(request)?.to_owned();
        check_resource(&self.site, request)?;
        if request.get("prompt") == Some("none") {
            return Err(Failure::new("consent_required", "Each connection needs consent."));
        }
        Ok(Asked { challenge, scope: self.scopes.grant(request.get("scope").unwrap_or_default())? })
    }
}

pub(super) async fn ask(
    State(provider): Shared,
    headers: HeaderMap,
    RawQuery(query): RawQuery,
) -> Answer {
    let request = Params::parse(query.unwrap_or_default())?;
    let next = format!("{}?{}", routes::AUTHORIZE, request.only(KEPT).encode());
    if next.len() > MAX_QUERY_BYTES {
        return Err(Failure::request(format!("It is over {MAX_QUERY_BYTES} bytes long.")).into());
    }
    let (client, back) = provider.requester(&request).await?;
    let asked = match provider.asked(&request) {
        Ok(asked) => asked,
        Err(failure) => return Ok(back.refuse(&provider.site, &failure)),
    };
    let browser = Browser::new(&provider, &headers);
    let Some(session) = browser.session().await? else {
        return Ok(sign_in::page(&provider, &browser, &next));
    };
    let consent = Consent {
        guard: browser.guard(&next),
        client: &client,
        destination: redirect::in_words(&back.uri),
        scopes: provider.scopes.within(&asked.scope),
        who: session.who(),
    };
    Ok(Page::new("Allow access", &consent).into_response())
}

pub(super) async fn decide(State(provider): Shared, headers: HeaderMap, body: Bytes) -> Answer {
    let (browser, form, next) = Browser::posting(&provider, &headers, &body)?;
    let Some(session) = browser.session().await? else {
        return Ok(Redirect::to(&next).into_response());
    };
    let request = Params::parse(next.split_once('?').unwrap_or_default().1)?;
    let (client, back) = provider.requester(&request).await?;
    if form.get("decision") != Some("allow") {
        return Ok(back.refuse(&provider.site, &Failure::denied("The person did not allow it.")));
    }
    let asked = provider.asked(&request)?;
    provider.clients.keep(&client.id).await?;
    let code = provider.grant(&session, &client, &back, &asked).await?;
    tracing::info!(user = %session.user.id, client = client.id, scope = asked.scope, "consented");
    Ok(back.with(&provider.site, &[("code", &code)]))
}
