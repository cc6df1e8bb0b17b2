//! Jobs that undo work outside the database, unless the transaction that wanted the work commits.
//!
//! Such a job is queued before the work, in a transaction of its own, so that no crash can come
//! between the two. The transaction that takes up the work's result takes the job off the queue.

use std::time::Duration;

use areaway_store::{Reach, Store, sql};
use uuid::Uuid;

use crate::jobs::insert_with_id;
use crate::rights::World;
use crate::values::time;
use crate::{Area, Error, Handle, Job, Result, Write};

/// Queues such jobs for one caller in one area. It borrows nothing, so it can be moved into
/// [`outside`](Handle::outside).
#[derive(Clone)]
pub struct Precautions {
    store: Store,
    area: Uuid,
    user: Uuid,
}

/// One such job, which is in the queue.
#[derive(Clone, Copy, Debug)]
pub struct Precaution {
    job: Uuid,
}

impl Precautions {
    /// For the caller and the area of this handle.
    pub fn of<M>(area: &Area<M>) -> Self {
        let store = area.session().shared.store.clone();
        Self { store, area: area.id(), user: area.caller().id().uuid() }
    }

    /// Queues the job to run after `delay`. The caller must have no transaction open.
    pub async fn take<J: Job>(&self, job: J, delay: Duration) -> Result<Precaution> {
        let id = Uuid::now_v7();
        let due = time::now().checked_add(delay)?;
        let insert = insert_with_id(id, job, Some(self.area), self.user, World::Closed, due)?;
        let mut tx = self.store.write_unisolated(Reach::NoArea).await?;
        tx.execute(insert).await?;
        tx.commit().await?;
        Ok(Precaution { job: id })
    }
}

impl Precaution {
    /// Takes the job off the queue if this transaction commits. It fails once a worker has begun
    /// the job, since the work may be undone by then.
    pub async fn lift(self, area: &mut Area<Write>) -> Result<()> {
        let delete = sql!("DELETE FROM jobs WHERE id = $1 AND attempts = 0", self.job);
        let deleted = area.session_mut().writable_tx()?.execute(delete).await?;
        if deleted == 0 {
            return Err(Error::internal("work was undone before its transaction could commit"));
        }
        Ok(())
    }
}
