//! An epoch: a text that stays the same until certain rows change, and never comes back.
//!
//! Triggers on those rows put a random `stamp` under their `writer` in a table of stamps. A restored
//! backup has its old stamps again, so the epoch also has something that no restore brings back.

use crate::dialect::Dialect;
use crate::{Reach, Result, Store, sql};

/// Every read of the epoch passes over all its rows.
const MOST_WRITERS: i64 = 32;

impl Store {
    /// An SQL expression for the epoch of a table of stamps. It is null if the table is empty.
    pub fn epoch_of(&self, stamps: &str) -> String {
        match self.dialect() {
            // Restoring into an open database raises its schema version.
            Dialect::Sqlite => format!(
                "(SELECT stamp || ' ' || schema_version FROM {stamps}, pragma_schema_version)"
            ),
            // Rows that are loaded from a dump have a new `xmin`, and a copy of the database has a
            // new `oid`. Restored files, and a standby that takes over, have another start time.
            Dialect::Postgres => format!(
                "(SELECT sum(stamp + xmin::text::bigint) || ' ' || pg_postmaster_start_time() || ' '
                      || (SELECT oid FROM pg_database WHERE datname = current_database())
                  FROM {stamps})"
            ),
        }
    }

    /// Clears away the writers' rows once there are many, which starts a new epoch.
    pub async fn tidy_epoch(&self, stamps: &str) -> Result<()> {
        if self.dialect() == Dialect::Sqlite {
            return Ok(());
        }
        let mut tx = self.write_unisolated(Reach::NoArea).await?;
        // Or the row that stays would by itself be an earlier epoch.
        let restamp = format!(
            "INSERT INTO {stamps} (writer, stamp)
             SELECT 0, random() * 1e15 WHERE (SELECT count(*) FROM {stamps}) > $1
             ON CONFLICT (writer) DO UPDATE SET stamp = excluded.stamp"
        );
        if tx.execute(sql!(restamp, MOST_WRITERS)).await? > 0 {
            // It waits for no writer, so it cannot deadlock with one.
            let clear = format!(
                "DELETE FROM {stamps} WHERE writer IN
                 (SELECT writer FROM {stamps} WHERE writer <> 0 FOR UPDATE SKIP LOCKED)"
            );
            tx.execute(sql!(clear)).await?;
        }
        tx.commit().await
    }
}
