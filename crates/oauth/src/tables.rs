//! The tables, and the removal of what has expired in them.

use areaway_store::{Migration, Migrations, Reach, Result, Statement, Store, sql};
use jiff::Timestamp;
use uuid::Uuid;

const PERSONAL: &str = "a person signs in before choosing any area";
const SHARED: &str = "belongs to the server as a whole";

/// This crate's migrations. Apply them in every mode, so that a server can change modes.
pub static MIGRATIONS: Migrations = Migrations {
    name: "oauth",
    after: &["core"],
    steps: &[
        Migration {
            name: "0001_sign_in",
            sqlite: include_str!("../migrations/sqlite/0001_sign_in.sql"),
            postgres: include_str!("../migrations/postgres/0001_sign_in.sql"),
        },
        Migration {
            name: "0002_named_tokens",
            sqlite: include_str!("../migrations/sqlite/0002_named_tokens.sql"),
            postgres: include_str!("../migrations/postgres/0002_named_tokens.sql"),
        },
        Migration {
            name: "0003_page_sign_in",
            sqlite: include_str!("../migrations/sqlite/0003_page_sign_in.sql"),
            postgres: include_str!("../migrations/postgres/0003_page_sign_in.sql"),
        },
        Migration {
            name: "0004_rotating_secret",
            sqlite: include_str!("../migrations/sqlite/0004_rotating_secret.sql"),
            postgres: include_str!("../migrations/postgres/0004_rotating_secret.sql"),
        },
        Migration {
            name: "0005_access_epoch",
            sqlite: include_str!("../migrations/sqlite/0005_access_epoch.sql"),
            postgres: include_str!("../migrations/postgres/0005_access_epoch.sql"),
        },
    ],
    unwalled: &[
        ("oauth_clients", SHARED),
        ("oauth_grants", PERSONAL),
        ("oauth_keys", SHARED),
        ("oauth_page_clients", SHARED),
        ("oauth_page_sessions", PERSONAL),
        ("oauth_passwords", PERSONAL),
        ("oauth_sessions", PERSONAL),
        ("oauth_spent_tokens", PERSONAL),
        ("oauth_throttles", SHARED),
        ("oauth_tokens", PERSONAL),
        ("oauth_turns", SHARED),
    ],
};

/// Runs statements that need no isolation in one transaction, and counts the changed rows.
pub(crate) async fn write(
    store: &Store,
    statements: impl IntoIterator<Item = Statement, IntoIter: Send>,
) -> Result<usize> {
    let mut tx = store.write_unisolated(Reach::NoArea).await?;
    let mut changed = 0;
    for statement in statements {
        changed += tx.execute(statement).await?;
    }
    tx.commit().await.map(|()| changed)
}

/// Runs statements only if `condition` selects an id, and says whether it did. The transaction is
/// serializable, so nothing that it adds can slip past a revocation that runs at the same time.
pub(crate) async fn write_if(
    store: &Store,
    condition: &Statement,
    statements: &[Statement],
) -> Result<bool> {
    let write = store.transact(Reach::NoArea, |tx| {
        Box::pin(async move {
            if tx.one::<(Uuid,)>(condition.clone()).await?.is_none() {
                return Ok(false);
            }
            for statement in statements {
                tx.execute(statement.clone()).await?;
            }
            Ok(true)
        })
    });
    write.await
}

/// Every statement that adds to a table goes with this one, so the tables need no timer.
pub(crate) fn sweep(table: &'static str) -> Statement {
    sql!(format!("DELETE FROM {table} WHERE expires_at <= $1"), Timestamp::now())
}
