//! Ends the access that a restored database holds.
//!
//! Whatever was revoked after the backup is live in it, and nothing there says which that is.
//! The database is not migrated, so that an earlier release can still open it. That is why tables
//! are named here, and not by the crates that own them, whose statements need today's schema.

use anyhow::Error;
use areaway_core::host::{FileKeeper, OperatorEvent};
use areaway_store::{Access, Reach, Statement, Store, sql};
use jiff::Timestamp;

use crate::Result;
use crate::config::Config;
use crate::database::Database;

/// Each row of these lets the holder of a secret act, with no new sign-in.
const CREDENTIALS: [&str; 11] = [
    "confirmations",
    "links",
    "oauth_grants",
    "oauth_keys",
    "oauth_page_sessions",
    "oauth_sessions",
    "oauth_tokens",
    "scim_tokens",
    "server_accounts",
    "server_sign_ins",
    "service_tokens",
];

const REPORT: &str = "\
Every token, connection, browser session and link has ended, since it may have been revoked after the backup.
Before you start the server, repeat what was done after the backup to end access: disabling or erasing users, removing
members, lowering roles, changing passwords, and `keys rotate secret` or `keys rotate upstreams` with --revoke.
Then make new tokens for scripts and SCIM. Users sign in and connect their accounts again, and those who have
yet to sign need a reminder, which has a new link.
";

/// Gives what the operator must still do.
pub(crate) async fn end_restored_access(config: &Config) -> Result<String> {
    let database = Database::connect(config, Access::Change).await?;
    let schema = database.found_schema().await?;
    let statements = endings(&database.store).await?;
    if schema.pending == 0 {
        let event = OperatorEvent {
            action: "operator.after_restore",
            command: "after-restore",
            user: None,
        };
        database.directory.operate(&statements, event).await.map_err(Error::msg)?;
    } else {
        // An earlier release's log cannot take today's events.
        let mut tx = database.store.write_unisolated(Reach::NoArea).await?;
        for statement in statements {
            tx.execute(statement).await?;
        }
        tx.commit().await?;
    }
    Ok(REPORT.to_owned())
}

async fn endings(store: &Store) -> Result<Vec<Statement>> {
    let mut tx = store.read(Reach::AllAreas).await?;
    let tables = tx.describe().await?;
    tx.commit().await?;

    let mut statements = Vec::new();
    for table in CREDENTIALS {
        if tables.contains_key(table) {
            statements.push(sql!(format!("DELETE FROM {table}")));
        }
    }
    // An external provider's tokens have no rows, and are refused by their time of issue.
    let users = tables.get("users");
    if users.is_some_and(|users| users.columns.iter().any(|column| column.name == "tokens_from")) {
        let refuse_earlier =
            "UPDATE users SET tokens_from = $1 WHERE tokens_from IS NULL OR tokens_from < $1";
        statements.push(sql!(refuse_earlier, Timestamp::now().as_second()));
    }
    // A file that was being stored during the backup may belong to a record of the later database.
    if let Some(keeper) = FileKeeper::linked() {
        statements.push(sql!("DELETE FROM jobs WHERE name = $1", keeper.orphan_job));
    }
    Ok(statements)
}
