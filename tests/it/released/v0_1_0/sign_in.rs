//! What 0.1.0 stored of sign-ins. A dump leaves secrets out, so the rows are written here, in that
//! release's formats and before today's migrations run.

use areaway_core::host::{Seal, SecretKind};
use areaway_oauth::NamedToken;
use areaway_store::sql;
use areaway_testkit::{Value, json};
use aws_lc_rs::digest::{SHA256, digest};
use aws_lc_rs::hmac;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jiff::{SignedDuration, Timestamp};
use uuid::Uuid;

use super::old::Old;
use crate::sign_in::actors::{Assistant, REDIRECT, Tokens};
use crate::tokens::issuer::{encode, in_seconds};

const SECRET: &str = "the secret of this installation";
const ISSUER: &str = "https://id.acme.example";

fn fingerprint(text: &str) -> String {
    encode(digest(&SHA256, text.as_bytes()))
}

fn refresh_token(grant: Uuid) -> String {
    let body = format!("{}.{}", grant.simple(), encode([7; 32]));
    let mut mac = hmac::Context::with_key(&hmac::Key::new(hmac::HMAC_SHA256, SECRET.as_bytes()));
    for part in ["issued", &body] {
        mac.update(&(part.len() as u64).to_be_bytes());
        mac.update(part.as_bytes());
    }
    format!("{body}.{}", encode(mac.sign()))
}

#[tokio::test(flavor = "multi_thread")]
async fn connections_keys_and_printed_tokens_go_on_working_and_can_be_ended() {
    let old = Old::load().await;
    let ada = old.user("ada").await;
    let grant = Uuid::new_v4();
    let key = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING).unwrap();
    let yesterday = Timestamp::now() - SignedDuration::from_hours(24);
    let tomorrow = Timestamp::now() + SignedDuration::from_hours(24);
    old.write(sql!("INSERT INTO oauth_secrets VALUES ('seal', $1)", SECRET)).await;
    let private_key = encode(key.to_pkcs8v1().unwrap());
    let insert = "INSERT INTO oauth_keys VALUES ('old', $1, $2, $3)";
    old.write(sql!(insert, private_key, yesterday, tomorrow)).await;
    let insert = "INSERT INTO oauth_clients VALUES ('', 'helpful', 'Helpful', $1, NULL, NULL)";
    old.write(sql!(insert, json!([REDIRECT]))).await;
    let insert = "INSERT INTO oauth_grants
        VALUES ($1, $2, 'helpful', 'Helpful', $3, 'mcp:read', 'code', 'pkce', $4, NULL, $5, $5, $6)";
    let hash = fingerprint(&refresh_token(grant));
    old.write(sql!(insert, grant, ada, REDIRECT, hash, yesterday, tomorrow)).await;

    let app = old.upgrade("").await;
    let tokens_of = |client: &str| {
        let header = json!({ "alg": "ES256", "typ": "at+jwt", "kid": "old" });
        let claims = json!({
            "iss": app.url(), "aud": app.mcp_url(), "sub": ada, "client_id": client,
            "scope": "mcp:read", "iat": in_seconds(-60), "exp": in_seconds(600), "jti": "j",
        });
        let message = format!("{}.{}", encode(header.to_string()), encode(claims.to_string()));
        let signature = key.sign(&SystemRandom::new(), message.as_bytes()).unwrap();
        Tokens { access: format!("{message}.{}", encode(signature)), refresh: refresh_token(grant) }
    };

    let connected = tokens_of("helpful");
    assert!(connected.whoami(&app).await.is_ok());
    let renewed = Assistant::known_as(&app, "helpful").refresh(&connected).await.tokens();
    assert_eq!(renewed.whoami(&app).await.unwrap()["name"], "Ada Okafor");
    let header = BASE64_URL_SAFE_NO_PAD.decode(renewed.access.split('.').next().unwrap()).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&header).unwrap()["kid"], "old");

    let printed = tokens_of("areaway-cli");
    assert!(printed.whoami(&app).await.is_ok());
    let listed = NamedToken::all(app.store(), Some(ada)).await.unwrap();
    app.provider().revoke_token(&listed[0]).await.unwrap();
    assert_eq!(printed.whoami(&app).await, Err(401));
    assert!(renewed.whoami(&app).await.is_ok());

    let revoke = json!({ "token": connected.access });
    Assistant::known_as(&app, "helpful").post("revoke", revoke).send().await.unwrap();
    assert_eq!(connected.whoami(&app).await, Err(401));
    assert_eq!(renewed.whoami(&app).await, Err(401));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_secrets_are_encrypted_by_themselves_and_stay_the_same() {
    let old = Old::load().await;
    old.write(sql!("INSERT INTO server_secrets VALUES ('seal', $1)", SECRET)).await;
    old.write(sql!("INSERT INTO oauth_secrets VALUES ('seal', $1)", SECRET)).await;
    let in_the_clear = async || {
        let select = "SELECT name FROM server_secrets WHERE secret = $1
                      UNION ALL SELECT id FROM secret_versions WHERE secret = $1";
        old.store().await.look_up::<(String,)>(sql!(select, SECRET)).await.unwrap().len()
    };

    let app = old.upgrade("master_key = 'thirty-two characters, or more than that'").await;

    // Replicas without the master key may still be running.
    assert_eq!(in_the_clear().await, if app.store().is_postgres() { 4 } else { 0 });
    let later = Timestamp::now() + SignedDuration::from_hours(2);
    app.gate().keyring().tidy(later).await.unwrap();
    assert_eq!(in_the_clear().await, 0);
    let restarted = app.replica().await;
    let keyring = restarted.gate().keyring();
    assert_eq!(keyring.lasting_secret("seal").await.unwrap(), SECRET);
    for kind in [SecretKind::Server, SecretKind::SignIn, SecretKind::Upstreams] {
        let seal = keyring.seal(kind).await.unwrap();
        assert_eq!(seal.sign(&["text"]), Seal::new(SECRET).sign(&["text"]));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn disabled_people_and_earlier_removals_stay_as_they_were() {
    let old = Old::load().await;
    let [ada, bo, gil] = [old.user("ada").await, old.user("bo").await, old.user("gil").await];
    old.write(sql!("UPDATE users SET disabled = TRUE WHERE id = $1", bo)).await;
    let select = sql!("SELECT area_id FROM members WHERE user_id = $1", ada);
    let (legal,): (Uuid,) = old.store().await.look_up(select).await.unwrap()[0];
    // Gil's group gave him admin there, and he was removed. Only the digest of his claims tells.
    let said = json!(["gil@acme.example", "Gil", { legal.to_string(): "admin" }]);
    let insert = "INSERT INTO identities VALUES ($1, 'gil', $2, 'gil@acme.example', $3, 0)";
    old.write(sql!(insert, ISSUER, gil, fingerprint(&said.to_string()))).await;

    let groups = format!("groups = [{{ value = 'heads', area = '{legal}', role = 'admin' }}]");
    let app = old.upgrade(&groups).await;

    for name in ["Gil", "Gil Renamed"] {
        let raw = json!({
            "sub": "gil", "name": name, "email": "gil@acme.example", "email_verified": true,
            "groups": ["heads"],
        });
        let raw = raw.as_object().unwrap().clone();
        let claims = areaway_tokens::Claims::read(raw, ISSUER, false, &Default::default());
        assert_eq!(app.directory().sign_in(&claims.unwrap()).await.unwrap().id, gil);
    }
    let status = async |user: Uuid| {
        let select = "SELECT status FROM members WHERE area_id = $1 AND user_id = $2";
        app.store().look_up::<(String,)>(sql!(select, legal, user)).await.unwrap().pop()
    };
    assert_eq!(status(gil).await, None);
    assert_eq!(status(bo).await.unwrap().0, "disabled");
    assert_eq!(status(ada).await.unwrap().0, "active");
}
