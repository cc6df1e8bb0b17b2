//! A browser's cookie: it binds forms to that browser, and after sign-in it names a session.

use areaway_core::host::User;
use areaway_store::{Reach, sql};
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use jiff::{SignedDuration, Timestamp};
use uuid::Uuid;

use super::Inner;
use crate::Site;
use crate::failure::Failure;
use crate::params::Params;
use crate::secrets::{fingerprint, random, same};
use crate::tables::{sweep, write};

const COOKIE: &str = "session";
/// Short, because a session is good only for connecting a client and for the account page.
const SESSION: SignedDuration = SignedDuration::from_mins(30);

pub(super) struct Browser<'a> {
    provider: &'a Inner,
    cookie: String,
}

pub(super) struct Session {
    pub(super) user: User,
    pub(super) vouched_until: Option<Timestamp>,
}

/// The hidden fields of every form. `next` is the page that the form belongs to.
pub(super) struct Guard {
    pub(super) next: String,
    pub(super) csrf: String,
}

impl<'a> Browser<'a> {
    pub(super) fn new(provider: &'a Inner, headers: &HeaderMap) -> Self {
        let known = provider.site.cookie(headers, COOKIE).filter(|cookie| cookie.len() == 43);
        Self { provider, cookie: known.map_or_else(random, str::to_owned) }
    }

    /// Reads a form that we gave to this very browser. Its `next` is then one that we wrote.
    pub(super) fn posting(
        provider: &'a Inner,
        headers: &HeaderMap,
        body: &[u8],
    ) -> Result<(Self, Params, String), Failure> {
        let (browser, form) = (Self::new(provider, headers), Params::parse(body)?);
        let Guard { next, csrf } = browser.guard(form.get("next").unwrap_or_default());
        if !same(&csrf, form.get("csrf").unwrap_or_default()) {
            return Err(Failure::denied(
                "This form has expired, or was opened in another browser. Check that cookies \
                 are allowed, then go back and reload the page.",
            ));
        }
        Ok((browser, form, next))
    }

    pub(super) fn guard(&self, next: &str) -> Guard {
        Guard {
            csrf: self.provider.secret.derive(&["form", &self.cookie, next]),
            next: next.into(),
        }
    }

    pub(super) fn with_cookie(&self, response: impl IntoResponse) -> Response {
        let cookie = self.provider.site.set_cookie(COOKIE, &self.cookie, None);
        (AppendHeaders([cookie]), response).into_response()
    }

    pub(super) async fn session(&self) -> Result<Option<Session>, Failure> {
        let query = "SELECT user_id, vouched_until FROM oauth_sessions
                     WHERE cookie_hash = $1 AND expires_at > $2";
        let query = sql!(query, fingerprint(&self.cookie), Timestamp::now());
        let row = self.provider.store.read(Reach::NoArea).await?.one(query).await?;
        let Some((user, vouched_until)) = row else { return Ok(None) };
        let user = self.provider.still_admitted(user, vouched_until).await?;
        Ok(user.map(|user| Session { user, vouched_until }))
    }

    /// Starts a session under a new cookie, since someone else may have chosen the old one.
    pub(super) async fn sign_in(
        mut self,
        user: Uuid,
        vouched_until: Option<Timestamp>,
        next: &str,
    ) -> Result<Response, Failure> {
        self.cookie = random();
        let insert = sql!(
            "INSERT INTO oauth_sessions (cookie_hash, user_id, vouched_until, expires_at)
             VALUES ($1, $2, $3, $4)",
            fingerprint(&self.cookie),
            user,
            vouched_until,
            Timestamp::now() + SESSION,
        );
        write(&self.provider.store, [sweep("oauth_sessions"), insert]).await?;
        tracing::info!(%user, company = vouched_until.is_some(), "signed in");
        Ok(self.with_cookie(Redirect::to(next)))
    }

    pub(super) async fn sign_out(&self) -> Result<(), Failure> {
        let delete = "DELETE FROM oauth_sessions WHERE cookie_hash = $1";
        write(&self.provider.store, [sql!(delete, fingerprint(&self.cookie))]).await?;
        Ok(())
    }
}

impl Session {
    pub(super) fn who(&self) -> &str {
        self.user.email.as_deref().or(self.user.name.as_deref()).unwrap_or("your company account")
    }
}

impl Inner {
    /// The user, if an earlier sign-in still counts. One by password ends when passwords go off.
    pub(super) async fn still_admitted(
        &self,
        user: Uuid,
        vouched_until: Option<Timestamp>,
    ) -> Result<Option<User>, Failure> {
        let counts = vouched_until.map_or(self.passwords_on, |until| Timestamp::now() < until);
        if counts { self.enabled_user(user).await } else { Ok(None) }
    }
}

impl Site {
    /// On https the prefix keeps sibling hosts from setting it. On loopback, ports share cookies.
    fn cookie_name(&self, name: &str) -> String {
        if self.issuer.starts_with("https:") {
            format!("__Host-areaway-{name}")
        } else {
            format!("areaway-{name}-{}", &fingerprint(&self.issuer)[..6])
        }
    }

    pub(super) fn cookie<'h>(&self, headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
        let wanted = self.cookie_name(name);
        // As bytes, because another site on this host may have set a cookie that is not ASCII.
        let lines = headers.get_all(header::COOKIE).iter();
        let pairs = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
        let mut pairs = pairs.filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='));
        pairs.find(|(name, _)| *name == wanted).map(|(_, value)| value)
    }

    pub(super) fn set_cookie(
        &self,
        name: &str,
        value: &str,
        seconds: Option<i64>,
    ) -> (HeaderName, String) {
        let name = self.cookie_name(name);
        let secure = if self.issuer.starts_with("https:") { "; Secure" } else { "" };
        let age = seconds.map(|seconds| format!("; Max-Age={seconds}")).unwrap_or_default();
        (header::SET_COOKIE, format!("{name}={value}; Path=/; HttpOnly; SameSite=Lax{secure}{age}"))
    }
}
