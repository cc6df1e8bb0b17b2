//! The `[mail.oauth]` section: access tokens in place of a password.

use std::time::Duration;

use areaway_core::SecretText;
use serde::Deserialize;
use serde_json::Value as Json;
use tokio::sync::Mutex;
use tokio::time::Instant;
use url::Url;

const ANSWER_WITHIN: Duration = Duration::from_secs(20);
/// For a token that does not say how long it lasts.
const USUAL_SECONDS: u64 = 60;
const MAX_SECONDS: u64 = 3600;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OAuth {
    token_url: String,
    client_id: String,
    client_secret: SecretText,
    scope: Option<String>,
    /// With one, the server acts for the person who granted it. Without, it acts as itself.
    refresh_token: Option<SecretText>,
}

pub(crate) struct TokenSource {
    settings: OAuth,
    url: Url,
    http: reqwest::Client,
    /// Locked while a token is fetched, so that mails at the same moment ask once.
    held: Mutex<Held>,
}

struct Held {
    access: Option<(SecretText, Instant)>,
    /// Some providers send a new one with each answer.
    refresh: Option<SecretText>,
}

impl TokenSource {
    pub(crate) fn new(settings: OAuth) -> Result<Self, String> {
        let url = Url::parse(&settings.token_url).map_err(|_| "`oauth.token_url` is not a URL")?;
        let on_loopback = areaway_tokens::is_loopback(&url);
        if url.scheme() != "https" && !(url.scheme() == "http" && on_loopback) {
            return Err("`oauth.token_url` must start with https://".into());
        }
        // A redirect could take the secret somewhere that nobody configured.
        let mut http = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
        if on_loopback {
            http = http.no_proxy();
        }
        let http = http.timeout(ANSWER_WITHIN).build().map_err(|error| error.to_string())?;
        let held = Held { access: None, refresh: settings.refresh_token.clone() };
        Ok(Self { settings, url, http, held: Mutex::new(held) })
    }

    pub(crate) async fn token(&self) -> Result<SecretText, String> {
        let mut held = self.held.lock().await;
        let asked = Instant::now();
        if let Some((token, _)) = held.access.as_ref().filter(|(_, until)| *until > asked) {
            return Ok(token.clone());
        }
        let answer = self.ask(held.refresh.as_ref()).await?;
        let secret = |name: &str| Some(SecretText::from(answer[name].as_str()?.to_owned()));
        let token = secret("access_token").ok_or("the token endpoint gave no access_token")?;
        if held.refresh.is_some() {
            held.refresh = secret("refresh_token").or(held.refresh.take());
        }
        let seconds = answer["expires_in"].as_u64().unwrap_or(USUAL_SECONDS).min(MAX_SECONDS);
        held.access = Some((token.clone(), asked + Duration::from_secs(seconds) * 9 / 10));
        Ok(token)
    }

    /// Drops a token that the mail server has refused.
    pub(crate) async fn forget(&self) {
        self.held.lock().await.access = None;
    }

    async fn ask(&self, refresh_token: Option<&SecretText>) -> Result<Json, String> {
        let OAuth { client_id, client_secret, scope, .. } = &self.settings;
        let mut form = match refresh_token {
            Some(token) => vec![("grant_type", "refresh_token"), ("refresh_token", token.expose())],
            None => vec![("grant_type", "client_credentials")],
        };
        form.extend([("client_id", client_id.as_str()), ("client_secret", client_secret.expose())]);
        form.extend(scope.as_deref().map(|scope| ("scope", scope)));
        let sent = self.http.post(self.url.clone()).form(&form).send().await;
        let response =
            sent.map_err(|error| format!("the token endpoint: {}", error.without_url()))?;
        let status = response.status();
        let answer: Json = response.json().await.unwrap_or_default();
        if !status.is_success() {
            // Only the code: a description may quote what was sent.
            let code: String = answer["error"].as_str().unwrap_or("").chars().take(40).collect();
            return Err(format!("the token endpoint answered {status} with the error {code:?}"));
        }
        Ok(answer)
    }
}
