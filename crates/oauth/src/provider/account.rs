//! The account page: a person's connected clients, their tokens and their password.

use areaway_web::{Page, Visitor};
use askama::Template;
use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};

use super::browser::{Browser, Guard, Posted, Session};
use super::connections::Connection;
use super::revocation::{end_grant, end_token};
use super::scopes::Scopes;
use super::{Inner, NamedToken, Shared, passwords, sign_in};
use crate::failure::{Failure, PageResult};
use crate::known_browsers::Familiarity;
use crate::tables::{write, write_if};

pub(super) const PATH: &str = "/account";
const CHANGED: &str = "/account?changed";

#[derive(Template)]
#[template(path = "account.html")]
struct Account<'a> {
    guard: Guard,
    who: &'a str,
    connections: Vec<Connection>,
    tokens: Vec<NamedToken>,
    scopes: &'a Scopes,
    has_password: bool,
    min_chars: usize,
    done: Option<&'a str>,
    problem: Option<&'a str>,
}

impl<'a> Account<'a> {
    async fn load(
        provider: &'a Inner,
        browser: &Browser<'_>,
        session: &'a Session,
    ) -> Result<Self, Failure> {
        let user = session.user.id;
        Ok(Self {
            guard: browser.guard_for(session, PATH),
            who: session.who(),
            connections: provider.connections(user).await?,
            tokens: NamedToken::all(&provider.store, Some(user)).await?,
            scopes: &provider.scopes,
            has_password: provider.passwords_on && provider.passwords.stored(user).await?.is_some(),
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
) -> PageResult {
    let browser = Browser::new(&provider, &headers);
    let Some(session) = browser.session().await? else {
        return Ok(sign_in::page(&provider, &browser, PATH).await);
    };
    let done = match query.as_deref() {
        Some("disconnected") => Some("Disconnected. That app can no longer act for you."),
        Some("revoked") => Some("Revoked. That token no longer works."),
        Some("changed") => Some(
            "Your password is changed. All your apps are disconnected, any tokens are revoked, \
             and other browsers are signed out. Sign in again from each app that you use.",
        ),
        _ => None,
    };
    let account = Account { done, ..Account::load(&provider, &browser, &session).await? };
    Ok(browser.with_cookie(account.page()))
}

/// Ends a connection or a token. One that has ended already gets the same answer.
pub(super) async fn disconnect(
    State(provider): Shared,
    headers: HeaderMap,
    body: Bytes,
) -> PageResult {
    let (browser, form) = Browser::posting(&provider, &headers, &body)?;
    let Some(session) = browser.session_for(&form).await? else {
        return Ok(sign_in::too_late(&provider, &browser, PATH, "nothing was disconnected").await);
    };
    let user = session.user.id;
    if let Some(token) = form.fields.get("token") {
        let id: uuid::Uuid = token.parse().unwrap_or_default();
        write(&provider.store, end_token(id, user)).await?;
        return Ok(Redirect::to("/account?revoked").into_response());
    }
    let key = form.fields.require("connection")?;
    let connection = provider.connections(user).await?.into_iter().find(|it| it.key == key);
    let mut ends = Vec::new();
    for grant in connection.map(|it| it.grants).unwrap_or_default() {
        ends.extend(end_grant(grant));
    }
    write(&provider.store, ends).await?;
    Ok(Redirect::to("/account?disconnected").into_response())
}

pub(super) async fn change_password(
    State(provider): Shared,
    visitor: Visitor,
    headers: HeaderMap,
    body: Bytes,
) -> PageResult {
    let (browser, form) = Browser::posting(&provider, &headers, &body)?;
    if !provider.passwords_on {
        return Err(Failure::denied("Passwords are off here. Nothing was changed.").again_at(PATH));
    }
    let mut refused = None;
    if let Some(session) = browser.session_for(&form).await? {
        match replace_password(&provider, &browser, visitor, &session, &form).await {
            Ok(response) => return Ok(response),
            Err(failure) => refused = Some((session, failure)),
        }
    }
    // After a double click, it was the first click that ended the session and the old password.
    if let Some(response) = browser.resume(&form, CHANGED).await? {
        return Ok(response);
    }
    let Some((session, failure)) = refused else {
        let outcome = "your password was not changed";
        return Ok(sign_in::too_late(&provider, &browser, PATH, outcome).await);
    };
    let account = Account::load(&provider, &browser, &session).await?;
    Ok(failure.answer(Account { problem: Some(&failure.text), ..account }.page()))
}

async fn replace_password(
    provider: &Inner,
    browser: &Browser<'_>,
    visitor: Visitor,
    session: &Session,
    form: &Posted,
) -> Result<Response, Failure> {
    let field = |name| form.fields.get(name).unwrap_or_default();
    passwords::check_new(field("new"))?;
    if field("new") != field("again") {
        return Err(Failure::request("The two new passwords differ. Nothing was changed."));
    }
    let wrong = || Failure::denied("The current password is wrong. Nothing was changed.");
    let user = session.user.id;
    let email = session.user.email.as_deref().unwrap_or_default();
    let verified = provider
        .passwords
        .verify(visitor, Familiarity::Known, email, Some(user), field("current"))
        .await?;
    let verified = verified.ok_or_else(wrong)?;

    let successor = browser.successor(session, form);
    let mut statements = provider.passwords.replacement(user, field("new")).await?;
    statements.push(successor.insert.clone());
    if !write_if(&provider.store, &verified.is_current(), &statements).await? {
        return Err(wrong());
    }
    tracing::info!(%user, "changed their password");
    Ok(browser.enter(&successor, CHANGED))
}
