//! Reads an event's changes in order, and fetches a stored part only once it is reached.

use areaway_core::__private::{Session, StoredChange};
use areaway_core::Result;
use areaway_store::sql;
use serde_json::Value as Json;
use uuid::Uuid;

pub(super) struct Changes {
    event: Uuid,
    part: i64,
    unread: std::vec::IntoIter<StoredChange>,
}

impl Changes {
    /// `first` is what the event's own row holds.
    pub(super) fn new(event: Uuid, first: Vec<StoredChange>) -> Self {
        Self { event, part: 0, unread: first.into_iter() }
    }

    pub(super) async fn next(&mut self, session: &mut Session) -> Result<Option<StoredChange>> {
        if let Some(change) = self.unread.next() {
            return Ok(Some(change));
        }
        self.part += 1;
        let part =
            "SELECT changes FROM audit_parts WHERE area_id = $1 AND event_id = $2 AND part = $3";
        let part = sql!(part, session.area(), self.event, self.part);
        let Some((changes,)) = session.tx()?.one::<(Json,)>(part).await? else { return Ok(None) };
        self.unread = serde_json::from_value::<Vec<_>>(changes)?.into_iter();
        Ok(self.unread.next())
    }

    pub(super) async fn all(mut self, session: &mut Session) -> Result<Vec<StoredChange>> {
        let mut all = Vec::new();
        while let Some(change) = self.next(session).await? {
            all.push(change);
        }
        Ok(all)
    }
}
