//! The shape of each well-known provider's tokens, with the settings that its recipe gives.
//! The claims are modelled on the providers' tokens; none of the providers runs here.

use areaway_testkit::json;

use super::issuer::{Key, Trusted};
use crate::transport::send;

#[tokio::test]
async fn keycloak() {
    let key = Key::new("RS256", "k1");
    let found_at = "/realms/acme/.well-known/openid-configuration";
    let trusted = Trusted::at("/realms/acme", found_at, &[&key], "").await;
    let mapped = json!([trusted.app.mcp_url(), "account"]);
    let person = json!({
        "aud": mapped, "azp": "assistant", "typ": "Bearer", "scope": "profile email mcp:read",
        "preferred_username": "ada", "email": "ada@acme.example", "email_verified": true,
    });
    assert_eq!(trusted.whoami(&key, person).await["email"], "ada@acme.example");
    assert_eq!(trusted.status(&key, json!({ "aud": "account", "azp": "assistant" })).await, 401);
    let service = json!({ "azp": "batch", "preferred_username": "service-account-batch" });
    assert_eq!(trusted.status(&key, service).await, 401);
    // A client that registered with a `scope` gets no user name before Keycloak 26.8.
    for note in ["clientHost", "clientAddress"] {
        assert_eq!(trusted.status(&key, json!({ "azp": "batch", note: "192.0.2.1" })).await, 401);
    }
}

#[tokio::test]
async fn google() {
    const GOOGLE: &str = "https://accounts.google.com";
    let key = Key::new("RS256", "k1");
    let settings =
        format!("extra_issuers = ['{GOOGLE}']\ntrusted_email_domains = ['acme.example']");
    let trusted = Trusted::start(&[&key], &settings).await;
    let ada = trusted.app.directory().add_user("ada@acme.example", None).await.unwrap();
    let account = async |sub: &str, email: &str, hd: Option<&str>| {
        let claims =
            json!({ "iss": GOOGLE, "sub": sub, "email": email, "email_verified": true, "hd": hd });
        trusted.whoami(&key, claims).await
    };
    for (sub, hd) in [("personal", None), ("foreign", Some("other.example"))] {
        let me = account(sub, "ada@acme.example", hd).await;
        assert_eq!(me.get("email"), None);
        assert_ne!(me["userId"], ada.id.to_string());
    }
    let workspace = account("workspace", "ada@acme.example", Some("acme.example")).await;
    assert_eq!(workspace["userId"], ada.id.to_string());
    assert_eq!(account("gmail", "bo@gmail.com", None).await["email"], "bo@gmail.com");
}

#[tokio::test]
async fn okta() {
    let key = Key::new("RS256", "k1");
    let found_at = "/oauth2/default/.well-known/openid-configuration";
    let trusted = Trusted::at("/oauth2/default", found_at, &[&key], "").await;
    let token = |sub| json!({ "sub": sub, "cid": "0oa1", "scope": null, "scp": ["mcp:read"] });
    let me = trusted.whoami(&key, token("ada@acme.example")).await;
    assert_eq!((&me["scopes"], me.get("email")), (&json!(["mcp:read"]), None));
    assert_eq!(trusted.status(&key, token("0oa1")).await, 401);
}

#[tokio::test]
async fn auth0() {
    let key = Key::new("RS256", "k1");
    let settings = "extra_audiences = ['https://api.acme.example']
                    email_claim = 'https://acme.example/email'";
    let trusted = Trusted::at("/", "/.well-known/openid-configuration", &[&key], settings).await;
    let audiences = json!(["https://api.acme.example", format!("{}userinfo", trusted.issuer)]);
    let person = json!({
        "sub": "auth0|64f1", "aud": audiences, "azp": "c1",
        "https://acme.example/email": "ada@acme.example", "https://acme.example/email_verified": true,
    });
    assert_eq!(trusted.whoami(&key, person).await["email"], "ada@acme.example");
    let no_slash = json!({ "iss": trusted.issuer.trim_end_matches('/') });
    assert_eq!(trusted.status(&key, no_slash).await, 401);
    let machine = json!({ "sub": "c1@clients", "azp": "c1", "gty": "client-credentials" });
    assert_eq!(trusted.status(&key, machine).await, 401);
}

#[tokio::test]
async fn entra_id() {
    let mut key = Key::new("RS256", "k1");
    key.jwk.as_object_mut().unwrap().remove("alg");
    let settings = "extra_issuers = ['https://sts.example/t1/']
                    extra_audiences = ['app-id', 'api://areaway']
                    scope_prefix = 'api://areaway/'
                    subject_claim = 'oid'
                    email_claim = 'preferred_username'
                    trusted_email_domains = ['acme.example']";
    let found_at = "/t1/v2.0/.well-known/openid-configuration";
    let trusted = Trusted::at("/t1/v2.0", found_at, &[&key], settings).await;
    let mut token = json!({
        "aud": "app-id", "sub": "pairwise-1", "oid": "o1", "tid": "t1", "azp": "c1", "scope": null,
        "scp": "mcp:read", "preferred_username": "Ada@acme.example",
    });
    let me = trusted.whoami(&key, token.clone()).await;
    assert_eq!((&me["email"], &me["scopes"]), (&json!("ada@acme.example"), &json!(["mcp:read"])));

    (token["iss"], token["aud"]) = ("https://sts.example/t1/".into(), "api://areaway".into());
    token["sub"] = "pairwise-2".into();
    assert_eq!(trusted.whoami(&key, token.clone()).await["userId"], me["userId"]);
    (token["scp"], token["roles"]) = (json!(null), json!(["mcp:read"]));
    assert_eq!(trusted.status(&key, token).await, 401);

    let challenge = send(trusted.app.http().post(trusted.app.mcp_url())).await;
    let scopes = "api://areaway/mcp:read api://areaway/mcp:write";
    assert!(challenge.header("www-authenticate").contains(scopes));
}

#[tokio::test]
async fn cognito() {
    let key = Key::new("RS256", "k1");
    let settings = "client_ids = ['c1']\nscope_prefix = 'areaway/'";
    let found_at = "/pool/.well-known/openid-configuration";
    let trusted = Trusted::at("/pool", found_at, &[&key], settings).await;
    let token = |sub, client, used_for| {
        let scope = "areaway/mcp:read";
        json!({ "aud": null, "sub": sub, "client_id": client, "token_use": used_for, "scope": scope })
    };
    assert_eq!(
        trusted.whoami(&key, token("u1", "c1", "access")).await["scopes"],
        json!(["mcp:read"])
    );
    for bad in [token("u1", "c2", "access"), token("u1", "c1", "id"), token("c1", "c1", "access")] {
        assert_eq!(trusted.status(&key, bad.clone()).await, 401, "{bad}");
    }
}

#[tokio::test]
async fn better_auth() {
    let key = Key::new("EdDSA", "k1");
    let found_at = "/.well-known/oauth-authorization-server/api/auth";
    let trusted = Trusted::at("/api/auth", found_at, &[&key], "").await;
    assert_eq!(trusted.status(&key, json!({ "azp": "c1", "sid": "s1" })).await, 200);
    assert_eq!(trusted.status(&key, json!({ "azp": "c1", "sub": null })).await, 401);
}
