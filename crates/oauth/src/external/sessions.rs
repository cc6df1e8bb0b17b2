//! A session lasts while the provider vouches for the person: until its access token expires, and
//! then for as long as it gives new ones.

use areaway_core::host::PAGES_CLIENT;
use areaway_store::sql;
use areaway_tokens::Claims;
use areaway_web::Page;
use areaway_web::host::Sessions;
use async_trait::async_trait;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{ExternalSignIn, Inner};
use crate::cookies::{SESSION, SESSION_COOKIE, SIGNED_OUT};
use crate::failure::{Failure, Shown};
use crate::outbound::ClientCredentials;
use crate::secrets::{fingerprint, random};
use crate::tables::{sweep, write};

/// A token is accepted a little after its expiry. If its session were not, the browser would go
/// back and forth between the provider and the page.
const SHORTEST: SignedDuration = SignedDuration::from_secs(5);

/// What the provider said of the person.
#[derive(Serialize, Deserialize)]
struct Vouched {
    claims: Map<String, Value>,
    until: Timestamp,
    client: ClientCredentials,
    refresh_token: Option<String>,
}

impl Vouched {
    fn still_holds(&self) -> bool {
        Timestamp::now() < self.until
    }
}

impl Inner {
    /// Stores a session for the person whom these tokens speak for, and gives its cookie.
    pub(super) async fn start_session(
        &self,
        client: ClientCredentials,
        tokens: &Value,
    ) -> Result<String, Failure> {
        let vouched = self.verify(client, tokens).await?;
        let claims = self.read_claims(&vouched)?;
        self.directory.check_groups(&claims).map_err(Failure::denied)?;
        let user = self.directory.sign_in(&claims).await?;
        if user.disabled {
            return Err(Failure::denied("Your account here is disabled. Ask your administrator."));
        }
        let cookie = random();
        let insert = sql!(
            "INSERT INTO oauth_page_sessions (cookie_hash, user_id, sealed, expires_at)
             VALUES ($1, $2, $3, $4)",
            fingerprint(&cookie),
            user.id,
            self.secret.seal(&self.purpose(&cookie), &vouched, SESSION),
            Timestamp::now() + SESSION,
        );
        write(&self.store, [sweep("oauth_page_sessions"), insert]).await?;
        tracing::info!(user = %user.id, "signed in");
        Ok(cookie)
    }

    async fn verify(&self, client: ClientCredentials, tokens: &Value) -> Result<Vouched, Failure> {
        let token = tokens["access_token"].as_str().unwrap_or_default();
        let claims = self.verifier.verify(token).await;
        let claims = claims.map_err(|why| {
            Failure::upstream(format!(
                "its access token for this server's pages was refused: {why}"
            ))
        })?;
        let expires = claims.get("exp").and_then(Value::as_f64).unwrap_or_default();
        let expires = Timestamp::from_second(expires as i64).unwrap_or(Timestamp::MAX);
        Ok(Vouched {
            claims: claims.raw.clone(),
            until: expires.max(Timestamp::now() + SHORTEST),
            client,
            refresh_token: tokens["refresh_token"].as_str().map(str::to_owned),
        })
    }

    fn read_claims(&self, vouched: &Vouched) -> Result<Claims, Failure> {
        let issuer = self.upstream.discovery.issuer();
        let claims = Claims::read(vouched.claims.clone(), issuer, false, &self.settings);
        Ok(Claims { client: Some(PAGES_CLIENT.to_owned()), ..claims.map_err(Failure::upstream)? })
    }

    /// With the cookie in it, the database alone opens no session. With the issuer, sessions end
    /// when the server is given another provider.
    fn purpose(&self, cookie: &str) -> String {
        format!("page session {} {cookie}", self.upstream.discovery.issuer())
    }

    async fn load(&self, cookie: &str) -> Result<Option<Vouched>, Failure> {
        let select =
            "SELECT sealed FROM oauth_page_sessions WHERE cookie_hash = $1 AND expires_at > $2";
        let select = sql!(select, fingerprint(cookie), Timestamp::now());
        let rows: Vec<(String,)> = self.store.look_up(select).await?;
        Ok(rows.first().and_then(|(sealed,)| self.secret.unseal(&self.purpose(cookie), sealed)))
    }

    async fn current(&self, cookie: &str) -> Result<Option<Vouched>, Failure> {
        let Some(vouched) = self.load(cookie).await? else { return Ok(None) };
        if vouched.still_holds() {
            return Ok(Some(vouched));
        }
        let Some(renewed) = self.renew(vouched).await else {
            // Another tab may have spent the refresh token a moment ago.
            return Ok(self.load(cookie).await?.filter(Vouched::still_holds));
        };
        let update = "UPDATE oauth_page_sessions SET sealed = $2 WHERE cookie_hash = $1";
        let sealed = self.secret.seal(&self.purpose(cookie), &renewed, SESSION);
        let updated = write(&self.store, [sql!(update, fingerprint(cookie), sealed)]).await?;
        Ok((updated > 0).then_some(renewed))
    }

    /// Whatever goes wrong here, the person can sign in again.
    async fn renew(&self, old: Vouched) -> Option<Vouched> {
        let form = [
            ("grant_type", "refresh_token"),
            ("refresh_token", old.refresh_token.as_deref()?),
            ("resource", &self.site.resource),
        ];
        let request = self.upstream.token_request(&old.client, &form).await.ok()?;
        let (status, tokens) = self.upstream.send(request).await.ok()?;
        if !status.is_success() {
            return None;
        }
        let mut new = self.verify(old.client, &tokens).await.ok()?;
        new.refresh_token = new.refresh_token.or(old.refresh_token);
        (new.claims.get("sub") == old.claims.get("sub")).then_some(new)
    }
}

#[async_trait]
impl Sessions for ExternalSignIn {
    fn browser(&self, headers: &HeaderMap) -> Option<String> {
        self.0.site.browser(headers).map(str::to_owned)
    }

    async fn claims(&self, headers: &HeaderMap) -> Result<Option<Claims>, Response> {
        let Some(cookie) = self.0.site.cookie(headers, SESSION_COOKIE) else { return Ok(None) };
        let vouched = self.0.current(cookie).await;
        let claims = vouched.and_then(|it| it.map(|it| self.0.read_claims(&it)).transpose());
        claims.map_err(|failure| Shown::from(failure).into_response())
    }

    fn sign(&self, parts: &[&str]) -> String {
        self.0.secret.derive(parts)
    }

    fn verify(&self, parts: &[&str], signature: &str) -> bool {
        self.0.secret.verify(parts, signature)
    }

    async fn end(&self, headers: &HeaderMap, page: Page) -> Response {
        let Inner { site, store, .. } = &*self.0;
        let cookie = site.cookie(headers, SESSION_COOKIE).unwrap_or_default();
        let delete = "DELETE FROM oauth_page_sessions WHERE cookie_hash = $1";
        match write(store, [sql!(delete, fingerprint(cookie))]).await {
            Ok(_) => ([site.set_cookie(SESSION_COOKIE, SIGNED_OUT, None)], page).into_response(),
            Err(error) => Shown::from(error).into_response(),
        }
    }
}
