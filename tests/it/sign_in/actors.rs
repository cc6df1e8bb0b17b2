//! The two parties to a sign-in: a person's browser and an OAuth client.

use std::collections::BTreeMap;

use areaway_testkit::{Failure, TestApp, Value, json};
use reqwest::RequestBuilder;
use reqwest::header::HeaderMap;
use url::Url;

pub(crate) const EMAIL: &str = "ada@example.com";
pub(crate) const PASSWORD: &str = "correct horse caf\u{e9}";
pub(crate) const REDIRECT: &str = "http://127.0.0.1:7/callback";
/// The pair that RFC 7636 gives as its example.
pub(crate) const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
pub(crate) const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

/// A server on which Ada has a password.
pub(crate) async fn with_ada(config: &str) -> TestApp {
    let app = TestApp::builder().config(config).start().await;
    let ada = app.user("Ada").await;
    app.provider().set_password(ada.user_id(), PASSWORD).await.unwrap();
    app
}

#[derive(Debug)]
pub(crate) struct Seen {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) body: String,
}

impl Seen {
    pub(crate) async fn of(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Self { status, headers, body: response.text().await.unwrap() }
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// A parameter of the address that this redirects to.
    pub(crate) fn sent(&self, name: &str) -> Option<String> {
        assert_eq!(self.status, 303, "{}", self.text());
        let target = Url::parse(self.header("location")).unwrap();
        target.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into())
    }

    /// The page without its head.
    pub(crate) fn text(&self) -> &str {
        self.body.split_once("<main>").map_or(&self.body, |(_, main)| main)
    }

    /// The value of the first form field with this name.
    pub(crate) fn field(&self, name: &str) -> String {
        let found = self.body.split_once(&format!("name=\"{name}\" value=\""));
        let (_, rest) = found.unwrap_or_else(|| panic!("no field {name}: {}", self.text()));
        rest.split('"').next().unwrap().replace("&#38;", "&")
    }

    #[track_caller]
    pub(crate) fn says(&self, status: u16, text: &str) {
        assert!(
            self.status == status && self.body.contains(text),
            "{}: {}",
            self.status,
            self.text()
        );
    }

    #[track_caller]
    pub(crate) fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn tokens(&self) -> Tokens {
        let [access, refresh] =
            ["access_token", "refresh_token"].map(|it| self.json(200)[it].as_str().unwrap().into());
        Tokens { access, refresh }
    }
}

pub(crate) struct Tokens {
    pub(crate) access: String,
    pub(crate) refresh: String,
}

impl Tokens {
    /// Who the server takes the holder for, or the status that refuses them.
    pub(crate) async fn whoami(&self, app: &TestApp) -> Result<Value, u16> {
        app.client(&self.access).try_call("auth_whoami", json!({})).await.map_err(|it| match it {
            Failure::Http { status, .. } => status,
            other => panic!("{other}"),
        })
    }
}

/// Keeps cookies, and follows only redirects to a path of the same server.
#[derive(Clone)]
pub(crate) struct Browser {
    pub(crate) app: TestApp,
    cookies: BTreeMap<String, String>,
    forwarded_for: Option<String>,
}

impl Browser {
    pub(crate) fn new(app: &TestApp) -> Self {
        Self { app: app.clone(), cookies: BTreeMap::new(), forwarded_for: None }
    }

    /// One whose requests say that a proxy got them from this address.
    pub(crate) fn behind_proxy(app: &TestApp, address: &str) -> Self {
        Self { forwarded_for: Some(address.into()), ..Self::new(app) }
    }

    pub(crate) async fn signed_in(app: &TestApp) -> Self {
        let mut browser = Self::new(app);
        browser.sign_in(EMAIL, PASSWORD).await.says(200, "Your account");
        browser
    }

    pub(crate) async fn sign_in(&mut self, email: &str, password: &str) -> Seen {
        let page = self.open("/account").await;
        self.submit(&page, "/oauth/sign-in", &[("email", email), ("password", password)]).await
    }

    pub(crate) async fn open(&mut self, address: &str) -> Seen {
        self.send(self.app.http().get(self.resolve(address))).await
    }

    /// Posts a form of `page`, with its hidden fields.
    pub(crate) async fn submit(
        &mut self,
        page: &Seen,
        action: &str,
        fields: &[(&str, &str)],
    ) -> Seen {
        let (next, csrf) = (page.field("next"), page.field("csrf"));
        let form = [&[("next", &*next), ("csrf", &*csrf)], fields].concat();
        self.send(self.app.http().post(self.resolve(action)).form(&form)).await
    }

    pub(crate) async fn allow(&mut self, consent: &Seen) -> Seen {
        self.submit(consent, "/oauth/consent", &[("decision", "allow")]).await
    }

    fn resolve(&self, address: &str) -> Url {
        Url::parse(self.app.url()).unwrap().join(address).unwrap()
    }

    async fn send(&mut self, mut request: RequestBuilder) -> Seen {
        loop {
            if let Some(address) = &self.forwarded_for {
                request = request.header("x-forwarded-for", address);
            }
            request = request.header("accept", "text/html");
            let cookies: Vec<_> = self.cookies.values().map(String::as_str).collect();
            let seen = Seen::of(request.header("cookie", cookies.join("; "))).await;
            for line in seen.headers.get_all("set-cookie") {
                let pair = line.to_str().unwrap().split(';').next().unwrap();
                self.cookies.insert(pair.split('=').next().unwrap().into(), pair.into());
            }
            if !seen.header("location").starts_with('/') {
                return seen;
            }
            request = self.app.http().get(self.resolve(seen.header("location")));
        }
    }
}

#[derive(Clone)]
pub(crate) struct Assistant {
    pub(crate) app: TestApp,
    pub(crate) id: String,
}

pub(crate) async fn register(app: &TestApp, changes: Value) -> Seen {
    let metadata =
        changed(json!({ "client_name": "Helpful", "redirect_uris": [REDIRECT] }), changes);
    Seen::of(app.http().post(format!("{}/oauth/register", app.url())).json(&metadata)).await
}

pub(crate) async fn fetch(app: &TestApp, path: &str) -> Seen {
    Seen::of(app.http().get(format!("{}{path}", app.url()))).await
}

/// Null removes a key.
pub(crate) fn changed(mut object: Value, changes: Value) -> Value {
    let fields = object.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    object
}

impl Assistant {
    pub(crate) fn known_as(app: &TestApp, id: &str) -> Self {
        Self { app: app.clone(), id: id.into() }
    }

    pub(crate) async fn register(app: &TestApp) -> Self {
        Self::register_with(app, json!({})).await
    }

    pub(crate) async fn register_with(app: &TestApp, changes: Value) -> Self {
        Self::known_as(app, register(app, changes).await.json(201)["client_id"].as_str().unwrap())
    }

    /// The address at which it asks for a code.
    pub(crate) fn request(&self, changes: Value) -> String {
        let usual = json!({
            "response_type": "code", "client_id": self.id, "redirect_uri": REDIRECT,
            "state": "a b&c", "code_challenge": CHALLENGE, "code_challenge_method": "S256",
        });
        let mut query = url::form_urlencoded::Serializer::new(String::new());
        for (name, value) in changed(usual, changes).as_object().unwrap() {
            query.append_pair(name, value.as_str().unwrap());
        }
        format!("/oauth/authorize?{}", query.finish())
    }

    pub(crate) async fn code(&self, browser: &mut Browser, changes: Value) -> String {
        let consent = browser.open(&self.request(changes)).await;
        browser.allow(&consent).await.sent("code").unwrap()
    }

    pub(crate) async fn connect(&self, browser: &mut Browser) -> Tokens {
        self.exchange(&self.code(browser, json!({})).await, json!({})).await.tokens()
    }

    pub(crate) async fn exchange(&self, code: &str, changes: Value) -> Seen {
        let usual = json!({
            "grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER,
            "redirect_uri": REDIRECT,
        });
        Seen::of(self.post("token", changed(usual, changes))).await
    }

    pub(crate) async fn refresh(&self, tokens: &Tokens) -> Seen {
        self.refresh_with(tokens, json!({})).await
    }

    pub(crate) async fn refresh_with(&self, tokens: &Tokens, changes: Value) -> Seen {
        let usual = json!({ "grant_type": "refresh_token", "refresh_token": tokens.refresh });
        Seen::of(self.post("token", changed(usual, changes))).await
    }

    pub(crate) fn post(&self, endpoint: &str, fields: Value) -> RequestBuilder {
        let form = changed(json!({ "client_id": self.id }), fields);
        self.app.http().post(format!("{}/oauth/{endpoint}", self.app.url())).form(&form)
    }
}
