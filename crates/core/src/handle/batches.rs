//! What a handler needs in order to work through many items, each of which may be refused.

use std::time::Duration;

use super::{Area, CanWrite, Handle};
use crate::Result;
use crate::effects::Mark;
use crate::session::Stage;

/// A point in a transaction. End it with [`Area::release`] or [`Area::roll_back_to`], the latest
/// first.
#[must_use]
pub struct Savepoint {
    mark: Mark,
    subscribers_running: usize,
}

impl<M> Area<M> {
    /// What [`outside`](Handle::outside) has given for this key in an earlier run of the handler.
    /// Ask first where it takes queries to set that work up.
    pub fn recall<T: Clone + 'static>(&self, key: &str) -> Option<T> {
        self.session().recall(key)
    }

    /// How long the call or job may still take.
    pub fn time_left(&self) -> Duration {
        self.session().time_left()
    }

    /// Whether the caller passed `dryRun`. Unlike [`is_dry_run`](Handle::is_dry_run), this is false
    /// in the rehearsal before a question, which must do the same as the real run.
    pub fn is_asked_for_dry_run(&self) -> bool {
        self.session().work.stage == Stage::DryRun
    }
}

impl<M: CanWrite> Area<M> {
    /// Begins work that can be taken back without ending the transaction.
    pub async fn savepoint(&mut self) -> Result<Savepoint> {
        let session = self.session_mut();
        session.writable_tx()?.script("SAVEPOINT item".into()).await?;
        let subscribers_running = session.work.subscribers_running;
        Ok(Savepoint { mark: session.mark(), subscribers_running })
    }

    /// Keeps what was done since the savepoint, and gives the sentences that it added to `effects`.
    pub async fn release(&mut self, savepoint: Savepoint) -> Result<Vec<String>> {
        let session = self.session_mut();
        session.tx()?.script("RELEASE SAVEPOINT item".into()).await?;
        Ok(session.work.effects.notices_since(savepoint.mark))
    }

    /// Takes back the writes, jobs and effects since the savepoint. Call it after a
    /// [refusal](crate::Error::refusal), and pass any other error on.
    pub async fn roll_back_to(&mut self, savepoint: Savepoint) -> Result<()> {
        let session = self.session_mut();
        session.tx()?.script("ROLLBACK TO SAVEPOINT item; RELEASE SAVEPOINT item".into()).await?;
        session.work.effects.forget_since(savepoint.mark);
        session.work.subscribers_running = savepoint.subscribers_running;
        Ok(())
    }
}
