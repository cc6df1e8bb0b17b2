//! Reads who a token speaks for, once its signature and lifetime have been checked.

use serde_json::{Map, Value};

use crate::ProviderSettings;

/// What a verified token says.
#[derive(Clone, Debug, Default)]
pub struct Claims {
    /// The configured issuer, also when the token used one of its other spellings.
    pub issuer: String,
    /// The person's id at that issuer.
    pub subject: String,
    /// An id under which the same person may have been stored before.
    pub former_subject: Option<String>,
    /// The id of the key that signed the token.
    pub key_id: Option<String>,
    /// Whether the built-in provider issued it, in which case the subject is our own user id.
    pub built_in: bool,
    /// The OAuth client that holds the token.
    pub client: Option<String>,
    /// The granted scopes, without the provider's prefix.
    pub scopes: Vec<String>,
    /// The person's address in lower case, only if it can be trusted.
    pub email: Option<String>,
    /// The person's name.
    pub name: Option<String>,
    /// Every claim, as sent.
    pub raw: Map<String, Value>,
}

type Raw = Map<String, Value>;

const CLIENT_CLAIMS: [&str; 4] = ["client_id", "azp", "cid", "appid"];

impl Claims {
    /// The claim with which the built-in provider marks a token that has no person to ask.
    pub const UNATTENDED: &str = "unattended";
    /// The claim that marks what the server itself has read for a service user's token.
    pub const SERVICE: &str = "service";

    /// Reads claims that have been verified, by a signature or by how they were fetched.
    pub fn read(
        raw: Raw,
        issuer: &str,
        built_in: bool,
        settings: &ProviderSettings,
    ) -> Result<Self, String> {
        let required = |name| text(&raw, name).ok_or(format!("the claim `{name}` is missing"));
        let sub = required("sub")?;
        let subject = required(&settings.subject_claim)?.to_owned();
        if let Some(sign) = machine_sign(&raw, sub) {
            return Err(format!("it was issued to an application, not for a person: {sign}"));
        }
        let by_entra_oid = settings.subject_claim == "oid" && has_entra_subject(&raw);
        Ok(Self {
            issuer: issuer.to_owned(),
            former_subject: by_entra_oid.then(|| sub.to_owned()),
            subject,
            key_id: None,
            built_in,
            client: CLIENT_CLAIMS.iter().find_map(|name| text(&raw, name)).map(str::to_owned),
            scopes: scopes(&raw, &settings.scope_prefix),
            email: trusted_email(&raw, settings),
            name: text(&raw, "name").map(str::to_owned),
            raw,
        })
    }

    /// A claim by its name, or by a path such as `realm_access.roles`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.raw.get(name).or_else(|| {
            let (first, rest) = name.split_once('.')?;
            rest.split('.').try_fold(self.raw.get(first)?, |value, key| value.get(key))
        })
    }

    /// Whether a claim is this text, or is a list that has it.
    pub fn holds(&self, name: &str, wanted: &str) -> bool {
        match self.get(name) {
            Some(Value::Array(values)) => values.iter().any(|value| value == wanted),
            other => other.is_some_and(|value| value == wanted),
        }
    }

    /// Whether the token says that the person has this claim, but leaves it out. Entra ID does so
    /// with the groups of someone who has too many.
    pub fn withholds(&self, name: &str) -> bool {
        let is_elsewhere = self.raw.get("_claim_names").is_some_and(|all| all.get(name).is_some());
        let has_groups = self.raw.get("hasgroups").is_some_and(|it| *it == true || *it == "true");
        (is_elsewhere || (has_groups && name == "groups")) && self.get(name).is_none()
    }

    /// Whether the operator made it for a script. Another provider's claim of that name means nothing.
    pub fn is_unattended(&self) -> bool {
        self.built_in && self.raw.get(Self::UNATTENDED) == Some(&Value::Bool(true))
    }

    /// Whether they stand for a service user's token, which is no JWT and so has no signing key.
    pub fn is_service_token(&self) -> bool {
        self.built_in && self.key_id.is_none() && self.raw.contains_key(Self::SERVICE)
    }

    /// When the token was issued, in seconds since 1970.
    pub fn issued_at(&self) -> Option<i64> {
        self.raw.get("iat")?.as_f64().map(|seconds| seconds as i64)
    }
}

/// Whether these are Entra ID's claims, in which `sub` differs for each application and `oid` does
/// not. The issuer must name the tenant, because elsewhere `oid` can be a whole organization's id.
pub fn has_entra_subject(raw: &Map<String, Value>) -> bool {
    let (Some(issuer), Some(tenant)) = (text(raw, "iss"), text(raw, "tid")) else { return false };
    let is_entra = issuer.ends_with(&format!("/{tenant}/v2.0"))
        || issuer == format!("https://sts.windows.net/{tenant}/");
    is_entra && text(raw, "oid").is_some()
}

/// A claim that is text, and that a database can store.
pub(crate) fn text<'a>(raw: &'a Raw, name: &str) -> Option<&'a str> {
    raw.get(name)?.as_str().filter(|text| !text.is_empty() && !text.contains('\0'))
}

/// A claim that may be one string or an array of them.
pub(crate) fn texts<'a>(raw: &'a Raw, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let values = match raw.get(name) {
        Some(Value::Array(values)) => values.as_slice(),
        Some(value) => std::slice::from_ref(value),
        None => &[],
    };
    values.iter().filter_map(Value::as_str)
}

/// Each provider marks a client-credentials token in a way of its own.
fn machine_sign(raw: &Raw, sub: &str) -> Option<&'static str> {
    let has = |name| raw.contains_key(name);
    let username = text(raw, "preferred_username").unwrap_or_default();
    let mut clients = CLIENT_CLAIMS.iter().filter_map(|name| text(raw, name));
    let account = |client: &str| format!("service-account-{client}");
    if clients.clone().any(|client| client == sub) {
        Some("its subject is the client")
    } else if clients.clone().any(|client| sub.strip_suffix("@clients") == Some(client)) {
        Some("its subject is an Auth0 client")
    } else if clients.any(|client| username.eq_ignore_ascii_case(&account(client)))
        // A client without the `profile` scope has no user name, but it has these.
        || has("clientHost")
        || has("clientAddress")
    {
        Some("its subject is a Keycloak service account")
    } else if has("tid") && has("oid") && !has("scp") && !has("scope") && !has("nonce") {
        // An ID token has no `scp` either, but answers a person's sign-in and so has a nonce.
        Some("it is an Entra ID token without `scp`")
    } else {
        None
    }
}

fn scopes(raw: &Raw, prefix: &str) -> Vec<String> {
    let granted = texts(raw, "scope").chain(texts(raw, "scp")).flat_map(str::split_whitespace);
    let mut scopes = Vec::new();
    for scope in granted.map(|scope| scope.strip_prefix(prefix).unwrap_or(scope).to_owned()) {
        if !scopes.contains(&scope) {
            scopes.push(scope);
        }
    }
    scopes
}

fn trusted_email(raw: &Raw, settings: &ProviderSettings) -> Option<String> {
    let email = text(raw, &settings.email_claim)?.trim().to_lowercase();
    let (_, domain) = email.rsplit_once('@')?;
    if text(raw, "iss").is_some_and(is_google) && !google_manages(raw, domain) {
        return None;
    }
    // Cognito sends the boolean as text.
    let verified = raw.get(&format!("{}_verified", settings.email_claim));
    let vouched = verified.is_some_and(|value| *value == true || *value == "true");
    let trusted = settings.trusted_email_domains.iter().any(|it| it.eq_ignore_ascii_case(domain));
    (vouched || trusted).then_some(email)
}

/// Whether this is Google's issuer, in either of its spellings.
pub fn is_google(issuer: &str) -> bool {
    matches!(issuer, "https://accounts.google.com" | "accounts.google.com")
}

/// Anyone who could once read an address can open a personal Google account with it, which stays
/// "verified" for good. Only an account of that domain's Workspace has the domain in `hd`.
fn google_manages(raw: &Raw, domain: &str) -> bool {
    matches!(domain, "gmail.com" | "googlemail.com")
        || text(raw, "hd").is_some_and(|hosted| hosted.eq_ignore_ascii_case(domain))
}
