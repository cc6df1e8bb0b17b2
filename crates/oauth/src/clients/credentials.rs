//! How a client names itself at the token and revocation endpoints.

use axum::http::{HeaderMap, header};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use super::Client;
use crate::failure::Failure;
use crate::params::Params;
use crate::secrets::{fingerprint, same};

pub(crate) const AUTH_METHODS: [&str; 3] = ["none", "client_secret_basic", "client_secret_post"];

pub(crate) struct Credentials {
    pub(crate) id: String,
    secret: Option<String>,
}

impl Credentials {
    pub(crate) fn read(headers: &HeaderMap, form: &Params) -> Result<Self, Failure> {
        let refuse = |text| Failure::new("invalid_client", text);
        let header = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let basic = header
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("basic"));
        let Some((_, encoded)) = basic else {
            let id = form.get("client_id").ok_or_else(|| refuse("The client_id is missing."))?;
            let secret = form.get("client_secret").map(str::to_owned);
            return Ok(Self { id: id.to_owned(), secret });
        };
        let read = Self::basic(encoded).ok_or_else(|| refuse("The Basic header is malformed."))?;
        if form.get("client_id").is_some_and(|id| id != read.id) {
            return Err(refuse("The client_id and the Basic header name different clients."));
        }
        Ok(read)
    }

    fn basic(encoded: &str) -> Option<Self> {
        let pair = String::from_utf8(STANDARD.decode(encoded.trim()).ok()?).ok()?;
        let (id, secret) = pair.split_once(':')?;
        let plain = |part| Some(percent_decode_str(part).decode_utf8().ok()?.into_owned());
        Some(Self { id: plain(id).filter(|id| !id.contains('\0'))?, secret: Some(plain(secret)?) })
    }

    pub(crate) fn check(&self, client: &Client) -> Result<(), Failure> {
        let given = self.secret.as_deref().map(fingerprint).unwrap_or_default();
        match &client.secret_hash {
            Some(known) if !same(known, &given) => {
                Err(Failure::new("invalid_client", "The client secret is missing or wrong."))
            }
            _ => Ok(()),
        }
    }
}
