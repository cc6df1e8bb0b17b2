//! What an export's link stands for.
//!
//! A read-only tool stores nothing, so the link itself holds the call and its caller, encrypted.

use areaway_tokens::Claims;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use uuid::Uuid;

use crate::seal::Seal;
use crate::session::Session;
use crate::settings::Settings;
use crate::{Error, Result, refuse};

/// Where export links lead. The secret follows, after a slash.
pub const EXPORT_PATH: &str = "/downloads/exports";

const PURPOSE: [&str; 1] = ["export"];
const LASTS: SignedDuration = SignedDuration::from_mins(10);
/// Reverse proxies commonly refuse a request line of over 8 KB.
const MAX_SECRET_CHARS: usize = 7000;

#[derive(Serialize, Deserialize)]
pub(super) struct Ticket {
    pub(super) tool: String,
    pub(super) area: Option<Uuid>,
    pub(super) arguments: Map<String, Json>,
    token: Excerpt,
    expires: Timestamp,
}

/// The claims that say who is calling and whether they have been revoked: the issuer, the subject,
/// whether it is built in, the key, the client, the scopes and the rest. Names would lengthen the
/// link, which a model has to copy.
type Excerpt =
    (String, String, bool, Option<String>, Option<String>, Vec<String>, Map<String, Json>);

fn excerpt(claims: &Claims, settings: &Settings) -> Excerpt {
    let for_rules = settings.attributes.values().map(String::as_str);
    let mut raw = Map::new();
    for name in for_rules.chain(["sid", "iat", Claims::SERVICE]) {
        if let Some(value) = claims.get(name) {
            raw.insert(name.to_owned(), value.clone());
        }
    }
    let Claims { issuer, subject, built_in, key_id, client, scopes, .. } = claims.clone();
    (issuer, subject, built_in, key_id, client, scopes, raw)
}

impl Ticket {
    /// There is none if the secret is damaged, is another server's, or has expired.
    pub(super) fn open(seal: &Seal, secret: &str, now: Timestamp) -> Option<Self> {
        let plain = seal.open(&PURPOSE, secret).ok()?;
        let ticket: Self = serde_json::from_slice(&plain).ok()?;
        (now < ticket.expires).then_some(ticket)
    }

    fn close(&self, seal: &Seal) -> Result<String> {
        seal.close(&PURPOSE, serde_json::to_vec(self)?)
    }

    pub(super) fn claims(&self) -> Claims {
        let (issuer, subject, built_in, key_id, client, scopes, raw) = self.token.clone();
        Claims { issuer, subject, built_in, key_id, client, scopes, raw, ..Claims::default() }
    }
}

/// A link, as a tool's result has it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExportLink {
    url: String,
    expires_at: Timestamp,
}

impl Session {
    /// A link that repeats this call of `tool` as the same caller, and gives the result as a file.
    pub fn export_link(&self, tool: String, arguments: Map<String, Json>) -> Result<ExportLink> {
        let claims = self.caller().identity.claims.as_deref();
        let claims = claims.ok_or_else(|| Error::internal("an export needs a caller's token"))?;
        let ticket = Ticket {
            tool,
            area: self.area,
            arguments,
            token: excerpt(claims, self.settings()),
            expires: self.now().checked_add(LASTS)?,
        };
        let secret = ticket.close(&self.shared.seal)?;
        if secret.len() > MAX_SECRET_CHARS {
            refuse!(
                Limit,
                "This query is too long for a link, which holds about 4,500 characters of it. \
                 Shorten `where`, for example by a condition in place of a list of ids."
            );
        }
        let url = format!("{}{EXPORT_PATH}/{secret}", self.shared.public_url);
        Ok(ExportLink { url, expires_at: ticket.expires })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_opens_only_at_its_server_and_in_time() {
        let now = Timestamp::now();
        let ticket = Ticket {
            tool: "list_note_query".into(),
            area: None,
            arguments: Map::new(),
            token: Excerpt::default(),
            expires: now + LASTS,
        };
        let seal = Seal::new("ours");
        let secret = ticket.close(&seal).unwrap();

        assert!(Ticket::open(&seal, &secret, now).is_some());
        assert!(Ticket::open(&seal, &secret, now + LASTS).is_none());
        assert!(Ticket::open(&Seal::new("theirs"), &secret, now).is_none());
    }
}
