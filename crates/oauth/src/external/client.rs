//! This server's client at the provider: the configured one, or else one that it registers.

use std::time::{Duration, Instant};

use areaway_core::host::SecretColumn;
use areaway_store::sql;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::{CALLBACK, Inner};
use crate::PageSettings;
use crate::outbound::ClientCredentials;
use crate::params::excerpt;
use crate::secrets::random;
use crate::tables::write;

/// Strangers can start a sign-in, so what the provider said is kept for a while.
const KEEP_SUCCESS: Duration = Duration::from_mins(5);
const KEEP_FAILURE: Duration = Duration::from_secs(10);

const CLIENT_SECRETS: SecretColumn = SecretColumn {
    table: "oauth_page_clients",
    key: "issuer || ' ' || redirect_uri",
    column: "client_secret",
};

inventory::submit!(CLIENT_SECRETS);

type Found = Result<ClientCredentials, String>;

pub(super) struct OwnClient {
    configured: Option<ClientCredentials>,
    /// What was last found, and until when it holds.
    last: Mutex<Option<(Found, Instant)>>,
}

impl OwnClient {
    pub(super) fn new(settings: &PageSettings) -> Result<Self, String> {
        let secret = settings.client_secret.as_ref().map(|secret| secret.expose().to_owned());
        if secret.is_some() && settings.client_id.is_none() {
            return Err("[sign_in.pages] has a `client_secret` and no `client_id`".into());
        }
        let configured = settings.client_id.clone().map(|id| ClientCredentials { id, secret });
        Ok(Self { configured, last: Mutex::default() })
    }
}

impl Inner {
    /// A client that the provider knows, or why there is none.
    pub(super) async fn own_client(&self) -> Found {
        let mut last = self.client.last.lock().await;
        if let Some((found, until)) = &*last
            && Instant::now() < *until
        {
            return found.clone();
        }
        let found = self.find_client().await;
        if let Err(why) = &found {
            tracing::warn!(why, "nobody can sign in to this server's pages");
        }
        let keep = if found.is_ok() { KEEP_SUCCESS } else { KEEP_FAILURE };
        *last = Some((found.clone(), Instant::now() + keep));
        found
    }

    pub(super) async fn examine_client(&self) -> Result<String, String> {
        let metadata = self.usable_metadata().await?;
        if let Some(client) = &self.client.configured {
            self.check_configured(client).await?;
            let callback = self.site.url(CALLBACK);
            return Ok(format!("the client {:?} needs the redirect URI {callback}", client.id));
        }
        self.check_registration_is_offered(&metadata)?;
        match self.last_registration().await? {
            Some(Ok(client)) => Ok(format!("the server has registered itself as {:?}", client.id)),
            Some(Err(why)) => Err(why),
            None => Ok("the server will register itself when someone first signs in".into()),
        }
    }

    async fn find_client(&self) -> Found {
        let metadata = self.usable_metadata().await?;
        if let Some(client) = &self.client.configured {
            self.check_configured(client).await?;
            return Ok(client.clone());
        }
        if let Some(Ok(client)) = self.last_registration().await?
            && self.is_known(&client).await?
        {
            return Ok(client);
        }
        self.check_registration_is_offered(&metadata)?;
        let registered = self.register(&metadata).await;
        self.note_registration(&registered).await?;
        registered
    }

    async fn usable_metadata(&self) -> Result<Value, String> {
        let metadata = self.upstream.discovery.metadata().await?.json.clone();
        for name in ["authorization_endpoint", "token_endpoint"] {
            if !metadata[name].is_string() {
                return Err(format!("the provider's metadata names no {name}"));
            }
        }
        Ok(metadata)
    }

    async fn check_configured(&self, client: &ClientCredentials) -> Result<(), String> {
        if self.is_known(client).await? {
            return Ok(());
        }
        Err("the provider refuses the `client_id` or `client_secret` of [sign_in.pages]".into())
    }

    fn check_registration_is_offered(&self, metadata: &Value) -> Result<(), String> {
        if metadata["registration_endpoint"].is_string() {
            return Ok(());
        }
        Err(self.with_advice("the provider offers no registration"))
    }

    fn with_advice(&self, why: &str) -> String {
        let callback = self.site.url(CALLBACK);
        format!(
            "{why}; set up a client there with the redirect URI {callback}, and name it in \
             [sign_in.pages]"
        )
    }

    /// A provider that has forgotten a client shows the person an error and never sends them back.
    /// So it is asked beforehand, with a code that cannot be right.
    async fn is_known(&self, client: &ClientCredentials) -> Result<bool, String> {
        let answer = self.exchange(client, &random(), &random()).await;
        let (_, body) = answer.map_err(|failure| failure.text)?;
        Ok(body["error"] != "invalid_client")
    }

    async fn register(&self, metadata: &Value) -> Found {
        let offered = metadata["token_endpoint_auth_methods_supported"].as_array();
        let is_offered = |method: &&str| offered.is_some_and(|all| all.contains(&json!(method)));
        // Providers that let anyone register often allow only public clients.
        let methods = ["none", "client_secret_basic", "client_secret_post"];
        let method = methods.into_iter().find(is_offered).unwrap_or("client_secret_basic");
        let callback = self.site.url(CALLBACK);
        let description = json!({
            "client_name": "Areaway",
            // Providers want the redirect URIs of a `web` client on https.
            "application_type": if callback.starts_with("https:") { "web" } else { "native" },
            "redirect_uris": [callback],
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": method,
            "scope": self.scope,
        });
        let endpoint = self.upstream.endpoint("registration_endpoint").await;
        let request = self.upstream.http.post(endpoint.map_err(|failure| failure.text)?);
        let answer = self.upstream.send(request.json(&description)).await;
        let (status, answer) = answer.map_err(|failure| failure.text)?;
        let Some(id) = answer["client_id"].as_str().filter(|_| status.is_success()) else {
            let error = answer["error_description"].as_str().or(answer["error"].as_str());
            let error = excerpt(error.unwrap_or_default());
            let why = format!("the provider refused to register this server ({status} {error:?})");
            return Err(self.with_advice(&why));
        };
        let is_public = answer["token_endpoint_auth_method"] == "none";
        let secret = answer["client_secret"].as_str().filter(|_| !is_public);
        Ok(ClientCredentials { id: id.to_owned(), secret: secret.map(str::to_owned) })
    }

    /// A registration for other scopes does not count, since the provider may hold it to those.
    async fn last_registration(&self) -> Result<Option<Found>, String> {
        let select = sql!(
            "SELECT client_id, client_secret, refusal FROM oauth_page_clients
             WHERE issuer = $1 AND redirect_uri = $2 AND scope = $3",
            self.upstream.discovery.issuer(),
            self.site.url(CALLBACK),
            &self.scope,
        );
        let rows: Vec<(Option<String>, Option<String>, Option<String>)> =
            self.store.look_up(select).await.map_err(|error| error.to_string())?;
        let Some((id, stored, refusal)) = rows.into_iter().next() else { return Ok(None) };
        let Some(id) = id else { return Ok(Some(Err(refusal.unwrap_or_default()))) };
        let mut client = ClientCredentials { id, secret: None };
        if let Some(stored) = stored {
            let key = self.registration_key();
            let secret = self.keyring.reveal(CLIENT_SECRETS, &key, &stored).await;
            client.secret = Some(secret.map_err(|error| error.to_string())?);
        }
        Ok(Some(Ok(client)))
    }

    /// What the key of [`CLIENT_SECRETS`] gives for this server's row.
    fn registration_key(&self) -> String {
        format!("{} {}", self.upstream.discovery.issuer(), self.site.url(CALLBACK))
    }

    /// Replicas may race here and end up with a client each. That does no harm, since a sign-in
    /// carries the one that it began with.
    async fn note_registration(&self, registered: &Found) -> Result<(), String> {
        let client = registered.as_ref().ok();
        let key = self.registration_key();
        let secret = client.and_then(|client| client.secret.as_deref());
        let stored = secret.map(|secret| self.keyring.protect(CLIENT_SECRETS, &key, secret));
        let stored = stored.transpose().map_err(|error| error.to_string())?;
        let upsert = sql!(
            "INSERT INTO oauth_page_clients
                 (issuer, redirect_uri, scope, client_id, client_secret, refusal)
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (issuer, redirect_uri)
             DO UPDATE SET scope = $3, client_id = $4, client_secret = $5, refusal = $6",
            self.upstream.discovery.issuer(),
            self.site.url(CALLBACK),
            &self.scope,
            client.map(|client| client.id.clone()),
            stored,
            registered.as_ref().err().cloned(),
        );
        write(&self.store, [upsert]).await.map(drop).map_err(|error| error.to_string())
    }
}
