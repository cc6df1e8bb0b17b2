//! Browsers in which someone has signed in with a password before. OWASP calls this device cookies.
//!
//! Guesses at one account must be limited, and a stranger can use that limit up. IP addresses do
//! not always tell the stranger from the owner, as behind a reverse proxy that is not listed. So
//! the owner's browsers get limits of their own. The cookie signs nobody in.

use axum::http::{HeaderMap, HeaderName};
use jiff::SignedDuration;

use crate::Site;
use crate::secrets::{Secret, fingerprint};

const COOKIE: &str = "known";
const PURPOSE: &str = "known browser";
const LASTS: SignedDuration = SignedDuration::from_hours(365 * 24);

/// Whether a password comes from a browser that has signed in to that same account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Familiarity {
    Known,
    Unknown,
}

#[derive(Clone)]
pub(crate) struct KnownBrowsers {
    site: Site,
    secret: Secret,
}

impl KnownBrowsers {
    pub(crate) fn new(site: Site, secret: Secret) -> Self {
        Self { site, secret }
    }

    /// The cookie for a browser that has just given this account's password.
    pub(crate) fn cookie(&self, email: &str) -> (HeaderName, String) {
        let account = fingerprint(email);
        let mac = self.secret.derive(&[PURPOSE, &account]);
        self.site.set_cookie(COOKIE, &format!("{account}.{mac}"), Some(LASTS.as_secs()))
    }

    /// A fingerprint of the account that this browser last signed in to.
    pub(crate) fn account<'h>(&self, headers: &'h HeaderMap) -> Option<&'h str> {
        let (account, mac) = self.site.cookie(headers, COOKIE)?.split_once('.')?;
        self.secret.verify(&[PURPOSE, account], mac).then_some(account)
    }

    pub(crate) fn familiarity(&self, headers: &HeaderMap, email: &str) -> Familiarity {
        if self.account(headers) == Some(fingerprint(email).as_str()) {
            Familiarity::Known
        } else {
            Familiarity::Unknown
        }
    }
}
