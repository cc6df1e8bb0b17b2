//! The sign-in page. It stands in for whichever page needed a session, and leads back there.

use areaway_core::Email;
use areaway_web::{Page, Visitor};
use askama::Template;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};

use super::browser::{Browser, Guard, app_request};
use super::passwords::Verified;
use super::{Inner, Shared, account};
use crate::failure::{Failure, PageResult};
use crate::params::Params;
use crate::tables::write_if;

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignIn<'a> {
    guard: Guard,
    for_account: bool,
    for_app: bool,
    app: Option<String>,
    company: Option<&'a str>,
    passwords: bool,
    signed_out: bool,
    email: &'a str,
    problem: Option<&'a str>,
}

impl<'a> SignIn<'a> {
    async fn new(provider: &'a Inner, browser: &Browser<'_>, next: &str) -> Self {
        Self {
            guard: browser.guard(next),
            for_account: next == account::PATH,
            for_app: app_request(next).is_some(),
            app: app_name(provider, next).await,
            company: provider.company.as_ref().map(|company| company.name()),
            passwords: provider.passwords_on,
            signed_out: browser.has_signed_out(),
            email: "",
            problem: None,
        }
    }
}

async fn app_name(provider: &Inner, next: &str) -> Option<String> {
    let request = Params::parse(app_request(next)?).ok()?;
    let client = provider.client(request.get("client_id")?).await.ok()?;
    Some(client.name)
}

pub(super) async fn page(provider: &Inner, browser: &Browser<'_>, next: &str) -> Response {
    browser.with_cookie(Page::new("Sign in", &SignIn::new(provider, browser, next).await))
}

/// The page again, with what went wrong and what was typed.
pub(super) async fn retry(
    provider: &Inner,
    browser: &Browser<'_>,
    next: &str,
    email: &str,
    failure: &Failure,
) -> Response {
    let blank = SignIn::new(provider, browser, next).await;
    let form = SignIn { email, problem: Some(&failure.text), ..blank };
    browser.with_cookie(failure.answer(Page::new("Sign in", &form)))
}

/// The answer to a form that came after its session had ended. `outcome` says what was not done.
pub(super) async fn too_late(
    provider: &Inner,
    browser: &Browser<'_>,
    next: &str,
    outcome: &str,
) -> Response {
    let text = format!("Your session had ended, so {outcome}. Sign in, and try again.");
    retry(provider, browser, next, "", &Failure::denied(text)).await
}

pub(super) async fn with_password(
    State(provider): Shared,
    visitor: Visitor,
    headers: HeaderMap,
    body: Bytes,
) -> PageResult {
    let (browser, form) = Browser::posting(&provider, &headers, &body)?;
    if !provider.passwords_on {
        let failure = Failure::denied("Passwords are off here. Use your company account.");
        return Err(failure.again_at(&form.next));
    }
    let typed = form.fields.get("email").unwrap_or_default().trim();
    // In the directory's own form, so that another spelling gets no further guesses.
    let email = typed.parse().map_or(typed.into(), |email: Email| email.as_str().to_owned());
    let user = provider.directory.user_by_email(&email).await?;
    let user = user.filter(|user| !user.disabled).map(|user| user.id);
    let password = form.fields.get("password").unwrap_or_default();
    let familiarity = provider.known_browsers.familiarity(&headers, &email);
    let checked = provider.passwords.verify(visitor, familiarity, &email, user, password).await;
    let outcome = match checked {
        Ok(Some(verified)) => enter(&provider, &browser, &verified, &form.next).await,
        Ok(None) => Err(wrong_password()),
        Err(failure) => Err(failure),
    };
    match outcome {
        Ok(response) => {
            let known = provider.known_browsers.cookie(&email);
            Ok((AppendHeaders([known]), response).into_response())
        }
        Err(failure) => {
            tracing::info!(?user, why = failure.text, "refused a sign-in");
            Ok(retry(&provider, &browser, &form.next, typed, &failure).await)
        }
    }
}

async fn enter(
    provider: &Inner,
    browser: &Browser<'_>,
    verified: &Verified,
    next: &str,
) -> Result<Response, Failure> {
    let session = browser.new_session(verified.user, None).await?;
    let insert = std::slice::from_ref(&session.insert);
    if !write_if(&provider.store, &verified.is_current(), insert).await? {
        return Err(wrong_password());
    }
    tracing::info!(user = %verified.user, company = false, "signed in");
    Ok(browser.enter(&session, next))
}

fn wrong_password() -> Failure {
    Failure::denied("The email address or the password is wrong.")
}

pub(super) async fn sign_out(
    State(provider): Shared,
    headers: HeaderMap,
    body: Bytes,
) -> PageResult {
    let (browser, form) = Browser::posting(&provider, &headers, &body)?;
    Ok(browser.sign_out(Redirect::to(&form.next)).await?)
}
