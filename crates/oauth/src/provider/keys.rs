//! The signing keys. A key is published before it signs, and until its last token has expired.

use areaway_store::{Error, Reach, Result, Statement, Store, sql};
use areaway_tokens::KeySource;
use async_trait::async_trait;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as P256, EcdsaKeyPair, KeyPair as _};
use jiff::{SignedDuration, Timestamp};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::secrets::{decode, encode};
use crate::tables::write;

/// Longer than a replica's pause between two looks for an unknown key.
const NOTICE: SignedDuration = SignedDuration::from_secs(10);
/// Verifiers allow for clocks that differ.
const SKEW: SignedDuration = SignedDuration::from_mins(2);
const MAX_AGE: SignedDuration = SignedDuration::from_hours(90 * 24);
const ALL_KEYS: &str = "SELECT id, private_key FROM oauth_keys ORDER BY signs_from DESC";

/// What becomes of the earlier keys when a new one is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// They verify until the tokens that they signed have expired.
    Gradual,
    /// They are deleted, as after a leak. Clients refresh; minted tokens are lost.
    Immediate,
}

impl Rotation {
    pub(super) fn statements(self) -> Vec<Statement> {
        match self {
            Self::Gradual => vec![new_key(Timestamp::now() + NOTICE)],
            Self::Immediate => vec![
                sql!("DELETE FROM oauth_keys"),
                sql!("DELETE FROM oauth_tokens"),
                sql!("DELETE FROM links WHERE client_id IS NOT NULL"),
                new_key(Timestamp::now() - SKEW),
            ],
        }
    }
}

#[derive(Clone)]
pub(super) struct Keys(Store);

impl Keys {
    pub(super) async fn open(store: Store) -> Result<Self> {
        let keys = Self(store);
        // The first key has no replica to wait for, whatever their clocks say.
        keys.add_unless_newer(Timestamp::UNIX_EPOCH, Timestamp::now() - SKEW).await.map(|()| keys)
    }

    async fn add_unless_newer(&self, than: Timestamp, signs_from: Timestamp) -> Result<()> {
        let add = self.0.transact(Reach::NoArea, |tx| {
            Box::pin(async move {
                let newer = sql!("SELECT id FROM oauth_keys WHERE signs_from > $1", than);
                if tx.one::<(String,)>(newer).await?.is_none() {
                    tx.execute(new_key(signs_from)).await?;
                }
                Ok(())
            })
        });
        add.await
    }

    /// Anyone may ask for these, so they are read through the pool.
    pub(super) async fn published(&self) -> Result<Value> {
        self.0.read(Reach::NoArea).await?.all(sql!(ALL_KEYS)).await.map(key_set)
    }

    pub(super) async fn sign(&self, claims: &Value, expires: Timestamp) -> Result<String> {
        let now = Timestamp::now();
        let current = "SELECT id, private_key, signs_from, needed_until FROM oauth_keys
                       WHERE signs_from <= $1 ORDER BY signs_from DESC LIMIT 1";
        let current = self.0.read(Reach::NoArea).await?.one(sql!(current, now)).await?;
        let (id, key, signs_from, needed_until): (String, String, Timestamp, Timestamp) =
            current.ok_or_else(|| Error::Setup("no signing key is valid yet".into()))?;
        if needed_until < expires + SKEW {
            // With a margin, so that a busy server writes here once a minute at most.
            let until = expires + SKEW + SignedDuration::from_mins(1);
            let keep =
                "UPDATE oauth_keys SET needed_until = $2 WHERE id = $1 AND needed_until < $2";
            let retire = "DELETE FROM oauth_keys WHERE signs_from < $1 AND needed_until < $2";
            write(&self.0, [sql!(keep, &id, until), sql!(retire, signs_from, now)]).await?;
        }
        if signs_from < now - MAX_AGE {
            self.add_unless_newer(signs_from, now + NOTICE).await?;
        }
        let mut header = Header::new(Algorithm::ES256);
        (header.kid, header.typ) = (Some(id), Some("at+jwt".into()));
        let key = EncodingKey::from_ec_der(&decode(&key).unwrap_or_default());
        jsonwebtoken::encode(&header, claims, &key)
            .map_err(|error| Error::Setup(format!("the signing key is unusable: {error}")))
    }
}

fn new_key(signs_from: Timestamp) -> Statement {
    let key = EcdsaKeyPair::generate(&P256).and_then(|pair| pair.to_pkcs8v1());
    sql!(
        "INSERT INTO oauth_keys (id, private_key, signs_from, needed_until) VALUES ($1, $2, $3, $3)",
        Uuid::new_v4().simple().to_string(),
        encode(key.expect("the system gives random bytes")),
        signs_from,
    )
}

#[async_trait]
impl KeySource for Keys {
    /// Admission waits for this, so it uses admission's own connection.
    async fn jwks(&self) -> Result<Value, String> {
        self.0.look_up(sql!(ALL_KEYS)).await.map(key_set).map_err(|error| error.to_string())
    }
}

fn key_set(rows: Vec<(String, String)>) -> Value {
    json!({"keys": rows.into_iter().filter_map(public_key).collect::<Value>()})
}

fn public_key((id, private_key): (String, String)) -> Option<Value> {
    let pair = EcdsaKeyPair::from_pkcs8(&P256, &decode(&private_key)?).ok()?;
    // An uncompressed point: one byte that says so, then both coordinates.
    let (x, y) = pair.public_key().as_ref()[1..].split_at(32);
    Some(json!({
        "kty": "EC", "crv": "P-256", "use": "sig", "alg": "ES256",
        "kid": id, "x": encode(x), "y": encode(y),
    }))
}
