//! The sign-in page. It stands in for whichever page needed a session, and leads back there.

use areaway_core::Email;
use areaway_web::Page;
use askama::Template;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};

use super::browser::{Browser, Guard};
use super::{Inner, Shared, account};
use crate::failure::{Answer, Failure};

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignIn<'a> {
    guard: Guard,
    for_account: bool,
    company: Option<&'a str>,
    passwords: bool,
    email: &'a str,
    problem: Option<&'a str>,
}

impl<'a> SignIn<'a> {
    fn new(provider: &'a Inner, browser: &Browser, next: &str) -> Self {
        Self {
            guard: browser.guard(next),
            for_account: next == account::PATH,
            company: provider.company.as_ref().map(|company| company.name()),
            passwords: provider.passwords_on,
            email: "",
            problem: None,
        }
    }
}

pub(super) fn page(provider: &Inner, browser: &Browser, next: &str) -> Response {
    browser.with_cookie(Page::new("Sign in", &SignIn::new(provider, browser, next)))
}

/// The page again, with what went wrong and what was typed.
pub(super) fn retry(
    provider: &Inner,
    browser: &Browser,
    next: &str,
    email: &str,
    failure: &Failure,
) -> Response {
    let form =
        SignIn { email, problem: Some(&failure.text), ..SignIn::new(provider, browser, next) };
    browser.with_cookie(failure.answer(Page::new("Sign in", &form)))
}

pub(super) async fn with_password(
    State(provider): Shared,
    headers: HeaderMap,
    body: Bytes,
) -> Answer {
    let (browser, form, next) = Browser::posting(&provider, &headers, &body)?;
    if !provider.passwords_on {
        return Err(Failure::denied("Passwords are off here. Use your company account.").into());
    }
    let typed = form.get("email").unwrap_or_default().trim();
    // In the directory's own form, so that another spelling gets no further guesses.
    let email = typed.parse().map_or(typed.into(), |email: Email| email.as_str().to_owned());
    let user = provider.directory.user_by_email(&email).await?;
    let user = user.filter(|user| !user.disabled).map(|user| user.id);
    let password = form.get("password").unwrap_or_default();
    let failure = match (provider.passwords.verify(&email, user, password).await, user) {
        (Ok(true), Some(user)) => return Ok(browser.sign_in(user, None, &next).await?),
        (Ok(_), _) => Failure::denied("The email address or the password is wrong."),
        (Err(failure), _) => failure,
    };
    tracing::info!(?user, why = failure.text, "refused a sign-in");
    Ok(retry(&provider, &browser, &next, typed, &failure))
}

pub(super) async fn sign_out(State(provider): Shared, headers: HeaderMap, body: Bytes) -> Answer {
    let (browser, _, next) = Browser::posting(&provider, &headers, &body)?;
    browser.sign_out().await?;
    Ok(Redirect::to(&next).into_response())
}
