//! The account page: a person's connected clients and their password.

use areaway_store::{Reach, sql};
use areaway_web::Page;
use askama::Template;
use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use jiff::Timestamp;
use uuid::Uuid;

use super::browser::{Browser, Guard, Session};
use super::scopes::Scope;
use super::{Inner, Shared, passwords, sign_in};
use crate::clients::redirect;
use crate::failure::{Answer, Failure};
use crate::params::Params;
use crate::tables::write;

pub(super) const PATH: &str = "/account";

#[derive(Template)]
#[template(path = "account.html")]
struct Account<'a> {
    guard: Guard,
    who: &'a str,
    connections: Vec<Connection<'a>>,
    has_password: bool,
    min_chars: usize,
    done: Option<&'a str>,
    problem: Option<&'a str>,
}

struct Connection<'a> {
    id: Uuid,
    name: String,
    destination: String,
    scopes: Vec<&'a Scope>,
    since: String,
    used: String,
}

impl<'a> Account<'a> {
    async fn load(
        provider: &'a Inner,
        browser: &Browser<'_>,
        session: &'a Session,
    ) -> Result<Self, Failure> {
        let query =
            "SELECT id, client_name, redirect_uri, scope, created_at, used_at FROM oauth_grants
                     WHERE user_id = $1 AND refresh_hash IS NOT NULL AND expires_at > $2
                     ORDER BY used_at DESC";
        let query = sql!(query, session.user.id, Timestamp::now());
        let rows: Vec<(Uuid, String, String, String, Timestamp, Timestamp)> =
            provider.store.read(Reach::NoArea).await?.all(query).await?;
        let connections = rows.into_iter().map(|(id, name, uri, scope, since, used)| Connection {
            id,
            name,
            destination: uri.parse().map_or(uri, |uri| redirect::in_words(&uri)),
            scopes: provider.scopes.within(&scope),
            since: since.strftime("%-d %b %Y").to_string(),
            used: used.strftime("%-d %b %Y, %H:%M UTC").to_string(),
        });
        Ok(Self {
            guard: browser.guard(PATH),
            who: session.who(),
            connections: connections.collect(),
            has_password: provider.passwords_on
                && provider.passwords.stored(session.user.id).await?.is_some(),
            min_chars: passwords::MIN_CHARS,
            done: None,
            problem: None,
        })
    }

    fn page(&self) -> Page {
        Page::new("Your account", self).wide()
    }
}

pub(super) async fn show(
    State(provider): Shared,
    headers: HeaderMap,
    RawQuery(query): RawQuery,
) -> Answer {
    let browser = Browser::new(&provider, &headers);
    let Some(session) = browser.session().await? else {
        return Ok(sign_in::page(&provider, &browser, PATH));
    };
    let done = match query.as_deref() {
        Some("disconnected") => Some("Disconnected. The app loses access within 15 minutes."),
        Some("changed") => Some("Your password is changed, and other browsers are signed out."),
        _ => None,
    };
    Ok(Account { done, ..Account::load(&provider, &browser, &session).await? }
        .page()
        .into_response())
}

pub(super) async fn disconnect(State(provider): Shared, headers: HeaderMap, body: Bytes) -> Answer {
    let (browser, form, _) = Browser::posting(&provider, &headers, &body)?;
    let Some(session) = browser.session().await? else {
        return Ok(Redirect::to(PATH).into_response());
    };
    let id: Uuid = form.require("connection")?.parse().unwrap_or_default();
    let end = sql!("DELETE FROM oauth_grants WHERE id = $1 AND user_id = $2", id, session.user.id);
    let ended = write(&provider.store, [end]).await? > 0;
    Ok(Redirect::to(if ended { "/account?disconnected" } else { PATH }).into_response())
}

pub(super) async fn change_password(
    State(provider): Shared,
    headers: HeaderMap,
    body: Bytes,
) -> Answer {
    let (browser, form, _) = Browser::posting(&provider, &headers, &body)?;
    let Some(session) = browser.session().await?.filter(|_| provider.passwords_on) else {
        return Ok(Redirect::to(PATH).into_response());
    };
    let Err(failure) = replace_password(&provider, &session, &form).await else {
        let signed_in = browser.sign_in(session.user.id, session.vouched_until, "/account?changed");
        return Ok(signed_in.await?);
    };
    let account = Account::load(&provider, &browser, &session).await?;
    Ok(failure.answer(Account { problem: Some(&failure.text), ..account }.page()))
}

async fn replace_password(
    provider: &Inner,
    session: &Session,
    form: &Params,
) -> Result<(), Failure> {
    let field = |name| form.get(name).unwrap_or_default();
    let (user, email) = (&session.user, session.user.email.as_deref().unwrap_or_default());
    passwords::check_new(field("new"))?;
    if field("new") != field("again") {
        return Err(Failure::request("The two new passwords differ. Nothing was changed."));
    } else if !provider.passwords.verify(email, Some(user.id), field("current")).await? {
        return Err(Failure::denied("The current password is wrong. Nothing was changed."));
    }
    provider.passwords.set(user, field("new")).await
}
