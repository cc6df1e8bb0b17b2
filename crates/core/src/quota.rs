//! Counts what outlasts a call and has a limit: an area's storage, and a person's mail to outsiders.
//!
//! Each count changes in the call's transaction, so a dry run or a refusal uses up nothing.

use areaway_store::sql;

use crate::{Area, CanWrite, Error, Handle, Id, Result, refuse};

/// What is stored for a record outside its row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    /// In the file store.
    pub file_bytes: i64,
    /// In the database, as text read from a file.
    pub text_bytes: i64,
}

impl<M: CanWrite> Area<M> {
    /// Notes what is now stored for a record, in place of what was.
    pub async fn set_stored<T>(&mut self, record: Id<T>, size: Size) -> Result<()> {
        let area = self.id();
        let tx = self.session_mut().writable_tx()?;
        let forget = "DELETE FROM stored_sizes WHERE area_id = $1 AND subject = $2
                      RETURNING file_bytes, text_bytes";
        let old: Option<(i64, i64)> = tx.one(sql!(forget, area, record.uuid())).await?;
        let (old_file, old_text) = old.unwrap_or_default();
        let Size { file_bytes, text_bytes } = size;
        if file_bytes + text_bytes > 0 {
            let note = "INSERT INTO stored_sizes (area_id, subject, file_bytes, text_bytes)
                        VALUES ($1, $2, $3, $4)";
            tx.execute(sql!(note, area, record.uuid(), file_bytes, text_bytes)).await?;
        }
        let add = "INSERT INTO area_sizes (area_id, file_bytes, text_bytes) VALUES ($1, $2, $3)
                   ON CONFLICT (area_id) DO UPDATE
                   SET file_bytes = area_sizes.file_bytes + $2,
                       text_bytes = area_sizes.text_bytes + $3";
        tx.execute(sql!(add, area, file_bytes - old_file, text_bytes - old_text)).await?;
        Ok(())
    }

    /// Refuses unless the area has room for this much more.
    pub async fn require_room(&mut self, more: Size) -> Result<()> {
        let used = "SELECT file_bytes, text_bytes FROM area_sizes WHERE area_id = $1";
        let used = sql!(used, self.id());
        let used: Option<(i64, i64)> = self.session_mut().tx()?.one(used).await?;
        let (files, text) = used.unwrap_or_default();
        let files = u64::try_from(files + more.file_bytes)?;
        let text = u64::try_from(text + more.text_bytes)?;
        let limits = self.limits();
        let (what, limit) = if files + text > limits.area_storage_bytes {
            ("this file", format!("area_storage_bytes = {}", limits.area_storage_bytes))
        } else if text > limits.area_text_bytes && more.text_bytes > 0 {
            ("this file's text", format!("area_text_bytes = {}", limits.area_text_bytes))
        } else {
            return Ok(());
        };
        refuse!(
            Limit,
            "This area has no room for {what} ({limit}). What was deleted counts for as long as \
             it can be restored. Ask an admin to purge what is not needed, or the server's \
             operator to raise the limit."
        )
    }

    /// Counts mails to outsiders against the caller's day, and refuses past their limit.
    pub async fn count_outside_mails(&mut self, mails: usize) -> Result<()> {
        let add = sql!(
            "INSERT INTO outside_mails (user_id, day, mails) VALUES ($1, $2, $3)
             ON CONFLICT (user_id) DO UPDATE
             SET mails = $3 + CASE WHEN outside_mails.day = $2 THEN outside_mails.mails ELSE 0 END,
                 day = $2
             RETURNING mails",
            self.caller().id().uuid(),
            self.today(),
            i64::try_from(mails)?,
        );
        let today: Option<(i64,)> = self.session_mut().writable_tx()?.one(add).await?;
        let (today,) = today.ok_or_else(|| Error::internal("a count of mails is missing"))?;
        let limit = self.limits().outside_mails_per_day;
        if today > limit.into() {
            refuse!(
                Limit,
                "This would pass your daily limit of emails to people outside the area \
                 (outside_mails_per_day = {limit}), so nothing was sent. The count starts again at \
                 midnight UTC; the server's operator can raise the limit."
            );
        }
        Ok(())
    }
}
