//! What the built-in provider and the gateway share of an authorization request.

use axum::response::{IntoResponse, Redirect, Response};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::Site;
use crate::clients::{Client, redirect};
use crate::failure::Failure;
use crate::params::{Params, excerpt};
use crate::secrets::decode;

/// The way back to a client, by a URI that it registered. Until there is one, errors are pages.
#[derive(Serialize, Deserialize)]
pub(crate) struct Return {
    pub(crate) uri: Url,
    state: Option<String>,
}

impl Return {
    pub(crate) fn new(client: &Client, request: &Params) -> Result<Self, Failure> {
        let asked = match client.redirect_uris.as_slice() {
            [only] => request.get("redirect_uri").unwrap_or(only),
            _ => request.require("redirect_uri")?,
        };
        if !client.redirect_uris.iter().any(|registered| redirect::matches(registered, asked)) {
            return Err(Failure::request(format!(
                "The app asks to be answered at {}, which is not a redirect URI that it \
                 registered. Remove this server from the app and add it again.",
                excerpt(asked)
            )));
        }
        let uri = redirect::parse(asked).map_err(Failure::request)?;
        Ok(Self { uri, state: request.get("state").map(str::to_owned) })
    }

    pub(crate) fn with(&self, site: &Site, answer: &[(&str, &str)]) -> Response {
        let mut uri = self.uri.clone();
        uri.query_pairs_mut()
            .extend_pairs(answer)
            .extend_pairs(self.state.iter().map(|state| ("state", state)))
            .append_pair("iss", &site.issuer);
        Redirect::to(uri.as_str()).into_response()
    }

    pub(crate) fn refuse(&self, site: &Site, failure: &Failure) -> Response {
        self.with(site, &[("error", failure.code), ("error_description", &failure.description())])
    }
}

/// Checks that the request is for a code with S256 PKCE, and gives the challenge.
pub(crate) fn code_challenge(request: &Params) -> Result<&str, Failure> {
    if request.require("response_type")? != "code" {
        return Err(Failure::new("unsupported_response_type", "The response_type must be code."));
    }
    let challenge = request.require("code_challenge")?;
    if request.get("code_challenge_method") != Some("S256") {
        return Err(Failure::request("The code_challenge_method must be S256."));
    }
    if decode(challenge).is_none_or(|hash| hash.len() != 32) {
        return Err(Failure::request(
            "The code_challenge must be a SHA-256 in unpadded base64url.",
        ));
    }
    Ok(challenge)
}

pub(crate) fn check_resource(site: &Site, request: &Params) -> Result<(), Failure> {
    if request.all("resource").all(|named| site.is_resource(named)) {
        return Ok(());
    }
    Err(Failure::new("invalid_target", format!("The only resource here is {}.", site.resource)))
}

/// OAuth 2.1 lets a token request leave the URI out, since PKCE binds the code already.
pub(crate) fn check_redirect(request: &Params, used: &str) -> Result<(), Failure> {
    match request.get("redirect_uri") {
        Some(named) if Url::parse(named) != Url::parse(used) => {
            Err(Failure::grant("The redirect_uri is not the one that the code was sent to."))
        }
        _ => Ok(()),
    }
}

pub(crate) fn unsupported_grant() -> Failure {
    let text =
        "Tokens act for a person: the grant_type must be authorization_code or refresh_token.";
    Failure::new("unsupported_grant_type", text)
}
