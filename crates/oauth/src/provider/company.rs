//! Company sign-in: this server as one static client of an OpenID Connect provider.

use areaway_core::host::User;
use areaway_tokens::{Claims, Discovery, KeySource as _, ProviderSettings, Verifier};
use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse, Redirect};
use jiff::{SignedDuration, Timestamp};
use reqwest::RequestBuilder;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::form_urlencoded::byte_serialize;

use super::browser::Browser;
use super::{Inner, Shared, sign_in};
use crate::failure::{Answer, Failure};
use crate::outbound::Upstream;
use crate::params::{Params, excerpt};
use crate::secrets::{fingerprint, random, same};
use crate::{CompanySettings, Site, routes};

const PURPOSE: &str = "company sign-in";
const PATIENCE: SignedDuration = SignedDuration::from_mins(15);
const MAX_COOKIE_BYTES: usize = 4000;

pub(super) struct Company {
    settings: CompanySettings,
    claims: ProviderSettings,
    upstream: Upstream,
    id_tokens: Verifier,
}

/// A visit to the provider. It waits in a cookie, which binds it to the browser that left.
#[derive(Serialize, Deserialize)]
struct Visit {
    state: String,
    nonce: String,
    verifier: String,
    next: String,
}

/// One cookie for each visit, since a person may connect two clients at once.
fn cookie_name(state: &str) -> String {
    format!("visit-{}", &fingerprint(state)[..8])
}

impl Company {
    pub(super) fn new(settings: &CompanySettings) -> Result<Self, String> {
        if settings.issuer.is_empty() || settings.client_id.is_empty() || settings.hours == 0 {
            return Err(
                "[sign_in.company] needs an `issuer`, a `client_id` and `hours` above 0".into()
            );
        }
        let discovery = Discovery::new(&settings.issuer)
            .map_err(|why| format!("in [sign_in.company], {why}"))?;
        let mut claims = ProviderSettings::default();
        claims.subject_claim.clone_from(&settings.subject_claim);
        claims.email_claim.clone_from(&settings.email_claim);
        claims.trusted_email_domains.clone_from(&settings.trusted_email_domains);
        Ok(Self {
            id_tokens: Verifier::external(&discovery, &settings.client_id, &claims),
            upstream: Upstream::new(discovery)?,
            settings: settings.clone(),
            claims,
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.settings.name
    }

    pub(super) async fn check(&self, site: &Site) -> Result<String, String> {
        self.upstream.discovery.jwks().await?;
        for name in ["authorization_endpoint", "token_endpoint"] {
            self.upstream.endpoint(name).await.map_err(|failure| failure.text)?;
        }
        let (issuer, callback) = (&self.settings.issuer, site.url(routes::CALLBACK));
        Ok(format!("{issuer} answers; the client there needs the redirect URI {callback}"))
    }

    async fn address(&self, site: &Site, visit: &Visit) -> Result<url::Url, Failure> {
        let more = self.settings.scopes.iter().map(String::as_str).filter(|it| *it != "openid");
        let scope = ["openid"].into_iter().chain(more).collect::<Vec<_>>().join(" ");
        let mut address = self.upstream.endpoint("authorization_endpoint").await?;
        address.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", &self.settings.client_id),
            ("redirect_uri", &site.url(routes::CALLBACK)),
            ("scope", &scope),
            ("state", &visit.state),
            ("nonce", &visit.nonce),
            ("code_challenge", &fingerprint(&visit.verifier)),
            ("code_challenge_method", "S256"),
        ]);
        Ok(address)
    }

    /// Who came back from the provider.
    async fn identify(
        &self,
        site: &Site,
        visit: &Visit,
        answer: &Params,
    ) -> Result<Claims, Failure> {
        self.upstream.check_callback(answer.get("iss"))?;
        if let Some(error) = answer.get("error") {
            let why = excerpt(answer.get("error_description").unwrap_or(error));
            return Err(Failure::denied(format!(
                "The identity provider refused the sign-in: {why}"
            )));
        }
        let tokens = self.exchange(site, visit, answer.require("code")?).await?;
        let id_token = tokens["id_token"].as_str().unwrap_or_default();
        let refuse = |why: &str| Failure::upstream(format!("its ID token was refused: {why}"));
        let claims =
            self.id_tokens.verify(id_token).await.map_err(|why| refuse(&why.to_string()))?;
        if claims.raw.get("nonce").and_then(Value::as_str) != Some(&visit.nonce) {
            return Err(refuse("its nonce belongs to another sign-in"));
        } else if claims.raw.get("azp").is_some_and(|party| *party != *self.settings.client_id) {
            return Err(refuse("it was issued to another client"));
        }
        let mut raw = claims.raw.clone();
        if self.settings.userinfo
            && self.upstream.metadata().await?["userinfo_endpoint"].is_string()
        {
            self.add_userinfo(&mut raw, tokens["access_token"].as_str().unwrap_or_default())
                .await?;
        }
        Claims::read(raw, &self.settings.issuer, false, &self.claims).map_err(|why| refuse(&why))
    }

    async fn exchange(&self, site: &Site, visit: &Visit, code: &str) -> Result<Value, Failure> {
        let CompanySettings { client_id, client_secret, .. } = &self.settings;
        let callback = site.url(routes::CALLBACK);
        let mut form = vec![
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &callback),
            ("code_verifier", &visit.verifier),
        ];
        let mut request = self.upstream.http.post(self.upstream.endpoint("token_endpoint").await?);
        let metadata = self.upstream.metadata().await?;
        let methods = metadata["token_endpoint_auth_methods_supported"].as_array();
        let basic = methods.is_none_or(|all| all.iter().any(|it| it == "client_secret_basic"));
        let escaped = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
        match client_secret.as_ref().map(areaway_core::SecretText::expose) {
            Some(secret) if basic => {
                request = request.basic_auth(escaped(client_id), Some(escaped(secret)));
            }
            Some(secret) => form.extend([("client_id", &**client_id), ("client_secret", secret)]),
            None => form.push(("client_id", client_id)),
        }
        self.fetch("token", request.form(&form)).await
    }

    /// A failure here fails the sign-in: going on without the groups would take roles away.
    async fn add_userinfo(
        &self,
        claims: &mut Map<String, Value>,
        token: &str,
    ) -> Result<(), Failure> {
        let request = self.upstream.http.get(self.upstream.endpoint("userinfo_endpoint").await?);
        let mut more = match self.fetch("userinfo", request.bearer_auth(token)).await? {
            Value::Object(more) if more.get("sub") == claims.get("sub") => more,
            _ => return Err(Failure::upstream("its userinfo is not about the same person")),
        };
        // An address and the word that vouches for it must come from the same source.
        let email = &self.settings.email_claim;
        let verified = format!("{email}_verified");
        if !claims.contains_key(email) {
            claims.remove(&verified);
        } else if claims.get(email) != more.get(email) {
            more.remove(&verified);
        }
        for (name, value) in more {
            claims.entry(name).or_insert(value);
        }
        Ok(())
    }

    async fn fetch(&self, endpoint: &str, request: RequestBuilder) -> Result<Value, Failure> {
        match self.upstream.send(request).await? {
            (status, body) if status.is_success() => Ok(body),
            (status, body) => Err(Failure::upstream(format!(
                "its {endpoint} endpoint answered {status}, with the error {}",
                excerpt(&body["error"].to_string())
            ))),
        }
    }
}

impl Inner {
    fn company(&self) -> Result<&Company, Failure> {
        self.company.as_ref().ok_or_else(|| Failure::request("Company sign-in is not set up here."))
    }

    async fn returning_user(&self, visit: &Visit, answer: &Params) -> Result<User, Failure> {
        let claims = self.company()?.identify(&self.site, visit, answer).await?;
        let user = self.directory.sign_in(&claims).await?;
        if user.disabled {
            return Err(Failure::denied("Your account here is disabled. Ask your administrator."));
        }
        Ok(user)
    }
}

pub(super) async fn hand_over(State(provider): Shared, headers: HeaderMap, body: Bytes) -> Answer {
    let (browser, _, next) = Browser::posting(&provider, &headers, &body)?;
    let visit = Visit { state: random(), nonce: random(), verifier: random(), next };
    let address = match provider.company()?.address(&provider.site, &visit).await {
        Ok(address) => address,
        Err(failure) => return Ok(sign_in::retry(&provider, &browser, &visit.next, "", &failure)),
    };
    let sealed = provider.secret.seal(PURPOSE, &visit, PATIENCE);
    let cookie =
        provider.site.set_cookie(&cookie_name(&visit.state), &sealed, Some(PATIENCE.as_secs()));
    if cookie.1.len() > MAX_COOKIE_BYTES {
        return Err(Failure::request("The app's request is too long to fit in a cookie.").into());
    }
    Ok(([cookie], Redirect::to(address.as_str())).into_response())
}

pub(super) async fn callback(
    State(provider): Shared,
    headers: HeaderMap,
    RawQuery(query): RawQuery,
) -> Answer {
    let lasts = SignedDuration::from_hours(provider.company()?.settings.hours.into());
    let answer = Params::parse(query.unwrap_or_default())?;
    let state = answer.require("state")?;
    let cookie = cookie_name(state);
    let sealed = provider.site.cookie(&headers, &cookie).unwrap_or_default();
    let visit = provider.secret.unseal::<Visit>(PURPOSE, sealed);
    let visit = visit.filter(|visit| same(&visit.state, state)).ok_or_else(|| {
        Failure::denied("This sign-in has expired, or began in another browser. Start again.")
    })?;
    let browser = Browser::new(&provider, &headers);
    let response = match provider.returning_user(&visit, &answer).await {
        Ok(user) => browser.sign_in(user.id, Some(Timestamp::now() + lasts), &visit.next).await?,
        Err(failure) => sign_in::retry(&provider, &browser, &visit.next, "", &failure),
    };
    Ok((AppendHeaders([provider.site.set_cookie(&cookie, "", Some(0))]), response).into_response())
}
