//! Opens a record as if its server had just stopped, so that nothing in it expires with the calendar.

use std::path::Path;

use areaway_oauth::SIGNING_KEYS;
use areaway_store::{Reach, Store, sql};
use areaway_testkit::{TestApp, TestDatabase, Value};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jiff::{SignedDuration, Timestamp};

use crate::released::data::load;
use crate::released::read;
use crate::tokens::issuer::encode;

/// Today's server on a release's record.
pub(super) struct Upgraded {
    pub(super) app: TestApp,
    /// What the installation's people held.
    pub(super) secrets: Value,
    age: SignedDuration,
    _database: TestDatabase,
}

impl Upgraded {
    pub(super) async fn from_record(record: &Path) -> Self {
        let database = TestDatabase::create().await;
        let folder = load(record, &database).await;
        let secrets: Value = serde_json::from_str(&read(&folder, "secrets.json")).unwrap();
        let recorded: Timestamp = secrets["recordedAt"].as_str().unwrap().parse().unwrap();
        // The recording took some seconds, and none of its past may become the future.
        let moved_to = Timestamp::now() - SignedDuration::from_mins(2);
        move_times(&database, recorded, moved_to).await;

        let config = format!(
            "database_url = '{}'\nfiles.dir = {:?}\npublic_url = {}\nmaster_key = {}",
            database.url(),
            database.data_dir().join("files"),
            secrets["publicUrl"],
            secrets["masterKey"],
        );
        let app = TestApp::builder().config(config).start().await;
        Self { app, secrets, age: moved_to.duration_since(recorded), _database: database }
    }

    pub(super) fn text(&self, name: &str) -> &str {
        self.secrets[name].as_str().unwrap()
    }

    /// A recorded token with its times moved too, and so signed again with the key that signed it.
    pub(super) async fn token(&self, name: &str) -> String {
        let parts: Vec<&str> = self.text(name).split('.').collect();
        let header = decode(parts[0]);
        let mut claims = decode(parts[1]);
        for time in ["iat", "exp"] {
            claims[time] = Value::from(claims[time].as_i64().unwrap() + self.age.as_secs());
        }

        let id = header["kid"].as_str().unwrap();
        let select = sql!("SELECT private_key FROM oauth_keys WHERE id = $1", id);
        let stored: Vec<(String,)> = self.app.store().look_up(select).await.unwrap();
        let key = self.app.gate().keyring().reveal(SIGNING_KEYS, id, &stored[0].0).await.unwrap();
        let key = BASE64_URL_SAFE_NO_PAD.decode(key).unwrap();
        let key = EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &key).unwrap();

        let message = format!("{}.{}", parts[0], encode(claims.to_string()));
        let signature = key.sign(&SystemRandom::new(), message.as_bytes()).unwrap();
        format!("{message}.{}", encode(signature))
    }
}

fn decode(part: &str) -> Value {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).unwrap()).unwrap()
}

/// Moves every stored time since `from` by the same span, but for those that the audit chain signs.
async fn move_times(database: &TestDatabase, from: Timestamp, to: Timestamp) {
    let store = Store::open(database.url(), 1).await.unwrap();
    // On SQLite a time is an integer, which only its size tells from others.
    let time_type = if store.is_postgres() { "timestamptz" } else { "integer" };
    let until = from + SignedDuration::from_hours(10 * 365 * 24);

    let mut tx = store.write_unisolated(Reach::AllAreas).await.unwrap();
    let mut tables = tx.describe().await.unwrap();
    tables.retain(|name, _| !name.starts_with("audit_"));
    for (table, found) in tables {
        for column in found.columns.iter().filter(|column| column.sql_type == time_type) {
            let time = format!("\"{}\"", column.name);
            let update = format!(
                "UPDATE \"{table}\" SET {time} = $3 + ({time} - $1) WHERE {time} BETWEEN $1 AND $2"
            );
            tx.execute(sql!(update, from, until, to)).await.unwrap();
        }
    }
    tx.commit().await.unwrap();
}
