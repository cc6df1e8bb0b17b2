//! The built-in authorization server.

mod account;
mod browser;
mod company;
mod connections;
mod consent;
mod endpoints;
mod grants;
mod keys;
mod operator;
mod passwords;
mod revocation;
mod scopes;
mod sign_in;
mod staff;

use std::sync::Arc;

use areaway_core::host::{Directory, Keyring, Registry, User};
use areaway_store::Store;
use areaway_tokens::Verifier;
use axum::Router;
use axum::handler::Handler;
use axum::routing::{MethodRouter, get, post};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use uuid::Uuid;

use self::company::Company;
use self::keys::Keys;
pub use self::keys::SIGNING_KEYS;
pub use self::operator::{Attendance, NamedToken};
use self::passwords::Passwords;
use self::scopes::Scopes;
use crate::clients::{Client, Clients, Documents};
use crate::failure::Failure;
use crate::known_browsers::KnownBrowsers;
use crate::secrets::Secret;
use crate::shares::AddressShares;
use crate::{SignInSettings, Site, routes};

/// The built-in OAuth 2.1 provider. Clones share everything.
#[derive(Clone)]
pub struct Provider(Arc<Inner>);

struct Inner {
    store: Store,
    directory: Directory,
    site: Site,
    secret: Secret,
    known_browsers: KnownBrowsers,
    shares: AddressShares,
    keys: Keys,
    verifier: Verifier,
    scopes: Scopes,
    clients: Clients,
    documents: Documents,
    documents_on: bool,
    passwords: Passwords,
    passwords_on: bool,
    company: Option<Company>,
    /// How long a refresh token that has been replaced is still answered.
    refresh_reuse: SignedDuration,
}

type Shared = axum::extract::State<Arc<Inner>>;

impl Provider {
    /// Prepares the provider, after migrations. The first to open a database makes its keys.
    pub async fn open(
        store: Store,
        keyring: &Keyring,
        directory: Directory,
        registry: &Registry,
        site: Site,
        settings: &SignInSettings,
    ) -> Result<Self, String> {
        let company = settings.company.as_ref().map(Company::new).transpose()?;
        let passwords_on = settings.passwords.unwrap_or(company.is_none());
        if !passwords_on && company.is_none() {
            return Err("sign_in.passwords is off and there is no [sign_in.company] section, \
                        so nobody could sign in"
                .into());
        }
        let keys =
            Keys::open(store.clone(), keyring.clone()).await.map_err(|error| error.to_string())?;
        let secret = Secret::open(keyring).await.map_err(|error| error.to_string())?;
        let known_browsers = KnownBrowsers::new(site.clone(), secret.clone());
        Ok(Self(Arc::new(Inner {
            shares: AddressShares::new(&store, settings).apart_from(known_browsers.clone()),
            known_browsers,
            secret,
            verifier: Verifier::built_in(&site.issuer, &site.resource, keys.clone()),
            scopes: Scopes::of(registry),
            clients: Clients::new(store.clone(), "", settings)?,
            documents: Documents::new(&settings.internal_client_origins)?,
            documents_on: settings.registration && settings.client_documents,
            passwords: Passwords::new(store.clone()),
            store,
            directory,
            site,
            keys,
            passwords_on,
            company,
            refresh_reuse: SignedDuration::from_secs(settings.refresh_reuse_seconds.into()),
        })))
    }

    /// What checks this provider's tokens.
    pub fn verifier(&self) -> Verifier {
        self.0.verifier.clone()
    }

    /// With company sign-in, whether the company's provider can be reached, keys included.
    pub async fn check_company(&self) -> Option<Result<String, String>> {
        Some(self.0.company.as_ref()?.check(&self.0.site).await)
    }

    /// What may be amiss with company sign-in, although it works.
    pub async fn company_warnings(&self) -> Vec<&'static str> {
        match &self.0.company {
            Some(company) => company.warnings().await,
            None => Vec::new(),
        }
    }

    /// The metadata, the OAuth endpoints under `/oauth`, and the pages at `/sign-in` and `/account`.
    pub fn router(&self) -> Router {
        let for_clients = Router::new()
            .route(routes::METADATA, get(endpoints::metadata))
            .route(routes::JWKS, get(endpoints::jwks))
            .route(routes::REGISTER, post(endpoints::register))
            .route(routes::TOKEN, post(endpoints::token))
            .route(routes::REVOKE, post(endpoints::revoke));
        let for_people = Router::new()
            .route(routes::AUTHORIZE, get(consent::ask))
            .route(areaway_web::host::SIGN_IN_PATH, get(staff::sign_in))
            .route("/oauth/consent", form(consent::decide))
            .route("/oauth/sign-in", form(sign_in::with_password))
            .route("/oauth/sign-out", form(sign_in::sign_out))
            .route("/oauth/company", form(company::pages::hand_over))
            .route(routes::CALLBACK, get(company::pages::callback))
            .route(account::PATH, get(account::show))
            .route("/account/disconnect", form(account::disconnect))
            .route("/account/password", form(account::change_password));
        routes::join(for_clients, for_people, self.0.shares.clone(), self.0.clone())
    }
}

/// A form's address stays in the address bar after an error, so it can be opened too.
fn form<T: 'static>(handler: impl Handler<T, Arc<Inner>>) -> MethodRouter<Arc<Inner>> {
    post(handler).get(browser::back_to_page)
}

impl Inner {
    async fn enabled_user(&self, id: Uuid) -> Result<Option<User>, Failure> {
        Ok(self.directory.user(id).await?.filter(|user| !user.disabled))
    }

    fn has_document(&self, client_id: &str) -> bool {
        self.documents_on && Documents::is_address(client_id) && !self.clients.is_named(client_id)
    }

    async fn client(&self, id: &str) -> Result<Client, Failure> {
        if self.has_document(id) {
            self.documents.find(id).await
        } else {
            self.clients.find(id).await
        }
    }

    async fn access_token(
        &self,
        user: &User,
        session: Uuid,
        client_id: &str,
        scope: &str,
        expires: Timestamp,
        attendance: Attendance,
    ) -> areaway_store::Result<String> {
        let mut claims = json!({
            "iss": self.site.issuer,
            "aud": self.site.resource,
            "sub": user.id,
            "sid": session,
            "client_id": client_id,
            "scope": scope,
            "iat": Timestamp::now().as_second(),
            "exp": expires.as_second(),
            "jti": Uuid::new_v4(),
        });
        if attendance == Attendance::Unattended {
            claims[areaway_tokens::Claims::UNATTENDED] = true.into();
        }
        self.keys.sign(&claims, expires).await
    }
}
