//! What the commands remember about one installation.

use areaway_store::{Migration, Migrations, Reach, Store, sql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;

const TABLE: &str = "CREATE TABLE installation (name TEXT PRIMARY KEY, value TEXT NOT NULL);";

pub(crate) static MIGRATIONS: Migrations = Migrations {
    name: "cli",
    after: &[],
    steps: &[Migration { name: "0001_installation", sqlite: TABLE, postgres: TABLE }],
    unwalled: &[("installation", "it describes the server, and holds no area's data")],
};

/// One remembered fact, kept as JSON under its name.
pub(crate) trait Fact: Serialize + DeserializeOwned {
    const NAME: &str;

    async fn load(store: &Store) -> Result<Option<Self>> {
        let select = sql!("SELECT value FROM installation WHERE name = $1", Self::NAME);
        let row: Option<(String,)> = store.read(Reach::NoArea).await?.one(select).await?;
        Ok(row.map(|(value,)| serde_json::from_str(&value)).transpose()?)
    }

    async fn save(&self, store: &Store) -> Result<()> {
        self.insert(store, "DO UPDATE SET value = excluded.value").await
    }

    async fn save_if_absent(&self, store: &Store) -> Result<()> {
        self.insert(store, "DO NOTHING").await
    }

    async fn insert(&self, store: &Store, on_conflict: &str) -> Result<()> {
        let insert = format!(
            "INSERT INTO installation (name, value) VALUES ($1, $2) ON CONFLICT (name) {on_conflict}"
        );
        let mut tx = store.write_unisolated(Reach::NoArea).await?;
        tx.execute(sql!(insert, Self::NAME, serde_json::to_string(self)?)).await?;
        Ok(tx.commit().await?)
    }
}

/// Where the server last ran. It lets `token` name the right audience without the same flags.
#[derive(serde::Deserialize, Serialize)]
pub(crate) struct LastAddress {
    pub(crate) listen: String,
    pub(crate) public_url: String,
    pub(crate) base_path: String,
    /// The external provider that it trusted, if any.
    pub(crate) issuer: Option<String>,
}

impl Fact for LastAddress {
    const NAME: &str = "address";
}
