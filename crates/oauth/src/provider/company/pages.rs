//! The browser's way to the company's provider and back.

use areaway_core::host::User;
use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse, Redirect};
use jiff::{SignedDuration, Timestamp};

use super::{Company, Visit};
use crate::cookies::visit_cookie;
use crate::failure::{Failure, PageResult};
use crate::params::Params;
use crate::provider::browser::Browser;
use crate::provider::{Inner, Shared, sign_in};
use crate::secrets::{random, same};
use crate::tables::write;

const PURPOSE: &str = "company sign-in";
const PATIENCE: SignedDuration = SignedDuration::from_mins(15);
const MAX_COOKIE_BYTES: usize = 4000;

impl Inner {
    fn company(&self) -> Result<&Company, Failure> {
        self.company.as_ref().ok_or_else(|| Failure::request("Single sign-on is not set up here."))
    }

    async fn returning_user(&self, visit: &Visit, answer: &Params) -> Result<User, Failure> {
        let company = self.company()?;
        let claims = company.identify(&self.site, visit, answer).await?;
        company.check_known(&self.directory, &claims).await?;
        self.directory.check_groups(&claims).map_err(Failure::denied)?;
        let user = self.directory.sign_in(&claims).await?;
        if user.disabled {
            return Err(Failure::denied("Your account here is disabled. Ask your administrator."));
        }
        Ok(user)
    }
}

pub(in crate::provider) async fn hand_over(
    State(provider): Shared,
    headers: HeaderMap,
    body: Bytes,
) -> PageResult {
    let (browser, form) = Browser::posting(&provider, &headers, &body)?;
    let visit = Visit { state: random(), nonce: random(), verifier: random(), next: form.next };
    let choose_account = browser.has_signed_out();
    let address = match provider.company()?.address(&provider.site, &visit, choose_account).await {
        Ok(address) => address,
        Err(failure) => {
            return Ok(sign_in::retry(&provider, &browser, &visit.next, "", &failure).await);
        }
    };
    let sealed = provider.secret.seal(PURPOSE, &visit, PATIENCE);
    let cookie =
        provider.site.set_cookie(&visit_cookie(&visit.state), &sealed, Some(PATIENCE.as_secs()));
    if cookie.1.len() > MAX_COOKIE_BYTES {
        return Err(Failure::request("The app's request is too long to fit in a cookie.").into());
    }
    Ok(([cookie], Redirect::to(address.as_str())).into_response())
}

pub(in crate::provider) async fn callback(
    State(provider): Shared,
    headers: HeaderMap,
    RawQuery(query): RawQuery,
) -> PageResult {
    let lasts = SignedDuration::from_hours(provider.company()?.settings.hours.into());
    let answer = Params::parse(query.unwrap_or_default())?;
    let state = answer.require("state")?;
    let cookie = visit_cookie(state);
    let sealed = provider.site.cookie(&headers, &cookie).unwrap_or_default();
    let visit = provider.secret.unseal::<Visit>(PURPOSE, sealed);
    let visit = visit.filter(|visit| same(&visit.state, state)).ok_or_else(|| {
        Failure::denied(
            "This sign-in has expired, or began in another browser. Start again from your app.",
        )
    })?;
    let browser = Browser::new(&provider, &headers);
    let response = match provider.returning_user(&visit, &answer).await {
        Ok(user) => {
            let session = browser.new_session(user.id, Some(Timestamp::now() + lasts)).await?;
            write(&provider.store, [session.insert.clone()]).await?;
            tracing::info!(user = %user.id, company = true, "signed in");
            browser.enter(&session, &visit.next)
        }
        // Signed out, so that the provider lets them choose another account next time.
        Err(failure) if failure.code == "access_denied" => {
            let page = sign_in::retry(&provider, &browser, &visit.next, "", &failure).await;
            browser.sign_out(page).await?
        }
        Err(failure) => sign_in::retry(&provider, &browser, &visit.next, "", &failure).await,
    };
    Ok((AppendHeaders([provider.site.set_cookie(&cookie, "", Some(0))]), response).into_response())
}
