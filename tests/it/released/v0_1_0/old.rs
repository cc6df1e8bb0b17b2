//! The demo of 0.1.0 before today's migrations run, for a test to put into a state that the demo
//! lacks.

use std::path::PathBuf;

use areaway_store::{Reach, Statement, Store, sql};
use areaway_testkit::{TestApp, TestDatabase};
use uuid::Uuid;

use crate::released::data::load;
use crate::released::releases;

pub(super) struct Old {
    pub(super) release: PathBuf,
    pub(super) database: TestDatabase,
}

impl Old {
    pub(super) async fn load() -> Self {
        let release = releases().into_iter().find(|it| it.ends_with("0.1.0")).unwrap();
        let database = TestDatabase::create().await;
        load(&release, &database).await;
        Self { release, database }
    }

    /// None is kept, because the upgrade refuses a SQLite file that is open elsewhere.
    pub(super) async fn store(&self) -> Store {
        Store::open(self.database.url(), 1).await.unwrap()
    }

    pub(super) async fn user(&self, name: &str) -> Uuid {
        let select = sql!("SELECT id FROM users WHERE email = $1", format!("{name}@acme.example"));
        self.store().await.look_up::<(Uuid,)>(select).await.unwrap()[0].0
    }

    pub(super) async fn write(&self, statement: Statement) {
        let mut tx = self.store().await.write_unisolated(Reach::AllAreas).await.unwrap();
        tx.execute(statement).await.unwrap();
        tx.commit().await.unwrap();
    }

    pub(super) async fn upgrade(&self, config: &str) -> TestApp {
        let config = format!("database_url = '{}'\n{config}", self.database.url());
        TestApp::builder().config(config).start().await
    }
}
