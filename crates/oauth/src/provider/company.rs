//! Company sign-in: this server as one static client of an OpenID Connect provider.

pub(super) mod pages;

use areaway_core::host::Directory;
use areaway_tokens::{
    Claims, Discovery, KeySource as _, ProviderSettings, Verifier, has_entra_subject, is_google,
};
use reqwest::RequestBuilder;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::failure::Failure;
use crate::outbound::{ClientCredentials, Upstream};
use crate::params::{Params, excerpt};
use crate::secrets::fingerprint;
use crate::{CompanySettings, Site, routes};

const NO_USERINFO: &str = "the provider names no userinfo endpoint, so email addresses and groups \
    come only from its ID tokens; if that is enough, set `userinfo = false`";
const ONLY_KNOWN_USERS: &str = "only users who have been added or invited can sign in with Google; \
    to admit your whole domain, set `required_claims.hd` to it";
const NOT_ADMITTED: &str = "That account may not sign in here. Continue with your company account, or ask your administrator.";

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

fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

impl Company {
    pub(super) fn new(settings: &CompanySettings) -> Result<Self, String> {
        if settings.issuer.is_empty() || settings.client_id.is_empty() || settings.hours == 0 {
            return Err(
                "[sign_in.company] needs an `issuer`, a `client_id` and `hours` above 0".into()
            );
        }
        let discovery = Discovery::for_sign_in(&settings.issuer)
            .map_err(|why| format!("in [sign_in.company], {why}"))?;
        let mut claims = ProviderSettings::default();
        if let Some(claim) = &settings.subject_claim {
            claims.subject_claim.clone_from(claim);
        }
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
        let issuer = &self.settings.issuer;
        let callback = site.url(routes::CALLBACK);
        Ok(format!("{issuer} answers; the client there needs the redirect URI {callback}"))
    }

    pub(super) async fn warnings(&self) -> Vec<&'static str> {
        let mut warnings = Vec::new();
        let metadata = self.upstream.metadata().await;
        if self.settings.userinfo && metadata.is_ok_and(|it| !it["userinfo_endpoint"].is_string()) {
            warnings.push(NO_USERINFO);
        }
        if self.vouches_for_anyone() {
            warnings.push(ONLY_KNOWN_USERS);
        }
        warnings
    }

    /// Whether an account at the provider says nothing about belonging to the company.
    fn vouches_for_anyone(&self) -> bool {
        is_google(&self.settings.issuer) && self.settings.required_claims.is_empty()
    }

    /// Where anyone can have an account, only someone who has been added or invited is let in.
    async fn check_known(&self, directory: &Directory, claims: &Claims) -> Result<(), Failure> {
        if !self.vouches_for_anyone() {
            return Ok(());
        }
        let email = claims.email.as_deref().unwrap_or_default();
        if directory.user_by_email(email).await?.is_none() {
            tracing::info!(subject = claims.subject, "{ONLY_KNOWN_USERS}");
            return Err(Failure::denied(NOT_ADMITTED));
        }
        Ok(())
    }

    async fn address(
        &self,
        site: &Site,
        visit: &Visit,
        choose_account: bool,
    ) -> Result<url::Url, Failure> {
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
        if choose_account {
            let prompt = self.upstream.prompt_for_account().await?;
            address.query_pairs_mut().append_pair("prompt", prompt);
        }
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
        if self.settings.userinfo {
            if self.upstream.metadata().await?["userinfo_endpoint"].is_string() {
                let token = tokens["access_token"].as_str().unwrap_or_default();
                self.add_userinfo(&mut raw, token).await?;
            } else {
                tracing::warn!("{NO_USERINFO}");
            }
        }
        let mut settings = self.claims.clone();
        if self.settings.subject_claim.is_none() && has_entra_subject(&raw) {
            settings.subject_claim = "oid".into();
        }
        let claims = Claims::read(raw, &self.settings.issuer, false, &settings);
        let claims = claims.map_err(|why| refuse(&why))?;
        self.check_required(&claims)?;
        Ok(claims)
    }

    fn check_required(&self, claims: &Claims) -> Result<(), Failure> {
        for (name, allowed) in &self.settings.required_claims {
            let held = claims.get(name).map(as_list).unwrap_or_default();
            if !held.iter().any(|value| as_list(allowed).contains(value)) {
                tracing::info!(claim = name, subject = claims.subject, "a required claim is unmet");
                return Err(Failure::denied(NOT_ADMITTED));
            }
        }
        Ok(())
    }

    async fn exchange(&self, site: &Site, visit: &Visit, code: &str) -> Result<Value, Failure> {
        let CompanySettings { client_id, client_secret, .. } = &self.settings;
        let callback = site.url(routes::CALLBACK);
        let form = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &callback),
            ("code_verifier", &visit.verifier),
        ];
        let secret = client_secret.as_ref().map(|secret| secret.expose().to_owned());
        let client = ClientCredentials { id: client_id.clone(), secret };
        self.fetch("token", self.upstream.token_request(&client, &form).await?).await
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
            (status, body) => Err(Failure::from_endpoint(endpoint, status, &body)),
        }
    }
}

#[cfg(test)]
mod tests {
    use areaway_core::host::{Registry, Settings};
    use areaway_store::Store;
    use serde_json::json;

    use super::*;

    const GOOGLE: &str = "https://accounts.google.com";

    /// A mock cannot have Google's issuer, so this starts from claims that have been verified.
    #[tokio::test(flavor = "multi_thread")]
    async fn google_admits_only_known_users_unless_a_claim_is_required() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("areaway.db").display());
        let store = Store::open(&url, 2).await.unwrap();
        let core = Settings::default();
        let mut migrations = Registry::link(&core).unwrap().migrations();
        migrations.push(&crate::MIGRATIONS);
        store.migrate(&migrations).await.unwrap();
        let directory = Directory::new(store, &core);
        directory.add_user("ada@acme.example", None).await.unwrap();

        let company = |required: Value| {
            let section =
                json!({ "issuer": GOOGLE, "client_id": "c", "required_claims": required });
            let settings: CompanySettings = serde_json::from_value(section).unwrap();
            Company::new(&settings).unwrap()
        };
        let by_default = company(json!({}));
        let for_acme = company(json!({ "hd": "acme.example" }));
        for (company, email, domain, is_admitted) in [
            (&by_default, "ada@acme.example", Some("acme.example"), true),
            (&by_default, "bo@acme.example", Some("acme.example"), false),
            (&by_default, "cy@gmail.com", None, false),
            // A personal account that was opened with Ada's address.
            (&by_default, "ada@acme.example", None, false),
            (&for_acme, "bo@acme.example", Some("acme.example"), true),
        ] {
            let raw = json!({
                "iss": GOOGLE, "sub": "1", "email": email, "email_verified": true, "hd": domain,
            });
            let raw = serde_json::from_value(raw).unwrap();
            let claims = Claims::read(raw, GOOGLE, false, &company.claims).unwrap();
            let refusal = company.check_known(&directory, &claims).await.err();
            let expected = (!is_admitted).then(|| NOT_ADMITTED.to_owned());
            assert_eq!(refusal.map(|failure| failure.text), expected, "{email} in {domain:?}");
        }
    }
}
