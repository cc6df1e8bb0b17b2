use std::path::Path;

use areaway_store::{Reach, Result, Store, sql};
use tempfile::TempDir;
use uuid::Uuid;

/// Stands in for a role that row-level security would not bind.
const ORDINARY_ROLE: &str = "areaway_test";

/// An empty database and a data folder, both removed on drop.
pub struct TestDatabase {
    folder: TempDir,
    url: String,
    /// On PostgreSQL: the server's URL, and the schema made there.
    schema: Option<(String, String)>,
}

impl TestDatabase {
    /// SQLite, or a schema at `AREAWAY_TEST_DATABASE_URL` that an ordinary role owns.
    pub async fn create() -> Self {
        let folder = tempfile::tempdir().expect("cannot create a temporary folder");
        let server = std::env::var("AREAWAY_TEST_DATABASE_URL").unwrap_or_default();
        if server.is_empty() {
            let url = format!("sqlite://{}", folder.path().join("areaway.db").display());
            return Self { folder, url, schema: None };
        }
        let schema = format!("test_{}", Uuid::new_v4().simple());
        let url = create_schema(&server, &schema).await.expect("AREAWAY_TEST_DATABASE_URL");
        Self { folder, url, schema: Some((server, schema)) }
    }

    /// What to give as `--database-url`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// What to give as `--data-dir`.
    pub fn data_dir(&self) -> &Path {
        self.folder.path()
    }
}

async fn create_schema(server: &str, schema: &str) -> Result<String> {
    let store = Store::open(server, 1).await?;
    // The name lets the clean-up find this schema's connections.
    let mut query = format!("application_name={schema}&options=-csearch_path%3D{schema}");
    if store.bypasses_row_security().await? {
        let role = format!("CREATE ROLE {ORDINARY_ROLE}");
        // It is there after the first test; if it cannot be made, the next statement says so.
        execute(&store, [role]).await.ok();
        execute(&store, [format!("CREATE SCHEMA {schema} AUTHORIZATION {ORDINARY_ROLE}")]).await?;
        query += &format!("%20-crole%3D{ORDINARY_ROLE}");
    } else {
        execute(&store, [format!("CREATE SCHEMA {schema}")]).await?;
    }
    Ok(format!("{server}{}{query}", if server.contains('?') { '&' } else { '?' }))
}

async fn drop_schema(server: &str, schema: &str) -> Result<()> {
    let statements = [
        // The test's runtime is waiting for us, so it would never release their locks.
        format!(
            "DO 'BEGIN PERFORM pg_terminate_backend(pid) FROM pg_stat_activity \
             WHERE application_name = ''{schema}''; END'"
        ),
        "SET LOCAL client_min_messages = warning".into(),
        format!("DROP SCHEMA {schema} CASCADE"),
    ];
    execute(&Store::open(server, 1).await?, statements).await
}

async fn execute(store: &Store, statements: impl IntoIterator<Item = String>) -> Result<()> {
    let mut tx = store.write_unisolated(Reach::NoArea).await?;
    for statement in statements {
        tx.execute(sql!(statement)).await?;
    }
    tx.commit().await
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        let Some((server, schema)) = self.schema.take() else { return };
        // A runtime cannot be entered from within another, hence the thread.
        let cleaning = std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let runtime = runtime.expect("cannot start a runtime");
            if let Err(error) = runtime.block_on(drop_schema(&server, &schema)) {
                eprintln!("cannot drop the schema {schema}: {error}");
            }
        });
        cleaning.join().ok();
    }
}
